//! The renderer's own picture of the scene's tree: children in paint order, and boxes to cull by.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::is_invertible;
use silverpoint_scene::backend::{Dirty, content};
use silverpoint_scene::{Effect, ElementId, ElementRef, Scene, Visibility};

pub(crate) use silverpoint_scene::backend::slot as slot_of;

/// An element's index in the tree's arrays, which is that of its slot in the scene.
pub(crate) type NodeIndex = usize;

/// The box of nothing: it meets no box, and adds nothing to a union.
pub(crate) const EMPTY: Rect = Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
/// Changes that alter who is whose child, or their order.
pub(crate) fn is_structural(dirty: Dirty) -> bool {
    dirty.any(Dirty::ADDED | Dirty::REMOVED | Dirty::PARENT | Dirty::ORDER)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) id: ElementId,
    parent: Option<u32>,
    /// Back to front.
    pub(crate) children: Vec<u32>,
    /// A box round what it and its subtree paint, in its own coordinates, before its effect and clips.
    pub(crate) painted: Rect,
    /// The frame in which anything in its subtree last changed, its own transform aside.
    pub(crate) changed_in: u64,
    /// Whether anything in its subtree has changed since it was measured.
    pub(crate) may_shrink: bool,
    /// How many of fill, stroke and text it has.
    paints: u8,
    /// What makes it show other than `painted`, if anything does.
    clip_and_effect: Option<Box<ClipAndEffect>>,
}

#[derive(Clone, Copy, Debug)]
struct ClipAndEffect {
    effect: Option<Effect>,
    /// A box round its clips; [`EMPTY`] if it is hidden.
    clip: Option<Rect>,
}

impl Node {
    #[inline]
    pub(crate) fn parent(&self) -> Option<NodeIndex> {
        self.parent.map(|parent| parent as NodeIndex)
    }

    fn shown(&self) -> Rect {
        let Some(clip_and_effect) = self.clip_and_effect.as_ref().filter(|_| !is_empty(self.painted)) else {
            return self.painted;
        };
        let (radius, offset) = clip_and_effect.effect.map_or((0.0, DVec2::ZERO), blur_and_offset);
        let spread = self.painted.union(self.painted.inflated(radius).transformed(DAffine2::from_translation(offset)));
        clip_and_effect.clip.map_or(Some(spread), |clip| clip.intersection(spread)).unwrap_or(EMPTY)
    }
}

/// A box may be larger than what it holds until it is [measured](Tree::measure) again: it does not shrink when a child
/// moves or leaves, and that of an element far from the view may be [rough](Tree::conservative_box).
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    // What a move needs lies apart from the nodes, as following many is bound by the speed of memory.
    /// A box round what each subtree shows, in its own coordinates.
    pub(crate) shown: Vec<Rect>,
    /// The same in its parent's.
    pub(crate) boxes: Vec<Rect>,
    /// How far from its origin each subtree shows, if a disc of that radius fits it well; otherwise infinite.
    radii: Vec<f32>,
    pub(crate) has_children: Vec<bool>,
    /// Whether the node has its place among its parent's children.
    is_linked: Vec<bool>,
    pub(crate) frame: u64,
}

impl Tree {
    /// Forgets every node. Frames go on being counted, so that nothing kept from before looks current.
    pub(crate) fn clear(&mut self) {
        *self = Self { frame: self.frame, ..Self::default() };
    }

    #[inline]
    pub(crate) fn knows(&self, id: ElementId) -> bool {
        self.nodes.get(slot_of(id)).is_some_and(|node| node.id == id)
    }

