//! Connectors: what one is, as attributes of its element. Where it runs follows from those, and is never undone.

mod elbow;
mod ends;
mod follow;
mod line;
mod wire;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, LineCap, LineJoin};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Scene, SceneError, TextAlignment, ThemeColor, Visibility, backend};

pub use follow::Connectors;
pub use wire::Wire;

use super::item::Role;

const ENDS: [&str; 2] = ["from", "to"];

/// The way that a [`Connector`] takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// One straight line.
    #[default]
    Straight,
    /// A curve that leaves and arrives square to the sides that face each other.
    Curved,
    /// Level and upright lines that go around other items.
    #[doc(alias = "Orthogonal", alias = "RightAngled")]
    Elbow,
}

/// Where a [`Connector`] has arrowheads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heads {
    /// Where it arrives.
    #[default]
    End,
    /// At both ends.
    Both,
    /// Nowhere.
    None,
}

/// What an end of a [`Connector`] holds on to. An element's id converts into its outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// Wherever on the element's outline faces the other end.
    Outline(ElementId),
    /// The place on the element's outline that is nearest to a point of its box, from (0, 0) to (1, 1).
    Port(ElementId, DVec2),
    /// A point in the connector's own coordinates.
    Point(DVec2),
}

impl From<ElementId> for Anchor {
    fn from(id: ElementId) -> Self {
        Self::Outline(id)
    }
}

impl Anchor {
    /// The element that it holds on to.
    pub fn element(self) -> Option<ElementId> {
        if let Self::Outline(id) | Self::Port(id, _) = self { Some(id) } else { None }
    }
}

/// A line between two elements, which [`Connectors`] keeps on their outlines.
///
/// ```
/// # use silverpoint_scene::{Color, Element};
/// # use silverpoint_ui::editor::{Connector, Connectors, Route};
/// # use silverpoint_ui::Ui;
/// let mut ui = Ui::<()>::new("Flow", (400.0, 300.0));
/// let (sheet, disc) = (ui.root(), Element::ellipse(40.0, 40.0).fill(Color::ORANGE));
/// let (first, second) = (ui.add(disc.clone())?, ui.add(disc.position((200.0, 0.0)))?);
/// let arrow = Connector::new(Route::Curved).label("then").add(&mut ui, sheet, first, second)?;
///
/// Connectors::new(sheet).follow(&mut ui)?; // at each On::Edited
/// assert_eq!(Connector::tips(&ui, arrow).map(|tips| tips.map(|tip| tip.round())), Some([(40.0, 20.0).into(), (200.0, 20.0).into()]));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Connector {
    route: Route,
    heads: Heads,
    color: Color,
    thickness: f64,
    label: String,
}

impl Default for Connector {
    fn default() -> Self {
        Self::new(Route::default())
    }
}

impl Connector {
    /// A thin grey one, with a head where it arrives.
    pub fn new(route: Route) -> Self {
        Self { route, heads: Heads::End, color: Color::hex(0x7B8499), thickness: 1.5, label: String::new() }
    }

    /// Sets where it has arrowheads.
    pub fn heads(self, heads: Heads) -> Self {
        Self { heads, ..self }
    }

    /// Sets its colour and the width of its line.
    pub fn pen(self, color: Color, thickness: f64) -> Self {
        Self { color, thickness, ..self }
    }

    /// Sets the text half way along it.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Adds it to `parent`, as a canvas whose children are its path and its text block.
    ///
    /// # Errors
    /// As [`Scene::add_to`] and [`set_end`](Self::set_end). Then nothing is added.
    pub fn add(
        &self,
        scene: &mut Scene,
        parent: ElementId,
        from: impl Into<Anchor>,
        to: impl Into<Anchor>,
    ) -> Result<ElementId, SceneError> {
        let line =
            Element::path(Geometry::default()).fill(self.color).stroke(self.color).stroke_thickness(self.thickness);
        let label =
            Element::text_block(&*self.label).font_size(13.0).text_alignment(TextAlignment::Center).padding((4.0, 1.0));
        let label = label.fill(ThemeColor::Text).text_background(ThemeColor::Surface).visibility(Visibility::Hidden);
        let id = scene.add_to(
            parent,
            Role::Connector.canvas().child(line.caps(LineCap::Round).line_join(LineJoin::Round)).child(label),
        )?;
        let set = Self::set_route(scene, id, self.route).and_then(|()| Self::set_heads(scene, id, self.heads));
        let set = set
            .and_then(|()| Self::set_end(scene, id, 0, from.into()))
            .and_then(|()| Self::set_end(scene, id, 1, to.into()));
        set.map(|()| id).inspect_err(|_| _ = scene.remove(id))
    }

