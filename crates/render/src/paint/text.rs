//! Paints shaped text: small glyphs from the atlas, large or distorted ones as meshes, and emoji as images.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2, Vec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::TileBrush;
use silverpoint_scene::backend::parley::{GlyphRun, PositionedLayoutItem};
use silverpoint_scene::backend::{Content, Passage, TextContent};

use super::atlas::SAMPLES_PER_PIXEL;
use super::glyphs::{DoesNotFit, Face, Hinting, OUTLINE_SIZE};
use super::primitive::Held;
use super::{Details, Draft, DrawState, Orientations, Paint, Painter, Primitives, SQUARE, Scales, brush};
use crate::gpu::{Features, Texture};
use crate::mesh::{QUAD_TEXELS, Quads, is_upright, push_quads};

/// The largest font size, in pixels, that is drawn from the atlas.
const MAX_ATLAS_FONT_SIZE: f64 = 32.0;
/// Meshes of larger text stop suiting it before it has shrunk to that size.
const MAX_RESIDUAL_SIZE: f64 = 2.0 * MAX_ATLAS_FONT_SIZE;
/// Text smaller than this many pixels has no ink to speak of.
const MIN_VISIBLE_SIZE: f64 = 1.0 / 8.0;
/// Text smaller than this many pixels is only a texture, and has one set of sprites to an octave.
const MIN_LEGIBLE_SIZE: f64 = 4.0;
/// Hinting would crush text smaller than this many pixels.
const MIN_HINTED_SIZE: f64 = 7.0;
/// How much more one direction may be stretched than another for a sprite to stay sharp.
const MAX_ANISOTROPY: f64 = 1.15;
/// A size halfway between two steps, which is common, takes the larger even if rounding has made it a little less.
const ROUNDS_UP_FROM_HALF: f64 = 0.5 + 1e-9;
/// The sizes, in pixels, that colour glyphs are rasterised between.
const PICTURE_SIZES: (f64, f64) = (16.0, 512.0);

/// A local box round the ink of an element's text.
pub(crate) fn text_bounds(content: &Content<'_>) -> Option<Rect> {
    let text = content.text.as_ref()?;
    // Swashes and stacked accents reach out of their lines.
    let overhang = Some(text.layout.largest_font_size()).filter(|&size| size > 0.0)?;
    Some(Rect::from_corners(text.origin, text.origin + text.layout.size()).union(text.brush_box()).inflated(overhang))
}

/// A run of glyphs and how it is painted.
#[derive(Clone, Copy)]
struct Run<'a> {
    glyphs: &'a GlyphRun<'a, u32>,
    face: Face<'a>,
    /// Where the layout's origin lies in the element.
    origin: DVec2,
    paint: Paint<'a>,
    state: &'a DrawState,
    may_be_hinted: bool,
}

impl Run<'_> {
    fn font_size(&self) -> f64 {
        self.glyphs.run().font_size().into()
    }
}

impl Painter {
    pub(crate) fn atlas(&self) -> Option<&Texture> {
        self.glyphs.atlas()
    }

    /// Empties a full atlas, and returns whether all text must therefore be painted again.
    pub(crate) fn make_room_for_glyphs(&mut self) -> bool {
        self.glyphs.make_room()
    }

    pub(super) fn write(&mut self, primitives: &mut Primitives, text: &TextContent<'_>, state: &DrawState) {
        let (first, near) = (primitives.len(), self.heights_near_view(text, state));
        for passage in text.passages() {
            let is_near = |top: f32, bottom: f32| {
                passage.top + f64::from(top) <= near.end && passage.top + f64::from(bottom) >= near.start
            };
            if !is_near(0.0, passage.glyphs.height()) {
                self.has_skipped = true;
                continue;
            }
            for line in passage.glyphs.lines() {
                if is_near(line.metrics().baseline, line.metrics().baseline) {
                    line.items().for_each(|item| self.write_item(primitives, (text, &passage), &item, state));
                } else {
                    self.has_skipped = true;
                }
            }
        }
        if let Some(details) = primitives[first..].iter_mut().find_map(|primitive| primitive.details.as_mut()) {
            details.shaped = Held(text.layout.hold());
        }
    }

