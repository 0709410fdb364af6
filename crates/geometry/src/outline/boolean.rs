//! Boolean operations on rings, through `i_overlay`.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule as OverlayFill;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Precision;
use i_overlay::i_float::int::point::IntPoint;

use super::rings::{Rings, signed_area};
use crate::path::fill_rule::FillRule;
use crate::plane::precision::{COORDINATE_ERROR, tolerance_step};
use crate::plane::rect::Rect;
use crate::plane::visits::count_visits;

/// A crossing snaps to a vertex within 16 cells, and twice as many in each further pass, so that passes are few.
const SNAPPING: Precision = Precision { start: 8, progression: 2 };

/// How [`Geometry::combine`](crate::Geometry::combine) makes one area of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "GeometryCombineMode")]
pub enum Combine {
    /// What is in either.
    #[default]
    Union,
    /// What is in both.
    Intersect,
    /// What is in one but not in both.
    Xor,
    /// What is in the first but not in the second.
    Exclude,
}

impl Combine {
    pub(crate) fn keeps(self, in_first: bool, in_second: bool) -> bool {
        match self {
            Self::Union => in_first || in_second,
            Self::Intersect => in_first && in_second,
            Self::Xor => in_first != in_second,
            Self::Exclude => in_first && !in_second,
        }
    }
}

/// The true boundary of a combination of what two lists of rings fill.
pub(crate) fn overlay(subject: &Rings, clip: &Rings, how: Combine, fill_rule: FillRule) -> Rings {
    let rule = match how {
        Combine::Union => OverlayRule::Union,
        Combine::Intersect => OverlayRule::Intersect,
        Combine::Xor => OverlayRule::Xor,
        Combine::Exclude => OverlayRule::Difference,
    };
    let mut result = Rings::default();
    let Some(bounds) = Rect::around(subject.bounds(), clip.bounds()) else { return result };
    let grid = Grid::new(bounds);
    let mut overlay = Overlay::<i64>::new(subject.edge_count() + clip.edge_count());
    count_visits(subject.edge_count() + clip.edge_count());
    overlay.solver.precision = SNAPPING;
    for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        rings.iter().for_each(|ring| overlay.add_path_iter(ring.iter().map(|&point| grid.snap(point)), role));
    }
    let fill_rule = match fill_rule {
        FillRule::EvenOdd => OverlayFill::EvenOdd,
        FillRule::Nonzero => OverlayFill::NonZero,
    };
    let mut ring = Vec::new();
    for contour in overlay.overlay(rule, fill_rule).iter().flatten() {
        ring.clear();
        ring.extend(contour.iter().map(|&point| grid.point(point)));
        if !is_sliver(&ring, bounds.magnitude() * COORDINATE_ERROR) {
            result.add(ring.iter().copied());
        }
    }
    result
}

/// Whether `ring` is on average no wider than `error`, which is given for each axis.
pub(crate) fn is_sliver(ring: &[DVec2], error: DVec2) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let travel: DVec2 = edges.map(|(&start, &end)| (end - start).abs()).sum();
    2.0 * signed_area(ring).abs() <= travel.x * error.y + travel.y * error.x
}

/// How many cells of the grid there are in one rounding of the largest coordinate.
///
/// Edges that overlap along a slanting line differ by such roundings, and cross. If crossings were placed no finer
/// than that, the pieces would cross again, and again.
const CELLS_PER_ROUNDING: f64 = 256.0;

/// Integer coordinates of up to 61 bits.
struct Grid {
    cell: DVec2,
}

impl Grid {
    fn new(bounds: Rect) -> Self {
        let cell = |magnitude| libm::scalbn(1.0, tolerance_step(magnitude * f64::EPSILON / CELLS_PER_ROUNDING));
        Self { cell: bounds.magnitude().map(cell) }
    }

    fn snap(&self, point: DVec2) -> IntPoint<i64> {
        let cells = (point / self.cell).round();
        IntPoint::new(cells.x as i64, cells.y as i64)
    }

    fn point(&self, cells: IntPoint<i64>) -> DVec2 {
        DVec2::new(cells.x as f64, cells.y as f64) * self.cell
    }
}
