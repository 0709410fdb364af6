//! From a line to the pieces of its stroke. A link's pieces depend only on it and the curve before it, so they can be
//! made for any stretch, in any order.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use glam::DVec2;

use super::dash::{Pattern, Step};
use super::pen::{Pen, Piece, step_bounds};
use super::spine::{Course, Precision, Sample, Walk};
use super::style::{LineCap, StrokeStyle};
use crate::path::shared::{Path, Run};
use crate::plane::curve::Curve;
use crate::plane::guide::Guide;
use crate::plane::limit::{FINEST_DASHES, FINEST_TURN};
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::clamp_point;
use crate::plane::span::{SHORT_SPAN, Span};
use crate::plane::transform::length;

/// What a pen follows.
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) path: Path,
    /// The tolerance to which it was flattened. Turns that flattening could have made are not corners.
    pub(crate) smoothing: f64,
    /// Whether its open figures get caps. They do not where they are cut from a longer line.
    pub(crate) has_caps: bool,
}

/// A pen at one tolerance.
#[derive(Debug)]
pub(crate) struct Stroker {
    pub(crate) pen: Pen,
    precision: Precision,
    pattern: Option<Pattern>,
    /// At the start of a figure, at its end, and on dashes.
    caps: [LineCap; 3],
    /// How far from the line a piece can reach.
    reach: f64,
}

/// How the pen arrives at the end of a curve.
#[derive(Clone, Copy)]
struct Arrival {
    sample: Sample,
    /// The length of a straight line, and otherwise 0.
    straight: f64,
}

impl Stroker {
    /// `tolerance` is 0 if nothing is curved.
    pub(crate) fn new(style: &StrokeStyle, tolerance: f64) -> Self {
        let radius = clamp_point(DVec2::splat(style.thickness / 2.0)).x;
        // The turn of the pen over which its chord keeps within a tolerance.
        let turn_within = |tolerance: f64| f64::min((8.0 * tolerance / radius).sqrt().max(FINEST_TURN), FRAC_PI_4);
        // The curve and the pen's turning each get half of the tolerance.
        let precision = Precision { distance: tolerance / 2.0, turn: turn_within(tolerance / 2.0) };
        let pen = Pen {
            radius,
            join: style.join,
            miter_limit: style.miter_limit.max(1.0),
            arc_step: turn_within(tolerance),
            slight_turn: ((tolerance / radius).sqrt() / 2.0).min(precision.turn / 4.0),
        };
        let (pattern, caps) = (Pattern::new(style), [style.start_cap, style.end_cap, style.dash_cap]);
        Self { pen, precision, pattern, caps, reach: clamp_point(DVec2::splat(style.reach())).x }
    }

    pub(crate) fn is_dashed(&self) -> bool {
        self.pattern.is_some()
    }

    /// Whether two pens of one style make the same pieces.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.precision.distance == other.precision.distance && self.is_dashed() == other.is_dashed()
    }

    pub(crate) fn make_solid(&mut self) {
        self.pattern = None;
    }

    /// About how many dashes a line of that length has.
    pub(crate) fn dashes_along(&self, line_length: impl FnOnce() -> f64) -> f64 {
        self.pattern.as_ref().map_or(0.0, |pattern| line_length() / pattern.pitch())
    }

    /// Whether the dashes are past the limit on precision.
    pub(crate) fn has_too_fine_dashes(&self, line_length: impl FnOnce() -> f64) -> bool {
        let [in_thickness, in_length] = FINEST_DASHES;
        let is_fine = |pitch: f64| {
            let is_placed = || pitch >= line_length() * in_length;
            pitch < 2.0 * self.pen.radius * in_thickness || !is_placed()
        };
        self.pattern.as_ref().map(Pattern::pitch).is_some_and(is_fine)
    }

    /// Runs `search` with a guide for boxes round the line itself.
    pub(crate) fn along<T>(&self, guide: Guide<'_>, search: impl FnOnce(Guide<'_>) -> T) -> T {
        guide.through(|bounds| bounds.inflated(self.reach), search)
    }

    /// Visits at least the pieces that the guide admits; without one, all in order.
    pub(crate) fn follow(&self, line: &Line, guide: Option<Guide<'_>>, visit: &mut dyn FnMut(Piece)) {
        let mut tracer = Tracer::new(self, line, guide, visit);
        match guide {
            Some(guide) => self.along(guide, |near| line.path.search(Some(near), &mut |run| tracer.follow(&run))),
            None => line.path.search(None, &mut |run| tracer.follow(&run)),
        }
    }

    /// As [`follow`](Self::follow), for what a solid line has gained since it had grown by `count` segments.
    pub(crate) fn follow_since(&self, line: &Line, count: usize, guide: Guide<'_>, visit: &mut dyn FnMut(Piece)) {
        let mut tracer = Tracer::new(self, line, Some(guide), visit);
        line.path.runs_since(count).for_each(|run| tracer.follow(&run));
    }
}

