//! The own areas of elements, shared by all that look alike, with their outlines at each scale in use.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::backend::{HOST_TOLERANCE, Region, max_scale};
use silverpoint_geometry::{Combine, Geometry, Rect};

/// Outlines for further scales that are kept beyond one for each shape.
const SPARE_LEVELS: usize = 1024;

/// A shape with this many users is sure to be tested, so the work on it is done while loading and not in mid-game.
const MANY_USERS: u32 = 16;

/// A shape of so many segments is read whole where that makes later tests cheaper.
const FEW_SEGMENTS: usize = 128;

/// A geometry and its outlines. Readers add to them without a lock, and borrow them for as long as the index.
#[derive(Debug)]
pub(crate) struct Outlines {
    pub(crate) geometry: Geometry,
    is_curved: bool,
    first: OnceLock<Level>,
}

#[derive(Debug)]
struct Level {
    step: i32,
    region: Region,
    next: OnceLock<Box<Level>>,
}

impl Outlines {
    pub(crate) fn new(geometry: Geometry) -> Self {
        Self { is_curved: geometry.is_curved(), geometry, first: OnceLock::new() }
    }

    fn level(&self, tolerance: f64) -> Level {
        let (step, region) = (self.geometry.outline_step(tolerance), self.geometry.region_within(tolerance));
        Level { step, region, next: OnceLock::new() }
    }

    /// Does what the first test would, unless that depends on the scale.
    fn prepare(&self) {
        if !self.is_curved {
            let region = &self.first.get_or_init(|| self.level(HOST_TOLERANCE)).region;
            region.placed(DAffine2::IDENTITY).contains_point(region.outer_bounds().unwrap_or_default().center());
        }
    }

    pub(crate) fn forget_outlines(&mut self) {
        if self.is_curved {
            self.first = OnceLock::new();
        }
    }
}

/// A fill and a stroke, either of which may be missing.
#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) areas: [Option<Outlines>; 2],
    silhouette: OnceLock<Option<Box<Outlines>>>,
    center: DVec2,
    half_size: DVec2,
    /// Of a circle about the middle that holds the shape.
    radius: f64,
    users: u32,
}

type Key = [u64; 2];

fn key(areas: [Option<&Geometry>; 2]) -> Key {
    areas.map(|area| area.map_or(0, Geometry::id))
}

impl Shape {
    fn new(areas: [Option<Geometry>; 2]) -> Option<Self> {
        let bounds = areas.iter().flatten().filter_map(Geometry::outer_bounds).reduce(Rect::union)?;
        let (center, half_size) = (bounds.center(), bounds.max * 0.5 - bounds.min * 0.5);
        let radius = match &areas {
            [Some(fill), None]
                if !fill.is_curved()
                    && fill.lineage().is_none()
                    && fill.as_stroke().is_none()
                    && fill.as_group().is_none() =>
            {
                let figures = fill.figures().iter();
                let corners =
                    figures.flat_map(|figure| figure.segments().iter().map(|to| to.end()).chain([figure.start()]));
                corners.map(|corner| corner.distance_squared(center)).fold(0.0, f64::max).sqrt()
            }
            _ => half_size.length(),
        };
        Some(Self {
            areas: areas.map(|area| area.map(Outlines::new)),
            silhouette: OnceLock::new(),
            center,
            half_size,
            radius,
            users: 0,
        })
    }

    /// The fill and the stroke as one area, if it has both and they are simple. That is convex where the line is, and
    /// has a third of their edges.
    pub(crate) fn silhouette(&self) -> Option<&Outlines> {
        let [Some(fill), Some(stroke)] = &self.areas else { return None };
        let unite = || {
            let is_solid = stroke.geometry.as_stroke().is_none_or(|(_, style, _)| style.dashes.is_empty());
            let is_simple = is_solid && stroke.geometry.segment_count() <= FEW_SEGMENTS;
            is_simple
                .then(|| Box::new(Outlines::new(Geometry::combine(&fill.geometry, &stroke.geometry, Combine::Union))))
        };
        self.silhouette.get_or_init(unite).as_deref()
    }

