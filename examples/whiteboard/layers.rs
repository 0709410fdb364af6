//! The tree of the page's layers, groups and items.

use std::collections::HashMap;

use silverpoint::controls::Row;
use silverpoint::editor::{self, Role};
use silverpoint::prelude::*;
use silverpoint::{Dock, Kind, TextTrimming, Variant};
use silverpoint_examples::icon::icon;

use crate::editing::Whiteboard;

const EYE: &str = "M1,8 Q8,0 15,8 Q8,16 1,8Z M7,8 H9";
const LOCK: &str = "M3.5,7.5 H12.5 V14 H3.5Z M5.5,7.5 V4.5 A2.5,2.5 0 0 1 10.5,4.5 V7.5";

/// What a button in a row turns on and off.
#[derive(Clone, Copy)]
enum Switch {
    Shown,
    Locked,
}

pub(crate) struct Layers {
    pub(crate) tree: ElementId,
    /// The elements by their keys, with their rows.
    rows: Vec<(ElementId, Row)>,
    keys: HashMap<ElementId, usize>,
    /// The page and its state of undo that the rows are of, and what was selected.
    made_for: Option<(ElementId, u64)>,
    selected: Vec<ElementId>,
}

fn title(scene: &Scene, id: ElementId) -> String {
    let Some(element) = scene.get(id) else { return String::new() };
    let words = scene
        .subtree(id)
        .take(3)
        .find_map(|id| Some(scene.get(id)?.text()?.to_string()))
        .filter(|words| !words.is_empty());
    let kind = match editor::role(scene, id) {
        Some(Role::Group) => return "Group".to_owned(),
        Some(Role::Connector) => "Arrow",
        Some(Role::Ink) => "Stroke",
        _ if element.kind() == Kind::Line => "Line",
        _ => element.attribute("kind").unwrap_or("Picture"),
    };
    element.attribute("label").map(str::to_owned).or(words).map_or(kind.to_owned(), |words| words.replace('\n', " "))
}

impl Layers {
    pub(crate) fn new(ui: &mut Ui<Whiteboard>, parent: ElementId) -> Result<Self> {
        let switch = |art, name: &str, switch: Switch| {
            let mark = Element::border()
                .fill(Color::TRANSPARENT)
                .padding((3.0, 2.0))
                .dock(Dock::Right)
                .child(icon(art).bind("Opacity", name));
            mark.data(switch).cursor(Cursor::Hand).attribute("role", "Button").label(name)
        };
        let name = controls::label("")
            .font_size(13.0)
            .text_trimming(TextTrimming::Character)
            .vertical_alignment(Align::Center)
            .bind("Text", "title");
        let row = Element::dock_panel().margin((0.0, 0.0, -2.0, 0.0)).children([
            switch(EYE, "Shown", Switch::Shown),
            switch(LOCK, "Locked", Switch::Locked),
            name,
        ]);
        let tree = ui.add_to(parent, controls::tree().multiple().item_template(row).label("Layers"))?;
        ui.on_row(tree, |whiteboard, key| whiteboard.layers.rows[key].1.clone());
        Ok(Self { tree, rows: Vec::new(), keys: HashMap::new(), made_for: None, selected: Vec::new() })
    }

    /// Makes the rows of what is in a container, and returns their keys from the front.
    fn list(&mut self, scene: &Scene, container: ElementId) -> Vec<usize> {
        let mut keys = Vec::new();
        for element in scene.children(container).filter_map(|id| scene.get(id)) {
            let (id, strength) = (element.id(), |is_on| Variant::from(if is_on { 0.85 } else { 0.18 }));
            let members = if matches!(editor::role(scene, id), Some(Role::Layer | Role::Group)) {
                self.list(scene, id)
            } else {
                Vec::new()
            };
            let states = [
                ("Shown", strength(element.visibility() == Visibility::Visible)),
                ("Locked", strength(editor::is_locked(scene, id))),
            ];
            let row = Row::of(Variant::record(states.into_iter().chain([("title", title(scene, id).into())])))
                .children(members);
            let key = *self.keys.entry(id).or_insert(self.rows.len());
            self.rows.resize(self.rows.len().max(key + 1), (id, Row::default()));
            self.rows[key].1 = row;
            keys.push(key);
        }
        keys.reverse();
        keys
    }
}

impl Whiteboard {
    pub(crate) fn handle_layers(&mut self, ui: &mut Ui<Self>, event: &Event) -> Result {
        let (layers, board) = (&mut self.layers, &mut self.pages[self.shown].board);
        let switch = ui
            .ancestry(event.source())
            .find_map(|id| ui.get(id)?.data::<Switch>().copied())
            .filter(|_| event.kind() == On::Click);
        if let Some((switch, id)) = switch.zip(ui.row_of(event.source()).map(|key| layers.rows[key].0)) {
            let (is_shown, is_locked) =
                (ui.element(id)?.visibility() == Visibility::Visible, editor::is_locked(ui, id));
            match switch {
                Switch::Shown => {
                    _ = ui.edit(id)?.visibility(if is_shown { Visibility::Hidden } else { Visibility::Visible })?
                }
                Switch::Locked => editor::set_locked(ui, id, !is_locked)?,
            }
            ui.end_undo_step();
        }
        if event.kind() == On::Change && event.source() == layers.tree {
            let chosen = ui.selected_rows(layers.tree)?.into_iter().map(|key| layers.rows[key].0);
            let (chosen_layers, items): (Vec<_>, Vec<_>) =
                chosen.partition(|&id| editor::role(ui, id) == Some(Role::Layer));
            let around =
                items.first().and_then(|&item| ui.ancestry(item).find(|&id| editor::role(ui, id) == Some(Role::Layer)));
            board.layer = chosen_layers.first().copied().or(around);
            board.selection.set(ui, items)?;
            layers.selected = board.selection.items().to_vec();
        }
        // It waits for the end of a gesture.
        let now = Some((board.canvas(), ui.undo_state()));
        if ui.captor().is_none() && std::mem::replace(&mut layers.made_for, now) != now {
            let keys = layers.list(ui, board.canvas());
            ui.set_rows(layers.tree, keys)?;
            layers.selected.clear();
        }
        if layers.selected != board.selection.items() && layers.made_for == now {
            layers.selected = board.selection.items().to_vec();
            ui.set_selected_rows(layers.tree, layers.selected.iter().filter_map(|id| layers.keys.get(id).copied()))?;
        }
        Ok(())
    }
}
