use silverpoint_geometry::backend::{Placed, gap, intersection, obstruction, overlaps, penetration, sweep};
use silverpoint_geometry::{DAffine2, DVec2, Geometry, StrokeStyle};

use crate::brute_force::{crossing, edges};
use crate::queries::{Part, body};
use crate::random::{Random, for_seeds};
use crate::{assert_near, block, path};

fn moved<'a>(body: &[Placed<'a>], by: DVec2) -> Vec<Placed<'a>> {
    body.iter().map(|part| part.moved(by)).collect()
}

fn random_body(random: &mut Random, reach: f64) -> Vec<Part> {
    (0..random.pick(&[1, 1, 2])).map(|_| Part::random(random, reach)).collect()
}

#[track_caller]
fn assert_stops_at_the_first_touch(a: &[Placed<'_>], by: DVec2, b: &[Placed<'_>]) {
    let [mine, theirs] = [a, b].map(|body| body.iter().flat_map(edges).collect::<Vec<_>>());
    let mut first = if overlaps(a, b) { 0.0 } else { 2.0 };
    for (from, to, by) in [(&mine, &theirs, by), (&theirs, &mine, -by)] {
        let paths = from.iter().map(|edge| [edge[0], edge[0] + by]);
        first = paths.flat_map(|path| to.iter().filter_map(move |&edge| crossing(path, edge))).fold(first, f64::min);
    }
    let impact = sweep(a, by, b);
    assert_near(impact.map_or(2.0, |impact| impact.t), first, 1e-9);
    if let Some(impact) = impact.filter(|impact| impact.t > 0.0) {
        let stopped = moved(a, by * impact.t);
        assert!(overlaps(&stopped, b) && b[impact.part].contains_point(impact.point));
        assert_near(gap(&moved(&stopped, impact.normal * 1e-5), b, 1.0).unwrap().distance, 1e-5, 1e-9);
        assert_eq!(obstruction(a, by, b), Some(impact));
        let resting = penetration(&stopped, b).unwrap();
        assert!(resting.depth == 0.0 && resting.normal.distance(impact.normal) < 1e-6);
    }
}

#[test]
fn a_sweep_stops_at_the_first_touch() {
    for_seeds(800, |random| {
        let (a, b) = (random_body(random, 70.0), random_body(random, 70.0));
        assert_stops_at_the_first_touch(&body(&a), random.point(200.0), &body(&b));
    });
}

fn convex(random: &mut Random, radius: f64, reach: f64) -> Part {
    let corners = random.pick(&[3, 4, 9, 40, 150]);
    Part(random.star(corners, radius, radius).outline(1.0), random.transform(reach))
}

#[test]
fn a_convex_body_stops_at_the_first_touch_of_a_long_outline() {
    for_seeds(500, |random| {
        let (mover, near) = (convex(random, 8.0, 90.0), random.pick(&[20.0, 38.0, 40.0]));
        let ground = Part(random.star(300, near, 40.0).outline(1.0), random.transform(10.0));
        let by = random.point(50.0) - mover.1.translation;
        assert_stops_at_the_first_touch(&[mover.placed()], by, &[ground.placed()]);
    });
}

#[test]
fn convex_bodies_overlap_from_their_first_touch_on_and_not_before() {
    for_seeds(1000, |random| {
        let (a, b) = (convex(random, 12.0, 1.0), convex(random, 12.0, 1.0));
        let (b, by) = ([b.placed()], DVec2::from_angle(random.between(0.0, 7.0)) * 200.0);
        let a = [a.placed().moved(random.point(3.0) - by)];
        let paths = edges(&a[0]).into_iter().map(|edge| ([edge[0], edge[0] + by], edges(&b[0])));
        let paths = paths.chain(edges(&b[0]).into_iter().map(|edge| ([edge[0], edge[0] - by], edges(&a[0]))));
        let times = paths.flat_map(|(path, edges)| edges.into_iter().filter_map(move |edge| crossing(path, edge)));
        let Some(first) = times.reduce(f64::min) else { return };
        for lead in [1e-2, 1e-4, 1e-6] {
            assert!(!overlaps(&moved(&a, by * (first - lead)), &b), "{lead} before");
            assert!(overlaps(&moved(&a, by * (first + lead.min(1.0 - first))), &b) || lead > 1e-6, "{lead} after");
        }
    });
}

