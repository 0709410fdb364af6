//! Everything that the renderer draws. The wheel zooms, up to 10,000 times, and dragging pans.

mod art;
mod cards;

use silverpoint::prelude::*;
use silverpoint::{Camera, Effect};

const COLUMNS: usize = 4;
const CARD: DVec2 = DVec2::new(280.0, 224.0);
const GAP: f64 = 16.0;

fn card(index: usize, title: &str, content: Element) -> Element {
    let place = DVec2::new((index % COLUMNS) as f64, (index / COLUMNS) as f64) * (CARD + GAP) + GAP;
    let shadow = Effect::DropShadow { offset: DVec2::new(0.0, 2.0), radius: 8.0, color: art::INK.with_alpha(45) };
    Element::canvas().position(place).children([
        Element::rectangle(CARD.x, CARD.y).corner_radius(10.0).fill(Color::WHITE).effect(shadow),
        Element::text_block(title).position((16.0, 12.0)).font_size(14.0).font_weight(700).fill(art::INK),
        content.position((16.0, 44.0)),
    ])
}

fn app() -> Result<App<Camera>> {
    let cards = cards::all()?;
    let grid = DVec2::new(COLUMNS as f64, cards.len().div_ceil(COLUMNS) as f64);
    let mut ui = Ui::<Camera>::new("Gallery", grid * (CARD + GAP) + GAP);
    ui.set_background(Color::hex(0xEDF0F5));
    let cards = cards.into_iter().enumerate().map(|(index, (title, content))| card(index, title, content));
    let wall = ui.add(Element::canvas().children(cards))?;
    ui.observe(None, |camera, ui, event| camera.handle(ui, event));
    Ok(App::new(ui, Camera::new(wall).pan_button(PointerButton::Primary)))
}

fn main() -> Result {
    app()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_shows_something_at_both_scale_factors() -> Result {
        let mut test = Harness::new(app()?)?;
        for scale in [1.0, 2.0] {
            let picture = test.picture(scale)?;
            for index in 0..cards::all()?.len() {
                let corner = DVec2::new((index % COLUMNS) as f64, (index / COLUMNS) as f64) * (CARD + GAP) + GAP;
                let inside = (16..264).flat_map(|x| (44..208).map(move |y| DVec2::new(x.into(), y.into())));
                let pixels = inside.map(|at| ((corner + at) * scale).as_uvec2()).map(|at| picture.pixel(at.x, at.y));
                assert!(pixels.filter(|pixel| *pixel != Some(Color::WHITE)).count() > 2000, "card {index}");
            }
        }
        Ok(())
    }
}
