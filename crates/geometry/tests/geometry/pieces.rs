//! Regions that are held in pieces, against their definitions and against their own whole boundaries.

use silverpoint_geometry::backend::{
    PlacedRegion, Region, covers, covers_region, first_touch_of, gap, intersection, intersection_of, obstruction_of,
    penetration_of, sweep, visits,
};
use silverpoint_geometry::{Combine, DAffine2, DVec2, FillRule, Geometry, Limit, LineCap, LineJoin, Rect, StrokeStyle};

use crate::brute_force::{Edge, distance_to_edges, ring_edges, winding};
use crate::random::{Random, for_seeds};
use crate::strokes::{chords, round_pen};
use crate::{assert_box, assert_near, block, path};

const HERE: DAffine2 = DAffine2::IDENTITY;

#[track_caller]
fn in_pieces(geometry: &Geometry, scale: f64) -> Region {
    let region = geometry.region(scale);
    assert!(matches!(region, Region::Pieces(_)), "the test is of a region in pieces");
    region
}

fn visits_of(work: impl FnOnce()) -> u64 {
    let before = visits();
    work();
    visits() - before
}

/// A hand that wanders within 40 of the origin, stops, turns back, and now and then draws a curve.
fn scribble(random: &mut Random, segments: usize) -> Geometry {
    let (mut builder, mut at, grid) = (Geometry::builder(), DVec2::ZERO, random.pick(&[1e-6, 1.0]));
    let curves = random.pick(&[0, 40]);
    builder.move_to(at);
    for _ in 0..segments {
        let [first, second, end] = [(); 3].map(|()| ((at * 0.98 + random.point(4.0)) / grid).round() * grid);
        _ = if random.0.u8(..) < curves { builder.cubic_to(first, second, end) } else { builder.line_to(end) };
        at = end;
    }
    if random.0.bool() { builder.close().build() } else { builder.build() }
}

fn any_pen(random: &mut Random) -> StrokeStyle {
    let mut pen = StrokeStyle::new(random.pick(&[0.2, 1.0, 5.0]));
    let caps = [LineCap::Flat, LineCap::Square, LineCap::Round, LineCap::Triangle];
    [pen.start_cap, pen.end_cap, pen.dash_cap] = [(); 3].map(|()| random.pick(&caps));
    pen.join = random.pick(&[LineJoin::Miter, LineJoin::MiterOrBevel, LineJoin::Bevel, LineJoin::Round]);
    pen.dashes = random.pick(&[&[][..], &[], &[3.0, 2.0], &[0.0, 3.0, 5.0]]).to_vec();
    pen
}

/// What is left of `line` between two distances along it.
fn stretch(line: &[Edge], from: f64, to: f64) -> Vec<Edge> {
    let mut passed = 0.0;
    let part = |&[start, end]: &Edge| {
        let (before, length) = (passed, start.distance(end));
        passed += length;
        (length > 0.0 && from <= passed && to >= before)
            .then(|| [from, to].map(|at| start.lerp(end, ((at - before) / length).clamp(0.0, 1.0))))
    };
    line.iter().filter_map(part).collect()
}

#[test]
fn a_dense_or_dashed_round_pen_covers_what_is_within_its_radius_of_the_ink() {
    for_seeds(24, |random| {
        let (line, radius) = (scribble(random, 300), random.pick(&[0.1, 0.5, 2.0]));
        let (mut pen, mut ink) = (round_pen(2.0 * radius), chords(&line));
        if random.0.bool() {
            let [dash, gap] = [random.pick(&[0.0, 1.0, 7.0]), random.between(3.0, 30.0)];
            let total: f64 = ink.iter().map(|[start, end]| start.distance(*end)).sum();
            let starts = (0..).map(|number| f64::from(number) * (dash + gap)).take_while(|&start| start < total);
            ink = starts.flat_map(|start| stretch(&ink, start, start + dash)).collect();
            pen = pen.with_dashes([dash, gap].map(|length| length / (2.0 * radius)));
        }
        let region = in_pieces(&line.stroked(&pen), 1.0);
        for point in (0..100).map(|_| random.point(30.0)) {
            let (beyond, stroke) = (distance_to_edges(&ink, point) - radius, region.placed(HERE));
            assert!(beyond.abs() < 0.01 || stroke.contains_point(point) == (beyond < 0.0), "{point}");
            assert_near(stroke.closest_point(point, f64::INFINITY).unwrap().distance(point), beyond.max(0.0), 0.01);
        }
    });
}

