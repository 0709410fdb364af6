//! The shared, immutable shape.

pub(crate) mod cache;
mod recipe;
pub(crate) mod shapes;
mod syntax;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DVec2};

use self::cache::Cache;
use self::recipe::{Recipe, Summary};
use crate::outline::boolean::Combine;
use crate::path::builder::GeometryBuilder;
use crate::path::figure::{Figure, figure_bounds};
use crate::path::fill_rule::FillRule;
use crate::path::primitive::Primitive;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;
use crate::stroke::style::StrokeStyle;

/// A shape: figures with a fill rule, the area that a pen covers, or a combination of shapes.
///
/// A geometry never changes, and cloning it copies one pointer. All clones share the outlines and meshes made
/// from it, so elements that look alike should share one.
///
/// ```
/// use silverpoint_geometry::{Combine, Geometry, Rect};
///
/// let plate = Geometry::rect(Rect::new(0.0, 0.0, 40.0, 40.0));
/// let hole = Geometry::ellipse((20.0, 20.0), (10.0, 10.0));
/// let washer = Geometry::combine(&plate, &hole, Combine::Exclude);
/// assert!(washer.contains((5.0, 5.0)) && !washer.contains((20.0, 20.0)));
/// ```
#[derive(Clone)]
pub struct Geometry(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) id: u64,
    pub(crate) recipe: Recipe,
    pub(crate) fill_rule: FillRule,
    pub(crate) summary: Summary,
    pub(crate) cache: Cache,
}

