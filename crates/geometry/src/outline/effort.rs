//! Estimating what a boolean pass will cost before it is started. A scribble of `n` edges has `n²` crossings.

use glam::DVec2;

use super::rings::Rings;
use crate::plane::edge::Edge;

/// How many pairs of edges whose boxes overlap cost the pass as much as one edge or one crossing does.
const NEAR_PAIRS_PER_UNIT: f64 = 256.0;

/// So few edges cannot cost enough to matter.
const FEW_EDGES: usize = 256;

/// One edge in this many is sampled, for each range of distances along the list.
const SAMPLE_STRIDE: usize = 4;

/// About the work of a boolean pass over all the `lists`, where an edge or a crossing counts as 1.
///
/// Edges that are near in the list are far likelier to meet, so each doubling of that distance is sampled by itself.
pub(crate) fn effort(lists: &[&Rings]) -> usize {
    let count: usize = lists.iter().map(|rings| rings.edge_count()).sum();
    if count <= FEW_EDGES {
        return count;
    }
    effort_of_edges(&lists.iter().flat_map(|rings| rings.sides()).collect::<Vec<_>>())
}

/// The [`effort`] for the starts and ends of some edges.
pub(crate) fn effort_of_edges(edges: &[[DVec2; 2]]) -> usize {
    let count = edges.len().max(1);
    let edge = |index: usize| edges.get(index).map(|&[start, end]| Edge { start, end, index });
    let mut extra = 0.0;
    for distance in (1..=count.ilog2()).map(|doublings| 1 << doublings) {
        for base in (0..count - distance).step_by(SAMPLE_STRIDE) {
            let scatter = scatter(base + distance);
            let first = base + scatter % SAMPLE_STRIDE;
            if let Some((a, b)) = edge(first).zip(edge(first + distance + scatter / SAMPLE_STRIDE % distance))
                && a.bounds().intersects(b.bounds())
            {
                let cost = if a.crossing(&b).is_some() { 1.0 } else { 1.0 / NEAR_PAIRS_PER_UNIT };
                extra += cost * (distance * SAMPLE_STRIDE) as f64;
            }
        }
    }
    count.saturating_add(extra as usize)
}

/// A number that looks random, so that samples do not fall in step with a pattern; the same on every run.
fn scatter(seed: usize) -> usize {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = (seed as u64).wrapping_mul(GOLDEN);
    ((mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN) >> 32) as usize
}
