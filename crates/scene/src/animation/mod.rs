//! Playing storyboards: animated values lie over the properties' own.

mod channel;
mod track;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use track::{Address, Track};
pub(crate) use track::{Binder, check_kind, shown_value};

use crate::element::{Dirty, Marks, Property, Setting, Settings, Steering};
use crate::layout::Model;
use crate::tree::Tree;
use crate::value::{Channel, ElementId, FillBehavior, SceneId, Storyboard, Value, Visibility};

/// One playing of an animation or a storyboard, to stop it by or to know it when it ends. It means nothing in
/// another scene.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Playback(u64, SceneId);

impl Playback {
    pub(crate) fn scene_id(self) -> SceneId {
        self.1
    }
}

impl std::fmt::Debug for Playback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Playback").field(&self.0).finish()
    }
}

/// How a playback came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It reached its end.
    Finished,
    /// It was stopped, or its targets were removed or taken over.
    Dropped,
}

#[derive(Clone)]
struct Playing {
    /// In the order in which they start, since of two on one channel the later wins.
    tracks: Vec<Track>,
    seconds: f64,
    end: f64,
    speed: f64,
    is_paused: bool,
    is_watched: bool,
}

/// A property whose own value is covered by animated ones.
#[derive(Clone)]
struct Override {
    base: Setting,
    /// In the order of beginning; a value is `None` while its animation is not in effect.
    layers: Vec<(Playback, Channel, Option<Value>)>,
}

/// What came of letting time pass.
#[derive(Default)]
pub(crate) struct Advanced {
    pub(crate) finished: Vec<Playback>,
    /// The values that kept ones have replaced, where undo is to record that.
    pub(crate) replaced: Vec<(ElementId, Setting)>,
}

#[derive(Clone, Default)]
pub(crate) struct Animator {
    begun: u64,
    playing: BTreeMap<Playback, Playing>,
    overrides: FxHashMap<ElementId, Vec<Override>>,
    /// For each playback that still has layers, playing or holding its end, the elements that they are on.
    holders: FxHashMap<Playback, BTreeSet<ElementId>>,
    /// Watched playbacks that have ended since their watcher last looked, whoever moved the time.
    pub(crate) endings: Vec<(Playback, Ending)>,
}

impl Animator {
    fn find(&mut self, id: ElementId, property: Property) -> Option<&mut Override> {
        self.overrides.get_mut(&id)?.iter_mut().find(|covered| covered.base.property() == property)
    }

    fn base(&self, id: ElementId, property: Property) -> Option<&Setting> {
        self.overrides.get(&id)?.iter().map(|covered| &covered.base).find(|base| base.property() == property)
    }

    /// The value of a property beneath any animation.
    pub(crate) fn own_setting(&self, model: &Model, id: ElementId, property: Property) -> Setting {
        let node = &model.tree.nodes[id];
        let base = if node.is(Marks::ANIMATED) { self.base(id, property) } else { None };
        base.cloned().unwrap_or_else(|| node.settings.get(property))
    }

    /// Sets the value beneath any animation, and returns the one before if it differed.
    #[inline]
    pub(crate) fn set_own(&mut self, model: &mut Model, id: ElementId, setting: Setting) -> Option<Setting> {
        let property = setting.property();
        let covered = if model.tree.nodes[id].is(Marks::ANIMATED) { self.find(id, property) } else { None };
        let Some(Override { base, .. }) = covered else { return model.write(id, setting) };
        let old = (*base != setting).then(|| std::mem::replace(base, setting));
        self.show_property(model, id, property);
        old
    }

