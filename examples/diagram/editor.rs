//! The editor's state, its window, and the way of an event through its parts.

use std::path::PathBuf;

use silverpoint::controls::Theme;
use silverpoint::prelude::*;
use silverpoint::{Camera, Changes, Drag, DroppedFile, Handles, Hook, Selection, Snapping};
use silverpoint_examples::files::Place;

use crate::commands::{self, Command};
use crate::connector::Connectors;
use crate::file::{File, Next};
use crate::label::LabelBox;
use crate::minimap::Minimap;
use crate::node::{self, Shape};
use crate::paper::Paper;
use crate::ports::Ports;
use crate::toolbar::Bars;

pub(crate) const THEME: Theme = Theme::LIGHT;
pub(crate) const GRID: f64 = 10.0;
pub(crate) const LEAST_ZOOM: f64 = 0.02;
/// How near the pointer must come, on screen, so that a connector is easy to click at any zoom.
const PICK_RADIUS: f64 = 4.0;

/// What the editor opens with.
pub(crate) enum Start {
    Sample,
    Lattice(usize),
    File(PathBuf),
}

pub(crate) struct Editor {
    /// All but a dialog.
    pub(crate) page: ElementId,
    pub(crate) viewport: ElementId,
    pub(crate) sheet: ElementId,
    pub(crate) camera: Camera,
    pub(crate) selection: Selection,
    drag: Drag,
    handles: Handles,
    changes: Changes,
    pub(crate) connectors: Connectors,
    pub(crate) ports: Ports,
    pub(crate) minimap: Minimap,
    paper: Paper,
    pub(crate) scrolling: Option<Hook>,
    pub(crate) bars: Bars,
    pub(crate) menu: Vec<(ElementId, Command)>,
    pub(crate) label_box: Option<LabelBox>,
    pub(crate) dialog: Option<ElementId>,
    pub(crate) file: File,
    /// What the next node looks like.
    pub(crate) shape: Shape,
    pub(crate) tint: usize,
    pub(crate) names_made: u64,
}

impl Editor {
    pub(crate) fn app(start: Start) -> Result<App<Self>> {
        let mut ui = Ui::<Self>::new("Diagram", (1200.0, 760.0));
        ui.set_min_size((640.0, 400.0));
        ui.set_pick_radius(PICK_RADIUS);
        ui.set_focus_ring_color(THEME.accent);
        ui.set_background(Color::hex(0xF8F9FC));
        let root = ui.set_root(Element::grid())?;
        let page = ui.add_to(root, Element::grid().rows([Track::AUTO, Track::star(1.0), Track::AUTO]))?;
        let (viewport, menu) = commands::add_viewport(&mut ui, page)?;
        let paper = Paper::new(&mut ui, viewport)?;
        let sheet = ui.add_to(viewport, Element::canvas().name_scope(true))?;

        let mut editor = Self {
            page,
            viewport,
            sheet,
            camera: Camera::new(sheet).zoom_limits(LEAST_ZOOM, 16.0),
            selection: Selection::new(sheet).color(THEME.accent),
            drag: Drag::new(),
            handles: Handles::new(sheet).color(THEME.accent),
            changes: Changes::new(sheet),
            connectors: Connectors::default(),
            ports: Ports::new(&mut ui, viewport)?,
            minimap: Minimap::new(&mut ui, page)?,
            paper,
            scrolling: None,
            bars: Bars::new(&mut ui, page)?,
            menu,
            label_box: None,
            dialog: None,
            file: File::default(),
            shape: Shape::Box,
            tint: 0,
            names_made: 0,
        };
        editor.set_snapping(true);
        commands::bind_keys(&mut ui);
        ui.observe(None, Self::handle);

        match start {
            Start::Sample => editor.replace_document(&mut ui, None, Self::add_sample)?,
            Start::Lattice(count) => {
                editor.replace_document(&mut ui, None, |editor, ui| editor.add_lattice(ui, count))?;
                editor.show_top_left(&mut ui)?;
            }
            Start::File(path) if path.exists() => editor.open(&mut ui, &DroppedFile::from_path(path))?,
            Start::File(path) => editor.replace_document(&mut ui, Some(Place::new(path)), |_, _| Ok(()))?,
        }
        Ok(App::new(ui, editor))
    }

    pub(crate) fn set_snapping(&mut self, is_on: bool) {
        let off = Snapping::new(self.sheet);
        let snapping = if is_on { off.grid(GRID).neighbors(node::LAYER) } else { off };
        self.drag = Drag::new().snapping(snapping.clone());
        self.handles = self.handles.clone().snapping(snapping);
    }

    pub(crate) fn selected_nodes(&self, scene: &Scene) -> Vec<ElementId> {
        self.selection.items().iter().copied().filter(|&id| node::is_node(scene, id)).collect()
    }

    /// The node that has the handles.
    pub(crate) fn current_node(&self, scene: &Scene) -> Option<ElementId> {
        self.selection.single().filter(|&id| node::is_node(scene, id))
    }

    /// The pointer on the sheet, unless it is over something else.
    pub(crate) fn pointer_on_sheet(&self, ui: &Ui<Self>) -> Option<DVec2> {
        ui.pointer_in(self.sheet).filter(|_| ui.is_hovered(self.viewport))
    }

    fn handle(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        self.camera.handle(ui, event)?;
        self.handle_ports(ui, event)?;
        let current = self.current_node(ui);
        self.handles.handle(ui, event, current)?;
        self.selection.handle(ui, event)?;
        let nodes = self.selected_nodes(ui);
        self.drag.handle(ui, event, &nodes)?;
        self.scroll_at_edge(ui);

        match event.kind() {
            On::Press => self.bars.notice = None,
            On::DoubleClick if !event.is_handled() => self.double_click(ui, event.source())?,
            On::Edited | On::CaptureLost => self.follow_document(ui)?,
            On::Drop => {
                event.files().iter().take(1).try_for_each(|file| self.leave_document(ui, Next::Open(file.clone())))?
            }
            On::Close => {
                event.set_handled();
                self.leave_document(ui, Next::Quit)?;
            }
            _ => {}
        }
        self.show_state(ui)
    }

    fn double_click(&mut self, ui: &mut Ui<Self>, clicked: ElementId) -> Result {
        if let Some(node) = node::around(ui, clicked) {
            self.begin_label(ui, node)?;
        } else if clicked == self.viewport {
            self.run(ui, Command::Add(self.shape))?;
        }
        Ok(())
    }

    /// Brings all that depends on the nodes and the view in line with them.
    pub(crate) fn follow_document(&mut self, ui: &mut Ui<Self>) -> Result {
        let changed = self.changes.take(ui);
        self.connectors.follow(ui, &changed)?;
        self.minimap.follow(ui, &changed, self.camera.visible_area(ui).unwrap_or_default())?;
        self.paper.follow(ui, self.sheet)
    }
}
