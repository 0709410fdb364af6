//! silverpoint, used as an application would: build a scene, edit it, render it.

use silverpoint_geometry::{DAffine2, DVec2, FillRule, Geometry, LineCap, LineJoin};
use silverpoint_render::{Redraw, Renderer, View};
use silverpoint_scene::backend::{content, parley};
use silverpoint_scene::{Brush, Color, Element, ElementId, Scene};
use vello::kurbo::{BezPath, Cap, Join, PathEl, Point};

use crate::Contestant;
use crate::art::{Art, Frame, HEIGHT, Item, LABEL_ORIGIN, LABEL_SIZE, Motion, Rgba, WIDTH};
use crate::target::{OurTarget, Target};

pub struct Ours {
    target: OurTarget,
    renderer: Renderer,
    redraw: Redraw,
    scene: Scene,
    elements: Vec<ElementId>,
}

impl Ours {
    pub fn new(target: OurTarget, redraw: Redraw) -> Self {
        Self {
            renderer: Renderer::new(&target.device, &target.queue),
            target,
            redraw,
            scene: Scene::new(),
            elements: Vec::new(),
        }
    }
}

impl Contestant for Ours {
    fn name(&self) -> &'static str {
        if self.redraw == Redraw::Everything { "silverpoint" } else { "  changes" }
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn is_peer(&self) -> bool {
        false
    }

    fn is_steady(&self, motion: Motion) -> bool {
        matches!(motion, Motion::Still | Motion::AllMove)
    }

    fn load(&mut self, art: &Art) {
        let Shaper { mut scene, family } = Shaper::new();
        let geometries: Vec<_> = art.paths.iter().map(geometry).collect();
        let mut add = |item: &Item| {
            let mut element = shape(item, &geometries[item.path]);
            if let Some(text) = &item.label {
                element = Element::canvas().children([element, label(&text.text, &family)]);
            }
            let (position, scale) = ((item.pose.position.x, item.pose.position.y), DVec2::splat(item.pose.scale));
            scene.add(element.position(position).rotation_degrees(item.pose.radians.to_degrees()).scale(scale))
        };
        self.elements = art.items.iter().map(|item| add(item).expect("a valid element")).collect();
        self.scene = scene;
    }

    fn draw(&mut self, _: &Art, frame: &Frame) {
        for (index, pose) in &frame.moves {
            let moved = self
                .scene
                .edit(self.elements[*index])
                .and_then(|edit| edit.position((pose.position.x, pose.position.y)));
            moved.and_then(|edit| edit.rotation_degrees(pose.radians.to_degrees())).expect("a valid move");
        }
        let camera = DAffine2::from_cols_array(&frame.camera.as_coeffs());
        let view = View::new(WIDTH, HEIGHT).transform(camera).background(Color::WHITE).redraw(self.redraw);
        self.renderer.render(&self.scene, &self.target.view, &view).expect("a frame");
    }
}

fn geometry(path: &BezPath) -> Geometry {
    let (mut builder, at) = (Geometry::builder(), |point: Point| (point.x, point.y));
    for element in path {
        match element {
            PathEl::MoveTo(point) => builder.move_to(at(point)),
            PathEl::LineTo(end) => builder.line_to(at(end)),
            PathEl::QuadTo(control, end) => builder.quad_to(at(control), at(end)),
            PathEl::CurveTo(first, second, end) => builder.cubic_to(at(first), at(second), at(end)),
            PathEl::ClosePath => builder.close(),
        };
    }
    builder.fill_rule(FillRule::Nonzero).build()
}

fn shape(item: &Item, geometry: &Geometry) -> Element {
    let brush = |[r, g, b, a]: Rgba| Brush::from(Color { r, g, b, a });
    let rule = if item.is_even_odd { FillRule::EvenOdd } else { FillRule::Nonzero };
    let filled = Element::path(geometry.with_fill_rule(rule)).fill(item.fill.map(brush));
    let Some((color, pen)) = &item.stroke else { return filled };
    let cap = match pen.start_cap {
        Cap::Butt => LineCap::Flat,
        Cap::Square => LineCap::Square,
        Cap::Round => LineCap::Round,
    };
    let join = match pen.join {
        Join::Bevel => LineJoin::Bevel,
        Join::Miter => LineJoin::MiterOrBevel,
        Join::Round => LineJoin::Round,
    };
    filled.stroke(brush(*color)).stroke_thickness(pen.width).caps(cap).line_join(join).miter_limit(pen.miter_limit)
}

fn label(text: &str, family: &str) -> Element {
    Element::text_block(text).font_family(family).font_size(LABEL_SIZE.into()).fill(Color::BLACK).position(LABEL_ORIGIN)
}

/// Shapes labels for the peers, so that all draw the same glyphs in the same places.
pub struct Shaper {
    scene: Scene,
    family: String,
}

impl Shaper {
    pub fn new() -> Self {
        let mut scene = Scene::new();
        let family = scene.add_font(dejavu::sans::regular()).expect("a font").remove(0);
        Self { scene, family }
    }

    pub fn shape(&mut self, text: &str) -> Vec<(u32, f32, f32)> {
        let id = self.scene.add(label(text, &self.family)).expect("a valid label");
        let mut glyphs = Vec::new();
        let text = self.scene.get(id).and_then(|element| content(element).text).expect("shaped text");
        let passage = text.passages().next().expect("a label is one passage");
        for item in passage.glyphs.lines().flat_map(|line| line.items()) {
            if let parley::PositionedLayoutItem::GlyphRun(run) = item {
                let (x, y) = (LABEL_ORIGIN.0 as f32, LABEL_ORIGIN.1 as f32);
                glyphs.extend(run.positioned_glyphs().map(|glyph| (glyph.id, glyph.x + x, glyph.y + y)));
            }
        }
        glyphs
    }
}
