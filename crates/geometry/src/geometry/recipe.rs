//! How a geometry was made, which is all that is kept of it: rings are made from this for each tolerance.

use std::f64::consts::{SQRT_2, TAU};

use glam::DAffine2;

use super::Geometry;
use crate::outline::boolean::Combine;
use crate::outline::normalize::{combine, normalize};
use crate::outline::rings::Rings;
use crate::path::figure::{Figure, figure_bounds};
use crate::path::primitive::Primitive;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::{is_invertible, max_scale};
use crate::stroke::spine::{Precision, Spine};
use crate::stroke::stroke;
use crate::stroke::style::{LineCap, LineJoin, StrokeStyle};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Recipe {
    Path {
        figures: Box<[Figure]>,
        primitive: Option<Primitive>,
    },
    /// Pooled figures, where some part is not a path.
    Group(Box<[Geometry]>),
    Combined {
        a: Geometry,
        b: Geometry,
        how: Combine,
    },
    Stroke {
        source: Geometry,
        style: Box<StrokeStyle>,
        transform: DAffine2,
    },
}

/// What is known about a geometry without flattening it.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// Tight for a path; `None` if there is nothing, or something that is not finite.
    pub(crate) outer_bounds: Option<Rect>,
    /// About the longer side of the tight box.
    pub(crate) size: f64,
    pub(crate) segments: usize,
    /// Flattening gives about `bend / √tolerance` edges; 0 if all tolerances give the same.
    pub(crate) bend: f64,
    /// How many recipes other than paths must be followed to make this one.
    pub(crate) steps: u32,
    pub(crate) finite: bool,
}

impl Summary {
    const NOTHING: Self = Self { outer_bounds: None, size: 0.0, segments: 0, bend: 0.0, steps: 1, finite: true };

    fn of_path(figures: &[Figure], primitive: Option<Primitive>) -> Self {
        let outer_bounds = figure_bounds(figures, DAffine2::IDENTITY);
        Self {
            outer_bounds,
            size: outer_bounds.unwrap_or_default().size().max_element(),
            segments: figures.iter().map(|figure| figure.segments.len()).sum(),
            bend: figures.iter().flat_map(Figure::curves).map(|curve| curve.bend()).sum(),
            steps: 0,
            finite: figures.iter().all(Figure::is_finite) && primitive.is_none_or(Primitive::is_finite),
        }
    }

    fn and(self, part: &Geometry) -> Self {
        let part = part.0.summary;
        Self {
            outer_bounds: Rect::around(self.outer_bounds, part.outer_bounds),
            size: self.size.max(part.size),
            segments: self.segments.saturating_add(part.segments),
            bend: self.bend + part.bend,
            steps: self.steps.saturating_add(part.steps),
            finite: self.finite && part.finite,
        }
    }

    fn stroked(self, style: &StrokeStyle, transform: DAffine2) -> Self {
        let is_one_line = self.segments <= 1 && self.bend == 0.0;
        let radius = style.thickness.max(0.0) / 2.0;
        let mitered = matches!(style.join, LineJoin::Miter | LineJoin::MiterOrBevel) && !is_one_line;
        // The corners of a cut miter lie beside its tip.
        let reach = radius * if mitered { style.miter_limit.max(1.0).hypot(1.0) } else { SQRT_2 };
        let round = self.bend > 0.0 || style.join == LineJoin::Round || style.has_cap(LineCap::Round);
        let turning = if round { TAU * (radius / 8.0).sqrt() } else { 0.0 };
        let covered = self.outer_bounds.filter(|_| radius > 0.0 && is_invertible(transform));
        Self {
            outer_bounds: covered.map(|bounds| clamp_box(bounds.inflated(reach)).transformed(transform)),
            size: (self.size + 2.0 * radius) * max_scale(transform),
            bend: (2.0 * self.bend + turning) * max_scale(transform).sqrt(),
            finite: self.finite && style.is_finite() && transform.is_finite(),
            ..self
        }
    }
}

