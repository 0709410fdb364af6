//! The editor's state, its window, and the way of an event through its parts.

use std::path::PathBuf;

use silverpoint::editor::{Anchor, Board, Connector, Minimap, Paper, Route};
use silverpoint::prelude::*;
use silverpoint::{DroppedFile, Snapping, ThemeColor};
use silverpoint_examples::files::Place;

use crate::commands::{self, Action};
use crate::file::{File, Next};
use crate::node::{self, Shape};
use crate::sample;
use crate::toolbar::Bars;

pub(crate) const THEME: Theme = Theme::LIGHT;
pub(crate) const GRID: f64 = 10.0;
/// How near the pointer must come, on screen, so that a connector is easy to click at any zoom.
const PICK_RADIUS: f64 = 4.0;

/// What the editor opens with.
pub(crate) enum Start {
    Sample,
    Lattice(usize),
    File(PathBuf),
}

pub(crate) struct Editor {
    viewport: ElementId,
    pub(crate) sheet: ElementId,
    pub(crate) board: Board,
    pub(crate) minimap: Minimap,
    paper: Paper,
    pub(crate) bars: Bars,
    pub(crate) file: File,
    /// What the next node looks like.
    pub(crate) shape: Shape,
    pub(crate) tint: usize,
}

impl Editor {
    pub(crate) fn app(start: Start) -> Result<App<Self>> {
        let mut ui = Ui::<Self>::new("Diagram", (1200.0, 760.0));
        ui.set_min_size((640.0, 400.0));
        ui.set_pick_radius(PICK_RADIUS);
        ui.set_focus_ring_color(THEME.accent);
        ui.set_background(Color::hex(0xF8F9FC));
        let page = ui.set_root(Element::grid().rows([Track::AUTO, Track::star(1.0), Track::AUTO]))?;
        let viewport = ui.add(Element::canvas().row(1).fill(Color::TRANSPARENT).context_menu(commands::menu()))?;
        let sheet = ui.add_to(viewport, Element::canvas().name_scope(true))?;
        let card = Element::border()
            .fill(ThemeColor::Surface)
            .stroke(ThemeColor::Border)
            .border_thickness(1.0)
            .corner_radius(8.0);
        let card = ui.add(
            card.row(1).margin(14.0).padding(5.0).horizontal_alignment(Align::End).vertical_alignment(Align::End),
        )?;

        let mut board = Board::new(sheet);
        board.camera = board.camera.zoom_limits(0.02, 16.0);
        (board.shows_dots, board.typing.ends_at_enter, board.wire.connector) =
            (true, true, Connector::new(Route::Curved));
        let (minimap, paper, bars) =
            (Minimap::new(&mut ui, card, sheet)?, Paper::lines(sheet, GRID), Bars::new(&mut ui, page)?);
        let mut editor =
            Self { viewport, sheet, board, minimap, paper, bars, file: File::default(), shape: Shape::Box, tint: 0 };
        editor.set_snapping(true);
        commands::bind_keys(&mut ui);
        ui.observe(None, Self::handle);
        match start {
            Start::Sample => editor.replace_document(&mut ui, None, |scene| sample::add_flow(scene, sheet))?,
            Start::Lattice(count) => {
                editor.replace_document(&mut ui, None, |scene| sample::add_lattice(scene, sheet, count))?;
                ui.edit(sheet)?.transform(DAffine2::from_translation(DVec2::splat(70.0)))?;
            }
            Start::File(path) if path.exists() => editor.open(&mut ui, &DroppedFile::from_path(path))?,
            Start::File(path) => editor.replace_document(&mut ui, Some(Place::new(path)), |_| Ok(()))?,
        }
        Ok(App::new(ui, editor))
    }

    pub(crate) fn set_snapping(&mut self, is_on: bool) {
        let off = Snapping::new(self.sheet);
        self.board.set_snapping(if is_on { off.grid(GRID).neighbors(Layers::ALL) } else { off });
    }

    fn handle(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        match self.board.handle(ui, event) {
            Ok(made) => made.map_or(Ok(()), |connector| self.add_node_at_loose_end(ui, connector))?,
            Err(error) => self.bars.notice = Some(Err(error.to_string())),
        }
        self.minimap.handle(ui, event, &self.board.camera)?;
        let action = ui.ancestry(event.source()).find_map(|id| ui.get(id)?.data::<Action>().copied());
        match (event.kind(), action) {
            (On::Click, Some(action)) => self.run(ui, action)?,
            (On::Press, _) => self.bars.notice = None,
            (On::DoubleClick, _) if !event.is_handled() && event.source() == self.viewport => {
                self.run(ui, Action::Add(self.shape))?
            }
            (On::Edited, _) => self.paper.follow(ui)?,
            (On::Drop, _) => {
                event.files().iter().take(1).try_for_each(|file| self.leave_document(ui, Next::Open(file.clone())))?
            }
            (On::Close, _) => {
                event.set_handled();
                self.leave_document(ui, Next::Quit)?;
            }
            _ => {}
        }
        self.show_state(ui)
    }

    /// A connector that is dropped on bare paper gets a new node there.
    fn add_node_at_loose_end(&mut self, ui: &mut Ui<Self>, connector: ElementId) -> Result {
        let Some([_, Anchor::Point(point)]) = Connector::ends(ui, connector) else { return Ok(()) };
        let node = ui.add_to(self.sheet, node::new(self.shape, self.tint, "Step", point))?;
        Connector::set_end(ui, connector, 1, node.into())?;
        self.board.edit_text(ui, node).map(drop)
    }
}
