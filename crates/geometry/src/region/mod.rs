//! Areas that are too large to resolve at once, held in pieces that are made where a question is asked.
//!
//! The pieces of a stroke are convex and overlap, and are made afresh for each search. A combination or an intricate
//! fill is cut into tiles, each of which is resolved into a true boundary when it is first needed, and kept.

pub(crate) mod areas;
pub(crate) mod motion;
pub(crate) mod operand;
pub(crate) mod pairs;
pub(crate) mod placed;
pub(crate) mod stroke;
pub(crate) mod tiles;

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::DAffine2;

use self::areas::search_shared;
use self::operand::{Operand, Source};
use self::placed::PlacedRegion;
use self::stroke::Stroke;
use self::tiles::{Operation, Tile};
use crate::outline::Outline;
use crate::outline::boolean::Combine;
use crate::outline::normalize::normalize;
use crate::outline::placed::Placed;
use crate::outline::rings::{Rings, signed_area};
use crate::path::fill_rule::FillRule;
use crate::plane::guide::{Guide, STOP};
use crate::plane::oriented::OrientedBox;
use crate::plane::rect::Rect;

/// The interior of a geometry at one tolerance: the one description that is drawn and hit.
#[derive(Clone, Debug)]
pub enum Region {
    /// A true boundary.
    Whole(Arc<Outline>),
    /// The union of many.
    Pieces(Arc<Pieces>),
}

/// An area that is resolved where it is looked at.
pub struct Pieces {
    form: Form,
    /// It need not be tight.
    bounds: Rect,
    tolerance: f64,
    make_coarse: MakeCoarse,
    coarse: OnceLock<Option<Arc<Outline>>>,
    whole: OnceLock<Arc<Outline>>,
    is_empty: OnceLock<bool>,
}

/// Makes what stands in for a whole boundary that is past its limit; `None` if it is not.
pub(crate) type MakeCoarse = Box<dyn Fn() -> Option<Outline> + Send + Sync>;

pub(crate) enum Form {
    /// The tiles serve the questions that need a true boundary.
    Stroke(Arc<Stroke>, OnceLock<Tile>),
    Tiles(Arc<Tile>),
    /// What two regions share, each under its transform.
    Cut([(Region, DAffine2); 2]),
}

/// The kind of pieces that a search wants.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grain {
    /// The cheapest, which may overlap.
    Any,
    /// Pieces that only touch.
    Tiles,
}

/// One piece of a region, with its way to the region's coordinates or to the host.
#[derive(Clone)]
pub(crate) struct Part {
    outline: Arc<Outline>,
    transform: DAffine2,
}

impl Part {
    fn new(outline: Arc<Outline>) -> Self {
        Self { outline, transform: DAffine2::IDENTITY }
    }

    fn then(self, transform: DAffine2) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    fn placed(&self) -> Placed<'_> {
        self.outline.placed(self.transform)
    }
}

impl From<Outline> for Region {
    fn from(outline: Outline) -> Self {
        Self::Whole(Arc::new(outline))
    }
}

impl Region {
    pub(crate) fn in_pieces(form: Form, bounds: Rect, tolerance: f64, make_coarse: MakeCoarse) -> Self {
        let (coarse, whole, is_empty) = Default::default();
        Self::Pieces(Arc::new(Pieces { form, bounds, tolerance, make_coarse, coarse, whole, is_empty }))
    }

