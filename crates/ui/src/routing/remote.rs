//! Reaching the application from another thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::Ui;
use super::tasks::Alarm;
use crate::error::Result;

type Job<S> = Box<dyn FnOnce(&mut S, &mut Ui<S>) -> Result + Send>;

/// Lets another thread wake the application and run code on its thread; see [`Ui::remote`].
#[doc(alias = "Dispatcher")]
pub struct Remote<S> {
    jobs: Sender<Job<S>>,
    alarm: Arc<Alarm>,
}

impl<S> Remote<S> {
    /// Has `job` run on the application's thread, after those sent before. False if the application has ended.
    #[doc(alias = "BeginInvoke")]
    pub fn run(&self, job: impl FnOnce(&mut S, &mut Ui<S>) -> Result + Send + 'static) -> bool {
        let is_sent = self.jobs.send(Box::new(job)).is_ok();
        self.alarm.ring();
        is_sent
    }
}

impl<S> Clone for Remote<S> {
    fn clone(&self) -> Self {
        Self { jobs: self.jobs.clone(), alarm: Arc::clone(&self.alarm) }
    }
}

impl<S> std::fmt::Debug for Remote<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Remote").finish_non_exhaustive()
    }
}

pub(crate) struct Inbox<S> {
    jobs: Receiver<Job<S>>,
    sender: Sender<Job<S>>,
    pub(super) alarm: Arc<Alarm>,
}

impl<S> Default for Inbox<S> {
    fn default() -> Self {
        let (sender, jobs) = channel();
        Self { jobs, sender, alarm: Arc::default() }
    }
}

impl<S: 'static> Ui<S> {
    /// A handle for other threads to send work to this one.
    pub fn remote(&self) -> Remote<S> {
        Remote { jobs: self.inbox.sender.clone(), alarm: Arc::clone(&self.inbox.alarm) }
    }

    pub(crate) fn run_remote_jobs(&mut self, state: &mut S) {
        // Collected first, so that a job that sends another cannot keep the window from drawing.
        for job in self.inbox.jobs.try_iter().collect::<Vec<_>>() {
            let result = job(state, self);
            self.note(result);
        }
    }
}
