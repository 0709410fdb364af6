//! Running applications in the canvases of a web page.
//!
//! winit's web backend has no input method and no clipboard, so this listens to the page itself.

mod clipboard;
mod display;
mod dom;
mod files;
mod frame;
mod host;
mod keyboard;
mod pointer;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Once};
use std::task::{Wake, Waker};

use wasm_bindgen::prelude::*;
use web_sys::{BeforeUnloadEvent, Event, EventTarget};

use self::clipboard::PageClipboard;
use self::display::Display;
use self::dom::{Listener, Timer};
use self::frame::Frame;
use super::program::Program;
use super::runner::Runner;
use crate::error::{Error, Result};
use crate::input::{ColorScheme, Input};

/// A hidden tab gets no frames. Time passes this often without them, so that timers go on.
const WATCHDOG_SECONDS: f64 = 0.25;

thread_local! {
    /// The applications that are running. Listeners and wakers do not keep one alive.
    static PAGES: RefCell<Vec<Rc<Page>>> = RefCell::default();
}

pub(super) fn run(program: Box<dyn Program>, selector: Option<&str>) -> Result {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            web_sys::console::error_1(&panic.to_string().into());
            pages().iter().for_each(|page| page.frame.say(&format!("This application has stopped: it {panic}")));
            earlier(panic);
        }));
    });
    Page::start(Frame::find(selector, program.size())?, program)
}

fn pages() -> Vec<Rc<Page>> {
    PAGES.with_borrow(Clone::clone)
}

/// One application in its canvas.
struct Page {
    number: u64,
    frame: Rc<Frame>,
    /// Borrowed while the application runs, which may cause events of the page. Those wait in `inputs`.
    runner: RefCell<Runner>,
    inputs: RefCell<VecDeque<Input>>,
    /// How many reads of the clipboard the inputs are waiting for.
    holds: Cell<u32>,
    is_woken: Cell<bool>,
    is_mac: bool,
    clipboard: PageClipboard,
    display: RefCell<Display>,
    listeners: RefCell<Vec<Listener>>,
    timer: Cell<Option<Timer>>,
    is_frame_asked: Cell<bool>,
}

struct Bell(u64);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        if let Some(page) = pages().iter().find(|page| page.number == self.0) {
            page.is_woken.set(true);
            page.go_on();
        }
    }
}

impl Page {
    fn start(frame: Frame, program: Box<dyn Program>) -> Result {
        thread_local!(static STARTED: Cell<u64> = const { Cell::new(0) });
        let platform = dom::window()?.navigator().platform().unwrap_or_default();
        let page = Rc::new_cyclic(|page| Self {
            number: STARTED.replace(STARTED.get() + 1),
            frame: Rc::new(frame),
            runner: RefCell::new(Runner::new(program, dom::now())),
            inputs: RefCell::default(),
            holds: Cell::new(0),
            is_woken: Cell::new(false),
            is_mac: ["Mac", "iPhone", "iPad"].iter().any(|name| platform.starts_with(name)),
            clipboard: PageClipboard::new(page.clone()),
            display: RefCell::default(),
            listeners: RefCell::default(),
            timer: Cell::new(None),
            is_frame_asked: Cell::new(false),
        });
        PAGES.with_borrow_mut(|pages| pages.push(Rc::clone(&page)));
        page.runner.borrow_mut().program.attach(Box::new(host::PageHost::new(&page)));
        page.watch_display()?;
        page.watch_pointer();
        page.watch_keyboard();
        page.watch_clipboard();
        page.watch_files();
        page.watch_window()
    }

    fn waker(&self) -> Waker {
        Arc::new(Bell(self.number)).into()
    }

    fn listen<E: JsCast>(
        self: &Rc<Self>,
        target: &EventTarget,
        name: &'static str,
        hear: impl Fn(&Rc<Self>, E) + 'static,
    ) {
        let page = Rc::downgrade(self);
        let listener = Listener::new(target, name, move |event| {
            page.upgrade().into_iter().for_each(|page| hear(&page, event.clone().unchecked_into()));
        });
        self.listeners.borrow_mut().push(listener);
    }

