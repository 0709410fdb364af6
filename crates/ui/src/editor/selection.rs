//! Choosing the children of a canvas.

use glam::DVec2;
use rustc_hash::FxHashSet;
use silverpoint_geometry::{Geometry, LineJoin, Rect};
use silverpoint_hit::ProbeMode;
use silverpoint_scene::{Color, Element, ElementId, Layers, Scene, SceneError, backend};

use super::adorner::{Adorner, Rank, is_over, reached};
use super::frame::{Viewport, frame_in};
use super::gesture::{Gesture, Progress};
use super::highlight::Highlight;
use super::item::{Role, has_lock, item_of, item_within};
use super::{Band, Changes};
use crate::error::Result;
use crate::input::{Event, Modifiers, On, PointerButton};
use crate::routing::Ui;

const BAND_ALPHA: u8 = 28;

/// The chosen [items](crate::editor) of a canvas, and their highlight.
///
/// A press chooses an item, and a drag on the background draws a [`Band`]: the lasso while Alt is held. With Shift or
/// [`Modifiers::COMMAND`] a click adds an item or takes it out, and a band adds. Escape cancels a band. Removed items
/// leave the selection. A press on an item is not marked as handled, so that a [`Drag`](crate::Drag) can follow.
/// A double click enters a [group](crate::editor::group), and a press outside it leaves.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::{App, Harness, Selection, Ui};
/// let mut ui = Ui::<Selection>::new("Board", (400.0, 300.0));
/// let board = ui.add(Element::canvas())?;
/// let disc = ui.add_to(board, Element::ellipse(100.0, 100.0).position((50.0, 50.0)).fill(Color::GRAY))?;
/// ui.observe(None, |selection, ui, event| selection.handle(ui, event));
///
/// let mut test = Harness::new(App::new(ui, Selection::new(board)))?;
/// test.drag((10.0, 10.0), (60.0, 60.0))?; // into its box, and short of it
/// assert_eq!(test.state.items(), []);
/// test.drag((10.0, 10.0), (70.0, 70.0))?;
/// assert_eq!(test.state.items(), [disc]);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selection {
    items: Vec<ElementId>,
    entered: Option<ElementId>,
    highlight: Highlight,
    changes: Changes,
    band: Band,
    mode: ProbeMode,
    /// What to choose if the press on an item that was chosen already turns out to be a click.
    after_click: Option<Vec<ElementId>>,
    banding: Option<Banding>,
}

#[derive(Clone, Debug)]
struct Banding {
    gesture: Gesture,
    band: Band,
    corners: Vec<DVec2>,
    outline: Adorner,
    before: Vec<ElementId>,
    caught: Vec<ElementId>,
    is_adding: bool,
}

impl Selection {
    /// An empty selection among the children of `canvas`, with a marquee that takes whatever it touches.
    pub fn new(canvas: ElementId) -> Self {
        Self {
            items: Vec::new(),
            entered: None,
            highlight: Highlight::new(canvas),
            changes: Changes::new(canvas),
            band: Band::Marquee,
            mode: ProbeMode::Intersects,
            after_click: None,
            banding: None,
        }
    }

    /// Sets the colour of the highlight and the band.
    #[must_use]
    pub fn color(mut self, color: Color) -> Self {
        self.highlight.color = color;
        self
    }

    /// Sets what a drag on the background draws, and whether it takes what it touches or only what it holds whole.
    pub fn set_band(&mut self, band: Band, mode: ProbeMode) {
        (self.band, self.mode) = (band, mode);
    }

    /// The items, in the order in which they were chosen.
    pub fn items(&self) -> &[ElementId] {
        &self.items
    }

    /// The item, if there is just one.
    pub fn single(&self) -> Option<ElementId> {
        if let [item] = self.items[..] { Some(item) } else { None }
    }

    /// Whether the element is one of the items.
    pub fn contains(&self, id: ElementId) -> bool {
        self.highlight.contains(id)
    }

    /// The group whose members are chosen one by one.
    pub fn entered(&self) -> Option<ElementId> {
        self.entered
    }