impl Geometry {
    pub(crate) fn new(recipe: Recipe, fill_rule: FillRule) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Shared { id, summary: recipe.summarize(), recipe, fill_rule, cache: Cache::default() }))
    }

    pub(crate) fn from_figures(figures: Vec<Figure>, fill_rule: FillRule, primitive: Option<Primitive>) -> Self {
        Self::new(Recipe::Path { figures: figures.into(), primitive }, fill_rule)
    }

    /// Starts a geometry that is made one segment at a time.
    pub fn builder() -> GeometryBuilder {
        GeometryBuilder::default()
    }

    /// The figures of all `parts`, pooled under one fill rule.
    #[doc(alias = "GeometryGroup")]
    pub fn group(parts: impl IntoIterator<Item = Self>, fill_rule: FillRule) -> Self {
        let parts: Box<[Self]> = parts.into_iter().map(|part| part.as_ingredient()).collect();
        if parts.iter().all(Self::is_path) {
            Self::from_figures(parts.iter().flat_map(Self::figures).cloned().collect(), fill_rule, None)
        } else {
            Self::new(Recipe::Group(parts), fill_rule)
        }
    }

    /// The union, intersection or difference of two interiors, each by its own fill rule.
    ///
    /// Curves stay exact at any zoom, until a geometry is made of 64 combinations: it then becomes its
    /// [figures](Self::figures) when it is built on.
    #[doc(alias = "CombinedGeometry")]
    pub fn combine(a: &Self, b: &Self, how: Combine) -> Self {
        Self::new(Recipe::Combined { a: a.as_ingredient(), b: b.as_ingredient(), how }, FillRule::default())
    }

    /// The area that a pen covers when it draws this geometry.
    ///
    /// The call is cheap: the area is worked out when it is needed, for the scale at which it is needed. While
    /// anybody holds the result, the same style gives the same shared geometry.
    #[must_use]
    #[doc(alias = "GetWidenedPathGeometry")]
    pub fn stroked(&self, style: &StrokeStyle) -> Self {
        self.0.cache.stroke(style, || {
            let (source, style) = (self.as_ingredient(), Box::new(style.clone()));
            Self::new(Recipe::Stroke { source, style, transform: DAffine2::IDENTITY }, FillRule::Nonzero)
        })
    }

    /// The same figures under another fill rule. Strokes and combinations have the same area under both.
    #[must_use]
    pub fn with_fill_rule(&self, fill_rule: FillRule) -> Self {
        if fill_rule == self.fill_rule() { self.clone() } else { Self::new(self.0.recipe.clone(), fill_rule) }
    }

    /// This geometry after `transform`. Curves and arcs stay exact.
    #[must_use]
    pub fn transformed(&self, transform: DAffine2) -> Self {
        if transform == DAffine2::IDENTITY {
            return self.clone();
        }
        match self.primitive().and_then(|primitive| primitive.transformed(transform)) {
            Some(primitive) => Self::from(primitive).with_fill_rule(self.fill_rule()),
            None => Self::new(self.0.recipe.transformed(transform), self.fill_rule()),
        }
    }

    /// Which points count as inside.
    pub fn fill_rule(&self) -> FillRule {
        self.0.fill_rule
    }

    /// The rectangle, ellipse or line that this geometry was made as, if it was.
    pub fn primitive(&self) -> Option<Primitive> {
        match self.0.recipe {
            Recipe::Path { primitive, .. } => primitive,
            _ => None,
        }
    }

    /// The figures. Those of a stroke or a combination are polygons around its area, within 0.004 units and
    /// closer for a small one.
    pub fn figures(&self) -> &[Figure] {
        match &self.0.recipe {
            Recipe::Path { figures, .. } => figures,
            _ => self.0.cache.polygons(|| self.to_path()).figures(),
        }
    }

    /// How many segments the geometry was made from.
    pub fn segment_count(&self) -> usize {
        self.0.summary.segments
    }

    /// Whether no number in it is infinite or NaN. A geometry that is not finite covers nothing.
    pub fn is_finite(&self) -> bool {
        self.0.summary.finite
    }

    /// The tight box of the figures, filled or not, without a pen; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_path() { self.0.summary.outer_bounds } else { self.bounds_under(DAffine2::IDENTITY) }
    }

    /// The tight box of the figures after `transform`, which is smaller than the transformed box.
    pub fn bounds_under(&self, transform: DAffine2) -> Option<Rect> {
        let outer = self.0.summary.outer_bounds?;
        let [_, skew_y, skew_x, _] = transform.matrix2.to_cols_array();
        match &self.0.recipe {
            Recipe::Path { .. } if skew_x == 0.0 && skew_y == 0.0 => Some(outer.transformed(transform)),
            Recipe::Path { figures, .. } => figure_bounds(figures, transform),
            Recipe::Group(parts) => parts.iter().filter_map(|part| part.bounds_under(transform)).reduce(Rect::union),
            _ => self.natural_outline(max_scale(transform)).bounds_under(transform),
        }
    }

    /// The area of the interior, by the fill rule. With curves it is right to about one part in a million.
    #[doc(alias = "GetArea")]
    pub fn area(&self) -> f64 {
        /// The tolerance, as a share of the size, that gives that precision.
        const FINENESS: f64 = 1e-7;
        self.flatten(self.size() * FINENESS).area()
    }

    /// Whether `point` is in the interior or on its edge. Curves are right to 0.004 units, and closer in a
    /// small geometry.
    #[doc(alias = "FillContains")]
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        self.natural_outline(1.0).contains(point.into())
    }

    /// A box that holds the geometry and costs nothing. It is tight but for strokes and combinations.
    #[doc(hidden)]
    pub fn outer_bounds(&self) -> Option<Rect> {
        self.0.summary.outer_bounds
    }

    /// What [`combine`](Self::combine) made this from, if it did.
    #[doc(hidden)]
    pub fn as_combined(&self) -> Option<(&Self, &Self, Combine)> {
        match &self.0.recipe {
            Recipe::Combined { a, b, how } => Some((a, b, *how)),
            _ => None,
        }
    }

    /// What [`stroked`](Self::stroked) made this from, if it did, and the transform applied since.
    #[doc(hidden)]
    pub fn as_stroke(&self) -> Option<(&Self, &StrokeStyle, DAffine2)> {
        match &self.0.recipe {
            Recipe::Stroke { source, style, transform } => Some((source, style, *transform)),
            _ => None,
        }
    }

    /// The parts of a [`group`](Self::group) that has a stroke or a combination among them.
    #[doc(hidden)]
    pub fn as_group(&self) -> Option<&[Self]> {
        match &self.0.recipe {
            Recipe::Group(parts) => Some(parts),
            _ => None,
        }
    }

    fn is_path(&self) -> bool {
        matches!(self.0.recipe, Recipe::Path { .. })
    }

    /// About the longer side of the bounds.
    pub(crate) fn size(&self) -> f64 {
        self.0.summary.size
    }

    /// This geometry, or its polygons if it is so involved that building on it could exhaust the stack or,
    /// where parts are used twice at each level, the time.
    fn as_ingredient(&self) -> Self {
        const MAX_STEPS: u32 = 64;
        if self.0.summary.steps < MAX_STEPS { self.clone() } else { self.to_path() }
    }

    /// The same geometry with each stroke and combination in it replaced by polygons.
    fn to_path(&self) -> Self {
        match &self.0.recipe {
            Recipe::Path { .. } => self.clone(),
            _ if !self.is_finite() => Self::line(DVec2::NAN, DVec2::NAN),
            Recipe::Group(parts) => Self::group(parts.iter().map(Self::to_path), self.fill_rule()),
            _ => self.flatten(self.natural_tolerance(1.0)).to_geometry(),
        }
    }
}

/// The empty geometry.
impl Default for Geometry {
    fn default() -> Self {
        static EMPTY: LazyLock<Geometry> = LazyLock::new(|| Geometry::builder().build());
        EMPTY.clone()
    }
}

/// Geometries are equal if they were made in the same way from the same numbers.
impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.fill_rule == other.0.fill_rule && self.0.recipe == other.0.recipe)
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.recipe {
            Recipe::Path { .. } => write!(out, "Geometry(\"{self}\")"),
            recipe => out.debug_tuple("Geometry").field(recipe).finish(),
        }
    }
}
