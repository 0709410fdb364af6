//! Each edit.

use super::*;

const BARE: (f64, f64) = (800.0, 400.0);

#[test]
fn a_double_click_on_the_paper_adds_a_node_there_to_be_named() {
    let mut test = sample();
    let point = on_screen(&test, BARE);
    double_click(&mut test, point);
    test.type_text("Bold idea\n").unwrap();
    assert_eq!((bounds(&test, "Bold idea").center(), nodes(&test).len()), (BARE.into(), 11));
}

#[test]
fn the_toolbar_and_the_keys_add_nodes_that_do_not_hide_each_other() {
    let mut test = start(Start::Lattice(0));
    for (button, name) in [("Add a box", "1\n"), ("Add an oval", "2\n")] {
        press(&mut test, button);
        test.type_text(name).unwrap();
    }
    as_one_step(&mut test, |test| test.key('d').and(test.key(Key::Escape)).unwrap());
    let middles = ["1", "2", "Choice?"].map(|text| bounds(&test, text).center());
    assert_eq!([middles[1] - middles[0], middles[2] - middles[1]], [DVec2::splat(20.0); 2]);
}

#[test]
fn a_dragged_node_snaps_and_its_connectors_follow_also_through_undo() {
    let mut test = sample();
    as_one_step(&mut test, |test| drag(test, (540.0, 300.0), (793.0, 392.0)));
    assert_eq!(bounds(&test, "Inspect the delivery").center(), DVec2::new(790.0, 390.0));
    assert_connectors_are_attached(&test);
    press(&mut test, "Undo");
    assert_eq!(bounds(&test, "Inspect the delivery").center(), DVec2::new(540.0, 300.0));
    assert_connectors_are_attached(&test);
    press(&mut test, "Snap");
    drag(&mut test, (540.0, 300.0), (793.0, 392.0));
    assert_eq!(bounds(&test, "Inspect the delivery").center(), DVec2::new(793.0, 392.0));
}

#[test]
fn a_node_is_resized_and_turned_by_its_handles() {
    let mut test = sample();
    select(&mut test, "Inspect the delivery");
    as_one_step(&mut test, |test| drag(test, (610.0, 330.0), (651.0, 369.0)));
    assert_eq!(bounds(&test, "Inspect the delivery"), Rect::new(470.0, 270.0, 180.0, 100.0));
    as_one_step(&mut test, |test| drag(test, (560.0, 244.0), (800.0, 320.0)));
    assert_eq!(bounds(&test, "Inspect the delivery").size().round(), DVec2::new(100.0, 180.0));
    assert_connectors_are_attached(&test);
}

#[test]
fn a_label_is_kept_by_enter_and_by_a_click_elsewhere_and_not_by_escape() {
    let mut test = sample();
    let (id, point) = (node(&test, "Shipped"), middle(&test, "Shipped"));
    as_one_step(&mut test, |test| {
        double_click(test, point);
        test.type_text("Gone & <done>\n").unwrap();
    });
    test.key(Key::F(2)).and(test.type_text("No")).and(test.key(Key::Escape)).unwrap();
    assert_eq!(label(&test, id), "Gone & <done>");
    test.key(Key::Enter).and(test.type_text("Sent!")).and(test.key(Key::Backspace)).and(test.key(Key::Up)).unwrap();
    select(&mut test, "Order placed");
    assert_eq!((label(&test, id).as_str(), middle(&test, "Sent")), ("Sent", point));
}

#[test]
fn a_wire_from_a_dot_connects_to_the_node_that_it_is_dropped_on() {
    let mut test = sample();
    let pull = |test: &mut Test| {
        let near = middle(test, "Inspect the delivery");
        test.move_to(near).unwrap();
        drag(test, (630.0, 300.0), (980.0, 100.0));
    };
    as_one_step(&mut test, pull);
    assert_eq!(test.state.board.selection.single(), connector(&test, "Inspect the delivery", "Shipped"));
    assert_eq!(connectors(&test).len(), 12);
    assert_connectors_are_attached(&test);
}

#[test]
fn a_wire_dropped_on_the_paper_makes_a_node_and_escape_makes_nothing() {
    let mut test = sample();
    let (before, dot, bare) = (document(&test), on_screen(&test, (630.0, 300.0)), on_screen(&test, BARE));
    test.move_to(dot).and(test.input(Input::ButtonDown(PointerButton::Primary))).and(test.move_to(bare)).unwrap();
    test.key(Key::Escape).and(test.input(Input::ButtonUp(PointerButton::Primary))).unwrap();
    click(&mut test, dot);
    assert_eq!(document(&test), before);
    drag(&mut test, (630.0, 300.0), BARE);
    test.type_text("Send it back\n").unwrap();
    assert!(connector(&test, "Inspect the delivery", "Send it back").is_some());
}

#[test]
fn a_connector_is_easy_to_click_at_any_zoom_and_is_deleted_alone() {
    for notches in [-9.0, 0.0, 10.0] {
        let mut test = sample();
        let (wanted, point) = (connector(&test, "Order placed", "Check the stock"), on_screen(&test, (70.0, 110.0)));
        test.wheel(point, notches).unwrap();
        click(&mut test, point + DVec2::new(3.9, 0.0));
        assert_eq!(test.state.board.selection.single(), wanted, "{notches} notches");
        as_one_step(&mut test, |test| test.key(Key::Delete).unwrap());
        assert_eq!((nodes(&test).len(), connectors(&test).len()), (10, 10));
    }
}

