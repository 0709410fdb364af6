//! A runner that collides with the level as it is drawn: tiles, slopes and a curved hill, through move-and-slide.
//!
//! The arrows or A and D run, Space or Up jumps, and R starts again.

use silverpoint::Motion;
use silverpoint::prelude::*;

const WINDOW: DVec2 = DVec2::new(960.0, 540.0);
const TILE: f64 = 36.0;
/// `#` is ground, `/` and `\` are slopes, `=` is a ledge, and `o` is a coin.
const LEVEL: [&str; 10] = [
    "                                                            ",
    "                                  o o                       ",
    "            o o                                  o          ",
    "                               o       o        ===         ",
    "     o                                      o               ",
    "    ===    /###\\                           ===        o     ",
    "          /#####\\  o                                 ###    ",
    "         /#######\\                                  ####    ",
    "####################   #######################   ###########",
    "####################   #######################   ###########",
];
const LEVEL_SIZE: DVec2 = DVec2::new(LEVEL[0].len() as f64 * TILE, LEVEL.len() as f64 * TILE);
const GROUND: f64 = 8.0 * TILE;
const HILL: &str = "M900,288 C1060,288 1110,120 1270,120 S1440,288 1560,288 Z";
const START: DVec2 = DVec2::new(90.0, GROUND);

const SOLID: Layers = Layers::layer(1);
const COINS: Layers = Layers::layer(2);

const UP: DVec2 = DVec2::NEG_Y;
const STEEPEST_DEGREES: f64 = 55.0;
const RUN_SPEED: f64 = 280.0;
const ACCELERATION: f64 = 2200.0;
const JUMP_SPEED: f64 = 700.0;
const GRAVITY: f64 = 1800.0;
/// More than the steepest floor drops in one step at full speed.
const SNAP: f64 = 6.0;
/// A jump still counts this long after running off an edge.
const GRACE_SECONDS: f64 = 0.1;

const INK: Color = Color::hex(0x25304A);
const GRASS: Color = Color::hex(0x63B857);

struct Game {
    world: ElementId,
    hero: ElementId,
    face: ElementId,
    coins: ElementId,
    score: ElementId,
    velocity: DVec2,
    seconds_in_air: f64,
}

fn cells() -> impl Iterator<Item = (usize, usize, char)> {
    LEVEL.iter().enumerate().flat_map(|(row, line)| line.chars().enumerate().map(move |(at, cell)| (row, at, cell)))
}

fn corner(row: usize, column: usize) -> DVec2 {
    DVec2::new(column as f64, row as f64) * TILE
}

fn tile((row, column, cell): (usize, usize, char)) -> Option<Element> {
    let soil = Color::hex(if (row + column) % 2 == 0 { 0x9A6B47 } else { 0x916340 });
    let (outline, top) = match cell {
        '#' => (vec![(0.0, 0.0), (TILE, 0.0), (TILE, TILE), (0.0, TILE)], [0.0, 0.0]),
        '/' => (vec![(0.0, TILE), (TILE, 0.0), (TILE, TILE)], [TILE, 0.0]),
        '\\' => (vec![(0.0, 0.0), (TILE, TILE), (0.0, TILE)], [0.0, TILE]),
        '=' => (vec![(0.0, 0.0), (TILE, 0.0), (TILE, 18.0), (0.0, 18.0)], [0.0, 0.0]),
        _ => return None,
    };
    let is_covered = matches!(LEVEL[row - 1].as_bytes()[column], b'#' | b'/' | b'\\');
    let turf = Element::polygon([(0.0, top[0]), (TILE, top[1]), (TILE, top[1] + 9.0), (0.0, top[0] + 9.0)]);
    let tile = Element::canvas().position(corner(row, column)).z_index(-(row as i32));
    Some(
        tile.child(Element::polygon(outline).fill(soil))
            .children((!is_covered).then(|| turf.fill(GRASS).hit_testable(false))),
    )
}

fn terrain() -> Result<Element> {
    let shade = Gradient::linear((0.0, 0.0), (0.0, 1.0)).stop(0.0, Color::hex(0x8BD46E)).stop(1.0, GRASS);
    // Unseen, but a transparent brush still covers its area.
    let wall = |x| Element::rectangle(TILE, 2000.0).position((x, -1000.0)).fill(Color::TRANSPARENT);
    let hill = Element::path(Geometry::parse(HILL)?).fill(shade);
    Ok(Element::canvas().layers(SOLID).children(cells().filter_map(tile)).children([
        hill,
        wall(-TILE),
        wall(LEVEL_SIZE.x),
    ]))
}

