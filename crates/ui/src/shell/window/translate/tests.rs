//! winit's events as each system sends them, replayed into an application.

use silverpoint_scene::{Color, Element};
use winit::event::{DeviceId, ElementState};
use winit::keyboard::{KeyCode, ModifiersState, NamedKey};

use super::*;
use crate::Camera;
use crate::app::App;
use crate::input::On;
use crate::routing::Ui;
use crate::shell::Harness;

const MOUSE: DeviceId = DeviceId::dummy();

struct Replay {
    input: WinitInput,
    test: Harness<Vec<String>>,
}

impl Replay {
    fn new(is_mac: bool) -> Self {
        let mut ui = Ui::<Vec<String>>::new("", (200.0, 200.0));
        ui.add(Element::rectangle(200.0, 200.0).fill(Color::RED)).unwrap();
        ui.observe(None, |log, _, event| {
            let line = match event.kind() {
                On::Text => format!("type {}", event.text()),
                On::Press | On::Release | On::Click => format!("{:?} {:?}", event.kind(), event.button().unwrap()),
                On::Move => format!("{:?} {:?}", event.pointer_kind(), event.pressure()),
                On::Pinch => "Pinch".into(),
                _ => return Ok(()),
            };
            log.push(line);
            Ok(())
        });
        let input = WinitInput { is_mac, ..WinitInput::default() };
        Self { input, test: Harness::new(App::new(ui, Vec::new())).unwrap() }
    }

    fn bind(&mut self, modifiers: Modifiers, key: char) {
        self.test.ui.on_shortcut(modifiers, key, move |log, _| {
            log.push(format!("fire {key}"));
            Ok(())
        });
    }

    fn take(&mut self, inputs: Vec<Input>) {
        inputs.into_iter().for_each(|input| self.test.input(input).unwrap());
    }

    fn send(&mut self, event: WindowEvent) {
        let inputs = self.input.translate(&event, 1.0);
        self.take(inputs);
    }

    fn hold(&mut self, modifiers: ModifiersState) {
        self.send(WindowEvent::ModifiersChanged(modifiers.into()));
    }

    /// A `KeyEvent` cannot be made outside winit.
    fn down(&mut self, place: KeyCode, text: &str) {
        let inputs = self.input.press(place.into(), &keyboard::Key::Character(text.into()), Some(text));
        self.take(inputs);
    }

    fn tap(&mut self, place: KeyCode, text: &str) {
        self.down(place, text);
        let inputs = self.input.held.release(&code(place.into()));
        self.take(inputs);
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, x: f64, force: Option<f64>) {
        let (location, force) = (PhysicalPosition::new(x, 50.0), force.map(Force::Normalized));
        self.send(WindowEvent::Touch(Touch { device_id: MOUSE, phase, location, force, id }));
    }

    fn left_button(&mut self, state: ElementState) {
        self.send(WindowEvent::MouseInput { device_id: MOUSE, state, button: MouseButton::Left });
    }

    fn seen(&mut self) -> String {
        std::mem::take(&mut self.test.state).join(", ")
    }
}

#[test]
fn shortcuts_work_in_a_russian_layout_and_with_the_digits_of_azerty_and_stay_put_in_dvoraks() {
    let mut replay = Replay::new(false);
    ['c', '1', 'z'].into_iter().for_each(|key| replay.bind(Modifiers::CONTROL, key));
    replay.hold(ModifiersState::CONTROL);
    replay.tap(KeyCode::KeyC, "с");
    replay.tap(KeyCode::Digit1, "&");
    assert_eq!(replay.seen(), "fire c, fire 1");
    replay.tap(KeyCode::KeyC, "j");
    replay.tap(KeyCode::KeyZ, ";");
    replay.tap(KeyCode::KeyI, "c");
    assert_eq!(replay.seen(), "fire c");
}

