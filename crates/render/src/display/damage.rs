//! The pixels that may differ from the last frame's: where each changed element was, and where it is.
//!
//! Both boxes are taken to the view by the ancestors as they are now. If one of those has changed too, its own two boxes
//! hold all that it showed and shows.

use glam::DAffine2;
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::Scene;

use super::AA_MARGIN;
use crate::tree::{EMPTY, NodeIndex, Tree, effect_support, is_empty, transformed, whole_pixels};

/// Each rectangle takes a traversal and draws of its own.
const MAX_RECTS: usize = 32;
/// Two rectangles become one if that adds no more pixels than this.
const MERGE_PIXELS: f64 = 64.0 * 64.0;
/// Past this share of the view, drawing all of it from the list that is kept costs about as much.
const MAX_SHARE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Damage {
    /// The view's pixels, and the transform to them from the host.
    view: Rect,
    to_view: DAffine2,
    /// In whole pixels; they may overlap. `None` if everything is to be drawn.
    rects: Option<Vec<Rect>>,
    /// How many more boxes are worth following.
    allowance: usize,
    /// Those of the parents that have been asked for since the tree last changed, the latest apart.
    projections: FxHashMap<NodeIndex, Projection>,
    latest: Option<(NodeIndex, Projection)>,
}

/// How what is painted in a node's coordinates reaches the view.
#[derive(Clone, Copy)]
struct Projection {
    to_pixels: DAffine2,
    /// How far effects carry it, and the pixels that it is then kept to.
    spread: f64,
    clip: Rect,
}

fn area(rect: Rect) -> f64 {
    rect.size().element_product()
}

impl Damage {
    /// Begins a frame in which nothing is damaged yet, and at most `allowance` boxes are worth following.
    pub(super) fn begin(&mut self, view: Rect, to_view: DAffine2, allowance: usize) {
        *self = Self { view, to_view, rects: Some(Vec::new()), allowance, ..Self::default() };
    }

    pub(super) fn add_everything(&mut self) {
        self.rects = None;
    }

    #[inline]
    pub(super) fn rects(&self) -> Option<&[Rect]> {
        self.rects.as_deref()
    }

    /// To be called after the tree has changed.
    pub(super) fn forget_projections(&mut self) {
        (self.projections, self.latest) = Default::default();
    }

    /// Adds the box that a node has in the tree.
    pub(super) fn add_node(&mut self, scene: &Scene, tree: &Tree, node: NodeIndex) {
        self.add_in_parent(scene, tree, node, tree.bounds(node).rect());
    }

    /// Adds a box in the coordinates of a node's parent.
    pub(super) fn add_in_parent(&mut self, scene: &Scene, tree: &Tree, node: NodeIndex, bounds: Rect) {
        if self.rects.is_none() {
            return;
        }
        let Projection { to_pixels, spread, clip } = self.projection(scene, tree, tree.nodes[node].parent());
        let pixels = transformed(bounds, to_pixels);
        if !is_empty(pixels)
            && let Some(rect) = whole_pixels(pixels.inflated(spread + AA_MARGIN)).intersection(clip)
            && area(rect) > 0.0
        {
            self.add(rect);
        }
    }

    fn projection(&mut self, scene: &Scene, tree: &Tree, node: Option<NodeIndex>) -> Projection {
        let mut projection = Projection { to_pixels: self.to_view, spread: 0.0, clip: self.view };
        let Some(node) = node else { return projection };
        if let Some((_, latest)) = self.latest.filter(|latest| latest.0 == node) {
            return latest;
        }
        let mut unknown = Vec::new();
        for ancestor in std::iter::successors(Some(node), |&node| tree.nodes[node].parent()) {
            if let Some(known) = self.projections.get(&ancestor) {
                projection = *known;
                break;
            }
            unknown.push(ancestor);
        }
        for ancestor in unknown.into_iter().rev() {
            projection = projection.into_child(scene, tree, ancestor);
            self.projections.insert(ancestor, projection);
        }
        self.latest = Some((node, projection));
        projection
    }

    fn add(&mut self, mut rect: Rect) {
        let Some(rects) = self.rects.as_mut().filter(|_| self.allowance > 0) else { return self.add_everything() };
        self.allowance -= 1;
        if rects.iter().any(|known| known.contains_rect(rect)) {
            return;
        }
        loop {
            let waste = |known: &Rect| area(known.union(rect)) - area(*known) - area(rect);
            let best = rects.iter().map(waste).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            match best.filter(|&(_, waste)| waste <= MERGE_PIXELS || rects.len() == MAX_RECTS) {
                Some((index, _)) => rect = rect.union(rects.swap_remove(index)),
                None => break,
            }
        }
        rects.push(rect);
        if rects.iter().copied().map(area).sum::<f64>() > MAX_SHARE * area(self.view) {
            self.add_everything();
        }
    }
}

impl Projection {
    fn into_child(mut self, scene: &Scene, tree: &Tree, node: NodeIndex) -> Self {
        let Some(element) = scene.get(tree.nodes[node].id()) else { return Self { clip: EMPTY, ..self } };
        self.to_pixels *= element.local_to_parent();
        let Some(own) = tree.group(node).and_then(|group| group.clip_and_effect.as_deref()) else { return self };
        if let Some(clip) = own.clip.map(|clip| transformed(clip, self.to_pixels)) {
            let reached = (!is_empty(clip)).then(|| whole_pixels(clip.inflated(self.spread + AA_MARGIN)));
            self.clip = reached.and_then(|reached| reached.intersection(self.clip)).unwrap_or(EMPTY);
        }
        if let Some(effect) = own.effect {
            self.spread += effect_support(effect, max_scale(self.to_pixels));
        }
        self
    }
}
