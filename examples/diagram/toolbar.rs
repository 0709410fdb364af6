//! The toolbar above the viewport, and the status bar below it.

use silverpoint::controls::{self, ControlOptions};
use silverpoint::prelude::*;
use silverpoint::{Band, Orientation, ProbeMode};

use crate::commands::Command;
use crate::editor::{Editor, THEME};
use crate::node::{self, Shape};

pub(crate) const ERROR: Color = Color::hex(0xC62F4B);

pub(crate) struct Bars {
    /// The icon buttons that may have nothing to act on.
    edits: [(ElementId, Command); 3],
    zoom: ElementId,
    swatches: Vec<ElementId>,
    pub(crate) status: ElementId,
    count: ElementId,
    /// News or an error, in place of the hint until the next action.
    pub(crate) notice: Option<Result<String, String>>,
}

impl Bars {
    pub(crate) fn new(ui: &mut Ui<Editor>, page: ElementId) -> Result<Self> {
        let [tools, view] = add_bar(ui, page, 0)?;
        add_button(ui, tools, controls::button("New"), "New diagram (Ctrl+N)", Command::New)?;
        add_button(ui, tools, controls::button("Open"), "Open (Ctrl+O)", Command::Open)?;
        add_button(ui, tools, controls::button("Save"), "Save (Ctrl+S)", Command::Save)?;
        add_button(ui, tools, controls::button("Save as"), "Save as (Ctrl+Shift+S)", Command::SaveAs)?;
        ui.add_to(tools, divider())?;
        let undo =
            add_button(ui, tools, icon("M6,2 2,6 6,10 M2,6 H10 A4,4 0 0 1 10,14 H6")?, "Undo (Ctrl+Z)", Command::Undo)?;
        let redo = add_button(
            ui,
            tools,
            icon("M10,2 14,6 10,10 M14,6 H6 A4,4 0 0 0 6,14 H10")?,
            "Redo (Ctrl+Y)",
            Command::Redo,
        )?;
        let delete = add_button(
            ui,
            tools,
            icon("M2,4 H14 M6,4 V1.5 H10 V4 M3.5,4 4.5,14.5 H11.5 L12.5,4")?,
            "Delete (Del)",
            Command::Delete,
        )?;
        ui.add_to(tools, divider())?;
        let outlines = [
            ("M3,3 H13 Q15,3 15,5 V11 Q15,13 13,13 H3 Q1,13 1,11 V5 Q1,3 3,3Z", "Add a box (B)"),
            ("M0.5,8 A7.5,5.5 0 0 1 15.5,8 A7.5,5.5 0 0 1 0.5,8Z", "Add an oval (O)"),
            ("M8,1.5 15.5,8 8,14.5 0.5,8Z", "Add a diamond (D)"),
        ];
        for (shape, (outline, tip)) in Shape::ALL.into_iter().zip(outlines) {
            add_button(ui, tools, icon(outline)?, tip, Command::Add(shape))?;
        }
        ui.add_to(tools, divider())?;
        let swatch = |(tint, (name, color)): (usize, (&str, Color))| {
            let disc = Element::ellipse(16.0, 16.0).fill(color);
            add_button(ui, tools, controls::button_with(disc).padding(0.0).width(32.0), name, Command::Tint(tint))
        };
        let swatches = node::TINTS.into_iter().enumerate().map(swatch).collect::<Result<_>>()?;
        ui.add_to(tools, divider())?;
        add_switch(ui, tools, "Snap", true, Editor::set_snapping)?;
        add_switch(ui, tools, "Lasso", false, |editor, is_on| {
            let (band, mode) =
                if is_on { (Band::Lasso, ProbeMode::Contains) } else { (Band::Marquee, ProbeMode::Intersects) };
            editor.selection.set_band(band, mode);
        })?;

        add_button(ui, view, icon("M3,8 H13")?, "Zoom out (Ctrl+−)", Command::ZoomOut)?;
        let zoom = add_button(
            ui,
            view,
            controls::button("").padding(0.0).width(60.0),
            "Actual size (Ctrl+0)",
            Command::ActualSize,
        )?;
        add_button(ui, view, icon("M3,8 H13 M8,3 V13")?, "Zoom in (Ctrl++)", Command::ZoomIn)?;
        add_button(ui, view, icon("M2,6 V2 H6 M10,2 H14 V6 M14,10 V14 H10 M6,14 H2 V10")?, "Fit (F)", Command::Fit)?;

        let [status, count] = add_bar(ui, page, 2)?
            .map(|side| ui.add_to(side, controls::label("").muted().font_size(12.0).line_height(17.0)));
        let edits = [(undo, Command::Undo), (redo, Command::Redo), (delete, Command::Delete)];
        Ok(Self { edits, zoom, swatches, status: status?, count: count?, notice: None })
    }
}

