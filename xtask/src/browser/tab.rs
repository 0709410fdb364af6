//! One page, used as a person would.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::chromium::{Api, Chromium, PATIENCE};
use crate::Result;

pub(super) type Point = (u32, u32);
/// The protocol's bits for modifiers.
pub(super) const ALT: u32 = 1;
pub(super) const CONTROL: u32 = 2;

pub(super) struct Tab<'a> {
    pub(super) chromium: &'a mut Chromium,
    target: Value,
    session: String,
    /// What the page has written to its console, and nobody has read.
    lines: VecDeque<String>,
    read: Vec<String>,
}

pub(super) struct Screenshot {
    pub(super) width: u32,
    pub(super) pixels: Vec<u32>,
}

impl Screenshot {
    pub(super) fn at(&self, (x, y): Point) -> Option<u32> {
        self.pixels.get((y * self.width + x) as usize).copied()
    }

    pub(super) fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}

impl<'a> Tab<'a> {
    /// `script` runs before the page's own.
    pub(super) fn open(chromium: &'a mut Chromium, page: &str, size: Point, script: &str) -> Result<Self> {
        let target = chromium.call(None, "Target.createTarget", json!({ "url": "about:blank" }))?["targetId"].take();
        let attached = chromium.call(None, "Target.attachToTarget", json!({ "targetId": target, "flatten": true }))?;
        let session = attached["sessionId"].as_str().ok_or("there is no session")?.to_owned();
        let url = format!("{}/{page}", chromium.origin);
        chromium.events.clear();
        let mut tab = Self { chromium, target, session, lines: VecDeque::new(), read: Vec::new() };
        for method in ["Page.enable", "Runtime.enable", "Page.bringToFront"] {
            tab.call(method, json!({}))?;
        }
        tab.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }))?;
        tab.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }))?;
        tab.resize(size, 1.0)?;
        tab.call("Page.navigate", json!({ "url": url }))?;
        tab.event("Page.loadEventFired")?;
        Ok(tab)
    }

    pub(super) fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.chromium.call(Some(&self.session), method, parameters)
    }

    pub(super) fn post(&mut self, method: &str) -> Result {
        self.chromium.post(Some(&self.session), method, json!({}))
    }

    pub(super) fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let call = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", call)?;
        match answer.get("exceptionDetails") {
            Some(details) => Err(format!("the page threw {}", details["exception"]["description"]).into()),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    /// Tries until `find` succeeds, or the page reports an error.
    pub(super) fn until<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Result<Option<T>>) -> Result<T> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            self.read_console()?;
            if let Some(found) = find(self)? {
                return Ok(found);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        self.screenshot("failure")?;
        Err(format!("waited in vain for {what}; the page said {:?}", self.read).into())
    }

    fn read_console(&mut self) -> Result {
        self.chromium.take_in_events();
        let is_told = |event: &mut Value| {
            event["sessionId"] == self.session && event["method"].as_str().is_some_and(|it| it.starts_with("Runtime."))
        };
        for event in Vec::from_iter(self.chromium.events.extract_if(.., is_told)) {
            let details = &event["params"];
            let line = details["args"][0]["value"].as_str().unwrap_or_default();
            match (event["method"].as_str(), details["type"].as_str()) {
                (Some("Runtime.exceptionThrown"), _) => return Err(format!("the page threw {details}").into()),
                (_, Some("error")) => return Err(format!("the page reported: {line}").into()),
                (_, Some("log")) => self.lines.push_back(line.to_owned()),
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads on to the next line that starts with `wanted`'s first word, which must then be `wanted`.
    pub(super) fn expect(&mut self, wanted: &str) -> Result {
        let word = wanted.split(' ').next();
        let found = self.until(wanted, |tab| {
            Ok(std::iter::from_fn(|| tab.lines.pop_front())
                .inspect(|line| tab.read.push(line.clone()))
                .find(|line| line.split(' ').next() == word))
        })?;
        if found == wanted { Ok(()) } else { Err(format!("wanted {wanted:?}; the page said {:?}", self.read).into()) }
    }

    pub(super) fn expect_true(&mut self, expression: &str) -> Result {
        self.until(expression, |tab| Ok((tab.evaluate(expression)? == true).then_some(())))
    }

    pub(super) fn expect_title(&mut self, title: &str) -> Result {
        self.expect_true(&format!("document.title === {}", json!(title)))
    }

    /// That the canvas has the context that this browser was started for.
    pub(super) fn expect_api(&mut self) -> Result {
        let other = if self.chromium.api == Api::WebGpu { "webgl2" } else { "webgpu" };
        self.expect_true(&format!("document.querySelector('canvas').getContext('{other}') === null"))
    }

    pub(super) fn expect_picture(&mut self, name: &str, is_right: impl Fn(&Screenshot) -> bool) -> Result<Screenshot> {
        self.until(&format!("the picture {name}"), |tab| Ok(Some(tab.screenshot(name)?).filter(&is_right)))
    }

    pub(super) fn event(&mut self, method: &str) -> Result<Value> {
        self.until(method, |tab| {
            let found =
                tab.chromium.events.iter().position(|it| it["method"] == method && it["sessionId"] == tab.session);
            Ok(found.map(|index| tab.chromium.events.remove(index)["params"].take()))
        })
    }

    pub(super) fn screenshot(&mut self, name: &str) -> Result<Screenshot> {
        let answer = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }))?;
        let file = BASE64_STANDARD.decode(answer["data"].as_str().unwrap_or_default())?;
        std::fs::write(self.file(&format!("{name}.png")), &file)?;
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes)?;
        let pixels =
            bytes.chunks(frame.color_type.samples()).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
        Ok(Screenshot { width: frame.width, pixels: pixels.collect() })
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.chromium.folder.join(name)
    }

    pub(super) fn resize(&mut self, (width, height): Point, ratio: f64) -> Result {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    /// `more` has any further fields of the protocol's mouse event.
    pub(super) fn mouse(&mut self, kind: &str, (x, y): Point, mut more: Value) -> Result {
        (more["type"], more["x"], more["y"]) = (kind.into(), x.into(), y.into());
        self.call("Input.dispatchMouseEvent", more).map(drop)
    }

    pub(super) fn drag(&mut self, from: Point, to: Point) -> Result {
        self.mouse("mouseMoved", from, json!({}))?;
        self.mouse("mousePressed", from, json!({ "button": "left", "buttons": 1, "clickCount": 1 }))?;
        for point in [((from.0 + to.0) / 2, (from.1 + to.1) / 2), to].into_iter().filter(|_| from != to) {
            self.mouse("mouseMoved", point, json!({ "button": "left", "buttons": 1 }))?;
        }
        self.mouse("mouseReleased", to, json!({ "button": "left", "clickCount": 1 }))
    }

    pub(super) fn click(&mut self, point: Point) -> Result {
        self.drag(point, point)
    }

    pub(super) fn touch(&mut self, kind: &str, fingers: &[Point]) -> Result {
        let fingers: Vec<_> =
            (0..).zip(fingers).map(|(id, (x, y)): (u32, _)| json!({ "id": id, "x": x, "y": y })).collect();
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers })).map(drop)
    }

    /// Presses the key at `code`, which means `key`.
    pub(super) fn key_down(&mut self, modifiers: u32, code: &str, key: &str) -> Result {
        let text = if key.chars().count() == 1 && modifiers & CONTROL == 0 { key } else { "" };
        // The browser knows its own shortcuts, such as that for pasting, by this number.
        let number = code.strip_prefix("Key").and_then(|letter| letter.bytes().next()).unwrap_or_default();
        let event = json!({
            "type": "keyDown", "modifiers": modifiers, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number,
        });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    pub(super) fn chord(&mut self, modifiers: u32, code: &str, key: &str) -> Result {
        self.key_down(modifiers, code, key)?;
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "code": code, "key": key })).map(drop)
    }

    /// Presses a key that has a name, and lets go.
    pub(super) fn key(&mut self, name: &str) -> Result {
        self.chord(0, name, name)
    }

    pub(super) fn type_letters(&mut self, text: &str) -> Result {
        text.chars()
            .try_for_each(|letter| self.chord(0, &format!("Key{}", letter.to_ascii_uppercase()), &letter.to_string()))
    }

    pub(super) fn drop_file(&mut self, (x, y): Point, name: &str, text: &str) -> Result {
        std::fs::write(self.file(name), text)?;
        let data = json!({ "items": [], "files": [self.file(name)], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call("Input.dispatchDragEvent", json!({ "type": kind, "x": x, "y": y, "data": data }))?;
        }
        Ok(())
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        _ = self.chromium.call(None, "Target.closeTarget", json!({ "targetId": self.target }));
    }
}