    /// What a connector runs from and to; `None` if the element is none, or what it held has been removed.
    pub fn ends(scene: &Scene, id: ElementId) -> Option<[Anchor; 2]> {
        let element = scene.get(id).filter(|&element| Role::of(element) == Some(Role::Connector))?;
        let [from, to] = ENDS.map(|end| {
            let point = element.attribute(end).and_then(|point| point.split_once(','));
            let point = point
                .and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)))
                .filter(|point| point.is_finite());
            if element.attribute(&[backend::REFERENCE, end].concat()).is_none() {
                return point.map(Anchor::Point);
            }
            // One that held another connector or itself could never come to rest.
            let held = scene
                .reference(id, end)
                .filter(|&held| !scene.ancestry(held).any(|above| Role::Connector.is(scene, above)))?;
            Some(point.map_or(Anchor::Outline(held), |share| Anchor::Port(held, share)))
        });
        Some([from?, to?])
    }

    /// Where a connector starts and ends now, in its own coordinates.
    pub fn tips(scene: &Scene, id: ElementId) -> Option<[DVec2; 2]> {
        tips(scene, id)
    }

    /// Attaches the start of a connector, for an `end` of 0, or else where it arrives.
    ///
    /// # Errors
    /// As [`Scene::set_reference`], and if a point is not finite or the element is a connector.
    pub fn set_end(scene: &mut Scene, id: ElementId, end: usize, anchor: Anchor) -> Result<(), SceneError> {
        let (key, point) = (
            ENDS[end.min(1)],
            if let Anchor::Port(_, point) | Anchor::Point(point) = anchor { Some(point) } else { None },
        );
        if point.is_some_and(|point| !point.is_finite())
            || anchor.element().is_some_and(|held| scene.ancestry(held).any(|above| Role::Connector.is(scene, above)))
        {
            return Err(backend::invalid_value("anchor", "must be a finite point, or an element that is no connector"));
        }
        scene.set_reference(id, key, anchor.element())?;
        match point {
            Some(point) => scene.edit(id)?.attribute(key, format!("{},{}", point.x, point.y)).map(drop),
            None => scene.edit(id)?.remove_attribute(key).map(drop),
        }
    }

    /// Changes the way that a connector takes. It fails if that has been removed.
    pub fn set_route(scene: &mut Scene, id: ElementId, route: Route) -> Result<(), SceneError> {
        scene.edit(id)?.attribute("route", format!("{route:?}")).map(drop)
    }

    /// Changes where a connector has arrowheads. It fails if that has been removed.
    pub fn set_heads(scene: &mut Scene, id: ElementId, heads: Heads) -> Result<(), SceneError> {
        scene.edit(id)?.attribute("heads", format!("{heads:?}")).map(drop)
    }
}

fn route_of(scene: &Scene, id: ElementId) -> Route {
    match scene.get(id).and_then(|element| element.attribute("route")) {
        Some("Curved") => Route::Curved,
        Some("Elbow") => Route::Elbow,
        _ => Route::Straight,
    }
}

/// Whether it has a head at each end.
fn heads_of(scene: &Scene, id: ElementId) -> [bool; 2] {
    let heads = scene.get(id).and_then(|element| element.attribute("heads"));
    [heads == Some("Both"), heads != Some("None")]
}

pub(super) fn tips(scene: &Scene, id: ElementId) -> Option<[DVec2; 2]> {
    line::tips(scene.get(scene.children(id).next()?)?.geometry()?, heads_of(scene, id))
        .filter(|_| Role::Connector.is(scene, id))
}

/// Whether it is a connector that is attached at both ends, which moving would not change.
pub(super) fn is_held(scene: &Scene, id: ElementId) -> bool {
    Connector::ends(scene, id).is_some_and(|ends| ends.iter().all(|end| end.element().is_some()))
}

pub(super) fn move_free_ends(scene: &mut Scene, id: ElementId, change: DAffine2) -> Result<(), SceneError> {
    for (end, anchor) in Connector::ends(scene, id).into_iter().flatten().enumerate() {
        if let Anchor::Point(point) = anchor {
            Connector::set_end(scene, id, end, Anchor::Point(change.transform_point2(point)))?;
        }
    }
    Ok(())
}

/// Lets go of what an end holds, and leaves it where it is.
pub(super) fn detach(scene: &mut Scene, id: ElementId, end: usize) -> Result<(), SceneError> {
    Connector::set_end(scene, id, end, Anchor::Point(tips(scene, id).unwrap_or_default()[end]))
}

/// Brings an end to a point of the canvas, or to what is there. It holds on only if it is `dropped`, since that may
/// name the element, which cancelling could not take back.
pub(super) fn pull_end(
    stage: &mut Stage,
    canvas: ElementId,
    id: ElementId,
    end: usize,
    point: DVec2,
    dropped: bool,
) -> Result<(), SceneError> {
    let Some(mut anchors) = Connector::ends(stage, id) else { return Ok(()) };
    let (to_own, found) = (
        stage.transform_between(canvas, id)?,
        ends::anchor_at(stage, canvas, point, anchors[1 - end.min(1)].element()),
    );
    if let Some(found) = found.filter(|_| dropped)
        && Connector::set_end(stage, id, end, found).is_ok()
    {
        return Ok(());
    }
    let landed = found.and_then(|found| {
        anchors[end.min(1)] = found;
        Some(ends::resolve(stage, canvas, id, anchors)?[end.min(1)].point)
    });
    Connector::set_end(stage, id, end, Anchor::Point(to_own.transform_point2(landed.unwrap_or(point))))
}
