//! How far apart two regions are, or how deep in each other.

use glam::DVec2;
use silverpoint_geometry::backend::{penetration_of, way_out};
use silverpoint_scene::ElementId;

use crate::index::Slot;
use crate::nearest::box_gap;
use crate::site::Part;
use crate::walk::UNLIMITED;
use crate::{Query, Stage};

/// The shortest way between two regions, in host coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// Its length, which is 0 exactly where they overlap.
    pub distance: f64,
    /// Its end on the first region. Where they overlap, both ends are one point that they share.
    pub on_a: DVec2,
    /// Its end on the second region.
    pub on_b: DVec2,
}

/// How two regions overlap, in host coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How far the first must move along the normal to be at most touching; 0 where they only touch.
    pub depth: f64,
    /// The unit vector from the second towards the first.
    pub normal: DVec2,
    /// A point of both.
    pub point: DVec2,
}

impl Stage {
    /// The distance between two regions, with the closest points; `None` if either is empty.
    pub fn distance(&self, a: ElementId, b: ElementId) -> Option<Separation> {
        self.query().distance(a, b)
    }

    /// Where two regions meet, and a move of `a` that just separates them; `None` if they are disjoint.
    ///
    /// For two convex regions it is the shortest such move, and so it is for a convex one near a few hundred edges. For
    /// others it is the shortest of many directions, and no shorter move in its direction is enough.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element};
    /// let mut stage = Stage::new();
    /// let floor = stage.add(Element::rectangle(100.0, 20.0).position((0.0, 50.0)).fill(Color::GRAY))?;
    /// let chest = stage.add(Element::rectangle(10.0, 10.0).position((45.0, 43.0)).fill(Color::RED))?;
    /// let contact = stage.contact(chest, floor).unwrap();
    /// assert_eq!((contact.depth, contact.normal), (3.0, (0.0, -1.0).into()));
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "penetration")]
    pub fn contact(&self, a: ElementId, b: ElementId) -> Option<Contact> {
        self.query().contact(a, b)
    }
}

impl Query<'_> {
    /// [`Stage::distance`] in the query's [space](Self::in_space). The filters do not apply.
    pub fn distance(&self, a: ElementId, b: ElementId) -> Option<Separation> {
        self.with_sites(a, b, |walk, a, b| {
            let (all_of_b, mut best) = (walk.index.host_bounds(b)?, None);
            let order = |a: (Slot, bool), b: (Slot, bool)| walk.index.order(a.0, b.0).then(a.cmp(&b));
            let is_before = |a: (f64, _, _), b: (f64, _, _)| {
                a.0 < b.0 || (a.0 == b.0 && order(a.1, b.1).then_with(|| order(a.2, b.2)).is_lt())
            };
            let visit = |mine: Part<'_>, limit: &mut f64| {
                let bounds = mine.bounds();
                let measure = |theirs: Part<'_>, limit: &mut f64| {
                    let Some(gap) = mine.placed().gap(&theirs.placed(), *limit) else { return };
                    let rank = (gap.distance, mine.key(), theirs.key());
                    if best.is_none_or(|(known, _)| is_before(rank, known)) {
                        (best, *limit) = (Some((rank, gap)), gap.distance);
                    }
                };
                walk.cheapest_first(b, limit, |other| box_gap(other, bounds), measure);
            };
            walk.cheapest_first(a, &mut { UNLIMITED }, |bounds| box_gap(bounds, all_of_b), visit);
            best.map(|(_, gap)| Separation { distance: gap.distance, on_a: gap.on_a, on_b: gap.on_b })
        })
    }

    /// [`Stage::contact`] in the query's [space](Self::in_space). The filters do not apply.
    pub fn contact(&self, a: ElementId, b: ElementId) -> Option<Contact> {
        self.with_sites(a, b, |walk, a, b| {
            let bodies = |margin| walk.silhouettes().bodies_within(a, b, margin);
            let found =
                way_out(bodies, |(a, b)| a.0.len() + b.0.len(), |(a, b)| penetration_of(&a.placed(), &b.placed()))?;
            Some(Contact { depth: found.depth, normal: found.normal, point: found.point })
        })
    }
}
