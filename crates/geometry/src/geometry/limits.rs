//! Telling whether a geometry is past a limit on exactness, and what stands in for it then.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;

use super::Geometry;
use super::cache::HOST_TOLERANCE;
use super::recipe::Recipe;
use crate::outline::Outline;
use crate::outline::boolean::Combine;
use crate::outline::effort::effort_of_edges;
use crate::outline::normalize::{may_be_tangled, normalize_simple};
use crate::outline::raster::raster_overlay;
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::limit::{
    CROSSINGS_PER_EDGE, EDGES_PER_SEGMENT, Limit, MOST_BOUNDARY_EDGES, MOST_CROSSINGS, MOST_HOST_UNITS, WIDEST_PEN,
};
use crate::plane::precision::MAX_COORDINATE;
use crate::plane::transform::max_scale;
use crate::region::stroke::Stroke;
use crate::stroke::stroker::Stroker;
use crate::stroke::style::{LineCap, LineJoin, StrokeStyle};

/// The tolerance, as a share of the size, at which crossings are counted and a grid is filled.
const ROUGH: f64 = 1.0 / 2048.0;

/// A combination is checked for crossings only if each side has this many segments, and neither has this many times the
/// other's, so that one more link of a chain does not cost the whole chain.
const FEWEST_TO_TANGLE: usize = 1024;
const MOST_UNEVEN: usize = 64;

impl Geometry {
    /// The limit that makes this geometry approximate when it is magnified by `scale`, if there is one.
    ///
    /// Within the [limits](crate#limits), which lie far above real drawings, all is exact to 0.01 after that scale.
    /// The polygons that a query returns remember a limit that it met. It takes about as long as reading the segments.
    ///
    /// ```
    /// use silverpoint_geometry::{Geometry, Limit};
    ///
    /// let disc = Geometry::ellipse((0.0, 0.0), (100.0, 100.0));
    /// assert_eq!(disc.exceeded_limit(1e6), None);
    /// assert_eq!(disc.exceeded_limit(1e12), Some(Limit::Precision));
    /// ```
    pub fn exceeded_limit(&self, scale: f64) -> Option<Limit> {
        self.limit_on_hits(scale).or_else(|| self.limit_on_boundary(scale.abs()))
    }

    /// As [`exceeded_limit`](Self::exceeded_limit), leaving out what does not affect drawing and hits.
    #[doc(hidden)]
    pub fn limit_on_hits(&self, scale: f64) -> Option<Limit> {
        let (magnitude, scale) = (self.outer_bounds()?.magnitude().max_element(), scale.abs());
        if magnitude * scale > MOST_HOST_UNITS || magnitude > MAX_COORDINATE {
            return Some(Limit::Precision);
        }
        let as_operand = |part: &Self| {
            let is_endless = || part.rough_stroke().is_some_and(|stroke| part.has_endless_boundary(&stroke));
            part.limit_on_hits(scale).or_else(|| is_endless().then_some(Limit::Boundary))
        };
        self.0.summary.limit.or_else(|| match &self.0.recipe {
            Recipe::Stroke { source, style, transform } => {
                let scale = scale * max_scale(*transform);
                let is_too_fine = || {
                    Stroker::new(style, 0.0)
                        .has_too_fine_dashes(|| self.rough_stroke().map_or(0.0, |stroke| stroke.length()))
                };
                if style.thickness * scale > WIDEST_PEN || is_too_fine() {
                    return Some(Limit::Precision);
                }
                source.limit_on_lines(scale, !style.dashes.is_empty())
            }
            _ if self.links().any(Self::is_tangled) => Some(Limit::Crossings),
            Recipe::Path { .. } => None,
            Recipe::Group(parts) => parts.iter().find_map(as_operand),
            Recipe::Combined { .. } => {
                self.links().find_map(|link| as_operand(link.as_combined().map_or(link, |(_, operand, _)| operand)))
            }
        })
    }

    /// The limit on what a pen follows.
    fn limit_on_lines(&self, scale: f64, is_dashed: bool) -> Option<Limit> {
        match &self.0.recipe {
            Recipe::Path { .. } => None,
            Recipe::Group(parts) => parts.iter().find_map(|part| part.limit_on_lines(scale, is_dashed)),
            Recipe::Combined { .. } if !is_dashed => self.limit_on_hits(scale),
            _ => self.exceeded_limit(scale),
        }
    }

    fn limit_on_boundary(&self, scale: f64) -> Option<Limit> {
        self.outer_bounds()?;
        let (tolerance, stroke) = (self.tolerance_within(HOST_TOLERANCE / scale), self.rough_stroke());
        let is_endless = stroke.as_ref().is_some_and(|stroke| self.has_endless_boundary(stroke));
        (is_endless || self.affordable(stroke.as_ref(), tolerance) > tolerance).then_some(Limit::Boundary)
    }

    fn rough_stroke(&self) -> Option<Stroke> {
        self.pen_stroke(self.size() * ROUGH)
    }

    /// Whether a stroke has too many dashes or crossings for its boundary to be listed at any tolerance.
    pub(super) fn has_endless_boundary(&self, stroke: &Stroke) -> bool {
        stroke.dash_count() > StrokeStyle::MAX_DASHES as f64 || self.is_tangled()
    }

