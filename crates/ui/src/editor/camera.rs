//! Panning and zooming a canvas.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Cursor, ElementId, Scene, SceneError, backend};

use super::adorner::{belongs_to, is_over};
use super::frame::{Viewport, mean_scale};
use super::gesture::{Gesture, Progress};
use super::pose::transform_content;
use crate::error::Result;
use crate::input::{Event, Input, Key, Modifiers, On, PointerButton};
use crate::routing::{Hook, Ui};

const ZOOM_PER_NOTCH: f64 = 1.2;
const DEFAULT_ZOOM_LIMITS: (f64, f64) = (1e-3, 1e4);
const DEFAULT_LAG_SECONDS: f64 = 0.15;
/// The edge that scrolls is this far inside the viewport, since in a full-screen window the pointer cannot leave it.
const EDGE_INSET: f64 = 8.0;
/// On screen and per second: the speed for each unit past the edge, and the most.
const EDGE_GAIN: f64 = 20.0;
const TOP_SPEED: f64 = 1200.0;

/// Pans and zooms one canvas by its transform, which is all the state that a view has.
///
/// The wheel and a pinch zoom at the pointer. The middle button, or the primary one with Space held, pans; so does the
/// wheel sideways or with Shift. Two fingers on a touchpad pan, and with the command key zoom.
///
/// The *viewport* is the box of the canvas's nearest ancestor that has one, and should
/// [clip](silverpoint_scene::Element::clip_to_bounds). The camera's edits are never undo steps.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Camera, Harness, Ui};
/// let mut ui = Ui::<Camera>::new("Map", (400.0, 300.0));
/// let map = ui.add(Element::canvas())?;
/// let town = ui.add_to(map, Element::ellipse(2.0, 2.0).position((299.0, 99.0)).fill(Color::RED))?;
/// ui.observe(None, |camera, ui, event| camera.handle(ui, event));
///
/// let mut test = Harness::new(App::new(ui, Camera::new(map).zoom_limits(0.5, 20.0)))?;
/// test.wheel((300.0, 100.0), 50.0)?;
/// assert_eq!(test.ui.topmost_at((319.0, 100.0)), Some(town));
/// assert_eq!(test.ui.topmost_at((321.0, 100.0)), None);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    canvas: ElementId,
    pub(super) zoom_limits: (f64, f64),
    pan_limits: Option<Rect>,
    view_limits: Option<Rect>,
    lag_seconds: f64,
    pub(super) pan_button: PointerButton,
    /// With the canvas's own cursor, to put back.
    panning: Option<(Gesture, Option<Cursor>)>,
    scrolls_at_edge: bool,
    scrolling: Option<Hook>,
}

impl Camera {
    /// A camera on `canvas`, which zooms from 0.001 to 10,000 and pans without end.
    pub fn new(canvas: ElementId) -> Self {
        Self {
            canvas,
            zoom_limits: DEFAULT_ZOOM_LIMITS,
            pan_limits: None,
            view_limits: None,
            lag_seconds: DEFAULT_LAG_SECONDS,
            pan_button: PointerButton::Middle,
            panning: None,
            scrolls_at_edge: false,
            scrolling: None,
        }
    }

    /// Keeps the zoom between two factors. One that is not positive and finite leaves that limit as it is.
    #[must_use]
    pub fn zoom_limits(self, least: f64, most: f64) -> Self {
        let or = |wanted: f64, present| if wanted > 0.0 && wanted.is_finite() { wanted } else { present };
        let (least, most) = (or(least, self.zoom_limits.0), or(most, self.zoom_limits.1));
        Self { zoom_limits: (least.min(most), least.max(most)), ..self }
    }

    /// Keeps the middle of the viewport within a box of the canvas, so that the content cannot be lost.
    #[must_use]
    pub fn pan_limits(self, area: Rect) -> Self {
        Self { pan_limits: area.is_finite().then(|| Rect::from_corners(area.min, area.max)), ..self }
    }

    /// Keeps all of the viewport within a box of the canvas, such as a level or a page. Where the box is the smaller,
    /// it is centred.
    #[must_use]
    pub fn view_limits(self, area: Rect) -> Self {
        Self { view_limits: area.is_finite().then(|| Rect::from_corners(area.min, area.max)), ..self }
    }

    /// Sets how long [`follow`](Self::follow) takes for two thirds of the way. The default is 0.15, and 0 keeps up.
    #[must_use]
    pub fn lag_seconds(self, seconds: f64) -> Self {
        Self { lag_seconds: seconds.max(0.0), ..self }
    }

