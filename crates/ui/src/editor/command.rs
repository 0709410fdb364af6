//! What keys, menus and tool bars ask of a board.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, Orientation, Scene, Visibility};

use super::frame::{frame_around, frame_in};
use super::item::{Role, can_move, is_locked, items_in, movable};
use super::pose::carry;
use super::{Board, Clipping, Connector, Side, Stacking, connector};
use crate::error::Result;
use crate::input::{Key, Modifiers, On};
use crate::routing::Ui;

/// What the canvas gets once the clipboard can be read.
pub(super) const PASTE: On = On::Custom("silverpoint.paste");
const ZOOM_STEP: f64 = 1.25;
/// Round the content when it is fitted, on screen.
const FIT_MARGIN: f64 = 70.0;
/// How far a copy lies from what it would hide.
const STAGGER: f64 = 20.0;

/// What a [`Board`] can [`run`](Board::run), with the key that it has there. `Ctrl` is the command key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Ctrl+Z. It brings the selection back too.
    Undo,
    /// Ctrl+Y, Ctrl+Shift+Z.
    Redo,
    /// Ctrl+X.
    Cut,
    /// Ctrl+C, with the connectors among the items.
    Copy,
    /// Ctrl+V: items, SVG, XAML, text or a picture, at the pointer or else in the middle of the view.
    Paste,
    /// Ctrl+D.
    Duplicate,
    /// Delete, Backspace, with the connectors that hold the items.
    Delete,
    /// Ctrl+A.
    SelectAll,
    /// Escape. It leaves a group that is entered.
    SelectNone,
    /// Enter, F2. It enters a group.
    EditText,
    /// Ctrl+G.
    Group,
    /// Ctrl+Shift+G.
    Ungroup,
    /// Ctrl+L. It locks the selection, or unlocks it if it is locked.
    Lock,
    /// Ctrl+H. It hides the selection, or shows it if it is hidden.
    Hide,
    /// `]` and `[` by one, and with Ctrl all the way.
    Restack(Stacking),
    /// Lines the selection up.
    Align(Side),
    /// Makes its gaps equal.
    Distribute(Orientation),
    /// Mirrors it.
    Flip(Orientation),
    /// The arrows move it by 1, and with Shift by 10.
    Nudge(DVec2),
    /// Ctrl with + or =.
    ZoomIn,
    /// Ctrl with −.
    ZoomOut,
    /// Ctrl+0.
    ActualSize,
    /// Ctrl+1. It shows every item, at no more than its actual size.
    Fit,
}

impl Command {
    pub(super) fn for_key(modifiers: Modifiers, key: Key) -> Option<Self> {
        let (shift, rest) = (modifiers.contains(Modifiers::SHIFT), modifiers.without(Modifiers::SHIFT));
        let nudge = |way: DVec2| Self::Nudge(way * if shift { 10.0 } else { 1.0 });
        Some(match (key, rest == Modifiers::COMMAND) {
            (Key::Char('z'), true) if shift => Self::Redo,
            (Key::Char('g'), true) if shift => Self::Ungroup,
            (Key::Char('+' | '='), true) => Self::ZoomIn,
            (Key::Char(letter), true) if !shift => match letter {
                'z' => Self::Undo,
                'y' => Self::Redo,
                'x' => Self::Cut,
                'c' => Self::Copy,
                'v' => Self::Paste,
                'd' => Self::Duplicate,
                'a' => Self::SelectAll,
                'g' => Self::Group,
                'l' => Self::Lock,
                'h' => Self::Hide,
                ']' => Self::Restack(Stacking::Front),
                '[' => Self::Restack(Stacking::Back),
                '-' => Self::ZoomOut,
                '0' => Self::ActualSize,
                '1' => Self::Fit,
                _ => return None,
            },
            _ if rest != Modifiers::NONE => return None,
            (Key::Char(']'), _) => Self::Restack(Stacking::Forward),
            (Key::Char('['), _) => Self::Restack(Stacking::Backward),
            (Key::Delete | Key::Backspace, _) => Self::Delete,
            (Key::Escape, _) => Self::SelectNone,
            (Key::Enter | Key::F(2), _) => Self::EditText,
            (Key::Left, _) => nudge(DVec2::NEG_X),
            (Key::Right, _) => nudge(DVec2::X),
            (Key::Up, _) => nudge(DVec2::NEG_Y),
            (Key::Down, _) => nudge(DVec2::Y),
            _ => return None,
        })
    }

    /// The name of its undo step.
    fn name(self) -> String {
        format!("{self:?}").split('(').next().unwrap_or_default().to_owned()
    }
}

