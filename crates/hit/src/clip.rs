//! Cutting own areas by the clips above them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::DAffine2;
use rustc_hash::FxHashMap;
use silverpoint_geometry::backend::{Outline, PlacedRegion, Region};

use crate::index::Slot;
use crate::site::{HitArea, Part, outer_bounds};
use crate::space::Space;

/// What clips leave of an area, in the host; `None` if they leave it whole.
pub(crate) type Cut = Option<Region>;

/// The areas that have been cut. Each is good while what it was made from is the same, whatever else has changed.
#[derive(Debug, Default)]
pub(crate) struct CutAreas(Mutex<FxHashMap<(Slot, HitArea), Known>>);

#[derive(Debug)]
struct Known {
    /// The area, and then the clips.
    inputs: Vec<(Region, DAffine2)>,
    cut: Cut,
}

impl Known {
    fn is_from<'a>(&self, mut inputs: impl Iterator<Item = PlacedRegion<'a>>) -> bool {
        let mut is_next = |(region, transform): &(Region, DAffine2)| {
            inputs.next().is_some_and(|input| input.region.is(region) && input.transform == *transform)
        };
        self.inputs.iter().all(&mut is_next) && inputs.next().is_none()
    }
}

impl CutAreas {
    /// Lets go of what was made from an element's areas.
    #[inline]
    pub(crate) fn forget(&mut self, slot: Slot) {
        let areas = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !areas.is_empty() {
            areas.remove(&(slot, HitArea::Fill));
            areas.remove(&(slot, HitArea::Stroke));
        }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<(Slot, HitArea), Known>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Space<'_> {
    /// What the clips of the part's element and its ancestors leave of it.
    #[inline(never)]
    pub(crate) fn cut(&self, part: &Part<'_>) -> Cut {
        let clips = || {
            let sites = self.sites_down_to(part.slot);
            sites.flat_map(|site| site.clips().iter().map(move |clip| self.placed(clip, &site)))
        };
        let bounds = outer_bounds(&part.whole);
        if clips().all(|clip| clip.holds_rect(bounds)) {
            return None;
        }
        let (key, inputs) = ((part.slot, part.area), || std::iter::once(part.whole).chain(clips()));
        if let Some(known) = self.cut_areas.lock().get(&key).filter(|known| known.is_from(inputs())) {
            return known.cut.clone();
        }
        let (cut, inputs) =
            (cut(part.whole, clips()), inputs().map(|input| (input.region.clone(), input.transform)).collect());
        self.cut_areas.lock().insert(key, Known { inputs, cut: cut.clone() });
        cut
    }
}

/// What `clips` leave of `area`, in the host; `None` if they leave it whole.
pub(crate) fn cut<'a>(area: PlacedRegion<'_>, clips: impl IntoIterator<Item = PlacedRegion<'a>>) -> Cut {
    clips.into_iter().fold(None, |so_far: Cut, clip| {
        let rest = so_far.as_ref().map_or(area, |region| region.placed(DAffine2::IDENTITY));
        let bounds = rest.whole().map_or(Some(rest.outer_bounds()), |whole| whole.bounds());
        if rest.is_empty() || bounds.is_some_and(|bounds| clip.holds_rect(bounds)) {
            so_far
        } else if rest.overlaps(&clip) {
            Some(rest.cut_by(&clip))
        } else {
            Some(Outline::default().into())
        }
    })
}
