//! The pointer goes where it was aimed.

use silverpoint_scene::{Color, Element};
use silverpoint_ui::{On, Result, controls};

use crate::{logging, seen, square};

fn hairline(y: f64) -> Element {
    Element::line((0.0, y), (150.0, y)).stroke(Color::BLACK).name("line")
}

/// What the pointer at `point` goes to, with a radius of 8.
fn aimed_at(elements: impl IntoIterator<Item = Element>, point: (f64, f64)) -> String {
    let mut test = logging(elements, &[On::Enter]);
    test.ui.set_pick_radius(8.0);
    test.click(point).unwrap();
    test.state[0].replace("Enter ", "")
}

#[test]
fn a_direct_hit_is_not_stolen_by_a_neighbour_in_front() {
    let button = |name, x| controls::button("Go").size((80.0, 32.0)).position((x, 0.0)).name(name);
    assert_eq!(aimed_at([button("keep", 0.0), button("erase", 84.0)], (78.0, 16.0)), "keep");
    let outlined = square("over", 30.0, 0.0, 40.0).stroke(Color::BLACK);
    assert_eq!(aimed_at([square("under", 0.0, 0.0, 40.0), outlined], (27.0, 9.0)), "under");
    assert_eq!(aimed_at([square("beside", 0.0, 0.0, 40.0), hairline(43.0)], (9.0, 38.0)), "beside");
    assert_eq!(aimed_at([button("crossed", 0.0), hairline(20.0)], (9.0, 16.0)), "crossed");
}

#[test]
fn a_row_keeps_a_click_at_its_edge() -> Result {
    let mut test = logging([controls::list_box(["a", "b", "c"]).name("list")], &[]);
    let list = test.ui.find("list").unwrap();
    test.ui.set_pick_radius(8.0);
    let is_row = |&id: &_| test.ui.get(id).unwrap().attribute("class") == Some("ListBoxItem");
    let first = test.ui.drawn_bounds(test.ui.subtree(list).find(is_row).unwrap(), None).unwrap();
    test.click((first.center().x, first.max.y - 1.0))?;
    assert_eq!(test.ui.selected_index(list)?, Some(0));
    Ok(())
}

#[test]
fn a_hairline_over_a_filled_background_is_easy_to_click() {
    assert_eq!(aimed_at([square("paper", 0.0, 0.0, 150.0), hairline(50.0)], (9.0, 55.0)), "line");
    let rule = Element::rectangle(100.0, 1.0).position((0.0, 50.0)).fill(Color::BLACK).name("rule");
    assert_eq!(aimed_at([square("paper", 0.0, 0.0, 150.0), rule], (9.0, 55.0)), "rule");
    assert_eq!(aimed_at([hairline(50.0), square("cover", 0.0, 0.0, 150.0)], (9.0, 55.0)), "cover");
}

#[test]
fn of_two_misses_the_nearer_counts_also_on_their_panel() {
    let pair = || [square("near", 0.0, 0.0, 40.0), square("far", 48.0, 0.0, 40.0)];
    assert_eq!(aimed_at(pair(), (42.0, 9.0)), "near");
    let panel = Element::canvas().size((150.0, 150.0)).fill(Color::WHITE).name("panel").children(pair());
    assert_eq!(aimed_at([panel], (42.0, 9.0)), "near");
}

fn double_clicks(element: Element, first: (f64, f64), second: (f64, f64)) -> String {
    let mut test = logging([element], &[On::DoubleClick]);
    test.click(first).unwrap();
    test.click(second).unwrap();
    seen(&mut test)
}

#[test]
fn clicks_on_two_things_are_no_double_click_to_either_or_to_what_holds_them() {
    let cells = Element::canvas().name("row").children([square("a", 0.0, 0.0, 40.0), square("b", 40.0, 0.0, 40.0)]);
    assert_eq!(double_clicks(cells.clone(), (38.5, 9.0), (41.5, 9.0)), "");
    assert_eq!(double_clicks(cells, (43.0, 9.0), (41.5, 9.0)), "DoubleClick b, DoubleClick row, DoubleClick root");
}

#[test]
fn a_shape_and_its_label_are_one_thing_to_a_double_click() {
    let label = Element::text_block("Pump").position((20.0, 0.0));
    let node = Element::canvas().name("node").children([square("", 0.0, 0.0, 60.0), label]);
    assert_eq!(double_clicks(node, (19.0, 5.0), (21.0, 5.0)), "DoubleClick node, DoubleClick root");
}
