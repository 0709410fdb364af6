//! Taking a body through its surroundings, one straight stretch after another.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::obstruction_of;
use smallvec::SmallVec;

use super::floor::{FOOTING, Floor};
use super::mover::{Mover, Regions, shifted};
use super::slide::{Motion, Slide};
use crate::Impact;
use crate::index::Slot;
use crate::ray::{Path, Reporter};
use crate::site::{Body, Part, Site};
use crate::walk::Walk;

/// The most straight stretches in one move. Along a curve each is one edge of its outline.
const MOST_STRETCHES: usize = 64;

/// The surroundings of a move up to this many times the body's size are found once for all its stretches.
const SHORT_MOVE: f64 = 2.0;

pub(super) struct Slider<'a> {
    pub(super) walk: Walk<'a>,
    pub(super) top: Site<'a>,
    pub(super) reporter: Reporter<'a>,
    pub(super) mover: &'a Mover,
    pub(super) slide: Slide,
    /// The layers of what stops only a fall, and whether it does now.
    pub(super) one_way: (u32, bool),
    /// A subtree that is not in the way for now.
    pub(super) ignored: Option<Slot>,
    pub(super) step_height: f64,
    /// All that may meet the box `surveyed`.
    near: Body<'a>,
    surveyed: Option<Rect>,
}

/// What a move has found underfoot.
#[derive(Clone, Copy)]
pub(super) enum Footing {
    None,
    Floor,
    /// The edge of a step, which holds whatever its normal is.
    Stepped(Impact),
}