#[test]
fn a_game_finds_its_keys_by_their_place_on_azerty() {
    let mut replay = Replay::new(false);
    replay.down(KeyCode::KeyW, "z");
    let inputs = replay.input.press(KeyCode::BracketLeft.into(), &keyboard::Key::Dead(Some('^')), None);
    replay.take(inputs);
    let ui = &replay.test.ui;
    assert!(ui.is_physical_key_down('w') && ui.was_physical_key_pressed('w') && ui.is_physical_key_down('['));
    assert!(ui.is_key_down('z') && !ui.is_key_down('w') && !ui.is_physical_key_down('z'));
    replay.send(WindowEvent::Focused(false));
    assert!(!replay.test.ui.is_physical_key_down('w') && !replay.test.ui.is_physical_key_down('['));
}

#[test]
fn winits_names_of_keys_are_understood() {
    let cases = [
        (KeyCode::ArrowLeft, NamedKey::ArrowLeft, Key::Left),
        (KeyCode::SuperRight, NamedKey::Super, Key::Meta),
        (KeyCode::ShiftLeft, NamedKey::Shift, Key::Shift),
        (KeyCode::Space, NamedKey::Space, Key::Space),
        (KeyCode::ContextMenu, NamedKey::ContextMenu, Key::Menu),
        (KeyCode::F11, NamedKey::F11, Key::F(11)),
    ];
    for (place, name, key) in cases {
        let inputs = WinitInput::default().press(place.into(), &name.into(), None);
        assert_eq!(inputs, [Input::PhysicalKeyDown(key), Input::KeyDown(key)]);
    }
}

#[test]
fn alt_and_control_with_alt_fire_and_do_not_type_and_altgr_types() {
    let mut replay = Replay::new(false);
    replay.bind(Modifiers::ALT, 'f');
    replay.bind(Modifiers::CONTROL | Modifiers::ALT, 'q');
    replay.hold(ModifiersState::ALT);
    replay.tap(KeyCode::KeyF, "f");
    replay.tap(KeyCode::KeyG, "g");
    replay.hold(ModifiersState::CONTROL | ModifiersState::ALT);
    replay.tap(KeyCode::KeyQ, "q");
    // winit reports no modifier for AltGr.
    replay.hold(ModifiersState::empty());
    replay.tap(KeyCode::KeyQ, "@");
    assert_eq!(replay.seen(), "fire f, fire q, type @");
}

#[test]
fn a_macs_option_key_types_unless_it_fires() {
    let mut replay = Replay::new(true);
    replay.bind(Modifiers::ALT, 'f');
    replay.hold(ModifiersState::ALT);
    replay.tap(KeyCode::KeyF, "ƒ");
    replay.tap(KeyCode::KeyG, "©");
    assert_eq!(replay.seen(), "fire f, type ©");
}

#[test]
fn command_q_asks_to_quit_on_a_mac_in_any_layout_and_nowhere_else() {
    for (is_mac, place, text, wanted) in [
        (true, KeyCode::KeyQ, "q", Some(MenuKey::Quit)),
        (true, KeyCode::KeyQ, "й", Some(MenuKey::Quit)),
        (true, KeyCode::KeyQ, "a", None),
        (true, KeyCode::KeyH, "h", Some(MenuKey::Hide)),
        (false, KeyCode::KeyQ, "q", None),
    ] {
        let mut replay = Replay::new(is_mac);
        replay.hold(ModifiersState::SUPER);
        replay.tap(place, text);
        assert_eq!(replay.input.take_menu_key(), wanted, "{text}");
    }
}

#[test]
fn a_click_with_control_is_a_secondary_one_on_a_mac_though_control_is_let_go_first() {
    for (is_mac, wanted) in
        [(true, "Press Secondary, Release Secondary"), (false, "Press Primary, Release Primary, Click Primary")]
    {
        let mut replay = Replay::new(is_mac);
        replay.hold(ModifiersState::CONTROL);
        replay.left_button(ElementState::Pressed);
        replay.hold(ModifiersState::empty());
        replay.left_button(ElementState::Released);
        assert_eq!(replay.seen(), wanted);
    }
}

