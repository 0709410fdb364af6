//! One element against another: whether their regions meet, how, and what they share.

use std::ops::ControlFlow::{Break, Continue};

use glam::DAffine2;
use silverpoint_geometry::backend::{covers_region, intersection_of, max_scale, union_of};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::ElementId;
use silverpoint_scene::backend::invert;
use smallvec::SmallVec;

use crate::site::{Body, HitArea, Part, Site};
use crate::walk::Walk;
use crate::{Query, Stage};

/// How the regions of two elements lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "IntersectionDetail")]
#[non_exhaustive]
pub enum Relation {
    /// They share no point. An empty region is disjoint from everything.
    Disjoint,
    /// They overlap or touch, and neither holds the other.
    Intersects,
    /// All of the second is in the first. So it is with equal regions.
    Contains,
    /// All of the first is in the second.
    Inside,
}

impl Stage {
    /// Whether the two regions share a point. Touching counts.
    #[doc(alias = "collides")]
    pub fn overlaps(&self, a: ElementId, b: ElementId) -> bool {
        self.query().overlaps(a, b)
    }

    /// The cheap test: whether the layout boxes of the two, each turned and scaled with its element, share a point.
    ///
    /// It is false if a flag or a flattening transform takes either out of queries.
    pub fn boxes_overlap(&self, a: ElementId, b: ElementId) -> bool {
        let test = |_: &Walk<'_>, site: &Site<'_>, _: &Site<'_>| {
            let placed = |id| Some((self.get(id)?.layout_box(), self.local_to_host(id).ok()?));
            let (first, second) = (placed(a)?, placed(b)?);
            let margin = site.touch_margin(first.0.transformed(first.1));
            // Two boxes are apart only along a side of one of them, so a look in each one's own coordinates settles it.
            let meets = |(own, own_to_host): (Rect, DAffine2), (other, other_to_host): (Rect, DAffine2)| {
                let to_own = invert(own_to_host)?;
                Some(own.inflated(margin * max_scale(to_own)).intersects(other.transformed(to_own * other_to_host)))
            };
            Some(meets(first, second)? && meets(second, first)?)
        };
        self.query().with_sites(a, b, test).unwrap_or(false)
    }

    /// Whether the region of `a` misses, meets, contains or is inside that of `b`.
    #[doc(alias = "FillContainsWithDetail")]
    pub fn relation(&self, a: ElementId, b: ElementId) -> Relation {
        self.query().relation(a, b)
    }

    /// What the two regions share, as polygons in host coordinates. It is empty where they only touch.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element};
    /// let mut stage = Stage::new();
    /// let tile = Element::rectangle(10.0, 10.0).fill(Color::RED);
    /// let (a, b) = (stage.add(tile.clone())?, stage.add(tile.position((6.0, 5.0)))?);
    /// assert_eq!(stage.intersection(a, b).area(), 20.0);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    pub fn intersection(&self, a: ElementId, b: ElementId) -> Geometry {
        self.query().intersection(a, b)
    }

    /// The element's region, as polygons in host coordinates.
    pub fn region(&self, id: ElementId) -> Geometry {
        self.query().region(id)
    }
}

