//! A scene on top of a spinning cube, with the program's own device and event loop.
//!
//! A second renderer shows the same scene small, in the corner. Clicking the dial stops and starts the cube.

use std::sync::Arc;
use std::time::Instant;

use silverpoint::prelude::*;
use silverpoint::winit::application::ApplicationHandler;
use silverpoint::winit::event::{ElementState, WindowEvent};
use silverpoint::winit::event_loop::{ActiveEventLoop, EventLoop};
use silverpoint::winit::window::{Window, WindowId};
use silverpoint::{Renderer, View, wgpu, winit};

const SIZE: DVec2 = DVec2::new(800.0, 560.0);
const CUBE: &str = "
@group(0) @binding(0) var<uniform> angle_and_aspect: vec4<f32>;

struct Corner { @builtin(position) position: vec4<f32>, @location(0) color: vec3<f32> }

fn turned(p: vec3<f32>) -> vec3<f32> {
    let a = angle_and_aspect.x + 0.6;
    let q = vec3(p.x * cos(a) + p.z * sin(a), p.y, p.z * cos(a) - p.x * sin(a));
    return vec3(q.x, q.y * cos(0.5) - q.z * sin(0.5), q.y * sin(0.5) + q.z * cos(0.5));
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) face: u32) -> Corner {
    let axis = vec3<f32>(vec3(face % 3u) == vec3(0u, 1u, 2u));
    let normal = axis * select(1.0, -1.0, face > 2u);
    let across = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let p = turned(normal + normal.zxy * across.x + axis.yzx * across.y);
    let light = 0.35 + 0.65 * max(dot(turned(normal), normalize(vec3(-0.4, 0.7, 0.6))), 0.0);
    return Corner(vec4(2.6 * p.x / angle_and_aspect.y, 2.6 * p.y, 1.0, 6.0 - p.z), mix(vec3(0.2, 0.45, 1.0), axis, 0.3) * light);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4<f32> { return vec4(corner.color, 1.0); }
";

/// The part that is silverpoint's: a stage, and what the program edits in it.
struct Overlay {
    stage: Stage,
    dial: ElementId,
    needle: ElementId,
    readout: ElementId,
}

impl Overlay {
    fn new() -> Result<Self> {
        let (glass, amber) = (Color::hex(0x0B1020).with_alpha(170), Color::hex(0xFFBE3D));
        let mut stage = Stage::new();
        let sight = Element::ellipse(420.0, 420.0).position(SIZE / 2.0 - 210.0).stroke(Color::WHITE.with_alpha(120));
        stage.add(sight.stroke_thickness(2.0).dashes([1.0, 5.0]))?;
        let panel = stage
            .add(Element::border().size((330.0, 104.0)).position((150.0, 350.0)).corner_radius(52.0).fill(glass))?;
        let inside = stage.add_to(panel, Element::canvas())?;
        let dial = Element::ellipse(80.0, 80.0).position((12.0, 12.0)).fill(glass).stroke(amber).stroke_thickness(3.0);
        let dial = stage.add_to(inside, dial)?;
        let needle = Element::polygon([(-5.0, 6.0), (0.0, -31.0), (5.0, 6.0)]).position((52.0, 52.0)).fill(amber);
        let needle = stage.add_to(inside, needle.hit_testable(false))?;
        let label = |text, y, size| Element::text_block(text).position((110.0, y)).font_size(size).fill(Color::WHITE);
        let readout = stage.add_to(inside, label("", 18.0, 30.0))?;
        stage.add_to(inside, label("Click the dial to stop or start", 62.0, 13.0))?;
        Ok(Self { stage, dial, needle, readout })
    }

    fn show(&mut self, degrees: f64) -> Result {
        self.stage.edit(self.needle)?.rotation_degrees(degrees)?;
        self.stage.edit(self.readout)?.text(format!("{:.0}°", degrees.floor()))?;
        Ok(())
    }
}

struct Graphics {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    cube: wgpu::RenderPipeline,
    uniform: (wgpu::Buffer, wgpu::BindGroup),
    /// One for each view of the scene.
    renderers: [Renderer; 2],
}

impl Graphics {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(SIZE.x, SIZE.y);
        let window =
            Arc::new(event_loop.create_window(Window::default_attributes().with_title("Embed").with_inner_size(size))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let limits = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&limits))?;
        let mut configuration =
            surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to the window")?;
        // Any format will do; one that is not `…Srgb` saves the renderer a pass.
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = configuration.format.remove_srgb_suffix();
        configuration.format = if formats.contains(&plain) { plain } else { configuration.format };

        let source = wgpu::ShaderSource::Wgsl(CUBE.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let cube = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(configuration.format.into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer =
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
        let layout = &cube.get_bind_group_layout(0);
        let binding = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        let renderers = [Renderer::new(&device, &queue), Renderer::new(&device, &queue)];
        Ok(Self { window, surface, configuration, device, queue, cube, uniform: (buffer, binding), renderers })
    }

    fn draw(&mut self, scene: &Scene, degrees: f64) -> Result {
        let (width, height): (u32, u32) = self.window.inner_size().into();
        if width == 0 || height == 0 {
            return Ok(());
        } else if (width, height) != (self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height) = (width, height);
            self.surface.configure(&self.device, &self.configuration);
        }
        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            // The next frame configures the surface again.
            self.configuration.width = 0;
            return Ok(());
        };
        let target = frame.texture.create_view(&Default::default());
        self.draw_cube(&target, degrees.to_radians() as f32, width as f32 / height as f32);

        let scale = self.window.scale_factor();
        let zoom = |factor: f64| DAffine2::from_scale(DVec2::splat(factor * scale));
        let [overlay, minimap] = &mut self.renderers;
        overlay.render(scene, &target, &View::new(width, height).transform(zoom(1.0)))?;
        let (small, gap) = ((SIZE * scale / 5.0).as_uvec2(), (16.0 * scale) as u32);
        let corner = View::new(small.x, small.y).origin(width.saturating_sub(small.x + gap), gap);
        minimap.render(scene, &target, &corner.transform(zoom(0.2)).background(Color::hex(0x39456B)))?;
        self.queue.present(frame);
        Ok(())
    }

    fn draw_cube(&self, view: &wgpu::TextureView, radians: f32, aspect: f32) {
        self.queue.write_buffer(&self.uniform.0, 0, [radians, aspect].map(f32::to_ne_bytes).as_flattened());
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: 0.09, g: 0.11, b: 0.19, a: 1.0 });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.cube);
        pass.set_bind_group(0, &self.uniform.1, &[]);
        pass.draw(0..4, 0..6);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}

