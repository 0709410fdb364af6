//! The system packages that the tests need.

use std::process::Command;

use crate::{Result, run};

/// Debian's names, by what they are for.
type Needs = &'static [(&'static str, &'static [&'static str])];

pub(crate) const FOR_BROWSER: Needs = &[("a browser, on the PATH as `chromium` or named by $CHROMIUM", &["chromium"])];
pub(crate) const FOR_TESTS: Needs = &[
    ("a Vulkan adapter in software", &["libvulkan1", "mesa-vulkan-drivers"]),
    ("a GL adapter in software", &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"]),
    ("a real window", &["xvfb", "xdotool", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1"]),
    ("game controllers", &["libudev-dev", "pkg-config"]),
    ("other viewers of SVG and PDF", &["librsvg2-bin", "poppler-utils"]),
    (
        "Wayland, layouts, the clipboard and the desktop's settings",
        &["weston", "wl-clipboard", "xclip", "x11-xkb-utils", "dbus-daemon"],
    ),
    ("text in many scripts", &["libfontconfig1", "fonts-dejavu-core", "fonts-noto-core", "fonts-noto-color-emoji"]),
];

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    Command::new(program)
        .args(arguments)
        .output()
        .ok()
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
}

fn is_installed(package: &str) -> bool {
    let states = output_of("dpkg-query", &["--show", "--showformat=${db:Status-Status}\n", package]);
    states.is_some_and(|states| states.lines().any(|state| state == "installed"))
}

pub(crate) fn install_missing(needed: Needs) -> Result {
    if output_of("apt-get", &["--version"]).is_none() {
        println!("This system has no apt-get, so nothing is installed. The tests need:");
        needed.iter().for_each(|(purpose, packages)| println!("  {purpose} (on Debian: {})", packages.join(", ")));
        return Ok(());
    }
    let missing: Vec<_> =
        needed.iter().flat_map(|(_, packages)| *packages).filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = output_of("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let names = missing.iter().map(|package| **package).collect::<Vec<_>>().join(" ");
    println!("Installing with {}apt-get, for the tests: {names}", if is_root { "" } else { "sudo " });
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]);
        command
    };
    run(apt().arg("update"))?;
    run(apt().args(["install", "--no-install-recommends"]).args(missing))
}
