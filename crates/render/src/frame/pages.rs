//! Textures that many small surfaces share, so that a thousand layers take a few passes instead of thousands.
//!
//! The pages are drawn before all else in a frame. A surface that reads others lies in a page of a later *stage* than
//! theirs, and the stages are drawn in order.

use etagere::{AllocId, AtlasAllocator};
use glam::UVec2;
use silverpoint_geometry::Rect;
use slotmap::SlotMap;

use super::draws::{Blit, Draws};
use super::pool::SubTexture;
use crate::gpu::{Context, Format, Texture};

const SIDE: u32 = 1024;
/// A surface that is larger on a side is worth a pass of its own.
const MAX_ALLOCATION_SIDE: u32 = SIDE / 2;
/// 128 MiB.
const MAX_PAGES: usize = 32;
/// Enough for the stages of a wide shadow within another layer.
const MAX_STAGES: u8 = 12;
/// Empty pages are kept up to this many, since those of the early stages are needed only when a layer changes.
const SPARE_PAGES: usize = 6;

slotmap::new_key_type! {
    struct PageKey;
}

/// A place in a page.
#[derive(Clone, Copy)]
pub(super) struct Allocation {
    page: PageKey,
    id: AllocId,
    pub(super) stage: u8,
}

struct Page {
    texture: Texture,
    stage: u8,
    space: AtlasAllocator,
    /// What the plan being made does to it: first it clears the new allocations, and then it draws them.
    clears: Draws,
    draws: Draws,
}

#[derive(Default)]
pub(super) struct Pages {
    pages: SlotMap<PageKey, Page>,
    /// Allocations that the last plan reads, and no later one will.
    deferred_frees: Vec<Allocation>,
}

impl Pages {
    /// Finds a place for a surface of `size` that shows `region`, and takes its draws; `None` if it needs a texture.
    pub(super) fn draw(
        &mut self,
        context: &Context,
        (region, size, stage): (Rect, UVec2, u8),
        draws: &mut Draws,
    ) -> Option<SubTexture> {
        if size.max_element() > MAX_ALLOCATION_SIDE || stage >= MAX_STAGES {
            return None;
        }
        let wanted = etagere::size2(size.x as i32, size.y as i32);
        let mut suitable = self.pages.iter_mut().filter(|(_, page)| page.stage == stage || page.space.is_empty());
        let (key, found) =
            suitable.find_map(|(key, page)| Some((key, page.space.allocate(wanted)?))).or_else(|| {
                let key = (self.pages.len() < MAX_PAGES).then(|| self.pages.insert(Page::new(context)))?;
                Some((key, self.pages[key].space.allocate(wanted)?))
            })?;

        let (page, corner) = (&mut self.pages[key], found.rectangle.min);
        let origin = UVec2::new(corner.x as u32, corner.y as u32);
        let image = SubTexture {
            texture: page.texture.clone(),
            origin,
            size,
            allocation: Some(Allocation { page: key, id: found.id, stage }),
        };
        page.stage = stage;
        page.clears.blit(Blit::fill(Rect { min: origin.as_dvec2(), max: (origin + size).as_dvec2() }, [0.0; 4]));
        draws.place(region.min - origin.as_dvec2(), UVec2::splat(SIDE));
        page.draws.append(std::mem::take(draws), &image);
        Some(image)
    }

    /// Frees an allocation that the plan being made does not read.
    pub(super) fn free(&mut self, allocation: Allocation) {
        self.pages[allocation.page].space.deallocate(allocation.id);
    }

    /// Frees an allocation when the next plan begins.
    pub(super) fn free_later(&mut self, allocation: Allocation) {
        self.deferred_frees.push(allocation);
    }

    pub(super) fn begin_plan(&mut self) {
        std::mem::take(&mut self.deferred_frees).into_iter().for_each(|allocation| self.free(allocation));
    }

    /// Returns the pages that are to be drawn to, in order, each with its draws. Without `uses_pages`, none is spare.
    pub(super) fn end_plan(&mut self, uses_pages: bool) -> Vec<(Texture, [Draws; 2])> {
        let mut empty = 0;
        self.pages.retain(|_, page| {
            empty += usize::from(page.space.is_empty());
            !page.space.is_empty() || uses_pages && empty <= SPARE_PAGES
        });
        let mut changed: Vec<_> = self.pages.values_mut().filter(|page| !page.clears.list.is_empty()).collect();
        changed.sort_by_key(|page| page.stage);
        let take = |page: &mut Page| {
            page.clears.place(glam::DVec2::ZERO, UVec2::splat(SIDE));
            (page.texture.clone(), [&mut page.clears, &mut page.draws].map(std::mem::take))
        };
        changed.into_iter().map(take).collect()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.pages.values().map(|page| page.texture.bytes).sum()
    }
}

impl Page {
    fn new(context: &Context) -> Self {
        Self {
            texture: context.texture(UVec2::splat(SIDE), Format::Color),
            stage: 0,
            space: AtlasAllocator::new(etagere::size2(SIDE as i32, SIDE as i32)),
            clears: Draws::default(),
            draws: Draws::default(),
        }
    }
}