    /// Lets a second button pan, as the primary one and a finger do on a map. Feed the camera after the parts that
    /// should have that button's presses first.
    #[must_use]
    pub fn pan_button(self, pan_button: PointerButton) -> Self {
        Self { pan_button, ..self }
    }

    /// Has the view scroll while a drag on the canvas is past the viewport's edge. The drag follows by itself.
    #[must_use]
    pub fn scroll_at_edge(self, scrolls_at_edge: bool) -> Self {
        Self { scrolls_at_edge, ..self }
    }

    /// It asks for frames only while it scrolls, so that the application sleeps otherwise.
    fn keep_scrolling<S: 'static>(&mut self, ui: &mut Ui<S>) {
        let is_wanted = self.scrolls_at_edge && self.panning.is_none() && self.edge_velocity(ui).is_some();
        if let Some(hook) = self.scrolling.take_if(|_| !is_wanted) {
            ui.cancel(hook);
        } else if is_wanted && self.scrolling.is_none() {
            let camera = self.clone();
            let scroll = move |_: &mut S, ui: &mut Ui<S>, seconds| {
                Ok(camera.edge_velocity(ui).map_or(Ok(()), |speed| camera.pan_by(ui, speed * seconds))?)
            };
            self.scrolling = Some(ui.on_frame(scroll));
        }
    }

    fn edge_velocity<S: 'static>(&self, ui: &Ui<S>) -> Option<DVec2> {
        let is_editing = belongs_to(ui, self.canvas, ui.captor()?)
            && ui.is_button_down(PointerButton::Primary)
            && ui.text_input_area().is_none();
        let viewport = Viewport::of(ui, self.canvas)?;
        let (pointer, inside) = (ui.pointer()?, viewport.rect.transformed(viewport.to_host).inflated(-EDGE_INSET));
        let velocity = (pointer.max(inside.min).min(inside.max) - pointer) * EDGE_GAIN;
        (is_editing && velocity != DVec2::ZERO).then(|| velocity.clamp_length_max(TOP_SPEED))
    }

    /// Acts on an event of the scene.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        self.keep_panning(ui, event)?;
        self.keep_scrolling(ui);
        let is_for_camera = matches!(event.kind(), On::Press | On::Wheel | On::Pinch) && !event.is_handled();
        if !is_for_camera || !is_over(ui, self.canvas, event) || ui.host_to_local(self.canvas).is_err() {
            return Ok(());
        }
        let delta = event.delta();
        let (pan, factor) = match event.kind() {
            On::Press => return Ok(self.begin_panning(ui, event)?),
            On::Wheel if event.modifiers().contains(Modifiers::SHIFT) => (DVec2::X * delta.element_sum(), 1.0),
            On::Wheel if event.is_pixel_scroll() && !event.modifiers().contains(Modifiers::COMMAND) => (delta, 1.0),
            On::Wheel => (DVec2::X * delta.x, ZOOM_PER_NOTCH.powf(delta.y / Input::WHEEL_NOTCH)),
            _ => (delta, event.scale()),
        };
        event.set_handled();
        self.pan_by(ui, pan)?;
        let zoom = self.zoom(ui) * factor;
        Ok(self.zoom_at(ui, event.position(), zoom)?)
    }

    /// The size of one unit of the canvas in its parent's; 1 if it has been removed.
    pub fn zoom(&self, scene: &Scene) -> f64 {
        scene.get(self.canvas).map_or(1.0, |canvas| mean_scale(canvas.local_to_parent()))
    }

    /// The box around what the viewport shows, in the canvas's coordinates; `None` if that is removed or flattened.
    pub fn visible_area(&self, scene: &Scene) -> Option<Rect> {
        Viewport::showing(scene, self.canvas)
    }

    /// Sets the zoom, within its limits, leaving in place what is at a point of the host.
    ///
    /// # Errors
    /// Here and in the other moves: if the canvas is removed or flattened, or a number is not finite.
    pub fn zoom_at(&self, scene: &mut Scene, host_point: impl Into<DVec2>, zoom: f64) -> Result<(), SceneError> {
        let still = scene.host_to_local(self.canvas)?.transform_point2(host_point.into());
        let factor = zoom.clamp(self.zoom_limits.0, self.zoom_limits.1) / self.zoom(scene);
        self.change(scene, DAffine2::from_scale_angle_translation(DVec2::splat(factor), 0.0, still - still * factor))
    }

    /// Sets the zoom, within its limits, about the middle of the viewport.
    pub fn set_zoom(&self, scene: &mut Scene, zoom: f64) -> Result<(), SceneError> {
        let middle = scene.local_to_host(self.canvas)?.transform_point2(self.middle(scene));
        self.zoom_at(scene, middle, zoom)
    }

    /// Moves the content by an offset in host units.
    pub fn pan_by(&self, scene: &mut Scene, host_offset: impl Into<DVec2>) -> Result<(), SceneError> {
        let offset = scene.host_to_local(self.canvas)?.transform_vector2(host_offset.into());
        self.change(scene, DAffine2::from_translation(offset))
    }

    /// Brings a point of the canvas to the middle of the viewport.
    pub fn center_on(&self, scene: &mut Scene, point: impl Into<DVec2>) -> Result<(), SceneError> {
        self.change(scene, DAffine2::from_translation(self.middle(scene) - point.into()))
    }

    /// Moves the middle of the viewport towards a point of the canvas, as far as so much time takes it. Call it in each
    /// frame: its pace does not depend on their rate.
    pub fn follow(&self, scene: &mut Scene, point: impl Into<DVec2>, seconds: f64) -> Result<(), SceneError> {
        let share = if self.lag_seconds > 0.0 { 1.0 - (-seconds.max(0.0) / self.lag_seconds).exp() } else { 1.0 };
        self.center_on(scene, self.middle(scene).lerp(point.into(), share))
    }

    /// Shows a box of the canvas as large as the limits allow, centred, with `margin` of the viewport's units around it.
    pub fn fit(&self, scene: &mut Scene, area: Rect, margin: f64) -> Result<(), SceneError> {
        let to_host = scene.local_to_host(self.canvas)?;
        let Some(viewport) = Viewport::of(scene, self.canvas) else { return Ok(()) };
        let to_viewport = backend::invert(viewport.to_host).ok_or(SceneError::Singular(self.canvas))? * to_host;
        let room = (viewport.rect.size() - 2.0 * margin).max(viewport.rect.size() / 2.0);
        let factor = (room / area.transformed(to_viewport).size()).min_element();
        if factor.is_finite() {
            self.set_zoom(scene, self.zoom(scene) * factor)?;
        }
        self.center_on(scene, area.center())
    }

    fn middle(&self, scene: &Scene) -> DVec2 {
        self.visible_area(scene).map_or(DVec2::ZERO, Rect::center)
    }

    fn change(&self, scene: &mut Scene, in_canvas: DAffine2) -> Result<(), SceneError> {
        scene.without_undo(|scene| {
            transform_content(scene, self.canvas, in_canvas)?;
            if self.pan_limits.is_none() && self.view_limits.is_none() {
                return Ok(());
            }
            let view = self.visible_area(scene).unwrap_or_default();
            let mut middle =
                self.pan_limits.map_or(view.center(), |limits| view.center().clamp(limits.min, limits.max));
            if let Some(limits) = self.view_limits {
                let play = ((limits.size() - view.size()) / 2.0).max(DVec2::ZERO);
                middle = middle.max(limits.center() - play).min(limits.center() + play);
            }
            transform_content(scene, self.canvas, DAffine2::from_translation(view.center() - middle))
        })
    }

    fn begin_panning<S: 'static>(&mut self, ui: &mut Ui<S>, press: &mut Event) -> Result<(), SceneError> {
        let with_space = ui.is_key_down(Key::Space).then_some(PointerButton::Primary);
        if [Some(PointerButton::Middle), Some(self.pan_button), with_space].contains(&press.button())
            && let Some(gesture) = Gesture::begin(ui, press, self.canvas, self.canvas)
        {
            self.panning = Some((gesture, ui.element(self.canvas)?.cursor()));
            self.set_cursor(ui, Some(Cursor::Grabbing));
        }
        Ok(())
    }

    fn keep_panning<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
        let Some((gesture, own_cursor)) = &mut self.panning else { return Ok(()) };
        let (anchor, own_cursor) = (gesture.anchor, *own_cursor);
        match gesture.follow(ui, event) {
            // Only the pointer counts, as the view's own moves would otherwise chase their rounding errors.
            Progress::Moved(point) if event.kind() == On::Move => {
                self.change(ui, DAffine2::from_translation(point - anchor))?
            }
            Progress::Moved(_) | Progress::Unchanged => {}
            Progress::Finished | Progress::Cancelled => {
                self.panning = None;
                self.set_cursor(ui, own_cursor);
            }
        }
        Ok(())
    }

    fn set_cursor(&self, scene: &mut Scene, cursor: Option<Cursor>) {
        // A canvas that has been removed needs no cursor.
        _ = scene.without_undo(|scene| scene.edit(self.canvas)?.cursor(cursor).map(drop));
    }
}
