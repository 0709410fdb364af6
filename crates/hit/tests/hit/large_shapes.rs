//! Dense and dashed strokes and long chains of cuts in a scene, and the work that clips take.

use glam::DVec2;
use silverpoint_geometry::Combine;
use silverpoint_geometry::backend::visits;
use silverpoint_hit::{ProbeMode, Stage};
use silverpoint_scene::{Color, Element, Geometry, Layers, Rect, StrokeUnits};

use crate::{Outcome, block, disc};

fn grid(cells: u32, pitch: f64) -> Element {
    let (mut lines, side) = (Geometry::builder(), f64::from(cells) * pitch);
    for at in (0..=cells).map(|line| f64::from(line) * pitch) {
        lines.move_to((at, 0.0)).line_to((at, side)).move_to((0.0, at)).line_to((side, at));
    }
    Element::path(lines.build()).stroke(Color::BLACK)
}

fn visits_of<T>(ask: impl FnOnce() -> T) -> u64 {
    let before = visits();
    ask();
    visits() - before
}

#[test]
fn graph_paper_is_hit_on_its_lines_and_not_in_its_cells() -> Outcome {
    let mut stage = Stage::new();
    let (paper, chip) = (stage.add(grid(800, 10.0))?, stage.add(block(4002.0, 4002.0, 6.0, 6.0))?);
    for x in (2..22).map(|line| f64::from(line) * 10.0) {
        assert_eq!([stage.topmost_at((x, 25.0)), stage.topmost_at((x + 5.0, 25.0))], [Some(paper), None]);
    }
    assert_eq!(stage.distance(chip, paper).map(|gap| gap.distance), Some(1.5));
    assert_eq!(stage.region_bounds(paper, None), Some(Rect::new(-0.5, -0.5, 8001.0, 8001.0)));
    crate::assert_near(stage.move_and_slide(chip, (30.0, 1.0), Layers::ALL)?.offset(), (1.5, 1.0));
    stage.edit(chip)?.move_by((0.25, 0.0))?;
    crate::assert_near(stage.contact(chip, paper).map(|contact| contact.normal * contact.depth).unwrap(), (-0.25, 0.0));
    assert!((stage.intersection(chip, paper).area() - 1.5).abs() < 1e-9);
    Ok(())
}

#[test]
fn the_gaps_of_a_dotted_grid_and_of_a_dashed_border_at_any_zoom_miss() -> Outcome {
    let mut sheet = Stage::new();
    let dots = sheet.add(grid(110, 20.0).dashes([2.0, 2.0]))?;
    assert_eq!([9.0, 11.0].map(|y| sheet.topmost_at((20.0, y))), [Some(dots), None]);
    for zoom in [500.0, 1e8] {
        let mut map = Stage::new();
        let border = Element::line((0.0, 0.0), (1000.0, 0.0)).stroke(Color::GRAY).dashes([2.0, 2.0]);
        map.add(Element::canvas().scale((zoom, zoom)).child(border.stroke_units(StrokeUnits::Host)))?;
        assert_eq!([1.99, 2.01].map(|x| map.topmost_at((800.0 * zoom + x, 0.0)).is_some()), [true, false]);
    }
    Ok(())
}

#[test]
fn a_clipped_chart_is_cut_only_where_it_is_asked_about() -> Outcome {
    let wave = (0..200_000).map(|step| (f64::from(step) / 200.0, 50.0 * (f64::from(step) * 0.01).sin()));
    let window = Element::canvas().clip(Geometry::rect(Rect::new(100.0, -20.0, 800.0, 40.0)));
    let mut stage = Stage::new();
    let chart = stage.add(window.child(Element::polyline(wave).stroke(Color::BLUE)))?;
    let probe = stage.add(disc(500.0, 30.0, 2.0))?;
    let cost = visits_of(|| {
        assert!(!stage.overlaps(probe, chart) && stage.elements_in(Rect::new(400.0, 21.0, 9.0, 9.0)).is_empty());
        assert!((8.0..8.1).contains(&stage.distance(probe, chart).unwrap().distance));
        assert!((100.0..101.6).contains(&stage.cast_ray((0.0, 0.0), (1000.0, 0.0)).unwrap().point.x));
    });
    assert!(cost < 200_000, "{cost}");
    assert!(stage.query().mode(ProbeMode::Contains).elements_in(Rect::new(99.0, -21.0, 802.0, 42.0)).contains(&chart));
    Ok(())
}