    /// This region under `transform`, ready for exact tests.
    #[inline]
    pub fn placed(&self, transform: DAffine2) -> PlacedRegion<'_> {
        PlacedRegion { region: self, transform }
    }

    /// A box that holds it, which is tight if it is whole; `None` only if it is empty.
    #[inline]
    pub fn outer_bounds(&self) -> Option<Rect> {
        match self {
            Self::Whole(outline) => outline.bounds(),
            Self::Pieces(pieces) => Some(pieces.bounds),
        }
    }

    /// How far it may be from the curves that it stands for; 0 if there were none.
    pub fn tolerance(&self) -> f64 {
        match self {
            Self::Whole(outline) => outline.tolerance(),
            Self::Pieces(pieces) => pieces.tolerance,
        }
    }

    /// Whether the two are one and the same.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Arc::ptr_eq(a, b),
            (Self::Pieces(a), Self::Pieces(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// The whole true boundary. For a region in pieces that costs far more than any one question.
    pub fn outline(&self) -> &Arc<Outline> {
        match self {
            Self::Whole(outline) => outline,
            Self::Pieces(pieces) => {
                pieces.coarse().unwrap_or_else(|| pieces.whole.get_or_init(|| Arc::new(pieces.unite())))
            }
        }
    }

    pub(crate) fn tiles(&self) -> Option<&Arc<Tile>> {
        match self {
            Self::Pieces(pieces) if let Form::Tiles(root) = &pieces.form => Some(root),
            _ => None,
        }
    }

    /// Visits pieces with some area whose union is, where the guide admits it, the region.
    fn search(&self, guide: Guide<'_>, grain: Grain, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Whole(outline) if outline.is_empty() => {}
            Self::Whole(outline) => visit(Part::new(outline.clone())),
            Self::Pieces(pieces) => pieces.search(guide, grain, visit),
        }
    }

    /// As [`search`](Self::search), in the coordinates that `transform` leads to.
    fn search_under(&self, transform: DAffine2, guide: Guide<'_>, grain: Grain, visit: &mut dyn FnMut(Part)) {
        let search = |local: Guide<'_>| self.search(local, grain, &mut |part| visit(part.then(transform)));
        guide.through(|bounds| bounds.transformed(&transform), search);
    }
}

impl Pieces {
    fn search(&self, guide: Guide<'_>, grain: Grain, visit: &mut dyn FnMut(Part)) {
        let visit_tile = &mut |_, outline: &Arc<Outline>| visit(Part::new(outline.clone()));
        match &self.form {
            Form::Tiles(root) => root.search(guide, visit_tile),
            Form::Stroke(stroke, tiles) if grain == Grain::Tiles => {
                let operand = || Operand::new(Source::Stroke(stroke.clone()), FillRule::Nonzero, self.bounds);
                let steps = || vec![Arc::new(Operation { how: Combine::Union, operand: operand() })];
                tiles.get_or_init(|| Tile::root(self.bounds, self.tolerance, steps())).search(guide, visit_tile);
            }
            Form::Stroke(stroke, _) => stroke.polygons(guide, None, |corners, _| {
                if Rect::from_points(corners.iter().copied())
                    .is_some_and(|all| guide.admits(&OrientedBox::from_rect(all)))
                {
                    let mut rings = Rings::default();
                    rings.add(corners.iter().copied());
                    if rings.iter().any(|ring| signed_area(ring) > 0.0) {
                        visit(Part::new(Arc::new(Outline::new(rings, self.tolerance))));
                    }
                }
            }),
            Form::Cut(both) => search_shared(both, guide, grain, visit),
        }
    }

    fn is_empty(&self) -> bool {
        *self.is_empty.get_or_init(|| {
            Guide::within(self.bounds, |guide| {
                self.search(guide, Grain::Any, &mut |_| guide.limit.set(STOP));
                !guide.has_stopped()
            })
        })
    }

    fn coarse(&self) -> Option<&Arc<Outline>> {
        self.coarse.get_or_init(|| (self.make_coarse)().map(Arc::new)).as_ref()
    }

    fn unite(&self) -> Outline {
        if let Form::Stroke(stroke, _) = &self.form {
            return Outline::new(stroke.boundary(), self.tolerance);
        }
        let (mut rings, mut limit) = (Rings::default(), None);
        let add = &mut |part: Part| {
            rings.add_transformed(&part.outline.rings, part.transform);
            limit = limit.or(part.outline.limit);
        };
        Guide::within(self.bounds, |guide| self.search(guide, Grain::Tiles, add));
        Outline::new(normalize(rings, FillRule::Nonzero), self.tolerance).past(limit)
    }

    /// The stroke that it is, if it is one. Otherwise it has [tiles](Self::tiles_in).
    pub fn as_stroke(&self) -> Option<&Stroke> {
        if let Form::Stroke(stroke, _) = &self.form { Some(stroke) } else { None }
    }

    /// Visits true boundaries that only touch, and whose union in `window` is the region. Each has its transform.
    pub fn tiles_in(&self, window: Rect, mut visit: impl FnMut(Placed<'_>)) {
        Guide::within(window, |guide| self.search(guide, Grain::Tiles, &mut |part| visit(part.placed())));
    }

    /// Boxes outside which it has the same pieces as `earlier`; `None` if that is not known.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Rect>> {
        match (&self.form, &earlier.form) {
            (Form::Tiles(now), Form::Tiles(then)) => now.changes_since(then),
            (Form::Stroke(now, _), Form::Stroke(then, _)) => now.changes_since(then),
            _ => None,
        }
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pieces").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
