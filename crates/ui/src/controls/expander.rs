//! Expanders.

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Color, Element, Style, Track};

use super::frames::{Header, headed_fields};
use super::model::content::{self, Content};
use super::model::parts;
use super::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

/// A heading that shows and hides `content` at a click, Space or Enter. It starts hidden unless it is
/// [`expanded`](super::ControlOptions::expanded).
#[doc(alias = "Expander", alias = "Disclosure")]
pub fn expander(heading: impl AsRef<str>, content: impl Into<Element>) -> Element {
    Expander::element().property("Header", heading.as_ref()).child(content)
}

#[derive(Clone, Default)]
pub(super) struct Expander {
    header: Header,
    content: Content,
    is_expanded: bool,
}

impl Control for Expander {
    const NAME: &str = "Expander";
    const ROLE: &str = "Group";
    const FIELDS: &[Field<Self>] = headed_fields!["IsExpanded" => is_expanded];

    fn frame() -> Style {
        parts::lettered()
    }

    fn parts() -> Option<Element> {
        let row = Element::grid()
            .columns([Track::AUTO, Track::star(1.0)])
            .child(parts::chevron("chevron").margin((4.0, 0.0, 10.0, 0.0)));
        let toggle = Element::border().fill(Color::TRANSPARENT).corner_radius(4.0).padding((0.0, 4.0)).focusable(true);
        let toggle =
            parts::named("toggle", toggle.attribute("role", "Button")).child(row.child(presenter("header").column(1)));
        let body = parts::named("body", presenter("content")).row(1).margin((0.0, 4.0, 0.0, 0.0));
        Some(Element::grid().rows([Track::AUTO, Track::star(1.0)]).child(toggle).child(body))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        look.text("heading", theme.text);
        look.text("label", theme.text);
        look.stroke("chevron", theme.muted_text);
        look.part("chevron", Style::new().rotation_degrees(if self.is_expanded { 0.0 } else { -90.0 }));
        look.part("toggle", Style::new().property("IsExpanded", self.is_expanded));
        look.show_if("body", self.is_expanded);
        self.content.align(look, "body");
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if event.is_handled() || !(event.source() == event.current() || parts::is_from(ui, event, "toggle")) {
            return Ok(());
        }
        let is_key = matches!(parts::plain_key(event), Some(Key::Space | Key::Enter));
        self.is_expanded ^= event.kind() == On::Click || (is_key && !event.is_repeat());
        if is_key || parts::is_primary_press(event) {
            event.set_handled();
        }
        Ok(())
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}
