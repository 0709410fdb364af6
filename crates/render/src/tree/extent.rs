//! How far what an element paints extends, read from the scene.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{Content, content};
use silverpoint_scene::{Effect, ElementId, ElementRef, Scene, Visibility};

use super::bounds::{EMPTY, is_empty, transformed, translated};

/// What makes a subtree show other than it paints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipAndEffect {
    pub(crate) effect: Option<Effect>,
    /// A box round its clips; [`EMPTY`] if it is hidden.
    pub(crate) clip: Option<Rect>,
}

impl ClipAndEffect {
    pub(super) fn of(element: ElementRef<'_>, content: &Content<'_>) -> Option<Self> {
        let clip = if element.visibility() != Visibility::Visible || element.opacity() <= 0.0 {
            Some(EMPTY)
        } else {
            match (content.cut, element.clip().map(|clip| clip.outer_bounds().unwrap_or(EMPTY))) {
                (Some(cut), Some(clip)) => Some(cut.intersection(clip).unwrap_or(EMPTY)),
                (cut, clip) => cut.or(clip),
            }
        };
        let effect = element.effect();
        (clip.is_some() || effect.is_some()).then_some(Self { effect, clip })
    }

    /// What shows of `painted`, if a blur reaches so many times its radius.
    pub(super) fn apply(&self, painted: Rect, radii: f64) -> Rect {
        if is_empty(painted) {
            return EMPTY;
        }
        let (radius, offset) = self.effect.map_or((0.0, DVec2::ZERO), blur_and_offset);
        let spread = painted.union(translated(painted.inflated(radii * radius), offset));
        self.clip.map_or(Some(spread), |clip| clip.intersection(spread)).unwrap_or(EMPTY)
    }
}

/// How far an effect blurs, and how far it moves what is blurred.
pub(crate) fn blur_and_offset(effect: Effect) -> (f64, DVec2) {
    match effect {
        Effect::Blur { radius } => (radius.max(0.0), DVec2::ZERO),
        Effect::DropShadow { radius, offset, .. } => (radius.max(0.0), offset),
        _ => (0.0, DVec2::ZERO),
    }
}

/// How many pixels from a pixel `effect` can make a difference because of it, where a unit is at most `scale` pixels.
///
/// That is well past its radius, as a wide blur is done on large pixels, and even a faint tail can tip a rounding.
pub(crate) fn effect_support(effect: Effect, scale: f64) -> f64 {
    let (radius, offset) = blur_and_offset(effect);
    (3.0 * radius + offset.length()) * scale + 8.0
}

/// A local box round an element's own areas and text, which is quickly had and may be too large.
pub(crate) fn outer_bounds(content: &Content<'_>) -> Rect {
    let of_area = |area: &Option<silverpoint_scene::backend::Area>| area.as_ref()?.geometry.outer_bounds();
    let areas = Rect::around(of_area(&content.fill), of_area(&content.stroke));
    Rect::around(areas, crate::paint::text_bounds(content)).unwrap_or(EMPTY)
}

/// A subtree's extent in its own coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Before its own effect and clips.
    pub(crate) painted: Rect,
    pub(crate) shown: Rect,
}

/// Measures a subtree in `f64`, whatever has become of it before. `own` gives the box of one element's content.
pub(crate) fn measure_subtree(scene: &Scene, top: ElementId, own: impl Fn(&Content<'_>) -> Rect) -> Extent {
    let enter = |element: ElementRef<'_>| {
        let content = content(element);
        let raster = element.rasterizer().map(|rasterizer| rasterizer.bounds(scene, element.id()).unwrap_or(EMPTY));
        let children = raster.is_none().then(|| scene.children(element.id()));
        (element.id(), raster.unwrap_or_else(|| own(&content)), ClipAndEffect::of(element, &content), children)
    };
    let mut extent = Extent { painted: EMPTY, shown: EMPTY };
    let Some(top) = scene.get(top) else { return extent };
    let mut open = vec![enter(top)];
    while let Some((id, painted, clip_and_effect, children)) = open.last_mut() {
        if let Some(child) = children.as_mut().and_then(|children| scene.get(children.next()?)) {
            open.push(enter(child));
            continue;
        }
        extent = Extent { painted: *painted, shown: clip_and_effect.map_or(*painted, |own| own.apply(*painted, 1.0)) };
        let in_parent = scene.get(*id).map_or(EMPTY, |element| transformed(extent.shown, element.local_to_parent()));
        open.pop();
        if let Some((_, painted, ..)) = open.last_mut() {
            *painted = painted.union(in_parent);
        }
    }
    extent
}
