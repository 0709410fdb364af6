//! winit's events and cursors in our terms.

use glam::DVec2;
use rustc_hash::FxHashMap;
use silverpoint_scene::Cursor;
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey, PhysicalKey};
use winit::window::CursorIcon;

use crate::input::{Input, Key, Modifiers, PointerButton};

/// Turns winit's events into [`Input`], for an application with an event loop of its own.
#[derive(Debug, Default)]
pub struct WinitInput {
    /// What each held key meant when it went down, since Shift may change that before it comes up.
    held: FxHashMap<PhysicalKey, Key>,
    modifiers: Modifiers,
}

impl WinitInput {
    /// The input that an event stands for, in a window of that scale factor.
    pub fn translate(&mut self, event: &WindowEvent, scale_factor: f64) -> Vec<Input> {
        let logical = |position: &PhysicalPosition<f64>| DVec2::new(position.x, position.y) / scale_factor;
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => return self.key(event, *is_synthetic),
            WindowEvent::CursorMoved { position, .. } => Input::PointerMoved(logical(position)),
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => {
                let input = if state.is_pressed() { Input::ButtonDown } else { Input::ButtonUp };
                return pointer_button(*button).map(input).into_iter().collect();
            }
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => DVec2::new((*x).into(), (*y).into()) * Input::WHEEL_NOTCH,
                MouseScrollDelta::PixelDelta(pixels) => logical(pixels),
            }),
            WindowEvent::Touch(touch) => match touch.phase {
                TouchPhase::Started | TouchPhase::Moved => Input::Touch(touch.id, logical(&touch.location)),
                TouchPhase::Ended => Input::TouchEnded(touch.id),
                TouchPhase::Cancelled => Input::TouchCancelled(touch.id),
            },
            WindowEvent::PinchGesture { delta, .. } => Input::Pinch(1.0 + delta),
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                let keys = [state.shift_key(), state.control_key(), state.alt_key(), state.super_key()];
                let held =
                    keys.into_iter().zip([Modifiers::SHIFT, Modifiers::CONTROL, Modifiers::ALT, Modifiers::META]);
                self.modifiers = held.filter(|&(is_held, _)| is_held).fold(Modifiers::NONE, |all, (_, one)| all | one);
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::Ime(Ime::Commit(text)) => Input::Text(text.clone()),
            WindowEvent::Ime(Ime::Preedit(text, bytes)) => {
                Input::Preedit(text.clone(), bytes.map(|(start, end)| start..end))
            }
            // A minimised window may report no size, which is no reason to lay everything out again.
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                Input::Resized(DVec2::new(size.width.into(), size.height.into()) / scale_factor)
            }
            WindowEvent::Focused(false) => {
                self.held.clear();
                Input::Deactivated
            }
            WindowEvent::CloseRequested => Input::CloseRequested,
            _ => return Vec::new(),
        };
        vec![input]
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) -> Vec<Input> {
        if !event.state.is_pressed() {
            return self.held.remove(&event.physical_key).map(Input::KeyUp).into_iter().collect();
        }
        // Such as the Tab of the Alt+Tab that brought the window forward.
        if is_synthetic {
            return Vec::new();
        }
        let key = meaning(&event.logical_key).map(|key| *self.held.entry(event.physical_key).or_insert(key));
        // Control with Alt is how Windows reports AltGr, which types.
        let is_control = self.modifiers.contains(Modifiers::CONTROL) && !self.modifiers.contains(Modifiers::ALT);
        let is_shortcut = is_control || self.modifiers.contains(Modifiers::META);
        let text = event.text.as_ref().filter(|text| !is_shortcut && !text.chars().any(char::is_control));
        key.map(Input::KeyDown).into_iter().chain(text.map(|text| Input::Text(text.to_string()))).collect()
    }
}

fn pointer_button(button: MouseButton) -> Option<PointerButton> {
    Some(match button {
        MouseButton::Left => PointerButton::Primary,
        MouseButton::Right => PointerButton::Secondary,
        MouseButton::Middle => PointerButton::Middle,
        MouseButton::Back => PointerButton::Back,
        MouseButton::Forward => PointerButton::Forward,
        MouseButton::Other(_) => return None,
    })
}

fn meaning(key: &keyboard::Key) -> Option<Key> {
    use NamedKey::*;
    let named = match key {
        keyboard::Key::Character(text) => return text.chars().next().map(Key::from),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        Space => Key::Space,
        Enter => Key::Enter,
        Tab => Key::Tab,
        Escape => Key::Escape,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Insert => Key::Insert,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        ContextMenu => Key::Menu,
        Shift => Key::Shift,
        Control => Key::Control,
        Alt => Key::Alt,
        Super | Meta => Key::Meta,
        _ => Key::F((1..).zip([F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]).find(|(_, key)| key == named)?.0),
    })
}

pub(super) fn cursor_icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::ResizeHorizontal => CursorIcon::EwResize,
        Cursor::ResizeVertical => CursorIcon::NsResize,
        Cursor::ResizeFalling => CursorIcon::NwseResize,
        Cursor::ResizeRising => CursorIcon::NeswResize,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        _ => CursorIcon::Default,
    }
}
