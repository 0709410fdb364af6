//! Reading and setting the values of controls. Setting one raises no `On::Change`: that is for what the user does.

use serde::Serialize;
use silverpoint_scene::{Color, ElementId, Kind, Scene, Variant};

use super::model::class::Class;
use super::model::{dress, parts, properties};
use super::{items, text_box, to_variant};
use crate::error::{Error, Result};
use crate::routing::Ui;

/// A property, and the controls that are best known to have it.
type Wanted = (&'static str, &'static [&'static str]);

const CHECKED: Wanted = ("IsChecked", &["CheckBox", "RadioButton"]);
const VALUE: Wanted = ("Value", &["Slider", "ProgressBar"]);
const SELECTION: Wanted = ("SelectedIndex", &["ListBox", "ComboBox"]);
const SOURCE: Wanted = ("ItemsSource", &["ListBox", "ComboBox", "ItemsControl"]);
const COLOR: Wanted = ("Color", &["ColorPicker"]);
const WITH_TEXT: &[&str] = &["TextBox", "Label", "Button", "CheckBox", "RadioButton", "MenuItem", "ListBoxItem"];

pub(super) fn wrong_kind(scene: &Scene, id: ElementId, wanted: &[&str]) -> Error {
    let name = scene
        .get(id)
        .and_then(|element| element.name())
        .map_or_else(|| "the element".to_owned(), |name| format!("\"{name}\""));
    format!("{name} is a {}, where a {} is needed", properties::kind_name(scene, id), wanted.join(" or a ")).into()
}

fn field(scene: &Scene, id: ElementId, (name, classes): Wanted) -> Result<Variant> {
    let element = scene.element(id)?;
    Class::at(scene, id).and_then(|class| (class.get)(element, name)).ok_or_else(|| wrong_kind(scene, id, classes))
}

/// Where a control has its text: in a property, or in a text block.
fn place_of_text(scene: &Scene, id: ElementId) -> Result<(ElementId, &'static str)> {
    let element = scene.element(id)?;
    if element.text().is_some() || element.kind() == Kind::TextBlock {
        return Ok((id, "Text"));
    }
    let has = |name| Class::at(scene, id).is_some_and(|class| class.fields().any(|field| field == name));
    if let Some(name) =
        ["Password", "Text"].into_iter().find(|&name| has(name)).or(text_box::is_field(scene, id).then_some("Text"))
    {
        return Ok((id, name));
    }
    let name =
        ["Header", "Content"].into_iter().find(|&name| has(name)).ok_or_else(|| wrong_kind(scene, id, WITH_TEXT))?;
    let block = || parts::first_text(scene, id).map(|block| (block, "Text"));
    Ok(parts::stored(element, name).map(|_| (id, name)).or_else(block).ok_or("the control has no text")?)
}

/// The values of [controls](crate::controls), your own among them. Each method fails if the element is removed or has no
/// such value. Setting one raises no [`On::Change`](crate::On::Change), which is for what the user does.
impl<S: 'static> Ui<S> {
    /// Sets a property, and shows it at once.
    fn put(&mut self, id: ElementId, name: &str, value: impl Into<Variant>) -> Result {
        properties::set(self, id, name, &value.into())?;
        self.show_now(id)
    }

    fn show_now(&mut self, id: ElementId) -> Result {
        Class::at(self, id).map_or(Ok(()), |class| self.without_undo(|scene| dress::refresh(scene, id, class)))
    }

    /// Whether a check box, a radio button, a toggle button or a menu item is checked.
    pub fn is_checked(&self, id: ElementId) -> Result<bool> {
        Ok(field(self, id, CHECKED)?.to() == Some(true))
    }

    /// Checks or clears one of those. Checking a radio button clears the rest of its group.
    pub fn set_checked(&mut self, id: ElementId, is_checked: bool) -> Result {
        field(self, id, CHECKED)?;
        self.set_property(id, "IsChecked", is_checked)
    }

    /// The value of a slider, a number box or a progress bar.
    pub fn value(&self, id: ElementId) -> Result<f64> {
        field(self, id, VALUE)?.to().ok_or_else(|| wrong_kind(self, id, VALUE.1))
    }

    /// Sets one of those to the nearest value that it can have. One that is not finite is refused.
    pub fn set_value(&mut self, id: ElementId, value: f64) -> Result {
        field(self, id, VALUE)?;
        if !value.is_finite() {
            return Err(format!("the value must be finite, and is {value}").into());
        }
        self.set_property(id, "Value", value)?;
        self.set_property(id, "Value", field(self, id, VALUE)?)
    }

    /// The colour of a colour picker.
    pub fn color(&self, id: ElementId) -> Result<Color> {
        field(self, id, COLOR)?.to().ok_or_else(|| wrong_kind(self, id, COLOR.1))
    }

    /// Sets that [`color`](Self::color).
    pub fn set_color(&mut self, id: ElementId, color: Color) -> Result {
        field(self, id, COLOR)?;
        self.set_property(id, "Color", color)
    }

    /// The text in a text box, a password box or a combo box, or of a label, text block, button, check box or item.
    pub fn text(&self, id: ElementId) -> Result<String> {
        match place_of_text(self, id)? {
            (id, "Text") if text_box::is_field(self, id) => Ok(text_box::text(self.element(id)?)),
            (id, name) => Ok(self.property(id, name)?.to_string()),
        }
    }

    /// Replaces that [`text`](Self::text). In a text box of one line, line breaks become spaces.
    pub fn set_text(&mut self, id: ElementId, text: impl AsRef<str>) -> Result {
        match place_of_text(self, id)? {
            (id, name @ "Password") => self.unrecorded(|ui| ui.put(id, name, text.as_ref())),
            (id, name) => self.put(id, name, text.as_ref()),
        }
    }

    /// The texts of the items of a list box or a combo box, or the titles of tabs.
    pub fn items(&self, id: ElementId) -> Result<Vec<String>> {
        field(self, id, SELECTION)?;
        Ok(items::all(self, id).into_iter().map(|item| items::text_of(self, item)).collect())
    }

    /// Replaces the items of a list box or a combo box, and selects none. To change some and keep the selection, use
    /// [`set_items_source`](Self::set_items_source).
    pub fn set_items(&mut self, id: ElementId, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
        self.set_selected_index(id, None)?;
        if self.popup_owner() == Some(id) {
            self.close_popup();
        }
        self.put(id, "ItemsSource", Variant::Null)?;
        let panel = parts::find(self, id, "items");
        self.clear(panel)?;
        Ok(texts.into_iter().try_for_each(|text| self.add_to(panel, items::text_item(text.as_ref())).map(drop))?)
    }

    /// Gives a list box, a combo box or an [`items_control`](super::items_control) an item for each of `data`, by
    /// difference: what stays keeps its elements, and so its selection and focus.
    ///
    /// ```
    /// # use silverpoint_ui::{Ui, controls};
    /// let mut ui = Ui::<()>::new("", (200.0, 200.0));
    /// let list = ui.add(controls::list_box([""; 0]))?;
    /// ui.set_items_source(list, &["Inlet", "Outlet"])?;
    /// ui.set_selected_index(list, 1)?;
    /// ui.set_items_source(list, &["Bypass", "Inlet", "Outlet"])?;
    /// assert_eq!(ui.selected_index(list)?, Some(2));
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    #[doc(alias = "ItemsSource")]
    pub fn set_items_source(&mut self, id: ElementId, data: &[impl Serialize]) -> Result {
        field(self, id, SOURCE)?;
        self.put(id, "ItemsSource", to_variant(data)?)
    }

    /// The place of the selected item of a list box, a combo box or tabs.
    pub fn selected_index(&self, id: ElementId) -> Result<Option<usize>> {
        field(self, id, SELECTION).map(|_| items::selected(self, id).map(|(index, _)| index))
    }

    /// Selects an item of one of those and scrolls to it, or selects none. One past the end is refused.
    pub fn set_selected_index(&mut self, id: ElementId, index: impl Into<Option<usize>>) -> Result {
        field(self, id, SELECTION)?;
        // An item that has just been added is not yet among the others.
        self.show_now(id)?;
        let (index, count) = (index.into(), items::all(self, id).len());
        if let Some(index) = index.filter(|&index| index >= count) {
            return Err(format!("there is no item {index}: the list has {count}").into());
        }
        items::select(self, id, index)
    }
}