    /// Between which heights in its layout a text's baselines are worth painting.
    fn heights_near_view(&self, text: &TextContent<'_>, state: &DrawState) -> Range<f64> {
        let is_tall = text.layout.size().y * state.to_space.y_axis.length() > self.guard_band.size().max_element();
        let near =
            is_tall.then(|| self.guard_band.transformed(state.to_space.inverse())).filter(|near| near.is_finite());
        let reach = 2.0 * text.layout.largest_font_size();
        near.map_or(f64::MIN..f64::MAX, |near| near.min.y - text.origin.y - reach..near.max.y - text.origin.y + reach)
    }

    fn write_item(
        &mut self,
        primitives: &mut Primitives,
        (text, passage): (&TextContent<'_>, &Passage),
        item: &PositionedLayoutItem<'_, u32>,
        state: &DrawState,
    ) {
        let PositionedLayoutItem::GlyphRun(glyphs) = item else { return };
        let brush = text.brush(passage.first_span + glyphs.style().brush).filter(|brush| !brush::is_invisible(brush));
        let (Some(brush), Some(face)) = (brush, Face::of(glyphs.run())) else { return };
        let origin = text.origin + DVec2::Y * passage.top;
        let run = Run {
            glyphs,
            face,
            origin,
            paint: Paint::new(brush, text.brush_box()),
            state,
            may_be_hinted: !text.is_art(),
        };
        if face.has_colors() || self.paint_from_atlas(primitives, run).is_err() {
            self.paint_glyph_by_glyph(primitives, run);
        }
        self.decorate(primitives, text, run);
    }

    fn paint_from_atlas(&mut self, primitives: &mut Primitives, run: Run<'_>) -> Result<(), DoesNotFit> {
        let to_space = run.state.to_space;
        let scale = to_space.matrix2.determinant().abs().sqrt();
        let pixels = run.font_size() * scale;
        if pixels > MAX_ATLAS_FONT_SIZE || (max_scale(to_space) / scale).powi(2) > MAX_ANISOTROPY {
            return Err(DoesNotFit);
        } else if pixels < MIN_VISIBLE_SIZE {
            self.has_skipped = true;
            return Ok(());
        }
        // Sizes that the eye cannot tell apart share their sprites.
        let (octave, is_legible) = (pixels.log2().floor().exp2(), pixels >= MIN_LEGIBLE_SIZE);
        let step = (octave / 16.0).min(0.5);
        let (size, least, most) = if is_legible {
            let size = (pixels / step + ROUNDS_UP_FROM_HALF).floor() * step;
            (size, (size - step / 2.0).max(octave), (size + step / 2.0).min(2.0 * octave).min(MAX_ATLAS_FONT_SIZE))
        } else {
            (octave, octave, 2.0 * octave)
        };
        let is_level = is_upright(to_space.matrix2);
        let hinting =
            if run.may_be_hinted && is_level && size >= MIN_HINTED_SIZE { Hinting::Vertical } else { Hinting::None };

        // The quads are in pixels of that size, from the start of the run's baseline.
        let start = Vec2::new(run.glyphs.offset(), run.glyphs.baseline());
        let enlargement = size / run.font_size();
        let (mut texels, mut area) = (Vec::new(), 0.0);
        for glyph in run.glyphs.positioned_glyphs() {
            let (glyph_in_face, strike) = ((run.face, glyph.id as u16), (size as f32, hinting));
            let Some(sprite) = self.glyphs.sprite(glyph_in_face, strike, &self.context, &mut self.uploaded)? else {
                continue;
            };
            let samples = SAMPLES_PER_PIXEL as f32;
            let pen = (Vec2::new(glyph.x, glyph.y) - start) * enlargement as f32;
            let corner = pen * samples + sprite.offset.as_vec2();
            // Half a sample in, the filter stays inside the sprite.
            let [min, max] = [corner + 0.5, corner + sprite.size.as_vec2() - 0.5].map(|corner| corner / samples);
            let in_atlas = sprite.in_atlas.x as u32 | (sprite.in_atlas.y as u32) << 16;
            let quad = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
            let tail = [corner.x.to_bits(), corner.y.to_bits(), u32::from(hinting == Hinting::Vertical), in_atlas];
            push_quads(&mut texels, [(quad, tail)].into_iter());
            area += (max - min).element_product();
        }

        let block = self.heap.allocate(texels.len());
        self.heap.write(block.address, &texels);
        let quads = Quads { address: block.address, count: block.len / QUAD_TEXELS, area };
        let to_local = placed(DVec2::splat(enlargement.recip()), run.origin + start.as_dvec2());
        let scales = Scales::relative_to((to_space * to_local).matrix2, least / pixels, most / pixels);
        let draft = Draft {
            mesh: None,
            details: Details { scales, glyphs: quads, ..Details::new(to_local) },
            features: Features::NONE,
            orientations: if size < MIN_HINTED_SIZE { Orientations::ANY } else { Orientations::of(to_space.matrix2) },
            words: [0; 2],
        };
        self.finish(primitives, draft, run.paint, run.state);
        Ok(())
    }

    fn paint_glyph_by_glyph(&mut self, primitives: &mut Primitives, run: Run<'_>) {
        let first = primitives.len();
        let (size, has_colors) = (run.font_size(), run.face.has_colors());
        let pixels =
            (size * max_scale(run.state.to_space)).clamp(PICTURE_SIZES.0, PICTURE_SIZES.1).log2().ceil().exp2();
        for glyph in run.glyphs.positioned_glyphs() {
            let pen = run.origin + Vec2::new(glyph.x, glyph.y).as_dvec2();
            if has_colors && let Some((bitmap, unit)) = self.glyphs.picture(run.face, glyph.id as u16, pixels as f32) {
                let to_local = placed(unit.size() * size, pen + unit.min * size);
                let painted = Rect::from_size(DVec2::ONE).transformed(to_local);
                self.fill(
                    primitives,
                    (&SQUARE, Some(to_local)),
                    Paint::new(&TileBrush::new(bitmap).into(), painted),
                    run.state,
                );
            } else {
                let outline = self.glyphs.outline(run.face, glyph.id as u16);
                let to_local = placed(DVec2::splat(size / f64::from(OUTLINE_SIZE)), pen);
                self.fill(primitives, (&outline, Some(to_local)), run.paint, run.state);
            }
        }
        // Made again when its scale changes, it may come from the atlas, or from another picture.
        if let Some(details) = primitives.get_mut(first).and_then(|primitive| primitive.details.as_mut())
            && size * max_scale(run.state.to_space) < MAX_RESIDUAL_SIZE
        {
            details.scales = Scales::near((run.state.to_space * details.to_local).matrix2);
        }
    }

    fn decorate(&mut self, primitives: &mut Primitives, text: &TextContent<'_>, run: Run<'_>) {
        for (height, thickness) in text.rules(run.glyphs.style(), run.glyphs.run()) {
            let corner = Vec2::new(run.glyphs.offset(), run.glyphs.baseline() - height).as_dvec2();
            let to_local = placed(Vec2::new(run.glyphs.advance(), thickness).as_dvec2(), run.origin + corner);
            self.fill(primitives, (&SQUARE, Some(to_local)), run.paint, run.state);
        }
    }
}

fn placed(scale: DVec2, origin: DVec2) -> DAffine2 {
    DAffine2::from_mat2_translation(DMat2::from_diagonal(scale), origin)
}
