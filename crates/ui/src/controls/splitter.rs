//! Splitters, which resize the tracks of a grid.

use accesskit::{Action, Node};
use silverpoint_scene::{Align, Cursor, Element, ElementId, Kind, Scene, State, Style, TrackLength};

use super::model::choice::choice;
use super::model::parts;
use super::{Control, Field, Look};
use crate::error::Result;
use crate::fields;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const THICKNESS: f64 = 6.0;
const KEY_STEP: f64 = 10.0;

/// A bar in a [`grid`](Element::grid) that moves the edge between the tracks on its two sides, by a drag or the arrow
/// keys, within their limits. Give it an `Auto` column, or an `Auto` row, of its own.
#[doc(alias = "GridSplitter")]
pub fn splitter() -> Element {
    GridSplitter::element().horizontal_alignment(Align::Stretch)
}

choice! { Direction: Auto, Columns, Rows }
choice! { Behavior: BasedOnAlignment, CurrentAndNext, PreviousAndCurrent, PreviousAndNext }

#[derive(Clone, Default)]
pub(super) struct GridSplitter {
    direction: Direction,
    behavior: Behavior,
}

/// Where it is held, in its own coordinates.
#[derive(Clone, Copy)]
struct Grip(glam::DVec2);

impl Control for GridSplitter {
    const NAME: &str = "GridSplitter";
    const ROLE: &str = "GridSplitter";
    const FIELDS: &[Field<Self>] = fields!["ResizeDirection" => direction, "ResizeBehavior" => behavior];

    fn frame() -> Style {
        Style::new().focusable(true).horizontal_alignment(Align::End).corner_radius(2.0)
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        use silverpoint_scene::backend::Property::{Height, Width};
        let (theme, is_touched) = (look.theme(), look.is(State::Hovered) || look.is(State::Pressed));
        let least = |property| if look.is_set(property) { 0.0 } else { THICKNESS };
        let size = Style::new().min_width(least(Width)).min_height(least(Height));
        look.own(size.fill(if is_touched { theme.accent.with_alpha(0x80) } else { theme.border.with_alpha(0x60) }));
        look.apply()?;
        let is_upright = self.axis(look.scene(), look.id()) == 0;
        look.own(Style::new().cursor(if is_upright { Cursor::ResizeHorizontal } else { Cursor::ResizeVertical }));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (id, axis) = (event.current(), self.axis(ui, event.current()));
        let by = match (parts::plain_key(event), ui.pointer_in(id)) {
            (Some(Key::Left | Key::Up), _) => -KEY_STEP,
            (Some(Key::Right | Key::Down), _) => KEY_STEP,
            (_, Some(point)) if parts::is_primary_press(event) && ui.capture_pointer(id) => {
                ui.edit(id)?.data(Grip(point));
                0.0
            }
            (_, Some(point)) if event.kind() == On::Move && ui.captor() == Some(id) => {
                ui.element(id)?.data().map_or(0.0, |&Grip(grip)| (point - grip)[axis])
            }
            _ => return Ok(()),
        };
        event.set_handled();
        if by != 0.0 && self.shift(ui, id, axis, by)? {
            ui.emit(id, On::Change);
        }
        Ok(())
    }

    fn describe(&self, _: &Scene, _: ElementId, node: &mut Node) {
        [Action::Increment, Action::Decrement].into_iter().for_each(|action| node.add_action(action));
    }
}

impl GridSplitter {
    fn axis(&self, scene: &Scene, id: ElementId) -> usize {
        let is_flat = |own: silverpoint_scene::ElementRef<'_>| {
            let size = own.layout_box().size();
            own.horizontal_alignment() == Align::Stretch
                && (own.vertical_alignment() != Align::Stretch || size.x > size.y)
        };
        usize::from(
            self.direction == Direction::Rows
                || (self.direction == Direction::Auto && scene.get(id).is_some_and(is_flat)),
        )
    }

    /// Tells whether the edge moved.
    fn shift(&self, scene: &mut Scene, id: ElementId, axis: usize, by: f64) -> Result<bool> {
        let own = scene.element(id)?;
        let Some(grid) = own.parent().and_then(|id| scene.get(id)).filter(|grid| grid.kind() == Kind::Grid) else {
            return Ok(false);
        };
        let (place, align, tracks) = [
            (own.column(), own.horizontal_alignment(), grid.columns()),
            (own.row(), own.vertical_alignment(), grid.rows()),
        ][axis];
        let (place, mut tracks, grid) = (place as usize, tracks.unwrap_or_default().to_vec(), grid.id());
        let (before, after) = match (self.behavior, align) {
            (Behavior::CurrentAndNext, _) | (Behavior::BasedOnAlignment, Align::End) => (Some(place), place + 1),
            (Behavior::PreviousAndCurrent, _) | (Behavior::BasedOnAlignment, Align::Start) => {
                (place.checked_sub(1), place)
            }
            _ => (place.checked_sub(1), place + 1),
        };
        let Some(before) = before.filter(|_| after < tracks.len()) else { return Ok(false) };
        let mut lengths = scene.without_undo(|scene| lengths(scene, grid, axis, tracks.len()))?;
        let room = |index: usize| {
            (
                (lengths[index] - tracks[index].min).max(0.0),
                (tracks[index].max.unwrap_or(f64::MAX) - lengths[index]).max(0.0),
            )
        };
        let by = by.clamp(-room(before).0.min(room(after).1), room(before).1.min(room(after).0));
        (lengths[before], lengths[after]) = (lengths[before] + by, lengths[after] - by);
        for (index, track) in tracks.iter_mut().enumerate() {
            match track.length {
                TrackLength::Star(_) => track.length = TrackLength::Star(lengths[index]),
                _ if index == before || index == after => track.length = TrackLength::Fixed(lengths[index]),
                _ => {}
            }
        }
        if by != 0.0 {
            if axis == 0 {
                scene.edit(grid)?.columns(tracks)?
            } else {
                scene.edit(grid)?.rows(tracks)?
            };
        }
        Ok(by != 0.0)
    }
}

/// How long each track is, which an empty child in it shows.
fn lengths(scene: &mut Scene, grid: ElementId, axis: usize, count: usize) -> Result<Vec<f64>> {
    let gauge = |index| if axis == 0 { Element::border().column(index) } else { Element::border().row(index) };
    let gauges =
        (0..count as u32).map(|index| scene.add_to(grid, gauge(index).transient())).collect::<Result<Vec<_>, _>>()?;
    let lengths = gauges.iter().filter_map(|&id| scene.get(id)).map(|gauge| gauge.layout_box().size()[axis]).collect();
    gauges.into_iter().try_for_each(|id| scene.remove(id))?;
    Ok(lengths)
}
