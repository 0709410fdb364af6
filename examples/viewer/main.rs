//! Drop or choose an SVG or XAML file, and point at it. It is the window of `silverpoint view`.

#[path = "../../crates/silverpoint/src/cli/viewer/mod.rs"]
mod viewer;

use silverpoint::prelude::*;
use silverpoint::{DroppedFile, Orientation, to_xaml};
use silverpoint_examples::files::{self, Kind, Place};
use viewer::Viewer;

const DRAWINGS: Kind = ("Drawings", &["svg", "svgz", "xaml"]);
const XAML: Kind = ("XAML", &["xaml"]);
const HINT: &str = "Drop an SVG or XAML file here  ·  Scroll to zoom  ·  Drag a shape  ·  F fits  ·  B darkens";

fn show(viewer: &mut Viewer, ui: &mut Ui<Viewer>, file: &DroppedFile) -> Result {
    let shown = files::document(file, &controls::loader()).and_then(|document| {
        let warnings = document.warnings().to_vec();
        viewer.show(ui, document)?;
        viewer.fit(ui)?;
        ui.set_title(format!("{} - Viewer", file.name()));
        Ok(warnings)
    });
    let message = match shown.as_deref() {
        Ok([]) => None,
        Ok([warning]) => Some(warning.to_string()),
        Ok([warning, more @ ..]) => Some(format!("{warning} (and {} more)", more.len())),
        Err(error) => Some(error.to_string()),
    };
    viewer.set_banner(ui, message)
}

fn open(_: &mut Viewer, ui: &mut Ui<Viewer>) -> Result {
    ui.spawn(files::open(DRAWINGS), |viewer, ui, file| file.map_or(Ok(()), |file| show(viewer, ui, &file)));
    Ok(())
}

fn save(_: &mut Viewer, ui: &mut Ui<Viewer>) -> Result {
    ui.spawn(Place::new("drawing.xaml").choose(XAML), |viewer, ui, place| {
        let Some(place) = place else { return Ok(()) };
        let saved = to_xaml(ui, viewer.page.document).map_err(Into::into).and_then(|xaml| place.save(xaml.as_bytes()));
        viewer.set_banner(ui, saved.err().map(|error| error.to_string()))
    });
    Ok(())
}

fn app() -> Result<App<Viewer>> {
    let mut app = Viewer::app("Viewer", HINT)?;
    let App { ui, state: viewer, .. } = &mut app;
    viewer.show(ui, Document::parse(include_str!("harbour.svg"))?)?;
    let buttons = Element::stack_panel().orientation(Orientation::Horizontal).spacing(6.0).margin(12.0);
    let buttons = ui.add(buttons.horizontal_alignment(Align::End).vertical_alignment(Align::End))?;
    let commands: [(_, _, fn(&mut _, &mut _) -> _); 2] = [("Save as XAML", 's', save), ("Open…", 'o', open)];
    for (text, key, command) in commands {
        let button = controls::button(text).name(format!("button-{key}"));
        let button = ui.add_to(buttons, if key == 'o' { button.accent() } else { button })?;
        ui.on(button, On::Click, move |viewer, ui, _| {
            // Space should pan, and not press the button again.
            ui.focus(None);
            command(viewer, ui)
        });
        ui.on_shortcut(Modifiers::COMMAND, key, command);
    }
    ui.on(ui.root(), On::Drop, |viewer, ui, event| event.files().first().map_or(Ok(()), |file| show(viewer, ui, file)));
    Ok(app)
}

fn main() -> Result {
    app()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_is_shown_and_saved_and_one_that_does_not_load_leaves_it() -> Result {
        let (mut test, folder) = (Harness::new(app()?)?, tempfile::tempdir()?);
        let svg =
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle id="sun" cx="4" cy="4" r="4"/></svg>"#;
        for (name, text) in [("sun.svg", svg), ("broken.xaml", "<Canvas>")] {
            test.drop_files((9.0, 9.0), [DroppedFile::from_bytes(name, text.as_bytes())])?;
        }
        assert_eq!(test.ui.title(), "sun.svg - Viewer");
        assert!(test.ui.text(test.state.message)?.contains("broken.xaml:1:"));
        let saved = folder.path().join("sun.xaml");
        for key in ['s', 'o'] {
            files::answer_next(Some(&saved));
            test.chord(Modifiers::COMMAND, key)?;
        }
        assert_eq!(test.ui.title(), "sun.xaml - Viewer");
        assert!(test.ui.require_in(test.state.page.document, "sun").is_ok());
        Ok(())
    }
}
