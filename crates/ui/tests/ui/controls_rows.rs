//! Virtual lists, trees and tables.

use std::cell::Cell;
use std::rc::Rc;

use silverpoint_scene::{Element, ElementId, Variant};
use silverpoint_ui::accesskit::{Action, Role, SortDirection};
use silverpoint_ui::controls::{self, Column, ControlOptions, Row};
use silverpoint_ui::{Harness, Key, Modifiers, Result};

use crate::controls::{POSES, at, keys, part, posed, saying, upright};
use crate::controls_access::{ask_node, node, node_of, outline};
use crate::{Log, seen};

fn filled(
    pose: (f64, f64),
    control: Element,
    count: usize,
    mut row: impl FnMut(usize) -> Row + 'static,
) -> Result<(Harness<Log>, ElementId)> {
    let (mut test, [id]) = posed(pose, [control.height(200.0)]);
    test.ui.on_row(id, move |_, key| row(key));
    test.ui.set_rows(id, 0..count)?;
    test.wait(0.0)?;
    Ok((test, id))
}

fn named(key: usize) -> Row {
    Row::new([format!("r{key}").into(), (key * 7 % 10).into()])
}

fn in_view(test: &Harness<Log>, id: ElementId) -> Vec<usize> {
    test.ui.children(part(test, id, "rows")).filter_map(|row| test.ui.row_of(row)).collect()
}

#[test]
fn a_million_rows_ask_for_no_more_data_and_have_no_more_elements_than_a_thousand() -> Result {
    let work = |count| {
        let asked = Rc::new(Cell::new(0));
        let counter = asked.clone();
        let (mut test, table) = filled(POSES[0], controls::table(["Name", "Digit"]), count, move |key| {
            counter.set(counter.get() + 1);
            named(key)
        })?;
        keys(&mut test, &[Key::Tab, Key::End, Key::PageUp, Key::PageUp])?;
        test.ui.insert_row(table, 5, count)?;
        test.ui.edit(table)?.height(300.0)?;
        test.wait(0.0)?;
        Ok::<_, silverpoint_ui::Error>((asked.get(), test.ui.element_count()))
    };
    assert_eq!(work(1_000_000)?, work(1000)?);
    Ok(())
}

#[test]
fn rows_are_selected_by_pointer_keys_and_action() -> Result {
    for pose in POSES {
        let (mut test, list) = filled(pose, controls::virtual_list().multiple(), 100, named)?;
        test.click_on(saying(&test, list, "r1"))?;
        test.with_modifiers(Modifiers::SHIFT, |test| test.click_on(saying(test, list, "r4")))?;
        test.with_modifiers(Modifiers::COMMAND, |test| test.click_on(saying(test, list, "r2")))?;
        assert_eq!((test.ui.selected_rows(list)?, seen(&mut test).matches("Change").count()), (vec![1, 3, 4], 3));
        test.key(Key::End)?;
        test.chord(Modifiers::SHIFT, Key::Up)?;
        assert_eq!(test.ui.selected_rows(list)?, [98, 99]);
        let current = node_of(&test, node(&test, list).active_descendant().unwrap());
        assert_eq!(
            (current.label(), current.position_in_set(), node(&test, list).size_of_set()),
            (Some("r98"), Some(98), Some(100))
        );
        test.chord(Modifiers::COMMAND, 'a')?;
        assert_eq!(test.ui.selected_rows(list)?.len(), 100);
        let last = *node(&test, list).children().last().unwrap();
        ask_node(&mut test, last, Action::Click, None)?;
        assert_eq!(test.ui.selected_rows(list)?, [99]);
    }
    Ok(())
}

#[test]
fn rows_that_come_and_go_above_leave_the_view_and_the_selection_still() -> Result {
    let (mut test, list) =
        filled(POSES[0], controls::virtual_list(), 5000, |key| named(key).height(20.0 + (key % 5) as f64 * 15.0))?;
    test.ui.set_selected_rows(list, [3000])?;
    test.wait(0.0)?;
    let point = test.point_on(saying(&test, list, "r3000"))?;
    test.ui.insert_row(list, 0, 5000)?;
    assert!(test.ui.remove_row(list, 7)? && test.ui.remove_row(list, 8)? && !test.ui.remove_row(list, 8)?);
    test.wait(0.0)?;
    assert_eq!(test.point_on(saying(&test, list, "r3000"))?, point);
    test.ui.set_rows(list, 1000..4000)?;
    test.wait(0.0)?;
    assert_eq!((test.point_on(saying(&test, list, "r3000"))?, test.ui.selected_rows(list)?), (point, vec![3000]));
    // Rows that have not been seen are of another height than was thought.
    let (first, before) = (
        in_view(&test, list)[0],
        test.ui.local_to_host(saying(&test, list, &format!("r{}", in_view(&test, list)[0])))?,
    );
    test.wheel(point, 2.0)?;
    assert_eq!(
        test.ui.local_to_host(saying(&test, list, &format!("r{first}")))?.translation.y,
        before.translation.y + 96.0
    );
    Ok(())
}

