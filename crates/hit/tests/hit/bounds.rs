//! The three boxes, and the tests between two elements.

use silverpoint_hit::{Relation, Stage};
use silverpoint_scene::{Color, Element, Geometry, Rect, Visibility};

use crate::{Outcome, assert_near, block, disc};

#[track_caller]
fn assert_box(actual: Option<Rect>, [left, top, right, bottom]: [f64; 4]) {
    assert_near(actual.unwrap().min, (left, top));
    assert_near(actual.unwrap().max, (right, bottom));
}

#[test]
fn smoke_is_in_the_drawn_box_and_not_in_the_layout_box_or_the_region() -> Outcome {
    let mut stage = Stage::new();
    let plane = Element::canvas().size((40.0, 20.0)).position((100.0, 0.0)).child(block(5.0, 5.0, 30.0, 10.0));
    let plane = stage.add(plane.child(block(-50.0, 8.0, 50.0, 4.0).hit_testable(false)))?;
    assert_box(stage.layout_bounds(plane, None), [100.0, 0.0, 140.0, 20.0]);
    assert_box(stage.drawn_bounds(plane, None), [50.0, 5.0, 135.0, 15.0]);
    assert_box(stage.region_bounds(plane, None), [105.0, 5.0, 135.0, 15.0]);
    Ok(())
}

#[test]
fn bounds_are_tight_in_the_coordinates_of_any_element() -> Outcome {
    let mut stage = Stage::new();
    let ball = stage.add(disc(0.0, 0.0, 10.0))?;
    let frame = stage.add(Element::canvas().rotation_degrees(45.0).scale((2.0, 2.0)))?;
    assert_box(stage.region_bounds(ball, frame), [-5.0, -5.0, 5.0, 5.0]);
    assert_box(stage.drawn_bounds(ball, frame), [-5.0, -5.0, 5.0, 5.0]);
    assert_box(stage.layout_bounds(ball, frame), [-1.0, -1.0, 1.0, 1.0].map(|side| side * 50f64.sqrt()));
    stage.edit(frame)?.scale((0.0, 1.0))?;
    let all = [stage.region_bounds(ball, frame), stage.drawn_bounds(ball, frame), stage.layout_bounds(ball, frame)];
    assert_eq!(all, [None; 3]);
    Ok(())
}

#[test]
fn drawn_bounds_obey_the_clips_and_the_visibility_of_ancestors_and_take_text_by_its_box() -> Outcome {
    let mut stage = Stage::new();
    let window = stage.add(Element::canvas().clip(Geometry::polygon([(0.0, 0.0), (20.0, 0.0), (0.0, 20.0)])))?;
    let tile = stage.add_to(window, block(5.0, 10.0, 100.0, 100.0))?;
    assert_box(stage.drawn_bounds(tile, None), [5.0, 10.0, 10.0, 15.0]);
    stage.edit(window)?.visibility(Visibility::Hidden)?;
    assert_eq!(stage.drawn_bounds(tile, None), None);
    let label = stage.add(Element::text_block("label").size((80.0, 30.0)).fill(Color::BLACK))?;
    assert_box(stage.drawn_bounds(label, None), [0.0, 0.0, 80.0, 30.0]);
    Ok(())
}

#[test]
fn the_box_test_follows_transforms_and_counts_touching() -> Outcome {
    let mut stage = Stage::new();
    let (boss, plane) = (stage.add(disc(5.0, 5.0, 5.0))?, stage.add(disc(25.0, 25.0, 5.0))?);
    assert!(!stage.boxes_overlap(boss, plane));
    stage.edit(boss)?.scale((2.0, 2.0))?;
    assert!(stage.boxes_overlap(boss, plane) && !stage.overlaps(boss, plane));
    let (left, right) = (stage.add(block(0.7, 0.0, 0.1, 1.0))?, stage.add(block(0.8, 0.0, 0.1, 1.0))?);
    assert!(stage.boxes_overlap(left, right), "0.7 + 0.1 reaches 0.8");
    stage.edit(plane)?.visibility(Visibility::Collapsed)?;
    assert!(!stage.boxes_overlap(boss, plane));
    Ok(())
}

#[test]
fn the_box_test_turns_each_box_with_its_element() -> Outcome {
    let mut stage = Stage::new();
    let (bar, peg) = (stage.add(block(0.0, 0.0, 100.0, 4.0))?, stage.add(block(50.0, 5.0, 10.0, 10.0))?);
    stage.edit(bar)?.rotation_degrees(45.0)?;
    assert!(!stage.boxes_overlap(bar, peg) && !stage.boxes_overlap(peg, bar));
    stage.edit(peg)?.position((50.0, 45.0))?;
    assert!(stage.boxes_overlap(bar, peg) && stage.boxes_overlap(peg, bar));
    Ok(())
}

#[test]
fn two_children_can_contain_together_what_neither_does() -> Outcome {
    let mut stage = Stage::new();
    let wall = stage.add(Element::canvas())?;
    let left = stage.add_to(wall, block(0.0, 0.0, 10.0, 10.0))?;
    stage.add_to(wall, block(10.0, 0.0, 10.0, 10.0))?;
    let (coin, twin) = (stage.add(disc(10.0, 5.0, 4.0))?, stage.add(disc(10.0, 5.0, 4.0))?);
    let relations = [(wall, coin), (coin, wall), (left, coin), (coin, twin)].map(|(a, b)| stage.relation(a, b));
    assert_eq!(relations, [Relation::Contains, Relation::Inside, Relation::Intersects, Relation::Contains]);
    assert_eq!(stage.region(wall).area(), 200.0);
    assert!((stage.intersection(left, coin).area() - 8.0 * std::f64::consts::PI).abs() < 0.1);
    Ok(())
}
