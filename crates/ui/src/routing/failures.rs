//! The errors of handlers, none of which may pass unseen.

use std::collections::VecDeque;
use std::io::Write;

use crate::error::Error;

/// The different messages that are remembered, so that those of every frame are told once.
const REMEMBERED: usize = 16;

pub(crate) fn has_logger() -> bool {
    log::log_enabled!(target: "silverpoint", log::Level::Error)
}

/// Writes where a program without a logger can be heard.
pub(crate) fn complain(message: &str) {
    #[cfg(all(feature = "window", target_family = "wasm"))]
    web_sys::console::error_1(&message.into());
    // A closed pipe is no reason to panic.
    _ = writeln!(std::io::stderr(), "error: {message}");
}

#[derive(Default)]
pub(crate) struct Failures {
    /// The first since the application last took one.
    first: Option<Error>,
    told: VecDeque<String>,
}

impl Failures {
    /// Logs an error, and keeps it for the application if it is the first. Without a logger the others go to standard error.
    pub(crate) fn add(&mut self, error: Error) {
        let message = error.to_string();
        let is_kept = self.first.is_none();
        self.first.get_or_insert(error);
        if self.told.contains(&message) {
            return;
        }
        if has_logger() {
            log::error!(target: "silverpoint", "{message}");
        } else if !is_kept {
            complain(&message);
        }
        self.told.truncate(REMEMBERED - 1);
        self.told.push_front(message);
    }

    pub(crate) fn take(&mut self) -> Option<Error> {
        self.first.take()
    }
}
