//! The outlines of chosen items. Only those near the window have one, since a zoom gives each of them a new pen.

use glam::DAffine2;
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::{Geometry, LineJoin, Rect};
use silverpoint_scene::{Color, Element, ElementId, ElementRef, Scene, SceneError, StrokeUnits, backend};

use super::adorner::{ACCENT, Adorner, Rank};
use super::frame::frame;
use crate::routing::Ui;

/// In host units.
const WIDTH: f64 = 2.0;
/// How far round the window items are marked, as a share of its size.
const MARGIN: f64 = 0.125;

#[derive(Clone, Debug)]
pub(super) struct Highlight {
    adorner: Adorner,
    pub(super) color: Color,
    /// The box of each item's outline, in the canvas's coordinates.
    boxes: FxHashMap<ElementId, Option<Rect>>,
    marks: FxHashMap<ElementId, ElementId>,
    /// Where in the canvas items have marks; `None` for everywhere.
    covered: Option<Rect>,
}

impl Highlight {
    pub(super) fn new(canvas: ElementId) -> Self {
        let (boxes, marks) = Default::default();
        Self { adorner: Adorner::new(canvas, Rank::Highlight), color: ACCENT, boxes, marks, covered: None }
    }

    pub(super) fn canvas(&self) -> ElementId {
        self.adorner.canvas
    }

    pub(super) fn contains(&self, item: ElementId) -> bool {
        self.boxes.contains_key(&item)
    }

    /// Whether it is still where it was put, or has nothing to show.
    pub(super) fn is_whole(&self, scene: &Scene) -> bool {
        let has_marks = || self.marks.values().next().is_none_or(|&mark| scene.contains(mark));
        self.boxes.is_empty() || (self.adorner.is_whole(scene) && has_marks())
    }

    /// `chosen` has the same items as `items`.
    pub(super) fn set<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        items: &[ElementId],
        chosen: &FxHashSet<ElementId>,
    ) -> Result<(), SceneError> {
        self.boxes.retain(|item, _| chosen.contains(item));
        for &item in items {
            self.boxes.entry(item).or_insert_with(|| outline_box(ui, item));
        }
        let group = self.place(ui)?;
        let is_stale = |item: &_, mark: &mut _| !chosen.contains(item) || ui.parent(*mark) != group;
        for (_, mark) in self.marks.extract_if(is_stale).collect::<Vec<_>>() {
            // It is gone already if the group is.
            _ = ui.remove(mark);
        }
        let Some(group) = group else { return Ok(()) };
        self.cover_window(ui);
        items.iter().try_for_each(|&item| self.mark_if_near(ui, group, item))
    }

    /// Follows the view, and those of the items that have changed.
    pub(super) fn follow<S: 'static>(&mut self, ui: &mut Ui<S>, changed: &[ElementId]) -> Result<(), SceneError> {
        let Some(group) = self.place(ui)? else { return Ok(()) };
        for &item in changed {
            let Some(bounds) = self.boxes.get_mut(&item) else { continue };
            *bounds = outline_box(ui, item);
            match self.marks.get(&item) {
                Some(&mark) if ui.contains(mark) => trace(ui, item, mark)?,
                _ => _ = self.marks.remove(&item),
            }
            self.mark_if_near(ui, group, item)?;
        }
        if self.cover_window(ui) {
            let is_wrong = |(item, bounds): &(&ElementId, &_)| self.is_near(**bounds) != self.marks.contains_key(item);
            let wrong: Vec<_> = self.boxes.iter().filter(is_wrong).map(|(&item, _)| item).collect();
            wrong.into_iter().try_for_each(|item| self.mark_if_near(ui, group, item))?;
        }
        Ok(())
    }

    /// The group of the marks, which has the canvas's coordinates so that a pan changes none of them.
    fn place<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<Option<ElementId>, SceneError> {
        if self.boxes.is_empty() {
            return self.adorner.hide(ui).map(|()| None);
        }
        let to_host = ui.local_to_host(self.canvas())?;
        let group = self.adorner.show(ui, || [Element::canvas()])?[0];
        ui.edit(group)?.transform(to_host)?;
        Ok(Some(group))
    }

    /// Keeps what is covered a little larger than the window, and tells whether it changed.
    fn cover_window(&mut self, scene: &Scene) -> bool {
        let in_canvas =
            |size| Some(Rect::from_size(size).inflated(WIDTH).transformed(scene.host_to_local(self.canvas()).ok()?));
        let view = scene.host_size().and_then(in_canvas);
        let around = |view: Rect, share: f64| view.inflated(share * view.size().max_element());
        let suits = match (self.covered, view) {
            (Some(covered), Some(view)) => {
                covered.contains_rect(view) && around(view, 3.0 * MARGIN).contains_rect(covered)
            }
            (covered, view) => covered.is_none() && view.is_none(),
        };
        if !suits {
            self.covered = view.map(|view| around(view, MARGIN));
        }
        !suits
    }

    fn is_near(&self, bounds: Option<Rect>) -> bool {
        self.covered.is_none_or(|covered| bounds.is_some_and(|bounds| bounds.intersects(covered)))
    }

    fn mark_if_near(&mut self, scene: &mut Scene, group: ElementId, item: ElementId) -> Result<(), SceneError> {
        if !self.boxes.get(&item).is_some_and(|&bounds| self.is_near(bounds)) {
            let mark = self.marks.remove(&item).filter(|&mark| scene.contains(mark));
            return mark.map_or(Ok(()), |mark| scene.remove(mark));
        }
        if !self.marks.contains_key(&item) {
            let pen = Element::path(Geometry::default()).stroke(self.color).stroke_thickness(WIDTH);
            let mark = scene.add_to(group, pen.stroke_units(StrokeUnits::Host).line_join(LineJoin::Round))?;
            self.marks.insert(item, mark);
            trace(scene, item, mark)?;
        }
        Ok(())
    }
}

/// The item's line if it is one shape to the pointer, and otherwise its frame, with the way to the canvas.
fn outline(scene: &Scene, item: ElementId) -> Option<(Geometry, DAffine2)> {
    let element = scene.get(item)?;
    let parts = scene.children(item).filter_map(|id| scene.get(id)).filter(|part| part.allows_hits());
    let parts: Vec<_> = parts.take(2).collect();
    let only_part = parts.first().copied().filter(|_| parts.len() == 1 && element.fill().is_none());
    let (line, to_item) = match only_part.and_then(|part| Some((line_of(part)?, part.local_to_parent()))) {
        Some(of_part) => of_part,
        None => (line_of(element).or_else(|| frame(scene, item).map(Geometry::rect))?, DAffine2::IDENTITY),
    };
    Some((line, element.local_to_parent() * to_item))
}

fn outline_box(scene: &Scene, item: ElementId) -> Option<Rect> {
    let (line, to_canvas) = outline(scene, item)?;
    Some(line.bounds()?.transformed(to_canvas))
}

fn trace(scene: &mut Scene, item: ElementId, mark: ElementId) -> Result<(), SceneError> {
    let (visibility, (line, to_canvas)) = (scene.element(item)?.visibility(), outline(scene, item).unzip());
    scene.edit(mark)?.geometry(line)?.transform(to_canvas.unwrap_or_default())?.visibility(visibility).map(drop)
}

/// What a shape's fill reaches and its pen follows.
fn line_of(element: ElementRef<'_>) -> Option<Geometry> {
    let content = element.kind().is_shape().then(|| backend::content(element))?;
    content.fill.map(|fill| fill.geometry).or_else(|| Some(content.stroke?.geometry.as_stroke()?.0.clone()))
}
