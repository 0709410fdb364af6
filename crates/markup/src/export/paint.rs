//! Brushes as colours, gradients and patterns.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, DVec4};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::backend::{TilePlacement, invert};
use silverpoint_scene::{
    Brush, Color, Gradient, GradientShape, Mapping, OutsideOrigin, Spread, TileBrush, TileMode, TileSource,
};

use super::Result;
use super::art::{Group, Ink, Item, Outline, Paint, Pattern, Ramp, Shape};
use super::sketch::{Sketcher, Target, View};

/// How near its rim a gradient's origin is put, in radii, if it lies outside.
const RIM: f64 = 0.999;
const MAX_RINGS: f64 = 256.0;

impl Sketcher<'_> {
    /// `outline` filled with `brush`, whose fractions refer to `painted`.
    pub(super) fn fill(&mut self, outline: Outline, brush: &Brush, painted: Rect, view: View) -> Result<Option<Item>> {
        if let Brush::Tile(tile) = brush
            && tile.mode == TileMode::None
        {
            // Drawn as it is, since viewers turn a pattern into pixels.
            let placement = TilePlacement::new(tile, painted);
            let Some(mut first) = self.tile(tile, &placement, view)? else { return Ok(None) };
            first.transform = placement.brush_to_local * first.transform;
            let clipped = Group {
                clip: Some(outline),
                opacity: tile.opacity.clamp(0.0, 1.0),
                ..Group::new(DAffine2::IDENTITY, vec![first.into()])
            };
            return Ok(Some(clipped.into()));
        }
        Ok(self.paint(brush, painted, view)?.map(|paint| Shape::filled(outline, paint).into()))
    }

    /// `None` if it paints nothing.
    pub(super) fn paint(&mut self, brush: &Brush, painted: Rect, view: View) -> Result<Option<Paint>> {
        let (paint, opacity) = match brush {
            Brush::Solid { color, opacity } => (Some(Paint::from(*color)), f64::from(*opacity)),
            Brush::Gradient(gradient) => (self.ramp(gradient, painted, view), gradient.opacity),
            Brush::Tile(tile) => (self.pattern(tile, painted, view)?, tile.opacity),
            _ => (None, 0.0),
        };
        Ok(paint.map(|paint| Paint { opacity: paint.opacity * opacity.clamp(0.0, 1.0), ..paint }))
    }

    fn ramp(&mut self, gradient: &Gradient, painted: Rect, view: View) -> Option<Paint> {
        let stops = stops_from_0_to_1(gradient)?;
        let (from_unit, focus) = match gradient.shape {
            GradientShape::Linear { start, end } => {
                // Lines of one colour are square to the gradient after it is stretched over the box.
                let stretch = if gradient.mapping == Mapping::Relative { painted.size() } else { DVec2::ONE };
                (DAffine2::from_cols(end - start, ((end - start) * stretch).perp() / stretch, start), None)
            }
            GradientShape::Radial { center, radii, origin } => {
                let mut focus = (origin - center) / radii.abs();
                if gradient.outside_origin == OutsideOrigin::Surround && focus.length() > RIM {
                    if focus.length() > RIM.recip() {
                        self.warn("a gradient's origin lies outside its ellipse, and is moved to its rim");
                    }
                    focus = focus.normalize_or_zero() * RIM;
                }
                (
                    DAffine2::from_mat2_translation(DMat2::from_diagonal(radii.abs()), center),
                    Some((focus, gradient.origin_radius)),
                )
            }
            _ => return None,
        };
        let to_local = gradient.to_local(painted) * from_unit;
        if invert(to_local).is_none() {
            return stops.last().map(|&(_, color)| color.into());
        }
        let mut ramp = Ramp { focus, to_local, stops, spread: gradient.spread };
        if self.target == Target::Pdf && ramp.spread != Spread::Pad {
            ramp = self.ring_by_ring(&ramp, view).unwrap_or(ramp);
        }
        Some(Paint { ink: Ink::Ramp(Rc::new(ramp)), opacity: 1.0 })
    }

    /// A radial gradient with its repetitions written out as far as the view reaches, since PDF's do not repeat.
    fn ring_by_ring(&mut self, ramp: &Ramp, view: View) -> Option<Ramp> {
        let (focus, inner) = ramp.focus?;
        let seen = view.window.transformed(invert(view.to_pixels * ramp.to_local)?);
        let farthest = (seen.min - focus).abs().max((seen.max - focus).abs()).length();
        let needed = (farthest / (1.0 - inner - focus.length()).max(0.0)).ceil();
        if needed > MAX_RINGS {
            self.warn(&format!("PDF has no repeating radial gradient, so one stops after {MAX_RINGS} rings"));
        }
        let rings = needed.clamp(1.0, MAX_RINGS);
        let mut stops = Vec::new();
        for ring in 0..rings as u32 {
            let place = |offset: f64, color| ((f64::from(ring) + offset) / rings, color);
            if ramp.spread == Spread::Reflect && ring % 2 == 1 {
                stops.extend(ramp.stops.iter().rev().map(|&(offset, color)| place(1.0 - offset, color)));
            } else {
                stops.extend(ramp.stops.iter().map(|&(offset, color)| place(offset, color)));
            }
        }
        let (center, radius) = (focus * (1.0 - rings), inner + rings * (1.0 - inner));
        (radius > 0.0).then(|| Ramp {
            focus: Some(((focus - center) / radius, inner / radius)),
            to_local: ramp.to_local * DAffine2::from_scale_angle_translation(DVec2::splat(radius), 0.0, center),
            stops,
            spread: Spread::Pad,
        })
    }

    fn pattern(&mut self, brush: &TileBrush, painted: Rect, view: View) -> Result<Option<Paint>> {
        let placement = TilePlacement::new(brush, painted);
        let (tile, Some(from_local)) = (placement.tile, invert(placement.brush_to_local)) else { return Ok(None) };
        let signs: &[(f64, f64)] = match brush.mode {
            TileMode::FlipX => &[(1.0, 1.0), (-1.0, 1.0)],
            TileMode::FlipY => &[(1.0, 1.0), (1.0, -1.0)],
            TileMode::FlipXY => &[(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)],
            _ => &[(1.0, 1.0)],
        };
        let (mut items, mut size) = (Vec::new(), tile.size());
        for sign in signs.iter().copied().map(DVec2::from) {
            let Some(mut copy) = self.tile(brush, &placement, view)? else { return Ok(None) };
            let far_side = (DVec2::ONE - sign) * tile.size();
            copy.transform = DAffine2::from_mat2_translation(DMat2::from_diagonal(sign), far_side - sign * tile.min)
                * copy.transform;
            items.push(copy.into());
            size = size.max(far_side);
        }
        if brush.mode == TileMode::None {
            // So far apart that only the first one shows.
            size = tile.union(painted.transformed(from_local)).size() * 2.0;
        }
        let to_local = placement.brush_to_local * DAffine2::from_translation(tile.min);
        Ok(Some(Paint { ink: Ink::Pattern(Rc::new(Pattern { size, to_local, items })), opacity: 1.0 }))
    }

    /// The first tile, in the brush's coordinates.
    fn tile(&mut self, brush: &TileBrush, placement: &TilePlacement, view: View) -> Result<Option<Group>> {
        let to_source = invert(placement.source_to_brush);
        let shown =
            to_source.and_then(|to_source| placement.source.intersection(placement.tile.transformed(to_source)));
        let Some(shown) = shown.filter(|shown| shown.size().min_element() > 0.0) else { return Ok(None) };
        let (item, is_whole) = match &brush.source {
            TileSource::Bitmap(bitmap) => (Item::Image(bitmap.clone(), brush.sampling), shown == brush.source.bounds()),
            TileSource::Drawing(drawing) => {
                let scale = max_scale(view.to_pixels * placement.brush_to_local * placement.source_to_brush);
                (Item::Shared(self.drawing(drawing, shown, scale)?), false)
            }
            _ => return Ok(None),
        };
        Ok(Some(Group {
            clip: (!is_whole).then(|| Outline::rect(shown)),
            ..Group::new(placement.source_to_brush, vec![item])
        }))
    }
}

/// The stops in order, with those beyond the ends as the colours that they leave there. `None` if there are none.
fn stops_from_0_to_1(gradient: &Gradient) -> Option<Vec<(f64, Color)>> {
    let mut stops = gradient.stops.clone();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let last = stops.len().checked_sub(1)?;
    let color_at = |offset: f64| {
        let after = stops.partition_point(|stop| stop.0 < offset);
        let ((start, first), (end, second)) = (stops[after.saturating_sub(1)], stops[after.min(last)]);
        let channels = |Color { r, g, b, a }| DVec4::from([r, g, b, a].map(f64::from));
        let share = if end > start { (offset - start) / (end - start) } else { 0.0 };
        let [r, g, b, a] =
            channels(first).lerp(channels(second), share).round().to_array().map(|channel| channel as u8);
        (offset, Color { r, g, b, a })
    };
    let mut within: Vec<_> = stops.iter().copied().filter(|(offset, _)| (0.0..=1.0).contains(offset)).collect();
    if within.first().is_none_or(|first| first.0 > 0.0) {
        within.insert(0, color_at(0.0));
    }
    if within.last().is_none_or(|last| last.0 < 1.0) {
        within.push(color_at(1.0));
    }
    Some(within)
}
