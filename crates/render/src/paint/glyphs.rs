//! Glyphs in their three forms: sprites in the atlas, outlines, and pictures in colour.

use std::hash::{Hash, Hasher};

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHasher};
use silverpoint_geometry::{FillRule, Geometry, Rect};
use silverpoint_scene::Bitmap;
use silverpoint_scene::backend::parley::Run;
use skrifa::instance::NormalizedCoord;
use swash::FontRef;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Angle, Command, PathData, Transform};

use super::atlas::{Atlas, AtlasGlyph, SAMPLES_PER_PIXEL};
use crate::gpu::{Context, Texture};

/// The size that outlines are taken at; large, since the scaler rounds to 1/64.
pub(super) const OUTLINE_SIZE: f32 = 1024.0;
/// How much a font without a bold face is thickened, as a share of its size.
const FAUX_BOLD: f32 = 1.0 / 48.0;
/// The glyphs kept in each form. Past this they are forgotten, and made again when needed.
const MAX_ATLAS_GLYPHS: usize = 1 << 16;
const MAX_OUTLINES: usize = 1 << 12;
const MAX_PICTURES: usize = 1 << 9;
/// A glyph that reaches further than this many times its size is not rasterised, whatever its font claims.
const MAX_EMS: f32 = 16.0;
/// When the glyphs in view alone overflow the atlas, the rest are drawn as outlines for this many overflowing frames
/// before it is emptied again.
const COOLDOWN_FRAMES: u32 = 120;

/// A font with its variation and its synthetic styles.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    run: &'a Run<'a, u32>,
    font: FontRef<'a>,
    id: u64,
}

impl<'a> Face<'a> {
    pub(super) fn of(run: &'a Run<'a, u32>) -> Option<Self> {
        let (data, synthesis) = (run.font(), run.synthesis());
        let mut hasher = FxHasher::default();
        (data.data.id(), data.index, synthesis.embolden(), synthesis.skew().map(f32::to_bits)).hash(&mut hasher);
        run.normalized_coords().iter().for_each(|coordinate| coordinate.to_bits().hash(&mut hasher));
        Some(Self { run, font: FontRef::from_index(data.data.as_ref(), data.index as usize)?, id: hasher.finish() })
    }

