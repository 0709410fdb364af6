//! The nearest edge in each direction from the origin.
//!
//! Directions are counted round a square, from 0 to 8. Along each side of it, the inverse of an edge's distance is a
//! straight line, so the nearest edges are the upper envelope of lines and need no angles.

use glam::DVec2;
use silverpoint_geometry::Rect;

/// The directions in which it is known how far the view reaches at most, to pass over what is hidden.
const BINS: usize = 256;
const BINS_PER_UNIT: f64 = BINS as f64 / 8.0;

/// Gaps narrower than this are the rounding between flush edges.
const CRACK: f64 = 1e-11;

/// A part of an edge that lies towards one side of the square, as its nearness against the direction.
#[derive(Clone, Copy)]
struct Line {
    directions: [f64; 2],
    nearness: [f64; 2],
}

impl Line {
    #[inline]
    fn at(&self, direction: f64) -> f64 {
        let share = (direction - self.directions[0]) / (self.directions[1] - self.directions[0]);
        self.nearness[0] * (1.0 - share) + self.nearness[1] * share
    }
}

#[derive(Clone, Copy)]
struct Span {
    start: f64,
    end: f64,
    line: u32,
}

pub(super) struct Envelope {
    lines: Vec<Line>,
    /// Runs of spans that follow each other round, and where each run ends.
    spans: Vec<Span>,
    run_ends: Vec<usize>,
    /// The nearness that the view has at least.
    bins: [f64; BINS],
}

/// The direction of a point that is not the origin, and the inverse of its distance as a square counts it.
#[inline]
fn project(point: DVec2) -> (f64, f64) {
    let nearness = point.abs().max_element().recip();
    let direction = if point.x.abs() >= point.y.abs() {
        if point.x > 0.0 { 1.0 + point.y * nearness } else { 5.0 - point.y * nearness }
    } else if point.y > 0.0 {
        3.0 - point.x * nearness
    } else {
        7.0 + point.x * nearness
    };
    (direction, nearness)
}

/// The point of the square in a direction, on the given side.
fn on_square(direction: f64, side: usize) -> DVec2 {
    let along = direction - (2 * side + 1) as f64;
    [DVec2::new(1.0, along), DVec2::new(-along, 1.0), DVec2::new(-1.0, -along), DVec2::new(along, -1.0)][side % 4]
}

impl Envelope {
    pub(super) fn new() -> Self {
        Self { lines: Vec::new(), spans: Vec::new(), run_ends: Vec::new(), bins: [0.0; BINS] }
    }

    /// Whether it is plain that nothing in a box can be seen.
    pub(super) fn hides(&self, bounds: Rect) -> bool {
        let distance = bounds.min.max(-bounds.max).max_element();
        if distance <= 0.0 || !bounds.is_finite() {
            return false;
        }
        let mut directions = bounds.corners().map(|corner| project(corner).0);
        let range = |all: &[f64; 4]| all.iter().fold((16.0, 0.0), |(least, most), &it| (it.min(least), it.max(most)));
        if range(&directions).1 - range(&directions).0 >= 4.0 {
            directions = directions.map(|direction| if direction < 4.0 { direction + 8.0 } else { direction });
        }
        let (first, last) = range(&directions);
        ((first * BINS_PER_UNIT) as usize..=(last * BINS_PER_UNIT) as usize)
            .all(|bin| self.bins[bin % BINS] * distance > 1.0)
    }

    /// Adds the edges of a closed line that go clockwise on screen round the origin.
    pub(super) fn add_ring(&mut self, mut corners: impl Iterator<Item = DVec2>) {
        let Some(first) = corners.next() else { return };
        let (mut from, mut projected) = (first, None);
        for to in corners.chain([first]) {
            projected = (from.perp_dot(to) > 0.0).then(|| {
                let end = project(to);
                self.add_edge([from, to], projected.unwrap_or_else(|| project(from)), end);
                end
            });
            from = to;
        }
        self.end_run();
    }