fn coin((row, column, cell): (usize, usize, char)) -> Option<Element> {
    let coin =
        Element::ellipse(20.0, 20.0).fill(Color::hex(0xFFD23F)).stroke(Color::hex(0xD99A1B)).stroke_thickness(3.0);
    (cell == 'o').then(|| coin.position(corner(row, column) + 8.0).layers(COINS))
}

fn scenery() -> Element {
    let ridge = |shift: f64, height: f64, color: u32| {
        let peak =
            |step: i32| (f64::from(step) * 170.0 + shift, 270.0 - height * f64::from(step * step * 7 % 5 + 1) / 5.0);
        Element::polygon((-1..22).map(peak).chain([(3600.0, 360.0), (-170.0, 360.0)])).fill(Color::hex(color))
    };
    let cloud = |number: i32| {
        let puff =
            |(x, y, width)| Element::rectangle(width, 26.0).corner_radius(13.0).position((x, y)).fill(Color::WHITE);
        let place = (f64::from(number) * 290.0 + 150.0, f64::from(number * 53 % 90) - 60.0);
        Element::canvas().position(place).children([(0.0, 0.0, 120.0), (26.0, -17.0, 58.0)].map(puff))
    };
    let ridges = [ridge(0.0, 250.0, 0xB4D3EA), ridge(95.0, 140.0, 0x9CC3DC)];
    Element::canvas().hit_testable(false).children((0..12).map(cloud)).children(ridges)
}

fn app() -> Result<App<Game>> {
    let mut ui = Ui::<Game>::new("Platformer", WINDOW);
    ui.set_background(Color::hex(0xCDE9FA));
    let scenery = ui.add(scenery())?;
    let world = ui.add(Element::canvas().child(terrain()?))?;
    let coins = ui.add_to(world, Element::canvas())?;

    // The origin is between the feet.
    let body = Element::rectangle(28.0, 38.0).position((-14.0, -38.0)).corner_radius(11.0);
    let body = body.fill(Color::hex(0xF0594A)).stroke(INK).stroke_thickness(2.0);
    let hero = ui.add_to(world, Element::canvas().child(body))?;
    let eye = |x| {
        let pupil = Element::ellipse(3.5, 5.0).position((3.5, 2.5)).fill(INK);
        Element::canvas().position((x, -30.0)).children([Element::ellipse(8.0, 10.0).fill(Color::WHITE), pupil])
    };
    let face = ui.add_to(hero, Element::canvas().hit_testable(false).children([-6.0, 3.0].map(eye)))?;

    let score = ui.add(Element::text_block("").position((24.0, 16.0)).font_size(24.0).font_weight(700).fill(INK))?;
    let help = Element::text_block("Arrows run, Space jumps, R starts again");
    ui.add(help.position((24.0, 50.0)).font_size(14.0).fill(INK))?;

    ui.on_shortcut(Modifiers::NONE, 'r', Game::start);
    ui.on_fixed_update(1.0 / 120.0, Game::step);
    ui.on_frame(move |game, ui, _| {
        let (view, hero) = (ui.size(), ui.element(game.hero)?.position());
        let scrolled = (hero.x - view.x / 2.0).min(LEVEL_SIZE.x - view.x).max(0.0);
        // Whole pixels keep the seams between tiles unseen.
        ui.edit(game.world)?.position(DVec2::new(-scrolled, view.y - LEVEL_SIZE.y).round())?;
        ui.edit(scenery)?.position((-scrolled * 0.3, view.y - LEVEL_SIZE.y))?;
        Ok(())
    });
    let mut game = Game { world, hero, face, coins, score, velocity: DVec2::ZERO, seconds_in_air: 0.0 };
    game.start(&mut ui)?;
    Ok(App::new(ui, game))
}

impl Game {
    fn start(&mut self, ui: &mut Ui<Self>) -> Result {
        ui.clear(self.coins)?;
        for coin in cells().filter_map(coin) {
            ui.add_to(self.coins, coin)?;
        }
        self.show_score(ui)?;
        self.respawn(ui)
    }

    fn respawn(&mut self, ui: &mut Ui<Self>) -> Result {
        self.velocity = DVec2::ZERO;
        ui.edit(self.hero)?.position(START)?;
        Ok(())
    }

