//! The ways through the index that queries share, each of which prunes by the filter.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use silverpoint_geometry::Rect;
use silverpoint_scene::ElementId;

use crate::index::{Slot, box_under};
use crate::scratch::Scratch;
use crate::site::{Body, HitArea, Part, Site};
use crate::space::Space;
use crate::tree::{EVERYWHERE, Link};

/// The cost of a box that holds nothing of use.
pub(crate) const MISS: f64 = f64::INFINITY;

/// The limit that every other cost is within.
pub(crate) const UNLIMITED: f64 = f64::MAX;

/// The index as one filter lets it be seen.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(crate) index: Space<'a>,
    pub(crate) layers: u32,
    pub(crate) predicate: Option<&'a dyn Fn(ElementId) -> bool>,
    /// A subtree to leave out: that of the element which asks.
    pub(crate) skipped: Option<Slot>,
    /// Whether a fill and its stroke may come as one part, where it does not matter which is met.
    pub(crate) by_silhouettes: bool,
    pub(crate) visits: Option<&'a Cell<u64>>,
}

impl<'a> Walk<'a> {
    /// Sees everything.
    #[inline]
    pub(crate) fn new(index: Space<'a>) -> Self {
        Self { index, layers: u32::MAX, predicate: None, skipped: None, by_silhouettes: false, visits: None }
    }

    pub(crate) fn silhouettes(self) -> Self {
        Self { by_silhouettes: true, ..self }
    }

    #[inline]
    pub(crate) fn count(&self, nodes: u64) {
        if let Some(visits) = self.visits {
            visits.set(visits.get() + nodes);
        }
    }

    #[inline]
    pub(crate) fn admits(&self, slot: Slot) -> bool {
        self.skipped != Some(slot) && self.predicate.is_none_or(|predicate| predicate(self.index.entry(slot).id))
    }

