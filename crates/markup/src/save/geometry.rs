//! Geometries and transforms.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Combine, Figure, FillRule, Geometry, Primitive, Rect, Segment, StrokeStyle};
use silverpoint_scene::{Part, Transform};

use super::SaveError;
use super::element::PartNames;
use super::markup::{Markup, Spelled};
use super::writer::{Identity, Result, Writer};
use crate::vocabulary::{Literal, is_path, spell_numbers};

/// A geometry of more segments than this is written once, however many elements show it.
const LONG_GEOMETRY: usize = 12;
/// A chain of more combinations than this is written as a list, so that it loads however long it is.
const NESTED_LINKS: usize = 4;
const RADII: [&str; 2] = ["RadiusX", "RadiusY"];
const CENTER: [&str; 2] = ["CenterX", "CenterY"];
const SCALE: [&str; 2] = ["ScaleX", "ScaleY"];

impl Writer {
    pub(super) fn geometry(&mut self, geometry: &Geometry, name: Option<&str>) -> Result<Spelled> {
        let spell = |writer: &mut Self| match path_data(geometry) {
            Some(data) => Ok(data.into()),
            None => writer.geometry_element(geometry).map(Spelled::from),
        };
        let (identity, weight) = (Identity::Geometry(geometry.id()), Weight::of(geometry));
        // A shared one is spelled once, and may be used again further down.
        self.deeper(weight.levels, |_| Ok(()))?;
        let spelled = match name {
            Some(_) => self.geometry_element(geometry)?.named(name).into(),
            None if self.has_met(identity) || settled(geometry).segment_count() > LONG_GEOMETRY => {
                self.long(identity, spell)?
            }
            None => spell(self)?,
        };
        if name.is_some() || self.is_first_use(identity) {
            self.load.segments += weight.segments;
        }
        Ok(spelled)
    }

    fn geometry_element(&mut self, geometry: &Geometry) -> Result<Markup> {
        let rule = geometry.fill_rule();
        self.deeper(1, |writer| {
            Ok(if let Some(parts) = geometry.as_group() {
                let parts: Result<Vec<_>> = parts.iter().map(|part| writer.geometry_element(part)).collect();
                Markup::new("GeometryGroup").unless("FillRule", rule, FillRule::EvenOdd).holding(parts?)
            } else if let Some((parts, modes)) = as_chain(geometry) {
                let parts: Result<Vec<_>> = parts.into_iter().map(|part| writer.geometry_element(part)).collect();
                let markup = Markup::new("sp:GeometryChain")
                    .with("Modes", modes.iter().map(Combine::spell).collect::<Vec<_>>().join(" "));
                markup.unless("FillRule", rule, FillRule::EvenOdd).holding(parts?)
            } else if let Some((first, second, how)) = geometry.as_combined() {
                let markup = Markup::new("CombinedGeometry").literal("GeometryCombineMode", how).unless(
                    "sp:FillRule",
                    rule,
                    FillRule::EvenOdd,
                );
                markup
                    .with("Geometry1", writer.geometry_element(first)?)
                    .with("Geometry2", writer.geometry_element(second)?)
            } else if let Some((source, style, transform)) = geometry.as_stroke() {
                let markup = stroke(style).unless("Transform", transform, DAffine2::IDENTITY).unless(
                    "FillRule",
                    rule,
                    FillRule::Nonzero,
                );
                markup.with("Geometry", writer.geometry_element(source)?)
            } else {
                simple(geometry)?
            })
        })
    }

    /// `None` for one that a loader takes as no transform.
    pub(super) fn transform(&mut self, transform: &Transform, names: PartNames<'_>) -> Result<Option<Spelled>> {
        match transform {
            Transform::Matrix(matrix) if names.of(&Part::Transform(Vec::new())).is_none() => {
                Ok((*matrix != DAffine2::IDENTITY).then(|| matrix.spell().into()))
            }
            _ => Ok(Some(self.transform_element(transform, Vec::new(), names)?.into())),
        }
    }

