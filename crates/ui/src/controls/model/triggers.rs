//! Carrying out the triggers and bindings of styles and templates, and the actions on storyboards.

use std::sync::Arc;

use silverpoint_markup::backend::element_property;
use silverpoint_scene::backend::{self, Action, Cause, Standing, Tier, Trigger};
use silverpoint_scene::{Binding, Brush, ElementId, ElementRef, Playback, Scene, Style, Template, Variant};

use super::binding::{self, Reading};
use super::class::Class;
use super::{parts, template};
use crate::error::Result;
use crate::input::{Event, On, PointerButton};

/// The data of an element with triggers: which element it was, and which of them held when last looked at.
#[derive(Clone)]
struct Held(ElementId, Vec<bool>);

/// The data of the root: the storyboards that actions have begun under a name, by their owners.
#[derive(Clone, Default)]
struct Begun(Vec<(ElementId, Arc<str>, Playback)>);

fn template_of(element: ElementRef<'_>) -> Option<Template> {
    parts::stored(element, "Template")?.to()
}

pub(super) fn has_any(element: ElementRef<'_>) -> bool {
    let is_live = |style: &Style| {
        style.rules().is_some_and(|it| !(it.triggers.is_empty() && it.bindings.is_empty() && it.parts.is_empty()))
    };
    !backend::triggers(element).is_empty()
        || backend::is_styled(element)
            && (element.style().is_some_and(is_live)
                || template_of(element).is_some_and(|template| is_live(template.style()))
                || element.data::<Held>().is_some_and(|held| !held.1.is_empty()))
}

/// Each with whether it is the template's. Later ones win.
fn all(element: ElementRef<'_>) -> Vec<(Trigger, bool)> {
    let of =
        |style: Option<&Style>| style.and_then(Style::rules).map(|rules| rules.triggers.clone()).unwrap_or_default();
    let of_template = of(template_of(element).as_ref().map(Template::style)).into_iter().map(|it| (it, true));
    let others = of(element.style()).into_iter().chain(backend::triggers(element).to_vec());
    of_template.chain(others.map(|it| (it, false))).collect()
}

/// XAML writes every value as text.
fn is_equal(value: &Variant, wanted: &Variant) -> bool {
    match value {
        Variant::Flag(flag) => wanted.to() == Some(*flag),
        Variant::Number(number) => wanted.to() == Some(*number),
        Variant::Brush(brush) => wanted.to::<Brush>().as_ref() == Some(brush),
        _ => value == wanted,
    }
}

/// `style` with the values of its bindings in their place.
fn resolved(scene: &Scene, id: ElementId, mut style: Style, reading: &mut Reading) -> Style {
    let (Some(element), true) = (scene.get(id), style.rules().is_some()) else { return style };
    for (name, binding) in std::mem::take(&mut style.rules_mut().bindings) {
        let value = reading.shown(scene, id, &binding, &name);
        let is_field = Class::at(scene, id).is_some_and(|class| class.fields().any(|field| *field == *name));
        match element_property(element, &name).filter(|_| !is_field).map(|property| property.setting(element, &value)) {
            _ if value == Variant::Null => {}
            None => style = style.property(&name, value),
            Some(Ok(setting)) => style = style.with(setting),
            Some(Err(advice)) => {
                reading.faults.push(format!("the binding to \"{}\" gives {name} \"{value}\": {advice}", binding.path))
            }
        }
    }
    style
}

/// Lays the styles of the triggers that hold over the element's own style, and acts for those that have begun or ceased to.
pub(super) fn evaluate(scene: &mut Scene, id: ElementId, reading: &mut Reading) {
    let Some(element) = scene.get(id).filter(|&element| has_any(element)) else { return };
    let before = element.data::<Held>().filter(|held| held.0 == id).map(|held| held.1.clone());
    let (mut style, mut held, mut actions) = (Style::new(), Vec::new(), Vec::new());
    let own = element.style().and_then(Style::rules).cloned().unwrap_or_default();
    style.rules_mut().bindings = own.bindings;
    for (index, (trigger, is_of_template)) in all(element).into_iter().enumerate() {
        let control = if is_of_template { Some(id) } else { parts::owner(scene, id) };
        let mut holds = |(binding, wanted): &(Binding, Variant)| {
            let value = reading.value(scene, id, binding, "", control).or(binding.fallback.clone());
            reading.faults.extend(value.is_none().then(|| binding::leads_nowhere(binding, "a trigger")));
            value.is_some_and(|value| is_equal(&value, wanted))
        };
        let holds = match &trigger.cause {
            Cause::Conditions(all) => all.iter().filter(|one| holds(one)).count() == all.len(),
            Cause::Event { name, .. } => &**name == "Loaded",
        };
        if holds != before.as_ref().and_then(|before| before.get(index).copied()).unwrap_or(false) {
            actions.push((if holds { trigger.actions } else { trigger.exit_actions }, control));
        }
        style = if holds { style.and(&trigger.style) } else { style };
        held.push(holds);
    }
    let style = resolved(scene, id, style, reading);
    let named = |scene: &Scene| {
        scene.get(id).and_then(|it| backend::tier(it, Tier::Trigger).rules()).map(|it| it.parts.clone())
    };
    let named_before = named(scene).unwrap_or_default();
    reading.faults.extend(backend::restyle(scene, id, Tier::Trigger, style).err().map(|error| error.to_string()));
    let named_now = named(scene).unwrap_or_default();
    if !parts::has_standing(scene, id, Standing::CONTROL) {
        // A control hands these to its parts itself.
        let named_now: Vec<_> = own.parts.into_iter().chain(named_now).collect();
        for (name, _) in named_before.iter().chain(&named_now) {
            let style = named_now.iter().filter(|it| it.0 == *name).fold(Style::new(), |all, it| all.and(&it.1));
            _ = scene.find_in(id, name).map(|part| backend::restyle(scene, part, Tier::Control, style));
        }
    }
    if before.as_ref() != Some(&held) {
        backend::touch(scene, id);
    }
    _ = scene.edit(id).map(|edit| edit.data(Held(id, held)));
    for (actions, control) in actions {
        reading.faults.extend(act(scene, id, &actions, control).err().map(|error| error.to_string()));
    }
}

