//! Figures that are shared, can be searched, and can grow.
//!
//! A path that has grown is a list of blocks, each of which continues the last figure of the one before. Blocks of like
//! size merge, so the list is short, and one more segment copies a few on average. Each block has its own tree.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::figure::Figure;
use super::runs::{LEAF_LINKS, Runs, Stretch};
use crate::plane::curve::Curve;
use crate::plane::guide::Guide;
use crate::plane::segment::Segment;

#[derive(Clone, Debug)]
pub(crate) struct Path(Arc<Block>);

#[derive(Debug)]
struct Block {
    figures: Box<[Figure]>,
    /// The path that this block's one figure continues.
    earlier: Option<Path>,
    /// How many segments all the blocks have, but for the first.
    added: usize,
    derived: OnceLock<Box<Derived>>,
}

/// What only a large, dashed or grown path needs.
#[derive(Debug, Default)]
struct Derived {
    runs: OnceLock<Runs>,
    distances: OnceLock<Distances>,
    joined: OnceLock<Path>,
}

#[derive(Debug)]
struct Distances {
    /// For each figure, how far along it each link starts, and the last ends.
    along: Box<[Box<[f64]>]>,
    /// The length of all figures, in earlier blocks too.
    total: f64,
}

/// Consecutive [links](Figure::link) of one figure.
#[derive(Clone)]
pub(crate) struct Run<'a> {
    whole: &'a Path,
    block: &'a Path,
    figure: usize,
    pub(crate) links: Range<usize>,
}

impl Path {
    pub(crate) fn new(figures: impl Into<Box<[Figure]>>) -> Self {
        Self(Arc::new(Block { figures: figures.into(), earlier: None, added: 0, derived: OnceLock::new() }))
    }

    /// This path and then `more`, which starts where its last figure ends. That must be open.
    pub(crate) fn continued(&self, mut more: Figure) -> Self {
        let (mut earlier, added) = (self, self.0.added + more.segments.len());
        while let (Some(before), [last]) = (&earlier.0.earlier, &*earlier.0.figures)
            && last.segments.len() < 2 * more.segments.len()
        {
            (more.start, more.segments) = (last.start, [&last.segments[..], &more.segments].concat());
            earlier = before;
        }
        Self(Arc::new(Block {
            figures: [more].into(),
            earlier: Some(earlier.clone()),
            added,
            derived: OnceLock::new(),
        }))
    }

    pub(crate) fn has_grown(&self) -> bool {
        self.0.earlier.is_some()
    }

    /// How many segments it has grown by.
    pub(crate) fn added(&self) -> usize {
        self.0.added
    }

    /// The end of the last figure, with all that is needed to continue it.
    pub(crate) fn last_figure(&self) -> Option<&Figure> {
        self.0.figures.last()
    }

    fn derived(&self) -> &Derived {
        self.0.derived.get_or_init(Box::default)
    }

