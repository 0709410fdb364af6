//! What is kept of one view of one scene from frame to frame, and the steps of a frame.

use std::sync::Arc;

use glam::DAffine2;
use silverpoint_scene::Scene;
use silverpoint_scene::backend::ChangeCursor;

use crate::display::Display;
use crate::frame::{Plan, Target};
use crate::gpu::{Context, HeapTexture};
use crate::paint::Drawings;
use crate::{FrameStats, RenderError};

/// The bytes that one frame may spend on drawings within drawings, whose number can double at each level.
const MAX_NESTED_BYTES: u64 = 2 << 30;
/// What one of those counts for at least, since it takes a pass however small it is.
const MIN_DRAWING_BYTES: u64 = 128 << 10;

pub(crate) struct Retained {
    cursor: ChangeCursor,
    pub(crate) display: Display,
    heap_texture: Option<HeapTexture>,
    plan: Plan,
    /// What the plan was made for.
    planned: Option<(Target, DAffine2)>,
}

/// A drawing that is planned, and waits for those in its own brushes.
struct OpenDrawing {
    retained: Box<Retained>,
    target: Target,
    texture: wgpu::TextureView,
    /// How many of the pending drawings are not its own.
    outer_pending: usize,
}

impl Retained {
    pub(crate) fn new(context: &Arc<Context>) -> Box<Self> {
        let (cursor, plan) = Default::default();
        Box::new(Self { cursor, display: Display::new(context.clone()), heap_texture: None, plan, planned: None })
    }

    /// Brings the display and the plan up to date.
    pub(crate) fn follow(&mut self, scene: &Scene, target: Target, transform: DAffine2) -> Result<(), RenderError> {
        let is_same_view = self.planned.replace((target, transform)) == Some((target, transform));
        match self.cursor.catch_up(scene) {
            Some(changes) if is_same_view && changes.clone().next().is_none() => {
                self.display.painter.trim(0);
                return Ok(());
            }
            Some(changes) => self.display.update(scene, (target.size, transform), changes),
            None => self.display.start_over(scene, (target.size, transform)),
        }
        self.plan.make(&mut self.display, &target)
    }

    /// Renders the drawings that the plan's brushes show, innermost first.
    pub(crate) fn render_drawings(&mut self, stats: &mut FrameStats) -> Result<(), RenderError> {
        let (mut drawings, context) = (self.take_drawings(), &self.display.painter.context);
        let (mut open, mut nested_bytes) = (Vec::<OpenDrawing>::new(), 0);
        loop {
            let Some((drawing, view, texture)) = drawings.next_after(open.last().map_or(0, |last| last.outer_pending))
            else {
                let Some(mut ready) = open.pop() else { return Ok(()) };
                ready.retained.submit(&ready.target, &ready.texture, stats)?;
                continue;
            };
            let (mut retained, outer_pending) = (Self::new(context), drawings.pending_count());
            let target = Target::new(context, texture.view.texture(), &view)?;
            retained.display.painter.images.drawings = drawings;
            retained.follow(drawing.scene(), target, view.transform)?;
            drawings = retained.take_drawings();
            if !open.is_empty() {
                // One that waits for others holds on to all that it has.
                let held = if drawings.pending_count() > outer_pending { retained.bytes() } else { 0 };
                nested_bytes += (texture.bytes() + held).max(MIN_DRAWING_BYTES);
            }
            if nested_bytes > MAX_NESTED_BYTES {
                return Err(RenderError::TooMuchInView { limit: MAX_NESTED_BYTES });
            }
            open.push(OpenDrawing { retained, target, texture: texture.view, outer_pending });
        }
    }

    fn take_drawings(&mut self) -> Drawings {
        std::mem::take(&mut self.display.painter.images.drawings)
    }

    /// Uploads what has changed and submits the plan's passes.
    pub(crate) fn submit(
        &mut self,
        target: &Target,
        texture: &wgpu::TextureView,
        stats: &mut FrameStats,
    ) -> Result<(), RenderError> {
        let (context, painter) = (self.display.painter.context.clone(), &mut self.display.painter);
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let atlas = painter.atlas().unwrap_or(&context.blank).view.clone();
        let heap_texture =
            HeapTexture::update(&mut self.heap_texture, &context, (&mut painter.heap, &atlas), &mut encoder, stats)?;
        self.plan.encode((&context, heap_texture), &mut encoder, (target, texture), stats);
        context.queue.submit([encoder.finish()]);
        stats.uploaded_bytes += std::mem::take(&mut painter.uploaded);
        stats.tessellations += std::mem::take(&mut painter.meshes.made);
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.display.painter.retained_bytes() + self.plan.retained_bytes()
    }
}
