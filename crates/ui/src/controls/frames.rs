//! Controls that only hold content.

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, Scene, Style, Template, Track, Variant};

use super::model::content::{self, Content, content_fields};
use super::model::parts;
use super::{Control, Field, Look, presenter};
use crate::error::Result;

/// A card in the theme's colours around `content`, under a heading unless that is empty.
#[doc(alias = "GroupBox", alias = "Card")]
pub fn group_box(heading: impl AsRef<str>, content: impl Into<Element>) -> Element {
    GroupBox::element().property("Header", heading.as_ref()).child(content)
}

#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) value: Variant,
    pub(super) template: Option<Template>,
}

/// The fields of a control with a `header` and a `content`, and those given.
macro_rules! headed_fields {
    ($($more:tt)*) => {
        $crate::controls::model::content::content_fields!["Header" => header.value, "HeaderTemplate" => header.template, $($more)*]
    };
}
pub(super) use headed_fields;

/// A header above the content.
pub(super) fn headed() -> Element {
    let rows = Element::grid().rows([Track::AUTO, Track::star(1.0)]);
    rows.child(parts::named("header", presenter("header")).margin((0.0, 0.0, 0.0, 12.0)))
        .child(parts::named("body", presenter("content")).row(1))
}

pub(super) fn show_headed(look: &mut Look<'_>, content: &Content) {
    let is_blank = |scene: &Scene, child| {
        scene.get(child).and_then(|it| it.text()).is_some_and(|text| text.to_string().is_empty())
    };
    let has_header = look.scene().children(look.find("header")).any(|child| !is_blank(look.scene(), child));
    look.show_if("header", has_header);
    look.text("heading", look.theme().text);
    look.part("heading", Style::new().font_weight(700));
    look.text("label", look.theme().text);
    content.align(look, "body");
}

#[derive(Clone, Default)]
pub(super) struct GroupBox {
    header: Header,
    content: Content,
}

impl Control for GroupBox {
    const NAME: &str = "GroupBox";
    const ROLE: &str = "GroupBox";
    const FIELDS: &[Field<Self>] = headed_fields![];

    fn frame() -> Style {
        parts::lettered().border_thickness(1.0).corner_radius(10.0).padding(15.0)
    }

    fn parts() -> Option<Element> {
        Some(headed())
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        look.face(theme.surface, theme.border.mix(theme.surface, 0.35));
        show_headed(look, &self.content);
        Ok(())
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

#[derive(Clone, Default)]
pub(super) struct ContentControl {
    content: Content,
}

impl Control for ContentControl {
    const NAME: &str = "ContentControl";
    const ROLE: &str = "";
    const FIELDS: &[Field<Self>] = content_fields![];

    fn frame() -> Style {
        parts::lettered()
    }

    fn parts() -> Option<Element> {
        Some(parts::named("body", presenter("content")))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.text("label", look.theme().text);
        look.part("label", Style::new().property("role", "Label"));
        self.content.align(look, "body");
        Ok(())
    }
}
