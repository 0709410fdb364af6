//! The built-in controls, and what a `Ui` does for all of them.

use accesskit::{Action, ActionData, ActionRequest, Node, Toggled};
use silverpoint_markup::Loader;
use silverpoint_scene::{ElementId, Scene, SceneError, backend};

use super::model::class::{BUILT_IN, Class};
use super::model::{binding, dress, states, triggers};
use super::{
    bars, button, color, combo_box, dialog, expander, frames, items, label, list_box, menu, number_box, plain_text,
    progress, rows, scroll, slider, splitter, tabs, text_box, theme, toggle, tooltip,
};
use crate::access::{Provider, element_id};
use crate::input::On;
use crate::routing::Ui;

macro_rules! built_in {
    ($($control:ty),* $(,)?) => {
        const CLASSES: &[&Class] = &[$(Class::of::<$control>()),*];

        fn register<S: 'static>(ui: &mut Ui<S>) {
            $(ui.register::<$control>();)*
        }

        pub(super) fn in_xaml(loader: Loader) -> Loader {
            $(let loader = super::model::teach::<$control>(loader);)*
            loader
        }
    };
}

built_in! {
    button::Button, button::ToggleButton, toggle::CheckBox, toggle::RadioButton, slider::Slider, progress::ProgressBar,
    text_box::TextBox, text_box::PasswordBox, number_box::NumberBox, color::ColorPicker, color::ColorPanel,
    label::Label, label::Separator, frames::GroupBox, frames::ContentControl, expander::Expander, dialog::Dialog,
    list_box::ListBox, list_box::ItemsControl, items::ListBoxItem, combo_box::ComboBox, combo_box::DropDown,
    menu::ContextMenu, menu::MenuItem, menu::Menu, bars::ToolBar, bars::StatusBar, tabs::TabControl, tabs::TabItem, tabs::Tab,
    splitter::GridSplitter, scroll::ScrollBar, rows::VirtualList, rows::VirtualTree, rows::VirtualTable, rows::TableRow,
}

/// Makes the built-in classes known by their names, which is all that a saved file has of them.
pub(super) fn publish() {
    BUILT_IN.get_or_init(|| CLASSES);
}

impl<S: 'static> Ui<S> {
    pub(crate) fn with_controls(mut self) -> Self {
        publish();
        register(&mut self);
        backend::set_dresser(&mut self, dress::DRESSER);
        *self.extensions.get_mut() = Provider::<S> { describe, perform };
        self.define("ScrollViewer", |_, ui, event| scroll::react_in_viewer(ui, event));
        // The application can put another stage in the place of the first.
        self.followers.push(|ui| backend::set_dresser(ui, dress::DRESSER));
        self.followers.extend([theme::follow, states::follow, binding::follow, scroll::follow, plain_text::follow]);
        self.followers.extend([text_box::place_input_method, tooltip::follow]);
        self.observe(None, |_, ui, event| {
            use On::*;
            // These change the states of controls, and no revision shows it.
            ui.focus.is_stale |= matches!(
                event.kind(),
                Enter | Leave | Press | Release | CaptureLost | Focus | Blur | KeyDown | KeyUp | Dismiss
            );
            tooltip::watch(ui, event);
            scroll::watch(ui, event)?;
            button::watch(ui, event);
            menu::watch(ui, event)?;
            if triggers::is_heard(event.kind()) { triggers::hear(ui, event) } else { Ok(()) }
        });
        self
    }
}

/// Tells of a control's fields as it reads them, which its attributes need not be.
fn describe(scene: &Scene, id: ElementId, node: &mut Node) {
    let (Some(class), Some(element)) = (Class::at(scene, id), scene.get(id)) else { return };
    let number = |name| (class.get)(element, name).and_then(|value| value.to::<f64>());
    number("Value").into_iter().for_each(|value| node.set_numeric_value(value));
    number("Minimum").into_iter().for_each(|value| node.set_min_numeric_value(value));
    number("Maximum").into_iter().for_each(|value| node.set_max_numeric_value(value));
    if let Some(state) = (class.get)(element, "IsChecked").filter(|_| node.role() != accesskit::Role::MenuItem) {
        node.set_toggled(state.to::<bool>().map_or(Toggled::Mixed, Toggled::from));
    }
    (class.describe)(scene, id, node);
}

fn perform<S: 'static>(ui: &mut Ui<S>, request: &ActionRequest) -> Result<(), SceneError> {
    let id = element_id(request.target_node);
    match (request.action, &request.data) {
        (Action::ScrollIntoView, _) => return ui.bring_into_view(id),
        (Action::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
            let selected = text_box::select(ui, id, selection);
            ui.note(selected);
        }
        _ => {}
    }
    Ok(())
}
