//! The whiteboard, used through the harness as a person would.

use silverpoint::editor::Placing;
use silverpoint::prelude::*;
use silverpoint::{Bitmap, DroppedFile, Input};
use silverpoint_examples::files::answer_next;
use tempfile::TempDir;

use crate::editing::{Action, Whiteboard};
use crate::file::FileAction;

type Test = Harness<Whiteboard>;

fn start(autosave: Option<&std::path::Path>) -> Result<Test> {
    // A whole path takes the place of the user's data folder.
    let mut test = Harness::new(Whiteboard::app(autosave.map(|path| path.display().to_string()))?)?;
    test.wait(0.1).map(|()| test)
}

fn run(test: &mut Test, action: Action) -> Result {
    test.ui.after(0.0, move |whiteboard, ui| whiteboard.run(ui, action));
    test.wait(0.1)
}

fn text(test: &Test) -> Result<String> {
    test.state.to_text(&test.ui)
}

fn status(test: &Test) -> Result<String> {
    test.ui.text(test.state.chrome.status)
}

#[test]
fn a_note_is_typed_placed_by_the_panel_and_hidden_by_the_tree() -> Result {
    let mut test = start(None)?;
    test.key('n')?;
    test.click((800.0, 600.0))?;
    test.type_text("two\nlines")?;
    test.key(Key::Escape)?;
    let (note, canvas) = (test.state.board().selection.single().ok_or("no note")?, test.state.board().canvas());
    let (before, angle) = (Placing::of(&test.ui, note, canvas).ok_or("no place")?, test.state.chrome.fields[4]);
    test.ui.focus(angle);
    test.type_text("30\n")?;
    let after = Placing::of(&test.ui, note, canvas).ok_or("no place")?;
    assert_eq!((after.x, after.width, after.degrees), (before.x, before.width, 30.0));

    let eye = test.ui.find_by_attribute(test.state.layers.tree, "label", "Shown").next().ok_or("no row")?;
    test.click_on(eye)?;
    assert!(!test.ui.is_active(note) && text(&test)?.contains("two&#10;lines") && status(&test)?.is_empty());
    Ok(())
}

#[test]
fn each_page_has_its_own_history_and_all_outlive_a_crash() -> Result {
    let folder = TempDir::new()?;
    let (autosave, mut texts) = (folder.path().join("kept.xaml"), Vec::new());
    let mut test = start(Some(&autosave))?;
    for action in [Action::AddPage, Action::Use("Pen")] {
        run(&mut test, action)?;
    }
    test.drag((300.0, 300.0), (400.0, 350.0))?;
    let tabs = test.state.chrome.tabs;
    for _ in 0..2 {
        let strip = controls::part(&test.ui, tabs, "tabs");
        test.ui.focus(strip);
        test.key(Key::Right)?;
        texts.push(test.ui.undo_name().map(str::to_owned));
    }
    assert_eq!(texts, [None, Some("Draw".to_owned())]);
    test.wait(1.0)?;
    assert_eq!(text(&start(Some(&autosave))?)?, text(&test)?);

    std::fs::write(&autosave, "<Canvas")?;
    let mut broken = start(Some(&autosave))?;
    broken.wait(1.0)?;
    assert!(status(&broken)?.contains("cannot be read") && std::fs::read_to_string(&autosave)? == "<Canvas");
    Ok(())
}

#[test]
fn a_save_that_fails_keeps_the_window_open_and_one_that_works_opens_again() -> Result {
    let (mut test, folder) = (start(None)?, TempDir::new()?);
    let picture = Bitmap::from_rgba(2, 1, vec![200; 8])?.to_png()?;
    let drawing = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="sun" r="9"/></svg>"#;
    test.drop_files(
        (700.0, 500.0),
        [DroppedFile::from_bytes("a.png", picture), DroppedFile::from_bytes("b.svg", &drawing[..])],
    )?;
    for name in ["missing/board.xaml", "board.xaml"] {
        assert!(!test.ui.is_exiting());
        answer_next(Some(&folder.path().join(name)));
        test.input(Input::CloseRequested)?;
        test.key(Key::Enter)?;
    }
    let mut other = start(None)?;
    answer_next(Some(&folder.path().join("board.xaml")));
    other.chord(Modifiers::COMMAND, 'o')?;
    assert!(test.ui.is_exiting() && text(&other)?.contains("sun"));
    assert_eq!(text(&other)?, text(&test)?);
    Ok(())
}

#[test]
fn a_page_is_exported_in_three_formats() -> Result {
    let (mut test, folder) = (start(None)?, TempDir::new()?);
    for (kind, sign) in [("svg", "Harbour"), ("pdf", "%PDF"), ("png", "IHDR")] {
        let path = folder.path().join(kind);
        answer_next(Some(&path));
        run(&mut test, Action::File(FileAction::Export(kind)))?;
        assert!(String::from_utf8_lossy(&std::fs::read(&path)?).contains(sign), "{kind}");
    }
    Ok(())
}
