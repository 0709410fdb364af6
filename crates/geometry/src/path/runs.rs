//! A tree of boxes over the segments of figures. Its top sorts whole figures by place; below that, a node is a run of
//! consecutive links.

use std::ops::Range;
use std::sync::OnceLock;

use glam::DVec2;

use super::figure::Figure;
use crate::plane::guide::Guide;
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;
use crate::plane::segment::Segment;

/// The most links in a leaf.
pub(crate) const LEAF_LINKS: usize = 8;
/// A run of up to this many links in a far longer figure gets its own tree only when it is entered.
const DEFERRED_LINKS: usize = 256;

#[derive(Debug)]
struct Node {
    bounds: Rect,
    figure: u32,
    /// Empty in a node of several figures.
    links: Range<u32>,
    below: Below,
}

#[derive(Clone, Copy, Debug)]
enum Below {
    Links,
    /// The next node and this one.
    Children(u32),
    /// The deferred tree of this number.
    Tree(u32),
}

/// What a walk in order finds.
pub(crate) enum Stretch {
    Near(Range<usize>),
    Far(Range<usize>),
}

/// Each method takes the figures that it was made of.
#[derive(Debug, Default)]
pub(crate) struct Runs {
    nodes: Vec<Node>,
    deferred: Vec<OnceLock<Runs>>,
}

impl Runs {
    /// There is at least one figure.
    pub(crate) fn new(figures: &[Figure]) -> Self {
        let middle = |figure: &Figure| figure.start * 0.5 + figure.end() * 0.5;
        let mut runs = Self::default();
        runs.add_figures(figures, &mut figures.iter().map(middle).enumerate().collect::<Vec<_>>());
        runs.nodes.shrink_to_fit();
        runs
    }

    fn add_figures(&mut self, figures: &[Figure], places: &mut [(usize, DVec2)]) -> Rect {
        if let [(number, _)] = *places {
            let count = figures[number].link_count();
            let most = if count > 4 * DEFERRED_LINKS { DEFERRED_LINKS } else { LEAF_LINKS };
            return self.add_run(&figures[number], number as u32, 0..count, most);
        }
        let spread = Rect::from_points(places.iter().map(|place| place.1)).unwrap_or_default().size();
        let (axis, middle) = (usize::from(spread.y > spread.x), places.len() / 2);
        places.select_nth_unstable_by(middle, |a, b| a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0)));
        let index = self.reserve(0, 0..0);
        let first = self.add_figures(figures, &mut places[..middle]);
        self.nodes[index].below = Below::Children(self.nodes.len() as u32);
        self.nodes[index].bounds = first.union(self.add_figures(figures, &mut places[middle..]));
        self.nodes[index].bounds
    }

    /// Halves the run down to `most` links.
    fn add_run(&mut self, figure: &Figure, number: u32, links: Range<usize>, most: usize) -> Rect {
        let index = self.reserve(number, links.clone());
        self.nodes[index].bounds = if links.len() <= most {
            if links.len() > LEAF_LINKS {
                self.nodes[index].below = Below::Tree(self.deferred.len() as u32);
                self.deferred.push(OnceLock::new());
            }
            clamp_box(bounds_of(figure, links))
        } else {
            let middle = links.start + links.len().div_ceil(2 * LEAF_LINKS) * LEAF_LINKS;
            let first = self.add_run(figure, number, links.start..middle, most);
            self.nodes[index].below = Below::Children(self.nodes.len() as u32);
            first.union(self.add_run(figure, number, middle..links.end, most))
        };
        self.nodes[index].bounds
    }

    fn reserve(&mut self, figure: u32, links: Range<usize>) -> usize {
        let links = links.start as u32..links.end as u32;
        self.nodes.push(Node { bounds: Rect::default(), figure, links, below: Below::Links });
        self.nodes.len() - 1
    }

    fn bounds(&self, index: usize) -> OrientedBox {
        OrientedBox::from_rect(self.nodes[index].bounds)
    }

    fn links(&self, index: usize) -> Range<usize> {
        self.nodes[index].links.start as usize..self.nodes[index].links.end as usize
    }

    fn tree_below(&self, figures: &[Figure], index: usize, tree: u32) -> &Self {
        self.deferred[tree as usize].get_or_init(|| {
            let (mut runs, number) = (Self::default(), self.nodes[index].figure);
            runs.add_run(&figures[number as usize], number, self.links(index), LEAF_LINKS);
            runs.nodes.shrink_to_fit();
            runs
        })
    }

    /// Visits the figure and the links of each leaf that the guide admits.
    pub(crate) fn search(&self, figures: &[Figure], guide: Guide<'_>, visit: &mut dyn FnMut(usize, Range<usize>)) {
        if guide.admits(&self.bounds(0)) {
            self.search_below(figures, 0, guide, visit);
        }
    }

    fn search_below(
        &self,
        figures: &[Figure],
        index: usize,
        guide: Guide<'_>,
        visit: &mut dyn FnMut(usize, Range<usize>),
    ) {
        match self.nodes[index].below {
            Below::Links => visit(self.nodes[index].figure as usize, self.links(index)),
            Below::Children(second) => guide.both(
                [index + 1, second as usize],
                |&child| self.bounds(child),
                |child| self.search_below(figures, child, guide, visit),
            ),
            Below::Tree(tree) => self.tree_below(figures, index, tree).search_below(figures, 0, guide, visit),
        }
    }

    /// Visits all the links of each figure that the guide admits, in order.
    pub(crate) fn walk(&self, figures: &[Figure], guide: Guide<'_>, visit: &mut dyn FnMut(usize, Stretch)) {
        self.walk_below(figures, (0, false), guide, visit);
    }

    fn walk_below(
        &self,
        figures: &[Figure],
        (index, in_figure): (usize, bool),
        guide: Guide<'_>,
        visit: &mut dyn FnMut(usize, Stretch),
    ) {
        let (figure, links) = (self.nodes[index].figure as usize, self.links(index));
        match self.nodes[index].below {
            _ if !guide.admits(&self.bounds(index)) => {
                if in_figure {
                    visit(figure, Stretch::Far(links));
                }
            }
            Below::Links => visit(figure, Stretch::Near(links)),
            Below::Children(second) => {
                for child in [index + 1, second as usize] {
                    self.walk_below(figures, (child, !links.is_empty()), guide, visit);
                }
            }
            Below::Tree(tree) => self.tree_below(figures, index, tree).walk_below(figures, (0, true), guide, visit),
        }
    }
}

fn bounds_of(figure: &Figure, links: Range<usize>) -> Rect {
    let start = figure.point_before(links.start);
    links.fold(Rect { min: start, max: start }, |all, link| match figure.segments.get(link) {
        Some(&Segment::Line { end }) => Rect { min: all.min.min(end), max: all.max.max(end) },
        _ => all.union(figure.link(link).bounds()),
    })
}
