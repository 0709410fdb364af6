//! The one piece of content that a button or an item has: a text, data with a template, or an element.

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::backend::{Property, Standing};
use silverpoint_scene::{Element, Kind, Style, Template, Variant};

use super::Look;
use super::choice::Place;

#[derive(Clone, Default)]
pub(crate) struct Content {
    pub(crate) value: Variant,
    pub(crate) template: Option<Template>,
    pub(crate) across: Option<Place>,
    pub(crate) down: Option<Place>,
}

/// The fields of a control with a `content`, and those given.
macro_rules! content_fields {
    ($($more:tt)*) => {
        $crate::fields![
            "Content" => content.value,
            "ContentTemplate" => content.template,
            "HorizontalContentAlignment" => content.across,
            "VerticalContentAlignment" => content.down,
            $($more)*
        ]
    };
}
pub(crate) use content_fields;

impl Content {
    /// Aligns the part of that name, if the control says how.
    pub(crate) fn align(&self, look: &mut Look<'_>, part: &'static str) {
        let style = self.across.map(Place::align).into_iter().fold(Style::new(), Style::horizontal_alignment);
        look.part(part, self.down.map(Place::align).into_iter().fold(style, Style::vertical_alignment));
    }
}

/// Reads a control that has one content. Without any it is as high as with a text.
pub(crate) fn read(tag: &mut Tag<'_>, root: Element) -> Result<Element, LoadError> {
    let has_value = tag.has("Content");
    let (mut control, children) = tag.control(root)?.split();
    let (headers, mut content): (Vec<_>, Vec<_>) =
        children.into_iter().partition(|child| child.named_value("slot").is_some());
    if tag.is_saved() {
        return Ok(control.children(headers).children(content));
    }
    if content.len() > 1 {
        tag.warn(format!("a {} has one content, and the rest is left out: put it all in a panel", tag.name()));
        content.truncate(1);
    }
    if content.is_empty() && !has_value && control.named_value("Content").is_none() {
        control = control.property("Content", "");
    }
    Ok(control.children(headers).children(content.into_iter().map(|child| as_label(child, tag))))
}

/// Text without a font of its own takes the control's.
pub(crate) fn as_label(content: Element, tag: &Tag<'_>) -> Element {
    use Property::{FontFamily, FontSize, FontStyle, FontWeight, LineHeight, Style, TextAlignment};
    let inherited = tag.text_block("");
    let is_inherited = |property| content.setting(property) == inherited.setting(property);
    let is_plain = content.kind() == Kind::TextBlock
        && !content.standing().any(Standing::CONTROL)
        && [FontFamily, FontSize, FontWeight, FontStyle, TextAlignment, LineHeight, Style]
            .into_iter()
            .all(is_inherited);
    if is_plain { content.attribute("part", "label") } else { content }
}
