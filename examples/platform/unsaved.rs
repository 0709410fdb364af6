//! Asking about changes that are about to be lost.

use silverpoint::prelude::*;
use silverpoint::{Orientation, TextWrapping};

/// Opens a dialog about the document of that name. Unless the user cancels, `then` is told whether to save first.
///
/// # Errors
/// If the dialog cannot be added.
pub fn ask<S: 'static>(
    ui: &mut Ui<S>,
    name: &str,
    mut then: impl FnMut(&mut S, &mut Ui<S>, bool) -> Result + 'static,
) -> Result {
    ui.close_popup();
    let button = |text| controls::button(text).label(text).min_width(84.0);
    let buttons = [
        button("Don’t save").data(false),
        button("Cancel").cancel_button(),
        button("Save").accent().default_button().data(true).name("save"),
    ];
    let row = Element::stack_panel()
        .orientation(Orientation::Horizontal)
        .spacing(8.0)
        .horizontal_alignment(Align::End)
        .children(buttons);
    let words = controls::label(format!("The changes to “{name}” are lost if you don’t save them."))
        .text_wrapping(TextWrapping::Wrap);
    let dialog = ui.open_dialog(
        controls::dialog("Save the changes?", Element::stack_panel().spacing(18.0).child(words).child(row))
            .width(440.0),
    )?;
    ui.focus(ui.find_in(dialog, "save"));
    ui.on(dialog, On::Click, move |state, ui, event| {
        let Some(saves) = ui.ancestry(event.source()).find_map(|id| ui.get(id)?.data::<bool>().copied()) else {
            return Ok(());
        };
        ui.close_popup();
        then(state, ui, saves)
    });
    Ok(())
}
