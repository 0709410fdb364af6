//! One application in its window.

use std::sync::Arc;

use glam::UVec2;
use silverpoint_render::Gpu;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowId};

use super::desktop::{Desktop, plain_title};
use super::pace::{Pace, Step};
use super::translate::{MenuKey, WinitInput};
use super::{Assistant, Session};
use crate::error::Result;
use crate::input::{DroppedFile, Input};
use crate::shell::program::Program;
use crate::shell::runner::{Runner, Stamp};
use crate::shell::screen::{Drawn, Retry, Screen};

/// winit reports dropped files one by one, and the pointer's place only with its next move, which this waits for.
const DROP_WAIT_SECONDS: f64 = 0.1;
/// How often the display's rate is read while frames are drawn. On Wayland a new window is on no display yet.
const RATE_CHECK_SECONDS: f64 = 1.0;

pub(super) struct Pane {
    /// Before the window, so that it is dropped first.
    screen: Option<Screen>,
    assistant: Assistant,
    pub(super) runner: Runner,
    window: Arc<Window>,
    input: WinitInput,
    /// As last reported. Asking an X11 window that has been destroyed would panic.
    size: PhysicalSize<u32>,
    is_fullscreen: bool,
    is_occluded: bool,
    drawn: Option<Stamp>,
    pace: Pace,
    rate_checked_at: f64,
    retry: Retry,
    /// With the time at which they are handed over at the latest.
    dropped: Option<(Vec<DroppedFile>, f64)>,
}