#[test]
fn convex_parts_stop_at_the_first_touch_of_convex_parts() {
    for_seeds(300, |random| {
        let [a, b] =
            [(); 2].map(|()| (0..random.0.usize(1..4)).map(|_| convex(random, 12.0, 50.0)).collect::<Vec<_>>());
        let by = b[0].1.translation - a[0].1.translation + random.point(20.0);
        assert_stops_at_the_first_touch(&body(&a), by, &body(&b));
    });
}

#[test]
fn no_speed_tunnels_through_a_thin_wall() {
    let (bullet, wall) = (Part::new(block(0.0, 0.0, 1.0, 1.0)), Part::new(block(11.0, -5.0, 1e-3, 10.0)));
    for speed in [20.0, 1e6, 1e15, 1e300] {
        for cast in [sweep, obstruction] {
            let impact = cast(&[bullet.placed()], DVec2::X * speed, &[wall.placed()]).unwrap();
            assert_near(impact.t * speed, 10.0, 1e-9);
            assert_eq!(impact.normal, -DVec2::X);
        }
    }
    for by in [DVec2::ZERO, DVec2::NAN, DVec2::INFINITY] {
        assert_eq!(sweep(&[bullet.placed()], by, &[wall.placed()]), None);
        assert_eq!(obstruction(&[bullet.placed()], by, &[wall.placed()]), None);
    }
}

#[track_caller]
fn assert_just_separates(a: &[Placed<'_>], b: &[Placed<'_>]) {
    let Some(contact) = penetration(a, b) else { return assert!(!overlaps(a, b)) };
    assert_near(contact.normal.length(), 1.0, 1e-9);
    assert!([a, b].iter().all(|body| body.iter().any(|part| part.closest_point(contact.point, 1e-6).is_some())));
    let after = |share: f64| moved(a, contact.normal * contact.depth * share);
    assert_near(intersection(&after(1.0), b).area(), 0.0, 1e-6);
    assert!(overlaps(&after(1.0), b));
    assert!(contact.depth == 0.0 || [0.5, 0.9].iter().all(|&share| !intersection(&after(share), b).is_empty()));
}

#[test]
fn the_depth_separates_and_less_of_it_does_not() {
    for_seeds(300, |random| {
        assert_just_separates(&body(&random_body(random, 20.0)), &body(&random_body(random, 20.0)))
    });
}

#[test]
fn the_depth_separates_shapes_with_flush_edges_too() {
    for_seeds(300, |random| {
        let motion = random.rigid_motion(100.0);
        let [a, b] = [(); 2].map(|()| Part::new(Geometry::polygon(random.lattice_rings().remove(0))).then(motion));
        assert_just_separates(&[a.placed()], &[b.placed()]);
    });
}

#[test]
fn convex_regions_part_the_shortest_way_even_if_made_of_fill_and_stroke() {
    for_seeds(300, |random| {
        let [a, b] = [(); 2].map(|()| {
            let vertices = random.0.usize(5..12);
            let (shape, transform) = (random.star(vertices, 20.0, 20.0), random.transform(20.0));
            let mut parts = vec![Part(shape.outline(1.0), transform)];
            parts.extend(random.0.bool().then(|| Part(shape.stroked(&StrokeStyle::new(4.0)).outline(1.0), transform)));
            parts
        });
        let (a, b) = (body(&a), body(&b));
        let [mine, theirs] = [&a, &b].map(|body| body.iter().flat_map(edges).collect::<Vec<_>>());
        let reach =
            |edges: &[[DVec2; 2]], along: DVec2| edges.iter().map(|edge| edge[0].dot(along)).fold(f64::MIN, f64::max);
        let normals = mine.iter().chain(&theirs).map(|[start, end]| (*end - *start).perp().normalize());
        let depths =
            normals.flat_map(|normal| [normal, -normal]).map(|normal| reach(&theirs, normal) + reach(&mine, -normal));
        let shortest = depths.fold(f64::MAX, f64::min);
        assert_near(penetration(&a, &b).map_or(shortest.min(0.0), |contact| contact.depth), shortest, 1e-8);
        assert_just_separates(&a, &b);
    });
}

#[test]
fn a_convex_body_leaves_any_other_the_shortest_way() {
    for_seeds(100, |random| {
        let corners = random.pick(&[3, 4, 30]);
        let (a, b) =
            (Part(random.star(corners, 6.0, 6.0).outline(1.0), random.transform(15.0)), random_body(random, 9.0));
        let (a, b) = ([a.placed()], body(&b));
        assert_just_separates(&a, &b);
        let depth = penetration(&a, &b).map_or(0.0, |contact| contact.depth);
        for _ in 0..if depth > 0.0 { 100 } else { 0 } {
            let by = DVec2::from_angle(random.between(0.0, 7.0)) * depth * random.between(0.5, 0.999);
            assert!(overlaps(&moved(&a, by), &b), "{by} is shorter than {depth}");
        }
    });
}