    fn show_score(&self, ui: &mut Ui<Self>) -> Result {
        let words = match ui.children(self.coins).count() {
            0 => "Every coin found!".to_owned(),
            left => format!("Coins to find: {left}"),
        };
        ui.edit(self.score)?.text(words)?;
        Ok(())
    }

    fn step(&mut self, ui: &mut Ui<Self>, seconds: f64) -> Result {
        let held = |arrow, letter: char| f64::from(u8::from(ui.is_key_down(arrow) || ui.is_key_down(letter)));
        let way = held(Key::Right, 'd') - held(Key::Left, 'a');
        let most_change = ACCELERATION * seconds;
        self.velocity.x += (way * RUN_SPEED - self.velocity.x).clamp(-most_change, most_change);
        self.velocity.y += GRAVITY * seconds;
        if [Key::Space, Key::Up].iter().any(|&key| ui.was_key_pressed(key)) && self.seconds_in_air < GRACE_SECONDS {
            (self.velocity.y, self.seconds_in_air) = (-JUMP_SPEED, GRACE_SECONDS);
        }

        let snap = if self.seconds_in_air == 0.0 { SNAP } else { 0.0 };
        let motion = Motion::new(self.velocity * seconds).floor(UP, STEEPEST_DEGREES).snap(snap);
        let slide = ui.move_and_slide(self.hero, motion, SOLID)?;
        if slide.floor().is_some() {
            (self.velocity.y, self.seconds_in_air) = (0.0, 0.0);
        } else {
            (self.velocity, self.seconds_in_air) = (slide.deflect(self.velocity), self.seconds_in_air + seconds);
        }

        if way != 0.0 {
            ui.edit(self.face)?.scale((way, 1.0))?;
        }
        for coin in ui.query().layers(COINS).overlapping(self.hero) {
            ui.remove(coin)?;
            self.show_score(ui)?;
        }
        if ui.element(self.hero)?.position().y > 2.0 * LEVEL_SIZE.y {
            self.respawn(ui)?;
        }
        Ok(())
    }
}

fn main() -> Result {
    app()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing_at(x: f64) -> Result<Harness<Game>> {
        let mut test = Harness::new(app()?)?;
        let hero = test.state.hero;
        test.ui.edit(hero)?.position((x, 0.0))?;
        test.wait(1.0)?;
        Ok(test)
    }

    fn feet(test: &Harness<Game>) -> Result<DVec2> {
        Ok(test.ui.element(test.state.hero)?.position())
    }

    #[test]
    fn running_crosses_tiles_slopes_and_the_hill_without_leaving_the_ground() -> Result {
        for (from, to, top) in [(20.0, 680.0, 5.0 * TILE), (850.0, 1580.0, 120.0)] {
            let (mut test, mut highest) = (standing_at(from)?, GROUND);
            while feet(&test)?.x < to {
                let before = feet(&test)?;
                test.hold(Key::Right, 0.05)?;
                assert!(feet(&test)?.x > before.x && test.state.seconds_in_air == 0.0, "after {before}");
                highest = highest.min(feet(&test)?.y);
            }
            assert!((highest - top).abs() < 0.5 && (feet(&test)?.y - GROUND).abs() < 0.01, "{highest}");
        }
        Ok(())
    }

    #[test]
    fn the_hero_stands_still_on_a_slope_and_on_the_hill() -> Result {
        for x in [370.0, 1100.0] {
            let mut test = standing_at(x)?;
            test.wait(2.0)?;
            assert!((feet(&test)?.x - x).abs() < 1e-6 && feet(&test)?.y < GROUND - 20.0);
        }
        Ok(())
    }

    #[test]
    fn a_jump_reaches_the_ledge_and_its_coin() -> Result {
        let mut test = standing_at(START.x)?;
        let coins = test.ui.children(test.state.coins).count();
        test.key(Key::Space)?;
        test.wait(0.1)?;
        test.hold(Key::Right, 0.4)?;
        test.wait(0.5)?;
        assert!((feet(&test)?.y - 5.0 * TILE).abs() < 0.01, "{}", feet(&test)?);
        assert_eq!(test.ui.children(test.state.coins).count(), coins - 1);
        Ok(())
    }

    #[test]
    fn a_fall_into_a_pit_leads_back_to_the_start() -> Result {
        assert!(feet(&standing_at(21.5 * TILE)?)?.abs_diff_eq(START, 0.01));
        Ok(())
    }
}
