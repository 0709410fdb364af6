//! Using an application in a test, without a window.

use std::ops::{Deref, DerefMut};

use glam::DVec2;
use silverpoint_scene::{ElementId, Layers};

use crate::app::App;
use crate::error::Result;
use crate::input::{DroppedFile, Input, Key, Modifiers, PointerButton, PointerKind};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A wait of more frames than this, about half an hour, gets longer frames.
const MAX_FRAMES: f64 = 100_000.0;
/// The moves that make up a drag.
const DRAG_STEPS: u32 = 8;
/// The points tried along each side of an element's box to find one where it can be clicked.
const AIM_GRID: u32 = 32;

/// Uses an [`App`] as a person would, with no window and no real time. It dereferences to the app.
///
/// Every action returns the first error of a handler. Time stands still between actions, so two clicks in one place
/// are a double click unless you [`wait`](Self::wait).
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Harness, Key, Ui};
/// let mut ui = Ui::<()>::new("Walk", (200.0, 100.0));
/// let hero = ui.add(Element::rectangle(10.0, 10.0).fill(Color::RED))?;
/// ui.on_fixed_update(0.01, move |_, ui, seconds| {
///     let speed = if ui.is_key_down(Key::Right) { 100.0 } else { 0.0 };
///     ui.edit(hero)?.move_by((speed * seconds, 0.0))?;
///     Ok(())
/// });
///
/// let mut test = Harness::new(App::new(ui, ()))?;
/// test.hold(Key::Right, 0.5)?;
/// assert_eq!(test.ui.topmost_at((55.0, 5.0)), Some(hero));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
pub struct Harness<S = ()> {
    app: App<S>,
    #[cfg(all(feature = "gpu", not(target_family = "wasm")))]
    renderer: Option<std::result::Result<silverpoint_render::Renderer, silverpoint_render::RenderError>>,
}

