//! Lining items up, spreading them out, mirroring them, and their order from back to front.
//!
//! Each works in the coordinates of a canvas, leaves what is hidden or locked, and fails only if an item is flattened.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, Kind, Orientation, Scene, SceneError};

use super::connector::is_held;
use super::frame::{frame, frame_around, frame_in, scaling_about};
use super::item::{Role, movable};
use super::pose::{carry, place};

/// What [`align`] lines up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Their left edges.
    Left,
    /// Their middles, above each other.
    Center,
    /// Their right edges.
    Right,
    /// Their top edges.
    Top,
    /// Their middles, beside each other.
    Middle,
    /// Their bottom edges.
    Bottom,
}

/// Where [`restack`] puts items among their siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stacking {
    /// In front of all.
    Front,
    /// In front of the next.
    Forward,
    /// Behind the one before.
    Backward,
    /// Behind all.
    Back,
}

fn framed(scene: &Scene, items: &[ElementId], canvas: ElementId) -> Vec<(ElementId, Rect)> {
    let items = movable(scene, items).into_iter().filter(|&id| !is_held(scene, id));
    items.filter_map(|id| Some((id, frame_in(scene, id, canvas)?))).collect()
}

fn slide(scene: &mut Scene, id: ElementId, canvas: ElementId, axis: usize, by: f64) -> Result<(), SceneError> {
    carry(scene, id, canvas, DAffine2::from_translation(DVec2::AXES[axis] * by))
}

/// Lines up the items on that side of the box around them.
pub fn align(scene: &mut Scene, items: &[ElementId], canvas: ElementId, side: Side) -> Result<(), SceneError> {
    let (items, axis) = (framed(scene, items, canvas), side as usize / 3);
    let line = |rect: Rect| [rect.min, rect.center(), rect.max][side as usize % 3][axis];
    let whole = items.iter().map(|&(_, rect)| rect).reduce(Rect::union).unwrap_or_default();
    items.into_iter().try_for_each(|(id, rect)| slide(scene, id, canvas, axis, line(whole) - line(rect)))
}

/// Makes the gaps between the items equal. The first and the last stay.
pub fn distribute(
    scene: &mut Scene,
    items: &[ElementId],
    canvas: ElementId,
    way: Orientation,
) -> Result<(), SceneError> {
    let (mut items, axis) = (framed(scene, items, canvas), usize::from(way == Orientation::Vertical));
    items.sort_by(|a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));
    let [(_, first), between @ .., (_, last)] = &items[..] else { return Ok(()) };
    let taken: f64 = between.iter().map(|(_, rect)| rect.size()[axis]).sum();
    let (gap, mut edge) = ((last.min[axis] - first.max[axis] - taken) / (between.len() + 1) as f64, first.max[axis]);
    for &(id, rect) in between {
        slide(scene, id, canvas, axis, edge + gap - rect.min[axis])?;
        edge += gap + rect.size()[axis];
    }
    Ok(())
}

/// Mirrors the items about the middle of the box around them: from left to right if `way` is horizontal. Text stays
/// readable.
pub fn flip(scene: &mut Scene, items: &[ElementId], canvas: ElementId, way: Orientation) -> Result<(), SceneError> {
    let (items, factor) = (
        movable(scene, items),
        if way == Orientation::Vertical { DVec2::new(1.0, -1.0) } else { DVec2::new(-1.0, 1.0) },
    );
    let middle = frame_around(scene, &items, canvas).unwrap_or_default().center();
    items.into_iter().try_for_each(|id| mirror(scene, id, canvas, middle, factor))
}

fn mirror(scene: &mut Scene, id: ElementId, canvas: ElementId, middle: DVec2, factor: DVec2) -> Result<(), SceneError> {
    let (members, change) = (scene.children(id).collect::<Vec<_>>(), scaling_about(middle, factor));
    if Role::Group.is(scene, id) {
        return members.into_iter().try_for_each(|member| mirror(scene, member, canvas, middle, factor));
    }
    if Role::Connector.is(scene, id) {
        let own = scene.transform_between(canvas, id)? * change * scene.transform_between(id, canvas)?;
        return super::connector::move_free_ends(scene, id, own);
    }
    let has_text = scene
        .subtree(id)
        .any(|id| scene.get(id).is_some_and(|part| part.kind() == Kind::TextBlock && !part.is_artwork()));
    let Some((own, parent)) = frame(scene, id).zip(scene.parent(id)).filter(|_| has_text) else {
        return carry(scene, id, canvas, change);
    };
    // It is mirrored back where it lands, all but the lines of its shapes.
    let mirrored = scene.transform_between(canvas, parent)? * change * scene.transform_between(id, canvas)?;
    place(scene, id, mirrored * scaling_about(own.center(), factor))?;
    for member in members {
        if let Some((line, bounds)) =
            scene.element(member)?.geometry().and_then(|line| Some((line.clone(), line.bounds()?)))
        {
            scene.edit(member)?.geometry(line.transformed(scaling_about(bounds.center(), factor)))?;
        }
    }
    Ok(())
}

/// Moves items among their siblings, keeping their own order.
#[doc(alias = "z-order")]
pub fn restack(scene: &mut Scene, items: &[ElementId], stacking: Stacking) -> Result<(), SceneError> {
    let mut items = movable(scene, items);
    let moving: FxHashSet<_> = items.iter().copied().collect();
    if matches!(stacking, Stacking::Forward | Stacking::Back) {
        items.reverse();
    }
    for id in items {
        let siblings = scene.children(scene.parent(id).unwrap_or(id));
        let stays = |sibling: &ElementId| !moving.contains(sibling);
        let (before, after) = (
            || siblings.clone().take_while(|&other| other != id).last(),
            || siblings.clone().skip_while(|&other| other != id).nth(1),
        );
        let swap = match stacking {
            Stacking::Forward => after().filter(stays).map(|next| (next, id)),
            Stacking::Backward => before().filter(stays).map(|previous| (id, previous)),
            _ => None,
        };
        drop(siblings);
        match (stacking, swap) {
            (Stacking::Front, _) => scene.bring_to_front(id)?,
            (Stacking::Back, _) => scene.send_to_back(id)?,
            (_, Some((behind, in_front))) => scene.move_behind(behind, in_front)?,
            _ => {}
        }
    }
    Ok(())
}
