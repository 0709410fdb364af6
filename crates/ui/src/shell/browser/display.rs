//! The canvas's size, and drawing to it with WebGPU or WebGL 2.

use std::rc::Rc;

use glam::{DVec2, UVec2};
use js_sys::Array;
use silverpoint_render::Gpu;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlCanvasElement, ResizeObserver, ResizeObserverEntry};
use wgpu::{Backends, SurfaceTarget};

use super::Page;
use super::dom::{self, Listener, thrown};
use crate::error::Result;
use crate::input::Input;
use crate::shell::runner::Stamp;
use crate::shell::screen::{Drawn, Retry, Screen};

type OnResize = Closure<dyn Fn(Array)>;

#[derive(Default)]
enum State {
    /// A screen is to be opened when one is next needed.
    #[default]
    Closed,
    /// One is being opened, or a lost WebGL context has not come back, or there is nothing to draw with.
    Waiting,
    Open(Box<Screen>),
}

#[derive(Default)]
pub(super) struct Display {
    state: State,
    has_worked: bool,
    retry: Retry,
    drawn: Option<Stamp>,
    /// In CSS pixels, and in the device's as the browser rounds them, if it says.
    size: DVec2,
    exact_pixels: Option<DVec2>,
    observer: Option<(ResizeObserver, OnResize)>,
    ratio_listener: Option<Listener>,
}

impl Drop for Display {
    fn drop(&mut self) {
        self.observer.iter().for_each(|(observer, _)| observer.disconnect());
    }
}

impl Display {
    /// From when on there is something to draw.
    pub(super) fn draw_at(&self, stamp: Stamp) -> Option<f64> {
        let is_needed = match &self.state {
            State::Closed => true,
            State::Waiting => false,
            State::Open(screen) => self.drawn != Some(stamp) || screen.gpu().is_lost(),
        };
        is_needed.then_some(self.retry.not_before)
    }

    /// The canvas's pixels, and how many of them make a host unit.
    fn resolution(&self, largest_side: u32) -> (UVec2, f64) {
        let ratio = pixel_ratio().min(f64::from(largest_side) / self.size.max_element());
        let pixels = self.exact_pixels.filter(|exact| exact.abs_diff_eq(self.size * ratio, 1.0));
        (pixels.unwrap_or((self.size * ratio).round()).as_uvec2(), ratio)
    }
}

fn pixel_ratio() -> f64 {
    web_sys::window().map_or(1.0, |window| window.device_pixel_ratio())
}

fn instance(backends: Backends) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

/// A canvas keeps the first kind of context that it is asked for, so WebGPU must have a device before it is asked.
async fn open_screen(canvas: HtmlCanvasElement) -> Result<Screen> {
    let webgpu = instance(Backends::BROWSER_WEBGPU);
    if let Ok(gpu) = Gpu::request(&webgpu, None).await {
        return Screen::new(gpu, webgpu.create_surface(SurfaceTarget::Canvas(canvas)).map_err(|it| it.to_string())?);
    }
    let webgl = instance(Backends::GL);
    let surface = webgl.create_surface(SurfaceTarget::Canvas(canvas)).map_err(|cause| cause.to_string())?;
    Screen::new(Gpu::request(&webgl, Some(&surface)).await?, surface)
}