    fn watch_window(self: &Rc<Self>) -> Result {
        let window = dom::window()?;
        self.listen(&window, "beforeunload", |page, event: BeforeUnloadEvent| {
            if page.runner.try_borrow_mut().is_ok_and(|mut runner| !runner.may_close()) {
                event.prevent_default();
            }
            page.go_on();
        });
        self.listen(&self.frame.document, "fullscreenchange", |page, _: Event| {
            page.send([Input::Fullscreen(page.frame.follow_fullscreen())]);
        });
        if let Some(button) = self.frame.close_button() {
            self.listen(button, "click", |page, _: Event| _ = page.send([Input::CloseRequested]));
        }
        if let Ok(Some(dark)) = window.match_media("(prefers-color-scheme: dark)") {
            let query = dark.clone();
            let tell = move |page: &Rc<Self>| {
                page.send([Input::ColorScheme(if query.matches() { ColorScheme::Dark } else { ColorScheme::Light })]);
            };
            tell(self);
            self.listen(&dark, "change", move |page, _: Event| tell(page));
        }
        Ok(())
    }

    /// Gives the application input, and tells whether it dealt with any.
    fn send(self: &Rc<Self>, inputs: impl IntoIterator<Item = Input>) -> bool {
        self.inputs.borrow_mut().extend(inputs);
        let Ok(mut runner) = self.runner.try_borrow_mut() else { return false };
        let mut is_handled = false;
        while self.holds.get() == 0 && !self.inputs.borrow().is_empty() {
            is_handled |= runner.take(self.inputs.take().into(), dom::now());
        }
        drop(runner);
        self.go_on();
        is_handled
    }

    /// Reports a failure that came later than the call that caused it.
    fn fail(self: &Rc<Self>, error: Error) {
        match self.runner.try_borrow_mut() {
            Ok(mut runner) => runner.fail(error),
            Err(_) => crate::routing::complain(&error.to_string()),
        }
        self.go_on();
    }

    /// Asks the browser for what the application needs next, which at rest is nothing.
    fn go_on(self: &Rc<Self>) {
        let Ok(mut runner) = self.runner.try_borrow_mut() else { return };
        runner.has_news |= self.is_woken.take();
        for program in runner.program.take_opened() {
            if let Err(error) = Frame::panel(program.size()).and_then(|panel| Self::start(panel, program)) {
                runner.fail(error);
            }
        }
        if runner.program.is_exiting() {
            return self.end();
        }
        let (now, is_moving) = (dom::now(), runner.is_moving());
        let draw_at = self.display.borrow().draw_at(runner.stamp());
        if (is_moving || draw_at.is_some_and(|at| at <= now)) && !self.is_frame_asked.replace(true) {
            let page = Rc::downgrade(self);
            dom::before_next_frame(move |time| page.upgrade().into_iter().for_each(|page| page.frame_at(time)));
        }
        let next_step = if is_moving { Some(runner.advanced_at() + WATCHDOG_SECONDS) } else { runner.wake_at() };
        let wake_at = next_step.into_iter().chain(draw_at.filter(|&at| at > now)).reduce(f64::min);
        let page = Rc::downgrade(self);
        let wake = move || page.upgrade().into_iter().for_each(|page| page.advance(dom::now()));
        self.timer.set(wake_at.map(|at| Timer::new(at - now, wake)));
    }

    fn advance(self: &Rc<Self>, now: f64) {
        if let Ok(mut runner) = self.runner.try_borrow_mut()
            && runner.is_due(now)
        {
            runner.advance(now);
        }
        self.send([]);
    }

    fn frame_at(self: &Rc<Self>, time: f64) {
        self.advance(time);
        self.draw();
        self.is_frame_asked.set(false);
        self.go_on();
    }

    fn end(&self) {
        self.listeners.take();
        self.timer.take();
        self.frame.close();
        PAGES.with_borrow_mut(|pages| pages.retain(|page| page.number != self.number));
    }
}
