//! Time: timers, frame callbacks, fixed steps and the ends of animations.

use std::cell::RefCell;
use std::rc::Rc;

use silverpoint_scene::Playback;

use crate::{Hook, Result, Ui};

/// After a stall a game skips what is more than this behind, where catching up would stall it again.
const MAX_CATCH_UP_SECONDS: f64 = 0.25;
/// The shortest period of a timer or a fixed step.
const LEAST_PERIOD: f64 = 1e-3;
/// Sums of frame times fall short of a deadline by rounding, which must not put it off by a frame.
const ROUNDING: f64 = 1e-9;

type Callback<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>, f64) -> Result>>;

#[derive(Clone, Copy)]
enum When {
    Timer { due: f64, period: Option<f64> },
    Step { seconds: f64, owed: f64 },
    Frame,
    Finished(Playback),
}

pub(crate) struct Clock<S> {
    seconds: f64,
    entries: Vec<(Hook, When, Callback<S>)>,
}

impl<S> Default for Clock<S> {
    fn default() -> Self {
        Self { seconds: 0.0, entries: Vec::new() }
    }
}

impl<S> Clock<S> {
    pub(crate) fn cancel(&mut self, hook: Hook) {
        self.entries.retain(|entry| entry.0 != hook);
    }
}

/// Lets a callback that runs once be kept with those that run often.
fn once<S>(action: impl FnOnce(&mut S, &mut Ui<S>) -> Result) -> impl FnMut(&mut S, &mut Ui<S>, f64) -> Result {
    let mut action = Some(action);
    move |state, ui, _| action.take().map_or(Ok(()), |action| action(state, ui))
}

