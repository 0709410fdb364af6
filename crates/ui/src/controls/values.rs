//! Reading and setting the values of controls. Setting one raises no `On::Change`: that is for what the user does.

use silverpoint_scene::{ElementId, Scene};

use super::class::Class::{self, *};
use super::range::{self, Scale};
use super::{items, parts, text_box, toggle};
use crate::error::Result;
use crate::routing::Ui;

const TOGGLES: &[Class] = &[CheckBox, RadioButton];
const RANGES: &[Class] = &[Slider, ProgressBar];
const LISTS: &[Class] = &[ListBox, ComboBox];

fn expect(scene: &Scene, id: ElementId, classes: &[Class]) -> Result {
    let element = scene.element(id)?;
    if Class::of(scene, id).is_some_and(|class| classes.contains(&class)) {
        return Ok(());
    }
    let name = element.name().map_or_else(|| "the element".to_owned(), |name| format!("\"{name}\""));
    let found = element.attribute("class").map_or_else(|| format!("{:?}", element.kind()), str::to_owned);
    let wanted: Vec<_> = classes.iter().map(|class| class.name()).collect();
    Err(format!("{name} is a {found}, where a {} is needed", wanted.join(" or a ")).into())
}

/// The text block that shows the text of a text block, label, button, check box, radio button or item.
fn label_of(scene: &Scene, id: ElementId) -> Result<ElementId> {
    if scene.element(id)?.text().is_some() {
        return Ok(id);
    }
    expect(scene, id, &[TextBox, Label, Button, CheckBox, RadioButton, MenuItem, ListBoxItem])?;
    Ok(scene
        .subtree(id)
        .find(|&part| scene.get(part).is_some_and(|part| part.text().is_some()))
        .ok_or("the control has no text")?)
}

/// The values of [controls](crate::controls). Each method fails if the element is removed or is another kind of control.
/// Setting a value raises no [`On::Change`](crate::On::Change), which is for what the user does.
impl<S: 'static> Ui<S> {
    /// Whether a check box or a radio button is checked.
    pub fn is_checked(&self, id: ElementId) -> Result<bool> {
        expect(self, id, TOGGLES).map(|()| parts::flag(self, id, "checked"))
    }

    /// Checks or clears a check box or a radio button. Checking a radio button clears the rest of its group.
    pub fn set_checked(&mut self, id: ElementId, is_checked: bool) -> Result {
        expect(self, id, TOGGLES)?;
        toggle::set_checked(self, id, is_checked)?;
        Ok(())
    }

    /// The value of a slider or a progress bar.
    pub fn value(&self, id: ElementId) -> Result<f64> {
        expect(self, id, RANGES)?;
        Ok(Scale::of(self.element(id)?).value)
    }

    /// Sets a slider or a progress bar to the nearest value that it can have. One that is not finite is refused.
    pub fn set_value(&mut self, id: ElementId, value: f64) -> Result {
        expect(self, id, RANGES)?;
        if !value.is_finite() {
            return Err(format!("the value must be finite, and is {value}").into());
        }
        range::set_value(self, id, value)?;
        Ok(())
    }

    /// The text in a text box, or of a label, text block, button, check box, radio button or item.
    pub fn text(&self, id: ElementId) -> Result<String> {
        if Class::of(self, id) == Some(TextBox) {
            return Ok(text_box::text(self.element(id)?));
        }
        Ok(items::text_of(self, label_of(self, id)?))
    }

    /// Replaces that [`text`](Self::text). In a text box of one line, line breaks become spaces.
    pub fn set_text(&mut self, id: ElementId, text: impl AsRef<str>) -> Result {
        if Class::of(self, id) == Some(TextBox) {
            self.edit(id)?.attribute("text", text)?;
        } else {
            let label = label_of(self, id)?;
            self.edit(label)?.text(text.as_ref())?;
        }
        Ok(())
    }

    /// The texts of the items of a list box or a combo box.
    pub fn items(&self, id: ElementId) -> Result<Vec<String>> {
        expect(self, id, LISTS)?;
        Ok(items::all(self, id).into_iter().map(|item| items::text_of(self, item)).collect())
    }

    /// Replaces the items of a list box or a combo box, and selects none.
    pub fn set_items(&mut self, id: ElementId, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
        self.set_selected_index(id, None)?;
        if self.popup_owner() == Some(id) {
            self.close_popup();
        }
        let panel = parts::find(self, id, "items");
        self.clear(panel)?;
        Ok(texts.into_iter().try_for_each(|text| self.add_to(panel, items::text_item(text.as_ref())).map(drop))?)
    }

    /// The place of the selected item of a list box or a combo box.
    pub fn selected_index(&self, id: ElementId) -> Result<Option<usize>> {
        expect(self, id, LISTS).map(|()| items::selected(self, id).map(|(index, _)| index))
    }

    /// Selects an item of a list box or a combo box and scrolls to it, or selects none. One past the end is refused.
    pub fn set_selected_index(&mut self, id: ElementId, index: impl Into<Option<usize>>) -> Result {
        expect(self, id, LISTS)?;
        let (index, count) = (index.into(), items::all(self, id).len());
        if let Some(index) = index.filter(|&index| index >= count) {
            return Err(format!("there is no item {index}: the list has {count}").into());
        }
        Ok(items::select(self, id, index)?)
    }
}
