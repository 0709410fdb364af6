//! What lists, tabs and menus share: items, which are elements or are made from data, and one that is selected.

mod keys;
mod selection;
mod source;

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::backend::{self, Standing};
use silverpoint_scene::{Color, Element, ElementId, Scene, State, Style, Variant, Visibility};

pub(super) use keys::index_asked_for;
pub(super) use selection::{Selection, choose, follow_item, mark, select, selected, selector_fields};
pub(super) use source::{Items, item_fields};

use super::label::Separator;
use super::list_box::ListBox;
use super::model::class::is;
use super::model::content::{self, Content, content_fields};
use super::model::{look, parts};
use super::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::Event;

#[derive(Clone, Default)]
pub(super) struct ListBoxItem {
    content: Content,
    is_selected: bool,
}

impl Control for ListBoxItem {
    const NAME: &str = "ListBoxItem";
    const ROLE: &str = "ListBoxItem";
    const FIELDS: &[Field<Self>] = content_fields!["IsSelected" => is_selected];

    fn frame() -> Style {
        parts::lettered().corner_radius(4.0).padding((10.0, 4.0))
    }

    fn parts() -> Option<Element> {
        Some(parts::named("body", presenter("content")))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let is_in_list_box =
            parts::holder(look.scene(), look.id()).is_some_and(|list| is::<ListBox>(look.scene(), list));
        show_item(look, self.is_selected, is_in_list_box && look.is(State::Hovered))?;
        look.text("label", look.theme().text);
        self.content.align(look, "body");
        Ok(())
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        selection::follow_item(scene, id, property)
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

/// The data of an item that has been selected, whose control must hear when that ends.
#[derive(Clone, PartialEq)]
struct WasSelected(bool);

/// Has the item's control follow it, if it is or was the selected one.
pub(super) fn tell_holder(look: &mut Look<'_>, is_selected: bool) {
    let (id, scene) = (look.id(), look.scene_mut());
    let was_selected = scene.get(id).and_then(|item| item.data()) == Some(&WasSelected(true));
    if is_selected || was_selected {
        parts::remember(scene, id, WasSelected(is_selected));
        parts::holder(scene, id).into_iter().for_each(|holder| backend::touch(scene, holder));
    }
}

/// Gives an item its control's font, and a highlight.
pub(super) fn show_item(look: &mut Look<'_>, is_selected: bool, is_hovered: bool) -> Result {
    let theme = look.theme();
    let fill = match (is_selected, is_hovered) {
        (true, _) => theme.accent.with_alpha(0x30),
        (false, true) => theme.text.with_alpha(0x10),
        (false, false) => Color::TRANSPARENT,
    };
    look.own(Style::new().fill(look.dimmed(fill)));
    tell_holder(look, is_selected);
    parts::holder(look.scene(), look.id()).map_or(Ok(()), |holder| look.inherit_font(holder))
}

/// The data of a control with items: the font that they were last told of.
#[derive(Clone, PartialEq)]
struct SharedFont(Style, Option<Variant>);

/// Has the items follow the control's font.
pub(super) fn share_font(look: &mut Look<'_>) -> Result {
    let (id, scene) = (look.id(), look.scene_mut());
    let font = SharedFont(look::font_of(scene.element(id)?), parts::stored(scene.element(id)?, "Foreground").cloned());
    if parts::remember(scene, id, font) {
        all(scene, id).into_iter().for_each(|item| backend::touch(scene, item));
    }
    Ok(())
}

pub(super) fn text_item(text: &str) -> Element {
    ListBoxItem::element().property("Content", text)
}

pub(super) fn all(scene: &Scene, control: ElementId) -> Vec<ElementId> {
    scene.children(parts::find(scene, control, "items")).collect()
}

/// The first text in the item.
pub(super) fn text_of(scene: &Scene, item: ElementId) -> String {
    let stored = |name| {
        parts::stored(scene.get(item)?, name)
            .filter(|value| !matches!(value, Variant::Record(_)))
            .map(Variant::to_string)
    };
    let shown = || Some(scene.get(parts::first_text(scene, item)?)?.text()?.to_string());
    stored("Header").or_else(|| stored("Content")).or_else(shown).unwrap_or_default()
}

pub(super) fn can_choose(scene: &Scene, item: ElementId) -> bool {
    scene.get(item).is_some_and(|item| item.enabled() && item.visibility() == Visibility::Visible)
        && !is::<Separator>(scene, item)
}

/// The item that the event came from.
pub(super) fn index_under(scene: &Scene, event: &Event) -> Option<usize> {
    let panel = parts::find(scene, event.current(), "items");
    let item = scene.ancestry(event.source()).find(|&id| scene.parent(id) == Some(panel))?;
    scene.children(panel).position(|id| id == item).filter(|_| can_choose(scene, item))
}

/// Copies of a control's items, to show in a popup.
pub(super) fn copies(scene: &Scene, control: ElementId) -> Vec<Element> {
    all(scene, control).into_iter().filter_map(|id| Some(scene.get(id)?.to_element().name_scope(true))).collect()
}

/// The parts of a list that scrolls.
pub(super) fn scrolling() -> Element {
    Element::scroll_viewer().padding(3.0).child(presenter("items"))
}

/// Reads a control with a selected item, and puts each child that is no item in one that `container` makes.
pub(super) fn read(tag: &mut Tag<'_>, root: Element, container: fn() -> Element) -> Result<Element, LoadError> {
    let is_bound = tag.has("ItemsSource") || tag.is_bound("ItemsSource");
    let (control, children) = tag.control(root)?.split();
    let index = control
        .named_value("selected")
        .and_then(|index| index.value().to::<i32>())
        .filter(|_| !is_bound && !tag.is_saved());
    match index {
        Some(index @ ..=-2) => {
            return Err(tag.error(format!("SelectedIndex is \"{index}\": write a whole number, -1 or more")));
        }
        Some(index @ 0..) if index as usize >= children.len() => {
            tag.warn(format!("SelectedIndex is {index}, and there are {} items: none is selected", children.len()));
        }
        _ => {}
    }
    let class = |element: &Element| {
        element
            .named_value("class")
            .filter(|_| element.standing().any(Standing::CONTROL))
            .map(|it| it.text().to_owned())
    };
    let own = class(&container());
    let as_item = |child: Element| match class(&child) {
        found if tag.is_saved() || found == own || found.as_deref() == Some(Separator::NAME) => child,
        _ => container().child(content::as_label(child, tag)),
    };
    Ok(control.children(children.into_iter().map(as_item)))
}
