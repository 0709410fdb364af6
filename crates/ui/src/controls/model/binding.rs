//! Carrying out bindings, at a cost that follows what has changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_scene::backend::{self, ChangeCursor, Dirty};
use silverpoint_scene::{Binding, BindingMode, BindingSource, ElementId, Scene, Variant};

use super::data::{Context, Origin, lineage};
use super::{PropertyFeed, format, parts, properties, states, template, triggers};
use crate::routing::Ui;

/// What a user edits, and what hands such edits on. These go both ways unless a binding says otherwise.
#[rustfmt::skip]
const TWO_WAY: [&str; 11] = [
    "Text", "Password", "Value", "Color", "IsChecked", "IsExpanded", "IsSelected", "SelectedIndex", "SelectedItem",
    "DataContext", "ItemsSource",
];
/// Bindings that still change each other after so many rounds are chasing each other.
const MAX_ROUNDS: usize = 32;

/// What one element's bindings and triggers have looked at, and what is wrong with them.
#[derive(Default)]
pub(super) struct Reading {
    sources: Vec<(ElementId, Arc<str>)>,
    pub(super) faults: Vec<String>,
}

/// Where a binding's value is: a property of an element, and the rest of the path.
struct Place {
    element: ElementId,
    property: Arc<str>,
    path: Arc<str>,
}

impl Reading {
    fn get(&mut self, scene: &Scene, id: ElementId, property: &str) -> Option<Variant> {
        self.sources.push((id, property.into()));
        properties::get(scene, id, property)
    }

    /// `control` is the one whose template the binding is from.
    fn place(
        &mut self,
        scene: &Scene,
        id: ElementId,
        binding: &Binding,
        target: &str,
        control: Option<ElementId>,
    ) -> Option<Place> {
        let element = match &binding.source {
            BindingSource::Context => {
                let mut above = lineage(scene, id).skip(usize::from(target == "DataContext"));
                let holder =
                    above.find(|it| self.get(scene, it.id(), "DataContext").is_some() && Context::at(*it).is_some())?;
                return Some(Place {
                    element: holder.id(),
                    property: "DataContext".into(),
                    path: binding.path.clone(),
                });
            }
            BindingSource::Named(name) => named(scene, id, name, control)?,
            BindingSource::Control => control?,
            BindingSource::Ancestor(name) => {
                lineage(scene, id).skip(1).map(|it| it.id()).find(|&it| properties::kind_name(scene, it) == **name)?
            }
            _ => id,
        };
        let (property, path) = match binding.path.strip_prefix('(').and_then(|inside| inside.split_once(')')) {
            Some(halves) => halves,
            None if properties::get(scene, element, &binding.path).is_some() => (&*binding.path, ""),
            None => binding.path.split_at(binding.path.find(['.', '[']).unwrap_or(binding.path.len())),
        };
        Some(Place { element, property: property.into(), path: path.into() })
    }

    /// The value, before any format; `None` if the path leads to nothing.
    pub(super) fn value(
        &mut self,
        scene: &Scene,
        id: ElementId,
        binding: &Binding,
        target: &str,
        control: Option<ElementId>,
    ) -> Option<Variant> {
        if let BindingSource::Value(value) = &binding.source {
            return value.at(&binding.path).cloned();
        }
        let Place { element, property, path } = self.place(scene, id, binding, target, control)?;
        if &*property == "IsEnabled" {
            scene.ancestry(element).for_each(|above| drop(self.get(scene, above, "IsEnabled")));
            return Some((!states::is_in(scene, element, silverpoint_scene::State::Disabled)).into());
        }
        self.get(scene, element, &property)?.at(&path).cloned()
    }

    /// What the target gets: the value in its format, or the fallback. It notes a path that leads to nothing.
    pub(super) fn shown(&mut self, scene: &Scene, id: ElementId, binding: &Binding, target: &str) -> Variant {
        let Some(value) = self.value(scene, id, binding, target, parts::owner(scene, id)) else {
            self.faults.extend(binding.fallback.is_none().then(|| leads_nowhere(binding, target)));
            return binding.fallback.clone().unwrap_or_default();
        };
        let Some(template) = binding.format.as_ref().filter(|_| value != Variant::Null) else { return value };
        format::apply(template, &value).map(Variant::from).unwrap_or_else(|| {
            self.faults.push(format!("the StringFormat \"{template}\" of {target} is not supported"));
            value
        })
    }
}

