//! Drawing freehand.

use glam::DVec2;
use silverpoint_geometry::{Geometry, Segment};
use silverpoint_scene::{Color, ElementId, Scene, SceneError};

use super::frame::mean_scale;
use super::gesture::{Gesture, Progress};
use super::ink;
use super::item::Role;
use crate::error::Result;
use crate::input::{Event, On, PointerKind};
use crate::routing::Ui;

/// On screen: how far the pointer moves for a new point, and the share of the way to it that the nib goes.
const LEAST_STEP: f64 = 1.5;
const FOLLOWING: f64 = 0.6;
/// The widths of two stretches that follow each other differ by this factor, which the eye does not see.
const WIDTH_STEP: f64 = 1.08;

/// Draws a smooth line along a drag, or a dot for a click, as one item. Escape cancels.
///
/// Under a stylus it is from 0.3 to 1.7 times its width, by the pressure. A translucent one does not darken where it
/// crosses itself. One more point costs the same in a long stroke as in a short one.
#[derive(Clone, Debug)]
pub struct Pen {
    /// The colour of the next stroke.
    pub color: Color,
    /// Its width, in the units of the canvas.
    pub width: f64,
    canvas: ElementId,
    stroke: Option<(Gesture, Stroke)>,
}

#[derive(Clone, Debug)]
struct Stroke {
    ink: ElementId,
    /// The stretch that grows, its width, and where it ends: half way between the last two places of the nib.
    stretch: ElementId,
    width: f64,
    end: DVec2,
    nib: DVec2,
    pointer: DVec2,
}

impl Pen {
    /// A black one of width 3, for `canvas`.
    pub fn new(canvas: ElementId) -> Self {
        Self { color: Color::BLACK, width: 3.0, canvas, stroke: None }
    }

    /// Acts on an event of the scene. It returns a stroke that it has just finished in `parent`, and leaves that step of
    /// undo for you to end.
    pub fn handle<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        parent: ElementId,
    ) -> Result<Option<ElementId>> {
        let pressure = event.pressure().filter(|_| event.pointer_kind() == PointerKind::Pen);
        let (color, width) =
            (self.color.with_alpha(u8::MAX), self.width * pressure.map_or(1.0, |pressure| 0.3 + 1.4 * pressure));
        let Some((gesture, stroke)) = &mut self.stroke else {
            let Some(gesture) = Gesture::over(ui, event, self.canvas) else { return Ok(None) };
            let start = ui.transform_between(self.canvas, parent)?.transform_point2(gesture.anchor);
            let ink = ui.add_to(
                parent,
                Role::Ink
                    .canvas()
                    .opacity(f64::from(self.color.a) / 255.0)
                    .child(ink::stretch_from(start, color, width)),
            )?;
            let stretch = ui.children(ink).next().unwrap_or(ink);
            self.stroke =
                Some((gesture.at_once(), Stroke { ink, stretch, width, end: start, nib: start, pointer: start }));
            return Ok(None);
        };
        let kept = match if ui.contains(stroke.stretch) { gesture.follow_tool(ui, event) } else { Progress::Cancelled }
        {
            Progress::Moved(point) if event.kind() == On::Move => {
                stroke.pointer = ui.transform_between(self.canvas, stroke.ink)?.transform_point2(point);
                if stroke.pointer.distance(stroke.nib) * mean_scale(ui.local_to_host(stroke.ink)?) >= LEAST_STEP {
                    stroke.go_on(ui, color, width)?;
                }
                return Ok(None);
            }
            Progress::Moved(_) | Progress::Unchanged => return Ok(None),
            Progress::Finished => {
                stroke.extend(ui, Segment::Quad { control: stroke.nib, end: stroke.pointer })?;
                Some(stroke.ink)
            }
            Progress::Cancelled => {
                ui.cancel_undo_step();
                _ = ui.remove(stroke.ink);
                None
            }
        };
        self.stroke = None;
        Ok(kept)
    }
}

impl Stroke {
    fn go_on(&mut self, scene: &mut Scene, color: Color, wanted: f64) -> Result<(), SceneError> {
        if !(1.0 / WIDTH_STEP..=WIDTH_STEP).contains(&(wanted / self.width)) && self.width > 0.0 {
            self.width = wanted.clamp(self.width / WIDTH_STEP, self.width * WIDTH_STEP);
            self.stretch = scene.add_to(self.ink, ink::stretch_from(self.end, color, self.width))?;
        }
        let control = self.nib;
        self.nib = control.lerp(self.pointer, FOLLOWING);
        self.extend(scene, Segment::Quad { control, end: control.midpoint(self.nib) })
    }

    fn extend(&mut self, scene: &mut Scene, segment: Segment) -> Result<(), SceneError> {
        self.end = segment.end();
        let line =
            scene.element(self.stretch)?.geometry().map_or_else(Geometry::default, |line| line.extended([segment]));
        scene.edit(self.stretch)?.geometry(line).map(drop)
    }
}
