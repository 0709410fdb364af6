//! Tabs.

use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::backend::Standing;
use silverpoint_scene::{Color, Dock, Element, ElementId, Orientation, Scene, State, Style, Thickness, Variant};

use super::frames::{Header, headed_fields};
use super::items::{self, Items, Selection, selector_fields};
use super::model::choice::choice;
use super::model::content::{self, Content, content_fields};
use super::model::{look, parts};
use super::{Control, Field, Look, presenter};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::Ui;

/// Pages of which one shows, each under its title in a strip. [`Ui::selected_index`] tells which.
///
/// The arrow keys, Home and End move along the strip, and Control+Tab turns the page from anywhere inside.
#[doc(alias = "TabControl")]
pub fn tabs(pages: impl IntoIterator<Item = (impl AsRef<str>, Element)>) -> Element {
    TabControl::element().children(pages.into_iter().map(|(title, content)| tab_item(title, content)))
}

/// One more page to add to [`tabs`].
#[doc(alias = "TabItem")]
pub fn tab_item(title: impl AsRef<str>, content: impl Into<Element>) -> Element {
    TabItem::element().property("Header", title.as_ref()).child(content)
}

choice! { Side: Top, Bottom, Left, Right }

#[derive(Clone, Default)]
pub(super) struct TabControl {
    items: Items,
    selection: Selection,
    side: Side,
}

/// The data of a tab: its page, and the elements of that one's header.
#[derive(Clone, PartialEq)]
struct Page(ElementId, Vec<ElementId>);

impl Control for TabControl {
    const NAME: &str = "TabControl";
    const ROLE: &str = "";
    const FIELDS: &[Field<Self>] = selector_fields!["TabStripPlacement" => side];

    fn frame() -> Style {
        parts::lettered()
    }

