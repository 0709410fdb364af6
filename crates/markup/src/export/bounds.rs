//! The boxes of what subtrees draw.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::backend::content;
use silverpoint_scene::{Effect, ElementRef, Scene, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// Shapes with their pens, and text by its box.
    Shapes,
    /// Also shadows, blurs and filters.
    Effects,
    /// Also glyphs that leave their box.
    Ink,
}

/// What shows an element, in its parent's coordinates: its own size on each axis where it has one, and otherwise what it draws.
pub(super) fn natural_frame(scene: &Scene, element: ElementRef<'_>) -> Rect {
    let to_parent = element.local_to_parent();
    // The root's frame is that of the `render` command.
    let extent = if element.parent().is_some() { Extent::Effects } else { Extent::Shapes };
    let is_page = element.parent().is_none() || element.kind().is_container();
    let has_own = [element.width(), element.height()].map(|side| is_page && side.is_some_and(|side| side > 0.0)).into();
    let laid_out = element.layout_box().transformed(to_parent);
    let drawn = outside(scene, element, to_parent, extent).unwrap_or(laid_out);
    let drawn = if is_page && laid_out.size().min_element() > 0.0 { drawn.union(laid_out) } else { drawn };
    let frame = Rect::from_corners(
        DVec2::select(has_own, laid_out.min, drawn.min),
        DVec2::select(has_own, laid_out.max, drawn.max),
    );
    if frame.is_finite() && frame.size().min_element() > 0.0 { frame } else { Rect::from_size(DVec2::ONE) }
}

/// The box of what the element and its subtree draw before its own effect and clips, after `transform`.
pub(super) fn inside(scene: &Scene, element: ElementRef<'_>, transform: DAffine2, extent: Extent) -> Option<Rect> {
    if let Some(rasterizer) = element.rasterizer().filter(|_| extent != Extent::Shapes) {
        return Some(rasterizer.bounds(scene, element.id())?.transformed(transform));
    }
    let mut bounds = own(element, transform, extent);
    let children = scene.children(element.id()).filter_map(|id| scene.get(id));
    for child in children.filter(|child| child.visibility() == Visibility::Visible) {
        if let Some(drawn) = outside(scene, child, transform * child.local_to_parent(), extent) {
            bounds = Some(bounds.map_or(drawn, |bounds| bounds.union(drawn)));
        }
    }
    bounds
}

/// The same after its effect and its clips.
fn outside(scene: &Scene, element: ElementRef<'_>, transform: DAffine2, extent: Extent) -> Option<Rect> {
    let reach = element.effect().filter(|_| extent != Extent::Shapes).map_or(0.0, reach);
    clipped(element, transform, inside(scene, element, transform, extent)?.inflated(reach * max_scale(transform)))
}

/// How far an effect draws beyond its element.
pub(super) fn reach(effect: Effect) -> f64 {
    match effect {
        Effect::Blur { radius } => radius,
        Effect::DropShadow { offset, radius, .. } => radius + offset.abs().max_element(),
        _ => 0.0,
    }
}

#[inline(never)]
fn own(element: ElementRef<'_>, transform: DAffine2, extent: Extent) -> Option<Rect> {
    let content = content(element);
    let overhang = if extent == Extent::Ink { element.font_size() } else { 0.0 };
    let text = content.text.map(|text| text.brush_box().inflated(overhang).transformed(transform));
    let areas = [content.fill, content.stroke].map(|area| area?.geometry.bounds_under(transform));
    areas.into_iter().chain([text]).flatten().reduce(Rect::union)
}

#[inline(never)]
fn clipped(element: ElementRef<'_>, transform: DAffine2, bounds: Rect) -> Option<Rect> {
    let bounds = element.clip().map_or(Some(bounds), |clip| clip.bounds_under(transform)?.intersection(bounds))?;
    content(element).cut.map_or(Some(bounds), |cut| cut.transformed(transform).intersection(bounds))
}