    fn add_edge(&mut self, [from, to]: [DVec2; 2], mut start: (f64, f64), end: (f64, f64)) {
        // An edge takes up less than half the round, so a little way back is only rounding.
        let last = if end.0 < start.0 - 2.0 { end.0 + 8.0 } else { end.0 };
        while start.0 < last && last - start.0 < 6.0 {
            let side = (start.0 / 2.0) as usize;
            let corner = (2 * side + 2) as f64;
            let stop = match last <= corner {
                true => (last, end.1),
                false => (corner, on_square(corner, side).perp_dot(to - from) / from.perp_dot(to)),
            };
            let directions = if side < 4 {
                [start.0, stop.0]
            } else {
                [start.0 - 8.0, if stop.0 == last { end.0 } else { stop.0 - 8.0 }]
            };
            if directions[0] < directions[1] {
                if self.spans.last().is_some_and(|span| span.end != directions[0]) {
                    self.end_run();
                }
                self.spans.push(Span { start: directions[0], end: directions[1], line: self.lines.len() as u32 });
                self.lines.push(Line { directions, nearness: [start.1, stop.1] });
            }
            start = stop;
        }
    }

    /// Closes the latest run, or takes it back if it is plainly hidden.
    fn end_run(&mut self) {
        let first = self.run_ends.last().copied().unwrap_or(0);
        let (Some(start), Some(end)) = (self.spans.get(first), self.spans.last()) else { return };
        let (start, end) = (start.start * BINS_PER_UNIT, end.end * BINS_PER_UNIT);
        let nearness = self.lines[first..].iter().flat_map(|line| line.nearness);
        let (least, most) = nearness.fold((f64::MAX, 0.0), |(least, most), it| (it.min(least), it.max(most)));
        if self.bins[start as usize..=(end as usize).min(BINS - 1)].iter().all(|&bin| bin > most) {
            self.spans.truncate(first);
            return self.lines.truncate(first);
        }
        for bin in self.bins.iter_mut().take(end as usize).skip(start.ceil() as usize) {
            *bin = bin.max(least);
        }
        self.run_ends.push(self.spans.len());
    }

    /// The corners of what is seen, clockwise on screen.
    pub(super) fn finish(mut self) -> Vec<DVec2> {
        let mut merged = Vec::with_capacity(self.spans.len());
        while self.run_ends.len() > 1 {
            let mut start = 0;
            for pair in 0..self.run_ends.len().div_ceil(2) {
                let middle = self.run_ends[2 * pair];
                let end = self.run_ends.get(2 * pair + 1).copied().unwrap_or(middle);
                merge(&self.lines, &self.spans[start..middle], &self.spans[middle..end], &mut merged);
                (self.run_ends[pair], start) = (merged.len(), end);
            }
            self.run_ends.truncate(self.run_ends.len().div_ceil(2));
            std::mem::swap(&mut self.spans, &mut merged);
            merged.clear();
        }
        let mut corners = Vec::with_capacity(2 * self.spans.len());
        for span in self.spans.iter().filter(|span| span.end - span.start > CRACK) {
            let (line, side) = (&self.lines[span.line as usize], ((span.start + span.end) / 4.0) as usize);
            corners.extend([span.start, span.end].map(|direction| on_square(direction, side) / line.at(direction)));
        }
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, CRACK * b.abs().max_element()));
        corners
    }
}

/// Adds the upper envelope of two runs to `merged`.
fn merge(lines: &[Line], mut first: &[Span], mut second: &[Span], merged: &mut Vec<Span>) {
    let own = merged.len();
    let mut emit = |line: u32, start: f64, end: f64| match merged[own..].last_mut() {
        Some(last) if last.line == line && last.end == start => last.end = end,
        _ if start < end => merged.push(Span { start, end, line }),
        _ => {}
    };
    let mut at = 0.0;
    while let (Some(a), Some(b)) = (first.first(), second.first()) {
        let (a_start, b_start) = (a.start.max(at), b.start.max(at));
        if a_start != b_start {
            let (span, start, other) = if a_start < b_start { (a, a_start, b_start) } else { (b, b_start, a_start) };
            at = span.end.min(other);
            emit(span.line, start, at);
        } else {
            at = a.end.min(b.end);
            let [early, late] = [a_start, at].map(|it| lines[a.line as usize].at(it) - lines[b.line as usize].at(it));
            let (leader, follower) = if early > 0.0 || (early == 0.0 && late >= 0.0) { (a, b) } else { (b, a) };
            let crossing =
                if early * late < 0.0 { (a_start + (at - a_start) * early / (early - late)).min(at) } else { at };
            emit(leader.line, a_start, crossing);
            emit(follower.line, crossing, at);
        }
        (first, second) = (&first[usize::from(a.end <= at)..], &second[usize::from(b.end <= at)..]);
    }
    first.iter().chain(second).for_each(|span| emit(span.line, span.start.max(at), span.end));
}