/// Asks `area` and its whole boundary the same questions.
fn assert_answers_as_its_boundary(random: &mut Random, area: PlacedRegion<'_>) {
    // Both may have flattened the same curve in their own way.
    const FLATTENING: f64 = 0.01;
    let whole = area.region.outline().placed(area.transform);
    let Rect { min, max } = whole.bounds().unwrap();
    assert_box(area.bounds(), [min.x, min.y, max.x, max.y], FLATTENING);
    for _ in 0..12 {
        let somewhere = |random: &mut Random| min.midpoint(max) + random.point(0.7) * (max - min);
        let (point, end) = (somewhere(random), somewhere(random));
        let distance = |found: Option<DVec2>| found.unwrap().distance(point);
        assert_near(
            distance(area.closest_point(point, f64::MAX)),
            distance(whole.closest_point(point, f64::MAX)),
            FLATTENING,
        );
        if let Some(impact) = area.cast_ray(point, end) {
            assert!(whole.closest_point(impact.point, FLATTENING).is_some() && impact.normal.dot(end - point) < 0.0);
        }
        if let Some(sooner) =
            whole.cast_ray(point, end).filter(|hit| area.cast_ray(point, end).is_none_or(|own| hit.t < own.t))
        {
            assert!(area.closest_point(sooner.point, FLATTENING).is_some());
        }

        let probe = random.star(7, 1.0, 3.0).region(1.0);
        let probe = probe.placed(DAffine2::from_translation(point));
        let outline = [probe.whole().unwrap()];
        let apart = gap(&outline, &[whole], f64::INFINITY).unwrap().distance;
        assert_near(probe.gap(&area, f64::INFINITY).unwrap().distance, apart, FLATTENING);
        assert_near(area.gap(&probe, f64::INFINITY).unwrap().distance, apart, FLATTENING);
        let shared = intersection(&outline, &[whole]).area();
        assert_near(intersection_of(&[probe], &[area]).area(), shared, 0.1);
        if apart > FLATTENING {
            assert!(!probe.overlaps(&area) && !area.overlaps(&probe));
            let by = end - point;
            let t = first_touch_of(&[probe], by, &[area]).map(|impact| impact.t);
            assert_eq!(obstruction_of(&[probe], by, &[area]).map(|impact| impact.t), t);
            assert_near(first_touch_of(&[area], -by, &[probe]).map_or(2.0, |impact| impact.t), t.unwrap_or(2.0), 1e-9);
            let first = t.unwrap_or(1.0).min(sweep(&outline, by, &[whole]).map_or(1.0, |impact| impact.t));
            assert!(first == t.unwrap_or(1.0) || probe.moved(by * first).gap(&area, FLATTENING).is_some());
            assert!(t.is_none_or(|t| gap(&[outline[0].moved(by * t)], &[whole], FLATTENING).is_some()));
        } else if shared > 0.1 {
            assert!(probe.overlaps(&area) && area.overlaps(&probe));
            let contact = penetration_of(&[probe], &[area]).unwrap();
            assert_near(intersection_of(&[probe.moved(contact.normal * contact.depth)], &[area]).area(), 0.0, 1e-5);
            let outside = outline[0].outline.area() - shared;
            assert!((1e-9..0.1).contains(&outside) || covers_region(&[area], &probe) == covers(&[whole], &outline));
        }
    }
    for (margin, is_inside) in [(0.1, true), (-0.1, false)] {
        let rect = Rect { min, max }.inflated(margin);
        assert_eq!(area.is_inside_rect(rect), is_inside);
        assert_eq!(covers_region(&[Geometry::rect(rect).region(1.0).placed(HERE)], &area), is_inside);
    }
}

#[test]
fn the_pieces_of_any_pen_answer_as_their_union_does() {
    for_seeds(16, |random| {
        let stroke = scribble(random, 270).stroked(&any_pen(random));
        let stroke = if random.0.bool() { stroke.transformed(random.transform(9.0)) } else { stroke };
        let (region, transform) = (in_pieces(&stroke, 3.0), random.transform(50.0));
        assert_answers_as_its_boundary(random, region.placed(transform));
    });
}

