//! A control of our own: a ring for a percentage, which is turned by a drag or the arrow keys.

use silverpoint::controls::{Control, Field, Look};
use silverpoint::{Style, fields, prelude::*};

const SWEEP: f64 = 1.5 * std::f64::consts::PI;

#[derive(Clone, Default)]
pub(crate) struct Dial {
    value: f64,
}

impl Control for Dial {
    const NAME: &str = "Dial";
    const ROLE: &str = "Slider";
    const FIELDS: &[Field<Self>] = fields!["Value" => value];

    fn frame() -> Style {
        Style::new().width(110.0).height(110.0).corner_radius(55.0).fill(Color::TRANSPARENT).focusable(true)
    }

    fn parts() -> Option<Element> {
        let arc = |name| Element::path(Geometry::default()).stroke_thickness(9.0).caps(LineCap::Round).name(name);
        let text = Element::text_block("").name("text").font_size(22.0).vertical_alignment(Align::Center);
        let ring = Element::canvas().children([arc("track"), arc("level")]);
        Some(Element::grid().child(ring).child(text.font_weight(700).horizontal_alignment(Align::Center)))
    }

    fn coerce(&mut self) {
        self.value = self.value.clamp(0.0, 100.0).round();
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let on_ring = |percent: f64| DVec2::from_angle(SWEEP * (percent / 100.0 - 0.5)).rotate(DVec2::NEG_Y) * 46.0;
        let arc = |end: f64| Geometry::polyline((0..=90).map(|step| on_ring(end * f64::from(step) / 90.0) + 55.0));
        let theme = look.theme();
        look.part("track", Style::new().geometry(arc(100.0)).stroke(theme.border));
        look.part("level", Style::new().geometry(arc(self.value)).stroke(look.touched(theme.accent, theme.text)));
        look.part("text", Style::new().text(format!("{}%", self.value)).fill(theme.text));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (id, kind) = (event.current(), event.kind());
        let is_held = (kind == On::Press && ui.capture_pointer(id)) || (kind == On::Move && ui.captor() == Some(id));
        self.value = match (kind, event.key(), ui.pointer_in(id)) {
            (.., Some(point)) if is_held => 50.0 + 100.0 * DVec2::NEG_Y.angle_to(point - 55.0) / SWEEP,
            (On::KeyDown, Some(Key::Up | Key::Right), _) => self.value + 5.0,
            (On::KeyDown, Some(Key::Down | Key::Left), _) => self.value - 5.0,
            (On::SetValue, ..) => event.text().parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(self.value),
            _ => return Ok(()),
        };
        event.set_handled();
        Ok(())
    }
}
