//! Rows and columns.

use std::ops::Range;

use glam::DVec2;

use super::pass::{FIT_TOLERANCE, Pass};
use crate::value::{ElementId, Track, TrackLength};

/// The tracks that a child covers on one axis.
#[derive(Clone)]
struct Span {
    tracks: Range<usize>,
    has_auto: bool,
    has_star: bool,
}

impl Span {
    fn new(tracks: &[Track], first: u32, count: u32) -> Self {
        let first = (first as usize).min(tracks.len() - 1);
        let range = first..first.saturating_add(count.max(1) as usize).min(tracks.len());
        Self {
            has_auto: tracks[range.clone()].iter().any(|track| track.length == TrackLength::Auto),
            has_star: tracks[range.clone()].iter().any(|track| track.weight().is_some()),
            tracks: range,
        }
    }

    fn length(&self, lengths: &[f64]) -> f64 {
        lengths[self.tracks.clone()].iter().sum()
    }
}

type Cell = (ElementId, [Span; 2]);

impl<'a> Pass<'a> {
    /// The columns and the rows, and where each child lies in them.
    fn cells(&self, id: ElementId) -> ([&'a [Track]; 2], Vec<Cell>) {
        const ONE_STAR: &[Track] = &[Track::star(1.0)];
        let tracks = [self.settings(id).columns(), self.settings(id).rows()];
        let tracks = tracks.map(|tracks| tracks.filter(|tracks| !tracks.is_empty()).unwrap_or(ONE_STAR));
        let cell = |child| {
            let settings = self.settings(child);
            let columns = Span::new(tracks[0], settings.column(), settings.column_span());
            (child, [columns, Span::new(tracks[1], settings.row(), settings.row_span())])
        };
        (tracks, self.tree.children(id).map(cell).collect())
    }

    pub(super) fn measure_grid(&mut self, id: ElementId, room: DVec2) -> DVec2 {
        let (tracks, cells) = self.cells(id);
        // A child in star tracks must wait until the auto tracks on that axis are known.
        let waits = |spans: &[Span; 2], axis: usize| spans[axis].has_star && room[axis].is_finite();
        let rows_need_columns = cells.iter().any(|(_, spans)| waits(spans, 0) && !waits(spans, 1) && spans[1].has_auto);
        let (first, second) = if rows_need_columns { (0, 1) } else { (1, 0) };

        let mut lengths = tracks.map(least_lengths);
        let mut is_divided = [false; 2];
        for round in 0..3 {
            for (child, spans) in &cells {
                let is_due = match round {
                    // One that waits on the second axis and sizes the first is measured unbounded now, and again at the end.
                    0 => !waits(spans, first) && (!waits(spans, second) || spans[first].has_auto),
                    1 => waits(spans, first) && !waits(spans, second),
                    _ => waits(spans, second),
                };
                let offer = |axis: usize| {
                    let is_bounded = if spans[axis].has_star { is_divided[axis] } else { !spans[axis].has_auto };
                    if is_bounded { spans[axis].length(&lengths[axis]) } else { f64::INFINITY }
                };
                if is_due {
                    self.measure(*child, DVec2::new(offer(0), offer(1)));
                }
            }
            if let Some(&axis) = [first, second].get(round) {
                self.fit_tracks(axis, tracks[axis], &mut lengths[axis], &cells, false);
                is_divided[axis] = room[axis].is_finite();
                if is_divided[axis] {
                    divide_among_stars(tracks[axis], &mut lengths[axis], room[axis]);
                }
            }
        }

        lengths = tracks.map(least_lengths);
        for axis in 0..2 {
            self.fit_tracks(axis, tracks[axis], &mut lengths[axis], &cells, false);
            self.fit_tracks(axis, tracks[axis], &mut lengths[axis], &cells, true);
        }
        let size = DVec2::new(lengths[0].iter().sum(), lengths[1].iter().sum());
        self.layout.entry(id).tracks = Some(Box::new(lengths));
        size
    }

    /// Grows the star tracks, or the auto tracks, to hold their children.
    fn fit_tracks(&self, axis: usize, tracks: &[Track], lengths: &mut [f64], cells: &[Cell], stars: bool) {
        let share =
            |track: &Track| if stars { track.weight() } else { (track.length == TrackLength::Auto).then_some(1.0) };
        let relevant = cells.iter().map(|(child, spans)| (self.desired(*child)[axis], &spans[axis]));
        let relevant = relevant.filter(|(_, span)| if stars { span.has_star } else { span.has_auto && !span.has_star });
        for (desired, span) in relevant.clone().filter(|(_, span)| span.tracks.len() == 1) {
            let index = span.tracks.start;
            lengths[index] = tracks[index].limit(lengths[index].max(desired));
        }
        for (desired, span) in relevant.rev().filter(|(_, span)| span.tracks.len() > 1) {
            // What a track at its maximum cannot take goes to the others in the next round.
            for _ in span.tracks.clone() {
                let lack = desired - span.length(lengths);
                let open = span.tracks.clone().filter(|&i| tracks[i].limit(f64::INFINITY) > lengths[i]);
                let open: Vec<_> = open.filter_map(|i| Some((i, share(&tracks[i])?))).collect();
                let total: f64 = open.iter().map(|(_, share)| share).sum();
                if lack <= FIT_TOLERANCE || total <= 0.0 {
                    break;
                }
                open.into_iter().for_each(|(i, share)| lengths[i] = tracks[i].limit(lengths[i] + lack * share / total));
            }
        }
    }

    pub(super) fn arrange_grid(&mut self, id: ElementId, size: DVec2) {
        let (tracks, cells) = self.cells(id);
        let placed = self.layout.entry(id);
        let Some(mut lengths) = placed.tracks.clone() else { return };
        for axis in (0..2).filter(|&axis| (size[axis] - placed.content[axis]).abs() > FIT_TOLERANCE) {
            divide_among_stars(tracks[axis], &mut lengths[axis], size[axis]);
        }
        let starts = [0, 1].map(|axis| -> Vec<f64> {
            lengths[axis].iter().scan(0.0, |end, length| Some(std::mem::replace(end, *end + length))).collect()
        });
        for (child, [columns, rows]) in cells {
            let corner = DVec2::new(starts[0][columns.tracks.start], starts[1][rows.tracks.start]);
            self.arrange_scaled(
                child,
                corner,
                DVec2::new(columns.length(&lengths[0]), rows.length(&lengths[1])),
                DVec2::ONE,
            );
        }
    }
}

fn least_lengths(tracks: &[Track]) -> Vec<f64> {
    tracks
        .iter()
        .map(|track| track.limit(if let TrackLength::Fixed(length) = track.length { length } else { 0.0 }))
        .collect()
}

/// Shares among the star tracks what the others leave of `room`.
fn divide_among_stars(tracks: &[Track], lengths: &mut [f64], room: f64) {
    let mut open: Vec<_> = tracks.iter().enumerate().filter_map(|(i, track)| Some((i, track.weight()?))).collect();
    let taken: f64 = tracks.iter().zip(&*lengths).filter(|(track, _)| track.weight().is_none()).map(|(_, l)| l).sum();
    let mut rest = room - taken;
    while !open.is_empty() {
        let total: f64 = open.iter().map(|(_, weight)| weight).sum();
        let divided = rest.max(0.0);
        let fair = |weight: f64| if total > 0.0 { divided * (weight / total) } else { 0.0 };
        open.iter().for_each(|&(i, weight)| lengths[i] = tracks[i].limit(fair(weight)));
        // Only the limits that pull the way of the total are sure to hold once the others have divided again.
        let excess: f64 = open.iter().map(|&(i, weight)| lengths[i] - fair(weight)).sum();
        let count = open.len();
        open.retain(|&(i, weight)| {
            let stays = (lengths[i] - fair(weight)) * excess > 0.0;
            rest -= if stays { lengths[i] } else { 0.0 };
            !stays
        });
        if open.len() == count {
            break;
        }
    }
}
