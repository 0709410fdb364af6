//! Futures that run on the application's thread, and what wakes the host for them.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake, Waker};

use super::handlers::Table;
use super::{Hook, Ui};
use crate::error::Result;

/// Wakes whichever host the application has now.
#[derive(Default)]
pub(crate) struct Alarm(Mutex<Option<Waker>>);

impl Alarm {
    pub(super) fn set_waker(&self, waker: Waker) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(waker);
        // For what came in before there was a host.
        self.ring();
    }

    pub(super) fn ring(&self) {
        let waker = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        waker.into_iter().for_each(Waker::wake);
    }
}

struct Signal {
    is_woken: AtomicBool,
    alarm: Arc<Alarm>,
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.is_woken.store(true, Ordering::Release);
        self.alarm.ring();
    }
}

type Sequel<S> = Box<dyn FnOnce(&mut S, &mut Ui<S>) -> Result>;

pub(crate) struct Task<S> {
    future: Pin<Box<dyn Future<Output = Sequel<S>>>>,
    signal: Arc<Signal>,
}

impl<S: 'static> Ui<S> {
    /// Runs a future on this thread, between events, and then calls `then` with its output: the way to wait for a file
    /// dialog, a download or a picture, on a desktop and in a browser alike. [`cancel`](Self::cancel) drops it.
    ///
    /// ```
    /// # use silverpoint_ui::{App, Harness, Ui};
    /// let mut ui = Ui::<u32>::new("Later", (100.0, 100.0));
    /// ui.spawn(async { 6 * 7 }, |answer, _, output| {
    ///     *answer = output;
    ///     Ok(())
    /// });
    /// assert_eq!(Harness::new(App::new(ui, 0))?.state, 42);
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    pub fn spawn<T: 'static>(
        &mut self,
        future: impl Future<Output = T> + 'static,
        then: impl FnOnce(&mut S, &mut Ui<S>, T) -> Result + 'static,
    ) -> Hook {
        let future = Box::pin(async move {
            let output = future.await;
            Box::new(move |state: &mut S, ui: &mut Ui<S>| then(state, ui, output)) as Sequel<S>
        });
        let signal = Arc::new(Signal { is_woken: AtomicBool::new(false), alarm: Arc::clone(&self.inbox.alarm) });
        Arc::clone(&signal).wake();
        let hook = Hook::new(Table::Tasks);
        self.tasks.insert(hook.number, Task { future, signal });
        hook
    }

    /// Polls each task that has been woken, once, so that one that keeps waking itself cannot stop the frames.
    pub(crate) fn run_tasks(&mut self, state: &mut S) {
        let woken = self.tasks.iter().filter(|(_, task)| task.signal.is_woken.swap(false, Ordering::Acquire));
        for number in Vec::from_iter(woken.map(|(&number, _)| number)) {
            let Some(Task { future, signal }) = self.tasks.get_mut(&number) else { continue };
            if let Poll::Ready(sequel) = future.as_mut().poll(&mut Context::from_waker(&Arc::clone(signal).into())) {
                self.tasks.remove(&number);
                let result = sequel(state, self);
                self.note(result);
                self.settle(state);
            }
        }
    }
}
