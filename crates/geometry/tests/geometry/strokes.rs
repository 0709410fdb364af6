use std::f64::consts::PI;

use silverpoint_geometry::{Combine, DAffine2, DVec2, Geometry, LineCap, LineJoin, Segment, StrokeStyle};

use crate::brute_force::{Edge, distance_to_edges};
use crate::outlines::assert_true_boundary;
use crate::random::{Random, for_seeds};
use crate::{assert_box, assert_near, block, path};

pub(crate) fn round_pen(thickness: f64) -> StrokeStyle {
    StrokeStyle::new(thickness).with_caps(LineCap::Round).with_join(LineJoin::Round)
}

fn cubic_point([a, b, c, d]: [DVec2; 4], t: f64) -> DVec2 {
    a.lerp(b, t).lerp(b.lerp(c, t), t).lerp(b.lerp(c, t).lerp(c.lerp(d, t), t), t)
}

/// A figure of lines and cubics, cut fine.
pub(crate) fn chords(geometry: &Geometry) -> Vec<Edge> {
    let figure = &geometry.figures()[0];
    let mut points = vec![figure.start()];
    for segment in figure.segments() {
        if let Segment::Cubic { control1, control2, end } = *segment {
            let cubic = [points[points.len() - 1], control1, control2, end];
            points.extend((1..300).map(|step| cubic_point(cubic, f64::from(step) / 300.0)));
        }
        points.push(segment.end());
    }
    points.extend(figure.is_closed().then_some(figure.start()));
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

#[track_caller]
fn assert_covers_within_radius(random: &mut Random, geometry: &Geometry, radius: f64) {
    let (outline, chords) = (geometry.stroked(&round_pen(2.0 * radius)).outline(1.0), chords(geometry));
    for [start, end] in outline.rings().flat_map(crate::brute_force::ring_edges).step_by(outline.edge_count() / 100 + 1)
    {
        assert!((distance_to_edges(&chords, start.midpoint(end)) - radius).abs() < 0.01, "{start} {radius} {geometry}");
    }
    for point in (0..40).map(|_| random.point(25.0 + radius)) {
        let distance = distance_to_edges(&chords, point);
        assert!(
            (distance - radius).abs() < 0.01 || outline.contains(point) == (distance < radius),
            "{point} {radius} {geometry}"
        );
    }
}

#[test]
fn a_round_pen_covers_what_is_within_its_radius() {
    for_seeds(400, |random| {
        // On a coarse grid there are cusps, reversals and segments of no length.
        let grid = random.pick(&[1e-6, 10.0]);
        let point = |random: &mut Random| (random.point(20.0) / grid).round() * grid;
        let mut builder = Geometry::builder();
        builder.move_to(point(random));
        for _ in 0..random.0.u8(1..5) {
            let [first, second, end] = [(); 3].map(|()| point(random));
            _ = if random.0.bool() { builder.line_to(end) } else { builder.cubic_to(first, second, end) };
        }
        let geometry = if random.0.bool() { builder.close().build() } else { builder.build() };
        let radius = random.pick(&[0.3, 3.0, 12.0, 60.0]);
        assert_covers_within_radius(random, &geometry, radius);
    });
}

#[test]
fn a_dense_chart_is_stroked_exactly() {
    for_seeds(1, |random| {
        let chart =
            Geometry::polyline((0..3000).map(|step| (f64::from(step) / 100.0 - 15.0, random.between(-20.0, 20.0))));
        assert_covers_within_radius(random, &chart, 1.0);
    });
}

#[test]
fn a_flat_pen_covers_what_its_width_sweeps() {
    for_seeds(150, |random| {
        let (cubic, radius) = ([(); 4].map(|()| random.point(20.0)), random.pick(&[2.0, 10.0, 40.0]));
        let geometry = Geometry::builder().move_to(cubic[0]).cubic_to(cubic[1], cubic[2], cubic[3]).build();
        let outline = geometry.stroked(&StrokeStyle::new(2.0 * radius)).outline(1.0);
        assert_true_boundary(&outline);
        let at = |t: f64| (cubic_point(cubic, t), cubic_point(cubic, t + 1e-7) - cubic_point(cubic, t - 1e-7));
        let samples: Vec<_> = (0..=2000).map(|step| at(f64::from(step) / 2000.0)).collect();
        let swept = |point: DVec2| {
            let ahead = |(at, heading): (DVec2, DVec2)| (point - at).dot(heading) > 0.0;
            samples.windows(2).any(|step| ahead(step[0]) != ahead(step[1]) && step[0].0.distance(point) < radius)
        };
        for point in (0..12).map(|_| random.point(15.0 + radius)) {
            let around = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| swept(point + way * 0.05));
            assert!(around.contains(&outline.contains(point)), "{point} {radius} {geometry}");
        }
    });
}

