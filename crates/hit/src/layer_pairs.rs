//! The pairs between two sets of layers, found by searching each group's tree against itself.

use crate::Bodies;
use crate::index::Slot;
use crate::pairs::{Candidates, pair};
use crate::site::{Part, Site};
use crate::tree::{EVERYWHERE, Sides};
use crate::walk::Walk;

/// In place of a node: the group's own area against its descendants.
const OWN_AREA: u32 = u32::MAX;

/// A group of up to so many members is looked through to see whether it is all one body.
const FEW_MEMBERS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct LayerPairs {
    pub(crate) sides: Sides,
    pub(crate) bodies: Bodies,
    pub(crate) top: Slot,
}

impl LayerPairs {
    /// Lists the places where two bodies can part: a group's slot in the upper half of a task, and a node in the lower.
    pub(crate) fn plan(&self, walk: &Walk<'_>, site: &Site<'_>, tasks: &mut Vec<u128>) {
        let Some(group) = site.group.filter(|_| !self.is_one_body(walk, site)) else { return };
        let task = |node: u32| u128::from(site.slot) << 32 | u128::from(node);
        if walk.index.shapes.get(site.entry.shape).is_some() && self.sides.partners(site.entry.layers) != 0 {
            tasks.push(task(OWN_AREA));
        }
        if group.tree.len() == 0 {
            return;
        }
        let (start, mut next, mut end) = (tasks.len(), tasks.len(), tasks.len() + 1);
        tasks.push(task(0));
        while next < end {
            let lanes =
                group.tree.lanes(tasks[next] as u32 as usize).filter(|lane| self.sides.are_both_in(lane.layers));
            tasks.extend(lanes.filter_map(|lane| Some(task(lane.link.node()? as u32))));
            (next, end) = (next + 1, tasks.len());
        }
        if self.bodies == Bodies::Children {
            return;
        }
        // A member's own area counts among its layers, so one without both sides holds no pair.
        for place in start..end {
            let lanes =
                group.tree.lanes(tasks[place] as u32 as usize).filter(|lane| self.sides.are_both_in(lane.layers));
            for member in lanes.filter(|lane| lane.link.node().is_none()).map(|lane| lane.link.item()) {
                if walk.index.group_of(walk.index.entry(member)).is_some()
                    && let Some(child) = walk.enter(site, member)
                {
                    self.plan(walk, &child, tasks);
                }
            }
        }
    }

    pub(crate) fn search(&self, walk: &Walk<'_>, tasks: &[u128], found: &mut Vec<u128>) {
        for tasks in tasks.chunk_by(|a, b| a >> 32 == b >> 32) {
            let Some(site) = walk.index.site_at((tasks[0] >> 32) as Slot) else { continue };
            let (Some(group), Some(margin)) = (site.group, walk.local_margin(&site)) else { continue };
            let mut candidates = Candidates::new();
            for node in tasks.iter().map(|&task| task as u32) {
                if node == OWN_AREA {
                    walk.for_each_own_part(&site, |mine| self.against(walk, &mine, &site, found));
                    continue;
                }
                walk.count(group.tree.pairs_parting_at(node as usize, margin, self.sides, |a, b| {
                    candidates.push([a, b]);
                    if candidates.len() == candidates.inline_size() {
                        self.test_siblings(walk, &site, &mut candidates, found);
                    }
                }));
            }
            self.test_siblings(walk, &site, &mut candidates, found);
        }
    }

    /// Whether all of the subtree is plainly one body on the same layers.
    #[inline]
    fn is_one_body(&self, walk: &Walk<'_>, site: &Site<'_>) -> bool {
        let Some(group) = site.group else { return true };
        let is_plain = |member| {
            let entry = walk.index.entry(member);
            !entry.sets_layers && walk.index.group_of(entry).is_none()
        };
        let names_parts = self.bodies == Bodies::Shapes || !site.entry.sets_layers || site.slot == self.top;
        !names_parts && group.tree.len() <= FEW_MEMBERS && group.tree.items().all(is_plain)
    }

    #[inline(never)]
    fn test_siblings(&self, walk: &Walk<'_>, parent: &Site<'_>, candidates: &mut Candidates, found: &mut Vec<u128>) {
        walk.index.fetch(candidates.as_flattened());
        for [a, b] in candidates.drain(..).filter(|[a, b]| a != b) {
            let [a, b] = walk.index.in_order(a, b);
            let (Some(a), Some(b)) = (walk.enter(parent, a), walk.enter(parent, b)) else { continue };
            if self.is_one_body(walk, &a) && self.is_one_body(walk, &b) {
                if let Some(key) = self.key(walk, a.slot, b.slot).filter(|_| walk.overlap(&a, &b)) {
                    found.push(key);
                }
            } else {
                let (reach, layers) = (walk.index.host_bounds(&b).unwrap_or(EVERYWHERE), self.sides.either());
                Walk { layers, ..*walk }.for_each_part(&a, reach, |mine| self.against(walk, &mine, &b, found));
            }
        }
    }

    fn against(&self, walk: &Walk<'_>, mine: &Part<'_>, other: &Site<'_>, found: &mut Vec<u128>) {
        let layers = self.sides.partners(walk.index.entry(mine.slot).layers);
        Walk { layers, ..*walk }.for_each_part(other, mine.bounds(), |theirs| {
            if let Some(key) = self.key(walk, mine.slot, theirs.slot)
                && found.last() != Some(&key)
                && mine.placed().overlaps(&theirs.placed())
            {
                found.push(key);
            }
        });
    }

    /// The pair that two elements' own areas would make.
    #[inline]
    fn key(&self, walk: &Walk<'_>, a: Slot, b: Slot) -> Option<u128> {
        let [body_a, body_b] = [a, b].map(|slot| self.bodies.of(&walk.index, slot, self.top));
        let [a, b] = [a, b].map(|slot| walk.index.entry(slot).layers);
        let Sides { first, second } = self.sides;
        match (a & first != 0 && b & second != 0, b & first != 0 && a & second != 0) {
            _ if body_a == body_b => None,
            (true, true) if walk.index.order(body_a, body_b).is_gt() => Some(pair(body_b, body_a)),
            (true, _) => Some(pair(body_a, body_b)),
            (false, true) => Some(pair(body_b, body_a)),
            (false, false) => None,
        }
    }
}
