//! Finding the elements at a point or in an area, front to back.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::PlacedRegion;
use silverpoint_scene::ElementId;

use crate::index::Slot;
use crate::scratch::Scratch;
use crate::site::Site;
use crate::walk::{Walk, pop_above};
use crate::{Probe, ProbeMode, Query};

impl Query<'_> {
    /// The elements under `point`, front to back, each ancestor after its descendants.
    ///
    /// Covered elements are found too, and the list ends with the root or the subtree's top. A point on an edge hits;
    /// a non-finite one hits nothing.
    #[doc(alias = "FindElementsInHostCoordinates")]
    pub fn elements_at(&self, point: impl Into<DVec2>) -> Vec<ElementId> {
        let mut hits = Vec::new();
        self.elements_at_into(point, &mut hits);
        hits
    }

    /// As [`elements_at`](Self::elements_at), replacing the contents of `hits` so as not to allocate.
    #[inline]
    pub fn elements_at_into(&self, point: impl Into<DVec2>, hits: &mut Vec<ElementId>) {
        hits.clear();
        self.list_at(point.into(), hits);
    }

    fn list_at(&self, point: DVec2, hits: &mut Vec<ElementId>) {
        if !self.lists_bodies {
            self.search_at(point, list(hits));
        } else if let Some((reach, radius)) = self.disc(point) {
            self.list_bodies_in(reach, |part| part.closest_point(point, radius).is_some(), hits);
        }
    }

    /// The frontmost element whose own area is under `point`: the first of [`elements_at`](Self::elements_at).
    #[inline]
    pub fn topmost_at(&self, point: impl Into<DVec2>) -> Option<ElementId> {
        self.first_at(point.into())
    }

    fn first_at(&self, point: DVec2) -> Option<ElementId> {
        self.search_at(point, Break)
    }

    /// The elements that a rectangle or a geometry finds in the query's [`mode`](Self::mode), front to back, each
    /// ancestor after its descendants.
    ///
    /// ```
    /// # use silverpoint_hit::{ProbeMode, Stage};
    /// # use silverpoint_scene::{Color, Element, Geometry};
    /// let mut stage = Stage::new();
    /// let near = stage.add(Element::ellipse(10.0, 10.0).position((5.0, 5.0)).fill(Color::RED))?;
    /// let far = stage.add(Element::ellipse(10.0, 10.0).position((20.0, 20.0)).fill(Color::RED))?;
    /// let lasso = Geometry::polygon([(0.0, 0.0), (50.0, 0.0), (0.0, 50.0)]);
    /// assert_eq!(stage.elements_in(&lasso), [far, near, stage.root()]);
    /// assert_eq!(stage.query().mode(ProbeMode::Contains).elements_in(&lasso), [near]);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "FindElementsInHostCoordinates", alias = "marquee", alias = "lasso")]
    pub fn elements_in(&self, probe: impl Into<Probe>) -> Vec<ElementId> {
        let mut hits = Vec::new();
        self.elements_in_into(probe, &mut hits);
        hits
    }

    /// As [`elements_in`](Self::elements_in), replacing the contents of `hits` so as not to allocate.
    #[inline]
    pub fn elements_in_into(&self, probe: impl Into<Probe>, hits: &mut Vec<ElementId>) {
        hits.clear();
        self.list_in(&probe.into(), hits);
    }

    fn list_in(&self, Probe(form): &Probe, hits: &mut Vec<ElementId>) {
        let Some(reach) = form.bounds() else { return };
        match self.mode {
            ProbeMode::Intersects if self.lists_bodies => self.list_bodies_in(reach, |part| form.meets(part), hits),
            ProbeMode::Intersects => drop(self.search(reach, |part| form.meets(part), list(hits))),
            ProbeMode::Contains => self.list_enclosed(form, reach, hits),
        }
    }

    #[inline(never)]
    fn list_bodies_in(&self, reach: Rect, meets: impl Fn(&PlacedRegion<'_>) -> bool, hits: &mut Vec<ElementId>) {
        let walk = self.walk();
        if let Some(top) = self.top(&walk) {
            self.list_bodies((&walk, &top), reach, meets, hits);
        }
    }

    /// Lists, front to back, the bodies that have a part in `reach` for which `meets` holds.
    pub(crate) fn list_bodies(
        &self,
        (walk, top): (&Walk<'_>, &Site<'_>),
        reach: Rect,
        meets: impl Fn(&PlacedRegion<'_>) -> bool,
        bodies: &mut Vec<ElementId>,
    ) {
        let mut found = Scratch::new();
        walk.for_each_part(top, reach, |part| {
            let body = u128::from(self.bodies.of(&walk.index, part.slot, top.slot));
            if found.last() != Some(&body) && meets(&part.placed()) {
                found.push(body);
            }
        });
        found.sort_unstable_by(|&a, &b| walk.index.front_to_back(a as Slot, b as Slot));
        found.dedup();
        bodies.extend(found.iter().map(|&slot| walk.index.entry(slot as Slot).id));
    }

    /// The box of the disc that stands for `point`, and its radius; `None` if either is unusable.
    #[inline]
    pub(crate) fn disc(&self, point: DVec2) -> Option<(Rect, f64)> {
        let radius = self.radius.unwrap_or(0.0);
        let is_usable = point.is_finite() && (0.0..=f64::MAX).contains(&radius);
        is_usable.then_some((Rect { min: point - radius, max: point + radius }, radius))
    }

    #[inline]
    fn search_at<B>(&self, point: DVec2, visit: impl FnMut(ElementId) -> ControlFlow<B>) -> Option<B> {
        let (reach, radius) = self.disc(point)?;
        let meets = |part: &PlacedRegion<'_>| {
            if radius == 0.0 { part.contains_point(point) } else { part.closest_point(point, radius).is_some() }
        };
        self.search(reach, meets, visit)
    }

    #[inline]
    fn search<B>(
        &self,
        reach: Rect,
        meets: impl Fn(&PlacedRegion<'_>) -> bool,
        visit: impl FnMut(ElementId) -> ControlFlow<B>,
    ) -> Option<B> {
        let walk = self.walk();
        let top = &mut self.top(&walk)?;
        let is_clipped_above = top.is_clipped && top.slot != walk.index.root;
        let mut search = FrontToBack { walk, reach, meets, visit, stack: Scratch::new() };
        search.group(top, is_clipped_above).break_value()
    }
}

fn list(hits: &mut Vec<ElementId>) -> impl FnMut(ElementId) -> ControlFlow<()> {
    |id| {
        hits.push(id);
        Continue(())
    }
}

struct FrontToBack<'a, Meets, Visit> {
    walk: Walk<'a>,
    /// The probe's box.
    reach: Rect,
    meets: Meets,
    visit: Visit,
    stack: Scratch,
}