#[test]
fn a_chest_slides_over_cratered_ground_that_is_a_shape_or_a_clip() -> Outcome {
    let crater = |number: u32| {
        Geometry::ellipse((f64::from(number % 40) * 25.0, 30.0 + f64::from(number / 40) * 25.0), (9.0, 9.0))
    };
    let ground = Geometry::rect(Rect::new(0.0, 0.0, 1000.0, 300.0));
    let ground = (0..400).fold(ground, |ground, number| Geometry::combine(&ground, &crater(number), Combine::Exclude));
    for element in [Element::path(ground.clone()).fill(Color::GRAY), block(0.0, 0.0, 2000.0, 2000.0).clip(ground)] {
        let mut stage = Stage::new();
        let (ground, chest) = (stage.add(element)?, stage.add(block(5.0, -10.0, 10.0, 10.0))?);
        for _ in 0..100 {
            let slide = stage.move_and_slide(chest, (9.0, 3.0), Layers::ALL)?;
            assert!(slide.offset().distance(DVec2::new(9.0, 0.0)) < 1e-6, "{slide:?}");
        }
        assert_eq!([50.0, 62.0].map(|x| stage.topmost_at((x, 55.0))), [None, Some(ground)]);
    }
    Ok(())
}

#[test]
fn a_change_elsewhere_does_not_cut_a_clipped_area_again_and_one_to_its_clip_does() -> Outcome {
    let mut stage = Stage::new();
    let card = stage
        .add(Element::canvas().clip(Geometry::ellipse((0.0, 0.0), (900.0, 900.0))).child(disc(900.0, 0.0, 900.0)))?;
    let other = stage.add(block(5000.0, 0.0, 1.0, 1.0))?;
    let reach = |stage: &Stage| stage.cast_ray((2000.0, 0.0), (0.0, 0.0)).map(|impact| impact.point.x.round());
    let first = visits_of(|| assert_eq!(reach(&stage), Some(900.0)));
    stage.edit(other)?.move_by((1.0, 0.0))?;
    assert!(visits_of(|| assert_eq!(reach(&stage), Some(900.0))) * 10 < first);
    stage.edit(card)?.clip(Geometry::ellipse((0.0, 0.0), (700.0, 700.0)))?;
    assert_eq!(reach(&stage), Some(700.0));
    stage.edit(card)?.move_by((10.0, 0.0))?;
    assert_eq!(reach(&stage), Some(710.0));
    Ok(())
}

#[test]
fn a_sweep_that_starts_inside_looks_at_little_more_than_one_from_outside() -> Outcome {
    let spike = |index: u32| DVec2::from_angle(f64::from(index * 30).to_radians()) * [12.0, 9.0][index as usize % 2];
    let star = Element::polygon((0..12).map(spike)).fill(Color::GRAY);
    // The way out of a concave target is found among the pairs of edges that are near.
    let pairs_of_edges = 1000;
    let targets = [(disc(0.0, 0.0, 12.0), 0), (disc(0.0, 0.0, 12.0).stroke(Color::WHITE), 0), (star, pairs_of_edges)];
    for (target, allowance) in targets {
        let mut stage = Stage::new();
        let (target, bullet) = (stage.add(target)?, stage.add(disc(0.0, 0.0, 3.0).stroke(Color::WHITE))?);
        let [outside, inside] = [-22.0, -10.0].map(|x| {
            stage.edit(bullet).and_then(|edit| edit.position((x, -5.0))).unwrap();
            stage.query().sweep(bullet, (15.0, 1.0));
            visits_of(|| stage.query().sweep(bullet, (15.0, 1.0)).unwrap())
        });
        assert!(inside < (3 * outside).max(allowance), "{outside} {inside}");
        let impact = stage.query().sweep(bullet, (15.0, 1.0)).unwrap();
        assert_eq!((impact.t, impact.normal), (0.0, stage.contact(bullet, target).unwrap().normal));
    }
    Ok(())
}
