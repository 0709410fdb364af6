//! Making a control's parts from its template, and putting its content among them.

use std::sync::Arc;

use silverpoint_scene::backend::{self, Property, Setting, Standing};
use silverpoint_scene::{Element, ElementId, Scene, Storyboard, Target, Template, Text, Variant};

use super::class::Class;
use super::data::Context;
use super::parts::{self, PartOf};
use crate::error::Result;

/// How deep controls may lie in each other's templates, which a style can make endless.
const MAX_LEVELS: usize = 16;

/// The data of the top part: what it and the panel of its items were made from.
#[derive(Clone, PartialEq)]
struct Worn([Option<Template>; 2]);

/// The data of what shows a `Content` or a `Header`: its template, if it is more than text.
#[derive(Clone, PartialEq)]
struct Shown(Option<Template>);

fn template(scene: &Scene, id: ElementId, property: &str) -> Option<Template> {
    parts::stored(scene.get(id)?, property)?.to()
}

/// The name that one copy of a template has for `name`. A scope of its own would take in the user's content too.
pub(super) fn private_name(name: &str, control: ElementId) -> String {
    format!("{name}@{:x}", control.to_bits())
}

pub(super) fn retargeted(mut storyboard: Storyboard, control: ElementId) -> Storyboard {
    storyboard.name = storyboard.name.map(|name| private_name(&name, control));
    for animation in &mut storyboard.animations {
        if let Target::Named(name) = &mut animation.target {
            *name = private_name(name, control);
        }
    }
    storyboard.storyboards = storyboard.storyboards.into_iter().map(|inner| retargeted(inner, control)).collect();
    storyboard
}

/// The subtree as parts of `control`. Its depth is limited.
pub(super) fn as_parts(element: Element, control: ElementId) -> Element {
    let (mut element, children) = element.split();
    if let Setting::Name(Some(name)) = element.setting(Property::Name) {
        element = element.name(private_name(&name, control)).attribute("part", &*name);
    }
    if let Setting::PartNames(Some(names)) = element.setting(Property::PartNames) {
        let names: Arc<[_]> = names.iter().map(|(name, part)| (private_name(name, control), part.clone())).collect();
        element = element.with(Setting::PartNames(Some(names)));
    }
    if let Setting::Storyboards(Some(kept)) = element.setting(Property::Storyboards) {
        element = element.storyboards(kept.iter().map(|storyboard| retargeted(storyboard.clone(), control)));
    }
    let element = element.name_scope(false).into_part().data(PartOf(control));
    element.children(children.into_iter().map(|child| as_parts(child, control)))
}

/// A copy of a template for a piece of data, or without one for the data around it.
pub(crate) fn copy_for_data(template: &Template, data: Option<Variant>) -> Element {
    let mut root = template.root().clone().name_scope(true);
    if template.style().rules().is_some() {
        root = Element::border().style(template.style().clone()).child(root.name_scope(false)).name_scope(true);
    }
    data.into_iter().fold(root, |root, data| root.data(Context(data)))
}

/// Gives the control the parts that it should have, and puts its children and its texts in their places.
pub(super) fn wear(scene: &mut Scene, id: ElementId, class: &Class) -> Result {
    let wanted = Worn(["Template", "ItemsPanel"].map(|property| template(scene, id, property)));
    let worn = |scene: &Scene, child| scene.get(child)?.data::<Worn>().cloned();
    let top = scene.children(id).find(|&child| worn(scene, child).is_some());
    // Parts that have been taken out are not made again, or undo would bring back a second set.
    if parts::remember(scene, id, (id, wanted.clone()))
        && top.and_then(|top| worn(scene, top)).as_ref() != Some(&wanted)
    {
        if let Some(top) = top {
            let content = backend::authored_children(scene, id).filter(|it| it.parent() != Some(id));
            content
                .map(|it| it.id())
                .collect::<Vec<_>>()
                .into_iter()
                .try_for_each(|child| scene.reparent(child, id))?;
            scene.remove(top)?;
        }
        put_on(scene, id, class, wanted)?;
    }
    let all = parts::all(scene, id);
    let with = |key, value| all.iter().copied().find(|&part| parts::attribute(scene, part, key) == Some(value));
    let (header, content, items) = (with("presents", "header"), with("presents", "content"), with("part", "items"));
    let is_stray =
        |&child: &ElementId| scene.get(child).is_some_and(|it| it.data::<Worn>().is_none() && !it.is_transient());
    for child in scene.children(id).filter(is_stray).collect::<Vec<_>>() {
        let slot = if parts::attribute(scene, child, "slot") == Some("header") { header } else { items.or(content) };
        slot.into_iter().try_for_each(|slot| scene.reparent(child, slot))?;
    }
    header.into_iter().try_for_each(|slot| present(scene, id, slot, ["Header", "HeaderTemplate", "heading"]))?;
    content.into_iter().try_for_each(|slot| present(scene, id, slot, ["Content", "ContentTemplate", "label"]))
}

fn put_on(scene: &mut Scene, id: ElementId, class: &Class, worn: Worn) -> Result {
    let [custom, panel] = &worn.0;
    let Some(top) = custom.as_ref().map(|template| template.root().clone()).or_else(class.parts) else { return Ok(()) };
    let maker = |&part: &ElementId| scene.get(part)?.data().map(|&PartOf(control)| control);
    if std::iter::successors(Some(id), maker).nth(MAX_LEVELS).is_some() {
        return Err(format!("the templates of a {} lie more than {MAX_LEVELS} deep in each other", class.name).into());
    }
    let standing = backend::standing(scene.element(id)?).with(Standing::FRAMELESS, custom.is_some());
    scene.edit(id)?.with(Setting::Standing(Some(standing)))?;
    let panel = panel.as_ref().map_or_else(Element::stack_panel, |template| template.root().clone());
    let top = as_parts(with_panel(top, &panel), id);
    scene.add_to(id, top.data(worn))?;
    Ok(())
}

fn with_panel(element: Element, panel: &Element) -> Element {
    if element.named_value("presents").is_some_and(|of| of.text() == "items") {
        return element.child(parts::named("items", panel.clone().name("")));
    }
    let (element, children) = element.split();
    element.children(children.into_iter().map(|child| with_panel(child, panel)))
}

/// Shows the value of a property in `slot`: through its template if it has one, and otherwise as text.
fn present(scene: &mut Scene, id: ElementId, slot: ElementId, [property, template_name, part]: [&str; 3]) -> Result {
    let value = parts::stored(scene.element(id)?, property).cloned();
    let template = template(scene, id, template_name);
    let wanted = (value.is_some() || template.is_some()).then_some(Shown(template));
    let shown = |scene: &Scene, child| scene.get(child)?.data::<Shown>().cloned();
    let mut child = scene.children(slot).find(|&child| shown(scene, child).is_some());
    if let Some(outdated) = child.take_if(|&mut child| shown(scene, child) != wanted) {
        scene.remove(outdated)?;
    }
    match (wanted, child, value) {
        (Some(Shown(Some(template))), None, value) => {
            let copy = copy_for_data(&template, value).standing_as(Standing::GENERATED);
            scene.add_to(slot, copy.data(Shown(Some(template))))?;
        }
        (Some(Shown(Some(_))), Some(child), Some(value)) => Context::set(scene, child, value),
        (Some(Shown(None)), child, Some(value)) => {
            let child = child.map_or_else(|| parts::add(scene, id, slot, parts::text(part).data(Shown(None))), Ok)?;
            scene.edit(child)?.text(Text::from(value.to_string()))?;
        }
        _ => {}
    }
    Ok(())
}
