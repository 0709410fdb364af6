//! An element's place, size and angle as a person reads them, and resizing it without changing its pen or its letters.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::{ElementId, ElementRef, Kind, Scene, SceneError, Stretch, StrokeUnits, TextWrapping, backend};

use super::connector;
use super::frame::{fills_its_box, frame, scaling_about};
use super::item::{Role, role};
use super::pose::{carry, pin, tidy, transform_content};

/// A line that is pulled smaller than its pen keeps this share of its size, so that it can be pulled out again.
const LEAST_SHARE: f64 = 0.01;

/// What a properties panel shows of an element, in the units of a canvas. The box is the one that it has before it is
/// turned about its middle, so turning changes only the angle.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Scene};
/// # use silverpoint_ui::editor::Placing;
/// let mut scene = Scene::new();
/// let (canvas, card) = (scene.root(), scene.add(Element::rectangle(80.0, 40.0).position((10.0, 20.0)).fill(Color::RED))?);
/// let mut placing = Placing::of(&scene, card, canvas).unwrap();
/// (placing.width, placing.degrees) = (120.0, 30.0);
/// placing.apply(&mut scene, card, canvas)?;
/// assert_eq!(Placing::of(&scene, card, canvas), Some(placing));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// Along its own first axis.
    pub width: f64,
    /// Along the other.
    pub height: f64,
    /// Clockwise, from 0 up to 360.
    pub degrees: f64,
}

impl Placing {
    /// `None` if the element is removed, or has nothing to measure.
    pub fn of(scene: &Scene, id: ElementId, canvas: ElementId) -> Option<Self> {
        let (own, to_canvas) = (frame(scene, id)?, scene.transform_between(id, canvas).ok()?);
        let (across, down) = (to_canvas.matrix2.x_axis, to_canvas.matrix2.y_axis);
        let size = own.size() * DVec2::new(across.length(), down.length());
        let corner = to_canvas.transform_point2(own.center()) - size / 2.0;
        // A mirror image from left to right is not turned.
        let across = across * scene.get(id)?.scale().x.signum();
        let [x, y, width, height, degrees] =
            [corner.x, corner.y, size.x, size.y, across.to_angle().to_degrees()].map(tidy);
        Some(Self { x, y, width, height, degrees: degrees.rem_euclid(360.0) })
    }

    /// Moves, resizes and turns the element as its handles would. Text takes the height that its lines need.
    ///
    /// # Errors
    /// If the element is removed or flattened, a number is not finite, or a size is negative. Then nothing changes.
    pub fn apply(&self, scene: &mut Scene, id: ElementId, canvas: ElementId) -> Result<(), SceneError> {
        let (corner, size) = (DVec2::new(self.x, self.y), DVec2::new(self.width, self.height));
        if !(corner.is_finite() && size.is_finite() && self.degrees.is_finite() && size.min_element() >= 0.0) {
            return Err(backend::invalid_value("placing", "must be finite, with a size that is not negative"));
        }
        let now =
            |scene: &Scene| scene.element(id).and_then(|_| Self::of(scene, id, canvas).ok_or(SceneError::Singular(id)));
        let (before, old) = (now(scene)?, frame(scene, id).unwrap_or_default());
        let had = DVec2::new(before.width, before.height);
        if size != had {
            resize(
                scene,
                id,
                old,
                DVec2::select(had.cmpgt(DVec2::ZERO), old.size() * (size / had), old.size()),
                DVec2::ZERO,
            )?;
        }
        let after = now(scene)?;
        let middle = DVec2::new(after.x + after.width / 2.0, after.y + after.height / 2.0);
        let turn = DAffine2::from_angle((self.degrees - after.degrees).to_radians());
        let moved = middle + corner - DVec2::new(after.x, after.y);
        carry(scene, id, canvas, DAffine2::from_translation(moved) * turn * DAffine2::from_translation(-middle))
    }
}

/// Whether its width and height are what to change.
pub(super) fn is_sized(element: ElementRef<'_>) -> bool {
    fills_its_box(element) && element.kind() != Kind::Canvas
}

