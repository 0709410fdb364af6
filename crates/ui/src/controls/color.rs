//! Colour pickers.

use accesskit::{Action, Node};
use glam::DVec2;
use silverpoint_scene::{Align, Color, Element, ElementId, Gradient, Scene, State, Style, Track};

use super::model::{parts, properties};
use super::{Control, ControlOptions, Field, Look, button, flyout};
use crate::error::Result;
use crate::fields;
use crate::input::{Event, Key, On};
use crate::routing::{Placement, Ui};

const PLANE: DVec2 = DVec2::new(216.0, 132.0);
const KEY_STEP: f64 = 0.02;
const SWATCHES: [u32; 9] = [0x1A1F2B, 0xFFFFFF, 0xE5484D, 0xF5871F, 0xF7CE46, 0x30A46C, 0x12A5C4, 0x2F62E0, 0x8E4EC6];

/// A button that shows a colour, and opens a panel to choose another: by shade, hue and opacity, from a few swatches,
/// or as text. [`Ui::color`] reads it, and it raises [`On::Change`] as the choice moves.
#[doc(alias = "ColorPicker")]
pub fn color_picker(color: Color) -> Element {
    ColorPicker::element().property("Color", color)
}

#[derive(Clone, Default)]
pub(super) struct ColorPicker {
    color: Color,
}

impl Control for ColorPicker {
    const NAME: &str = "ColorPicker";
    const ROLE: &str = "ColorPicker";
    const FIELDS: &[Field<Self>] = fields!["Color" => color];

    fn frame() -> Style {
        parts::framed(5.0)
    }

    fn parts() -> Option<Element> {
        let swatch = parts::named("swatch", Element::border())
            .min_width(28.0)
            .min_height(20.0)
            .corner_radius(3.0)
            .border_thickness(1.0);
        Some(
            Element::grid()
                .columns([Track::star(1.0), Track::AUTO])
                .child(swatch)
                .child(parts::chevron("chevron").column(1).margin((8.0, 0.0, 5.0, 0.0))),
        )
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        look.face(
            look.touched(theme.control, theme.text),
            if look.is(State::Open) { theme.accent } else { look.frame_color() },
        );
        look.fill("swatch", self.color);
        look.stroke("swatch", theme.text.with_alpha(0x30));
        look.stroke("chevron", theme.muted_text);
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        button::click_by(ui, event, &[Key::Space, Key::Enter]);
        match event.kind() {
            On::SetValue => self.color = read(event.text()).unwrap_or(self.color),
            On::Click if !event.is_handled() => {
                let panel = ui.open_popup(
                    event.current(),
                    ColorPanel::element().property("Color", self.color),
                    Placement::Below,
                )?;
                ui.focus(parts::find(ui, panel, "plane"));
            }
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, _: &Scene, _: ElementId, node: &mut Node) {
        node.set_value(self.color.to_string());
        [Action::Click, Action::SetValue].into_iter().for_each(|action| node.add_action(action));
    }
}

/// A colour's name or its hexadecimal digits, with or without their sign.
fn read(text: &str) -> Option<Color> {
    text.trim().parse().or_else(|_| format!("#{}", text.trim()).parse()).ok()
}

/// A colour by hue in degrees, saturation and value. A grey has no hue to read back, so the panel keeps this too.
#[derive(Clone, Copy, PartialEq)]
struct Shade(f64, f64, f64);

impl Shade {
    fn of(color: Color, hue_of_grey: f64) -> Self {
        let [r, g, b] = [color.r, color.g, color.b].map(|channel| f64::from(channel) / 255.0);
        let (most, spread) = (r.max(g).max(b), r.max(g).max(b) - r.min(g).min(b));
        let sixths = [(r, (g - b) / spread), (g, 2.0 + (b - r) / spread), (b, 4.0 + (r - g) / spread)];
        let hue = sixths
            .into_iter()
            .find(|&(channel, _)| channel == most && spread > 0.0)
            .map(|(_, sixths)| sixths.rem_euclid(6.0) * 60.0);
        Self(hue.unwrap_or(hue_of_grey), if most > 0.0 { spread / most } else { 0.0 }, most)
    }

    fn color(self) -> Color {
        let channel = |offset: f64| {
            let sixths = (offset + self.0 / 60.0) % 6.0;
            (255.0 * self.2 * (1.0 - self.1 * sixths.min(4.0 - sixths).clamp(0.0, 1.0))).round() as u8
        };
        Color::rgb(channel(5.0), channel(3.0), channel(1.0))
    }
}

/// What a picker opens.
#[derive(Clone, Default)]
pub(super) struct ColorPanel {
    color: Color,
}

impl ColorPanel {
    fn shade(&self, scene: &Scene, id: ElementId) -> Shade {
        let kept = scene.get(id).and_then(|panel| panel.data::<Shade>()).copied();
        let is_current = |kept: &Shade| kept.color().with_alpha(self.color.a) == self.color;
        kept.filter(is_current).unwrap_or_else(|| Shade::of(self.color, kept.map_or(0.0, |kept| kept.0)))
    }
}

impl Control for ColorPanel {
    const NAME: &str = "ColorPanel";
    const ROLE: &str = "Group";
    const FIELDS: &[Field<Self>] = fields!["Color" => color];