    fn transform_element(&mut self, transform: &Transform, path: Vec<usize>, names: PartNames<'_>) -> Result<Markup> {
        let markup = self.deeper(1, |writer| {
            let Transform::Group(steps) = transform else { return single(transform) };
            let step = |(index, step)| writer.transform_element(step, [&path[..], &[index]].concat(), names);
            Ok(Markup::new("TransformGroup").holding(steps.iter().enumerate().map(step).collect::<Result<Vec<_>>>()?))
        })?;
        Ok(markup.named(names.of(&Part::Transform(path))))
    }
}

/// The operands of a long chain of combinations in order, and how each after the first is combined.
fn as_chain(geometry: &Geometry) -> Option<(Vec<&Geometry>, Vec<Combine>)> {
    let links: Vec<_> = geometry.links().collect();
    let (&first, later) = links.split_last().filter(|(_, later)| later.len() > NESTED_LINKS)?;
    let later = later.iter().rev().filter_map(|link| link.as_combined());
    Some(([first].into_iter().chain(later.clone().map(|link| link.1)).collect(), later.map(|link| link.2).collect()))
}

/// The most that a loader counts for a geometry against its limits.
struct Weight {
    levels: usize,
    segments: u64,
}

impl Weight {
    fn of(geometry: &Geometry) -> Self {
        let parts: Vec<_> = match (geometry.as_group(), geometry.as_combined(), geometry.as_stroke()) {
            (Some(parts), ..) => parts.iter().collect(),
            (_, Some((first, second, _)), _) => as_chain(geometry).map_or(vec![first, second], |(parts, _)| parts),
            (.., Some((source, ..))) => vec![source],
            _ => Vec::new(),
        };
        // Each level counts all that is in it, and again if it has a fill rule.
        let figures = |part: &Geometry| if is_path(part) { part.figures().len() } else { 1 };
        let own = geometry.segment_count() + parts.iter().map(|part| figures(part)).sum::<usize>();
        let times = if geometry.fill_rule() == FillRule::EvenOdd && geometry.as_stroke().is_none() { 1 } else { 2 };
        parts.into_iter().map(Self::of).fold(Self { levels: 1, segments: own as u64 * times }, |sum, part| Self {
            levels: sum.levels.max(part.levels + 1),
            segments: sum.segments + part.segments,
        })
    }
}

/// A rectangle is written as its corner and its size, which can overflow where its corners do not.
pub(super) fn checked_rect(rect: Rect) -> Result<Rect> {
    if rect.size().is_finite() {
        Ok(rect)
    } else {
        Err(SaveError::Unsavable(format!("{rect:?}, whose size is not finite")))
    }
}

/// Whether it is nothing but its figures.
pub(super) fn is_figures(geometry: &Geometry) -> bool {
    geometry.primitive().is_none() && is_path(geometry)
}

/// The geometry as it will load. A transform or a group can leave steps in it that a builder drops.
fn settled(geometry: &Geometry) -> Geometry {
    let may_change = |figure: &Figure| {
        let starts = [figure.start()].into_iter().chain(figure.segments().iter().map(Segment::end));
        let is_flat = |(start, segment): (DVec2, &Segment)| matches!(*segment, Segment::Arc { radii, end, .. } if end == start || radii.min_element() <= 0.0);
        figure.segments().is_empty() || starts.zip(figure.segments()).any(is_flat)
    };
    let is_checked = is_figures(geometry) && geometry.figures().iter().all(Figure::is_filled);
    let reparsed =
        (is_checked && geometry.figures().iter().any(may_change)).then(|| Geometry::parse(&geometry.to_string()).ok());
    reparsed.flatten().unwrap_or_else(|| geometry.clone())
}

fn path_data(geometry: &Geometry) -> Option<String> {
    let fits = is_figures(geometry) && geometry.figures().iter().all(Figure::is_filled);
    // A blank attribute would be no geometry at all.
    fits.then(|| settled(geometry).to_string()).filter(|data| !data.is_empty())
}

