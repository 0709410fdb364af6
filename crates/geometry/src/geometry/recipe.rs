//! How a geometry was made, which is all that is kept of it: a region is made from this for each tolerance.

use std::f64::consts::{SQRT_2, TAU};

use glam::{DAffine2, DVec2};

use super::Geometry;
use crate::outline::boolean::Combine;
use crate::path::figure::{Figure, figure_bounds};
use crate::path::primitive::Primitive;
use crate::path::shared::Path;
use crate::plane::limit::Limit;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::transform::{is_invertible, max_scale};
use crate::stroke::style::{LineCap, LineJoin, StrokeStyle};

#[derive(Clone)]
pub(crate) enum Recipe {
    Path {
        path: Path,
        origin: Option<Origin>,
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

/// What a path's figures do not tell.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Primitive(Primitive),
    /// It has only a point, which is no figure but is where one would start.
    Point(DVec2),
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
    /// How deep they lie in each other, where a chain of combinations counts once.
    pub(crate) nesting: u32,
    /// How deep strokes lie in each other with no combination between them.
    pub(crate) pens: u32,
    pub(crate) finite: bool,
    /// The limit that made some of its figures approximate.
    pub(crate) limit: Option<Limit>,
}

impl Summary {
    const NOTHING: Self = Self {
        outer_bounds: None,
        size: 0.0,
        segments: 0,
        bend: 0.0,
        steps: 1,
        nesting: 0,
        pens: 0,
        finite: true,
        limit: None,
    };

    fn of_path(figures: &[Figure]) -> Self {
        let outer_bounds = figure_bounds(figures, DAffine2::IDENTITY);
        Self {
            outer_bounds,
            size: outer_bounds.unwrap_or_default().size().max_element(),
            segments: figures.iter().map(|figure| figure.segments.len()).sum(),
            bend: figures.iter().flat_map(Figure::curves).map(|curve| curve.bend()).sum(),
            steps: 0,
            finite: figures.iter().all(Figure::is_finite),
            ..Self::NOTHING
        }
    }

    /// That of a path with one more stretch.
    pub(crate) fn extended(self, more: &Figure) -> Self {
        let all = self.with(Self::of_path(std::slice::from_ref(more)));
        Self { size: all.outer_bounds.unwrap_or_default().size().max_element(), ..all }.checked()
    }

    fn checked(self) -> Self {
        // Finite numbers can still describe a curve that overflows.
        let finite = self.finite && self.outer_bounds.is_none_or(Rect::is_finite);
        Self { outer_bounds: self.outer_bounds.filter(|_| finite), finite, ..self }
    }

    fn and(self, part: &Geometry) -> Self {
        self.with(Self { nesting: part.0.summary.nesting + 1, ..part.0.summary })
    }

    fn with(self, part: Self) -> Self {
        Self {
            outer_bounds: Rect::around(self.outer_bounds, part.outer_bounds),
            size: self.size.max(part.size),
            segments: self.segments.saturating_add(part.segments),
            bend: self.bend + part.bend,
            steps: self.steps.saturating_add(part.steps),
            nesting: self.nesting.max(part.nesting),
            pens: self.pens.max(part.pens),
            finite: self.finite && part.finite,
            limit: self.limit.or(part.limit),
        }
    }

    fn stroked(self, style: &StrokeStyle, transform: DAffine2) -> Self {
        let is_one_line = self.segments <= 1 && self.bend == 0.0;
        let radius = style.thickness.max(0.0) / 2.0;
        let reach = if is_one_line { radius * SQRT_2 } else { style.reach() };
        let round = self.bend > 0.0 || style.join == LineJoin::Round || style.has_cap(LineCap::Round);
        let turning = if round { TAU * (radius / 8.0).sqrt() } else { 0.0 };
        let covered = self.outer_bounds.filter(|_| radius > 0.0 && is_invertible(transform));
        Self {
            outer_bounds: covered.map(|bounds| clamp_box(bounds.inflated(reach)).transformed(transform)),
            size: (self.size + 2.0 * radius) * max_scale(transform),
            bend: (2.0 * self.bend + turning) * max_scale(transform).sqrt(),
            pens: self.pens + 1,
            finite: self.finite && style.is_finite() && transform.is_finite(),
            ..self
        }
    }
}

impl Recipe {
    pub(crate) fn summarize(&self) -> Summary {
        let summary = match self {
            Self::Path { path, origin } => {
                let summary = Summary::of_path(path.figures());
                let is_finite =
                    if let Some(Origin::Primitive(primitive)) = origin { primitive.is_finite() } else { true };
                Summary { finite: summary.finite && is_finite, ..summary }
            }
            Self::Group(parts) => parts.iter().fold(Summary::NOTHING, Summary::and),
            Self::Combined { a, b, how } => {
                let both = Summary::NOTHING.with(a.0.summary).and(b);
                let outer_bounds = match how {
                    Combine::Union | Combine::Xor => both.outer_bounds,
                    Combine::Intersect => a.outer_bounds().zip(b.outer_bounds()).and_then(|(a, b)| a.intersection(b)),
                    Combine::Exclude => a.outer_bounds(),
                };
                Summary { outer_bounds, pens: 0, ..both }
            }
            Self::Stroke { source, style, transform } => Summary::NOTHING.and(source).stroked(style, *transform),
        };
        summary.checked()
    }
}
