//! Art as PDF, through krilla.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::{BitsPerComponent, CustomImage, Image, ImageColorspace};
use krilla::mask::MaskType;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, SpreadMethod, Stroke, StrokeDash};
use krilla::stream::Stream;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use kurbo::PathEl;
use rustc_hash::FxHashMap;
use silverpoint_geometry::{FillRule, LineCap, LineJoin, StrokeStyle};
use silverpoint_scene::{Bitmap, BlendMode, Color, MaskMode, Sampling, Spread};
use skrifa::attribute::Weight;
use skrifa::{FontRef, MetadataProvider};

use super::art::{Group, Ink, Item, Outline, Paint, Ramp, Shape};
use super::glyphs::Run;
use super::{Result, unsavable};

/// How much wider the strokes of a letter are drawn, in ems, if its font has no bold.
const FAUX_BOLD: f32 = 1.0 / 32.0;

pub(super) fn document(art: &Group, size: DVec2) -> Result<Vec<u8>> {
    let settings = PageSettings::from_wh(size.x as f32, size.y as f32);
    let mut document = krilla::Document::new();
    let mut page = document.start_page_with(settings.ok_or_else(|| unsavable("a page that large as PDF"))?);
    Writer::default().group(art, &mut page.surface());
    page.finish();
    document.finish().map_err(|error| unsavable(format!("as PDF: {error:?}")))
}

#[derive(Default)]
struct Writer {
    /// By their addresses.
    drawings: FxHashMap<usize, Graphic>,
    images: FxHashMap<(u64, Sampling), Option<Image>>,
    /// By the file, the face in it, and the bits of each axis.
    fonts: FxHashMap<(u64, u32, Vec<u32>), Option<Font>>,
}

impl Writer {
    fn group(&mut self, group: &Group, surface: &mut Surface<'_>) {
        let clip = group.clip.as_ref().map(|clip| (path(clip), rule(clip)));
        if matches!(clip, Some((None, _))) {
            return;
        }
        let mut pushed = 0;
        let mut push = |is_needed: bool, push: &mut dyn FnMut()| {
            if is_needed {
                push();
                pushed += 1;
            }
        };
        push(group.transform != DAffine2::IDENTITY, &mut || surface.push_transform(&transform(group.transform)));
        push(group.blend != BlendMode::Normal, &mut || surface.push_blend_mode(blend_mode(group.blend)));
        push(group.is_isolated || group.blend != BlendMode::Normal, &mut || surface.push_isolated());
        if let Some((Some(path), rule)) = &clip {
            push(true, &mut || surface.push_clip_path(path, rule));
        }
        if let Some(mask) = &group.mask {
            let kind = if mask.mode == MaskMode::Alpha { MaskType::Alpha } else { MaskType::Luminosity };
            let stream = self.stream(&mask.items, surface);
            push(true, &mut || surface.push_mask(krilla::mask::Mask::new(stream.clone(), kind)));
        }
        push(group.opacity < 1.0, &mut || surface.push_opacity(share(group.opacity)));
        self.items(&group.items, surface);
        (0..pushed).for_each(|_| surface.pop());
    }

    fn stream(&mut self, items: &[Item], surface: &mut Surface<'_>) -> Stream {
        let mut builder = surface.stream_builder();
        self.items(items, &mut builder.surface());
        builder.finish()
    }

    fn items(&mut self, items: &[Item], surface: &mut Surface<'_>) {
        for item in items {
            match item {
                Item::Group(group) => self.group(group, surface),
                Item::Shape(shape) => self.shape(shape, surface),
                Item::Text(lines) => lines.iter().flat_map(|line| &line.runs).for_each(|run| self.run(run, surface)),
                Item::Shared(drawing) => {
                    let address = Rc::as_ptr(drawing).addr();
                    if !self.drawings.contains_key(&address) {
                        let graphic = Graphic::new(self.stream(&drawing.items, surface), true);
                        self.drawings.insert(address, graphic);
                    }
                    surface.draw_graphic(self.drawings[&address].clone());
                }
                Item::Image(bitmap, sampling) => {
                    let image = self.images.entry((bitmap.id(), *sampling)).or_insert_with(|| image(bitmap, *sampling));
                    if let Some((image, size)) =
                        image.clone().zip(Size::from_wh(bitmap.width() as f32, bitmap.height() as f32))
                    {
                        surface.draw_image(image, size);
                    }
                }
            }
        }
    }