struct Tracer<'a, 'b> {
    stroker: &'a Stroker,
    line: &'a Line,
    guide: Option<Guide<'a>>,
    visit: &'b mut dyn FnMut(Piece),
    walk: Walk,
}

impl<'a, 'b> Tracer<'a, 'b> {
    fn new(stroker: &'a Stroker, line: &'a Line, guide: Option<Guide<'a>>, visit: &'b mut dyn FnMut(Piece)) -> Self {
        Self { stroker, line, guide, visit, walk: Walk::new(stroker.precision) }
    }

    #[inline]
    fn admits(&self, bounds: impl FnOnce() -> OrientedBox) -> bool {
        self.guide.is_none_or(|guide| guide.admits(&bounds()))
    }

    /// Whether a join or a cap at `point` can matter.
    #[inline]
    fn admits_end(&self, point: DVec2) -> bool {
        self.admits(|| OrientedBox::along(point, point, DVec2::X).inflated(self.stroker.reach))
    }

    fn follow(&mut self, run: &Run<'_>) {
        let figure = run.figure();
        // It is looked for only once a link needs it, so that a long row of repeated points is passed once.
        let mut known = None;
        let before = |link| run.curves_before(link).find_map(|curve| arrival(&curve));
        for link in run.links.clone() {
            if self.guide.is_some_and(|guide| guide.has_stopped()) {
                return;
            }
            let curve = figure.link(link);
            if let Curve::Line(start, end) = curve
                && !self.admits(|| OrientedBox::round_line(start, end, self.stroker.reach))
            {
                known = None;
            } else if let Some(course) = Course::new(&curve) {
                let (start, end) = (course.start(), course.end());
                let straight = course.straight();
                // The box of a short line has told nearly as much as those of its pieces would.
                if (straight > 0.0 && straight < self.stroker.reach) || self.admits_end(start.point) {
                    self.begin(run, link, known.or_else(|| before(link)), Arrival { sample: start, straight });
                }
                self.draw(run, link, &course, [start, end]);
                known = Some(Arrival { sample: end, straight });
            }
            if link == figure.segments.len() && !run.is_continued() {
                self.finish(run, known.or_else(|| before(link)));
            }
        }
    }

    /// Whether a closed figure's last dash runs on into its first, round the closing corner.
    fn runs_round(&self, run: &Run<'_>) -> bool {
        let is_unbroken = |pattern: &Pattern| pattern.at_start() == Some(true) && pattern.reaches(run.figure_length());
        run.figure().closed && self.stroker.pattern.as_ref().is_none_or(is_unbroken)
    }

    fn cap(&self, run: &Run<'_>, end: usize) -> LineCap {
        match run.figure().closed {
            true => self.stroker.caps[2],
            false if self.line.has_caps => self.stroker.caps[end],
            false => LineCap::Flat,
        }
    }

    /// The join or the cap at the start of a link.
    fn begin(&mut self, run: &Run<'_>, link: usize, before: Option<Arrival>, start: Arrival) {
        let pattern = self.stroker.pattern.as_ref();
        match before {
            Some(before) => self.join(before, start, pattern.map(|_| (run.distance(link), run.figure_length()))),
            None if self.runs_round(run) => {
                if let Some(last) = run.curves_before(run.figure().link_count()).find_map(|curve| arrival(&curve)) {
                    self.join(last, start, None);
                }
            }
            None if pattern.is_none_or(|pattern| pattern.at_start().is_some()) => {
                let cap = self.cap(run, 0);
                (self.visit)(Piece::Start(start.sample, cap));
            }
            None => {}
        }
    }

    /// `place` is the distance along the figure and its length, if a dash must go on beyond the corner to turn it.
    #[inline]
    fn join(&mut self, before: Arrival, start: Arrival, place: Option<(f64, f64)>) {
        let (from, to) = (Sample { point: start.sample.point, ..before.sample }, start.sample);
        if from.tangent == to.tangent {
            return;
        }
        // A chord of length `l` that turns by θ from the last strays by `l·θ / 8`.
        let strays = || before.straight.min(start.straight) * to.tangent.distance(from.tangent) / 8.0;
        let place = place.map(|(distance, length)| ([distance; 2], length));
        if self.line.smoothing > 0.0 && strays() < self.line.smoothing {
            self.walk.pivot_from(from, to.tangent);
            self.visit_walk(place);
        } else {
            self.step([from, Sample { corner: true, ..to }], place);
        }
    }

