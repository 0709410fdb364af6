//! Tool bars and status bars.

use silverpoint_scene::{Element, Style};

use super::items::{self, Items, item_fields};
use super::model::parts;
use super::{Control, Field, Look};
use crate::error::Result;
use crate::input::{Event, Key};
use crate::routing::Ui;

/// A strip of buttons, [`separator`](super::separator)s and other controls, in as many lines as they need. The arrow
/// keys move the focus along it.
#[doc(alias = "ToolBar")]
pub fn tool_bar(items: impl IntoIterator<Item = Element>) -> Element {
    ToolBar::element().children(items)
}

#[derive(Clone, Default)]
pub(super) struct ToolBar {
    items: Items,
}

impl Control for ToolBar {
    const NAME: &str = "ToolBar";
    const ROLE: &str = "ToolBar";
    const FIELDS: &[Field<Self>] = item_fields![];

    fn frame() -> Style {
        parts::lettered()
            .border_thickness(1.0)
            .corner_radius(8.0)
            .padding(3.0)
            .orientation(silverpoint_scene::Orientation::Horizontal)
    }

    fn parts() -> Option<Element> {
        Some(parts::named("items", Element::wrap_panel()))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let theme = look.theme();
        look.face(theme.surface, theme.border.mix(theme.surface, 0.35));
        look.part("items", Style::new().orientation(look.scene().element(look.id())?.orientation()));
        self.items.generate(look, None)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let Some(key @ (Key::Left | Key::Up | Key::Right | Key::Down)) = parts::plain_key(event) else { return Ok(()) };
        let mut all = items::all(ui, event.current());
        if matches!(key, Key::Left | Key::Up) {
            all.reverse();
        }
        if let Some(own) = all.iter().position(|&item| item == event.source()) {
            all.rotate_left(own);
            event.set_handled();
            all.into_iter().skip(1).find(|&item| ui.focus(item));
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(super) struct StatusBar {
    items: Items,
}

impl Control for StatusBar {
    const NAME: &str = "StatusBar";
    const ROLE: &str = "Status";
    const FIELDS: &[Field<Self>] = item_fields![];

    fn frame() -> Style {
        parts::lettered().border_thickness((0.0, 1.0, 0.0, 0.0)).padding((8.0, 3.0))
    }

    fn parts() -> Option<Element> {
        Some(parts::named("items", Element::dock_panel()))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.face(look.theme().surface, look.theme().border);
        self.items.generate(look, None)
    }
}
