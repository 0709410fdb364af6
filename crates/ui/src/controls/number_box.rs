//! Number boxes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use accesskit::Node;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Align, Color, Cursor, Element, ElementId, Scene, Style, Track};

use super::model::{format, parts};
use super::range::{self, Scale, scale_fields, tidy};
use super::{Control, Field, Look, text_box};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const NATURAL_WIDTH: f64 = 72.0;

/// A field for a number in `range`, with two arrows. An end that is not finite is no limit.
///
/// Up, Down, Page Up and Page Down change it too. What is typed counts at Enter or when the focus leaves, and raises
/// [`On::Change`] then; Escape, or a text that is no number, brings the value back. A comma is read as a point, unless
/// it could as well group thousands, as in `1,500`.
#[doc(alias = "NumberBox", alias = "NumericUpDown", alias = "SpinBox")]
pub fn number_box(range: RangeInclusive<f64>) -> Element {
    range::ranged(NumberBox::element(), range)
}

#[derive(Clone)]
pub(super) struct NumberBox {
    scale: Scale,
    small_change: Option<f64>,
    format: Arc<str>,
    placeholder: Arc<str>,
}

impl Default for NumberBox {
    fn default() -> Self {
        let scale = Scale { minimum: f64::MIN, maximum: f64::MAX, ..Scale::default() };
        Self { scale, small_change: None, format: Arc::default(), placeholder: Arc::default() }
    }
}

impl Control for NumberBox {
    const NAME: &str = "NumberBox";
    const ROLE: &str = "SpinButton";
    const FIELDS: &[Field<Self>] =
        scale_fields!["SmallChange" => small_change, "StringFormat" => format, "PlaceholderText" => placeholder];

    fn frame() -> Style {
        text_box::frame().padding((10.0, 5.0, 3.0, 5.0))
    }

    fn parts() -> Option<Element> {
        let arrow = |name, mark: Element| {
            let mark = mark.horizontal_alignment(Align::Center).scale((0.8, 0.8));
            parts::named(name, Element::border().fill(Color::TRANSPARENT).cursor(Cursor::Arrow).child(mark))
        };
        let arrows = [
            arrow("up", parts::chevron("arrow").rotation_degrees(180.0)),
            arrow("down", parts::chevron("arrow")).row(1),
        ];
        let arrows =
            Element::grid().rows([Track::star(1.0); 2]).column(1).width(20.0).margin((0.0, -3.0)).children(arrows);
        let row = Element::grid().columns([Track::star(1.0), Track::AUTO]).child(text_box::field()).child(arrows);
        Some(parts::wide_grid(NATURAL_WIDTH).child(row))
    }

    fn coerce(&mut self) {
        // Without a start, steps count from 0.
        let step = self.scale.step.take_if(|_| self.scale.minimum == f64::MIN).filter(|&step| step > 0.0);
        let on_step = step.map(|step| tidy((self.scale.value / step).round() * step)).filter(|value| value.is_finite());
        self.scale.value = on_step.unwrap_or(self.scale.value);
        self.scale.coerce();
        self.scale.step = self.scale.step.or(step);
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        // A draft is the control's own text, which lies over this.
        let shown = format::apply(&self.format, &self.scale.value.into()).filter(|text| !text.is_empty());
        look.own(Style::new().property("Text", shown.unwrap_or_else(|| short(self.scale.value))));
        look.stroke("arrow", look.theme().muted_text);
        text_box::show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (id, key) = (event.current(), parts::plain_key(event));
        let is_on = |name| parts::is_from(ui, event, name);
        let arrow =
            [("up", 1.0), ("down", -1.0)].into_iter().find(|(name, _)| parts::is_primary_press(event) && is_on(name));
        let steps = arrow.map(|(_, steps)| steps).or(match key {
            Some(Key::Up) => Some(1.0),
            Some(Key::Down) => Some(-1.0),
            Some(Key::PageUp) => Some(10.0),
            Some(Key::PageDown) => Some(-10.0),
            _ => None,
        });
        let draft = ui.element(id)?.own_attribute("text").map(|draft| draft.text().to_owned());
        let typed = match event.kind() {
            On::SetValue => Some(event.text().to_owned()),
            _ if key == Some(Key::Escape) && draft.is_some() => None,
            kind if kind == On::Blur || key == Some(Key::Enter) || steps.is_some() => draft,
            _ => return ui.unrecorded(|ui| text_box::react(ui, event)).map(drop),
        };
        ui.without_undo(|scene| scene.edit(id)?.remove_attribute("text").map(drop))?;
        self.scale.value = typed.and_then(|typed| self.read(&typed)).unwrap_or(self.scale.value);
        if let Some(steps) = steps {
            let small = self.small_change.or(self.scale.step).unwrap_or(1.0).max(self.scale.step.unwrap_or(0.0));
            self.scale.value = tidy(self.scale.value + steps * small);
        }
        match event.kind() {
            On::Blur => drop(text_box::react(ui, event)?),
            _ if key != Some(Key::Enter) => event.set_handled(),
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        node.set_value(parts::attribute(scene, id, "text").unwrap_or_default());
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        range::read(tag, Self::element(), f64::MAX)
    }
}

impl NumberBox {
    /// The number in a text, which may have the words of the format around it.
    fn read(&self, typed: &str) -> Option<f64> {
        let words = [self.format.split('{').next(), self.format.rsplit('}').next()]
            .map(|words| words.unwrap_or_default().trim());
        let typed =
            typed.trim().trim_start_matches(words[0]).trim_end_matches(words[1]).trim().replace('\u{2212}', "-");
        let is_grouped = typed.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
        let groups = format::apply(&self.format, &1000.0.into()).is_some_and(|shown| shown.contains("1,000"));
        let plain = match typed.contains(',') && is_grouped {
            true if groups || typed.contains('.') || typed.matches(',').count() > 1 => typed.replace(',', ""),
            true if !typed.trim_start_matches('-').starts_with("0,") => return None,
            _ => typed.replace(',', "."),
        };
        let (digits, scale) = plain.strip_suffix('%').map_or((&*plain, 1.0), |digits| (digits.trim(), 0.01));
        digits.parse::<f64>().ok().map(|number| tidy(number * scale)).filter(|number| number.is_finite())
    }
}

fn short(value: f64) -> String {
    if value == 0.0 || (1e-9..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}
