//! Rings that wind as a shape does inside a window, at a cost that follows what is in the window.
//!
//! A stretch whose box misses the window is replaced by its chord, which changes the winding only inside that box.

use glam::DVec2;

use super::Outline;
use super::rings::Rings;
use crate::path::runs::Stretch;
use crate::path::shared::Path;
use crate::plane::curve::Curve;
use crate::plane::edge::Edge;
use crate::plane::guide::{Guide, STOP};
use crate::plane::precision::clamp_point;
use crate::plane::rect::Rect;

impl Rings {
    /// Adds the filled figures of `path`, flattened to within `tolerance`.
    pub(crate) fn add_path(&mut self, path: &Path, tolerance: f64) {
        for figure in path.figures().iter().filter(|figure| figure.filled) {
            self.push(figure.start);
            figure.curves().for_each(|curve| curve.flatten(tolerance, |t| self.push(curve.point(t))));
            self.close();
        }
    }

    /// The filled figures of `path`, flattened and [cut](Self::cut_to) to `window`; `None` if more than `most` of their
    /// edges meet it.
    pub(crate) fn of_path_in(path: &Path, tolerance: f64, window: Rect, most: usize) -> Option<Self> {
        let (mut rings, mut meeting) = (Self::default(), 0);
        Guide::within(window, |guide| {
            path.walk(guide, |figure, stretch| {
                let (Stretch::Near(links) | Stretch::Far(links)) = &stretch;
                if !figure.filled {
                    return;
                }
                let mut at = clamp_point(figure.point_before(links.start));
                rings.push(at);
                let mut push = |end: DVec2| {
                    let edge = Edge { start: std::mem::replace(&mut at, clamp_point(end)), end: at, index: 0 };
                    meeting += usize::from(edge.meets_box(window));
                    if meeting > most {
                        guide.limit.set(STOP);
                    }
                    rings.push(at);
                };
                let last = links.end.min(figure.segments.len());
                if let Stretch::Far(_) = stretch {
                    push(figure.point_before(last));
                } else {
                    for curve in (links.start..last).map(|link| figure.link(link)) {
                        match curve {
                            Curve::Line(_, end) => push(end),
                            _ => curve
                                .spans()
                                .for_each(|span| span.flatten_near(tolerance, guide, &mut |t| push(curve.point(t)))),
                        }
                    }
                }
                if links.end == figure.link_count() {
                    rings.close();
                }
            });
        });
        (meeting <= most).then(|| rings.cut_to(window))
    }

    /// Rings that wind as these do inside `window`, and not at all outside it.
    pub(crate) fn cut_to(&self, window: Rect) -> Self {
        let (mut inside, mut ring, mut spare) = (Self::default(), Vec::new(), Vec::new());
        for points in self.iter() {
            ring.clear();
            ring.extend_from_slice(points);
            cut_ring(&mut ring, window, &mut spare);
            inside.add(ring.iter().copied());
        }
        inside
    }
}

/// Leaves the part of `ring` that is in `window`, closed along the window's sides.
pub fn cut_ring(ring: &mut Vec<DVec2>, window: Rect, spare: &mut Vec<DVec2>) {
    let Some(bounds) = Rect::from_points(ring.iter().copied()).filter(|bounds| bounds.intersects(window)) else {
        return ring.clear();
    };
    for axis in 0..2 {
        if bounds.min[axis] < window.min[axis] {
            keep_side(ring, axis, window.min[axis], 1.0, spare);
        }
        if bounds.max[axis] > window.max[axis] {
            keep_side(ring, axis, window.max[axis], -1.0, spare);
        }
    }
}

/// Leaves the part of `ring` on one `side` of the line where `axis` is `limit`.
fn keep_side(ring: &mut Vec<DVec2>, axis: usize, limit: f64, side: f64, kept: &mut Vec<DVec2>) {
    let keeps = |point: DVec2| (point[axis] - limit) * side >= 0.0;
    kept.clear();
    for (index, &a) in ring.iter().enumerate() {
        let b = *ring.get(index + 1).unwrap_or(&ring[0]);
        if keeps(a) {
            kept.push(a);
        }
        if keeps(a) != keeps(b) {
            // From the nearer end, which has the more exact digits.
            let (near, far) = if (a[axis] - limit).abs() < (b[axis] - limit).abs() { (a, b) } else { (b, a) };
            let mut crossing = near + (far - near) * ((limit - near[axis]) / (far[axis] - near[axis]));
            crossing[axis] = limit;
            kept.push(crossing);
        }
    }
    std::mem::swap(ring, kept);
}

impl Outline {
    /// Rings that wind as this outline does in `window`.
    pub(crate) fn rings_near(&self, window: Rect) -> Rings {
        /// Up to here a copy costs less than the hierarchy.
        const FEW_EDGES: usize = 512;
        if self.edge_count() <= FEW_EDGES || self.bounds().is_none_or(|bounds| window.contains_rect(bounds)) {
            return self.rings.clone();
        }
        let mut rings = Rings::default();
        self.add_near(0, false, window, &mut rings);
        rings
    }

    fn add_near(&self, index: usize, in_ring: bool, window: Rect, rings: &mut Rings) {
        let (node, points) = (&self.hierarchy().nodes[index], self.rings.points());
        if !node.bounds.meets(window) {
            if in_ring {
                rings.push(points[node.edges().start]);
            }
        } else if let Some(children) = self.hierarchy().children(index) {
            children.into_iter().for_each(|child| self.add_near(child, !node.edges().is_empty(), window, rings));
        } else {
            points[node.edges()].iter().for_each(|&point| rings.push(point));
        }
        if !in_ring && !node.edges().is_empty() {
            rings.close();
        }
    }
}
