//! Geometries, as path data and as elements.

use glam::DVec2;
use silverpoint_geometry::{
    ArcSize, Combine, FillRule, Geometry, GeometryBuilder, LineCap, LineJoin, Rect, StrokeStyle, SweepDirection,
};
use silverpoint_scene::Kind;

use super::Tag;
use super::member::{Member, Source, Value, Written, is_wrapper};
use super::reader::Reader;
use crate::error::{Result, quoted};
use crate::source::Place;
use crate::vocabulary::{Literal, Numbers, Points, is_path};

const RADII: [&str; 2] = ["RadiusX", "RadiusY"];

impl Reader<'_> {
    fn count_segments(&self, count: usize, place: Place<'_>) -> Result<()> {
        self.budget.path_segments.spend(count).map_err(|limit| place.past(limit))
    }

    fn pooled(&self, parts: Vec<Geometry>, rule: FillRule, place: Place<'_>) -> Result<Geometry> {
        // A figure without segments takes room too.
        let figures = |part: &Geometry| if is_path(part) { part.figures().len() } else { 1 };
        let sizes = parts.iter().map(|part| part.segment_count().max(figures(part)));
        self.count_segments(sizes.fold(0, usize::saturating_add), place)?;
        Ok(Geometry::group(parts, rule))
    }

    /// The one geometry for all that are spelled as `key`.
    fn interned(&self, key: &str, place: Place<'_>, make: impl FnOnce() -> Result<Geometry>) -> Result<Geometry> {
        if let Some(known) = self.paths.borrow().get(key) {
            return Ok(known.clone());
        }
        let geometry = make()?;
        self.count_segments(geometry.segment_count(), place)?;
        self.paths.borrow_mut().insert(key.into(), geometry.clone());
        Ok(geometry)
    }
}

impl Value for Geometry {
    const SHARE: Option<fn(&Self) -> Self> = Some(Self::clone);

    fn from_text(reader: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        let (text, allowed) = (written.text, &reader.budget.path_segments);
        let parse = || {
            Self::parse_within(text, usize::try_from(allowed.left()).unwrap_or(usize::MAX)).map_err(|error| {
                if error.is_past_limit() {
                    return written.place.past(allowed.exceeded());
                }
                let rest = text.get(error.offset()..).filter(|rest| !rest.is_empty() && text.len() > 80);
                written
                    .refuse(format!("{error}{}", rest.map(|rest| format!(", at {}", quoted(rest))).unwrap_or_default()))
            })
        };
        (!text.trim().is_empty()).then(|| reader.interned(text, written.place, parse)).transpose()
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let geometry = match tag.name() {
            "GeometryGroup" => group(tag)?,
            "CombinedGeometry" => combined(tag)?,
            "GeometryChain" => chain(tag)?,
            "StrokeGeometry" => stroke(tag)?,
            "PathGeometry" | "StreamGeometry" | "Geometry" => path(tag)?,
            "RectangleGeometry" | "EllipseGeometry" | "LineGeometry" => primitive(tag)?,
            _ => return tag.unsupported(),
        };
        placed(tag, geometry).map(Some)
    }
}

fn placed(tag: &mut Tag<'_>, geometry: Geometry) -> Result<Geometry> {
    let (rule, transform) = (tag.or("FillRule", geometry.fill_rule())?, tag.matrix("Transform")?);
    let result = geometry.with_fill_rule(rule).transformed(transform);
    if result.id() != geometry.id() {
        tag.reader.count_segments(result.segment_count(), tag.node.place())?;
    }
    Ok(result)
}

fn primitive(tag: &mut Tag<'_>) -> Result<Geometry> {
    let geometry = match tag.name() {
        "RectangleGeometry" => Geometry::rounded_rect(tag.or("Rect", Rect::default())?, tag.pair(RADII, 0.0)?),
        "EllipseGeometry" => Geometry::ellipse(tag.or("Center", DVec2::ZERO)?, tag.pair(RADII, 0.0)?),
        _ => Geometry::line(tag.or("StartPoint", DVec2::ZERO)?, tag.or("EndPoint", DVec2::ZERO)?),
    };
    tag.reader.count_segments(geometry.segment_count(), tag.node.place()).map(|()| geometry)
}

