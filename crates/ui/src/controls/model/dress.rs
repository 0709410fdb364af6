//! Bringing what has come into a scene to life, with or without a `Ui`.

use rustc_hash::FxHashSet;
use silverpoint_scene::backend::{self, Dress, Dresser, Standing, Tier};
use silverpoint_scene::{ElementId, Scene};

use super::class::Class;
use super::{Look, binding, migration, parts, template};
use crate::error::Result;

static DRESS: Dress = dress;
pub(crate) const DRESSER: Dresser = Dresser::new(&DRESS);

/// The data of a control that has been refreshed: which element it then was, since a copy has its data too.
#[derive(Clone, Copy)]
struct Dressed(ElementId);

/// Errors are left for the `Ui`, which refreshes every new control again.
fn dress(scene: &mut Scene, top: ElementId) {
    crate::controls::catalogue::publish();
    // Parts that a control adds are dressed as they come in, so only what is here now is gone over.
    let all: Vec<_> = scene.subtree(top).collect();
    for &id in &all {
        if let Some(class) = Class::at(scene, id) {
            _ = migration::bring_up_to_date(scene, id, class);
        }
    }
    for &id in &all {
        // Its own bindings come first, and may give it its template or its items.
        binding::evaluate_once(scene, id);
        if let Some(class) = Class::at(scene, id) {
            _ = refresh(scene, id, class);
        }
    }
    // One may have read an element that came after it.
    for &id in &all {
        if binding::evaluate_once(scene, id)
            && let Some(class) = Class::at(scene, id)
        {
            _ = refresh(scene, id, class);
        }
    }
    // A control may have given values to those among its parts since they came in.
    let old: FxHashSet<_> = all.into_iter().collect();
    let made = scene.subtree(top).filter(|id| !old.contains(id));
    for (id, class) in made.filter_map(|id| Some((id, Class::at(scene, id)?))).collect::<Vec<_>>() {
        _ = refresh(scene, id, class);
    }
}

/// Brings a control's parts and looks in line with its state, its styles and the theme.
pub(crate) fn refresh(scene: &mut Scene, id: ElementId, class: &'static Class) -> Result {
    let frame = if class.role.is_empty() { (class.frame)() } else { (class.frame)().property("role", class.role) };
    if scene.element(id)?.data().is_none_or(|&Dressed(dressed)| dressed != id) {
        scene.edit(id)?.data(class).data(Dressed(id));
        backend::restyle(scene, id, Tier::Look, frame.clone())?;
    }
    if parts::has_standing(scene, id, Standing::CONTROL) {
        template::wear(scene, id, class)?;
    }
    let mut look = Look::new(scene, id, frame);
    let shown = parts::allow_missing((class.show)(&mut look));
    look.hand_out(true).and(shown)
}
