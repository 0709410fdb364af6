//! A runner that collides with the level as it is drawn: a tile map, a curved hill, lifts and one-way ledges.
//!
//! The arrows or A and D run, Space or Up jumps, Down drops from a ledge, and R starts again.

use silverpoint::prelude::*;
use silverpoint::{Camera, Character, Repeat, Snapshot, TileSet};

const WINDOW: DVec2 = DVec2::new(960.0, 540.0);
const TILE: f64 = 36.0;
/// `#` is turf, `%` soil, `/` and `\` are slopes, `=` is a ledge, and `o` is a coin.
const LEVEL: [&str; 10] = [
    "                                                            ",
    "                                  o o                       ",
    "            o o                                  o          ",
    "                               o       o        ===         ",
    "     o                                      o               ",
    "    ===    /###\\                           ===        o     ",
    "          /%%%%%\\  o                                 ###    ",
    "         /%%%%%%%\\                                  #%%%    ",
    "#########%%%%%%%%%##   #######################      %%%%####",
    "%%%%%%%%%%%%%%%%%%%%   %%%%%%%%%%%%%%%%%%%%%%%      %%%%%%%%",
];
const EDGES: Rect = Rect { min: DVec2::new(0.0, -900.0), max: DVec2::new(60.0 * TILE, 10.0 * TILE) };
const HILL: &str = "M900,288 C1060,288 1110,120 1270,120 S1440,288 1560,288 Z";
const START: DVec2 = DVec2::new(90.0, 8.0 * TILE);

const SOLID: Layers = Layers::layer(1);
const LEDGES: Layers = Layers::layer(2);
const COINS: Layers = Layers::layer(3);
const INK: Color = Color::hex(0x25304A);
const GRASS: Color = Color::hex(0x63B857);

struct Game {
    hero: Character,
    coins: ElementId,
    start: (Snapshot, Character),
}

fn tiles() -> Result<TileSet> {
    let band = |[left, right]: [f64; 2], [down_left, down_right]: [f64; 2]| {
        Element::polygon([(0.0, left), (TILE, right), (TILE, down_right), (0.0, down_left)])
    };
    // Soil reaches into the row below, and so leaves room there for the grass of a slope.
    let soil = |top: [f64; 2]| band(top.map(|y| y + 9.0), [TILE + 9.0; 2]).fill(Color::hex(0x9A6B47));
    let turf = |top: [f64; 2]| Element::canvas().children([soil(top), band(top, top.map(|y| y + 9.0)).fill(GRASS)]);
    let ledge = Element::rectangle(TILE, 10.0).fill(Color::hex(0xB98555)).layers(LEDGES);
    Ok(TileSet::new((TILE, TILE), [turf([0.0; 2]), soil([0.0; 2]), turf([TILE, 0.0]), turf([0.0, TILE]), ledge])?)
}

fn terrain() -> Result<Element> {
    let map = tiles()?.map(LEVEL.map(|row| row.chars().map(|cell| "#%/\\=".find(cell))))?;
    let shade = Gradient::linear((0.0, 0.0), (0.0, 1.0)).stop(0.0, Color::hex(0x8BD46E)).stop(1.0, GRASS);
    // Unseen, but a transparent brush still covers its area.
    let wall = |x| Element::rectangle(TILE, 2000.0).position((x, -1000.0)).fill(Color::TRANSPARENT);
    let hill = Element::path(Geometry::parse(HILL)?).fill(shade);
    Ok(Element::canvas().layers(SOLID).children([map, hill, wall(-TILE), wall(EDGES.max.x)]))
}

