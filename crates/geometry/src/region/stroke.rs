//! A pen with the lines that it follows.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::tiles::Tile;
use crate::outline::Outline;
use crate::outline::normalize::normalize;
use crate::outline::rings::Rings;
use crate::path::builder::GeometryBuilder;
use crate::path::fill_rule::FillRule;
use crate::path::shared::{Path, Run};
use crate::plane::guide::{Guide, STOP};
use crate::plane::precision::COORDINATE_ERROR;
use crate::plane::rect::Rect;
use crate::plane::transform::max_scale;
use crate::stroke::boundary::Spines;
use crate::stroke::pen::Piece;
use crate::stroke::stroker::{Line, Stroker};
use crate::stroke::style::StrokeStyle;

/// A cell narrower than this many pens is united however dense it is: its halves would have most of the same pieces.
const NARROWEST_CELL: f64 = 8.0;

/// The area that a pen covers, as convex pieces that are made for the stretch asked about.
pub struct Stroke {
    style: StrokeStyle,
    pub(crate) stroker: Stroker,
    tracks: Vec<Track>,
    /// From the coordinates of the lines to those of the region.
    transform: DAffine2,
}

pub(crate) enum Track {
    Line(Line),
    /// The boundary of what the tiles hold, which is known only tile by tile and so cannot be dashed.
    Tiles(Arc<Tile>),
}

impl Line {
    /// The edges of `outline`, but for those that lie along the sides of `cell`.
    pub(crate) fn round(outline: &Outline, cell: Option<Rect>) -> Self {
        let error = outline.magnitude * 4.0 * COORDINATE_ERROR;
        let is_seam = |a: DVec2, b: DVec2| {
            let lies_on = |side: DVec2| (a - side).abs().max((b - side).abs()).min_element() <= error;
            cell.is_some_and(|cell| lies_on(cell.min) || lies_on(cell.max))
        };
        let mut builder = GeometryBuilder::default();
        for ring in outline.rings() {
            let point = |index: usize| ring[index % ring.len()];
            let Some(seam) = (0..ring.len()).find(|&index| is_seam(point(index), point(index + 1))) else {
                builder.trace(ring.iter().copied()).close();
                continue;
            };
            for index in seam..seam + ring.len() {
                let end = point(index + 1);
                _ = if is_seam(point(index), end) { builder.move_to(end) } else { builder.line_to(end) };
            }
        }
        Self { path: Path::new(builder.finish().0), smoothing: outline.tolerance().max(error), has_caps: false }
    }
}

impl Stroke {
    /// `tolerance` is in the coordinates of the lines. Dashes that are past the limit on precision become solid.
    pub(crate) fn new(style: &StrokeStyle, tolerance: f64, tracks: Vec<Track>, transform: DAffine2) -> Self {
        let mut stroke = Self { style: style.clone(), stroker: Stroker::new(style, tolerance), tracks, transform };
        if stroke.stroker.has_too_fine_dashes(|| stroke.length()) {
            stroke.stroker.make_solid();
        }
        stroke
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.tracks.iter().filter_map(|track| if let Track::Line(line) = track { Some(line) } else { None })
    }

    /// Whether all that it follows is known at once, and none of it has grown.
    pub(crate) fn is_settled(&self) -> bool {
        self.lines().filter(|line| !line.path.has_grown()).count() == self.tracks.len()
    }

    pub(crate) fn length(&self) -> f64 {
        self.lines().map(|line| line.path.length()).sum()
    }

    /// About how many dashes it has.
    pub(crate) fn dash_count(&self) -> f64 {
        self.stroker.dashes_along(|| self.length())
    }

