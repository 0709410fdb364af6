//! What sliders, progress bars and number boxes share: a value in a range.

use std::ops::RangeInclusive;

use accesskit::Node;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, ElementId, Orientation, Scene, Style, Track};

use super::Look;
use super::model::parts::NATURAL_WIDTH;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) minimum: f64,
    pub(super) maximum: f64,
    pub(super) step: Option<f64>,
    pub(super) value: f64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { minimum: 0.0, maximum: 1.0, step: None, value: 0.0 }
    }
}

/// The fields of a control with a `scale`, and those given.
macro_rules! scale_fields {
    ($($more:tt)*) => {
        $crate::fields![
            "Value" => scale.value, "Minimum" => scale.minimum, "Maximum" => scale.maximum, "StepFrequency" => scale.step, $($more)*
        ]
    };
}
pub(super) use scale_fields;

impl Scale {
    pub(super) fn coerce(&mut self) {
        (self.maximum, self.step) = (self.maximum.max(self.minimum), self.step.filter(|&step| step > 0.0));
        self.value = self.nearest(self.value);
    }

    /// The nearest value that is in the range, and on a step or at the end.
    fn nearest(self, value: f64) -> f64 {
        let on_step = |step: f64| tidy(self.minimum + ((value - self.minimum) / step).round() * step);
        let stepped = self.step.map(on_step).filter(|stepped| (stepped - value).abs() < (self.maximum - value).abs());
        let unstepped = if self.step.is_some() && value > self.minimum { self.maximum } else { value };
        stepped.unwrap_or(unstepped).clamp(self.minimum, self.maximum)
    }

    /// Half of the range's length, which cannot overflow.
    pub(super) fn half(self) -> f64 {
        self.maximum / 2.0 - self.minimum / 2.0
    }

    pub(super) fn share(self) -> f64 {
        if self.half() > 0.0 { (self.value / 2.0 - self.minimum / 2.0) / self.half() } else { 0.0 }
    }
}

/// Drops the noise of binary fractions, so that three steps of 0.1 make 0.3.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// The control at the start of `range`. An end that is not finite is left to the default.
pub(super) fn ranged(control: Element, range: RangeInclusive<f64>) -> Element {
    let numbers = [("Minimum", *range.start()), ("Maximum", *range.end()), ("Value", *range.start())];
    numbers
        .into_iter()
        .filter(|(_, number)| number.is_finite())
        .fold(control, |control, (name, number)| control.property(name, number))
}

/// XAML has another default for the end of each range.
pub(super) fn read(tag: &mut Tag<'_>, mut root: Element, default_maximum: f64) -> Result<Element, LoadError> {
    if let Some(written) = tag.string("Orientation")? {
        let known = [("Horizontal", Orientation::Horizontal), ("Vertical", Orientation::Vertical)];
        let found = known.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(written.trim()));
        root = root.orientation(
            found.ok_or_else(|| tag.error(format!("Orientation is {written:?}: write one of Horizontal, Vertical")))?.1,
        );
    }
    let is_styled = tag.has("Maximum");
    let control = tag.control(root)?;
    let number = |key| control.named_value(key).and_then(|it| it.value().to::<f64>());
    match (number("minimum").unwrap_or(0.0), number("maximum")) {
        _ if tag.is_saved() => Ok(control),
        (minimum, Some(maximum)) if maximum < minimum => {
            Err(tag.error(format!("Maximum is \"{maximum}\": write at least the Minimum, {minimum}")))
        }
        (minimum, None) if !is_styled => Ok(control.property("Maximum", default_maximum.max(minimum))),
        _ => Ok(control),
    }
}

pub(super) fn is_vertical(scene: &Scene, id: ElementId) -> bool {
    scene.get(id).is_some_and(|control| control.orientation() == Orientation::Vertical)
}

pub(super) fn describe(scene: &Scene, id: ElementId, node: &mut Node) {
    use accesskit::Orientation::{Horizontal, Vertical};
    node.set_orientation(if is_vertical(scene, id) { Vertical } else { Horizontal });
}

/// A part that spans some of the three tracks: its name, the first, how many, and its size along and across.
pub(super) type Span = (&'static str, u32, u32, Option<f64>, Option<f64>);

/// Three tracks, for what is before the thumb, the thumb and the rest, so that layout keeps it in place at any size.
/// A vertical control has the axes swapped, and its start at the bottom.
pub(super) fn arrange(look: &mut Look<'_>, share: f64, thumb: f64, spans: &[Span]) {
    let (tracks, is_vertical) =
        ([Track::star(share), Track::fixed(thumb), Track::star(1.0 - share)], is_vertical(look.scene(), look.id()));
    look.part(
        "track",
        if is_vertical { Style::new().rows(tracks.into_iter().rev()) } else { Style::new().columns(tracks) },
    );
    for &(name, first, span, along, across) in spans.iter().chain(&[("strut", 0, 3, Some(NATURAL_WIDTH), None)]) {
        let place = match is_vertical {
            true => Style::new().width(across).row(3 - first - span).row_span(span).height(along),
            false => Style::new().height(across).column(first).column_span(span).width(along),
        };
        look.part(name, place);
    }
}
