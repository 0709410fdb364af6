//! The textures that layers are drawn to, reused within a frame and from one to the next.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::pages::{Pages, Plot};
use crate::RenderError;
use crate::gpu::{Context, LAYER_FORMAT, Sheet};

/// The most bytes of layers. Only hundreds of nested layers, each as large as the view, need as much.
const LIMIT: u64 = 2 << 30;
/// Unused sheets are kept up to this many bytes, since a layer that changes takes turns between two.
const SPARE_BYTES: u64 = 32 << 20;

/// A finished canvas: a whole sheet, or a part of a page.
#[derive(Clone)]
pub(super) struct Patch {
    pub(super) sheet: Sheet,
    pub(super) origin: UVec2,
    pub(super) size: UVec2,
    pub(super) plot: Option<Plot>,
}

impl Patch {
    pub(super) fn whole(sheet: Sheet) -> Self {
        Self { origin: UVec2::ZERO, size: sheet.size(), sheet, plot: None }
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * u64::from(self.size.element_product())
    }
}

#[derive(Default)]
pub(super) struct Pool {
    pub(super) pages: Pages,
    /// By size, each with whether the plan being made has used it.
    free: FxHashMap<UVec2, Vec<(Sheet, bool)>>,
    /// Of all sheets, free or not.
    bytes: u64,
    is_in_use: bool,
}

impl Pool {
    /// Rounds up to one of a few sizes to an octave, so that a layer that grows and shrinks finds its sheets again.
    pub(super) fn rounded(size: UVec2) -> UVec2 {
        size.map(|side| side.max(1).next_multiple_of((side.next_power_of_two() / 16).max(16)))
    }

    pub(super) fn take(&mut self, context: &Context, size: UVec2) -> Result<Sheet, RenderError> {
        self.is_in_use = true;
        if let Some((sheet, _)) = self.free.get_mut(&size).and_then(Vec::pop) {
            return Ok(sheet);
        } else if self.bytes > LIMIT {
            return Err(RenderError::TooMuchInView { limit: LIMIT });
        }
        let sheet = context.sheet(size, LAYER_FORMAT, 1);
        self.bytes += sheet.bytes();
        Ok(sheet)
    }

    /// Takes back a patch that the passes planned so far may read.
    pub(super) fn give_back(&mut self, patch: Patch) {
        match patch.plot {
            Some(plot) => self.pages.free_later(plot),
            None => self.free.entry(patch.size).or_default().push((patch.sheet, true)),
        }
    }

    /// Takes back a patch that this plan does not read.
    pub(super) fn discard(&mut self, patch: Patch) {
        match patch.plot {
            Some(plot) => self.pages.free(plot),
            None => self.give_back(patch),
        }
    }

    /// Ends a plan. If it drew no layer, nothing is kept.
    pub(super) fn drop_unused(&mut self) {
        let is_in_use = std::mem::take(&mut self.is_in_use);
        let mut spare = 0;
        self.free.retain(|_, sheets| {
            sheets.retain_mut(|(sheet, was_used)| {
                spare += if std::mem::take(was_used) { 0 } else { sheet.bytes() };
                let stays = is_in_use && spare <= SPARE_BYTES;
                self.bytes -= if stays { 0 } else { sheet.bytes() };
                stays
            });
            !sheets.is_empty()
        });
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes + self.pages.bytes()
    }
}
