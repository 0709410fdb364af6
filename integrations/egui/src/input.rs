//! egui's events as silverpoint's input.

use egui::{Event, ImeEvent, MouseWheelUnit, Pos2, Response, Vec2};
use silverpoint::{DVec2, Input, Key, Modifiers, PointerButton};

pub(crate) fn vector(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

/// Keeps to the events that are the widget's: the pointer's while it is over it or drags from it, and the keys while it
/// has the focus.
#[derive(Default)]
pub(crate) struct Translator {
    pressed: Vec<PointerButton>,
    is_pointer_inside: bool,
    modifiers: Modifiers,
    pub(crate) has_focus: bool,
}

impl Translator {
    pub(crate) fn translate(&mut self, event: &Event, widget: &Response) -> Vec<Input> {
        match event {
            Event::ModifiersChanged(held) => vec![self.hold(*held)],
            Event::PointerMoved(position) => Vec::from_iter(self.move_to(*position, widget)),
            Event::PointerGone => Vec::from_iter(self.leave()),
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let inputs = [Some(self.hold(*modifiers)), self.move_to(*pos, widget), self.button(*button, *pressed)];
                inputs.into_iter().flatten().collect()
            }
            Event::MouseWheel { unit, delta, .. } if self.is_pointer_inside => vec![match unit {
                MouseWheelUnit::Point => Input::Scroll(vector(*delta)),
                MouseWheelUnit::Line | MouseWheelUnit::Page => Input::Wheel(vector(*delta) * Input::WHEEL_NOTCH),
            }],
            Event::Zoom(factor) if self.is_pointer_inside => vec![Input::Pinch((*factor).into())],
            _ if self.has_focus => self.keyboard(event),
            _ => Vec::new(),
        }
    }

    fn hold(&mut self, held: egui::Modifiers) -> Input {
        let keys = [
            (held.shift, Modifiers::SHIFT),
            (held.ctrl, Modifiers::CONTROL),
            (held.alt, Modifiers::ALT),
            (held.mac_cmd, Modifiers::META),
        ];
        self.modifiers = keys.into_iter().filter(|key| key.0).fold(Modifiers::NONE, |all, key| all | key.1);
        Input::Modifiers(self.modifiers)
    }

    fn move_to(&mut self, position: Pos2, widget: &Response) -> Option<Input> {
        let from_screen = widget.ctx.layer_transform_from_global(widget.layer_id).unwrap_or_default();
        let position = from_screen * position;
        if self.pressed.is_empty() && !(widget.contains_pointer() && widget.interact_rect.contains(position)) {
            return self.leave();
        }
        self.is_pointer_inside = true;
        Some(Input::PointerMoved(vector(position - widget.rect.min)))
    }

    fn leave(&mut self) -> Option<Input> {
        std::mem::take(&mut self.is_pointer_inside).then_some(Input::PointerLeft)
    }

    fn button(&mut self, button: egui::PointerButton, is_pressed: bool) -> Option<Input> {
        let button = match button {
            egui::PointerButton::Primary => PointerButton::Primary,
            egui::PointerButton::Secondary => PointerButton::Secondary,
            egui::PointerButton::Middle => PointerButton::Middle,
            egui::PointerButton::Extra1 => PointerButton::Back,
            egui::PointerButton::Extra2 => PointerButton::Forward,
        };
        let was_pressed = self.pressed.extract_if(.., |held| *held == button).count() > 0;
        if !is_pressed {
            return was_pressed.then_some(Input::ButtonUp(button));
        }
        self.has_focus = self.is_pointer_inside;
        self.pressed.extend(self.is_pointer_inside.then_some(button));
        self.is_pointer_inside.then_some(Input::ButtonDown(button))
    }

    fn keyboard(&mut self, event: &Event) -> Vec<Input> {
        match event {
            Event::Key { key: meaning, physical_key, pressed, modifiers, .. } => {
                let (meaning, place) = (key(*meaning), physical_key.and_then(key));
                let keys = match pressed {
                    true => [place.map(Input::PhysicalKeyDown), meaning.map(Input::KeyDown)],
                    false => [meaning.map(Input::KeyUp), place.map(Input::PhysicalKeyUp)],
                };
                [self.hold(*modifiers)].into_iter().chain(keys.into_iter().flatten()).collect()
            }
            Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) => vec![Input::Text(text.clone())],
            Event::Ime(ImeEvent::Preedit { text, active_range_chars }) => {
                let byte = |count| text.char_indices().nth(count).map_or(text.len(), |(index, _)| index);
                vec![Input::Preedit(text.clone(), active_range_chars.as_ref().map(|it| byte(it.start)..byte(it.end)))]
            }
            Event::Cut => self.shortcut('x'),
            Event::Copy => self.shortcut('c'),
            Event::Paste(_) => self.shortcut('v'),
            _ => Vec::new(),
        }
    }

    /// egui keeps the keys of the clipboard to itself, and tells only what they meant.
    fn shortcut(&self, letter: char) -> Vec<Input> {
        let (key, command) = (Key::Char(letter), Input::Modifiers(Modifiers::COMMAND));
        vec![command, Input::KeyDown(key), Input::KeyUp(key), Input::Modifiers(self.modifiers)]
    }
}

fn key(key: egui::Key) -> Option<Key> {
    use egui::Key as Egui;
    Some(match key {
        Egui::Space => Key::Space,
        Egui::Enter => Key::Enter,
        Egui::Tab => Key::Tab,
        Egui::Escape => Key::Escape,
        Egui::Backspace => Key::Backspace,
        Egui::Delete => Key::Delete,
        Egui::Insert => Key::Insert,
        Egui::ArrowLeft => Key::Left,
        Egui::ArrowRight => Key::Right,
        Egui::ArrowUp => Key::Up,
        Egui::ArrowDown => Key::Down,
        Egui::Home => Key::Home,
        Egui::End => Key::End,
        Egui::PageUp => Key::PageUp,
        Egui::PageDown => Key::PageDown,
        Egui::Menu => Key::Menu,
        Egui::ShiftLeft | Egui::ShiftRight => Key::Shift,
        Egui::ControlLeft | Egui::ControlRight => Key::Control,
        Egui::AltLeft | Egui::AltRight => Key::Alt,
        Egui::SuperLeft | Egui::SuperRight => Key::Meta,
        Egui::Minus => Key::Char('-'),
        Egui::Quote => Key::Char('\''),
        _ => match key.symbol_or_name().parse::<char>() {
            Ok(character) => character.into(),
            Err(_) => Key::F(key.name().strip_prefix('F')?.parse().ok()?),
        },
    })
}