impl<S: 'static> Harness<S> {
    /// Starts the application as a window of its size would.
    pub fn new(app: App<S>) -> Result<Self> {
        let mut harness = Self {
            app,
            #[cfg(all(feature = "gpu", not(target_family = "wasm")))]
            renderer: None,
        };
        let size = harness.ui.size();
        harness.input(Input::Resized(size))?;
        Ok(harness)
    }

    /// Lets time pass, in frames of a sixtieth of a second.
    pub fn wait(&mut self, seconds: f64) -> Result {
        let frames = (seconds / FRAME_SECONDS).round().clamp(1.0, MAX_FRAMES);
        (0..frames as u32).try_for_each(|_| self.advance(seconds / frames))
    }

    /// Moves the pointer to a point of the host.
    pub fn move_to(&mut self, point: impl Into<DVec2>) -> Result {
        self.input(Input::PointerMoved(point.into()))
    }

    /// Clicks the primary button at a point.
    pub fn click(&mut self, point: impl Into<DVec2>) -> Result {
        self.click_with(PointerButton::Primary, point)
    }

    /// Clicks any button at a point.
    pub fn click_with(&mut self, button: PointerButton, point: impl Into<DVec2>) -> Result {
        self.move_to(point)?;
        self.input(Input::ButtonDown(button))?;
        self.input(Input::ButtonUp(button))
    }

    /// Clicks an element where [`point_on`](Self::point_on) finds it.
    pub fn click_on(&mut self, id: ElementId) -> Result {
        let point = self.point_on(id)?;
        self.click(point)
    }

    /// A point, as near the middle of the element as may be, at which the pointer reaches it or its subtree.
    ///
    /// # Errors
    /// If there is none, because it is removed, empty, disabled or covered.
    pub fn point_on(&mut self, id: ElementId) -> Result<DVec2> {
        self.finish()?;
        let ui = &self.ui;
        let bounds = ui.region_bounds(id, None).ok_or("the element has no region that the pointer could reach")?;
        let share = |step: u32| f64::from(step) / f64::from(AIM_GRID);
        let grid = (1..AIM_GRID)
            .flat_map(|x| (1..AIM_GRID).map(move |y| bounds.min + bounds.size() * DVec2::new(share(x), share(y))));
        let mut points: Vec<_> = grid.collect();
        points.sort_by(|a, b| a.distance(bounds.center()).total_cmp(&b.distance(bounds.center())));
        let topmost = |point| ui.query().layers(Layers::POINTER).topmost_at(point);
        let reaches = |&point: &DVec2| topmost(point).is_some_and(|hit| ui.ancestry(hit).any(|above| above == id));
        Ok(points.into_iter().find(reaches).ok_or("the element is covered, or not on the pointer's layer")?)
    }

    /// Presses the primary button at `from`, moves to `to` in several steps, and lets go.
    pub fn drag(&mut self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Result {
        let (from, to) = (from.into(), to.into());
        self.move_to(from)?;
        self.input(Input::ButtonDown(PointerButton::Primary))?;
        (1..=DRAG_STEPS).try_for_each(|step| self.move_to(from.lerp(to, f64::from(step) / f64::from(DRAG_STEPS))))?;
        self.input(Input::ButtonUp(PointerButton::Primary))
    }

    /// Turns the wheel at a point, by notches away from the user.
    pub fn wheel(&mut self, point: impl Into<DVec2>, notches: f64) -> Result {
        self.move_to(point)?;
        self.input(Input::Wheel(DVec2::Y * notches * Input::WHEEL_NOTCH))
    }

    /// Scrolls with a touchpad at a point, moving the content by `offset`.
    pub fn scroll(&mut self, point: impl Into<DVec2>, offset: impl Into<DVec2>) -> Result {
        self.move_to(point)?;
        self.input(Input::Scroll(offset.into()))
    }

    /// Draws one stroke with a pen, through points with their pressures.
    pub fn stroke<P: Into<DVec2>>(&mut self, points: impl IntoIterator<Item = (P, f64)>) -> Result {
        for (index, (point, pressure)) in points.into_iter().enumerate() {
            self.input(Input::PointerDevice(PointerKind::Pen, Some(pressure)))?;
            self.move_to(point)?;
            if index == 0 {
                self.input(Input::ButtonDown(PointerButton::Primary))?;
            }
        }
        self.input(Input::ButtonUp(PointerButton::Primary))?;
        self.input(Input::PointerDevice(PointerKind::Mouse, None))
    }

    /// Drops files at a point.
    pub fn drop_files(&mut self, point: impl Into<DVec2>, files: impl IntoIterator<Item = DroppedFile>) -> Result {
        self.move_to(point)?;
        self.input(Input::Dropped(files.into_iter().collect()))
    }

    /// Starts the first window that the application has [opened](crate::Ui::open_window) with a state of that type.
    ///
    /// # Errors
    /// If there is none.
    pub fn take_window<T: 'static>(&mut self) -> Result<Harness<T>> {
        let missing = || format!("no window has been opened with a state of the type {}", std::any::type_name::<T>());
        Harness::new(self.ui.take_window().ok_or_else(missing)?)
    }

    /// Presses a key and lets go. It types nothing: [`type_text`](Self::type_text) does.
    pub fn key(&mut self, key: impl Into<Key>) -> Result {
        let key = key.into();
        self.input(Input::KeyDown(key))?;
        self.input(Input::KeyUp(key))
    }

    /// Presses a key with modifiers, as for a shortcut.
    pub fn chord(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> Result {
        self.with_modifiers(modifiers, |harness| harness.key(key))
    }

    /// Holds modifiers while `actions` run.
    pub fn with_modifiers(&mut self, modifiers: Modifiers, actions: impl FnOnce(&mut Self) -> Result) -> Result {
        let before = self.ui.modifiers();
        self.input(Input::Modifiers(before | modifiers))?;
        let result = actions(self);
        self.input(Input::Modifiers(before)).and(result)
    }

    /// Holds a key down for a time.
    pub fn hold(&mut self, key: impl Into<Key>, seconds: f64) -> Result {
        let key = key.into();
        self.input(Input::KeyDown(key))?;
        self.wait(seconds)?;
        self.input(Input::KeyUp(key))
    }

    /// Types each character, with its key events. A line break is Enter, and a tab is Tab.
    pub fn type_text(&mut self, text: &str) -> Result {
        text.chars().try_for_each(|character| {
            self.input(Input::KeyDown(character.into()))?;
            if !character.is_control() {
                self.input(Input::Text(character.into()))?;
            }
            self.input(Input::KeyUp(character.into()))
        })
    }

    /// What the window would show, with `scale_factor` pixels for each host unit.
    ///
    /// Where there is no GPU adapter, the `svg` feature draws it on the CPU.
    ///
    /// # Errors
    /// If it is too large, or there is neither an adapter nor that feature.
    #[cfg(any(all(feature = "gpu", not(target_family = "wasm")), feature = "svg"))]
    pub fn picture(&mut self, scale_factor: f64) -> Result<silverpoint_scene::Bitmap> {
        self.finish()?;
        let ui = &self.app.ui;
        let pixels = (ui.size() * scale_factor).ceil();
        #[cfg(all(feature = "gpu", not(target_family = "wasm")))]
        if let Ok(renderer) =
            self.renderer.get_or_insert_with(|| silverpoint_render::Gpu::new().map(|gpu| gpu.renderer()))
        {
            return Ok(renderer.picture(ui, &ui.view(pixels.as_uvec2(), scale_factor))?);
        }
        #[cfg(not(feature = "svg"))]
        {
            Err(self.renderer.take().and_then(std::result::Result::err).map_or("no adapter".into(), Into::into))
        }
        #[cfg(feature = "svg")]
        {
            let area = silverpoint_scene::Rect::from_size(pixels / scale_factor);
            let export = silverpoint_markup::Export::new(ui, ui.root()).area(area).scale(scale_factor);
            Ok(export.background(ui.background()).to_bitmap()?)
        }
    }
}

#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
impl<S: 'static> crate::routing::Ui<S> {
    pub(crate) fn view(&self, pixels: glam::UVec2, scale_factor: f64) -> silverpoint_render::View {
        let to_pixels = glam::DAffine2::from_scale(DVec2::splat(scale_factor));
        silverpoint_render::View::new(pixels.x, pixels.y).transform(to_pixels).background(self.background())
    }
}

impl<S> Deref for Harness<S> {
    type Target = App<S>;

    fn deref(&self) -> &App<S> {
        &self.app
    }
}

impl<S> DerefMut for Harness<S> {
    fn deref_mut(&mut self) -> &mut App<S> {
        &mut self.app
    }
}

impl<S> std::fmt::Debug for Harness<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Harness").field(&self.app).finish()
    }
}
