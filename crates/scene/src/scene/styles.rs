//! Changing what lies beneath an element's own values: its styles, its states and the theme's colours.

use super::{ElementRef, Scene};
use crate::element::{Dirty, Marks, Property, Setting, State, Style, Tier};
use crate::value::{ElementId, Palette, SceneError};

/// Puts `style` in the place of what that tier had. It is no edit: undo and saving know nothing of it.
///
/// # Errors
/// If the element has been removed, or would refuse one of the values.
pub fn restyle(scene: &mut Scene, id: ElementId, tier: Tier, style: Style) -> Result<(), SceneError> {
    let before = self::tier(scene.element(id)?, tier);
    if *before == style {
        return Ok(());
    }
    style.invalid_setting().map_or(Ok(()), Setting::validate)?;
    let attributes = |style: &Style| style.rules().map(|rules| rules.attributes.clone()).unwrap_or_default();
    if attributes(before) != attributes(&style) {
        scene.model.tree.log(id, Dirty::STATE);
    }
    scene.add_layer(id);
    scene.model.tree.nodes[id].settings.set_tier(tier, style);
    scene.follow_styles(id);
    Ok(())
}

/// What that tier has.
pub fn tier(element: ElementRef<'_>, tier: Tier) -> &Style {
    const NOTHING: &Style = &Style::new();
    element.node.settings.layer().map_or(NOTHING, |layer| layer.tier(tier))
}

/// Whether the element has ever had a style, or a state.
#[inline]
pub fn is_styled(element: ElementRef<'_>) -> bool {
    element.node.is(Marks::STYLED)
}

/// Whether the value is the element's own, and not a style's or the default.
pub fn is_own(element: ElementRef<'_>, property: Property) -> bool {
    element.scene.animator.base_settings(element.id, &element.node.settings).is_own(property)
}

/// Whether input has put the element in that state.
pub fn is_in_state(element: ElementRef<'_>, state: State) -> bool {
    element.node.settings.layer().is_some_and(|layer| layer.is_in(state))
}

/// Puts the element in just these states, and tells whether they are others than before.
pub fn set_states(scene: &mut Scene, id: ElementId, states: impl IntoIterator<Item = State>) -> bool {
    let states = states.into_iter().fold(0, |bits, state| bits | 1 << state as u16);
    let is_news = |element: ElementRef<'_>| element.node.settings.layer().map_or(0, |layer| layer.states) != states;
    if !scene.get(id).is_some_and(is_news) {
        return false;
    }
    scene.add_layer(id);
    scene.model.tree.nodes[id].settings.edit_layer(|layer| layer.states = states);
    scene.model.tree.log(id, Dirty::STATE);
    true
}

/// Tells those who follow the scene that something which it does not hold has changed about the element.
pub fn touch(scene: &mut Scene, id: ElementId) {
    if scene.contains(id) {
        scene.model.tree.log(id, Dirty::STATE);
    }
}

/// The colours that brushes name.
pub fn palette(scene: &Scene) -> &Palette {
    &scene.model.tree.palette
}

/// Gives every brush that names a colour the one in `palette`.
pub fn set_palette(scene: &mut Scene, palette: Palette) {
    if std::mem::replace(&mut scene.model.tree.palette, palette) != palette {
        let ids: Vec<_> = scene.subtree(scene.root()).collect();
        ids.into_iter().for_each(|id| scene.model.follow_palette(id));
    }
}

impl Scene {
    fn add_layer(&mut self, id: ElementId) {
        let node = &self.model.tree.nodes[id];
        if node.settings.layer().is_none() {
            // What an animation shows is not the element's own.
            let mut base = self.animator.base_settings(id, &node.settings).into_owned();
            base.edit_layer(|_| {});
            self.model.tree.nodes[id].settings.replace(base.get(Property::Layer));
        }
        self.model.tree.nodes[id].mark(Marks::STYLED, true);
    }

    /// Stores each value that is not the element's own afresh.
    pub(super) fn follow_styles(&mut self, id: ElementId) {
        self.add_layer(id);
        for setting in self.model.tree.nodes[id].settings.restyled() {
            self.animator.set_own(&mut self.model, id, setting);
        }
    }

    /// Notes whether the element sets the property itself, and tells whether that is news.
    pub(super) fn set_owned(&mut self, id: ElementId, property: Property, is_own: bool) -> bool {
        let is_news = self.model.tree.nodes[id].settings.set_owned(property, is_own);
        if is_news && !is_own {
            self.follow_styles(id);
        }
        is_news
    }
}
