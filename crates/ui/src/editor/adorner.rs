//! What a part draws over the canvas that it works on.

use silverpoint_scene::{Color, Element, ElementId, Layers, Scene, SceneError};

use super::frame::Viewport;
use super::item::{has_lock, is_locked};
use crate::input::Event;
use crate::routing::Ui;

/// The colour of highlights and handles until they are given another.
pub(super) const ACCENT: Color = Color::hex(0x3B82F6);

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Rank {
    Highlight,
    Band,
    Guides,
    Ports,
    Handles,
}

/// Marks an adorner's element.
#[derive(Clone)]
struct Adorns(ElementId, Rank);

/// A transient canvas in host coordinates, just in front of the one that it adorns.
///
/// As that one's sibling it is clipped with it and stays behind the toolbars, yet is none of its content.
#[derive(Clone, Debug)]
pub(super) struct Adorner {
    pub(super) canvas: ElementId,
    rank: Rank,
    id: ElementId,
    parts: Vec<ElementId>,
}

impl Adorner {
    pub(super) fn new(canvas: ElementId, rank: Rank) -> Self {
        Self { canvas, rank, id: ElementId::default(), parts: Vec::new() }
    }

    /// Its element, which is in no scene while it is hidden.
    pub(super) fn id(&self) -> ElementId {
        self.id
    }

    /// Adds it with `parts` unless it is there already, and returns its children.
    ///
    /// If anybody has added to it, taken from it or moved it, it is made afresh.
    pub(super) fn show<S: 'static, I: IntoIterator<Item = Element>>(
        &mut self,
        ui: &mut Ui<S>,
        parts: impl FnOnce() -> I,
    ) -> Result<Vec<ElementId>, SceneError> {
        if !self.is_whole(ui) {
            self.hide(ui)?;
            let takes_pointer = self.rank >= Rank::Ports;
            let layers = if takes_pointer { Layers::POINTER } else { Layers::NONE };
            let group = Element::canvas().transient().data(Adorns(self.canvas, self.rank)).layers(layers);
            self.id = self.insert(ui, group.hit_testable(takes_pointer).children(parts()))?;
            self.parts = ui.children(self.id).collect();
        }
        ui.align_with_host(self.id)?;
        Ok(self.parts.clone())
    }

    /// Whether it is shown, where it belongs and with the parts that it was given.
    pub(super) fn is_whole(&self, scene: &Scene) -> bool {
        let home = scene.parent(self.canvas).unwrap_or(self.canvas);
        scene.parent(self.id) == Some(home) && scene.children(self.id).eq(self.parts.iter().copied())
    }

    pub(super) fn hide(&self, scene: &mut Scene) -> Result<(), SceneError> {
        // A canvas that somebody has moved in here must not go with it.
        let can_go = scene.contains(self.id) && scene.ancestry(self.canvas).all(|above| above != self.id);
        if can_go { scene.remove(self.id) } else { Ok(()) }
    }

    fn insert(&self, scene: &mut Scene, group: Element) -> Result<ElementId, SceneError> {
        let canvas = scene.element(self.canvas)?;
        let Some(parent) = canvas.parent() else {
            return scene.add(group.z_index(i32::MAX - 1 - (Rank::Handles as i32 - self.rank as i32)));
        };
        let is_behind = |id| adorned(scene, id).is_some_and(|&Adorns(_, rank)| rank <= self.rank);
        let next = scene.children(parent).skip_while(|&id| id != self.canvas).skip(1).find(|&id| !is_behind(id));
        let group = group.z_index(canvas.z_index());
        let id = scene.add_to(parent, group)?;
        next.map_or(Ok(()), |next| scene.move_behind(id, next)).map(|()| id)
    }
}

fn adorned(scene: &Scene, id: ElementId) -> Option<&Adorns> {
    scene.get(id)?.data()
}

/// Whether a pointer event is on the canvas, on what adorns it, or on the background that shows through it.
pub(super) fn is_over(scene: &Scene, canvas: ElementId, event: &Event) -> bool {
    belongs_to(scene, canvas, event.source()) || is_on_background(scene, canvas, event)
}

/// Whether the element is in the canvas, or in what adorns it.
pub(super) fn belongs_to(scene: &Scene, canvas: ElementId, id: ElementId) -> bool {
    let belongs = |id| id == canvas || adorned(scene, id).is_some_and(|&Adorns(adorned, _)| adorned == canvas);
    scene.contains(canvas) && scene.ancestry(id).any(belongs)
}

/// Whether a pointer event is on the canvas itself, or on an ancestor within the viewport.
fn is_on_background(scene: &Scene, canvas: ElementId, event: &Event) -> bool {
    scene.ancestry(canvas).any(|id| id == event.source())
        && Viewport::of(scene, canvas).is_none_or(|viewport| viewport.contains(event.position()))
}

/// What a pointer event is on, once it has passed through all that is locked.
pub(super) fn reached<S: 'static>(ui: &Ui<S>, event: &Event) -> Option<ElementId> {
    if !is_locked(ui, event.source()) {
        return Some(event.source());
    }
    let is_free = |id| ui.get(id).is_some_and(|element| !has_lock(element));
    ui.query().layers(Layers::POINTER).filter(&is_free).topmost_at(event.position())
}
