//! The program in a real window, on a display of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::program::silverpoint;

/// Far longer than a software adapter needs on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Ends its process even when the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1700x1100x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("this test needs Xvfb, which `cargo xtask test` installs"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, line: &str) -> String {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.name).output();
        String::from_utf8_lossy(&output.expect("this test needs xdotool").stdout).trim().to_owned()
    }

    /// Repeats an xdotool command until its answer is accepted.
    #[track_caller]
    fn until(&self, line: &str, accept: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let answer = self.xdotool(line);
            if accept(&answer) {
                return answer;
            }
            assert!(start.elapsed() < PATIENCE, "`xdotool {line}` still gives {answer:?}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

#[test]
fn the_ship_follows_a_real_pointer_at_any_scale_factor_through_resizing_and_unmapping() {
    let display = Display::start();
    for scale in [1, 2] {
        let mut command = silverpoint();
        command.env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let mut program = Running(command.spawn().unwrap());
        let window = display
            .until(&format!("search --all --onlyvisible --pid {} --name ollision", program.0.id()), |found| {
                !found.is_empty()
            });
        assert!(display.xdotool(&format!("getwindowgeometry {window}")).contains(&format!(
            "{}x{}",
            800 * scale,
            500 * scale
        )));
        let expect_at = |x: u32, title: &str| {
            display.xdotool(&format!("mousemove --window {window} {} {}", x * scale, 282 * scale));
            display.until(&format!("getwindowname {window}"), |name| name == title);
        };
        expect_at(520, "Collision!");
        // The nose is in the hollow of the rock: the boxes overlap and the shapes do not.
        expect_at(418, "No collision");
        for line in ["windowsize {} 1 1", "windowsize {} 1500 900", "windowunmap --sync {}", "windowmap --sync {}"] {
            display.xdotool(&line.replace("{}", &window));
        }
        expect_at(520, "Collision!");
        assert!(program.0.try_wait().unwrap().is_none());
    }
}
