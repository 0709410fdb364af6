//! The renderer's own picture of the scene's tree: children in paint order, and boxes to cull by.

mod bounds;
mod children;
mod extent;
mod spatial;

use glam::DAffine2;
use silverpoint_geometry::{Geometry, Rect};
pub(crate) use silverpoint_scene::backend::slot as slot_of;
use silverpoint_scene::backend::{Dirty, LocalId, content};
use silverpoint_scene::{BlendMode, ElementId, ElementRef, Scene};

pub(crate) use self::bounds::{Bounds, EMPTY, is_empty, transformed, translated, whole_pixels};
use self::children::Children;
pub(crate) use self::extent::{ClipAndEffect, blur_and_offset, effect_support, measure_subtree, outer_bounds};
use self::spatial::{FEW, Family, MOVING, RESTING, SpatialIndex};

/// An element's index in the tree's arrays, which is that of its slot in the scene.
pub(crate) type NodeIndex = usize;

const NO_PARENT: u32 = u32::MAX;
/// A box holds this many radii of a blur: one done on large pixels reaches past its radius.
const BLUR_RADII: f64 = 2.0;
/// If more than one child in this many is found, going through them all is quicker than sorting those.
const SCAN_SHARE: usize = 16;
/// A group's box is fitted to its children again once one in this many has changed.
const REFIT_SHARE: usize = 8;

/// Changes that alter who is whose child, or their order.
pub(crate) fn is_structural(dirty: Dirty) -> bool {
    dirty.any(Dirty::ADDED | Dirty::REMOVED | Dirty::PARENT | Dirty::ORDER)
}

#[derive(Debug)]
pub(crate) struct Node {
    id: LocalId,
    parent: u32,
    /// Its position among its parent's [`Children`].
    rank: u32,
    /// `None` for a leaf that shows just what it paints.
    pub(crate) group: Option<Box<Group>>,
}

impl Default for Node {
    fn default() -> Self {
        Self { id: LocalId::default(), parent: NO_PARENT, rank: 0, group: None }
    }
}

impl Node {
    #[inline]
    pub(crate) fn id(&self) -> ElementId {
        self.id.in_scene(Default::default())
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<NodeIndex> {
        (self.parent != NO_PARENT).then_some(self.parent as NodeIndex)
    }
}

/// What a move needs of a node besides its boxes. It lies apart, as following many is bound by the speed of memory.
#[derive(Clone, Copy, Debug)]
struct Placement {
    /// How far from its origin the subtree shows, if a disc of that radius fits it well; otherwise infinite.
    radius: f32,
    /// Where it is in its parent's [`SpatialIndex`].
    tier: u8,
    /// How many of fill, stroke and text it has.
    paints: u8,
    /// Whether it cannot take an ancestor's opacity or blend mode into its own brush.
    resists_folding: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { radius: f32::INFINITY, tier: MOVING, paints: 0, resists_folding: false }
    }
}

/// What a node has that has children, or that may need a layer.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub(crate) children: Children,
    index: Option<Box<SpatialIndex>>,
    own_bounds: Bounds,
    children_bounds: Bounds,
    pub(crate) clip_and_effect: Option<Box<ClipAndEffect>>,
    /// The frame in which anything in its subtree last changed, its own transform aside.
    pub(crate) changed_in: u32,
    /// How many children have changed since `children_bounds` was fitted to them.
    changes: u32,
    pub(crate) dependency: Dependency,
}

/// What of a node's subtree decides how the node itself is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Dependency {
    #[default]
    None,
    /// It has just got its first child, and has not been measured since.
    Unknown,
    /// Whether it [paints once](Tree::paints_once), as this says that it did.
    PaintsOnce(bool),
    /// Its extent, which the node's mask is laid over.
    Extent,
    /// All of it: the node shows a bitmap of it instead.
    Raster,
}

impl Group {
    /// A box round what the node and its subtree paint, in its own coordinates, before its effect and clips.
    pub(crate) fn painted(&self) -> Bounds {
        if self.dependency == Dependency::Raster {
            self.own_bounds
        } else {
            self.own_bounds.union(self.children_bounds)
        }
    }
}

