//! What the other modules need of a web page.

use js_sys::{Array, Promise, Uint8Array};
use silverpoint::{Error, Result};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, Url, Window};

/// How long the browser gets to begin a download, before its bytes are freed.
const DOWNLOAD_SECONDS: f64 = 60.0;

pub(crate) fn window() -> Result<Window> {
    Ok(web_sys::window().ok_or("this is no web page")?)
}

pub(crate) fn thrown(value: JsValue) -> Error {
    value.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{value:?}"), |error| error.message().into()).into()
}

pub(crate) async fn sleep(seconds: f64) -> Result {
    let (window, milliseconds) = (window()?, (1000.0 * seconds) as i32);
    let timer = Promise::new(&mut |ring, _| {
        _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(&ring, milliseconds)
    });
    JsFuture::from(timer).await.map(drop).map_err(thrown)
}

/// rfd's dialog for this has an "Ok" that reports success and saves nothing.
pub(crate) fn download(name: &str, bytes: &[u8]) -> Result {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(thrown)?;
    let url = Url::create_object_url_with_blob(&blob).map_err(thrown)?;
    let document = window()?.document().ok_or("the page has no document")?;
    let link: HtmlAnchorElement = document.create_element("a").map_err(thrown)?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    spawn_local(async move {
        _ = sleep(DOWNLOAD_SECONDS).await;
        _ = Url::revoke_object_url(&url);
    });
    Ok(())
}
