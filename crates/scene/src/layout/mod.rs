//! Layout: which elements need it again, and what it found.

mod grid;
mod panel;
mod pass;

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::Rect;

pub use grid::{Track, TrackLength};
pub use panel::{Panel, PanelChildren, SharedPanel};

use crate::element_ref::local_to_parent;
use crate::journal::{Dirty, Journal};
use crate::text::TextLayout;
use crate::{ElementId, Kind, Scene, StrokeUnits};

/// What layout found for one element.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    is_measured: bool,
    is_arranged: bool,
    logged_at: u32,
    available: DVec2,
    pub(crate) content: DVec2,
    desired: DVec2,
    slot_size: DVec2,
    /// From the slot's corner, which `offset` includes.
    offset_in_slot: DVec2,
    pub(crate) offset: DVec2,
    pub(crate) is_in_canvas: bool,
    /// A viewbox's, on its child.
    pub(crate) scale: DVec2,
    pub(crate) size: DVec2,
    /// What a stretched shape is fitted into.
    pub(crate) fit_space: DVec2,
    pub(crate) cut: Option<Rect>,
    pub(crate) scroll_range: DVec2,
    pub(crate) text: Option<TextLayout>,
    /// A grid's columns and rows, at the lengths that its content size counts them.
    tracks: Option<Box<[Vec<f64>; 2]>>,
}

/// All that follows from several elements' properties together. It is worked out by the first read after an edit.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    placed: FxHashMap<ElementId, Placed>,
    /// Children of canvases whose subtrees need layout. A canvas does not depend on its children, so marks end there.
    pending: FxHashSet<ElementId>,
    /// For each pen in host units, the linear part of its element's local-to-host transform, and its `logged_at`.
    host_pens: FxHashMap<ElementId, (DMat2, u32)>,
    /// Whether any of them may have moved, or else which ones alone: adding many in turn must not revisit all each time.
    host_pens_moved: bool,
    moved_host_pens: FxHashSet<ElementId>,
    pub(crate) journal: Journal,
    /// How many times an element has been measured or arranged.
    pub(crate) work: u64,
}

impl Layout {
    #[inline]
    pub(crate) fn placed(&self, id: ElementId) -> Option<&Placed> {
        self.placed.get(&id)
    }

    fn entry(&mut self, id: ElementId) -> &mut Placed {
        self.placed.entry(id).or_insert_with(|| Placed { scale: DVec2::ONE, ..Placed::default() })
    }

    pub(crate) fn host_pen_space(&self, id: ElementId) -> Option<DMat2> {
        self.host_pens.get(&id).map(|&(linear, _)| linear)
    }

    pub(crate) fn forget(&mut self, id: ElementId) {
        self.placed.remove(&id);
        self.pending.remove(&id);
        self.host_pens.remove(&id);
    }

    fn log(&mut self, id: ElementId, dirty: Dirty) {
        if let Some(placed) = self.placed.get_mut(&id) {
            self.journal.log(id, &mut placed.logged_at, dirty);
        }
    }

    fn settle(&mut self, scene: &Scene) {
        self.journal.keep = self.placed.len() + scene.host_pens.len();
        let work_before = self.work;
        let pending = std::mem::take(&mut self.pending);
        let mut pass = pass::Pass { scene, layout: self };
        let desired = pass.measure(scene.root, scene.host_size.unwrap_or(DVec2::INFINITY));
        pass.arrange(scene.root, Rect::from_size(scene.host_size.unwrap_or(desired)));
        for id in pending {
            let desired = pass.measure(id, DVec2::INFINITY);
            pass.arrange(id, Rect::from_size(desired));
        }
        let moved = std::mem::take(&mut self.moved_host_pens);
        let may_all_have_moved = std::mem::take(&mut self.host_pens_moved) || self.work != work_before;
        self.follow_host_pens(scene, if may_all_have_moved { &scene.host_pens } else { &moved });
    }

    fn follow_host_pens(&mut self, scene: &Scene, pens: &FxHashSet<ElementId>) {
        for &id in pens.iter().filter(|id| scene.host_pens.contains(id)) {
            let steps = scene.ancestry(id).map(|id| local_to_parent(&scene.nodes[id].settings, self.placed(id)));
            let linear = steps.fold(DAffine2::IDENTITY, |so_far, step| step * so_far).matrix2;
            let (known, logged_at) = self.host_pens.entry(id).or_insert((DMat2::ZERO, 0));
            if std::mem::replace(known, linear) != linear {
                self.journal.log(id, logged_at, Dirty::SHAPE | Dirty::CLIP);
            }
        }
    }
}

impl Scene {
    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get(|layout| layout.settle(self))
    }

    /// Marks a laid-out element, and each ancestor whose layout depends on it.
    pub(crate) fn invalidate_layout(&mut self, id: ElementId, dirty: Dirty) {
        let layout = self.layout.make_stale();
        if dirty.any(Dirty::RESHAPE) {
            layout.entry(id).text = None;
        }
        let mut current = id;
        loop {
            layout.entry(current).is_measured = false;
            match self.nodes[current].parent {
                Some(parent) if self.nodes[parent].settings.kind != Kind::Canvas => current = parent,
                Some(_) => {
                    layout.pending.insert(current);
                    break;
                }
                None => break,
            }
        }
    }

    /// Notes that the element's pen units, or the way that its subtree is turned or scaled, may have changed.
    pub(crate) fn invalidate_host_pens(&mut self, id: ElementId) {
        let node = &self.nodes[id];
        let is_host_pen = node.settings.stroke_units() == StrokeUnits::Host;
        if is_host_pen {
            self.host_pens.insert(id);
            self.layout.make_stale().moved_host_pens.insert(id);
        } else if self.host_pens.remove(&id) {
            self.layout.make_stale().host_pens.remove(&id);
        }
        if node.first_child.is_some() && !self.host_pens.is_empty() {
            self.layout.make_stale().host_pens_moved = true;
        }
    }
}
