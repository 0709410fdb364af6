//! What must hold under X11 and under Wayland.

use crate::desk::{Desk, RED, WHITE, until};

macro_rules! on_either {
    ($($test:ident,)*) => {$(
        mod $test {
            #[test]
            fn on_x11() {
                super::$test(&super::Desk::x11());
            }

            #[test]
            fn on_wayland() {
                super::$test(&super::Desk::weston("x11"));
            }
        }
    )*};
}

on_either! {
    the_pointer_and_the_keys_reach_the_scene_and_the_picture_follows,
    text_goes_to_and_from_other_programs,
    a_second_window_opens_and_reaches_the_first_and_so_does_a_thread,
}

fn the_pointer_and_the_keys_reach_the_scene_and_the_picture_follows(desk: &Desk) {
    let mut probe = desk.probe();
    desk.run("xdotool mousemove 23 23 click 1");
    probe.expect("Click root [23, 23] Primary Mouse");
    desk.run("xdotool mousemove 60 60 mousedown 1 mousemove 70 120 mousemove 100 200 mouseup 1 click 4");
    probe.expect("Release disc [100, 200]");
    probe.expect("Wheel [0, ");
    // Beside the cursor, which Weston draws into the screen.
    desk.expect_pixel((80, 180), RED);
    desk.expect_pixel((60, 60), WHITE);
    desk.run("xdotool mousemove 250 35 click 1 key shift+h alt+f i");
    probe.expect("Alt+F");
    assert_eq!(probe.expect("Change"), "Change first Hi");
    desk.run("xdotool key F2");
    probe.expect("Frame 20");
}

fn text_goes_to_and_from_other_programs(desk: &Desk) {
    let (mut probe, kind) = (desk.probe(), if desk.is_wayland() { "text/plain;charset=utf-8" } else { "UTF8_STRING" });
    desk.run("xdotool key ctrl+c");
    probe.expect("Copied");
    until("the copy", || (desk.clipboard(kind) == b"from the probe").then_some(()));
    let _other = desk.offer(kind, "Grüße".as_bytes());
    desk.run("xdotool mousemove 250 35 click 1 key ctrl+v");
    probe.expect("Change first Grüße");
}

fn a_second_window_opens_and_reaches_the_first_and_so_does_a_thread(desk: &Desk) {
    let mut probe = desk.probe();
    desk.run("xdotool key F1");
    probe.expect("Picture #FF102030");
    desk.run("xdotool key F9");
    probe.expect("Fed 3");
    desk.run("xdotool key F3");
    let (x, y) = desk.find(0x00FF00);
    desk.run(&format!("xdotool mousemove {x} {y} click 1"));
    probe.expect("The second window reaches Probe");
    desk.expect_pixel((60, 60), RED);
}