    /// The newest first.
    fn blocks(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |block| block.0.earlier.as_ref())
    }

    /// The same path as one block.
    fn joined(&self) -> &Self {
        if !self.has_grown() {
            return self;
        }
        self.derived().joined.get_or_init(|| {
            let mut figures = self.blocks().last().map_or(Vec::new(), |first| first.0.figures.to_vec());
            if let Some(last) = figures.last_mut() {
                last.segments.extend(self.segments_since(0));
            }
            Self::new(figures)
        })
    }

    pub(crate) fn figures(&self) -> &[Figure] {
        &self.joined().0.figures
    }

    /// The links that follow the first `count` segments that it has grown by, in order.
    pub(crate) fn runs_since(&self, count: usize) -> impl Iterator<Item = Run<'_>> {
        let blocks: Vec<_> = self.blocks().take_while(|block| block.0.added > count).collect();
        blocks.into_iter().rev().map(move |block| {
            let length = block.0.figures[0].segments.len();
            self.run(block, 0, length.saturating_sub(block.0.added - count)..length + 1)
        })
    }

    fn segments_since(&self, count: usize) -> impl Iterator<Item = Segment> {
        self.runs_since(count).flat_map(|run| run.figure().segments[run.links.start..].iter().copied())
    }

    /// Whether this path grew from `earlier`.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let is_shared = |block: &&Self| self.blocks().any(|own| Arc::ptr_eq(&own.0, &block.0));
        earlier.blocks().find(is_shared).is_some_and(|shared| {
            let (count, rest) = (shared.0.added, earlier.0.added - shared.0.added);
            self.segments_since(count).take(rest).eq(earlier.segments_since(count))
        })
    }

    fn run<'a>(&'a self, block: &'a Self, figure: usize, links: Range<usize>) -> Run<'a> {
        Run { whole: self, block, figure, links }
    }

    fn runs(&self) -> Option<&Runs> {
        let is_small = self.0.figures.iter().take(LEAF_LINKS + 1).map(Figure::link_count).sum::<usize>() <= LEAF_LINKS;
        (!is_small).then(|| self.derived().runs.get_or_init(|| Runs::new(&self.0.figures)))
    }

    /// Visits at least the links that the guide admits; without one, all in order.
    pub(crate) fn search(&self, guide: Option<Guide<'_>>, visit: &mut dyn FnMut(Run<'_>)) {
        self.search_block(self, guide, visit);
    }

    fn search_block(&self, block: &Self, guide: Option<Guide<'_>>, visit: &mut dyn FnMut(Run<'_>)) {
        if let Some(earlier) = &block.0.earlier {
            self.search_block(earlier, guide, visit);
        }
        if let Some(guide) = guide
            && let Some(runs) = block.runs()
        {
            return runs.search(&block.0.figures, guide, &mut |figure, links| visit(self.run(block, figure, links)));
        }
        for (number, figure) in block.0.figures.iter().enumerate() {
            visit(self.run(block, number, 0..figure.link_count()));
        }
    }

    /// Visits all the links of at least the figures that the guide admits, in order.
    pub(crate) fn walk(&self, guide: Guide<'_>, mut visit: impl FnMut(&Figure, Stretch)) {
        let figures = self.figures();
        match self.joined().runs() {
            Some(runs) => runs.walk(figures, guide, &mut |figure, stretch| visit(&figures[figure], stretch)),
            None => figures.iter().for_each(|figure| visit(figure, Stretch::Near(0..figure.link_count()))),
        }
    }

    fn distances(&self) -> &Distances {
        self.derived().distances.get_or_init(|| {
            let earlier = self.0.earlier.as_ref().map(|earlier| (earlier.last_length(), earlier.length()));
            let (start, mut total) = earlier.unwrap_or_default();
            let measure = |figure: &Figure| {
                let mut along = vec![start];
                for link in 0..figure.link_count() {
                    along.push(along[link] + figure.link(link).length_to(1.0));
                }
                total += along[figure.link_count()] - start;
                along.into()
            };
            Distances { along: self.0.figures.iter().map(measure).collect(), total }
        })
    }

    /// The length of all figures together.
    pub(crate) fn length(&self) -> f64 {
        self.distances().total
    }

    fn last_length(&self) -> f64 {
        self.distances().along.last().and_then(|along| along.last()).copied().unwrap_or(0.0)
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.figures() == other.figures()
    }
}

impl<'a> Run<'a> {
    /// The part of the figure that the links are counted in.
    pub(crate) fn figure(&self) -> &'a Figure {
        &self.block.0.figures[self.figure]
    }

    /// Whether the figure goes on in a later block.
    pub(crate) fn is_continued(&self) -> bool {
        !Arc::ptr_eq(&self.whole.0, &self.block.0) && self.figure + 1 == self.block.0.figures.len()
    }

    /// Whether this is the newest part of a path that has grown.
    pub(crate) fn is_newest(&self) -> bool {
        self.block.has_grown() && !self.is_continued()
    }

    /// The figure's curves before a link, backwards.
    pub(crate) fn curves_before(&self, link: usize) -> impl Iterator<Item = Curve> {
        let backwards = |figure: &'a Figure, end: usize| (0..end).rev().map(|link| figure.link(link));
        let earlier = self.block.blocks().skip(1).filter_map(Path::last_figure);
        backwards(self.figure(), link).chain(earlier.flat_map(move |figure| backwards(figure, figure.segments.len())))
    }

    /// How far along the figure a link starts.
    pub(crate) fn distance(&self, link: usize) -> f64 {
        self.block.distances().along[self.figure][link]
    }

    /// The length of the whole figure.
    pub(crate) fn figure_length(&self) -> f64 {
        if self.is_continued() { self.whole.last_length() } else { self.distance(self.figure().link_count()) }
    }
}