    /// At most how many edges the round joins and dash caps of a stroke take.
    pub(super) fn turning_edges(&self, stroke: &Stroke, tolerance: f64) -> f64 {
        let Some((_, style, transform)) = self.as_stroke().filter(|_| self.is_curved()) else { return 0.0 };
        let joins = if style.join == LineJoin::Round { self.segment_count() as f64 } else { 0.0 };
        let caps = if style.dash_cap == LineCap::Round { 2.0 * stroke.dash_count() } else { 0.0 };
        (joins + caps) * PI * (style.thickness * max_scale(transform) / 16.0 / tolerance).sqrt()
    }

    /// `tolerance`, or a coarser one if the whole boundary would have too many edges at that.
    fn affordable(&self, stroke: Option<&Stroke>, tolerance: f64) -> f64 {
        let edges = self.curve_edges(tolerance) + stroke.map_or(0.0, |stroke| self.turning_edges(stroke, tolerance));
        let excess = edges / (MOST_BOUNDARY_EDGES + EDGES_PER_SEGMENT * self.segment_count() as f64);
        // What is approximate anyway should not take long as well.
        if excess > 1.0 { (tolerance * excess * excess * 1024.0).min(f64::MAX) } else { tolerance }
    }

    /// What stands in for the whole boundary, if that is past its limit.
    pub(super) fn coarse_outline(&self, tolerance: f64) -> Option<Outline> {
        let stroke = self.pen_stroke(tolerance);
        let coarser = self.affordable(stroke.as_ref(), tolerance);
        let (rings, tolerance) = match stroke {
            Some(stroke) if stroke.dash_count() > StrokeStyle::MAX_DASHES as f64 => {
                let (source, style, transform) = self.as_stroke()?;
                let solid =
                    source.stroked(&style.clone().with_dashes([])).transformed(transform).outline_within(tolerance);
                (solid.rings.clone(), solid.tolerance())
            }
            Some(_) if self.is_tangled() => {
                let stroke = self.rough_stroke()?;
                let rings = stroke.spines().rings(&stroke.stroker.pen);
                (stroke.finished(raster_overlay(&rings, &Rings::default(), Combine::Union, FillRule::Nonzero)), coarser)
            }
            _ if coarser > tolerance => (self.resolve(coarser).outline().rings.clone(), coarser),
            _ => return None,
        };
        Some(Outline::new(rings, tolerance).past(Some(Limit::Boundary)))
    }

    /// Whether its lines are past the limit on crossings. Of a chain, only the last link's two sides are asked.
    pub(super) fn is_tangled(&self) -> bool {
        let may_be = match self.as_combined() {
            Some((a, b, _)) => {
                let [a, b] = [a, b].map(Self::segment_count);
                a.min(b) >= FEWEST_TO_TANGLE.max(a.max(b) / MOST_UNEVEN)
            }
            None => true,
        };
        let edges = self.segment_count().saturating_add(self.curve_edges(self.size() * ROUGH) as usize);
        may_be
            && may_be_tangled(edges)
            && self.0.cache.is_tangled(|| {
                let mut edges = Vec::new();
                self.add_lines(self.size() * ROUGH, DAffine2::IDENTITY, &mut FxHashSet::default(), &mut edges);
                let is_simple = || {
                    let mut rings = Rings::default();
                    self.is_path()
                        && self.pool(self.size() * ROUGH, &mut rings, &|_| None).is_some()
                        && normalize_simple(rings, self.fill_rule()).is_ok()
                };
                effort_of_edges(&edges) > MOST_CROSSINGS + CROSSINGS_PER_EDGE * edges.len() && !is_simple()
            })
    }

    /// Adds the edges of all the figures that it is made from, once for each place that they are in.
    fn add_lines(
        &self,
        tolerance: f64,
        transform: DAffine2,
        seen: &mut FxHashSet<(u64, [u64; 6])>,
        edges: &mut Vec<[DVec2; 2]>,
    ) {
        if !seen.insert((self.id(), transform.to_cols_array().map(f64::to_bits))) {
            return;
        }
        match &self.0.recipe {
            Recipe::Path { path, .. } => {
                for figure in path.figures() {
                    let mut at = transform.transform_point2(figure.start);
                    for curve in (0..figure.link_count()).map(|link| figure.link(link).transformed(transform)) {
                        curve.flatten(tolerance, |t| edges.push([std::mem::replace(&mut at, curve.point(t)), at]));
                    }
                }
            }
            Recipe::Group(parts) => parts.iter().for_each(|part| part.add_lines(tolerance, transform, seen, edges)),
            Recipe::Stroke { source, transform: own, .. } => source.add_lines(tolerance, transform * *own, seen, edges),
            Recipe::Combined { .. } => {
                let parts = self.links().map(|link| link.as_combined().map_or(link, |(_, operand, _)| operand));
                parts.for_each(|part| part.add_lines(tolerance, transform, seen, edges));
            }
        }
    }

    /// What stands in for a fill or a combination that is past the limit on crossings.
    pub(super) fn rounded_to_grid(&self) -> Outline {
        let tolerance = self.size() * ROUGH;
        let rings = match self.as_combined() {
            Some((a, b, how)) => {
                let [a, b] = [a, b].map(|side| side.outline_within(tolerance));
                raster_overlay(&a.rings, &b.rings, how, FillRule::Nonzero)
            }
            None => {
                let mut rings = Rings::default();
                self.pool(tolerance, &mut rings, &|part| Some(part.outline_within(tolerance)));
                raster_overlay(&rings, &Rings::default(), Combine::Union, self.fill_rule())
            }
        };
        Outline::new(rings, 0.0).past(Some(Limit::Crossings))
    }
}