fn simple(geometry: &Geometry) -> Result<Markup> {
    let markup = match geometry.primitive() {
        Some(Primitive::Rect { rect, radii }) => {
            Markup::new("RectangleGeometry").literal("Rect", checked_rect(rect)?).pair(RADII, radii, 0.0)
        }
        Some(Primitive::Ellipse { center, radii }) => {
            Markup::new("EllipseGeometry").literal("Center", center).pair(RADII, radii, 0.0)
        }
        Some(Primitive::Line { start, end }) => {
            Markup::new("LineGeometry").literal("StartPoint", start).literal("EndPoint", end)
        }
        _ => {
            let path = Markup::new("PathGeometry").unless("FillRule", geometry.fill_rule(), FillRule::EvenOdd);
            return Ok(match path_data(geometry) {
                Some(data) => path.with("Figures", data.trim_start_matches("F1").trim_start().to_owned()),
                None => path.holding(geometry.figures().iter().map(figure).collect::<Result<Vec<_>>>()?),
            });
        }
    };
    Ok(markup.unless("sp:FillRule", geometry.fill_rule(), FillRule::EvenOdd))
}

fn figure(figure: &Figure) -> Result<Markup> {
    let segment = |segment: &Segment| {
        Ok(match *segment {
            Segment::Line { end } => Markup::new("LineSegment").literal("Point", end),
            Segment::Quad { control, end } => {
                Markup::new("QuadraticBezierSegment").literal("Point1", control).literal("Point2", end)
            }
            Segment::Cubic { control1, control2, end } => Markup::new("BezierSegment")
                .literal("Point1", control1)
                .literal("Point2", control2)
                .literal("Point3", end),
            Segment::Arc { radii, rotation_degrees, size, sweep, end } => {
                let arc = Markup::new("ArcSegment").literal("Point", end).literal("Size", radii);
                arc.unless("RotationAngle", rotation_degrees, 0.0)
                    .literal("IsLargeArc", size)
                    .literal("SweepDirection", sweep)
            }
            _ => return Err(SaveError::Unsavable(format!("the segment {segment:?}"))),
        })
    };
    let markup = Markup::new("PathFigure").literal("StartPoint", figure.start());
    let markup = markup.unless("IsClosed", figure.is_closed(), false).unless("IsFilled", figure.is_filled(), true);
    Ok(markup.holding(figure.segments().iter().map(segment).collect::<Result<Vec<_>>>()?))
}

fn stroke(style: &StrokeStyle) -> Markup {
    let plain = StrokeStyle::default();
    Markup::new("sp:StrokeGeometry")
        .literal("Thickness", style.thickness)
        .unless("StartLineCap", style.start_cap, plain.start_cap)
        .unless("EndLineCap", style.end_cap, plain.end_cap)
        .unless("DashCap", style.dash_cap, plain.dash_cap)
        .unless("LineJoin", style.join, plain.join)
        .unless("MiterLimit", style.miter_limit, plain.miter_limit)
        .optional("Dashes", (!style.dashes.is_empty()).then(|| spell_numbers(&style.dashes)))
        .unless("DashOffset", style.dash_offset, 0.0)
}

fn single(transform: &Transform) -> Result<Markup> {
    let (markup, center) = match *transform {
        Transform::Translate(by) => (Markup::new("TranslateTransform").pair(["X", "Y"], by, 0.0), DVec2::ZERO),
        Transform::Matrix(matrix) => (Markup::new("MatrixTransform").literal("Matrix", matrix), DVec2::ZERO),
        Transform::Rotate { degrees, center } => (Markup::new("RotateTransform").literal("Angle", degrees), center),
        Transform::Scale { scale, center } => (Markup::new("ScaleTransform").pair(SCALE, scale, 1.0), center),
        Transform::Skew { degrees, center } => {
            (Markup::new("SkewTransform").pair(["AngleX", "AngleY"], degrees, 0.0), center)
        }
        Transform::Composite { scale, skew_degrees, rotation_degrees, center, translation } => {
            let markup =
                Markup::new("CompositeTransform").pair(SCALE, scale, 1.0).pair(["SkewX", "SkewY"], skew_degrees, 0.0);
            (
                markup.unless("Rotation", rotation_degrees, 0.0).pair(["TranslateX", "TranslateY"], translation, 0.0),
                center,
            )
        }
        _ => return Err(SaveError::Unsavable(format!("the transform {transform:?}"))),
    };
    Ok(markup.pair(CENTER, center, 0.0))
}
