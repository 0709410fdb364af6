//! Input at the edges: every query has a defined answer, and none panics or hangs.

use glam::DVec2;
use silverpoint_hit::{Motion, ProbeMode, Relation, Stage};
use silverpoint_scene::{Color, Element, ElementId, Geometry, Layers, MAX_DEPTH, Rect};

use crate::world::{World, seeds};
use crate::{Outcome, block, disc};

#[test]
fn an_empty_region_meets_nothing() -> Outcome {
    let mut stage = Stage::new();
    let ground = stage.add(block(-50.0, -50.0, 100.0, 100.0))?;
    let removed = stage.add(block(0.0, 0.0, 5.0, 5.0))?;
    stage.remove(removed)?;
    let empties = [
        block(0.0, 0.0, 0.0, 5.0),
        block(0.0, 0.0, 5.0, 5.0).scale((0.0, 1.0)),
        block(0.0, 0.0, 5.0, 5.0).clip(Geometry::default()),
        Element::rectangle(5.0, 5.0),
        Element::polygon([(0.0, 0.0), (1.0, 1.0), (1.0, 1.0), (2.0, 2.0)]).fill(Color::RED),
        Element::canvas().child(Element::canvas()),
    ];
    for id in empties.map(|empty| stage.add(empty).unwrap()).into_iter().chain([removed, ElementId::default()]) {
        assert_eq!((stage.relation(ground, id), stage.relation(id, id)), (Relation::Disjoint, Relation::Disjoint));
        assert_eq!((stage.distance(id, ground), stage.contact(ground, id)), (None, None));
        assert_eq!((stage.sweep(id, (1.0, 1.0), ground), stage.region_bounds(id, None)), (None, None));
        assert_eq!((stage.overlapping(id), stage.query().within(id).elements_at((0.0, 0.0))), (vec![], vec![]));
        assert_eq!((stage.region(id).area(), stage.query().slide(id, (1.0, 2.0)).offset()), (0.0, (1.0, 2.0).into()));
    }
    assert_eq!(stage.pairs_among(stage.root()), []);
    Ok(())
}

#[test]
fn a_probe_without_area_is_a_segment_or_a_point_and_a_zero_move_is_a_test_for_touch() -> Outcome {
    let mut stage = Stage::new();
    let (left, right) = (stage.add(block(0.0, 0.0, 10.0, 10.0))?, stage.add(block(10.0, 0.0, 10.0, 10.0))?);
    let (far, root) = (stage.add(block(50.0, 0.0, 10.0, 10.0))?, stage.root());
    assert_eq!(stage.elements_in(Rect::new(10.0, 10.0, 0.0, 0.0)), [right, left, root]);
    assert_eq!(stage.elements_in(Rect::new(5.0, -5.0, 0.0, 50.0)), [left, root]);
    assert_eq!(stage.elements_in(Geometry::polygon([(15.0, 5.0), (35.0, 5.0), (55.0, 5.0)])), [far, right, root]);
    assert_eq!(stage.elements_in(Geometry::default()), []);
    assert_eq!(stage.cast_ray((5.0, 5.0), (5.0, 5.0)).map(|impact| (impact.element, impact.t)), Some((left, 0.0)));
    assert_eq!([right, far].map(|b| stage.sweep(left, DVec2::ZERO, b).map(|impact| impact.t)), [Some(0.0), None]);
    assert_eq!(stage.contact(left, right).map(|contact| (contact.depth, contact.normal)), Some((0.0, DVec2::NEG_X)));
    Ok(())
}

#[test]
fn a_non_finite_argument_finds_nothing() -> Outcome {
    let mut stage = Stage::new();
    let (a, b) = (stage.add(disc(0.0, 0.0, 10.0))?, stage.add(disc(0.0, 0.0, 5.0))?);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let (point, query) = (DVec2::new(0.0, bad), stage.query());
        assert_eq!((query.elements_at(point), query.radius(bad).elements_at((0.0, 0.0))), (vec![], vec![]));
        assert_eq!((query.nearest(point), query.radius(bad).pick((0.0, 0.0))), (None, None));
        assert_eq!(query.elements_in(Rect::new(0.0, 0.0, 1.0, bad)), []);
        assert_eq!(query.elements_in(Geometry::polygon([DVec2::ZERO, DVec2::X, point])), []);
        assert_eq!([query.cast_ray(DVec2::ZERO, point), query.sweep(a, point), stage.sweep(a, point, b)], [None; 3]);
        assert_eq!(query.slide(a, point).offset(), DVec2::ZERO);
        assert!(query.slide(a, Motion::new(DVec2::Y).floor(point, bad).snap(bad)).offset().is_finite());
        assert!(stage.move_and_slide(a, point, Layers::ALL).is_err());
    }
    Ok(())
}

