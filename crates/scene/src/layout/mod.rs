//! Layout: which elements need it again, and what it found.

mod exchange;
mod grid;
mod host_pens;
mod lazy;
mod model;
mod panels;
mod pass;
mod picture;
pub(crate) mod place;
pub(crate) mod shape;
mod trim;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::Rect;

pub(crate) use exchange::ModelState;
use host_pens::PenSpaces;
pub(crate) use host_pens::even_scale;
pub use lazy::Lazy;
pub(crate) use model::{Detached, Model};
pub(crate) use picture::Picture;

use crate::element::{Dirty, Marks};
use crate::text::TextLayout;
use crate::tree::{Journal, Tree};
use crate::value::{ElementId, Kind};

/// What layout found for one element.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    is_measured: bool,
    is_arranged: bool,
    /// Whether `text` ends in an ellipsis.
    is_trimmed: bool,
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
    /// Boxed, since up to half of a map's room is spare.
    placed: FxHashMap<ElementId, Box<Placed>>,
    /// Children of canvases whose subtrees need layout. A canvas does not depend on its children, so marks end there.
    pending: FxHashSet<ElementId>,
    /// Scroll viewers that need only put their children elsewhere.
    scrolled: FxHashSet<ElementId>,
    /// The panels that have asked what of them is in view, and what they were told.
    viewports: FxHashMap<ElementId, Option<Rect>>,
    pub(crate) pen_spaces: PenSpaces,
    pub(crate) journal: Journal,
    /// How many times an element has been measured or arranged.
    pub(crate) work: u64,
}

impl Layout {
    #[inline]
    pub(crate) fn placed(&self, id: ElementId) -> Option<&Placed> {
        self.placed.get(&id).map(Box::as_ref)
    }

    fn entry(&mut self, id: ElementId) -> &mut Placed {
        self.placed.entry(id).or_insert_with(|| Box::new(Placed { scale: DVec2::ONE, ..Placed::default() }))
    }

    fn forget(&mut self, id: ElementId) {
        self.placed.remove(&id);
        self.pending.remove(&id);
        self.scrolled.remove(&id);
        self.viewports.remove(&id);
    }

    fn log(&mut self, id: ElementId, dirty: Dirty) {
        if let Some(placed) = self.placed.get_mut(&id) {
            self.journal.log(id, &mut placed.logged_at, dirty);
        }
    }

    /// Marks a laid-out element, and each ancestor whose layout depends on it.
    fn invalidate(&mut self, tree: &Tree, id: ElementId, dirty: Dirty) {
        if dirty.any(Dirty::RESHAPE) {
            let text = &mut self.entry(id).text;
            *text = text.take().and_then(TextLayout::outdated);
        }
        for current in tree.ancestry(id) {
            self.entry(current).is_measured = false;
            if tree.nodes[current].is(Marks::ASIDE) {
                break;
            }
            if tree.parent_kind(current) == Some(Kind::Canvas) {
                self.pending.insert(current);
                break;
            }
        }
    }

    fn settle(&mut self, model: &Model) {
        let Model { tree, fonts, host_size, host_pens, .. } = model;
        self.journal.keep = self.placed.len() + self.pen_spaces.len();
        let (pending, scrolled) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.scrolled));
        let mut pass = pass::Pass { tree, fonts, layout: self };
        let desired = pass.measure(tree.root, host_size.unwrap_or(DVec2::INFINITY));
        pass.arrange(tree.root, Rect::from_size(host_size.unwrap_or(desired)));
        for id in pending {
            let desired = pass.measure(id, DVec2::INFINITY);
            pass.arrange(id, Rect::from_size(desired));
        }
        for id in scrolled {
            pass.arrange_again(id);
        }
        pass.follow_viewports(*host_size);
        self.follow_host_pens(tree, host_pens);
    }
}
