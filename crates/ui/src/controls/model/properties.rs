//! Any element's properties by their names in XAML, with typed values.

use silverpoint_markup::backend::{element_properties, element_property};
use silverpoint_scene::backend::{self, Attribute, attribute_key};
use silverpoint_scene::{ElementId, Scene, Variant};

use super::class::Class;
use super::data::Context;
use super::{parts, states};
use crate::error::Result;
use crate::routing::Ui;

/// What any element can have, as an attribute.
const COMMON: [&str; 3] = ["ToolTip", "AutomationProperties.Name", "Tag"];

/// One of an element's properties, as an inspector shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropertyInfo {
    /// As in XAML.
    pub name: &'static str,
    /// What it is now, styles and animations included.
    pub value: Variant,
    /// The words that it can be, if it is one of a few.
    pub choices: Vec<&'static str>,
    /// Whether the element sets it itself.
    pub is_set: bool,
}

fn is_attribute(scene: &Scene, id: ElementId, name: &str) -> bool {
    let is_control = Class::at(scene, id).is_some() && scene.get(id).is_some_and(|it| it.kind().is_container());
    COMMON.contains(&name) || (is_control && matches!(name, "Foreground" | "Template"))
}

/// A label's `Content` is its text.
fn canonical<'a>(scene: &Scene, id: ElementId, name: &'a str) -> &'a str {
    if name == "Content" && scene.get(id).is_some_and(|it| !it.kind().is_container()) { "Text" } else { name }
}

/// `None` if the element has no such property.
pub(crate) fn get(scene: &Scene, id: ElementId, name: &str) -> Option<Variant> {
    let (element, name) = (scene.get(id)?, canonical(scene, id, name));
    if let Some(value) = Class::at(scene, id).and_then(|class| (class.get)(element, name)) {
        return Some(value);
    }
    if let Some(state) = states::OF_INPUT.into_iter().find(|state| state.condition().0 == name) {
        return Some(states::is_in(scene, id, state).into());
    }
    match name {
        "DataContext" => Some(Context::at(element).cloned().unwrap_or_default()),
        "ActualWidth" => Some(element.actual_size().x.into()),
        "ActualHeight" => Some(element.actual_size().y.into()),
        _ if is_attribute(scene, id, name) => Some(parts::stored(element, name).cloned().unwrap_or_default()),
        _ => element_property(element, name).map(|property| property.get(element)),
    }
}

pub(crate) fn set(scene: &mut Scene, id: ElementId, name: &str, value: &Variant) -> Result {
    let name = canonical(scene, id, name);
    if let Some(result) = Class::at(scene, id).and_then(|class| (class.set)(scene, id, name, value)) {
        return result;
    }
    let element = scene.element(id)?;
    if name == "DataContext" {
        Context::set(scene, id, value.clone());
    } else if is_attribute(scene, id, name) {
        let value = (*value != Variant::Null).then(|| Attribute::typed(value.clone()));
        scene.edit(id)?.named_value(attribute_key(name), value)?;
    } else {
        let property = element_property(element, name).ok_or_else(|| missing(scene, id, name, "that can be set "))?;
        let setting = property.setting(element, value).map_err(|advice| format!("{name} is \"{value}\": {advice}"))?;
        let is_whole = element_properties(element).filter(|other| other.property == property.property).count() == 1;
        let edit = scene.edit(id)?;
        if *value == Variant::Null && is_whole {
            edit.unset(property.property)?
        } else {
            edit.with(setting)?
        };
    }
    Ok(())
}

pub(crate) fn kind_name(scene: &Scene, id: ElementId) -> String {
    let name = |it: silverpoint_scene::ElementRef<'_>| {
        it.attribute("class").map_or_else(|| format!("{:?}", it.kind()), str::to_owned)
    };
    scene.get(id).map(name).unwrap_or_default()
}

fn missing(scene: &Scene, id: ElementId, name: &str, sort: &str) -> String {
    format!("a {} has no property {sort}by the name of \"{name}\"", kind_name(scene, id))
}

/// Properties by their names in XAML, such as `Canvas.Left`, `Background` or a control's `Value`.
impl<S: 'static> Ui<S> {
    /// The value of a property, with styles and animations. `ActualWidth`, `IsMouseOver` and their like can only be read.
    ///
    /// # Errors
    /// If the element has been removed or has no such property.
    #[doc(alias = "GetValue")]
    pub fn property(&self, id: ElementId, name: &str) -> Result<Variant> {
        self.element(id)?;
        get(self, id, name).ok_or_else(|| missing(self, id, name, "").into())
    }

    /// Sets a property, for undo too. A text is read as XAML would read it, and [`Variant::Null`] unsets it.
    ///
    /// ```
    /// # use silverpoint_ui::{Ui, controls};
    /// let mut ui = Ui::<()>::new("", (100.0, 100.0));
    /// let slider = ui.add(controls::slider(0.0..=10.0))?;
    /// ui.set_property(slider, "Value", 4.0)?;
    /// ui.set_property(slider, "Margin", "8,0")?;
    /// assert_eq!(ui.property(slider, "Value")?.to(), Some(4.0));
    /// assert!(ui.set_property(slider, "Value", "loud").is_err());
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the element has been removed or has no such property, or the value does not suit it. Then nothing changes.
    #[doc(alias = "SetValue")]
    pub fn set_property(&mut self, id: ElementId, name: &str, value: impl Into<Variant>) -> Result {
        set(self, id, name, &value.into())
    }

    /// Every property of the element that can be set, a control's own first.
    ///
    /// # Errors
    /// If it has been removed.
    pub fn properties(&self, id: ElementId) -> Result<Vec<PropertyInfo>> {
        let element = self.element(id)?;
        let info = |name, choices, is_set| PropertyInfo {
            name,
            value: get(self, id, name).unwrap_or_default(),
            choices,
            is_set,
        };
        let fields = Class::at(self, id).into_iter().flat_map(Class::fields).chain(COMMON);
        let mut all: Vec<_> =
            fields.map(|name| info(name, Vec::new(), element.own_attribute(attribute_key(name)).is_some())).collect();
        for property in element_properties(element) {
            if all.iter().all(|known| known.name != property.name) {
                all.push(info(property.name, property.choices(), backend::is_own(element, property.property)));
            }
        }
        Ok(all)
    }
}
