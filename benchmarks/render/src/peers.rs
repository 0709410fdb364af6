//! vello, vello_gpu and femtovg. Each gets culled items, shaped text and paths made once, and keeps what it can.

use std::sync::Arc;

use vello::kurbo::{Affine, Cap, Join, PathEl};
use vello::peniko::{Blob, Color, Fill, FontData};

use crate::Contestant;
use crate::art::{Art, Frame, HEIGHT, Item, LABEL_SIZE, Rgba, WIDTH};
use crate::culler::{Change, Culler};
use crate::target::{PeerTarget, Target};

fn font() -> FontData {
    FontData::new(Blob::new(Arc::new(dejavu::sans::regular())), 0)
}

fn color([r, g, b, a]: Rgba) -> Color {
    Color::from_rgba8(r, g, b, a)
}

fn rule(item: &Item) -> Fill {
    if item.is_even_odd { Fill::EvenOdd } else { Fill::NonZero }
}

/// Keeps the encoded items, and appends them under the camera only when that has moved.
pub struct Vello {
    target: PeerTarget,
    renderer: vello::Renderer,
    font: FontData,
    culler: Culler,
    /// The items near the view, under the camera that they were encoded with.
    items: (vello::Scene, Affine),
    /// Those under the present camera, if it differs.
    moved: vello::Scene,
}

impl Vello {
    pub fn new(target: PeerTarget) -> Self {
        let options =
            vello::RendererOptions { antialiasing_support: vello::AaSupport::area_only(), ..Default::default() };
        let renderer = vello::Renderer::new(&target.device, options).expect("vello");
        Self {
            target,
            renderer,
            font: font(),
            culler: Culler::default(),
            items: Default::default(),
            moved: Default::default(),
        }
    }
}

impl Contestant for Vello {
    fn name(&self) -> &'static str {
        "vello"
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn load(&mut self, art: &Art) {
        self.culler = Culler::new(art);
    }

    fn draw(&mut self, art: &Art, frame: &Frame) {
        let (change, (scene, encoded_for)) = (self.culler.follow(frame), &mut self.items);
        if change == Change::Items {
            scene.reset();
            *encoded_for = frame.camera;
            for &index in self.culler.near() {
                let (item, matrix) = (&art.items[index], frame.camera * self.culler.matrices[index]);
                if let Some(fill) = item.fill {
                    scene.fill(rule(item), matrix, color(fill), None, &art.paths[item.path]);
                }
                if let Some((stroke, pen)) = &item.stroke {
                    scene.stroke(pen, matrix, color(*stroke), None, &art.paths[item.path]);
                }
                if let Some(label) = &item.label {
                    let glyphs = label.glyphs.iter().map(|&(id, x, y)| vello::Glyph { id, x, y });
                    scene.draw_glyphs(&self.font).font_size(LABEL_SIZE).transform(matrix).draw(Fill::NonZero, glyphs);
                }
            }
        } else if change == Change::Camera {
            self.moved.reset();
            self.moved.append(scene, Some(frame.camera * encoded_for.inverse()));
        }
        let scene = if frame.camera == *encoded_for { scene } else { &self.moved };
        let antialiasing_method = vello::AaConfig::Area;
        let params =
            vello::RenderParams { base_color: Color::WHITE, width: WIDTH, height: HEIGHT, antialiasing_method };
        let PeerTarget { device, queue, view, .. } = &self.target;
        self.renderer.render_to_texture(device, queue, scene, view, &params).expect("a frame");
    }
}

/// Keeps its scene, which is in pixels, while nothing in view changes. It has a depth buffer against overdraw.
pub struct VelloGpu {
    target: PeerTarget,
    renderer: (vello_gpu::Renderer, vello_gpu::Resources),
    depth: peer_wgpu::TextureView,
    font: FontData,
    culler: Culler,
    scene: vello_gpu::Scene,
}

impl VelloGpu {
    const SIZE: vello_gpu::RenderSize = vello_gpu::RenderSize { width: WIDTH as u16, height: HEIGHT as u16 };

    pub fn new(target: PeerTarget) -> Self {
        let vello_gpu::RenderSize { width, height } = Self::SIZE;
        let config = vello_gpu::RenderTargetConfig { format: target.view.texture().format(), width, height };
        Self {
            renderer: vello_gpu::Renderer::new(&target.device, &config),
            depth: vello_gpu::Renderer::create_depth_texture_view(&target.device, &Self::SIZE),
            target,
            font: font(),
            culler: Culler::default(),
            scene: vello_gpu::Scene::new(width, height),
        }
    }
}

impl Contestant for VelloGpu {
    fn name(&self) -> &'static str {
        "vello_gpu"
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn load(&mut self, art: &Art) {
        self.culler = Culler::new(art);
    }

