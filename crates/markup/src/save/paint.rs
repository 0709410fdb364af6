//! Brushes, their pictures, and effects.

use std::sync::Arc;

use base64::Engine;
use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{
    Align, Bitmap, Brush, BrushSlot, Drawing, Effect, Gradient, GradientShape, Mapping, Part, Sampling, Spread,
    Stretch, TileBrush, TileMode, TileSource, backend,
};

use super::SaveError;
use super::element::PartNames;
use super::geometry::checked_rect;
use super::markup::{Markup, Spelled};
use super::writer::{Identity, Result, Writer, saved_children};
use crate::vocabulary::{Across, Down, Literal};
use crate::xaml::DRAWING_LEVELS;

/// A gradient of more stops than this is written once, however many elements it paints.
const LONG_GRADIENT: usize = 8;
const MIDDLE: DVec2 = DVec2::splat(0.5);

impl Writer {
    pub(super) fn brush(&mut self, brush: &Brush, slot: BrushSlot, names: PartNames<'_>) -> Result<Spelled> {
        let name = names.of(&Part::Brush(slot));
        let markup = match brush {
            Brush::Solid { color, opacity } if *opacity >= 1.0 && name.is_none() => return Ok(color.spell().into()),
            Brush::Solid { color, opacity } => {
                let opacity = (*opacity < 1.0).then(|| (opacity.max(0.0) + 0.0).to_string());
                Markup::new("SolidColorBrush").literal("Color", *color).optional("Opacity", opacity)
            }
            Brush::Themed { name: color, opacity, .. } => {
                let reference = format!("{{ThemeResource {}}}", color.key());
                if *opacity >= 1.0 && name.is_none() {
                    return Ok(reference.into());
                }
                let opacity = (*opacity < 1.0).then(|| (opacity.max(0.0) + 0.0).to_string());
                Markup::new("SolidColorBrush").with("Color", reference).optional("Opacity", opacity)
            }
            Brush::Gradient(shared) if shared.stops.len() > LONG_GRADIENT && names.is_empty() => {
                let identity = Identity::Gradient(Arc::as_ptr(shared).addr());
                return self.long(identity, |_| gradient(shared, slot, names).map(Spelled::from));
            }
            Brush::Gradient(shared) => gradient(shared, slot, names)?,
            Brush::Tile(brush) => match &brush.source {
                TileSource::Bitmap(bitmap) => tile(brush, "ImageBrush")?.with("ImageSource", self.bitmap(bitmap)?),
                TileSource::Drawing(drawing) => tile(brush, "DrawingBrush")?.with("Drawing", self.drawing(drawing)?),
                source => return Err(SaveError::Unsavable(format!("a brush of {source:?}"))),
            },
            _ => return Err(SaveError::Unsavable(format!("the brush {brush:?}"))),
        };
        Ok(markup.named(name).into())
    }

    pub(super) fn bitmap(&mut self, bitmap: &Bitmap) -> Result<Spelled> {
        self.resource(Identity::Bitmap(bitmap.id()), |writer, key| {
            writer.load.pixels += u64::from(bitmap.width()) * u64::from(bitmap.height());
            let file = bitmap.file().map_or_else(|| bitmap.to_png(), |file| Ok(file.to_vec()));
            let file = file.map_err(|error| SaveError::Unsavable(format!("a picture: {error}")))?;
            let format = match file.first() {
                Some(0x89) => "png",
                Some(b'G') => "gif",
                Some(b'R') => "webp",
                _ => "jpeg",
            };
            let address =
                format!("data:image/{format};base64,{}", base64::engine::general_purpose::STANDARD.encode(file));
            let mut text = String::new();
            Markup::new("BitmapImage").with("UriSource", address).keyed(key).print(&mut text, Some(2));
            Ok(text)
        })
    }

    pub(super) fn drawing(&mut self, drawing: &Drawing) -> Result<Spelled> {
        let scene = drawing.scene();
        // The brush and the drawing's element are a level each.
        self.resource(Identity::Drawing(backend::epoch(scene)), |writer, key| {
            writer.deeper(DRAWING_LEVELS + 2, |writer| {
                let (markup, mut text) = (
                    Markup::new("sp:Drawing").literal("Bounds", checked_rect(drawing.bounds())?).keyed(key),
                    String::new(),
                );
                writer.room_for_values()?;
                markup.print_open(&mut text, Some(2));
                for art in saved_children(scene, scene.element(scene.root())?) {
                    writer.subtree(scene, art, &mut text, 3)?;
                }
                markup.print_close(&mut text, Some(2));
                Ok(text)
            })
        })
    }
}

