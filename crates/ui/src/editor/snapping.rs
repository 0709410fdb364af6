//! Pulling a box to a grid and to its neighbours.

use glam::{BVec2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Layers, Scene, SceneError};

use super::adorner::{Adorner, Rank};
use super::frame::{Viewport, frame_in, mean_scale};
use super::item::{Role, item_of, role};
use crate::input::Modifiers;
use crate::routing::Ui;

/// How near a neighbour's edge or middle must be to pull, in host units.
const PULL: f64 = 6.0;
/// Lines nearer than this many host units are one, and share a guide.
const SAME_LINE: f64 = 0.01;
const GUIDE_COLOR: Color = Color::hex(0xF43F5E);

/// Pulls a box of a canvas to the edges and middles of its children, showing guides, and otherwise to a grid.
///
/// Give it to a [`Drag`](crate::Drag) or to [`Handles`](crate::Handles), or ask it yourself. Only the neighbours that
/// are in view and in line with the box are looked at, through the index. It does nothing while Alt is held.
///
/// ```
/// # use silverpoint_geometry::Rect;
/// # use silverpoint_scene::{Color, Element, Layers};
/// # use silverpoint_ui::{Snapping, Ui};
/// let mut ui = Ui::<()>::new("Page", (400.0, 300.0));
/// let page = ui.add(Element::canvas())?;
/// ui.add_to(page, Element::rectangle(80.0, 20.0).position((33.0, 0.0)).fill(Color::GRAY))?;
///
/// let mut snapping = Snapping::new(page).grid(10.0).neighbors(Layers::ALL);
/// let offset = snapping.snap(&mut ui, Rect::new(36.0, 104.0, 20.0, 20.0), &[])?;
/// assert_eq!(offset, (-3.0, -4.0).into()); // to the neighbour's left edge, and to the grid
/// snapping.hide_guides(&mut ui)?;
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapping {
    guides: Adorner,
    grid: Option<f64>,
    neighbors: Layers,
    color: Color,
}

impl Snapping {
    /// Snapping in the coordinates of `canvas`, as yet to nothing.
    pub fn new(canvas: ElementId) -> Self {
        Self { guides: Adorner::new(canvas, Rank::Guides), grid: None, neighbors: Layers::NONE, color: GUIDE_COLOR }
    }

    /// Snaps the top left corner to multiples of `spacing`. One that is not positive and finite is no grid.
    #[must_use]
    pub fn grid(self, spacing: f64) -> Self {
        Self { grid: (spacing > 0.0 && spacing.is_finite()).then_some(spacing), ..self }
    }

    /// Snaps to the children of the canvas that can be hit on those layers.
    #[must_use]
    pub fn neighbors(self, layers: Layers) -> Self {
        Self { neighbors: layers, ..self }
    }

    /// Sets the colour of the guides.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The offset that snaps `rect`, both in the canvas's coordinates. It shows the guides that go with it.
    ///
    /// The elements in `moving` are not snapped to. A box that is not finite stays where it is.
    ///
    /// # Errors
    /// If the canvas has been removed.
    pub fn snap<S: 'static>(&mut self, ui: &mut Ui<S>, rect: Rect, moving: &[ElementId]) -> Result<DVec2, SceneError> {
        self.snap_axes(ui, rect, BVec2::TRUE, &|id| moving.contains(&id))
    }

    /// Takes the guides away.
    pub fn hide_guides(&self, scene: &mut Scene) -> Result<(), SceneError> {
        self.guides.hide(scene)
    }

    pub(super) fn canvas(&self) -> ElementId {
        self.guides.canvas
    }

    pub(super) fn snap_axes<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        rect: Rect,
        axes: BVec2,
        is_moving: &dyn Fn(ElementId) -> bool,
    ) -> Result<DVec2, SceneError> {
        let to_host = ui.local_to_host(self.canvas())?;
        let is_on = rect.is_finite() && !ui.modifiers().contains(Modifiers::ALT);
        let (unit, mut offset, mut neighbors) = (mean_scale(to_host).recip(), DVec2::ZERO, [Vec::new(), Vec::new()]);
        for axis in (0..2).filter(|&axis| is_on && axes.test(axis)) {
            neighbors[axis] = self.in_line_with(ui, rect.inflated(PULL * unit), axis, is_moving).unwrap_or_default();
            let theirs = neighbors[axis].iter().flat_map(|&neighbor| lines(neighbor, axis));
            let gaps = theirs.flat_map(|their| lines(rect, axis).map(|own| their - own));
            let nearest = gaps.filter(|gap| gap.abs() <= PULL * unit).min_by(|a, b| a.abs().total_cmp(&b.abs()));
            let to_grid = self.grid.map(|spacing| (rect.min[axis] / spacing).round() * spacing - rect.min[axis]);
            offset[axis] = nearest.or(to_grid).unwrap_or(0.0);
        }

        let snapped = Rect { min: rect.min + offset, max: rect.max + offset };
        let mut path = Geometry::builder();
        for guide in (0..2).flat_map(|axis| guides(snapped, &neighbors[axis], axis, SAME_LINE * unit)) {
            // On the middle of a pixel a line of one is sharp.
            let [start, end] = [guide.min, guide.max].map(|end| to_host.transform_point2(end).floor() + 0.5);
            path.move_to(start).line_to(end);
        }
        let shown = self.guides.show(ui, || [Element::path(Geometry::default()).stroke(self.color)])?;
        ui.edit(shown[0])?.geometry(path.build())?;
        Ok(offset)
    }

    /// The boxes of the neighbours in the strip of the view that `rect` covers on `axis`.
    fn in_line_with(
        &self,
        stage: &Stage,
        rect: Rect,
        axis: usize,
        is_moving: &dyn Fn(ElementId) -> bool,
    ) -> Option<Vec<Rect>> {
        let canvas = Some(self.canvas()).filter(|_| self.neighbors != Layers::NONE)?;
        let mut strip = Viewport::showing(stage, canvas)?;
        (strip.min[axis], strip.max[axis]) = (rect.min[axis], rect.max[axis]);
        let stays = |id| !is_moving(id) && stage.get(id).is_some_and(|element| !element.is_transient());
        let query = stage.query().within(canvas).layers(self.neighbors).filter(&stays);
        let found = query.elements_in(strip.transformed(stage.local_to_host(canvas).ok()?));
        let children = found.into_iter().filter(|&id| {
            item_of(stage, canvas, id) == Some(id) && !matches!(role(stage, id), Some(Role::Connector | Role::Ink))
        });
        Some(children.filter_map(|id| frame_in(stage, id, canvas)).collect())
    }
}

/// The lines that `rect` shares with its neighbours on one axis, each as a flat box that spans all who are on it.
fn guides(rect: Rect, neighbors: &[Rect], axis: usize, tolerance: f64) -> impl Iterator<Item = Rect> {
    let [middle, near, far] = lines(rect, axis).map(|line| {
        let is_on_line = |other: &Rect| lines(*other, axis).iter().any(|their| (their - line).abs() <= tolerance);
        let mut guide = neighbors.iter().copied().filter(is_on_line).reduce(Rect::union)?.union(rect);
        (guide.min[axis], guide.max[axis]) = (line, line);
        Some(guide)
    });
    // Between two edges that line up, the middle tells nothing new.
    [middle.filter(|_| near.is_none() || far.is_none()), near, far].into_iter().flatten()
}

/// A box's middle and its two edges on one axis.
fn lines(rect: Rect, axis: usize) -> [f64; 3] {
    [rect.center()[axis], rect.min[axis], rect.max[axis]]
}