    /// Fills and then strokes. In one step, PDF would cut a translucent stroke out of the fill.
    fn shape(&mut self, shape: &Shape, surface: &mut Surface<'_>) {
        let Some(path) = path(&shape.outline) else { return };
        if let Some(paint) = &shape.fill {
            let fill =
                Fill { paint: self.ink(paint, surface), opacity: share(paint.opacity), rule: rule(&shape.outline) };
            surface.set_fill(Some(fill));
            surface.set_stroke(None);
            surface.draw_path(&path);
        }
        if let Some((paint, style)) = &shape.stroke {
            let stroke = Stroke { paint: self.ink(paint, surface), opacity: share(paint.opacity), ..pen(style) };
            surface.set_fill(None);
            surface.set_stroke(Some(stroke));
            surface.draw_path(&path);
        }
    }

    fn run(&mut self, run: &Run, surface: &mut Surface<'_>) {
        let axes: Vec<_> = run
            .synthesis
            .variation_settings()
            .iter()
            .map(|(tag, value)| (Tag::new(&tag.to_be_bytes()), *value))
            .chain(run.has_optical_size.then(|| (Tag::new(b"opsz"), run.size)))
            .collect();
        let key = (run.font.data.id(), run.font.index, axes.iter().map(|(_, value)| value.to_bits()).collect());
        let font = self.fonts.entry(key).or_insert_with(|| {
            let file: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(run.font.data.clone());
            Font::new_variable(file.into(), run.font.index, &axes)
        });
        let Some(font) = font.clone() else { return };
        let glyphs: Vec<_> = run
            .glyphs
            .iter()
            .map(|(glyph, range)| {
                let [advance, x, y] = [glyph.advance, glyph.x, -glyph.y].map(|length| length / run.size);
                KrillaGlyph::new(GlyphId::new(glyph.id), advance, x, y, 0.0, range.clone(), None)
            })
            .collect();
        let (paint, opacity) = (self.ink(&run.paint, surface), share(run.paint.opacity));
        let bolder = || Stroke { paint: paint.clone(), opacity, width: FAUX_BOLD * run.size, ..Stroke::default() };
        // As in a browser, a face that is bold already is not made bolder.
        let face = || FontRef::from_index(run.font.data.data(), run.font.index);
        let is_light = || face().is_ok_and(|face| face.attributes().weight < Weight::SEMI_BOLD);
        surface.set_stroke((run.synthesis.embolden() && is_light()).then(bolder));
        surface.set_fill(Some(Fill { paint, opacity, rule: paint::FillRule::NonZero }));
        let slant = f64::from(run.synthesis.skew().unwrap_or(0.0)).to_radians().tan();
        surface.push_transform(&transform(DAffine2::from_cols(
            DVec2::X,
            DVec2::new(-slant, 1.0),
            DVec2::X * slant * run.start.y,
        )));
        surface.draw_glyphs(
            Point::from_xy(run.start.x as f32, run.start.y as f32),
            &glyphs,
            font,
            &run.text,
            run.size,
            false,
        );
        surface.pop();
    }

    fn ink(&mut self, paint: &Paint, surface: &mut Surface<'_>) -> paint::Paint {
        match &paint.ink {
            Ink::Color(color) => rgb(*color).into(),
            Ink::Ramp(ramp) => gradient(ramp),
            Ink::Pattern(pattern) => {
                let (stream, size) = (self.stream(&pattern.items, surface), pattern.size.as_vec2());
                paint::Pattern { stream, transform: transform(pattern.to_local), width: size.x, height: size.y }.into()
            }
        }
    }
}

fn share(share: f64) -> NormalizedF32 {
    NormalizedF32::new(share as f32).unwrap_or(NormalizedF32::ONE)
}

fn rgb(Color { r, g, b, .. }: Color) -> krilla::color::rgb::Color {
    krilla::color::rgb::Color::new(r, g, b)
}