impl Board {
    /// Whether a command has anything to act on, as for enabling its button.
    pub fn can(&self, scene: &Scene, command: Command) -> bool {
        use Command::*;
        let (items, mut free) =
            (self.selection.items(), self.selection.items().iter().filter(|&&id| can_move(scene, id)));
        match command {
            Undo => scene.can_undo(),
            Redo => scene.can_redo(),
            Paste | SelectAll | ZoomIn | ZoomOut | ActualSize | Fit => true,
            Copy | Lock | Hide => !items.is_empty(),
            SelectNone => !items.is_empty() || self.selection.entered().is_some(),
            EditText => {
                items.len() == 1
                    && free.any(|&id| Role::Group.is(scene, id) || super::typing::text_in(scene, id).is_some())
            }
            Ungroup => free.any(|&id| Role::Group.is(scene, id)),
            Group | Align(_) => free.nth(1).is_some(),
            Distribute(_) => free.nth(2).is_some(),
            Cut | Duplicate | Delete | Restack(_) | Flip(_) | Nudge(_) => free.next().is_some(),
        }
    }

    /// Carries out a command as one named undo step. It does nothing in the middle of a gesture.
    ///
    /// # Errors
    /// If an item is flattened, or cannot be written for the clipboard. Then its edits are taken back.
    pub fn run<S: 'static>(&mut self, ui: &mut Ui<S>, command: Command) -> Result {
        if ui.captor().is_some_and(|captor| super::adorner::belongs_to(ui, self.canvas, captor)) {
            return Ok(());
        }
        self.finish(ui)?;
        ui.end_undo_step();
        self.connectors.follow(ui)?;
        if self.can(ui, command) {
            self.carry_out(ui, command).inspect_err(|_| ui.cancel_undo_step())?;
        }
        if self.typing.block().is_none() {
            ui.end_undo_step_as(&command.name());
        }
        Ok(())
    }

    fn carry_out<S: 'static>(&mut self, ui: &mut Ui<S>, command: Command) -> Result {
        let (canvas, zoom, items) = (self.canvas, self.camera.zoom(ui), self.selection.items().to_vec());
        let free = movable(ui, &items);
        match command {
            Command::Undo => _ = self.selection.undo(ui)?,
            Command::Redo => _ = self.selection.redo(ui)?,
            Command::Copy | Command::Cut => {
                let text = self.clipping(ui, if command == Command::Cut { &free } else { &items })?.to_xaml()?;
                ui.set_clipboard(text);
                self.connectors.remove(ui, if command == Command::Cut { &free } else { &[] })?;
            }
            Command::Paste => ui.with_clipboard(move |_, ui| {
                ui.emit(canvas, PASTE);
                Ok(())
            }),
            Command::Duplicate => self.paste(ui, &self.clipping(ui, &free)?, DVec2::splat(STAGGER))?,
            Command::Delete => self.connectors.remove(ui, &free)?,
            Command::SelectAll => {
                let all = items_in(ui, self.selection.entered().unwrap_or(canvas))
                    .into_iter()
                    .filter(|&id| !is_locked(ui, id) && ui.is_active(id));
                self.selection.set(ui, all.collect::<Vec<_>>())?;
            }
            Command::SelectNone => self.selection.leave(ui)?,
            Command::EditText if Role::Group.is(ui, items[0]) => self.selection.set(ui, items_in(ui, items[0]))?,
            Command::EditText => _ = self.edit_text(ui, items[0])?,
            Command::Group => {
                let group = super::group(ui, &free)?;
                self.selection.set(ui, group)?;
            }
            Command::Ungroup => {
                let mut members = Vec::new();
                for item in free {
                    self.let_go_of_group(ui, item)?;
                    members.extend(super::ungroup(ui, item)?);
                }
                self.selection.set(ui, members)?;
            }
            Command::Lock => {
                let locks = !items.iter().all(|&id| is_locked(ui, id));
                items.iter().try_for_each(|&id| super::set_locked(ui, id, locks))?;
            }
            Command::Hide => {
                let visibility =
                    if items.iter().any(|&id| ui.is_active(id)) { Visibility::Hidden } else { Visibility::Visible };
                items.iter().try_for_each(|&id| ui.edit(id)?.visibility(visibility).map(drop))?;
            }
            Command::Restack(stacking) => super::restack(ui, &free, stacking)?,
            Command::Align(side) => super::align(ui, &free, canvas, side)?,
            Command::Distribute(way) => super::distribute(ui, &free, canvas, way)?,
            Command::Flip(way) => super::flip(ui, &free, canvas, way)?,
            Command::Nudge(offset) => {
                let moving: Vec<_> = free.into_iter().filter(|&id| !connector::is_held(ui, id)).collect();
                moving.into_iter().try_for_each(|id| carry(ui, id, canvas, DAffine2::from_translation(offset)))?;
            }
            Command::ZoomIn => self.camera.set_zoom(ui, zoom * ZOOM_STEP)?,
            Command::ZoomOut => self.camera.set_zoom(ui, zoom / ZOOM_STEP)?,
            Command::ActualSize => self.camera.set_zoom(ui, 1.0)?,
            Command::Fit => {
                let shown: Vec<_> = items_in(ui, canvas)
                    .into_iter()
                    .filter(|&id| ui.is_active(id) && !connector::is_held(ui, id))
                    .collect();
                let (whole, (least, most)) =
                    (frame_around(ui, &shown, canvas).unwrap_or_default(), self.camera.zoom_limits);
                self.camera.set_zoom(ui, 1.0)?;
                self.camera.clone().zoom_limits(least, most.min(1.0).max(least)).fit(ui, whole, FIT_MARGIN)?;
            }
        }
        Ok(())
    }

    /// A connector that holds a group itself ends where it did.
    fn let_go_of_group(&self, scene: &mut Scene, group: ElementId) -> Result {
        for id in
            self.connectors.at(scene, group).into_iter().filter(|_| Role::Group.is(scene, group)).collect::<Vec<_>>()
        {
            let ends = Connector::ends(scene, id).into_iter().flatten().enumerate();
            ends.filter(|(_, anchor)| anchor.element() == Some(group))
                .try_for_each(|(end, _)| connector::detach(scene, id, end))?;
        }
        Ok(())
    }

    /// Those items, with the connectors that hold nothing else.
    fn clipping(&self, scene: &Scene, items: &[ElementId]) -> Result<Clipping> {
        let taken: FxHashSet<_> = items.iter().copied().collect();
        let is_taken = |held: ElementId| scene.ancestry(held).any(|above| taken.contains(&above));
        let is_among = |&id: &ElementId| {
            Connector::ends(scene, id).is_some_and(|ends| ends.iter().all(|end| end.element().is_some_and(is_taken)))
        };
        let among = items.iter().flat_map(|&item| self.connectors.at(scene, item)).filter(is_among);
        Ok(Clipping::of(scene, self.canvas, &among.chain(items.iter().copied()).collect::<Vec<_>>())?)
    }

    fn paste<S: 'static>(&mut self, ui: &mut Ui<S>, clipping: &Clipping, offset: DVec2) -> Result {
        let added = clipping.paste(ui, self.canvas, offset)?;
        let parent = self.selection.entered().filter(|&group| can_move(ui, group)).unwrap_or(self.parent(ui));
        added.iter().filter(|_| parent != self.canvas).try_for_each(|&item| super::move_into(ui, item, parent))?;
        Ok(self.selection.set(ui, added)?)
    }

    /// Adds items as [`Command::Paste`] does, as for a file that is dropped.
    ///
    /// # Errors
    /// As [`Clipping::paste`].
    pub fn insert<S: 'static>(&mut self, ui: &mut Ui<S>, clipping: &Clipping) -> Result {
        self.finish(ui)?;
        ui.end_undo_step();
        let offset = self.place_for_new(ui) - clipping.bounds().unwrap_or_default().center();
        self.paste(ui, clipping, offset.round()).inspect_err(|_| ui.cancel_undo_step())?;
        ui.end_undo_step_as("Paste");
        Ok(())
    }

    /// Where the middle of something new should go: at the pointer, or else in the middle of the view, and a little
    /// further on while that is the middle of the selection or of an item.
    pub fn place_for_new<S: 'static>(&self, ui: &Ui<S>) -> DVec2 {
        let view = self.camera.visible_area(ui).unwrap_or_default();
        let is_over = ui.parent(self.canvas).is_none_or(|viewport| viewport == ui.root() || ui.is_hovered(viewport));
        let wanted =
            ui.pointer_in(self.canvas).filter(|&point| is_over && view.contains(point)).unwrap_or(view.center());
        let selected = frame_around(ui, self.selection.items(), self.canvas);
        let is_taken = |point: &DVec2| {
            let under = ui.query().in_space(self.canvas).within(self.canvas).elements_at(*point).into_iter();
            let items = under.filter(|&id| super::item::item_of(ui, self.canvas, id) == Some(id));
            items
                .filter_map(|id| frame_in(ui, id, self.canvas))
                .chain(selected)
                .any(|frame: Rect| frame.center().distance(*point) < STAGGER / 2.0)
        };
        (0..1000).map(|step| wanted + f64::from(step) * STAGGER).find(|point| !is_taken(point)).unwrap_or(wanted)
    }
}
