//! When an animation or a storyboard plays.

/// How often a timeline plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "RepeatBehavior")]
#[non_exhaustive]
pub enum Repeat {
    /// This many times, which need not be whole.
    Times(f64),
    /// For this long.
    Seconds(f64),
    /// Until it is stopped.
    Forever,
}

/// What becomes of an animated value when its timeline ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FillBehavior {
    /// It goes on overriding the property's own value, edits included, until it is stopped.
    #[default]
    HoldEnd,
    /// The property's own value shows again.
    Stop,
    /// It becomes the property's own value, once the whole storyboard has ended: an edit that undo records.
    Keep,
}

/// When and how often an animation or a storyboard plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// Seconds before it starts.
    #[doc(alias = "BeginTime")]
    pub delay: f64,
    /// The length of one pass; `None` for the natural one.
    #[doc(alias = "Duration")]
    pub seconds: Option<f64>,
    /// How fast its time runs, once it has started.
    #[doc(alias = "SpeedRatio")]
    pub speed: f64,
    /// Whether each pass is followed by one backwards.
    pub auto_reverse: bool,
    /// How often it plays.
    pub repeat: Repeat,
    /// What follows its end.
    pub fill: FillBehavior,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            delay: 0.0,
            seconds: None,
            speed: 1.0,
            auto_reverse: false,
            repeat: Repeat::Times(1.0),
            fill: FillBehavior::HoldEnd,
        }
    }
}

/// Where a timeline stands.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    Waiting,
    /// This many seconds into a pass.
    At(f64),
    Stopped,
}

impl Timing {
    pub(super) fn is_valid(&self) -> bool {
        let repeats = match self.repeat {
            Repeat::Times(amount) | Repeat::Seconds(amount) => amount.is_finite() && amount >= 0.0,
            Repeat::Forever => true,
        };
        repeats
            && self.delay.is_finite()
            && self.seconds.is_none_or(|seconds| seconds >= 0.0)
            && self.speed.is_finite()
            && self.speed > 0.0
    }

    fn cycle(&self, natural: f64) -> f64 {
        self.seconds.unwrap_or(natural) * if self.auto_reverse { 2.0 } else { 1.0 }
    }

    /// How long it is active, in its own time.
    fn active(&self, natural: f64) -> f64 {
        match self.repeat {
            Repeat::Times(times) if times > 0.0 => times * self.cycle(natural),
            Repeat::Times(_) => 0.0,
            Repeat::Seconds(seconds) => seconds * self.speed,
            Repeat::Forever if self.cycle(natural) > 0.0 => f64::INFINITY,
            Repeat::Forever => 0.0,
        }
    }

    /// When it ends, in its parent's time.
    pub(crate) fn end(&self, natural: f64) -> f64 {
        self.delay + self.active(natural) / self.speed
    }

    pub(crate) fn moment(&self, natural: f64, parent_seconds: f64) -> Moment {
        let has_ended = parent_seconds >= self.end(natural);
        if parent_seconds < self.delay {
            return Moment::Waiting;
        }
        if has_ended && self.fill == FillBehavior::Stop {
            return Moment::Stopped;
        }
        let elapsed = if has_ended { self.active(natural) } else { (parent_seconds - self.delay) * self.speed };
        let (pass, cycle) = (self.seconds.unwrap_or(natural), self.cycle(natural));
        let mut within = if cycle > 0.0 { elapsed % cycle } else { 0.0 };
        // The end of a whole number of cycles is the end of the last one, whichever way it was rounded.
        if has_ended && elapsed > 0.0 && within <= cycle * WHOLE_CYCLE {
            within = cycle;
        }
        Moment::At(if within > pass { cycle - within } else { within })
    }
}

/// The share of a cycle that rounding can leave over after many whole ones.
const WHOLE_CYCLE: f64 = 1e-9;
