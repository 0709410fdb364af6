//! Text and its runs.

use silverpoint_scene::backend::Property;
use silverpoint_scene::{BrushSlot, Kind, Span, Text};

use super::element::{PartNames, Spelling};
use super::markup::{Markup, Spelled};
use super::writer::{Result, Writer};
use crate::vocabulary::{Literal, Weight};

impl Writer {
    pub(super) fn text(&mut self, spelling: &mut Spelling<'_>, text: &Text) -> Result<()> {
        match text.spans() {
            [only] if *only == Span::new(&only.text) => spelling.set(Property::Text, Spelled::string(&only.text)),
            spans => {
                let runs = self.deeper(1, |writer| spans.iter().map(|span| writer.run(span)).collect())?;
                spelling.set_as("Inlines", spelling.kind == Kind::TextBlock, Spelled::Elements(runs));
            }
        }
        Ok(())
    }

    fn run(&mut self, span: &Span) -> Result<Markup> {
        self.room_for_values()?;
        let fill =
            span.fill.as_ref().map(|brush| self.brush(brush, BrushSlot::Fill, PartNames::default())).transpose()?;
        let names_a_file = span.font_family.as_ref().is_some_and(|list| list.contains('#'));
        Ok(Markup::new("Run")
            .with("Text", Spelled::string(&span.text))
            .optional("Foreground", fill)
            .optional(
                if names_a_file { "sp:FontFamily" } else { "FontFamily" },
                span.font_family.as_deref().map(Spelled::string),
            )
            .unless("FontSize", span.font_size, None)
            .optional("FontWeight", span.font_weight.map(|weight| Weight(weight).spell()))
            .unless("FontStyle", span.font_style, None)
            .unless("TextDecorations", span.text_decoration, None))
    }
}
