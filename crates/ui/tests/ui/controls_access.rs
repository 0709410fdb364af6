//! What assistive technology sees and does.

use silverpoint_scene::{Color, Element, ElementId, Visibility};
use silverpoint_ui::accesskit::{
    Action, ActionData, ActionRequest, Node, NodeId, TextPosition, TextSelection, Toggled, TreeId,
};
use silverpoint_ui::controls::{self, ControlOptions};
use silverpoint_ui::{Harness, Input, Key, On, Result};

use crate::controls::{posed, upright};
use crate::{Log, seen};

pub(crate) fn node_of(test: &Harness<Log>, id: NodeId) -> Node {
    test.ui.accessibility_tree().nodes.into_iter().find(|&(other, _)| other == id).unwrap().1
}

pub(crate) fn node(test: &Harness<Log>, id: ElementId) -> Node {
    node_of(test, test.ui.accessibility_id(id))
}

pub(crate) fn ask_node(
    test: &mut Harness<Log>,
    target_node: NodeId,
    action: Action,
    data: Option<ActionData>,
) -> Result {
    assert!(node_of(test, target_node).supports_action(action), "{action:?} is not offered");
    test.input(Input::Accessibility(ActionRequest { action, target_tree: TreeId::ROOT, target_node, data }))
}

pub(crate) fn ask(test: &mut Harness<Log>, id: ElementId, action: Action, data: Option<ActionData>) -> Result {
    ask_node(test, test.ui.accessibility_id(id), action, data)
}

/// A node and its subtree as `Role(name=value)[children]`.
pub(crate) fn outline(test: &Harness<Log>, id: NodeId) -> String {
    let node = node_of(test, id);
    let value = node.value().map(str::to_owned).or(node.numeric_value().map(|value| value.to_string()));
    let children: Vec<_> = node.children().iter().map(|&child| outline(test, child)).collect();
    let children = if children.is_empty() { String::new() } else { format!("[{}]", children.join(" ")) };
    format!(
        "{:?}({}{}){children}",
        node.role(),
        node.label().unwrap_or(""),
        value.map_or(String::new(), |value| format!("={value}"))
    )
}

#[test]
fn every_control_has_its_role_name_and_value() {
    let (test, _) = upright([
        controls::group_box("Title", Element::text_block("Plain")),
        controls::button("OK").context_menu([controls::menu_item("Unseen")]),
        controls::button_with(Element::ellipse(9.0, 9.0)).tooltip("Record"),
        controls::check_box("Snap"),
        controls::radio_button("A").label("First"),
        controls::slider(0.0..=10.0).value(99.0).label("Volume"),
        controls::progress_bar(0.0..=1.0).value(0.5),
        controls::text_box("abc").placeholder("Name"),
        controls::text_area("d"),
        controls::list_box(["x", "y"]).selected(1),
        controls::combo_box(["p", "q"]).selected(0),
        controls::button("Hidden").visibility(Visibility::Hidden),
        Element::text_block("Decoration").attribute("role", "None"),
    ]);
    let expected = "Window(Controls)[Group(Title)[Label(=Plain)] Button(OK) Button(Record) CheckBox(Snap) RadioButton(First) \
        Slider(Volume=10) ProgressIndicator(=0.5) TextInput(Name=abc)[TextRun(=abc)] MultilineTextInput(=d)[TextRun(=d)] \
        ListBox(=y)[ListBoxOption(x) ListBoxOption(y)] ComboBox(=p)]";
    assert_eq!(outline(&test, test.ui.accessibility_tree().tree.unwrap().root), expected);
}

#[test]
fn bounds_are_where_the_control_is_drawn() {
    let (test, [button]) = posed((90.0, 2.0), [controls::button("OK")]);
    let bounds = node(&test, button).bounds().unwrap();
    assert_eq!([bounds.x0, bounds.y0, bounds.x1, bounds.y1], [368.0, 116.0, 432.0, 516.0]);
}

#[test]
fn clicks_and_focus_work_and_the_disabled_offer_nothing() -> Result {
    let (mut test, [button, snap, off]) =
        upright([controls::button("OK"), controls::check_box("Snap"), controls::button("Off").enabled(false)]);
    ask(&mut test, button, Action::Click, None)?;
    ask(&mut test, snap, Action::Click, None)?;
    ask(&mut test, snap, Action::Focus, None)?;
    assert_eq!(
        (node(&test, snap).toggled(), test.ui.accessibility_tree().focus),
        (Some(Toggled::True), test.ui.accessibility_id(snap))
    );
    assert!(node(&test, off).is_disabled() && !node(&test, off).supports_action(Action::Click));
    for target_node in [test.ui.accessibility_id(off), NodeId(0), NodeId(u64::MAX)] {
        test.input(Input::Accessibility(ActionRequest {
            action: Action::Click,
            target_tree: TreeId::ROOT,
            target_node,
            data: None,
        }))?;
    }
    assert_eq!(seen(&mut test), "Click 0, Click 1, Change 1");
    Ok(())
}

