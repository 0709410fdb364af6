//! Combo boxes.

use std::sync::Arc;

use accesskit::Node;
use glam::BVec2;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Color, Cursor, Element, ElementId, Scene, State, Style, Track};

use super::items::{self, Items, ListBoxItem, Selection, selector_fields};
use super::model::{look, parts};
use super::{Control, Field, Look, button, flyout, text_box};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::{Placement, Ui};

/// Nine and a half items, so that the cut one shows that there are more.
const MAX_DROP_DOWN_HEIGHT: f64 = 270.0;

/// Shows the selected one of `items`, and a list of them all on a click, Space, Enter, F4 or Alt+Down.
///
/// The keys of a [`list_box`](super::list_box) work on it, open or closed. An
/// [`editable`](super::ControlOptions::editable) one also takes any text.
#[doc(alias = "ComboBox", alias = "DropDown")]
pub fn combo_box(items: impl IntoIterator<Item = impl AsRef<str>>) -> Element {
    ComboBox::element().children(items.into_iter().map(|text| items::text_item(text.as_ref())))
}

#[derive(Clone, Default)]
pub(super) struct ComboBox {
    items: Items,
    selection: Selection,
    placeholder: Arc<str>,
    is_editable: bool,
    is_read_only: bool,
    text: Arc<str>,
}

/// The data of an editable one: the item whose text it was last given.
#[derive(Clone, PartialEq)]
struct Copied(Option<ElementId>);

impl Control for ComboBox {
    const NAME: &str = "ComboBox";
    const ROLE: &str = "ComboBox";
    const FIELDS: &[Field<Self>] = selector_fields!["PlaceholderText" => placeholder, "IsEditable" => is_editable, "IsReadOnly" => is_read_only, "Text" => text];

    fn frame() -> Style {
        parts::framed(10.0)
    }

    fn parts() -> Option<Element> {
        let opener = Element::border().fill(Color::TRANSPARENT).cursor(Cursor::Arrow).column(1).padding((10.0, 0.0));
        let row = parts::named("row", Element::grid())
            .columns([Track::star(1.0), Track::AUTO])
            .child(parts::text("label"))
            .child(parts::named("opener", opener.margin((0.0, -5.0, -10.0, -5.0))).child(parts::chevron("chevron")))
            .child(parts::named("items", Element::stack_panel()).visibility(parts::shown_if(false)));
        Some(parts::wide_grid(parts::NATURAL_WIDTH - 22.0).child(row))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (id, theme) = (look.id(), look.theme());
        self.items.generate(look, Some((ListBoxItem::element, "Content")))?;
        let item = self.selection.show(look)?;
        let chosen = item.map(|item| items::text_of(look.scene(), item));
        look.stroke("chevron", theme.muted_text);
        look.show_if("label", !self.is_editable);
        look.show_if("field", self.is_editable);
        if self.is_editable {
            let (row, has_field, scene) =
                (look.find("row"), look.scene().contains(look.find("field")), look.scene_mut());
            if !has_field {
                parts::add(scene, id, row, text_box::field())?;
            }
            if let Some(text) = chosen.filter(|_| parts::remember(scene, id, Copied(item))) {
                parts::store(scene, id, "Text", text)?;
            }
            parts::remember(scene, id, Copied(item));
            look.own(Style::new().cursor(Cursor::Text));
            return text_box::show(look);
        }
        look.yield_padding(BVec2::new(false, true));
        look.face(
            look.touched(theme.control, theme.text),
            if look.is(State::Open) { theme.accent } else { look.frame_color() },
        );
        look.text("label", if chosen.is_some() { theme.text } else { theme.muted_text });
        look.own(Style::new().property("Text", chosen.clone()));
        look.part("label", Style::new().text(chosen.unwrap_or_else(|| self.placeholder.to_string())));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let id = event.current();
        let is_on_opener = || event.button().is_none() || parts::is_from(ui, event, "opener");
        let opens = event.kind() == On::Click && parts::is_own(ui, event) && (!self.is_editable || is_on_opener());
        if is_toggle_key(event) {
            event.set_handled();
            return open(ui, id);
        }
        if opens {
            return open(ui, id);
        }
        let is_motion = matches!(parts::plain_key(event), Some(Key::Up | Key::Down | Key::PageUp | Key::PageDown));
        if self.is_editable && !is_motion && !(event.kind() == On::Press && is_on_opener()) {
            if text_box::react(ui, event)? {
                let typed = parts::attribute(ui, id, "text").unwrap_or_default();
                let index = items::all(ui, id).into_iter().position(|item| items::text_of(ui, item) == typed);
                items::mark(ui, id, index)?;
                ui.emit(id, On::Change);
            }
            return Ok(());
        }
        button::click_by(ui, event, &[Key::Space, Key::Enter]);
        items::index_asked_for(ui, event, false).map_or(Ok(()), |index| choose(ui, id, index))
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        if property != "Text" {
            return self.selection.follow(scene, id, property);
        }
        let index = items::all(scene, id).into_iter().position(|item| *items::text_of(scene, item) == *self.text);
        if !self.is_editable {
            scene.edit(id)?.remove_attribute("text")?;
        }
        items::mark(scene, id, index)
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        match items::selected(scene, id).filter(|_| !self.is_editable) {
            Some((_, item)) => node.set_value(items::text_of(scene, item)),
            None if self.text.is_empty() => node.clear_value(),
            None => {}
        }
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        tag.alias("Watermark", "PlaceholderText");
        items::read(tag, Self::element(), ListBoxItem::element)
    }
}

