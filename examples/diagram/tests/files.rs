//! Saving, opening, and not losing work.

use silverpoint::DroppedFile;
use silverpoint_examples::files::answer_next;
use tempfile::TempDir;

use super::*;

fn error(test: &Test) -> String {
    test.state.bars.notice.clone().expect("there is no notice").unwrap_err()
}

fn edited() -> Test {
    let mut test = sample();
    select(&mut test, "Inspect the delivery");
    drag(&mut test, (540.0, 244.0), (640.0, 200.0));
    test.key(Key::Enter).and(test.type_text("{Très} \"bien\" <3\n")).unwrap();
    test
}

#[test]
fn a_saved_diagram_opens_the_same_and_can_be_edited() {
    let (mut test, folder) = (edited(), TempDir::new().unwrap());
    let path = folder.path().join("flow.xaml");
    assert_eq!(test.ui.title(), "*Untitled - Diagram");
    answer_next(Some(&path));
    command(&mut test, 's');
    assert_eq!(test.ui.title(), "flow.xaml - Diagram");
    assert_eq!(document(&start(Start::File(path.clone()))), document(&test));

    let mut other = start(Start::Lattice(4));
    answer_next(Some(&path));
    press(&mut other, "Open");
    assert_eq!((document(&other), other.ui.can_undo()), (document(&test), false));
    as_one_step(&mut other, |other| drag(other, (300.0, 190.0), (300.0, 60.0)));
    assert_connectors_are_attached(&other);
}

#[test]
fn a_path_that_does_not_exist_yet_is_where_save_goes_with_the_label_that_is_being_typed() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new.xaml");
    let mut test = start(Start::File(path.clone()));
    test.key('b').and(test.type_text("First")).unwrap();
    command(&mut test, 's');
    let reopened = start(Start::File(path));
    assert_eq!(label(&reopened, nodes(&reopened)[0]), "First");
}

#[test]
fn undoing_to_what_was_saved_leaves_nothing_to_save() {
    let mut test = edited();
    (0..2).for_each(|_| command(&mut test, 'z'));
    test.input(Input::CloseRequested).unwrap();
    assert!(test.ui.is_exiting());
}

#[test]
fn a_file_that_cannot_be_opened_says_why_and_leaves_the_diagram() {
    let (mut test, folder) = (sample(), TempDir::new().unwrap());
    let (before, path) = (document(&test), folder.path().join("bad.xaml"));
    let cases = [
        (None, "bad.xaml"),
        (Some(before[..before.len() / 2].to_owned()), "bad.xaml:"),
        (Some("<Canvas/>".to_owned()), "not a diagram"),
    ];
    for (text, cause) in cases {
        text.into_iter().for_each(|text| std::fs::write(&path, text).unwrap());
        answer_next(Some(&path));
        command(&mut test, 'o');
        assert!(error(&test).contains(cause), "{}", error(&test));
    }
    assert_eq!((document(&test), test.ui.popup_owner() != Some(test.ui.root())), (before, true));
    assert!(Editor::app(Start::File(path)).is_err());
}

#[test]
fn closing_asks_about_changes_and_a_save_that_fails_keeps_the_window_open() {
    let (mut test, folder) = (edited(), TempDir::new().unwrap());
    let before = document(&test);
    test.input(Input::CloseRequested).and(test.key(Key::Delete)).unwrap();
    press(&mut test, "Cancel");
    assert_eq!((test.ui.is_exiting(), document(&test)), (false, before.clone()));

    let close_and_save = |test: &mut Test, name: Option<&str>| {
        answer_next(name.map(|name| folder.path().join(name)).as_deref());
        test.input(Input::CloseRequested).unwrap();
        press(test, "Save");
    };
    for (name, cause) in [(None, "Not saved"), (Some("missing/flow.xaml"), "flow.xaml")] {
        close_and_save(&mut test, name);
        assert!(error(&test).contains(cause) && !test.ui.is_exiting());
    }
    close_and_save(&mut test, Some("flow.xaml"));
    assert!(test.ui.is_exiting());
    assert_eq!(std::fs::read_to_string(folder.path().join("flow.xaml")).unwrap(), before);
}

#[test]
fn a_new_diagram_waits_for_the_changes_to_be_given_up() {
    let mut test = edited();
    press(&mut test, "New");
    assert_eq!(nodes(&test).len(), 10);
    press(&mut test, "Don’t save");
    assert_eq!((nodes(&test).len(), test.ui.title()), (0, "Untitled - Diagram"));
}

#[test]
fn a_dropped_diagram_opens_once_the_changes_are_given_up() {
    let (mut test, other) = (edited(), document(&start(Start::Lattice(4))));
    test.drop_files((400.0, 400.0), [DroppedFile::from_bytes("four.xaml", other.as_bytes())]).unwrap();
    assert_eq!(nodes(&test).len(), 10);
    press(&mut test, "Don’t save");
    assert_eq!((nodes(&test).len(), test.ui.title()), (4, "four.xaml - Diagram"));
}

#[test]
fn a_wrong_call_is_refused() {
    let is_taken = |call: &[&str]| crate::parse(&call.iter().map(Into::into).collect::<Vec<_>>()).is_some();
    assert!(is_taken(&["--nodes", "10000"]) && is_taken(&["flow.xaml"]));
    assert!(![&["--nodes"][..], &["--nodes", "-1"], &["--nodes", "99999999"], &["a", "b"]].into_iter().any(is_taken));
}

#[test]
fn a_file_with_the_first_kind_of_connector_opens_with_them() {
    let attributes = |pairs: &[(&str, &str)], element: Element| {
        pairs.iter().fold(element, |element, (key, value)| element.attribute(key, value))
    };
    let nodes = ["A", "B"]
        .map(|name| node::new(node::Shape::Box, 0, name, DVec2::X * if name == "A" { 0.0 } else { 300.0 }).name(name));
    let arrow = attributes(&[("diagram", "connector"), ("from", "A"), ("to", "B")], Element::path(Geometry::default()));
    let (mut old, mut test) = (Scene::new(), sample());
    let root =
        old.set_root(attributes(&[("diagram", "sheet")], Element::canvas()).children(nodes).child(arrow)).unwrap();
    test.drop_files(
        (400.0, 400.0),
        [DroppedFile::from_bytes("old.xaml", silverpoint::to_xaml(&old, root).unwrap().as_bytes())],
    )
    .unwrap();
    assert!(connector(&test, "A", "B").is_some());
}
