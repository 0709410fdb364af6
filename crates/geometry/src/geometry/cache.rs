//! What is derived from a geometry once and then shared: outlines for each tolerance, and strokes.

use std::hash::Hasher;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Geometry, Shared};
use crate::outline::Outline;
use crate::plane::precision::tolerance_step;
use crate::plane::transform::max_scale;
use crate::stroke::curve_edge_budget;
use crate::stroke::style::StrokeStyle;

/// How far an outline may stray from its curves, in host units: two of them together stay within 0.01.
pub const HOST_TOLERANCE: f64 = 0.004;

/// The finest tolerance as a share of a geometry's size. It gives a circle 100,000 edges.
const FINEST: f64 = 1.0 / (1u64 << 32) as f64;

/// Takes the place of [`FINEST`] where even rounding is coarser than what was asked for, as with a size of 10³⁰⁰.
/// No amount of work would be exact there.
const BEYOND_PRECISION: f64 = 1.0 / 65_536.0;

/// The coarsest tolerance as a share of a geometry's size, so that no curved shape collapses to a line.
const COARSEST: f64 = 1.0 / 32.0;

/// The tolerance, as a share of its size, for questions about a geometry whose units are unknown.
const NATURAL: f64 = 1.0 / 8192.0;

/// How many outlines a geometry keeps when nobody else does: those of a few views and of the queries.
const KEPT_OUTLINES: usize = 4;

/// A reference to a geometry that does not keep it alive.
#[derive(Clone, Debug, Default)]
pub struct WeakGeometry(Weak<Shared>);

impl WeakGeometry {
    /// The geometry, if anybody still holds it.
    pub fn upgrade(&self) -> Option<Geometry> {
        self.0.upgrade().map(Geometry)
    }

    /// Whether anybody still holds the geometry.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    /// The most recently used comes last.
    outlines: Mutex<Vec<CachedOutline>>,
    /// By the hash of the style's numbers.
    strokes: Mutex<FxHashMap<u64, SmallVec<[WeakGeometry; 1]>>>,
    polygons: OnceLock<Geometry>,
}

struct CachedOutline {
    step: i32,
    shared: Weak<Outline>,
    kept: Option<Arc<Outline>>,
}

/// A cache is valid between any two of its edits, so a panic elsewhere does it no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    pub(crate) fn polygons(&self, make: impl FnOnce() -> Geometry) -> &Geometry {
        self.polygons.get_or_init(make)
    }

    pub(crate) fn stroke(&self, style: &StrokeStyle, make: impl FnOnce() -> Geometry) -> Geometry {
        let mut hasher = FxHasher::default();
        style.numbers().for_each(|number| hasher.write_u64(number.to_bits()));
        let mut strokes = lock(&self.strokes);
        // Sweeping only when the table would grow keeps an animated pen at a constant cost and size.
        if strokes.len() == strokes.capacity() {
            strokes.retain(|_, alike| alike.iter().any(WeakGeometry::is_alive));
            let alive = strokes.len();
            strokes.reserve(alive);
        }
        let alike = strokes.entry(hasher.finish()).or_default();
        alike.retain(|stroke| stroke.is_alive());
        let has_style = |stroke: &Geometry| stroke.as_stroke().is_some_and(|(_, known, _)| known == style);
        let known = alike.iter().filter_map(WeakGeometry::upgrade).find(has_style);
        known.unwrap_or_else(|| {
            let stroke = make();
            alike.push(stroke.downgrade());
            stroke
        })
    }

    /// The lock is held while `make` runs, so that threads which want the same outline make it once.
    fn outline(&self, step: i32, make: impl FnOnce() -> Outline) -> Arc<Outline> {
        let mut outlines = lock(&self.outlines);
        if let Some(CachedOutline { kept: Some(outline), .. }) = outlines.last().filter(|last| last.step == step) {
            return outline.clone();
        }
        let known = outlines.iter().position(|cached| cached.step == step).map(|place| outlines.remove(place));
        let outline = known.and_then(|cached| cached.shared.upgrade()).unwrap_or_else(|| Arc::new(make()));
        outlines.reserve_exact(1);
        outlines.push(CachedOutline { step, shared: Arc::downgrade(&outline), kept: Some(outline.clone()) });
        outlines.iter_mut().rev().skip(KEPT_OUTLINES).for_each(|cached| cached.kept = None);
        outlines.retain(|cached| cached.shared.strong_count() > 0);
        outline
    }
}

impl Geometry {
    /// A number that this geometry and its clones have, and no other ever will in this process.
    #[doc(hidden)]
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// A reference that does not keep the geometry alive.
    #[doc(hidden)]
    pub fn downgrade(&self) -> WeakGeometry {
        WeakGeometry(Arc::downgrade(&self.0))
    }

    /// Whether the outline depends on the tolerance.
    #[doc(hidden)]
    #[inline]
    pub fn is_curved(&self) -> bool {
        self.0.summary.bend != 0.0
    }

    /// The interior, exact enough for queries under a transform that stretches lengths by at most `scale`.
    #[doc(hidden)]
    pub fn outline(&self, scale: f64) -> Arc<Outline> {
        self.outline_within(HOST_TOLERANCE / scale)
    }

    /// The interior, with curves flattened to within `tolerance` of the geometry's own units.
    #[doc(hidden)]
    pub fn outline_within(&self, tolerance: f64) -> Arc<Outline> {
        let step = self.outline_step(tolerance);
        self.0.cache.outline(step, || self.outline_at(step))
    }

    /// Tolerances with the same step give the same outline. Without curves there is one step.
    #[doc(hidden)]
    #[inline]
    pub fn outline_step(&self, tolerance: f64) -> i32 {
        if !self.is_curved() {
            return 0;
        }
        let size = self.size();
        let finest = if tolerance < size * f64::EPSILON { BEYOND_PRECISION } else { FINEST };
        let affordable = (self.0.summary.bend / curve_edge_budget(self.segment_count())).powi(2);
        // A thin stroke needs a tolerance below its thickness to keep its weight, however long it is.
        let detail = self
            .as_stroke()
            .map_or(size, |(_, style, transform)| size.min(16.0 * style.thickness * max_scale(transform)));
        tolerance_step(tolerance.min(detail * COARSEST).max(size * finest).max(affordable))
    }

    /// An outline that is not kept.
    pub(crate) fn flatten(&self, tolerance: f64) -> Outline {
        self.outline_at(self.outline_step(tolerance))
    }

    pub(crate) fn natural_tolerance(&self, scale: f64) -> f64 {
        (HOST_TOLERANCE / scale).min(self.size() * NATURAL)
    }

    pub(crate) fn natural_outline(&self, scale: f64) -> Arc<Outline> {
        self.outline_within(self.natural_tolerance(scale))
    }

    fn outline_at(&self, step: i32) -> Outline {
        let tolerance = if self.is_curved() { 2f64.powi(step) } else { 0.0 };
        Outline::new(self.boundary(tolerance), tolerance)
    }
}
