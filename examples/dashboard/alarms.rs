//! The log of alarms, and its table.

use silverpoint::controls::{Column, Row};
use silverpoint::prelude::*;
use silverpoint::{ThemeColor, Variant};

pub(crate) const TANKS: [&str; 3] = ["Intake basin", "Filter bed", "Water tower"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    High,
    Low,
    Cleared,
}

pub(crate) struct Alarm {
    pub(crate) seconds: u64,
    pub(crate) tank: usize,
    pub(crate) cause: Cause,
    pub(crate) level: f64,
    pub(crate) is_seen: bool,
}

impl Cause {
    pub(crate) fn color(self) -> ThemeColor {
        match self {
            Self::High => ThemeColor::Danger,
            Self::Low => ThemeColor::Warning,
            Self::Cleared => ThemeColor::Success,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::High => "Level high",
            Self::Low => "Level low",
            Self::Cleared => "Normal",
        }
    }
}

pub(crate) fn clock(seconds: u64) -> String {
    format!("Day {:02}  {:02}:{:02}:{:02}", seconds / 86_400 + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)
}

/// A log as long as that of a plant with a restless sensor.
pub(crate) fn history(count: u64, seconds: u64) -> Vec<Alarm> {
    let mut random = fastrand::Rng::with_seed(3);
    let alarm = |index| {
        let (cause, least, spread) = [
            (Cause::High, 0.9, 0.09),
            (Cause::Low, 0.05, 0.15),
            (Cause::Cleared, 0.3, 0.5),
            (Cause::Cleared, 0.3, 0.5),
        ][random.usize(..4)];
        Alarm {
            seconds: index * seconds / count,
            tank: random.usize(..3),
            cause,
            level: least + spread * random.f64(),
            is_seen: index + 3 < count,
        }
    };
    (0..count).map(alarm).collect()
}

pub(crate) fn table() -> Element {
    let dot = Element::ellipse(9.0, 9.0).margin((0.0, 0.0, 8.0, 0.0)).bind("Fill", "color");
    let state = Element::dock_panel().child(dot).child(controls::label("").line_height(20.0).bind("Text", "caption"));
    let columns = [
        Column::new("Time").width(170.0),
        Column::new("Source").width(170.0),
        Column::new("State").width(160.0).template(state),
        Column::new("Level").width(100.0).format("{0:P1}"),
        Column::new("Acknowledged").width(150.0),
    ];
    controls::table(columns).multiple().label("Alarms")
}

impl Alarm {
    pub(crate) fn row(&self) -> Row {
        let state = Variant::record([("caption", self.cause.words().into()), ("color", self.cause.color().into())]);
        let seen = if self.is_seen { "Yes" } else { "No" };
        Row::new([clock(self.seconds).into(), TANKS[self.tank].into(), state, self.level.into(), seen.into()])
    }
}
