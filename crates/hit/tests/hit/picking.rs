//! Points, marquees and filters.

use std::cell::RefCell;

use silverpoint_hit::{HitArea, ProbeMode, Stage};
use silverpoint_scene::{Color, Element, Geometry, Layers, Rect, Visibility};

use crate::{Outcome, assert_near, block, disc};

#[test]
fn hits_come_front_to_back_with_each_ancestor_after_its_descendants() -> Outcome {
    let mut stage = Stage::new();
    let lifted = stage.add(block(0.0, 0.0, 9.0, 9.0).z_index(1))?;
    let group = stage.add(Element::canvas())?;
    let inner = stage.add_to(group, block(0.0, 0.0, 9.0, 9.0).z_index(5))?;
    let later = stage.add(block(0.0, 0.0, 9.0, 9.0))?;
    let sunk = stage.add(block(0.0, 0.0, 9.0, 9.0).z_index(-1))?;
    assert_eq!(stage.elements_at((9.0, 9.0)), [lifted, later, inner, group, sunk, stage.root()]);
    assert_eq!(stage.query().within(group).elements_at((9.0, 9.0)), [inner, group]);
    assert_eq!(stage.elements_at((9.001, 9.0)), []);
    Ok(())
}

#[test]
fn a_point_in_a_hole_misses() -> Outcome {
    let mut stage = Stage::new();
    let ring = stage.add(Element::ellipse(100.0, 100.0).stroke(Color::RED).stroke_thickness(10.0))?;
    assert_eq!([stage.topmost_at((50.0, 50.0)), stage.topmost_at((50.0, 5.0))], [None, Some(ring)]);
    Ok(())
}

#[test]
fn the_flags_and_clips_of_ancestors_above_the_subtree_apply() -> Outcome {
    let mut stage = Stage::new();
    let outer = stage.add(Element::canvas().clip(Geometry::rect(Rect::new(0.0, 0.0, 5.0, 5.0))))?;
    let inner = stage.add_to(outer, block(0.0, 0.0, 10.0, 10.0))?;
    let at = |stage: &Stage, x| stage.query().within(inner).elements_at((x, 2.0));
    assert_eq!((at(&stage, 5.0), at(&stage, 6.0)), (vec![inner], vec![]));
    stage.edit(outer)?.visibility(Visibility::Collapsed)?;
    assert_eq!(at(&stage, 2.0), []);
    Ok(())
}

#[test]
fn an_area_that_only_touches_its_clip_hits_nothing() -> Outcome {
    let mut stage = Stage::new();
    let window = stage.add(Element::canvas().size((10.0, 10.0)).clip_to_bounds(true))?;
    stage.add_to(window, block(10.0, 0.0, 10.0, 10.0))?;
    assert_eq!(stage.elements_at((10.0, 5.0)), []);
    assert_eq!((stage.nearest((10.0, 5.0)), stage.region_bounds(window, None)), (None, None));
    Ok(())
}

#[test]
fn a_radius_is_in_host_units_at_any_zoom() -> Outcome {
    let mut stage = Stage::new();
    let wire = stage.add(Element::line((-1e6, 0.0), (1e6, 0.0)).stroke(Color::RED).stroke_thickness(1e-6))?;
    for zoom in [1e-3, 1.0, 1e3] {
        let root = stage.root();
        stage.edit(root)?.scale((zoom, zoom))?;
        assert_eq!([3.9, 4.1].map(|y| stage.query().radius(4.0).topmost_at((0.0, y))), [Some(wire), None]);
    }
    Ok(())
}

#[test]
fn a_curve_is_exact_at_a_zoom_of_ten_thousand_far_from_the_origin() -> Outcome {
    let mut stage = Stage::new();
    let world = stage.add(Element::canvas())?;
    let dot = stage.add_to(world, disc(1e8, 1e8, 1.0))?;
    stage.add_to(world, disc(0.0, 0.0, 1.0))?;
    assert_eq!(stage.topmost_at((1e8, 1e8)), Some(dot));
    stage.edit(world)?.scale((1e4, 1e4))?.position((-1e12, -1e12))?;
    for step in 0..100 {
        let way = glam::DVec2::from_angle(f64::from(step));
        assert_eq!([-0.01, 0.01].map(|off| stage.topmost_at(way * (1e4 + off))), [Some(dot), None]);
    }
    Ok(())
}