fn coins() -> Element {
    let coin =
        Element::ellipse(20.0, 20.0).fill(Color::hex(0xFFD23F)).stroke(Color::hex(0xD99A1B)).stroke_thickness(3.0);
    let cells = (0..)
        .zip(LEVEL)
        .flat_map(|(row, line)| line.match_indices('o').map(move |(at, _)| (at as f64, f64::from(row))));
    Element::canvas().children(cells.map(|cell| coin.clone().position(DVec2::from(cell) * TILE + 8.0).layers(COINS)))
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
    let (scenery, world) = (ui.add(scenery())?, ui.add(Element::canvas().child(terrain()?))?);
    let (coins, movers) = (ui.add_to(world, coins())?, ui.add_to(world, Element::canvas())?);
    for (from, to) in [((738.0, 288.0), (738.0, 90.0)), ((1660.0, 288.0), (1796.0, 288.0))] {
        let lift = Element::rectangle(72.0, 12.0).corner_radius(4.0).fill(INK).position(from).layers(SOLID);
        let (lift, ride) =
            (ui.add_to(movers, lift)?, Animation::new(Channel::Position).to(DVec2::from(to)).seconds(2.5));
        ui.animate(lift, ride.easing(Easing::SMOOTH).auto_reverse().repeat(Repeat::Forever))?;
    }

    // The origin is between the feet.
    let body = Element::rectangle(28.0, 38.0).position((-14.0, -38.0)).corner_radius(11.0);
    let body = body.fill(Color::hex(0xF0594A)).stroke(INK).stroke_thickness(2.0);
    let eye = |x| Element::ellipse(5.0, 9.0).position((x, -29.0)).fill(INK).hit_testable(false);
    let hero = ui.add_to(movers, Element::canvas().position(START).child(body).children([-2.0, 6.0].map(eye)))?;
    let hero = Character::new(hero, SOLID).world(world).one_way(LEDGES).gravity(1800.0).steepest_degrees(55.0);
    let score = ui.add(Element::text_block("").position((24.0, 16.0)).font_size(24.0).font_weight(700).fill(INK))?;
    let help = Element::text_block("Arrows run, Space jumps, Down drops, R starts again");
    ui.add(help.position((24.0, 50.0)).font_size(14.0).fill(INK))?;

    let camera = Camera::new(world).view_limits(EDGES);
    ui.interpolate(movers);
    ui.on_fixed_update(1.0 / 120.0, Game::step);
    ui.on_frame(move |game, ui, seconds| {
        let feet = ui.element(game.hero.id())?.position();
        camera.follow(ui, feet, seconds)?;
        let scrolled = ui.local_to_host(world)?.translation;
        ui.edit(scenery)?.position(scrolled * DVec2::new(0.3, 1.0))?;
        let left = ui.children(coins).count();
        ui.edit(score)?.text(if left == 0 {
            "Every coin found!".to_owned()
        } else {
            format!("Coins to find: {left}")
        })?;
        Ok(())
    });
    let start = (ui.snapshot(), hero.clone());
    Ok(App::new(ui, Game { hero, coins, start }))
}

impl Game {
    fn step(&mut self, ui: &mut Ui<Self>, seconds: f64) -> Result {
        let (hero, id) = (&mut self.hero, self.start.1.id());
        if ui.was_key_pressed('r') {
            ui.restore(&self.start.0)?;
            *hero = self.start.1.clone();
        }
        let held = |arrow, letter: char| f64::from(u8::from(ui.is_key_down(arrow) || ui.is_physical_key_down(letter)));
        let (way, speed) = (held(Key::Right, 'd') - held(Key::Left, 'a'), hero.velocity().x);
        hero.walk(speed + (way * 280.0 - speed).clamp(-2200.0 * seconds, 2200.0 * seconds));
        // A jump still counts for a moment after running off an edge.
        if [Key::Space, Key::Up].iter().any(|&key| ui.was_key_pressed(key)) && hero.seconds_in_air() < 0.1 {
            hero.jump(700.0);
        } else if ui.was_key_pressed(Key::Down) {
            hero.drop_through();
        }
        hero.step(ui, seconds)?;

        if way != 0.0 {
            ui.edit(id)?.scale((way, 1.0))?;
        }
        for coin in ui.query().within(self.coins).overlapping(id) {
            ui.remove(coin)?;
        }
        if hero.is_crushed() || ui.element(id)?.position().y > 2.0 * EDGES.max.y {
            ui.edit(id)?.position(START)?;
            ui.skip_interpolation(id);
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

    const GROUND: f64 = START.y;

    fn standing_at(x: f64) -> Result<Harness<Game>> {
        let mut test = Harness::new(app()?)?;
        let hero = test.state.hero.id();
        test.ui.edit(hero)?.position((x, 0.0))?;
        test.wait(1.0)?;
        Ok(test)
    }

    fn feet(test: &Harness<Game>) -> Result<DVec2> {
        Ok(test.ui.element(test.state.hero.id())?.position())
    }

    #[test]
    fn running_crosses_tiles_slopes_and_the_hill_without_leaving_the_ground() -> Result {
        for (from, to, top) in [(20.0, 680.0, 5.0 * TILE), (850.0, 1580.0, 120.0)] {
            let (mut test, mut highest) = (standing_at(from)?, GROUND);
            while feet(&test)?.x < to {
                let before = feet(&test)?;
                test.hold(Key::Right, 0.05)?;
                assert!(feet(&test)?.x > before.x && test.state.hero.seconds_in_air() == 0.0, "after {before}");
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
    fn the_mountains_follow_the_camera_more_slowly_than_the_level() -> Result {
        let test = standing_at(1100.0)?;
        let mut layers = test.ui.children(test.ui.root()).map(|layer| test.ui.local_to_host(layer));
        let [scenery, world] = [layers.next().ok_or("no scenery")??, layers.next().ok_or("no world")??];
        assert!(world.translation.x < -400.0 && scenery.translation == world.translation * DVec2::new(0.3, 1.0));
        Ok(())
    }

    #[test]
    fn a_lift_carries_the_hero_up() -> Result {
        let mut test = standing_at(774.0)?;
        test.wait(1.5)?;
        assert!(feet(&test)?.abs_diff_eq(DVec2::new(774.0, 90.0), 0.1), "{}", feet(&test)?);
        Ok(())
    }

    #[test]
    fn a_fall_into_a_pit_leads_back_to_the_start() -> Result {
        assert!(feet(&standing_at(51.5 * TILE)?)?.abs_diff_eq(START, 0.01));
        Ok(())
    }
}