fn group(tag: &mut Tag<'_>) -> Result<Geometry> {
    let parts: Vec<Geometry> = tag.values("Children")?;
    tag.reader.pooled(parts, tag.or("FillRule", FillRule::EvenOdd)?, tag.node.place())
}

fn combined(tag: &mut Tag<'_>) -> Result<Geometry> {
    let (first, second) = (tag.or("Geometry1", Geometry::default())?, tag.or("Geometry2", Geometry::default())?);
    tag.reader.count_segments(first.segment_count().saturating_add(second.segment_count()), tag.node.place())?;
    Ok(Geometry::combine(&first, &second, tag.or("GeometryCombineMode", Combine::Union)?))
}

/// The saved form of many combinations, each of the one before and the next child.
fn chain(tag: &mut Tag<'_>) -> Result<Geometry> {
    let (parts, modes): (Vec<Geometry>, _) = (tag.values("Children")?, tag.string("Modes")?.unwrap_or_default());
    let modes = modes
        .split_whitespace()
        .map(|mode| Combine::parse(mode).map_err(|advice| tag.error(format!("Modes has {}: {advice}", quoted(mode)))));
    let modes = modes.collect::<Result<Vec<_>>>()?;
    let Some((first, rest)) = parts.split_first().filter(|(_, rest)| rest.len() == modes.len()) else {
        let (modes, parts) = (modes.len(), parts.len());
        return Err(tag.error(format!("Modes has {modes} for {parts} geometries: write one for each after the first")));
    };
    tag.reader
        .count_segments(parts.iter().map(Geometry::segment_count).fold(0, usize::saturating_add), tag.node.place())?;
    Ok(rest.iter().zip(modes).fold(first.clone(), |so_far, (next, how)| Geometry::combine(&so_far, next, how)))
}

/// The saved form of [`Geometry::stroked`].
fn stroke(tag: &mut Tag<'_>) -> Result<Geometry> {
    let source = tag.or("Geometry", Geometry::default())?;
    let mut style = StrokeStyle::new(tag.or("Thickness", 1.0)?).with_join(tag.or("LineJoin", LineJoin::Miter)?);
    (style.start_cap, style.end_cap) = (tag.or("StartLineCap", LineCap::Flat)?, tag.or("EndLineCap", LineCap::Flat)?);
    (style.dash_cap, style.miter_limit) = (tag.or("DashCap", LineCap::Flat)?, tag.or("MiterLimit", style.miter_limit)?);
    (style.dashes, style.dash_offset) = (tag.or("Dashes", Numbers(Vec::new()))?.0, tag.or("DashOffset", 0.0)?);
    Ok(source.stroked(&style))
}

fn path(tag: &mut Tag<'_>) -> Result<Geometry> {
    let data = tag.peek("Figures").map(Member::plain_text).transpose()?.flatten();
    let mut parts = Vec::new();
    if data.is_some()
        && let Some(figures) = tag.get::<Geometry>("Figures")?
    {
        parts.push(figures);
    }
    let text = tag.text()?.map(|text| (tag.node, text));
    let (lists, figures): (Vec<_>, Vec<_>) = tag.items("Figures")?.into_iter().partition(|&item| is_wrapper(item));
    for (node, text) in lists.into_iter().map(|list| (list, list.text())).chain(text) {
        let written = Written { property: node.name(), text: &text, place: node.place() };
        if let Some(figures) = Geometry::from_text(tag.reader, written)? {
            parts.push(figures);
        }
    }
    let mut builder = Geometry::builder();
    if let ([only], []) = (&parts[..], &figures[..]) {
        return Ok(only.clone());
    }
    for node in figures {
        let mut tag = Tag::open(tag.reader, node)?;
        if figure(&mut tag, &mut builder)?.is_some() {
            tag.finish_value()?;
        }
    }
    let drawn = builder.build();
    Ok(if parts.is_empty() { drawn } else { Geometry::group(parts.into_iter().chain([drawn]), FillRule::EvenOdd) })
}

