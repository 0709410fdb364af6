//! Reading the fields of a request, with errors that name the field and quote its value.

use serde_json::{Map, Value};
use silverpoint::{DVec2, Rect, Result};

/// An error quotes no more of a value than this many characters.
const LONGEST_QUOTE: usize = 80;

pub(super) struct Request(Map<String, Value>);

impl Request {
    pub(super) fn parse(line: &[u8]) -> Result<Self> {
        Self::new(serde_json::from_slice(line).map_err(|cause| format!("the request is not valid JSON: {cause}"))?)
    }

    pub(super) fn new(value: Value) -> Result<Self> {
        match value {
            Value::Object(fields) => Ok(Self(fields)),
            other => Err(format!("the request is {}: write a JSON object with an \"op\"", quote(&other)).into()),
        }
    }

    /// Reads a field with `read` if it is there and not null.
    pub(super) fn optional<T>(&self, field: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.0.get(field).filter(|value| !value.is_null()).map(|_| read(field)).transpose()
    }

    pub(super) fn read<'a, T>(&'a self, field: &str, form: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<T> {
        let value = self.0.get(field).ok_or_else(|| format!("\"{field}\" is missing: write {form}"))?;
        Ok(read(value).ok_or_else(|| format!("\"{field}\" is {}: write {form}", quote(value)))?)
    }

    pub(super) fn text(&self, field: &str) -> Result<&str> {
        self.read(field, "a string", Value::as_str)
    }

    /// A string, or the text of a number or a boolean.
    pub(super) fn attribute_value(&self, field: &str) -> Result<String> {
        self.read(field, "a string, as in XAML", |value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            _ => None,
        })
    }

    pub(super) fn length(&self, field: &str) -> Result<f64> {
        self.read(field, "a number that is not negative", |value| value.as_f64().filter(|length| *length >= 0.0))
    }

    pub(super) fn point(&self, field: &str) -> Result<DVec2> {
        self.read(field, "two numbers, as [x, y]", point)
    }

    pub(super) fn points(&self, field: &str) -> Result<Vec<DVec2>> {
        self.read(field, "a list of points, as [[x, y], …]", |value| value.as_array()?.iter().map(point).collect())
    }

    pub(super) fn rect(&self, field: &str) -> Result<Rect> {
        self.read(field, "four numbers with finite sums, as [x, y, width, height]", |value| {
            numbers(value).map(|[x, y, width, height]| Rect::new(x, y, width, height)).filter(|rect| rect.is_finite())
        })
    }
}

fn numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    value.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn point(value: &Value) -> Option<DVec2> {
    numbers(value).map(DVec2::from_array)
}

fn quote(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(LONGEST_QUOTE).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
