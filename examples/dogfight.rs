//! Planes whose smoke never collides, and a boss that collides at the size at which it is drawn.
//!
//! The pointer flies the blue plane. Space switches between the cheap test, on layout boxes, and the exact one.

use silverpoint::prelude::*;
use silverpoint::{Repeat, StrokeUnits};

const WINDOW: DVec2 = DVec2::new(900.0, 600.0);
const PLANE: DVec2 = DVec2::new(84.0, 96.0);
const AIRFRAME: &str = "M84,48 C84,44 76,41 64,41 L60,8 C59,-2 46,-2 44,8 L40,42 L15,45 L11,30 C9,25 2,26 2,31 L0,48 \
                        L2,65 C2,70 9,71 11,66 L15,51 L40,54 L44,88 C46,98 59,98 60,88 L64,55 C76,55 84,52 84,48 Z";
const INK: Color = Color::hex(0x1C2B3F);

struct Dogfight {
    player: ElementId,
    enemies: Vec<ElementId>,
    is_exact: bool,
}

/// A canvas as large as the airframe, which faces right.
fn plane(color: Color) -> Result<Element> {
    let puff = |age: u8| {
        let size = 12.0 + 3.5 * f64::from(age);
        let middle = DVec2::new(-12.0 - 15.0 * f64::from(age), PLANE.y / 2.0 + f64::from(age % 2) * 4.0 - 2.0);
        Element::ellipse(size, size).position(middle - size / 2.0).fill(Color::WHITE.with_alpha(200 - 22 * age))
    };
    let roundel = |y| Element::ellipse(11.0, 11.0).position((46.5, y)).fill(Color::WHITE).stroke(INK);
    let layout_box = Element::rectangle(PLANE.x, PLANE.y).stroke(INK.with_alpha(90)).stroke_units(StrokeUnits::Host);
    Ok(Element::canvas().size(PLANE).transform_origin((0.5, 0.5)).children([
        // The trail hangs outside the canvas, which does not clip it.
        Element::canvas().children((0..8).map(puff)).hit_testable(false),
        layout_box.dashes([4.0, 4.0]).hit_testable(false),
        Element::path(Geometry::parse(AIRFRAME)?)
            .fill(color)
            .stroke(INK)
            .stroke_thickness(1.5)
            .line_join(LineJoin::Round),
        Element::ellipse(17.0, 8.0).position((54.0, 44.0)).fill(Color::hex(0xD5F0FF)).stroke(INK),
        roundel(12.0),
        roundel(73.0),
    ]))
}

fn app() -> Result<App<Dogfight>> {
    let mut ui = Ui::<Dogfight>::new("Dogfight", WINDOW);
    ui.set_background(Color::hex(0x8CC4EA));

    let boss = ui.add(plane(Color::hex(0x4A4063))?.position((560.0, 250.0)).rotation_degrees(200.0))?;
    let zoom = Animation::new(Channel::Scale).from((1.0, 1.0)).to((3.0, 3.0)).seconds(3.0).easing(Easing::SMOOTH);
    ui.animate(boss, zoom.auto_reverse().repeat(Repeat::Forever))?;
    let mut enemies = vec![boss];
    for (y, seconds) in [(90.0, 9.0), (470.0, 12.0)] {
        let fighter = ui.add(plane(Color::hex(0xD9534A))?.position((0.0, y)).rotation_degrees(180.0))?;
        ui.animate(
            fighter,
            Animation::new(Channel::Left).from(WINDOW.x).to(-250.0).seconds(seconds).repeat(Repeat::Forever),
        )?;
        enemies.push(fighter);
    }
    let player = ui.add(plane(Color::hex(0x2F6FD0))?.position((170.0, 260.0)))?;
    let verdict = ui.add(Element::text_block("").position((24.0, 16.0)).font_size(28.0).font_weight(700))?;
    let mode = ui.add(Element::text_block("").position((24.0, 54.0)).font_size(15.0).fill(INK))?;

    ui.on_shortcut(Modifiers::NONE, Key::Space, |game, _| {
        game.is_exact = !game.is_exact;
        Ok(())
    });
    ui.on_frame(move |game, ui, _| {
        if let Some(pointer) = ui.pointer() {
            ui.edit(game.player)?.position(pointer - PLANE / 2.0)?;
        }
        let touches = |&enemy: &ElementId| {
            if game.is_exact { ui.overlaps(game.player, enemy) } else { ui.boxes_overlap(game.player, enemy) }
        };
        let (words, color) =
            if game.enemies.iter().any(touches) { ("Collision!", Color::hex(0xB3170C)) } else { ("No collision", INK) };
        let test = if game.is_exact { "Exact test" } else { "Box test" };
        ui.edit(verdict)?.text(words)?.fill(color)?;
        ui.edit(mode)?.text(format!("{test}. Space switches."))?;
        ui.set_title(format!("{words} ({test})"));
        Ok(())
    });
    Ok(App::new(ui, Dogfight { player, enemies, is_exact: true }))
}

fn main() -> Result {
    app()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The title after a frame in which the player is at that point of the boss's own coordinates.
    fn title_at(test: &mut Harness<Dogfight>, point: (f64, f64)) -> Result<String> {
        let point = test.ui.local_to_host(test.state.enemies[0])?.transform_point2(point.into());
        test.move_to(point)?;
        test.advance(0.0)?;
        Ok(test.ui.title().to_owned())
    }

    #[test]
    fn smoke_never_collides() -> Result {
        assert_eq!(title_at(&mut Harness::new(app()?)?, (-90.0, 48.0))?, "No collision (Exact test)");
        Ok(())
    }

    #[test]
    fn the_box_test_reports_a_near_miss_that_the_exact_one_does_not() -> Result {
        let mut test = Harness::new(app()?)?;
        assert_eq!(title_at(&mut test, (110.0, -18.0))?, "No collision (Exact test)");
        test.key(Key::Space)?;
        assert_eq!(title_at(&mut test, (110.0, -18.0))?, "Collision! (Box test)");
        Ok(())
    }

    #[test]
    fn the_boss_collides_at_the_size_at_which_it_is_drawn() -> Result {
        let mut test = Harness::new(app()?)?;
        assert_eq!(title_at(&mut test, (165.0, 48.0))?, "No collision (Exact test)");
        test.wait(3.0)?;
        assert_eq!(test.ui.title(), "Collision! (Exact test)");
        Ok(())
    }
}
