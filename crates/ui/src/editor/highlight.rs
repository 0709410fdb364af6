//! The outlines of chosen items. Only those near the window have one, since a zoom gives each of them a new pen.

use glam::DAffine2;
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::{Geometry, LineCap, LineJoin, Rect};
use silverpoint_scene::backend::{self, Area};
use silverpoint_scene::{
    Brush, Color, Element, ElementId, ElementRef, Kind, Scene, SceneError, StrokeUnits, Visibility,
};

use super::adorner::{ACCENT, Adorner, Rank};
use super::frame::{frame, mean_scale};
use super::item::Role;
use crate::routing::Ui;

/// In host units.
const WIDTH: f64 = 2.0;
/// What shows of a mark on each side of a stroke.
const RIM: f64 = 1.5;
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
    /// The size of a unit of the canvas on screen, when the marks were traced.
    zoom: f64,
}

impl Highlight {
    pub(super) fn new(canvas: ElementId) -> Self {
        let (boxes, marks) = Default::default();
        Self { adorner: Adorner::new(canvas, Rank::Highlight), color: ACCENT, boxes, marks, covered: None, zoom: 1.0 }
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
        let canvas = self.canvas();
        for &item in items {
            self.boxes.entry(item).or_insert_with(|| outline_box(ui, canvas, item));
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
        let canvas = self.canvas();
        for &item in changed {
            let Some(bounds) = self.boxes.get_mut(&item) else { continue };
            *bounds = outline_box(ui, canvas, item);
            match self.marks.get(&item) {
                Some(&mark) if ui.contains(mark) && ui.contains(item) => self.trace(ui, item, mark)?,
                Some(&mark) if ui.contains(mark) => {}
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
        if std::mem::replace(&mut self.zoom, mean_scale(to_host)) != self.zoom {
            for (&item, &mark) in &self.marks {
                if ui.children(mark).nth(1).and_then(|copy| ui.get(copy)?.geometry()).is_some() {
                    self.trace(ui, item, mark)?;
                }
            }
        }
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
            let rim = Element::path(Geometry::default())
                .stroke(self.color)
                .stroke_units(StrokeUnits::Host)
                .line_join(LineJoin::Round);
            let mark = scene
                .add_to(group, Element::canvas().children([rim.caps(LineCap::Round), Element::new(Kind::Path)]))?;
            self.marks.insert(item, mark);
            self.trace(scene, item, mark)?;
        }
        Ok(())
    }

    /// A mark runs along the item's line. Where the item has a stroke there, the mark is wider and that lies over it.
    fn trace(&self, scene: &mut Scene, item: ElementId, mark: ElementId) -> Result<(), SceneError> {
        let is_shown =
            scene.ancestry(item).filter_map(|id| scene.get(id)).all(|it| it.visibility() == Visibility::Visible);
        let Outline { line, to_canvas, stroke } = Outline::of(scene, self.canvas(), item).unwrap_or_default();
        let own_width = stroke
            .as_ref()
            .and_then(|stroke| stroke.pen_thickness)
            .map(|width| width * mean_scale(to_canvas) * self.zoom);
        let width = own_width.map_or(WIDTH, |own| own + 2.0 * RIM);
        let visibility = if is_shown && width.is_finite() { Visibility::Visible } else { Visibility::Collapsed };
        scene.edit(mark)?.transform(to_canvas)?.visibility(visibility)?;
        let [Some(rim), Some(copy)] = [0, 1].map(|index| scene.children(mark).nth(index)) else { return Ok(()) };
        scene.edit(rim)?.geometry(line)?.stroke_thickness(width.min(f64::MAX))?;
        let (area, brush) = stroke.map(|stroke| (stroke.geometry, stroke.brush)).unzip();
        scene.edit(copy)?.geometry(area)?.fill(brush).map(drop)
    }
}

#[derive(Default)]
struct Outline {
    line: Geometry,
    to_canvas: DAffine2,
    /// The item's own along that line, if it is of one opaque colour.
    stroke: Option<Area>,
}

impl Outline {
    /// The item's line if it is one shape to the pointer, and otherwise its frame.
    fn of(scene: &Scene, canvas: ElementId, item: ElementId) -> Option<Self> {
        let element = scene.get(item)?;
        let parts = scene.children(item).filter_map(|id| scene.get(id)).filter(|part| part.allows_hits());
        let parts: Vec<_> = parts.take(if Role::of(element) == Some(Role::Connector) { 1 } else { 2 }).collect();
        let only_part = parts.first().copied().filter(|_| parts.len() == 1 && element.fill().is_none());
        let around = || Some(Self { line: Geometry::rect(frame(scene, item)?), ..Self::default() });
        let own = only_part.and_then(|part| Some(Self { to_canvas: part.local_to_parent(), ..Self::of_shape(part)? }));
        let own = own.or_else(|| Self::of_shape(element)).or_else(around)?;
        Some(Self { to_canvas: scene.transform_between(item, canvas).ok()? * own.to_canvas, ..own })
    }

    fn of_shape(element: ElementRef<'_>) -> Option<Self> {
        let content = element.kind().is_shape().then(|| backend::content(element))?;
        let followed = content.stroke.as_ref().and_then(|stroke| stroke.geometry.as_stroke());
        let followed = followed.filter(|&(.., since)| since == DAffine2::IDENTITY).map(|(line, ..)| line.clone());
        let is_opaque = |stroke: &Area| matches!(stroke.brush, Brush::Solid { color, .. } | Brush::Themed { color, .. } if color.a == u8::MAX);
        let stroke = content.stroke.clone().filter(|stroke| followed.is_some() && is_opaque(stroke));
        let line = followed
            .or(content.fill.map(|fill| fill.geometry))
            .or_else(|| Some(content.stroke?.geometry.as_stroke()?.0.clone()))?;
        Some(Self { line, to_canvas: DAffine2::IDENTITY, stroke })
    }
}

fn outline_box(scene: &Scene, canvas: ElementId, item: ElementId) -> Option<Rect> {
    let outline = Outline::of(scene, canvas, item)?;
    Some(outline.line.bounds()?.transformed(outline.to_canvas))
}
