//! A control's definition, for code that knows it only at run time.

use std::marker::PhantomData;
use std::sync::OnceLock;

use accesskit::Node;
use silverpoint_scene::backend::{self, Standing};
use silverpoint_scene::{Element, ElementId, ElementRef, Scene, Style, Variant};

use super::{Control, Field, Look, dress, parts};
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::Ui;

/// The built-in classes. They are handed in, since the controls stand on this.
pub(crate) static BUILT_IN: OnceLock<&[&Class]> = OnceLock::new();

pub(crate) struct Class {
    pub(crate) name: &'static str,
    pub(crate) role: &'static str,
    pub(crate) frame: fn() -> Style,
    pub(crate) parts: fn() -> Option<Element>,
    pub(crate) show: fn(&mut Look<'_>) -> Result,
    pub(crate) describe: fn(&Scene, ElementId, &mut Node),
    /// The name of the field of that index.
    pub(crate) field: fn(usize) -> Option<&'static str>,
    /// Both give `None` if there is no such field.
    pub(crate) get: fn(ElementRef<'_>, &str) -> Option<Variant>,
    pub(crate) set: fn(&mut Scene, ElementId, &str, &Variant) -> Option<Result>,
}

struct ClassOf<T>(PhantomData<T>);

impl<T: Control> ClassOf<T> {
    const CLASS: Class = Class {
        name: T::NAME,
        role: T::ROLE,
        frame: T::frame,
        parts: T::parts,
        show: |look| T::of(look.scene().element(look.id())?).show(look),
        describe: |scene, id, node| scene.get(id).into_iter().for_each(|it| T::of(it).describe(scene, id, node)),
        field: |index| T::FIELDS.get(index).map(|field| field.name),
        get: |element, name| field::<T>(name).map(|field| (field.get)(&T::of(element))),
        set: |scene, id, name, value| field::<T>(name).map(|field| set(scene, id, field, value)),
    };
}

fn field<T: Control>(name: &str) -> Option<&'static Field<T>> {
    T::FIELDS.iter().find(|field| field.name == name)
}

fn set<T: Control>(scene: &mut Scene, id: ElementId, field: &Field<T>, value: &Variant) -> Result {
    match (field.convert)(value) {
        Ok(value) => parts::store(scene, id, field.name, value)?,
        Err(_) if *value == Variant::Null => {
            _ = scene.edit(id)?.remove_attribute(backend::attribute_key(field.name))?
        }
        Err(expected) => return Err(format!("{} is \"{value}\": write {expected}", field.name).into()),
    }
    T::of(scene.element(id)?).follow(scene, id, field.name)
}

impl Class {
    pub(crate) const fn of<T: Control>() -> &'static Self {
        &ClassOf::<T>::CLASS
    }

    /// The class of an element, be it known from its making or by its name.
    pub(crate) fn at(scene: &Scene, id: ElementId) -> Option<&'static Self> {
        let element = scene.get(id).filter(|element| !element.is_artwork())?;
        let name = element.attribute("class")?;
        let known = element.data::<&Self>().into_iter().chain(BUILT_IN.get().copied().unwrap_or_default());
        known.copied().find(|class| class.name == name)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &'static str> {
        (0..).map_while(self.field)
    }
}

/// Whether the element is that control.
pub(crate) fn is<T: Control>(scene: &Scene, id: ElementId) -> bool {
    scene.get(id).is_some_and(|element| element.attribute("class") == Some(T::NAME) && !element.is_artwork())
}

impl<S: 'static> Ui<S> {
    /// Brings every element of that control to life, now and later. The built-in controls need no such call.
    pub fn register<T: Control>(&mut self) {
        self.define(T::NAME, |_, ui, event| {
            let id = event.current();
            let Some(element) = ui.get(id).filter(|element| !element.is_artwork()) else { return Ok(()) };
            // What happens in a part is told to undo by the control that it belongs to.
            let is_part = backend::standing(element).any(Standing::PART);
            if event.kind() == On::Refresh {
                ui.without_undo(|scene| dress::refresh(scene, id, Class::of::<T>()))?;
            }
            parts::allow_missing(if is_part {
                ui.unrecorded(|ui| react::<T, S>(ui, event))
            } else {
                react::<T, S>(ui, event)
            })
        });
    }
}

fn react<T: Control, S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    let id = event.current();
    let before = T::of(ui.element(id)?);
    let mut state = before.clone();
    state.react(ui, event)?;
    state.coerce();
    let mut changed = T::FIELDS.iter().filter(|field| (field.get)(&state) != (field.get)(&before)).peekable();
    if changed.peek().is_some() {
        ui.emit(id, On::Change);
    }
    changed.try_for_each(|field| set(ui, id, field, &(field.get)(&state)))
}