    fn frame() -> Style {
        flyout::frame().padding(10.0)
    }

    fn parts() -> Option<Element> {
        let veil = |from: Color, to: Color, end| {
            Element::rectangle(PLANE.x, PLANE.y)
                .corner_radius(4.0)
                .fill(Gradient::linear((0.0, 0.0), end).stop(0.0, from).stop(1.0, to))
        };
        let ring = Element::ellipse(12.0, 12.0).stroke(Color::WHITE).stroke_thickness(2.0).margin(-6.0);
        let plane = parts::named("plane", Element::canvas().size(PLANE).focusable(true).label("Shade"))
            .child(parts::named("pure", Element::rectangle(PLANE.x, PLANE.y).corner_radius(4.0)))
            .child(veil(Color::WHITE, Color::WHITE.with_alpha(0), (1.0, 0.0)))
            .child(veil(Color::BLACK.with_alpha(0), Color::BLACK, (0.0, 1.0)))
            .child(parts::named("ring", ring));
        let swatch = |rgb| {
            let dot =
                Element::ellipse(18.0, 18.0).fill(Color::hex(rgb)).stroke(Color::GRAY.with_alpha(0x70)).margin(3.0);
            dot.data(Color::hex(rgb)).attribute("role", "Button").label(Color::hex(rgb).to_string())
        };
        let rainbow = (0..=6).fold(Gradient::linear((0.0, 0.0), (1.0, 0.0)), |all, sixth| {
            all.stop(f64::from(sixth) / 6.0, Shade(f64::from(sixth) * 60.0, 1.0, 1.0).color())
        });
        let rail = Style::new().part("rail", Style::new().fill(rainbow)).part("level", Style::new().opacity(0.0));
        Some(Element::stack_panel().spacing(8.0).horizontal_alignment(Align::Start).children([
            plane,
            parts::named("hue", super::slider(0.0..=360.0).label("Hue").style(rail)),
            parts::named("opacity", super::slider(0.0..=255.0).step(1.0).label("Opacity")),
            Element::wrap_panel().children(SWATCHES.map(swatch)),
            parts::named("hex", super::text_box("").label("Colour as text")),
        ]))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (shade, [hue, opacity, hex]) =
            (self.shade(look.scene(), look.id()), ["hue", "opacity", "hex"].map(|name| look.find(name)));
        look.float();
        look.part("pure", Style::new().fill(Shade(shade.0, 1.0, 1.0).color()));
        look.part("ring", Style::new().position(DVec2::new(shade.1, 1.0 - shade.2) * PLANE));
        let scene = look.scene_mut();
        parts::store(scene, hue, "Value", shade.0)?;
        parts::store(scene, opacity, "Value", f64::from(self.color.a))?;
        // What is being typed stays as it is typed.
        if parts::attribute(scene, hex, "text").and_then(read) != Some(self.color)
            && !super::model::states::is_in(scene, hex, State::Focused)
        {
            parts::store(scene, hex, "Text", self.color.to_string())?;
        }
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (id, source, before) = (event.current(), event.source(), self.color);
        let (plane, mut shade) = (parts::find(ui, id, "plane"), self.shade(ui, id));
        let part = parts::attribute(ui, source, "part").filter(|_| source != id).map(str::to_owned);
        let is_grabbed =
            parts::is_primary_press(event) && parts::is_from(ui, event, "plane") && ui.capture_pointer(plane);
        let mut place = DVec2::new(shade.1, 1.0 - shade.2);
        match (event.kind(), part.as_deref(), parts::plain_key(event)) {
            (On::Change, Some("hue"), _) => shade.0 = ui.value(source)?,
            (On::Change, Some("opacity"), _) => self.color.a = ui.value(source)? as u8,
            (On::Change, Some("hex"), _) => self.color = read(&ui.text(source)?).unwrap_or(self.color),
            (On::Click, ..) => self.color = ui.get(source).and_then(|it| it.data()).copied().unwrap_or(self.color),
            (kind, ..) if is_grabbed || (kind == On::Move && ui.captor() == Some(plane)) => {
                place = ui.pointer_in(plane).map_or(place, |point| point / PLANE)
            }
            (_, Some("plane"), Some(Key::Left)) => place.x -= KEY_STEP,
            (_, Some("plane"), Some(Key::Right)) => place.x += KEY_STEP,
            (_, Some("plane"), Some(Key::Up)) => place.y -= KEY_STEP,
            (_, Some("plane"), Some(Key::Down)) => place.y += KEY_STEP,
            (.., Some(Key::Enter)) if ui.popup() == Some(id) => {
                event.set_handled();
                ui.close_popup();
                return Ok(());
            }
            _ => return Ok(()),
        }
        event.set_handled();
        if self.color == before {
            shade = Shade(shade.0, place.x.clamp(0.0, 1.0), 1.0 - place.y.clamp(0.0, 1.0));
            self.color = shade.color().with_alpha(before.a);
            parts::remember(ui, id, shade);
            silverpoint_scene::backend::touch(ui, id);
        }
        if let Some(picker) = ui.popup_owner().filter(|_| ui.popup() == Some(id) && self.color != before) {
            properties::set(ui, picker, "Color", &self.color.into())?;
            ui.emit(picker, On::Change);
        }
        Ok(())
    }
}
