//! What an application tells a virtual list, tree or table, and asks of it.

use silverpoint_scene::{ElementId, Variant, backend};

use super::model::Rows;
use super::sequence::Entry;
use super::{Layout, Shown, fill, with_rows};
use crate::controls::model::parts;
use crate::error::Result;
use crate::input::On;
use crate::routing::{Hook, Ui};

/// What one row shows, as [`Ui::on_row`] gives it.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Row {
    pub(super) cells: Vec<Variant>,
    pub(super) children: Vec<usize>,
    pub(super) height: Option<f64>,
}

impl Row {
    /// One with a value for each column. A table sorts by these, and not by how they are written.
    pub fn new(cells: impl IntoIterator<Item = Variant>) -> Self {
        Self { cells: cells.into_iter().collect(), ..Self::default() }
    }

    /// One of a list or a tree, with a text or the data for its template.
    pub fn of(value: impl Into<Variant>) -> Self {
        Self::new([value.into()])
    }

    /// The keys of the rows below it in a tree.
    pub fn children(self, keys: impl IntoIterator<Item = usize>) -> Self {
        Self { children: keys.into_iter().collect(), ..self }
    }

    /// A height in place of that of its content.
    pub fn height(self, height: f64) -> Self {
        Self { height: Some(height).filter(|height| height.is_finite() && *height > 0.0), ..self }
    }
}

/// The rows of a [`virtual_list`](super::virtual_list), a [`tree`](super::tree) or a [`table`](super::table).
///
/// A row is known by its key: a number of your choice, such as an index into your data, that no other row of the control
/// has. Each method fails if the element is removed or is another kind of control. None raises [`On::Change`].
impl<S: 'static> Ui<S> {
    /// Has `row` give the row of a key from the application's state, whenever it is in view or must be sorted.
    ///
    /// It gets only keys that the control has: so remove a row together with its data.
    pub fn on_row(&mut self, id: ElementId, mut row: impl FnMut(&S, usize) -> Row + 'static) -> Hook {
        backend::touch(self, id);
        self.on(id, On::Refresh, move |state, ui, _| {
            let layout = Layout::of(ui, id)?;
            let fill = |scene: &mut _, rows: &mut _| fill::fill(scene, id, &layout, rows, &mut |key| row(state, key));
            parts::allow_missing(ui.without_undo(|scene| with_rows(scene, id, fill)))
        })
    }

    fn edit_rows<R>(&mut self, id: ElementId, edit: impl FnOnce(&mut Rows) -> R) -> Result<R> {
        Layout::of(self, id)?;
        backend::touch(self, id);
        Ok(with_rows(self, id, |_, rows| edit(rows)))
    }

    fn read_rows<R: Default>(&self, id: ElementId, read: impl FnOnce(&Rows) -> R) -> Result<R> {
        Layout::of(self, id)?;
        Ok(self.element(id)?.data().map(read).unwrap_or_default())
    }

    /// Gives the control these rows, or a tree these at its top. Rows that it had keep their selection and stay
    /// expanded, and the first in view stays where it is. A sorted table sorts them.
    pub fn set_rows(&mut self, id: ElementId, keys: impl IntoIterator<Item = usize>) -> Result {
        self.edit_rows(id, |rows| {
            rows.sequence.set_keys(keys);
            rows.has_new_keys = true;
            if rows.expanded.is_empty() {
                rows.keep_present();
            }
        })
    }

    /// Adds one row before the one that is shown at `place`, or for any place past the end after the last. A sorted table
    /// puts it where it belongs, and a tree at its top level.
    pub fn insert_row(&mut self, id: ElementId, place: usize, key: usize) -> Result {
        self.edit_rows(id, |rows| {
            let place = if rows.order.is_some() { 0 } else { place.min(rows.sequence.len()) };
            let place = place + rows.sequence.from(place).take_while(|entry| entry.depth > 0).count();
            rows.sequence.splice(place..place, &[Entry::new(key, 0)]);
            rows.to_place.extend(rows.order.map(|_| key));
        })
    }

    /// Takes out a row, with what is below it in a tree, and tells whether it was there.
    pub fn remove_row(&mut self, id: ElementId, key: usize) -> Result<bool> {
        self.edit_rows(id, |rows| rows.sequence.place_of(key).map(|place| rows.remove(place, place)).is_some())
    }

    /// Asks again for the rows in view, whose data has changed. Their order stays until [`set_rows`](Self::set_rows).
    pub fn refresh_rows(&mut self, id: ElementId) -> Result {
        self.edit_rows(id, |_| ())
    }

    /// The keys of the rows in the order in which they are shown, without those in a collapsed row.
    pub fn rows(&self, id: ElementId) -> Result<Vec<usize>> {
        self.read_rows(id, |rows| rows.sequence.from(0).map(|entry| entry.key).collect())
    }

    /// The keys of the selected rows, from the least.
    pub fn selected_rows(&self, id: ElementId) -> Result<Vec<usize>> {
        self.read_rows(id, |rows| rows.selected.clone())
    }

    /// Selects just these rows, and scrolls to the first of them.
    pub fn set_selected_rows(&mut self, id: ElementId, keys: impl IntoIterator<Item = usize>) -> Result {
        self.edit_rows(id, |rows| {
            let mut keys = keys.into_iter().peekable();
            if let Some(first) =
                keys.peek().copied().filter(|&first| Some(first) != rows.current || !rows.is_selected(first))
            {
                (rows.current, rows.anchor, rows.to_reveal) = (Some(first), Some(first), Some(first));
            }
            rows.select(keys);
            rows.has_new_selection = true;
        })
    }

    /// Scrolls as little as shows the row.
    #[doc(alias = "ScrollIntoView")]
    pub fn scroll_to_row(&mut self, id: ElementId, key: usize) -> Result {
        self.edit_rows(id, |rows| rows.to_reveal = Some(key))
    }

    /// Expands or collapses a row of a tree, now or for when it is shown.
    pub fn set_row_expanded(&mut self, id: ElementId, key: usize, is_expanded: bool) -> Result {
        self.edit_rows(id, |rows| rows.set_expanded(key, is_expanded))
    }

    /// The key of the row that an element is in, such as the source of a double click or a button in a cell.
    pub fn row_of(&self, element: ElementId) -> Option<usize> {
        self.ancestry(element).find_map(|id| Some(self.get(id)?.data::<Shown>()?.key))
    }
}
