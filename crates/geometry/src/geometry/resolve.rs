//! From how a geometry was made to its region at one tolerance: whole if that is cheap, and otherwise in pieces.
//!
//! The sizes here only choose between the two, which give the same answers.

use std::sync::Arc;

use super::Geometry;
use super::recipe::Recipe;
use crate::outline::Outline;
use crate::outline::boolean::{Combine, overlay};
use crate::outline::effort::effort;
use crate::outline::normalize::try_normalize;
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;
use crate::region::operand::{Operand, Source};
use crate::region::stroke::{Stroke, Track};
use crate::region::tiles::{Operation, Tile};
use crate::region::{Form, Region};
use crate::stroke::stroker::Line;

/// The most edges from curves that are made at once, besides [`WHOLE_EDGES_PER_SEGMENT`].
const WHOLE_EDGES: f64 = 16_384.0;
const WHOLE_EDGES_PER_SEGMENT: f64 = 16.0;

/// The most effort for resolving a fill at once, besides [`WHOLE_EFFORT_PER_EDGE`].
const WHOLE_EFFORT: usize = 50_000;
const WHOLE_EFFORT_PER_EDGE: usize = 6;

/// The most segments and dashes of a stroke that is united at once.
const WHOLE_STROKE: f64 = 256.0;

/// The most operations that a combination is resolved at once with. A longer chain is likely to grow further.
const WHOLE_STEPS: u32 = 4;

impl Geometry {
    /// `tolerance` is 0 if nothing is curved.
    pub(super) fn resolve(&self, tolerance: f64) -> Region {
        let Some(bounds) = self.outer_bounds() else { return Outline::default().into() };
        let whole = |rings| Region::from(Outline::new(rings, tolerance).past(self.0.summary.limit));
        let has_few_edges =
            self.curve_edges(tolerance) <= WHOLE_EDGES + WHOLE_EDGES_PER_SEGMENT * self.segment_count() as f64;
        let form = if let Some(stroke) = self.pen_stroke(tolerance) {
            let is_small = has_few_edges && stroke.is_settled() && self.segment_count() as f64 <= WHOLE_STROKE;
            if is_small
                && stroke.dash_count() <= WHOLE_STROKE
                && self.turning_edges(&stroke, tolerance) <= WHOLE_EDGES
                && let Some(rings) = stroke.spines().unite_at_once(&stroke.stroker.pen)
            {
                return whole(stroke.finished(rings));
            }
            Form::Stroke(Arc::new(stroke), Default::default())
        } else if has_few_edges && let Some(rings) = self.boundary_at_once(tolerance) {
            return whole(rings);
        } else if self.is_tangled() {
            return self.rounded_to_grid().into();
        } else {
            Form::Tiles(self.tiles(bounds, tolerance))
        };
        // The geometry itself would keep itself alive through its cache.
        let (recipe, fill_rule, summary) = (self.0.recipe.clone(), self.fill_rule(), self.0.summary);
        let coarse = move || Self::with_summary(recipe.clone(), fill_rule, summary, None).coarse_outline(tolerance);
        Region::in_pieces(form, clamp_box(bounds), tolerance, Box::new(coarse))
    }

    /// About how many edges its curves take.
    pub(super) fn curve_edges(&self, tolerance: f64) -> f64 {
        if self.is_curved() { self.0.summary.bend / tolerance.sqrt() } else { 0.0 }
    }

    /// The true boundary of a fill or a combination, unless it is large or crosses itself often.
    fn boundary_at_once(&self, tolerance: f64) -> Option<Rings> {
        let most = |edges: usize| WHOLE_EFFORT + WHOLE_EFFORT_PER_EDGE * edges;
        if let Some((a, b, how)) = self.as_combined() {
            if self.0.summary.steps > WHOLE_STEPS {
                return None;
            }
            let (Region::Whole(a), Region::Whole(b)) = (a.resolve_within(tolerance), b.resolve_within(tolerance))
            else {
                return None;
            };
            let is_cheap =
                (a.edge_count() + b.edge_count()) as f64 <= WHOLE_EDGES && effort(&[&a.rings, &b.rings]) <= most(0);
            return is_cheap.then(|| overlay(&a.rings, &b.rings, how, FillRule::Nonzero));
        }
        let mut rings = Rings::default();
        self.pool(tolerance, &mut rings, &|part| match part.resolve_within(tolerance) {
            Region::Whole(outline) => Some(outline),
            Region::Pieces(_) => None,
        })?;
        let most = most(rings.edge_count());
        try_normalize(rings, self.fill_rule(), most).ok()
    }