fn placed(brush: Markup, relative: DAffine2, transform: DAffine2, opacity: f64) -> Markup {
    let brush = brush.unless("RelativeTransform", relative, DAffine2::IDENTITY);
    brush.unless("Transform", transform, DAffine2::IDENTITY).unless("Opacity", opacity.clamp(0.0, 1.0), 1.0)
}

fn gradient(gradient: &Gradient, slot: BrushSlot, names: PartNames<'_>) -> Result<Markup> {
    let markup = match gradient.shape {
        GradientShape::Linear { start, end } => {
            Markup::new("LinearGradientBrush").literal("StartPoint", start).literal("EndPoint", end)
        }
        GradientShape::Radial { center, radii, origin } => Markup::new("RadialGradientBrush")
            .unless("Center", center, MIDDLE)
            .unless("GradientOrigin", origin, MIDDLE)
            .pair(["RadiusX", "RadiusY"], radii, 0.5),
        shape => return Err(SaveError::Unsavable(format!("the gradient {shape:?}"))),
    };
    let markup = markup.unless("MappingMode", gradient.mapping, Mapping::Relative).unless(
        "SpreadMethod",
        gradient.spread,
        Spread::Pad,
    );
    let markup = markup.unless("sp:OutsideOrigin", gradient.outside_origin, Default::default());
    let markup = markup.unless("sp:OriginRadius", gradient.origin_radius, 0.0);
    let stops = gradient.stops.iter().enumerate().map(|(index, &(offset, color))| {
        Markup::new("GradientStop")
            .named(names.of(&Part::Stop(slot, index)))
            .literal("Offset", offset)
            .literal("Color", color)
    });
    Ok(placed(markup, gradient.relative_transform, gradient.transform, gradient.opacity).holding(stops))
}

fn tile(brush: &TileBrush, name: &'static str) -> Result<Markup> {
    let mut markup = Markup::new(name)
        .optional("Viewbox", brush.source_rect.map(checked_rect).transpose()?.map(|shown| shown.spell()))
        .optional("ViewboxUnits", brush.source_rect.map(|_| Mapping::Absolute.spell()))
        .unless("Viewport", checked_rect(brush.viewport)?, Rect::from_size(DVec2::ONE))
        .unless("ViewportUnits", brush.mapping, Mapping::Relative)
        .unless("Stretch", brush.stretch, Stretch::Fill)
        .unless("TileMode", brush.mode, TileMode::None)
        .unless("RenderOptions.BitmapScalingMode", brush.sampling, Sampling::Smooth);
    let align =
        |share| [(0.0, Align::Start), (0.5, Align::Center), (1.0, Align::End)].into_iter().find(|side| side.0 == share);
    markup = match (align(brush.alignment.x), align(brush.alignment.y)) {
        (Some((_, x)), Some((_, y))) => markup.unless("AlignmentX", Across(x), Across(Align::Center)).unless(
            "AlignmentY",
            Down(y),
            Down(Align::Center),
        ),
        _ => markup.literal("sp:Alignment", brush.alignment),
    };
    Ok(placed(markup, brush.relative_transform, brush.transform, brush.opacity))
}

pub(super) fn effect(effect: Effect) -> Result<Markup> {
    match effect {
        Effect::Blur { radius } => Ok(Markup::new("BlurEffect").literal("Radius", radius)),
        Effect::DropShadow { offset, radius, color } => {
            // Rounded, since only other tools use them, and their last digits differ between systems.
            let rounded = |number: f64| format!("{:.6e}", number.min(f64::MAX / 2.0)).parse().unwrap_or(0.0);
            Ok(Markup::new("DropShadowEffect")
                .literal("Color", color.with_alpha(u8::MAX))
                .unless("Opacity", rounded(f64::from(color.a) / 255.0), 1.0)
                .literal("BlurRadius", radius)
                .literal("Direction", rounded((-(offset + 0.0).to_angle().to_degrees()).rem_euclid(360.0)))
                .literal("ShadowDepth", rounded(offset.length()))
                .literal("sp:Offset", offset))
        }
        _ => Err(SaveError::Unsavable(format!("the effect {effect:?}"))),
    }
}
