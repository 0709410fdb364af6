//! The public renderer for each older version of wgpu.

macro_rules! renderer_on {
    ($wgpu:ident, $backend:ident) => {
        use std::sync::Arc;

        use silverpoint_scene::{Bitmap, Scene};
        pub use $wgpu as wgpu;

        use crate::gpu::$backend;
        use crate::{FrameStats, RenderError, View};

        /// As [`crate::Renderer`], on this module's version of wgpu.
        #[derive(Debug)]
        pub struct Renderer {
            inner: crate::Renderer,
            features: wgpu::Features,
        }

        impl Renderer {
            /// As [`crate::Renderer::new`].
            pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
                let context = $backend::context(device, queue, Arc::default());
                Self { inner: crate::Renderer::with_context(context, Default::default()), features: device.features() }
            }

            /// As [`crate::Renderer::render`]. Of a [`View::format`], all that counts is whether it is an `…Srgb` one, as that is
            /// all in which a texture view can differ from its texture.
            ///
            /// # Errors
            /// As [`crate::Renderer::render`].
            pub fn render(
                &mut self,
                scene: &Scene,
                target: &wgpu::TextureView,
                view: &View,
            ) -> Result<FrameStats, RenderError> {
                let own = target.texture().format();
                let format = view
                    .format
                    .map(|it| if it.has_srgb_suffix() { own.add_srgb_suffix() } else { own.remove_srgb_suffix() });
                self.inner.render_to(scene, $backend::wrap_target(target, format, self.features), view)
            }

            /// As [`crate::Renderer::picture_async`].
            ///
            /// # Errors
            /// As that.
            pub fn picture_async(
                &mut self,
                scene: &Scene,
                view: &View,
            ) -> impl Future<Output = Result<Bitmap, RenderError>> + use<> {
                self.inner.picture_async(scene, view)
            }

            /// As [`crate::Renderer::stats`].
            pub fn stats(&self) -> FrameStats {
                self.inner.stats()
            }

            /// As [`crate::Renderer::is_settled`].
            pub fn is_settled(&self) -> bool {
                self.inner.is_settled()
            }
        }
    };
}
pub(crate) use renderer_on;