fn transform(matrix: DAffine2) -> Transform {
    let [a, b, c, d, e, f] = matrix.to_cols_array().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn rule(outline: &Outline) -> paint::FillRule {
    if outline.rule == FillRule::EvenOdd { paint::FillRule::EvenOdd } else { paint::FillRule::NonZero }
}

/// `None` if it is empty.
fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for element in outline.path.elements() {
        match *element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

fn pen(style: &StrokeStyle) -> Stroke {
    let length = |thicknesses: &f64| (thicknesses * style.thickness) as f32;
    // Viewers differ over an odd list, which goes round twice, and PDF takes no offset below 0.
    let dashes = style.dashes.repeat(1 + style.dashes.len() % 2);
    let offset = style.dash_offset.rem_euclid(dashes.iter().sum());
    Stroke {
        width: style.thickness as f32,
        miter_limit: style.miter_limit as f32,
        line_cap: match style.start_cap {
            LineCap::Round => paint::LineCap::Round,
            LineCap::Square => paint::LineCap::Square,
            _ => paint::LineCap::Butt,
        },
        line_join: match style.join {
            LineJoin::Round => paint::LineJoin::Round,
            LineJoin::Bevel => paint::LineJoin::Bevel,
            _ => paint::LineJoin::Miter,
        },
        dash: (!dashes.is_empty())
            .then(|| StrokeDash { array: dashes.iter().map(length).collect(), offset: length(&offset) }),
        ..Stroke::default()
    }
}

fn gradient(ramp: &Ramp) -> paint::Paint {
    let stop = |&(offset, color): &(f64, Color)| paint::Stop {
        offset: share(offset),
        color: rgb(color).into(),
        opacity: share(f64::from(color.a) / 255.0),
    };
    let (stops, transform, anti_alias) = (ramp.stops.iter().map(stop).collect(), transform(ramp.to_local), false);
    let spread_method = match ramp.spread {
        Spread::Reflect => SpreadMethod::Reflect,
        Spread::Repeat => SpreadMethod::Repeat,
        _ => SpreadMethod::Pad,
    };
    match ramp.focus {
        None => {
            paint::LinearGradient { x1: 0.0, y1: 0.0, x2: 1.0, y2: 0.0, transform, spread_method, stops, anti_alias }
                .into()
        }
        Some((focus, radius)) => {
            let (fx, fy, fr) = (focus.x as f32, focus.y as f32, radius as f32);
            paint::RadialGradient { fx, fy, fr, cx: 0.0, cy: 0.0, cr: 1.0, transform, spread_method, stops, anti_alias }
                .into()
        }
    }
}

fn blend_mode(mode: BlendMode) -> krilla::blend::BlendMode {
    macro_rules! same {
        ($($mode:ident)*) => {
            match mode {
                $(BlendMode::$mode => krilla::blend::BlendMode::$mode,)*
                _ => krilla::blend::BlendMode::Normal,
            }
        };
    }
    same!(Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion Hue Saturation
        Color Luminosity)
}

fn image(bitmap: &Bitmap, sampling: Sampling) -> Option<Image> {
    let is_smooth = sampling == Sampling::Smooth;
    let photo = bitmap.portable_file().and_then(|file| Image::from_jpeg(file.to_vec().into(), is_smooth).ok());
    photo.or_else(|| {
        let pixels = bitmap.rgba().as_chunks::<4>().0;
        let alpha =
            pixels.iter().any(|pixel| pixel[3] < u8::MAX).then(|| pixels.iter().map(|pixel| pixel[3]).collect());
        let rgb = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        Image::from_custom(Planes { size: (bitmap.width(), bitmap.height()), rgb, alpha, is_smooth }, is_smooth).ok()
    })
}

/// A bitmap's colours and its alpha, which PDF keeps apart.
#[derive(Clone)]
struct Planes {
    size: (u32, u32),
    rgb: Arc<[u8]>,
    alpha: Option<Arc<[u8]>>,
    is_smooth: bool,
}

impl Hash for Planes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.rgb, &self.alpha, self.is_smooth).hash(state);
    }
}

impl CustomImage for Planes {
    fn color_channel(&self) -> &[u8] {
        &self.rgb
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        self.alpha.as_deref()
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        None
    }

    fn color_space(&self) -> ImageColorspace {
        ImageColorspace::Rgb
    }
}
