//! Playing storyboards on a scene.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::timing::Moment;
use super::{
    Address, Animation, Channel, Easing, FillBehavior, KeyFrame, Storyboard, Target, Timing, VALID_STORYBOARD, Value,
};
use crate::property::{Property, Setting};
use crate::settings::Settings;
use crate::{ElementId, Scene, SceneError};

/// One playing of an animation or a storyboard, to stop it by or to know it when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Playback(u64);

/// One animation, bound to its element.
struct Track {
    address: Address,
    /// The timings from the outermost storyboard inwards, each with its natural length.
    clocks: Vec<(Timing, f64)>,
    start: Value,
    frames: Vec<KeyFrame>,
    /// It took over from another animation, whose value it holds while it waits to start.
    took_over: bool,
    /// It was begun where an edit would have been recorded for undo, so the value that it keeps is.
    is_recorded: bool,
}

impl Track {
    fn value(&self, seconds: f64) -> Option<Value> {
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

    fn delay(&self) -> f64 {
        self.clocks.iter().map(|(timing, _)| timing.delay).sum()
    }
}

struct Playing {
    /// In the order in which they start, since of two on one channel the later wins.
    tracks: Vec<Track>,
    seconds: f64,
    end: f64,
}

/// A property whose own value is covered by animated ones.
struct Override {
    base: Setting,
    /// In the order of beginning; a value is `None` while its animation is not in effect.
    layers: Vec<(Playback, Channel, Option<Value>)>,
}

#[derive(Default)]
pub(crate) struct Animator {
    begun: u64,
    playing: BTreeMap<Playback, Playing>,
    overrides: FxHashMap<ElementId, Vec<Override>>,
    /// For each playback that still has layers, playing or holding its end, the element of each.
    holders: FxHashMap<Playback, Vec<ElementId>>,
}

impl Animator {
    #[inline]
    pub(crate) fn overrides_any(&self) -> bool {
        !self.overrides.is_empty()
    }

    fn find(&mut self, id: ElementId, property: Property) -> Option<&mut Override> {
        self.overrides.get_mut(&id)?.iter_mut().find(|covered| covered.base.property() == property)
    }

    pub(crate) fn base(&self, id: ElementId, property: Property) -> Option<&Setting> {
        self.overrides.get(&id)?.iter().map(|covered| &covered.base).find(|base| base.property() == property)
    }

    pub(crate) fn base_mut(&mut self, id: ElementId, property: Property) -> Option<&mut Setting> {
        self.find(id, property).map(|covered| &mut covered.base)
    }

    /// `shown` with the values beneath any animation.
    pub(crate) fn base_settings<'a>(&self, id: ElementId, shown: &'a Settings) -> Cow<'a, Settings> {
        let mut settings = Cow::Borrowed(shown);
        for covered in self.overrides.get(&id).into_iter().flatten() {
            settings.to_mut().replace(covered.base.clone());
        }
        settings
    }

    fn release(&mut self, playback: Playback, id: ElementId) {
        let Some(held) = self.holders.get_mut(&playback) else { return };
        if let Some(index) = held.iter().rposition(|&holder| holder == id) {
            held.swap_remove(index);
        }
        if held.is_empty() {
            self.holders.remove(&playback);
        }
    }
}

impl Scene {
    /// Begins an [`Animation`] or a [`Storyboard`] on `owner`. It takes over each channel from any begun before.
    ///
    /// Time passes only through [`advance`](Self::advance). Readers and queries see the animated values.
    ///
    /// # Errors
    /// If a target is missing or has no such channel, or a value is of another kind or not finite. Then nothing begins.
    #[doc(alias = "Begin")]
    pub fn animate(&mut self, owner: ElementId, storyboard: impl Into<Storyboard>) -> Result<Playback, SceneError> {
        let storyboard = storyboard.into();
        if !storyboard.is_valid() {
            return Err(SceneError::invalid("an animation", VALID_STORYBOARD, &storyboard));
        }
        self.node(owner)?;
        let mut tracks = Vec::new();
        self.bind(owner, &storyboard, &[], &mut tracks);
        Ok(self.play(&storyboard, tracks.into_iter().collect::<Result<_, _>>()?))
    }

    /// Begins the storyboard of that name in the name scope of `member`.
    ///
    /// # Errors
    /// If there is none, and as [`animate`](Self::animate).
    pub fn begin_storyboard(&mut self, member: ElementId, name: &str) -> Result<Playback, SceneError> {
        self.node(member)?;
        let found = self.holder_of(member, name).and_then(|owner| {
            let kept = self.nodes[owner].settings.storyboards()?;
            Some((owner, kept.iter().find(|storyboard| storyboard.name.as_deref() == Some(name))?.clone()))
        });
        let (owner, storyboard) = found.ok_or_else(|| SceneError::UnknownName(name.to_owned()))?;
        self.animate(owner, storyboard)
    }

