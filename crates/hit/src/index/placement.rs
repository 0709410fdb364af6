//! Keeping each element's box in its parent's tree.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;

use super::{Index, NO_GROUP, Slot};
use crate::tree::{Extent, Lane, Link, Spot, Tree};

/// Far more than the relative error of transforming a box, and far less than that of an `f32`.
pub(super) const TRANSFORM_ERROR: f64 = 1e-13;

/// Adding more than one item for this many in the tree costs more than building it again.
const BULK_ADD: usize = 4;

/// The middle and the spread of a group's members are judged by this many of them.
const SAMPLES: usize = 64;

/// In a group of fewer members, none is in the way of many.
const LEAST_CROWD: usize = 256;

/// The lanes that are kept allocated between refreshes.
const KEPT_LANES: usize = 4096;

impl Index {
    /// The box of the element's region in its parent's coordinates, and the layers there.
    #[inline(always)]
    fn bounds_in_parent(&self, slot: Slot, to_parent: DAffine2) -> Option<(Rect, u32)> {
        let entry = Some(self.entry(slot)).filter(|entry| entry.is_open)?;
        let (Rect { min, max }, layers) = self.bounds_under(entry, to_parent)?;
        let pad = (min.abs() + max.abs() + to_parent.translation.abs()) * TRANSFORM_ERROR;
        Some((Rect { min: min - pad, max: max + pad }, layers))
    }

    #[inline]
    fn mark_changed(&mut self, group: u32) {
        if !std::mem::replace(&mut self.groups[group as usize].is_changed, true) {
            self.changed_groups.push(group);
        }
    }

    /// Brings the element's box and layers up to date.
    pub(super) fn place(&mut self, slot: Slot) {
        self.place_if(slot, self.entry(slot).to_parent, |tree, spot, layers| tree.layers_at(spot) == layers);
    }

    /// Brings the box of an element up to date, given that its layers are. That spares a wait for its node's memory.
    #[inline(always)]
    pub(super) fn place_moved(&mut self, slot: Slot, to_parent: DAffine2) {
        self.place_if(slot, to_parent, |_, _, _| true);
    }

    #[inline(always)]
    fn place_if(&mut self, slot: Slot, to_parent: DAffine2, can_stay: impl FnOnce(&Tree, Spot, u32) -> bool) {
        let (parent, spot) = (self.entry(slot).parent, self.spots.get(slot));
        if parent == NO_GROUP || spot == Spot::WAITING {
            return;
        }
        self.mark_changed(parent);
        if spot.is_lane()
            && let Some((bounds, layers)) = self.bounds_in_parent(slot, to_parent)
        {
            let group = &mut self.groups[parent as usize];
            if can_stay(&group.tree, spot, layers) && group.tree.try_move(spot, Extent::new(bounds, group.origin)) {
                return;
            }
        }
        self.withdraw(slot);
        self.spots.reset(slot, Spot::WAITING);
        self.groups[parent as usize].waiting.push(slot);
    }

    /// Takes the element out of its parent's tree.
    pub(super) fn withdraw(&mut self, slot: Slot) {
        let parent = self.entry(slot).parent;
        if parent != NO_GROUP {
            self.groups[parent as usize].tree.remove(slot, &mut self.spots);
            self.spots.reset(slot, Spot::ABSENT);
            self.mark_changed(parent);
        }
    }

    /// Settles the trees that have changed, each before its parent's.
    pub(super) fn settle(&mut self) {
        while let Some(group) = self.changed_groups.pop() {
            if let Some(owner) = self.groups[group as usize].owner {
                self.deepest_first.push((self.ancestry(owner).count() as u64) << 32 | u64::from(group));
            }
        }
        while let Some(key) = self.deepest_first.pop() {
            self.settle_group(key as u32);
            if let Some(parent) = self.changed_groups.pop() {
                self.deepest_first.push(((key >> 32) - 1) << 32 | u64::from(parent));
            }
        }
    }

    fn settle_group(&mut self, index: u32) {
        let group = &mut self.groups[index as usize];
        group.is_changed = false;
        group.tree.settle();
        if group.tree.is_worn() || group.waiting.len() * BULK_ADD > group.tree.len() {
            self.rebuild(index);
        }
        while let Some(slot) = self.groups[index as usize].waiting.pop() {
            if self.entry(slot).parent == index && self.spots.get(slot) == Spot::WAITING {
                self.gather_lanes(index, slot);
                self.lanes.drain(..).for_each(|lane| self.groups[index as usize].tree.insert(lane, &mut self.spots));
            }
        }
        if let Some(owner) = self.groups[index as usize].owner.filter(|&owner| owner != self.root) {
            self.place(owner);
        }
    }

    #[inline(never)]
    fn rebuild(&mut self, index: u32) {
        let group = &mut self.groups[index as usize];
        let mut members = std::mem::take(&mut group.waiting);
        members.extend(group.tree.items());
        members.sort_unstable();
        members.dedup();
        members.retain(|&slot| self.entry(slot).parent == index);
        self.survey(index, &members);
        self.lanes.reserve(members.len());
        members.iter().for_each(|&slot| self.gather_lanes(index, slot));
        self.groups[index as usize].tree.build(&mut self.lanes, &mut self.spots);
        self.lanes.clear();
        self.lanes.shrink_to(KEPT_LANES);
    }

    /// Finds where most of a group's members lie, whatever a few do.
    fn survey(&mut self, index: u32, members: &[Slot]) {
        let samples = members.iter().step_by(members.len().div_ceil(SAMPLES).max(1));
        let centers =
            samples.filter_map(|&slot| Some(self.bounds_in_parent(slot, self.entry(slot).to_parent)?.0.center()));
        let mut centers: smallvec::SmallVec<[DVec2; SAMPLES]> = centers.filter(|center| center.is_finite()).collect();
        let [xs, ys] = [0, 1].map(|axis| {
            centers.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
            [1, 2, 3].map(|quarter| centers.get(centers.len() * quarter / 4).map_or(0.0, |center| center[axis]))
        });
        let group = &mut self.groups[index as usize];
        group.origin = DVec2::new(xs[1], ys[1]);
        let area = 4.0 * (xs[2] - xs[0]) * (ys[2] - ys[0]);
        group.area_per_member = if members.len() < LEAST_CROWD { f64::INFINITY } else { area / members.len() as f64 };
    }

    /// Adds the element's boxes to `self.lanes`.
    #[inline]
    fn gather_lanes(&mut self, index: u32, slot: Slot) {
        self.spots.reset(slot, Spot::ABSENT);
        let Some((bounds, layers)) = self.bounds_in_parent(slot, self.entry(slot).to_parent) else { return };
        let group = &self.groups[index as usize];
        let lane = |bounds, link| Lane { extent: Extent::new(bounds, group.origin), link, layers };
        match self.cut_into_pieces(slot, bounds, group) {
            None => self.lanes.push(lane(bounds, Link(slot))),
            Some(strips) => {
                self.lanes.extend(
                    strips.boxes().enumerate().map(|(piece, bounds)| lane(bounds, Link::to_piece(slot, piece))),
                );
            }
        }
    }
}
