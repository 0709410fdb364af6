//! Time: timers, frame callbacks, fixed steps and the ends of animations.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_scene::Playback;
use silverpoint_scene::backend::{self, Ending};

use super::handlers::Table;
use super::interpolation::Interpolation;
use super::{Hook, Ui};
use crate::error::Result;

/// After a stall a game skips what is more than this behind, where catching up would stall it again.
const MAX_CATCH_UP_SECONDS: f64 = 0.25;
/// The shortest period of a timer or a fixed step.
const LEAST_PERIOD: f64 = 1e-3;
/// Sums of frame times fall short of a deadline by rounding, which must not put it off by a frame.
const DEADLINE_TOLERANCE: f64 = 1e-9;

type Callback<S> = Rc<RefCell<dyn FnMut(&mut S, &mut Ui<S>, f64) -> Result>>;

#[derive(Clone, Copy)]
struct Timer {
    due: f64,
    period: Option<f64>,
}

struct FixedStep {
    seconds: f64,
    owed: f64,
}

/// Every table is by the numbers of hooks, which is by age.
pub(crate) struct Clock<S> {
    seconds: f64,
    callbacks: FxHashMap<u64, Callback<S>>,
    timers: FxHashMap<u64, Timer>,
    /// The timers in the order in which they are due. Times are not negative, so their bits sort as they do.
    deadlines: BTreeSet<(u64, u64)>,
    steps: BTreeMap<u64, FixedStep>,
    frames: BTreeSet<u64>,
    waiting_for: FxHashMap<Playback, Vec<u64>>,
    pub(super) interpolation: Interpolation,
}

impl<S> Default for Clock<S> {
    fn default() -> Self {
        let (callbacks, timers, deadlines, steps, frames, waiting_for, interpolation) = Default::default();
        Self { seconds: 0.0, callbacks, timers, deadlines, steps, frames, waiting_for, interpolation }
    }
}

impl<S> Clock<S> {
    pub(super) fn cancel(&mut self, number: u64) {
        self.callbacks.remove(&number);
        self.take_timer(number);
        self.steps.remove(&number);
        self.frames.remove(&number);
    }

    pub(super) fn forget_playbacks(&mut self) {
        std::mem::take(&mut self.waiting_for).into_values().flatten().for_each(|number| self.cancel(number));
    }

    fn add(&mut self, callback: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static) -> Hook {
        let hook = Hook::new(Table::Clock);
        self.callbacks.insert(hook.number, Rc::new(RefCell::new(callback)));
        hook
    }

    fn set_timer(&mut self, number: u64, timer: Timer) {
        self.timers.insert(number, timer);
        self.deadlines.insert((timer.due.to_bits(), number));
    }

    fn take_timer(&mut self, number: u64) -> Option<Timer> {
        self.timers.remove(&number).inspect(|timer| _ = self.deadlines.remove(&(timer.due.to_bits(), number)))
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
        let hook = self.clock.add(once(action));
        self.clock.set_timer(hook.number, Timer { due: self.seconds() + seconds.max(0.0), period: None });
        hook
    }

    /// Calls `action` every so many seconds, at least 0.001. Calls that a stall made it miss are not made up for.
    #[doc(alias = "DispatcherTimer")]
    pub fn every(&mut self, seconds: f64, mut action: impl FnMut(&mut S, &mut Ui<S>) -> Result + 'static) -> Hook {
        let period = seconds.max(LEAST_PERIOD);
        let hook = self.clock.add(move |state, ui, _| action(state, ui));
        self.clock.set_timer(hook.number, Timer { due: self.seconds() + period, period: Some(period) });
        hook
    }

    /// Calls `update` before each frame, with the seconds since the last. The window keeps making frames while there is one.
    #[doc(alias = "CompositionTarget.Rendering")]
    pub fn on_frame(&mut self, update: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static) -> Hook {
        let hook = self.clock.add(update);
        self.clock.frames.insert(hook.number);
        hook
    }

    /// Calls `update` with `step_seconds`, at least 0.001, each time that so much has passed, whatever the frame rate.
    /// After a stall it makes up for a quarter of a second at most. Each step sees the animations as they are at its
    /// own time. See also [`interpolate`](Self::interpolate).
    pub fn on_fixed_update(
        &mut self,
        step_seconds: f64,
        update: impl FnMut(&mut S, &mut Ui<S>, f64) -> Result + 'static,
    ) -> Hook {
        let hook = self.clock.add(update);
        self.clock.steps.insert(hook.number, FixedStep { seconds: step_seconds.max(LEAST_PERIOD), owed: 0.0 });
        hook
    }

    /// Calls `action` when the playback reaches its end; never if it is stopped or taken over, or its elements are removed.
    /// If [`advance`](silverpoint_scene::Scene::advance) takes it there, the call comes with the next frame.
    #[doc(alias = "Completed")]
    pub fn on_finished(
        &mut self,
        playback: Playback,
        action: impl FnOnce(&mut S, &mut Ui<S>) -> Result + 'static,
    ) -> Hook {
        self.follow_stage();
        // After a rollback the same playback can begin again, and what waited for the first must not hear of it.
        if self.clock.waiting_for.contains_key(&playback) && backend::take_drop(self, playback) {
            self.clock.waiting_for.remove(&playback).into_iter().flatten().for_each(|number| self.clock.cancel(number));
        }
        if !backend::watch(self, playback) {
            backend::report_mistake(self, self.root(), || {
                "`on_finished` was given a playback that is not playing".to_owned()
            });
            return Hook::new(Table::Clock);
        }
        let hook = self.clock.add(once(action));
        self.clock.waiting_for.entry(playback).or_default().push(hook.number);
        hook
    }

