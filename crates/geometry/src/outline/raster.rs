//! The last resort for rings that cross too often to be resolved: fill a grid of pixels, and trace that.

use glam::DVec2;

use super::boolean::Combine;
use super::rings::Rings;
use super::trace::trace_rings;
use crate::path::fill_rule::FillRule;
use crate::plane::rect::Rect;

/// The most pixels along a side. Even a checkerboard of them gives a number of edges that can be handled.
const MAX_SIDE: f64 = 1024.0;
const MIN_SIDE: f64 = 32.0;

/// About how often edges may cross rows of pixels in all, which is what filling costs.
const ROW_CROSSINGS: f64 = 4e8;

/// The boundary of a combination, to within a pixel.
pub(crate) fn raster_overlay(a: &Rings, b: &Rings, how: Combine, fill_rule: FillRule) -> Rings {
    let bounds = Rect::around(a.bounds(), b.bounds()).unwrap_or_default();
    let travel: f64 = a.sides().chain(b.sides()).map(|[start, end]| (end.y - start.y).abs()).sum();
    let side = (ROW_CROSSINGS * bounds.height() / travel).clamp(MIN_SIDE, MAX_SIDE) as usize;
    let pixel = bounds.size() / side as f64;
    let [a, b] = [a, b].map(|rings| windings(rings, side, |point| (point - bounds.min) / pixel - 0.5));
    let filled = |x: u32, y: u32| {
        let index = y as usize * side + x as usize;
        how.keeps(fill_rule.fills(a[index]), fill_rule.fills(b[index]))
    };
    let mut boundary = Rings::default();
    trace_rings(side as u32, side as u32, filled, |ring| boundary.add(ring.iter().map(|&at| bounds.min + at * pixel)));
    boundary
}

/// The winding number at each pixel's middle, which `to_grid` takes to whole numbers.
fn windings(rings: &Rings, side: usize, to_grid: impl Fn(DVec2) -> DVec2) -> Vec<i32> {
    let mut grid = vec![0; side * side];
    for [start, end] in rings.sides().map(|side| side.map(&to_grid)) {
        let (top, bottom, step) = if start.y < end.y { (start, end, -1) } else { (end, start, 1) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        for row in top.y.ceil() as usize..side.min(bottom.y.ceil() as usize) {
            let column = (top.x + (row as f64 - top.y) * slope + 1.0) as usize;
            if column < side {
                grid[row * side + column] += step;
            }
        }
    }
    for row in grid.chunks_mut(side.max(1)) {
        (1..side).for_each(|column| row[column] += row[column - 1]);
    }
    grid
}
