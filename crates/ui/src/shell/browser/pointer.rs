//! The mouse, pens, fingers and the wheel.

use std::cell::Cell;
use std::rc::Rc;

use glam::DVec2;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent, PointerEvent, WheelEvent};

use super::{Page, dom};
use crate::input::{Input, PointerButton, PointerKind};

/// By their bits in `buttons`.
const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Back,
    PointerButton::Forward,
];
/// What a browser reports for a device that cannot tell how hard it is pressed.
const UNKNOWN_PRESSURE: f32 = 0.5;
const WHEEL_DELTA_PER_NOTCH: f64 = 120.0;
const LINES_PER_NOTCH: f64 = 3.0;
/// A touchpad's pinch comes as a wheel with Control, whose delta is this times the logarithm of its factor.
const PINCH_DELTA: f64 = -100.0;

fn number(event: &Event, name: &str) -> f64 {
    dom::property(event, name).as_f64().unwrap_or_default()
}

pub(super) fn position(event: &MouseEvent) -> DVec2 {
    DVec2::new(number(event, "offsetX"), number(event, "offsetY"))
}

fn device(event: &PointerEvent) -> Input {
    let pressure = f64::from(event.pressure());
    match event.pointer_type().as_str() {
        "pen" => Input::PointerDevice(PointerKind::Pen, Some(pressure)),
        "touch" => {
            let is_known = pressure > 0.0 && pressure < 1.0 && event.pressure() != UNKNOWN_PRESSURE;
            Input::PointerDevice(PointerKind::Touch, is_known.then_some(pressure))
        }
        _ => Input::PointerDevice(PointerKind::Mouse, None),
    }
}

/// The buttons that the application has been told are down, and whether the first of them counts as the second.
type Buttons = Cell<(u16, bool)>;

impl Page {
    pub(super) fn watch_pointer(self: &Rc<Self>) {
        let (canvas, buttons) = (&self.frame.canvas, Rc::new(Buttons::default()));
        for name in ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] {
            let buttons = Rc::clone(&buttons);
            self.listen(canvas, name, move |page, event| page.point(&buttons, &event));
        }
        // These would take the focus from the field, select text, go back in the history or open the browser's menu.
        for name in ["mousedown", "mouseup", "contextmenu"] {
            self.listen(canvas, name, |_, event: Event| event.prevent_default());
        }
        self.listen(&self.frame.field, "contextmenu", |_, event: Event| event.prevent_default());
        self.listen(canvas, "wheel", |page, event: WheelEvent| {
            let inputs = [page.modifiers_at(&event), Input::PointerMoved(position(&event)), wheel(&event)];
            if page.send(inputs) {
                event.prevent_default();
            }
        });
    }

    fn modifiers_at(&self, event: &MouseEvent) -> Input {
        Input::Modifiers(self.modifiers(event.shift_key(), event.ctrl_key(), event.alt_key(), event.meta_key()))
    }

    fn point(self: &Rc<Self>, buttons: &Buttons, event: &PointerEvent) {
        let (name, kind, finger) = (event.type_(), event.pointer_type(), u64::from(event.pointer_id().cast_unsigned()));
        if name == "pointerdown" {
            self.frame.focus();
            // It fails for a pointer that is gone already.
            _ = self.frame.canvas.set_pointer_capture(event.pointer_id());
        }
        let mut inputs = vec![self.modifiers_at(event)];
        match (kind.as_str(), name.as_str()) {
            ("touch", "pointerdown" | "pointermove") => {
                inputs.extend([device(event), Input::Touch(finger, position(event))])
            }
            ("touch", "pointerup") => inputs.push(Input::TouchEnded(finger)),
            ("touch", "pointercancel") => inputs.push(Input::TouchCancelled(finger)),
            ("touch", _) => return,
            (_, "pointerleave") => inputs.push(Input::PointerLeft),
            (_, "pointercancel") => {
                buttons.take();
                inputs.push(Input::PointerCancelled);
            }
            _ => {
                // A pen reports several times in a frame, and its ink needs them all.
                let has_samples = kind == "pen" && dom::property(event, "getCoalescedEvents").is_function();
                let samples = if has_samples { event.get_coalesced_events().to_vec() } else { Vec::new() };
                let earlier = samples.iter().rev().skip(1).rev().map(JsCast::unchecked_ref);
                inputs.extend(earlier.chain([event]).flat_map(|at| [device(at), Input::PointerMoved(position(at))]));
                inputs.extend(self.button_changes(buttons, event));
            }
        }
        self.send(inputs);
        // A phone shows its keyboard only for a focus that comes with the end of a tap.
        if kind == "touch" && name == "pointerup" && self.frame.is_typing() {
            self.frame.focus();
        }
    }

    /// A second button comes as a move, so they are found by comparing.
    fn button_changes(&self, buttons: &Buttons, event: &PointerEvent) -> Vec<Input> {
        let (before, was_for_menu) = buttons.get();
        // A drag that began outside the canvas presses nothing in it.
        let now = if before == 0 && event.type_() != "pointerdown" { 0 } else { event.buttons() };
        let is_for_menu = if before & 1 == 0 { self.is_mac && event.ctrl_key() } else { was_for_menu };
        buttons.set((now, is_for_menu));
        let changed = (0..).zip(BUTTONS).filter(|(bit, _)| (before ^ now) >> bit & 1 == 1);
        let input = |(bit, button): (u16, _)| {
            let button = if bit == 0 && is_for_menu { PointerButton::Secondary } else { button };
            if now >> bit & 1 == 1 { Input::ButtonDown(button) } else { Input::ButtonUp(button) }
        };
        changed.map(input).collect()
    }
}

fn wheel(event: &WheelEvent) -> Input {
    // Firefox gives a wheel in lines only if the mode is read before the deltas.
    let (mode, delta) = (event.delta_mode(), DVec2::new(event.delta_x(), event.delta_y()));
    let notches = match mode {
        WheelEvent::DOM_DELTA_LINE => Some(-delta / LINES_PER_NOTCH),
        WheelEvent::DOM_DELTA_PAGE => Some(-delta),
        _ => notches(event, delta),
    };
    match notches {
        Some(notches) => Input::Wheel(notches * Input::WHEEL_NOTCH),
        None if event.ctrl_key() => Input::Pinch((delta.y / PINCH_DELTA).exp()),
        None => Input::Scroll(-delta),
    }
}

/// Other browsers give pixels for both devices. Only `wheelDelta` tells them apart: a wheel's is a whole number of
/// notches, which Chromium divides by the pixel ratio, and a touchpad's is three times its pixels.
fn notches(event: &WheelEvent, pixels: DVec2) -> Option<DVec2> {
    let legacy = DVec2::new(number(event, "wheelDeltaX"), number(event, "wheelDeltaY"));
    if legacy.abs_diff_eq(-3.0 * pixels, 1.0) || (legacy.x == 0.0) == (legacy.y == 0.0) {
        return None;
    }
    let ratio = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio());
    let candidates = [ratio, 1.0].map(|factor| legacy * factor / WHEEL_DELTA_PER_NOTCH);
    let is_whole = |notches: &DVec2| notches.abs_diff_eq(notches.round(), 0.02) && notches.round() != DVec2::ZERO;
    candidates.into_iter().find(is_whole).map(DVec2::round)
}
