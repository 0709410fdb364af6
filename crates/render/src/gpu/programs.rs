//! Pipelines, each compiled when it is first drawn with.

use std::ops::{BitOr, BitOrAssign};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureSampleType};

/// What the quads of one draw need of the paint shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u8);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const EDGES: Self = Self(1);
    pub(crate) const GLYPHS: Self = Self(2);
    pub(crate) const GRADIENTS: Self = Self(4);
    pub(crate) const TILES: Self = Self(8);
    pub(crate) const CLIPS: Self = Self(16);
    const OVERRIDES: [(&str, Self); 5] = [
        ("EDGES", Self::EDGES),
        ("GLYPHS", Self::GLYPHS),
        ("GRADIENTS", Self::GRADIENTS),
        ("TILES", Self::TILES),
        ("CLIPS", Self::CLIPS),
    ];

    pub(crate) fn contains(self, other: Self) -> bool {
        self | other == self
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A vertex and a fragment shader; all but the first two are named after the latter's entry point in `layer.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    Paint(Features),
    Scatter,
    Fill,
    Copy,
    Masked,
    Resample,
    Shadow,
    Blur,
    Linearize,
    LinearizeOver,
}

/// The kind of texture that a pass draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Output {
    pub(crate) format: TextureFormat,
    pub(crate) samples: u32,
}

impl From<TextureFormat> for Output {
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1 }
    }
}

#[derive(Debug)]
pub(crate) struct Programs {
    pub(super) heap_layout: wgpu::BindGroupLayout,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    /// One layout for all but the scatter, so that bindings outlast a change of pipeline.
    layout: wgpu::PipelineLayout,
    modules: [OnceLock<wgpu::ShaderModule>; 3],
    pipelines: Mutex<FxHashMap<(Program, Output), wgpu::RenderPipeline>>,
}

impl Programs {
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
        let (heap_layout, texture_layout) =
            (group(&[texture(TextureSampleType::Uint), colors, sampler]), group(&[colors]));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("silverpoint"),
            bind_group_layouts: &[Some(&heap_layout), Some(&texture_layout), Some(&texture_layout)],
            immediate_size: 0,
        });
        Self { heap_layout, texture_layout, layout, modules: Default::default(), pipelines: Mutex::default() }
    }

    pub(crate) fn pipeline(&self, device: &wgpu::Device, program: Program, output: Output) -> wgpu::RenderPipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry((program, output)).or_insert_with(|| self.compile(device, program, output)).clone()
    }

    fn compile(&self, device: &wgpu::Device, program: Program, output: Output) -> wgpu::RenderPipeline {
        use silverpoint_shaders::{LAYER, PAINT, SCATTER};
        let layer = |fragment| (2, "rectangle", fragment);
        let (module, vertex, fragment) = match program {
            Program::Paint(needed) if (Features::EDGES | Features::GLYPHS).contains(needed) => {
                (0, "plain_vertex", "plain_fragment")
            }
            Program::Paint(_) => (0, "rich_vertex", "rich_fragment"),
            Program::Scatter => (1, "locate", "store"),
            Program::Fill => layer("fill"),
            Program::Copy => layer("copy"),
            Program::Masked => layer("masked"),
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
        let texels = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<[u32; 5]>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Uint32, 1 => Uint32x4],
        })];
        let replaces = matches!(program, Program::Scatter | Program::Fill | Program::Blur | Program::LinearizeOver);
        let blend = (!replaces).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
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