    /// A box that holds the shape after `transform`, without a look at its outlines.
    #[inline(always)]
    pub(crate) fn bounds_under(&self, transform: &DAffine2) -> Rect {
        let (across, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let of_box = across.abs() * self.half_size.x + down.abs() * self.half_size.y;
        let of_circle = (across * across + down * down).map(f64::sqrt) * self.radius;
        // Squares overflow and underflow long before the box does.
        let half_size = if of_circle.element_product().is_normal() { of_box.min(of_circle) } else { of_box };
        let center = transform.transform_point2(self.center);
        Rect { min: center - half_size, max: center + half_size }
    }
}

/// The number of a shape in [`Shapes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShapeId(u32);

impl ShapeId {
    pub(crate) const NONE: Self = Self(u32::MAX);
}

#[derive(Debug, Default)]
pub(crate) struct Shapes {
    shapes: Vec<Option<Shape>>,
    unused: Vec<ShapeId>,
    by_geometry: FxHashMap<Key, ShapeId>,
    /// How many outlines have been added for a second or later scale.
    extra_levels: AtomicUsize,
}

impl Shapes {
    #[inline]
    pub(crate) fn get(&self, id: ShapeId) -> Option<&Shape> {
        self.shapes.get(id.0 as usize)?.as_ref()
    }

    /// Counts one more user of the shape with this fill and stroke.
    pub(crate) fn acquire(&mut self, areas: [Option<Geometry>; 2]) -> ShapeId {
        let key = key(areas.each_ref().map(Option::as_ref));
        let id = self.by_geometry.get(&key).copied().or_else(|| Some(self.insert(key, Shape::new(areas)?)));
        let id = id.unwrap_or(ShapeId::NONE);
        if let Some(Some(shape)) = self.shapes.get_mut(id.0 as usize) {
            shape.users += 1;
            if shape.users == MANY_USERS {
                shape.areas.iter().flatten().for_each(Outlines::prepare);
            }
        }
        id
    }

    fn insert(&mut self, key: Key, shape: Shape) -> ShapeId {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.shapes.push(None);
            ShapeId(self.shapes.len() as u32 - 1)
        });
        self.shapes[id.0 as usize] = Some(shape);
        self.by_geometry.insert(key, id);
        id
    }

    pub(crate) fn release(&mut self, id: ShapeId) {
        let Some(place) = self.shapes.get_mut(id.0 as usize) else { return };
        let unused = place.take_if(|shape| {
            shape.users -= 1;
            shape.users == 0
        });
        if let Some(shape) = unused {
            self.by_geometry.remove(&key(shape.areas.each_ref().map(|area| Some(&area.as_ref()?.geometry))));
            self.unused.push(id);
        }
    }

    /// The region that is exact enough under `to_host`.
    #[inline(always)]
    pub(crate) fn region<'a>(&self, outlines: &'a Outlines, to_host: &DAffine2) -> &'a Region {
        match outlines.first.get() {
            Some(level) if !outlines.is_curved => &level.region,
            _ => self.region_within(outlines, HOST_TOLERANCE / max_scale(*to_host)),
        }
    }

    fn region_within<'a>(&self, outlines: &'a Outlines, tolerance: f64) -> &'a Region {
        let step = outlines.geometry.outline_step(tolerance);
        let mut level = outlines.first.get_or_init(|| outlines.level(tolerance));
        while level.step != step {
            level = level.next.get_or_init(|| {
                self.extra_levels.fetch_add(1, Relaxed);
                Box::new(outlines.level(tolerance))
            });
        }
        &level.region
    }

    /// Lets go of the outlines of curves once zooming has left many behind, and says whether it did.
    #[inline]
    pub(crate) fn trim(&mut self) -> bool {
        let is_due = *self.extra_levels.get_mut() > self.shapes.len() + SPARE_LEVELS;
        if is_due {
            *self.extra_levels.get_mut() = 0;
            for shape in self.shapes.iter_mut().flatten() {
                shape.areas.iter_mut().flatten().for_each(Outlines::forget_outlines);
                shape.silhouette = OnceLock::new();
            }
        }
        is_due
    }
}
