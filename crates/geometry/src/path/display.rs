//! Writing path syntax.

use std::fmt::{self, Display, Formatter};

use glam::DVec2;

use super::figure::Figure;
use super::fill_rule::FillRule;
use crate::plane::segment::{ArcSize, Segment, SweepDirection};

pub(crate) fn write_path(out: &mut Formatter<'_>, figures: &[Figure], fill_rule: FillRule) -> fmt::Result {
    let mut space = "";
    if fill_rule == FillRule::Nonzero {
        out.write_str("F1")?;
        space = " ";
    }
    for figure in figures {
        write!(out, "{}M{}", std::mem::replace(&mut space, " "), Point(figure.start()))?;
        figure.segments().iter().try_for_each(|segment| write_segment(out, *segment))?;
        if figure.is_closed() {
            out.write_str(" Z")?;
        }
    }
    Ok(())
}

fn write_segment(out: &mut Formatter<'_>, segment: Segment) -> fmt::Result {
    match segment {
        Segment::Line { .. } => out.write_str(" L"),
        Segment::Quad { control, .. } => write!(out, " Q{} ", Point(control)),
        Segment::Cubic { control1, control2, .. } => write!(out, " C{} {} ", Point(control1), Point(control2)),
        Segment::Arc { radii, rotation_degrees, size, sweep, .. } => {
            let (large, clockwise) = (u8::from(size == ArcSize::Large), u8::from(sweep == SweepDirection::Clockwise));
            write!(out, " A{} {} {large} {clockwise} ", Point(radii), Number(rotation_degrees))
        }
    }?;
    write!(out, "{}", Point(segment.end()))
}

struct Point(DVec2);

impl Display for Point {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", Number(self.0.x), Number(self.0.y))
    }
}

struct Number(f64);

impl Display for Number {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(number) = *self;
        if number == 0.0 || (1e-6..1e16).contains(&number.abs()) {
            write!(out, "{number}")
        } else {
            write!(out, "{number:e}")
        }
    }
}
