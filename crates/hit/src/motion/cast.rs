//! Asking what a shape would meet.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Geometry;
use silverpoint_scene::ElementId;

use super::escape::Buried;
use super::mover::{Mover, touches};
use super::slider::Slider;
use super::turning::first_touch;
use super::{Motion, Slide, Sweep};
use crate::ray::{Path, Reporter};
use crate::site::{Part, Site};
use crate::walk::Walk;
use crate::{Impact, Query};

/// A shape about to be tested against the stage, from [`Query::cast_shape`] or [`Query::cast_element`]. Nothing is
/// moved. A shape without area, or a move that is not finite, meets nothing.
///
/// ```
/// # use silverpoint_hit::{Stage, Sweep};
/// # use silverpoint_scene::{Color, Element, Geometry, Rect};
/// # use glam::DAffine2;
/// let mut stage = Stage::new();
/// let reed = stage.add(Element::rectangle(0.5, 0.5).position((60.0, 20.0)).fill(Color::GREEN))?;
/// let sword = stage.query().cast_shape(&Geometry::rect(Rect::new(0.0, -1.0, 80.0, 2.0)), DAffine2::IDENTITY);
/// assert_eq!(sword.overlapping(), []);
/// assert_eq!(sword.sweep(Sweep::default().turning((0.0, 0.0), 30.0)).unwrap().element, reed);
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a cast does nothing until it is asked"]
pub struct Cast<'a> {
    query: Query<'a>,
    mover: Option<Mover>,
    element: Option<ElementId>,
}

impl<'a> Query<'a> {
    /// Starts a cast of a geometry, which `pose` places. To cast a line, [stroke](Geometry::stroked) it.
    pub fn cast_shape(&self, geometry: &Geometry, pose: DAffine2) -> Cast<'a> {
        Cast { query: *self, mover: Mover::of_geometry(geometry, pose), element: None }
    }

    /// Starts a cast of an element's whole region from where it is, against all but its own subtree.
    pub fn cast_element(&self, id: ElementId) -> Cast<'a> {
        let mover = self.around(id).and_then(|(own, walk, _)| Mover::of_element(Walk::new(walk.index), &own));
        Cast { query: *self, mover, element: Some(id) }
    }
}

impl<'a> Cast<'a> {
    fn start(&self) -> Option<(&Mover, Walk<'a>, Site<'a>, Reporter<'a>)> {
        let walk = self.query.walk();
        let walk = Walk { skipped: self.element.and_then(|id| walk.index.slot_of(id)), ..walk };
        let top = self.query.top(&walk)?;
        Some((
            self.mover.as_ref()?,
            walk,
            top,
            Reporter { index: walk.index.whole, bodies: self.query.bodies, top: top.slot },
        ))
    }

    /// The [bodies](Query::bodies) that it overlaps, front to back.
    pub fn overlapping(&self) -> Vec<ElementId> {
        let Some((mover, walk, top, _)) = self.start() else { return Vec::new() };
        let (regions, margin, mut bodies) = (mover.moved(DVec2::ZERO), top.touch_margin(mover.bounds), Vec::new());
        self.query.list_bodies((&walk, &top), mover.bounds, |part| touches(&regions, part, margin), &mut bodies);
        bodies
    }

    /// Where it first touches anything. No speed and no turn tunnels through.
    pub fn sweep(&self, sweep: impl Into<Sweep>) -> Option<Impact> {
        let sweep = Some(sweep.into()).filter(|sweep| sweep.is_finite())?;
        let (mover, walk, top, reporter) = self.start()?;
        if !sweep.turns() {
            return walk.sweep(mover, sweep.by, &top, (reporter, self.query.touches));
        }
        self.first_touch(sweep, (&top, Sweep::default()), reporter)
    }

    /// Where it first touches each [body](Query::bodies) on its way, in the order in which it does.
    pub fn sweep_all(&self, sweep: impl Into<Sweep>) -> Vec<Impact> {
        let Some((.., top, reporter)) = self.start() else { return Vec::new() };
        let mut impacts = Vec::new();
        self.for_each_touch(sweep.into(), (&top, Sweep::default()), |impact, _| impacts.push(impact));
        impacts.sort_unstable_by(|a, b| a.body.cmp(&b.body).then_with(|| reporter.earlier(a, b)));
        impacts.dedup_by_key(|impact| impact.body);
        impacts.sort_unstable_by(|a, b| reporter.earlier(a, b));
        impacts
    }

    /// Where it first touches `other`, while that makes a move of its own in the same time. The point is where they
    /// then are.
    pub fn sweep_against(&self, own: impl Into<Sweep>, other: ElementId, theirs: impl Into<Sweep>) -> Option<Impact> {
        let (own, theirs) = Some((own.into(), theirs.into())).filter(|(a, b)| a.is_finite() && b.is_finite())?;
        let (mover, walk, _, reporter) = self.start()?;
        let other = walk.index.site(other).filter(|other| walk.admits(other.slot))?;
        if !own.turns() && !theirs.turns() {
            let impact = walk.sweep(mover, own.by - theirs.by, &other, (reporter, self.query.touches))?;
            return Some(Impact { point: impact.point + theirs.by * impact.t, ..impact });
        }
        self.first_touch(own, (&other, theirs), reporter)
    }

    /// Where it ends if it moves as far as it can, as [`Query::slide`] tells it.
    pub fn slide(&self, motion: impl Into<Motion>) -> Slide {
        let motion = motion.into();
        if !motion.by.is_finite() {
            return Slide::default();
        }
        let Some((mover, walk, top, reporter)) = self.start() else {
            return Slide { offset: motion.by, ..Slide::default() };
        };
        let mut slider = Slider::new(walk, top, reporter, mover, motion.floor);
        slider.look_around(motion.by.length() + motion.snap.max(0.0));
        slider.leave_overlaps(Buried::DigOut);
        if !slider.slide.is_crushed {
            slider.run(motion, None);
        }
        slider.slide
    }

    fn first_touch(&self, own: Sweep, other: (&Site<'_>, Sweep), reporter: Reporter<'_>) -> Option<Impact> {
        let mut first = None::<Impact>;
        self.for_each_touch(own, other, |impact, limit| {
            if first.is_none_or(|first| reporter.earlier(&impact, &first).is_lt()) {
                (first, *limit) = (Some(impact), impact.t);
            }
        });
        first
    }

    /// Visits the first touch of each part of a subtree, perhaps twice, up to a limit that the visitor may lower.
    fn for_each_touch(&self, own: Sweep, (top, theirs): (&Site<'_>, Sweep), mut visit: impl FnMut(Impact, &mut f64)) {
        let Some((mover, walk, _, reporter)) = self.start().filter(|_| own.is_finite()) else { return };
        let path = Path { start: own.turning_box(mover.bounds), half_way: own.by * 0.5 - theirs.by * 0.5 };
        let (regions, touches) = (mover.moved(DVec2::ZERO), self.query.touches);
        let meet = |part: Part<'_>, limit: &mut f64| {
            let impact = if own.turns() || theirs.turns() {
                first_touch((mover, own), (part.placed(), theirs), *limit, touches)
            } else {
                touches.first(&regions, own.by, &[part.placed()])
            };
            if let Some(impact) = impact {
                visit(reporter.impact(&part, impact), limit);
            }
        };
        walk.cheapest_first(top, &mut 1.0, |bounds| path.arrival(theirs.turning_box(bounds)), meet);
    }
}