    fn parts() -> Option<Element> {
        let strip = parts::named("tabs", Element::wrap_panel()).focusable(true).attribute("role", "TabList");
        Some(
            Element::dock_panel()
                .child(parts::named("strip", Element::border()).child(strip))
                .child(parts::named("items", Element::grid())),
        )
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let id = look.id();
        self.items.generate(look, Some((TabItem::element, "Header")))?;
        if self.selection.show(look)?.is_none() && !items::all(look.scene(), id).is_empty() {
            let first = items::all(look.scene(), id)
                .into_iter()
                .position(|page| look.scene().get(page).is_some_and(|it| it.enabled()));
            items::mark(look.scene_mut(), id, first.or(Some(0)))?;
            self.selection.show(look)?;
        }
        let (dock, orientation) = match self.side {
            Side::Top => (Dock::Top, Orientation::Horizontal),
            Side::Bottom => (Dock::Bottom, Orientation::Horizontal),
            Side::Left => (Dock::Left, Orientation::Vertical),
            Side::Right => (Dock::Right, Orientation::Vertical),
        };
        look.part("strip", Style::new().dock(dock).border_thickness(self.side.edge(1.0)).stroke(look.theme().border));
        look.part("tabs", Style::new().orientation(orientation).margin(self.side.edge(-1.0)));
        self.show_tabs(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if event.is_handled() || !matches!(event.kind(), On::Press | On::Click | On::KeyDown) {
            return Ok(());
        }
        let index = asked_for(ui, event);
        if index.is_some() && event.kind() != On::Click {
            event.set_handled();
        }
        if index.is_some() && event.key().is_some() {
            // The focus may be on the page that goes.
            ui.focus(parts::find(ui, event.current(), "tabs"));
        }
        index.map_or(Ok(()), |index| items::choose(ui, event.current(), index))
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        self.selection.follow(scene, id, property)
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        items::read(tag, Self::element(), TabItem::element)
    }
}

impl Side {
    /// A thickness on the side of the strip that faces the page.
    fn edge(self, length: f64) -> Thickness {
        let on = |side| if self == side { length } else { 0.0 };
        (on(Self::Right), on(Self::Bottom), on(Self::Left), on(Self::Top)).into()
    }
}

impl TabControl {
    fn show_tabs(&self, look: &mut Look<'_>) -> Result {
        let (id, strip, scene) = (look.id(), look.find("tabs"), look.scene_mut());
        let header = |scene: &Scene, page| {
            let is_element = |&child: &ElementId| !parts::has_standing(scene, child, Standing::GENERATED);
            Page(page, scene.children(parts::find(scene, page, "header")).filter(is_element).collect())
        };
        let pages: Vec<_> = items::all(scene, id).into_iter().map(|page| header(scene, page)).collect();
        if !scene.children(strip).map(|tab| scene.get(tab)?.data::<Page>()).eq(pages.iter().map(Some)) {
            scene.clear(strip)?;
            for page in &pages {
                let copies = page
                    .1
                    .iter()
                    .filter_map(|&id| scene.get(id))
                    .map(|it| it.to_element().attribute("slot", "").name_scope(true));
                let tab = Tab::element()
                    .standing_as(Standing::GENERATED)
                    .data(page.clone())
                    .children(copies.collect::<Vec<_>>());
                scene.add_to(strip, tab)?;
            }
        }
        let font = look::font_of(scene.element(id)?).border_thickness(self.side.edge(2.0));
        for (tab, Page(page, _)) in scene.children(strip).collect::<Vec<_>>().into_iter().zip(pages) {
            let page = scene.element(page)?;
            let copied = [
                ("Header", "Content"),
                ("HeaderTemplate", "ContentTemplate"),
                ("IsSelected", "IsSelected"),
                ("ToolTip", "ToolTip"),
            ];
            let values = copied.into_iter().filter_map(|(from, to)| Some((to, parts::stored(page, from).cloned()?)));
            let style = values.fold(font.clone(), |style, (name, value): (_, Variant)| style.property(name, value));
            let is_hidden = look::is_set(page, silverpoint_scene::backend::Property::Visibility) && !page.allows_hits();
            let style = style.enabled(page.enabled()).visibility(parts::shown_if(!is_hidden));
            scene.edit(tab)?.style(style)?;
        }
        Ok(())
    }
}

fn asked_for(scene: &Scene, event: &Event) -> Option<usize> {
    let tabs: Vec<_> = scene.children(parts::find(scene, event.current(), "tabs")).collect();
    let now = items::selected(scene, event.current()).map_or(0, |(index, _)| index);
    let open = (0..tabs.len()).filter(|&index| items::can_choose(scene, tabs[index]));
    let next = || open.clone().find(|&index| index > now).or(open.clone().next());
    let previous = || open.clone().rfind(|&index| index < now).or(open.clone().next_back());
    if event.kind() != On::KeyDown {
        let is_primary = event.kind() == On::Click || parts::is_primary_press(event);
        return open.clone().find(|&index| is_primary && scene.ancestry(event.source()).any(|id| id == tabs[index]));
    }
    match (event.key()?, event.modifiers()) {
        (Key::Tab, Modifiers::CONTROL) => next(),
        (Key::Tab, held) if held == Modifiers::CONTROL | Modifiers::SHIFT => previous(),
        (_, held) if held != Modifiers::NONE || !parts::is_from(scene, event, "tabs") => None,
        (Key::Right | Key::Down, _) => next(),
        (Key::Left | Key::Up, _) => previous(),
        (Key::Home, _) => open.clone().next(),
        (Key::End, _) => open.clone().next_back(),
        _ => None,
    }
}

/// A page.
#[derive(Clone, Default)]
pub(super) struct TabItem {
    header: Header,
    content: Content,
    is_selected: bool,
}

impl Control for TabItem {
    const NAME: &str = "TabItem";
    const ROLE: &str = "TabPanel";
    const FIELDS: &[Field<Self>] = headed_fields!["IsSelected" => is_selected];

    fn frame() -> Style {
        parts::lettered()
    }

    fn parts() -> Option<Element> {
        let header = parts::named("header", presenter("header")).visibility(parts::shown_if(false));
        Some(Element::grid().child(header).child(parts::named("body", presenter("content"))))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let holder = parts::holder(look.scene(), look.id());
        look.own(Style::new().visibility(parts::shown_if(self.is_selected || holder.is_none())));
        look.text("label", look.theme().text);
        self.content.align(look, "body");
        holder.into_iter().for_each(|holder| silverpoint_scene::backend::touch(look.scene_mut(), holder));
        Ok(())
    }

    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        items::follow_item(scene, id, property)
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        content::read(tag, Self::element())
    }
}

/// What stands for a page in the strip.
#[derive(Clone, Default)]
pub(super) struct Tab {
    content: Content,
    is_selected: bool,
}

impl Control for Tab {
    const NAME: &str = "Tab";
    const ROLE: &str = "Tab";
    const FIELDS: &[Field<Self>] = content_fields!["IsSelected" => is_selected];

    fn frame() -> Style {
        Style::new().padding((14.0, 7.0))
    }

    fn parts() -> Option<Element> {
        Some(presenter("content"))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (theme, is_hovered) = (look.theme(), look.is(State::Hovered));
        let fill = if is_hovered { theme.text.with_alpha(0x0C) } else { Color::TRANSPARENT };
        look.face(fill, if self.is_selected { theme.accent } else { Color::TRANSPARENT });
        look.text("label", if self.is_selected || is_hovered { theme.text } else { theme.muted_text });
        Ok(())
    }
}
