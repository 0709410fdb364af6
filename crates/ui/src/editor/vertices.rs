//! The corners of a line or a path, and moving one of them.

use glam::DVec2;
use silverpoint_geometry::{Figure, Geometry, Primitive, Segment};
use silverpoint_scene::{ElementRef, Kind};

use super::frame::fills_its_box;

/// More grips than this would hide the path.
const MOST: usize = 64;

fn corners(figure: &Figure) -> impl Iterator<Item = DVec2> {
    std::iter::once(figure.start()).chain(figure.segments().iter().map(Segment::end))
}

/// The points that get grips, and whether the line ends at any of them.
pub(super) fn of(element: ElementRef<'_>) -> Option<(Vec<DVec2>, bool)> {
    let line = element.geometry().filter(|line| line.segment_count() < MOST && !fills_its_box(element))?;
    let is_plain = matches!(line.primitive(), None | Some(Primitive::Line { .. }))
        && line.as_combined().is_none()
        && line.as_group().is_none();
    let is_open = line.figures().iter().any(|figure| !figure.is_closed());
    (is_plain && element.clip().is_none() && element.hit_shape().is_none())
        .then(|| (line.figures().iter().flat_map(corners).collect(), is_open))
}

/// The element's line with that point moved, together with the handles of its curves and any point that lies on it.
pub(super) fn moved(element: ElementRef<'_>, from: DVec2, to: DVec2) -> Option<Geometry> {
    let (line, by) = (element.geometry()?, |point: DVec2| if point == from { to - from } else { DVec2::ZERO });
    let go = |point: DVec2| if point == from { to } else { point };
    if let (Kind::Line, Some(Primitive::Line { start, end })) = (element.kind(), line.primitive()) {
        return Some(Geometry::line(go(start), if start == end { end } else { go(end) }));
    }
    let mut path = Geometry::builder();
    path.fill_rule(line.fill_rule());
    for figure in line.figures() {
        if figure.is_filled() {
            path.move_to(go(figure.start()))
        } else {
            path.move_to_unfilled(go(figure.start()))
        };
        for (start, segment) in corners(figure).zip(figure.segments()) {
            match *segment {
                Segment::Quad { control, end } => path.quad_to(control + (by(start) + by(end)) / 2.0, go(end)),
                Segment::Cubic { control1, control2, end } => {
                    path.cubic_to(control1 + by(start), control2 + by(end), go(end))
                }
                Segment::Arc { radii, rotation_degrees, size, sweep, end } => {
                    path.arc_to(radii, rotation_degrees, size, sweep, go(end))
                }
                other => path.line_to(go(other.end())),
            };
        }
        if figure.is_closed() {
            path.close();
        }
    }
    Some(path.build())
}
