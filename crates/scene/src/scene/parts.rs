//! Telling what an author put in a scene from what its controls have added.

use std::sync::Arc;

use super::{ElementRef, Scene};
use crate::element::{Dresser, Marks, Standing, Trigger};
use crate::value::{Binding, ElementId};

/// What a [`Dresser`] calls, with the top of the subtree that has come in.
pub type Dress = fn(&mut Scene, ElementId);

impl Dresser {
    /// Has `dress` called once for each subtree that comes into a scene with this in it.
    pub const fn new(dress: &'static Dress) -> Self {
        Self(dress)
    }
}

impl Scene {
    pub(super) fn dress(&mut self, top: ElementId, dresser: Option<Dresser>) {
        if let Some(dress) = dresser.and_then(|dresser| dresser.0.downcast_ref::<Dress>()) {
            self.without_undo(|scene| dress(scene, top));
        }
    }
}

/// What the element is to the controls.
#[inline]
pub fn standing(element: ElementRef<'_>) -> Standing {
    element.node.settings.standing_flags()
}

/// What belongs to the element without being one of its children.
pub fn asides(scene: &Scene, id: ElementId) -> impl Iterator<Item = ElementId> + use<'_> {
    scene.model.tree.children(id).filter(|&child| scene.model.tree.nodes[child].is(Marks::ASIDE))
}

/// The children and asides that an author gave the element, wherever among its parts a control has put them.
pub fn authored_children(scene: &Scene, id: ElementId) -> impl Iterator<Item = ElementRef<'_>> + use<'_> {
    let mut open = vec![scene.model.tree.children(id)];
    std::iter::from_fn(move || {
        loop {
            let is_in_part = open.len() > 1;
            match open.last_mut()?.next().and_then(|child| scene.get(child)) {
                None => drop(open.pop()),
                Some(child) if standing(child).any(Standing::GENERATED) || (is_in_part && child.is_transient()) => {}
                Some(child) if standing(child).any(Standing::PART) => open.push(scene.model.tree.children(child.id)),
                child => return child,
            }
        }
    })
}

/// What goes into a copy of the element. A part has nothing to get its own parts from again, so they are copied.
pub(super) fn copied_children<'a>(element: ElementRef<'a>) -> Box<dyn Iterator<Item = ElementRef<'a>> + 'a> {
    let (scene, standing) = (element.scene, standing(element));
    if standing.any(Standing::PART) && !standing.any(Standing::CONTROL) {
        Box::new(scene.model.tree.children(element.id).filter_map(|child| scene.get(child)))
    } else {
        Box::new(authored_children(scene, element.id))
    }
}

/// The element's own triggers.
pub fn triggers(element: ElementRef<'_>) -> &[Trigger] {
    element.node.settings.triggers().unwrap_or_default()
}

/// The element's own bindings, by the names of their properties.
pub fn bindings(element: ElementRef<'_>) -> &[(Arc<str>, Binding)] {
    element.node.settings.bindings().unwrap_or_default()
}

/// Sets the dresser of what comes in with a class, a style or a binding, and with no dresser of its own.
pub fn set_dresser(scene: &mut Scene, dresser: Dresser) {
    scene.dresser = Some(dresser);
}
