//! The areas that move, whether an element has them or not.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::{PlacedRegion, Region, max_scale};
use silverpoint_geometry::{Geometry, Rect};
use smallvec::SmallVec;

use crate::site::{Site, outer_bounds};
use crate::tree::EVERYWHERE;
use crate::walk::Walk;

pub(super) type Regions<'a> = SmallVec<[PlacedRegion<'a>; 8]>;

#[derive(Clone, Debug)]
pub(super) struct Mover {
    parts: SmallVec<[(Region, DAffine2); 4]>,
    /// Before it has moved.
    pub(super) bounds: Rect,
}

impl Mover {
    /// What `walk` sees of a subtree; `None`, here and below, if that is empty.
    pub(super) fn of_element(walk: Walk<'_>, site: &Site<'_>) -> Option<Self> {
        let mut parts = SmallVec::new();
        walk.silhouettes().for_each_part(site, EVERYWHERE, |part| {
            let placed = part.placed();
            parts.push((placed.region.clone(), placed.transform));
        });
        Self::new(parts)
    }

    pub(super) fn of_geometry(geometry: &Geometry, pose: DAffine2) -> Option<Self> {
        let region = (pose.is_finite() && geometry.is_finite()).then(|| geometry.region(max_scale(pose)))?;
        Self::new((!region.placed(pose).is_empty()).then_some((region, pose)).into_iter().collect())
    }

    fn new(parts: SmallVec<[(Region, DAffine2); 4]>) -> Option<Self> {
        let bounds = parts.iter().map(|(region, pose)| outer_bounds(&region.placed(*pose))).reduce(Rect::union)?;
        Some(Self { parts, bounds })
    }

    #[inline(always)]
    pub(super) fn moved(&self, by: DVec2) -> Regions<'_> {
        // Collecting would copy the whole list, full or not.
        let mut regions = Regions::new();
        self.parts.iter().for_each(|(region, pose)| regions.push(region.placed(*pose).moved(by)));
        regions
    }

    pub(super) fn under(&self, change: DAffine2) -> Regions<'_> {
        self.parts.iter().map(|(region, pose)| region.placed(change * *pose)).collect()
    }
}

pub(super) fn shifted(rect: Rect, by: DVec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

/// Whether any of `mine` shares a point with `theirs`.
pub(super) fn touches(mine: &[PlacedRegion<'_>], theirs: &PlacedRegion<'_>, margin: f64) -> bool {
    let near = outer_bounds(theirs).inflated(margin);
    mine.iter().any(|mine| mine.outer_bounds().intersects(near) && mine.overlaps(theirs))
}
