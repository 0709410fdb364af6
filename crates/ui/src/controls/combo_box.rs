//! Combo boxes.

use glam::BVec2;
use silverpoint_geometry::{LineCap, LineJoin};
use silverpoint_scene::{Align, Element, ElementId, SceneError, Track, Visibility};

use super::class::{Class, painted};
use super::paint::{Painter, copy_font};
use super::{button, items, parts};
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::{Placement, Ui};

/// Nine and a half items, so that the cut one shows that there are more.
const MAX_DROP_DOWN_HEIGHT: f64 = 270.0;

/// Shows the selected one of `items`, and a list of them all on a click, Space, Enter, F4 or Alt+Down.
///
/// The keys of a [`list_box`](super::list_box) work on it, open or closed.
#[doc(alias = "ComboBox", alias = "DropDown")]
pub fn combo_box(items: impl IntoIterator<Item = impl AsRef<str>>) -> Element {
    with_items(items.into_iter().map(|text| items::text_item(text.as_ref())).collect())
}

pub(super) fn with_items(items: Vec<Element>) -> Element {
    let chevron = Element::polyline([(1.0, 1.0), (5.0, 5.0), (9.0, 1.0)]).stroke_thickness(1.5);
    let chevron = chevron.caps(LineCap::Round).line_join(LineJoin::Round).vertical_alignment(Align::Center);
    let row = Element::grid()
        .columns([Track::star(1.0), Track::AUTO])
        .child(parts::text("label", ""))
        .child(parts::named("chevron", chevron).column(1).margin((10.0, 0.0, 0.0, 0.0)))
        .child(items::panel(items).visibility(Visibility::Collapsed));
    painted(parts::framed(Class::ComboBox.root(), 10.0).child(parts::wide_grid(parts::NATURAL_WIDTH - 22.0).child(row)))
}

pub(super) fn paint(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    painter.yield_padding(BVec2::new(false, true))?;
    let theme = painter.theme;
    let frame = if painter.mood.is_open { theme.accent } else { painter.frame_color() };
    painter.face(painter.touched(theme.control, theme.text), frame)?;
    painter.stroke("chevron", theme.muted_text)?;
    let chosen = items::selected(painter.scene, painter.id).map(|(_, item)| items::text_of(painter.scene, item));
    painter.text("label", if chosen.is_some() { theme.text } else { theme.muted_text })?;
    let placeholder = || parts::attribute(painter.scene, painter.id, "placeholder").unwrap_or_default().to_owned();
    let (text, label) = (chosen.unwrap_or_else(placeholder), painter.part("label"));
    painter.scene.edit(label)?.text(text).map(drop)
}

pub(super) fn is_toggle_key(event: &Event) -> bool {
    let is_alt_arrow = event.modifiers() == Modifiers::ALT && matches!(event.key(), Some(Key::Up | Key::Down));
    event.kind() == On::KeyDown && !event.is_repeat() && (is_alt_arrow || parts::plain_key(event) == Some(Key::F(4)))
}

pub(super) fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let id = event.current();
    button::click_by(ui, event, &[Key::Space, Key::Enter]);
    if is_toggle_key(event) {
        event.set_handled();
        open(ui, id)
    } else if event.kind() == On::Click && parts::is_own(ui, event) {
        open(ui, id)
    } else {
        items::index_asked_for(ui, event).map_or(Ok(()), |index| items::choose(ui, id, index))
    }
}

fn open<S: 'static>(ui: &mut Ui<S>, id: ElementId) -> Result<(), SceneError> {
    let (copies, selected) = (items::copies(ui, id), items::selected(ui, id).map(|(index, _)| index));
    if copies.is_empty() {
        return Ok(());
    }
    let list = items::popup(Class::DropDown, copies).min_width(ui.element(id)?.layout_box().width());
    let list = ui.open_popup(id, list.max_height(MAX_DROP_DOWN_HEIGHT.min(ui.size().y)), Placement::Below)?;
    copy_font(ui, id, list)?;
    items::select(ui, list, selected)
}
