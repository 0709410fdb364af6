//! Finding the elements whose whole region lies in an area.

use std::ops::ControlFlow::{Break, Continue};

use silverpoint_geometry::Rect;
use silverpoint_scene::ElementId;

use crate::Query;
use crate::probe::Form;
use crate::scratch::Scratch;
use crate::site::Site;
use crate::tree::EVERYWHERE;
use crate::walk::Walk;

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
        let mut lie = Lie::Nowhere;
        for place in (start..self.stack.len()).rev() {
            if let Some(child) = self.walk.enter(site, self.stack[place] as u32) {
                lie = lie.max(self.visit(&child));
            }
        }
        if lie != Lie::NotInside {
            let outside = self.walk.own_parts(site, |part| {
                lie = Lie::Inside;
                if self.form.contains(&part.placed()) { Continue(()) } else { Break(()) }
            });
            if outside.is_break() || self.has_far_child(site, &self.stack[start..]) {
                lie = Lie::NotInside;
            }
        }
        self.stack.truncate(start);
        if lie == Lie::Inside {
            self.hits.push(site.entry.id);
        }
        lie
    }

    /// Whether a child that is not among those `near` the probe has a region.
    fn has_far_child(&self, site: &Site<'_>, near: &[u128]) -> bool {
        let Some(group) = site.group.filter(|group| group.tree.len() > near.len()) else { return false };
        let is_far =
            |&slot: &u32| near.binary_search(&(self.walk.index.entry(slot).rank() | u128::from(slot))).is_err();
        let mut far = group.tree.items().filter(is_far).filter_map(|slot| self.walk.enter(site, slot));
        far.any(|child| self.walk.any_part(&child, EVERYWHERE, |_| true))
    }
}
