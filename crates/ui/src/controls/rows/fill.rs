//! Giving the rows in view their elements.

use glam::DVec2;
use rustc_hash::FxHashMap;
use silverpoint_scene::backend::{self, Standing};
use silverpoint_scene::{Align, Color, Element, ElementId, Scene, Style, TextTrimming, ThemeColor, Variant};

use super::column::{self, CELL_PADDING, Column};
use super::model::{Rows, Source};
use super::{Layout, Row, Shown, TableRow};
use crate::controls::model::{Context, copy_for_data, look, parts};
use crate::controls::{Control, scroll};
use crate::error::Result;

const INDENT: f64 = 18.0;
/// Rows that turn out lower than was thought let more into view, which are then measured in turn.
const MAX_PASSES: usize = 8;

/// The data of the panel of rows: what their elements were made for.
#[derive(Clone)]
struct MadeFor(Vec<Column>, Style);

/// The data of the arrow that expands a row.
#[derive(Clone, Copy)]
pub(super) struct Twisty;

struct Filler<'a> {
    scene: &'a mut Scene,
    layout: &'a Layout,
    font: Style,
    panel: ElementId,
    view: ElementId,
}

pub(super) fn fill(scene: &mut Scene, id: ElementId, layout: &Layout, rows: &mut Rows, source: Source<'_>) -> Result {
    rows.catch_up(layout.order, source);
    if let Some((place, height)) = rows.pinned.and_then(|(key, _, height)| Some((rows.sequence.place_of(key)?, height)))
    {
        rows.sequence.measure(place, &[height]);
    }
    let [panel, view, sheet] = ["rows", "view", "sheet"].map(|name| parts::find(scene, id, name));
    let font = look::font_of(scene.element(id)?);
    let suits = |MadeFor(columns, old): &MadeFor| {
        *old == font
            && columns.len() == layout.columns.len()
            && columns.iter().zip(&layout.columns).all(|(a, b)| a.is_like(b))
    };
    let is_stale = !scene.element(panel)?.data().is_some_and(suits);
    if is_stale {
        scene.clear(panel)?;
        scene.edit(panel)?.data(MadeFor(layout.columns.clone(), font.clone()));
    }
    if layout.is_table() {
        parts::allow_missing(column::show_headers(scene, id, &layout.columns, &font, layout.order, is_stale))?;
    }
    let room = scene.element(view)?.layout_box().size();
    let width = if layout.is_table() {
        layout.columns.iter().map(|column| column.width).sum::<f64>().max(room.x)
    } else {
        room.x
    };
    let mut filler = Filler { scene, layout, font, panel, view };
    for _ in 0..MAX_PASSES {
        filler.scene.edit(sheet)?.size((width, rows.sequence.height()))?;
        let top = filler.scroll(rows, room.y)?;
        let first = rows.sequence.place_at(top);
        let count = if room.y > 0.0 { rows.sequence.place_at(top + room.y) + 1 - first } else { 0 };
        // One that has been seen has its true height, and the first may turn out to have another.
        let (sequence, seen) =
            (&rows.sequence, (first..first + count).find(|&place| rows.sequence.is_measured(place)).unwrap_or(first));
        rows.pinned = sequence
            .get(seen)
            .filter(|_| top > 0.0)
            .map(|entry| (entry.key, sequence.top_of(seen), sequence.height_of(entry)));
        let elements = filler.show(rows, first, count, source)?;
        filler.scene.edit(panel)?.width(width)?.position((0.0, rows.sequence.top_of(first)))?;
        let heights: Vec<_> =
            elements.into_iter().filter_map(|row| filler.scene.get(row)).map(|row| row.layout_box().height()).collect();
        if !rows.sequence.measure(first, &heights) {
            break;
        }
    }
    rows.to_reveal = rows.to_reveal.filter(|_| room.y <= 0.0);
    let (headers, offset) = (parts::find(scene, id, "headers"), scroll::offset(scene.element(view)?));
    _ = scene
        .edit(headers)
        .and_then(|headers| headers.width(width)?.margin((-offset.x, 0.0, room.x + offset.x - width, 0.0)));
    Ok(())
}