impl Recipe {
    pub(crate) fn summarize(&self) -> Summary {
        let summary = match self {
            Self::Path { figures, primitive } => Summary::of_path(figures, *primitive),
            Self::Group(parts) => parts.iter().fold(Summary::NOTHING, Summary::and),
            Self::Combined { a, b, .. } => Summary::NOTHING.and(a).and(b),
            Self::Stroke { source, style, transform } => Summary::NOTHING.and(source).stroked(style, *transform),
        };
        // Finite numbers can still describe a curve that overflows.
        let finite = summary.finite && summary.outer_bounds.is_none_or(Rect::is_finite);
        Summary { outer_bounds: summary.outer_bounds.filter(|_| finite), finite, ..summary }
    }

    pub(crate) fn transformed(&self, by: DAffine2) -> Self {
        match self {
            Self::Path { figures, .. } => {
                Self::Path { figures: figures.iter().map(|figure| figure.transformed(by)).collect(), primitive: None }
            }
            Self::Group(parts) => Self::Group(parts.iter().map(|part| part.transformed(by)).collect()),
            Self::Combined { a, b, how } => Self::Combined { a: a.transformed(by), b: b.transformed(by), how: *how },
            Self::Stroke { source, style, transform } => {
                Self::Stroke { source: source.clone(), style: style.clone(), transform: by * *transform }
            }
        }
    }
}

impl Geometry {
    /// The true boundary of the interior, within `tolerance`.
    pub(crate) fn boundary(&self, tolerance: f64) -> Rings {
        if self.outer_bounds().is_none() {
            return Rings::default();
        }
        match &self.0.recipe {
            Recipe::Path { .. } | Recipe::Group(_) => {
                let mut rings = Rings::default();
                self.pool(tolerance, &mut rings);
                normalize(rings, self.fill_rule())
            }
            Recipe::Combined { a, b, how } => combine(&a.boundary(tolerance), &b.boundary(tolerance), *how),
            Recipe::Stroke { source, style, transform } => {
                let spines = |precision, spines: &mut _| add_spines(source, style, precision, spines);
                let covered = stroke(source.segment_count(), spines, style, tolerance / max_scale(*transform));
                if *transform == DAffine2::IDENTITY {
                    return covered;
                }
                let mut rings = Rings::default();
                rings.add_transformed(&covered, *transform);
                normalize(rings, self.fill_rule())
            }
        }
    }

    /// Adds the filled figures to `rings`, as they are.
    fn pool(&self, tolerance: f64, rings: &mut Rings) {
        match &self.0.recipe {
            Recipe::Path { figures, .. } => {
                for figure in figures.iter().filter(|figure| figure.filled) {
                    rings.push(figure.start);
                    figure.curves().for_each(|curve| curve.flatten(tolerance, |t| rings.push(curve.point(t))));
                    rings.close();
                }
            }
            Recipe::Group(parts) => parts.iter().for_each(|part| part.pool(tolerance, rings)),
            _ => self.boundary(tolerance).iter().for_each(|ring| rings.add(ring.iter().copied())),
        }
    }
}

fn add_spines(source: &Geometry, style: &StrokeStyle, precision: Precision, spines: &mut Vec<Spine>) {
    let caps = [style.start_cap, style.end_cap];
    match &source.0.recipe {
        Recipe::Path { figures, .. } => {
            spines.extend(figures.iter().map(|figure| Spine::along_figure(figure, caps, precision)));
        }
        Recipe::Group(parts) => parts.iter().for_each(|part| add_spines(part, style, precision, spines)),
        Recipe::Combined { .. } | Recipe::Stroke { .. } => {
            let outline = source.flatten(precision.distance);
            spines.extend(outline.rings().map(|ring| Spine::along_ring(ring, outline.tolerance(), precision)));
        }
    }
}
