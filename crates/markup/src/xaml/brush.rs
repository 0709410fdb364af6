//! Brushes.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{
    Align, Brush, Color, Gradient, GradientShape, Mapping, Sampling, Spread, Stretch, ThemeColor, TileBrush, TileMode,
    TileSource,
};

use super::Tag;
use super::member::{Member, Source, Value, Written};
use super::reader::Reader;
use crate::error::Result;
use crate::vocabulary::{Across, Down};

const MIDDLE: DVec2 = DVec2::splat(0.5);

impl Value for Brush {
    const SHARE: Option<fn(&Self) -> Self> = Some(Self::clone);

    fn from_text(reader: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        if let Some(name) = ThemeColor::from_key(written.text) {
            return Ok(Some(name.into()));
        }
        Ok(Color::from_text(reader, written)?.map(Self::from))
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let source = match tag.name() {
            "SolidColorBrush" => return solid(tag).map(Some),
            "LinearGradientBrush" | "RadialGradientBrush" => return gradient(tag).map(Some),
            "Color" => return Ok(Color::from_tag(tag)?.map(Self::from)),
            "ImageBrush" => "ImageSource",
            "DrawingBrush" => "Drawing",
            "VisualBrush" => "Visual",
            _ => return tag.unsupported(),
        };
        let source = match tag.get(source)? {
            Some(source) => Some(source),
            None => tag.values(source)?.pop(),
        };
        // A brush without its picture paints nothing, and still covers its area.
        source.map_or(Ok(Color::TRANSPARENT.into()), |source| tile(tag, source)).map(Some)
    }
}

pub(super) fn faded(color: Color, opacity: f64) -> Color {
    color.with_alpha((f64::from(color.a) * opacity.clamp(0.0, 1.0)).round() as u8)
}

fn solid(tag: &mut Tag<'_>) -> Result<Brush> {
    // Neither changes how one colour looks.
    let _ = (tag.take("Transform"), tag.take("RelativeTransform"));
    let written =
        tag.peek("Color").filter(|member| matches!(member.source, Source::Attribute(_))).map(Member::plain_text);
    if let Some(name) = written.transpose()?.flatten().and_then(|key| ThemeColor::from_key(&key)) {
        tag.take("Color");
        return Ok(name.faded(tag.or("Opacity", 1.0)?.clamp(0.0, 1.0) as f32));
    }
    let color = match tag.get("Color")? {
        Some(color) => color,
        None => tag.values("Color")?.pop().unwrap_or(Color::TRANSPARENT),
    };
    Ok(Brush::Solid { color, opacity: tag.or("Opacity", 1.0)?.clamp(0.0, 1.0) as f32 })
}

struct Stop(f64, Color);

impl Value for Stop {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if tag.name() != "GradientStop" {
            return tag.unsupported();
        }
        Ok(Some(Self(tag.or("Offset", 0.0)?, tag.or("Color", Color::TRANSPARENT)?)))
    }
}

fn gradient(tag: &mut Tag<'_>) -> Result<Brush> {
    let mut gradient = Gradient::new(if tag.name() == "LinearGradientBrush" {
        GradientShape::Linear { start: tag.or("StartPoint", DVec2::ZERO)?, end: tag.or("EndPoint", DVec2::ONE)? }
    } else {
        let radii = tag.pair(["RadiusX", "RadiusY"], 0.5)?;
        GradientShape::Radial { center: tag.or("Center", MIDDLE)?, radii, origin: tag.or("GradientOrigin", MIDDLE)? }
    });
    gradient.stops = tag.values("GradientStops")?.into_iter().map(|Stop(offset, color)| (offset, color)).collect();
    gradient.spread = tag.or("SpreadMethod", Spread::Pad)?;
    gradient.outside_origin = tag.or("OutsideOrigin", gradient.outside_origin)?;
    gradient.origin_radius = tag.or("OriginRadius", 0.0)?;
    gradient.mapping = tag.or("MappingMode", Mapping::Relative)?;
    (gradient.relative_transform, gradient.transform) = (tag.matrix("RelativeTransform")?, tag.matrix("Transform")?);
    gradient.opacity = tag.or("Opacity", 1.0)?.clamp(0.0, 1.0);
    if tag.string("ColorInterpolationMode")?.is_some_and(|mode| !mode.eq_ignore_ascii_case("SRgbLinearInterpolation")) {
        tag.warn("the gradient blends in sRGB, since no other ColorInterpolationMode is supported");
    }
    Ok(gradient.into())
}

fn tile(tag: &mut Tag<'_>, source: TileSource) -> Result<Brush> {
    let whole = source.bounds();
    let mut brush = TileBrush::new(source);
    let units = tag.or("ViewboxUnits", Mapping::Relative)?;
    brush.source_rect = tag.get("Viewbox")?.map(|shown: Rect| match units {
        Mapping::Absolute => shown,
        Mapping::Relative => {
            Rect::from_corners(whole.min + shown.min * whole.size(), whole.min + shown.max * whole.size())
        }
    });
    (brush.viewport, brush.mapping) =
        (tag.or("Viewport", brush.viewport)?, tag.or("ViewportUnits", Mapping::Relative)?);
    (brush.stretch, brush.mode) = (tag.or("Stretch", Stretch::Fill)?, tag.or("TileMode", TileMode::None)?);
    let aligns = [tag.or("AlignmentX", Across(Align::Center))?.0, tag.or("AlignmentY", Down(Align::Center))?.0];
    let shares = aligns.map(|align| match align {
        Align::Start => 0.0,
        Align::End => 1.0,
        _ => 0.5,
    });
    brush.alignment = tag.or("Alignment", shares.into())?;
    brush.sampling = tag.or("RenderOptions.BitmapScalingMode", Sampling::Smooth)?;
    (brush.relative_transform, brush.transform) = (tag.matrix("RelativeTransform")?, tag.matrix("Transform")?);
    brush.opacity = tag.or("Opacity", 1.0)?.clamp(0.0, 1.0);
    Ok(brush.into())
}