#[test]
fn a_table_sorts_by_value_keeps_the_selection_and_places_new_rows() -> Result {
    let (mut test, table) = filled(
        POSES[0],
        controls::table([Column::new("Name").width(80.0), Column::new("Digit").format("{0:F1}").width(90.0)]),
        10,
        named,
    )?;
    test.click_on(saying(&test, table, "r2"))?;
    test.click_on(saying(&test, table, "Digit"))?;
    assert_eq!((test.ui.rows(table)?, test.ui.selected_rows(table)?), (vec![0, 3, 6, 9, 2, 5, 8, 1, 4, 7], vec![2]));
    test.key(Key::Space)?;
    test.ui.insert_row(table, 0, 14)?;
    test.wait(0.0)?;
    assert_eq!(test.ui.rows(table)?[..4], [7, 4, 14, 1]);
    let [heading, first, ..] = node(&test, table).children()[..] else { panic!("it has no rows") };
    assert_eq!(
        [outline(&test, heading), outline(&test, first)],
        ["Row()[ColumnHeader(Name) ColumnHeader(Digit)]", "Row()[Cell(r7) Cell(9.0)]"]
    );
    let name = node_of(&test, heading).children()[0];
    ask_node(&mut test, name, Action::Click, None)?;
    assert_eq!(
        (node_of(&test, name).sort_direction(), node(&test, table).role()),
        (Some(SortDirection::Ascending), Role::Grid)
    );
    Ok(())
}

#[test]
fn a_column_is_resized_by_its_grip_and_by_keys_and_a_cell_can_be_a_template() -> Result {
    let bar = controls::progress_bar(0.0..=10.0).name("bar").bind("Value", ".");
    let (mut test, table) = filled(
        POSES[1],
        controls::table([Column::new("Name").width(60.0), Column::new("Digit").template(bar)]),
        10,
        named,
    )?;
    let headers = part(&test, table, "headers");
    test.drag(at(&test, headers, 58.0, 15.0), at(&test, headers, 100.0, 15.0))?;
    test.key(Key::Left)?;
    let row = test.ui.children(part(&test, table, "rows")).nth(1).unwrap();
    let bar = test.ui.subtree(row).find(|&id| test.ui.value(id).is_ok()).unwrap();
    assert_eq!((test.ui.layout_bounds(bar, row).unwrap().min.x.round(), test.ui.value(bar)?), (100.0, 7.0));
    assert_eq!(test.ui.property(table, "SortColumn")?, Variant::Null);
    Ok(())
}

#[test]
fn a_tree_expands_by_pointer_keys_and_action() -> Result {
    let (mut test, tree) = filled(POSES[0], controls::tree(), 2, |key| {
        named(key).children((10 * key + 10..10 * key + 12).filter(|_| key < 20))
    })?;
    test.click(at(&test, part(&test, tree, "rows"), 14.0, 14.0))?;
    assert_eq!((test.ui.rows(tree)?, test.ui.selected_rows(tree)?), (vec![0, 10, 11, 1], vec![]));
    keys(&mut test, &[Key::Down, Key::Right, Key::Right, Key::Right])?;
    assert_eq!((test.ui.rows(tree)?, test.ui.selected_rows(tree)?), (vec![0, 10, 110, 111, 11, 1], vec![110]));
    let deep = node_of(&test, node(&test, tree).children()[2]);
    assert_eq!((deep.role(), deep.level(), deep.is_expanded()), (Role::TreeItem, Some(2), None));
    keys(&mut test, &[Key::Left, Key::Left])?;
    let last = *node(&test, tree).children().last().unwrap();
    ask_node(&mut test, last, Action::Expand, None)?;
    test.ui.set_rows(tree, [1, 0])?;
    test.wait(0.0)?;
    assert_eq!(test.ui.rows(tree)?, [1, 20, 21, 0, 10, 11]);
    Ok(())
}

#[test]
fn a_tree_with_a_row_below_itself_ends_and_another_control_is_refused() -> Result {
    let (mut test, tree) = filled(POSES[0], controls::tree(), 1, |key| named(key).children([key, key]))?;
    test.ui.set_row_expanded(tree, 0, true)?;
    test.wait(0.0)?;
    assert!(test.ui.rows(tree)?.len() < 10);
    let (mut test, [button]) = upright([controls::button("OK")]);
    assert!(test.ui.set_rows(button, 0..1).unwrap_err().to_string().contains("is a Button, where a VirtualList"));
    Ok(())
}
