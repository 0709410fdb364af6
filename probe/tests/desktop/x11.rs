//! What only X11 lets a test do.

use std::process::Stdio;

use silverpoint::Bitmap;
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use zbus::zvariant::{OwnedValue, Value};

use crate::desk::{Desk, RED, Running, until};

fn atom(desk: &Desk, name: &str) -> u32 {
    desk.x11.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
}

#[test]
fn shortcuts_work_in_a_russian_layout_and_keys_keep_their_place_in_a_french_one() {
    // By their key codes: 37 is Control, 54 the C of a US keyboard and 25 its W.
    for (layout, keys, wanted) in [("ru", "37+54", "Copied"), ("fr", "25", "Key Char('z') at Char('w')")] {
        let desk = Desk::x11();
        // The test keyboard takes its layout once it has been used.
        desk.run("xdotool key shift");
        desk.run(&format!("setxkbmap {layout}"));
        let mut probe = desk.probe();
        desk.run("xdotool key 54");
        assert_eq!(probe.expect("Key"), format!("Key Char('{}') at Char('c')", if layout == "ru" { 'с' } else { 'c' }));
        desk.run(&format!("xdotool key {keys}"));
        probe.expect(wanted);
    }
}

#[test]
fn pictures_go_to_and_from_other_programs() {
    let desk = Desk::x11();
    let mut probe = desk.probe();
    desk.run("xdotool key F6");
    let copied = until("the picture", || Bitmap::decode(&desk.clipboard("image/png")).ok());
    assert_eq!(copied.rgba(), [255, 0, 0, 255, 0, 0, 255, 255]);
    let _other = desk.offer("image/png", &Bitmap::from_rgba(1, 1, vec![1, 2, 3, 4]).unwrap().to_png().unwrap());
    desk.run("xdotool key F7");
    assert!(probe.expect("Pasted").contains("[1, 2, 3, 4]"), "{:#?}", probe.said);
}

#[test]
fn the_window_has_its_icon_and_its_least_size() {
    let desk = Desk::x11();
    let (_probe, window) = (desk.probe(), desk.window("Probe"));
    let icon = desk.x11.get_property(false, window, atom(&desk, "_NET_WM_ICON"), AtomEnum::ANY, 0, 9).unwrap();
    assert_eq!(Vec::from_iter(icon.reply().unwrap().value32().unwrap()), [2, 1, 0xFFFF0000, 0xFF0000FF]);
    let hints = WmSizeHints::get_normal_hints(&desk.x11, window).unwrap().reply().unwrap().unwrap();
    assert_eq!(hints.min_size, Some((120, 90)));
}

#[test]
fn unsaved_work_outlives_the_destruction_of_its_window_in_mid_animation() {
    for backend in ["vulkan", "gl"] {
        let desk = Desk::x11();
        let mut probe = desk.probe_from(desk.probe_command().env("WGPU_BACKEND", backend));
        desk.run("xdotool mousemove 60 60 mousedown 1 mousemove 100 200 mouseup 1 key F8 F2");
        probe.expect("Frame 10");
        desk.run(&format!("xdotool windowclose {}", desk.window("Probe")));
        probe.expect("Close");
        probe.expect("Resize");
        desk.expect_pixel((100, 200), RED);
        desk.run(&format!("xdotool windowfocus --sync {} key F8", desk.window("Probe")));
        probe.expect("Key F(8)");
        desk.run(&format!("xdotool windowclose {}", desk.window("Probe")));
        probe.expect_clean_end();
    }
}

#[test]
fn files_that_are_dropped_together_come_together_where_the_pointer_is() {
    let desk = Desk::x11();
    let (mut probe, target, x11) = (desk.probe(), desk.window("Probe"), &desk.x11);
    let mut list = String::new();
    for (name, escaped, text) in [("a b.txt", "a%20b.txt", "one"), ("c.txt", "c.txt", "two")] {
        std::fs::write(desk.folder.path().join(name), text).unwrap();
        list += &format!("file://{}/{escaped}\r\n", desk.folder.path().display());
    }
    desk.run("xdotool mousemove 60 60");
    let (source, root, kind) = (x11.generate_id().unwrap(), x11.setup().roots[0].root, atom(&desk, "text/uri-list"));
    x11.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    x11.set_selection_owner(source, atom(&desk, "XdndSelection"), 0_u32).unwrap();
    let tell = |name, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(&desk, name), data);
        x11.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    tell("XdndEnter", [source, 5 << 24, kind, 0, 0]);
    tell("XdndPosition", [source, 0, 60 << 16 | 60, 0, atom(&desk, "XdndActionCopy")]);
    let request = until("the request for the files", || match x11.poll_for_event().unwrap()? {
        Event::SelectionRequest(request) => Some(request),
        _ => None,
    });
    let (requestor, selection, property, time) = (request.requestor, request.selection, request.property, request.time);
    x11.change_property8(PropMode::REPLACE, requestor, property, kind, list.as_bytes()).unwrap();
    let response_type = SELECTION_NOTIFY_EVENT;
    let answer =
        SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target: kind, property };
    x11.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
    tell("XdndDrop", [source, 0, 0, 0, 0]);
    assert_eq!(probe.expect("Drop"), "Drop disc a b.txt=one c.txt=two");
}

struct DarkPortal;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl DarkPortal {
    fn read_one(&self, namespace: &str, key: &str) -> OwnedValue {
        u32::from((namespace, key) == ("org.freedesktop.appearance", "color-scheme")).into()
    }
}

#[test]
fn the_desktops_dark_setting_is_known_at_the_start_and_followed() {
    let (desk, path) = (Desk::x11(), "/org/freedesktop/portal/desktop");
    let address = format!("unix:path={}", desk.folder.path().join("bus").display());
    let arguments = ["--session", "--nofork", "--print-address", "--address", &address];
    let mut bus = Running::start(desk.command("dbus-daemon").args(arguments).stderr(Stdio::null()));
    bus.expect("unix:");
    let portal = zbus::blocking::connection::Builder::address(address.as_str()).unwrap();
    let portal =
        portal.name("org.freedesktop.portal.Desktop").unwrap().serve_at(path, DarkPortal).unwrap().build().unwrap();
    let mut probe = Running::start(&mut desk.probe_command());
    probe.expect("Dark");
    let change = ("org.freedesktop.appearance", "color-scheme", Value::U32(2));
    portal.emit_signal(None::<&str>, path, "org.freedesktop.portal.Settings", "SettingChanged", &change).unwrap();
    probe.expect("Light");
}
