//! The columns of a table, and their headers.

use std::sync::Arc;

use silverpoint_scene::{
    Align, Color, Cursor, Element, ElementId, FromVariant, Scene, Style, Template, TextTrimming, ThemeColor, Track,
    Variant,
};

use crate::controls::model::{format, parts};
use crate::error::Result;

pub(super) const LEAST_WIDTH: f64 = 24.0;
pub(super) const CELL_PADDING: f64 = 10.0;

/// A column of a [`table`](super::table). A heading converts into one.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Column {
    heading: Arc<str>,
    pub(super) width: f64,
    format: Option<Arc<str>>,
    pub(super) template: Option<Template>,
}

impl Column {
    /// One of 120 units, which shows its cells as text.
    pub fn new(heading: impl AsRef<str>) -> Self {
        Self { heading: heading.as_ref().into(), width: 120.0, format: None, template: None }
    }

    /// Sets the width that it starts with. The last column also takes what is left.
    pub fn width(self, width: f64) -> Self {
        Self { width: if width.is_finite() { width.max(LEAST_WIDTH) } else { self.width }, ..self }
    }

    /// Writes its numbers as a [binding's format](silverpoint_scene::Binding::format) does, and at the right.
    pub fn format(self, format: impl AsRef<str>) -> Self {
        Self { format: Some(format.as_ref().into()), ..self }
    }

    /// Shows each cell as a copy of `template`, whose bindings read the cell's value.
    pub fn template(self, template: impl Into<Template>) -> Self {
        Self { template: Some(template.into()), ..self }
    }

    pub(super) fn text(&self, value: &Variant) -> String {
        let format = self.format.as_ref().filter(|_| *value != Variant::Null);
        format.and_then(|format| format::apply(format, value)).unwrap_or_else(|| value.to_string())
    }

    pub(super) fn align(&self) -> Align {
        if self.format.is_some() { Align::End } else { Align::Start }
    }

    /// Whether cells that were made for the one suit the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.heading, &self.format, &self.template) == (&other.heading, &other.format, &other.template)
    }
}

impl From<&str> for Column {
    fn from(heading: &str) -> Self {
        Self::new(heading)
    }
}

#[derive(Clone, Default)]
pub(super) struct Columns(pub(super) Vec<Column>);

impl From<Columns> for Variant {
    fn from(columns: Columns) -> Self {
        let record = |column: Column| {
            let fields = [
                ("Header", column.heading.into()),
                ("Width", column.width.into()),
                ("StringFormat", column.format.into()),
                ("Template", column.template.into()),
            ];
            Variant::record(fields.into_iter().filter(|(_, value)| *value != Variant::Null))
        };
        columns.0.into_iter().map(record).collect()
    }
}

impl FromVariant for Columns {
    const EXPECTED: &'static str = "a list of records, each with a Header";

    fn from_variant(variant: &Variant) -> Option<Self> {
        let Variant::List(records) = variant else { return None };
        let column = |record: &Variant| {
            let column = Column::new(record.at("Header")?.to_string())
                .width(record.at("Width").and_then(Variant::to).unwrap_or(f64::NAN));
            Some(Column {
                format: record.at("StringFormat").and_then(Variant::to),
                template: record.at("Template").and_then(Variant::to),
                ..column
            })
        };
        records.iter().map(column).collect::<Option<_>>().map(Self)
    }
}

pub(super) fn tracks(columns: &[Column]) -> Vec<Track> {
    let track = |(index, column): (usize, &Column)| {
        if index + 1 == columns.len() { Track::star(1.0) } else { Track::fixed(column.width) }
    };
    columns.iter().enumerate().map(track).collect()
}

/// The data of a header, and of the grip at its right: which column it is of.
#[derive(Clone, Copy)]
pub(super) struct HeaderOf(pub(super) usize);
#[derive(Clone, Copy)]
pub(super) struct GripOf(pub(super) usize);

fn header(index: usize, column: &Column, font: &Style) -> Element {
    let title = Element::text_block(&*column.heading).style(font.clone()).font_weight(700).fill(ThemeColor::MutedText);
    let arrow = parts::chevron("").stroke(ThemeColor::Accent).column(1).margin((6.0, 0.0, 0.0, 0.0));
    let row = Element::grid()
        .columns([Track::star(1.0), Track::AUTO])
        .horizontal_alignment(column.align())
        .margin((CELL_PADDING, 5.0));
    let line =
        Element::border().width(1.0).margin((0.0, 7.0)).horizontal_alignment(Align::End).fill(ThemeColor::Border);
    let grip = Element::border()
        .width(8.0)
        .horizontal_alignment(Align::End)
        .fill(Color::TRANSPARENT)
        .cursor(Cursor::ResizeHorizontal);
    let header =
        Element::grid().fill(Color::TRANSPARENT).column(index as u32).focusable(true).attribute("role", "ColumnHeader");
    header
        .data(HeaderOf(index))
        .child(row.child(title.text_trimming(TextTrimming::Character)).child(arrow))
        .child(grip.data(GripOf(index)).child(line))
}

/// Gives the table's heading a header for each column, with an arrow on the one that it is sorted by.
pub(super) fn show_headers(
    scene: &mut Scene,
    table: ElementId,
    columns: &[Column],
    font: &Style,
    order: super::model::Order,
    is_stale: bool,
) -> Result {
    let heading = parts::find(scene, table, "headers");
    if is_stale {
        scene.clear(heading)?;
        columns
            .iter()
            .enumerate()
            .try_for_each(|(index, column)| parts::add(scene, table, heading, header(index, column, font)).map(drop))?;
    }
    scene.edit(heading)?.columns(tracks(columns))?;
    for (index, header) in scene.children(heading).enumerate().collect::<Vec<_>>() {
        let descends = order.filter(|&(column, _)| column == index).map(|(_, descends)| descends);
        let arrow = scene.subtree(header).nth(3).unwrap_or_default();
        scene
            .edit(arrow)?
            .visibility(parts::shown_if(descends.is_some()))?
            .rotation_degrees(if descends == Some(true) { 0.0 } else { 180.0 })?;
        scene
            .edit(header)?
            .attribute("sort", descends.map_or("", |descends| if descends { "descending" } else { "ascending" }))?;
    }
    Ok(())
}
