//! Running applications in the windows of a desktop.

mod assistant;
mod clipboard;
mod desktop;
mod pace;
mod pane;
mod scheme;
mod translate;

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

pub(super) use assistant::Assistant;
use clipboard::SystemClipboard;
use pane::Pane;
use translate::MenuKey;
pub use translate::WinitInput;

use super::NoDisplay;
use super::program::Program;
use crate::error::{Error, Result};
use crate::input::{ColorScheme, Input};

/// What wakes the event loop from outside.
enum Wake {
    Program(WindowId),
    Assistant(accesskit_winit::Event),
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "elsewhere each window is told"))]
    ColorScheme(ColorScheme),
}

/// What all windows share.
struct Session {
    started: Instant,
    proxy: EventLoopProxy<Wake>,
    clipboard: SystemClipboard,
    /// Where the system does not tell each window.
    color_scheme: Option<ColorScheme>,
}

impl Session {
    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}

pub(super) fn run(program: Box<dyn Program>) -> Result {
    let mut builder = EventLoop::with_user_event();
    // Its Quit ends the process without asking the application.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().map_err(|cause| NoDisplay(last_clause(&cause.to_string())))?;
    let (proxy, clipboard) = (event_loop.create_proxy(), SystemClipboard::new(event_loop.owned_display_handle()));
    scheme::watch(proxy.clone());
    let session = Session { started: Instant::now(), proxy, clipboard, color_scheme: None };
    let mut shell = Shell { first: Some(program), panes: Vec::new(), session, failure: None };
    event_loop.run_app(&mut shell)?;
    shell.failure.map_or(Ok(()), Err)
}

/// winit puts the place in its own source in front of the cause.
fn last_clause(message: &str) -> String {
    message.split_once(": ").filter(|(place, _)| place.contains(".rs:")).map_or(message, |(_, cause)| cause).to_owned()
}

struct Shell {
    /// Until a window can be opened for it.
    first: Option<Box<dyn Program>>,
    panes: Vec<Pane>,
    session: Session,
    failure: Option<Error>,
}

impl Shell {
    fn find(&self, id: WindowId) -> Option<usize> {
        self.panes.iter().position(|pane| pane.id() == id)
    }

    fn tell_all(&mut self, input: &Input) {
        self.panes.iter_mut().for_each(|pane| _ = pane.runner.take(vec![input.clone()], self.session.now()));
    }

    fn open_first(&mut self, event_loop: &ActiveEventLoop, program: Box<dyn Program>) {
        match Pane::open(event_loop, &self.session, program) {
            Ok(pane) => self.panes.push(pane),
            Err(error) => self.failure = Some(error),
        }
    }

    /// Opens the windows that have been asked for, and tells whether there were any.
    fn open_further(&mut self, event_loop: &ActiveEventLoop) -> bool {
        let before = self.panes.len();
        for index in 0..before {
            for program in self.panes[index].runner.program.take_opened() {
                match Pane::open(event_loop, &self.session, program) {
                    Ok(pane) => self.panes.push(pane),
                    Err(error) => self.panes[index].runner.fail(error),
                }
            }
        }
        self.panes.len() > before
    }

    /// Another program has destroyed the window. An application that will not close gets a new one.
    fn replace_destroyed(&mut self, event_loop: &ActiveEventLoop, index: usize) {
        let mut runner = self.panes.remove(index).runner;
        runner.take(vec![Input::Deactivated], self.session.now());
        if !runner.may_close() {
            self.open_first(event_loop, runner.program);
        }
    }
}

impl ApplicationHandler<Wake> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(program) = self.first.take() {
            self.open_first(event_loop, program);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.panes.iter_mut().for_each(Pane::drop_screen);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            // Waking is enough: jobs and tasks run when time is next advanced.
            Wake::Program(id) => self.find(id).into_iter().for_each(|index| self.panes[index].runner.has_news = true),
            Wake::Assistant(event) => {
                if let Some(index) = self.find(event.window_id) {
                    self.panes[index].hear_assistant(event.window_event, self.session.now());
                }
            }
            Wake::ColorScheme(scheme) => {
                self.session.color_scheme = Some(scheme);
                self.tell_all(&Input::ColorScheme(scheme));
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(index) = self.find(id) else { return };
        if event == WindowEvent::Destroyed {
            return self.replace_destroyed(event_loop, index);
        }
        match self.panes[index].hear(event_loop, &self.session, &event) {
            Some(MenuKey::Quit) => self.tell_all(&Input::CloseRequested),
            #[cfg(target_os = "macos")]
            Some(MenuKey::Hide) => winit::platform::macos::ActiveEventLoopExtMacOS::hide_application(event_loop),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let wake_at = loop {
            let wake_at = self.panes.iter_mut().filter_map(|pane| pane.tick(&self.session)).reduce(f64::min);
            if !self.open_further(event_loop) {
                break wake_at;
            }
        };
        self.panes.retain(|pane| !pane.runner.program.is_exiting());
        if self.panes.is_empty() && self.first.is_none() {
            event_loop.exit();
        }
        let wake_at = wake_at.and_then(|at| self.session.started.checked_add(Duration::try_from_secs_f64(at).ok()?));
        event_loop.set_control_flow(wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Any that are left are being ended by the system, as from the Dock. They cannot refuse, but they can save.
        self.tell_all(&Input::CloseRequested);
        // The surfaces must go while the display connection is still there.
        self.panes.clear();
    }
}
