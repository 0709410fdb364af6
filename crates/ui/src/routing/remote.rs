//! Reaching the application from another thread.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};

use super::Ui;
use crate::error::Result;

type Job<S> = Box<dyn FnOnce(&mut S, &mut Ui<S>) -> Result + Send>;
type Wake = Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>;

/// Lets another thread wake the application and run code on its thread; see [`Ui::remote`].
#[doc(alias = "Dispatcher")]
pub struct Remote<S> {
    jobs: Sender<Job<S>>,
    wake: Wake,
}

impl<S> Remote<S> {
    /// Has `job` run on the application's thread, after those sent before. False if the application has ended.
    #[doc(alias = "BeginInvoke")]
    pub fn run(&self, job: impl FnOnce(&mut S, &mut Ui<S>) -> Result + Send + 'static) -> bool {
        let is_sent = self.jobs.send(Box::new(job)).is_ok();
        if let Some(wake) = self.wake.get() {
            wake();
        }
        is_sent
    }
}

impl<S> Clone for Remote<S> {
    fn clone(&self) -> Self {
        Self { jobs: self.jobs.clone(), wake: Arc::clone(&self.wake) }
    }
}

impl<S> std::fmt::Debug for Remote<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Remote").finish_non_exhaustive()
    }
}

pub(crate) struct Inbox<S> {
    jobs: Receiver<Job<S>>,
    remote: Remote<S>,
}

impl<S> Default for Inbox<S> {
    fn default() -> Self {
        let (sender, jobs) = channel();
        Self { jobs, remote: Remote { jobs: sender, wake: Wake::default() } }
    }
}

impl<S: 'static> Ui<S> {
    /// A handle for other threads to send work to this one.
    pub fn remote(&self) -> Remote<S> {
        self.inbox.remote.clone()
    }

    #[cfg(feature = "window")]
    pub(crate) fn wake_with(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.inbox.remote.wake.get_or_init(|| Box::new(wake));
    }

    pub(crate) fn run_remote_jobs(&mut self, state: &mut S) {
        // Collected first, so that a job that sends another cannot keep the window from drawing.
        for job in self.inbox.jobs.try_iter().collect::<Vec<_>>() {
            let result = job(state, self);
            self.note(result);
        }
    }
}
