//! How many segments usvg will make of path data, points and radii.

use svgtypes::{NumberListParser, PathParser, PathSegment};

use crate::error::{LoadErrorKind, Result, quoted};
use crate::source::Place;

/// usvg cuts an arc into curves until they are within a tenth of a unit, which for a larger radius takes thousands.
const MAX_RADIUS: f64 = 1e18;

/// The curves in a whole ellipse of that radius, or an error if they would take too long.
pub(super) fn in_ellipse(radius: f64, place: Place<'_>) -> Result<usize> {
    /// The error of a Bézier curve falls with the sixth power of the angle; this is its factor over usvg's tolerance.
    const FINENESS: f64 = 11.2;
    if radius > MAX_RADIUS {
        return Err(place.error(LoadErrorKind::Limit, format!("past the radius limit of {MAX_RADIUS:e} for SVG")));
    }
    Ok((FINENESS * radius).powf(1.0 / 6.0) as usize)
}

pub(super) fn in_points(points: &str, place: Place<'_>) -> usize {
    let count = NumberListParser::from(points).take_while(|number| number.is_ok()).count();
    if count % 2 == 1 || NumberListParser::from(points).nth(count).is_some() {
        place.warn(format!("points is {}: what follows the last whole pair is left out", quoted(points)));
    }
    count / 2
}

pub(super) fn in_path(data: &str, place: Place<'_>) -> Result<usize> {
    use PathSegment as S;
    // No two points so far are further apart than `reach`.
    let (mut count, mut reach) = (0, 0.0);
    for segment in PathParser::from(data) {
        let segment = match segment {
            Ok(segment) => segment,
            Err(_) if data == "none" => break,
            Err(error) => {
                place.warn(format!("d is {}: {error}; the rest of the path is left out", quoted(data)));
                break;
            }
        };
        reach += match segment {
            S::MoveTo { x, y, .. }
            | S::LineTo { x, y, .. }
            | S::CurveTo { x, y, .. }
            | S::SmoothCurveTo { x, y, .. }
            | S::Quadratic { x, y, .. }
            | S::SmoothQuadratic { x, y, .. }
            | S::EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            S::HorizontalLineTo { x: along, .. } | S::VerticalLineTo { y: along, .. } => along.abs(),
            S::ClosePath { .. } => 0.0,
        };
        count += 1;
        if let S::EllipticalArc { rx, ry, large_arc, .. } = segment {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            if short > 0.0 {
                // Radii that cannot span the ends are scaled up, and a small arc of a huge circle is nearly a line.
                in_ellipse(reach * (long / short), place)?;
                count += if large_arc { in_ellipse(long, place)? } else { in_ellipse(long.min(reach), place)? };
            }
        }
    }
    Ok(count)
}
