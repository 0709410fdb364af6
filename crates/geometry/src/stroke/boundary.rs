//! Uniting the pieces of a stroke into its true boundary.
//!
//! Pieces that follow each other are chained into spines, and each spine is drawn as rings that all run clockwise, so
//! the nonzero rule gives their union however they overlap.

use std::f64::consts::FRAC_PI_4;

use super::pen::{Pen, Piece};
use super::spine::{Sample, Spine};
use super::style::{LineCap, LineJoin};
use crate::outline::normalize::{normalize, try_normalize};
use crate::outline::rings::Rings;
use crate::path::fill_rule::FillRule;

/// Past this effort, besides [`AT_ONCE_PER_EDGE`], it is cheaper to unite a stroke stretch by stretch.
const EFFORT_AT_ONCE: usize = 20_000;
const AT_ONCE_PER_EDGE: usize = 3;

/// The samples in a stretch, and how many of them it shares with the next so that no seam opens between them.
const STRETCH_SAMPLES: usize = 32;
const SHARED_SAMPLES: usize = 3;

#[derive(Default)]
pub(crate) struct Spines {
    spines: Vec<Spine>,
    /// Whether the last spine has no end yet.
    is_open: bool,
    /// The latest spine without a start, which the end of a closed figure may lead into.
    headless: Option<usize>,
}

impl Spines {
    pub(crate) fn add(&mut self, piece: Piece) {
        match piece {
            Piece::Start(at, cap) => self.begin(at, cap),
            Piece::Step(from, to) => {
                self.reach(from).samples.push(to);
            }
            Piece::End(at, cap) => {
                if let Some([_, end]) = &mut self.reach(at).caps {
                    *end = cap;
                }
                self.is_open = false;
            }
            Piece::Tip => {}
        }
    }

    fn begin(&mut self, at: Sample, cap: LineCap) {
        self.close_loop();
        let mut samples = Vec::with_capacity(16);
        samples.push(Sample { corner: false, ..at });
        self.spines.push(Spine { samples, caps: Some([cap, LineCap::Flat]) });
        self.is_open = true;
    }

    fn ends_at(&self, at: Sample) -> bool {
        self.is_open && self.spines.last().and_then(|spine| spine.samples.last()).is_some_and(|last| last.is_at(at))
    }

    /// The spine that ends at a sample.
    fn reach(&mut self, at: Sample) -> &mut Spine {
        if !self.ends_at(at) {
            self.begin(at, LineCap::Flat);
            self.headless = Some(self.spines.len() - 1);
        }
        let last = self.spines.len() - 1;
        &mut self.spines[last]
    }

    /// Joins the last spine to the one that it leads into, which may be itself.
    fn close_loop(&mut self) {
        let Some(head) = self.headless.filter(|&head| self.ends_at(self.spines[head].samples[0])) else { return };
        let Some(mut last) = self.spines.pop() else { return };
        self.headless = None;
        if let Some(first) = self.spines.get_mut(head) {
            last.samples.extend(&first.samples[1..]);
            let caps = last.caps.zip(first.caps).map(|([start, _], [_, end])| [start, end]);
            *first = Spine { samples: last.samples, caps };
        } else if last.samples.len() > 2 {
            // A closed spine has the closing corner last.
            if last.samples[1].corner {
                last.samples.remove(0);
                last.samples.push(last.samples[0]);
                last.samples[0].corner = false;
            }
            self.spines.push(Spine { caps: None, ..last });
        } else {
            self.spines.push(last);
        }
    }

    /// Rings that fill the stroke by the nonzero rule.
    pub(crate) fn rings(&mut self, pen: &Pen) -> Rings {
        self.close_loop();
        self.is_open = false;
        let mut rings = Rings::default();
        self.spines.iter().for_each(|spine| pen.draw(spine, &mut rings));
        rings
    }

    /// The true boundary, unless the stroke crosses itself too often to find that in one pass.
    pub(crate) fn unite_at_once(&mut self, pen: &Pen) -> Option<Rings> {
        let rings = self.rings(pen);
        let most = EFFORT_AT_ONCE + AT_ONCE_PER_EDGE * rings.edge_count();
        try_normalize(rings, FillRule::Nonzero, most).ok()
    }

    /// The true boundary, whatever it takes.
    pub(crate) fn unite(&mut self, pen: &Pen) -> Rings {
        self.unite_at_once(pen).unwrap_or_else(|| {
            let stretches = self.spines.iter().flat_map(|spine| spine.stretches(STRETCH_SAMPLES, SHARED_SAMPLES));
            unite_halves(pen, &stretches.collect::<Vec<_>>())
        })
    }
}

/// Edges which a dense stroke buries are gone before they can cross many others.
fn unite_halves(pen: &Pen, stretches: &[Spine]) -> Rings {
    let mut rings = Rings::default();
    if let [_, _, ..] = stretches {
        let (first, second) = stretches.split_at(stretches.len() / 2);
        rings = unite_halves(pen, first);
        rings.append(&unite_halves(pen, second));
    } else {
        stretches.iter().for_each(|stretch| pen.draw(stretch, &mut rings));
    }
    normalize(rings, FillRule::Nonzero)
}

/// Rings that, by the nonzero rule, fill what `boundaries` do and a rim `distance` wide around that.
pub(crate) fn grown(boundaries: &Rings, distance: f64) -> Rings {
    let pen = Pen { radius: distance, join: LineJoin::Miter, miter_limit: 1.5, arc_step: FRAC_PI_4, slight_turn: 0.0 };
    let mut rings = boundaries.clone();
    boundaries.iter().for_each(|ring| pen.draw(&Spine::along_ring(ring), &mut rings));
    rings
}