#[test]
fn a_box_in_the_corner_of_a_room_is_pushed_out_of_both_walls_and_no_further() {
    let room = Part::new(path("M-10,-10 H110 V110 H-10 Z M0,0 H100 V100 H0 Z"));
    for (x, y, expected) in [(-2.0, 93.0, (2.0, -3.0)), (-2.0, 90.0, (2.0, 0.0)), (40.0, 91.0, (0.0, -1.0))] {
        let contact = penetration(&[Part::new(block(x, y, 10.0, 10.0)).placed()], &[room.placed()]).unwrap();
        assert_near((contact.normal * contact.depth).distance(expected.into()), 0.0, 1e-9);
    }
}

/// Moves as far as it can, and then along what stopped it.
fn slide(mover: &[Placed<'_>], mut by: DVec2, world: &[Placed<'_>]) -> DVec2 {
    let mut done = DVec2::ZERO;
    for _ in 0..4 {
        let Some(impact) = obstruction(&moved(mover, done), by, world) else { return done + by };
        done += by * impact.t;
        by = (by * (1.0 - impact.t)).reject_from_normalized(impact.normal);
    }
    done
}

#[test]
fn nothing_snags_on_the_seams_of_a_tiled_floor_or_sinks_into_it() {
    let movers =
        [block(0.0, -16.0, 16.0, 16.0), path("M0,0 L-8,-8 0,-16 8,-8 Z"), Geometry::ellipse((0.0, -8.0), (8.0, 8.0))];
    for_seeds(90, |random| {
        let reach = random.pick(&[0.0, 1e3, 1e6]);
        let world = if reach == 0.0 { DAffine2::IDENTITY } else { random.rigid_motion(reach) };
        let tile = |index: i32| {
            Part::new(block(f64::from(index / 2) * 16.0, f64::from(index % 2) * 16.0, 16.0, 16.0)).then(world)
        };
        let mut tiles: Vec<Part> = (0..40).map(tile).collect();
        random.0.shuffle(&mut tiles);
        let (mover, floor) = (Part::new(movers[random.0.usize(..3)].clone()).then(world), body(&tiles));
        let (step, mut at) =
            (DVec2::new(random.pick(&[4.0, 16.0 / 3.0, 3.7]), random.pick(&[0.0, 0.5, 4.0])), DVec2::ZERO);
        for _ in 0..40 {
            at += slide(&[mover.placed().moved(at)], world.transform_vector2(step), &floor);
        }
        let at = world.inverse().transform_vector2(at);
        assert_near(at.x, 40.0 * step.x, 1e-4);
        assert_near(at.y, 0.0, 1e-6);
    });
}

#[test]
fn a_box_falls_into_a_shaft_of_its_own_width_but_not_through_a_corner() {
    let parts =
        [block(0.0, 0.0, 10.0, 10.0), block(-10.0, 20.0, 10.0, 30.0), block(10.0, 20.0, 10.0, 30.0)].map(Part::new);
    let [mover, left, right] = parts.each_ref().map(Part::placed);
    assert_eq!(obstruction(&[mover], DVec2::new(0.0, 100.0), &[left, right]), None);
    assert_eq!(sweep(&[mover], DVec2::new(0.0, 100.0), &[left, right]).map(|impact| impact.t), Some(0.1));
    let above_left = mover.moved(DVec2::new(-10.0, 0.0));
    assert_eq!(obstruction(&[above_left], DVec2::new(20.0, 20.0), &[right]).map(|impact| impact.t), Some(0.5));
}

#[test]
fn sliding_never_takes_a_body_into_another() {
    for_seeds(150, |random| {
        let lattice = random.0.bool();
        let part = |random: &mut Random| match lattice {
            true => Part::new(Geometry::polygon(random.lattice_rings().remove(0))),
            false => Part::random(random, 20.0),
        };
        let (mover, world) = (part(random), [part(random), part(random)]);
        let (world, mut at) = (body(&world), DVec2::new(140.0, 0.0));
        for _ in 0..30 {
            let by = ((random.point(25.0) - at * 0.4) / 7.0).round() * 7.0;
            at += slide(&[mover.placed().moved(at)], by, &world);
            assert_near(intersection(&[mover.placed().moved(at)], &world).area(), 0.0, 1e-6);
        }
    });
}