#[test]
fn a_pen_hovers_without_pressing_reports_its_pressure_and_leaves_no_finger_behind() {
    let mut replay = Replay::new(false);
    replay.touch(7, TouchPhase::Moved, 10.0, None);
    assert_eq!(replay.seen(), "Pen Some(0.0)");
    replay.touch(7, TouchPhase::Started, 10.0, Some(0.25));
    replay.touch(8, TouchPhase::Started, 90.0, None);
    replay.touch(7, TouchPhase::Moved, 11.0, Some(0.75));
    replay.touch(7, TouchPhase::Ended, 11.0, None);
    replay.touch(8, TouchPhase::Moved, 99.0, None);
    replay.touch(8, TouchPhase::Ended, 99.0, None);
    let stroke = "Pen Some(0.25), Press Primary, Pen Some(0.75), Pen Some(0.0), Release Primary, Click Primary";
    assert_eq!(replay.seen(), stroke);
    replay.touch(7, TouchPhase::Moved, 12.0, None);
    replay.touch(9, TouchPhase::Started, 150.0, None);
    replay.touch(9, TouchPhase::Moved, 151.0, None);
    replay.touch(9, TouchPhase::Ended, 151.0, None);
    replay.send(WindowEvent::CursorMoved { device_id: MOUSE, position: PhysicalPosition::new(5.0, 5.0) });
    assert_eq!(replay.seen(), "Pen Some(0.0), Press Primary, Touch None, Release Primary, Click Primary, Mouse None");
}

#[test]
fn two_fingers_on_a_touchpad_pan_a_camera_and_a_wheel_zooms_it() {
    let mut replay = Replay::new(false);
    let root = replay.test.ui.root();
    replay.test.ui.clear(root).unwrap();
    let canvas = replay.test.ui.add(Element::canvas()).unwrap();
    let mut camera = Camera::new(canvas);
    replay.test.ui.observe(None, move |_, ui, event| camera.handle(ui, event));
    replay.test.move_to((0.0, 0.0)).unwrap();
    let mut scroll = |delta| {
        replay.send(WindowEvent::MouseWheel { device_id: MOUSE, delta, phase: TouchPhase::Moved });
        let view = replay.test.ui.local_to_host(canvas).unwrap();
        (view.translation, view.x_axis.x)
    };
    assert_eq!(scroll(MouseScrollDelta::PixelDelta((3.0, -20.0).into())), (DVec2::new(3.0, -20.0), 1.0));
    assert_eq!(scroll(MouseScrollDelta::LineDelta(0.0, 1.0)).1, 1.2);
}

#[cfg(feature = "controls")]
#[test]
fn a_composition_ends_with_its_input_method_and_never_lands_in_the_next_box() {
    let mut replay = Replay::new(false);
    let field = |y| crate::controls::text_box("").width(150.0).position((0.0, y));
    let [first, second] = [0.0, 100.0].map(|y| replay.test.ui.add(field(y)).unwrap());
    let compose = |text: &str| WindowEvent::Ime(Ime::Preedit(text.into(), None));
    replay.test.click_on(first).unwrap();
    replay.send(compose("に"));
    replay.send(WindowEvent::Ime(Ime::Disabled));
    replay.tap(KeyCode::KeyA, "a");
    replay.tap(KeyCode::KeyB, "b");
    replay.test.key(Key::Backspace).unwrap();
    replay.send(compose("ni hao"));
    replay.test.click_on(second).unwrap();
    for event in [compose(""), WindowEvent::Ime(Ime::Commit("nihao".into())), WindowEvent::Ime(Ime::Enabled)] {
        replay.send(event);
    }
    for event in [compose(""), WindowEvent::Ime(Ime::Commit("é".into()))] {
        replay.send(event);
    }
    assert_eq!([first, second].map(|id| replay.test.ui.text(id).unwrap()), ["ani hao", "é"]);
}
