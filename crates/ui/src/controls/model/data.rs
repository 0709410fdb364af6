//! The data context: what bindings read.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use silverpoint_scene::{ElementId, ElementRef, Scene, Variant, backend};

use super::parts;
use crate::error::Result;
use crate::routing::{Owner, Ui};

/// Beyond this, not every whole number is an `f64`.
const EXACT: u64 = 1 << 53;

/// The data of an element that has been given a context by code. Unlike one that a file gives it, it is not saved.
#[derive(Clone)]
pub(crate) struct Context(pub(crate) Variant);

/// The data of what was made for an item: the list that has it in its `ItemsSource`, and where.
#[derive(Clone, Copy)]
pub(crate) struct Origin(pub(crate) ElementId, pub(crate) usize);

impl Context {
    /// The element's own.
    pub(crate) fn at(element: ElementRef<'_>) -> Option<&Variant> {
        element.data().map(|Self(value)| value).or_else(|| parts::stored(element, "DataContext"))
    }

    pub(crate) fn set(scene: &mut Scene, id: ElementId, value: Variant) {
        if scene.get(id).is_some_and(|element| Self::at(element) != Some(&value)) {
            _ = scene.edit(id).map(|edit| edit.data(Self(value)));
            backend::touch(scene, id);
        }
    }
}

/// The element and those that it inherits from: its ancestors or, from a popup, its owner and that one's.
pub(super) fn lineage(scene: &Scene, id: ElementId) -> impl Iterator<Item = ElementRef<'_>> {
    let next = |element: &ElementRef<'_>| scene.get(element.data().map(|&Owner(owner)| owner).or(element.parent())?);
    // An application can move an owner into its own popup.
    std::iter::successors(scene.get(id), next).take(4 * silverpoint_scene::MAX_DEPTH)
}

/// Any `serde` value as a [`Variant`]: a struct or a map is a record, and a sequence a list. A whole number that an `f64`
/// cannot hold becomes its text.
///
/// # Errors
/// If it cannot be serialised, as a map whose keys are no texts or numbers cannot.
pub fn to_variant(value: &(impl Serialize + ?Sized)) -> Result<Variant> {
    Ok(from_json(serde_json::to_value(value)?))
}

fn from_json(value: Value) -> Variant {
    match value {
        Value::Null => Variant::Null,
        Value::Bool(flag) => flag.into(),
        Value::Number(number) if number.as_i128().is_some_and(|it| it.unsigned_abs() > EXACT.into()) => {
            number.to_string().into()
        }
        Value::Number(number) => number.as_f64().into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.into_iter().map(from_json).collect(),
        Value::Object(fields) => {
            Variant::Record(Arc::new(fields.into_iter().map(|(name, it)| (name, from_json(it))).collect()))
        }
    }
}

fn to_json(value: &Variant) -> Value {
    match value {
        Variant::Null => Value::Null,
        Variant::Flag(flag) => (*flag).into(),
        Variant::Number(number) if number.fract() == 0.0 && number.abs() <= EXACT as f64 => (*number as i64).into(),
        Variant::Number(number) => (*number).into(),
        Variant::List(items) => items.iter().map(to_json).collect(),
        Variant::Record(fields) => fields.iter().map(|(name, value)| (name.clone(), to_json(value))).collect(),
        other => other.to_string().into(),
    }
}

impl<S: 'static> Ui<S> {
    /// Gives the bindings in an element's subtree a copy of `data` to read. Only what differs from before is updated.
    ///
    /// ```
    /// # use silverpoint_scene::Binding;
    /// # use silverpoint_ui::{App, Harness, Ui, controls};
    /// #[derive(serde::Serialize)]
    /// struct Tank {
    ///     level: f64,
    /// }
    ///
    /// let mut ui = Ui::<()>::new("", (100.0, 100.0));
    /// let readout = ui.add(controls::label("").bind("Text", Binding::new("level").format("{0:F1} m")))?;
    /// ui.set_data_context(ui.root(), &Tank { level: 2.54 })?;
    /// assert_eq!(Harness::new(App::new(ui, ()))?.ui.text(readout)?, "2.5 m");
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the element has been removed, and as [`to_variant`].
    #[doc(alias = "DataContext")]
    pub fn set_data_context(&mut self, id: ElementId, data: &(impl Serialize + ?Sized)) -> Result {
        self.element(id)?;
        Context::set(self, id, to_variant(data)?);
        Ok(())
    }

    /// The data that an element's bindings read, with what two-way bindings have written to it.
    ///
    /// # Errors
    /// If there is none, or it is no `T`.
    pub fn data_context<T: DeserializeOwned>(&mut self, id: ElementId) -> Result<T> {
        super::binding::follow(self);
        let data = lineage(self, id).find_map(Context::at).ok_or("the element has no data context")?;
        Ok(serde_json::from_value(to_json(data))?)
    }
}
