//! Running an application in a window.

mod assistant;
mod screen;
mod translate;

use std::sync::Arc;
use std::time::{Duration, Instant};

use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Cursor, backend};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use assistant::Assistant;
use screen::{Drawn, Screen};
pub use translate::WinitInput;

use crate::app::App;
use crate::error::{Error, Result};
use crate::host::Clipboard;
use crate::input::Input;
use crate::routing::{Ui, has_logger};

/// Frames are paced a little faster than the display, so that where it has vertical sync that sets the pace.
const PACE: f64 = 0.95;
const FALLBACK_MILLIHERTZ: u32 = 60_000;
/// Times in a row that the surface or device may be lost before the window gives up.
const MAX_LOSSES: u32 = 5;

/// There is no display to open a window on.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: {0}")]
pub struct NoDisplay(String);

/// What wakes the event loop from outside.
enum Wake {
    Remote,
    Assistant(accesskit_winit::WindowEvent),
}

impl<S: 'static> App<S> {
    /// Opens a window and runs until it is closed. Call it once, on the main thread.
    ///
    /// The window draws only when something has changed, and sleeps while nothing moves. An error from a handler goes
    /// to the `log` crate, or without a logger to standard error, and the application goes on, so that the user loses no work.
    ///
    /// ```no_run
    /// # use silverpoint_scene::{Color, Element};
    /// # use silverpoint_ui::{App, Ui};
    /// let mut ui = Ui::new("Hello", (400.0, 300.0));
    /// ui.add(Element::ellipse(80.0, 80.0).position((160.0, 110.0)).fill(Color::ORANGE))?;
    /// App::new(ui, ()).run()?;
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`NoDisplay`] if there is no display, or another error if nothing can draw to the window.
    pub fn run(mut self) -> Result {
        let event_loop =
            EventLoop::with_user_event().build().map_err(|cause| NoDisplay(last_clause(&cause.to_string())))?;
        let proxy = event_loop.create_proxy();
        self.ui.wake_with(move || _ = proxy.send_event(Wake::Remote));
        if let Ok(clipboard) = arboard::Clipboard::new() {
            self.ui.clipboard = Box::new(clipboard);
        }
        let (now, input, proxy) = (Instant::now(), WinitInput::default(), event_loop.create_proxy());
        let mut shell = Shell {
            app: self,
            open: None,
            input,
            proxy,
            advanced_at: now,
            next_frame: now,
            has_news: true,
            reported: String::new(),
            failure: None,
        };
        event_loop.run_app(&mut shell)?;
        shell.failure.map_or(Ok(()), Err)
    }
}

/// winit puts the place in its own source in front of the cause.
fn last_clause(message: &str) -> String {
    message.split_once(": ").filter(|(place, _)| place.contains(".rs:")).map_or(message, |(_, cause)| cause).to_owned()
}

impl Clipboard for arboard::Clipboard {
    fn get(&mut self) -> String {
        self.get_text().unwrap_or_default()
    }

    fn set(&mut self, text: String) {
        if let Err(error) = self.set_text(text) {
            eprintln!("error: cannot copy: {error}");
        }
    }
}

/// All that the picture depends on: which scene, its revision, and the background.
type Stamp = (u64, u64, Color);

fn stamp<S: 'static>(ui: &Ui<S>) -> Stamp {
    (backend::epoch(ui), ui.revision(), ui.background())
}

/// The window, and what it was last told.
struct Open {
    /// Before the window, so that it is dropped first.
    screen: Option<Screen>,
    assistant: Assistant,
    window: Arc<Window>,
    frame_period: Duration,
    losses: u32,
    is_occluded: bool,
    drawn: Option<Stamp>,
    title: String,
    cursor: Cursor,
    text_input_area: Option<Rect>,
}

struct Shell<S> {
    app: App<S>,
    open: Option<Open>,
    input: WinitInput,
    proxy: EventLoopProxy<Wake>,
    advanced_at: Instant,
    next_frame: Instant,
    /// Something has come in since time last passed. A redraw is no news, or a hidden animation would cause the next.
    has_news: bool,
    /// The last error written, so that one in every frame is written once.
    reported: String,
    failure: Option<Error>,
}

