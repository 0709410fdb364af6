//! What assistive technology is told of the built-in controls beyond their attributes.

use accesskit::{Action, ActionData, ActionRequest, Node, TextPosition, TextSelection};
use silverpoint_scene::{ElementId, Orientation, Scene, SceneError};

use super::class::Class;
use super::range::Scale;
use super::{items, parts, text_box};
use crate::access::{element_id, text::runs, text_run_id};
use crate::routing::Ui;

pub(super) fn describe(scene: &Scene, id: ElementId, node: &mut Node) {
    let Some(control) = scene.get(id) else { return };
    match Class::of(scene, id) {
        Some(Class::Slider | Class::ProgressBar) => {
            let scale = Scale::of(control);
            node.set_numeric_value(scale.value);
            node.set_min_numeric_value(scale.minimum);
            node.set_max_numeric_value(scale.maximum);
            let is_vertical = control.orientation() == Orientation::Vertical;
            node.set_orientation(if is_vertical {
                accesskit::Orientation::Vertical
            } else {
                accesskit::Orientation::Horizontal
            });
        }
        Some(Class::ComboBox | Class::ListBox) => {
            if let Some((_, item)) = items::selected(scene, id) {
                node.set_value(items::text_of(scene, item));
            }
        }
        Some(Class::MenuItem) => {
            let shortcut = items::text_of(scene, parts::find(scene, id, "shortcut"));
            if !shortcut.is_empty() {
                node.set_keyboard_shortcut(shortcut);
            }
        }
        Some(Class::TextBox) => {
            let text = text_box::text(control);
            let position = |byte| {
                let (index, (start, run)) =
                    runs(&text).enumerate().take_while(|&(_, (start, _))| start <= byte).last().unwrap_or_default();
                let character_index = run.char_indices().take_while(|&(at, _)| start + at < byte).count();
                TextPosition { node: text_run_id(id, index), character_index }
            };
            let (anchor, caret) = text_box::selection(scene, id).unwrap_or_default();
            node.set_text_selection(TextSelection { anchor: position(anchor), focus: position(caret) });
            node.add_action(Action::SetTextSelection);
            node.set_value(text);
        }
        _ => {}
    }
}

pub(super) fn perform<S: 'static>(ui: &mut Ui<S>, request: &ActionRequest) -> Result<(), SceneError> {
    let id = element_id(request.target_node);
    match (request.action, &request.data) {
        (Action::ScrollIntoView, _) => ui.bring_into_view(id),
        (Action::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => select_text(ui, id, selection),
        _ => Ok(()),
    }
}

fn select_text<S: 'static>(ui: &mut Ui<S>, id: ElementId, selection: &TextSelection) -> Result<(), SceneError> {
    if Class::of(ui, id) != Some(Class::TextBox) {
        return Ok(());
    }
    let text = text_box::text(ui.element(id)?);
    let byte = |position: TextPosition| {
        let (_, (start, run)) = runs(&text).enumerate().find(|&(index, _)| text_run_id(id, index) == position.node)?;
        Some(start + run.char_indices().nth(position.character_index).map_or(run.len(), |(at, _)| at))
    };
    let Some((anchor, caret)) = byte(selection.anchor).zip(byte(selection.focus)) else { return Ok(()) };
    parts::allow_missing(text_box::select(ui, id, anchor, caret))
}
