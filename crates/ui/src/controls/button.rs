//! Buttons.

use glam::BVec2;
use silverpoint_scene::{Align, Element, SceneError};

use super::class::{Class, painted};
use super::paint::Painter;
use super::parts;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

/// A button with a text on it. It raises [`On::Click`] for a click, Space or Enter.
#[doc(alias = "Button")]
pub fn button(text: impl AsRef<str>) -> Element {
    button_with(parts::text("label", text.as_ref()))
}

/// A [`button`] with any element in its middle, such as an icon.
pub fn button_with(content: impl Into<Element>) -> Element {
    let middle = parts::named("content", Element::border())
        .horizontal_alignment(Align::Center)
        .vertical_alignment(Align::Center);
    painted(parts::framed(Class::Button.root(), 14.0).child(middle.child(content)))
}

pub(super) fn paint(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    painter.yield_padding(BVec2::TRUE)?;
    let theme = painter.theme;
    if painter.flag("accent") && !painter.mood.is_disabled {
        let face = painter.touched(theme.accent, theme.on_accent);
        painter.face(face, face)?;
        painter.text("label", theme.on_accent)
    } else {
        painter.face(painter.touched(theme.control, theme.text), painter.frame_color())?;
        painter.text("label", theme.text)
    }
}

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    click_by(ui, event, &[Key::Space, Key::Enter]);
    Ok(())
}

/// Turns those keys into a click, and keeps a press from starting a drag of what is behind the control.
pub(super) fn click_by<S: 'static>(ui: &mut Ui<S>, event: &mut Event, keys: &[Key]) {
    let is_key = parts::plain_key(event).is_some_and(|key| keys.contains(&key));
    if (is_key || parts::is_primary_press(event)) && parts::is_own(ui, event) {
        event.set_handled();
        if is_key && !event.is_repeat() {
            ui.emit(event.current(), On::Click);
        }
    }
}
