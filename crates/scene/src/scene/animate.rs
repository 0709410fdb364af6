//! Beginning, stopping and advancing animations.

use super::Scene;
use crate::animation::{Binder, Playback, check_kind, shown_value};
use crate::element::{Dresser, Property, Setting, Steering};
use crate::value::{Channel, ElementId, SceneError, Storyboard, VALID_STORYBOARD, Value};

impl Scene {
    /// Begins an [`Animation`](crate::Animation) or a [`Storyboard`] on `owner`. It takes over each channel from any begun before.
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
        self.element(owner)?;
        let tracks = self.with_binder(|binder| binder.tracks(owner, &storyboard));
        Ok(self.animator.play(&mut self.model, &storyboard, tracks.into_iter().collect::<Result<_, _>>()?))
    }

    /// Begins the storyboard of that name in the name scope of `member`.
    ///
    /// # Errors
    /// If there is none, and as [`animate`](Self::animate).
    pub fn begin_storyboard(&mut self, member: ElementId, name: &str) -> Result<Playback, SceneError> {
        self.element(member)?;
        let found = self.model.tree.holder_of(member, name).and_then(|owner| {
            let kept = self.model.tree.nodes[owner].settings.storyboards()?;
            Some((owner, kept.iter().find(|storyboard| storyboard.name.as_deref() == Some(name))?.clone()))
        });
        let (owner, storyboard) = found.ok_or_else(|| SceneError::UnknownName(name.to_owned()))?;
        self.animate(owner, storyboard)
    }

    /// Stops a playback, or ends its hold, so that the properties' own values show again.
    pub fn stop(&mut self, playback: Playback) {
        if self.began(playback) {
            self.animator.stop(&mut self.model, playback);
        }
    }

    /// Holds a playback where it is, until it is [resumed](Self::resume).
    pub fn pause(&mut self, playback: Playback) {
        self.steer(playback, Steering::Pause);
    }

    /// Lets a paused playback go on.
    pub fn resume(&mut self, playback: Playback) {
        self.steer(playback, Steering::Resume);
    }

    pub(crate) fn steer(&mut self, playback: Playback, steering: Steering) {
        if self.began(playback) {
            self.animator.steer(&mut self.model, playback, steering);
        }
    }

    /// Whether any animation has yet to end.
    pub fn is_animating(&self) -> bool {
        self.animator.is_animating()
    }

    /// Whether this playback has yet to end.
    pub fn is_playing(&self, playback: Playback) -> bool {
        self.began(playback) && self.animator.is_playing(playback)
    }

    /// Lets time pass for every animation, and returns those that reached their end, in the order of beginning.
    ///
    /// One whose targets have all been removed or taken over is dropped, and is not among them. A time that is
    /// negative or not finite counts as 0.
    pub fn advance(&mut self, seconds: f64) -> Vec<Playback> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let advanced = self.animator.advance(&mut self.model, seconds);
        if let Some(history) = &mut self.history {
            history.record_kept(&mut self.model, advanced.replaced);
        }
        advanced.finished
    }

    /// The value of one channel of an element, as it shows now.
    ///
    /// # Errors
    /// If the element has been removed or has no such channel.
    pub fn channel(&self, id: ElementId, channel: &Channel) -> Result<Value, SceneError> {
        shown_value(&self.model, id, channel)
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

    /// Stops every animation of one element, so that its own values show again and later edits are not overwritten.
    pub fn stop_animations(&mut self, id: ElementId) {
        if self.contains(id) {
            self.animator.stop_element(&mut self.model, id);
        }
    }

    /// Begins what can be begun in a subtree that has just come in; a loader has warned about the rest. Returns
    /// any dresser that it meets, which saves a second walk.
    pub(super) fn begin_on_load(&mut self, top: ElementId) -> Option<Dresser> {
        let (mut next, mut dresser) = (Some(top), None);
        while let Some(owner) = next {
            next = self.model.tree.next_in_subtree(owner, top);
            let settings = &self.model.tree.nodes[owner].settings;
            if settings.is_bare() {
                continue;
            }
            let is_live =
                || settings.layer().is_some() || settings.bindings().is_some() || settings.attribute("class").is_some();
            dresser = dresser.or(settings.dresser().copied()).or_else(|| self.dresser.filter(|_| is_live()));
            let Some(Setting::Storyboards(Some(kept))) =
                self.model.tree.nodes[owner].settings.sparse(Property::Storyboards).cloned()
            else {
                continue;
            };
            for storyboard in kept.iter().filter(|storyboard| storyboard.begins_on_load) {
                let tracks = self.with_binder(|binder| binder.tracks(owner, storyboard));
                self.animator.play(&mut self.model, storyboard, tracks.into_iter().flatten().collect());
            }
        }
        dresser
    }

    fn with_binder<R>(&self, bind: impl FnOnce(Binder<'_>) -> R) -> R {
        bind(Binder { model: &self.model, animator: &self.animator, is_recording: &|id| self.is_recording(id) })
    }

    /// Whether the playback is one of this scene's.
    pub(crate) fn began(&self, playback: Playback) -> bool {
        self.model.tree.nodes.scene_id().admits(playback.scene_id())
    }
}