    /// The cap at the end of a figure, or both of one that has no length.
    fn finish(&mut self, run: &Run<'_>, last: Option<Arrival>) {
        if run.is_newest() {
            (self.visit)(Piece::Tip);
        }
        let pattern = self.stroker.pattern.as_ref();
        match last {
            Some(Arrival { sample, .. }) => {
                let is_drawn = || pattern.is_none_or(|pattern| pattern.reaches(run.figure_length()));
                if self.admits_end(sample.point) && !self.runs_round(run) && is_drawn() {
                    let cap = self.cap(run, 1);
                    (self.visit)(Piece::End(sample, cap));
                }
            }
            None if pattern.is_none_or(|pattern| pattern.at_start().is_some()) => {
                let dot = Sample { point: clamp_point(run.figure().start), tangent: DVec2::X, corner: false };
                (self.visit)(Piece::Start(dot, self.stroker.caps[0]));
                (self.visit)(Piece::End(dot, self.stroker.caps[1]));
            }
            None => {}
        }
    }

    #[inline]
    fn draw(&mut self, run: &Run<'_>, link: usize, course: &Course<'_>, ends: [Sample; 2]) {
        if let Curve::Line(..) = course.curve {
            let place = || ([run.distance(link), run.distance(link + 1)], run.figure_length());
            self.step(ends, self.stroker.is_dashed().then(place));
        } else if self.admits(|| OrientedBox::from_rect(course.bounds).inflated(self.stroker.pen.radius * SQRT_2)) {
            let place = self.stroker.is_dashed().then(|| (run.distance(link), run.figure_length()));
            course.curve.spans().for_each(|span| self.draw_span(course, span, place));
        }
    }

    /// `place` is the distance to the start of the curve and the length of the figure, if there are dashes.
    fn draw_span(&mut self, course: &Course<'_>, span: Span<'_>, place: Option<(f64, f64)>) {
        let Stroker { precision, pen, .. } = self.stroker;
        let turning = || course.tangent(span.from, span.to).distance(course.tangent(span.to, span.from));
        let is_long = || span.edges(precision.distance) > SHORT_SPAN || turning() > SHORT_SPAN * precision.turn;
        if let Some((guide, halves)) = self.guide.zip(span.halves()).filter(|_| is_long()) {
            let reach = if place.is_some() { pen.radius * SQRT_2 } else { pen.radius };
            return guide.both(
                halves,
                |half| half.bounds().inflated(reach),
                |half| self.draw_span(course, half, place),
            );
        }
        self.walk.follow(course, span);
        let between = |start: f64| [span.from, span.to].map(|t| start + course.curve.length_to(t));
        self.visit_walk(place.map(|(start, length)| (between(start), length)));
    }

    /// Visits the steps of the walk, which lies between two distances along a figure of some length.
    fn visit_walk(&mut self, place: Option<([f64; 2], f64)>) {
        let samples = std::mem::take(&mut self.walk.samples);
        let chord = |step: &[Sample]| length(step[1].point - step[0].point);
        let chords: f64 = if place.is_some() { samples.windows(2).map(chord).sum() } else { 0.0 };
        let mut passed = 0.0;
        for step in samples.windows(2) {
            let place = place.map(|([first, last], figure_length)| {
                let before = passed;
                passed += chord(step);
                let distance =
                    |passed: f64| if passed < chords { first + (last - first) * (passed / chords) } else { last };
                ([distance(before), distance(passed)], figure_length)
            });
            self.step([step[0], step[1]], place);
        }
        self.walk.samples = samples;
    }

    #[inline]
    fn step(&mut self, ends: [Sample; 2], place: Option<([f64; 2], f64)>) {
        let (radius, dashes) = (self.stroker.pen.radius, self.stroker.pattern.as_ref().zip(place));
        let cap = if dashes.is_some() { self.stroker.caps[2] } else { LineCap::Flat };
        let is_checked = ends[1].corner || (dashes.is_none() && ends[0].tangent == ends[1].tangent);
        if !is_checked && !self.admits(|| step_bounds(ends, radius, cap)) {
            return;
        }
        match dashes {
            Some((pattern, (distances, figure_length))) => {
                pattern.cut(&Step { ends, distances, figure_length }, radius, self.guide, self.visit);
            }
            None => (self.visit)(Piece::Step(ends[0], ends[1])),
        }
    }
}

/// `None` if the curve has no length.
fn arrival(curve: &Curve) -> Option<Arrival> {
    Course::new(curve).map(|course| Arrival { sample: course.end(), straight: course.straight() })
}
