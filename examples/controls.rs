//! Every control and panel, from a XAML file, with a switch between the two themes.

use silverpoint::Hook;
use silverpoint::controls::{Column, Row};
use silverpoint::prelude::*;

const EXPORT_SECONDS: f64 = 2.0;
const ROWS: usize = 1_000_000;

#[derive(Default)]
struct State {
    /// Fills the progress bar while an export runs.
    export: Option<Hook>,
}

fn main() -> Result {
    app()?.run()
}

fn app() -> Result<App<State>> {
    let mut ui = Ui::new("Controls", (1040.0, 760.0));
    let root = ui.set_root(controls::loader().strict().parse(include_str!("controls.xaml"))?)?;
    ui.set_theme(Theme::LIGHT);

    let dark = named(&ui, "Dark")?;
    ui.on(dark, On::Change, move |_, ui, _| {
        ui.set_theme(if ui.is_checked(dark)? { Theme::DARK } else { Theme::LIGHT });
        Ok(())
    });
    ui.on(named(&ui, "Star")?, On::Click, |_, ui, _| report(ui, "Added to favourites"));
    // Changes bubble, so one handler hears of them all.
    ui.on(root, On::Change, |_, ui, event| {
        let (control, name) = (event.source(), ui.element(event.source())?.attribute("label").map(str::to_owned));
        match (name, ui.value(control), ui.is_checked(control)) {
            (Some(name), Ok(value), _) => report(ui, &format!("{name}: {value}")),
            (.., Ok(is_on)) => report(ui, &format!("{}: {}", ui.text(control)?, if is_on { "on" } else { "off" })),
            (name, ..) => report(ui, &format!("{} changed", name.as_deref().unwrap_or("Text"))),
        }
    });

    wire_export(&mut ui)?;
    wire_layers(&mut ui)?;
    fill_rows(&mut ui)?;
    ui.on(named(&ui, "Menus")?, On::Click, |_, ui, event| report(ui, &ui.text(event.source()).unwrap_or_default()));
    ui.on(named(&ui, "Ask")?, On::Click, |_, ui, _| {
        let close =
            controls::button("Close").accent().default_button().cancel_button().horizontal_alignment(Align::End);
        let body = Element::stack_panel()
            .spacing(16.0)
            .child(controls::label("The focus stays in here until it closes."))
            .child(close);
        Ok(ui.open_dialog(controls::dialog("A dialog", body)).map(drop)?)
    });
    for slider in ["Angle", "Zoom"] {
        ui.on(named(&ui, slider)?, On::Change, |_, ui, _| place_card(ui));
    }
    place_card(&mut ui)?;
    Ok(App::new(ui, State::default()))
}

fn named(ui: &Ui<State>, name: &str) -> Result<ElementId> {
    Ok(ui.require_in(ui.root(), name)?)
}

fn report(ui: &mut Ui<State>, message: &str) -> Result {
    ui.set_text(named(ui, "Status")?, message)
}

fn fill_rows(ui: &mut Ui<State>) -> Result {
    let columns = [Column::new("Buoy"), Column::new("Depth").format("{0:F1} m"), Column::new("Light")];
    let (list, tree, panes) = (named(ui, "List")?, named(ui, "Tree")?, named(ui, "Panes")?);
    let table = ui.add_to(panes, controls::table(columns).multiple().label("Table").column(4))?;
    ui.on_row(list, |_, key| {
        if key % 4 == 2 { Row::of(format!("Row {key}\nhas two lines")) } else { Row::of(format!("Row {key}")) }
    });
    ui.on_row(tree, |_, key| {
        Row::of(format!("Node {key}"))
            .children((1..4).filter_map(|child| key.checked_mul(3)?.checked_add(ROWS + child)))
    });
    ui.on_row(table, |_, key| {
        Row::new([
            format!("B-{key:06}").into(),
            ((key * 7919 % 900) as f64 / 10.0).into(),
            ["Red", "Green", "White"][key % 3].into(),
        ])
    });
    [list, tree, table].into_iter().try_for_each(|id| ui.set_rows(id, 0..ROWS))?;
    ui.set_row_expanded(tree, 1, true)
}

fn place_card(ui: &mut Ui<State>) -> Result {
    let (card, angle, zoom) = (named(ui, "Card")?, ui.value(named(ui, "Angle")?)?, ui.value(named(ui, "Zoom")?)?);
    ui.edit(card)?.rotation_degrees(angle)?.scale((zoom, zoom))?;
    Ok(())
}

