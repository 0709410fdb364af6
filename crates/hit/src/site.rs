//! Elements and their own areas as they lie in the host.

use glam::{DAffine2, DMat2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{PlacedRegion, slop};
use smallvec::SmallVec;

use crate::clip::Cut;
use crate::index::{Entry, Group, Index, Outlines, Slot};
use crate::space::Space;
use crate::tree::Extent;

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

    /// Tells parts apart.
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

    /// Puts the parts in an order that does not depend on the shape of the index, each once.
    pub(crate) fn tidied(self, space: &Space<'_>) -> Self {
        self.sorted_by(|a, b| space.order(a, b))
    }

    pub(crate) fn front_to_back(self, index: &Index) -> Self {
        self.sorted_by(|a, b| index.front_to_back(a, b))
    }

    fn sorted_by(mut self, order: impl Fn(Slot, Slot) -> std::cmp::Ordering) -> Self {
        self.0.sort_unstable_by(|a, b| order(a.slot, b.slot).then(a.key().cmp(&b.key())));
        self.0.dedup_by_key(|part| part.key());
        self
    }
}
