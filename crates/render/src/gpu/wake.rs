//! Awaits a read-back without blocking. wgpu reports one only to somebody who asks, so somebody must.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Waker;

use super::{Context, Readback};
use crate::RenderError;

pub(crate) async fn mapped(context: &Arc<Context>, readback: &dyn Readback) -> Result<(), RenderError> {
    poll_fn(|task| {
        let state = readback.poll(task.waker());
        if state.is_pending() {
            ask_later(context.clone(), task.waker().clone())?;
        }
        state
    })
    .await
}

#[cfg(not(target_family = "wasm"))]
fn ask_later(context: Arc<Context>, waker: Waker) -> Result<(), RenderError> {
    let wait = move || {
        // The read-back fails too, and tells of it.
        _ = context.device.wait();
        waker.wake();
    };
    std::thread::Builder::new().spawn(wait).map(drop).map_err(|why| RenderError::Refused(why.to_string()))
}

/// WebGL finishes nothing until the page's event loop has run, so waking at once would never end.
#[cfg(target_family = "wasm")]
fn ask_later(context: Arc<Context>, waker: Waker) -> Result<(), RenderError> {
    use wasm_bindgen::prelude::{Closure, JsValue, wasm_bindgen};

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = setTimeout)]
        fn set_timeout(handler: JsValue, milliseconds: u32);
    }
    let look = move || {
        _ = context.device.wait();
        waker.wake();
    };
    set_timeout(Closure::once_into_js(look), 1);
    Ok(())
}