    /// Follows the [structural](is_structural) changes. Each element that stays must then be [measured](Self::measure).
    pub(crate) fn restructure(&mut self, scene: &Scene, changed: &[ElementId]) {
        let mut old_parents = Vec::new();
        for &id in changed {
            let slot = slot_of(id);
            if self.knows(id) {
                self.is_linked[slot] = false;
                if let Some(parent) = self.nodes[slot].parent() {
                    old_parents.push(parent);
                }
                self.touch(self.nodes[slot].parent());
                if !scene.contains(id) {
                    (self.nodes[slot], self.boxes[slot]) = (Node::default(), EMPTY);
                }
            }
        }
        old_parents.sort_unstable();
        old_parents.dedup();
        for parent in old_parents {
            self.nodes[parent].children.retain(|&child| self.is_linked[child as NodeIndex]);
            self.has_children[parent] = !self.nodes[parent].children.is_empty();
        }

        let mut insertions = Vec::new();
        for element in changed.iter().filter_map(|&id| scene.get(id)) {
            let (id, slot) = (element.id(), slot_of(element.id()));
            if self.nodes.len() <= slot {
                self.nodes.resize(slot + 1, Node::default());
                self.boxes.resize(slot + 1, EMPTY);
                self.shown.resize(slot + 1, EMPTY);
                self.radii.resize(slot + 1, f32::INFINITY);
                self.has_children.resize(slot + 1, false);
                self.is_linked.resize(slot + 1, false);
            }
            if !self.knows(id) {
                (self.nodes[slot], self.boxes[slot]) = (Node { id, painted: EMPTY, ..Node::default() }, EMPTY);
                (self.shown[slot], self.radii[slot], self.has_children[slot]) = (EMPTY, f32::INFINITY, false);
            }
            self.nodes[slot].parent = element.parent().map(|parent| slot_of(parent) as u32);
            if !std::mem::replace(&mut self.is_linked[slot], true)
                && let Some(parent) = self.nodes[slot].parent()
            {
                insertions.push((parent, element.order_key(), slot as u32));
            }
        }
        insertions.sort_unstable();
        for siblings in insertions.chunk_by(|a, b| a.0 == b.0) {
            let known = std::mem::take(&mut self.nodes[siblings[0].0].children);
            let key_of = |child: u32| scene.get(self.nodes[child as NodeIndex].id).map(ElementRef::order_key);
            let (mut merged, mut rest) = (Vec::with_capacity(known.len() + siblings.len()), known.as_slice());
            for &(_, key, slot) in siblings {
                let behind;
                (behind, rest) = rest.split_at(rest.partition_point(|&child| key_of(child) < Some(key)));
                merged.extend_from_slice(behind);
                merged.push(slot);
            }
            merged.extend_from_slice(rest);
            (self.nodes[siblings[0].0].children, self.has_children[siblings[0].0]) = (merged, true);
        }
    }

    /// Follows a change to anything about `element` but its place in the tree.
    pub(crate) fn change(&mut self, scene: &Scene, element: ElementRef<'_>) {
        let slot = slot_of(element.id());
        self.measure(element);
        self.touch(Some(slot));
        if let Some(parent) = self.nodes[slot].parent() {
            self.grow(scene, parent, self.boxes[slot]);
        }
    }

    /// Works out the element's boxes from its own content and its children's boxes.
    pub(crate) fn measure(&mut self, element: ElementRef<'_>) {
        let (slot, content) = (slot_of(element.id()), content(element));
        let areas = [&content.fill, &content.stroke].into_iter().flatten().map(|area| area.geometry.outer_bounds());
        let node = &mut self.nodes[slot];
        let mut painted = node.children.iter().fold(EMPTY, |all, &child| all.union(self.boxes[child as NodeIndex]));
        node.paints = 0;
        for own in areas.chain([crate::paint::text_bounds(&content)]).flatten() {
            (painted, node.paints) = (painted.union(own), node.paints + 1);
        }
        (node.painted, node.may_shrink) = (painted, false);
        let is_hidden = element.visibility() != Visibility::Visible || element.opacity() <= 0.0;
        let clips =
            [is_hidden.then_some(EMPTY), content.cut, element.clip().map(|clip| clip.outer_bounds().unwrap_or(EMPTY))];
        let clip = clips.into_iter().flatten().reduce(|a, b| a.intersection(b).unwrap_or(EMPTY));
        let effect = element.effect();
        node.clip_and_effect = (clip.is_some() || effect.is_some()).then(|| Box::new(ClipAndEffect { effect, clip }));
        self.fit_boxes(element);
    }

    /// Makes every box in a subtree as small as it can be. This recurses to the scene's greatest depth.
    pub(crate) fn measure_subtree(&mut self, scene: &Scene, slot: NodeIndex) {
        for position in 0..self.nodes[slot].children.len() {
            let child = self.nodes[slot].children[position] as NodeIndex;
            if self.nodes[child].children.is_empty() {
                self.place(scene, child);
            } else {
                self.measure_subtree(scene, child);
            }
        }
        if let Some(element) = scene.get(self.nodes[slot].id) {
            self.measure(element);
        }
    }

