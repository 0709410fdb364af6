//! Animations bound to their elements.

use super::Animator;
use crate::element::Setting;
use crate::layout::{Model, place};
use crate::value::{
    Animation, Channel, Easing, ElementId, KeyFrame, Moment, SceneError, Storyboard, Target, Timing, Value,
};

/// One channel of one element.
pub(super) type Address = (ElementId, Channel);

/// One animation, bound to its element.
#[derive(Clone)]
pub(crate) struct Track {
    pub(super) address: Address,
    /// The timings from the outermost storyboard inwards, each with its natural length.
    pub(super) clocks: Vec<(Timing, f64)>,
    start: Value,
    frames: Vec<KeyFrame>,
    /// It took over from another animation, whose value it holds while it waits to start.
    pub(super) took_over: bool,
    /// It was begun where an edit would have been recorded for undo, so the value that it keeps is.
    pub(super) is_recorded: bool,
}

impl Track {
    pub(super) fn value(&self, seconds: f64) -> Option<Value> {
        let mut seconds = seconds;
        for (timing, natural) in &self.clocks {
            match timing.moment(*natural, seconds) {
                Moment::At(within) => seconds = within,
                Moment::Waiting => return self.took_over.then_some(self.start),
                Moment::Stopped => return None,
            }
        }
        let passed = self.frames.partition_point(|frame| frame.seconds <= seconds);
        let (since, from) =
            self.frames[..passed].last().map_or((0.0, self.start), |frame| (frame.seconds, frame.value));
        let towards =
            |next: &KeyFrame| from.mix(next.value, next.easing.progress((seconds - since) / (next.seconds - since)));
        Some(self.frames.get(passed).map_or(from, towards))
    }

    pub(super) fn delay(&self) -> f64 {
        self.clocks.iter().map(|(timing, _)| timing.delay).sum()
    }
}

/// What binding needs to know of the scene.
pub(crate) struct Binder<'a> {
    pub(crate) model: &'a Model,
    pub(crate) animator: &'a Animator,
    pub(crate) is_recording: &'a dyn Fn(ElementId) -> bool,
}

impl Binder<'_> {
    /// A track for each animation in the storyboard, or why there can be none.
    pub(crate) fn tracks(&self, owner: ElementId, storyboard: &Storyboard) -> Vec<Result<Track, SceneError>> {
        let mut tracks = Vec::new();
        self.bind(owner, storyboard, &[], &mut tracks);
        tracks
    }

    fn bind(
        &self,
        owner: ElementId,
        storyboard: &Storyboard,
        outer: &[(Timing, f64)],
        tracks: &mut Vec<Result<Track, SceneError>>,
    ) {
        let clocks = [outer, &[(storyboard.timing, storyboard.natural_seconds())]].concat();
        tracks.extend(storyboard.animations.iter().map(|animation| self.bind_animation(owner, animation, &clocks)));
        storyboard.storyboards.iter().for_each(|inner| self.bind(owner, inner, &clocks, tracks));
    }

    fn bind_animation(
        &self,
        owner: ElementId,
        animation: &Animation,
        outer: &[(Timing, f64)],
    ) -> Result<Track, SceneError> {
        let (channel, natural) = (&animation.channel, animation.natural_seconds());
        let id = match &animation.target {
            Target::Owner => owner,
            Target::Named(name) => {
                self.model.tree.holder_of(owner, name).ok_or_else(|| SceneError::UnknownName(name.clone()))?
            }
        };
        let current = shown_value(self.model, id, channel)?;
        animation.values().try_for_each(|value| check_kind(channel, current, value))?;
        let start = animation.from.unwrap_or(current);
        let mut frames = animation.key_frames.clone();
        frames.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        if frames.is_empty() {
            let base =
                value_in(self.model, id, channel, self.animator.own_setting(self.model, id, channel.property()))?;
            let value = animation.to.or(animation.by.map(|by| start.plus(by))).unwrap_or(base);
            let seconds = animation.timing.seconds.unwrap_or(natural);
            frames.push(KeyFrame {
                seconds,
                value,
                easing: if seconds.is_finite() { animation.easing } else { Easing::Discrete },
            });
        }
        let took_over = animation.from.is_none() && self.animator.base(id, channel.property()).is_some();
        let clocks = [outer, &[(animation.timing, natural)]].concat();
        Ok(Track {
            address: (id, channel.clone()),
            clocks,
            start,
            frames,
            took_over,
            is_recorded: (self.is_recording)(id),
        })
    }
}

/// The value of one channel of an element, as it shows now.
pub(crate) fn shown_value(model: &Model, id: ElementId, channel: &Channel) -> Result<Value, SceneError> {
    value_in(model, id, channel, model.tree.node(id)?.settings.get(channel.property()))
}

fn value_in(model: &Model, id: ElementId, channel: &Channel, mut setting: Setting) -> Result<Value, SceneError> {
    let missing = || SceneError::Animation(format!("{channel:?}: the element has no such part or field"));
    let node = model.tree.node(id)?;
    let actual_size = || place::actual_size(&node.settings, model.placed(id, node));
    match setting {
        Setting::Width(None) => Ok(actual_size().x.into()),
        Setting::Height(None) => Ok(actual_size().y.into()),
        _ => channel.access(&mut setting, None).ok_or_else(missing),
    }
}

pub(crate) fn check_kind(channel: &Channel, current: Value, given: Value) -> Result<(), SceneError> {
    if current.kind() == given.kind() {
        return Ok(());
    }
    Err(SceneError::Animation(format!("{channel:?} with {}: it is {}", given.kind(), current.kind())))
}
