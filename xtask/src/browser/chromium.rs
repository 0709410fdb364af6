//! A headless Chromium, spoken to in its DevTools protocol over a pipe.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Result;

/// Far longer than software drawing needs on a busy machine.
pub(super) const PATIENCE: Duration = Duration::from_secs(90);

/// The protocol's pipe is descriptors 3 and 4, and the sandbox does not start as root.
const LAUNCH: &str =
    r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"; exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >&2"#;
const QUIET: &str = "--headless --remote-debugging-pipe --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-quic --disable-dev-shm-usage";

/// The best that a page is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Api {
    WebGpu,
    WebGl,
    Neither,
}

impl Api {
    fn flags(self) -> &'static str {
        match self {
            Self::WebGpu => {
                "--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --use-angle=swiftshader \
                 --enable-unsafe-swiftshader --enable-features=Vulkan --use-vulkan=swiftshader"
            }
            Self::WebGl => "--use-angle=swiftshader --enable-unsafe-swiftshader",
            Self::Neither => "--disable-gpu --disable-3d-apis",
        }
    }
}

pub(super) struct Chromium {
    child: Child,
    messages: Receiver<Value>,
    calls: u64,
    /// Those that have come, and that nobody has taken.
    pub(super) events: Vec<Value>,
    pub(super) api: Api,
    pub(super) origin: String,
    /// For screenshots, downloads and the profile.
    pub(super) folder: PathBuf,
}

impl Chromium {
    pub(super) fn start(api: Api, origin: &str, folder: &Path) -> Result<Self> {
        let folder = folder.join(format!("{api:?}"));
        std::fs::create_dir_all(&folder)?;
        let folder = folder.canonicalize()?;
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).args(QUIET.split_whitespace()).args(api.flags().split_whitespace());
        command.arg(format!("--user-data-dir={}", folder.join("profile").display())).arg("about:blank");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.join("log.txt"))?)
            .spawn()?;
        let ((sender, messages), output) = (channel(), BufReader::new(child.stdout.take().ok_or("there is no pipe")?));
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(|message| serde_json::from_slice(&message.ok()?).ok())
                .try_for_each(|it| sender.send(it))
        });
        let mut chromium = Self { child, messages, calls: 0, events: Vec::new(), api, origin: origin.into(), folder };
        let downloads = json!({ "behavior": "allow", "downloadPath": chromium.folder });
        chromium.call(None, "Browser.setDownloadBehavior", downloads)?;
        Ok(chromium)
    }

    /// Sends a call, and does not wait for its answer.
    pub(super) fn post(&mut self, session: Option<&str>, method: &str, parameters: Value) -> Result {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": parameters });
        session.into_iter().for_each(|session| message["sessionId"] = session.into());
        Ok(self.child.stdin.as_ref().ok_or("there is no pipe")?.write_all(format!("{message}\0").as_bytes())?)
    }

    pub(super) fn call(&mut self, session: Option<&str>, method: &str, parameters: Value) -> Result<Value> {
        self.post(session, method, parameters)?;
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).map_err(|cause| {
                format!("Chromium does not answer {method} ({cause}): see {}", self.folder.join("log.txt").display())
            })?;
            match message.get("error") {
                _ if message["id"] != self.calls => self.events.push(message),
                Some(error) => return Err(format!("{method}: {error}").into()),
                None => return Ok(message["result"].take()),
            }
        }
    }

    pub(super) fn take_in_events(&mut self) {
        self.events.extend(self.messages.try_iter());
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Asked to, it takes its own processes with it.
        if self.call(None, "Browser.close", json!({})).is_err() {
            _ = self.child.kill();
        }
        _ = self.child.wait();
    }
}
