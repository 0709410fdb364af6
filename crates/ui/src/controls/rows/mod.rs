//! Lists, trees and tables that have elements only for the rows in view.

mod api;
mod column;
mod fill;
mod input;
mod model;
mod sequence;

use accesskit::Node;
use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{
    Color, Element, ElementId, Panel, PanelChildren, Scene, ScrollAxes, State, Style, Template, Track, backend,
};

pub use api::Row;
pub use column::Column;

use self::column::Columns;
use self::input::Outcome;
use self::model::{Order, Rows};
use super::model::class::is;
use super::model::{parts, states};
use super::{Control, Field, Look};
use crate::error::Result;
use crate::fields;
use crate::input::{Event, Key, On};
use crate::routing::Ui;

const NATURAL_SIZE: DVec2 = DVec2::new(parts::NATURAL_WIDTH, 196.0);
const KEY_STEP: f64 = 10.0;

/// A list of any length, whose rows come from [`Ui::set_rows`] and [`Ui::on_row`]. Each shows its first cell, as text or
/// through an [`item_template`](super::ControlOptions::item_template).
///
/// The arrow keys, Page Up, Page Down, Home and End move the selection. If it is
/// [`multiple`](super::ControlOptions::multiple), Shift extends that, and Control toggles a row or with A selects all.
#[doc(alias = "ListView", alias = "VirtualizingStackPanel")]
pub fn virtual_list() -> Element {
    VirtualList::element()
}

/// A [`virtual_list`] whose rows have [`children`](Row::children). Their arrows, a double click, Right and Left expand
/// and collapse them.
#[doc(alias = "TreeView")]
pub fn tree() -> Element {
    VirtualTree::element()
}

/// A [`virtual_list`] with columns. A click or Space on a header sorts by it, and a drag of its edge, Left and Right
/// resize it.
///
/// ```
/// # use silverpoint_ui::controls::{self, Column, Row};
/// # use silverpoint_ui::{App, Harness, Key, Ui};
/// let levels: Vec<f64> = (0..1_000_000).map(f64::from).collect();
/// let mut ui = Ui::<Vec<f64>>::new("Tanks", (400.0, 300.0));
/// let table = ui.add(controls::table([Column::new("Tank"), Column::new("Level").format("{0:N1} m")]))?;
/// ui.on_row(table, |levels, key| Row::new([format!("T-{key}").into(), levels[key].into()]));
/// ui.set_rows(table, 0..levels.len())?;
///
/// let mut test = Harness::new(App::new(ui, levels))?;
/// test.key(Key::Tab)?;
/// test.key(Key::End)?;
/// assert_eq!(test.ui.selected_rows(table)?, [999_999]);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[doc(alias = "DataGrid", alias = "GridView")]
pub fn table(columns: impl IntoIterator<Item = impl Into<Column>>) -> Element {
    VirtualTable::element().property("ColumnList", Columns(columns.into_iter().map(Into::into).collect()))
}

/// Asks for a size of its own, where its child would ask for that of all the rows.
struct Window;

impl Panel for Window {
    fn measure(&self, _: &mut PanelChildren<'_>, available: DVec2) -> DVec2 {
        NATURAL_SIZE.min(available)
    }

    fn arrange(&self, children: &mut PanelChildren<'_>, size: DVec2) {
        children.measure(0, size);
        children.arrange(0, Rect::from_size(size));
    }
}

fn window(axes: ScrollAxes) -> Element {
    let sheet = parts::named("sheet", Element::canvas()).vertical_alignment(silverpoint_scene::Align::Start);
    let view = parts::named("view", Element::scroll_viewer().scroll_axes(axes))
        .child(sheet.child(parts::named("rows", Element::stack_panel())));
    parts::named("window", Element::panel(Window)).child(view)
}

fn show(look: &mut Look<'_>) -> Result {
    look.face(look.theme().field, look.theme().border);
    look.part("window", Style::new().opacity(if look.is(State::Disabled) { 0.45 } else { 1.0 }));
    let (id, is_focused, scene) = (look.id(), look.is(State::Focused), look.scene_mut());
    if parts::remember(scene, id, HasFocus(is_focused)) {
        input::shown(scene, id).collect::<Vec<_>>().into_iter().for_each(|(row, _)| backend::touch(scene, row));
    }
    Ok(())
}

