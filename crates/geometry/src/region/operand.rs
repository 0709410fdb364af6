//! What a tile reads of the shapes that it is made from.

use std::sync::Arc;

use super::stroke::Stroke;
use super::{Grain, Region};
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;
use crate::path::shared::Path;
use crate::plane::guide::{Guide, STOP};
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;

pub(crate) struct Operand {
    source: Source,
    pub(crate) fill_rule: FillRule,
    bounds: Rect,
}

pub(crate) enum Source {
    /// With the tolerance to flatten it to.
    Path(Path, f64),
    Stroke(Arc<Stroke>),
    Region(Region),
    /// The figures of all, pooled under one fill rule.
    Group(Vec<Operand>),
}

impl Operand {
    pub(crate) fn new(source: Source, fill_rule: FillRule, bounds: Rect) -> Self {
        Self { source, fill_rule, bounds: clamp_box(bounds) }
    }

    pub(crate) fn may_meet(&self, cell: Rect) -> bool {
        self.bounds.intersects(cell)
    }

    /// Rings that, by the fill rule, fill what the operand does in `cell` and nothing outside; `None` if the cell
    /// should be split first, as it has more than about `most` edges.
    pub(crate) fn rings_in(&self, cell: Rect, most: usize) -> Option<Rings> {
        let mut rings = Rings::default();
        if !self.may_meet(cell) {
            return Some(rings);
        }
        match &self.source {
            Source::Path(path, tolerance) => return Rings::of_path_in(path, *tolerance, cell, most),
            Source::Stroke(stroke) => return stroke.boundary_in(cell, most),
            Source::Region(region) => Guide::within(cell, |guide| {
                region.search(guide, Grain::Tiles, &mut |part| {
                    rings.append(&part.outline.rings_near(cell).cut_to(cell));
                    if rings.edge_count() > most {
                        guide.limit.set(STOP);
                    }
                });
            }),
            Source::Group(parts) => {
                for part in parts {
                    rings.append(&part.rings_in(cell, most.checked_sub(rings.edge_count())?)?);
                }
                return Some(rings);
            }
        }
        (rings.edge_count() <= most).then_some(rings)
    }
}