#[test]
fn a_slider_is_stepped_and_set() -> Result {
    let (mut test, [slider]) = upright([controls::slider(0.0..=10.0).step(2.0)]);
    let set = |value| (Action::SetValue, Some(ActionData::NumericValue(value)));
    for ((action, data), value) in
        [((Action::Increment, None), 2.0), (set(7.7), 8.0), (set(f64::NAN), 8.0), ((Action::Decrement, None), 6.0)]
    {
        ask(&mut test, slider, action, data)?;
        assert_eq!(node(&test, slider).numeric_value(), Some(value));
    }
    assert_eq!(test.state.len(), 3);
    Ok(())
}

#[test]
fn text_is_set_selected_and_replaced() -> Result {
    let (mut test, [field]) = upright([controls::text_box("old")]);
    ask(&mut test, field, Action::SetValue, Some(ActionData::Value("née Smith".into())))?;
    let run = node(&test, field).children()[0];
    let [anchor, focus] = [1, 3].map(|character_index| TextPosition { node: run, character_index });
    ask(
        &mut test,
        field,
        Action::SetTextSelection,
        Some(ActionData::SetTextSelection(TextSelection { anchor, focus })),
    )?;
    assert_eq!(node(&test, field).text_selection(), Some(&TextSelection { anchor, focus }));
    ask(&mut test, field, Action::ReplaceSelectedText, Some(ActionData::Value("ot".into())))?;
    assert_eq!((test.ui.text(field)?.as_str(), test.state.len()), ("not Smith", 2));
    Ok(())
}

#[test]
fn a_combo_box_expands_and_its_highlight_has_the_focus() -> Result {
    let (mut test, [combo]) = upright([controls::combo_box(["p", "q", "r"]).selected(0)]);
    ask(&mut test, combo, Action::Expand, None)?;
    test.key(Key::Down)?;
    assert_eq!(outline(&test, test.ui.accessibility_tree().focus), "ListBoxOption(q)");
    let last = node(&test, test.ui.popup().unwrap()).children()[2];
    ask_node(&mut test, last, Action::Click, None)?;
    assert_eq!((node(&test, combo).value(), node(&test, combo).is_expanded()), (Some("r"), Some(false)));
    ask(&mut test, combo, Action::Expand, None)?;
    ask(&mut test, combo, Action::Collapse, None)?;
    ask(&mut test, combo, Action::SetValue, Some(ActionData::Value("p".into())))?;
    assert_eq!((test.ui.popup(), test.ui.selected_index(combo)?), (None, Some(0)));
    Ok(())
}

#[test]
fn lists_menus_and_viewers_take_their_actions() -> Result {
    let list = controls::list_box(["x", "y"]).context_menu([controls::menu_item("Open\tEnter")]);
    let viewer =
        Element::scroll_viewer().height(50.0).child(Element::stack_panel().children(vec![controls::button("B"); 9]));
    let (mut test, [list, viewer]) = upright([list, viewer]);
    let second = node(&test, list).children()[1];
    ask_node(&mut test, second, Action::Click, None)?;
    assert_eq!(
        (node_of(&test, second).is_selected(), node(&test, list).active_descendant()),
        (Some(true), Some(second))
    );
    ask(&mut test, list, Action::ShowContextMenu, None)?;
    assert_eq!(outline(&test, test.ui.accessibility_tree().focus), "MenuItem(Open)");
    ask(&mut test, viewer, Action::ScrollDown, None)?;
    assert_eq!(node(&test, viewer).scroll_y(), Some(50.0));
    let last = node(&test, viewer).children()[8];
    ask_node(&mut test, last, Action::ScrollIntoView, None)?;
    assert_eq!(node(&test, viewer).scroll_y(), node(&test, viewer).scroll_y_max());
    Ok(())
}

#[test]
fn the_applications_own_control_takes_part_through_attributes_and_events() -> Result {
    let knob = Element::ellipse(30.0, 30.0)
        .fill(Color::GRAY)
        .attribute("role", "Slider")
        .attribute("value", "3")
        .label("Gain");
    let (mut test, [knob]) = upright([knob]);
    test.ui.on(knob, On::SetValue, |_, ui, event| {
        Ok(ui.edit(event.current())?.attribute("value", event.text()).map(drop)?)
    });
    ask(&mut test, knob, Action::SetValue, Some(ActionData::NumericValue(4.5)))?;
    assert_eq!(outline(&test, test.ui.accessibility_id(knob)), "Slider(Gain=4.5)");
    Ok(())
}

#[test]
fn text_comes_in_runs_by_line_with_its_words_and_the_caret() -> Result {
    let (mut test, [area]) =
        upright([controls::text_area(format!("one two\n{}\n", "é".repeat(300))).property("TextWrapping", "NoWrap")]);
    let runs: Vec<_> = node(&test, area).children().iter().map(|&id| (id, node_of(&test, id))).collect();
    let shape = |run: &Node| (run.character_lengths().len(), run.word_starts().to_vec(), run.next_on_line().is_some());
    let shapes: Vec<_> = runs.iter().map(|(_, run)| shape(run)).collect();
    assert_eq!(shapes, [(8, vec![0, 4], false), (255, vec![0], true), (46, vec![], false), (0, vec![], false)]);
    test.key(Key::Tab)?;
    test.chord(silverpoint_ui::Modifiers::COMMAND, Key::End)?;
    test.key(Key::Left)?;
    assert_eq!(
        node(&test, area).text_selection().unwrap().focus,
        TextPosition { node: runs[2].0, character_index: 45 }
    );
    Ok(())
}
