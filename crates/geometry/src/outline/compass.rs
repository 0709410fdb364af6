//! The vertex of a convex outline that reaches furthest in a direction, found in about constant time.

use glam::DVec2;

use super::placed::Placed;

/// So few vertices are quicker to try than to look up.
const FEW_VERTICES: usize = 6;

/// The hull of a larger outline takes longer to make than many searches of its edges.
const MOST_BAND_EDGES: usize = 1024;

/// For each of some directions round the circle, the vertex that is furthest that way.
#[derive(Debug)]
pub(crate) struct Compass(Box<[u32]>);

/// Rises from 0 to 4 as `way` turns clockwise from the x axis, for less than an angle costs.
#[inline]
fn bearing(way: DVec2) -> f64 {
    let share = way.x / way.abs().element_sum();
    if way.y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

/// Goes uphill from a vertex that is near the top.
#[inline]
fn climb(ring: &[DVec2], way: DVec2, mut best: usize) -> usize {
    let after = |vertex: usize| if vertex + 1 == ring.len() { 0 } else { vertex + 1 };
    let before = |vertex: usize| vertex.checked_sub(1).unwrap_or(ring.len() - 1);
    let mut top = ring[best].dot(way);
    while ring[after(best)].dot(way) > top {
        (best, top) = (after(best), ring[after(best)].dot(way));
    }
    while ring[before(best)].dot(way) > top {
        (best, top) = (before(best), ring[before(best)].dot(way));
    }
    best
}

impl Compass {
    pub(super) fn new(ring: &[DVec2]) -> Self {
        let count = 2 * ring.len();
        let mut marks = vec![None; count];
        for (vertex, (&start, &end)) in ring.iter().zip(ring.iter().cycle().skip(1)).enumerate() {
            marks[Self::mark(count, -(end - start).perp())] = Some(((vertex + 1) % ring.len()) as u32);
        }
        // A direction that no edge faces has the vertex at which the last one to face another ended.
        let mut latest = marks.iter().rev().find_map(|mark| *mark).unwrap_or_default();
        Self(marks.into_iter().map(|mark| (latest = mark.unwrap_or(latest), latest).1).collect())
    }

    #[inline]
    fn mark(count: usize, way: DVec2) -> usize {
        ((bearing(way) * (count as f64 / 4.0)) as u32 as usize).min(count - 1)
    }
}

/// A convex outline in the host.
#[derive(Clone, Copy)]
pub(crate) struct ConvexPlaced<'a> {
    pub(crate) placed: &'a Placed<'a>,
    /// In its own coordinates, without the repeated point.
    pub(crate) ring: &'a [DVec2],
    compass: Option<&'a Compass>,
}

impl<'a> ConvexPlaced<'a> {
    /// `None` if it is not convex.
    #[inline]
    pub(crate) fn of(placed: &'a Placed<'a>) -> Option<Self> {
        let ring = placed.outline.rings.iter().next().filter(|_| placed.outline.is_convex())?;
        Some(Self::with_ring(placed, ring))
    }

    /// The outline if it is convex, or else the hull of one that may well be the stroke of a convex line.
    #[inline]
    pub(crate) fn around(placed: &'a Placed<'a>) -> Option<Self> {
        let is_band = || placed.outline.edge_count() <= MOST_BAND_EDGES && placed.outline.rings.iter().count() == 2;
        let hull = || is_band().then(|| placed.outline.hull()).filter(|hull| hull.len() > 2);
        Self::of(placed).or_else(|| Some(Self::with_ring(placed, hull()?)))
    }

    #[inline]
    fn with_ring(placed: &'a Placed<'a>, ring: &'a [DVec2]) -> Self {
        Self { placed, ring, compass: (ring.len() > FEW_VERTICES).then(|| placed.outline.compass(ring)) }
    }

    /// The vector whose products with its own points rise as those of `way` do in the host.
    #[inline]
    pub(crate) fn own_way(&self, way: DVec2) -> DVec2 {
        self.placed.transform.matrix2.transpose_mul_vec2(way)
    }

    /// The vertex that is furthest along a vector of the host, to within rounding.
    #[inline]
    pub(crate) fn furthest(&self, way: DVec2) -> usize {
        let way = self.own_way(way);
        if let Some(Compass(marks)) = self.compass {
            return climb(self.ring, way, marks[Compass::mark(marks.len(), way)] as usize);
        }
        let heights = self.ring.iter().map(|vertex| vertex.dot(way)).enumerate();
        heights.fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    #[inline]
    pub(crate) fn vertex(&self, vertex: usize) -> DVec2 {
        self.placed.to_host(self.ring[vertex])
    }

    /// The point of it that is furthest along a vector.
    #[inline]
    pub(crate) fn support(&self, way: DVec2) -> DVec2 {
        self.vertex(self.furthest(way))
    }
}
