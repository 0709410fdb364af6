//! A night of shelling: ground that craters cut away, walkers on it, a lantern with shadows, and time that runs back.
//!
//! A and D walk, Space jumps, the pointer aims and fires, M calls down 500 meteors, and holding R rewinds.

mod art;
mod battle;

use std::collections::VecDeque;

use silverpoint::prelude::*;
use silverpoint::{BlendMode, Camera, Snapshot};

use crate::battle::{Battle, FIELD, GROUND, Orders, WALKERS};

const STEP_SECONDS: f64 = 1.0 / 60.0;
/// Twenty seconds, which rewind at twice the speed.
const KEPT_STEPS: usize = 1200;
const LIGHT_RADIUS: f64 = 420.0;

struct Game {
    battle: Battle,
    past: VecDeque<(Snapshot, Battle)>,
}

impl Game {
    fn step(&mut self, ui: &mut Ui<Self>, seconds: f64) -> Result {
        if ui.is_key_down('r') {
            let first = self.past.len().saturating_sub(2);
            if let Some((snapshot, battle)) = self.past.drain(first..).next() {
                ui.restore(&snapshot)?;
                self.battle = battle;
            }
        } else if !self.battle.is_lost {
            if self.past.len() == KEPT_STEPS {
                self.past.pop_front();
            }
            self.past.push_back((ui.snapshot(), self.battle.clone()));
            let held =
                |arrow, letter: char| f64::from(u8::from(ui.is_key_down(arrow) || ui.is_physical_key_down(letter)));
            let orders = Orders {
                way: held(Key::Right, 'd') - held(Key::Left, 'a'),
                jumps: ui.was_key_pressed(Key::Space) || ui.was_key_pressed(Key::Up),
                aim: ui.pointer_in(self.battle.world),
                fires: ui.is_button_down(PointerButton::Primary),
                calls_meteors: ui.was_key_pressed('m'),
            };
            self.battle.step(ui, orders, seconds)?;
        }
        Ok(())
    }
}

fn app() -> Result<App<Game>> {
    let mut ui = Ui::<Game>::new("Artillery", FIELD.size());
    ui.set_background(art::SKY);
    let world = ui.add(Element::canvas().clip(Geometry::rect(FIELD)).child(art::sky()))?;
    let light =
        ui.add_to(world, Element::path(Geometry::default()).blend_mode(BlendMode::Additive).hit_testable(false))?;
    // The field's edge cuts what is drawn. The walls beyond it must still be met.
    let field = ui.add_to(world, Element::canvas())?;
    let battle = Battle::new(&mut ui, field)?;
    let line = |y: f64, size: f64| {
        Element::text_block("").position((20.0, y)).font_size(size).fill(art::FLAME).hit_testable(false)
    };
    let (score, hint) = (ui.add_to(world, line(14.0, 22.0).font_weight(700))?, ui.add_to(world, line(46.0, 14.0))?);

    ui.interpolate(battle.actors);
    ui.on_fixed_update(STEP_SECONDS, Game::step);
    ui.on_frame(move |Game { battle, .. }, ui, _| {
        Camera::new(world).fit(ui, FIELD, 0.0)?;
        let lantern = ui.element(battle.player.id())?.position() - DVec2::Y * 21.0;
        let reach = Rect::from_corners(lantern, lantern).inflated(LIGHT_RADIUS);
        let lit = ui.query().in_space(field).layers(GROUND | WALKERS).visible_from(lantern, reach);
        ui.edit(light)?.geometry(lit)?.fill(art::glow(lantern, LIGHT_RADIUS))?;
        ui.edit(score)?.text(format!("Walkers {}   Craters {}", battle.score, battle.craters))?;
        let help = "A and D walk, Space jumps, the pointer fires, M calls meteors, R rewinds";
        ui.edit(hint)?.text(if battle.is_lost { "Caught! Hold R to rewind." } else { help })?;
        Ok(())
    });
    Ok(App::new(ui, Game { battle, past: VecDeque::new() }))
}

fn main() -> Result {
    app()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn meteors_cut_500_craters_and_a_rewind_takes_them_all_back() -> Result {
        let mut test = Harness::new(app()?)?;
        test.wait(0.5)?;
        let ground_at = |test: &Harness<Game>, x: f64| {
            test.ui.query().layers(GROUND).cast_ray((x, 250.0), (x, 600.0)).map(|it| it.point)
        };
        let before = ground_at(&test, 400.0);
        test.key('m')?;
        test.wait(0.1)?;
        while test.state.battle.craters < 500 {
            test.state.battle.is_lost = false;
            test.wait(STEP_SECONDS)?;
        }
        assert!(ground_at(&test, 400.0).zip(before).is_some_and(|(now, before)| now.y > before.y + 5.0));
        test.hold('r', 7.0)?;
        assert_eq!((test.state.battle.craters, ground_at(&test, 400.0)), (0, before));
        Ok(())
    }

    #[test]
    fn a_player_who_stands_still_is_caught_and_can_rewind() -> Result {
        let mut test = Harness::new(app()?)?;
        test.wait(15.0)?;
        assert!(test.state.battle.is_lost);
        test.hold('r', 1.0)?;
        assert!(!test.state.battle.is_lost);
        Ok(())
    }
}
