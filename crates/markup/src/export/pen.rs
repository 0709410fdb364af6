//! Outlines as Bézier paths, and which strokes another format's pen draws the same.

use glam::{DAffine2, DVec2};
use kurbo::{BezPath, PathEl, Point, Shape as _};
use silverpoint_geometry::{
    ArcSize, Figure, FillRule, Geometry, LineCap, LineJoin, Rect, Segment, StrokeStyle, SweepDirection,
};

use super::art::Outline;
use crate::vocabulary::is_path;

/// How far the curves of an arc may stray, as a share of its radius.
const ARC_TOLERANCE: f64 = 1e-5;

fn point(at: DVec2) -> Point {
    Point::new(at.x, at.y)
}

impl Outline {
    pub(super) fn rect(rect: Rect) -> Self {
        Self { path: kurbo::Rect::from_points(point(rect.min), point(rect.max)).to_path(0.0), rule: FillRule::Nonzero }
    }

    /// The interior of `geometry`. That of a stroke or a combination is a polygon, which is exact up to `scale`.
    pub(super) fn interior(geometry: &Geometry, scale: f64) -> Self {
        let scale = if is_path(geometry) || !scale.is_normal() { 1.0 } else { scale };
        let enlarged = geometry.transformed(DAffine2::from_scale(DVec2::splat(scale)));
        let mut path = path_of(enlarged.figures().iter().filter(|figure| figure.is_filled()));
        path.apply_affine(kurbo::Affine::scale(scale.recip()));
        Self { path, rule: geometry.fill_rule() }
    }
}

fn path_of<'a>(figures: impl Iterator<Item = &'a Figure>) -> BezPath {
    let mut path = BezPath::new();
    for figure in figures {
        let mut at = figure.start();
        path.move_to(point(at));
        for &segment in figure.segments() {
            match segment {
                Segment::Quad { control, end } => path.quad_to(point(control), point(end)),
                Segment::Cubic { control1, control2, end } => {
                    path.curve_to(point(control1), point(control2), point(end))
                }
                Segment::Arc { radii, rotation_degrees, size, sweep, end } => {
                    let arc = kurbo::SvgArc {
                        from: point(at),
                        to: point(end),
                        radii: point(radii).to_vec2(),
                        x_rotation: rotation_degrees.to_radians(),
                        large_arc: size == ArcSize::Large,
                        sweep: sweep == SweepDirection::Clockwise,
                    };
                    match kurbo::Arc::from_svg_arc(&arc)
                        .filter(|arc| arc.radii.is_finite() && arc.sweep_angle.is_finite())
                    {
                        Some(arc) => path.extend(arc.append_iter(ARC_TOLERANCE * arc.radii.x.max(arc.radii.y))),
                        None => path.line_to(point(end)),
                    }
                }
                _ => path.line_to(point(segment.end())),
            }
            at = segment.end();
        }
        if figure.is_closed() {
            path.close_path();
        }
    }
    path
}

/// The line that a pen followed to make `stroke`, that line's outline and the pen, if SVG and PDF have such a pen.
pub(super) fn plain_pen(stroke: &Geometry) -> Option<(&Geometry, Outline, StrokeStyle)> {
    let (line, style, transform) = stroke.as_stroke().filter(|(line, ..)| is_path(line))?;
    let mut style = style.clone();
    if style.dashes.iter().sum::<f64>() <= 0.0 {
        style.dashes.clear();
    }
    let has_ends = line.figures().iter().any(|figure| !figure.is_closed());
    let caps = [(has_ends, style.start_cap), (has_ends, style.end_cap), (!style.dashes.is_empty(), style.dash_cap)];
    let mut caps = caps.into_iter().filter(|(is_used, _)| *is_used).map(|(_, cap)| cap);
    style.start_cap = caps.next().unwrap_or(style.start_cap);
    style.miter_limit = style.miter_limit.max(1.0);
    let path = path_of(line.figures().iter());
    let is_plain = transform == DAffine2::IDENTITY
        && style.start_cap != LineCap::Triangle
        && caps.all(|cap| cap == style.start_cap)
        && (style.join != LineJoin::Miter || !has_cut_miter(&path, style.miter_limit));
    is_plain.then(|| (line, Outline { path, rule: line.fill_rule() }, style))
}

/// Whether any corner is so sharp that XAML cuts its miter short, where the others bevel it.
fn has_cut_miter(path: &BezPath, limit: f64) -> bool {
    let is_cut = |before: DVec2, after: DVec2| (1.0 + before.dot(after)) * limit * limit < 2.0;
    // The first and the latest heading of the figure.
    let (mut start, mut at, mut headings) = (Point::ZERO, Point::ZERO, None::<(DVec2, DVec2)>);
    for element in path.elements() {
        let points = match *element {
            PathEl::MoveTo(to) => {
                (start, at, headings) = (to, to, None);
                continue;
            }
            PathEl::LineTo(to) => [at, at, to, to],
            PathEl::QuadTo(control, to) => [at, control, control, to],
            PathEl::CurveTo(first, second, to) => [at, first, second, to],
            PathEl::ClosePath => [at, at, start, start],
        };
        at = points[3];
        let mut steps = points
            .windows(2)
            .filter_map(|pair| DVec2::new(pair[1].x - pair[0].x, pair[1].y - pair[0].y).try_normalize());
        if let Some(entry) = steps.next() {
            if headings.is_some_and(|(_, latest)| is_cut(latest, entry)) {
                return true;
            }
            headings = Some((headings.map_or(entry, |(first, _)| first), steps.next_back().unwrap_or(entry)));
        }
        if *element == PathEl::ClosePath && headings.is_some_and(|(first, latest)| is_cut(latest, first)) {
            return true;
        }
    }
    false
}
