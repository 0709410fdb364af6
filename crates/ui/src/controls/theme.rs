//! The colours of the controls.

use silverpoint_scene::Color;

use crate::routing::Ui;

/// The colours that controls paint themselves with. To make your own, change a copy of one of the two.
///
/// ```
/// # use silverpoint_scene::Color;
/// # use silverpoint_ui::{Ui, controls::Theme};
/// # let mut ui = Ui::<()>::new("", (100.0, 100.0));
/// let mut theme = Theme::DARK;
/// theme.accent = Color::ORANGE;
/// ui.set_theme(theme);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The window.
    pub background: Color,
    /// Group boxes and popups.
    pub surface: Color,
    /// The face of buttons and combo boxes.
    pub control: Color,
    /// The inside of text boxes, lists, check boxes and radio buttons.
    pub field: Color,
    /// Frames, separators and tracks.
    pub border: Color,
    /// Text.
    pub text: Color,
    /// Placeholders, hints and small marks.
    pub muted_text: Color,
    /// What is checked, selected or focused, and the main button.
    pub accent: Color,
    /// Text and marks on the accent.
    pub on_accent: Color,
    /// The shadow of popups.
    pub shadow: Color,
}

impl Theme {
    /// Dark text on white and pale grey. Controls start in it.
    pub const LIGHT: Self = Self {
        background: Color::hex(0xF2F4F8),
        surface: Color::WHITE,
        control: Color::hex(0xFAFBFC),
        field: Color::WHITE,
        border: Color::hex(0xD6DAE3),
        text: Color::hex(0x1A1F2B),
        muted_text: Color::hex(0x636B7C),
        accent: Color::hex(0x2F62E0),
        on_accent: Color::WHITE,
        shadow: Color::hex(0x1A2340).with_alpha(0x38),
    };

    /// Pale text on slate.
    pub const DARK: Self = Self {
        background: Color::hex(0x13151B),
        surface: Color::hex(0x1D2029),
        control: Color::hex(0x2A2F3B),
        field: Color::hex(0x15181F),
        border: Color::hex(0x383E4D),
        text: Color::hex(0xE7EAF1),
        muted_text: Color::hex(0x98A0B3),
        accent: Color::hex(0x7CA6FF),
        on_accent: Color::hex(0x0D1730),
        shadow: Color::BLACK.with_alpha(0xA0),
    };

    /// The frame of something small, or under the pointer.
    pub(super) fn strong_border(&self) -> Color {
        self.border.mix(self.muted_text, 0.6)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}

impl<S: 'static> Ui<S> {
    /// The theme of the controls.
    pub fn theme(&self) -> Theme {
        self.controls().map(|controls| controls.theme).unwrap_or_default()
    }

    /// Repaints every control, the window's background and the focus ring. A brush that you gave a control stays.
    ///
    /// From now on a text block that is still black becomes a [`label`](super::label), unless it is in a canvas or on a
    /// background of your own.
    pub fn set_theme(&mut self, theme: Theme) {
        self.controls_mut().theme = theme;
        self.controls_mut().plain_text = Some(Default::default());
        self.set_background(theme.background);
        self.set_focus_ring_color(theme.accent);
        self.close_popup();
        self.refresh_all();
    }
}
