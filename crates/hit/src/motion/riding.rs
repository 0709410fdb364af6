//! Being carried by what moves underfoot.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::obstruction_of;
use silverpoint_scene::ElementId;
use silverpoint_scene::backend::invert;
use smallvec::SmallVec;

use super::floor::{FOOTING, Floor};
use super::mover::{Regions, touches};
use super::slider::Slider;
use crate::Impact;
use crate::index::Slot;
use crate::site::Body;

/// Where the things under a body were at the end of its last step.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Underfoot {
    /// The floor's element and its ancestors in the world, each with its transform to its parent.
    floor: SmallVec<[(ElementId, DAffine2); 4]>,
    /// The one-way platforms not far below, each with its origin.
    ledges: SmallVec<[(ElementId, DVec2); 2]>,
}

impl Slider<'_> {
    pub(super) fn note_underfoot(&self, floor: Floor, underfoot: &mut Underfoot) {
        let index = self.walk.index;
        underfoot.floor.clear();
        underfoot.ledges.clear();
        if let Some(slot) = self.slide.floor.and_then(|floor| index.slot_of(floor.element)) {
            let entries = index.ancestry(slot).take_while(|&slot| slot != index.root).map(|slot| index.entry(slot));
            underfoot.floor.extend(entries.map(|entry| (entry.id, entry.to_parent)));
        }
        if self.one_way.1 {
            self.with_parts(-floor.up * self.size(), |parts| {
                let ledges = parts.iter().filter(|part| self.is_one_way(part));
                underfoot
                    .ledges
                    .extend(ledges.map(|part| (index.entry(part.slot).id, part.whole.transform.translation)));
            });
        }
    }

    /// Moves the body as the floor that it stood on has moved.
    pub(super) fn ride(&mut self, underfoot: &Underfoot, stood: Impact, floor: Floor) {
        let Some((carrier, change)) = self.carrier(underfoot) else { return };
        let (by, start) = (change.transform_point2(stood.point) - stood.point, self.slide.offset);
        self.ignored = Some(carrier);
        self.follow(by, None, None);
        let held_back = (start + by - self.slide.offset).dot(stood.normal);
        if !change.matrix2.abs_diff_eq(DAffine2::IDENTITY.matrix2, f64::EPSILON * 16.0) {
            self.stand_on_carrier(floor);
        }
        self.ignored = None;
        let is_solid = self.walk.index.site(stood.element).is_some_and(|site| site.entry.layers & self.one_way.0 == 0);
        // A fast one can be past the body already, where no overlap would tell of it.
        self.slide.is_crushed |= is_solid && held_back > self.mover.bounds.size().min_element() / 2.0;
    }

    /// The topmost of the floor's ancestors that has moved, and the floor's whole change in the world.
    fn carrier(&self, underfoot: &Underfoot) -> Option<(Slot, DAffine2)> {
        let (index, mut carrier, mut then) = (self.walk.index, None, DAffine2::IDENTITY);
        let mut slot = index.slot_of(underfoot.floor.first()?.0)?;
        let now = index.site_at(slot)?.to_host;
        for &(id, to_parent) in &underfoot.floor {
            let entry = Some(index.entry(slot)).filter(|entry| entry.id == id)?;
            carrier = (entry.to_parent != to_parent).then_some(slot).or(carrier);
            (then, slot) = (to_parent * then, index.parent_of(slot)?);
        }
        Some((carrier.filter(|_| slot == index.root)?, now * invert(then)?))
    }

    /// The body does not turn with its floor, so the turn leaves it a little in that or above it.
    fn stand_on_carrier(&mut self, floor: Floor) {
        let lift = floor.up * self.size();
        let mut carrier = self.walk.body_in(&self.top, self.bounds().inflated(self.size()));
        carrier.0.retain(|part| self.is_ignored(part));
        let (raised, carrier): (_, Regions<'_>) = (self.mover.moved(self.slide.offset + lift), carrier.placed());
        let is_clear = !carrier.iter().any(|part| touches(&raised, part, FOOTING));
        if let Some(impact) = obstruction_of(&raised, -2.0 * lift, &carrier).filter(|_| is_clear)
            && (impact.t < 0.5 || floor.bears(impact.normal))
        {
            self.advance(lift * (1.0 - 2.0 * impact.t));
        }
    }

    /// Lets a one-way platform that has risen through the body's feet pick it up.
    pub(super) fn meet_rising_ledges(&mut self, underfoot: &Underfoot, floor: Floor) {
        for &(id, then) in &underfoot.ledges {
            let Some(site) = self.walk.index.site(id) else { continue };
            let shift = site.to_host.translation - then;
            if shift.dot(floor.up) > 0.0 {
                let mut ledge = Body::default();
                self.walk.for_each_own_part(&site, |part| ledge.0.push(part));
                let meeting = obstruction_of(&self.mover.moved(self.slide.offset + shift), -shift, &ledge.placed());
                if let Some(meeting) = meeting.filter(|meeting| floor.bears(meeting.normal)) {
                    self.advance(shift * (1.0 - meeting.t));
                }
            }
        }
    }
}
