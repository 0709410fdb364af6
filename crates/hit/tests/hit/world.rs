//! Random scenes and random edits.

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Geometry, Layers, Rect, Transform, Visibility};

pub(crate) struct World {
    pub(crate) stage: Stage,
    pub(crate) rng: Rng,
    /// Elements lie within about this much of the origin.
    pub(crate) side: f64,
}

/// The seeds of a property test. `SILVERPOINT_FUZZ_CASES` asks for more.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SILVERPOINT_FUZZ_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(usual)
}

impl World {
    pub(crate) fn new(seed: u64, side: f64) -> Self {
        Self { stage: Stage::new(), rng: Rng::with_seed(seed), side }
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.rng.f64() * (high - low)
    }

    pub(crate) fn offset(&mut self, reach: f64) -> DVec2 {
        DVec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub(crate) fn point(&mut self) -> DVec2 {
        self.offset(self.side)
    }

    pub(crate) fn star(&mut self, radius: f64) -> Geometry {
        let count = self.rng.u32(3..12);
        let corner = |index| DVec2::from_angle(f64::from(index) / f64::from(count) * std::f64::consts::TAU);
        Geometry::polygon((0..count).map(|index| corner(index) * self.between(0.3, 1.0) * radius).collect::<Vec<_>>())
    }

    pub(crate) fn layers(&mut self) -> Layers {
        Layers::from_bits(self.rng.u32(0..8))
    }

    pub(crate) fn shape(&mut self) -> Element {
        let size = self.between(5.0, 40.0);
        let shape = match self.rng.u32(0..8) {
            0 => Element::rectangle(size, self.between(1.0, 30.0)).fill(Color::RED),
            1 => Element::ellipse(size, self.between(5.0, 30.0)).fill(Color::RED),
            2 => Element::rectangle(size + 9.0, 30.0).stroke(Color::RED).stroke_thickness(3.0),
            3 => Element::line(DVec2::ZERO, self.offset(size)).stroke(Color::RED),
            4 => Element::path(self.star(size)).fill(Color::RED).stroke(Color::BLUE),
            _ => Element::path(self.star(size)).fill(Color::RED),
        };
        shape.rotation_degrees(self.between(0.0, 360.0))
    }

    /// A shape or a group of them, perhaps clipped, skewed or mirrored, about the origin.
    pub(crate) fn sprite(&mut self) -> Element {
        let mut sprite = match self.rng.u32(0..8) {
            0 | 1 => (0..self.rng.u32(1..4))
                .fold(Element::canvas(), |group, _| group.child(self.sprite().position(self.offset(25.0)))),
            2 if self.rng.bool() => Element::stack_panel().fill(Color::RED).child(self.shape()).child(self.shape()),
            _ => self.shape(),
        };
        if self.rng.u32(0..8) == 0 {
            sprite = sprite.clip(self.star(40.0));
        }
        if self.rng.u32(0..5) == 0 {
            sprite = sprite.transform(self.distortion());
        }
        sprite
    }

    fn distortion(&mut self) -> Transform {
        let (across, down) = (DVec2::X + self.offset(0.45), DVec2::Y + self.offset(0.45));
        DAffine2::from_cols(if self.rng.bool() { across } else { -across }, down, self.offset(5.0)).into()
    }

    pub(crate) fn any_element(&mut self) -> ElementId {
        self.stage.subtree(self.stage.root()).nth(self.rng.usize(0..self.stage.element_count())).unwrap()
    }

    pub(crate) fn add(&mut self) -> ElementId {
        let (sprite, position) = (self.sprite(), self.point());
        let layers = (self.rng.u32(0..3) == 0).then(|| self.layers());
        self.stage.add(sprite.position(position).layers(layers)).unwrap()
    }

    /// A line or a curve across much of the scene, alone or in a group with its arrowhead.
    pub(crate) fn add_connector(&mut self) -> ElementId {
        let (from, bend, to) = (self.point(), self.point(), self.point());
        let curve = Geometry::builder().move_to(from).quad_to(bend, to).build();
        let line =
            if self.rng.u32(0..4) == 0 { Element::path(curve) } else { Element::line(from, to) }.stroke(Color::RED);
        let arrow = Element::canvas().child(line.clone()).child(self.shape().position(to));
        self.stage.add(if self.rng.bool() { line } else { arrow }).unwrap()
    }

    /// Some edit, which the scene may refuse.
    pub(crate) fn edit(&mut self) {
        let (id, other, point, step) = (self.any_element(), self.any_element(), self.point(), self.offset(4.0));
        let (sprite, star, layers, distortion) = (self.sprite(), self.star(60.0), self.layers(), self.distortion());
        let (choice, roll) = (self.rng.u32(0..22), self.rng.u32(0..6));
        let stage = &mut self.stage;
        let is_root = id == stage.root();
        let _ = match choice {
            0 => stage.add_to(id, sprite.position(step * 8.0)).map(drop),
            1 | 2 => stage.add(sprite.position(point)).map(drop),
            3 | 4 => stage.remove(id),
            5 => stage.reparent(id, other),
            6 => stage.move_behind(id, other),
            7 => stage.bring_to_front(id),
            8 => stage.duplicate(id).map(drop),
            9 => {
                _ = if roll < 4 { stage.undo() } else { stage.redo() };
                Ok(())
            }
            _ => stage
                .edit(id)
                .and_then(|edit| match choice {
                    10 => edit.position(point),
                    11 => edit.rotation_degrees(point.x),
                    12 => edit.z_index(roll as i32 - 3),
                    13 if !is_root => edit.clip((roll < 3).then_some(star)),
                    14 => edit.layers((roll < 4 && !is_root).then_some(layers)),
                    15 if !is_root => edit.hit_testable(roll > 1),
                    16 if !is_root => {
                        edit.visibility(if roll > 1 { Visibility::Visible } else { Visibility::Collapsed })
                    }
                    17 if !is_root => edit.scale((f64::from(roll) / 3.0, 1.0)),
                    18 => edit.transform(distortion),
                    19 if roll < 3 => edit.geometry(star),
                    19 if !is_root => edit.size(step.abs() * 10.0)?.clip_to_bounds(roll == 3),
                    20 if !is_root => edit.fill((roll > 1).then_some(Color::RED.into())),
                    _ => edit.move_by(step),
                })
                .map(drop),
        };
    }

    pub(crate) fn move_all(&mut self, reach: f64) {
        for id in self.stage.children(self.stage.root()).collect::<Vec<_>>() {
            let step = self.offset(reach);
            self.stage.edit(id).and_then(|edit| edit.move_by(step)).unwrap();
        }
    }

    pub(crate) fn rect(&mut self) -> Rect {
        let corner = self.point();
        Rect::from_corners(corner, corner + self.offset(self.side / 2.0))
    }
}
