//! A tree together with its layout. Every change goes through here, so that the two stay in step.

use glam::DVec2;

use super::host_pens::{HostPens, is_host_pen};
use super::{Layout, Lazy, Placed};
use crate::element::{Dirty, Element, Marks, Property, Setting, Standing};
use crate::text::Fonts;
use crate::tree::{Node, Place, Tree};
use crate::value::{ElementId, Kind, SceneError};

/// A subtree that is out of the scene and still holds its ids, top first.
pub(crate) type Detached = Vec<ElementId>;

pub(crate) struct Model {
    pub(crate) tree: Tree,
    pub(crate) fonts: Fonts,
    pub(super) host_size: Option<DVec2>,
    pub(super) host_pens: HostPens,
    pub(super) layout: Lazy<Layout>,
}

impl Model {
    pub(crate) fn new() -> Self {
        let (fonts, host_size, host_pens, layout) = Default::default();
        Self { tree: Tree::new(), fonts, host_size, host_pens, layout }
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get(|layout| layout.settle(self))
    }

    #[inline]
    pub(crate) fn placed(&self, id: ElementId, node: &Node) -> Option<&Placed> {
        if node.is(Marks::LAID_OUT) { self.layout().placed(id) } else { None }
    }

    pub(crate) fn host_size(&self) -> Option<DVec2> {
        self.host_size
    }

    pub(crate) fn set_host_size(&mut self, size: DVec2) {
        if self.host_size.replace(size) != Some(size) {
            self.tree.revision += 1;
            self.layout.make_stale();
        }
    }

    pub(crate) fn invalidate_layout(&mut self, id: ElementId, dirty: Dirty) {
        self.layout.make_stale().invalidate(&self.tree, id, dirty);
    }

    /// Notes that the way in which the element's subtree is turned or scaled may have changed.
    #[inline]
    pub(crate) fn invalidate_host_pens(&mut self, id: ElementId) {
        if self.tree.nodes[id].is(Marks::HOST_PENS) {
            self.layout.make_stale().pen_spaces.stale.insert(id);
        }
    }

    /// Stores the value that readers see, tells them, and returns the one before if it differed.
    #[inline]
    pub(crate) fn write(&mut self, id: ElementId, mut setting: Setting) -> Option<Setting> {
        setting.follow_palette(&self.tree.palette);
        let (property, node) = (setting.property(), &mut self.tree.nodes[id]);
        let old = node.settings.replace(setting)?;
        let mut dirty = property.invalidates();
        // Any brush covers the same area, so only gaining or losing one changes the region.
        if matches!(old, Setting::Fill(ref fill) if fill.is_some() != node.settings.fill.is_some()) {
            dirty = dirty | Dirty::SHAPE;
        }
        if matches!(old, Setting::Stroke(ref stroke) if stroke.is_some() != node.settings.stroke().is_some()) {
            dirty = dirty | Dirty::SIZE;
        }
        if dirty.for_readers() == Dirty::NONE {
            dirty = dirty | Dirty::STATE;
        }
        if property == Property::Standing {
            node.mark(Marks::ASIDE, node.settings.standing_flags().any(Standing::ASIDE));
        }
        if node.is(Marks::LAID_OUT) {
            // The application's own panel may lay its children out by their attributes.
            let is_read_by_panel = property == Property::Attributes && self.tree.parent_kind(id) == Some(Kind::Panel);
            if dirty.any(Dirty::LAYOUT) || is_read_by_panel {
                self.invalidate_layout(id, dirty);
            } else if dirty.any(Dirty::ARRANGE) {
                self.layout.make_stale().scrolled.insert(id);
            }
        }
        self.tree.log(id, dirty);
        if property == Property::StrokeUnits {
            self.layout.make_stale().pen_spaces.forget(id);
            self.host_pens.update(&mut self.tree, id);
        }
        if dirty.any(Dirty::LINEAR) {
            self.invalidate_host_pens(id);
        }
        Some(old)
    }

    /// Gives the element's brushes that name a colour the present one.
    pub(crate) fn follow_palette(&mut self, id: ElementId) {
        for property in Property::WITH_BRUSHES {
            self.write(id, self.tree.nodes[id].settings.get(property));
        }
    }

    /// As [`write`](Self::write), for a property that brings names or bounds a scope.
    pub(crate) fn write_names(&mut self, id: ElementId, setting: Setting) -> Result<Option<Setting>, SceneError> {
        let members = if setting.property() == Property::NameScope { self.tree.scope_members(id) } else { vec![id] };
        members.iter().for_each(|&id| self.tree.unregister_names(id));
        let old = self.write(id, setting);
        let result = self.tree.check_members(id, &members).map(|()| old.clone());
        if let (Err(_), Some(old)) = (&result, old) {
            self.write(id, old);
        }
        members.iter().for_each(|&id| self.tree.register_names(id));
        result
    }

    /// Adds a subtree that has been checked: as the last child of `parent`, or else as the root.
    pub(crate) fn add(&mut self, element: Element, parent: Option<ElementId>) -> ElementId {
        let top = self.tree.insert(element.settings);
        match parent {
            Some(parent) => self.link(top, Place { parent, before: None }),
            None => {
                self.tree.root = top;
                self.layout.make_stale();
            }
        }
        self.welcome(top);
        if !element.children.is_empty() {
            self.add_children(top, element.children);
        }
        self.tree.journal.keep = self.tree.nodes.len();
        top
    }