pub(super) fn leads_nowhere(binding: &Binding, target: &str) -> String {
    let source = match &binding.source {
        BindingSource::Named(name) => format!("the element \"{name}\""),
        BindingSource::Context => "the data context".to_owned(),
        _ => "its source".to_owned(),
    };
    format!("the binding of {target} finds nothing at \"{}\" in {source}", binding.path)
}

/// The part of that name, or the element of that name in the nearest scope that has one.
pub(super) fn named(scene: &Scene, id: ElementId, name: &str, control: Option<ElementId>) -> Option<ElementId> {
    let part = control.and_then(|control| scene.find_in(control, &template::private_name(name, control)));
    part.or_else(|| lineage(scene, id).find_map(|above| scene.find_in(above.id(), name)))
}

/// The data of a bound element: for each property, what its binding last gave, and what the element then stored.
#[derive(Clone, Default)]
struct Pushed(Vec<(Arc<str>, Variant, Variant)>);

/// As it was set, whatever a control makes of it.
fn raw(scene: &Scene, id: ElementId, property: &str) -> Variant {
    let own = scene.get(id).and_then(|element| element.own_attribute(backend::attribute_key(property)));
    own.map(|own| own.value().clone()).or_else(|| properties::get(scene, id, property)).unwrap_or_default()
}

fn goes_both_ways(scene: &Scene, id: ElementId, binding: &Binding, target: &str) -> bool {
    let is_edited = || {
        TWO_WAY.contains(&target)
            && (target == "DataContext"
                || super::class::Class::at(scene, id).is_some_and(|it| it.fields().any(|field| field == target)))
    };
    binding.mode == BindingMode::TwoWay || (binding.mode == BindingMode::Default && is_edited())
}

/// Gives the source `value`, in the type that it has. False if it cannot take it, as a number cannot half-typed text.
fn write_back(scene: &mut Scene, place: &Place, value: Variant) -> bool {
    let Some(mut whole) = properties::get(scene, place.element, &place.property) else { return false };
    let Some(slot) = whole.at_mut(&place.path) else { return false };
    let converted = match slot {
        Variant::Number(_) => value.to::<f64>().map(Variant::from),
        Variant::Flag(_) => value.to::<bool>().map(Variant::from),
        Variant::Text(_) => value.to::<String>().map(Variant::from),
        _ => Some(value),
    };
    let Some(converted) = converted else { return false };
    *slot = converted;
    let origin = scene
        .get(place.element)
        .and_then(|it| it.data::<Origin>().copied())
        .filter(|_| &*place.property == "DataContext");
    if let Some(Origin(list, index)) = origin {
        let place = Place { element: list, property: "ItemsSource".into(), path: index.to_string().into() };
        write_back(scene, &place, whole.clone());
    }
    properties::set(scene, place.element, &place.property, &whole).is_ok()
}

/// Brings an element in line with its bindings and triggers, or their sources with it.
fn evaluate(scene: &mut Scene, id: ElementId) -> Reading {
    let mut reading = Reading::default();
    let Some(element) = scene.get(id) else { return reading };
    let (mut bindings, before) =
        (backend::bindings(element).to_vec(), element.data::<Pushed>().cloned().unwrap_or_default());
    // The others may read the context, and a selection needs its items.
    bindings.sort_by_key(|(target, _)| (&**target != "DataContext", &**target != "ItemsSource"));
    let mut pushed = Pushed::default();
    for (target, binding) in bindings {
        let last = before.0.iter().find(|(known, ..)| *known == target);
        let mut value = reading.shown(scene, id, &binding, &target);
        let is_source_same = last.is_some_and(|(_, given, _)| *given == value);
        if goes_both_ways(scene, id, &binding, &target) {
            reading.sources.push((id, target.clone()));
            let now = raw(scene, id, &target);
            let place = reading.place(scene, id, &binding, &target, parts::owner(scene, id));
            if let Some(place) = place.filter(|_| is_source_same && last.is_some_and(|(.., stored)| *stored != now))
                && write_back(scene, &place, now)
            {
                value = Reading::default().shown(scene, id, &binding, &target);
            }
        }
        if !is_source_same && let Err(error) = properties::set(scene, id, &target, &value) {
            reading.faults.push(format!("the binding to \"{}\": {error}", binding.path));
        }
        pushed.0.push((target.clone(), value, raw(scene, id, &target)));
    }
    if !(pushed.0.is_empty() && before.0.is_empty()) {
        _ = scene.edit(id).map(|edit| edit.data(pushed));
    }
    triggers::evaluate(scene, id, &mut reading);
    reading
}

fn is_live(scene: &Scene, id: ElementId) -> bool {
    scene.get(id).is_some_and(|element| !backend::bindings(element).is_empty() || triggers::has_any(element))
}