fn wire_export(ui: &mut Ui<State>) -> Result {
    let (export, cancel, progress) = (named(ui, "Export")?, named(ui, "Cancel")?, named(ui, "Progress")?);
    let stop = move |state: &mut State, ui: &mut Ui<State>, message: &str| {
        state.export.take().into_iter().for_each(|frames| ui.cancel(frames));
        ui.edit(export)?.enabled(true)?;
        if ui.focused() == Some(cancel) {
            ui.focus(export);
        }
        ui.edit(cancel)?.enabled(false)?;
        report(ui, message)
    };
    ui.on(export, On::Click, move |state, ui, _| {
        ui.edit(export)?.enabled(false)?;
        ui.edit(cancel)?.enabled(true)?;
        ui.focus(cancel);
        ui.set_value(progress, 0.0)?;
        state.export = Some(ui.on_frame(move |state, ui, seconds| {
            let percent = ui.value(progress)? + 100.0 * seconds / EXPORT_SECONDS;
            ui.set_value(progress, percent)?;
            if percent < 100.0 { Ok(()) } else { stop(state, ui, "Exported") }
        }));
        report(ui, "Exporting…")
    });
    ui.on(cancel, On::Click, move |state, ui, _| stop(state, ui, "Export cancelled"));
    Ok(())
}

fn wire_layers(ui: &mut Ui<State>) -> Result {
    let (layers, field, add) = (named(ui, "Layers")?, named(ui, "NewLayer")?, named(ui, "Add")?);
    ui.on(field, On::Change, move |_, ui, _| {
        let has_name = !ui.text(field)?.trim().is_empty();
        ui.edit(add)?.enabled(has_name)?;
        Ok(())
    });
    let add_layer = move |ui: &mut Ui<State>| {
        let name = ui.text(field)?.trim().to_owned();
        ui.set_text(field, "")?;
        ui.edit(add)?.enabled(false)?;
        ui.focus(field);
        edit_layers(ui, |names, _| {
            names.extend(Some(name).filter(|name| !name.is_empty()));
            names.len().checked_sub(1)
        })
    };
    ui.on(add, On::Click, move |_, ui, _| add_layer(ui));
    ui.on(field, On::KeyDown, move |_, ui, event| if event.key() == Some(Key::Enter) { add_layer(ui) } else { Ok(()) });

    let remove = |ui: &mut Ui<State>| {
        edit_layers(ui, |names, selected| {
            names.remove(selected?);
            selected.min(names.len().checked_sub(1))
        })
    };
    ui.on(named(ui, "Remove")?, On::Click, move |_, ui, _| remove(ui));
    ui.on(layers, On::KeyDown, move |_, ui, event| if event.key() == Some(Key::Delete) { remove(ui) } else { Ok(()) });
    ui.on(named(ui, "Duplicate")?, On::Click, |_, ui, _| {
        edit_layers(ui, |names, selected| {
            names.insert(selected? + 1, format!("{} copy", names[selected?]));
            Some(selected? + 1)
        })
    });
    ui.on(named(ui, "Sort")?, On::Click, |_, ui, _| {
        edit_layers(ui, |names, selected| {
            let kept = selected.map(|index| names[index].clone());
            names.sort();
            names.iter().position(|name| Some(name) == kept.as_ref())
        })
    });
    Ok(())
}

/// `edit` gets the names and the selected one's place, and returns the place to select.
fn edit_layers(ui: &mut Ui<State>, edit: impl FnOnce(&mut Vec<String>, Option<usize>) -> Option<usize>) -> Result {
    let layers = named(ui, "Layers")?;
    let mut names = ui.items(layers)?;
    let selected = edit(&mut names, ui.selected_index(layers)?);
    ui.set_items(layers, &names)?;
    ui.set_selected_index(layers, selected)?;
    report(ui, &format!("Layers: {}", names.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn click(test: &mut Harness<State>, name: &str) -> Result {
        test.click_on(named(&test.ui, name)?)
    }

    #[test]
    fn the_switch_changes_the_theme_both_ways() -> Result {
        let mut test = Harness::new(app()?)?;
        click(&mut test, "Dark")?;
        assert_eq!(test.ui.background(), Theme::DARK.background);
        test.key(Key::Left)?;
        assert_eq!(test.ui.background(), Theme::LIGHT.background);
        Ok(())
    }

    #[test]
    fn an_export_ends_and_leaves_nothing_running() -> Result {
        let mut test = Harness::new(app()?)?;
        click(&mut test, "Export")?;
        test.wait(EXPORT_SECONDS + 1.0)?;
        assert_eq!(test.ui.text(named(&test.ui, "Status")?)?, "Exported");
        assert_eq!(test.ui.idle_seconds(), None);
        Ok(())
    }

    #[test]
    fn layers_are_added_duplicated_and_removed() -> Result {
        let mut test = Harness::new(app()?)?;
        let layers = named(&test.ui, "Layers")?;
        click(&mut test, "NewLayer")?;
        test.type_text("Tides\n")?;
        test.chord(Modifiers::SHIFT, Key::Tab)?;
        test.key(Key::Menu)?;
        test.key(Key::Enter)?;
        test.key(Key::Up)?;
        test.key(Key::Delete)?;
        assert_eq!(test.ui.items(layers)?[9..], ["Compass rose", "Tides copy"]);
        Ok(())
    }
}