fn act(scene: &mut Scene, id: ElementId, actions: &[Action], control: Option<ElementId>) -> Result {
    let root = scene.root();
    for action in actions {
        let mut begun = scene.element(root)?.data::<Begun>().cloned().unwrap_or_default();
        match action {
            Action::Begin(name, storyboard) => {
                let storyboard = control.into_iter().fold(storyboard.clone(), template::retargeted);
                let playback = scene.animate(id, storyboard)?;
                begun
                    .0
                    .retain(|(owner, other, _)| scene.contains(*owner) && (*owner, Some(other)) != (id, name.as_ref()));
                begun.0.extend(name.clone().map(|name| (id, name, playback)));
                scene.edit(root)?.data(begun);
            }
            Action::Steer(name, steering) => {
                let named = begun.0.iter().filter(|(_, other, _)| other == name);
                if let Some(&(.., playback)) = named.max_by_key(|(owner, ..)| *owner == id) {
                    backend::steer(scene, playback, *steering);
                }
            }
        }
    }
    Ok(())
}

/// An event, and the button or the state that a trigger waits for.
type Meaning = (On, Option<PointerButton>, Option<(&'static str, bool)>);

fn meaning(name: &str) -> Option<Meaning> {
    let (left, right) = (Some(PointerButton::Primary), Some(PointerButton::Secondary));
    Some(match name.strip_prefix("Preview").unwrap_or(name) {
        "MouseEnter" | "PointerEntered" => (On::Enter, None, None),
        "MouseLeave" | "PointerExited" => (On::Leave, None, None),
        "MouseMove" | "PointerMoved" => (On::Move, None, None),
        "MouseDown" | "PointerPressed" => (On::Press, None, None),
        "MouseUp" | "PointerReleased" => (On::Release, None, None),
        "MouseLeftButtonDown" => (On::Press, left, None),
        "MouseLeftButtonUp" => (On::Release, left, None),
        "MouseRightButtonDown" => (On::Press, right, None),
        "MouseRightButtonUp" => (On::Release, right, None),
        "MouseWheel" => (On::Wheel, None, None),
        "MouseDoubleClick" | "DoubleTapped" => (On::DoubleClick, None, None),
        "Click" | "Tapped" => (On::Click, None, None),
        "GotFocus" | "GotKeyboardFocus" => (On::Focus, None, None),
        "LostFocus" | "LostKeyboardFocus" => (On::Blur, None, None),
        "KeyDown" => (On::KeyDown, None, None),
        "KeyUp" => (On::KeyUp, None, None),
        "ValueChanged" | "TextChanged" | "SelectionChanged" => (On::Change, None, None),
        "Checked" => (On::Change, None, Some(("IsChecked", true))),
        "Unchecked" => (On::Change, None, Some(("IsChecked", false))),
        "Expanded" => (On::Change, None, Some(("IsExpanded", true))),
        "Collapsed" => (On::Change, None, Some(("IsExpanded", false))),
        _ => return None,
    })
}

/// Whether any trigger can wait for an event of that kind.
pub(crate) fn is_heard(kind: On) -> bool {
    !matches!(kind, On::Refresh | On::Edited | On::Scroll)
}

pub(crate) fn is_event(name: &str) -> bool {
    meaning(name).is_some()
}

/// Acts for the triggers that wait for this event, on its source and above it.
pub(crate) fn hear(scene: &mut Scene, event: &Event) -> Result {
    let owners = scene.ancestry(event.source()).filter_map(|id| scene.get(id)).filter(|&element| has_any(element));
    let triggers: Vec<_> = owners.flat_map(|owner| all(owner).into_iter().map(move |it| (owner.id(), it))).collect();
    for (id, (trigger, is_of_template)) in triggers {
        let Cause::Event { name, source } = &trigger.cause else { continue };
        let Some((_, button, state)) = meaning(name).filter(|meaning| meaning.0 == event.kind()) else { continue };
        let control = if is_of_template { Some(id) } else { parts::owner(scene, id) };
        let heard = source.as_ref().map_or(Some(id), |name| binding::named(scene, id, name, control));
        let reach = if event.kind().bubbles() { usize::MAX } else { 1 };
        if scene.ancestry(event.source()).take(reach).any(|above| Some(above) == heard)
            && button.is_none_or(|button| event.button() == Some(button))
            && state.is_none_or(|(property, value)| parts::flag(scene, event.source(), property) == value)
        {
            scene.without_undo(|scene| act(scene, id, &trigger.actions, control))?;
        }
    }
    Ok(())
}
