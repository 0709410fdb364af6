//! Cutting spines into dashes.

use std::ops::Range;

use glam::DVec2;

use super::spine::{Sample, Spine};
use super::style::StrokeStyle;
use crate::plane::precision::clamp_point;
use crate::plane::transform::{direction, length};

/// Places along a spine this near, as a share of its length, are the same: a dash that should end on a corner
/// must not turn it through rounding.
const SAME_PLACE: f64 = 1e-11;

/// The dashes of all `spines`, or `None` if the stroke is solid or would have too many.
pub(super) fn cut(spines: &[Spine], style: &StrokeStyle) -> Option<Vec<Spine>> {
    let pattern = Pattern::new(style)?;
    let mut dashes = Vec::new();
    for spine in spines {
        let ruler = Ruler::new(&spine.samples);
        let spans = pattern.spans(ruler.total, ruler.margin, StrokeStyle::MAX_DASHES - dashes.len())?;
        let at_start = |span: &Range<f64>| span.start <= ruler.margin;
        let at_end = |span: &Range<f64>| span.end >= ruler.total - ruler.margin;
        let first = dashes.len();
        dashes.extend(spans.iter().map(|span| {
            let [start_cap, end_cap] = spine.caps.unwrap_or([style.dash_cap; 2]);
            let cap = |cap, is_own| if is_own { cap } else { style.dash_cap };
            Spine {
                samples: ruler.between(span),
                caps: Some([cap(start_cap, at_start(span)), cap(end_cap, at_end(span))]),
            }
        }));
        match &spans[..] {
            [whole] if at_start(whole) && at_end(whole) => dashes[first] = spine.clone(),
            [head, .., tail] if spine.caps.is_none() && at_start(head) && at_end(tail) && !head.is_empty() => {
                // The last dash runs on into the first, around the closing corner.
                let mut samples = ruler.between(&(tail.start..f64::INFINITY));
                samples.extend_from_slice(&dashes[first].samples[1..]);
                dashes[first].samples = samples;
                dashes.pop();
            }
            _ => {}
        }
    }
    Some(dashes)
}

struct Pattern {
    /// An even number of lengths: dash, gap, dash, gap.
    lengths: Vec<f64>,
    /// The entry that each figure starts in, and where that entry begins: at 0 or before.
    first: usize,
    first_start: f64,
}

impl Pattern {
    fn new(style: &StrokeStyle) -> Option<Self> {
        let repeated = style.dashes.repeat(1 + style.dashes.len() % 2);
        let scaled = |units: f64| clamp_point(DVec2::splat(units * style.thickness)).x;
        let lengths: Vec<f64> = repeated.into_iter().map(|units| scaled(units.abs())).collect();
        let period = Some(lengths.iter().sum::<f64>()).filter(|&period| period > 0.0)?;
        let (mut first, mut phase) = (0, scaled(style.dash_offset).rem_euclid(period));
        while first < lengths.len() && phase > 0.0 && phase >= lengths[first] {
            phase -= lengths[first];
            first += 1;
        }
        Some(Self { lengths, first, first_start: -phase })
    }

    /// The dashes along a figure of length `total`, unless there are more than `allowed`.
    fn spans(&self, total: f64, margin: f64, allowed: usize) -> Option<Vec<Range<f64>>> {
        let (mut spans, mut start) = (Vec::new(), self.first_start);
        for entry in self.first.. {
            if start >= total - margin && entry > self.first {
                break;
            }
            let end = start + self.lengths[entry % self.lengths.len()];
            if entry % 2 == 0 {
                if spans.len() == allowed {
                    return None;
                }
                spans.push(start.max(0.0)..end.min(total));
            }
            start = end;
        }
        Some(spans)
    }
}

struct Ruler<'a> {
    samples: &'a [Sample],
    /// How far along the spine each sample is.
    distances: Vec<f64>,
    total: f64,
    margin: f64,
}

impl<'a> Ruler<'a> {
    fn new(samples: &'a [Sample]) -> Self {
        let (mut distances, mut total) = (vec![0.0], 0.0);
        for step in samples.windows(2) {
            // An arc that turns by θ is longer than its chord by θ²/24, which would add up over many dashes.
            let bulge = step[0].tangent.distance_squared(step[1].tangent) / 24.0;
            total += length(step[1].point - step[0].point) * (1.0 + bulge);
            distances.push(total);
        }
        Self { samples, distances, total, margin: total * SAME_PLACE }
    }

    fn between(&self, span: &Range<f64>) -> Vec<Sample> {
        let after_start = self.distances.partition_point(|&distance| distance <= span.start + self.margin);
        let at_end = self.distances.partition_point(|&distance| distance < span.end - self.margin);
        let mut samples = vec![self.sample(after_start, span.start)];
        if span.end > span.start + self.margin {
            samples.extend(self.samples.get(after_start..at_end).unwrap_or_default());
            if at_end < self.samples.len() {
                samples.push(self.sample(at_end, span.end));
            }
        }
        samples
    }

    /// The sample at `distance`, which lies on the step to sample `index`.
    fn sample(&self, index: usize, distance: f64) -> Sample {
        let (before, after) = (index.saturating_sub(1), index.min(self.samples.len() - 1));
        let (from, to) = (self.samples[before], self.samples[after]);
        let (passed, left) = (distance - self.distances[before], self.distances[after] - distance);
        if passed <= self.margin || left <= self.margin {
            return Sample { corner: false, ..if passed <= left { from } else { to } };
        }
        let share = passed / (passed + left);
        let tangent =
            if from.tangent == to.tangent { to.tangent } else { direction(from.tangent.lerp(to.tangent, share)) };
        Sample { point: from.point + (to.point - from.point) * share, tangent, corner: false }
    }
}