fn ask_everything(stage: &Stage, [a, b]: [ElementId; 2], [from, to]: [DVec2; 2]) {
    let (query, rect) = (stage.query(), Rect::from_corners(from, to));
    let _ = (query.elements_at(from), query.radius(to.x.abs()).pick(from), query.nearest(from));
    let _ = (query.elements_in(rect), query.mode(ProbeMode::Contains).elements_in(Geometry::rect(rect)));
    let _ = (query.cast_ray_all(from, to), query.overlapping(a), query.sweep(a, to), query.slide(a, to));
    let _ = (query.pairs(Layers::ALL, Layers::ALL), query.pairs_among(stage.root()));
    let _ = (stage.relation(a, b), stage.distance(a, b), stage.contact(a, b), stage.intersection(a, b));
    let _ =
        (stage.region(a), stage.region_bounds(a, b), stage.drawn_bounds(stage.root(), b), stage.boxes_overlap(a, b));
}

#[test]
fn extreme_numbers_in_a_scene_do_not_hide_its_ordinary_elements() -> Outcome {
    const EXTREMES: [f64; 9] = [0.0, 5e-324, 1e-300, 1e-40, 1.0, 1e19, 1e40, 1e300, f64::MAX];
    for seed in seeds(60) {
        let mut world = World::new(seed, 50.0);
        let extreme = |world: &mut World| {
            let mut number = || world.rng.choice(EXTREMES).unwrap() * if world.rng.bool() { 1.0 } else { -1.0 };
            DVec2::new(number(), number())
        };
        let plain = world.stage.add(block(1000.0, 0.0, 10.0, 10.0))?;
        for _ in 0..12 {
            let (star, position, scale) = (world.star(9.0), extreme(&mut world), extreme(&mut world));
            let shape =
                Element::path(star).fill(Color::RED).position(position).rotation_degrees(world.between(0.0, 9.0));
            let shape = if world.rng.bool() { shape.scale(scale) } else { Element::canvas().scale(scale).child(shape) };
            world.stage.add(shape)?;
            assert!(world.stage.elements_at((1005.0, 5.0)).contains(&plain), "seed {seed}");
        }
        let (ids, points) = ([(); 2].map(|()| world.any_element()), [(); 2].map(|()| extreme(&mut world)));
        ask_everything(&world.stage, ids, points);
    }
    Ok(())
}

#[test]
fn the_deepest_scene_is_answered_within_half_of_a_default_stack() {
    let deepest = || {
        let mut stage = Stage::new();
        let clip = Geometry::rect(Rect::new(-50.0, -50.0, 100.0, 100.0));
        let [a, b] = [0.0, 5.0].map(|x| {
            let chain = (3..MAX_DEPTH).fold(block(x, 0.0, 10.0, 10.0), |inner, _| Element::canvas().child(inner));
            stage.add(Element::canvas().clip(clip.clone()).child(chain)).unwrap()
        });
        assert_eq!(stage.elements_at((7.0, 5.0)).len(), 2 * MAX_DEPTH - 1);
        stage.edit(a).and_then(|edit| edit.layers(Layers::layer(3))).unwrap();
        assert_eq!(stage.pairs_among(stage.root()), [(a, b)]);
        assert_eq!(stage.query().layers(Layers::layer(3)).elements_at((7.0, 5.0)).len(), MAX_DEPTH);
        ask_everything(&stage, [a, b], [DVec2::splat(-20.0), DVec2::splat(20.0)]);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn the_closest_points_are_finite_where_products_of_coordinates_overflow() -> Outcome {
    let matrix = |numbers| glam::DAffine2::from_cols_array(&numbers);
    let mut stage = Stage::new();
    stage.set_root(Element::canvas().transform(matrix([120.0, -240.0, -100.0, 190.0, 190.0, 1e154])))?;
    let wall =
        stage.add(block(1e300, 0.0, 20.0, 100.0).transform(matrix([-30.0, 1e-9, 120.0, 80.0, -160.0, 130.0])))?;
    let dome = stage.add(disc(10.0, 50.0, 5.0).transform(matrix([-110.0, -160.0, 1e300, -1e9, 70.0, -200.0])))?;
    let gap = stage.distance(wall, dome).unwrap();
    assert!(gap.on_a.is_finite() && gap.on_b.is_finite(), "{gap:?}");
    Ok(())
}

#[test]
fn a_ray_meets_an_edge_at_a_finite_point_where_its_squared_length_overflows() -> Outcome {
    let mut stage = Stage::new();
    stage.add(block(0.0, 0.0, 1.0, 1.0).scale((1e160, 1e140)).rotation_degrees(30.0))?;
    let impact = stage.cast_ray((1e159, -1e159), (1e159, 1e160)).unwrap();
    assert!(impact.point.is_finite(), "{impact:?}");
    Ok(())
}

#[test]
fn the_contact_of_a_vast_and_a_vanishing_polygon_does_not_try_every_pair_of_vertices() -> Outcome {
    let corner = |index: u32| DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / 100_000.0);
    let disc = Element::polygon((0..100_000).map(corner)).fill(Color::RED);
    let mut stage = Stage::new();
    let (vast, speck) = (stage.add(disc.clone().scale((1e12, 1e12)))?, stage.add(disc.scale((1e-9, 1e-9)))?);
    assert!(stage.contact(speck, vast).is_some_and(|contact| (contact.depth / 1e12 - 1.0).abs() < 1e-6));
    Ok(())
}
