//! parry2d-f64: a `Bvh` over shared `Compound`s of convex parts.

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{BezPath, Ellipse, PathEl, Shape as _};
use parry2d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d_f64::query::intersection_test;
use parry2d_f64::shape::{Compound, ConvexPolygon, Cuboid, Shape, SharedShape, TriMesh};
use parry2d_f64::transformation::hertel_mehlhorn;

use crate::sprite::{HULL, PEN, TAIL_CENTER, TAIL_CORNER, TAIL_HALF_SIZE, WING};
use crate::tasks::{Contestant, Look, rectangle_size};
use crate::workload::{Point, Rock, Workload};

/// How far a polygon may be from its curve: all that silverpoint promises.
const TOLERANCE: f64 = 0.01;

/// One look at one scale: a `Pose` cannot scale, so only such twins can share a shape.
struct Model {
    shape: SharedShape,
    /// Gives a rock a tight box, where `Compound` would give the box of its rotated box.
    hull: Option<ConvexPolygon>,
    /// From the rock's place to the shape's origin.
    offset: Vector,
}

impl Model {
    fn rock(convex_parts: &[Vec<Vector>], scale: f64) -> Self {
        let scaled: Vec<Vec<_>> = convex_parts.iter().map(|part| part.iter().map(|&p| p * scale).collect()).collect();
        let hull = ConvexPolygon::from_convex_hull(&scaled.concat());
        let shape = |part| (Pose::IDENTITY, SharedShape::convex_polyline_unmodified(part).expect("a convex part"));
        let shape = SharedShape::new(Compound::new(scaled.into_iter().map(shape).collect()));
        Self { shape, hull, offset: Vector::ZERO }
    }

    /// A round border stands for the pen, which spares parry the vertices of the joins.
    fn sprite(scale: f64) -> Self {
        let (mut wing, border) = (BezPath::new(), PEN / 2.0 * scale);
        let [start, control, end] = WING.map(|[x, y]| (x, y));
        wing.move_to(start);
        wing.quad_to(control, end);
        let hull = Ellipse::new((0.0, 0.0), (HULL[0], HULL[1]), 0.0).to_path(TOLERANCE / 100.0);
        let [wing, hull] = [wing, hull].map(|path| {
            let mut points = Vec::new();
            kurbo::flatten(path, TOLERANCE / scale, |element| {
                if let PathEl::MoveTo(at) | PathEl::LineTo(at) = element {
                    points.push(Vector::new(at.x, at.y) * scale);
                }
            });
            (Pose::IDENTITY, SharedShape::round_convex_hull(&points, border).expect("a convex part"))
        });
        let [x, y] = TAIL_HALF_SIZE.map(|half| (half - TAIL_CORNER) * scale);
        let tail = SharedShape::round_cuboid(x, y, TAIL_CORNER * scale + border);
        let parts = vec![wing, hull, (Pose::from_translation(Vector::from(TAIL_CENTER) * scale), tail)];
        Self { shape: SharedShape::new(Compound::new(parts)), hull: None, offset: Vector::ZERO }
    }

    fn rectangle(outline: usize, scale: f64) -> Self {
        let half = Vector::from(rectangle_size(outline)) * scale / 2.0;
        Self { shape: SharedShape::cuboid(half.x, half.y), hull: None, offset: half }
    }

    fn pose(&self, rock: &Rock) -> Pose {
        let pose = Pose::new(rock.position.into(), rock.radians);
        if self.offset == Vector::ZERO { pose } else { pose * Pose::from_translation(self.offset) }
    }
}

fn decompose(outline: &[Point]) -> Vec<Vec<Vector>> {
    let mesh = TriMesh::from_polygon(outline.iter().map(|&p| p.into()).collect()).expect("a simple outline");
    hertel_mehlhorn(mesh.vertices(), mesh.indices())
}

struct Body {
    pose: Pose,
    model: Rc<Model>,
}

