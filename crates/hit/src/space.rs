//! The coordinates that a query works in. Elsewhere in this crate they are called the host's, as they are by default.

use std::cmp::Ordering;

use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::PlacedRegion;
use silverpoint_scene::ElementId;
use smallvec::SmallVec;

use crate::index::{Index, Outlines, Slot};
use crate::site::Site;
use crate::tree::EVERYWHERE;

/// The index as it is seen from the host, or from inside one element with nothing above that.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub(crate) whole: &'a Index,
    pub(crate) root: Slot,
    pub(crate) is_host: bool,
}

impl std::ops::Deref for Space<'_> {
    type Target = Index;

    #[inline]
    fn deref(&self) -> &Index {
        self.whole
    }
}

impl<'a> Space<'a> {
    #[inline]
    pub(crate) fn host(whole: &'a Index) -> Self {
        Self { whole, root: whole.root, is_host: true }
    }

    #[inline]
    pub(crate) fn inside(whole: &'a Index, root: Slot) -> Self {
        Self { whole, root, is_host: false }
    }

    /// The order that settles ties. Slots depend on all that a scene has ever held, so inside an element it is that of
    /// painting.
    #[inline]
    pub(crate) fn order(&self, a: Slot, b: Slot) -> Ordering {
        if self.is_host { a.cmp(&b) } else { self.front_to_back(b, a) }
    }

    #[inline]
    pub(crate) fn in_order(&self, a: Slot, b: Slot) -> [Slot; 2] {
        if self.order(a, b).is_le() { [a, b] } else { [b, a] }
    }

    /// `None` if the element has been removed or is outside the space, or its region is empty because of a flag or a transform.
    #[inline(always)]
    pub(crate) fn site(&self, id: ElementId) -> Option<Site<'a>> {
        self.site_at(self.slot_of(id)?)
    }

    #[inline(always)]
    pub(crate) fn site_at(&self, slot: Slot) -> Option<Site<'a>> {
        let site = match self.parent_of(slot) {
            _ if slot == self.root => self.root_site(),
            None => return None,
            Some(parent) if parent == self.root => self.child_site(&Some(self.root_site()).filter(is_open)?, slot),
            Some(_) => self.deep_site(slot)?,
        };
        Some(site).filter(is_open)
    }

    fn deep_site(&self, slot: Slot) -> Option<Site<'a>> {
        if !self.is_host && self.ancestry(slot).all(|slot| slot != self.root) {
            return None;
        }
        self.sites_down_to(slot).try_fold(None, |_, site| is_open(&site).then_some(Some(site)))?
    }

    /// The sites from the root down to the element, open or not.
    pub(crate) fn sites_down_to(&self, slot: Slot) -> impl Iterator<Item = Site<'a>> {
        let mut path: SmallVec<[Slot; 32]> = self.ancestry(slot).take_while(|&slot| slot != self.root).collect();
        std::iter::successors(Some(self.root_site()), move |parent| Some(self.child_site(parent, path.pop()?)))
    }

    #[inline(always)]
    pub(crate) fn root_site(&self) -> Site<'a> {
        self.site_under(
            self.root,
            if self.is_host { self.entry(self.root).to_parent } else { DAffine2::IDENTITY },
            false,
        )
    }

    #[inline(always)]
    pub(crate) fn child_site(&self, parent: &Site<'_>, slot: Slot) -> Site<'a> {
        self.site_under(slot, parent.to_host * self.entry(slot).to_parent, parent.is_clipped)
    }

    #[inline(always)]
    fn site_under(&self, slot: Slot, to_host: DAffine2, is_clipped: bool) -> Site<'a> {
        let entry = self.whole.entry(slot);
        let group = self.whole.group_of(entry);
        let is_clipped = is_clipped || group.is_some_and(|group| !group.clips.is_empty());
        Site { slot, entry, group, to_host, is_clipped }
    }

    /// A host box that holds the element's region; `None` only if that is empty.
    #[inline]
    pub(crate) fn host_bounds(&self, site: &Site<'_>) -> Option<Rect> {
        let (bounds, _) = self.bounds_under(site.entry, site.to_host)?;
        Some(if bounds.is_finite() { bounds.inflated(site.touch_margin(bounds)) } else { EVERYWHERE })
    }

    #[inline]
    pub(crate) fn placed(&self, outlines: &'a Outlines, site: &Site<'_>) -> PlacedRegion<'a> {
        self.shapes.region(outlines, &site.to_host).placed(site.to_host)
    }
}

#[inline]
fn is_open(site: &Site<'_>) -> bool {
    site.entry.is_open
}