/// A box may be larger than what it holds: a group's does not shrink at once when a child moves or leaves, and that of
/// an element far from the view may be [conservative](Tree::conservative_box).
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// A box round what each subtree shows, in its own coordinates.
    pub(crate) shown: Vec<Bounds>,
    /// The same in its parent's.
    boxes: Vec<Bounds>,
    placements: Vec<Placement>,
    pub(crate) frame: u32,
    /// The nodes with a [`Dependency`] whose subtrees have changed, for the caller to take.
    pub(crate) dependents: Vec<NodeIndex>,
    /// How many boxes searches have looked at since this was last taken.
    pub(crate) boxes_tested: u64,
    /// The scene shares a geometry that it derives only while somebody holds it, and neighbours are often alike.
    last_measured: [Option<Geometry>; 2],
}

impl Tree {
    /// Forgets every node. Frames go on being counted, so that nothing kept from before looks current.
    pub(crate) fn clear(&mut self) {
        *self = Self { frame: self.frame, ..Self::default() };
    }

    #[inline]
    pub(crate) fn knows(&self, id: ElementId) -> bool {
        self.nodes.get(slot_of(id)).is_some_and(|node| node.id == id.local())
    }

    #[inline]
    pub(crate) fn bounds(&self, node: NodeIndex) -> Bounds {
        self.boxes[node]
    }

    #[inline]
    pub(crate) fn group(&self, node: NodeIndex) -> Option<&Group> {
        self.nodes[node].group.as_deref()
    }

    /// The node's children, if they are drawn.
    #[inline]
    pub(crate) fn children(&self, node: NodeIndex) -> Option<&Children> {
        let group = self.group(node).filter(|group| group.dependency != Dependency::Raster)?;
        Some(&group.children).filter(|children| children.len() > 0)
    }

    /// Takes a node that it knows from its parent, and forgets it if the element is gone.
    pub(crate) fn unlink(&mut self, node: NodeIndex, is_gone: bool) {
        if let Some(parent) = self.nodes[node].parent()
            && let Some(mut group) = self.nodes[parent].group.take()
        {
            group.children.remove(&mut self.nodes, node as u32);
            group.changes = group.changes.saturating_add(1);
            self.nodes[parent].group = Some(group);
            self.touch(parent);
        }
        self.nodes[node].parent = NO_PARENT;
        if is_gone {
            self.nodes[node] = Node::default();
        }
    }

    /// Gives an element its place, once all that must have been [unlinked](Self::unlink). It must then be
    /// [measured](Self::change).
    pub(crate) fn link(&mut self, scene: &Scene, element: ElementRef<'_>, has_parent: bool) {
        let node = self.ensure(element.id());
        let Some(parent) = element.parent().filter(|_| has_parent && self.nodes[node].parent == NO_PARENT) else {
            return;
        };
        let parent = self.ensure(parent);
        let mut group = self.nodes[parent].group.take().unwrap_or_else(|| {
            Box::new(Group { own_bounds: self.shown[parent], dependency: Dependency::Unknown, ..Group::default() })
        });
        self.nodes[node].rank = group.children.push(scene, &self.nodes, node as u32);
        (self.nodes[node].parent, self.placements[node].tier) = (parent as u32, RESTING);
        if let Some(index) = &mut group.index {
            index.loose.push(node as u32);
        }
        // After so many changes it is as cheaply made again, when it is next needed.
        group.index.take_if(|index| index.loose.len() > 2 * group.children.len());
        self.nodes[parent].group = Some(group);
    }

    fn ensure(&mut self, id: ElementId) -> NodeIndex {
        let node = slot_of(id);
        if self.nodes.len() <= node {
            self.nodes.resize_with(node + 1, Node::default);
            self.shown.resize(node + 1, Bounds::EMPTY);
            self.boxes.resize(node + 1, Bounds::EMPTY);
            self.placements.resize(node + 1, Placement::default());
        }
        if self.nodes[node].id != id.local() {
            (self.nodes[node], self.placements[node]) =
                (Node { id: id.local(), ..Node::default() }, Placement::default());
            (self.shown[node], self.boxes[node]) = (Bounds::EMPTY, Bounds::EMPTY);
        }
        node
    }

    /// Follows a change to anything about `element` but its place in the tree.
    pub(crate) fn change(&mut self, scene: &Scene, element: ElementRef<'_>) {
        let node = slot_of(element.id());
        self.measure(scene, element);
        self.touch(node);
        if let Some(parent) = self.nodes[node].parent() {
            self.grow(scene, parent, self.boxes[node], 1);
        }
    }