impl<S: 'static> Shell<S> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let (title, size) = (self.app.ui.title().to_owned(), self.app.ui.size());
        let attributes =
            Window::default_attributes().with_title(&title).with_inner_size(LogicalSize::new(size.x, size.y));
        let window = Arc::new(event_loop.create_window(attributes.with_visible(false))?);
        let screen = Screen::new(&window, event_loop.owned_display_handle())?;
        let assistant = Assistant::new(event_loop, &window, self.proxy.clone());
        window.set_visible(true);
        let millihertz =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|&rate| rate > 0);
        self.open = Some(Open {
            screen: Some(screen),
            assistant,
            frame_period: Duration::from_secs_f64(PACE * 1000.0 / f64::from(millihertz.unwrap_or(FALLBACK_MILLIHERTZ))),
            window,
            losses: 0,
            is_occluded: false,
            drawn: None,
            title,
            cursor: Cursor::Arrow,
            text_input_area: None,
        });
        self.advanced_at = Instant::now();
        self.resize();
        Ok(())
    }

    fn resize(&mut self) {
        if let Some(size) = self.open.as_ref().map(|open| open.window.inner_size()) {
            self.feed(&WindowEvent::Resized(size));
        }
    }

    fn feed(&mut self, event: &WindowEvent) {
        let Some(open) = &self.open else { return };
        let inputs = self.input.translate(event, open.window.scale_factor());
        self.take(inputs);
    }

    fn take(&mut self, inputs: Vec<Input>) {
        // After a sleep the clock catches up first, or an animation that the input begins would skip that long.
        if !inputs.is_empty() && !self.is_moving() {
            self.advance();
        }
        for input in inputs {
            self.has_news = true;
            let result = self.app.input(input);
            self.report(result);
        }
    }

    fn is_moving(&self) -> bool {
        self.app.ui.idle_seconds() == Some(0.0)
    }

    /// When time must next pass, unless there is input.
    fn wake_at(&self) -> Option<Instant> {
        if self.is_moving() {
            return Some(self.next_frame);
        }
        self.advanced_at.checked_add(Duration::try_from_secs_f64(self.app.ui.idle_seconds()?).ok()?)
    }

    fn advance(&mut self) {
        let before = std::mem::replace(&mut self.advanced_at, Instant::now());
        let result = self.app.advance((self.advanced_at - before).as_secs_f64());
        self.report(result);
    }

    fn report(&mut self, result: Result) {
        if let Some(message) = result.err().map(|error| error.to_string()).filter(|message| *message != self.reported) {
            if !has_logger() {
                eprintln!("error: {message}");
            }
            self.reported = message;
        }
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let (Some(open), ui) = (&mut self.open, &self.app.ui) else { return Ok(()) };
        let screen = match &mut open.screen {
            Some(screen) => screen,
            none => none.insert(Screen::new(&open.window, event_loop.owned_display_handle())?),
        };
        open.drawn = Some(stamp(ui));
        match screen.draw(&open.window, ui) {
            Ok(Drawn::Done) => open.losses = 0,
            Ok(Drawn::Unsettled) => (open.drawn, open.losses) = (None, 0),
            Ok(Drawn::TryAgain) => open.drawn = None,
            Ok(Drawn::Lost) if open.losses < MAX_LOSSES => {
                (open.screen, open.drawn, open.losses) = (None, None, open.losses + 1)
            }
            Ok(Drawn::Lost) => {
                return Err("the window's surface or the GPU device is lost, and does not come back".into());
            }
            Err(error) => self.app.ui.note::<(), _>(Err(error)),
        }
        Ok(())
    }

    fn fail_on(&mut self, event_loop: &ActiveEventLoop, result: Result) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }

    /// Tells the window what has changed.
    fn update_window(&mut self) {
        let (Some(open), ui) = (&mut self.open, &self.app.ui) else { return };
        open.assistant.update(ui, open.window.scale_factor());
        if open.title != ui.title() {
            ui.title().clone_into(&mut open.title);
            open.window.set_title(&open.title);
        }
        if std::mem::replace(&mut open.cursor, ui.cursor()) != open.cursor {
            open.window.set_cursor(translate::cursor_icon(open.cursor));
            open.window.set_cursor_visible(open.cursor != Cursor::Hidden);
        }
        let before = std::mem::replace(&mut open.text_input_area, ui.text_input_area());
        if before.is_some() != open.text_input_area.is_some() {
            open.window.set_ime_allowed(before.is_none());
        }
        if let Some(caret) = open.text_input_area.filter(|&caret| Some(caret) != before) {
            open.window.set_ime_cursor_area(
                LogicalPosition::new(caret.min.x, caret.min.y),
                LogicalSize::new(caret.width(), caret.height()),
            );
        }
        if !open.is_occluded && open.drawn != Some(stamp(ui)) {
            open.window.request_redraw();
        }
    }
}

impl<S: 'static> ApplicationHandler<Wake> for Shell<S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(event_loop);
            self.fail_on(event_loop, opened);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &mut self.open {
            (open.screen, open.drawn) = (None, None);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            // Waking is enough: the job runs when time is next advanced.
            Wake::Remote => self.has_news = true,
            Wake::Assistant(event) => {
                let input = self.open.as_mut().and_then(|open| open.assistant.hear(event));
                if let Some(input) = input {
                    self.take(vec![input]);
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        open.assistant.watch(&open.window, &event);
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.draw(event_loop);
                return self.fail_on(event_loop, drawn);
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(is_occluded) => (open.is_occluded, open.drawn) = (is_occluded, None),
            WindowEvent::Resized(_) => open.drawn = None,
            WindowEvent::ScaleFactorChanged { .. } => {
                open.drawn = None;
                self.resize();
            }
            _ => {}
        }
        self.feed(&event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let is_due = self.wake_at().is_some_and(|wake_at| now >= wake_at);
        if is_due || (self.has_news && !self.is_moving()) {
            self.has_news = false;
            self.advance();
            self.next_frame = now + self.open.as_ref().map_or(Duration::ZERO, |open| open.frame_period);
        }
        self.update_window();
        if self.app.ui.is_exiting() {
            event_loop.exit();
        }
        event_loop.set_control_flow(self.wake_at().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display connection is still there.
        self.open = None;
    }
}