impl Query<'_> {
    /// [`Stage::overlaps`] in the query's [space](Self::in_space). The filters do not apply.
    #[inline(always)]
    pub fn overlaps(&self, a: ElementId, b: ElementId) -> bool {
        self.with_sites(a, b, |walk, a, b| Some(walk.overlap(a, b))).unwrap_or(false)
    }

    /// [`Stage::relation`] in the query's [space](Self::in_space). The filters do not apply.
    pub fn relation(&self, a: ElementId, b: ElementId) -> Relation {
        let relate = |walk: &Walk<'_>, a: &Site<'_>, b: &Site<'_>| {
            walk.overlap(a, b).then(|| match () {
                () if walk.covers(a, b) => Relation::Contains,
                () if walk.covers(b, a) => Relation::Inside,
                () => Relation::Intersects,
            })
        };
        self.with_sites(a, b, relate).unwrap_or(Relation::Disjoint)
    }

    /// [`Stage::intersection`] in the query's [space](Self::in_space). The filters do not apply.
    pub fn intersection(&self, a: ElementId, b: ElementId) -> Geometry {
        let intersect = |walk: &Walk<'_>, a: &Site<'_>, b: &Site<'_>| {
            let (a, b) = walk.bodies_within(a, b, 0.0)?;
            Some(intersection_of(&a.placed(), &b.placed()).to_geometry())
        };
        self.with_sites(a, b, intersect).unwrap_or_default()
    }

    /// [`Stage::region`] in the query's [space](Self::in_space). The filters do not apply.
    pub fn region(&self, id: ElementId) -> Geometry {
        self.with_sites(id, id, |walk, site, _| Some(union_of(&walk.body(site).placed()).to_geometry()))
            .unwrap_or_default()
    }
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub(crate) fn overlap(&self, a: &Site<'_>, b: &Site<'_>) -> bool {
        if a.group.is_some() || b.group.is_some() || a.is_clipped || b.is_clipped {
            return self.groups_overlap(a, b);
        }
        let found = self.whole_parts(a, |mine| {
            self.whole_parts(b, |theirs| if mine.whole.overlaps(&theirs.whole) { Break(()) } else { Continue(()) })
        });
        found.is_break()
    }

    #[inline(never)]
    fn groups_overlap(&self, a: &Site<'_>, b: &Site<'_>) -> bool {
        let (Some(around_a), Some(around_b)) = (self.index.host_bounds(a), self.index.host_bounds(b)) else {
            return false;
        };
        let Some(shared) = around_a.intersection(around_b) else { return false };
        // A sprite's few parts are found once, and a level is searched for each part of the other.
        let mut few = SmallVec::<[_; 8]>::new();
        let is_many = self.any_part(b, shared, |part| {
            let is_full = few.len() == few.inline_size();
            if !is_full {
                few.push((part.bounds().inflated(b.touch_margin(shared)), part));
            }
            is_full
        });
        few.sort_by_key(|(_, part)| part.area == HitArea::Stroke);
        let meets_b = |mine: &Part<'_>| {
            let (bounds, mine) = (mine.bounds(), mine.placed());
            match is_many {
                true => self.any_part(b, bounds, |theirs| mine.overlaps(&theirs.placed())),
                false => few.iter().any(|(near, theirs)| near.intersects(bounds) && mine.overlaps(&theirs.placed())),
            }
        };
        // Fills go first, since whether two convex ones overlap is quick to tell.
        let mut strokes = SmallVec::<[_; 4]>::new();
        let meets_now = |mine: Part<'a>| {
            if mine.area == HitArea::Stroke && strokes.len() < strokes.inline_size() {
                strokes.push(mine);
                return false;
            }
            meets_b(&mine)
        };
        !few.is_empty() && (self.any_part(a, shared, meets_now) || strokes.iter().any(meets_b))
    }

    fn covers(&self, outer: &Site<'_>, inner: &Site<'_>) -> bool {
        let is_descendant = self.index.ancestry(inner.slot).any(|slot| slot == outer.slot);
        is_descendant
            || !self.some_part(
                inner,
                |_| false,
                |part| !covers_region(&self.body_in(outer, part.bounds()).placed(), &part.placed()),
            )
    }

    /// The parts of each that may be within `margin` of the other.
    pub(crate) fn bodies_within(&self, a: &Site<'_>, b: &Site<'_>, margin: f64) -> Option<(Body<'a>, Body<'a>)> {
        let first = self.body_in(a, self.index.host_bounds(b)?.inflated(margin));
        let second = self.body_in(b, first.bounds()?.inflated(margin));
        Some((first, second))
    }
}