fn figure(tag: &mut Tag<'_>, builder: &mut GeometryBuilder) -> Result<Option<()>> {
    if tag.name() != "PathFigure" {
        return tag.unsupported();
    }
    let start = tag.or("StartPoint", DVec2::ZERO)?;
    if tag.or("IsFilled", true)? {
        builder.move_to(start)
    } else {
        builder.move_to_unfilled(start)
    };
    for node in tag.items("Segments")? {
        let mut tag = Tag::open(tag.reader, node)?;
        if let Some(count) = segment(&mut tag, builder)? {
            tag.reader.count_segments(count, node.place())?;
            if !tag.or("IsStroked", true)? {
                tag.warn("the segment is stroked, since IsStroked=\"False\" is not supported");
            }
            tag.finish_value()?;
        }
    }
    if tag.or("IsClosed", false)? {
        builder.close();
    }
    Ok(Some(()))
}

/// Adds the segments that the tag stands for, and returns their number.
fn segment(tag: &mut Tag<'_>, builder: &mut GeometryBuilder) -> Result<Option<usize>> {
    let (is_poly, name) = tag.node.name().strip_prefix("Poly").map_or((false, tag.node.name()), |name| (true, name));
    let properties: &[&str] = match name {
        "LineSegment" => &["Point"],
        "QuadraticBezierSegment" => &["Point1", "Point2"],
        "BezierSegment" => &["Point1", "Point2", "Point3"],
        "ArcSegment" if !is_poly => {
            let (size, sweep) =
                (tag.or("IsLargeArc", ArcSize::Small)?, tag.or("SweepDirection", SweepDirection::Counterclockwise)?);
            let (radii, end) = (tag.or("Size", DVec2::ZERO)?, tag.or("Point", DVec2::ZERO)?);
            builder.arc_to(radii, tag.or("RotationAngle", 0.0)?, size, sweep, end);
            return Ok(Some(1));
        }
        _ => return tag.unsupported(),
    };
    let points = match is_poly.then(|| tag.take("Points")) {
        Some(member) => member.as_ref().map(points).transpose()?.unwrap_or_default(),
        None => properties.iter().map(|property| tag.or(property, DVec2::ZERO)).collect::<Result<_>>()?,
    };
    if points.len() % properties.len() != 0 {
        tag.warn(format!("the last of the {} points make no whole curve, and are left out", points.len()));
    }
    for step in points.chunks_exact(properties.len()) {
        match *step {
            [control1, control2, end] => builder.cubic_to(control1, control2, end),
            [control, end] => builder.quad_to(control, end),
            _ => builder.line_to(step[0]),
        };
    }
    Ok(Some(points.len() / properties.len()))
}

/// A path's geometry. Silverlight pools several under the first one's fill rule.
pub(super) fn data(member: &Member<'_>) -> Result<Option<Geometry>> {
    if !matches!(member.source, Source::Content) || member.node.children().nth(1).is_none() {
        return member.read();
    }
    let parts: Vec<Geometry> = member.values()?;
    let rule = parts.first().map(Geometry::fill_rule).unwrap_or_default();
    member.reader.pooled(parts, rule, member.place).map(Some)
}

/// Points as text, or as `<Point>` elements.
fn points(member: &Member<'_>) -> Result<Vec<DVec2>> {
    if let Some(text) = member.plain_text()? {
        return Ok(Points::from_text(member.reader, member.with_text(&text))?.map_or_else(Vec::new, |points| points.0));
    }
    let mut points = Vec::new();
    for item in member.items()? {
        if is_wrapper(item) {
            points.extend(member.reader.value(item, &member.written)?.map_or_else(Vec::new, |Points(listed)| listed));
        } else {
            points.append(&mut member.reader.values(vec![item], member.node, &member.written)?);
        }
    }
    Ok(points)
}

/// The figure of a polyline or a polygon.
pub(super) fn through_points(member: &Member<'_>, kind: Kind) -> Result<Option<Geometry>> {
    let make = || {
        Ok(if kind == Kind::Polygon { Geometry::polygon(points(member)?) } else { Geometry::polyline(points(member)?) })
    };
    match member.plain_text()? {
        // No path data starts with a zero byte.
        Some(text) => member.reader.interned(&format!("\0{kind:?} {text}"), member.place, make).map(Some),
        None => make().and_then(|figure| {
            member.reader.count_segments(figure.segment_count(), member.place).map(|()| Some(figure))
        }),
    }
}
