//! The page's listeners, timers and promises, as values that clean up after themselves.

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Event, EventTarget, HtmlElement, Window};

use crate::error::{Error, Result};
use crate::shell::NoDisplay;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(handler: &JsValue, milliseconds: f64) -> i32;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(handle: i32);
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    fn request_animation_frame(handler: JsValue);
}

/// A longer wait would overflow the browser's 32 bits, and end at once.
const LONGEST_WAIT_SECONDS: f64 = 86_400.0;

pub(super) fn window() -> Result<Window> {
    Ok(web_sys::window().ok_or_else(|| NoDisplay("this is no web page".into()))?)
}

/// In seconds.
pub(super) fn now() -> f64 {
    performance_now() / 1000.0
}

/// Calls `draw` with the frame's time.
pub(super) fn before_next_frame(draw: impl FnOnce(f64) + 'static) {
    request_animation_frame(Closure::once_into_js(move |milliseconds: f64| draw(milliseconds / 1000.0)));
}

pub(super) fn in_next_task(run: impl FnOnce() + 'static) {
    set_timeout(&Closure::once_into_js(run), 0.0);
}

/// What the browser threw, in its own words.
pub(super) fn thrown(value: JsValue) -> Error {
    property(&value, "message").as_string().unwrap_or_else(|| format!("{value:?}")).into()
}

pub(super) async fn settled<T: JsCast>(promise: impl Into<JsValue>) -> Result<T> {
    Ok(JsFuture::from(promise.into().unchecked_into::<Promise>()).await.map_err(thrown)?.unchecked_into())
}

/// One that not every browser has, or that web-sys rounds; `undefined` if it is missing.
pub(super) fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub(super) fn set_style(element: &HtmlElement, name: &str, value: &str) {
    // It throws only for a computed style.
    _ = element.style().set_property(name, value);
}

pub(super) struct Listener {
    target: EventTarget,
    name: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub(super) fn new(target: &EventTarget, name: &'static str, hear: impl Fn(Event) + 'static) -> Self {
        let (closure, options) = (Closure::<dyn Fn(Event)>::new(hear), AddEventListenerOptions::new());
        options.set_passive(false);
        let callback = closure.as_ref().unchecked_ref();
        _ = target.add_event_listener_with_callback_and_add_event_listener_options(name, callback, &options);
        Self { target: target.clone(), name, closure }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.target.remove_event_listener_with_callback(self.name, self.closure.as_ref().unchecked_ref());
    }
}

pub(super) struct Timer {
    handle: i32,
    _closure: Closure<dyn FnMut()>,
}

impl Timer {
    pub(super) fn new(seconds: f64, ring: impl FnMut() + 'static) -> Self {
        let closure = Closure::new(ring);
        let milliseconds = (1000.0 * seconds.clamp(0.0, LONGEST_WAIT_SECONDS)).ceil();
        Self { handle: set_timeout(closure.as_ref(), milliseconds), _closure: closure }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        clear_timeout(self.handle);
    }
}
