//! winit's events in our terms.

#[cfg(test)]
mod tests;

use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{Force, Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, PhysicalKey};
use winit::window::Theme;

use crate::input::{ColorScheme, DroppedFile, Input, Key, Modifiers, PointerButton, PointerKind};
use crate::shell::keys::{self, Held, Press};

/// What the keys of a Mac's application menu ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MenuKey {
    Quit,
    Hide,
}

/// Turns winit's events into [`Input`], for an application with an event loop of its own.
#[derive(Debug)]
pub struct WinitInput {
    is_mac: bool,
    held: Held,
    modifiers: Modifiers,
    menu_key: Option<MenuKey>,
    /// What the left button counts as while it is down.
    left_button: PointerButton,
    /// As last reported.
    device: (PointerKind, Option<f64>),
    /// The touches that are down.
    contacts: Vec<u64>,
    /// The touch that has hovered, which no finger does. winit has no other word for a pen on Windows.
    pen: Option<u64>,
}

impl Default for WinitInput {
    fn default() -> Self {
        Self {
            is_mac: cfg!(target_os = "macos"),
            held: Held::default(),
            modifiers: Modifiers::NONE,
            menu_key: None,
            left_button: PointerButton::Primary,
            device: (PointerKind::Mouse, None),
            contacts: Vec::new(),
            pen: None,
        }
    }
}

