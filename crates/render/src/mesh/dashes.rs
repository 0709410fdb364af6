//! Dashes that are far smaller than a pixel, drawn as the tone that they make. So what it costs to draw a dashed line
//! follows its length on screen, however many dashes that holds.

use std::f64::consts::FRAC_PI_4;

use silverpoint_geometry::backend::max_scale;
use silverpoint_geometry::{Geometry, LineCap};

/// A hairline is drawn solid and thinner once a whole period is in one pixel and covers less of it than this.
const FAINTEST_PERIOD: f64 = 0.25;

/// The period, in pixels, that a finer pattern of a wide pen is drawn with.
const FINEST_PERIOD: f64 = 0.125;

/// A stroke that looks as `geometry` does at `scale` and has fewer dashes, if there is one.
pub(super) fn coarser(geometry: &Geometry, scale: f64) -> Option<Geometry> {
    let (line, style, transform) = geometry.as_stroke().filter(|(_, style, _)| !style.dashes.is_empty())?;
    let lengths = style.dashes.repeat(1 + style.dashes.len() % 2);
    let caps = match style.dash_cap {
        LineCap::Square => 1.0,
        LineCap::Round => FRAC_PI_4,
        LineCap::Triangle => 0.5,
        _ => 0.0,
    };
    let inked: f64 = lengths.as_chunks().0.iter().map(|[dash, gap]| dash.abs() + gap.abs().min(caps)).sum();
    let in_pens: f64 = lengths.iter().map(|length| length.abs()).sum();
    let (share, width) = (inked / in_pens, style.thickness * scale * max_scale(transform));
    let (period, mut style) = (in_pens * width, style.clone().with_dashes([]));
    if period > 0.0 && period < 1.0 && width <= 1.0 && period * width < FAINTEST_PERIOD {
        style.thickness *= share;
    } else if !(period > 0.0 && period < FINEST_PERIOD) {
        return None;
    } else if share < 1.0 {
        style.dashes = [share, 1.0 - share].map(|share| share * FINEST_PERIOD / width).into();
        (style.dash_cap, style.dash_offset) = (LineCap::Flat, 0.0);
    }
    Some(line.stroked(&style).transformed(transform))
}
