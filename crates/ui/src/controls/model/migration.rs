//! Controls in files of format 1, which saved their parts and the theme's colours as elements and values.

use silverpoint_scene::backend::{Property, Setting, Standing};
use silverpoint_scene::{ElementId, Scene};

use super::class::Class;
use super::parts::{self, attribute};
use crate::error::Result;

/// The attributes that told which brushes were the theme's.
const THEMED: [(&str, Property); 2] = [("themed-fill", Property::Fill), ("themed-stroke", Property::Stroke)];

/// Makes a control of today out of one of format 1. All that its author named or set stays.
pub(super) fn bring_up_to_date(scene: &mut Scene, id: ElementId, class: &Class) -> Result {
    let inside = own_elements(scene, id);
    let is_old = |&part: &ElementId| attribute(scene, part, "part").or(attribute(scene, part, "themed-fill")).is_some();
    if parts::has_standing(scene, id, Standing::CONTROL) || !inside.iter().any(is_old) {
        return Ok(());
    }
    let find = |scene: &Scene, name| inside.iter().copied().find(|&part| attribute(scene, part, "part") == Some(name));
    for (name, property) in
        [("label", "Content"), ("heading", "Header"), ("shortcut", "InputGestureText"), ("level", ""), ("text", "")]
    {
        let Some(part) = find(scene, name).and_then(|part| scene.get(part)) else { continue };
        let property = if name == "label" && class.name == "MenuItem" { "Header" } else { property };
        let is_field = class.fields().any(|field| field == property);
        let text = part.text().map(ToString::to_string).filter(|text| is_field && !text.is_empty());
        let ink = part.fill().filter(|_| part.attribute("themed-fill").is_none() && name != "shortcut").cloned();
        if part.name().is_some() {
            let part = part.id();
            scene.edit(part)?.remove_attribute("part")?;
            continue;
        }
        text.into_iter().try_for_each(|text| parts::store(scene, id, property, text))?;
        ink.into_iter().try_for_each(|ink| parts::store(scene, id, "Foreground", ink))?;
    }
    let mut content = match (find(scene, "items"), class.name) {
        (Some(panel), _) => scene.children(panel).collect(),
        // Past the frames that held it.
        (_, "Button") => descend(scene, id, &[0]),
        (_, "CheckBox" | "RadioButton" | "GroupBox") => descend(scene, id, &[0, 1]),
        (_, "ListBoxItem") => descend(scene, id, &[]),
        _ => Vec::new(),
    };
    content.retain(|&child| attribute(scene, child, "part") != Some("label"));
    let is_menu = |scene: &Scene, child| attribute(scene, child, "class") == Some("ContextMenu");
    let frame = scene.children(id).next().filter(|&first| !content.contains(&first) && !is_menu(scene, first));
    content.into_iter().try_for_each(|child| scene.reparent(child, id))?;
    frame.into_iter().try_for_each(|frame| scene.remove(frame))?;
    let mut standing = Standing::CONTROL;
    if class.name == "ContextMenu" {
        standing = standing | Standing::ASIDE;
        scene.edit(id)?.unset(Property::Effect)?;
        hand_to_owner(scene, id)?;
    }
    scene.edit(id)?.with(Setting::Standing(Some(standing)))?;
    drop_defaults(scene, id, class)
}

/// The element and its descendants, without the controls among them.
fn own_elements(scene: &Scene, id: ElementId) -> Vec<ElementId> {
    let (mut found, mut next) = (vec![id], 0);
    while let Some(&parent) = found.get(next).filter(|_| !parts::has_standing(scene, id, Standing::CONTROL)) {
        found.extend(scene.children(parent).filter(|&child| Class::at(scene, child).is_none()));
        next += 1;
    }
    found
}

/// The children of what lies at those indices below `id`.
fn descend(scene: &Scene, id: ElementId, indices: &[usize]) -> Vec<ElementId> {
    let holder = indices.iter().try_fold(id, |parent, &index| scene.children(parent).nth(index));
    holder.into_iter().flat_map(|holder| scene.children(holder)).take(1).collect()
}

/// Takes away the values that were the class's or the theme's, and not the author's.
fn drop_defaults(scene: &mut Scene, id: ElementId, class: &Class) -> Result {
    for setting in (class.frame)().rules().into_iter().flat_map(|rules| &rules.settings) {
        let had = scene.element(id)?.setting(setting.property());
        // A default was not written, and must not give way to the class's value now.
        if had == *setting {
            scene.edit(id)?.unset(setting.property())?
        } else {
            scene.edit(id)?.with(had)?
        };
    }
    for (key, property) in THEMED {
        if attribute(scene, id, key).is_some() {
            let unset = silverpoint_scene::Element::new(scene.element(id)?.kind()).setting(property);
            scene.edit(id)?.remove_attribute(key)?.with(unset)?;
        }
    }
    for field in class.fields() {
        let text = scene.element(id)?.own_attribute(silverpoint_scene::backend::attribute_key(field)).cloned();
        // One that is not of its type stays a text, and is passed over as before.
        _ = text.map(|text| (class.set)(scene, id, field, text.value()));
    }
    Ok(())
}

/// The menu of a shape was its next sibling.
fn hand_to_owner(scene: &mut Scene, menu: ElementId) -> Result {
    let Some(parent) = scene.parent(menu) else { return Ok(()) };
    let before = scene.children(parent).take_while(|&sibling| sibling != menu).last();
    let owner = before.filter(|&before| attribute(scene, before, "context-menu") == Some("next")).unwrap_or(parent);
    scene.edit(owner)?.remove_attribute("context-menu")?;
    scene.edit(menu)?.with(Setting::Standing(Some(Standing::ASIDE)))?;
    Ok(scene.reparent(menu, owner)?)
}