#[test]
fn a_pick_tells_the_stroke_from_the_fill() -> Outcome {
    let mut stage = Stage::new();
    stage.add(block(0.0, 0.0, 40.0, 40.0).stroke(Color::RED).stroke_thickness(4.0))?;
    let area = |x| stage.query().radius(3.0).pick((x, 20.0)).map(|pick| (pick.area, pick.distance));
    let (fill, stroke) = (HitArea::Fill, HitArea::Stroke);
    assert_eq!([5.0, 3.0, -2.0, -4.0].map(area), [Some((fill, 0.0)), Some((stroke, 0.0)), Some((stroke, 2.0)), None]);
    Ok(())
}

#[test]
fn the_nearest_element_wins_over_the_frontmost_unless_they_are_equally_near() -> Outcome {
    let mut stage = Stage::new();
    let (back, front) = (stage.add(block(0.0, 0.0, 10.0, 10.0))?, stage.add(block(20.0, 0.0, 10.0, 10.0))?);
    let nearest = stage.nearest((13.0, 5.0)).unwrap();
    assert_eq!((nearest.element, nearest.distance), (back, 3.0));
    assert_near(nearest.point, (10.0, 5.0));
    assert_eq!(stage.query().radius(8.0).topmost_at((13.0, 5.0)), Some(front));
    assert_eq!(stage.nearest((15.0, 5.0)).unwrap().element, front);
    assert_eq!(stage.query().radius(2.0).nearest((13.0, 5.0)), None);
    Ok(())
}

#[test]
fn a_wider_hit_stroke_and_a_stand_in_change_hits_but_not_what_is_drawn() -> Outcome {
    let mut stage = Stage::new();
    let wire = stage.add(Element::line((0.0, 0.0), (50.0, 0.0)).stroke(Color::RED).hit_stroke_thickness(10.0))?;
    let dot = stage.add(block(100.0, 0.0, 2.0, 2.0).hit_shape(Geometry::rect(Rect::new(-9.0, -9.0, 20.0, 20.0))))?;
    assert_eq!([(9.0, 4.9), (9.0, 5.1), (92.0, 0.0)].map(|at| stage.topmost_at(at)), [Some(wire), None, Some(dot)]);
    assert_eq!([wire, dot].map(|id| stage.drawn_bounds(id, None).unwrap().height()), [1.0, 2.0]);
    Ok(())
}

#[test]
fn a_group_is_contained_only_with_all_that_is_in_it() -> Outcome {
    let mut stage = Stage::new();
    let group = stage.add(Element::canvas())?;
    let near = stage.add_to(group, block(0.0, 0.0, 10.0, 10.0))?;
    let far = stage.add_to(group, block(500.0, 0.0, 10.0, 10.0))?;
    let contained =
        |stage: &Stage| stage.query().mode(ProbeMode::Contains).elements_in(Rect::new(0.0, 0.0, 10.0, 10.0));
    assert_eq!(contained(&stage), [near]);
    stage.edit(far)?.hit_testable(false)?;
    assert_eq!(contained(&stage), [near, group, stage.root()]);
    Ok(())
}

#[test]
fn a_bullet_collides_without_taking_clicks_and_smoke_does_neither() -> Outcome {
    let mut stage = Stage::new();
    let rock = stage.add(block(0.0, 0.0, 10.0, 10.0))?;
    let bullet = stage.add(Element::canvas().layers(Layers::layer(1)).child(block(0.0, 0.0, 10.0, 10.0)))?;
    let smoke = stage.add(block(0.0, 0.0, 10.0, 10.0).layers(Layers::NONE))?;
    assert_eq!(stage.query().layers(Layers::POINTER).topmost_at((5.0, 5.0)), Some(rock));
    assert_eq!(stage.overlapping(rock), [bullet]);
    assert!(!stage.overlaps(smoke, rock));
    Ok(())
}

#[test]
fn a_predicate_is_not_asked_about_what_it_pruned_and_may_itself_query() -> Outcome {
    let mut stage = Stage::new();
    let back = stage.add(block(0.0, 0.0, 10.0, 10.0))?;
    stage.add(block(50.0, 0.0, 10.0, 10.0))?;
    let group = stage.add(Element::canvas().child(block(0.0, 0.0, 10.0, 10.0)))?;
    let asked = RefCell::new(Vec::new());
    let keep = |id| {
        asked.borrow_mut().push(id);
        stage.elements_at((5.0, 5.0)).contains(&id) && id != group
    };
    assert_eq!(stage.query().filter(&keep).topmost_at((5.0, 5.0)), Some(back));
    assert_eq!(asked.into_inner(), [stage.root(), group, back]);
    Ok(())
}
