//! A device and a texture to draw into, written once for both versions of wgpu.

macro_rules! target {
    ($name:ident, $wgpu:ident, $($extra:tt)*) => {
        #[derive(Clone)]
        pub struct $name {
            pub adapter: String,
            pub device: $wgpu::Device,
            pub queue: $wgpu::Queue,
            pub view: $wgpu::TextureView,
        }

        impl $name {
            pub fn new() -> Self {
                use $wgpu::TextureUsages as Usages;
                let instance = $wgpu::Instance::new($wgpu::InstanceDescriptor::new_without_display_handle_from_env());
                let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("an adapter");
                let limits = $wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
                let (device, queue) = pollster::block_on(adapter.request_device(&limits)).expect("a device");
                let texture = device.create_texture(&$wgpu::TextureDescriptor {
                    label: None,
                    size: $wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: $wgpu::TextureDimension::D2,
                    format: $wgpu::TextureFormat::Rgba8Unorm,
                    usage: Usages::RENDER_ATTACHMENT | Usages::STORAGE_BINDING | Usages::COPY_SRC,
                    view_formats: &[],
                    $($extra)*
                });
                let info = adapter.get_info();
                let adapter = format!("{}, {}, {}", info.name, info.backend, info.driver_info);
                Self { adapter, device, queue, view: texture.create_view(&Default::default()) }
            }
        }

        impl Target for $name {
            fn wait(&self) {
                self.device.poll($wgpu::PollType::wait_indefinitely()).expect("a finished frame");
            }

            fn pixels(&self) -> Vec<u8> {
                let buffer = self.device.create_buffer(&$wgpu::BufferDescriptor {
                    label: None,
                    size: (4 * WIDTH * HEIGHT).into(),
                    usage: $wgpu::BufferUsages::COPY_DST | $wgpu::BufferUsages::MAP_READ,
                    mapped_at_creation: false,
                });
                let layout = $wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * WIDTH), ..Default::default() };
                let texture = self.view.texture();
                let destination = $wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
                let mut encoder = self.device.create_command_encoder(&Default::default());
                encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
                self.queue.submit([encoder.finish()]);
                buffer.map_async($wgpu::MapMode::Read, .., drop);
                self.wait();
                buffer.get_mapped_range(..).expect("a mapped buffer").to_vec()
            }
        }
    };
}

use silverpoint_render::wgpu;

use crate::art::{HEIGHT, WIDTH};

pub trait Target {
    /// Returns when all that was submitted is drawn.
    fn wait(&self);
    fn pixels(&self) -> Vec<u8>;
}

target!(OurTarget, wgpu, texture_binding_view_dimension: None);
target!(PeerTarget, peer_wgpu,);

impl OurTarget {
    /// The least that any frame must do: record and submit one pass.
    pub fn clear(&self) {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::WHITE), store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view: &self.view, depth_slice: None, resolve_target: None, ops };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.queue.submit([encoder.finish()]);
    }
}
