//! Colours that a brush names, and a theme supplies.

use super::{Brush, Color};

macro_rules! theme_colors {
    ($($(#[$meta:meta])* $name:ident = $light:expr;)*) => {
        /// One of the theme's colours, by name. As a brush it follows the theme.
        ///
        /// ```
        /// # use silverpoint_scene::{Element, ThemeColor};
        /// let card = Element::border().fill(ThemeColor::Surface).stroke(ThemeColor::Accent.faded(0.5));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[doc(alias = "ThemeResource", alias = "DynamicResource")]
        #[non_exhaustive]
        pub enum ThemeColor { $($(#[$meta])* $name,)* }

        impl ThemeColor {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its key as a resource, such as `Theme.Accent`.
            #[doc(hidden)]
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => concat!("Theme.", stringify!($name)),)* }
            }
        }

        impl Palette {
            /// What a scene has until it is given another.
            pub const LIGHT: Self = Self([$($light),*]);
        }
    };
}

theme_colors! {
    /// The window.
    Background = Color::hex(0xF2F4F8);
    /// Cards and popups.
    Surface = Color::WHITE;
    /// The face of buttons.
    Control = Color::hex(0xFAFBFC);
    /// The inside of text boxes and lists.
    Field = Color::WHITE;
    /// Frames, separators and tracks.
    Border = Color::hex(0xD6DAE3);
    /// Text.
    Text = Color::hex(0x1A1F2B);
    /// Hints and small marks.
    MutedText = Color::hex(0x636B7C);
    /// What is checked, selected or focused.
    Accent = Color::hex(0x2F62E0);
    /// Text and marks on the accent.
    OnAccent = Color::WHITE;
    /// Shadows.
    Shadow = Color::hex(0x1A2340).with_alpha(0x38);
    /// What is well.
    Success = Color::hex(0x12794A);
    /// What needs a look.
    Warning = Color::hex(0xA35A00);
    /// What is wrong.
    Danger = Color::hex(0xC92A36);
}

impl ThemeColor {
    /// A brush of this colour that lets through `1 - opacity` of what is behind it.
    pub fn faded(self, opacity: f32) -> Brush {
        Brush::Themed { name: self, color: Palette::LIGHT.get(self), opacity }
    }

    #[doc(hidden)]
    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|name| name.key() == key)
    }
}

/// A colour for each [`ThemeColor`], in their order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette(pub [Color; ThemeColor::ALL.len()]);

impl Palette {
    /// The colour of that name.
    pub const fn get(&self, name: ThemeColor) -> Color {
        self.0[name as usize]
    }

    /// Gives a brush that names a colour the present one.
    #[inline]
    pub(crate) fn resolve(&self, brush: &mut Brush) {
        if let Brush::Themed { name, color, .. } = brush {
            *color = self.get(*name);
        }
    }
}
