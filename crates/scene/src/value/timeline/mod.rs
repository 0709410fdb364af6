//! Animations and storyboards, as data.

mod channel;
mod easing;
mod timing;
mod value;

pub use channel::{BrushSlot, Channel, Field, Part};
pub use easing::{Curve, Easing};
pub(crate) use timing::Moment;
pub use timing::{FillBehavior, Repeat, Timing};
pub use value::Value;

pub(crate) const VALID_STORYBOARD: &str =
    "must have finite values and times, no negative duration, and a speed above 0";

/// The element that an animation changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The one that it is begun on, or that keeps its storyboard.
    Owner,
    /// The one that has this name, or has a part of this name, in the owner's name scope.
    #[doc(alias = "TargetName")]
    Named(String),
}

/// A value that an animation passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyFrame {
    /// When it is reached, from the start of the animation.
    pub seconds: f64,
    /// The value.
    pub value: Value,
    /// How it is approached from the frame before.
    pub easing: Easing,
}

/// Changes one number, point, colour or transform over time: as a tween, or through key frames if it has any.
///
/// ```
/// # use silverpoint_scene::{Animation, Channel, Easing, Element, Scene};
/// let mut scene = Scene::new();
/// let door = scene.add(Element::rectangle(10.0, 80.0))?;
/// scene.animate(door, Animation::new(Channel::Rotation).to(90.0).seconds(2.0).easing(Easing::SMOOTH))?;
/// scene.advance(1.0);
/// assert_eq!(scene.element(door)?.rotation_degrees(), 45.0);
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "DoubleAnimation", alias = "ColorAnimation", alias = "PointAnimation")]
#[non_exhaustive]
#[must_use = "an animation does nothing until it is begun"]
pub struct Animation {
    /// The element.
    pub target: Target,
    /// What of the element.
    pub channel: Channel,
    /// The start; by default the value when it is begun.
    pub from: Option<Value>,
    /// The end; by default the start plus `by`, or else the value beneath all animation.
    pub to: Option<Value>,
    /// The distance to the end.
    pub by: Option<Value>,
    /// The pace of a tween.
    pub easing: Easing,
    /// Values to pass through, in place of `to` and `by`.
    pub key_frames: Vec<KeyFrame>,
    /// When and how often it plays. By default it lasts until its last key frame, or 1 second.
    pub timing: Timing,
}

impl Animation {
    /// An animation of one second whose last value stays as the property's own ([`FillBehavior::Keep`]).
    pub fn new(channel: Channel) -> Self {
        Self {
            target: Target::Owner,
            channel,
            from: None,
            to: None,
            by: None,
            easing: Easing::Linear,
            key_frames: Vec::new(),
            timing: Timing { fill: FillBehavior::Keep, ..Timing::default() },
        }
    }

    /// Aims it at the element of that name.
    pub fn target(self, name: impl Into<String>) -> Self {
        Self { target: Target::Named(name.into()), ..self }
    }

    /// Sets the start.
    pub fn from(self, value: impl Into<Value>) -> Self {
        Self { from: Some(value.into()), ..self }
    }

    /// Sets the end.
    pub fn to(self, value: impl Into<Value>) -> Self {
        Self { to: Some(value.into()), ..self }
    }

    /// Sets the distance to the end.
    pub fn by(self, value: impl Into<Value>) -> Self {
        Self { by: Some(value.into()), ..self }
    }

    /// Sets the pace of a tween.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Adds a value to reach at `seconds`, approached by `easing`.
    pub fn key_frame(mut self, seconds: f64, value: impl Into<Value>, easing: Easing) -> Self {
        self.key_frames.push(KeyFrame { seconds, value: value.into(), easing });
        self
    }

    /// Sets how long one pass takes.
    pub fn seconds(mut self, seconds: f64) -> Self {
        self.timing.seconds = Some(seconds);
        self
    }

    /// Sets how long it waits before it starts.
    pub fn delay_seconds(mut self, seconds: f64) -> Self {
        self.timing.delay = seconds;
        self
    }

    /// Sets how often it plays.
    pub fn repeat(mut self, repeat: Repeat) -> Self {
        self.timing.repeat = repeat;
        self
    }

    /// Follows each pass with one backwards.
    pub fn auto_reverse(mut self) -> Self {
        self.timing.auto_reverse = true;
        self
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        [self.from, self.to, self.by].into_iter().flatten().chain(self.key_frames.iter().map(|frame| frame.value))
    }

    pub(crate) fn natural_seconds(&self) -> f64 {
        self.key_frames.iter().map(|frame| frame.seconds).reduce(f64::max).unwrap_or(1.0)
    }

    fn is_valid(&self) -> bool {
        let has_times = self.key_frames.iter().all(|frame| frame.seconds.is_finite() && frame.seconds >= 0.0);
        has_times && self.timing.is_valid() && self.values().all(Value::is_finite)
    }
}

/// Animations that play side by side.
///
/// Begin one with [`Scene::animate`](crate::Scene::animate), or [keep it](crate::Element::storyboards) with an element,
/// where it is saved and can be [begun by name](crate::Scene::begin_storyboard).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use = "a storyboard does nothing until it is begun"]
pub struct Storyboard {
    /// Its name in the scope of the element that keeps it.
    pub name: Option<String>,
    /// Whether it begins as soon as the element that keeps it is added to a scene.
    pub begins_on_load: bool,
    /// When and how often it plays. By default it lasts until its last child ends.
    pub timing: Timing,
    /// Its animations.
    pub animations: Vec<Animation>,
    /// Storyboards that play within it.
    pub storyboards: Vec<Storyboard>,
}

impl Storyboard {
    /// Plays `animations` side by side, once.
    pub fn new(animations: impl IntoIterator<Item = Animation>) -> Self {
        Self { animations: animations.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn natural_seconds(&self) -> f64 {
        let animations = self.animations.iter().map(|animation| animation.timing.end(animation.natural_seconds()));
        animations
            .chain(self.storyboards.iter().map(|inner| inner.timing.end(inner.natural_seconds())))
            .fold(0.0, f64::max)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.timing.is_valid()
            && self.animations.iter().all(Animation::is_valid)
            && self.storyboards.iter().all(Self::is_valid)
    }
}

impl From<Animation> for Storyboard {
    fn from(animation: Animation) -> Self {
        Self::new([animation])
    }
}
