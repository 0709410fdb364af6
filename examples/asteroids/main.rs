//! Asteroids. Arrows or A, D and W fly, Space fires, Escape pauses, F fills the screen, and F3 shows what collisions see.

mod art;
mod game;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use game::{FIELD, World};
use silverpoint::Orientation;
use silverpoint::prelude::*;

const STEP_SECONDS: f64 = 1.0 / 60.0;

struct Game {
    world: World,
    best: u32,
    /// The field and all that lies over it.
    screen: ElementId,
    score: ElementId,
    lives: ElementId,
    menu: Option<ElementId>,
}

impl Game {
    fn step(&mut self, ui: &mut Ui<Self>, seconds: f64) -> Result {
        let is_playing = self.world.lives > 0;
        if is_playing && self.menu.is_some() {
            return Ok(());
        }
        self.world.step(ui, seconds)?;
        let World { score, lives, wave, .. } = self.world;
        self.best = self.best.max(score);
        if is_playing {
            ui.edit(self.score)?.text(format!("{score:06}   Wave {wave}"))?;
        }
        if ui.children(self.lives).count() != lives as usize {
            ui.clear(self.lives)?;
            for _ in 0..lives {
                let icon = art::hull().position((12.0, 16.0)).rotation_degrees(-90.0).scale((0.7, 0.7));
                ui.add_to(self.lives, Element::canvas().size((26.0, 28.0)).child(icon))?;
            }
        }
        if is_playing && lives == 0 {
            self.open_menu(ui, "GAME OVER", &format!("Score {score}, best {}", self.best), "Play again")?;
        }
        Ok(())
    }

    fn open_menu(&mut self, ui: &mut Ui<Self>, heading: &str, detail: &str, action: &str) -> Result {
        let line = |text: &str, size, color| {
            Element::text_block(text).font_size(size).fill(color).horizontal_alignment(Align::Center)
        };
        let button = |label, name| controls::button(label).name(name).font_size(16.0).size((220.0, 42.0));
        let column = Element::stack_panel().spacing(12.0).vertical_alignment(Align::Center).children([
            line(heading, 60.0, art::ICE).font_weight(700),
            line(detail, 17.0, art::EMBER).margin((0.0, 0.0, 0.0, 22.0)),
            button(action, "play").accent(),
            button("Quit", "quit"),
            line("← → turn     ↑ thrust     Space fire     Esc pause     F full screen     F3 inspect", 13.0, art::DIM)
                .margin((0.0, 26.0, 0.0, 0.0)),
        ]);
        let menu =
            ui.add_to(self.screen, Element::border().fill(art::SPACE.with_alpha(170)).opacity(0.0).child(column))?;
        ui.animate(menu, Animation::new(Channel::Opacity).to(1.0).seconds(0.25))?;
        self.menu = Some(menu);

        let (play, quit) = (ui.require_in(menu, "play")?, ui.require_in(menu, "quit")?);
        ui.focus(play);
        ui.on(play, On::Click, |game, ui, _| game.play(ui));
        ui.on(quit, On::Click, |_, ui, _| {
            ui.exit();
            Ok(())
        });
        Ok(())
    }

    /// Closes the menu, and starts a game unless one is paused.
    fn play(&mut self, ui: &mut Ui<Self>) -> Result {
        self.menu.take().map_or(Ok(()), |menu| ui.remove(menu))?;
        if self.world.lives == 0 { self.world.start(ui) } else { Ok(()) }
    }
}

fn app(rng: Rng) -> Result<App<Game>> {
    let mut ui = Ui::<Game>::new("Asteroids", FIELD);
    ui.set_theme(Theme::DARK);
    ui.set_background(Color::BLACK);
    // The viewbox fits the field into a window of any size.
    ui.set_root(Element::grid())?;
    let viewbox = ui.add(Element::viewbox())?;
    let screen = ui.add_to(viewbox, Element::grid().size(FIELD).fill(art::SPACE).clip_to_bounds(true))?;
    let field = ui.add_to(screen, Element::canvas())?;
    let corner = |element: Element, side| {
        element.margin((22.0, 16.0)).horizontal_alignment(side).vertical_alignment(Align::Start)
    };
    let score = ui.add_to(
        screen,
        corner(Element::text_block("").font_size(22.0).font_weight(700).fill(art::ICE), Align::Start),
    )?;
    let lives = ui.add_to(screen, corner(Element::stack_panel().orientation(Orientation::Horizontal), Align::End))?;

    let mut game = Game { world: World::new(&mut ui, field, rng)?, best: 0, screen, score, lives, menu: None };
    game.open_menu(&mut ui, "ASTEROIDS", "What you see is what you hit", "Play")?;
    ui.on_fixed_update(STEP_SECONDS, Game::step);
    ui.on_shortcut(Modifiers::NONE, Key::Escape, |game, ui| match game.menu {
        None => game.open_menu(ui, "PAUSED", &format!("Score {}", game.world.score), "Resume"),
        Some(_) if game.world.lives > 0 => game.play(ui),
        Some(_) => Ok(()),
    });
    ui.on_shortcut(Modifiers::NONE, 'f', |_, ui| {
        let is_fullscreen = ui.is_fullscreen();
        ui.set_fullscreen(!is_fullscreen);
        Ok(())
    });
    ui.on_shortcut(Modifiers::NONE, Key::F(3), move |_, ui| {
        ui.inspect(ui.inspected().xor(Some(field)));
        Ok(())
    });
    Ok(App::new(ui, game))
}

fn main() -> Result {
    app(Rng::new())?.run()
}
