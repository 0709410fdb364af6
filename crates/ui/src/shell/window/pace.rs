//! When a window that wants every frame gets the next. Times are seconds on the shell's clock.

/// The timer runs a little faster than the display, so that where that has vertical sync it sets the pace.
const TIMER_SHARE: f64 = 0.95;
const FALLBACK_MILLIHERTZ: u32 = 60_000;
/// A redraw that has not come in this time is being withheld, as Wayland does from a window that cannot be seen.
const OVERDUE_SECONDS: f64 = 0.1;

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    /// Ask for a redraw, in which time will pass.
    Redraw,
    /// Let time pass now.
    Advance,
    Wait,
}

/// While each frame shows something new, time passes in the redraws. Otherwise a timer keeps it going without them.
pub(super) struct Pace {
    /// Whether the system holds each redraw back until the display is ready. X11 may not.
    is_throttled: bool,
    period: f64,
    next_frame: f64,
    is_in_step: bool,
    asked_at: Option<f64>,
}

impl Pace {
    pub(super) fn new(is_throttled: bool) -> Self {
        let mut pace = Self { is_throttled, period: 0.0, next_frame: 0.0, is_in_step: false, asked_at: None };
        pace.set_rate(None);
        pace
    }

    pub(super) fn set_rate(&mut self, millihertz: Option<u32>) {
        let millihertz = millihertz.filter(|&rate| rate > 0).unwrap_or(FALLBACK_MILLIHERTZ);
        self.period = TIMER_SHARE * 1000.0 / f64::from(millihertz);
    }

    /// Whether time passes in the redraws.
    pub(super) fn is_in_step(&self) -> bool {
        self.is_in_step
    }

    pub(super) fn step(&mut self, now: f64) -> Step {
        let is_ready = self.asked_at.is_none() && self.is_in_step && self.is_throttled;
        if now < self.wake_at() && !is_ready {
            return Step::Wait;
        }
        if self.is_in_step && self.asked_at.is_none() {
            self.asked_at = Some(now);
            return Step::Redraw;
        }
        (self.is_in_step, self.asked_at, self.next_frame) = (false, None, now + self.period);
        Step::Advance
    }

    pub(super) fn wake_at(&self) -> f64 {
        self.asked_at.map_or(self.next_frame, |asked_at| asked_at + OVERDUE_SECONDS)
    }

    /// Whether time is to pass in this redraw. It is not, if the timer has just let it.
    pub(super) fn begin_redraw(&mut self, now: f64) -> bool {
        let is_frame = self.asked_at.take().is_some() || now >= self.next_frame;
        if is_frame {
            self.next_frame = now + self.period;
        }
        is_frame
    }

    pub(super) fn end_redraw(&mut self, has_shown_news: bool) {
        (self.is_in_step, self.asked_at) = (has_shown_news, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICKS: u32 = 100_000;

    /// Runs an animation for a second, on a display that grants a redraw whenever `is_ready` says so for the time since
    /// the last. Returns how often time passed in a redraw, and how often on the timer.
    fn second(mut pace: Pace, is_ready: impl Fn(f64) -> bool) -> (u32, u32) {
        let (mut is_asked, mut drawn_at, mut counts) = (false, -1.0, (0, 0));
        for now in (0..TICKS).map(|tick| f64::from(tick) / f64::from(TICKS)) {
            let step = pace.step(now);
            is_asked |= step != Step::Wait;
            counts.1 += u32::from(step == Step::Advance);
            if is_asked && is_ready(now - drawn_at) {
                (is_asked, drawn_at) = (false, now);
                counts.0 += u32::from(pace.begin_redraw(now));
                pace.end_redraw(true);
            }
        }
        counts
    }

    #[test]
    fn a_display_that_throttles_sets_the_rate_though_its_own_is_unknown() {
        for hertz in [30, 60, 144] {
            let (in_redraws, on_timer) = second(Pace::new(true), |since| since >= 1.0 / f64::from(hertz));
            assert_eq!((in_redraws, on_timer), (hertz - 1, 1));
        }
    }

    #[test]
    fn without_vertical_sync_frames_come_at_about_the_monitors_rate() {
        let mut pace = Pace::new(false);
        pace.set_rate(Some(120_000));
        assert_eq!(second(pace, |_| true), (126, 1));
    }

    #[test]
    fn time_goes_on_in_a_window_whose_redraws_are_withheld() {
        let mut pace = Pace::new(true);
        pace.end_redraw(true);
        assert_eq!(second(pace, |_| false), (0, 57));
    }

    #[test]
    fn each_redraw_asks_for_the_next_with_no_timer_as_while_a_window_is_dragged() {
        let mut pace = Pace::new(true);
        for frame in 0..9 {
            assert!(pace.begin_redraw(f64::from(frame) / 240.0));
            pace.end_redraw(true);
            assert_eq!(pace.step(f64::from(frame) / 240.0), Step::Redraw);
        }
    }
}
