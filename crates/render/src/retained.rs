//! What is kept of one view of one scene from frame to frame, and the steps of a frame.

use std::sync::Arc;

use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::ChangeCursor;
use silverpoint_scene::{ElementId, Scene};

use crate::display::{Camera, Display};
use crate::frame::{Layout, Plan, Target};
use crate::gpu::{Context, HeapTexture, Submission, Texture};
use crate::paint::Drawings;
use crate::tree::Tree;
use crate::{FrameStats, Redraw, RenderError};

/// The bytes that one frame may spend on drawings within drawings, whose number can double at each level.
const MAX_NESTED_BYTES: u64 = 2 << 30;
/// What one of those counts for at least, since it takes a pass however small it is.
const MIN_DRAWING_BYTES: u64 = 128 << 10;

pub(crate) struct Retained {
    cursor: ChangeCursor,
    tree: Tree,
    pub(crate) display: Display,
    heap_texture: HeapTexture,
    plan: Plan,
    /// What the plan was made for: the target, the view's transform, and whether it is exact.
    planned: Option<(Layout, DAffine2, bool)>,
    /// The texture that was last drawn into, if the next frame counts on its pixels.
    in_place: Option<Texture>,
}

/// A drawing that is planned, and waits for those in its own brushes.
struct OpenDrawing {
    retained: Box<Retained>,
    target: Target,
    /// How many of the pending drawings are not its own.
    outer_pending: usize,
}

impl Retained {
    /// With a `subtree`, it draws only that, of a scene that must not change.
    pub(crate) fn new(context: &Arc<Context>, subtree: Option<ElementId>) -> Box<Self> {
        let (cursor, tree, heap_texture, plan) = Default::default();
        let display = Display::new(context.clone(), subtree);
        Box::new(Self { cursor, tree, display, heap_texture, plan, planned: None, in_place: None })
    }

    /// Draws a frame. If it `is_exact`, its pixels are the same whatever was drawn before.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        target: &Target,
        transform: DAffine2,
        is_exact: bool,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::default();
        self.follow(scene, target, transform, is_exact)?;
        if self.display.is_worn() {
            (self.display, self.planned) = (self.display.renewed(), None);
            (self.plan, self.heap_texture) = Default::default();
            self.follow(scene, target, transform, is_exact)?;
        }
        self.render_drawings(&mut stats)?;
        self.submit(target, &mut stats)?;
        if !self.display.areas.is_empty() {
            stats.elements_drawn = self.display.batches().elements as u64;
        }
        stats.pixels_drawn = self.display.areas.iter().map(|(rect, _)| rect.size().element_product() as u64).sum();
        stats.boxes_tested = std::mem::take(&mut self.tree.boxes_tested);
        stats.retained_bytes = self.bytes();
        Ok(stats)
    }

    /// A box round the pixels that the last frame drew, if it drew any.
    pub(crate) fn drawn_area(&self) -> Option<Rect> {
        self.display.areas.iter().map(|(rect, _)| *rect).reduce(Rect::union)
    }

    /// Brings the display and the plan up to date.
    fn follow(
        &mut self,
        scene: &Scene,
        target: &Target,
        transform: DAffine2,
        is_exact: bool,
    ) -> Result<(), RenderError> {
        let (layout, wanted) = (target.layout, (target.layout, transform, is_exact));
        let in_place = (layout.redraw == Redraw::ChangesInPlace).then(|| target.texture.clone());
        let is_same_texture = match std::mem::replace(&mut self.in_place, in_place) {
            Some(last) => last.is_same(&target.texture),
            None => true,
        };
        let is_same_view = self.planned.replace(wanted) == Some(wanted) && is_same_texture;
        let has_last_frame = is_same_view && layout.redraw != Redraw::Everything;
        let camera = Camera { size: layout.size, transform, is_exact, has_last_frame };
        match self.cursor.catch_up(scene) {
            Some(changes) if is_same_view && changes.clone().next().is_none() && self.display.is_settled() => {
                self.display.painter.trim(0);
                if has_last_frame {
                    self.display.areas.clear();
                    self.plan.layers = 0;
                }
                return Ok(());
            }
            Some(changes) => self.display.update(scene, &mut self.tree, camera, changes)?,
            None => self.display.start_over(scene, &mut self.tree, camera)?,
        }
        self.plan.make(&mut self.display, &self.tree, target)
    }

    /// Renders the drawings that the plan's brushes show, innermost first.
    fn render_drawings(&mut self, stats: &mut FrameStats) -> Result<(), RenderError> {
        let (mut drawings, context) = (self.take_drawings(), &self.display.painter.context);
        let (mut open, mut nested_bytes) = (Vec::<OpenDrawing>::new(), 0);
        loop {
            let Some((drawing, view, texture)) = drawings.next_after(open.last().map_or(0, |last| last.outer_pending))
            else {
                let Some(mut ready) = open.pop() else { return Ok(()) };
                ready.retained.submit(&ready.target, stats)?;
                continue;
            };
            let (mut retained, outer_pending) = (Self::new(context, None), drawings.pending_count());
            let target = Target::own(context, &texture, &view)?;
            retained.display.painter.images.drawings = drawings;
            retained.follow(drawing.scene(), &target, view.transform, true)?;
            drawings = retained.take_drawings();
            if !open.is_empty() {
                // One that waits for others holds on to all that it has.
                let held = if drawings.pending_count() > outer_pending { retained.bytes() } else { 0 };
                nested_bytes += (texture.bytes + held).max(MIN_DRAWING_BYTES);
            }
            if nested_bytes > MAX_NESTED_BYTES {
                return Err(RenderError::TooMuchInView { limit: MAX_NESTED_BYTES });
            }
            open.push(OpenDrawing { retained, target, outer_pending });
        }
    }

    fn take_drawings(&mut self) -> Drawings {
        std::mem::take(&mut self.display.painter.images.drawings)
    }

    /// Uploads what has changed and submits the plan's passes.
    fn submit(&mut self, target: &Target, stats: &mut FrameStats) -> Result<(), RenderError> {
        let (painter, passes) = (&mut self.display.painter, &mut self.plan.passes);
        if !passes.is_empty() || !painter.heap.changes().is_empty() {
            let (heap, scattered) = self.heap_texture.update(&painter.context, &mut painter.heap, stats)?;
            painter.context.device.submit(&Submission {
                heap,
                scattered: &scattered,
                atlas: painter.atlas(),
                records: self.plan.block.address,
                passes,
                target: &target.texture,
                viewport: target.viewport(),
            });
        }
        stats.draw_calls += passes.iter().map(|pass| pass.draws.len() as u64).sum::<u64>();
        stats.layers += self.plan.layers;
        passes.retain(|pass| !pass.runs_once);
        stats.uploaded_bytes += std::mem::take(&mut painter.uploaded);
        stats.tessellations += std::mem::take(&mut painter.meshes.made);
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.display.painter.retained_bytes() + self.plan.retained_bytes()
    }
}
