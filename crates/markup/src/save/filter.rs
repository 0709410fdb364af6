//! SVG filters, as their own primitives in our namespace.

use silverpoint_scene::Mapping;

use super::geometry::checked_rect;
use super::markup::{Markup, Spelled};
use super::writer::{Result, Writer};
use crate::filter::{Filter, Step};

impl Writer {
    pub(super) fn filter(&mut self, filter: &Filter) -> Result<Markup> {
        let markup = Markup::new("sp:Filter").literal("Region", checked_rect(filter.region)?);
        let steps = self.deeper(1, |writer| writer.steps(&filter.steps))?;
        Ok(markup.unless("RegionUnits", filter.mapping, Mapping::Absolute).holding(steps))
    }

    fn steps(&mut self, steps: &[Step]) -> Result<Vec<Markup>> {
        let one = |writer: &mut Self, step: &Step| {
            let markup = Markup::new(format!("sp:{}", step.name));
            let markup =
                step.attributes.iter().fold(markup, |markup, (name, value)| markup.with(name, Spelled::string(value)));
            let picture = step.picture.as_ref().map(|picture| writer.drawing(picture)).transpose()?;
            Ok(markup.optional("Drawing", picture).holding(writer.steps(&step.children)?))
        };
        steps.iter().map(|step| self.deeper(1, |writer| one(writer, step))).collect()
    }
}
