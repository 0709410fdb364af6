//! Hostile path data and pens. `SILVERPOINT_FUZZ_CASES` makes the run longer.

use silverpoint_geometry::backend::{covers, gap, obstruction, penetration, sweep};
use silverpoint_geometry::{DVec2, Geometry, LineCap, LineJoin, StrokeStyle};

use crate::queries::Part;
use crate::random::{Random, for_seeds};

fn cases() -> u64 {
    std::env::var("SILVERPOINT_FUZZ_CASES")
        .map_or(300, |count| count.parse().expect("SILVERPOINT_FUZZ_CASES is a count"))
}

fn number(random: &mut Random, wildness: u8) -> f64 {
    let wild = random.pick(&[1e-300, 5e-324, 1e-13, 1e-7, 1e15, 1e100, 1e300, f64::MAX]) * random.pick(&[-1.0, 1.0]);
    match random.0.u8(..) {
        roll if roll < wildness => wild,
        128.. => random.0.i8(-2..3).into(),
        _ => random.between(-50.0, 50.0),
    }
}

#[test]
fn any_text_is_an_error_or_a_geometry_that_prints_and_parses_back() {
    let tokens: Vec<&str> =
        "M m L l H v C c S s Q q T t A a Z z F1 , , . - + e 1e308 1e-320 -0 NaN é \u{0} \u{2003}".split(' ').collect();
    for_seeds(20 * cases(), |random| {
        let mut text = random.figure(4, |random| DVec2::new(number(random, 20), number(random, 20))).to_string();
        for _ in 0..random.0.u8(..4) {
            let start = text.floor_char_boundary(random.0.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.pick(&[0, 1, 5, 1000]));
            text.replace_range(start..end, random.pick(&tokens));
        }
        match Geometry::parse(&text) {
            Ok(geometry) => assert_eq!(Geometry::parse(&geometry.to_string()), Ok(geometry), "{text}"),
            Err(error) => assert!(text.is_char_boundary(error.offset()), "{text}"),
        }
    });
}

#[test]
fn any_pen_on_any_figure_gives_a_finite_outline_that_can_be_queried() {
    for_seeds(cases(), |random| {
        let wildness = random.pick(&[0, 0, 0, 0, 0, 0, 3, 30]);
        let figure = random.figure(4, |random| DVec2::new(number(random, wildness), number(random, wildness)));
        let mut pen = StrokeStyle::new(number(random, wildness).abs());
        let caps = [LineCap::Flat, LineCap::Square, LineCap::Round, LineCap::Triangle];
        [pen.start_cap, pen.end_cap, pen.dash_cap] = [(); 3].map(|()| random.pick(&caps));
        pen.join = random.pick(&[LineJoin::Miter, LineJoin::MiterOrBevel, LineJoin::Bevel, LineJoin::Round]);
        [pen.miter_limit, pen.dash_offset] = [(); 2].map(|()| number(random, wildness));
        pen.dashes = (0..random.pick(&[0, 0, 1, 2, 3])).map(|_| number(random, wildness)).collect();

        let stroke = figure.stroked(&pen);
        let [fill, line] = [figure, stroke.clone()].map(|geometry| Part(geometry.outline(0.1), random.transform(20.0)));
        assert!([&fill, &line].iter().flat_map(|part| part.0.rings().flatten()).all(|point| point.is_finite()));
        if let Some((bounds, outer)) = line.0.bounds().zip(stroke.outer_bounds()) {
            assert!(
                outer.inflated(1e-9 + outer.size().max_element() * 1e-9).contains_rect(bounds) || wildness > 0,
                "{stroke:?}"
            );
        }
        let (a, b, by) = ([fill.placed()], [line.placed()], DVec2::new(number(random, wildness), 30.0));
        let touching = a[0].overlaps(&b[0]);
        assert_eq!(
            penetration(&a, &b).is_some_and(|contact| contact.depth.is_finite() && contact.normal.is_finite()),
            touching
        );
        assert_eq!(gap(&a, &b, f64::INFINITY).is_some_and(|gap| gap.distance == 0.0), touching);
        assert!(
            [sweep(&a, by, &b), obstruction(&a, by, &b)].iter().flatten().all(|impact| (0.0..=1.0).contains(&impact.t))
        );
        assert!(covers(&b, &b) != line.0.is_empty() || wildness > 0, "{stroke:?}");
    });
}
