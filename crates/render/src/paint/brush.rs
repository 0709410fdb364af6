//! Writes brushes as `shaders/src/brush.wgsl` reads them.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{TilePlacement, invert};
use silverpoint_scene::{Brush, Color, EdgeMode, Sampling, TileBrush, TileMode, TileSource};

use super::gradient::{Ramp, ramp};
use super::{Draft, DrawState, HAS_BRUSH, Paint, Painter, Scales};
use crate::gpu::Features;
use crate::heap::{Texel, floats, placement};

pub(super) const REPEAT_X: u32 = 1;
const REPEAT_Y: u32 = 2;
pub(super) const REFLECT_X: u32 = 4;
const REFLECT_Y: u32 = 8;
pub(super) const RADIAL: u32 = 16;
const TILE: u32 = 32;
const PIXELATED: u32 = 64;
pub(super) const CONE: u32 = 128;
const NEAREST: u32 = 256;
/// A side of a tile that nothing painted lies beyond is moved this many tiles away, so as not to fade the edge twice.
const OPEN_SIDE: f64 = 1e6;
/// What rounding may leave between sides that are meant to coincide, in tiles.
const TILE_SIDE_TOLERANCE: f64 = 1e-9;

pub(super) fn is_invisible(brush: &Brush) -> bool {
    matches!(brush, Brush::Solid { color, opacity } | Brush::Themed { color, opacity, .. } if color.a == 0 || *opacity <= 0.0)
}