struct Program {
    overlay: Overlay,
    graphics: Option<Graphics>,
    pointer: DVec2,
    degrees: f64,
    is_spinning: bool,
    last_frame: Instant,
    outcome: Result,
}

impl Program {
    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result {
        let Some(graphics) = &mut self.graphics else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = DVec2::new(position.x, position.y) / graphics.window.scale_factor();
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {
                self.is_spinning ^= self.overlay.stage.topmost_at(self.pointer) == Some(self.overlay.dial);
            }
            WindowEvent::RedrawRequested => {
                let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
                self.degrees = (self.degrees + if self.is_spinning { 40.0 * seconds } else { 0.0 }) % 360.0;
                self.overlay.show(self.degrees)?;
                graphics.draw(&self.overlay.stage, self.degrees)?;
                graphics.window.request_redraw();
            }
            _ => {}
        }
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Program {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = Graphics::new(event_loop).map(|graphics| self.graphics = Some(graphics));
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(event_loop, event);
        self.stop_on_error(event_loop, outcome);
    }
}

fn main() -> Result {
    let mut program = Program {
        overlay: Overlay::new()?,
        graphics: None,
        pointer: DVec2::ZERO,
        degrees: 0.0,
        is_spinning: true,
        last_frame: Instant::now(),
        outcome: Ok(()),
    };
    EventLoop::new()?.run_app(&mut program)?;
    program.outcome
}
