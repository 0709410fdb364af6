//! Shaped text as runs that have both their characters and their glyphs.

use std::ops::Range;

use glam::{DVec2, Vec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::TextContent;
use silverpoint_scene::backend::parley::fontique::{Attributes, Synthesis};
use silverpoint_scene::backend::parley::{self, FontData, Glyph, PositionedLayoutItem};
use silverpoint_scene::{ElementRef, TextAlignment};

use super::Result;
use super::art::{Item, Outline, Paint, Shape};
use super::sketch::{Sketcher, View};

pub(super) struct Line {
    /// From left to right.
    pub(super) runs: Vec<Run>,
    /// Where the line is held, from 0 at its left to 1 at its right, should a viewer's font be wider or narrower.
    /// `None` if each run must be placed by itself.
    pub(super) anchor: Option<f64>,
}

/// Glyphs of one font, direction and paint.
pub(super) struct Run {
    pub(super) text: String,
    /// From left to right, each with its part of `text`.
    pub(super) glyphs: Vec<(Glyph, Range<usize>)>,
    /// The left end of the baseline.
    pub(super) start: DVec2,
    pub(super) font: FontData,
    pub(super) size: f32,
    /// What was asked for, and what is done to the font to give that.
    pub(super) attributes: Attributes,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub(super) synthesis: Synthesis,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub(super) has_optical_size: bool,
    pub(super) paint: Paint,
}

impl Run {
    pub(super) fn width(&self) -> f64 {
        self.glyphs.iter().map(|(glyph, _)| f64::from(glyph.advance)).sum()
    }
}

/// Glyphs that stand for some characters together, as a ligature does.
struct Cluster<'a> {
    range: Range<usize>,
    glyphs: Vec<Glyph>,
    style: &'a parley::Style<u32>,
}

/// The clusters of a run from left to right.
fn clusters<'a>(run: &parley::Run<'a, u32>) -> Vec<Cluster<'a>> {
    let (mut merged, mut waiting) = (Vec::<Cluster<'a>>::new(), None);
    for cluster in run.clusters().filter(|cluster| !cluster.is_hard_line_break()) {
        let (range, glyphs) = (cluster.text_range(), cluster.glyphs().collect::<Vec<_>>());
        match merged.last_mut() {
            _ if !glyphs.is_empty() => {
                merged.push(Cluster {
                    range: waiting.take().unwrap_or(range.start)..range.end,
                    glyphs,
                    style: cluster.style(),
                });
            }
            // The glyphs of a ligature are with its leftmost character.
            Some(last) if !run.is_rtl() => last.range.end = range.end,
            _ => waiting = waiting.or(Some(range.start)),
        }
    }
    if let (Some(last), Some(_)) = (merged.last_mut(), waiting) {
        last.range.end = run.text_range().end;
    }
    if run.is_rtl() {
        merged.reverse();
    }
    merged
}

impl Sketcher<'_> {
    /// Adds the text, and the lines under and through it.
    pub(super) fn text(
        &mut self,
        element: ElementRef<'_>,
        text: &TextContent<'_>,
        view: View,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let (words, alignment) = (text.shown().map(ToString::to_string).unwrap_or_default(), element.text_alignment());
        let (mut lines, mut rules) = (Vec::new(), Vec::new());
        let passages: Vec<_> = text.passages().collect();
        for (passage, line) in passages.iter().flat_map(|it| it.glyphs.lines().map(move |line| (it, line))) {
            let (words, origin) = (&words[passage.start..], text.origin + DVec2::Y * passage.top);
            let is_blank = |cluster: &Cluster<'_>| words[cluster.range.clone()].trim().is_empty();
            let Some(PositionedLayoutItem::GlyphRun(first)) = line.items().next() else { continue };
            let (mut pen, mut runs) = (origin + Vec2::new(first.offset(), first.baseline()).as_dvec2(), Vec::new());
            let mut is_in_order = alignment != TextAlignment::Justify;
            for (index, shaped) in line.runs().enumerate() {
                let mut clusters = clusters(&shaped);
                while index + 1 == line.runs().count() && clusters.last().is_some_and(is_blank) {
                    clusters.pop();
                }
                // Justified words are placed one by one.
                let is_one_run = |a: &Cluster<'_>, b: &Cluster<'_>| {
                    a.style.brush == b.style.brush && !(alignment == TextAlignment::Justify && is_blank(a))
                };
                is_in_order &= !shaped.is_rtl();
                for piece in clusters.chunk_by(is_one_run) {
                    let (start, style) = (pen, piece[0].style);
                    pen.x += piece
                        .iter()
                        .flat_map(|cluster| &cluster.glyphs)
                        .map(|glyph| f64::from(glyph.advance))
                        .sum::<f64>();
                    let brush = text
                        .brush(passage.first_span + style.brush)
                        .map(|brush| self.paint(brush, text.brush_box(), view));
                    let Some(paint) = brush.transpose()?.flatten() else {
                        is_in_order = false;
                        continue;
                    };
                    for (height, thickness) in text.rules(style, &shaped) {
                        let rect = Rect::new(start.x, start.y - f64::from(height), pen.x - start.x, thickness.into());
                        rules.push(Shape::filled(Outline::rect(rect), paint.clone()).into());
                    }
                    let has_optical_size = text.is_art() && !shaped.normalized_coords().is_empty();
                    runs.push(Run { has_optical_size, ..run(&shaped, piece, words, start, paint) });
                }
            }
            let anchor = match alignment {
                TextAlignment::Center => 0.5,
                TextAlignment::Right => 1.0,
                _ => 0.0,
            };
            lines.push(Line { runs, anchor: is_in_order.then_some(anchor) });
        }
        items.push(Item::Text(lines));
        items.append(&mut rules);
        Ok(())
    }
}

fn run(shaped: &parley::Run<'_, u32>, clusters: &[Cluster<'_>], words: &str, start: DVec2, paint: Paint) -> Run {
    let from = clusters.iter().map(|cluster| cluster.range.start).min().unwrap_or_default();
    let to = clusters.iter().map(|cluster| cluster.range.end).max().unwrap_or_default();
    let glyphs = clusters.iter().flat_map(|Cluster { range, glyphs, .. }| {
        glyphs.iter().map(move |&glyph| (glyph, range.start - from..range.end - from))
    });
    Run {
        text: words[from..to].to_owned(),
        glyphs: glyphs.collect(),
        start,
        font: shaped.font().clone(),
        size: shaped.font_size(),
        attributes: *shaped.font_attrs(),
        synthesis: shaped.synthesis(),
        has_optical_size: false,
        paint,
    }
}