/// The text of an editable one goes into the same step of undo.
fn choose<S: 'static>(ui: &mut Ui<S>, id: ElementId, index: usize) -> Result {
    items::choose(ui, id, index)?;
    if let Some((_, item)) = items::selected(ui, id).filter(|_| parts::flag(ui, id, "IsEditable")) {
        let text = items::text_of(ui, item);
        parts::store(ui, id, "Text", text)?;
    }
    Ok(())
}

fn is_toggle_key(event: &Event) -> bool {
    let is_alt_arrow = event.modifiers() == Modifiers::ALT && matches!(event.key(), Some(Key::Up | Key::Down));
    event.kind() == On::KeyDown && !event.is_repeat() && (is_alt_arrow || parts::plain_key(event) == Some(Key::F(4)))
}

fn open<S: 'static>(ui: &mut Ui<S>, id: ElementId) -> Result {
    let (copies, selected) = (items::copies(ui, id), items::selected(ui, id).map(|(index, _)| index));
    if copies.is_empty() {
        return Ok(());
    }
    let combo = ui.element(id)?;
    let list = DropDown::element().style(look::font_of(combo)).min_width(combo.layout_box().width());
    let list = list.max_height(MAX_DROP_DOWN_HEIGHT.min(ui.size().y)).children(copies);
    flyout::open(ui, id, list, Placement::Below, selected).map(drop)
}

#[derive(Clone, Default)]
pub(super) struct DropDown;

impl Control for DropDown {
    const NAME: &str = "DropDown";
    const ROLE: &str = "DropDown";

    fn frame() -> Style {
        flyout::frame()
    }

    fn parts() -> Option<Element> {
        Some(items::scrolling())
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        flyout::show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let Some(owner) = ui.popup_owner().filter(|_| ui.popup() == Some(event.current())) else { return Ok(()) };
        let (key, is_editable) = (parts::plain_key(event), parts::flag(ui, owner, "IsEditable"));
        if is_editable && matches!(key, Some(Key::Char(_) | Key::Space)) {
            // Its text follows.
            return Ok(());
        }
        let goes_to_owner =
            is_editable && (event.kind() == On::Text || matches!(key, Some(Key::Backspace | Key::Delete)));
        if goes_to_owner {
            ui.queue.push_back((Event { source: owner, ..event.clone() }, vec![owner]));
        }
        if goes_to_owner || is_toggle_key(event) {
            event.set_handled();
            ui.close_popup();
        } else if let Some(index) = flyout::react(ui, event, false)? {
            ui.close_popup();
            choose(ui, owner, index)?;
        }
        Ok(())
    }
}
