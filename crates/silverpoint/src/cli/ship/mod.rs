//! A ship follows the pointer past an asteroid, and one exact call tells whether they touch.

use silverpoint::prelude::*;

const WINDOW: DVec2 = DVec2::new(800.0, 500.0);

fn app() -> Result<App> {
    let mut ui = Ui::new("No collision", WINDOW);
    ui.set_background(Color::hex(0x0E1428));
    let asteroid = ui.add(Element::from(Document::parse(include_str!("asteroid.xaml"))?).position((400.0, 140.0)))?;
    let ship = ui.add(Element::from(Document::parse(include_str!("ship.xaml"))?).position((120.0, 220.0)))?;
    // Only these two paths can collide; the flame and the rest are for show.
    let (rock, hull) = (ui.require_in(asteroid, "Rock")?, ui.require_in(ship, "Hull")?);
    let boxes = ui.add(Element::path(Geometry::default()).stroke(Color::hex(0x7F93C4)).dashes([5.0, 4.0]))?;
    let verdict = ui.add(Element::text_block("").position((28.0, 20.0)).font_size(30.0).font_weight(700))?;
    let detail = ui.add(Element::text_block("").position((28.0, 62.0)).font_size(15.0).fill(Color::hex(0x9FB0D8)))?;

    let update = move |(): &mut (), ui: &mut Ui, _: &mut Event| {
        if let Some(pointer) = ui.pointer() {
            let middle = ui.element(ship)?.actual_size() / 2.0;
            ui.edit(ship)?.position(pointer - middle)?;
        }
        let (words, color) =
            if ui.overlaps(hull, rock) { ("Collision!", 0xFF6B57) } else { ("No collision", 0x6FE3A5) };
        ui.edit(verdict)?.text(words)?.fill(Color::hex(color))?;
        ui.set_title(words);

        let rects: Vec<Rect> = [hull, rock].into_iter().filter_map(|id| ui.region_bounds(id, None)).collect();
        let do_boxes_meet = matches!(rects[..], [first, second] if first.intersects(second));
        ui.edit(detail)?.text(if do_boxes_meet { "The boxes overlap" } else { "The boxes are apart" })?;
        ui.edit(boxes)?.geometry(Geometry::group(rects.into_iter().map(Geometry::rect), Default::default()))?;
        Ok(())
    };
    ui.on(ui.root(), On::Move, update);
    ui.on(ui.root(), On::Resize, update);
    Ok(App::new(ui, ()))
}

pub(crate) fn main() -> Result {
    match app()?.run() {
        #[cfg(not(target_family = "wasm"))]
        Err(error) if error.is::<silverpoint::NoDisplay>() => fly_past(&error),
        result => result,
    }
}

/// With no display, a harness moves the pointer.
#[cfg(not(target_family = "wasm"))]
fn fly_past(reason: &silverpoint::Error) -> Result {
    use std::io::Write;
    let mut out = std::io::stdout();
    writeln!(out, "{reason}\nFlying the ship past the asteroid without one:")?;
    let (mut flight, mut state) = (Harness::new(app()?)?, String::new());
    for x in 80..WINDOW.x as u32 {
        flight.move_to((x.into(), 282.0))?;
        if flight.ui.title() != state {
            flight.ui.title().clone_into(&mut state);
            writeln!(out, "  x = {x}: {state}")?;
        }
    }
    // Nose in the hollow of the rock, where the boxes overlap and the shapes do not.
    flight.move_to((418.0, 282.0))?;
    match flight.picture(1.0).and_then(|picture| Ok(picture.save_png("silverpoint-ship.png")?)) {
        Ok(()) => writeln!(out, "Saved a picture as silverpoint-ship.png")?,
        Err(error) => writeln!(out, "No picture: {error}")?,
    }
    Ok(())
}