    /// Stops a playback, or ends its hold, so that the properties' own values show again.
    pub fn stop(&mut self, playback: Playback) {
        self.animator.playing.remove(&playback);
        for id in self.animator.holders.remove(&playback).unwrap_or_default() {
            self.drop_layers(id, |owner, _| owner == playback);
        }
    }

    /// Whether any animation has yet to end.
    pub fn is_animating(&self) -> bool {
        !self.animator.playing.is_empty()
    }

    /// Whether this playback has yet to end.
    pub fn is_playing(&self, playback: Playback) -> bool {
        self.animator.playing.contains_key(&playback)
    }

    /// Lets time pass for every animation, and returns those that reached their end, in the order of beginning.
    ///
    /// One whose targets have all been removed or taken over is dropped, and is not among them. A time that is
    /// negative or not finite counts as 0.
    pub fn advance(&mut self, seconds: f64) -> Vec<Playback> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let mut ended = Vec::new();
        let mut all = std::mem::take(&mut self.animator.playing);
        all.retain(|&playback, playing| {
            playing.seconds += seconds;
            if !playing.tracks.is_empty() && !self.animator.holders.contains_key(&playback) {
                return false;
            }
            self.show(playback, playing);
            if playing.seconds >= playing.end {
                self.finish(playback, playing);
                ended.push(playback);
            }
            playing.seconds < playing.end
        });
        self.animator.playing = all;
        ended
    }

    /// The value of one channel of an element, as it shows now.
    ///
    /// # Errors
    /// If the element has been removed or has no such channel.
    pub fn channel(&self, id: ElementId, channel: &Channel) -> Result<Value, SceneError> {
        self.read_channel(id, channel, self.node(id)?.settings.get(channel.property()))
    }

    /// Sets one channel of an element, such as the angle of a [named](Self::find_part) rotation.
    ///
    /// # Errors
    /// If the element has been removed or has no such channel, or the value is of another kind or not finite.
    pub fn set_channel(&mut self, id: ElementId, channel: &Channel, value: impl Into<Value>) -> Result<(), SceneError> {
        let value = value.into();
        check_kind(channel, self.channel(id, channel)?, value)?;
        if !value.is_finite() {
            return Err(SceneError::invalid(channel.property().name(), "must be finite", &value));
        }
        let mut setting = self.element(id)?.setting(channel.property());
        channel.access(&mut setting, Some(value));
        self.edit(id)?.with(setting).map(drop)
    }

    fn read_channel(&self, id: ElementId, channel: &Channel, mut setting: Setting) -> Result<Value, SceneError> {
        let missing = || SceneError::Animation(format!("{channel:?}: the element has no such part or field"));
        match setting {
            Setting::Width(None) => Ok(self.element(id)?.actual_size().x.into()),
            Setting::Height(None) => Ok(self.element(id)?.actual_size().y.into()),
            _ => channel.access(&mut setting, None).ok_or_else(missing),
        }
    }

    /// Begins what can be begun; a loader has warned about the rest.
    pub(crate) fn begin_on_load(&mut self, owner: ElementId) {
        let Setting::Storyboards(Some(kept)) = self.nodes[owner].settings.get(Property::Storyboards) else { return };
        for storyboard in kept.iter().filter(|storyboard| storyboard.begins_on_load) {
            let mut tracks = Vec::new();
            self.bind(owner, storyboard, &[], &mut tracks);
            self.play(storyboard, tracks.into_iter().flatten().collect());
        }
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
            Target::Named(name) => self.holder_of(owner, name).ok_or_else(|| SceneError::UnknownName(name.clone()))?,
        };
        let current = self.channel(id, channel)?;
        animation.values().try_for_each(|value| check_kind(channel, current, value))?;
        let start = animation.from.unwrap_or(current);
        let mut frames = animation.key_frames.clone();
        frames.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        if frames.is_empty() {
            let base = self.read_channel(id, channel, self.element(id)?.setting(channel.property()))?;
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
            is_recorded: self.is_recording(id),
        })
    }

    fn play(&mut self, storyboard: &Storyboard, mut tracks: Vec<Track>) -> Playback {
        self.animator.begun += 1;
        let playback = Playback(self.animator.begun);
        tracks.sort_by(|a, b| a.delay().total_cmp(&b.delay()));
        let mut seen = rustc_hash::FxHashSet::default();
        for track in &mut tracks {
            let (id, channel) = &track.address;
            if !seen.insert(track.address.clone()) {
                track.took_over = false;
                continue;
            }
            self.drop_layers(*id, |_, taken| taken == channel);
            if self.animator.find(*id, channel.property()).is_none() {
                let base = self.nodes[*id].settings.get(channel.property());
                self.animator.overrides.entry(*id).or_default().push(Override { base, layers: Vec::new() });
            }
            self.animator
                .find(*id, channel.property())
                .into_iter()
                .for_each(|covered| covered.layers.push((playback, channel.clone(), None)));
            self.animator.holders.entry(playback).or_default().push(*id);
        }
        let playing = Playing { tracks, seconds: 0.0, end: storyboard.timing.end(storyboard.natural_seconds()) };
        self.show(playback, &playing);
        self.animator.playing.insert(playback, playing);
        self.revision += 1;
        playback
    }

    fn layer_mut(&mut self, playback: Playback, (id, channel): &Address) -> Option<&mut Option<Value>> {
        let layers = &mut self.animator.find(*id, channel.property())?.layers;
        layers.iter_mut().find(|layer| layer.0 == playback && layer.1 == *channel).map(|layer| &mut layer.2)
    }

    fn show(&mut self, playback: Playback, playing: &Playing) {
        for track in &playing.tracks {
            self.layer_mut(playback, &track.address).map(Option::take);
        }
        for track in &playing.tracks {
            if let Some(layer) = self.layer_mut(playback, &track.address) {
                *layer = track.value(playing.seconds).or(*layer);
            }
        }
        playing
            .tracks
            .iter()
            .for_each(|Track { address: (id, channel), .. }| self.show_animated(*id, channel.property()));
    }

    /// Lets go of each channel that is not to be held.
    fn finish(&mut self, playback: Playback, playing: &Playing) {
        for Track { address, clocks, is_recorded, .. } in playing.tracks.iter().rev() {
            let ((id, channel), keeps) = (address, clocks.iter().any(|(timing, _)| timing.fill == FillBehavior::Keep));
            let Some(value) = self.layer_mut(playback, address).map(|layer| *layer) else { continue };
            if let Some(base) = self.animator.base_mut(*id, channel.property()).filter(|_| keeps && value.is_some()) {
                let old = base.clone();
                apply(channel, base, value);
                let old = (*is_recorded && old != *base).then_some(old);
                self.record_set(*id, old);
            }
            if keeps || value.is_none() {
                self.drop_layers(*id, |owner, layer| owner == playback && layer == channel);
            }
        }
    }

    /// Writes a property's own value with the animated ones over it.
    pub(crate) fn show_animated(&mut self, id: ElementId, property: Property) {
        let Some(covered) = self.animator.find(id, property) else { return };
        let mut shown = covered.base.clone();
        covered.layers.iter().for_each(|(_, channel, value)| apply(channel, &mut shown, *value));
        self.write(id, shown);
    }

    /// Stops every animation of one element, so that its own values show again and later edits are not overwritten.
    pub fn stop_animations(&mut self, id: ElementId) {
        if self.animator.overrides_any() {
            self.drop_layers(id, |_, _| true);
        }
    }

    fn drop_layers(&mut self, id: ElementId, is_dropped: impl Fn(Playback, &Channel) -> bool) {
        let (mut released, mut properties) = (Vec::new(), Vec::new());
        for covered in self.animator.overrides.get_mut(&id).into_iter().flatten() {
            released.extend(
                covered.layers.extract_if(.., |(owner, channel, _)| is_dropped(*owner, channel)).map(|layer| layer.0),
            );
            properties.push(covered.base.property());
        }
        released.into_iter().for_each(|playback| self.animator.release(playback, id));
        properties.into_iter().for_each(|property| self.show_animated(id, property));
        if let Some(overrides) = self.animator.overrides.get_mut(&id) {
            overrides.retain(|covered| !covered.layers.is_empty());
            if overrides.is_empty() {
                self.animator.overrides.remove(&id);
            }
        }
    }
}

/// Stores `value` in `setting`, unless that would make it one that an edit would refuse.
fn apply(channel: &Channel, setting: &mut Setting, value: Option<Value>) {
    let mut changed = setting.clone();
    if value.is_some() && channel.access(&mut changed, value).is_some() && changed.validate().is_ok() {
        *setting = changed;
    }
}

fn check_kind(channel: &Channel, current: Value, given: Value) -> Result<(), SceneError> {
    if current.kind() == given.kind() {
        return Ok(());
    }
    Err(SceneError::Animation(format!("{channel:?} with {}: it is {}", given.kind(), current.kind())))
}
