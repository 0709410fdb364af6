//! Labels and separators.

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, Kind, Orientation, State, Style, Text};

use super::model::{content, parts};
use super::{Control, Field, Look};
use crate::error::Result;
use crate::fields;

/// A text block in the theme's colour, and at the size of the controls' text.
#[doc(alias = "Label")]
pub fn label(text: impl Into<Text>) -> Element {
    Label::element().text(text)
}

/// A line across a panel or a menu. In a panel whose children follow each other sideways it stands upright.
#[doc(alias = "Separator")]
pub fn separator() -> Element {
    Separator::element()
}

#[derive(Clone, Default)]
pub(super) struct Label {
    is_muted: bool,
    is_accent: bool,
}

impl Control for Label {
    const NAME: &str = "Label";
    const ROLE: &str = "Label";
    const FIELDS: &[Field<Self>] = fields!["IsMuted" => is_muted, "IsAccent" => is_accent];
    const KIND: Kind = Kind::TextBlock;

    fn frame() -> Style {
        parts::lettered()
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (scene, theme) = (look.scene(), look.theme());
        let is_on_accent = scene.ancestry(look.id()).skip(1).any(|above| parts::flag(scene, above, "IsAccent"));
        let color = match (is_on_accent && !look.is(State::Disabled), self.is_accent, self.is_muted) {
            (true, ..) => theme.on_accent,
            (_, true, _) => theme.accent,
            (.., true) => theme.muted_text,
            _ => theme.text,
        };
        look.own(Style::new().fill(look.dimmed(color)));
        Ok(())
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        if tag.is_saved() {
            return tag.control(Self::element());
        }
        if !tag.holds_elements("Content")? {
            // A text block has no frame, and no room but that of its text.
            let needs_frame =
                ["BorderBrush", "BorderThickness", "VerticalContentAlignment", "ContentTemplate", "Template"]
                    .iter()
                    .any(|it| tag.has(it));
            if !needs_frame {
                tag.alias("HorizontalContentAlignment", "TextAlignment");
                return tag.control(Self::element());
            }
        }
        content::read(tag, super::frames::ContentControl::element())
    }
}

#[derive(Clone, Default)]
pub(super) struct Separator;

impl Control for Separator {
    const NAME: &str = "Separator";
    const ROLE: &str = "Separator";

    fn show(&self, look: &mut Look<'_>) -> Result {
        let panel = look.scene().parent(look.id()).and_then(|parent| look.scene().get(parent));
        let is_upright = panel.is_some_and(|panel| match panel.kind() {
            Kind::StackPanel | Kind::WrapPanel => panel.orientation() == Orientation::Horizontal,
            kind => kind == Kind::DockPanel && panel.attribute("part") == Some("items"),
        });
        let is_sized = look.is_set(silverpoint_scene::backend::Property::Height);
        let line = if is_upright && !is_sized {
            Style::new().width(1.0).margin(4.0)
        } else {
            Style::new().height(1.0).margin((0.0, 4.0))
        };
        look.own(line.fill(look.dimmed(look.theme().border)));
        Ok(())
    }
}
