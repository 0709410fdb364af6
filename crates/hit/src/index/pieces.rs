//! Several small boxes in place of one that is large and nearly empty, as that of a long diagonal line is.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::{Region, max_scale};

use super::placement::TRANSFORM_ERROR;
use super::{Group, Index, Slot};
use crate::tree::{MOST_PIECES, PIECEWISE_ITEMS};

/// A box is worth cutting once it spans the room of this many members.
const CROWDED: f64 = 36.0;

/// The pieces together must have less than this share of the box's area.
const USEFUL_SHARE: f64 = 0.4;

/// The most segments, edges and elements that are traced for one member.
const BUDGET: usize = 4096;

/// The tolerance at which curves are traced, as a share of their size. It is well below the size of a piece.
const COARSE: f64 = 1.0 / 512.0;

/// Strips of equal width side by side along one axis, and how far the region reaches along each.
pub(super) struct Strips {
    /// Whether x and y are swapped, so that the strips follow each other along x.
    is_swapped: bool,
    start: f64,
    width: f64,
    reaches: Vec<(f64, f64)>,
    /// How far the true outline may be from the traced one.
    error: f64,
    budget: usize,
}

impl Strips {
    fn turn(&self, point: DVec2) -> DVec2 {
        if self.is_swapped { DVec2::new(point.y, point.x) } else { point }
    }

    fn add_edge(&mut self, a: DVec2, b: DVec2) {
        let (a, b) = (self.turn(a), self.turn(b));
        let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
        let last = self.reaches.len() - 1;
        let [first_strip, last_strip] =
            [left, right].map(|end| (((end.x - self.start) / self.width) as usize).min(last));
        let mut from = left.y;
        for strip in first_strip..=last_strip {
            let share = (self.start + self.width * (strip + 1) as f64 - left.x) / (right.x - left.x);
            let to = if strip == last_strip { right.y } else { left.y + (right.y - left.y) * share.clamp(0.0, 1.0) };
            let (low, high) = &mut self.reaches[strip];
            (*low, *high, from) = (low.min(from.min(to)), high.max(from.max(to)), to);
        }
    }

    pub(super) fn boxes(&self) -> impl Iterator<Item = Rect> {
        let filled = self.reaches.iter().enumerate().filter(|(_, (low, high))| low <= high);
        filled.map(|(strip, &(low, high))| {
            let left = self.start + self.width * strip as f64;
            let corners = [DVec2::new(left, low), DVec2::new(left + self.width, high)];
            Rect { min: self.turn(corners[0]) - self.error, max: self.turn(corners[1]) + self.error }
        })
    }
}

impl Index {
    /// Boxes that cover a member's region much better than `bounds`, if it matters and there are such.
    #[inline]
    pub(super) fn cut_into_pieces(&self, slot: Slot, bounds: Rect, group: &Group) -> Option<Strips> {
        let crowd = bounds.size().element_product() / group.area_per_member;
        if crowd > CROWDED && slot < PIECEWISE_ITEMS {
            self.cut_into((crowd.sqrt() as usize).min(MOST_PIECES), slot, bounds)
        } else {
            None
        }
    }

    fn cut_into(&self, count: usize, slot: Slot, bounds: Rect) -> Option<Strips> {
        let is_swapped = bounds.height() > bounds.width();
        let mut strips = Strips {
            is_swapped,
            start: bounds.min[usize::from(is_swapped)],
            width: Some(bounds.size().max_element() / count as f64).filter(|width| width.is_normal())?,
            reaches: vec![(f64::INFINITY, f64::NEG_INFINITY); count],
            error: bounds.min.abs().max(bounds.max.abs()).max_element() * TRANSFORM_ERROR,
            budget: BUDGET,
        };
        self.trace(slot, &DAffine2::IDENTITY, &mut strips)?;
        let area: f64 = strips.boxes().map(|piece| piece.size().element_product()).sum();
        (area < USEFUL_SHARE * bounds.size().element_product()).then_some(strips)
    }

    /// Adds the edges of an element's subtree; `None` if they are too many.
    fn trace(&self, slot: Slot, above: &DAffine2, strips: &mut Strips) -> Option<()> {
        let entry = self.entry(slot);
        let transform = *above * entry.to_parent;
        strips.budget = strips.budget.checked_sub(1)?;
        let areas = self.shapes.get(entry.shape).map_or(&[][..], |shape| &shape.areas);
        for area in areas.iter().flatten() {
            strips.budget.checked_sub(area.geometry.segment_count())?;
            let size = area.geometry.outer_bounds().unwrap_or_default().size().max_element();
            let Region::Whole(outline) = area.geometry.region_within(size * COARSE) else { return None };
            strips.budget = strips.budget.checked_sub(outline.edge_count())?;
            let scale = max_scale(transform);
            strips.error = strips.error.max(2.0 * outline.tolerance() * scale);
            for ring in outline.rings() {
                let points = ring.iter().map(|&point| transform.transform_point2(point));
                points.clone().zip(points.cycle().skip(1)).for_each(|(from, to)| strips.add_edge(from, to));
            }
        }
        let Some(group) = self.group_of(entry) else { return Some(()) };
        group.tree.items().try_for_each(|member| self.trace(member, &transform, strips))
    }
}
