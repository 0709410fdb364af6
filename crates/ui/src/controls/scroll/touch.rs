//! Scrolling by a finger, which goes on for a while after a flick.

use std::collections::VecDeque;

use glam::DVec2;
use silverpoint_scene::ElementId;

use super::scroll_by;
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::{Hook, TOUCH_SLOP, Ui};

/// The speed of a flick is that of the finger over so long before it lifts.
const FLICK_SECONDS: f64 = 0.1;
/// The time in which the speed falls to 1/e, and the speed at which it ends, in host units a second.
const FADE_SECONDS: f64 = 0.325;
const LEAST_SPEED: f64 = 20.0;

#[derive(Default)]
struct Finger {
    pressed_at: DVec2,
    /// When it was where, lately.
    trail: VecDeque<(f64, DVec2)>,
    glide: Option<Hook>,
}

pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &Event) {
    if matches!(event.kind(), On::Press | On::Wheel | On::KeyDown) {
        stop(ui);
    }
    if event.kind() == On::Press {
        *ui.extensions.get_mut() = Finger { pressed_at: event.position(), ..Finger::default() };
    }
}

fn stop<S: 'static>(ui: &mut Ui<S>) {
    if let Some(glide) = ui.extensions.get_mut::<Finger>().glide.take() {
        ui.cancel(glide);
    }
}

pub(super) fn pan<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result {
    let (id, now, is_panning) = (event.current(), ui.seconds(), ui.captor() == Some(event.current()));
    let finger = ui.extensions.get_mut::<Finger>();
    finger.trail.retain(|&(then, _)| now - then <= FLICK_SECONDS);
    if event.kind() == On::Release {
        let first = finger.trail.front().filter(|&&(then, _)| is_panning && then < now);
        if let Some(speed) = first.map(|&(then, there)| (event.position() - there) / (now - then)) {
            glide(ui, id, speed);
        }
        return Ok(());
    }
    finger.trail.push_back((now, event.position()));
    let moved = if is_panning { event.delta() } else { event.position() - finger.pressed_at };
    let may_start = ui.captor().is_none() && ui.is_pressed(id) && moved.length() > TOUCH_SLOP;
    if (is_panning || may_start) && drag(ui, id, moved) {
        ui.capture_pointer(id);
        event.set_handled();
    }
    Ok(())
}

/// Moves the content by so many host units, and tells whether it could.
fn drag<S: 'static>(ui: &mut Ui<S>, id: ElementId, moved: DVec2) -> bool {
    let by = ui.host_to_local(id).map(|to_local| -to_local.transform_vector2(moved));
    by.and_then(|by| scroll_by(ui, id, by)).unwrap_or(false)
}

fn glide<S: 'static>(ui: &mut Ui<S>, id: ElementId, mut speed: DVec2) {
    stop(ui);
    let glide = ui.on_frame(move |_, ui, seconds| {
        let left = (-seconds / FADE_SECONDS).exp();
        let has_moved = drag(ui, id, speed * FADE_SECONDS * (1.0 - left));
        speed *= left;
        if (seconds > 0.0 && !has_moved) || speed.length() < LEAST_SPEED {
            stop(ui);
        }
        Ok(())
    });
    ui.extensions.get_mut::<Finger>().glide = Some(glide);
}
