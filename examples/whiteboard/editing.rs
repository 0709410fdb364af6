//! The whiteboard's state, and what its tools and commands do.

use silverpoint::Snapping;
use silverpoint::editor::{self, Board, Command, Connector, Minimap, Paper, Role, Route, Tool};
use silverpoint::prelude::*;

use crate::chrome::{self, Chrome};
use crate::file::{File, FileAction};
use crate::items::{self, INKS, Nib};
use crate::layers::Layers as LayerTree;

/// What a button, an item of a menu or a key asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    /// By its name.
    Use(&'static str),
    Ink(Color),
    Width(f64),
    Route(Route),
    AddPage,
    RemovePage,
    AddLayer,
    Board(Command),
    File(FileAction),
}

pub(crate) struct Page {
    pub(crate) tab: ElementId,
    pub(crate) board: Board,
    minimap: Minimap,
    paper: Paper,
}

pub(crate) struct Whiteboard {
    pub(crate) pages: Vec<Page>,
    pub(crate) shown: usize,
    pub(crate) tool: &'static str,
    pub(crate) nib: Nib,
    pub(crate) route: Route,
    pub(crate) chrome: Chrome,
    pub(crate) layers: LayerTree,
    pub(crate) file: File,
}

impl Whiteboard {
    /// It keeps its work under the name `autosave`, if it has one.
    pub(crate) fn app(autosave: Option<String>) -> Result<App<Self>> {
        let mut ui = Ui::<Self>::new("Whiteboard", (1280.0, 800.0));
        ui.set_min_size((760.0, 520.0));
        ui.set_pick_radius(4.0);
        ui.set_theme(Theme::LIGHT);
        let chrome = Chrome::new(&mut ui)?;
        let (layers, nib) = (LayerTree::new(&mut ui, chrome.layers)?, Nib(INKS[0].1, 2.5));
        let mut whiteboard = Self {
            pages: Vec::new(),
            shown: 0,
            tool: "Select",
            nib,
            route: Route::Curved,
            chrome,
            layers,
            file: File::new(autosave),
        };
        whiteboard.restore(&mut ui)?;
        ui.observe(None, |whiteboard, ui, event| {
            let handled = whiteboard.handle(ui, event);
            whiteboard.report(ui, handled)
        });
        Ok(App::new(ui, whiteboard))
    }

    pub(crate) fn board(&mut self) -> &mut Board {
        &mut self.pages[self.shown].board
    }

    /// Adds an empty page, and returns its canvas.
    pub(crate) fn add_page(&mut self, ui: &mut Ui<Self>, title: &str) -> Result<ElementId> {
        let (tab, canvas, corner) = chrome::add_page(ui, self.chrome.tabs, title)?;
        let mut board = Board::new(canvas);
        board.camera = board.camera.zoom_limits(0.05, 16.0);
        board.set_snapping(Snapping::new(canvas).neighbors(Layers::ALL));
        self.pages.push(Page {
            tab,
            board,
            minimap: Minimap::new(ui, corner, canvas)?,
            paper: Paper::dots(canvas, 24.0),
        });
        Ok(canvas)
    }

    /// Each page has its own view and its own history.
    pub(crate) fn turn_to(&mut self, ui: &mut Ui<Self>, index: usize) -> Result {
        self.pages.iter_mut().try_for_each(|page| page.board.finish(ui))?;
        self.shown = index;
        ui.set_selected_index(self.chrome.tabs, index)?;
        ui.switch_undo(self.pages[index].board.canvas())?;
        self.take_up(ui, "Select")
    }

    fn handle(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        let page = &mut self.pages[self.shown];
        page.board.handle(ui, event)?;
        page.minimap.handle(ui, event, &page.board.camera)?;
        if matches!(page.board.tool(), Tool::Select) {
            self.tool = "Select";
        }
        let action = ui.ancestry(event.source()).find_map(|id| ui.get(id)?.data::<Action>().copied());
        match (event.kind(), action) {
            (On::Click, Some(action)) => self.run(ui, action)?,
            (On::Edited, _) => page.paper.follow(ui)?,
            (On::Change, _) if event.source() == self.chrome.tabs => {
                self.turn_to(ui, ui.selected_index(event.source())?.unwrap_or(0))?
            }
            (On::DoubleClick, _)
                if !event.is_handled()
                    && ui.parent(page.board.canvas()) == Some(event.source())
                    && self.tool == "Select" =>
            {
                let place = page.board.place_for_new(ui) - DVec2::Y * 14.0;
                let text = ui.add_to(
                    page.board.layer.unwrap_or(page.board.canvas()),
                    items::text(self.nib, "").position(place),
                )?;
                page.board.edit_text(ui, text)?;
            }
            _ => {}
        }
        self.handle_layers(ui, event)?;
        self.handle_properties(ui, event)?;
        self.handle_files(ui, event)
    }