#[test]
fn what_a_clip_leaves_of_pieces_answers_as_its_boundary_does() {
    for_seeds(6, |random| {
        let stroke = in_pieces(&scribble(random, 270).stroked(&any_pen(random)), 1.0);
        let (star, disc) =
            (random.star(9, 6.0, 20.0).region(1.0), Geometry::ellipse((0.0, 0.0), (15.0, 9.0)).region(1.0));
        let [first, second] = random.pick(&[[&stroke, &star], [&star, &stroke]]).map(|region| region.placed(HERE));
        let cut = first.cut_by(&second).placed(HERE).cut_by(&disc.placed(HERE));
        let both = intersection_of(&[first], &[second]);
        assert_near(
            cut.outline().area(),
            intersection(&[both.placed(HERE)], &[disc.outline().placed(HERE)]).area(),
            1e-6,
        );
        assert_answers_as_its_boundary(random, cut.placed(HERE));
    });
}

/// A landscape, and discs that are mostly cut from it.
struct Craters(Vec<(DVec2, f64, Combine)>);

impl Craters {
    fn new(random: &mut Random, count: usize) -> Self {
        let how =
            |random: &mut Random| random.pick(&[Combine::Exclude, Combine::Exclude, Combine::Union, Combine::Xor]);
        Self((0..count).map(|_| (random.point(45.0), random.between(0.5, 4.0), how(random))).collect())
    }

    fn apply(land: &Geometry, &(center, radius, how): &(DVec2, f64, Combine)) -> Geometry {
        Geometry::combine(land, &Geometry::ellipse(center, (radius, radius)), how)
    }

    fn land(&self) -> Geometry {
        self.0.iter().fold(block(-50.0, -30.0, 100.0, 80.0), |land, crater| Self::apply(&land, crater))
    }

    fn holds(&self, point: DVec2) -> bool {
        self.0.iter().fold(
            Rect::new(-50.0, -30.0, 100.0, 80.0).contains(point),
            |is_in, &(center, radius, how)| match (how, point.distance(center) < radius) {
                (_, false) => is_in,
                (Combine::Xor, true) => !is_in,
                (how, true) => how == Combine::Union,
            },
        )
    }
}

#[test]
fn a_long_chain_of_cuts_holds_what_its_operations_leave_at_any_zoom() {
    for_seeds(3, |random| {
        let craters = Craters::new(random, 300);
        let land = craters.land();
        assert_eq!(land.exceeded_limit(1e3), None);
        for zoom in [1.0, 1e3, 1e6] {
            let region = in_pieces(&land, zoom);
            for _ in 0..60 {
                let (center, radius, _) = random.pick(&craters.0);
                let point = center
                    + DVec2::from_angle(random.between(0.0, 7.0)) * (radius + random.pick(&[-0.01, 0.01]) / zoom);
                let is_clear = craters.0.iter().all(|other| (point.distance(other.0) - other.1).abs() > 0.005 / zoom);
                assert!(
                    !is_clear || region.placed(HERE).contains_point(point) == craters.holds(point),
                    "{point} {zoom}"
                );
            }
        }
        let transform = random.transform(9.0);
        assert_answers_as_its_boundary(random, land.region(3.0).placed(transform));
        let shore = land.stroked(&round_pen(0.5));
        let (edges, shore) = (crate::brute_force::edges(&land.outline(4.0).placed(HERE)), in_pieces(&shore, 1.0));
        for point in (0..40).map(|_| random.point(50.0)) {
            let distance = shore.placed(HERE).closest_point(point, f64::MAX).unwrap().distance(point);
            assert_near(distance, (distance_to_edges(&edges, point) - 0.25).max(0.0), 0.01);
        }
    });
}

#[test]
fn a_chain_that_is_asked_after_each_cut_gives_the_same_bits_as_one_that_is_not() {
    for_seeds(3, |random| {
        let (craters, mut land) = (Craters::new(random, 150), block(-50.0, -30.0, 100.0, 80.0));
        for crater in &craters.0 {
            land = Craters::apply(&land, crater);
            if random.0.u8(..4) > 0 {
                land.region(1.0).placed(HERE).cast_ray(random.point(60.0), crater.0);
            }
        }
        assert!(land.outline(1.0).rings().eq(craters.land().outline(1.0).rings()));
    });
}

#[test]
fn the_thousandth_cut_costs_about_what_the_hundredth_does() {
    let (mut land, mut costs) = (block(0.0, 0.0, 4000.0, 2000.0), Vec::new());
    let mut random = Random(fastrand::Rng::with_seed(1));
    for _ in 0..1000 {
        let center = (random.point(0.5) + 0.5) * DVec2::new(4000.0, 2000.0);
        land = Craters::apply(&land, &(center, 25.0, Combine::Exclude));
        costs.push(visits_of(|| assert!(land.region(1.0).placed(HERE).closest_point(center, 24.9).is_none())));
    }
    let [early, late] = [&costs[50..150], &costs[900..]].map(|costs| costs.iter().sum::<u64>());
    assert!(late < 3 * early, "{early} {late}");
}

