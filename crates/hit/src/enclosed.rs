//! Finding the elements whose whole region lies in an area.

use std::ops::ControlFlow::{Break, Continue};

use silverpoint_geometry::Rect;
use silverpoint_scene::ElementId;

use crate::Query;
use crate::probe::Form;
use crate::scratch::Scratch;
use crate::site::Site;
use crate::walk::{Walk, pop_above};

/// Where a region lies. That of a group is the greatest of its members'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lie {
    Nowhere,
    Inside,
    NotInside,
}

impl Query<'_> {
    pub(crate) fn list_enclosed(&self, form: &Form, reach: Rect, hits: &mut Vec<ElementId>) {
        let walk = self.walk();
        if let Some(top) = self.top(&walk) {
            Enclosure { walk, form, reach, hits, stack: Scratch::new() }.visit(&top);
            hits.retain(|&id| {
                !self.lists_bodies
                    || walk.index.slot_of(id).is_some_and(|it| self.bodies.is_one(&walk.index, it, top.slot))
            });
        }
    }
}

struct Enclosure<'a> {
    walk: Walk<'a>,
    form: &'a Form,
    reach: Rect,
    hits: &'a mut Vec<ElementId>,
    stack: Scratch,
}

impl Enclosure<'_> {
    fn visit(&mut self, site: &Site<'_>) -> Lie {
        let start = self.stack.len();
        self.walk.push_children(site, self.reach, &mut self.stack);
        let (children, mut lie) = (self.stack.len() - start, Lie::Nowhere);
        while let Some(slot) = pop_above(&mut self.stack, start) {
            if let Some(child) = self.walk.enter(site, slot) {
                lie = lie.max(self.visit(&child));
            }
        }
        if lie != Lie::NotInside {
            let outside = self.walk.own_parts(site, |part| {
                lie = Lie::Inside;
                if self.form.contains(&part.placed()) { Continue(()) } else { Break(()) }
            });
            if outside.is_break()
                || (children < site.group.map_or(0, |group| group.tree.len()) && self.has_far_part(site))
            {
                lie = Lie::NotInside;
            }
        }
        if lie == Lie::Inside {
            self.hits.push(site.entry.id);
        }
        lie
    }

    /// Whether some of the region is in a child that is not near the probe, given that all near ones lie inside.
    fn has_far_part(&self, site: &Site<'_>) -> bool {
        let is_near = |bounds| self.reach.contains_rect(bounds);
        self.walk.some_part(site, is_near, |part| !part.placed().intersects_rect(self.reach))
    }
}
