//! Resizing and turning elements with the pointer.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, ElementId, Kind, Scene, SceneError, backend};

use super::adorner::{ACCENT, Adorner, Rank};
use super::frame::{frame, frame_around};
use super::gesture::{Gesture, Progress};
use super::grips::{Grip, Gripped, show_grips};
use super::item::{Role, movable};
use super::pose::Pose;
use super::reshape::{Pull, Rules};
use super::{Snapping, connector, vertices};
use crate::error::Result;
use crate::input::{Event, On, PointerButton};
use crate::routing::Ui;

const DEFAULT_ANGLE_STEP: f64 = 15.0;

/// Grips around one element or several, to resize them and to turn them about their middle. They keep their size on screen.
///
/// The opposite side stays in place, however the element and its parents are transformed. Shift keeps its proportions,
/// or turns it in steps. One drag is one undo step, and Escape cancels it. An element that fills its box gets a new
/// width and height, within its own limits. An outlined path gets a new line and keeps its pen, text wraps anew, a group
/// does that to its members, and the rest is scaled.
///
/// A line and a connector have a grip at each end in place of the box. A path of under 64 segments has one at each
/// corner too, and after a double click only those.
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
    rules: Rules,
    holding: Option<Hold>,
    /// The path that has been double-clicked.
    opened: Option<ElementId>,
    /// What the grips were last put around, and the scene's revision then.
    shown: (Vec<ElementId>, u64),
}

#[derive(Clone, Debug)]
struct Hold {
    gesture: Gesture,
    pull: Pull,
    poses: Vec<Pose>,
}

impl Handles {
    /// Handles for elements within `canvas`, drawn just in front of it.
    pub fn new(canvas: ElementId) -> Self {
        let adorner = Adorner::new(canvas, Rank::Handles);
        let rules = Rules {
            angle_step: DEFAULT_ANGLE_STEP,
            keeps_aspect: false,
            can_turn: true,
            least: DVec2::ZERO,
            most: DVec2::INFINITY,
        };
        Self { adorner, snapping: None, color: ACCENT, rules, holding: None, opened: None, shown: Default::default() }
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
    pub fn angle_step_degrees(mut self, step: f64) -> Self {
        self.rules.angle_step = if step > 0.0 && step.is_finite() { step } else { self.rules.angle_step };
        self
    }

    /// Has every resize keep the proportions, as Shift does.
    #[must_use]
    pub fn keep_aspect(mut self, keeps_aspect: bool) -> Self {
        self.rules.keeps_aspect = keeps_aspect;
        self
    }

    /// Sets whether there is a grip that turns.
    #[must_use]
    pub fn rotation(mut self, can_turn: bool) -> Self {
        self.rules.can_turn = can_turn;
        self
    }

    /// Keeps what is resized between two sizes, in the units of its parent. Of the two, the least wins.
    #[must_use]
    pub fn size_limits(mut self, least: impl Into<DVec2>, most: impl Into<DVec2>) -> Self {
        let (least, most) = (least.into(), most.into());
        self.rules.least = DVec2::select(least.is_finite_mask(), least, DVec2::ZERO);
        self.rules.most = DVec2::select(most.is_nan_mask(), DVec2::INFINITY, most);
        self
    }

    /// Acts on an event of the scene, and keeps the grips around `target`; for `None` it hides them.
    pub fn handle<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        event: &mut Event,
        target: impl Into<Option<ElementId>>,
    ) -> Result {
        self.handle_all(ui, event, target.into().as_slice())
    }

