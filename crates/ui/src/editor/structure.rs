//! Grouping and reparenting, with everything staying where it is on screen.

use silverpoint_scene::{ElementId, Scene, SceneError};

use super::item::{Role, movable};
use super::pose::place;

/// Makes an element the last child of `parent`, where it looks as it did.
///
/// # Errors
/// As [`Scene::reparent`], and if either is flattened. Then nothing changes.
#[doc(alias = "reparent")]
pub fn move_into(scene: &mut Scene, id: ElementId, parent: ElementId) -> Result<(), SceneError> {
    let to_parent = scene.transform_between(id, parent)?;
    scene.transform_between(parent, id)?;
    scene.reparent(id, parent)?;
    place(scene, id, to_parent)
}

/// Puts those items in a new group, in their order and in the place of the frontmost, and returns it. What is hidden
/// or locked is left out; `None` if that leaves nothing.
///
/// ```
/// # use silverpoint_scene::{Element, Scene};
/// # use silverpoint_ui::editor;
/// let mut scene = Scene::new();
/// let cards = [scene.add(Element::rectangle(9.0, 9.0))?, scene.add(Element::ellipse(9.0, 9.0).position((20.0, 0.0)))?];
/// let group = editor::group(&mut scene, &cards)?.unwrap();
/// scene.edit(group)?.rotation_degrees(90.0)?;
/// assert_eq!(editor::ungroup(&mut scene, group)?, cards);
/// assert_eq!(scene.element(cards[1])?.position(), (0.0, 20.0).into());
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
///
/// # Errors
/// As [`move_into`].
pub fn group(scene: &mut Scene, items: &[ElementId]) -> Result<Option<ElementId>, SceneError> {
    let items = movable(scene, items);
    let Some((&front, parent)) = items.last().and_then(|front| Some((front, scene.parent(*front)?))) else {
        return Ok(None);
    };
    let group = scene.add_to(parent, Role::Group.canvas().z_index(scene.element(front)?.z_index()))?;
    scene.move_behind(group, front)?;
    items.into_iter().try_for_each(|item| move_into(scene, item, group)).map(|()| Some(group))
}

/// Puts the members of a group in its place, and returns them. An element that is no group stays, and is returned itself.
///
/// # Errors
/// As [`move_into`].
pub fn ungroup(scene: &mut Scene, group: ElementId) -> Result<Vec<ElementId>, SceneError> {
    let (opacity, members) = (scene.element(group)?.opacity(), scene.children(group).collect::<Vec<_>>());
    let Some(parent) = scene.parent(group).filter(|_| Role::Group.is(scene, group)) else { return Ok(vec![group]) };
    for &member in &members {
        move_into(scene, member, parent)?;
        scene.move_behind(member, group)?;
        let faded = scene.element(member)?.opacity() * opacity;
        scene.edit(member)?.opacity(faded)?;
    }
    scene.remove(group).map(|()| members)
}