    /// Adds the filled figures to `rings` as they are, and the `outline` of each stroke and combination among them.
    pub(super) fn pool(
        &self,
        tolerance: f64,
        rings: &mut Rings,
        outline: &dyn Fn(&Self) -> Option<Arc<Outline>>,
    ) -> Option<()> {
        match &self.0.recipe {
            Recipe::Path { path, .. } => rings.add_path(path, tolerance),
            Recipe::Group(parts) => parts.iter().try_for_each(|part| part.pool(tolerance, rings, outline))?,
            _ => rings.append(&outline(self)?.rings),
        }
        Some(())
    }

    /// `None` if it is no stroke.
    pub(super) fn pen_stroke(&self, tolerance: f64) -> Option<Stroke> {
        let (source, style, transform) = self.as_stroke()?;
        let (tolerance, mut tracks) = (tolerance / max_scale(transform), Vec::new());
        source.add_tracks(tolerance / 2.0, style.dashes.iter().all(|&length| length == 0.0), &mut tracks);
        Some(Stroke::new(style, tolerance, tracks, transform))
    }

    fn add_tracks(&self, tolerance: f64, is_solid: bool, tracks: &mut Vec<Track>) {
        match &self.0.recipe {
            Recipe::Path { path, .. } => {
                tracks.push(Track::Line(Line { path: path.clone(), smoothing: 0.0, has_caps: true }))
            }
            Recipe::Group(parts) => parts.iter().for_each(|part| part.add_tracks(tolerance, is_solid, tracks)),
            Recipe::Combined { .. } | Recipe::Stroke { .. } => {
                let region = self.region_within(tolerance);
                tracks.push(match region.tiles() {
                    Some(root) if is_solid => Track::Tiles(root.clone()),
                    _ => Track::Line(Line::round(region.outline(), None)),
                });
            }
        }
    }

    /// The tiles of a fill or a combination. A chain goes on from the latest of its links that has tiles.
    fn tiles(&self, bounds: Rect, tolerance: f64) -> Arc<Tile> {
        let (mut later, mut base, mut known) = (Vec::new(), self, None);
        while known.is_none()
            && let Some((a, b, how)) = base.as_combined().filter(|_| !base.is_tangled())
        {
            later.push((how, b));
            base = a;
            known = a
                .as_combined()
                .and_then(|_| a.take_over_tiles(tolerance))
                .filter(|root| root.is_root_for(bounds, tolerance));
        }
        let operation =
            |(how, operand): (Combine, &Self)| Arc::new(Operation { how, operand: operand.operand(tolerance) });
        let later = later.into_iter().rev();
        match known {
            Some(root) => later.fold(root, |root, next| root.then(&operation(next))),
            None => {
                let first = match base.0.recipe {
                    Recipe::Path { .. } | Recipe::Group(_) if std::ptr::eq(base, self) => {
                        self.figures_operand(tolerance)
                    }
                    _ => base.operand(tolerance),
                };
                let first = Arc::new(Operation { how: Combine::Union, operand: first });
                Arc::new(Tile::root(bounds, tolerance, std::iter::once(first).chain(later.map(operation)).collect()))
            }
        }
    }

    fn operand(&self, tolerance: f64) -> Operand {
        let source = match &self.0.recipe {
            _ if self.outer_bounds().is_none() => Source::Group(Vec::new()),
            Recipe::Path { .. } | Recipe::Group(_) if !self.is_tangled() => return self.figures_operand(tolerance),
            _ => match self.pen_stroke(self.tolerance_within(tolerance)) {
                Some(stroke) if self.has_endless_boundary(&stroke) => {
                    Source::Region(Region::Whole(self.outline_within(tolerance)))
                }
                Some(stroke) => Source::Stroke(Arc::new(stroke)),
                None => Source::Region(self.region_within(tolerance)),
            },
        };
        Operand::new(source, FillRule::Nonzero, self.outer_bounds().unwrap_or_default())
    }

    /// The figures of a path or a group, as they are.
    fn figures_operand(&self, tolerance: f64) -> Operand {
        let source = match &self.0.recipe {
            Recipe::Path { path, .. } => Source::Path(path.clone(), self.tolerance_within(tolerance)),
            Recipe::Group(parts) => Source::Group(parts.iter().map(|part| part.figures_operand(tolerance)).collect()),
            _ => return self.operand(tolerance),
        };
        Operand::new(source, self.fill_rule(), self.outer_bounds().unwrap_or_default())
    }
}