    /// How long nothing needs doing unless there is input: 0 while anything moves in sight, and `None` for ever.
    pub fn idle_seconds(&self) -> Option<f64> {
        if !self.clock.steps.is_empty() || !self.clock.frames.is_empty() || backend::has_endings(self) {
            return Some(0.0);
        }
        let timer = self.clock.deadlines.first().map(|&(due, _)| (f64::from_bits(due) - self.seconds()).max(0.0));
        [timer.filter(|wait| wait.is_finite()), backend::animation_idle_seconds(self)]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }

    /// Runs a callback, unless it has been cancelled.
    fn run_hook(&mut self, state: &mut S, number: u64, seconds: f64) {
        if let Some(callback) = self.clock.callbacks.get(&number).cloned() {
            let result = callback.borrow_mut()(state, self, seconds);
            self.note(result);
        }
    }

    pub(crate) fn pass_time(&mut self, state: &mut S, seconds: f64) {
        self.clock.seconds += seconds;
        if self.clock.interpolation.is_on() {
            self.clock.interpolation.withdraw(&mut self.stage);
        }
        let has_steps = !self.clock.steps.is_empty();
        self.run_animations(state, if has_steps { 0.0 } else { seconds });
        self.run_timers(state);
        self.run_steps(state, seconds, if has_steps { seconds } else { 0.0 });
        for number in Vec::from_iter(self.clock.frames.iter().copied()) {
            self.run_hook(state, number, seconds);
        }
        if !has_steps {
            self.keyboard.pressed.clear();
        }
    }

    fn run_animations(&mut self, state: &mut S, seconds: f64) {
        self.follow_stage();
        if self.is_animating() {
            self.stage.advance(seconds);
        }
        let mut due = Vec::new();
        for (playback, ending) in backend::take_endings(self) {
            let numbers = self.clock.waiting_for.remove(&playback).unwrap_or_default();
            due.extend(numbers.into_iter().map(|number| (number, ending == Ending::Finished)));
        }
        due.sort_unstable();
        for (number, is_finished) in due {
            if is_finished {
                self.run_hook(state, number, 0.0);
            }
            self.clock.cancel(number);
        }
    }

    fn run_timers(&mut self, state: &mut S) {
        let now = self.seconds();
        let due = self.clock.deadlines.range(..=((now + DEADLINE_TOLERANCE).to_bits(), u64::MAX));
        for number in Vec::from_iter(due.map(|&(_, number)| number)) {
            let Some(Timer { due, period }) = self.clock.take_timer(number) else { continue };
            if let Some(period) = period {
                let due = due + period * (((now - due) / period).floor().max(0.0) + 1.0);
                self.clock.set_timer(number, Timer { due, period: Some(period) });
            }
            self.run_hook(state, number, 0.0);
            if period.is_none() {
                self.clock.cancel(number);
            }
        }
    }

    /// Runs the steps that are owed in the order of their times. The animations are `lag` seconds behind the clock.
    fn run_steps(&mut self, state: &mut S, passed: f64, mut lag: f64) {
        let is_due = |step: &FixedStep| step.owed + DEADLINE_TOLERANCE >= step.seconds;
        // The bits of what will be left owing, most first, and then the oldest.
        let key = |number: u64, step: &FixedStep| (Reverse((step.owed - step.seconds).max(0.0).to_bits()), number);
        let (mut due, mut has_stepped) = (BTreeSet::new(), FxHashSet::default());
        for (&number, step) in &mut self.clock.steps {
            step.owed = (step.owed + passed).min(MAX_CATCH_UP_SECONDS + step.seconds);
            if is_due(step) {
                due.insert(key(number, step));
            }
        }
        let leader = self.clock.steps.keys().next().copied().filter(|_| self.clock.interpolation.is_on());
        let pressed = self.keyboard.pressed.clone();
        while let Some((_, number)) = due.pop_first() {
            let Some(step) = self.clock.steps.get_mut(&number) else { continue };
            step.owed -= step.seconds;
            let FixedStep { seconds, owed } = *step;
            if is_due(step) {
                due.insert(key(number, step));
            }
            // Each fixed update hears of a press in its first step.
            self.keyboard.pressed = if has_stepped.insert(number) { pressed.clone() } else { Default::default() };
            if leader == Some(number) {
                self.clock.interpolation.begin_step(&self.stage);
                self.run_animations(state, seconds);
            } else if leader.is_none() && lag > owed {
                self.run_animations(state, lag - owed);
                lag = owed;
            }
            self.run_hook(state, number, seconds);
        }
        if !has_stepped.is_empty() {
            self.keyboard.pressed.clear();
        }
        match leader.and_then(|number| self.clock.steps.get(&number)) {
            Some(step) => self.clock.interpolation.show(&mut self.stage, (step.owed / step.seconds).clamp(0.0, 1.0)),
            None if lag > 0.0 => self.run_animations(state, lag),
            None => {}
        }
    }
}
