//! The shared, immutable shape.

pub(crate) mod cache;
mod chain;
mod limits;
mod recipe;
mod resolve;
pub(crate) mod shapes;
mod syntax;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DVec2};

use self::cache::Cache;
use self::recipe::{Origin, Recipe, Summary};
use crate::outline::boolean::Combine;
use crate::path::builder::GeometryBuilder;
use crate::path::figure::{Figure, figure_bounds};
use crate::path::fill_rule::FillRule;
use crate::path::primitive::Primitive;
use crate::path::shared::Path;
use crate::plane::limit::{Limit, MOST_NESTING, MOST_PENS, MOST_STEPS};
use crate::plane::rect::Rect;
use crate::plane::segment::Segment;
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
pub struct Geometry(Arc<Shared>);

pub(crate) struct Shared {
    id: u64,
    /// The id of the first geometry of those that it grew or was cut from.
    lineage: u64,
    recipe: Recipe,
    fill_rule: FillRule,
    summary: Summary,
    cache: Cache,
}

impl Geometry {
    fn new(recipe: Recipe, fill_rule: FillRule) -> Self {
        let summary = recipe.summarize();
        Self::with_summary(recipe, fill_rule, summary, None)
    }

    /// `earlier` is the geometry that this is a small change to.
    fn with_summary(recipe: Recipe, fill_rule: FillRule, summary: Summary, earlier: Option<&Self>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let lineage = earlier.map_or(id, |earlier| earlier.0.lineage);
        Self(Arc::new(Shared { id, lineage, recipe, fill_rule, summary, cache: Cache::default() }))
    }

