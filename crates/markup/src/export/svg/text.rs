//! Text, and the fonts that it names.

use std::collections::BTreeMap;
use std::fmt::Write;

use silverpoint_scene::backend::parley::FontData;
use silverpoint_scene::backend::parley::fontique::FontStyle;
use silverpoint_scene::backend::system_fonts;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::{Attributes, Writer, data_url};
use crate::export::glyphs::{Line, Run};
use crate::xml::escape;

/// The fonts in use, each with its family's name.
#[derive(Default)]
pub(super) struct Faces(BTreeMap<(u64, u32), (String, FontData)>);

impl Faces {
    fn family(&mut self, font: &FontData) -> &str {
        let name = || {
            let file = FontRef::from_index(font.data.data(), font.index).ok()?;
            let names = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME];
            let name = names.into_iter().find_map(|id| file.localized_strings(id).english_or_first())?;
            // It goes between quotes, in a style sheet too.
            Some(name.chars().filter(|&letter| letter.is_alphanumeric() || " -_.+()!".contains(letter)).collect())
        };
        &self.0.entry((font.data.id(), font.index)).or_insert_with(|| (name().unwrap_or_default(), font.clone())).0
    }

    /// Writes the fonts that the application has added. Those of the system are named only: most may not be passed on.
    pub(super) fn embed_added(&self, out: &mut String) {
        let mut rules = String::new();
        let mut system = (!self.0.is_empty()).then(system_fonts);
        for (family, font) in self.0.values() {
            let is_installed = system.as_mut().is_some_and(|system| system.collection.family_id(family).is_some());
            let Some(file) = FontRef::from_index(font.data.data(), font.index).ok().filter(|_| !is_installed) else {
                continue;
            };
            let weights = file
                .axes()
                .get_by_tag(skrifa::Tag::new(b"wght"))
                .map(|axis| format!("{} {}", axis.min_value(), axis.max_value()));
            let weight = weights.unwrap_or_else(|| file.attributes().weight.value().to_string());
            let style = if file.attributes().style == skrifa::attribute::Style::Normal { "normal" } else { "italic" };
            let source = data_url("font/ttf", font.data.data());
            _ = write!(
                rules,
                "@font-face{{font-family:'{family}';font-weight:{weight};font-style:{style};src:url({source})}}"
            );
        }
        if !rules.is_empty() {
            Attributes::default().write(out, "style", &rules);
        }
    }
}

impl Writer {
    pub(super) fn text(&mut self, lines: &[Line], mut attributes: Attributes, title: &str, out: &mut String) {
        let mut content = title.to_owned();
        for line in lines {
            for (index, run) in line.runs.iter().enumerate() {
                let mut span = Attributes::default();
                if index == 0 || line.anchor.is_none() {
                    // Viewers differ on where a line of several spans is held, unless it is by its start.
                    let anchor = line.anchor.filter(|_| line.runs.len() == 1).unwrap_or(0.0);
                    span.number("x", run.start.x + anchor * run.width()).number("y", run.start.y);
                    if anchor > 0.0 {
                        span.text("text-anchor", if anchor < 1.0 { "middle" } else { "end" });
                    }
                }
                self.style(run, &mut span);
                content.extend(["<tspan", &span.0, ">"]);
                escape(&mut content, &run.text);
                content.push_str("</tspan>");
            }
        }
        attributes.text("xml:space", "preserve").write(out, "text", &content);
    }

    fn style(&mut self, run: &Run, span: &mut Attributes) {
        span.text("font-family", &format!("'{}', sans-serif", self.faces.family(&run.font)));
        span.text("font-size", &run.size.to_string()).unless(
            "font-weight",
            run.attributes.weight.value().into(),
            400.0,
        );
        if run.attributes.style != FontStyle::Normal {
            span.text("font-style", "italic");
        }
        self.paint(&run.paint, ["fill", "fill-opacity"], span);
    }
}