impl Filler<'_> {
    /// Keeps the pinned row where it was and brings one that is asked for into view. Returns the top of the view.
    fn scroll(&mut self, rows: &Rows, room: f64) -> Result<f64> {
        let (sequence, offset) = (&rows.sequence, self.scene.element(self.view)?.scroll_offset());
        let shift = rows.pinned.and_then(|(key, top, _)| Some(sequence.top_of(sequence.place_of(key)?) - top));
        let mut top = offset.y + shift.unwrap_or(0.0);
        if let Some(place) = rows.to_reveal.and_then(|key| sequence.place_of(key)) {
            top = top.max(sequence.top_of(place + 1) - room).min(sequence.top_of(place));
        }
        top = top.min(sequence.height() - room).max(0.0);
        self.scene.edit(self.view)?.scroll_offset(DVec2::new(offset.x, top))?;
        Ok(top)
    }

    /// Makes the panel's children those rows. One that stays in view keeps its elements.
    fn show(&mut self, rows: &Rows, first: usize, count: usize, source: Source<'_>) -> Result<Vec<ElementId>> {
        let entries: Vec<_> = rows.sequence.from(first).take(count).collect();
        let mut old = FxHashMap::default();
        for child in self.scene.children(self.panel).collect::<Vec<_>>() {
            let key = self.scene.element(child)?.data::<Shown>().map(|shown| shown.key);
            match key.filter(|&key| entries.iter().any(|entry| entry.key == key) && !old.contains_key(&key)) {
                Some(key) => drop(old.insert(key, child)),
                None => self.scene.remove(child)?,
            }
        }
        let mut elements = Vec::new();
        for (index, entry) in entries.into_iter().enumerate() {
            let (key, row) = (entry.key, source(entry.key));
            let element = old.remove(&key).map_or_else(|| self.scene.add_to(self.panel, self.make(&row)), Ok)?;
            let there = self.scene.children(self.panel).nth(index).filter(|&there| there != element);
            there.map_or(Ok(()), |there| self.scene.move_behind(element, there))?;
            let is_expanded = (!row.children.is_empty()).then(|| rows.expanded.contains(&key));
            let (is_selected, is_current) = (rows.is_selected(key), rows.current == Some(key));
            if parts::remember(
                self.scene,
                element,
                Shown { key, place: first + index, depth: entry.depth, is_expanded, is_selected, is_current },
            ) {
                backend::touch(self.scene, element);
            }
            parts::allow_missing(self.update(element, &row, entry.depth, is_expanded))?;
            elements.push(element);
        }
        Ok(elements)
    }

    fn make(&self, row: &Row) -> Element {
        let cell = |(index, column): (usize, &Column)| {
            let content = match &column.template {
                Some(template) => copy_for_data(template, Some(row.cells.get(index).cloned().unwrap_or_default())),
                None => {
                    let text = Element::text_block("").style(self.font.clone()).fill(ThemeColor::Text);
                    text.text_trimming(TextTrimming::Character)
                        .horizontal_alignment(column.align())
                        .vertical_alignment(Align::Center)
                }
            };
            let cell = Element::border().padding((CELL_PADDING, 4.0)).column(index as u32).child(content);
            if self.layout.is_table() { cell.attribute("role", "Cell") } else { cell }
        };
        let arrow = Element::border()
            .width(INDENT + 6.0)
            .fill(Color::TRANSPARENT)
            .horizontal_alignment(Align::Start)
            .data(Twisty);
        let arrow = arrow.child(
            parts::chevron("")
                .stroke(ThemeColor::MutedText)
                .horizontal_alignment(Align::End)
                .margin((0.0, 0.0, 4.0, 0.0)),
        );
        let cells = Element::grid()
            .children(self.layout.columns.iter().enumerate().map(cell))
            .children(self.layout.is_tree().then_some(arrow));
        TableRow::element().standing_as(Standing::GENERATED).attribute("role", self.layout.row_role).child(cells)
    }

    fn update(&mut self, element: ElementId, row: &Row, depth: u16, is_expanded: Option<bool>) -> Result {
        let scene = &mut *self.scene;
        let only_child = |scene: &Scene, id| scene.children(id).next().unwrap_or_default();
        let grid = only_child(scene, element);
        let cells: Vec<_> = scene.children(grid).collect();
        scene.edit(element)?.height(row.height)?;
        scene.edit(grid)?.columns(column::tracks(&self.layout.columns))?;
        for (index, (column, &cell)) in self.layout.columns.iter().zip(&cells).enumerate() {
            let (content, value) = (only_child(scene, cell), row.cells.get(index).unwrap_or(&Variant::Null));
            match column.template {
                Some(_) => Context::set(scene, content, value.clone()),
                None => _ = scene.edit(content)?.text(column.text(value))?,
            }
        }
        if let (&[cell, arrow], true) = (&cells[..], self.layout.is_tree()) {
            let (indent, chevron) = (f64::from(depth) * INDENT, only_child(scene, arrow));
            scene.edit(cell)?.margin((indent + INDENT - 2.0, 0.0, 0.0, 0.0))?;
            scene.edit(arrow)?.margin((indent, 0.0, 0.0, 0.0))?.visibility(parts::shown_if(is_expanded.is_some()))?;
            scene.edit(chevron)?.rotation_degrees(if is_expanded == Some(true) { 0.0 } else { -90.0 })?;
        }
        Ok(())
    }
}
