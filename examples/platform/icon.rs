//! Line drawings for buttons.

use silverpoint::prelude::*;
use silverpoint::{State, Style, ThemeColor};

/// A drawing of 16 by 16 from path data, in the theme's colour and faint while it is disabled.
///
/// # Panics
/// If the data cannot be read.
pub fn icon(outline: &'static str) -> Element {
    let pen = Element::path(outline.parse().expect("an icon is written in the program"))
        .stroke(ThemeColor::Text)
        .stroke_thickness(1.5);
    let style = Style::new().when(State::Disabled, Style::new().opacity(0.3));
    Element::canvas().size((16.0, 16.0)).style(style).child(pen.caps(LineCap::Round).line_join(LineJoin::Round))
}

/// An arrow that turns back.
pub const UNDO: &str = "M6,2 2,6 6,10 M2,6 H10 A4,4 0 0 1 10,14 H6";
/// One that turns forward.
pub const REDO: &str = "M10,2 14,6 10,10 M14,6 H6 A4,4 0 0 0 6,14 H10";
/// A bin.
pub const DELETE: &str = "M2,4 H14 M6,4 V1.5 H10 V4 M3.5,4 4.5,14.5 H11.5 L12.5,4";
/// A box with round corners.
pub const BOX: &str = "M3,3 H13 Q15,3 15,5 V11 Q15,13 13,13 H3 Q1,13 1,11 V5 Q1,3 3,3Z";
/// An oval.
pub const OVAL: &str = "M0.5,8 A7.5,5.5 0 0 1 15.5,8 A7.5,5.5 0 0 1 0.5,8Z";
/// A diamond.
pub const DIAMOND: &str = "M8,1.5 15.5,8 8,14.5 0.5,8Z";
/// A minus sign.
pub const MINUS: &str = "M3,8 H13";
/// A plus sign.
pub const PLUS: &str = "M3,8 H13 M8,3 V13";
/// Four corners.
pub const FIT: &str = "M2,6 V2 H6 M10,2 H14 V6 M14,10 V14 H10 M6,14 H2 V10";
