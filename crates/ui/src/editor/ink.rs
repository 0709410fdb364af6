//! Ink: a canvas with a path for each stretch of one width. Cutting it cuts their lines, so what is left is still ink.

use glam::DVec2;
use silverpoint_geometry::{Geometry, LineCap, LineJoin, Segment};
use silverpoint_scene::{Color, Element};

/// The most points at which a segment is tried, and the halvings that then find where it is cut.
const MOST_SAMPLES: f64 = 2048.0;
const HALVINGS: usize = 20;

pub(super) fn stretch_from(start: DVec2, color: Color, width: f64) -> Element {
    Element::path(Geometry::polyline([start, start]))
        .stroke(color)
        .stroke_thickness(width)
        .caps(LineCap::Round)
        .line_join(LineJoin::Round)
}

/// What is left of `line` further than `reach` from the segment `swept`; `None` if that is all of it.
pub(super) fn cut(line: &Geometry, swept: [DVec2; 2], reach: f64) -> Option<Geometry> {
    let along = swept[1] - swept[0];
    let is_kept = |point: DVec2| {
        let share = if along == DVec2::ZERO {
            0.0
        } else {
            ((point - swept[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0)
        };
        point.distance(swept[0] + along * share) >= reach
    };
    let (mut path, mut is_cut) = (Geometry::builder(), false);
    for figure in line.figures() {
        let (mut start, mut is_drawing) = (figure.start(), false);
        for segment in figure.segments() {
            let control = if let Segment::Quad { control, .. } = *segment { Some(control) } else { None };
            let (end, middle) = (segment.end(), control.unwrap_or(start.midpoint(segment.end())));
            // The blossom of the curve: its point for equal arguments, and otherwise the control of that stretch.
            let blossom = |a: f64, b: f64| start.lerp(middle, a).lerp(middle.lerp(end, a), b);
            let count = (4.0 * (start.distance(middle) + middle.distance(end)) / reach).ceil().clamp(1.0, MOST_SAMPLES);
            let kept = kept_stretches(count as u32, |share| is_kept(blossom(share, share)));
            is_cut |= kept != [(0.0, 1.0)];
            for &(from, to) in &kept {
                let point = |share: f64| if share == 1.0 { end } else { blossom(share, share) };
                if from > 0.0 || !is_drawing {
                    path.move_to(point(from));
                }
                if control.is_some() {
                    path.quad_to(blossom(from, to), point(to))
                } else {
                    path.line_to(point(to))
                };
            }
            (start, is_drawing) = (end, kept.last().is_some_and(|&(_, to)| to == 1.0));
        }
    }
    is_cut.then(|| path.build())
}

fn kept_stretches(count: u32, is_kept: impl Fn(f64) -> bool) -> Vec<(f64, f64)> {
    let (mut stretches, mut open) = (Vec::new(), is_kept(0.0).then_some(0.0));
    for step in 1..=count {
        let (mut before, mut after) = (f64::from(step - 1) / f64::from(count), f64::from(step) / f64::from(count));
        if is_kept(after) == open.is_some() {
            continue;
        }
        for _ in 0..HALVINGS {
            let middle = before.midpoint(after);
            *(if is_kept(middle) == open.is_some() { &mut before } else { &mut after }) = middle;
        }
        // Each ends on the side that is kept, so that the same cut again changes nothing.
        match open.take() {
            Some(from) => stretches.push((from, before)),
            None => open = Some(after),
        }
    }
    stretches.extend(open.map(|from| (from, 1.0)));
    stretches
}