impl Body {
    fn aabb(&self) -> Aabb {
        match &self.model.hull {
            Some(hull) => hull.aabb(&self.pose),
            None => self.model.shape.compute_aabb(&self.pose),
        }
    }

    fn meets(&self, pose: &Pose, shape: &dyn Shape) -> bool {
        intersection_test(&self.pose, &*self.model.shape, pose, shape).expect("supported shapes").intersecting
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.meets(&other.pose, &*other.model.shape)
    }

    /// Returns its new box.
    fn follow(&mut self, rock: &Rock) -> Aabb {
        self.pose = self.model.pose(rock);
        self.aabb()
    }
}

pub struct Parry {
    bodies: Vec<Body>,
    bvh: Bvh,
    workspace: BvhWorkspace,
    hits: Vec<u32>,
    pairs: Vec<(u32, u32)>,
    frames: usize,
}

impl Parry {
    fn list(&mut self, area: Aabb, is_hit: impl Fn(&Bvh, u32, &Body) -> bool) -> usize {
        self.hits.clear();
        self.hits.extend(self.bvh.intersect_aabb(&area).filter(|&i| is_hit(&self.bvh, i, &self.bodies[i as usize])));
        self.hits.sort_unstable_by(|a, b| b.cmp(a));
        self.hits.len()
    }
}

impl Contestant for Parry {
    const SKIPS: &[&str] = &["frame by layers"];

    fn new(workload: &Workload, look: Look) -> Self {
        let outlines: Vec<_> = workload.outlines.iter().map(|outline| decompose(outline)).collect();
        let mut models = HashMap::new();
        let body = |rock: &Rock| {
            let outline = if look == Look::Sprites { 0 } else { rock.outline };
            let model = models.entry((outline, rock.scale.to_bits())).or_insert_with(|| {
                Rc::new(match look {
                    Look::Rocks | Look::Editor => Model::rock(&outlines[outline], rock.scale),
                    Look::Sprites => Model::sprite(rock.scale),
                    Look::Rectangles => Model::rectangle(outline, rock.scale),
                })
            });
            Body { pose: model.pose(rock), model: Rc::clone(model) }
        };
        let bodies: Vec<_> = workload.rocks.iter().map(body).collect();
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, bodies.iter().map(Body::aabb).enumerate());
        Self { bodies, bvh, workspace: BvhWorkspace::default(), hits: Vec::new(), pairs: Vec::new(), frames: 0 }
    }

    fn pick(&mut self, point: Point) -> usize {
        let point = Vector::from(point);
        self.list(Aabb::new(point, point), |_, _, body| body.model.shape.contains_point(&body.pose, point))
    }

    fn marquee(&mut self, [min, max]: [Point; 2]) -> usize {
        let area = Aabb::new(min.into(), max.into());
        let (pose, cuboid) = (Pose::from_translation(area.center()), Cuboid::new(area.half_extents()));
        self.list(area, |bvh, index, body| {
            bvh.leaf_node(index).is_some_and(|leaf| area.contains(&leaf.aabb())) || body.meets(&pose, &cuboid)
        })
    }

    fn overlaps(&self, [a, b]: [usize; 2]) -> bool {
        self.bodies[a].overlaps(&self.bodies[b])
    }

    fn nudge(&mut self, index: usize, rock: &Rock) {
        self.bvh.insert(self.bodies[index].follow(rock), index as u32);
    }

    fn frame(&mut self, rocks: &mut [Rock], _: bool) -> usize {
        for (index, rock) in rocks.iter_mut().enumerate() {
            rock.step();
            self.bvh.insert_or_update_partially(self.bodies[index].follow(rock), index as u32, 0.0);
        }
        self.bvh.refit(&mut self.workspace);
        self.frames += 1;
        if self.frames.is_multiple_of(5) {
            self.bvh.optimize_incremental(&mut self.workspace);
        }
        self.pairs.clear();
        self.bvh.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            if self.bodies[a as usize].overlaps(&self.bodies[b as usize]) {
                self.pairs.push((a, b));
            }
        });
        self.pairs.len()
    }
}
