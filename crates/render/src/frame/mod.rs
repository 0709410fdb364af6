//! The passes and draws of one frame. They are kept, and a frame in which nothing changed replays those that it needs.

mod draws;
mod effects;
mod layer_cache;
mod layers;
mod pages;
mod pool;
mod surface;
mod target;

use silverpoint_scene::Color;

use self::draws::{Blit, Draws};
use self::layer_cache::LayerCache;
use self::pool::{Pool, SubTexture};
use self::surface::Surface;
pub(crate) use self::target::{Layout, Target};
use crate::RenderError;
use crate::display::{Command, Display};
use crate::gpu::{Context, Draw, Pass, Texture};
use crate::heap::{Block, Texel};
use crate::tree::Tree;

/// With fewer layers than this, a pass for each costs little, and pages would be mostly empty.
const MIN_PAGED_LAYERS: usize = 16;

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) passes: Vec<Pass>,
    records: Vec<Texel>,
    /// Where the records are on the heap.
    pub(crate) block: Block,
    pool: Pool,
    cache: LayerCache,
    /// The last frame, where the target does not keep it.
    frame: Option<Texture>,
    /// A copy of what a target of linear light held before the frame, with the target's format.
    target_backdrop: Option<(Texture, u64)>,
    /// A copy of what lies behind a layer with a blend mode. All use it, in turn.
    blend_backdrop: Option<Texture>,
    /// How many layers it composes.
    pub(crate) layers: u64,
}

/// Makes a plan.
struct Planner<'a> {
    plan: &'a mut Plan,
    context: &'a Context,
    display: &'a Display,
    tree: &'a Tree,
    target: &'a Target,
    uses_pages: bool,
}

impl Plan {
    pub(crate) fn make(&mut self, display: &mut Display, tree: &Tree, target: &Target) -> Result<(), RenderError> {
        self.passes.clear();
        self.records.clear();
        self.layers = 0;
        self.pool.pages.begin_plan();
        self.cache.begin_plan(&mut self.pool, display.is_partial(), display.take_dropped_layers());
        self.blend_backdrop.take_if(|_| !display.batches().reads_backdrop);
        let layers = display.batches().commands.iter().filter(|command| matches!(command, Command::Layer { .. }));
        let uses_pages = layers.count().max(self.cache.len()) >= MIN_PAGED_LAYERS;
        Planner { plan: self, context: &display.painter.context, display, tree, target, uses_pages }.draw_frame()?;
        self.cache.end_plan(&mut self.pool);
        self.pool.drop_unused();

        let later_passes = std::mem::take(&mut self.passes);
        for (texture, draws) in self.pool.pages.end_plan(uses_pages) {
            let draws = draws.into_iter().flat_map(|draws| self.adopt(draws)).collect();
            self.passes.push(Pass { texture: Some(texture), snapshot: None, clear: None, draws, runs_once: true });
        }
        self.passes.extend(later_passes);
        display.painter.heap.store(&mut self.block, &self.records);
        Ok(())
    }

    /// Takes over the records of `draws`.
    fn adopt(&mut self, Draws { mut list, records }: Draws) -> Vec<Draw> {
        list.iter_mut().for_each(|draw| draw.record += self.records.len() as u32);
        self.records.extend(records);
        list
    }

    pub(crate) fn retained_bytes(&self) -> u64 {
        let own = [self.frame.as_ref(), self.blend_backdrop.as_ref(), self.target_backdrop.as_ref().map(|it| &it.0)];
        self.pool.bytes() + own.into_iter().flatten().map(|texture| texture.bytes).sum::<u64>()
    }
}

/// Rounded as a texture holds it, so that clearing to it and drawing it give the same.
fn premultiplied(color: Color) -> [f64; 4] {
    let alpha = f64::from(color.a) / 255.0;
    [color.r, color.g, color.b, 255].map(|channel| (f64::from(channel) * alpha).round() / 255.0)
}
