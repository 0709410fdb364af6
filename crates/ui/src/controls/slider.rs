//! Sliders.

use std::ops::RangeInclusive;

use accesskit::Node;
use glam::DVec2;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Color, Element, ElementId, Orientation, Scene, State, Style};

use super::model::parts::{self, NATURAL_WIDTH};
use super::range::{self, Scale, scale_fields, tidy};
use super::{Control, Field, Look};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const THUMB_SIZE: f64 = 18.0;
const RAIL_THICKNESS: f64 = 4.0;
/// Arrow presses from one end of a slider without a step to the other, and Page Ups likewise.
const SMALL_CHANGES: f64 = 100.0;
const LARGE_CHANGES: f64 = 10.0;

/// A thumb to drag along `range`, at its start until it is given a [`value`](super::ControlOptions::value).
///
/// The arrow keys, Page Up, Page Down, Home and End move it too. It lies across unless its
/// [`orientation`](Element::orientation) is set to vertical. An end that is not finite counts as 0 or 1.
#[doc(alias = "Slider")]
pub fn slider(range: RangeInclusive<f64>) -> Element {
    range::ranged(Slider::element(), range)
}

#[derive(Clone, Default)]
pub(super) struct Slider {
    scale: Scale,
    small_change: Option<f64>,
    large_change: Option<f64>,
}

/// How far from the middle of the thumb it was taken hold of, as a share of the track.
#[derive(Clone, Copy)]
struct Grip(f64);

impl Control for Slider {
    const NAME: &str = "Slider";
    const ROLE: &str = "Slider";
    const FIELDS: &[Field<Self>] = scale_fields!["SmallChange" => small_change, "LargeChange" => large_change];

    fn frame() -> Style {
        let frame = Style::new().fill(Color::TRANSPARENT).corner_radius(THUMB_SIZE / 2.0).padding(1.0);
        frame.focusable(true).orientation(Orientation::Horizontal)
    }

    fn parts() -> Option<Element> {
        let bar = |name| parts::named(name, Element::border().corner_radius(RAIL_THICKNESS / 2.0));
        let thumb = parts::named("thumb", Element::ellipse(THUMB_SIZE, THUMB_SIZE));
        Some(parts::wide_grid(NATURAL_WIDTH).child(parts::named("track", Element::grid()).children([
            bar("rail"),
            bar("level"),
            thumb,
        ])))
    }

    fn coerce(&mut self) {
        self.scale.coerce();
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (theme, is_disabled, rail, thumb) =
            (look.theme(), look.is(State::Disabled), Some(RAIL_THICKNESS), Some(THUMB_SIZE));
        let spans = [("level", 0, 2, None, rail), ("rail", 0, 3, None, rail), ("thumb", 1, 1, thumb, thumb)];
        range::arrange(look, self.scale.share(), THUMB_SIZE, &spans);
        look.part("level", Style::new().fill(look.ink(if is_disabled { theme.muted_text } else { theme.accent })));
        look.fill("rail", theme.border);
        let rings = [(State::Pressed, 6.0), (State::Hovered, 4.0)];
        let ring = rings.into_iter().find(|&(state, _)| look.is(state)).map_or(5.0, |(_, ring)| ring);
        // Opaque even when disabled, or the rail would show through.
        let ring_color = if is_disabled { theme.strong_border().mix(theme.surface, 0.4) } else { theme.accent };
        look.part("thumb", Style::new().fill(theme.surface).stroke(ring_color).stroke_thickness(ring));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let id = event.current();
        let is_grabbed = parts::is_primary_press(event) && !event.is_handled() && ui.capture_pointer(id);
        let value = if is_grabbed || (event.kind() == On::Move && ui.captor() == Some(id)) {
            self.dragged_to(ui, event)
        } else if event.kind() == On::SetValue {
            event.text().trim().parse().ok()
        } else {
            parts::plain_key(event).and_then(|key| self.value_for(key))
        };
        if let Some(value) = value.filter(|value| !value.is_nan()) {
            event.set_handled();
            self.scale.value = value;
        }
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        range::describe(scene, id, node);
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        let (ticks, mut root) = (tag.number("TickFrequency")?, Self::element());
        if tag.flag("IsSnapToTickEnabled")? == Some(true) {
            root = root.property("StepFrequency", ticks.unwrap_or(1.0));
        }
        range::read(tag, root, 10.0)
    }
}

impl Slider {
    fn dragged_to(&self, scene: &mut Scene, event: &Event) -> Option<f64> {
        let id = event.current();
        let track = super::part(scene, id, "track").unwrap_or(id);
        let room = (scene.get(track)?.layout_box().size() - THUMB_SIZE).max(DVec2::ONE);
        let share = (scene.host_to_local(track).ok()?.transform_point2(event.position()) - THUMB_SIZE / 2.0) / room;
        let share = if range::is_vertical(scene, id) { 1.0 - share.y } else { share.x };
        if event.kind() == On::Press {
            let grip = if parts::is_from(scene, event, "thumb") { share - self.scale.share() } else { 0.0 };
            scene.edit(id).ok()?.data(Grip(grip));
        }
        let share = (share - scene.get(id)?.data().map_or(0.0, |&Grip(grip)| grip)).clamp(0.0, 1.0);
        Some(tidy(self.scale.minimum * (1.0 - share) + self.scale.maximum * share))
    }

    fn value_for(&self, key: Key) -> Option<f64> {
        let scale = self.scale;
        let (step, length) = (scale.step.unwrap_or(0.0), |count: f64| scale.half() / (count / 2.0));
        let small = self.small_change.or(scale.step).unwrap_or(length(SMALL_CHANGES)).max(step);
        let large = self.large_change.unwrap_or(length(LARGE_CHANGES)).max(step);
        Some(match key {
            Key::Right | Key::Up => tidy(scale.value + small),
            Key::Left | Key::Down => tidy(scale.value - small),
            Key::PageUp => tidy(scale.value + large),
            Key::PageDown => tidy(scale.value - large),
            Key::Home => scale.minimum,
            Key::End => scale.maximum,
            _ => return None,
        })
    }
}