    /// Leaves the [entered](Self::entered) group, and chooses it. Outside any, it chooses nothing.
    pub fn leave<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), SceneError> {
        let group = self.entered.take();
        self.set(ui, group)
    }

    /// Undoes the latest step, and chooses what was chosen before it. False if there is none.
    pub fn undo<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<bool, SceneError> {
        if ui.undo() { self.restore(ui).map(|()| true) } else { Ok(false) }
    }

    /// Makes the latest undone step again, and chooses what was chosen after it. False if there is none.
    pub fn redo<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<bool, SceneError> {
        if ui.redo() { self.restore(ui).map(|()| true) } else { Ok(false) }
    }

    fn restore<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), SceneError> {
        let noted = ui.undo_note::<Chosen>().map(|Chosen(items)| items.clone()).unwrap_or_default();
        self.entered = noted.first().and_then(|&first| ui.parent(first)).filter(|&parent| Role::Group.is(ui, parent));
        self.choose(ui, noted)
    }

    /// Chooses just those of `items` that are items of the canvas. If the first is in a group, that is entered.
    pub fn set<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        items: impl IntoIterator<Item = ElementId>,
    ) -> Result<(), SceneError> {
        let items = Vec::from_iter(items);
        self.entered = items.first().and_then(|&first| ui.parent(first)).filter(|&parent| Role::Group.is(ui, parent));
        if let Some(&stray) = items.iter().find(|&&id| ui.contains(id) && !self.is_item(ui, id)) {
            let mistake = || "`Selection::set` passes over what is not a child of its canvas".to_owned();
            backend::report_mistake(ui, stray, mistake);
        }
        self.choose(ui, items)
    }

    fn item_at(&self, scene: &Scene, id: ElementId) -> Option<ElementId> {
        item_among(scene, self.highlight.canvas(), self.entered, id)
    }

    fn is_item(&self, scene: &Scene, id: ElementId) -> bool {
        self.item_at(scene, id) == Some(id)
    }

    fn choose<S: 'static>(&mut self, ui: &mut Ui<S>, mut items: Vec<ElementId>) -> Result<(), SceneError> {
        let mut chosen = FxHashSet::default();
        items.retain(|&id| self.is_item(ui, id) && chosen.insert(id));
        ui.set_undo_note(Chosen(items.clone()));
        self.items = items;
        self.highlight.set(ui, &self.items, &chosen)
    }

    /// Acts on an event of the scene.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        self.keep_banding(ui, event)?;
        match event.kind() {
            On::Press => self.press(ui, event)?,
            On::Click if event.button().is_some() => {
                self.after_click.take().map_or(Ok(()), |items| self.choose(ui, items))?
            }
            On::DoubleClick if !event.is_handled() => {
                if let Some((group, pressed)) =
                    self.single().filter(|&item| Role::Group.is(ui, item)).zip(reached(ui, event))
                {
                    self.entered = Some(group);
                    self.choose(ui, self.item_at(ui, pressed).into_iter().collect())?;
                    event.set_handled();
                }
            }
            On::Edited | On::Resize => self.follow_items(ui)?,
            _ => {}
        }
        Ok(())
    }

    fn press<S: 'static>(&mut self, ui: &mut Ui<S>, press: &mut Event) -> Result<(), SceneError> {
        self.after_click = None;
        let (canvas, modifiers) = (self.highlight.canvas(), press.modifiers());
        let is_adding = modifiers.contains(Modifiers::SHIFT) || modifiers.contains(Modifiers::COMMAND);
        let is_primary = Gesture::is_offered(press, PointerButton::Primary);
        if ui.captor().is_some() || !(is_primary || Gesture::is_offered(press, PointerButton::Secondary)) {
            return Ok(());
        }
        if !is_over(ui, canvas, press) {
            return Ok(());
        }
        let (kept, pressed) =
            (if is_adding { self.items.clone() } else { Vec::new() }, reached(ui, press).unwrap_or(canvas));
        let is_on_background = ui.ancestry(canvas).any(|id| id == pressed) || Role::Layer.is(ui, pressed);
        if is_on_background || item_of(ui, canvas, pressed).is_some() {
            let holds_press =
                |&group: &ElementId| Role::Group.is(ui, group) && ui.ancestry(pressed).any(|id| id == group);
            self.entered = self.entered.and_then(|group| ui.ancestry(group).find(holds_press));
        }
        match self.item_at(ui, pressed) {
            Some(item) if !self.contains(item) => self.choose(ui, [kept, vec![item]].concat())?,
            Some(item) if is_adding => self.after_click = Some(kept.into_iter().filter(|&id| id != item).collect()),
            Some(item) => self.after_click = Some(vec![item]),
            None if is_primary && is_on_background => {
                let band = if modifiers.contains(Modifiers::ALT) { Band::Lasso } else { self.band };
                self.banding = Gesture::begin(ui, press, canvas, canvas).map(|gesture| Banding {
                    corners: vec![gesture.anchor],
                    gesture,
                    band,
                    outline: Adorner::new(canvas, Rank::Band),
                    before: self.items.clone(),
                    caught: Vec::new(),
                    is_adding,
                });
                self.choose(ui, kept)?;
            }
            None => {}
        }
        Ok(())
    }

    fn keep_banding<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
        let Some(banding) = &mut self.banding else { return Ok(()) };
        let items = match banding.gesture.follow(ui, event) {
            Progress::Unchanged => return Ok(()),
            Progress::Moved(pointer) => banding.stretch(ui, pointer, self.mode, self.highlight.color)?,
            end @ (Progress::Finished | Progress::Cancelled) => {
                banding.outline.hide(ui)?;
                let items = if end == Progress::Cancelled { banding.before.clone() } else { self.items.clone() };
                self.banding = None;
                items
            }
        };
        self.choose(ui, items)
    }

    fn follow_items<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), SceneError> {
        let mut changed = self.changes.take(ui);
        if let Some(group) = self.entered {
            // Only the outermost group is told of.
            self.entered = item_of(ui, self.highlight.canvas(), group).map(|_| group);
            changed.extend(&self.items);
        }
        if changed.iter().any(|&id| self.contains(id) && !self.is_item(ui, id)) || !self.highlight.is_whole(ui) {
            self.choose(ui, self.items.clone())?;
        }
        self.highlight.follow(ui, &changed)
    }
}