    /// Follows a change to what the element shows in its own coordinates.
    fn fit_boxes(&mut self, element: ElementRef<'_>) {
        let slot = slot_of(element.id());
        let shown = self.nodes[slot].shown();
        let radius = shown.min.abs().max(shown.max.abs()).length();
        let fits = radius <= 2.0 * shown.size().max_element();
        self.radii[slot] = if fits { (radius as f32).next_up() } else { f32::INFINITY };
        (self.shown[slot], self.boxes[slot]) = (shown, in_parent(shown, element.local_to_parent()));
    }

    /// Gives the node its exact box, and returns that.
    pub(crate) fn place(&mut self, scene: &Scene, slot: NodeIndex) -> Rect {
        if let Some(element) = scene.get(self.nodes[slot].id) {
            self.boxes[slot] = self.exact_box(slot, element.local_to_parent());
        }
        self.boxes[slot]
    }

    #[inline(always)]
    pub(crate) fn exact_box(&self, slot: NodeIndex, to_parent: DAffine2) -> Rect {
        in_parent(self.shown[slot], to_parent)
    }

    /// A box that holds the element at any rotation. It takes a third of the time of the exact one.
    #[inline]
    pub(crate) fn conservative_box(&self, element: ElementRef<'_>) -> Option<Rect> {
        let (origin, scale) = element.origin_and_scale()?;
        let radius = f64::from(self.radii[slot_of(element.id())]) * scale;
        let rough = Rect { min: origin - radius, max: origin + radius };
        (rough.size().element_sum() < f64::INFINITY).then_some(rough)
    }

    /// Notes a change among the children of `slot`, and grows its box and its ancestors' to hold `bounds`.
    pub(crate) fn grow(&mut self, scene: &Scene, slot: NodeIndex, mut bounds: Rect) {
        let mut next = Some(slot);
        self.touch(next);
        while let Some(slot) = next {
            let node = &mut self.nodes[slot];
            let grown = node.painted.union(bounds);
            if std::mem::replace(&mut node.painted, grown) == grown {
                break;
            }
            let Some(element) = scene.get(node.id) else { break };
            next = node.parent();
            self.fit_boxes(element);
            bounds = self.boxes[slot];
        }
    }

    #[inline]
    fn touch(&mut self, mut next: Option<NodeIndex>) {
        while let Some(node) = next.map(|slot| &mut self.nodes[slot]).filter(|node| node.changed_in != self.frame) {
            (node.changed_in, node.may_shrink) = (self.frame, true);
            next = node.parent();
        }
    }

    /// Whether the subtree paints only once, so that fading its brush is the same as fading it as a group.
    pub(crate) fn paints_once(&self, mut slot: NodeIndex) -> bool {
        loop {
            match (self.nodes[slot].paints, self.nodes[slot].children.as_slice()) {
                (0, &[only]) => slot = only as NodeIndex,
                (paints, children) => return paints <= 1 && children.is_empty(),
            }
        }
    }
}

#[inline]
pub(crate) fn is_empty(bounds: Rect) -> bool {
    bounds.min.x > bounds.max.x
}

#[inline(always)]
fn in_parent(shown: Rect, to_parent: DAffine2) -> Rect {
    if is_empty(shown) || !is_invertible(to_parent) {
        return EMPTY;
    }
    // Not `transformed`, whose comparisons are branches that a turning element makes unpredictable.
    let (centre, reach) = (to_parent.transform_point2(shown.center()), to_parent.matrix2.abs() * (shown.size() / 2.0));
    let bounds = Rect { min: centre - reach, max: centre + reach };
    // A box that overflows may still reach into view.
    if bounds.is_finite() { bounds } else { Rect { min: DVec2::MIN, max: DVec2::MAX } }
}

/// How far an effect blurs, and how far it moves what is blurred.
pub(crate) fn blur_and_offset(effect: Effect) -> (f64, DVec2) {
    match effect {
        Effect::Blur { radius } => (radius.max(0.0), DVec2::ZERO),
        Effect::DropShadow { radius, offset, .. } => (radius.max(0.0), offset),
        _ => (0.0, DVec2::ZERO),
    }
}
