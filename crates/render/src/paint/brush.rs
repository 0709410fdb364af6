//! Writes brushes as `shaders/src/brush.wgsl` reads them.

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{TilePlacement, invert};
use silverpoint_scene::{Brush, Color, Gradient, GradientShape, Sampling, Spread, TileBrush, TileMode, TileSource};

use super::{Fit, HAS_BRUSH, Painter, Piece, Site};
use crate::gpu::Features;
use crate::heap::{Texel, floats, placement};

const REPEAT_X: u32 = 1;
const REPEAT_Y: u32 = 2;
const REFLECT_X: u32 = 4;
const REFLECT_Y: u32 = 8;
const RADIAL: u32 = 16;
const TILE: u32 = 32;
const PIXELATED: u32 = 64;
/// A side of a tile that nothing painted lies beyond is moved this many tiles away, so as not to fade the edge twice.
const OPEN_SIDE: f64 = 1e6;
/// What rounding may leave between sides that are meant to coincide, in tiles.
const ROUNDING: f64 = 1e-9;

pub(super) fn is_invisible(brush: &Brush) -> bool {
    matches!(brush, Brush::Solid { color, opacity } if color.a == 0 || *opacity <= 0.0)
}

fn pack(color: Color, opacity: f64) -> u32 {
    u32::from_le_bytes([color.r, color.g, color.b, (f64::from(color.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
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
                let stops = sorted_stops(gradient);
                let Some(&(_, last)) = stops.last() else { return false };
                // A gradient without extent is its last colour, as in SVG.
                let Some(record) = gradient_record(gradient, &stops, painted, piece.to_local) else {
                    piece.words[0] = faded(last, gradient.opacity);
                    return true;
                };
                piece.features |= Features::GRADIENTS;
                (record, gradient.opacity)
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
                if let Fit::Level = piece.fit {
                    piece.fit = Fit::scale_of((site.to_space * piece.to_local).matrix2);
                }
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
fn near_origin(mut to_brush: DAffine2, flags: u32) -> DAffine2 {
    for (axis, repeats) in [REPEAT_X | REFLECT_X, REPEAT_Y | REFLECT_Y].into_iter().enumerate() {
        if flags & repeats != 0 {
            to_brush.translation[axis] %= 2.0;
        }
    }
    to_brush
}

fn sorted_stops(gradient: &Gradient) -> Vec<(f64, Color)> {
    let mut stops = gradient.stops.clone();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    stops
}

fn gradient_record(
    gradient: &Gradient,
    stops: &[(f64, Color)],
    painted: Rect,
    to_local: DAffine2,
) -> Option<Vec<Texel>> {
    let (unit_to_shape, focus) = match gradient.shape {
        GradientShape::Linear { start, end } => (DAffine2::from_cols(end - start, (end - start).perp(), start), None),
        GradientShape::Radial { center, radii, origin } => {
            let radii = radii.abs();
            (DAffine2::from_mat2_translation(DMat2::from_diagonal(radii), center), Some((origin - center) / radii))
        }
        _ => return None,
    };
    let to_brush = invert(gradient.to_local(painted) * unit_to_shape)? * to_local;
    let spread = match gradient.spread {
        Spread::Repeat => REPEAT_X,
        Spread::Reflect => REFLECT_X,
        _ => 0,
    };
    let (to_brush, flags) =
        if focus.is_some() { (to_brush, spread | RADIAL) } else { (near_origin(to_brush, spread), spread) };

    // Past the ends of the gradient its colours are those at offsets 0 and 1, whatever stops lie further out.
    let span = |(from, first): (f64, Color), (to, second): (f64, Color)| {
        let at = |offset: f64| {
            let share = if to > from { (offset - from) / (to - from) } else { f64::from(offset > from) };
            let [a, b] = [first, second].map(|color| pack(color, 1.0).to_le_bytes().map(f64::from));
            u32::from_le_bytes(std::array::from_fn(|i| (a[i] + (b[i] - a[i]) * share + 0.5) as u8))
        };
        let [start, end] = [from, to].map(|offset| offset.clamp(0.0, 1.0));
        let last = if to > from { at(end) } else { pack(second, 1.0) };
        [(start as f32).to_bits(), (end as f32).to_bits(), at(start), last]
    };
    let mut spans: Vec<_> = (stops.windows(2).filter(|pair| pair[1].0 >= 0.0 && pair[0].0 <= 1.0))
        .map(|pair| span(pair[0], pair[1]))
        .collect();
    if spans.is_empty() {
        let only = stops.iter().find(|stop| stop.0 >= 0.0).or(stops.last())?.1;
        spans.push(span((0.0, only), (1.0, only)));
    }
    let focus = focus.unwrap_or_default();
    let head = placement(to_brush, [flags, spans.len() as u32]);
    Some(head.into_iter().chain([floats([focus.x, focus.y, 0.0, 0.0])]).chain(spans).collect())
}