impl<S: 'static> Ui<S> {
    /// The seconds that have passed since the application started.
    pub fn seconds(&self) -> f64 {
        self.clock.seconds
    }

    /// Calls `action` once, that many seconds from now.
    #[doc(alias = "DispatcherTimer")]
    pub fn after(&mut self, seconds: f64, action: impl FnOnce(&mut S, &mut Ui<S>) -> Result + 'static) -> Hook {
        self.schedule(When::Timer { due: self.seconds() + seconds.max(0.0), period: None }, once(action))
    }

    /// Calls `action` every so many seconds, at least 0.001. Calls that a stall made it miss are not made up for.
    #[doc(alias = "DispatcherTimer")]
    pub fn every(&mut self, seconds: f64, mut action: impl FnMut(&mut S, &mut Ui<S>) -> Result + 'static) -> Hook {
        let period = seconds.max(LEAST_PERIOD);
        self.schedule(When::Timer { due: self.seconds() + period, period: Some(period) }, move |state, ui, _| {
            action(state, ui)
        })
    }

    /// Calls `update` before each frame, with the seconds since the last. The window keeps making frames while there is one.
    #[doc(alias = "CompositionTarget.Rendering")]
    pub fn on_frame(&mut self, update: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static) -> Hook {
        self.schedule(When::Frame, update)
    }

    /// Calls `update` with `step_seconds`, at least 0.001, each time that so much has passed, whatever the frame rate.
    /// After a stall it makes up for a quarter of a second at most.
    pub fn on_fixed_update(
        &mut self,
        step_seconds: f64,
        update: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static,
    ) -> Hook {
        self.schedule(When::Step { seconds: step_seconds.max(LEAST_PERIOD), owed: 0.0 }, update)
    }

    /// Calls `action` when the playback reaches its end; never if it is stopped or taken over, or its elements are removed.
    #[doc(alias = "Completed")]
    pub fn on_finished(
        &mut self,
        playback: Playback,
        action: impl FnOnce(&mut S, &mut Ui<S>) -> Result + 'static,
    ) -> Hook {
        self.schedule(When::Finished(playback), once(action))
    }

    /// How long nothing needs doing unless there is input: 0 while anything moves, and `None` for ever.
    pub fn idle_seconds(&self) -> Option<f64> {
        let waits = self.clock.entries.iter().filter_map(|(_, when, _)| match when {
            When::Timer { due, .. } => Some((due - self.seconds()).max(0.0)).filter(|wait| wait.is_finite()),
            When::Step { .. } | When::Frame => Some(0.0),
            When::Finished(_) => None,
        });
        waits.chain(self.is_animating().then_some(0.0)).reduce(f64::min)
    }

    fn schedule(&mut self, when: When, callback: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static) -> Hook {
        let hook = self.new_hook();
        self.clock.entries.push((hook, when, Rc::new(RefCell::new(callback))));
        hook
    }

    /// The hooks that `rank` gives a number, by that number and then by age.
    fn hooks_by(&self, rank: impl Fn(When) -> Option<f64>) -> Vec<Hook> {
        let mut ranked: Vec<_> =
            self.clock.entries.iter().filter_map(|&(hook, when, _)| Some((hook, rank(when)?))).collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranked.into_iter().map(|(hook, _)| hook).collect()
    }

    /// Runs a callback with the seconds that `prepare` gives, unless it gives none or the hook has been cancelled.
    fn run_hook(&mut self, state: &mut S, hook: Hook, prepare: impl FnOnce(&mut When) -> Option<f64>) -> bool {
        let entry = self.clock.entries.iter_mut().find(|entry| entry.0 == hook);
        let Some((seconds, callback)) =
            entry.and_then(|(_, when, callback)| Some((prepare(when)?, Rc::clone(callback))))
        else {
            return false;
        };
        let result = callback.borrow_mut()(state, self, seconds);
        self.note(result);
        true
    }

    pub(crate) fn pass_time(&mut self, state: &mut S, seconds: f64) {
        self.clock.seconds += seconds;
        self.run_animations(state, seconds);
        self.run_timers(state);
        let steps = self.hooks_by(|when| matches!(when, When::Step { .. }).then_some(0.0));
        self.run_steps(state, &steps, seconds);
        for hook in self.hooks_by(|when| matches!(when, When::Frame).then_some(0.0)) {
            self.run_hook(state, hook, |_| Some(seconds));
        }
        if steps.is_empty() {
            self.keyboard.pressed.clear();
        }
    }

    fn run_animations(&mut self, state: &mut S, seconds: f64) {
        let ended = if self.is_animating() { self.stage.advance(seconds) } else { Vec::new() };
        for hook in
            self.hooks_by(|when| matches!(when, When::Finished(playback) if ended.contains(&playback)).then_some(0.0))
        {
            self.run_hook(state, hook, |_| Some(0.0));
        }
        self.clock
            .entries
            .retain(|entry| !matches!(entry.1, When::Finished(playback) if !self.stage.is_playing(playback)));
    }

    fn run_timers(&mut self, state: &mut S) {
        let now = self.seconds();
        for hook in self.hooks_by(|when| {
            if let When::Timer { due, .. } = when { (due <= now + ROUNDING).then_some(due) } else { None }
        }) {
            let mut repeats = false;
            self.run_hook(state, hook, |when: &mut When| {
                if let When::Timer { due, period: Some(period) } = when {
                    *due += *period * (((now - *due) / *period).floor().max(0.0) + 1.0);
                    repeats = true;
                }
                Some(0.0)
            });
            if !repeats {
                self.clock.cancel(hook);
            }
        }
    }

    fn run_steps(&mut self, state: &mut S, steps: &[Hook], passed: f64) {
        for (_, when, _) in &mut self.clock.entries {
            if let When::Step { seconds, owed } = when {
                *owed = (*owed + passed).min(MAX_CATCH_UP_SECONDS + *seconds);
            }
        }
        let take_step = |when: &mut When| match when {
            When::Step { seconds, owed } if *owed + ROUNDING >= *seconds => {
                *owed -= *seconds;
                Some(*seconds)
            }
            _ => None,
        };
        while steps.iter().filter(|&&hook| self.run_hook(state, hook, take_step)).count() > 0 {
            self.keyboard.pressed.clear();
        }
    }
}
