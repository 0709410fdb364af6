//! Cutting own areas by the clips above them.

use std::sync::{Arc, Mutex, PoisonError};

use glam::DAffine2;
use rustc_hash::FxHashMap;
use silverpoint_geometry::backend::{Outline, Placed, intersection};

use crate::index::{Index, Slot};
use crate::site::{HitArea, Part, outer_bounds};

/// What clips leave of an area, in the host; `None` if they leave it whole.
pub(crate) type Cut = Option<Arc<Outline>>;

/// The areas that have been cut since the scene last changed.
#[derive(Debug, Default)]
pub(crate) struct CutAreas(Mutex<FxHashMap<(Slot, HitArea), Cut>>);

impl CutAreas {
    #[inline]
    pub(crate) fn clear(&mut self) {
        let areas = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !areas.is_empty() {
            *areas = FxHashMap::default();
        }
    }

    fn get(&self, part: &Part<'_>, make: impl FnOnce() -> Option<Outline>) -> Cut {
        let (key, areas) = ((part.slot, part.area), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let known = areas().get(&key).cloned();
        known.unwrap_or_else(|| {
            let cut = make().map(Arc::new);
            areas().insert(key, cut.clone());
            cut
        })
    }
}

impl Index {
    /// What the clips of the part's element and its ancestors leave of it.
    #[inline(never)]
    pub(crate) fn cut(&self, part: &Part<'_>) -> Cut {
        let clips = || {
            let sites = self.sites_down_to(part.slot);
            sites.flat_map(|site| site.clips().iter().map(move |clip| self.placed(clip, &site)))
        };
        let bounds = outer_bounds(&part.whole);
        let is_clear = clips().all(|clip| clip.holds_rect(bounds));
        if is_clear { None } else { self.cut_areas.get(part, || cut(part.whole, clips())) }
    }
}

/// What `clips` leave of `area`, in the host; `None` if they leave it whole.
pub(crate) fn cut<'a>(area: Placed<'_>, clips: impl IntoIterator<Item = Placed<'a>>) -> Option<Outline> {
    clips.into_iter().fold(None, |so_far: Option<Outline>, clip| {
        let rest = so_far.as_ref().map_or(area, |outline| outline.placed(DAffine2::IDENTITY));
        if rest.is_empty() || rest.bounds().is_some_and(|bounds| clip.holds_rect(bounds)) {
            so_far
        } else if rest.overlaps(&clip) {
            Some(intersection(&[rest], &[clip]))
        } else {
            Some(Outline::default())
        }
    })
}