    /// As [`handle`](Self::handle), with one box around all of `items` that are not hidden or locked.
    pub fn handle_all<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event, items: &[ElementId]) -> Result {
        if self.holding.is_some() {
            self.keep_holding(ui, event)?;
        } else if Gesture::is_offered(event, PointerButton::Primary) {
            self.holding = self.take_hold(ui, event, movable(ui, items));
        } else if let (&[item], On::DoubleClick, false) = (items, event.kind(), event.is_handled()) {
            self.opened = Some(item).filter(|&item| self.opened != Some(item) && event.source() == item);
            self.shown.0.clear();
        }
        self.opened = self.opened.filter(|opened| items == [*opened]);
        let items = self.holding.as_ref().map_or(items, |hold| &hold.pull.items);
        if self.shown.1 == ui.revision() && self.shown.0 == items && event.kind() != On::CaptureLost {
            return Ok(());
        }
        match self.gripped(ui, &movable(ui, items)).filter(|_| ui.contains(self.adorner.canvas)) {
            Some(gripped) => show_grips(ui, &mut self.adorner, &gripped, self.color)?,
            None => self.adorner.hide(ui)?,
        }
        self.shown = (items.to_vec(), ui.revision());
        Ok(())
    }

    /// The box of those items, the element whose coordinates it is in, and the space of a gesture on them.
    fn frame(&self, scene: &Scene, items: &[ElementId]) -> Option<(Rect, ElementId, ElementId)> {
        let canvas = self.adorner.canvas;
        match *items {
            [id] => Some((frame(scene, id)?, id, scene.parent(id)?)),
            _ => Some((frame_around(scene, items, canvas)?, canvas, canvas)),
        }
    }

    fn gripped(&self, scene: &Scene, items: &[ElementId]) -> Option<Gripped> {
        let (frame, own, _) = self.frame(scene, items)?;
        let (element, to_host) = (scene.get(own)?, backend::invert(scene.host_to_local(own).ok()?)?);
        let is_connector = Role::of(element) == Some(Role::Connector);
        let corners = if is_connector {
            connector::tips(scene, own).map(|tips| (tips.into(), true))
        } else {
            vertices::of(element)
        };
        let has_box = corners.is_none() || !(is_connector || element.kind() == Kind::Line || self.opened == Some(own));
        let (points, points_come_first) = corners.unwrap_or_default();
        Some(Gripped { frame, to_host, has_box, can_turn: self.rules.can_turn, points, points_come_first })
    }

    fn take_hold<S: 'static>(&self, ui: &mut Ui<S>, press: &mut Event, items: Vec<ElementId>) -> Option<Hold> {
        let pressed = ui.get(press.source()).filter(|pressed| pressed.parent() == Some(self.adorner.id()))?;
        let (grip, (frame, own, space)) = (*pressed.data::<Grip>()?, self.frame(ui, &items)?);
        let to_space = if own == space { DAffine2::IDENTITY } else { ui.get(own)?.local_to_parent() };
        let gesture = Gesture::begin(ui, press, space, press.source())?;
        ui.end_undo_step();
        let (poses, canvas) = (Pose::with_members(ui, &items), self.adorner.canvas);
        Some(Hold {
            pull: Pull { grip, items, canvas, space, anchor: gesture.anchor, frame, to_space },
            gesture,
            poses,
        })
    }

    fn keep_holding<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
        let Some(Hold { gesture, pull, poses }) = &mut self.holding else { return Ok(()) };
        let holds = poses.iter().all(|pose| pose.holds(ui));
        match if holds { gesture.follow(ui, event) } else { Progress::Finished } {
            Progress::Unchanged => return Ok(()),
            Progress::Moved(pointer) => {
                return Pose::redo(ui, poses, |ui| pull.apply(ui, pointer, self.rules, self.snapping.as_mut()));
            }
            Progress::Finished => {
                if let (Grip::Point(end), Some(point)) = (pull.grip, ui.pointer_in(pull.canvas))
                    && holds
                    && gesture.is_under_way()
                    && Role::Connector.is(ui, pull.items[0])
                {
                    connector::pull_end(ui, pull.canvas, pull.items[0], end, point, true)?;
                }
                ui.end_undo_step_as(if pull.grip == Grip::Rotate { "Turn" } else { "Resize" });
            }
            Progress::Cancelled => Pose::cancel(ui, poses)?,
        }
        self.holding = None;
        self.snapping.as_ref().map_or(Ok(()), |snapping| snapping.hide_guides(ui))
    }
}