    /// `limit` is the one that made the figures approximate.
    fn from_figures(figures: Vec<Figure>, fill_rule: FillRule, limit: Option<Limit>) -> Self {
        let recipe = Recipe::Path { path: Path::new(figures), origin: None };
        let summary = Summary { limit, ..recipe.summarize() };
        Self::with_summary(recipe, fill_rule, summary, None)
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
            let limit = parts.iter().find_map(|part| part.0.summary.limit);
            Self::from_figures(parts.iter().flat_map(Self::figures).cloned().collect(), fill_rule, limit)
        } else {
            Self::new(Recipe::Group(parts), fill_rule)
        }
    }

    /// The union, intersection or difference of two interiors, each by its own fill rule.
    ///
    /// Curves stay exact at any zoom. One more cut into a large shape, or one more addition to it, costs only what it
    /// touches, however long the chain of them has become.
    #[doc(alias = "CombinedGeometry")]
    pub fn combine(a: &Self, b: &Self, how: Combine) -> Self {
        /// A second operand of this many steps is the chain that goes on, where the order makes no difference.
        const CHAIN_STEPS: u32 = 8;
        let is_swapped = how != Combine::Exclude && b.0.summary.steps > a.0.summary.steps.max(CHAIN_STEPS);
        let [a, b] = if is_swapped { [b, a] } else { [a, b] }.map(Self::as_ingredient);
        Self::link(a, b, how, FillRule::default())
    }

    /// This geometry with more segments at the end of its last figure. A point stands for a straight line to it.
    ///
    /// Its stroke is then picked and drawn at a cost that follows what was added and not what was there, as a pen or a
    /// live chart needs. After a closed figure it starts a new one at that one's start, and an empty geometry starts at
    /// the first point that it was given.
    ///
    /// ```
    /// use silverpoint_geometry::Geometry;
    ///
    /// let mut ink = Geometry::default();
    /// for point in [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0)] {
    ///     ink = ink.extended([point]);
    /// }
    /// assert_eq!(ink, Geometry::polyline([(0.0, 0.0), (10.0, 0.0), (10.0, 10.0)]));
    /// ```
    #[must_use]
    #[doc(alias = "append", alias = "push")]
    pub fn extended(&self, segments: impl IntoIterator<Item = impl Into<Segment>>) -> Self {
        let Recipe::Path { path, origin } = &self.0.recipe else { return self.to_path().extended(segments) };
        let (mut builder, last) = (Self::builder(), path.last_figure());
        builder.fill_rule(self.fill_rule());
        match (last, origin) {
            (Some(last), _) => _ = builder.move_to(if last.closed { last.start } else { last.end() }),
            (None, Some(Origin::Point(point))) => _ = builder.move_to(*point),
            (None, _) => {}
        }
        segments.into_iter().for_each(|segment| _ = builder.add(segment.into()));
        let Some(last) = last else { return builder.build() };
        let Some(more) = builder.finish().0.pop() else { return self.clone() };
        if last.closed {
            return Self::from_figures([self.figures(), &[more]].concat(), self.fill_rule(), self.0.summary.limit);
        }
        let summary = self.0.summary.extended(&more);
        Self::with_summary(
            Recipe::Path { path: path.continued(more), origin: None },
            self.fill_rule(),
            summary,
            Some(self),
        )
    }

    /// The area that a pen covers when it draws this geometry.
    ///
    /// The call is cheap: the area is worked out when it is needed, for the scale at which it is needed. While
    /// anybody holds the result, the same style gives the same shared geometry.
    #[must_use]
    #[doc(alias = "GetWidenedPathGeometry")]
    pub fn stroked(&self, style: &StrokeStyle) -> Self {
        if self.0.summary.pens == MOST_PENS {
            let summary = Summary { limit: self.0.summary.limit.or(Some(Limit::Nesting)), ..self.0.summary };
            return Self::with_summary(self.0.recipe.clone(), self.fill_rule(), summary, None);
        }
        self.0.cache.stroke(style, || {
            let (source, style) = (self.as_ingredient(), Box::new(style.clone()));
            Self::new(Recipe::Stroke { source, style, transform: DAffine2::IDENTITY }, FillRule::Nonzero)
        })
    }

    /// The same figures under another fill rule. Strokes and combinations have the same area under both.
    #[must_use]
    pub fn with_fill_rule(&self, fill_rule: FillRule) -> Self {
        if fill_rule == self.fill_rule() {
            self.clone()
        } else {
            Self::with_summary(self.0.recipe.clone(), fill_rule, self.0.summary, None)
        }
    }

    /// This geometry after `transform`. Curves and arcs stay exact.
    #[must_use]
    pub fn transformed(&self, transform: DAffine2) -> Self {
        if transform == DAffine2::IDENTITY {
            return self.clone();
        }
        if let Some(primitive) = self.primitive().and_then(|primitive| primitive.transformed(transform)) {
            return Self::from(primitive).with_fill_rule(self.fill_rule());
        }
        let recipe = match &self.0.recipe {
            Recipe::Path { path, .. } => {
                let figures = path.figures().iter().map(|figure| figure.transformed(transform)).collect();
                return Self::from_figures(figures, self.fill_rule(), self.0.summary.limit);
            }
            Recipe::Combined { .. } => return self.transformed_chain(transform),
            Recipe::Group(parts) => Recipe::Group(parts.iter().map(|part| part.transformed(transform)).collect()),
            Recipe::Stroke { source, style, transform: own } => {
                Recipe::Stroke { source: source.clone(), style: style.clone(), transform: transform * *own }
            }
        };
        Self::new(recipe, self.fill_rule())
    }

    /// Which points count as inside.
    pub fn fill_rule(&self) -> FillRule {
        self.0.fill_rule
    }

    /// The rectangle, ellipse or line that this geometry was made as, if it was.
    pub fn primitive(&self) -> Option<Primitive> {
        match self.0.recipe {
            Recipe::Path { origin: Some(Origin::Primitive(primitive)), .. } => Some(primitive),
            _ => None,
        }
    }

    /// The figures. Those of a stroke or a combination are polygons around its area, within 0.004 units and
    /// closer for a small one.
    pub fn figures(&self) -> &[Figure] {
        match &self.0.recipe {
            Recipe::Path { path, .. } => path.figures(),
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
            Recipe::Path { path, .. } => figure_bounds(path.figures(), transform),
            Recipe::Group(parts) => parts.iter().filter_map(|part| part.bounds_under(transform)).reduce(Rect::union),
            _ => self.natural_region(max_scale(transform)).placed(transform).bounds(),
        }
    }

    /// The area of the interior, by the fill rule. With curves it is right to about one part in a million.
    #[doc(alias = "GetArea")]
    pub fn area(&self) -> f64 {
        /// The tolerance, as a share of the size, that gives that precision.
        const FINENESS: f64 = 1e-7;
        self.resolve_within(self.size() * FINENESS).outline().area()
    }

    /// Whether `point` is in the interior or on its edge. Curves are right to 0.004 units, and closer in a
    /// small geometry.
    #[doc(alias = "FillContains")]
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        self.natural_region(1.0).placed(DAffine2::IDENTITY).contains_point(point.into())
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
        let Summary { steps, nesting, limit, .. } = self.0.summary;
        if steps < MOST_STEPS && nesting < MOST_NESTING {
            return self.clone();
        }
        let polygons = self.to_path();
        let limit = limit.or(self.is_curved().then_some(Limit::Nesting)).or(polygons.0.summary.limit);
        Self::with_summary(
            polygons.0.recipe.clone(),
            polygons.fill_rule(),
            Summary { limit, ..polygons.0.summary },
            None,
        )
    }

    /// The same geometry with each stroke and combination in it replaced by polygons.
    fn to_path(&self) -> Self {
        match &self.0.recipe {
            Recipe::Path { .. } => self.clone(),
            _ if !self.is_finite() => Self::line(DVec2::NAN, DVec2::NAN),
            Recipe::Group(parts) => Self::group(parts.iter().map(Self::to_path), self.fill_rule()),
            _ => self.resolve_within(self.natural_tolerance(1.0)).outline().to_geometry(),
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