#[derive(Clone, PartialEq)]
struct HasFocus(bool);

/// How a control shows its rows.
struct Layout {
    columns: Vec<Column>,
    order: Order,
    row_role: &'static str,
}

impl Layout {
    fn of(scene: &Scene, id: ElementId) -> Result<Self> {
        let element = scene.element(id)?;
        if is::<VirtualTable>(scene, id) {
            let table = VirtualTable::of(element);
            let order = table
                .sort_column
                .filter(|&column| column < table.columns.0.len())
                .map(|column| (column, table.descends));
            return Ok(Self { columns: table.columns.0, order, row_role: "Row" });
        }
        let row_role = match (is::<VirtualList>(scene, id), is::<VirtualTree>(scene, id)) {
            (true, _) => "ListBoxItem",
            (_, true) => "TreeItem",
            _ => return Err(super::values::wrong_kind(scene, id, &["VirtualList", "VirtualTree", "VirtualTable"])),
        };
        let column = VirtualList::of(element).template.into_iter().fold(Column::new(""), Column::template);
        Ok(Self { columns: vec![column], order: None, row_role })
    }

    fn is_table(&self) -> bool {
        self.row_role == "Row"
    }

    fn is_tree(&self) -> bool {
        self.row_role == "TreeItem"
    }
}

/// Lends the rows together with the scene that they are kept in.
fn with_rows<R>(scene: &mut Scene, id: ElementId, work: impl FnOnce(&mut Scene, &mut Rows) -> R) -> R {
    let mut rows = scene.data_mut::<Rows>(id).map(std::mem::take).unwrap_or_default();
    let result = work(scene, &mut rows);
    _ = scene.edit(id).map(|edit| edit.data(rows));
    result
}

fn react<S: 'static>(ui: &mut Ui<S>, event: &mut Event, is_multiple: bool) -> Result {
    let id = event.current();
    let outcome = match event.kind() {
        On::Scroll => Outcome::Moved,
        On::Press | On::Click | On::DoubleClick | On::KeyDown => {
            with_rows(ui, id, |scene, rows| rows.react(scene, event, is_multiple))
        }
        _ => Outcome::Nothing,
    };
    if outcome != Outcome::Nothing {
        backend::touch(ui, id);
    }
    if outcome == Outcome::Changed {
        ui.emit(id, On::Change);
    }
    Ok(())
}

fn describe(scene: &Scene, id: ElementId, node: &mut Node, is_multiple: bool) -> usize {
    if is_multiple {
        node.set_multiselectable();
    }
    if let Some((row, _)) = input::shown(scene, id).find(|(_, row)| row.is_current) {
        node.set_active_descendant(crate::access::node_id(row));
    }
    scene.get(id).and_then(|control| control.data::<Rows>()).map_or(0, |rows| rows.sequence.len())
}

/// A tree differs from a list in its role, and in what its rows have.
macro_rules! list {
    ($name:ident, $role:literal) => {
        #[derive(Clone, Default)]
        pub(super) struct $name {
            template: Option<Template>,
            is_multiple: bool,
        }

        impl Control for $name {
            const NAME: &str = stringify!($name);
            const ROLE: &str = $role;
            const FIELDS: &[Field<Self>] = fields!["ItemTemplate" => template, "IsMultiSelect" => is_multiple];

            fn frame() -> Style {
                parts::framed(0.0).padding(3.0)
            }

            fn parts() -> Option<Element> {
                Some(window(ScrollAxes::Vertical))
            }

            fn show(&self, look: &mut Look<'_>) -> Result {
                show(look)
            }

            fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
                react(ui, event, self.is_multiple)
            }

            fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
                let count = describe(scene, id, node, self.is_multiple);
                node.set_size_of_set(count);
            }
        }
    };
}

list!(VirtualList, "ListBox");
list!(VirtualTree, "Tree");

#[derive(Clone, Default)]
pub(super) struct VirtualTable {
    columns: Columns,
    sort_column: Option<usize>,
    descends: bool,
    is_multiple: bool,
}

