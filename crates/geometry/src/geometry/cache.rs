//! What is derived from a geometry once and then shared: regions for each tolerance, and strokes.

use std::hash::Hasher;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Geometry, Shared};
use crate::outline::Outline;
use crate::plane::precision::tolerance_step;
use crate::plane::transform::max_scale;
use crate::region::tiles::Tile;
use crate::region::{Pieces, Region};
use crate::stroke::style::StrokeStyle;

/// How far an outline may stray from its curves, in host units: two of them together stay within 0.01.
pub const HOST_TOLERANCE: f64 = 0.004;

/// The finest tolerance, as a share of a geometry's size, that a thin pen asks for. It gives a circle 100,000 edges.
const FINEST: f64 = 1.0 / (1u64 << 32) as f64;

/// The tolerance, as a share of the size, where even rounding is coarser than what was asked for, as with a size of
/// 10³⁰⁰. No amount of work would be exact there.
const BEYOND_PRECISION: f64 = 1.0 / 65_536.0;

/// The coarsest tolerance as a share of a geometry's size, so that no curved shape collapses to a line.
const COARSEST: f64 = 1.0 / 32.0;

/// The tolerance, as a share of its size, for questions about a geometry whose units are unknown.
const NATURAL: f64 = 1.0 / 8192.0;

/// How many regions a geometry keeps when nobody else does: those of a few views and of the queries.
const KEPT_REGIONS: usize = 4;

/// How far back along a chain of combinations the regions that a later one has replaced are looked for.
const FORGOTTEN_LINKS: usize = 64;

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
    regions: Mutex<Vec<CachedRegion>>,
    /// By the hash of the style's numbers.
    strokes: Mutex<FxHashMap<u64, SmallVec<[WeakGeometry; 1]>>>,
    polygons: OnceLock<Geometry>,
    is_tangled: OnceLock<bool>,
}

struct CachedRegion {
    step: i32,
    shared: WeakRegion,
    kept: Option<Region>,
}

enum WeakRegion {
    Whole(Weak<Outline>),
    Pieces(Weak<Pieces>),
}

impl WeakRegion {
    fn new(region: &Region) -> Self {
        match region {
            Region::Whole(outline) => Self::Whole(Arc::downgrade(outline)),
            Region::Pieces(pieces) => Self::Pieces(Arc::downgrade(pieces)),
        }
    }

    fn upgrade(&self) -> Option<Region> {
        match self {
            Self::Whole(outline) => outline.upgrade().map(Region::Whole),
            Self::Pieces(pieces) => pieces.upgrade().map(Region::Pieces),
        }
    }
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

    pub(crate) fn is_tangled(&self, find: impl FnOnce() -> bool) -> bool {
        *self.is_tangled.get_or_init(find)
    }

    /// The lock is held while `make` runs, so that threads which want the same region make it once.
    fn region(&self, step: i32, make: impl FnOnce() -> Region) -> Region {
        let mut regions = lock(&self.regions);
        if let Some(CachedRegion { kept: Some(region), .. }) = regions.last().filter(|last| last.step == step) {
            return region.clone();
        }
        let known = regions.iter().position(|cached| cached.step == step).map(|place| regions.remove(place));
        let region = known.and_then(|cached| cached.shared.upgrade()).unwrap_or_else(make);
        regions.reserve_exact(1);
        regions.push(CachedRegion { step, shared: WeakRegion::new(&region), kept: Some(region.clone()) });
        regions.iter_mut().rev().skip(KEPT_REGIONS).for_each(|cached| cached.kept = None);
        regions.retain(|cached| cached.shared.upgrade().is_some());
        region
    }

    fn known_region(&self, step: i32) -> Option<Region> {
        lock(&self.regions).iter().find(|cached| cached.step == step)?.shared.upgrade()
    }

    /// Says whether there was one.
    fn forget_region(&self, step: i32) -> bool {
        let mut regions = lock(&self.regions);
        let forgotten = regions.iter().position(|cached| cached.step == step).map(|place| regions.remove(place));
        regions.shrink_to_fit();
        forgotten.is_some()
    }
}

impl Geometry {
    /// A number that this geometry and its clones have, and no other ever will in this process.
    #[doc(hidden)]
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// A number that it shares with the geometries that it grew or was cut from, and their strokes; `None` if it is not
    /// made in that way.
    #[doc(hidden)]
    pub fn lineage(&self) -> Option<u64> {
        let line = self.as_stroke().map_or(self, |(line, ..)| line);
        (line.0.lineage != line.0.id).then_some(line.0.lineage)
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
    pub fn region(&self, scale: f64) -> Region {
        self.region_within(HOST_TOLERANCE / scale)
    }

    /// The interior, with curves flattened to within `tolerance` of the geometry's own units.
    #[doc(hidden)]
    pub fn region_within(&self, tolerance: f64) -> Region {
        self.0.cache.region(self.outline_step(tolerance), || self.resolve_within(tolerance))
    }

    /// The whole boundary of the [`region`](Self::region).
    #[doc(hidden)]
    pub fn outline(&self, scale: f64) -> Arc<Outline> {
        self.region(scale).outline().clone()
    }

    /// The whole boundary of the [`region_within`](Self::region_within).
    #[doc(hidden)]
    pub fn outline_within(&self, tolerance: f64) -> Arc<Outline> {
        self.region_within(tolerance).outline().clone()
    }

    /// Tolerances with the same step give the same region. Without curves there is one step.
    #[doc(hidden)]
    #[inline]
    pub fn outline_step(&self, tolerance: f64) -> i32 {
        if !self.is_curved() {
            return 0;
        }
        let size = self.size();
        if tolerance < size * f64::EPSILON {
            return tolerance_step(size * BEYOND_PRECISION);
        }
        // A thin stroke needs a tolerance below its thickness to keep its weight, however long it is.
        let detail = self
            .as_stroke()
            .map_or(size, |(_, style, transform)| size.min(16.0 * style.thickness * max_scale(transform)));
        tolerance_step(tolerance.min((detail * COARSEST).max(size * FINEST)))
    }

    /// The tolerance of the region that is made when `tolerance` is asked for; 0 if nothing is curved.
    pub(super) fn tolerance_within(&self, tolerance: f64) -> f64 {
        if self.is_curved() { libm::scalbn(1.0, self.outline_step(tolerance)) } else { 0.0 }
    }

    /// A region that is not kept.
    pub(super) fn resolve_within(&self, tolerance: f64) -> Region {
        self.resolve(self.tolerance_within(tolerance))
    }

    /// The tiles that this link of a chain has, for a later link to go on from. The link before it lets go of its own,
    /// so that a chain keeps those of its last two.
    pub(super) fn take_over_tiles(&self, tolerance: f64) -> Option<Arc<Tile>> {
        let step = self.outline_step(tolerance);
        let tiles = self.0.cache.known_region(step)?.tiles()?.clone();
        let mut earlier = self.links().skip(1).take(FORGOTTEN_LINKS).filter(|link| link.as_combined().is_some());
        _ = earlier.any(|link| link.0.cache.forget_region(step));
        Some(tiles)
    }

    pub(super) fn natural_tolerance(&self, scale: f64) -> f64 {
        (HOST_TOLERANCE / scale).min(self.size() * NATURAL)
    }

    pub(super) fn natural_region(&self, scale: f64) -> Region {
        self.region_within(self.natural_tolerance(scale))
    }
}