impl WinitInput {
    /// The input that an event stands for, in a window of that scale factor.
    pub fn translate(&mut self, event: &WindowEvent, scale_factor: f64) -> Vec<Input> {
        let logical = |position: &PhysicalPosition<f64>| DVec2::new(position.x, position.y) / scale_factor;
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => return self.key(event, *is_synthetic),
            WindowEvent::CursorMoved { position, .. } => return self.by_mouse(Input::PointerMoved(logical(position))),
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => return self.button(*button, state.is_pressed()),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                Input::Wheel(DVec2::new((*x).into(), (*y).into()) * Input::WHEEL_NOTCH)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Input::Scroll(logical(pixels))
            }
            WindowEvent::Touch(touch) => return self.touch(touch, logical(&touch.location)),
            WindowEvent::PinchGesture { delta, .. } => Input::Pinch(1.0 + delta),
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                self.modifiers =
                    keys::modifiers(held.shift_key(), held.control_key(), held.alt_key(), held.super_key());
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::Ime(Ime::Commit(text)) => Input::Text(text.clone()),
            WindowEvent::Ime(Ime::Preedit(text, bytes)) => {
                Input::Preedit(text.clone(), bytes.map(|(start, end)| start..end))
            }
            WindowEvent::Ime(Ime::Enabled | Ime::Disabled) => Input::InputMethodReset,
            // A minimised window may report no size, which is no reason to lay everything out again.
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                Input::Resized(DVec2::new(size.width.into(), size.height.into()) / scale_factor)
            }
            WindowEvent::Focused(false) => {
                self.held.clear();
                Input::Deactivated
            }
            WindowEvent::DroppedFile(path) => Input::Dropped(vec![DroppedFile::from_path(path)]),
            WindowEvent::ThemeChanged(Theme::Light) => Input::ColorScheme(ColorScheme::Light),
            WindowEvent::ThemeChanged(Theme::Dark) => Input::ColorScheme(ColorScheme::Dark),
            WindowEvent::CloseRequested => Input::CloseRequested,
            _ => return Vec::new(),
        };
        vec![input]
    }

    pub(super) fn take_menu_key(&mut self) -> Option<MenuKey> {
        self.menu_key.take()
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) -> Vec<Input> {
        match event.state.is_pressed() {
            // Such as the Tab of the Alt+Tab that brought the window forward.
            true if is_synthetic => Vec::new(),
            true => self.press(event.physical_key, &event.logical_key, event.text.as_deref()),
            false => self.held.release(&code(event.physical_key)),
        }
    }

    fn press(&mut self, physical: PhysicalKey, logical: &keyboard::Key, text: Option<&str>) -> Vec<Input> {
        let meaning = match logical {
            keyboard::Key::Character(text) => text.chars().next().map(Key::from),
            keyboard::Key::Named(named) => keys::named(&format!("{named:?}")),
            _ => None,
        };
        let code = code(physical);
        if self.is_mac && self.modifiers == Modifiers::META {
            self.menu_key = match (meaning, code.as_str()) {
                (Some(Key::Char('q')), _) | (Some(Key::Char('\u{80}'..)), "KeyQ") => Some(MenuKey::Quit),
                (Some(Key::Char('h')), _) | (Some(Key::Char('\u{80}'..)), "KeyH") => Some(MenuKey::Hide),
                _ => None,
            };
        }
        self.held.press(&Press { code: &code, meaning, text }, self.modifiers, self.is_mac)
    }

    fn button(&mut self, button: MouseButton, is_pressed: bool) -> Vec<Input> {
        if button == MouseButton::Left && is_pressed {
            let is_for_menu = self.is_mac && self.modifiers.contains(Modifiers::CONTROL);
            self.left_button = if is_for_menu { PointerButton::Secondary } else { PointerButton::Primary };
        }
        let button = match button {
            MouseButton::Left => self.left_button,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Back => PointerButton::Back,
            MouseButton::Forward => PointerButton::Forward,
            MouseButton::Other(_) => return Vec::new(),
        };
        self.by_mouse(if is_pressed { Input::ButtonDown(button) } else { Input::ButtonUp(button) })
    }

    fn touch(&mut self, touch: &Touch, position: DVec2) -> Vec<Input> {
        let is_down = self.contacts.contains(&touch.id);
        let has_altitude = matches!(touch.force, Some(Force::Calibrated { altitude_angle: Some(_), .. }));
        if has_altitude || (touch.phase == TouchPhase::Moved && !is_down) {
            self.pen = Some(touch.id);
        }
        match touch.phase {
            TouchPhase::Started if !is_down => self.contacts.push(touch.id),
            TouchPhase::Ended | TouchPhase::Cancelled => self.contacts.retain(|&id| id != touch.id),
            _ => {}
        }
        let pressure = touch.force.map(|force| force.normalized());
        if self.pen != Some(touch.id) {
            let input = match touch.phase {
                TouchPhase::Started | TouchPhase::Moved => Input::Touch(touch.id, position),
                TouchPhase::Ended => Input::TouchEnded(touch.id),
                TouchPhase::Cancelled => Input::TouchCancelled(touch.id),
            };
            // A finger is known for one without being announced.
            let is_plain = pressure.is_none() && self.device == (PointerKind::Mouse, None);
            return if is_plain { vec![input] } else { self.by_device((PointerKind::Touch, pressure), input) };
        }
        // Windows reports a pressure of 0 as none.
        let mut inputs = self.by_device((PointerKind::Pen, pressure.or(Some(0.0))), Input::PointerMoved(position));
        match touch.phase {
            TouchPhase::Started => inputs.push(Input::ButtonDown(PointerButton::Primary)),
            TouchPhase::Moved => {}
            TouchPhase::Ended => inputs.push(Input::ButtonUp(PointerButton::Primary)),
            TouchPhase::Cancelled => inputs.push(Input::PointerCancelled),
        }
        inputs
    }

    fn by_mouse(&mut self, input: Input) -> Vec<Input> {
        self.by_device((PointerKind::Mouse, None), input)
    }

    fn by_device(&mut self, device: (PointerKind, Option<f64>), input: Input) -> Vec<Input> {
        let is_news = std::mem::replace(&mut self.device, device) != device;
        is_news.then_some(Input::PointerDevice(device.0, device.1)).into_iter().chain([input]).collect()
    }
}

/// winit names its keys as the W3C does.
fn code(key: PhysicalKey) -> String {
    match key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(native) => format!("{native:?}"),
    }
}
