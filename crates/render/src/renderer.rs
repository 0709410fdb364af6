//! The renderer: one view of one scene, kept on the GPU.

use std::fmt;
use std::sync::Arc;

use glam::DAffine2;
use silverpoint_scene::{ElementId, Scene};

use crate::frame::Target;
use crate::gpu::{Context, Texture, TextureInfo, v31};
use crate::picture::LastPicture;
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
    /// The device's, which decide what formats can be blended.
    features: wgpu::Features,
    pub(crate) picture_limit: u64,
    /// The element that it draws alone, if it was made for one picture.
    pub(crate) subtree: Option<ElementId>,
    pub(crate) last_picture: Option<LastPicture>,
    pub(crate) stats: FrameStats,
    /// `None` before the first frame and after a failed one.
    pub(crate) retained: Option<Box<Retained>>,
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
        Self::with_context(v31::context(device, queue, Arc::default()), device.features())
    }

    pub(crate) fn with_context(context: Arc<Context>, features: wgpu::Features) -> Self {
        Self {
            context,
            picture_limit: Self::DEFAULT_PICTURE_LIMIT,
            stats: FrameStats::default(),
            retained: None,
            features,
            last_picture: None,
            subtree: None,
        }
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
        self.render_to(scene, v31::wrap_target(target, view.format, self.features), view)
    }

    /// What the last frame cost; after a picture in several tiles, the last of those.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Whether the last frame is final. While the view or a large canvas zooms or turns, frames are drawn from glyphs
    /// and images that were made for a slightly different size; draw one more when it has stopped, and they are sharp.
    pub fn is_settled(&self) -> bool {
        self.retained.as_ref().is_none_or(|retained| retained.display.is_settled())
    }

    pub(crate) fn render_to(
        &mut self,
        scene: &Scene,
        target: Result<(Texture, TextureInfo), RenderError>,
        view: &View,
    ) -> Result<FrameStats, RenderError> {
        self.last_picture = None;
        let target = target.and_then(|(texture, info)| Target::new(&self.context, texture, info, view));
        self.draw(scene, target, view.transform, false)
    }

    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        target: Result<Target, RenderError>,
        transform: DAffine2,
        is_exact: bool,
    ) -> Result<FrameStats, RenderError> {
        let (context, retained) = (&self.context, &mut self.retained);
        let result = context.guard(|| match &target {
            Ok(target) if target.layout.size.min_element() == 0 => Ok(FrameStats::default()),
            Ok(target) => retained
                .get_or_insert_with(|| Retained::new(context, self.subtree))
                .draw(scene, target, transform, is_exact),
            Err(error) => Err(error.clone()),
        });
        if result.is_err() {
            self.retained = None;
        }
        self.stats = result.clone().unwrap_or_default();
        result
    }
}