    /// Runs `search` with a guide for boxes in the coordinates of the lines.
    fn locally(&self, guide: Guide<'_>, mut search: impl FnMut(Guide<'_>)) {
        if self.transform == DAffine2::IDENTITY {
            search(guide);
        } else {
            guide.through(|bounds| bounds.transformed(&self.transform), search);
        }
    }

    /// Visits at least the pieces that a guide for the coordinates of the lines admits.
    fn follow(&self, guide: Option<Guide<'_>>, visit: &mut dyn FnMut(Piece)) {
        for track in &self.tracks {
            match track {
                Track::Line(line) => self.stroker.follow(line, guide, visit),
                Track::Tiles(root) => {
                    let mut follow = |near: Guide<'_>| {
                        root.search(near, &mut |cell, tile| {
                            self.stroker.follow(&Line::round(tile, Some(cell)), guide, visit)
                        });
                    };
                    match guide {
                        Some(guide) => self.stroker.along(guide, follow),
                        None => follow(Guide { cost: &|_| 0.0, limit: &0.0.into() }),
                    }
                }
            }
        }
    }

    /// Visits convex polygons, clockwise on screen, and whether each is at the tip of a line that has grown.
    ///
    /// With `since`, they are only those that a solid line has gained since it had grown by so many segments.
    pub(crate) fn polygons(&self, guide: Guide<'_>, since: Option<usize>, mut visit: impl FnMut(&mut [DVec2], bool)) {
        let (mut corners, mut is_tip, is_moved) = (Vec::new(), false, self.transform != DAffine2::IDENTITY);
        let visit = &mut |piece| {
            is_tip |= matches!(piece, Piece::Tip);
            self.stroker.pen.polygons(piece, &mut corners, |corners| {
                if is_moved {
                    corners.iter_mut().for_each(|corner| *corner = self.transform.transform_point2(*corner));
                    if self.transform.matrix2.determinant() < 0.0 {
                        corners.reverse();
                    }
                }
                visit(corners, is_tip);
            });
        };
        self.locally(guide, |guide| match (since, self.only_line()) {
            (Some(count), Some(line)) => self.stroker.follow_since(line, count, guide, visit),
            _ => self.follow(Some(guide), visit),
        });
    }

    /// Visits convex polygons, clockwise on screen, whose union in `window` is the stroke. They come in the same order
    /// in any window, and each says whether it is at the tip of the line and will be gone once that grows.
    ///
    /// `since` leaves out what there was when [`growth`](Self::growth) gave that number.
    pub fn polygons_in(&self, window: Rect, since: Option<usize>, mut visit: impl FnMut(&mut [DVec2], bool)) {
        let is_growing = self.growth().is_some();
        Guide::within(window, |guide| {
            self.polygons(guide, since, |corners, is_tip| visit(corners, is_tip && is_growing))
        });
    }

    fn only_line(&self) -> Option<&Line> {
        if let [Track::Line(line)] = &self.tracks[..] { Some(line) } else { None }
    }

    /// How many segments it has grown by, if it is one solid line that has grown.
    pub fn growth(&self) -> Option<usize> {
        self.only_line().filter(|line| line.path.has_grown() && !self.stroker.is_dashed()).map(|line| line.path.added())
    }

    pub(crate) fn spines(&self) -> Spines {
        let mut spines = Spines::default();
        self.follow(None, &mut |piece| spines.add(piece));
        spines
    }

    /// Takes a true boundary from the coordinates of the lines to those of the region.
    pub(crate) fn finished(&self, boundary: Rings) -> Rings {
        if self.transform == DAffine2::IDENTITY {
            return boundary;
        }
        let mut rings = Rings::default();
        rings.add_transformed(&boundary, self.transform);
        normalize(rings, FillRule::Nonzero)
    }

    pub(crate) fn boundary(&self) -> Rings {
        self.finished(self.spines().unite(&self.stroker.pen))
    }

    /// Rings that wind once round what it covers in `cell`; `None` if the cell should be split first.
    pub(crate) fn boundary_in(&self, cell: Rect, most: usize) -> Option<Rings> {
        let is_wide = cell.size().max_element() > NARROWEST_CELL * self.style.thickness * max_scale(self.transform);
        let (mut spines, mut count) = (Spines::default(), 0);
        Guide::within(cell, |guide| {
            self.locally(guide, |guide| {
                self.follow(Some(guide), &mut |piece| {
                    spines.add(piece);
                    count += 1;
                    if is_wide && count > most {
                        guide.limit.set(STOP);
                    }
                });
            });
            (!guide.has_stopped()).then(|| self.finished(spines.unite(&self.stroker.pen)).cut_to(cell))
        })
    }

    /// Boxes outside which it has the same pieces as `earlier`; `None` if that is not known.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<Vec<Rect>> {
        if (&self.style, self.transform) != (&earlier.style, earlier.transform)
            || !self.stroker.is_like(&earlier.stroker)
        {
            return None;
        }
        let mut changes = match (&self.tracks[..], &earlier.tracks[..]) {
            ([Track::Tiles(now)], [Track::Tiles(then)]) => now.changes_since(then)?,
            ([Track::Line(now)], [Track::Line(then)]) if now.path.continues(&then.path) => {
                let bounds =
                    |run: Run<'_>| run.links.clone().map(|link| run.figure().link(link).bounds()).reduce(Rect::union);
                now.path.runs_since(then.path.added()).filter_map(bounds).collect()
            }
            _ => return None,
        };
        changes.iter_mut().for_each(|change| *change = change.inflated(self.style.reach()).transformed(self.transform));
        Some(changes)
    }
}

impl std::fmt::Debug for Stroke {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Stroke").field("style", &self.style).finish_non_exhaustive()
    }
}