#[test]
fn a_polyline_covers_its_rectangles_and_its_joins() {
    for_seeds(300, |random| {
        let points: Vec<DVec2> = (0..random.0.u8(3..7)).map(|_| random.point(20.0)).collect();
        let (radius, count) = (random.pick(&[1.0, 5.0, 30.0]), points.len());
        let outline =
            Geometry::polygon(points.clone()).stroked(&StrokeStyle::new(2.0 * radius).with_join(LineJoin::Bevel));
        let pieces = (0..count).flat_map(|index| {
            let [a, b, c] = [0, 1, 2].map(|step| points[(index + step) % count]);
            let [first, second] = [b - a, c - b].map(|side| side.perp().normalize() * radius);
            let outwards = -first.perp_dot(second).signum();
            [vec![a - first, b - first, b + first, a + first], vec![b, b + first * outwards, b + second * outwards]]
        });
        let union = pieces
            .fold(Geometry::default(), |all, piece| Geometry::combine(&all, &Geometry::polygon(piece), Combine::Union));
        assert_near(Geometry::combine(&outline, &union, Combine::Xor).area(), 0.0, 1e-8);
    });
}

#[test]
fn each_cap_adds_its_shape() {
    let caps =
        [(LineCap::Flat, 0.0), (LineCap::Square, 400.0), (LineCap::Round, 100.0 * PI), (LineCap::Triangle, 200.0)];
    for (cap, both_ends) in caps {
        let pen = StrokeStyle::new(20.0).with_caps(cap);
        assert_near(path("M0,0 L30,40").stroked(&pen).area(), 1000.0 + both_ends, 1e-3);
        for dot in ["M5,5 L5,5", "M5,5 Z", "M5,5 C5,5 5,5 5,5"] {
            assert_near(path(dot).stroked(&pen).area(), both_ends, 1e-3);
        }
    }
    let mut mixed = StrokeStyle::new(20.0);
    mixed.start_cap = LineCap::Square;
    assert_box(path("M5,5 L5,5").stroked(&mixed).bounds(), [-5.0, -5.0, 5.0, 15.0], 0.0);
}

#[test]
fn a_miter_past_its_limit_is_cut_in_xaml_and_bevelled_in_svg() {
    let tip = |join, limit| {
        let mut pen = StrokeStyle::new(2.0).with_join(join);
        pen.miter_limit = limit;
        path("M-40,-30 L0,0 -40,30").stroked(&pen).bounds().unwrap().max.x
    };
    for (join, limit, reach) in [
        (LineJoin::Miter, 10.0, 5.0 / 3.0),
        (LineJoin::Miter, 1.5, 1.5),
        (LineJoin::Miter, 0.2, 1.0),
        (LineJoin::MiterOrBevel, 1.7, 5.0 / 3.0),
        (LineJoin::MiterOrBevel, 1.5, 0.6),
        (LineJoin::Bevel, 10.0, 0.6),
        (LineJoin::Round, 10.0, 1.0),
    ] {
        assert_near(tip(join, limit), reach, if join == LineJoin::Round { 0.004 } else { 1e-12 });
    }
}

#[test]
fn an_exact_reversal_gets_no_miter() {
    assert_box(path("M0,0 H10 H5").stroked(&StrokeStyle::new(2.0)).bounds(), [0.0, -1.0, 10.0, 1.0], 0.0);
    assert_near(path("M0,0 L3,4 Z").stroked(&StrokeStyle::new(2.0)).area(), 10.0, 1e-12);
}

#[test]
fn a_pen_wider_than_a_closed_figure_leaves_no_hole() {
    for thickness in [10.0, 12.0, 19.0, 50.0] {
        let pen = StrokeStyle::new(thickness);
        assert_eq!(block(0.0, 0.0, 10.0, 10.0).stroked(&pen).area(), (10.0 + thickness).powi(2));
        let disc = Geometry::ellipse((0.0, 0.0), (5.0, 5.0)).stroked(&pen).outline(1.0);
        assert_eq!(disc.rings().len(), 1, "{thickness}");
        assert_near(disc.area() / (PI * (5.0 + thickness / 2.0).powi(2)), 1.0, 1e-3);
    }
}

/// The spans of x that a dashed line from 0 to 20 covers.
fn dashes(pattern: &[f64], offset: f64) -> Vec<[f64; 2]> {
    let mut pen = StrokeStyle::new(2.0).with_dashes(pattern);
    pen.dash_offset = offset;
    let outline = path("M0,0 H20").stroked(&pen).outline(1.0);
    let boxes = outline.rings().filter_map(|ring| silverpoint_geometry::Rect::from_points(ring.iter().copied()));
    let mut spans: Vec<_> = boxes.map(|dash| [dash.min.x, dash.max.x].map(|x| (x * 1e9).round() / 1e9)).collect();
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans
}

#[test]
fn dashes_are_in_units_of_the_thickness() {
    assert_eq!(dashes(&[3.0, 1.0], 0.0), [[0.0, 6.0], [8.0, 14.0], [16.0, 20.0]]);
    assert_eq!(dashes(&[3.0, 1.0], 2.0), [[0.0, 2.0], [4.0, 10.0], [12.0, 18.0]]);
    assert_eq!(dashes(&[3.0, 1.0], -1.0), [[2.0, 8.0], [10.0, 16.0], [18.0, 20.0]]);
    assert_eq!(dashes(&[1.0, 2.0, 3.0], 0.0), [[0.0, 2.0], [6.0, 12.0], [14.0, 18.0]]);
}

