//! What the toolbar, the context menu and the keys can ask for.

use silverpoint::Camera;
use silverpoint::controls::{self, ControlOptions};
use silverpoint::prelude::*;

use crate::editor::{Editor, GRID, LEAST_ZOOM};
use crate::file::Next;
use crate::label::Typed;
use crate::node::{self, Shape};

const ZOOM_STEP: f64 = 1.25;
/// Around the diagram when it is fitted, on screen.
const FIT_MARGIN: f64 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Undo,
    Redo,
    Add(Shape),
    Tint(usize),
    Rename,
    Nudge(DVec2),
    Raise,
    Delete,
    Cut,
    Copy,
    Paste,
    PasteWhatWasRead,
    Duplicate,
    SelectAll,
    SelectNone,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
}

pub(crate) fn bind_keys(ui: &mut Ui<Editor>) {
    use Command::*;
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    let mut bind =
        |modifiers, key: Key, command| ui.on_shortcut(modifiers, key, move |editor, ui| editor.run(ui, command));
    let file_and_view =
        [('n', New), ('o', Open), ('s', Save), ('=', ZoomIn), ('+', ZoomIn), ('-', ZoomOut), ('0', ActualSize)];
    let edits = [('z', Undo), ('y', Redo), ('x', Cut), ('c', Copy), ('v', Paste), ('d', Duplicate), ('a', SelectAll)];
    for (key, action) in file_and_view.into_iter().chain(edits) {
        bind(command, key.into(), action);
    }
    for (key, action) in [('z', Redo), ('s', SaveAs)] {
        bind(command | Modifiers::SHIFT, key.into(), action);
    }
    for (key, action) in [('b', Add(Shape::Box)), ('o', Add(Shape::Oval)), ('d', Add(Shape::Diamond)), ('f', Fit)] {
        bind(plain, key.into(), action);
    }
    for (key, action) in [
        (Key::Delete, Delete),
        (Key::Backspace, Delete),
        (Key::Enter, Rename),
        (Key::F(2), Rename),
        (Key::Escape, SelectNone),
    ] {
        bind(plain, key, action);
    }
    for (key, way) in
        [(Key::Left, DVec2::NEG_X), (Key::Right, DVec2::X), (Key::Up, DVec2::NEG_Y), (Key::Down, DVec2::Y)]
    {
        bind(plain, key, Nudge(way));
        bind(Modifiers::SHIFT, key, Nudge(way * GRID));
    }
}

/// Adds the canvas that the sheet is seen through, and returns it with the items of its context menu.
pub(crate) fn add_viewport(ui: &mut Ui<Editor>, page: ElementId) -> Result<(ElementId, Vec<(ElementId, Command)>)> {
    let entries = [
        ("Rename\tEnter", Command::Rename),
        ("Cut\tCtrl+X", Command::Cut),
        ("Copy\tCtrl+C", Command::Copy),
        ("Paste\tCtrl+V", Command::Paste),
        ("Duplicate\tCtrl+D", Command::Duplicate),
        ("Bring to front", Command::Raise),
        ("Delete\tDel", Command::Delete),
    ];
    let items = entries.map(|(text, command)| controls::menu_item(text).data(command));
    let viewport = ui.add_to(page, Element::canvas().row(1).fill(Color::TRANSPARENT).context_menu(items))?;
    let items: Vec<_> = ui.subtree(viewport).filter_map(|id| Some((id, *ui.get(id)?.data::<Command>()?))).collect();
    for &(item, command) in &items {
        ui.on(item, On::Click, move |editor, ui, _| editor.run(ui, command));
    }
    Ok((viewport, items))
}

impl Editor {
    /// Carries out a command as one undo step.
    pub(crate) fn run(&mut self, ui: &mut Ui<Self>, command: Command) -> Result {
        if self.dialog.is_some() {
            return Ok(());
        }
        self.end_label(ui, Typed::Keep)?;
        self.bars.notice = None;
        if self.can(ui, command)
            && let Err(error) = self.carry_out(ui, command)
        {
            ui.cancel_undo_step();
            self.bars.notice = Some(Err(error.to_string()));
        }
        ui.end_undo_step();
        self.show_state(ui)
    }

    /// Whether there is anything for a command to act on.
    pub(crate) fn can(&self, scene: &Scene, command: Command) -> bool {
        let items = self.selection.items();
        match command {
            Command::Undo => scene.can_undo(),
            Command::Redo => scene.can_redo(),
            Command::Rename => self.current_node(scene).is_some(),
            Command::Delete => !items.is_empty(),
            Command::Cut | Command::Copy | Command::Duplicate | Command::Raise => {
                items.iter().any(|&id| node::is_node(scene, id))
            }
            _ => true,
        }
    }

