//! A tree of boxes over the segments of figures. Its top sorts whole figures by place; below that, a node is a run of
//! consecutive links.

use std::ops::Range;

use glam::DVec2;

use super::figure::Figure;
use crate::plane::guide::Guide;
use crate::plane::oriented::OrientedBox;
use crate::plane::precision::clamp_box;
use crate::plane::rect::Rect;

/// The most links in a leaf.
pub(crate) const LEAF_LINKS: usize = 8;

#[derive(Debug)]
struct Node {
    bounds: Rect,
    figure: u32,
    /// Empty in a node of several figures.
    links: Range<u32>,
    /// The second child, or 0 in a leaf. The first child is the next node.
    second: u32,
}

/// What a walk in order finds.
pub(crate) enum Stretch {
    Near(Range<usize>),
    Far(Range<usize>),
}

#[derive(Debug)]
pub(crate) struct Runs(Vec<Node>);

impl Runs {
    /// There is at least one figure.
    pub(crate) fn new(figures: &[Figure]) -> Self {
        let middle = |figure: &Figure| figure.start * 0.5 + figure.end() * 0.5;
        let mut runs = Self(Vec::new());
        runs.add_figures(figures, &mut figures.iter().map(middle).enumerate().collect::<Vec<_>>());
        runs.0.shrink_to_fit();
        runs
    }

    fn add_figures(&mut self, figures: &[Figure], places: &mut [(usize, DVec2)]) -> Rect {
        if let [(number, _)] = *places {
            return self.add_run(&figures[number], number as u32, 0..figures[number].link_count());
        }
        let spread = Rect::from_points(places.iter().map(|place| place.1)).unwrap_or_default().size();
        let (axis, middle) = (usize::from(spread.y > spread.x), places.len() / 2);
        places.select_nth_unstable_by(middle, |a, b| a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0)));
        let index = self.reserve(0, 0..0);
        let first = self.add_figures(figures, &mut places[..middle]);
        self.0[index].second = self.0.len() as u32;
        self.0[index].bounds = first.union(self.add_figures(figures, &mut places[middle..]));
        self.0[index].bounds
    }

    fn add_run(&mut self, figure: &Figure, number: u32, links: Range<usize>) -> Rect {
        let index = self.reserve(number, links.clone());
        self.0[index].bounds = if links.len() <= LEAF_LINKS {
            let start = figure.point_before(links.start);
            let boxes = links.map(|link| figure.link(link).bounds());
            clamp_box(boxes.fold(Rect { min: start, max: start }, Rect::union))
        } else {
            let middle = links.start + links.len().div_ceil(2 * LEAF_LINKS) * LEAF_LINKS;
            let first = self.add_run(figure, number, links.start..middle);
            self.0[index].second = self.0.len() as u32;
            first.union(self.add_run(figure, number, middle..links.end))
        };
        self.0[index].bounds
    }

    fn reserve(&mut self, figure: u32, links: Range<usize>) -> usize {
        self.0.push(Node { bounds: Rect::default(), figure, links: links.start as u32..links.end as u32, second: 0 });
        self.0.len() - 1
    }

    fn bounds(&self, index: usize) -> OrientedBox {
        OrientedBox::from_rect(self.0[index].bounds)
    }

    fn links(&self, index: usize) -> Range<usize> {
        self.0[index].links.start as usize..self.0[index].links.end as usize
    }

    fn children(&self, index: usize) -> Option<[usize; 2]> {
        let second = self.0[index].second as usize;
        (second != 0).then_some([index + 1, second])
    }

    /// Visits the figure and the links of each leaf that the guide admits.
    pub(crate) fn search(&self, guide: Guide<'_>, visit: &mut dyn FnMut(usize, Range<usize>)) {
        if guide.admits(&self.bounds(0)) {
            self.search_below(0, guide, visit);
        }
    }

    fn search_below(&self, index: usize, guide: Guide<'_>, visit: &mut dyn FnMut(usize, Range<usize>)) {
        match self.children(index) {
            Some(two) => guide.both(two, |&child| self.bounds(child), |child| self.search_below(child, guide, visit)),
            None => visit(self.0[index].figure as usize, self.links(index)),
        }
    }

    /// Visits all the links of each figure that the guide admits, in order.
    pub(crate) fn walk(&self, guide: Guide<'_>, visit: &mut dyn FnMut(usize, Stretch)) {
        self.walk_below(0, false, guide, visit);
    }

    fn walk_below(&self, index: usize, in_figure: bool, guide: Guide<'_>, visit: &mut dyn FnMut(usize, Stretch)) {
        let (figure, links) = (self.0[index].figure as usize, self.links(index));
        if !guide.admits(&self.bounds(index)) {
            if in_figure {
                visit(figure, Stretch::Far(links));
            }
        } else if let Some(children) = self.children(index) {
            children.into_iter().for_each(|child| self.walk_below(child, !links.is_empty(), guide, visit));
        } else {
            visit(figure, Stretch::Near(links));
        }
    }
}
