//! The boxes that the parts work with.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{ElementId, ElementRef, Scene, Stretch, Visibility, backend};

/// Whether what the element draws follows its width and height.
pub(super) fn fills_its_box(element: ElementRef<'_>) -> bool {
    let is_rigid = element.geometry().is_some() && element.stretch().is_none_or(|stretch| stretch == Stretch::None);
    !is_rigid && element.layout_box().size().min_element() > 0.0
}

/// The box that a person takes for the element's, in its local coordinates: its layout box, or else what it draws.
///
/// Clips do not count, or it would shrink at the edge of the viewport.
pub(super) fn frame(scene: &Scene, id: ElementId) -> Option<Rect> {
    let (mut waiting, mut boxes) = (vec![(scene.get(id)?, DAffine2::IDENTITY)], Vec::new());
    while let Some((element, to_top)) = waiting.pop() {
        if fills_its_box(element) {
            boxes.push(element.layout_box().transformed(to_top));
            continue;
        }
        let content = backend::content(element);
        let own = [content.fill, content.stroke].into_iter().filter_map(|area| area?.geometry.bounds());
        boxes.extend(own.map(|bounds| bounds.transformed(to_top)));
        let children = scene.children(element.id()).filter_map(|child| scene.get(child));
        let shown = children.filter(|child| child.visibility() == Visibility::Visible && !child.is_transient());
        waiting.extend(shown.map(|child| (child, to_top * child.local_to_parent())));
    }
    boxes.into_iter().reduce(Rect::union)
}

/// The box around the element's frame in the coordinates of `space`.
pub(super) fn frame_in(scene: &Scene, id: ElementId, space: ElementId) -> Option<Rect> {
    Some(frame(scene, id)?.transformed(scene.transform_between(id, space).ok()?))
}

/// The box around the frames of those elements in the coordinates of `space`.
pub(super) fn frame_around(scene: &Scene, items: &[ElementId], space: ElementId) -> Option<Rect> {
    items.iter().filter_map(|&id| frame_in(scene, id, space)).reduce(Rect::union)
}

/// A scaling that leaves `still` where it is.
pub(super) fn scaling_about(still: DVec2, factor: DVec2) -> DAffine2 {
    DAffine2::from_scale_angle_translation(factor, 0.0, still - still * factor)
}

/// The factor by which a transform scales lengths on average.
pub(super) fn mean_scale(transform: DAffine2) -> f64 {
    transform.matrix2.determinant().abs().sqrt()
}

/// What a canvas is seen through: the box of its nearest ancestor that has one, or else the window.
pub(super) struct Viewport {
    pub(super) rect: Rect,
    /// From the coordinates of `rect`.
    pub(super) to_host: DAffine2,
}

impl Viewport {
    pub(super) fn of(scene: &Scene, canvas: ElementId) -> Option<Self> {
        let boxes = scene.ancestry(canvas).skip(1).filter_map(|id| Some((id, scene.get(id)?.layout_box())));
        match boxes.into_iter().find(|(_, rect)| rect.size().min_element() > 0.0) {
            Some((id, rect)) => Some(Self { rect, to_host: scene.local_to_host(id).ok()? }),
            None => Some(Self { rect: Rect::from_size(scene.host_size()?), to_host: DAffine2::IDENTITY }),
        }
    }

    pub(super) fn contains(&self, host_point: DVec2) -> bool {
        backend::invert(self.to_host)
            .is_some_and(|from_host| self.rect.contains(from_host.transform_point2(host_point)))
    }

    /// The box around what shows of the canvas, in its coordinates.
    pub(super) fn showing(scene: &Scene, canvas: ElementId) -> Option<Rect> {
        let viewport = Self::of(scene, canvas)?;
        Some(viewport.rect.transformed(scene.host_to_local(canvas).ok()? * viewport.to_host))
    }
}
