//! The renderer: one view of one scene, kept on the GPU.

use std::fmt;
use std::sync::Arc;

use silverpoint_scene::Scene;

use crate::frame::Target;
use crate::gpu::Context;
use crate::retained::Retained;
use crate::{FrameStats, RenderError, View};

/// Draws a scene into a texture view, or to a picture.
///
/// It keeps what is in view on the GPU and follows the scene's changes, so a frame costs what changed since the last.
/// Use one renderer for each view of each scene: given another scene, it starts over. Any number can share a device.
///
/// ```
/// # use silverpoint_render::{Gpu, Renderer, View, wgpu};
/// # use silverpoint_scene::{Color, Element, Scene};
/// # let gpu = Gpu::new()?;
/// # let (device, queue) = (gpu.device(), gpu.queue());
/// # let texture = device.create_texture(&wgpu::TextureDescriptor {
/// #     label: None,
/// #     size: wgpu::Extent3d { width: 640, height: 480, depth_or_array_layers: 1 },
/// #     mip_level_count: 1,
/// #     sample_count: 1,
/// #     dimension: wgpu::TextureDimension::D2,
/// #     format: wgpu::TextureFormat::Rgba8Unorm,
/// #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
/// #     view_formats: &[],
/// #     texture_binding_view_dimension: None,
/// # });
/// # let target = texture.create_view(&Default::default());
/// let mut scene = Scene::new();
/// scene.add(Element::ellipse(80.0, 80.0).fill(Color::ORANGE))?;
///
/// let mut renderer = Renderer::new(device, queue);
/// renderer.render(&scene, &target, &View::new(640, 480))?;
/// let second = renderer.render(&scene, &target, &View::new(640, 480))?;
/// assert_eq!(second.uploaded_bytes, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Renderer {
    pub(crate) context: Arc<Context>,
    pub(crate) picture_limit: u64,
    stats: FrameStats,
    /// `None` before the first frame and after a failed one.
    retained: Option<Box<Retained>>,
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("stats", &self.stats).finish_non_exhaustive()
    }
}

impl Renderer {
    /// A renderer on your own device, which needs no features and no more than WebGL 2's limits.
    ///
    /// It compiles each shader when it first needs it. It leaves the device's callbacks to you.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with_context(Arc::new(Context::new(device, queue, Arc::default())))
    }

    pub(crate) fn with_context(context: Arc<Context>) -> Self {
        Self { context, picture_limit: Self::DEFAULT_PICTURE_LIMIT, stats: FrameStats::default(), retained: None }
    }

    /// Draws `scene` into `target` and submits the work, after whatever was submitted before. It does not wait for the
    /// GPU.
    ///
    /// The target may have any format that can be blended, and may be multisampled; it gets premultiplied alpha. What
    /// of the view lies outside it is left out, and an empty view draws nothing.
    ///
    /// Colours blend in sRGB whatever the format. An `…Srgb` or floating-point format costs one more pass; to draw over
    /// what such a target holds, give it the usage `COPY_SRC`, or the finished scene is laid on it in linear light.
    ///
    /// # Errors
    /// If the target is unsuitable, or the device is lost or out of memory. The next frame starts over.
    pub fn render(
        &mut self,
        scene: &Scene,
        target: &wgpu::TextureView,
        view: &View,
    ) -> Result<FrameStats, RenderError> {
        let context = self.context.clone();
        let result = context.guard(|| self.draw(scene, target, view));
        if result.is_err() {
            self.retained = None;
        }
        self.stats = result.clone().unwrap_or_default();
        result
    }

    /// What the last frame cost; after a picture in several tiles, the last of those.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    fn draw(&mut self, scene: &Scene, texture: &wgpu::TextureView, view: &View) -> Result<FrameStats, RenderError> {
        let (context, mut stats) = (&self.context, FrameStats::default());
        let target = Target::new(context, texture.texture(), view)?;
        if target.size.min_element() == 0 {
            return Ok(stats);
        }
        let retained = self.retained.get_or_insert_with(|| Retained::new(context));
        retained.follow(scene, target, view.transform)?;
        if retained.display.painter.heap.is_mostly_free() {
            *retained = Retained::new(context);
            retained.follow(scene, target, view.transform)?;
        }

        retained.render_drawings(&mut stats)?;
        retained.submit(&target, texture, &mut stats)?;
        stats.elements_drawn = retained.display.batches.elements as u64;
        stats.retained_bytes = retained.bytes();
        Ok(stats)
    }
}
