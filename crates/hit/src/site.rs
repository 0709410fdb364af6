//! Elements and their own areas as they lie in the host.

use glam::{DAffine2, DMat2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{PlacedRegion, slop};
use silverpoint_scene::ElementId;
use smallvec::SmallVec;

use crate::clip::Cut;
use crate::index::{Entry, Group, Index, Outlines, Slot};
use crate::tree::{EVERYWHERE, Extent};

/// Which of an element's own areas a query met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitArea {
    /// The interior, background, text box, picture or stand-in shape.
    Fill,
    /// The stroke or frame. It lies on top of the fill.
    Stroke,
}

/// An element that neither it nor an ancestor closes to queries, with its way to the host.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) slot: Slot,
    pub(crate) entry: &'a Entry,
    pub(crate) group: Option<&'a Group>,
    pub(crate) to_host: DAffine2,
    /// Whether a clip of its own or of an ancestor may cut it.
    pub(crate) is_clipped: bool,
}

impl<'a> Site<'a> {
    #[inline]
    pub(crate) fn clips(&self) -> &'a [Outlines] {
        self.group.map_or(&[], |group| &group.clips)
    }

    /// A host box in the terms of the element's tree, with room for what the exact tests count as touching.
    #[inline]
    pub(crate) fn extent_of(&self, reach: Rect, group: &Group) -> Extent {
        let (pad, origin) = (self.touch_margin(reach), self.to_host.translation);
        let relative = Rect { min: reach.min - origin - pad, max: reach.max - origin + pad };
        let linear = self.to_host.matrix2;
        let local = if linear == DMat2::IDENTITY {
            relative
        } else {
            relative.transformed(DAffine2::from_mat2(linear.inverse()))
        };
        Extent::new(local, group.origin)
    }

    /// More than the gap, in host units, across which things in `reach` and under this element touch.
    #[inline]
    pub(crate) fn touch_margin(&self, reach: Rect) -> f64 {
        4.0 * slop(reach.min.abs().max(reach.max.abs()).max(self.to_host.translation.abs()).max_element())
    }
}

/// One own area of one element.
#[derive(Clone)]
pub(crate) struct Part<'a> {
    pub(crate) slot: Slot,
    pub(crate) area: HitArea,
    pub(crate) whole: PlacedRegion<'a>,
    pub(crate) cut: Cut,
}

impl Part<'_> {
    #[inline]
    pub(crate) fn placed(&self) -> PlacedRegion<'_> {
        self.cut.as_ref().map_or(self.whole, |cut| cut.placed(DAffine2::IDENTITY))
    }

    /// A host box that holds it.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        outer_bounds(&self.placed())
    }

    /// Tells parts apart, in an order that does not depend on the shape of the index.
    pub(crate) fn key(&self) -> (Slot, bool) {
        (self.slot, self.area == HitArea::Fill)
    }
}

#[inline]
pub(crate) fn outer_bounds(placed: &PlacedRegion<'_>) -> Rect {
    crate::index::box_under(placed.region.outer_bounds().unwrap_or_default(), &placed.transform)
}

/// Parts that stand for their union.
#[derive(Default)]
pub(crate) struct Body<'a>(pub(crate) SmallVec<[Part<'a>; 8]>);

impl Body<'_> {
    pub(crate) fn placed(&self) -> SmallVec<[PlacedRegion<'_>; 8]> {
        self.0.iter().map(Part::placed).collect()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.0.iter().map(Part::bounds).reduce(Rect::union)
    }

    /// Puts the parts in the order of their keys, each once.
    pub(crate) fn tidied(mut self) -> Self {
        self.0.sort_unstable_by_key(Part::key);
        self.0.dedup_by_key(|part| part.key());
        self
    }
}

impl Index {
    /// `None` if the element has been removed or its region is empty because of a flag or a transform.
    #[inline(always)]
    pub(crate) fn site(&self, id: ElementId) -> Option<Site<'_>> {
        self.site_at(self.slot_of(id)?)
    }

    #[inline(always)]
    pub(crate) fn site_at(&self, slot: Slot) -> Option<Site<'_>> {
        let site = match self.parent_of(slot) {
            None => self.root_site(),
            Some(parent) if parent == self.root => self.child_site(&Some(self.root_site()).filter(is_open)?, slot),
            Some(_) => self.deep_site(slot)?,
        };
        Some(site).filter(is_open)
    }

    fn deep_site(&self, slot: Slot) -> Option<Site<'_>> {
        self.sites_down_to(slot).try_fold(None, |_, site| is_open(&site).then_some(Some(site)))?
    }

    /// The sites from the root down to the element, open or not.
    pub(crate) fn sites_down_to(&self, slot: Slot) -> impl Iterator<Item = Site<'_>> {
        let mut path: SmallVec<[Slot; 32]> = self.ancestry(slot).take_while(|&slot| slot != self.root).collect();
        std::iter::successors(Some(self.root_site()), move |parent| Some(self.child_site(parent, path.pop()?)))
    }

    #[inline(always)]
    pub(crate) fn root_site(&self) -> Site<'_> {
        self.site_under(self.root, self.entry(self.root).to_parent, false)
    }

    #[inline(always)]
    pub(crate) fn child_site(&self, parent: &Site<'_>, slot: Slot) -> Site<'_> {
        self.site_under(slot, parent.to_host * self.entry(slot).to_parent, parent.is_clipped)
    }

    #[inline(always)]
    fn site_under(&self, slot: Slot, to_host: DAffine2, is_clipped: bool) -> Site<'_> {
        let entry = self.entry(slot);
        let group = self.group_of(entry);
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
    pub(crate) fn placed<'a>(&self, outlines: &'a Outlines, site: &Site<'_>) -> PlacedRegion<'a> {
        self.shapes.region(outlines, &site.to_host).placed(site.to_host)
    }
}

#[inline]
fn is_open(site: &Site<'_>) -> bool {
    site.entry.is_open
}
