//! Dock, wrap and uniform panels.

use glam::DVec2;
use silverpoint_geometry::Rect;

use super::pass::{FIT_TOLERANCE, Pass};
use crate::element::Marks;
use crate::value::{Dock, ElementId, Orientation, Visibility};

impl Pass<'_> {
    /// The children that take a place. The others, such as the canvas that holds popups, lie at the origin.
    fn members(&mut self, id: ElementId) -> Vec<ElementId> {
        let tree = self.tree;
        let (members, others): (Vec<_>, Vec<_>) = tree.children(id).partition(|&child| {
            let node = &tree.nodes[child];
            let is_overlay = node.settings.is_transient() && node.settings.kind == crate::value::Kind::Canvas;
            node.settings.visibility() != Visibility::Collapsed && !node.is(Marks::ASIDE) && !is_overlay
        });
        others.into_iter().for_each(|other| self.arrange(other, Rect::from_size(DVec2::ZERO)));
        members
    }

    /// The axis on which a docked child takes its room from the rest.
    fn dock_axis(&self, child: ElementId) -> usize {
        usize::from(matches!(self.settings(child).dock(), Dock::Top | Dock::Bottom))
    }

    pub(super) fn measure_dock(&mut self, id: ElementId, room: DVec2) -> DVec2 {
        let (mut taken, mut size) = (DVec2::ZERO, DVec2::ZERO);
        for child in self.members(id) {
            let (desired, axis) = (self.measure(child, (room - taken).max(DVec2::ZERO)), self.dock_axis(child));
            size = size.max(taken + desired);
            taken[axis] += desired[axis];
        }
        size
    }

    pub(super) fn arrange_dock(&mut self, id: ElementId, mut left: DVec2) {
        let (members, mut start) = (self.members(id), DVec2::ZERO);
        let filler = members.last().copied().filter(|_| self.settings(id).last_child_fill());
        for child in members {
            let (axis, mut corner, mut size) = (self.dock_axis(child), start, left);
            if Some(child) != filler {
                size[axis] = self.desired(child)[axis].min(left[axis]);
                left[axis] -= size[axis];
                match self.settings(child).dock() {
                    Dock::Right | Dock::Bottom => corner[axis] += left[axis],
                    Dock::Left | Dock::Top => start[axis] += size[axis],
                }
            }
            self.arrange_scaled(child, corner, size, DVec2::ONE);
        }
    }

    /// `size` with the panel's item size in its place.
    fn item_size(&self, id: ElementId, size: DVec2) -> DVec2 {
        DVec2::new(self.settings(id).item_width().unwrap_or(size.x), self.settings(id).item_height().unwrap_or(size.y))
    }

    /// Each child's corner and size, and the size of them all.
    fn wrapped(&mut self, id: ElementId, room: DVec2) -> (Vec<(ElementId, DVec2, DVec2)>, DVec2) {
        let (along, gap) =
            (usize::from(self.settings(id).orientation() == Orientation::Vertical), self.settings(id).spacing());
        let across = 1 - along;
        let (mut slots, mut line_start, mut corner, mut whole) = (Vec::new(), 0, DVec2::ZERO, DVec2::ZERO);
        let end_line = |line: &mut [(ElementId, DVec2, DVec2)], end: f64| {
            line.iter_mut().for_each(|(_, corner, size)| size[across] = end - corner[across]);
        };
        for child in self.members(id) {
            let size = self.item_size(id, self.desired(child));
            if slots.len() > line_start && corner[along] + size[along] > room[along] + FIT_TOLERANCE {
                end_line(&mut slots[line_start..], whole[across]);
                (line_start, corner[along], corner[across]) = (slots.len(), 0.0, whole[across] + gap);
            }
            slots.push((child, corner, size));
            whole = whole.max(corner + size);
            corner[along] += size[along] + gap;
        }
        end_line(&mut slots[line_start..], whole[across]);
        (slots, whole)
    }

    pub(super) fn measure_wrap(&mut self, id: ElementId, room: DVec2) -> DVec2 {
        for child in self.members(id) {
            self.measure(child, self.item_size(id, room));
        }
        self.wrapped(id, room).1
    }

    pub(super) fn arrange_wrap(&mut self, id: ElementId, size: DVec2) {
        for (child, corner, size) in self.wrapped(id, size).0 {
            self.arrange_scaled(child, corner, size, DVec2::ONE);
        }
    }

    /// The columns and rows for so many cells: as they are set, and otherwise as square as may be.
    fn cell_counts(&self, id: ElementId, cells: usize) -> DVec2 {
        let (settings, cells) = (self.settings(id), cells.max(1) as f64);
        match (f64::from(settings.column_count()), f64::from(settings.row_count())) {
            (0.0, 0.0) => DVec2::splat(cells.sqrt().ceil()),
            (0.0, rows) => DVec2::new((cells / rows).ceil(), rows),
            (columns, 0.0) => DVec2::new(columns, (cells / columns).ceil()),
            both => both.into(),
        }
    }

    pub(super) fn measure_uniform(&mut self, id: ElementId, room: DVec2) -> DVec2 {
        let members = self.members(id);
        let counts = self.cell_counts(id, members.len());
        let gaps = (counts - 1.0) * self.settings(id).spacing();
        let cell = ((room - gaps) / counts).max(DVec2::ZERO);
        members.into_iter().fold(DVec2::ZERO, |largest, child| largest.max(self.measure(child, cell))) * counts + gaps
    }

    pub(super) fn arrange_uniform(&mut self, id: ElementId, size: DVec2) {
        let (members, gap) = (self.members(id), self.settings(id).spacing());
        let counts = self.cell_counts(id, members.len());
        let cell = ((size - (counts - 1.0) * gap) / counts).max(DVec2::ZERO);
        for (index, child) in members.into_iter().enumerate() {
            let place = DVec2::new(index as f64 % counts.x, (index as f64 / counts.x).floor());
            self.arrange_scaled(child, place * (cell + gap), cell, DVec2::ONE);
        }
    }
}