fn open_screen(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Screen> {
    let instance = Gpu::instance(Some(Box::new(event_loop.owned_display_handle())));
    let surface = instance.create_surface(Arc::clone(window)).map_err(|cause| {
        format!("nothing can draw to the window ({cause}); on Debian, mesa-vulkan-drivers provides a driver")
    })?;
    Screen::new(pollster::block_on(Gpu::request(&instance, Some(&surface)))?, surface)
}

impl Pane {
    pub(super) fn open(event_loop: &ActiveEventLoop, session: &Session, mut program: Box<dyn Program>) -> Result<Self> {
        let size = LogicalSize::new(program.size().x, program.size().y);
        let attributes = Window::default_attributes().with_title(plain_title(program.title())).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes.with_visible(false))?);
        let (size, screen) = (window.inner_size(), open_screen(event_loop, &window)?);
        let assistant = Assistant::new(event_loop, &window, session.proxy.clone());
        program.attach(Box::new(Desktop::new(&window, session)));
        window.set_visible(true);
        let is_wayland = matches!(window.display_handle()?.as_raw(), RawDisplayHandle::Wayland(_));
        let mut pane = Self {
            screen: Some(screen),
            assistant,
            runner: Runner::new(program, session.now()),
            input: WinitInput::default(),
            size,
            is_fullscreen: false,
            is_occluded: false,
            drawn: None,
            pace: Pace::new(is_wayland || cfg!(windows)),
            rate_checked_at: f64::MIN,
            retry: Retry::default(),
            dropped: None,
            window,
        };
        pane.feed(&WindowEvent::Resized(size), session.now());
        match (session.color_scheme, event_loop.system_theme()) {
            (Some(scheme), _) => _ = pane.runner.take(vec![Input::ColorScheme(scheme)], session.now()),
            (None, Some(theme)) => pane.feed(&WindowEvent::ThemeChanged(theme), session.now()),
            (None, None) => {}
        }
        Ok(pane)
    }

    pub(super) fn id(&self) -> WindowId {
        self.window.id()
    }

    pub(super) fn drop_screen(&mut self) {
        (self.screen, self.drawn) = (None, None);
    }

    pub(super) fn hear_assistant(&mut self, event: accesskit_winit::WindowEvent, now: f64) {
        self.runner.take(self.assistant.hear(event).into_iter().collect(), now);
    }

    /// Deals with an event of the window, unless it is a key that concerns all of them.
    pub(super) fn hear(
        &mut self,
        event_loop: &ActiveEventLoop,
        session: &Session,
        event: &WindowEvent,
    ) -> Option<MenuKey> {
        self.assistant.watch(&self.window, event);
        let now = session.now();
        match event {
            WindowEvent::RedrawRequested => self.redraw(event_loop, session),
            WindowEvent::Occluded(is_occluded) => (self.is_occluded, self.drawn) = (*is_occluded, None),
            WindowEvent::Resized(size) => self.resize(*size, now),
            // A `Resized` follows if the pixels change too.
            WindowEvent::ScaleFactorChanged { .. } => self.resize(self.size, now),
            WindowEvent::DroppedFile(path) => {
                self.dropped.get_or_insert((Vec::new(), now + DROP_WAIT_SECONDS)).0.push(DroppedFile::from_path(path));
            }
            WindowEvent::CursorMoved { .. } => {
                self.feed(event, now);
                self.hand_over_dropped(now);
            }
            _ => self.feed(event, now),
        }
        // While its window is dragged, Windows sends events and never lets the loop wait.
        if cfg!(windows) {
            self.tick(session);
        }
        self.input.take_menu_key()
    }

    fn resize(&mut self, size: PhysicalSize<u32>, now: f64) {
        (self.size, self.drawn) = (size, None);
        let is_fullscreen = self.window.fullscreen().is_some();
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.runner.take(vec![Input::Fullscreen(is_fullscreen)], now);
        }
        self.feed(&WindowEvent::Resized(size), now);
    }

    fn feed(&mut self, event: &WindowEvent, now: f64) {
        self.runner.take(self.input.translate(event, self.window.scale_factor()), now);
    }

    fn hand_over_dropped(&mut self, now: f64) {
        self.runner.take(self.dropped.take().map(|(files, _)| Input::Dropped(files)).into_iter().collect(), now);
    }

    /// Does what is due, and tells when something next is.
    pub(super) fn tick(&mut self, session: &Session) -> Option<f64> {
        let now = session.now();
        if self.dropped.as_ref().is_some_and(|&(_, deadline)| now >= deadline) {
            self.hand_over_dropped(now);
        }
        let mut wants_redraw = false;
        match self.runner.is_moving().then(|| self.pace.step(now)) {
            Some(Step::Redraw) => wants_redraw = true,
            Some(Step::Advance) => self.runner.advance(now),
            Some(Step::Wait) => {}
            None if self.runner.is_due(now) => self.runner.advance(now),
            None => {}
        }
        self.runner.program.tell(&mut self.assistant, self.window.scale_factor());
        let is_moving = self.runner.is_moving();
        let is_stale = !self.is_occluded && self.drawn != Some(self.runner.stamp());
        let must_wait = now < self.retry.not_before;
        if wants_redraw || (is_stale && !must_wait && !(is_moving && self.pace.is_in_step())) {
            self.window.request_redraw();
        }
        let next_step = if is_moving { Some(self.pace.wake_at()) } else { self.runner.wake_at() };
        let next_try = (is_stale && must_wait).then_some(self.retry.not_before);
        [next_step, next_try, self.dropped.as_ref().map(|&(_, deadline)| deadline)]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop, session: &Session) {
        let now = session.now();
        if now - self.rate_checked_at > RATE_CHECK_SECONDS {
            self.rate_checked_at = now;
            self.pace.set_rate(self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()));
        }
        if self.runner.is_moving() && self.pace.begin_redraw(now) {
            self.runner.advance(now);
        }
        let stamp = self.runner.stamp();
        let has_changed = self.drawn != Some(stamp);
        let drawn = if now < self.retry.not_before { None } else { Some(self.draw(event_loop)) };
        let is_shown = matches!(drawn, Some(Drawn::Shown | Drawn::Unsettled));
        match drawn {
            Some(Drawn::Shown | Drawn::Hidden) => (self.drawn, self.retry) = (Some(stamp), Retry::default()),
            Some(Drawn::Unsettled) => (self.drawn, self.retry) = (None, Retry::default()),
            Some(Drawn::TryAgain | Drawn::Lost) => {
                self.drawn = None;
                self.retry.fail(session.now());
            }
            None => self.drawn = None,
        }
        // On Windows only one redraw after another keeps time going while the window is dragged.
        self.pace.end_redraw(is_shown && !self.is_occluded && (has_changed || cfg!(windows)));
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Drawn {
        let screen = self.screen.take().map_or_else(|| open_screen(event_loop, &self.window), Ok);
        let mut screen = match screen {
            Ok(screen) => screen,
            Err(error) => return self.lose_screen(&error),
        };
        let size = (UVec2::new(self.size.width, self.size.height), self.window.scale_factor());
        let drawn = screen.draw(&*self.runner.program, size, || self.window.pre_present_notify());
        let drawn = drawn.map_err(|error| self.runner.fail(error)).unwrap_or(Drawn::Hidden);
        if drawn == Drawn::Lost {
            return self.lose_screen(if screen.gpu().is_lost() {
                &"its device is lost"
            } else {
                &"its surface is lost"
            });
        }
        self.screen = Some(screen);
        drawn
    }

    fn lose_screen(&mut self, cause: &dyn std::fmt::Display) -> Drawn {
        if self.retry.is_lasting() {
            self.runner.fail(format!("the window cannot be drawn, and keeps trying: {cause}").into());
        }
        Drawn::Lost
    }
}