impl<B, Meets, Visit> FrontToBack<'_, Meets, Visit>
where
    Meets: Fn(&PlacedRegion<'_>) -> bool,
    Visit: FnMut(ElementId) -> ControlFlow<B>,
{
    /// Visits the hits in a subtree, and says whether there were any.
    fn group(&mut self, site: &mut Site<'_>, is_clipped_above: bool) -> ControlFlow<B, bool> {
        site.is_clipped = is_clipped_above;
        for clip in site.clips() {
            // A clip that holds the whole probe changes no answer, and nothing needs to be cut by it.
            let clip = self.walk.index.placed(clip, site);
            if !clip.holds_rect(self.reach) {
                if !(self.meets)(&clip) {
                    return Continue(false);
                }
                site.is_clipped = true;
            }
        }
        let (start, mut is_hit) = (self.stack.len(), false);
        self.walk.push_children(site, self.reach, &mut self.stack);
        while let Some(slot) = pop_above(&mut self.stack, start) {
            is_hit |= self.child(site, slot)?;
        }
        self.finish(site, is_hit)
    }

    #[inline(always)]
    fn child(&mut self, parent: &Site<'_>, slot: Slot) -> ControlFlow<B, bool> {
        match self.walk.enter(parent, slot) {
            Some(site) if site.group.is_some() => self.group(&mut { site }, parent.is_clipped),
            Some(site) => self.finish(&site, false),
            None => Continue(false),
        }
    }

    #[inline(always)]
    fn finish(&mut self, site: &Site<'_>, has_hit_below: bool) -> ControlFlow<B, bool> {
        let is_hit = has_hit_below || self.meets_own_area(site);
        if is_hit {
            (self.visit)(site.entry.id)?;
        }
        Continue(is_hit)
    }

    #[inline(always)]
    fn meets_own_area(&self, site: &Site<'_>) -> bool {
        let found = self.walk.whole_parts(site, |mut part| {
            let is_hit = (self.meets)(&part.whole)
                && (!site.is_clipped || {
                    part.cut = self.walk.index.cut(&part);
                    (self.meets)(&part.placed())
                });
            if is_hit { Break(()) } else { Continue(()) }
        });
        found.is_break()
    }
}
