//! A whole canvas in small.
//!
//! It is a picture, in which an item that moves is rubbed out and painted again, so that neither keeping it nor
//! drawing it costs more on a large canvas.

use std::collections::BTreeSet;

use glam::{DAffine2, DVec2, IVec4, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::{
    Bitmap, Brush, Color, Cursor, Element, ElementId, Kind, Scene, SceneError, ThemeColor, Visibility,
};

use super::Changes;
use super::camera::Camera;
use super::frame::frame_in;
use super::item::{Role, item_of};
use crate::error::Result;
use crate::input::{Event, On, PointerButton};
use crate::routing::Ui;

const SIZE: UVec2 = UVec2::new(192, 128);
/// The picture is cut into strips this high, so that a small change makes a small bitmap.
const STRIP: u32 = 8;
/// The area that it shows is made of squares of this side, so that it seldom changes, and has one to spare all round.
const STEP: f64 = 100.0;
/// The weight of a pixel that is covered whole. Whole numbers rub out exactly what they painted.
const COVERED: i32 = 255;

/// The boxes of a canvas's items in a picture of 192 by 128, with a frame for the view that a drag moves.
#[derive(Clone, Debug)]
pub struct Minimap {
    canvas: ElementId,
    map: ElementId,
    changes: Changes,
    items: FxHashMap<ElementId, (Rect, Color)>,
    /// Around all items, and maybe too large if one that touched it has changed.
    content: Option<Rect>,
    may_have_shrunk: bool,
    to_map: DAffine2,
    /// For each pixel, red, green and blue times their weights, and the weight.
    sums: Vec<IVec4>,
    stale_strips: BTreeSet<u32>,
}

impl Minimap {
    /// Adds a map of `canvas` to `parent`.
    ///
    /// # Errors
    /// As [`Scene::add_to`].
    pub fn new(scene: &mut Scene, parent: ElementId, canvas: ElementId) -> Result<Self, SceneError> {
        let strips =
            (0..SIZE.y / STRIP).map(|strip| Element::new(Kind::Image).position((0.0, f64::from(strip * STRIP))));
        let frame = Element::rectangle(0.0, 0.0)
            .fill(ThemeColor::Accent.faded(0.07))
            .stroke(ThemeColor::Accent)
            .corner_radius(2.0);
        let map = Element::canvas()
            .size(SIZE.as_dvec2())
            .fill(Color::TRANSPARENT)
            .clip_to_bounds(true)
            .cursor(Cursor::Hand)
            .transient();
        Ok(Self {
            canvas,
            map: scene.add_to(parent, map.children(strips).child(frame))?,
            changes: Changes::new(canvas),
            items: FxHashMap::default(),
            content: None,
            may_have_shrunk: false,
            to_map: DAffine2::IDENTITY,
            sums: vec![IVec4::ZERO; SIZE.element_product() as usize],
            stale_strips: BTreeSet::new(),
        })
    }

    /// Its own element.
    pub fn element(&self) -> ElementId {
        self.map
    }

    /// How many items it shows, which are all but connectors and what is hidden.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Acts on an event of the scene.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event, camera: &Camera) -> Result {
        let is_press =
            event.kind() == On::Press && event.button() == Some(PointerButton::Primary) && ui.is_hovered(self.map);
        let is_steering =
            (is_press && ui.capture_pointer(self.map)) || (event.kind() == On::Move && ui.captor() == Some(self.map));
        if let Some(point) = ui.pointer_in(self.map).filter(|_| is_steering) {
            event.set_handled();
            camera.center_on(ui, self.to_map.inverse().transform_point2(point.clamp(DVec2::ZERO, SIZE.as_dvec2())))?;
        }
        if !matches!(event.kind(), On::Edited | On::CaptureLost | On::Resize) || !ui.contains(self.map) {
            return Ok(());
        }
        self.changes.take(ui).into_iter().for_each(|item| self.follow(ui, item));
        // It holds still while something is dragged.
        if ui.captor().is_none() {
            self.refit();
        }
        let parts: Vec<_> = ui.children(self.map).collect();
        for strip in std::mem::take(&mut self.stale_strips) {
            ui.edit(parts.get(strip as usize).copied().unwrap_or_default())?.bitmap(self.bitmap(strip)?)?;
        }
        // A view that is off the map still shows, as a sliver at the nearest edge.
        let (view, whole) = (camera.visible_area(ui).unwrap_or_default().transformed(self.to_map), SIZE.as_dvec2());
        let corner = view.min.round().max(DVec2::ZERO).min(whole - 3.0);
        ui.edit(parts.last().copied().unwrap_or_default())?
            .position(corner)?
            .size(view.max.round().max(corner + 3.0).min(whole) - corner)?;
        Ok(())
    }

    fn follow(&mut self, scene: &Scene, id: ElementId) {
        let is_shown = scene
            .ancestry(id)
            .take_while(|&above| above != self.canvas)
            .filter_map(|id| scene.get(id))
            .all(|it| it.visibility() == Visibility::Visible);
        let is_item = item_of(scene, self.canvas, id) == Some(id) && !Role::Connector.is(scene, id);
        let new = (is_item && is_shown)
            .then(|| frame_in(scene, id, self.canvas))
            .flatten()
            .filter(|bounds| bounds.is_finite());
        let new = new.map(|bounds| (bounds, color_of(scene, id)));
        let old = if let Some(new) = new { self.items.insert(id, new) } else { self.items.remove(&id) };
        if old != new {
            let touches = |(bounds, _): (Rect, Color)| {
                self.content.is_some_and(|all| bounds.min.cmple(all.min).any() || bounds.max.cmpge(all.max).any())
            };
            self.may_have_shrunk |= old.is_some_and(touches);
            self.content = self.content.into_iter().chain(new.map(|(bounds, _)| bounds)).reduce(Rect::union);
            old.into_iter().for_each(|old| self.paint(old, -1));
            new.into_iter().for_each(|new| self.paint(new, 1));
        }
    }

    /// Paints it all again if the area that it should show has changed.
    fn refit(&mut self) {
        if std::mem::take(&mut self.may_have_shrunk) {
            self.content = self.items.values().map(|&(bounds, _)| bounds).reduce(Rect::union);
        }
        let content = self.content.unwrap_or_default();
        // On a large canvas the squares are larger, so that painting it again is as rare.
        let step = STEP.max((content.size().max_element() / 32.0).log2().floor().exp2());
        let area =
            Rect::from_corners((content.min / step).floor() * step, (content.max / step).ceil() * step).inflated(step);
        let scale = (SIZE.as_dvec2() / area.size()).min_element();
        let fitted = DAffine2::from_scale_angle_translation(
            DVec2::splat(scale),
            0.0,
            SIZE.as_dvec2() / 2.0 - area.center() * scale,
        );
        if fitted.is_finite() && std::mem::replace(&mut self.to_map, fitted) != fitted {
            self.stale_strips.extend(0..SIZE.y / STRIP);
            self.sums.fill(IVec4::ZERO);
            self.items.values().copied().collect::<Vec<_>>().into_iter().for_each(|item| self.paint(item, 1));
        }
    }

    fn paint(&mut self, (bounds, color): (Rect, Color), sign: i32) {
        let rect = bounds.transformed(self.to_map);
        let (first, end) = (rect.min.floor().as_uvec2(), rect.max.ceil().as_uvec2().min(SIZE));
        self.stale_strips.extend(first.y / STRIP..end.y.div_ceil(STRIP));
        let ink = IVec4::new(color.r.into(), color.g.into(), color.b.into(), 1) * sign;
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let covered = rect.intersection(Rect::new(x.into(), y.into(), 1.0, 1.0)).unwrap_or_default();
            let weight = (covered.size().element_product() * f64::from(COVERED)).ceil() as i32;
            let sum = &mut self.sums[(y * SIZE.x + x) as usize];
            *sum = sum.wrapping_add(ink * weight);
        }
    }

    fn bitmap(&self, strip: u32) -> Result<Bitmap> {
        let pixel =
            |sum: &IVec4| (*sum / sum.w.max(1)).with_w(sum.w.min(COVERED)).to_array().map(|channel| channel as u8);
        let sums = self.sums.chunks((SIZE.x * STRIP) as usize).nth(strip as usize).unwrap_or_default();
        Ok(Bitmap::from_rgba(SIZE.x, STRIP, sums.iter().flat_map(pixel).collect())?)
    }
}

/// The first plain colour in the item: of an outline, or else of a fill.
fn color_of(scene: &Scene, id: ElementId) -> Color {
    let brushes =
        scene.subtree(id).filter_map(|id| scene.get(id)).flat_map(|part| [part.stroke(), part.fill()]).flatten();
    let mut colors = brushes.filter_map(|brush| {
        if let Brush::Solid { color, .. } | Brush::Themed { color, .. } = brush { Some(*color) } else { None }
    });
    colors.find(|color| color.a > 0).unwrap_or(Color::GRAY)
}