impl<'a> Slider<'a> {
    pub(super) fn new(
        walk: Walk<'a>,
        top: Site<'a>,
        reporter: Reporter<'a>,
        mover: &'a Mover,
        floor: Option<Floor>,
    ) -> Self {
        let slide = Slide { rules: floor, ..Slide::default() };
        Self {
            walk,
            top,
            reporter,
            mover,
            slide,
            one_way: (0, false),
            ignored: None,
            step_height: 0.0,
            near: Body::default(),
            surveyed: None,
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        shifted(self.mover.bounds, self.slide.offset)
    }

    pub(super) fn size(&self) -> f64 {
        self.mover.bounds.size().length()
    }

    pub(super) fn look_around(&mut self, distance: f64) {
        let reach = self.bounds().inflated(distance + 2.0 * FOOTING);
        self.surveyed = (distance <= SHORT_MOVE * self.size()).then_some(reach);
        self.near.0.clear();
        if self.surveyed.is_some() {
            self.walk.for_each_part(&self.top, reach, |part| self.near.0.push(part));
        }
    }

    /// Lends at least the parts that the body's box may meet on its way.
    pub(super) fn with_parts<T>(&self, by: DVec2, ask: impl FnOnce(&[Part<'a>]) -> T) -> T {
        let start = self.bounds();
        if self.surveyed.is_some_and(|surveyed| surveyed.contains_rect(start.union(shifted(start, by)))) {
            return ask(&self.near.0);
        }
        let (path, mut still) = (Path { start, half_way: by * 0.5 }, Body::default());
        self.walk.cheapest_first(&self.top, &mut 1.0, |bounds| path.arrival(bounds), |part, _| still.0.push(part));
        ask(&still.front_to_back(&self.walk.index).0)
    }

    pub(super) fn is_one_way(&self, part: &Part<'_>) -> bool {
        self.walk.index.entry(part.slot).layers & self.one_way.0 != 0
    }

    pub(super) fn is_ignored(&self, part: &Part<'_>) -> bool {
        self.ignored.is_some_and(|top| self.walk.index.ancestry(part.slot).any(|slot| slot == top))
    }

    pub(super) fn obstruction(&self, by: DVec2) -> Option<Impact> {
        let (start, mover) = (self.bounds(), self.mover.moved(self.slide.offset));
        let way = start.union(shifted(start, by)).inflated(FOOTING);
        self.with_parts(by, |parts| {
            let in_the_way = parts.iter().filter(|part| part.bounds().intersects(way) && !self.is_ignored(part));
            let (mut one_way, mut solid) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
            in_the_way.for_each(|part| if self.is_one_way(part) { one_way.push(part) } else { solid.push(part) });
            let first_of = |parts: &[&Part<'_>]| {
                let mut regions = Regions::new();
                parts.iter().for_each(|part| regions.push(part.placed()));
                let impact = obstruction_of(&mover, by, &regions)?;
                Some(self.reporter.impact(parts[impact.part], impact))
            };
            let holds = |impact: &Impact| self.one_way.1 && self.slide.rules.is_some_and(|it| it.bears(impact.normal));
            let landings = one_way.chunks(1).filter_map(first_of).filter(holds);
            first_of(&solid).into_iter().chain(landings).min_by(|a, b| a.t.total_cmp(&b.t))
        })
    }

    /// Moves until something is in the way.
    pub(super) fn advance(&mut self, by: DVec2) -> Option<Impact> {
        let impact = self.obstruction(by);
        self.slide.offset += impact.map_or(by, |impact| by * impact.t);
        impact
    }

    /// Makes the move, from a floor with that normal if it is known to start on one.
    pub(super) fn run(&mut self, motion: Motion, standing: Option<DVec2>) {
        let Some(floor) = motion.floor else {
            self.follow(motion.by, None, None);
            return;
        };
        let (is_rising, snap) =
            (motion.by.dot(floor.up) > 0.0, Some(motion.snap).filter(|it| it.is_finite()).unwrap_or(0.0));
        let standing = standing.or_else(|| self.slope_to_descend(motion.by, floor, snap)).filter(|_| !is_rising);
        match self.follow(motion.by, Some(floor), standing) {
            Footing::Stepped(edge) => self.slide.floor = Some(edge),
            Footing::None if is_rising => {}
            Footing::None | Footing::Floor => self.slide.floor = self.settle(floor, snap.max(FOOTING)),
        }
    }

    /// The normal of the floor underfoot, if the move would leave it and be snapped back, which goes further.
    fn slope_to_descend(&self, by: DVec2, floor: Floor, snap: f64) -> Option<DVec2> {
        let (across, fall) = (by.dot(floor.forward()), -by.dot(floor.up));
        let normal =
            (snap > 0.0 && across != 0.0 && fall >= 0.0).then(|| self.obstruction(-floor.up * FOOTING))??.normal;
        let descent = across * normal.dot(floor.forward());
        (floor.bears(normal) && descent > 0.0 && descent <= snap + fall).then_some(normal)
    }

    pub(super) fn follow(&mut self, by: DVec2, floor: Option<Floor>, standing: Option<DVec2>) -> Footing {
        let (mut rest, mut intent, mut last_normal) = (by, by, DVec2::ZERO);
        let (mut footing, across) =
            (standing.map_or(Footing::None, |_| Footing::Floor), floor.map_or(0.0, |it| by.dot(it.forward())));
        if let Some((floor, normal)) = floor.zip(standing) {
            (rest, intent) = (normal.perp() * across, floor.forward() * across);
        }
        // What is left of the way across, which a wall met in the air does not take from a landing.
        let mut ahead = across;
        for _ in 0..MOST_STRETCHES {
            let Some(impact) = self.advance(rest) else { break };
            let (left, tangent) = (rest * (1.0 - impact.t), impact.normal.perp());
            ahead *= 1.0 - impact.t;
            let is_walking = !matches!(footing, Footing::None);
            rest = tangent * left.dot(tangent);
            match floor {
                Some(floor) if floor.bears(impact.normal) => {
                    let speed = if is_walking { left.length().copysign(across) } else { ahead };
                    (rest, intent, footing) = (tangent * speed, floor.forward() * across, Footing::Floor);
                    // The floor may lead over the corner that was taken for a wall.
                    last_normal = if is_walking { last_normal } else { DVec2::ZERO };
                }
                Some(floor) if is_walking => {
                    let heading = floor.forward() * across.signum();
                    let Some((gone, edge)) = self.step_up(floor, heading, left.length()) else {
                        self.slide.impacts.push(impact);
                        break;
                    };
                    (rest, footing, last_normal) =
                        (heading * (left.length() - gone), Footing::Stepped(edge), DVec2::ZERO);
                    continue;
                }
                Some(floor) if floor.is_climbing(left, impact.normal) => {
                    (rest, intent) = (floor.without_climbing(left, impact.normal), floor.up * left.dot(floor.up));
                }
                // It slides down a steep slope even if that is against the way that it was pushing.
                Some(floor)
                    if impact.normal.dot(floor.up) > 0.0 && left.dot(floor.up) < 0.0 && rest.dot(floor.up) < 0.0 =>
                {
                    intent = -floor.up;
                }
                _ => {}
            }
            self.slide.impacts.push(impact);
            // Turning back, or into the other side of a corner, would only jitter.
            if rest.dot(intent) <= 0.0 || (impact.t == 0.0 && rest.dot(last_normal) < 0.0) {
                break;
            }
            last_normal = impact.normal;
        }
        match footing {
            // It has walked on since, perhaps off the step.
            Footing::Stepped(_) if rest != DVec2::ZERO => Footing::Floor,
            _ => footing,
        }
    }

    /// Goes up, on and down again, if what is ahead is on the whole no steeper than a floor. Returns how far on.
    fn step_up(&mut self, floor: Floor, heading: DVec2, distance: f64) -> Option<(f64, Impact)> {
        if self.step_height <= 0.0 || distance <= 0.0 {
            return None;
        }
        let (start, tread) = (self.slide.offset, self.step_height / floor.gradient());
        self.advance(floor.up * self.step_height);
        let (raised, length) = (self.slide.offset, tread.max(distance));
        let clear = self.obstruction(heading * length).map_or(length, |impact| length * impact.t);
        let mut land_after = |run: f64| {
            self.slide.offset = raised + heading * run;
            let edge = self.advance(start - raised)?;
            Some(((self.slide.offset - start).dot(floor.up), Impact { normal: floor.up, ..edge }))
        };
        let is_gentle = clear > FOOTING
            && land_after(clear.min(tread))
                .is_none_or(|(rise, _)| rise <= clear.min(tread) * floor.gradient() + FOOTING);
        let gone = clear.min(distance);
        let landing = is_gentle.then(|| land_after(gone)).flatten();
        if landing.is_none() {
            self.slide.offset = start;
        }
        landing.map(|(_, edge)| (gone, edge))
    }

    /// Drops onto a floor within `reach`, and returns what holds the body up.
    fn settle(&mut self, floor: Floor, reach: f64) -> Option<Impact> {
        let impact = self.obstruction(-floor.up * reach)?;
        if floor.bears(impact.normal) {
            self.slide.offset -= floor.up * reach * impact.t;
            return Some(impact);
        } else if reach * impact.t > FOOTING {
            return None;
        }
        // On a steep slope it is held only by a floor at the foot, or by the other side of a notch.
        let (start, side) = (self.slide.offset, impact.normal.dot(floor.forward()));
        self.slide.offset -= floor.up * reach * impact.t;
        let other = self.obstruction(impact.normal.perp() * FOOTING.copysign(side));
        self.slide.offset = start;
        match other? {
            other if floor.bears(other.normal) => Some(other),
            other => (other.normal.dot(floor.forward()) * side < 0.0).then_some(Impact { normal: floor.up, ..impact }),
        }
    }
}
