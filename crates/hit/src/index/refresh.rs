//! Catching up with the scene's record of changes.

use glam::DAffine2;
use silverpoint_geometry::Geometry;
use silverpoint_scene::backend::{Dirty, hit_content, invert, slot};
use silverpoint_scene::{ElementId, ElementRef, Layers, Scene};

use super::{Entry, Group, Index, NO_GROUP, Outlines, Slot};
use crate::tree::Spots;

impl Index {
    pub(crate) fn refresh(&mut self, scene: &Scene) {
        match self.cursor.catch_up(scene) {
            Some(changes) => changes.for_each(|(id, dirty)| self.follow(scene, id, dirty)),
            None => self.start_again(scene),
        }
        self.settle();
        if self.shapes.trim() {
            self.groups.iter_mut().flat_map(|group| &mut group.clips).for_each(Outlines::forget_outlines);
        }
    }

    #[inline(never)]
    fn start_again(&mut self, scene: &Scene) {
        *self = Self { cursor: self.cursor.clone(), root: slot(scene.root()) as Slot, ..Self::default() };
        self.entries.reserve_exact(scene.element_count() + 1);
        self.spots = Spots::with_capacity(scene.element_count() + 1);
        scene.subtree(scene.root()).for_each(|id| self.follow(scene, id, Dirty::ADDED));
    }

    #[inline]
    fn follow(&mut self, scene: &Scene, id: ElementId, dirty: Dirty) {
        match (scene.get(id), self.slot_of(id)) {
            (Some(element), Some(slot)) if dirty == Dirty::PLACE => {
                let to_parent = element.local_to_parent();
                self.set_transform(slot, to_parent);
                self.place_moved(slot, to_parent);
            }
            (Some(_), Some(_)) if dirty == Dirty::PAINT => {}
            (Some(element), Some(slot)) => self.read(scene, slot, element, dirty),
            (Some(element), None) => drop(self.add(scene, element)),
            (None, Some(slot)) => self.forget(slot),
            (None, None) => {}
        }
    }

    fn add(&mut self, scene: &Scene, element: ElementRef<'_>) -> Slot {
        let slot = slot(element.id());
        if slot >= self.entries.len() {
            self.entries.resize_with(slot + 1, Entry::default);
            self.spots.grow_to(slot + 1);
        } else {
            // A child can lead here before the record has told of the end of the slot's last element.
            self.forget(slot as Slot);
        }
        self.entries[slot].id = element.id();
        self.read(scene, slot as Slot, element, Dirty::ADDED);
        slot as Slot
    }

    fn forget(&mut self, slot: Slot) {
        self.leave_parent(slot);
        let entry = std::mem::take(&mut self.entries[slot as usize]);
        self.shapes.release(entry.shape);
        self.cut_areas.forget(slot);
        if let Some(group) = self.groups.get_mut(entry.group as usize) {
            group.owner = None;
            self.free_if_abandoned(entry.group);
        }
    }

    fn read(&mut self, scene: &Scene, slot: Slot, element: ElementRef<'_>, dirty: Dirty) {
        if dirty.any(Dirty::ADDED | Dirty::PARENT) {
            self.read_parent(scene, slot, element);
        }
        if dirty.any(Dirty::ADDED | Dirty::SHAPE | Dirty::CLIP) {
            self.read_areas(slot, element);
        }
        if dirty.any(Dirty::ADDED | Dirty::PARENT | Dirty::FLAGS) {
            let inherited = || scene.ancestry(element.id()).skip(1).find_map(|id| scene.get(id)?.layers());
            self.set_layers(scene, slot, element.layers().or_else(inherited).unwrap_or(Layers::POINTER).bits());
        }
        let entry = &mut self.entries[slot as usize];
        (entry.z_index, entry.order) = element.order_key();
        (entry.allows_hits, entry.sets_layers) = (element.allows_hits(), element.layers().is_some());
        self.set_transform(slot, element.local_to_parent());
        self.place(slot);
    }

    #[inline(always)]
    fn set_transform(&mut self, slot: Slot, to_parent: DAffine2) {
        let entry = &mut self.entries[slot as usize];
        (entry.to_parent, entry.is_open) = (to_parent, entry.allows_hits && invert(to_parent).is_some());
    }

    fn read_parent(&mut self, scene: &Scene, slot: Slot, element: ElementRef<'_>) {
        self.leave_parent(slot);
        if let Some(parent) = element.parent().and_then(|parent| scene.get(parent)) {
            let parent = self.slot_of(parent.id()).unwrap_or_else(|| self.add(scene, parent));
            let group = self.group_for(parent);
            self.groups[group as usize].members += 1;
            self.entries[slot as usize].parent = group;
        }
    }

    fn read_areas(&mut self, slot: Slot, element: ElementRef<'_>) {
        self.cut_areas.forget(slot);
        let content = hit_content(element);
        let shape = self.shapes.acquire([content.fill, content.stroke]);
        self.shapes.release(std::mem::replace(&mut self.entries[slot as usize].shape, shape));
        let clips = element.clip().cloned().into_iter().chain(content.cut.map(Geometry::rect));
        if element.clip().is_some() || content.cut.is_some() || self.entry(slot).group != NO_GROUP {
            let group = self.group_for(slot);
            self.groups[group as usize].clips = clips.map(Outlines::new).collect();
        }
    }

    /// Sets the layers of an element and of the descendants that inherit them.
    fn set_layers(&mut self, scene: &Scene, slot: Slot, layers: u32) {
        let entry = &mut self.entries[slot as usize];
        if std::mem::replace(&mut entry.layers, layers) == layers {
            return;
        }
        let (id, has_children) = (entry.id, entry.group != NO_GROUP);
        for child in scene.children(id).take_while(|_| has_children) {
            let inherits = scene.get(child).is_some_and(|child| child.layers().is_none());
            if let Some(child) = self.slot_of(child).filter(|_| inherits) {
                self.set_layers(scene, child, layers);
                self.place(child);
            }
        }
    }

    /// The element's own group, made now if it has none.
    fn group_for(&mut self, owner: Slot) -> u32 {
        if self.entry(owner).group == NO_GROUP {
            let group = self.unused_groups.pop().unwrap_or_else(|| {
                self.groups.push(Group::default());
                self.groups.len() as u32 - 1
            });
            self.groups[group as usize].owner = Some(owner);
            self.entries[owner as usize].group = group;
        }
        self.entry(owner).group
    }

    fn leave_parent(&mut self, slot: Slot) {
        self.withdraw(slot);
        let parent = std::mem::replace(&mut self.entries[slot as usize].parent, NO_GROUP);
        if let Some(group) = self.groups.get_mut(parent as usize) {
            group.members -= 1;
            self.free_if_abandoned(parent);
        }
    }

    fn free_if_abandoned(&mut self, index: u32) {
        let group = &mut self.groups[index as usize];
        if group.owner.is_none() && group.members == 0 {
            *group = Group::default();
            self.unused_groups.push(index);
        }
    }
}
