//! Colours and their spellings.

use std::fmt;
use std::str::FromStr;

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// It parses from XAML's spellings, in which alpha comes first:
///
/// ```
/// # use silverpoint_scene::Color;
/// assert_eq!("#80FF0000".parse(), Ok(Color::RED.with_alpha(128)));
/// assert_eq!("SteelBlue".parse(), Ok(Color::hex(0x4682B4)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha, from 0 (invisible) to 255 (opaque).
    pub a: u8,
}

impl Color {
    /// Draws nothing, yet covers its area for hits.
    pub const TRANSPARENT: Self = Self::WHITE.with_alpha(0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#FFFFFF`.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// `#808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#C0C0C0`.
    pub const SILVER: Self = Self::hex(0xC0C0C0);
    /// `#FF0000`.
    pub const RED: Self = Self::hex(0xFF0000);
    /// `#008000`.
    pub const GREEN: Self = Self::hex(0x008000);
    /// `#0000FF`.
    pub const BLUE: Self = Self::hex(0x0000FF);
    /// `#FFA500`.
    pub const ORANGE: Self = Self::hex(0xFFA500);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour `share` of the way to `other`, blended in sRGB.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }
}

/// The text is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a colour: write a name, #RGB, #ARGB, #RRGGBB, #AARRGGBB or sc#a,r,g,b")]
pub struct ColorError(String);

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let lower = text.trim().to_ascii_lowercase();
        let color = if let Some(digits) = lower.strip_prefix('#') {
            from_hex_digits(digits)
        } else if let Some(numbers) = lower.strip_prefix("sc#") {
            from_linear_light(numbers)
        } else {
            from_name(&lower)
        };
        color.ok_or_else(|| ColorError(text.to_owned()))
    }
}

impl fmt::Display for Color {
    /// Writes `#AARRGGBB`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02X}{:02X}{:02X}{:02X}", self.a, self.r, self.g, self.b)
    }
}

fn from_hex_digits(digits: &str) -> Option<Color> {
    let nibbles: Vec<u8> = digits.chars().map(|c| c.to_digit(16).map(|n| n as u8)).collect::<Option<_>>()?;
    let channels: Vec<u8> = match nibbles.len() {
        3 | 4 => nibbles.iter().map(|n| n * 17).collect(),
        6 | 8 => nibbles.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    match channels[..] {
        [a, r, g, b] => Some(Color { r, g, b, a }),
        [r, g, b] => Some(Color::rgb(r, g, b)),
        _ => None,
    }
}

fn from_linear_light(text: &str) -> Option<Color> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Vec<f32> =
        words.map(|word| word.parse().ok().filter(|n: &f32| n.is_finite())).collect::<Option<_>>()?;
    let rgba = match numbers[..] {
        [a, r, g, b] => [r, g, b, a],
        [r, g, b] => [r, g, b, 1.0],
        _ => return None,
    };
    let color::Rgba8 { r, g, b, a } = color::AlphaColor::<color::LinearSrgb>::new(rgba).to_rgba8();
    Some(Color { r, g, b, a })
}

fn from_name(name: &str) -> Option<Color> {
    // XAML's is transparent white, where the web's is transparent black.
    if name == "transparent" {
        return Some(Color::TRANSPARENT);
    }
    if !name.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let color::Rgba8 { r, g, b, a } = color::parse_color(name).ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
    Some(Color { r, g, b, a })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_its_colour() {
        let cases = [
            ("#639", Color::hex(0x663399)),
            ("#8639", Color::hex(0x663399).with_alpha(0x88)),
            (" #fF2060c0 ", Color::hex(0x2060C0)),
            ("sc#0.5, 1,0,0.2140", Color::rgb(255, 0, 127).with_alpha(128)),
            ("LIGHTBLUE", Color::hex(0xADD8E6)),
            ("Transparent", Color::WHITE.with_alpha(0)),
        ];
        for (text, color) in cases {
            assert_eq!(text.parse(), Ok(color), "{text}");
            assert_eq!(color.to_string().parse(), Ok(color));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "#12345", "#é12", "rgb(1,2,3)", "reddish", "sc#1,2", "sc#nan,0,0"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }
}
