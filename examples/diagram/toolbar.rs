//! The toolbar above the viewport, and the status bar below it.

use silverpoint::editor::Command;
use silverpoint::prelude::*;
use silverpoint::{Band, Orientation, ProbeMode};
use silverpoint_examples::icon::{self, icon};

use crate::commands::Action;
use crate::editor::{Editor, THEME};
use crate::node::{self, Shape};

const HINT: &str =
    "Double-click to add or rename  ·  Drag from a node’s dot to connect it  ·  Scroll to zoom  ·  Hold Space to pan";

pub(crate) struct Bars {
    /// The buttons and the items of the menu.
    controls: Vec<(ElementId, Action)>,
    pub(crate) status: ElementId,
    count: ElementId,
    /// News or an error, in place of the hint until the next action.
    pub(crate) notice: Option<Result<String, String>>,
}

impl Bars {
    pub(crate) fn new(ui: &mut Ui<Editor>, page: ElementId) -> Result<Self> {
        let button = |button: Element, tip: &str, action: Action| {
            button.stroke(Color::TRANSPARENT).tooltip(tip).label(tip).data(action)
        };
        let worded = |text, tip, action| button(controls::button(text), tip, action);
        let drawn = |art, tip, action| button(controls::button_with(art).padding(0.0).width(34.0), tip, action);
        let tints = node::TINTS
            .into_iter()
            .enumerate()
            .map(|(tint, (name, color))| drawn(Element::ellipse(16.0, 16.0).fill(color), name, Action::Tint(tint)));
        let [tools, view] = add_bar(ui, page, 0)?;
        let left = [
            worded("New", "New diagram (Ctrl+N)", Action::New),
            worded("Open", "Open (Ctrl+O)", Action::Open),
            worded("Save", "Save (Ctrl+S)", Action::Save),
            worded("Save as", "Save as (Ctrl+Shift+S)", Action::SaveAs),
            controls::separator(),
            drawn(icon(icon::UNDO), "Undo (Ctrl+Z)", Action::Board(Command::Undo)),
            drawn(icon(icon::REDO), "Redo (Ctrl+Y)", Action::Board(Command::Redo)),
            drawn(icon(icon::DELETE), "Delete (Del)", Action::Board(Command::Delete)),
            controls::separator(),
            drawn(icon(icon::BOX), "Add a box (B)", Action::Add(Shape::Box)),
            drawn(icon(icon::OVAL), "Add an oval (O)", Action::Add(Shape::Oval)),
            drawn(icon(icon::DIAMOND), "Add a diamond (D)", Action::Add(Shape::Diamond)),
            controls::separator(),
        ];
        let right = [
            drawn(icon(icon::MINUS), "Zoom out (Ctrl+−)", Action::Board(Command::ZoomOut)),
            worded("", "Actual size (Ctrl+0)", Action::Board(Command::ActualSize)).padding(0.0).width(60.0),
            drawn(icon(icon::PLUS), "Zoom in (Ctrl++)", Action::Board(Command::ZoomIn)),
            drawn(icon(icon::FIT), "Fit (F)", Action::Board(Command::Fit)),
        ];
        left.into_iter().chain(tints).try_for_each(|control| ui.add_to(tools, control).map(drop))?;
        right.into_iter().try_for_each(|control| ui.add_to(view, control).map(drop))?;
        add_switch(ui, tools, "Snap", true, Editor::set_snapping)?;
        add_switch(ui, tools, "Lasso", false, |editor, is_on| {
            let (band, mode) =
                if is_on { (Band::Lasso, ProbeMode::Contains) } else { (Band::Marquee, ProbeMode::Intersects) };
            editor.board.selection.set_band(band, mode);
        })?;
        let [status, count] = add_bar(ui, page, 2)?
            .map(|side| ui.add_to(side, controls::label("").muted().font_size(12.0).line_height(17.0)));
        let controls = ui.subtree(page).filter_map(|id| Some((id, *ui.get(id)?.data::<Action>()?))).collect();
        Ok(Self { controls, status: status?, count: count?, notice: None })
    }
}

impl Editor {
    /// Brings the bars and the window's title up to date. Setting what is set already costs nothing.
    pub(crate) fn show_state(&self, ui: &mut Ui<Self>) -> Result {
        let in_menu = ui.popup().into_iter().flat_map(|menu| ui.subtree(menu));
        let in_menu: Vec<_> = in_menu.filter_map(|id| Some((id, *ui.get(id)?.data::<Action>()?))).collect();
        for &(control, action) in self.bars.controls.iter().chain(&in_menu) {
            let is_enabled = if let Action::Board(command) = action { self.board.can(ui, command) } else { true };
            match (action, ui.edit(control)?.enabled(is_enabled)?) {
                (Action::Tint(tint), swatch) => {
                    _ = swatch.stroke(if tint == self.tint { node::TINTS[tint].1 } else { Color::TRANSPARENT })?
                }
                (Action::Board(Command::ActualSize), _) => {
                    ui.set_property(control, "Content", format!("{:.0}%", 100.0 * self.board.camera.zoom(ui)))?
                }
                _ => {}
            }
        }
        let (text, color) = match &self.bars.notice {
            Some(Ok(news)) => (news.as_str(), THEME.text),
            Some(Err(error)) => (error.as_str(), THEME.danger),
            None => (HINT, THEME.muted_text),
        };
        ui.edit(self.bars.status)?.text(text)?.fill(color)?;
        let (selected, nodes) = (self.board.selection.items().len(), self.minimap.item_count());
        let selected = if selected > 0 { format!("{selected} selected  ·  ") } else { String::new() };
        ui.edit(self.bars.count)?.text(format!("{selected}{nodes} {}", if nodes == 1 { "node" } else { "nodes" }))?;
        ui.set_title(format!("{}{} - Diagram", if self.file.has_changes(ui) { "*" } else { "" }, self.file.name()));
        Ok(())
    }
}

/// Adds a bar in that row of the page, and returns its left and right ends.
fn add_bar(scene: &mut Scene, page: ElementId, row: u32) -> Result<[ElementId; 2]> {
    let (edge, padding) = if row == 0 { ((0.0, 0.0, 0.0, 1.0), 8.0) } else { ((0.0, 1.0, 0.0, 0.0), 5.0) };
    let bar = Element::border().row(row).fill(THEME.surface).stroke(THEME.border).border_thickness(edge);
    let bar = scene.add_to(page, bar.padding((12.0, padding)))?;
    let sides = scene.add_to(bar, Element::grid().columns([Track::star(1.0), Track::AUTO]))?;
    let side = Element::stack_panel().orientation(Orientation::Horizontal).spacing(2.0);
    Ok([scene.add_to(sides, side.clone())?, scene.add_to(sides, side.column(1).margin((12.0, 0.0, 0.0, 0.0)))?])
}

fn add_switch(ui: &mut Ui<Editor>, bar: ElementId, text: &str, is_on: bool, apply: fn(&mut Editor, bool)) -> Result {
    let switch = ui.add_to(
        bar,
        controls::check_box(text).label(text).checked(is_on).margin((6.0, 0.0)).vertical_alignment(Align::Center),
    )?;
    ui.on(switch, On::Change, move |editor, ui, _| ui.is_checked(switch).map(|is_on| apply(editor, is_on)));
    Ok(())
}
