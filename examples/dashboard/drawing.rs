//! The plant's drawing: an SVG file whose parts take the theme's colours and are bound to the readings.

use silverpoint::prelude::*;
use silverpoint::{Binding, ThemeColor};

pub(crate) fn add(scene: &mut Scene, parent: ElementId) -> Result {
    let drawing = scene.add_to(parent, Document::parse(include_str!("plant.svg"))?)?;
    for id in scene.subtree(drawing).collect::<Vec<_>>() {
        let class = scene.element(id)?.attribute("class").map(str::to_owned);
        let part = scene.edit(id)?;
        match class.as_deref() {
            Some("vessel") => part.fill(ThemeColor::Field)?.stroke(ThemeColor::MutedText)?,
            Some("water") => part.fill(ThemeColor::Accent.faded(0.28))?,
            Some("frame") => part.stroke(ThemeColor::Border)?,
            Some("stream") => part.stroke(ThemeColor::Accent)?,
            Some("solid") => part.fill(ThemeColor::Border)?,
            Some("paper") => part.fill(ThemeColor::Surface)?,
            Some("mark") => part.fill(ThemeColor::Accent)?,
            Some("figure") => part.fill(ThemeColor::Text)?,
            Some("hint") => part.fill(ThemeColor::MutedText)?,
            _ => part,
        };
    }
    for index in 0..3 {
        let (level, tank) =
            (Binding::new(format!("now.levels[{index}]")), |field| Binding::new(format!("tanks[{index}].{field}")));
        let bindings = [
            ("level", "Height", level.clone()),
            ("share", "Text", level.format("{0:P0}")),
            ("state", "Text", tank("state")),
            ("state", "Foreground", tank("color")),
            ("tank", "ToolTip", tank("tip")),
            ("flow", "Text", Binding::new(format!("now.flows[{index}]")).format("{0:N0} m³/h")),
        ];
        for (name, property, binding) in bindings {
            let part = scene.require_in(drawing, &format!("{name}{index}"))?;
            scene.edit(part)?.bind(property, binding)?;
        }
    }
    Ok(())
}