/// For a scene that may have no `Ui` to follow it. Tells whether the element has anything to evaluate.
pub(super) fn evaluate_once(scene: &mut Scene, id: ElementId) -> bool {
    is_live(scene, id) && {
        evaluate(scene, id);
        true
    }
}

/// What is wrong with each binding and trigger in the scene: a path that leads to nothing, or a value that does not suit.
///
/// A `Ui` logs the same, in a debug build.
pub fn unresolved_bindings(scene: &mut Scene) -> Vec<String> {
    let live: Vec<_> = scene.subtree(scene.root()).filter(|&id| is_live(scene, id)).collect();
    let mut faults = BTreeSet::new();
    for id in live {
        // So that each value is tried again.
        scene.data_mut::<Pushed>(id).into_iter().for_each(|pushed| pushed.0.clear());
        faults.extend(scene.without_undo(|scene| evaluate(scene, id)).faults);
    }
    faults.into_iter().collect()
}

#[derive(Default)]
struct Bindings {
    cursor: ChangeCursor,
    feed: PropertyFeed,
    /// Who has read an element's properties, and whose properties each has read.
    readers: FxHashMap<ElementId, FxHashSet<ElementId>>,
    sources: FxHashMap<ElementId, Vec<ElementId>>,
    /// What is still to come may be what they look for.
    unresolved: BTreeSet<ElementId>,
}

impl Bindings {
    fn due(&mut self, scene: &Scene) -> BTreeSet<ElementId> {
        let mut due = BTreeSet::new();
        let Some(changes) = self.cursor.catch_up(scene) else {
            return scene
                .subtree(scene.root())
                .filter(|&id| is_live(scene, id))
                .chain(self.sources.keys().copied())
                .collect();
        };
        for (id, dirty) in
            changes.filter(|(_, dirty)| dirty.any(Dirty::ADDED | Dirty::REMOVED | Dirty::STATE | Dirty::PARENT))
        {
            due.extend(Some(id).filter(|id| self.sources.contains_key(id) || is_live(scene, *id)));
            if dirty.any(Dirty::PARENT) {
                due.extend(self.readers.get(&id).into_iter().flatten());
            }
            if dirty.any(Dirty::ADDED) && scene.get(id).is_some_and(|element| element.name().is_some()) {
                due.append(&mut self.unresolved);
            }
        }
        for change in self.feed.changes(scene) {
            due.extend(self.readers.get(&change.element).into_iter().flatten());
        }
        due
    }

    fn note(&mut self, scene: &Scene, id: ElementId, reading: Reading) {
        let before = self.sources.remove(&id).unwrap_or_default();
        before.iter().for_each(|source| _ = self.readers.get_mut(source).map(|readers| readers.remove(&id)));
        for (source, property) in &reading.sources {
            self.feed.watch(scene, *source, property);
            self.readers.entry(*source).or_default().insert(id);
        }
        for source in before
            .into_iter()
            .filter(|source| self.readers.get(source).is_some_and(FxHashSet::is_empty))
            .collect::<Vec<_>>()
        {
            self.readers.remove(&source);
            self.feed.unwatch(source);
        }
        if is_live(scene, id) {
            self.sources.insert(id, reading.sources.into_iter().map(|(source, _)| source).collect());
        }
        if reading.faults.is_empty() {
            self.unresolved.remove(&id)
        } else {
            self.unresolved.insert(id)
        };
        reading.faults.into_iter().for_each(|fault| backend::report_mistake(scene, id, || fault));
    }
}

/// Whether a binding or a trigger reads one of the states that input puts the element in.
pub(super) fn is_watched<S: 'static>(ui: &Ui<S>, id: ElementId) -> bool {
    let feed = ui.extensions.get::<Bindings>().map(|bindings| &bindings.feed);
    feed.is_some_and(|feed| states::OF_INPUT.iter().any(|state| feed.watches(id, state.condition().0)))
}

/// Carries out the bindings and triggers whose sources have changed.
pub(crate) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let bindings = ui.extensions.get_mut::<Bindings>();
    let has_settled = ui.stage.without_undo(|scene| {
        (0..MAX_ROUNDS).any(|_| {
            let due = bindings.due(scene);
            for &id in &due {
                let reading = evaluate(scene, id);
                bindings.note(scene, id, reading);
            }
            due.is_empty()
        })
    });
    if !has_settled {
        ui.note::<(), _>(Err(format!("bindings were still changing each other after {MAX_ROUNDS} rounds")));
    }
}