/// Gives an element whose frame is `old` one of `size`, keeping the side or corner towards `still` in place.
pub(super) fn resize(scene: &mut Scene, id: ElementId, old: Rect, size: DVec2, still: DVec2) -> Result<(), SceneError> {
    let element = scene.element(id)?;
    let (own, factor) = (
        old.center() + old.size() / 2.0 * still,
        DVec2::select(old.size().cmpgt(DVec2::ZERO), size / old.size(), DVec2::ONE),
    );
    let (in_parent, factor) =
        (element.local_to_parent().transform_point2(own), factor.max(DVec2::splat(f64::EPSILON.sqrt())));
    if let Some(role) = Role::of(element) {
        return stretch_members(scene, id, role, scaling_about(own, factor));
    }
    if is_sized(element) {
        match element.kind() {
            Kind::TextBlock if element.height().is_none() => {
                scene.edit(id)?.width(size.x)?.text_wrapping(TextWrapping::Wrap)?
            }
            Kind::TextBlock => scene.edit(id)?.size(size)?.text_wrapping(TextWrapping::Wrap)?,
            // An image that kept its proportions would only slide about in its new box.
            Kind::Image if element.stretch().is_none() && (factor.x - factor.y).abs() > 1e-9 => {
                scene.edit(id)?.stretch(Stretch::Fill)?.size(size)?
            }
            _ => scene.edit(id)?.size(size)?,
        };
        let now = scene.element(id)?.layout_box();
        return pin(scene, id, now.center() + now.size() / 2.0 * still, in_parent);
    }
    match (resized_line(element, size - old.size(), still), element.transform(), element.scale()) {
        (Some(line), ..) => _ = scene.edit(id)?.geometry(line)?,
        (_, None, scale) => _ = scene.edit(id)?.scale(scale * factor)?,
        _ => transform_content(scene, id, DAffine2::from_scale(factor))?,
    }
    pin(scene, id, own, in_parent)
}

/// Moves and resizes an element as `change` stretches `space`. One that is turned is not skewed.
pub(super) fn stretch(scene: &mut Scene, id: ElementId, space: ElementId, change: DAffine2) -> Result<(), SceneError> {
    let to_space = scene.transform_between(id, space)?;
    let Some((old, from_space)) = frame(scene, id).zip(backend::invert(to_space)) else { return Ok(()) };
    if let Some(role @ (Role::Ink | Role::Connector)) = role(scene, id) {
        return stretch_members(scene, id, role, from_space * change * to_space);
    }
    let along = |axis: DVec2| change.transform_vector2(axis).length() / axis.length();
    resize(
        scene,
        id,
        old,
        old.size() * DVec2::new(along(to_space.matrix2.x_axis), along(to_space.matrix2.y_axis)),
        DVec2::ZERO,
    )?;
    let middle = to_space.transform_point2(old.center());
    carry(scene, id, space, DAffine2::from_translation(change.transform_point2(middle) - middle))
}

fn stretch_members(scene: &mut Scene, id: ElementId, role: Role, change: DAffine2) -> Result<(), SceneError> {
    if role == Role::Connector {
        return connector::move_free_ends(scene, id, change);
    }
    for member in scene.children(id).collect::<Vec<_>>() {
        match scene.element(member)?.geometry().filter(|_| role == Role::Ink).map(|line| line.transformed(change)) {
            Some(line) => _ = scene.edit(member)?.geometry(line)?,
            None => stretch(scene, member, id, change)?,
        }
    }
    Ok(())
}

/// The line of an outlined shape, made larger by `growth`; `None` if scaling the element serves.
fn resized_line(element: ElementRef<'_>, growth: DVec2, still: DVec2) -> Option<Geometry> {
    let has_pen = element.stroke().is_some() && element.stroke_units() == StrokeUnits::Local;
    // These would stay behind.
    let is_plain = element.clip().is_none() && element.hit_shape().is_none();
    let line = element.geometry().filter(|_| has_pen && is_plain)?;
    let bounds = line.bounds()?;
    let factor = DVec2::select(bounds.size().cmpgt(DVec2::ZERO), 1.0 + growth / bounds.size(), DVec2::ONE);
    Some(line.transformed(scaling_about(
        bounds.center() + bounds.size() / 2.0 * still,
        factor.max(DVec2::splat(LEAST_SHARE)),
    )))
}