    fn draw(&mut self, art: &Art, frame: &Frame) {
        let (scene, (renderer, resources)) = (&mut self.scene, &mut self.renderer);
        if self.culler.follow(frame) != Change::Nothing {
            scene.reset();
            for index in self.culler.in_view() {
                let item = &art.items[index];
                scene.set_transform(frame.camera * self.culler.matrices[index]);
                if let Some(fill) = item.fill {
                    scene.set_fill_rule(rule(item));
                    scene.set_paint(color(fill));
                    scene.fill_path(&art.paths[item.path]);
                }
                if let Some((stroke, pen)) = &item.stroke {
                    scene.set_stroke(pen.clone());
                    scene.set_paint(color(*stroke));
                    scene.stroke_path(&art.paths[item.path]);
                }
                if let Some(label) = &item.label {
                    let glyphs = label.glyphs.iter().map(|&(id, x, y)| glifo::Glyph { id, x, y });
                    scene.set_paint(Color::BLACK);
                    scene
                        .glyph_run(resources, &self.font)
                        .font_size(LABEL_SIZE)
                        .hint(false)
                        .fill_glyphs(glyphs)
                        .expect("glyphs");
                }
            }
        }
        let PeerTarget { device, queue, view, .. } = &self.target;
        let mut encoder = device.create_command_encoder(&Default::default());
        let clear = vello_gpu::TargetInit::Clear(vello_gpu::ClearSettings::Viewport { color: Color::WHITE });
        let (depth, textures) = (Some(&self.depth), &Default::default());
        renderer
            .render(scene, resources, device, queue, &mut encoder, &Self::SIZE, view, depth, textures, clear)
            .expect("a frame");
        queue.submit([encoder.finish()]);
    }
}

/// Has a path for each item, since a path keeps its flattening for as long as its transform stays the same.
pub struct Femtovg {
    target: PeerTarget,
    canvas: femtovg::Canvas<femtovg::renderer::WGPURenderer>,
    font: femtovg::FontId,
    culler: Culler,
    paths: Vec<femtovg::Path>,
}

impl Femtovg {
    pub fn new(target: PeerTarget) -> Self {
        let renderer = femtovg::renderer::WGPURenderer::new(target.device.clone(), target.queue.clone());
        let mut canvas = femtovg::Canvas::new(renderer).expect("femtovg");
        let font = canvas.add_font_mem(dejavu::sans::regular()).expect("a font");
        Self { target, canvas, font, culler: Culler::default(), paths: Vec::new() }
    }
}

impl Contestant for Femtovg {
    fn name(&self) -> &'static str {
        "femtovg"
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn load(&mut self, art: &Art) {
        let convert = |item: &Item| {
            let mut path = femtovg::Path::new();
            for element in &art.paths[item.path] {
                match element {
                    PathEl::MoveTo(a) => path.move_to(a.x as f32, a.y as f32),
                    PathEl::LineTo(a) => path.line_to(a.x as f32, a.y as f32),
                    PathEl::QuadTo(a, b) => path.quad_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32),
                    PathEl::CurveTo(a, b, c) => {
                        path.bezier_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, c.x as f32, c.y as f32);
                    }
                    PathEl::ClosePath => path.close(),
                }
            }
            path
        };
        (self.culler, self.paths) = (Culler::new(art), art.items.iter().map(convert).collect());
    }

    fn draw(&mut self, art: &Art, frame: &Frame) {
        use femtovg::{FillRule, LineCap, LineJoin};
        let paint = |[r, g, b, a]: Rgba| femtovg::Paint::color(femtovg::Color::rgba(r, g, b, a));
        let canvas = &mut self.canvas;
        self.culler.follow(frame);
        canvas.set_size(WIDTH, HEIGHT, 1.0);
        canvas.clear_rect(0, 0, WIDTH, HEIGHT, femtovg::Color::white());
        for index in self.culler.in_view() {
            let (item, matrix) = (&art.items[index], frame.camera * self.culler.matrices[index]);
            canvas.reset_transform();
            canvas.set_transform(&femtovg::Transform2D(matrix.as_coeffs().map(|value| value as f32)));
            if let Some(fill) = item.fill {
                let rule = if item.is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
                canvas.fill_path(&self.paths[index], &paint(fill).with_fill_rule(rule));
            }
            if let Some((stroke, pen)) = &item.stroke {
                let cap = match pen.start_cap {
                    Cap::Butt => LineCap::Butt,
                    Cap::Square => LineCap::Square,
                    Cap::Round => LineCap::Round,
                };
                let join = match pen.join {
                    Join::Bevel => LineJoin::Bevel,
                    Join::Miter => LineJoin::Miter,
                    Join::Round => LineJoin::Round,
                };
                let line = paint(*stroke).with_line_width(pen.width as f32).with_line_cap(cap).with_line_join(join);
                // Without the stencil, which an opaque stroke does not need, it takes one draw and not three.
                let line = line.with_miter_limit(pen.miter_limit as f32).with_stencil_strokes(stroke[3] < 255);
                canvas.stroke_path(&self.paths[index], &line);
            }
            if let Some(label) = &item.label {
                let glyphs =
                    label.glyphs.iter().map(|&(id, x, y)| femtovg::PositionedGlyph { x, y, glyph_id: id as u16 });
                canvas
                    .fill_glyph_run(self.font, &[], glyphs, &paint([0, 0, 0, 255]).with_font_size(LABEL_SIZE))
                    .expect("glyphs");
            }
        }
        self.target.queue.submit(canvas.flush_to_output(self.target.view.texture()));
    }
}