impl Editor {
    /// Brings the bars and the window's title up to date. Setting what is set already costs nothing.
    pub(crate) fn show_state(&self, ui: &mut Ui<Self>) -> Result {
        let (bars, selected) = (&self.bars, self.selection.items().len());
        for &(control, command) in bars.edits.iter().chain(&self.menu) {
            let is_enabled = self.can(ui, command);
            ui.edit(control)?.enabled(is_enabled)?;
        }
        for (button, command) in bars.edits {
            let icon = ui.subtree(button).last().unwrap_or(button);
            let ink = if self.can(ui, command) { THEME.text } else { THEME.text.with_alpha(70) };
            ui.edit(icon)?.stroke(ink)?;
        }
        for (tint, &swatch) in bars.swatches.iter().enumerate() {
            ui.edit(swatch)?.stroke(if tint == self.tint { node::TINTS[tint].1 } else { Color::TRANSPARENT })?;
        }
        let percent = 100.0 * self.camera.zoom(ui);
        ui.set_text(bars.zoom, format!("{percent:.0}%"))?;

        let (text, color) = match &bars.notice {
            Some(Ok(news)) => (news.as_str(), THEME.text),
            Some(Err(error)) => (error.as_str(), ERROR),
            None => (self.hint(ui), THEME.muted_text),
        };
        ui.edit(bars.status)?.text(text)?.fill(color)?;
        let nodes = self.minimap.node_count();
        let selected = if selected > 0 { format!("{selected} selected  ·  ") } else { String::new() };
        ui.set_text(bars.count, format!("{selected}{nodes} {}", if nodes == 1 { "node" } else { "nodes" }))?;
        let mark = if self.file.has_changes(ui) { "*" } else { "" };
        ui.set_title(format!("{mark}{} - Diagram", self.file.name()));
        Ok(())
    }

    fn hint(&self, scene: &Scene) -> &'static str {
        if self.label_box.is_some() {
            "Enter keeps the label, and Esc leaves it as it was"
        } else if self.current_node(scene).is_some() {
            "Double-click to rename  ·  Shift keeps the proportions and turns in steps  ·  Alt turns snapping off  ·  Esc cancels a drag"
        } else {
            "Double-click to add a node  ·  Drag from a node’s dot to connect it  ·  Scroll to zoom  ·  Hold Space to pan"
        }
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

fn icon(outline: &str) -> Result<Element> {
    let pen = Element::path(outline.parse()?).stroke(THEME.text).stroke_thickness(1.5);
    let art = Element::canvas().size((16.0, 16.0)).child(pen.caps(LineCap::Round).line_join(LineJoin::Round));
    Ok(controls::button_with(art).padding(0.0).width(34.0))
}

fn divider() -> Element {
    Element::rectangle(1.0, 20.0).fill(THEME.border).margin((8.0, 0.0))
}

fn add_button(ui: &mut Ui<Editor>, bar: ElementId, button: Element, tip: &str, command: Command) -> Result<ElementId> {
    let button = ui.add_to(bar, button.stroke(Color::TRANSPARENT).tooltip(tip).label(tip))?;
    ui.on(button, On::Click, move |editor, ui, event| {
        // After a click, Space should pan and Enter rename, and not press the button again.
        if event.button().is_some() {
            ui.focus(None);
        }
        editor.run(ui, command)
    });
    Ok(button)
}

fn add_switch(ui: &mut Ui<Editor>, bar: ElementId, text: &str, is_on: bool, apply: fn(&mut Editor, bool)) -> Result {
    let switch = controls::check_box(text).label(text).checked(is_on).margin((6.0, 0.0));
    let switch = ui.add_to(bar, switch.vertical_alignment(Align::Center))?;
    ui.on(switch, On::Change, move |editor, ui, _| {
        apply(editor, ui.is_checked(switch)?);
        if ui.is_hovered(switch) {
            ui.focus(None);
        }
        Ok(())
    });
    Ok(())
}
