//! Drawing a connector with the pointer.

use glam::DVec2;
use silverpoint_geometry::Geometry;
use silverpoint_scene::{Color, Cursor, Element, ElementId, SceneError};

use super::ends::{self, PORTS};
use super::{Anchor, Connector, pull_end};
use crate::editor::adorner::{ACCENT, Adorner, Rank, belongs_to};
use crate::editor::frame::{frame_in, mean_scale};
use crate::editor::gesture::{Gesture, Progress};
use crate::error::Result;
use crate::input::{Event, On, PointerButton};
use crate::routing::Ui;

/// On screen: how far the dots are from their item, and how near the pointer must be for them to show.
const OFFSET: f64 = 20.0;
const RANGE: f64 = 34.0;
/// Round an item that is smaller than this on screen they would cover the neighbours.
const LEAST_SIZE: f64 = 36.0;

/// Makes a [`Connector`] of a drag: from anywhere, or from the dots that it shows round the item near the pointer.
///
/// An end that is dropped on an element holds its outline, and one on the middle of a side that port. Escape cancels.
#[derive(Clone, Debug)]
pub struct Wire {
    /// What it makes.
    pub connector: Connector,
    dots: Adorner,
    near: Option<ElementId>,
    /// Where it starts, and the connector once the drag is one.
    pulling: Option<(Gesture, Option<Anchor>, Option<ElementId>)>,
}

impl Wire {
    /// One for the items of `canvas`.
    pub fn new(canvas: ElementId) -> Self {
        Self { connector: Connector::default(), dots: Adorner::new(canvas, Rank::Ports), near: None, pulling: None }
    }

    /// Acts on an event of the scene, where any drag draws. It returns a connector that it has just added to `parent`,
    /// and leaves that step of undo for you to end.
    pub fn handle<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        parent: ElementId,
    ) -> Result<Option<ElementId>> {
        let canvas = self.dots.canvas;
        if self.pulling.is_none() {
            self.pulling = Gesture::over(ui, event, canvas).map(|gesture| {
                let start = ends::anchor_at(ui, canvas, gesture.anchor, None);
                (gesture, start, None)
            });
        }
        self.show_dots(ui, false)?;
        Ok(self.keep_pulling(ui, event, parent)?)
    }

    /// As [`handle`](Self::handle), where only a drag from a dot draws. Feed it before the handles and the selection.
    pub fn handle_dots<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        parent: ElementId,
    ) -> Result<Option<ElementId>> {
        let is_on_dot = ui.parent(event.source()) == Some(self.dots.id());
        if self.pulling.is_none() && is_on_dot && Gesture::is_offered(event, PointerButton::Primary) {
            self.pulling = Gesture::over(ui, event, self.dots.canvas)
                .map(|gesture| (gesture, self.near.map(Anchor::Outline), None));
        }
        if matches!(event.kind(), On::Move | On::Leave | On::Edited | On::Press | On::CaptureLost) {
            self.show_dots(ui, true)?;
        }
        Ok(self.keep_pulling(ui, event, parent)?)
    }

    /// Takes the dots away, for when it is no longer fed.
    pub fn hide_dots<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), SceneError> {
        self.show_dots(ui, false)
    }

    fn show_dots<S: 'static>(&mut self, ui: &mut Ui<S>, is_wanted: bool) -> Result<(), SceneError> {
        let (canvas, hovered) = (self.dots.canvas, ui.pointer.hovered.first().copied().unwrap_or(ui.root()));
        let is_over = belongs_to(ui, canvas, hovered) || ui.ancestry(canvas).any(|id| id == hovered);
        let pointer = ui
            .pointer_in(canvas)
            .filter(|_| is_wanted && is_over && ui.captor().is_none() && ui.text_input_area().is_none());
        let stays = pointer.is_some() && ui.is_hovered(self.dots.id());
        self.near = self.near.filter(|_| stays).or_else(|| ends::target_at(ui, canvas, pointer?, RANGE, None));
        let places = self.near.and_then(|item| {
            let to_host = ui.local_to_host(canvas).ok()?;
            frame_in(ui, item, canvas)
                .filter(|frame| frame.size().max_element() * mean_scale(to_host) >= LEAST_SIZE)?;
            let place = |(point, outwards)| {
                to_host.transform_point2(point) + to_host.transform_vector2(outwards).normalize_or_zero() * OFFSET
            };
            PORTS.into_iter().map(|share| ends::port(ui, canvas, item, share).map(place)).collect::<Option<Vec<_>>>()
        });
        let Some(places) = places else { return self.dots.hide(ui) };
        let dot = Element::path(Geometry::ellipse(DVec2::ZERO, (4.5, 4.5)))
            .stroke(Color::WHITE)
            .stroke_thickness(1.5)
            .cursor(Cursor::Crosshair);
        for (dot, place) in self.dots.show(ui, || vec![dot; PORTS.len()])?.into_iter().zip(places) {
            let color = ACCENT.mix(Color::WHITE, if ui.is_hovered(dot) { 0.0 } else { 0.4 });
            ui.edit(dot)?.position(place)?.fill(color)?;
        }
        Ok(())
    }

    fn keep_pulling<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        parent: ElementId,
    ) -> Result<Option<ElementId>, SceneError> {
        let Some((gesture, start, made)) = &mut self.pulling else { return Ok(None) };
        let canvas = self.dots.canvas;
        let is_lost = made.is_some_and(|id| !ui.contains(id))
            || !ui.contains(parent)
            || start.and_then(Anchor::element).is_some_and(|id| !ui.contains(id));
        let kept = match (if is_lost { Progress::Cancelled } else { gesture.follow_tool(ui, event) }, *made) {
            (Progress::Unchanged, _) => return Ok(None),
            (Progress::Moved(point), _) => {
                let free = Anchor::Point(ui.transform_between(canvas, parent)?.transform_point2(gesture.anchor));
                let id = made.map_or_else(
                    || {
                        self.connector
                            .add(ui, parent, start.unwrap_or(free), free)
                            .or_else(|_| self.connector.add(ui, parent, free, free))
                    },
                    Ok,
                )?;
                *made = Some(id);
                return pull_end(ui, canvas, id, 1, point, false).map(|()| None);
            }
            (Progress::Finished, Some(id)) => {
                ui.pointer_in(canvas).map_or(Ok(()), |point| pull_end(ui, canvas, id, 1, point, true))?;
                Some(id)
            }
            _ => {
                ui.cancel_undo_step();
                // Without undo it is still there.
                made.filter(|&id| ui.contains(id)).map_or(Ok(()), |id| ui.remove(id))?;
                None
            }
        };
        self.pulling = None;
        Ok(kept)
    }
}
