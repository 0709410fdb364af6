//! The probe in real windows, on displays of the tests' own.

#[cfg(target_os = "linux")]
mod desk;
#[cfg(target_os = "linux")]
mod on_either;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(not(target_os = "linux"))]
#[test]
fn a_window_opens_animates_and_closes() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_probe")).arg("once").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Frame 30"), "{output:?}");
}
