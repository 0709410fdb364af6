//! Resizing and turning an element with the pointer.

use silverpoint_scene::{Color, ElementId, SceneError, backend};

use super::Snapping;
use super::adorner::{ACCENT, Adorner, Rank};
use super::frame::frame;
use super::gesture::{Gesture, Progress};
use super::grips::{Grip, show_grips};
use super::pose::Pose;
use super::reshape::Hold;
use crate::error::Result;
use crate::input::{Event, PointerButton};
use crate::routing::Ui;

const DEFAULT_ANGLE_STEP: f64 = 15.0;

/// Grips around one element to resize it and to turn it about its middle. They keep their size on screen.
///
/// The opposite side stays in place, however the element and its parents are transformed. Shift keeps its proportions,
/// or turns it in steps. One drag is one undo step, and Escape cancels it. An element that fills its box gets a new
/// width and height, within its own limits. An outlined path gets a new line and keeps its pen, and the rest is scaled.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Handles, Harness, Ui};
/// let mut ui = Ui::<Handles>::new("Slide", (400.0, 300.0));
/// let slide = ui.add(Element::canvas())?;
/// let photo = ui.add_to(slide, Element::rectangle(100.0, 60.0).position((50.0, 50.0)).fill(Color::GRAY))?;
/// ui.observe(None, move |handles, ui, event| handles.handle(ui, event, photo));
///
/// let mut test = Harness::new(App::new(ui, Handles::new(slide)))?;
/// test.drag((150.0, 110.0), (200.0, 150.0))?;
/// assert_eq!(test.ui.element(photo)?.actual_size(), (150.0, 100.0).into());
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Handles {
    adorner: Adorner,
    snapping: Option<Snapping>,
    color: Color,
    angle_step: f64,
    holding: Option<Hold>,
}

impl Handles {
    /// Handles for elements within `canvas`, drawn just in front of it.
    pub fn new(canvas: ElementId) -> Self {
        let adorner = Adorner::new(canvas, Rank::Handles);
        Self { adorner, snapping: None, color: ACCENT, angle_step: DEFAULT_ANGLE_STEP, holding: None }
    }

    /// Snaps the sides that move, where the element is upright in the snapping's canvas.
    #[must_use]
    pub fn snapping(self, snapping: Snapping) -> Self {
        Self { snapping: Some(snapping), ..self }
    }

    /// Sets the colour of the grips.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the steps in which Shift turns, unless that is not positive and finite. The default is 15°.
    #[must_use]
    pub fn angle_step_degrees(self, step: f64) -> Self {
        Self { angle_step: if step > 0.0 && step.is_finite() { step } else { self.angle_step }, ..self }
    }

    /// Acts on an event of the scene, and keeps the grips around `target`; for `None` it hides them.
    pub fn handle<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        target: impl Into<Option<ElementId>>,
    ) -> Result {
        let target = target.into();
        if self.holding.is_some() {
            self.keep_holding(ui, event)?;
        } else if Gesture::is_offered(event, PointerButton::Primary) {
            self.holding = target.and_then(|target| self.take_hold(ui, event, target));
        }
        let target = self.holding.as_ref().map(|hold| hold.pose.id).or(target);
        Ok(self.surround(ui, target)?)
    }

    fn take_hold<S: 'static>(&self, ui: &mut Ui<S>, press: &mut Event, target: ElementId) -> Option<Hold> {
        let pressed = ui.get(press.source()).filter(|pressed| pressed.parent() == Some(self.adorner.id()))?;
        let (grip, pose, frame) = (*pressed.data::<Grip>()?, Pose::of(ui, target)?, frame(ui, target)?);
        let gesture = Gesture::begin(ui, press, pose.parent, press.source())?;
        ui.end_undo_step();
        Some(Hold { gesture, grip, pose, frame })
    }

    fn keep_holding<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
        let Some(hold) = &mut self.holding else { return Ok(()) };
        let progress = if hold.pose.holds(ui) { hold.gesture.follow(ui, event) } else { Progress::Finished };
        match progress {
            Progress::Unchanged => return Ok(()),
            Progress::Moved(pointer) => return hold.pull(ui, pointer, self.angle_step, self.snapping.as_mut()),
            Progress::Finished => ui.end_undo_step(),
            Progress::Cancelled => Pose::cancel(ui, std::slice::from_ref(&hold.pose))?,
        }
        self.holding = None;
        self.snapping.as_ref().map_or(Ok(()), |snapping| snapping.hide_guides(ui))
    }

    fn surround<S: 'static>(&mut self, ui: &mut Ui<S>, target: Option<ElementId>) -> Result<(), SceneError> {
        let placed = |id| Some((frame(ui, id)?, backend::invert(ui.host_to_local(id).ok()?)?));
        let target = target.filter(|&id| id != ui.root() && ui.is_active(id) && ui.contains(self.adorner.canvas));
        let Some((frame, to_host)) = target.and_then(placed) else { return self.adorner.hide(ui) };
        show_grips(ui, &mut self.adorner, frame, to_host, self.color)
    }
}