#[test]
fn a_chain_of_any_length_on_either_side_is_compared_moved_printed_and_dropped_on_a_small_stack() {
    let chain = || {
        let square = |index: i32| block(f64::from(index), 0.0, 0.5, 1.0);
        (0..20_000).fold(Geometry::default(), |row, index| match index % 2 {
            0 => Geometry::combine(&row, &square(index), Combine::Union),
            _ => Geometry::combine(&square(index), &row, Combine::Union),
        })
    };
    let work = move || {
        let moved = chain().transformed(DAffine2::from_translation(DVec2::Y));
        assert!(chain() == chain() && moved != chain() && format!("{moved:?}").len() > 20_000);
        assert_eq!([(15_000.2, 1.5), (15_000.7, 1.5)].map(|point| moved.contains(point)), [true, false]);
        assert_eq!(moved.exceeded_limit(1.0), None);
    };
    std::thread::Builder::new().stack_size(1 << 18).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_fill_with_a_million_crossings_follows_its_rule_exactly() {
    for_seeds(2, |random| {
        let points: Vec<DVec2> = (0..3000).map(|_| random.point(100.0)).collect();
        let rule = random.pick(&[FillRule::EvenOdd, FillRule::Nonzero]);
        let (fill, drawn) =
            (Geometry::polygon(points.clone()).with_fill_rule(rule), ring_edges(&points).collect::<Vec<_>>());
        assert_eq!(fill.exceeded_limit(1.0), None);
        let middle = random.point(80.0);
        for point in (0..50).map(|_| middle + random.point(2.0)) {
            let winding = winding(&drawn, point);
            assert_eq!(fill.contains(point), if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 });
        }
    });
}

#[test]
fn curves_and_dashes_are_exact_and_cheap_at_a_zoom_of_a_billion() {
    const ZOOM: f64 = 1e9;
    let circle = Geometry::ellipse((0.0, 0.0), (100.0, 100.0));
    let (fill, dashed) =
        (circle.region(ZOOM), circle.stroked(&StrokeStyle::new(1.0 / ZOOM).with_dashes([2.0, 2.0])).region(ZOOM));
    // Along the circle and out from it, in host units.
    let holds = |region: &Region, along: f64, out: f64| {
        let point = DVec2::from_angle(along / (100.0 * ZOOM)) * (100.0 * ZOOM + out);
        region.placed(DAffine2::from_scale(DVec2::splat(ZOOM))).contains_point(point)
    };
    let cost = visits_of(|| {
        assert_eq!([-0.01, 0.01].map(|out| holds(&fill, 1.3e11, out)), [true, false]);
        assert_eq!([1.0, 3.0, 5.0].map(|along| holds(&dashed, 1.2e11 + along, 0.4)), [true, false, true]);
        assert!(!holds(&dashed, 1.2e11 + 1.0, 0.51));
    });
    assert!(cost < 200_000, "{cost}");
}

#[test]
fn a_billion_dashes_along_a_wall_are_not_all_tried() {
    let line = path("M0,0 H4e9").stroked(&round_pen(1.0).with_dashes([2.0, 2.0])).region(1.0);
    let (line, wall) = (line.placed(HERE), block(0.0, 5.0, 4e9, 1.0).region(1.0));
    let cost = visits_of(|| {
        assert_box(line.bounds(), [-0.5, -0.5, 4e9 - 1.5, 0.5], 1e-5);
        assert_near(line.gap(&wall.placed(HERE), f64::MAX).unwrap().distance, 4.5, 1e-3);
        assert_near(first_touch_of(&[wall.placed(HERE)], DVec2::new(0.0, -9.0), &[line]).unwrap().t, 0.5, 1e-3);
        assert!(!line.overlaps(&wall.placed(HERE)));
    });
    assert!(cost < 1_000_000, "{cost}");
}