#[test]
fn an_empty_all_zero_or_too_fine_pattern_is_solid() {
    for pattern in [&[][..], &[0.0, 0.0], &[1e-300, 1e-300], &[1e300, 1.0], &[1.0, 0.0]] {
        assert_eq!(dashes(pattern, 0.0), [[0.0, 20.0]], "{pattern:?}");
    }
}

#[test]
fn dash_caps_reach_into_gaps_and_leave_the_ends_alone() {
    let mut pen = StrokeStyle::new(2.0).with_dashes([2.0, 2.0]);
    pen.dash_cap = LineCap::Square;
    let dashed = path("M0,0 H12").stroked(&pen);
    assert_box(dashed.bounds(), [0.0, -1.0, 12.0, 1.0], 0.0);
    assert_eq!([4.9, 5.1, 6.9, 7.1].map(|x| dashed.contains((x, 0.0))), [true, false, false, true]);
}

#[test]
fn a_dash_turns_a_corner_only_if_it_goes_on_beyond_it() {
    let mut pen = StrokeStyle::new(2.0).with_dashes([5.0, 5.0]);
    let corners = |pen: &StrokeStyle| {
        let dashed = block(0.0, 0.0, 10.0, 10.0).stroked(pen);
        [(-0.9, -0.9), (10.9, -0.9), (10.9, 10.9), (-0.9, 10.9)].map(|corner| dashed.contains(corner))
    };
    assert_eq!(corners(&pen), [false; 4]);
    pen.dash_offset = 1.0;
    assert_eq!(corners(&pen), [true, false, true, false]);
}

#[test]
fn dashes_keep_their_places_all_around_a_large_circle() {
    let dashed =
        Geometry::ellipse((0.0, 0.0), (1000.0, 1000.0)).stroked(&StrokeStyle::new(10.0).with_dashes([1.0, 1.0]));
    let at = |along: f64| dashed.contains(DVec2::from_angle(along / 1000.0) * 1004.0);
    assert_eq!([9.99, 10.01, 6259.99, 6260.01].map(at), [true, false, false, true]);
}

#[test]
fn a_transform_after_stroking_scales_the_pen_and_one_before_does_not() {
    let (line, pen, stretch) = (path("M0,0 H10"), StrokeStyle::new(2.0), DAffine2::from_scale(DVec2::new(-1.0, 3.0)));
    assert_box(line.stroked(&pen).transformed(stretch).bounds(), [-10.0, -3.0, 0.0, 3.0], 0.0);
    assert_box(line.transformed(stretch).stroked(&pen).bounds(), [-10.0, -1.0, 0.0, 1.0], 0.0);
    assert_true_boundary(&line.stroked(&pen).transformed(stretch).outline(1.0));
}

#[test]
fn a_combination_is_stroked_along_its_boundary() {
    let both = Geometry::combine(&block(0.0, 0.0, 10.0, 10.0), &block(5.0, 0.0, 15.0, 10.0), Combine::Union);
    assert_eq!(both.stroked(&StrokeStyle::new(2.0)).area(), 22.0 * 12.0 - 18.0 * 8.0);
    let disc = Geometry::combine(&Geometry::ellipse((0.0, 0.0), (9.0, 9.0)), &Geometry::default(), Combine::Union);
    assert_near(disc.stroked(&StrokeStyle::new(2.0)).area(), PI * 36.0, 1e-3);
}

#[test]
fn a_pen_far_wider_than_its_tight_curves_stays_exact_when_zoomed() {
    let knot = path("M-1,0 C0,-50 -1,-41 44,20 C-2,-8 2,1 -2,-2 C0,1 0,-25 -44,-1 Z");
    let (outline, chords) = (knot.stroked(&round_pen(1e4)).outline(100.0), chords(&knot));
    for &point in outline.rings().flatten().step_by(100) {
        assert_near(distance_to_edges(&chords, point), 5e3, 0.002);
    }
}

#[test]
fn dashes_that_overlap_along_a_slanting_line_do_not_shatter() {
    let mut pen = StrokeStyle::new(1.0).with_dashes([1.0, 0.0]).with_caps(LineCap::Square);
    pen.dash_offset = 0.596;
    let outline = path("M-47.5899,19.5994 L-1,-2 Z").stroked(&pen).outline(1.0);
    assert!(outline.rings().len() == 1 && outline.edge_count() < 1000, "{}", outline.edge_count());
}

#[test]
fn a_control_point_a_rounding_away_from_its_end_puts_no_bump_on_the_cap() {
    for data in ["M0,0 C0.0001,0 60,80 60.0001,80", "M0,0 C-0.001,0.001 60,80.001 60,80"] {
        assert_near(path(data).stroked(&StrokeStyle::new(20.0)).area(), 2000.0, 0.1);
    }
}
