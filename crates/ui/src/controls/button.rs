//! Buttons.

use std::collections::BTreeSet;

use glam::BVec2;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Align, Color, Element, ElementId, State, Style};

use super::bars::ToolBar;
use super::model::class::is;
use super::model::content::{self, Content, content_fields};
use super::model::parts;
use super::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

/// A button with a text on it. It raises [`On::Click`] for a click, Space or Enter.
#[doc(alias = "Button")]
pub fn button(text: impl AsRef<str>) -> Element {
    Button::element().property("Content", text.as_ref())
}

/// A [`button`] with any element in its middle, such as an icon.
pub fn button_with(content: impl Into<Element>) -> Element {
    Button::element().child(content)
}

/// A [`button`] that stays down until it is clicked again. With a [`group`](super::ControlOptions::group), one of that
/// group is down at a time, as for the tools of a tool bar.
#[doc(alias = "ToggleButton")]
pub fn toggle_button(text: impl AsRef<str>) -> Element {
    ToggleButton::element().property("Content", text.as_ref())
}

/// A [`toggle_button`] with any element in its middle.
pub fn toggle_button_with(content: impl Into<Element>) -> Element {
    ToggleButton::element().child(content)
}

#[derive(Clone, Default)]
pub(super) struct Button {
    content: Content,
    is_accent: bool,
    is_default: bool,
    is_cancel: bool,
}

impl Control for Button {
    const NAME: &str = "Button";
    const ROLE: &str = "Button";
    const FIELDS: &[Field<Self>] =
        content_fields!["IsAccent" => is_accent, "IsDefault" => is_default, "IsCancel" => is_cancel];

    fn frame() -> Style {
        parts::framed(14.0)
    }

    fn parts() -> Option<Element> {
        Some(
            parts::named("content", presenter("content"))
                .horizontal_alignment(Align::Center)
                .vertical_alignment(Align::Center),
        )
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        show_plain(look, &self.content);
        if self.is_accent && !look.is(State::Disabled) {
            let face = look.touched(theme.accent, theme.on_accent);
            look.face(face, face);
            look.text("label", theme.on_accent);
        }
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if event.kind() == On::Refresh && (self.is_default || self.is_cancel) {
            ui.extensions.get_mut::<Keyed>().0.insert(event.current());
        }
        click_by(ui, event, &[Key::Space, Key::Enter]);
        Ok(())
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

#[derive(Clone, Default)]
pub(super) struct ToggleButton {
    content: Content,
    toggle: super::toggle::Toggle,
}

impl Control for ToggleButton {
    const NAME: &str = "ToggleButton";
    const ROLE: &str = "ToggleButton";
    const FIELDS: &[Field<Self>] = content_fields!["IsChecked" => toggle.is_checked, "IsThreeState" => toggle.is_three_state, "GroupName" => toggle.group];

    fn frame() -> Style {
        Button::frame()
    }

    fn parts() -> Option<Element> {
        Button::parts()
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        show_plain(look, &self.content);
        if self.toggle.is_checked != Some(false) {
            look.face(look.touched(theme.surface.mix(theme.accent, 0.16), theme.accent), theme.accent);
            look.text("label", theme.accent);
        }
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        click_by(ui, event, &[Key::Space, Key::Enter]);
        self.toggle.react(ui, event, !self.toggle.group.is_empty())
    }

    fn follow(&self, scene: &mut silverpoint_scene::Scene, id: ElementId, _: &str) -> Result {
        if self.toggle.group.is_empty() { Ok(()) } else { super::toggle::clear_others(scene, id) }
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

/// In a tool bar a button has a face only while it is touched.
fn show_plain(look: &mut Look<'_>, content: &Content) {
    let theme = look.theme();
    if parts::holder(look.scene(), look.id()).is_some_and(|bar| is::<ToolBar>(look.scene(), bar)) {
        let is_touched = look.is(State::Hovered) || look.is(State::Pressed);
        let face = if is_touched { look.touched(theme.surface, theme.text) } else { Color::TRANSPARENT };
        look.face(face, face);
        look.own(Style::new().padding((9.0, 5.0)));
    } else {
        look.face(look.touched(theme.control, theme.text), look.frame_color());
    }
    look.yield_padding(BVec2::new(content.across.is_none(), content.down.is_none()));
    look.text("label", theme.text);
    content.align(look, "content");
}

/// The control that has had the focus since the pointer clicked it, and whether Space has gone down on it.
#[derive(Default)]
struct Clicked(Option<ElementId>, bool);

/// Turns those keys into a click, and keeps a press from starting a drag of what is behind the control.
pub(super) fn click_by<S: 'static>(ui: &mut Ui<S>, event: &mut Event, keys: &[Key]) {
    let (id, key) = (event.current(), parts::plain_key(event).filter(|key| keys.contains(key)));
    let Clicked(clicked, is_armed) = ui.extensions.get_mut();
    let was_clicked = *clicked == Some(id);
    match event.kind() {
        On::Click if event.button().is_some() => (*clicked, *is_armed) = (Some(id), false),
        On::Blur | On::Press if was_clicked => *clicked = None,
        On::KeyUp if was_clicked && event.key() == Some(Key::Space) && std::mem::take(is_armed) => {
            ui.emit(id, On::Click)
        }
        _ => {}
    }
    if (key.is_some() || parts::is_primary_press(event)) && parts::is_own(ui, event) {
        event.set_handled();
        match key.filter(|_| !event.is_repeat()) {
            // Whoever has clicked it may now hold Space to pan, which takes the focus away before Space comes up.
            Some(Key::Space) if was_clicked => ui.extensions.get_mut::<Clicked>().1 = true,
            Some(_) => ui.emit(id, On::Click),
            None => {}
        }
    }
}

/// The buttons that Enter or Escape may stand for.
#[derive(Default)]
struct Keyed(BTreeSet<ElementId>);

/// Clicks the default button for an Enter that nothing has handled, and the cancel button for an Escape.
pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &mut Event) {
    let property = match parts::plain_key(event) {
        Some(Key::Enter) if !event.is_repeat() => "IsDefault",
        Some(Key::Escape) if !event.is_repeat() => "IsCancel",
        _ => return,
    };
    let (stage, Keyed(buttons)) = (&ui.stage, ui.extensions.get_mut());
    buttons.retain(|&id| stage.contains(id));
    let is_meant = |ui: &Ui<S>, id| parts::flag(ui, id, property) && ui.is_active(id) && !ui.is_behind_modal(id);
    if let Some(button) = buttons.clone().into_iter().find(|&id| is_meant(ui, id)) {
        event.set_handled();
        ui.emit(button, On::Click);
    }
}
