use silverpoint_geometry::{FillRule, Geometry};

use crate::random::for_seeds;
use crate::{assert_box, path};

#[test]
fn every_spelling_of_a_path_gives_the_same_figures() {
    for (terse, plain) in [
        ("m1,1 2,0 0,2z", "M1,1 L3,1 L3,3 Z"),
        ("M1 1H5v3h-1V0", "M1,1 L5,1 L5,4 L4,4 L4,0"),
        ("M2-3L2..3", "M2,-3 L2,0.3"),
        ("M+1e1,.5E-1L1.5.5", "M10,0.05 L1.5,0.5"),
        ("\n F 0\tM 0 , 0\u{a0}L,1,1, Z\r\n", "M0,0 L1,1 Z"),
        ("M0,0 C1,1 2,1 3,0 s2,-1 3,0", "M0,0 C1,1 2,1 3,0 C4,-1 5,-1 6,0"),
        ("M0,0 Q1,1 2,0 T4,0 6,0", "M0,0 Q1,1 2,0 Q3,-1 4,0 Q5,1 6,0"),
        ("M0,0 Q1,1 2,0 S3,1 4,0 T5,5", "M0,0 Q1,1 2,0 C2,0 3,1 4,0 Q4,0 5,5"),
        ("M1,1 L2,2 Z l1,0", "M1,1 L2,2 Z M1,1 L2,1"),
        ("M0,0a5,5 0 0110,0", "M0,0 A5,5 0 0 1 10,0"),
        ("M0,0 A0,5 0 0 1 10,0 A5,5 0 1 1 10,0", "M0,0 L10,0"),
        ("M9,9 M0,0 L1,1 ZZ M5,5", "M0,0 L1,1 Z"),
        ("  ", ""),
    ] {
        assert_eq!(path(terse).to_string(), plain, "{terse}");
    }
}

#[test]
fn the_fill_rule_is_even_odd_unless_it_says_f1() {
    let rules = ["M0,0 H1", "F0 M0,0 H1", "F1M0,0 H1"].map(|data| path(data).fill_rule());
    assert_eq!(rules, [FillRule::EvenOdd, FillRule::EvenOdd, FillRule::Nonzero]);
}

#[test]
fn an_error_names_its_cause_and_its_place() {
    for (data, offset, cause) in [
        ("L1,1", 0, "the command M"),
        ("F2 M0,0", 1, "0 or 1 after F"),
        ("M0,0 L1", 7, "a number but found the end"),
        ("M0,0 LNaN,1", 6, "\"NaN,1\""),
        ("M0,0 L1,Infinity", 8, "\"Infinity\""),
        ("M0,0 L1e999,0", 6, "too large"),
        ("M1e308,0 l1e308,0", 10, "too large"),
        ("M0,0 X1,1", 5, "a command"),
        ("M0,0 L1,,1", 7, "a number"),
        ("M0,0 Z 1,1", 7, "a command"),
        ("M0,0 A1,1 0 2 0 1,1", 12, "the arc's size"),
        ("M0,0 é", 5, "\"é\""),
    ] {
        let error = Geometry::parse(data).unwrap_err();
        assert!(error.to_string().contains(cause), "{data}: {error}");
        assert_eq!(error.offset(), offset, "{data}");
    }
}

#[test]
fn the_segment_limit_is_named() {
    assert!(Geometry::parse_within("M0,0 1,1 2,2 Z", 2).is_ok());
    assert!(Geometry::parse_within("M0,0 1,1 2,2 3,3", 2).unwrap_err().to_string().contains("limit of 2"));
}

#[test]
fn arc_flags_choose_among_the_four_arcs() {
    assert_box(path("M0,0 A10,10 0 0 1 10,10").bounds(), [0.0, 0.0, 10.0, 10.0], 1e-12);
    assert_box(path("M0,0 A10,10 0 1 1 10,10").bounds(), [0.0, -10.0, 20.0, 10.0], 1e-12);
    assert_box(path("M0,0 A10,10 0 1 0 10,10").bounds(), [-10.0, 0.0, 10.0, 20.0], 1e-12);
    assert!(path("M0,0 A10,10 0 0 1 10,10").contains((6.0, 3.0)));
    assert!(path("M0,0 A10,10 0 0 0 10,10").contains((3.0, 6.0)));
}

#[test]
fn radii_too_small_are_scaled_up() {
    assert_box(path("M0,0 A1,2 0 0 1 20,0").bounds(), [0.0, -20.0, 20.0, 0.0], 1e-12);
    assert_box(path("M0,0 A1,2 90 0 1 20,0").bounds(), [0.0, -5.0, 20.0, 0.0], 1e-12);
}

#[test]
fn printed_data_parses_back_to_the_same_numbers_and_bytes() {
    for_seeds(300, |random| {
        let reach = random.pick(&[1e-30, 1.0, 1e3, 1e30]);
        let figure = random.figure(6, |random| random.point(reach)).transformed(random.transform(reach));
        let geometry = figure.with_fill_rule(random.pick(&[FillRule::EvenOdd, FillRule::Nonzero]));
        let again = path(&geometry.to_string());
        assert_eq!(again, geometry);
        assert_eq!(again.to_string(), geometry.to_string());
    });
}
