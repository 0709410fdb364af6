//! The fields for the place, the size and the angle of the selected item.

use silverpoint::editor::{self, Placing};
use silverpoint::prelude::*;

use crate::editing::Whiteboard;

const NAMES: [&str; 5] = ["X", "Y", "Width", "Height", "Angle"];
const FAR: f64 = 1e7;

pub(crate) type Fields = [ElementId; 5];

pub(crate) fn panel() -> Element {
    let field = |(name, least): (&str, f64)| {
        let field = controls::number_box(least..=FAR)
            .name(name)
            .label(name)
            .font_size(13.0)
            .property("StringFormat", "{0:0.#}");
        let caption = controls::label(if name == "Angle" { "∠" } else { &name[..1] })
            .muted()
            .width(18.0)
            .vertical_alignment(Align::Center);
        Element::dock_panel().margin((2.0, 2.0)).child(caption).child(field)
    };
    Element::uniform_grid().column_count(2).children(NAMES.into_iter().zip([-FAR, -FAR, 0.0, 0.0, -FAR]).map(field))
}

pub(crate) fn fields(scene: &Scene) -> Result<Fields> {
    let [x, y, width, height, angle] = NAMES.map(|name| scene.require_in(scene.root(), name));
    Ok([x?, y?, width?, height?, angle?])
}

fn numbers(placing: &mut Placing) -> [&mut f64; 5] {
    [&mut placing.x, &mut placing.y, &mut placing.width, &mut placing.height, &mut placing.degrees]
}

impl Whiteboard {
    pub(crate) fn handle_properties(&mut self, ui: &mut Ui<Self>, event: &Event) -> Result {
        let (fields, board) = (self.chrome.fields, self.board());
        let item = board.selection.single().filter(|&item| !editor::is_locked(ui, item));
        let mut placing = item.and_then(|item| Placing::of(ui, item, board.canvas()));
        let changed = fields.iter().position(|&field| field == event.source() && event.kind() == On::Change);
        if let (Some(index), Some(item), Some(placing)) = (changed, item, &mut placing) {
            *numbers(placing)[index] = ui.value(fields[index])?;
            placing.apply(ui, item, board.canvas())?;
            ui.end_undo_step_as(NAMES[index]);
        }
        // A value that has been typed waits for its own event.
        if event.kind() == On::Edited && ui.focused().is_none_or(|focused| !fields.contains(&focused)) {
            for (index, field) in fields.into_iter().enumerate() {
                ui.edit(field)?.enabled(placing.is_some())?;
                ui.set_property(field, "Value", placing.as_mut().map_or(0.0, |placing| *numbers(placing)[index]))?;
            }
        }
        Ok(())
    }
}