    fn carry_out(&mut self, ui: &mut Ui<Self>, command: Command) -> Result {
        let (nodes, zoom) = (self.selected_nodes(ui), self.camera.zoom(ui));
        match command {
            Command::New => self.leave_document(ui, Next::New)?,
            Command::Open => Self::ask_what_to_open(ui),
            Command::Save => self.save(ui, Next::Stay)?,
            Command::SaveAs => self.ask_where_to_save(ui, Next::Stay),
            Command::Undo => _ = ui.undo(),
            Command::Redo => _ = ui.redo(),
            Command::Add(shape) => {
                let (middle, text) = (self.place_for_new(ui), if shape == Shape::Diamond { "Choice?" } else { "Step" });
                let node = self.add_node(ui, shape, self.tint, text, middle)?;
                self.shape = shape;
                self.begin_label(ui, node)?;
            }
            Command::Tint(tint) => {
                self.tint = tint;
                nodes.into_iter().try_for_each(|node| node::paint(ui, node, tint))?;
            }
            Command::Rename => self.current_node(ui).map_or(Ok(()), |node| self.begin_label(ui, node))?,
            Command::Nudge(offset) => {
                nodes.into_iter().try_for_each(|node| ui.edit(node)?.move_by(offset).map(drop))?
            }
            Command::Raise => nodes.into_iter().try_for_each(|node| ui.bring_to_front(node))?,
            Command::Delete => self.delete(ui)?,

            Command::Copy => self.copy(ui, &nodes)?,
            Command::Cut => self.copy(ui, &nodes).and_then(|()| self.delete(ui))?,
            Command::Paste => ui.with_clipboard(|editor, ui| editor.run(ui, Command::PasteWhatWasRead)),
            Command::PasteWhatWasRead => self.paste(ui)?,
            Command::Duplicate => self.duplicate(ui, &nodes)?,
            Command::SelectAll => {
                let all: Vec<_> = ui.children(self.sheet).collect();
                self.selection.set(ui, all)?;
            }
            Command::SelectNone => self.selection.set(ui, [])?,
            Command::ZoomIn => self.camera.set_zoom(ui, zoom * ZOOM_STEP)?,
            Command::ZoomOut => self.camera.set_zoom(ui, zoom / ZOOM_STEP)?,
            Command::ActualSize => self.camera.set_zoom(ui, 1.0)?,
            Command::Fit => self.fit(ui)?,
        }
        Ok(())
    }

    /// Shows the whole diagram, at no more than its actual size.
    pub(crate) fn fit(&self, scene: &mut Scene) -> Result {
        let whole = self.minimap.content().unwrap_or_default();
        self.camera.set_zoom(scene, 1.0)?;
        Camera::new(self.sheet).zoom_limits(LEAST_ZOOM, 1.0).fit(scene, whole, FIT_MARGIN)?;
        Ok(())
    }

    pub(crate) fn show_top_left(&self, scene: &mut Scene) -> Result {
        scene.edit(self.sheet)?.transform(DAffine2::from_translation(DVec2::splat(FIT_MARGIN)))?;
        Ok(())
    }

    /// The pointer, or else the middle of the view; a little further on while that is the middle of a node.
    pub(crate) fn place_for_new(&self, ui: &Ui<Self>) -> DVec2 {
        let wanted = self.pointer_on_sheet(ui).or(self.camera.visible_area(ui).map(Rect::center)).unwrap_or_default();
        let to_host = ui.local_to_host(self.sheet).unwrap_or_default();
        let is_taken = |point: &DVec2| {
            let under = ui.query().layers(node::LAYER).elements_at(to_host.transform_point2(*point));
            let nodes = under.into_iter().filter(|&id| node::is_node(ui, id));
            nodes.filter_map(|id| node::bounds(ui, id)).any(|bounds| bounds.center().distance(*point) < GRID)
        };
        (0..).map(|step| wanted + f64::from(step) * 2.0 * GRID).find(|point| !is_taken(point)).unwrap_or(wanted)
    }

    fn delete(&mut self, scene: &mut Scene) -> Result {
        let items = self.selection.items().iter();
        let doomed: Vec<_> = items.flat_map(|&item| self.connectors.at(scene, item).chain([item])).collect();
        Ok(doomed.into_iter().try_for_each(|id| if scene.contains(id) { scene.remove(id) } else { Ok(()) })?)
    }
}
