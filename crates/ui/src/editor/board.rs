//! All of the parts on one canvas, and the one place that switches between tools.

use silverpoint_scene::{Cursor, Element, ElementId, Kind, Scene};

use super::adorner::is_over;
use super::camera::Camera;
use super::drag::Drag;
use super::handles::Handles;
use super::item::{Role, can_move, role};
use super::selection::Selection;
use super::{Command, Connectors, Eraser, Pen, Placer, Snapping, Typing, Wire};
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On, PointerButton};
use crate::routing::Ui;

/// What a drag on a [`Board`] does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Tool {
    /// Selects, moves, resizes and turns. A double click edits text.
    #[default]
    Select,
    /// Pans.
    Pan,
    /// Draws with [`Board::pen`].
    Pen,
    /// Erases with [`Board::eraser`].
    Eraser,
    /// Draws the connector of [`Board::wire`], and goes back to selecting.
    Connector,
    /// Places a copy of the element, and goes back to selecting.
    Shape(Element),
    /// As `Shape`, and then edits the text in it.
    Text(Element),
}

/// An editor for one canvas: every part, wired so that one gesture belongs to one of them, with the usual keys.
///
/// The parts are its public fields, to set up or replace. For several pages have a board for each, feed only the one
/// that shows, and call [`Scene::switch_undo`]. Feed a [`Paper`](super::Paper) and a [`Minimap`](super::Minimap) yourself.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::editor::{Board, Tool};
/// # use silverpoint_ui::{App, Harness, Modifiers, Ui};
/// let mut ui = Ui::<Board>::new("Sketch", (400.0, 300.0));
/// let sheet = ui.add(Element::canvas())?;
/// ui.enable_undo(sheet)?;
/// ui.observe(None, |board, ui, event| board.handle(ui, event).map(drop));
///
/// let mut board = Board::new(sheet);
/// board.set_tool(&mut ui, Tool::Shape(Element::ellipse(60.0, 60.0).fill(Color::ORANGE)))?;
/// let mut test = Harness::new(App::new(ui, board))?;
/// test.drag((20.0, 20.0), (120.0, 80.0))?;
/// test.chord(Modifiers::COMMAND, 'd')?;
/// assert_eq!((test.ui.children(sheet).count(), test.ui.undo_name()), (2, Some("Duplicate")));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    /// Pans and zooms, and scrolls at the edge.
    pub camera: Camera,
    /// What commands act on.
    pub selection: Selection,
    /// Moves the selection.
    pub drag: Drag,
    /// Resizes and turns it.
    pub handles: Handles,
    /// Keeps connectors on their elements.
    pub connectors: Connectors,
    /// Draws them.
    pub wire: Wire,
    /// Whether dots to pull a connector from show round items while selecting.
    pub shows_dots: bool,
    /// Draws freehand.
    pub pen: Pen,
    /// Erases.
    pub eraser: Eraser,
    /// Places shapes.
    pub placer: Placer,
    /// Edits text.
    pub typing: Typing,
    /// The [`layer`](super::layer) that gets new items, in place of the canvas.
    pub layer: Option<ElementId>,
    pub(super) canvas: ElementId,
    tool: Tool,
    /// A tool that was asked for in the middle of a gesture.
    next_tool: Option<Tool>,
    /// The name of a step that is left open until the next event, for the application to add to.
    open_step: Option<&'static str>,
}

impl Board {
    /// One for `canvas`, with the tool that selects and no snapping.
    pub fn new(canvas: ElementId) -> Self {
        Self {
            camera: Camera::new(canvas).scroll_at_edge(true),
            selection: Selection::new(canvas),
            drag: Drag::new(),
            handles: Handles::new(canvas),
            connectors: Connectors::new(canvas),
            wire: Wire::new(canvas),
            shows_dots: false,
            pen: Pen::new(canvas),
            eraser: Eraser::new(canvas),
            placer: Placer::new(canvas),
            typing: Typing::new(canvas),
            layer: None,
            canvas,
            tool: Tool::Select,
            next_tool: None,
            open_step: None,
        }
    }

    /// The canvas that it edits.
    pub fn canvas(&self) -> ElementId {
        self.canvas
    }

    /// Gives every part that can snap this snapping.
    pub fn set_snapping(&mut self, snapping: Snapping) {
        self.drag = self.drag.clone().snapping(snapping.clone());
        self.handles = self.handles.clone().snapping(snapping.clone());
        self.placer = self.placer.clone().snapping(snapping);
    }

