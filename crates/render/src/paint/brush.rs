//! Writes brushes as `shaders/src/brush.wgsl` reads them.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{TilePlacement, invert};
use silverpoint_scene::{Brush, Color, Sampling, TileBrush, TileMode, TileSource};

use super::gradient::{Ramp, ramp};
use super::{Fit, HAS_BRUSH, Painter, Piece, Site};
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
/// A side of a tile that nothing painted lies beyond is moved this many tiles away, so as not to fade the edge twice.
const OPEN_SIDE: f64 = 1e6;
/// What rounding may leave between sides that are meant to coincide, in tiles.
const ROUNDING: f64 = 1e-9;

pub(super) fn is_invisible(brush: &Brush) -> bool {
    matches!(brush, Brush::Solid { color, opacity } if color.a == 0 || *opacity <= 0.0)
}

pub(super) fn pack(color: Color, opacity: f64) -> u32 {
    u32::from_le_bytes([color.r, color.g, color.b, (f64::from(color.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
}

impl Piece {
    /// Notes that its brush is right only at the scale of `site`.
    fn keep_scale(&mut self, site: &Site) {
        if let Fit::Level = self.fit {
            self.fit = Fit::scale_of((site.to_space * self.to_local).matrix2);
        }
    }
}

impl Painter {
    /// Returns whether the brush paints anything.
    pub(super) fn apply_brush(&mut self, piece: &mut Piece, brush: &Brush, painted: Rect, site: &Site) -> bool {
        let faded = |color, opacity: f64| pack(color, opacity.clamp(0.0, 1.0) * f64::from(site.opacity));
        let (record, opacity) = match brush {
            Brush::Solid { color, opacity } => {
                piece.words[0] = faded(*color, f64::from(*opacity));
                return true;
            }
            Brush::Gradient(gradient) => {
                let Some((ramp, is_for_one_scale)) = ramp(gradient, painted, piece.to_local, site.to_space) else {
                    return false;
                };
                if is_for_one_scale {
                    piece.keep_scale(site);
                }
                match ramp {
                    Ramp::Plain(color) => {
                        piece.words[0] = faded(color, gradient.opacity);
                        return true;
                    }
                    Ramp::Varying(record) => {
                        piece.features |= Features::GRADIENTS;
                        (record, gradient.opacity)
                    }
                }
            }
            Brush::Tile(tile) => {
                let Some(record) = self.tile_record(piece, tile, painted, site) else { return false };
                piece.features |= Features::TILES;
                (record, tile.opacity)
            }
            _ => return false,
        };
        piece.brush = self.heap.allocate(record.len());
        self.heap.write(piece.brush.address, &record);
        piece.words[0] = faded(Color::BLACK, opacity) | piece.brush.address;
        piece.words[1] |= HAS_BRUSH;
        true
    }

    fn tile_record(&mut self, piece: &mut Piece, brush: &TileBrush, painted: Rect, site: &Site) -> Option<Vec<Texel>> {
        let TilePlacement { source, source_to_brush, tile, brush_to_local } = TilePlacement::new(brush, painted);
        let brush_to_tile = to_unit_square(tile)?;
        let local_to_tile = brush_to_tile * invert(brush_to_local)?;
        let source_to_tile = brush_to_tile * source_to_brush;
        let tile_to_source = invert(source_to_tile)?;
        let unit = Rect::from_size(DVec2::ONE);

        // What of the source is shown, and what the texture holds.
        let (shown, held) = match &brush.source {
            TileSource::Bitmap(bitmap) => {
                let shown = source.intersection(brush.source.bounds())?;
                piece.image = Some(self.images.lease_bitmap(&self.context, bitmap, &mut self.uploaded));
                (shown, brush.source.bounds())
            }
            TileSource::Drawing(drawing) => {
                let shown = source.intersection(unit.transformed(tile_to_source))?;
                let to_pixels = (site.to_space * brush_to_local * source_to_brush).matrix2;
                let size = shown.size() * DVec2::new(to_pixels.x_axis.length(), to_pixels.y_axis.length());
                piece.image = Some(self.images.lease_drawing(&self.context, drawing, shown, size));
                piece.keep_scale(site);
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
        let asked_for = if repeats == 0 { self.bounds_of(piece).transformed(local_to_tile) } else { unit };
        let covered = Rect {
            min: DVec2::select(covered.min.cmple(asked_for.min + ROUNDING), DVec2::splat(-OPEN_SIDE), covered.min),
            max: DVec2::select(covered.max.cmpge(asked_for.max - ROUNDING), DVec2::splat(OPEN_SIDE), covered.max),
        };

        let flags = TILE | repeats | if brush.sampling == Sampling::Pixelated { PIXELATED } else { 0 };
        let pair = |a: DVec2, b: DVec2| floats([a.x, a.y, b.x, b.y]);
        let limits = shown.transformed(source_to_texture);
        let mut record = placement(near_origin(local_to_tile * piece.to_local, repeats), [flags, 0]).to_vec();
        record.push(pair(limits.min, limits.max));
        record.push(pair(to_texture.matrix2.diagonal(), to_texture.translation));
        record.push(pair(covered.min, covered.max));
        Some(record)
    }

    /// A local box round the piece's outline.
    fn bounds_of(&self, piece: &Piece) -> Rect {
        match piece.shape {
            super::Shape::Mesh { lease, .. } => self.meshes.get(lease).bounds.transformed(piece.to_local),
            #[cfg(feature = "text")]
            super::Shape::Glyphs(_) => Rect::default().inflated(f32::MAX.into()),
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