impl Page {
    pub(super) fn watch_display(self: &Rc<Self>) -> Result {
        let (page, canvas) = (Rc::downgrade(self), &self.frame.canvas);
        let closure = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            let entry: ResizeObserverEntry = entries.get(0).unchecked_into();
            let exact = dom::property(&dom::property(&entry, "devicePixelContentBoxSize"), "0");
            let [width, height] = ["inlineSize", "blockSize"].map(|side| dom::property(&exact, side).as_f64());
            let size = DVec2::new(entry.content_rect().width(), entry.content_rect().height());
            page.upgrade().into_iter().for_each(|page| page.resize(size, width.zip(height).map(DVec2::from)));
        });
        let observer = ResizeObserver::new(closure.as_ref().unchecked_ref()).map_err(thrown)?;
        observer.observe(canvas);
        self.display.borrow_mut().observer = Some((observer, closure));
        self.watch_pixel_ratio();
        self.listen(canvas, "webglcontextlost", |page, event: Event| {
            // Which asks to have it back.
            event.prevent_default();
            page.display.borrow_mut().state = State::Waiting;
        });
        self.listen(canvas, "webglcontextrestored", |page, _: Event| page.reopen());
        self.reopen();
        self.resize(DVec2::new(canvas.client_width().into(), canvas.client_height().into()), None);
        Ok(())
    }

    /// There is no event for the ratio, only one for when it stops being what it is.
    fn watch_pixel_ratio(self: &Rc<Self>) {
        let query = format!("(resolution: {}dppx)", pixel_ratio());
        let Some(query) = web_sys::window().and_then(|window| window.match_media(&query).ok()?) else { return };
        let page = Rc::downgrade(self);
        self.display.borrow_mut().ratio_listener = Some(Listener::new(&query, "change", move |_| {
            let Some(page) = page.upgrade() else { return };
            page.display.borrow_mut().drawn = None;
            page.watch_pixel_ratio();
            page.go_on();
        }));
    }

    fn resize(self: &Rc<Self>, size: DVec2, exact_pixels: Option<DVec2>) {
        let mut display = self.display.borrow_mut();
        (display.size, display.exact_pixels, display.drawn) = (size, exact_pixels, None);
        drop(display);
        self.send((size.min_element() > 0.0).then_some(Input::Resized(size)));
        // The browser is about to paint, and would stretch the old picture.
        self.draw();
        self.go_on();
    }

    fn reopen(self: &Rc<Self>) {
        self.display.borrow_mut().state = State::Waiting;
        let page = Rc::clone(self);
        spawn_local(async move {
            let opened = open_screen(page.frame.canvas.clone()).await;
            page.take_screen(opened);
            page.go_on();
        });
    }

    fn take_screen(&self, opened: Result<Screen>) {
        let mut display = self.display.borrow_mut();
        match opened {
            Ok(screen) => {
                if screen.gpu().adapter().get_info().backend == wgpu::Backend::BrowserWebGpu {
                    // The canvas goes blank then, also at rest. In WebGPU this adds to the callback that `Gpu` has set.
                    let waker = self.waker();
                    screen.gpu().device().set_device_lost_callback(move |_, _| waker.wake_by_ref());
                }
                (display.state, display.drawn, display.has_worked) = (State::Open(Box::new(screen)), None, true);
                self.frame.unsay();
            }
            Err(cause) if display.has_worked => {
                display.state = State::Closed;
                display.retry.fail(dom::now());
                if display.retry.is_lasting() {
                    self.frame
                        .say(&format!("The graphics device is lost. Your work is kept until it is back. ({cause})"));
                }
            }
            Err(cause) => {
                log::warn!(target: "silverpoint", "{cause}");
                self.frame.say(
                    "This page needs WebGPU or WebGL 2, and the browser offers neither. \
                     Turn on its graphics acceleration, or try a newer one.",
                );
            }
        }
    }

    pub(super) fn draw(self: &Rc<Self>) {
        let Ok(mut runner) = self.runner.try_borrow_mut() else { return };
        let (mut display, now) = (self.display.borrow_mut(), dom::now());
        if display.draw_at(runner.stamp()).is_none_or(|at| at > now) {
            return;
        }
        let State::Open(mut screen) = std::mem::take(&mut display.state) else {
            drop(display);
            return self.reopen();
        };
        let drawn = screen.draw(&*runner.program, display.resolution(screen.largest_side()), || ());
        match drawn {
            Ok(Drawn::Shown | Drawn::Hidden) | Err(_) => {
                (display.drawn, display.retry) = (Some(runner.stamp()), Retry::default());
            }
            Ok(Drawn::Unsettled) => (display.drawn, display.retry) = (None, Retry::default()),
            Ok(Drawn::TryAgain | Drawn::Lost) => display.retry.fail(now),
        }
        if !matches!(drawn, Ok(Drawn::Lost)) {
            display.state = State::Open(screen);
        }
        drop(display);
        drawn.err().into_iter().for_each(|error| runner.fail(error));
    }
}