    /// The tool in use.
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// Takes up a tool, once any gesture has ended. One that draws or erases drops the selection.
    ///
    /// # Errors
    /// If the canvas has been removed.
    pub fn set_tool<S: 'static>(&mut self, ui: &mut Ui<S>, tool: Tool) -> Result {
        if ui.captor().is_some_and(|captor| super::adorner::belongs_to(ui, self.canvas, captor)) {
            self.next_tool = Some(tool);
            return Ok(());
        }
        self.finish(ui)?;
        let is_neutral = matches!(tool, Tool::Select | Tool::Pan);
        if !is_neutral {
            self.selection.set(ui, [])?;
        }
        self.wire.hide_dots(ui)?;
        self.camera.pan_button = if matches!(tool, Tool::Pan) { PointerButton::Primary } else { PointerButton::Middle };
        let cursor =
            if is_neutral { matches!(tool, Tool::Pan).then_some(Cursor::Grab) } else { Some(Cursor::Crosshair) };
        let viewport = ui.parent(self.canvas).unwrap_or(self.canvas);
        ui.without_undo(|scene| scene.edit(viewport)?.cursor(cursor).map(drop))?;
        self.tool = tool;
        Ok(())
    }

    /// Ends the editing of text and any open step, as before saving or turning to another page.
    ///
    /// # Errors
    /// If the canvas has been removed.
    pub fn finish<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result {
        let edited = self.typing.end(ui)?;
        self.after_typing(ui, edited)?;
        self.open_step.take().into_iter().for_each(|name| ui.end_undo_step_as(name));
        Ok(())
    }

    /// Where new items go.
    pub(super) fn parent(&self, scene: &Scene) -> ElementId {
        self.layer.filter(|&layer| can_move(scene, layer)).unwrap_or(self.canvas)
    }

    /// Puts a caret in the text of an item, and tells whether it has any.
    ///
    /// # Errors
    /// If the canvas has been removed.
    pub fn edit_text<S: 'static>(&mut self, ui: &mut Ui<S>, item: ElementId) -> Result<bool> {
        let has_begun = can_move(ui, item) && !Role::Group.is(ui, item) && self.typing.begin(ui, item)?;
        if has_begun {
            // Its highlight would run across the text.
            self.selection.set(ui, [])?;
        }
        Ok(has_begun)
    }

    /// A text block that is left empty goes.
    fn after_typing<S: 'static>(&mut self, ui: &mut Ui<S>, block: Option<ElementId>) -> Result {
        let Some((block, item)) =
            block.and_then(|block| Some((block, super::item::member_of(ui, self.canvas, block)?)))
        else {
            return Ok(());
        };
        if item == block && ui.text(block)?.trim().is_empty() {
            self.connectors.remove(ui, &[item])?;
        }
        self.selection.set(ui, Some(item).filter(|&item| ui.contains(item)))?;
        ui.end_undo_step_as("Text");
        Ok(())
    }

    /// Acts on an event of the scene, and returns an item that a tool has just made. Edits that you then make to it are
    /// part of the same undo step.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<Option<ElementId>> {
        if let Some(name) = self.open_step.take().filter(|_| self.typing.block().is_none()) {
            ui.end_undo_step_as(name);
        }
        if let Some(tool) = self.next_tool.take_if(|_| ui.captor().is_none()) {
            self.set_tool(ui, tool)?;
        }
        if event.kind() == On::Edited {
            self.connectors.follow(ui)?;
        }
        let edited = self.typing.handle(ui, event)?;
        self.after_typing(ui, edited)?;
        self.camera.handle(ui, event)?;
        let made = self.use_tool(ui, event)?;
        if let Some((item, name)) = made {
            self.open_step = Some(name);
            self.after_making(ui, item)?;
        }
        self.obey(ui, event)?;
        Ok(made.map(|(item, _)| item))
    }

    fn use_tool<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<Option<(ElementId, &'static str)>> {
        let parent = self.parent(ui);
        let made = match &self.tool {
            Tool::Select if self.shows_dots => self.wire.handle_dots(ui, event, parent)?.zip(Some("Connect")),
            Tool::Connector => self.wire.handle(ui, event, parent)?.zip(Some("Connect")),
            Tool::Pen => self.pen.handle(ui, event, parent)?.zip(Some("Draw")),
            Tool::Shape(shape) | Tool::Text(shape) => self.placer.handle(ui, event, shape, parent)?.zip(Some("Add")),
            Tool::Eraser => self.eraser.handle(ui, event, &self.connectors).map(|()| None)?,
            Tool::Select | Tool::Pan => None,
        };
        // A tool has taken each press that is its own, so these get only what is left.
        self.handles.handle_all(ui, event, self.selection.items())?;
        self.selection.handle(ui, event)?;
        self.drag.handle(ui, event, self.selection.items())?;
        let is_double_click = event.kind() == On::DoubleClick && !event.is_handled() && is_over(ui, self.canvas, event);
        if let Some(item) = self.selection.single().filter(|_| is_double_click && matches!(self.tool, Tool::Select))
            && self.edit_text(ui, item)?
        {
            event.set_handled();
        }
        Ok(made)
    }

    fn after_making<S: 'static>(&mut self, ui: &mut Ui<S>, item: ElementId) -> Result {
        if role(ui, item) == Some(Role::Ink) {
            return Ok(());
        }
        let (has_text, open_step) = (matches!(self.tool, Tool::Text(_)), self.open_step.take());
        ui.release_pointer();
        self.set_tool(ui, Tool::Select)?;
        self.selection.set(ui, [item])?;
        self.open_step = open_step;
        if has_text || ui.element(item)?.kind() == Kind::TextBlock {
            self.edit_text(ui, item)?;
        }
        Ok(())
    }

    /// Carries out the command of a key, a paste that has been read, or a drop.
    fn obey<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if event.kind() == super::command::PASTE && event.source() == self.canvas {
            return super::Clipping::from_clipboard(ui)?.map_or(Ok(()), |clipping| self.insert(ui, &clipping));
        }
        // The keys that a field leaves are not meant for the board.
        let is_typing = ui.text_input_area().is_some() && !event.modifiers().contains(Modifiers::COMMAND);
        let key = event
            .key()
            .filter(|_| event.kind() == On::KeyDown && !event.is_handled() && !is_typing && ui.is_active(self.canvas));
        if key == Some(Key::Escape) && !matches!(self.tool, Tool::Select) {
            event.set_handled();
            return self.set_tool(ui, Tool::Select);
        }
        let Some(command) = key.and_then(|key| Command::for_key(event.modifiers(), key)).filter(|&it| self.can(ui, it))
        else {
            return Ok(());
        };
        event.set_handled();
        self.run(ui, command)
    }
}
