//! Sliders and progress bars.

use std::ops::RangeInclusive;

use glam::DVec2;
use silverpoint_scene::{Color, Element, ElementId, ElementRef, Orientation, Scene, SceneError, Track};

use super::class::{Class, painted};
use super::paint::{Painter, Slot};
use super::parts::{self, NATURAL_WIDTH};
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
    let bar = |name| parts::named(name, Element::border().corner_radius(RAIL_THICKNESS / 2.0));
    let thumb = parts::named("thumb", Element::ellipse(THUMB_SIZE, THUMB_SIZE));
    let track = parts::named("track", Element::grid()).children([bar("rail"), bar("level"), thumb]);
    let root = Class::Slider.mark(Element::border().fill(Color::TRANSPARENT).corner_radius(THUMB_SIZE / 2.0));
    ranged(root.padding(1.0).focusable(true), range, track)
}

/// A bar that is filled as far as its [`value`](super::ControlOptions::value) is through `range`.
#[doc(alias = "ProgressBar")]
pub fn progress_bar(range: RangeInclusive<f64>) -> Element {
    let track = parts::named("track", Element::grid().min_width(6.0).min_height(6.0));
    let level = parts::named("level", Element::border().corner_radius(3.0));
    ranged(Class::ProgressBar.mark(Element::border().corner_radius(3.0)), range, track.child(level))
}

fn ranged(root: Element, range: RangeInclusive<f64>, track: Element) -> Element {
    let numbers = [("minimum", range.start()), ("maximum", range.end()), ("value", range.start())];
    let root = numbers.into_iter().fold(root, |root, (key, number)| root.attribute(key, number.to_string()));
    painted(root.orientation(Orientation::Horizontal).child(parts::wide_grid(NATURAL_WIDTH).child(track)))
}

/// The numbers of a control, made to agree whatever its attributes say.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) minimum: f64,
    pub(super) maximum: f64,
    pub(super) step: Option<f64>,
    pub(super) value: f64,
}

impl Scale {
    pub(super) fn of(control: ElementRef<'_>) -> Self {
        let minimum = parts::number(control, "minimum").unwrap_or(0.0);
        let maximum = parts::number(control, "maximum").unwrap_or(1.0).max(minimum);
        let step = parts::number(control, "step").filter(|&step| step > 0.0);
        let scale = Self { minimum, maximum, step, value: minimum };
        Self { value: scale.nearest(parts::number(control, "value").unwrap_or(minimum)), ..scale }
    }

    /// The nearest value that is in the range, and on a step or at the end.
    fn nearest(self, value: f64) -> f64 {
        let on_step = |step: f64| tidy(self.minimum + ((value - self.minimum) / step).round() * step);
        let stepped = self.step.map(on_step).filter(|stepped| (stepped - value).abs() < (self.maximum - value).abs());
        let unstepped = if self.step.is_some() && value > self.minimum { self.maximum } else { value };
        stepped.unwrap_or(unstepped).clamp(self.minimum, self.maximum)
    }

    /// Half of the range's length, which cannot overflow.
    fn half(self) -> f64 {
        self.maximum / 2.0 - self.minimum / 2.0
    }

    fn share(self) -> f64 {
        if self.half() > 0.0 { (self.value / 2.0 - self.minimum / 2.0) / self.half() } else { 0.0 }
    }
}

/// Drops the noise of binary fractions, so that three steps of 0.1 make 0.3.
fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// Tells whether the value changed.
pub(super) fn set_value(scene: &mut Scene, id: ElementId, value: f64) -> Result<bool, SceneError> {
    let scale = Scale::of(scene.element(id)?);
    let value = scale.nearest(value);
    scene.edit(id)?.attribute("value", value.to_string())?;
    Ok(value != scale.value)
}

pub(super) fn paint(painter: &mut Painter<'_>, class: Class) -> Result<(), SceneError> {
    let (id, theme, mood) = (painter.id, painter.theme, painter.mood);
    let [level, thumb] = ["level", "thumb"].map(|name| painter.part(name));
    arrange(painter.scene, id, class)?;
    painter.offer(level, Slot::Fill, if mood.is_disabled { theme.muted_text } else { theme.accent })?;
    if class == Class::ProgressBar {
        return painter.offer(id, Slot::Fill, theme.border);
    }
    let ring = if mood.is_pressed {
        6.0
    } else if mood.is_hovered {
        4.0
    } else {
        5.0
    };
    // Opaque even when disabled, or the rail would show through.
    let ring_color = if mood.is_disabled { theme.strong_border().mix(theme.surface, 0.4) } else { theme.accent };
    painter.scene.edit(thumb)?.fill(theme.surface)?.stroke(ring_color)?.stroke_thickness(ring)?;
    painter.fill("rail", theme.border)
}