    pub(crate) fn run(&mut self, ui: &mut Ui<Self>, action: Action) -> Result {
        self.board().finish(ui)?;
        let selected = self.board().selection.items().to_vec();
        match action {
            Action::Use(tool) => return self.take_up(ui, tool),
            Action::Board(command) => return self.board().run(ui, command),
            Action::File(action) => return self.run_file(ui, action),
            Action::Ink(ink) => {
                self.nib.0 = ink;
                selected.iter().try_for_each(|&item| items::restyle(ui, item, Some(ink), None))?;
            }
            Action::Width(width) => {
                self.nib.1 = width;
                selected.iter().try_for_each(|&item| items::restyle(ui, item, None, Some(width)))?;
            }
            Action::Route(route) => {
                self.route = route;
                let connectors: Vec<_> =
                    selected.into_iter().filter(|&item| editor::role(ui, item) == Some(Role::Connector)).collect();
                connectors.into_iter().try_for_each(|connector| Connector::set_route(ui, connector, route))?;
            }
            Action::AddPage => {
                self.add_page(ui, &format!("Page {}", self.pages.len() + 1))?;
                self.turn_to(ui, self.pages.len() - 1)?;
            }
            Action::RemovePage if !self.can(ui, action) => {}
            Action::RemovePage => {
                ui.remove(self.pages.remove(self.shown).tab)?;
                self.turn_to(ui, self.shown.min(self.pages.len() - 1))?;
            }
            Action::AddLayer => {
                let canvas = self.board().canvas();
                let count = ui.children(canvas).filter(|&id| editor::role(ui, id) == Some(Role::Layer)).count();
                let layer = ui.add_to(canvas, editor::layer().label(format!("Layer {}", count + 1)))?;
                selected.into_iter().try_for_each(|item| editor::move_into(ui, item, layer))?;
                self.board().layer = Some(layer);
            }
        }
        ui.end_undo_step_as("Change");
        self.take_up(ui, self.tool)
    }

    pub(crate) fn can(&self, scene: &Scene, action: Action) -> bool {
        let board = &self.pages[self.shown].board;
        match action {
            Action::Board(command) => board.can(scene, command),
            // Removing a page cannot be undone, so only an empty one can go.
            Action::RemovePage => self.pages.len() > 1 && scene.children(board.canvas()).next().is_none(),
            _ => true,
        }
    }

    fn take_up(&mut self, ui: &mut Ui<Self>, name: &'static str) -> Result {
        let (nib @ Nib(ink, width), route) = (self.nib, self.route);
        let tool = match name {
            "Hand" => Tool::Pan,
            "Pen" | "Highlighter" => Tool::Pen,
            "Eraser" | "Ink eraser" => Tool::Eraser,
            "Arrow" => Tool::Connector,
            "Line" => Tool::Shape(items::line(nib)),
            "Rectangle" | "Ellipse" | "Diamond" => Tool::Shape(items::shape(name, nib, "")),
            "Note" => Tool::Text(items::note(nib, "")),
            "Text" => Tool::Text(items::text(nib, "")),
            _ => Tool::Select,
        };
        self.tool = name;
        let (board, marker) = (self.board(), if ink == INKS[0].1 { Color::hex(0xFFD60A) } else { ink });
        (board.pen.color, board.pen.width) =
            if name == "Highlighter" { (marker.with_alpha(90), 7.0 * width) } else { (ink, width + 0.5) };
        (board.eraser.cuts_ink, board.wire.connector) =
            (name == "Ink eraser", Connector::new(route).pen(ink, width.min(4.0)));
        board.set_tool(ui, tool)
    }
}