    /// Ends a frame's changes.
    pub(crate) fn release_geometry(&mut self) {
        self.last_measured = Default::default();
    }

    fn measure(&mut self, scene: &Scene, element: ElementRef<'_>) {
        let (node, content) = (slot_of(element.id()), content(element));
        let raster = element.rasterizer().map(|rasterizer| rasterizer.bounds(scene, element.id()).unwrap_or(EMPTY));
        let own = Bounds::around(raster.unwrap_or_else(|| outer_bounds(&content)));
        let clip_and_effect = ClipAndEffect::of(element, &content);
        let paints = [content.fill.is_some(), content.stroke.is_some(), content.text.is_some()].map(u8::from);
        let paints = if raster.is_some() { 1 } else { paints.iter().sum() };
        let resists_folding = element.blend_mode() != BlendMode::Normal;
        (self.placements[node].paints, self.placements[node].resists_folding) = (paints, resists_folding);

        let mask = element.opacity_mask();
        let is_composed = element.opacity() < 1.0 || resists_folding;
        let may_need_layer = mask.is_some() || raster.is_some() || resists_folding || is_composed && paints > 1;
        if may_need_layer || clip_and_effect.is_some() || element.isolated() {
            self.nodes[node].group.get_or_insert_default();
        }
        let dependency = match self.group(node) {
            _ if raster.is_some() => Dependency::Raster,
            _ if mask.is_some() && crate::paint::mask_box(element, &content).is_none() => Dependency::Extent,
            Some(_) if is_composed => Dependency::PaintsOnce(self.paints_once(node)),
            _ => Dependency::None,
        };
        if let Dependency::PaintsOnce(_) = dependency {
            // Its descendants may be yet to be measured.
            self.dependents.push(node);
        }
        match &mut self.nodes[node].group {
            Some(group) => {
                (group.own_bounds, group.dependency) = (own, dependency);
                group.clip_and_effect = clip_and_effect.map(Box::new);
            }
            None => self.shown[node] = own,
        }
        self.fit_boxes(element);
        self.last_measured = [content.fill, content.stroke].map(|area| Some(area?.geometry));
    }

    /// Follows a change to what the element shows in its own coordinates.
    fn fit_boxes(&mut self, element: ElementRef<'_>) {
        let node = slot_of(element.id());
        if let Some(group) = self.group(node) {
            let painted = group.painted();
            let altered = |own: &ClipAndEffect| Bounds::around(own.apply(painted.rect(), BLUR_RADII));
            self.shown[node] = group.clip_and_effect.as_deref().map_or(painted, altered);
        }
        let shown = self.shown[node].rect();
        let radius = shown.min.abs().max(shown.max.abs()).length();
        let fits = radius <= 2.0 * shown.size().max_element();
        self.placements[node].radius = if fits { (radius as f32).next_up() } else { f32::INFINITY };
        self.set_bounds(node, Bounds::around(transformed(shown, element.local_to_parent())));
    }