/// Three tracks, for what is before the thumb, the thumb and the rest, so that layout keeps it in place at any size.
/// A vertical control has the axes swapped, and its start at the bottom.
fn arrange(scene: &mut Scene, id: ElementId, class: Class) -> Result<(), SceneError> {
    let (control, is_slider) = (scene.element(id)?, class == Class::Slider);
    let (share, is_vertical) = (Scale::of(control).share(), control.orientation() == Orientation::Vertical);
    let thumb = Track::fixed(if is_slider { THUMB_SIZE } else { 0.0 });
    let (tracks, grid) = ([Track::star(share), thumb, Track::star(1.0 - share)], parts::find(scene, id, "track"));
    if is_vertical {
        scene.edit(grid)?.rows(tracks.into_iter().rev())?.columns([])?;
    } else {
        scene.edit(grid)?.columns(tracks)?.rows([])?;
    }
    let mut place = |name, first: u32, span: u32, along: Option<f64>, across: Option<f64>| {
        let part = parts::find(scene, id, name);
        let (edit, end) = (scene.edit(part)?, 3 - first - span);
        if is_vertical {
            edit.column(0)?.column_span(1)?.width(across)?.row(end)?.row_span(span)?.height(along).map(drop)
        } else {
            edit.row(0)?.row_span(1)?.height(across)?.column(first)?.column_span(span)?.width(along).map(drop)
        }
    };
    place("strut", 0, 3, Some(NATURAL_WIDTH), None)?;
    place("level", 0, 2, None, is_slider.then_some(RAIL_THICKNESS))?;
    if is_slider {
        place("rail", 0, 3, None, Some(RAIL_THICKNESS))?;
        place("thumb", 1, 1, Some(THUMB_SIZE), Some(THUMB_SIZE))?;
    }
    Ok(())
}

/// How far along the track the middle of the thumb would be at `position`, from 0 to 1 between its ends.
fn share_at(scene: &Scene, id: ElementId, position: DVec2) -> Option<f64> {
    let track = parts::find(scene, id, "track");
    let room = (scene.get(track)?.layout_box().size() - THUMB_SIZE).max(DVec2::ONE);
    let share = (scene.host_to_local(track).ok()?.transform_point2(position) - THUMB_SIZE / 2.0) / room;
    Some(if scene.get(id)?.orientation() == Orientation::Vertical { 1.0 - share.y } else { share.x })
}

fn value_for_key(control: ElementRef<'_>, key: Key) -> Option<f64> {
    let scale = Scale::of(control);
    let (step, length) = (scale.step.unwrap_or(0.0), |count: f64| scale.half() / (count / 2.0));
    let small = parts::number(control, "small-change").or(scale.step).unwrap_or(length(SMALL_CHANGES)).max(step);
    let large = parts::number(control, "large-change").unwrap_or(length(LARGE_CHANGES)).max(step);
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

/// How far from the middle of the thumb it was taken hold of, as a share of the track.
#[derive(Clone, Copy)]
struct Grip(f64);

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let id = event.current();
    let scale = Scale::of(ui.element(id)?);
    let is_grabbed = parts::is_primary_press(event) && !event.is_handled() && ui.capture_pointer(id);
    let value = if is_grabbed || (event.kind() == On::Move && ui.captor() == Some(id)) {
        let Some(share) = share_at(ui, id, event.position()) else { return Ok(()) };
        if is_grabbed {
            let is_on_thumb = event.source() == parts::find(ui, id, "thumb");
            ui.edit(id)?.data(Grip(if is_on_thumb { share - scale.share() } else { 0.0 }));
        }
        let share = (share - ui.element(id)?.data().map_or(0.0, |&Grip(grip)| grip)).clamp(0.0, 1.0);
        Some(tidy(scale.minimum * (1.0 - share) + scale.maximum * share))
    } else if event.kind() == On::SetValue {
        event.text().trim().parse().ok()
    } else {
        parts::plain_key(event).and_then(|key| value_for_key(ui.get(id)?, key))
    };
    if let Some(value) = value.filter(|value| !value.is_nan()) {
        event.set_handled();
        if set_value(ui, id, value)? {
            ui.emit(id, On::Change);
        }
    }
    Ok(())
}
