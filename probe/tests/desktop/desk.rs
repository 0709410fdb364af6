//! A display with a keyboard and a mouse, and the probe on it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// Far longer than a software adapter needs on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);
pub(crate) const RED: u32 = 0xFF0000;
pub(crate) const WHITE: u32 = 0xFFFFFF;

#[track_caller]
pub(crate) fn until<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Ends its process even when the test fails.
pub(crate) struct Running {
    pub(crate) child: Child,
    lines: Receiver<String>,
    pub(crate) said: Vec<String>,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let needs = format!("this test needs {:?}, which `cargo xtask test` installs", command.get_program());
        let mut child = command.stdout(Stdio::piped()).spawn().expect(&needs);
        let ((sender, lines), output) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, said: Vec::new() }
    }

    /// Reads on to a line that starts so.
    #[track_caller]
    pub(crate) fn expect(&mut self, start: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let line = line.unwrap_or_else(|cause| panic!("no {start:?} ({cause}) after {:#?}", self.said));
            self.said.push(line.clone());
            if line.starts_with(start) {
                return line;
            }
        }
    }

    #[track_caller]
    pub(crate) fn expect_clean_end(&mut self) {
        assert!(until("the end of the program", || self.child.try_wait().unwrap()).success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(crate) struct Desk {
    pub(crate) x11: RustConnection,
    /// If there is one, programs are its clients. It runs in a window of the X server, since by itself it has no keyboard.
    weston: Option<Running>,
    _server: Running,
    display: String,
    pub(crate) folder: TempDir,
}

impl Desk {
    pub(crate) fn x11() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Running::start(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        let display = format!(":{}", server.expect(""));
        let x11 = x11rb::connect(Some(&display)).unwrap().0;
        Self { x11, weston: None, _server: server, display, folder: TempDir::new().unwrap() }
    }

    pub(crate) fn weston(backend: &str) -> Self {
        let mut desk = Self::x11();
        let settings = desk.folder.path().join("weston.ini");
        let shell = "[shell]\npanel-position=none\nstartup-animation=none\nanimation=none\nclose-animation=none\n";
        // A client repeats keys by its own clock, so on a busy machine one press could count twice.
        std::fs::write(&settings, format!("{shell}[keyboard]\nrepeat-rate=0\n")).unwrap();
        let mut weston = desk.command("weston");
        // Not with `--use-pixman`, which in Weston 10 crashes when a client's pool of buffers grows.
        weston.args(["--width=800", "--height=600", "--socket=weston", "--idle-time=0"]);
        weston.arg(format!("--backend={backend}-backend.so")).arg(format!("--config={}", settings.display()));
        desk.weston = Some(Running::start(weston.stderr(Stdio::null())));
        until("weston's socket", || desk.folder.path().join("weston").exists().then_some(()));
        desk
    }

    pub(crate) fn is_wayland(&self) -> bool {
        self.weston.is_some()
    }

    /// A program that reaches this desk, and nothing of the user's own.
    pub(crate) fn command(&self, program: &str) -> Command {
        let (mut command, folder) = (Command::new(program), self.folder.path());
        command.env("XDG_RUNTIME_DIR", folder).env("XDG_DATA_HOME", folder).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", folder.join("bus").display()));
        if self.is_wayland() {
            command.env("WAYLAND_DISPLAY", "weston").env_remove("DISPLAY");
        } else {
            command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        }
        command
    }

    pub(crate) fn probe_command(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_probe"))
    }

    /// The probe, with the keyboard and its top left corner at the screen's.
    pub(crate) fn probe(&self) -> Running {
        self.probe_from(&mut self.probe_command())
    }

    pub(crate) fn probe_from(&self, command: &mut Command) -> Running {
        let mut probe = Running::start(command);
        probe.expect("Resize [400, 300]");
        self.find(RED);
        if self.is_wayland() {
            // Weston follows the pointer by its steps, from a start of its own. A step across the screen brings them together.
            self.run("xdotool mousemove 799 0 mousemove 0 599 key F4");
            probe.expect("Resize [800, 600]");
        } else {
            self.run(&format!("xdotool windowfocus --sync {}", self.window("Probe")));
        }
        self.expect_pixel((60, 60), RED);
        probe
    }

    /// Runs a program of the X server's.
    pub(crate) fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let output = Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.unwrap_or_else(|cause| panic!("{line}: {cause}")).stdout).trim().to_owned()
    }

    pub(crate) fn window(&self, title: &str) -> u32 {
        until(title, || self.run(&format!("xdotool search --onlyvisible --name {title}")).parse().ok())
    }

    /// Another program, which offers this on the clipboard for as long as it runs.
    pub(crate) fn offer(&self, kind: &str, bytes: &[u8]) -> Running {
        let (program, arguments) = match self.is_wayland() {
            true => ("wl-copy", &["--foreground", "--type"][..]),
            false => ("xclip", &["-quiet", "-selection", "clipboard", "-target"][..]),
        };
        let mut owner =
            Running::start(self.command(program).args(arguments).arg(kind).stdin(Stdio::piped()).stderr(Stdio::null()));
        owner.child.stdin.take().unwrap().write_all(bytes).unwrap();
        until("the offer", || (self.clipboard(kind) == bytes).then_some(()));
        owner
    }

    /// What another program gets from the clipboard.
    pub(crate) fn clipboard(&self, kind: &str) -> Vec<u8> {
        let (program, arguments) = match self.is_wayland() {
            true => ("wl-paste", &["--no-newline", "--type"][..]),
            false => ("xclip", &["-out", "-selection", "clipboard", "-target"][..]),
        };
        self.command(program).args(arguments).arg(kind).output().unwrap().stdout
    }

    fn screen(&self) -> Vec<u32> {
        let image = self.x11.get_image(ImageFormat::Z_PIXMAP, self.x11.setup().roots[0].root, 0, 0, 800, 600, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & WHITE).collect()
    }

    #[track_caller]
    pub(crate) fn expect_pixel(&self, (x, y): (usize, usize), color: u32) {
        until(&format!("{color:06X} at {x}, {y}"), || (self.screen()[800 * y + x] == color).then_some(()));
    }

    /// A point well within a patch of that colour, once there is one.
    #[track_caller]
    pub(crate) fn find(&self, color: u32) -> (usize, usize) {
        let index = until(&format!("{color:06X} on the screen"), || {
            let screen = self.screen();
            (0..screen.len() - 8010).find(|&index| screen[index] == color && screen[index + 8010] == color)
        });
        (index % 800 + 10, index / 800 + 10)
    }
}