    /// `shown` with the values beneath any animation.
    pub(crate) fn base_settings<'a>(&self, id: ElementId, shown: &'a Settings) -> Cow<'a, Settings> {
        let mut settings = Cow::Borrowed(shown);
        for covered in self.overrides.get(&id).into_iter().flatten() {
            settings.to_mut().replace(covered.base.clone());
        }
        settings
    }

    /// Takes on an earlier or later state. A watcher hears of each playback that it does not have.
    pub(crate) fn resume(&mut self, state: &Self) {
        let Self { mut endings, playing, .. } = std::mem::replace(self, state.clone());
        for (playback, _) in playing.into_iter().filter(|(_, playing)| playing.is_watched) {
            if !self.watch(playback) {
                endings.push((playback, Ending::Dropped));
            }
        }
        self.endings = endings;
    }

    pub(crate) fn is_animating(&self) -> bool {
        !self.playing.is_empty()
    }

    pub(crate) fn is_playing(&self, playback: Playback) -> bool {
        self.playing.contains_key(&playback)
    }

    /// Has the playback's end listed in [`endings`](Self::endings). False if it has ended already.
    pub(crate) fn watch(&mut self, playback: Playback) -> bool {
        self.playing.get_mut(&playback).map(|playing| playing.is_watched = true).is_some()
    }

    /// How long it is until an animation shows or ends: 0 while one can be seen, and `None` for never.
    pub(crate) fn idle_seconds(&self, tree: &Tree) -> Option<f64> {
        let mut least = f64::INFINITY;
        for playing in self.playing.values().filter(|playing| !playing.is_paused && playing.speed > 0.0) {
            if playing.tracks.iter().any(|track| can_be_seen(tree, &track.address)) {
                return Some(0.0);
            }
            least = least.min((playing.end - playing.seconds).max(0.0) / playing.speed);
        }
        least.is_finite().then_some(least)
    }

    pub(crate) fn play(&mut self, model: &mut Model, storyboard: &Storyboard, mut tracks: Vec<Track>) -> Playback {
        self.begun += 1;
        let playback = Playback(self.begun, model.tree.nodes.scene_id());
        tracks.sort_by(|a, b| a.delay().total_cmp(&b.delay()));
        let mut seen = FxHashSet::default();
        for track in &mut tracks {
            let (id, channel) = (track.address.0, &track.address.1);
            if !seen.insert(track.address.clone()) {
                track.took_over = false;
                continue;
            }
            self.drop_layers(model, id, |_, taken| taken == channel);
            let (layer, node) = ((playback, channel.clone(), None), &mut model.tree.nodes[id]);
            match self.find(id, channel.property()) {
                Some(covered) => covered.layers.push(layer),
                None => {
                    let base = node.settings.get(channel.property());
                    self.overrides.entry(id).or_default().push(Override { base, layers: vec![layer] });
                }
            }
            node.mark(Marks::ANIMATED, true);
            self.holders.entry(playback).or_default().insert(id);
        }
        let end = storyboard.timing.end(storyboard.natural_seconds());
        let playing = Playing { tracks, seconds: 0.0, end, speed: 1.0, is_paused: false, is_watched: false };
        self.show(model, playback, &playing);
        self.playing.insert(playback, playing);
        model.tree.revision += 1;
        playback
    }

    pub(crate) fn stop(&mut self, model: &mut Model, playback: Playback) {
        if self.playing.remove(&playback).is_some_and(|playing| playing.is_watched) {
            self.endings.push((playback, Ending::Dropped));
        }
        for id in self.holders.remove(&playback).unwrap_or_default() {
            self.drop_layers(model, id, |owner, _| owner == playback);
        }
    }

    pub(crate) fn steer(&mut self, model: &mut Model, playback: Playback, steering: Steering) {
        if steering == Steering::Stop {
            return self.stop(model, playback);
        }
        let Some(mut playing) = self.playing.remove(&playback) else { return };
        match steering {
            Steering::Pause | Steering::Resume => playing.is_paused = steering == Steering::Pause,
            Steering::Seek(seconds) if seconds.is_finite() => playing.seconds = seconds.max(0.0),
            Steering::SkipToEnd if playing.end.is_finite() => playing.seconds = playing.end,
            Steering::SetSpeed(speed) if speed.is_finite() => playing.speed = speed.max(0.0),
            _ => {}
        }
        self.show(model, playback, &playing);
        self.playing.insert(playback, playing);
        model.tree.revision += 1;
    }

    #[inline]
    pub(crate) fn stop_element(&mut self, model: &mut Model, id: ElementId) {
        if model.tree.nodes[id].is(Marks::ANIMATED) {
            self.drop_layers(model, id, |_, _| true);
        }
    }

    pub(crate) fn advance(&mut self, model: &mut Model, seconds: f64) -> Advanced {
        let mut advanced = Advanced::default();
        let mut all = std::mem::take(&mut self.playing);
        all.retain(|&playback, playing| {
            playing.seconds += if playing.is_paused { 0.0 } else { seconds * playing.speed };
            let ending = if !playing.tracks.is_empty() && !self.holders.contains_key(&playback) {
                Ending::Dropped
            } else {
                self.show(model, playback, playing);
                if playing.seconds < playing.end || playing.is_paused {
                    return true;
                }
                self.finish(model, playback, playing, &mut advanced);
                Ending::Finished
            };
            if playing.is_watched {
                self.endings.push((playback, ending));
            }
            false
        });
        self.playing = all;
        advanced
    }

    fn layer_mut(&mut self, playback: Playback, (id, channel): &Address) -> Option<&mut Option<Value>> {
        let layers = &mut self.find(*id, channel.property())?.layers;
        layers.iter_mut().find(|layer| layer.0 == playback && layer.1 == *channel).map(|layer| &mut layer.2)
    }

    fn show(&mut self, model: &mut Model, playback: Playback, playing: &Playing) {
        for track in &playing.tracks {
            if let Some(layer) = self.layer_mut(playback, &track.address) {
                *layer = None;
            }
        }
        for track in &playing.tracks {
            if let Some(layer) = self.layer_mut(playback, &track.address) {
                *layer = track.value(playing.seconds).or(*layer);
            }
        }
        for Track { address: (id, channel), .. } in &playing.tracks {
            self.show_property(model, *id, channel.property());
        }
    }

    /// Lets go of each channel that is not to be held.
    fn finish(&mut self, model: &mut Model, playback: Playback, playing: &Playing, advanced: &mut Advanced) {
        advanced.finished.push(playback);
        for Track { address, clocks, is_recorded, .. } in playing.tracks.iter().rev() {
            let ((id, channel), keeps) = (address, clocks.iter().any(|(timing, _)| timing.fill == FillBehavior::Keep));
            let Some(value) = self.layer_mut(playback, address).map(|layer| *layer) else { continue };
            if keeps && let Some(Override { base, .. }) = self.find(*id, channel.property()) {
                let old = base.clone();
                apply(channel, base, value);
                model.tree.nodes[*id].settings.set_owned(channel.property(), true);
                if *is_recorded && old != *base {
                    advanced.replaced.push((*id, old));
                }
            }
            if keeps || value.is_none() {
                self.drop_layers(model, *id, |owner, layer| owner == playback && layer == channel);
            }
        }
    }

    /// Writes a property's own value with the animated ones over it.
    fn show_property(&mut self, model: &mut Model, id: ElementId, property: Property) {
        if let Some(covered) = self.find(id, property) {
            model.write(id, covered.shown());
        }
    }

    fn drop_layers(&mut self, model: &mut Model, id: ElementId, is_dropped: impl Fn(Playback, &Channel) -> bool) {
        let Some(overrides) = self.overrides.get_mut(&id) else { return };
        let mut released = Vec::new();
        for covered in overrides.iter_mut() {
            let dropped = covered.layers.extract_if(.., |(owner, channel, _)| is_dropped(*owner, channel));
            released.extend(dropped.map(|(owner, ..)| owner));
            model.write(id, covered.shown());
        }
        overrides.retain(|covered| !covered.layers.is_empty());
        released
            .retain(|&playback| overrides.iter().flat_map(|covered| &covered.layers).all(|layer| layer.0 != playback));
        if overrides.is_empty() {
            self.overrides.remove(&id);
            model.tree.nodes[id].mark(Marks::ANIMATED, false);
        }
        for playback in released {
            if self.holders.get_mut(&playback).is_some_and(|held| held.remove(&id) && held.is_empty()) {
                self.holders.remove(&playback);
            }
        }
    }
}

impl Override {
    fn shown(&self) -> Setting {
        let mut shown = self.base.clone();
        self.layers.iter().for_each(|(_, channel, value)| apply(channel, &mut shown, *value));
        shown
    }
}

/// Whether a change of that channel can change the picture.
fn can_be_seen(tree: &Tree, (id, channel): &Address) -> bool {
    // What is hidden keeps its room, and so can still push its neighbours about.
    let takes_room = channel.property().invalidates().any(Dirty::LAYOUT);
    let lets_through = |id| match tree.nodes[id].settings.visibility() {
        Visibility::Visible => true,
        Visibility::Hidden => takes_room,
        Visibility::Collapsed => false,
    };
    tree.contains(*id) && tree.ancestry(*id).skip(usize::from(*channel == Channel::Visibility)).all(lets_through)
}

/// Stores `value` in `setting`, unless that would make it one that an edit would refuse.
fn apply(channel: &Channel, setting: &mut Setting, value: Option<Value>) {
    let mut changed = setting.clone();
    if value.is_some() && channel.access(&mut changed, value).is_some() && changed.validate().is_ok() {
        *setting = changed;
    }
}
