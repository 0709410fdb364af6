//! A chain of boolean operations, resolved tile by tile.
//!
//! A tile applies the operations that touch it in order. When the next would give it too many edges, it splits in two
//! and hands down what it has and the operations that are left. So the tiles follow from the chain alone, and one more
//! operation gives the same bits whether it is applied to the tiles there are or the chain is resolved afresh.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::operand::Operand;
use crate::outline::Outline;
use crate::outline::boolean::{Combine, overlay};
use crate::outline::normalize::normalize;
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::plane::guide::Guide;
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::{COORDINATE_ERROR, clamp_box, tolerance_step};
use crate::plane::rect::Rect;

/// The most edges that one operation in a tile may have to look at.
const TILE_EDGES: usize = 192;

/// Below this depth tiles may have more and more edges, as no splitting parts edges that lie on each other.
const FREE_DEPTH: u32 = 16;

/// A tile that has this many operations waiting is resolved before it gets another, so that the list is not copied.
const LONGEST_WAIT: usize = 32;

/// Where the sides of tiles fall between multiples of their size: far from the round numbers of drawings, and with few
/// enough bits for arithmetic to keep them exact.
const SIDE_OFFSET: f64 = 400_521.0 / 1_048_576.0;

pub(crate) struct Operation {
    pub(crate) how: Combine,
    pub(crate) operand: Operand,
}

impl Operation {
    fn affects(&self, cell: Rect) -> bool {
        self.how == Combine::Intersect || self.operand.may_meet(cell)
    }
}

pub(crate) struct Tile {
    cell: Rect,
    depth: u32,
    /// What it holds before its operations. It may reach beyond the cell.
    start: Arc<Outline>,
    operations: Vec<Arc<Operation>>,
    content: OnceLock<Content>,
}

enum Content {
    Leaf(Arc<Outline>),
    Split([Arc<Tile>; 2]),
}

/// A cell round `bounds` that stays the same while they grow a little.
fn root_cell(bounds: Rect) -> Rect {
    let bounds = clamp_box(bounds);
    let size = bounds.size().max_element().max(bounds.magnitude().max_element() * 1e-9).max(1e-100);
    let side = libm::scalbn(1.0, tolerance_step(size));
    let line = |at: DVec2, beyond: f64| ((at / side - SIDE_OFFSET).floor() + beyond + SIDE_OFFSET) * side;
    Rect { min: line(bounds.min, 0.0), max: line(bounds.max, 1.0) }
}

impl Tile {
    /// `bounds` holds the result of the operations, which begin with nothing.
    pub(crate) fn root(bounds: Rect, tolerance: f64, operations: Vec<Arc<Operation>>) -> Self {
        let start = Arc::new(Outline::new(Rings::default(), tolerance));
        Self { cell: root_cell(bounds), depth: 0, start, operations, content: OnceLock::new() }
    }

    /// Whether it is what [`root`](Self::root) would start from.
    pub(crate) fn is_root_for(&self, bounds: Rect, tolerance: f64) -> bool {
        self.cell == root_cell(bounds) && self.start.tolerance() == tolerance
    }

    /// The tiles after one more operation. Those that it does not touch are shared.
    pub(crate) fn then(self: &Arc<Self>, operation: &Arc<Operation>) -> Arc<Self> {
        if !operation.affects(self.cell) {
            return self.clone();
        }
        let content = if self.operations.len() < LONGEST_WAIT { self.content.get() } else { Some(self.content()) };
        let (start, operations, content) = match content {
            None => (&self.start, self.operations.iter().chain([operation]).cloned().collect(), OnceLock::new()),
            Some(Content::Leaf(outline)) => (outline, vec![operation.clone()], OnceLock::new()),
            Some(Content::Split(halves)) => {
                (&self.start, Vec::new(), Content::Split(halves.each_ref().map(|half| half.then(operation))).into())
            }
        };
        Arc::new(Self { start: start.clone(), operations, content, ..**self })
    }

    fn content(&self) -> &Content {
        self.content.get_or_init(|| self.resolve())
    }

    fn resolve(&self) -> Content {
        let allowed = TILE_EDGES << (self.depth.saturating_sub(FREE_DEPTH) / 2).min(22);
        let with_rings = |rings| Arc::new(Outline::new(rings, self.start.tolerance()));
        let mut outline = self.start.clone();
        // Rounding can put a vertex on a side a hair beyond it.
        let room = self.cell.inflated(self.cell.magnitude().max_element() * COORDINATE_ERROR);
        if outline.bounds().is_some_and(|bounds| !room.contains_rect(bounds)) {
            outline = with_rings(normalize(outline.rings.cut_to(self.cell), FillRule::Nonzero));
        }
        for (done, operation) in self.operations.iter().enumerate() {
            let Operation { how, operand } = &**operation;
            if outline.is_empty() && !how.keeps(false, true) {
                continue;
            }
            let most = allowed.saturating_sub(outline.edge_count()).max(allowed / 16);
            let Some(rings) = operand.rings_in(self.cell, most) else {
                return self.split(&outline, &self.operations[done..]);
            };
            if outline.is_empty() {
                outline = with_rings(normalize(rings, operand.fill_rule));
            } else if rings.len() > 0 || *how == Combine::Intersect {
                if outline.edge_count() > allowed {
                    return self.split(&outline, &self.operations[done..]);
                }
                outline = with_rings(overlay(&outline.rings, &rings, *how, operand.fill_rule));
            }
        }
        Content::Leaf(outline)
    }

    fn split(&self, start: &Arc<Outline>, operations: &[Arc<Operation>]) -> Content {
        let axis = usize::from(self.cell.height() > self.cell.width());
        let [mut first, mut second] = [self.cell; 2];
        (first.max[axis], second.min[axis]) = (self.cell.center()[axis], self.cell.center()[axis]);
        Content::Split([first, second].map(|cell| {
            let operations = operations.iter().filter(|operation| operation.affects(cell)).cloned().collect();
            Arc::new(Self { cell, depth: self.depth + 1, start: start.clone(), operations, content: OnceLock::new() })
        }))
    }

    /// Visits the cell and the boundary of each tile with some area that the guide admits.
    pub(crate) fn search(&self, guide: Guide<'_>, visit: &mut dyn FnMut(Rect, &Arc<Outline>)) {
        match self.content() {
            Content::Leaf(outline) => {
                if outline.bounds().is_some_and(|bounds| guide.admits(&OrientedBox::from_rect(bounds))) {
                    visit(self.cell, outline);
                }
            }
            Content::Split(halves) => {
                guide.both(
                    halves.each_ref(),
                    |half| OrientedBox::from_rect(half.cell),
                    |half| half.search(guide, visit),
                );
            }
        }
    }

    /// The cells that it does not share with `earlier`; `None` if the two are cut in different ways.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<Vec<Rect>> {
        let mut changes = Vec::new();
        (self.cell == earlier.cell).then(|| self.add_changes(earlier, &mut changes)).map(|()| changes)
    }

    fn add_changes(&self, earlier: &Self, changes: &mut Vec<Rect>) {
        match (self.content.get(), earlier.content.get()) {
            _ if std::ptr::eq(self, earlier) => {}
            (Some(Content::Leaf(now)), Some(Content::Leaf(then))) if Arc::ptr_eq(now, then) => {}
            (Some(Content::Split(now)), Some(Content::Split(then))) => {
                now.iter().zip(then).for_each(|(now, then)| now.add_changes(then, changes));
            }
            _ => changes.push(self.cell),
        }
    }
}