    fn scaler<'b>(self, scalers: &'b mut ScaleContext, size: f32, hinting: Hinting) -> Scaler<'b>
    where
        'a: 'b,
    {
        let (data, coordinates) = (self.run.font(), self.run.normalized_coords().iter().map(|value| value.to_bits()));
        let builder = scalers.builder_with_id(self.font, [data.data.id(), data.index.into()]);
        builder.size(size).hint(hinting == Hinting::Vertical).normalized_coords(coordinates).build()
    }

    fn boldness(self, size: f32) -> f32 {
        // As in a browser, a face that is bold already is not made bolder.
        let is_light = || self.font.attributes().weight() < swash::Weight::SEMI_BOLD;
        if self.run.synthesis().embolden() && is_light() { size * FAUX_BOLD } else { 0.0 }
    }

    fn slant(self) -> Transform {
        Transform::skew(Angle::from_degrees(self.run.synthesis().skew().unwrap_or(0.0)), Angle::ZERO)
    }

    pub(super) fn has_colors(self) -> bool {
        [b"COLR", b"CBDT", b"sbix"].iter().any(|table| self.font.table(swash::tag_from_bytes(table)).is_some())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Hinting {
    None,
    /// Moves horizontal strokes onto whole pixels.
    Vertical,
}

/// A face, a glyph in it, and the bits of a size.
type Key = (u64, u16, u32);

/// The glyph needs a sprite and cannot have one.
pub(super) struct DoesNotFit;

#[derive(Default)]
pub(super) struct Glyphs {
    scalers: ScaleContext,
    atlas: Option<Atlas>,
    sprites: FxHashMap<(Key, Hinting), Option<AtlasGlyph>>,
    outlines: FxHashMap<Key, Geometry>,
    /// Each with the box that it fills at a font size of one.
    pictures: FxHashMap<Key, Option<(Bitmap, Rect)>>,
    has_overflowed: bool,
    /// How many more overflowing frames to put up with.
    cooldown: u32,
    was_just_cleared: bool,
}

impl Glyphs {
    pub(super) fn atlas(&self) -> Option<&Texture> {
        self.atlas.as_ref().map(|atlas| &atlas.texture)
    }

    /// Empties the atlas if it has overflowed and that may help. Every sprite is void if this returns true.
    pub(super) fn make_room(&mut self) -> bool {
        let has_overflowed = std::mem::take(&mut self.has_overflowed);
        if std::mem::take(&mut self.was_just_cleared) && has_overflowed {
            self.cooldown = COOLDOWN_FRAMES;
        }
        if has_overflowed && self.cooldown == 0 {
            self.sprites.clear();
            if let Some(atlas) = &mut self.atlas {
                atlas.clear();
            }
            self.was_just_cleared = true;
        }
        self.cooldown -= u32::from(has_overflowed && self.cooldown > 0);
        self.was_just_cleared
    }

    /// The sprite of a glyph of `size` pixels; `None` for one that draws nothing.
    pub(super) fn sprite(
        &mut self,
        (face, glyph): (Face<'_>, u16),
        (size, hinting): (f32, Hinting),
        context: &Context,
        uploaded: &mut u64,
    ) -> Result<Option<AtlasGlyph>, DoesNotFit> {
        let key = ((face.id, glyph, size.to_bits()), hinting);
        if let Some(known) = self.sprites.get(&key) {
            return Ok(*known);
        }
        let mut scaler = face.scaler(&mut self.scalers, size, hinting);
        let bounds = scaler.scale_outline(glyph).map(|outline| outline.bounds()).unwrap_or_default();
        if bounds.width().max(bounds.height()) > MAX_EMS * size {
            return Err(DoesNotFit);
        }
        let enlarged = face.slant().then_scale(SAMPLES_PER_PIXEL as f32, SAMPLES_PER_PIXEL as f32);
        let mask = Render::new(&[Source::Outline])
            .embolden(face.boldness(size))
            .transform(Some(enlarged))
            .render(&mut scaler, glyph);
        let atlas = self.atlas.get_or_insert_with(|| Atlas::new(context));
        let sprite = mask.filter(|mask| !mask.data.is_empty()).map(|mask| atlas.add(context, &mask, uploaded));
        if matches!(sprite, Some(None)) || self.sprites.len() >= MAX_ATLAS_GLYPHS {
            self.has_overflowed = true;
            return Err(DoesNotFit);
        }
        Ok(*self.sprites.entry(key).or_insert(sprite.flatten()))
    }

    /// The outline of a glyph at [`OUTLINE_SIZE`], with y down.
    pub(super) fn outline(&mut self, face: Face<'_>, glyph: u16) -> Geometry {
        if self.outlines.len() >= MAX_OUTLINES {
            self.outlines.clear();
        }
        let make = || {
            let mut outline =
                face.scaler(&mut self.scalers, OUTLINE_SIZE, Hinting::None).scale_outline(glyph).unwrap_or_default();
            let boldness = face.boldness(OUTLINE_SIZE);
            if boldness > 0.0 {
                outline.embolden(boldness, boldness);
            }
            outline.transform(&face.slant());
            let at = |point: swash::zeno::Point| DVec2::new(point.x.into(), (-point.y).into());
            let mut builder = Geometry::builder();
            for command in outline.path().commands() {
                match command {
                    Command::MoveTo(point) => builder.move_to(at(point)),
                    Command::LineTo(end) => builder.line_to(at(end)),
                    Command::QuadTo(control, end) => builder.quad_to(at(control), at(end)),
                    Command::CurveTo(first, second, end) => builder.cubic_to(at(first), at(second), at(end)),
                    Command::Close => builder.close(),
                };
            }
            builder.fill_rule(FillRule::Nonzero).build()
        };
        self.outlines.entry((face.id, glyph, 0)).or_insert_with(make).clone()
    }

    /// A colour glyph at `size` pixels, with the box that it fills at a font size of one.
    pub(super) fn picture(&mut self, face: Face<'_>, glyph: u16, size: f32) -> Option<(Bitmap, Rect)> {
        if self.pictures.len() >= MAX_PICTURES {
            self.pictures.clear();
        }
        let make = || {
            let data = face.run.font();
            let font = skrifa::FontRef::from_index(data.data.as_ref(), data.index).ok()?;
            let location: Vec<_> =
                face.run.normalized_coords().iter().map(|value| NormalizedCoord::from_bits(value.to_bits())).collect();
            if let Some(painted) = super::colr::picture(&font, location.as_slice().into(), glyph, size) {
                return Some(painted);
            }
            let mut scaler = face.scaler(&mut self.scalers, size, Hinting::None);
            let image = Render::new(&[Source::ColorBitmap(StrikeWith::BestFit)]).render(&mut scaler, glyph)?;
            let swash::zeno::Placement { left, top, width, height } = image.placement;
            let [x, y, w, h] =
                [left, -top, width as i32, height as i32].map(|length| f64::from(length) / f64::from(size));
            Some((Bitmap::from_rgba(width, height, image.data).ok()?, Rect::new(x, y, w, h)))
        };
        self.pictures.entry((face.id, glyph, size.to_bits())).or_insert_with(make).clone()
    }
}
