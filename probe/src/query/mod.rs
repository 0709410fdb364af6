//! `silverpoint query`, for a page to call.

#[path = "../../../crates/silverpoint/src/cli/query/answer.rs"]
mod answer;
#[path = "../../../crates/silverpoint/src/cli/query/request.rs"]
mod request;

use serde_json::{Value, json};
use silverpoint::{Result, Stage, controls};
use wasm_bindgen::prelude::*;

/// The replies to a JSON array of requests about a document, as a JSON array.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "the page reaches it")]
pub fn query(xaml: &str, requests: &str) -> Result<String, JsError> {
    replies(xaml, requests).map(|replies| Value::from(replies).to_string()).map_err(|it| JsError::new(&it.to_string()))
}

/// What `probe replay` prints.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "the page reaches it")]
pub fn replay() -> Result<String, JsError> {
    crate::replay::digest().map_err(|it| JsError::new(&it.to_string()))
}

fn replies(xaml: &str, requests: &str) -> Result<Vec<Value>> {
    let mut stage = Stage::new();
    stage.set_root(controls::loader().parse(xaml)?)?;
    stage.set_host_size((1000.0, 1000.0))?;
    let reply = |request: Value| {
        let request = request::Request::parse(request.to_string().as_bytes());
        request
            .and_then(|it| answer::answer(&mut stage, &it))
            .unwrap_or_else(|cause| json!({ "error": cause.to_string() }))
    };
    Ok(serde_json::from_str::<Vec<Value>>(requests)?.into_iter().map(reply).collect())
}
