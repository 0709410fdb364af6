//! What is particular to Wayland.

use crate::desk::{Desk, Running};

#[test]
fn a_window_opens_animates_and_closes_on_a_compositor_with_no_input_devices() {
    let desk = Desk::weston("headless");
    let mut probe = Running::start(desk.probe_command().arg("once"));
    probe.expect("Frame 30");
    probe.expect_clean_end();
}

#[test]
fn a_window_comes_back_from_the_full_screen() {
    let desk = Desk::weston("x11");
    let mut probe = desk.probe();
    desk.run("xdotool key F4");
    probe.expect("Resize [400, 300]");
}