pub(super) fn pack(color: Color, opacity: f64) -> u32 {
    u32::from_le_bytes([color.r, color.g, color.b, (f64::from(color.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
}

impl Draft {
    /// Notes that its brush is right only at the scale of `state`.
    fn pin_scale(&mut self, state: &DrawState) {
        if let Scales::OfLevel = self.details.scales {
            self.details.scales = Scales::near((state.to_space * self.details.to_local).matrix2);
        }
    }
}

impl Painter {
    /// Returns whether the brush paints anything.
    pub(super) fn apply_brush(&mut self, draft: &mut Draft, paint: Paint<'_>, state: &DrawState) -> bool {
        let Paint { brush, bounds: painted, .. } = paint;
        let faded = |color, opacity: f64| pack(color, opacity.clamp(0.0, 1.0) * f64::from(state.opacity));
        let (record, opacity) = match brush {
            Brush::Solid { color, opacity } | Brush::Themed { color, opacity, .. } => {
                draft.words[0] = faded(*color, f64::from(*opacity));
                return true;
            }
            Brush::Gradient(gradient) => {
                let Some((ramp, is_for_one_scale)) = ramp(gradient, painted, draft.details.to_local, state.to_space)
                else {
                    return false;
                };
                if is_for_one_scale {
                    draft.pin_scale(state);
                }
                match ramp {
                    Ramp::Plain(color) => {
                        draft.words[0] = faded(color, gradient.opacity);
                        return true;
                    }
                    Ramp::Varying(record) => {
                        draft.features |= Features::GRADIENTS;
                        (record, gradient.opacity)
                    }
                }
            }
            Brush::Tile(tile) => {
                let Some(record) = self.tile_record(draft, tile, paint, state) else { return false };
                draft.features |= Features::TILES;
                (record, tile.opacity)
            }
            _ => return false,
        };
        draft.details.brush = self.heap.allocate(record.len());
        self.heap.write(draft.details.brush.address, &record);
        draft.words[0] = faded(Color::BLACK, opacity) | draft.details.brush.address;
        draft.words[1] |= HAS_BRUSH;
        true
    }

    fn tile_record(
        &mut self,
        draft: &mut Draft,
        brush: &TileBrush,
        paint: Paint<'_>,
        state: &DrawState,
    ) -> Option<Vec<Texel>> {
        let TilePlacement { source, source_to_brush, tile, brush_to_local } = TilePlacement::new(brush, paint.bounds);
        let brush_to_tile = to_unit_square(tile)?;
        let local_to_tile = brush_to_tile * invert(brush_to_local)?;
        let source_to_tile = brush_to_tile * source_to_brush;
        let tile_to_source = invert(source_to_tile)?;
        let unit = Rect::from_size(DVec2::ONE);

        // What of the source is shown, and what the texture holds.
        let (shown, held) = match &brush.source {
            TileSource::Bitmap(bitmap) => {
                let shown = source.intersection(brush.source.bounds())?;
                draft.details.image = Some(self.images.acquire_bitmap(&self.context, bitmap, &mut self.uploaded));
                (shown, brush.source.bounds())
            }
            TileSource::Drawing(drawing) => {
                let shown = source.intersection(unit.transformed(tile_to_source))?;
                let to_pixels = (state.to_space * brush_to_local * source_to_brush).matrix2;
                let size = shown.size() * DVec2::new(to_pixels.x_axis.length(), to_pixels.y_axis.length());
                draft.details.image = Some(self.images.acquire_drawing(&self.context, drawing, shown, size));
                draft.pin_scale(state);
                (shown, shown)
            }
            _ => return None,
        };
        let source_to_texture = to_unit_square(held)?;
        let to_texture = source_to_texture * tile_to_source;

        let repeats = match brush.mode {
            TileMode::Tile => REPEAT_X | REPEAT_Y,
            TileMode::FlipX => REFLECT_X | REPEAT_Y,
            TileMode::FlipY => REPEAT_X | REFLECT_Y,
            TileMode::FlipXY => REFLECT_X | REFLECT_Y,
            _ => 0,
        };
        let covered = shown.transformed(source_to_tile).intersection(unit)?;
        let asked_for = if repeats == 0 { self.bounds_of(draft).transformed(local_to_tile) } else { unit };
        let covered = Rect {
            min: DVec2::select(
                covered.min.cmple(asked_for.min + TILE_SIDE_TOLERANCE),
                DVec2::splat(-OPEN_SIDE),
                covered.min,
            ),
            max: DVec2::select(
                covered.max.cmpge(asked_for.max - TILE_SIDE_TOLERANCE),
                DVec2::splat(OPEN_SIDE),
                covered.max,
            ),
        };

        let sampling = match (brush.sampling, state.edge_mode) {
            (Sampling::Pixelated, EdgeMode::Crisp) => PIXELATED | NEAREST,
            (Sampling::Pixelated, _) => PIXELATED,
            _ => 0,
        };
        let words = [TILE | repeats | sampling, pack(paint.tint, 1.0)];
        let pair = |a: DVec2, b: DVec2| floats([a.x, a.y, b.x, b.y]);
        let limits = shown.transformed(source_to_texture);
        let mut record = placement(near_origin(local_to_tile * draft.details.to_local, repeats), words).to_vec();
        record.push(pair(limits.min, limits.max));
        record.push(pair(to_texture.matrix2.diagonal(), to_texture.translation));
        record.push(pair(covered.min, covered.max));
        Some(record)
    }

    /// A local box round the primitive's outline.
    fn bounds_of(&self, draft: &Draft) -> Rect {
        match draft.mesh {
            Some(handle) => self.meshes.get(handle).bounds.transformed(draft.details.to_local),
            None => Rect::default().inflated(f32::MAX.into()),
        }
    }
}

pub(super) fn to_unit_square(rect: Rect) -> Option<DAffine2> {
    invert(super::unit_square_to(rect))
}

/// Takes whole periods off the axes that repeat, so that `f32` holds a pattern far from its origin.
pub(super) fn near_origin(mut to_brush: DAffine2, flags: u32) -> DAffine2 {
    for (axis, repeats) in [REPEAT_X | REFLECT_X, REPEAT_Y | REFLECT_Y].into_iter().enumerate() {
        if flags & repeats != 0 {
            to_brush.translation[axis] %= 2.0;
        }
    }
    to_brush
}
