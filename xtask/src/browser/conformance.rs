//! Conformance cases, answered by the WebAssembly build.
//!
//! A file has a JSON object on each line: an `id`, a document in `xaml`, and `steps` that each `ask` a request of
//! `silverpoint query` and `expect` a reply.

use std::fs::File;
use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::chromium::Chromium;
use super::tab::Tab;
use crate::Result;

pub(super) fn run(chromium: &mut Chromium, files: &[&str]) -> Result {
    let mut tab = Tab::open(chromium, "probe/", (500, 400), "")?;
    tab.expect_title("Probe")?;
    let (mut steps, mut wrong) = (0, 0);
    for path in files {
        let file = File::open(path).map_err(|cause| format!("{path}: {cause}"))?;
        let reader: Box<dyn Read> = if path.ends_with(".gz") { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
        for line in std::io::read_to_string(reader)?.lines() {
            let case: Value = serde_json::from_str(line)?;
            let case_steps = case["steps"].as_array().ok_or("a case has no steps")?;
            let requests = json!(Value::from_iter(case_steps.iter().map(|step| step["ask"].clone())).to_string());
            let replies =
                tab.evaluate(&format!("import('./probe.js').then(it => it.query({}, {requests}))", case["xaml"]));
            let replies = replies.map_err(|cause| format!("{}: {cause}", case["id"]))?;
            let replies: Value = serde_json::from_str(replies.as_str().unwrap_or_default())?;
            for (index, step) in case_steps.iter().enumerate() {
                steps += 1;
                if !matches(&step["expect"], &replies[index]) {
                    wrong += 1;
                    println!(
                        "{} step {index}: {} wanted {}, got {}",
                        case["id"], step["ask"], step["expect"], replies[index]
                    );
                }
            }
        }
    }
    println!("{} of {steps} answers are right.", steps - wrong);
    if steps > 0 && wrong == 0 { Ok(()) } else { Err("not every answer is right".into()) }
}

fn matches(expected: &Value, actual: &Value) -> bool {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    match expected {
        Value::Object(fields) => match fields.iter().next().map(|(name, value)| (name.as_str(), value)) {
            Some(("between", ends)) => {
                actual.is_number() && ends[0].as_f64() <= actual.as_f64() && actual.as_f64() <= ends[1].as_f64()
            }
            Some(("one_of", options)) => each(options).iter().any(|option| matches(option, actual)),
            Some(("any_order", items)) => actual.is_array() && unordered(items) == unordered(actual),
            Some(("mentions", words)) => {
                actual.as_str().zip(words.as_str()).is_some_and(|(text, words)| text.contains(words))
            }
            _ => {
                actual.is_object()
                    && fields.iter().all(|(name, value)| actual.get(name).is_some_and(|it| matches(value, it)))
            }
        },
        Value::Array(items) => actual.as_array().is_some_and(|others| {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| matches(item, other))
        }),
        Value::Number(number) => number.as_f64() == actual.as_f64(),
        _ => expected == actual,
    }
}

fn unordered(value: &Value) -> String {
    let Value::Array(items) = value else { return value.to_string() };
    let mut items: Vec<_> = items.iter().map(unordered).collect();
    items.sort();
    format!("[{}]", items.join(","))
}

#[test]
fn a_reply_matches_only_within_what_is_expected() {
    let expected = json!({ "at": [{ "between": [1, 2] }, 3], "hits": { "any_order": [["a", "b"], "c"] } });
    assert!(matches(&expected, &json!({ "at": [1.5, 3.0], "hits": ["c", ["b", "a"]], "more": 0 })));
    assert!(!matches(&expected, &json!({ "at": [2.5, 3.0], "hits": ["c", ["b", "a"]] })));
    assert!(!matches(&expected, &json!({ "at": [1.5, 3.0], "hits": ["c"] })));
    assert!(!matches(&expected, &json!({ "error": "no" })));
}