    fn add_children(&mut self, top: ElementId, children: Vec<Element>) {
        let mut levels = vec![(top, children.into_iter())];
        while let Some((parent, siblings)) = levels.last_mut() {
            let Some(child) = siblings.next() else {
                levels.pop();
                continue;
            };
            let id = self.tree.insert(child.settings);
            self.link(id, Place { parent: *parent, before: None });
            self.tree.journal.keep = self.tree.nodes.len();
            self.welcome(id);
            levels.push((id, child.children.into_iter()));
        }
    }

    /// Tells everything that follows the tree about an element that has just been linked in.
    #[inline]
    fn welcome(&mut self, id: ElementId) {
        self.tree.log(id, Dirty::ADDED);
        let settings = &self.tree.nodes[id].settings;
        if settings.is_bare() {
            return;
        }
        if is_host_pen(settings) {
            self.host_pens.attach(&mut self.tree, id);
            self.invalidate_host_pens(id);
        }
        self.tree.register_names(id);
    }

    /// Returns the place that it left.
    pub(crate) fn move_to(&mut self, id: ElementId, place: Place) -> Result<Place, SceneError> {
        let old = self.tree.place_of(id)?;
        self.tree.node(place.parent)?;
        if place == old || place.before == Some(id) {
            return Ok(old);
        }
        let is_new_parent = place.parent != old.parent;
        if is_new_parent {
            if self.tree.ancestry(place.parent).any(|ancestor| ancestor == id) {
                return Err(SceneError::Cycle);
            }
            self.tree.check_room(place.parent, self.tree.levels(id), self.tree.nodes[id].is(Marks::ASIDE))?;
            self.tree.move_names(id, place.parent)?;
        }
        self.unlink(id);
        self.link(id, place);
        // Its layout starts afresh, and so would not tell of a size that has gone to nothing.
        let laid_out = if self.tree.nodes[id].is(Marks::LAID_OUT) { Dirty::BOX } else { Dirty::NONE };
        self.tree.log(id, Dirty::ORDER | if is_new_parent { Dirty::PARENT | Dirty::BOX } else { laid_out });
        if self.tree.nodes[id].is(Marks::HOST_PENS) {
            self.host_pens.attach(&mut self.tree, id);
            self.invalidate_host_pens(id);
        }
        Ok(old)
    }

    /// Removes a subtree, all of which is in `ids`. Nothing in it may be animated.
    pub(crate) fn take_out(&mut self, ids: &Detached) {
        for &id in ids {
            self.tree.unregister_names(id);
            self.tree.log(id, Dirty::REMOVED);
        }
        if let Some(&top) = ids.first() {
            self.unlink(top);
        }
        for &id in ids {
            if self.tree.nodes[id].is(Marks::LAID_OUT) {
                self.layout.make_stale().forget(id);
            }
            if self.tree.nodes[id].is(Marks::HOST_PENS) {
                self.layout.make_stale().pen_spaces.forget(id);
                self.host_pens.forget(&mut self.tree, id);
            }
            self.tree.nodes.detach(id);
        }
    }

    /// Puts back what was [taken out](Self::take_out), or lets it go if it no longer fits there.
    pub(crate) fn restore(&mut self, ids: Detached, place: Place) -> Option<ElementId> {
        let top = *ids.first()?;
        let has_parent = self.tree.contains(place.parent);
        ids.iter().for_each(|&id| self.tree.nodes.reattach(id));
        let is_aside = self.tree.nodes[top].is(Marks::ASIDE);
        let has_room = has_parent && self.tree.check_room(place.parent, self.tree.levels(top), is_aside).is_ok();
        if !has_room || self.tree.check_names_fit(top, place.parent).is_err() {
            ids.iter().for_each(|&id| self.tree.nodes.detach(id));
            self.release(ids);
            return None;
        }
        self.link(top, place);
        self.tree.journal.keep = self.tree.nodes.len();
        for id in ids {
            if self.tree.nodes[id].is(Marks::LAID_OUT) {
                self.invalidate_layout(id, Dirty::LAYOUT);
            }
            self.welcome(id);
        }
        Some(top)
    }

    /// Frees the slots of a subtree that will not come back.
    pub(crate) fn release(&mut self, ids: Detached) {
        ids.into_iter().for_each(|id| self.tree.nodes.free(id));
    }

    #[inline]
    fn link(&mut self, id: ElementId, place: Place) {
        self.tree.link(id, place);
        self.tell_styled_parent(place.parent);
        let is_in_canvas = self.tree.nodes[place.parent].settings.kind == Kind::Canvas;
        let kind = self.tree.nodes[id].settings.kind;
        let is_laid_out = !(is_in_canvas && (kind.is_shape() || matches!(kind, Kind::Canvas | Kind::Image)));
        self.tree.nodes[id].mark(Marks::LAID_OUT, is_laid_out);
        if is_laid_out {
            self.invalidate_layout(id, Dirty::LAYOUT);
        }
    }

    /// How a control looks may depend on what is in it.
    #[inline]
    fn tell_styled_parent(&mut self, parent: ElementId) {
        if self.tree.nodes[parent].is(Marks::STYLED) {
            self.tree.log(parent, Dirty::STATE);
        }
    }

    fn unlink(&mut self, id: ElementId) {
        let Some(parent) = self.tree.parent(id) else { return };
        if self.tree.nodes[id].is(Marks::HOST_PENS) {
            self.host_pens.detach(&mut self.tree, id);
        }
        self.tree.unlink(id);
        self.tell_styled_parent(parent);
        if self.tree.nodes[id].is(Marks::LAID_OUT) {
            self.layout.make_stale().forget(id);
            if self.tree.nodes[parent].settings.kind != Kind::Canvas && !self.tree.nodes[id].is(Marks::ASIDE) {
                self.invalidate_layout(parent, Dirty::LAYOUT);
            }
        }
    }
}
