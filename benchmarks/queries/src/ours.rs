//! silverpoint, with default settings and through its public API.

use silverpoint_geometry::{DVec2, LineJoin};
use silverpoint_hit::Stage;
use silverpoint_scene::{Animation, Channel, Color, Element, ElementId, Geometry, Layers, Rect, Repeat, StrokeUnits};

use crate::sprite::{HULL, PEN, TAIL_CENTER, TAIL_CORNER, TAIL_HALF_SIZE, WING};
use crate::tasks::{Contestant, Look, rectangle_size};
use crate::workload::{Point, Rock, Workload};

/// In an editor, one rock in this many has a connector, a clipped card and a label beside it.
const DECORATED: usize = 100;
/// A drag makes an undo step of this many moves, and a frame passes in as many.
const MOVES_IN_STEP: usize = 10;

pub struct Ours {
    stage: Stage,
    look: Look,
    ids: Vec<ElementId>,
    hits: Vec<ElementId>,
    pairs: Vec<(ElementId, ElementId)>,
    nudges: usize,
}

fn sprite() -> Element {
    let wing = Geometry::builder().move_to(WING[0]).quad_to(WING[1], WING[2]).close().build();
    let (center, half) = (DVec2::from(TAIL_CENTER), DVec2::from(TAIL_HALF_SIZE));
    let tail = Geometry::rounded_rect(Rect::from_corners(center - half, center + half), [TAIL_CORNER; 2]);
    let outlined = |line| {
        Element::path(line).fill(Color::SILVER).stroke(Color::BLACK).stroke_thickness(PEN).line_join(LineJoin::Round)
    };
    Element::canvas().layers(Layers::POINTER).children([wing, Geometry::ellipse([0.0; 2], HULL), tail].map(outlined))
}

fn make_editor(stage: &mut Stage, rocks: &[Rock]) -> turns::Result {
    for rock in rocks.iter().step_by(DECORATED) {
        let connector = Element::line((0.0, 0.0), (60.0, 25.0)).stroke(Color::BLACK).stroke_units(StrokeUnits::Host);
        let clip = Geometry::rounded_rect(Rect::new(0.0, 0.0, 40.0, 30.0), (5.0, 5.0));
        let card = Element::canvas().clip(clip).child(Element::ellipse(50.0, 40.0).fill(Color::SILVER));
        for element in [connector, card, Element::text_block("Rock")] {
            stage.add(element.position(rock.position))?;
        }
    }
    let spinner = stage.add(Element::rectangle(20.0, 4.0).fill(Color::RED))?;
    stage.animate(spinner, Animation::new(Channel::Rotation).to(360.0).repeat(Repeat::Forever))?;
    let root = stage.root();
    Ok(stage.enable_undo(root)?)
}

impl Ours {
    /// The children of the root among the hits. The root ends the list.
    fn hit_count(&self) -> usize {
        match self.look {
            Look::Sprites => self.hits.iter().filter(|&&hit| self.stage.ancestry(hit).count() == 2).count(),
            _ => self.hits.len().saturating_sub(1),
        }
    }

    fn place(&mut self, index: usize, rock: &Rock) {
        let edit = self.stage.edit(self.ids[index]).and_then(|edit| edit.position(rock.position));
        edit.and_then(|edit| edit.rotation_degrees(rock.radians.to_degrees())).expect("the rock is in the scene");
    }

    fn end_step(&mut self) {
        if self.look == Look::Editor {
            self.stage.end_undo_step();
            self.stage.advance(1.0 / 60.0);
        }
    }
}

impl Contestant for Ours {
    const SKIPS: &[&str] = &[];

    fn new(workload: &Workload, look: Look) -> Self {
        let outlines: Vec<_> = workload.outlines.iter().map(|ring| Geometry::polygon(ring.iter().copied())).collect();
        let (mut stage, sprite) = (Stage::new(), sprite());
        let add = |rock: &Rock| {
            let [width, height] = rectangle_size(rock.outline);
            let shape = match look {
                Look::Rocks | Look::Editor => Element::path(outlines[rock.outline].clone()).fill(Color::GRAY),
                Look::Sprites => sprite.clone(),
                Look::Rectangles => Element::rectangle(width, height).fill(Color::GRAY),
            };
            let shape = shape.position(rock.position).rotation_degrees(rock.radians.to_degrees());
            stage.add(shape.scale([rock.scale; 2])).expect("the workload's numbers are finite")
        };
        let ids = workload.rocks.iter().map(add).collect();
        if look == Look::Editor {
            make_editor(&mut stage, &workload.rocks).expect("the workload's numbers are finite");
        }
        Self { stage, look, ids, hits: Vec::new(), pairs: Vec::new(), nudges: 0 }
    }

    fn pick(&mut self, point: Point) -> usize {
        self.stage.query().elements_at_into(point, &mut self.hits);
        self.hit_count()
    }

    fn marquee(&mut self, [min, max]: [Point; 2]) -> usize {
        self.stage.query().elements_in_into(Rect::from_corners(min, max), &mut self.hits);
        self.hit_count()
    }

    fn overlaps(&self, [a, b]: [usize; 2]) -> bool {
        self.stage.overlaps(self.ids[a], self.ids[b])
    }

    fn nudge(&mut self, index: usize, rock: &Rock) {
        self.place(index, rock);
        self.nudges += 1;
        if self.nudges.is_multiple_of(MOVES_IN_STEP) {
            self.end_step();
        }
    }

    fn frame(&mut self, rocks: &mut [Rock], by_layers: bool) -> usize {
        for (index, rock) in rocks.iter_mut().enumerate() {
            rock.step();
            self.place(index, rock);
        }
        self.end_step();
        if by_layers {
            self.stage.query().pairs_into(Layers::ALL, Layers::ALL, &mut self.pairs);
        } else {
            self.stage.query().pairs_among_into(self.stage.root(), &mut self.pairs);
        }
        self.pairs.len()
    }
}