    #[inline(always)]
    pub(crate) fn enter(&self, parent: &Site<'_>, slot: Slot) -> Option<Site<'a>> {
        self.count(1);
        self.admits(slot).then(|| self.index.child_site(parent, slot))
    }

    /// Visits the element's own areas before any clip, the stroke first.
    #[inline(always)]
    pub(crate) fn whole_parts<B>(
        &self,
        site: &Site<'_>,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let index = self.index;
        if let Some(shape) = index.whole.shapes.get(site.entry.shape).filter(|_| site.entry.layers & self.layers != 0) {
            if self.by_silhouettes
                && !site.is_clipped
                && let Some(both) = shape.silhouette()
            {
                return visit(Part {
                    slot: site.slot,
                    area: HitArea::Stroke,
                    whole: index.placed(both, site),
                    cut: None,
                });
            }
            for area in [HitArea::Stroke, HitArea::Fill] {
                if let Some(outlines) = &shape.areas[usize::from(area == HitArea::Stroke)] {
                    visit(Part { slot: site.slot, area, whole: index.placed(outlines, site), cut: None })?;
                }
            }
        }
        Continue(())
    }

    /// Visits those of the element's own areas of which the clips leave something.
    #[inline]
    pub(crate) fn own_parts<B>(
        &self,
        site: &Site<'_>,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.whole_parts(site, |mut part| {
            if site.is_clipped {
                part.cut = self.index.cut(&part);
            }
            if part.placed().is_empty() { Continue(()) } else { visit(part) }
        })
    }

    pub(crate) fn for_each_own_part(&self, site: &Site<'_>, mut visit: impl FnMut(Part<'a>)) {
        let _: ControlFlow<()> = self.own_parts(site, |part| {
            visit(part);
            Continue(())
        });
    }

    /// Pushes the children whose boxes meet `reach`, from back to front, each once.
    #[inline]
    pub(crate) fn push_children(&self, site: &Site<'_>, reach: Rect, stack: &mut Vec<u128>) {
        let Some(group) = site.group else { return };
        let start = stack.len();
        let push = &mut |slot| {
            self.index.fetch(&[slot]);
            stack.push(self.index.entry(slot).rank() | u128::from(slot));
        };
        self.count(group.tree.search(site.extent_of(reach, group), self.layers, push));
        if stack.len() > start + 1 {
            stack[start..].sort_unstable();
            // An element in pieces is found once for each.
            let mut last = start;
            for next in start + 1..stack.len() {
                last += usize::from(stack[next] != stack[last]);
                stack[last] = stack[next];
            }
            stack.truncate(last + 1);
        }
    }

    /// Visits each part in the subtree that may meet `reach`, once.
    #[inline]
    pub(crate) fn parts_in<B>(
        &self,
        site: &Site<'_>,
        reach: Rect,
        visit: &mut impl FnMut(Part<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match site.group {
            None => self.own_parts(site, visit),
            Some(_) => self.parts_below(site, reach, &mut Scratch::new(), visit),
        }
    }

    fn parts_below<B>(
        &self,
        site: &Site<'_>,
        reach: Rect,
        stack: &mut Vec<u128>,
        visit: &mut impl FnMut(Part<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let start = stack.len();
        self.push_children(site, reach, stack);
        while let Some(slot) = pop_above(stack, start) {
            if let Some(child) = self.enter(site, slot) {
                self.parts_below(&child, reach, stack, visit)?;
            }
        }
        self.own_parts(site, visit)
    }

    /// Whether `test` holds for some part in the subtree that may meet `reach`.
    #[inline]
    pub(crate) fn any_part(&self, site: &Site<'_>, reach: Rect, mut test: impl FnMut(Part<'a>) -> bool) -> bool {
        self.parts_in(site, reach, &mut |part| if test(part) { Break(()) } else { Continue(()) }).is_break()
    }

    pub(crate) fn for_each_part(&self, site: &Site<'_>, reach: Rect, mut visit: impl FnMut(Part<'a>)) {
        self.any_part(site, reach, |part| {
            visit(part);
            false
        });
    }

    /// The parts in the subtree that may meet `reach`.
    pub(crate) fn body_in(&self, site: &Site<'_>, reach: Rect) -> Body<'a> {
        let mut body = Body::default();
        self.for_each_part(site, reach, |part| body.0.push(part));
        body
    }

    pub(crate) fn body(&self, site: &Site<'_>) -> Body<'a> {
        self.body_in(site, EVERYWHERE)
    }

    /// Visits the parts in the subtree whose host boxes cost no more than `limit`, which the visitor may lower.
    ///
    /// Cheap boxes come first. A box must not cost more than one inside it. A part may be visited more than once.
    pub(crate) fn cheapest_first(
        &self,
        site: &Site<'_>,
        limit: &mut f64,
        cost: impl Fn(Rect) -> f64,
        mut visit: impl FnMut(Part<'a>, &mut f64),
    ) {
        self.cheapest_below(site, &mut Scratch::new(), limit, &cost, &mut visit);
    }

    /// Whether `test` holds for some part in the subtree, leaving out host boxes that `is_useless` names.
    ///
    /// Unlike [`any_part`](Self::any_part) it does not list a group's children first, so an early answer is cheap.
    pub(crate) fn some_part(
        &self,
        site: &Site<'_>,
        is_useless: impl Fn(Rect) -> bool,
        mut test: impl FnMut(Part<'a>) -> bool,
    ) -> bool {
        let mut limit = 0.0;
        let cost = |bounds| if is_useless(bounds) { MISS } else { 0.0 };
        self.cheapest_first(site, &mut limit, cost, |part, limit| {
            if *limit == 0.0 && test(part) {
                *limit = -1.0;
            }
        });
        limit < 0.0
    }

    fn cheapest_below(
        &self,
        site: &Site<'_>,
        stack: &mut Vec<u128>,
        limit: &mut f64,
        cost: &impl Fn(Rect) -> f64,
        visit: &mut impl FnMut(Part<'a>, &mut f64),
    ) {
        self.for_each_own_part(site, |part| visit(part, limit));
        let Some(group) = site.group else { return };
        let start = stack.len();
        stack.push(u128::from(Link::ROOT.0));
        while stack.len() > start
            && let Some(top) = stack.pop()
        {
            let (link, least) = (Link(top as u32), f64::from_bits((top >> 32) as u64));
            if least > *limit {
                continue;
            }
            let Some(node) = link.node() else {
                if let Some(child) = self.enter(site, link.item()) {
                    self.cheapest_below(&child, stack, limit, cost, visit);
                }
                continue;
            };
            self.count(1);
            let first = stack.len();
            for lane in group.tree.lanes(node).filter(|lane| lane.layers & self.layers != 0) {
                let bounds = box_under(lane.extent.to_rect(group.origin), &site.to_host);
                let least = if bounds.is_finite() { cost(bounds.inflated(site.touch_margin(bounds))) } else { 0.0 };
                // The bits of positive numbers sort as the numbers do.
                let least = if least > 0.0 { least } else { 0.0 };
                if least <= *limit {
                    stack.push(u128::from(least.to_bits()) << 32 | u128::from(lane.link.0));
                }
            }
            stack[first..].sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

/// Pops a slot, unless that would leave fewer than `start`.
#[inline]
pub(crate) fn pop_above(stack: &mut Vec<u128>, start: usize) -> Option<Slot> {
    if stack.len() > start { stack.pop().map(|key| key as Slot) } else { None }
}