#[test]
fn no_seam_between_pieces_turns_a_ray_or_stops_a_slide() {
    let floor = Geometry::polyline((0..=400).map(|x| (f64::from(x), 1.0))).stroked(&StrokeStyle::new(2.0));
    let (floor, chest) = (in_pieces(&floor, 1.0), block(10.0, -4.0, 4.0, 4.0).region(1.0));
    let (floor, chest) = (floor.placed(HERE), chest.placed(HERE));
    for from in [(15.0, -5.0), (25.0, -5.0), (20.0, 0.0)] {
        let impact = floor.cast_ray(from.into(), DVec2::new(40.0 - from.0, 5.0)).unwrap();
        assert_eq!((impact.point, impact.normal), (DVec2::new(20.0, 0.0), -DVec2::Y));
    }
    let inside = floor.cast_ray(DVec2::new(20.0, 1.0), DVec2::new(23.0, 5.0)).unwrap();
    assert_eq!((inside.t, inside.normal), (0.0, DVec2::new(-0.6, -0.8)));
    assert_eq!(obstruction_of(&[chest], DVec2::new(100.0, 0.0), &[floor]), None);
    assert_eq!(obstruction_of(&[chest], DVec2::new(5.0, 1.0), &[floor]).map(|impact| impact.normal), Some(-DVec2::Y));
    let sunk = penetration_of(&[chest.moved(DVec2::new(0.0, 0.25))], &[floor]).unwrap();
    assert_near((sunk.normal * sunk.depth).distance(DVec2::new(0.0, -0.25)), 0.0, 1e-9);
}

#[test]
fn a_line_that_grew_is_the_line_through_all_its_points_and_so_is_its_stroke() {
    for_seeds(30, |random| {
        let count = random.0.usize(2..80);
        let whole = scribble(random, count);
        let (figure, mut grown) = (&whole.figures()[0], Geometry::polyline([DVec2::ZERO]));
        let mut rest = figure.segments();
        while let Some((some, later)) = rest.split_at_checked(random.0.usize(1..4).min(rest.len().max(1))) {
            // Another continuation of the same line must not disturb this one.
            assert_eq!(grown.extended([(99.0, 99.0)]).segment_count(), grown.segment_count() + 1);
            (grown, rest) = (grown.extended(some.iter().copied()), later);
        }
        let open = path(whole.to_string().trim_end_matches(" Z"));
        assert_eq!((&grown, grown.bounds()), (&open, open.bounds()));
        let pen = any_pen(random);
        let [grown, open] = [grown, open].map(|line| line.stroked(&pen).outline(1.0));
        assert_near(grown.area(), open.area(), 1e-6);
        assert_near(intersection(&[grown.placed(HERE)], &[open.placed(HERE)]).area(), open.area(), 1e-6);
    });
    assert_eq!(path("M0,0 H9 V9 Z").extended([(0.0, 5.0)]), path("M0,0 H9 V9 Z M0,0 V5"));
    assert!(!path("M0,0 H9").extended([(f64::NAN, 5.0)]).is_finite());
}

#[test]
fn a_pick_after_one_more_point_looks_at_little_of_a_long_stroke() {
    let (mut line, pen, mut costs) = (Geometry::default(), round_pen(4.0), Vec::new());
    for point in (0..10_000).map(|step| DVec2::from_angle(f64::from(step) * 0.1) * (20.0 + f64::from(step) * 0.1)) {
        line = line.extended([point]);
        costs.push(visits_of(|| _ = line.stroked(&pen).contains(point)));
    }
    assert!(costs[9900..].iter().sum::<u64>() / 100 < 500, "{:?}", &costs[9900..]);
}

#[test]
fn each_limit_is_told() {
    let disc = Geometry::ellipse((0.0, 0.0), (9.0, 9.0));
    let nested = (0..40)
        .fold(disc.clone(), |inner, _| Geometry::combine(&block(-9.0, -9.0, 18.0, 18.0), &inner, Combine::Exclude));
    let dashed = |length: f64, dash: f64| {
        Geometry::line((0.0, 0.0), (length, 0.0)).stroked(&StrokeStyle::new(1.0).with_dashes([dash]))
    };
    let endless = dashed(1e9, 1.0);
    for (geometry, limit) in [
        (disc, None),
        (dashed(1e6, 1.0), None),
        (block(0.0, 0.0, 1e13, 1.0), Some(Limit::Precision)),
        (dashed(10.0, 1e-6), Some(Limit::Precision)),
        (nested.transformed(DAffine2::from_angle(1.0)), Some(Limit::Nesting)),
        (endless.clone(), Some(Limit::Boundary)),
        (endless.outline(1.0).to_geometry(), Some(Limit::Boundary)),
    ] {
        assert_eq!(geometry.exceeded_limit(1.0), limit);
    }
    assert_eq!((endless.area(), endless.contains((5e8 + 1.5, 0.0))), (1e9, false));
}
