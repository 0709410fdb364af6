//! Picks among rocks with a bulk-loaded rstar tree of boxes, and kurbo's winding number on shared paths.

use std::ops::ControlFlow;

use kurbo::{Affine, BezPath, Shape};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use turns::{best_time, report};

use crate::workload::{Point, Rock, Workload};

fn path(outline: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to((outline[0][0], outline[0][1]));
    outline[1..].iter().for_each(|&[x, y]| path.line_to((x, y)));
    path.close_path();
    path
}

pub fn measure(Workload { outlines, rocks, points, .. }: &Workload) {
    let paths: Vec<_> = outlines.iter().map(|outline| path(outline)).collect();
    let body = |&Rock { outline, position: [x, y], radians, scale, .. }| {
        (Affine::translate((x, y)).pre_rotate(radians).pre_scale(scale).inverse(), &paths[outline])
    };
    let bodies: Vec<_> = rocks.iter().map(body).collect();
    let boxes = rocks.iter().map(|rock| rock.bounds(outlines)).map(|[min, max]| Rectangle::from_corners(min, max));
    let tree = RTree::bulk_load(boxes.enumerate().map(|(index, rect)| GeomWithData::new(rect, index)).collect());

    let pick = |[x, y]: Point, hits: &mut Vec<usize>| {
        hits.clear();
        let _: ControlFlow<()> = tree.locate_all_at_point_int([x, y], |leaf| {
            let (to_local, path) = bodies[leaf.data];
            if path.winding(to_local * kurbo::Point::new(x, y)) != 0 {
                hits.push(leaf.data);
            }
            ControlFlow::Continue(())
        });
        hits.sort_unstable_by(|a, b| b.cmp(a));
        hits.len()
    };
    let (time, answer) = best_time(Vec::new, |hits| points.iter().map(|&point| pick(point, hits)).sum());
    report("pick", time / points.len() as f64, answer);
}