/// The note on a state of undo.
struct Chosen(Vec<ElementId>);

fn item_among(scene: &Scene, canvas: ElementId, entered: Option<ElementId>, id: ElementId) -> Option<ElementId> {
    let is_entered = |id| entered.is_some_and(|group| scene.ancestry(group).any(|above| above == id));
    item_within(scene, canvas, id, |element| is_entered(element.id()) && Role::of(element) == Some(Role::Group))
}

impl Banding {
    /// Draws the band out to the pointer, and returns what is chosen with it.
    fn stretch<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        pointer: DVec2,
        mode: ProbeMode,
        color: Color,
    ) -> Result<Vec<ElementId>, SceneError> {
        let canvas = self.outline.canvas;
        let to_host = ui.local_to_host(canvas)?;
        let probe = self.band.stretch(&mut self.corners, pointer, to_host);
        let look = || {
            [Element::path(Geometry::default())
                .fill(color.with_alpha(BAND_ALPHA))
                .stroke(color)
                .line_join(LineJoin::Bevel)]
        };
        let outline = self.outline.show(ui, look)?[0];
        ui.edit(outline)?.geometry(probe.clone())?;

        let is_free = |id| ui.get(id).is_some_and(|element| !has_lock(element));
        let found = ui.query().within(canvas).layers(Layers::POINTER).filter(&is_free).mode(mode).elements_in(&probe);
        // What a pan has taken out of a viewport that clips can no longer be found, yet is still in the band.
        let view = Viewport::showing(ui, canvas).unwrap_or_default();
        let is_held = |frame: Rect| !frame.intersects(view) && probe.contains(to_host.transform_point2(frame.center()));
        self.caught.retain(|&id| frame_in(ui, id, canvas).is_some_and(is_held));
        self.caught.extend(found.into_iter().rev().filter(|&id| item_of(ui, canvas, id) == Some(id)));
        Ok(self.before.iter().filter(|_| self.is_adding).chain(&self.caught).copied().collect())
    }
}
