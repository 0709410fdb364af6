//! The gallery's colours and pictures.

use silverpoint::prelude::*;
use silverpoint::{Bitmap, Sampling, TileBrush};

pub(crate) const INK: Color = Color::hex(0x1F2A44);
pub(crate) const BLUE: Color = Color::hex(0x3A6FF0);
pub(crate) const TEAL: Color = Color::hex(0x17B3A3);
pub(crate) const GOLD: Color = Color::hex(0xFFBE3D);
pub(crate) const ROSE: Color = Color::hex(0xF0506E);

pub(crate) const BALLOON: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="248" height="164">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#8FC7FF"/><stop offset="1" stop-color="#FFE9C7"/></linearGradient>
  <clipPath id="frame"><rect width="248" height="164" rx="8"/></clipPath>
  <g clip-path="url(#frame)">
    <rect width="248" height="164" fill="url(#sky)"/>
    <path d="M0 130Q50 92 104 128T248 112V164H0Z" fill="#17B3A3" opacity=".55"/>
    <path d="M0 150Q80 118 150 146T248 138V164H0Z" fill="#128C80"/>
    <path d="M14 70Q60 20 120 64" fill="none" stroke="#fff" stroke-width="2.5" stroke-dasharray="0 7" stroke-linecap="round"/>
    <g id="balloon" transform="translate(166 50) rotate(8)">
      <path d="M-9 42-6 58M9 42 6 58" stroke="#1F2A44"/>
      <path d="M-9 43C-58-2-30-36 0-36S58-2 9 43Z" fill="#F0506E"/>
      <path d="M-4 43C-26-2-14-36 0-36S26-2 4 43Z" fill="#FFF3D6"/>
      <rect x="-8" y="57" width="16" height="11" rx="2" fill="#8A5A33"/>
    </g>
  </g>
</svg>"##;

/// Two frames of eight pixels each, side by side.
const SHEET: [&str; 8] = [
    "..tttt...rr..rr.",
    ".tttttt.rwrrrrrr",
    "twitwittrwrrrrrr",
    "twwtwwttrrrrrrrr",
    "tttttttt.rrrrrr.",
    "ttiiiitt..rrrr..",
    "tttttttt...rr...",
    "t.tt.t.t........",
];

fn bitmap(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Result<Bitmap> {
    let pixels = (0..width * height).map(|index| color(index % width, index / width));
    Ok(Bitmap::from_rgba(width, height, pixels.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect())?)
}

pub(crate) fn sprite_sheet() -> Result<Bitmap> {
    bitmap(16, 8, |x, y| match SHEET[y as usize].as_bytes()[x as usize] {
        b't' => TEAL,
        b'r' => ROSE,
        b'i' => INK,
        b'w' => Color::WHITE,
        _ => Color::TRANSPARENT,
    })
}

/// The second frame of the sheet, as a brush.
pub(crate) fn heart() -> Result<TileBrush> {
    let mut heart = TileBrush::new(sprite_sheet()?);
    (heart.source_rect, heart.sampling) = (Some(Rect::new(8.0, 0.0, 8.0, 8.0)), Sampling::Pixelated);
    Ok(heart)
}

/// Rings that get ever finer, which would shimmer without mipmaps.
pub(crate) fn rings() -> Result<Bitmap> {
    bitmap(512, 512, |x, y| {
        let phase = DVec2::new(x.into(), y.into()).distance_squared(DVec2::splat(256.0)) / 900.0;
        if phase.sin() > 0.0 { BLUE } else { Color::hex(0xE3ECFF) }
    })
}

pub(crate) fn star(center: (f64, f64), radius: f64) -> Geometry {
    Geometry::polygon((0..10).map(|corner| {
        let reach = if corner % 2 == 0 { radius } else { 0.5 * radius };
        DVec2::from(center) + DVec2::from_angle((36.0 * f64::from(corner) - 90.0).to_radians()) * reach
    }))
}