#[test]
fn deleting_a_node_takes_its_connectors_and_undo_joins_them_up_again() {
    let mut test = sample();
    select(&mut test, "Pick and pack");
    as_one_step(&mut test, |test| press(test, "Delete"));
    assert_eq!((nodes(&test).len(), connectors(&test).len()), (9, 7));
    command(&mut test, 'z');
    drag(&mut test, (540.0, 90.0), (500.0, 20.0));
    assert_connectors_are_attached(&test);
}

#[test]
fn a_marquee_and_a_lasso_select_and_the_selection_moves_as_one() {
    let mut test = sample();
    drag(&mut test, (1060.0, 260.0), (800.0, -20.0));
    let last_three = ["Print the label", "Send the invoice", "Shipped"].map(|text| node(&test, text));
    assert_eq!(
        nodes(&test).into_iter().filter(|&id| test.state.board.selection.contains(id)).collect::<Vec<_>>(),
        last_three
    );
    as_one_step(&mut test, |test| drag(test, (980.0, 100.0), (980.0, 350.0)));
    assert_eq!(bounds(&test, "Print the label").center(), DVec2::new(770.0, 280.0));

    press(&mut test, "Lasso");
    let corners =
        [(200.0, -40.0), (-20.0, -40.0), (-20.0, 180.0), (200.0, 80.0)].map(|corner| on_screen(&test, corner));
    test.move_to(corners[0]).and(test.input(Input::ButtonDown(PointerButton::Primary))).unwrap();
    corners.into_iter().try_for_each(|corner| test.move_to(corner)).unwrap();
    test.input(Input::ButtonUp(PointerButton::Primary)).unwrap();
    assert_eq!(test.state.board.selection.items(), [node(&test, "Order placed")]);
    command(&mut test, 'a');
    assert_eq!(test.state.board.selection.items().len(), 21);
    test.key(Key::Escape).unwrap();
    assert_eq!(test.state.board.selection.items(), []);
}

#[test]
fn a_copy_is_pasted_at_the_pointer_with_the_connectors_within_it() {
    let mut test = sample();
    drag(&mut test, (-30.0, -30.0), (30.0, 200.0));
    command(&mut test, 'c');
    let point = on_screen(&test, BARE);
    test.move_to(point).unwrap();
    command(&mut test, 'v');
    let pasted = test.state.board.selection.items().to_vec();
    assert_eq!(ends_of(&test.ui, pasted[2]), Some([pasted[0], pasted[1]]));
    assert_eq!((pasted.len(), box_of(&test.ui, pasted[0]).unwrap().center()), (3, DVec2::new(800.0, 320.0)));
    as_one_step(&mut test, |test| command(test, 'v'));
    assert_connectors_are_attached(&test);
}

#[test]
fn a_cut_can_be_pasted_and_a_duplicate_leaves_the_clipboard_alone() {
    let mut test = sample();
    select(&mut test, "Shipped");
    as_one_step(&mut test, |test| command(test, 'x'));
    select(&mut test, "In stock?");
    as_one_step(&mut test, |test| command(test, 'd'));
    command(&mut test, 'v');
    assert_eq!(nodes(&test)[9..].iter().map(|&id| label(&test, id)).collect::<Vec<_>>(), ["In stock?", "Shipped"]);
}

#[test]
fn pasting_broken_markup_says_so_and_changes_nothing() {
    let mut test = sample();
    test.ui.set_clipboard("<svg><rect");
    command(&mut test, 'v');
    assert!(test.ui.text(test.state.bars.status).unwrap().contains(":1:") && !test.ui.can_undo());
}

#[test]
fn the_selection_is_tinted_and_nudged() {
    let mut test = sample();
    select(&mut test, "Shipped");
    as_one_step(&mut test, |test| press(test, "Rose"));
    as_one_step(&mut test, |test| test.key(Key::Left).unwrap());
    test.chord(Modifiers::SHIFT, Key::Down).unwrap();
    let shape = test.ui.children(node(&test, "Shipped")).next().unwrap();
    assert_eq!(test.ui.element(shape).unwrap().stroke(), Some(&node::TINTS[3].1.into()));
    assert_eq!(bounds(&test, "Shipped").center(), DVec2::new(979.0, 110.0));
}

#[test]
fn the_context_menu_acts_on_what_was_clicked() {
    let mut test = sample();
    let point = middle(&test, "Order placed");
    test.click_with(PointerButton::Secondary, point).unwrap();
    let is_it =
        |&id: &ElementId| test.ui.element(id).unwrap().text().is_some_and(|text| text.to_string() == "Bring to front");
    let item = test.ui.subtree(test.ui.popup().unwrap()).find(is_it).unwrap();
    test.click_on(item).unwrap();
    assert_eq!(nodes(&test).last(), Some(&node(&test, "Order placed")));
}