    /// Gives a node another box in its parent.
    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, node: NodeIndex, bounds: Bounds) {
        if self.placements[node].tier != MOVING && !self.boxes[node].contains(bounds) {
            self.loosen(node);
        }
        self.boxes[node] = bounds;
    }

    #[cold]
    fn loosen(&mut self, node: NodeIndex) {
        if std::mem::replace(&mut self.placements[node].tier, MOVING) != RESTING
            && let Some(parent) = self.nodes[node].parent()
            && let Some(index) = self.nodes[parent].group.as_mut().and_then(|group| group.index.as_mut())
        {
            index.loose.push(node as u32);
        }
    }

    #[inline(always)]
    pub(crate) fn exact_box(&self, node: NodeIndex, to_parent: DAffine2) -> Rect {
        transformed(self.shown[node].rect(), to_parent)
    }

    /// A box that holds the element at any rotation. It takes a third of the time of the exact one.
    #[inline]
    pub(crate) fn conservative_box(&self, element: ElementRef<'_>) -> Option<Bounds> {
        let (origin, scale) = element.origin_and_scale()?;
        let radius = f64::from(self.placements[slot_of(element.id())].radius) * scale;
        (radius < f64::INFINITY).then(|| Bounds::around(Rect { min: origin - radius, max: origin + radius }))
    }

    /// Notes that `count` children of `node` have changed, and grows its box and its ancestors' to hold `bounds`.
    pub(crate) fn grow(&mut self, scene: &Scene, mut node: NodeIndex, mut bounds: Bounds, mut count: u32) {
        self.touch(node);
        while let Some(group) = &mut self.nodes[node].group {
            group.changes = group.changes.saturating_add(count);
            if group.children_bounds.contains(bounds) {
                break;
            }
            group.children_bounds = group.children_bounds.union(bounds);
            let Some(element) = scene.get(self.nodes[node].id()) else { break };
            self.fit_boxes(element);
            let Some(parent) = self.nodes[node].parent() else { break };
            (bounds, node, count) = (self.boxes[node], parent, 1);
        }
    }

    /// Shrinks a group's box to its children, if enough of them have changed to pay for going through them all.
    pub(crate) fn refit(&mut self, scene: &Scene, node: NodeIndex) {
        let Some(group) = &mut self.nodes[node].group else { return };
        if group.changes == 0 || (group.changes as usize).saturating_mul(REFIT_SHARE) < group.children.len() {
            return;
        }
        let fitted = group.children.iter().fold(Bounds::EMPTY, |all, child| all.union(self.boxes[child as NodeIndex]));
        group.changes = 0;
        if std::mem::replace(&mut group.children_bounds, fitted) != fitted
            && let Some(element) = scene.get(self.nodes[node].id())
        {
            self.fit_boxes(element);
            if let Some(above) = self.nodes[node].parent().and_then(|parent| self.nodes[parent].group.as_mut()) {
                above.changes = above.changes.saturating_add(1);
            }
        }
    }

    /// Notes a change in the subtree of `node`, for it and its ancestors.
    #[inline]
    fn touch(&mut self, node: NodeIndex) {
        let mut next = Some(node);
        while let Some(node) = next {
            if let Some(group) = &mut self.nodes[node].group {
                if std::mem::replace(&mut group.changed_in, self.frame) == self.frame {
                    return;
                } else if group.dependency != Dependency::None {
                    self.dependents.push(node);
                }
            }
            next = self.nodes[node].parent();
        }
    }

    /// Whether the subtree paints only once, so that fading or blending its brush is the same as doing so to a layer.
    pub(crate) fn paints_once(&self, mut node: NodeIndex) -> bool {
        loop {
            let paints = self.placements[node].paints;
            let Some(children) = self.children(node) else { return paints <= 1 };
            match children.iter().next().filter(|_| paints == 0 && children.len() == 1) {
                Some(only) if !self.placements[only as NodeIndex].resists_folding => node = only as NodeIndex,
                _ => return false,
            }
        }
    }

    /// Adds the children of `parent` whose boxes meet `area` to `found`, back to front.
    pub(crate) fn find_children(&mut self, scene: &Scene, parent: NodeIndex, area: Bounds, found: &mut Vec<u32>) {
        let Some(mut group) = self.nodes[parent].group.take() else { return };
        let Group { children, index, children_bounds, .. } = &mut *group;
        let start = found.len();
        let mut must_scan = children.len() <= FEW || area.contains(*children_bounds);
        if !must_scan {
            let Self { nodes, boxes, placements, .. } = self;
            let mut family = Family { parent: parent as u32, nodes, boxes, placements };
            let index = index.get_or_insert_with(|| Box::new(SpatialIndex::new(&mut family, children.iter())));
            let search = index.search(&mut family, area, (found, start + children.len() / SCAN_SHARE));
            self.boxes_tested += search as u64;
            must_scan = found.len() > start + children.len() / SCAN_SHARE;
        }
        if must_scan {
            found.truncate(start);
            found.extend(children.iter().filter(|&child| self.boxes[child as NodeIndex].intersects(area)));
            self.boxes_tested += children.len() as u64;
        } else {
            let mut ranked: Vec<_> =
                found.drain(start..).map(|child| (self.nodes[child as NodeIndex].rank, child)).collect();
            ranked.sort_unstable();
            ranked.dedup();
            found.extend(ranked.into_iter().map(|(_, child)| child));
        }
        children.sort(scene, &mut self.nodes, &mut found[start..]);
        self.nodes[parent].group = Some(group);
    }
}
