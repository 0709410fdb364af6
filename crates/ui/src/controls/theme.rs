//! The colours of the controls.

use silverpoint_scene::backend::{self, Palette};
use silverpoint_scene::{Color, Scene};

use super::plain_text::PlainText;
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
    /// What is well.
    pub success: Color,
    /// What needs a look.
    pub warning: Color,
    /// What is wrong.
    pub danger: Color,
}

macro_rules! as_palette {
    ($($field:ident),*) => {
        impl Theme {
            const fn of_palette(palette: &Palette) -> Self {
                let [$($field),*] = palette.0;
                Self { $($field),* }
            }

            fn palette(&self) -> Palette {
                Palette([$(self.$field),*])
            }
        }
    };
}

// In the order of `ThemeColor`.
as_palette!(
    background, surface, control, field, border, text, muted_text, accent, on_accent, shadow, success, warning, danger
);

impl Theme {
    /// Dark text on white and pale grey. Controls start in it.
    pub const LIGHT: Self = Self::of_palette(&Palette::LIGHT);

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
        success: Color::hex(0x4FD08F),
        warning: Color::hex(0xF2B04D),
        danger: Color::hex(0xFF8089),
    };

    pub(super) fn of(scene: &Scene) -> Self {
        Self::of_palette(backend::palette(scene))
    }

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
        self.extensions.get().copied().unwrap_or_default()
    }

    /// Repaints every control, each brush that names a [`ThemeColor`](silverpoint_scene::ThemeColor), the window's
    /// background and the focus ring. A brush that you gave a control stays.
    ///
    /// From now on a text block that is still black follows the theme as a [`label`](super::label) does, unless it is in a
    /// canvas or on a background of your own.
    pub fn set_theme(&mut self, theme: Theme) {
        *self.extensions.get_mut() = theme;
        *self.extensions.get_mut() = PlainText(Some(Default::default()));
        backend::set_palette(self, theme.palette());
        self.set_background(theme.background);
        self.set_focus_ring_color(theme.accent);
        self.close_popups_above(None);
        self.refresh_all();
    }
}

/// Gives the theme to a stage that has taken the place of another.
pub(super) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let palette = ui.theme().palette();
    if *backend::palette(ui) != palette {
        backend::set_palette(ui, palette);
        ui.refresh_all();
    }
}
