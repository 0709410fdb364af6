//! Progress bars.

use std::ops::RangeInclusive;

use accesskit::Node;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{
    Animation, Channel, Curve, Easing, Element, ElementId, Orientation, Playback, Repeat, Scene, State, Style,
};

use super::model::parts::{self, NATURAL_WIDTH};
use super::range::{self, Scale, scale_fields};
use super::{Control, Field, Look};
use crate::error::Result;

/// The share of an indeterminate bar that goes to and fro, and the time that it takes one way.
const SWEEP_SHARE: f64 = 0.3;
const SWEEP_SECONDS: f64 = 0.9;

/// A bar that is filled as far as its [`value`](super::ControlOptions::value) is through `range`, unless it is
/// [`indeterminate`](super::ControlOptions::indeterminate).
#[doc(alias = "ProgressBar")]
pub fn progress_bar(range: RangeInclusive<f64>) -> Element {
    range::ranged(ProgressBar::element(), range)
}

#[derive(Clone, Default)]
pub(super) struct ProgressBar {
    scale: Scale,
    is_indeterminate: bool,
}

/// The data of the part that goes to and fro: along what, how far, and its animation.
#[derive(Clone)]
struct Sweep(Option<((Channel, f64), Playback)>);

impl Control for ProgressBar {
    const NAME: &str = "ProgressBar";
    const ROLE: &str = "ProgressBar";
    const FIELDS: &[Field<Self>] = scale_fields!["IsIndeterminate" => is_indeterminate];

    fn frame() -> Style {
        Style::new().corner_radius(3.0).orientation(Orientation::Horizontal)
    }

    fn parts() -> Option<Element> {
        let track = parts::named("track", Element::grid().min_width(6.0).min_height(6.0));
        let [level, sweep] = ["level", "sweep"].map(|name| parts::named(name, Element::border().corner_radius(3.0)));
        Some(parts::wide_grid(NATURAL_WIDTH).child(track.child(level)).child(Element::canvas().child(sweep)))
    }

    fn coerce(&mut self) {
        self.scale.coerce();
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        range::arrange(
            look,
            if self.is_indeterminate { 0.0 } else { self.scale.share() },
            0.0,
            &[("level", 0, 2, None, None)],
        );
        look.own(Style::new().fill(look.dimmed(theme.border)));
        let ink = Style::new().fill(look.ink(if look.is(State::Disabled) { theme.muted_text } else { theme.accent }));
        look.part("level", ink.clone());
        look.part("sweep", ink.visibility(parts::shown_if(self.is_indeterminate)));
        look.apply()?;
        self.sweep(look)
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        range::describe(scene, id, node);
        if self.is_indeterminate {
            node.clear_numeric_value();
        }
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        range::read(tag, Self::element(), 100.0)
    }
}

impl ProgressBar {
    fn sweep(&self, look: &mut Look<'_>) -> Result {
        let (level, mut wanted) = (look.find("sweep"), None);
        if self.is_indeterminate {
            let (channel, axis) =
                if range::is_vertical(look.scene(), look.id()) { (Channel::Top, 1) } else { (Channel::Left, 0) };
            let mut size = look.scene().element(look.find("track"))?.layout_box().size();
            wanted = Some((channel, size[axis] * (1.0 - SWEEP_SHARE))).filter(|_| !look.is(State::Disabled));
            size[axis] *= SWEEP_SHARE;
            look.part("sweep", Style::new().width(size.x).height(size.y));
        }
        let scene = look.scene_mut();
        let running = scene.element(level)?.data().and_then(|Sweep(running)| running.clone());
        if running.as_ref().filter(|(_, playback)| scene.is_playing(*playback)).map(|(way, _)| way) == wanted.as_ref() {
            return Ok(());
        }
        running.into_iter().for_each(|(_, playback)| scene.stop(playback));
        let begin = |way: (Channel, f64)| {
            let sweep = Animation::new(way.0.clone())
                .from(0.0)
                .to(way.1)
                .seconds(SWEEP_SECONDS)
                .easing(Easing::InOut(Curve::Sine));
            scene.animate(level, sweep.auto_reverse().repeat(Repeat::Forever)).map(|playback| (way, playback))
        };
        let running = wanted.map(begin).transpose()?;
        scene.edit(level)?.data(Sweep(running));
        Ok(())
    }
}