impl Control for VirtualTable {
    const NAME: &str = "VirtualTable";
    const ROLE: &str = "Table";
    const FIELDS: &[Field<Self>] = fields!["ColumnList" => columns, "SortColumn" => sort_column, "IsSortDescending" => descends, "IsMultiSelect" => is_multiple];

    fn frame() -> Style {
        VirtualList::frame()
    }

    fn parts() -> Option<Element> {
        let heading = parts::named("heading", Element::border())
            .border_thickness((0.0, 0.0, 0.0, 1.0))
            .clip_to_bounds(true)
            .margin((0.0, 0.0, 0.0, 2.0));
        let headers = parts::named("headers", Element::grid()).attribute("role", "Row");
        Some(
            Element::grid()
                .rows([Track::AUTO, Track::star(1.0)])
                .child(heading.child(headers))
                .child(window(ScrollAxes::Both).row(1)),
        )
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.stroke("heading", look.theme().border);
        show(look)
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        let (header, grip) = input::header_of(ui, event);
        let Some(index) = header.filter(|&index| index < self.columns.0.len() && !event.is_handled()) else {
            return react(ui, event, self.is_multiple);
        };
        let headers = parts::find(ui, event.current(), "headers");
        let (left, width) =
            (self.columns.0[..index].iter().map(|column| column.width).sum::<f64>(), self.columns.0[index].width);
        let width = match (event.kind(), parts::plain_key(event)) {
            (On::Press, _) if parts::is_primary_press(event) => {
                _ = grip.is_some() && ui.capture_pointer(event.source());
                width
            }
            (On::Move, _) if grip.is_some() && ui.captor() == Some(event.source()) => {
                ui.pointer_in(headers).map_or(width, |point| point.x - left)
            }
            (_, Some(Key::Left)) => width - KEY_STEP,
            (_, Some(Key::Right)) => width + KEY_STEP,
            (On::Click, _) | (_, Some(Key::Space | Key::Enter)) if grip.is_none() => {
                self.descends = self.sort_column.replace(index) == Some(index) && !self.descends;
                width
            }
            _ => return Ok(()),
        };
        event.set_handled();
        self.columns.0[index] = self.columns.0[index].clone().width(width.round());
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        let count = describe(scene, id, node, self.is_multiple);
        node.set_row_count(count + 1);
        node.set_column_count(self.columns.0.len());
    }
}

/// The data of a row's element.
#[derive(Clone, Copy, PartialEq)]
struct Shown {
    key: usize,
    place: usize,
    depth: u16,
    /// `None` if it has no children.
    is_expanded: Option<bool>,
    is_selected: bool,
    is_current: bool,
}

#[derive(Clone, Default)]
pub(super) struct TableRow;

impl Control for TableRow {
    const NAME: &str = "VirtualRow";
    const ROLE: &str = "";

    fn show(&self, look: &mut Look<'_>) -> Result {
        let (scene, theme) = (look.scene(), look.theme());
        let Some(&row) = scene.element(look.id())?.data::<Shown>() else { return Ok(()) };
        let is_focused =
            parts::owner(scene, look.id()).is_some_and(|control| states::is_in(scene, control, State::Focused));
        let fill = match (row.is_selected, look.is(State::Hovered)) {
            (true, _) => theme.accent.with_alpha(if row.is_current && is_focused { 0x48 } else { 0x30 }),
            (false, is_hovered) if is_hovered || (row.is_current && is_focused) => theme.text.with_alpha(0x10),
            _ => Color::TRANSPARENT,
        };
        let style = Style::new().fill(fill).corner_radius(4.0).property("IsSelected", row.is_selected);
        look.own(
            row.is_expanded.into_iter().fold(style, |style, is_expanded| style.property("IsExpanded", is_expanded)),
        );
        Ok(())
    }

    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {
        let Some(row) = scene.get(id).and_then(|row| row.data::<Shown>()) else { return };
        match node.role() {
            accesskit::Role::Row => node.set_row_index(row.place + 1),
            accesskit::Role::TreeItem => node.set_level(row.depth.into()),
            _ => node.set_position_in_set(row.place),
        }
    }
}
