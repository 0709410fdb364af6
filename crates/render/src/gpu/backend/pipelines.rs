//! Pipelines, each compiled when it is first drawn with.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use self::wgpu::{BindingType, BlendFactor, ShaderStages, TextureFormat, TextureSampleType};
use super::{vertex_slot, wgpu};
use crate::gpu::{Blend, Features, Program};

type Key = (Program, Blend, Output);

/// The kind of texture that a pass draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Output {
    pub(super) format: TextureFormat,
    pub(super) samples: u32,
}

impl From<TextureFormat> for Output {
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1 }
    }
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) heap_layout: wgpu::BindGroupLayout,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    /// One layout for all but the scatter, so that bindings outlast a change of pipeline.
    layout: wgpu::PipelineLayout,
    modules: [OnceLock<wgpu::ShaderModule>; 3],
    pipelines: Mutex<FxHashMap<Key, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let group = |types: &[BindingType]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: &Vec<_> = &(0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("silverpoint"), entries })
        };
        let colors = texture(TextureSampleType::Float { filterable: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let (heap_layout, texture_layout) = (group(&[texture(TextureSampleType::Uint), sampler]), group(&[colors]));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("silverpoint"),
            bind_group_layouts: &[Some(&heap_layout), Some(&texture_layout), Some(&texture_layout)],
            immediate_size: 0,
        });
        Self { heap_layout, texture_layout, layout, modules: Default::default(), pipelines: Mutex::default() }
    }

    pub(super) fn get(&self, device: &wgpu::Device, key: Key) -> wgpu::RenderPipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry(key).or_insert_with(|| self.compile(device, key)).clone()
    }

    fn compile(&self, device: &wgpu::Device, (program, blend, output): Key) -> wgpu::RenderPipeline {
        use silverpoint_shaders::{LAYER, PAINT, SCATTER};
        let layer = |fragment| (2, "rectangle", fragment);
        let (module, vertex, fragment) = match program {
            Program::Paint(needed) if (Features::EDGES | Features::GLYPHS | Features::CRISP).contains(needed) => {
                (0, "plain_vertex", "plain_fragment")
            }
            Program::Paint(_) => (0, "rich_vertex", "rich_fragment"),
            Program::Scatter => (1, "locate", "store"),
            Program::Fill => layer("fill"),
            Program::Copy => layer("copy"),
            Program::Masked => layer("masked"),
            Program::Blended => layer("blended"),
            Program::Resample => layer("resample"),
            Program::Shadow => layer("shadow"),
            Program::Blur => layer("blur"),
            Program::Linearize => layer("linearize"),
            Program::LinearizeOver => layer("linearize_over"),
        };
        let module = self.modules[module].get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl([PAINT, SCATTER, LAYER][module].into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("silverpoint"), source })
        });
        let constants: &[_] = match program {
            Program::Paint(needed) => {
                &Features::OVERRIDES.map(|(name, feature)| (name, needed.contains(feature).into()))
            }
            _ => &[],
        };
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let scatters = program == Program::Scatter;
        let attributes = wgpu::vertex_attr_array![0 => Uint32, 1 => Uint32x4];
        let texels = [wgpu::VertexBufferLayout {
            array_stride: size_of::<[u32; 5]>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &attributes,
        }]
        .map(vertex_slot);
        let blend = blend_state(blend);
        let topology =
            if scatters { wgpu::PrimitiveTopology::PointList } else { wgpu::PrimitiveTopology::TriangleList };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: (!scatters).then_some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: if scatters { &texels } else { &[] },
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..output.format.into() })],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            multisample: wgpu::MultisampleState { count: output.samples, ..Default::default() },
            depth_stencil: None,
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let dst_factor = match blend {
        Blend::Over => BlendFactor::OneMinusSrcAlpha,
        Blend::Add => BlendFactor::One,
        Blend::Screen => BlendFactor::OneMinusSrc,
        Blend::Replace => return None,
    };
    let both = wgpu::BlendComponent { dst_factor, ..wgpu::BlendComponent::OVER };
    Some(wgpu::BlendState { color: both, alpha: both })
}
