//! The whole diagram in small, with a frame for the view that can be dragged.
//!
//! It is a picture, in which a node that moves is rubbed out and painted again, so that neither keeping it nor
//! drawing it costs more in a large diagram.

use std::collections::{BTreeSet, HashMap};

use silverpoint::glam::{IVec4, UVec2};
use silverpoint::prelude::*;
use silverpoint::{Bitmap, Kind};

use crate::editor::{Editor, THEME};
use crate::node;

const SIZE: UVec2 = UVec2::new(192, 128);
/// The picture is cut into strips this high, so that a small change makes a small bitmap.
const STRIP: u32 = 8;
/// The area that it shows is made of squares of this side, so that it seldom changes, and has one to spare all round.
const STEP: f64 = 100.0;
/// The weight of a pixel that is covered whole. Whole numbers rub out exactly what they painted.
const COVERED: i32 = 255;

pub(crate) struct Minimap {
    pub(crate) picture: ElementId,
    frame: ElementId,
    nodes: HashMap<ElementId, (Rect, Color)>,
    sheet_to_map: DAffine2,
    /// For each pixel, red, green and blue times their weights, and the weight.
    sums: Vec<IVec4>,
    stale_strips: BTreeSet<u32>,
    may_be_outgrown: bool,
}

impl Minimap {
    pub(crate) fn new(ui: &mut Ui<Editor>, page: ElementId) -> Result<Self> {
        let card = Element::border().fill(THEME.surface).stroke(THEME.border).border_thickness(1.0).corner_radius(8.0);
        let card =
            card.row(1).margin(14.0).padding(5.0).horizontal_alignment(Align::End).vertical_alignment(Align::End);
        let card = ui.add_to(page, card)?;
        let map = Element::canvas().size(SIZE.as_dvec2()).fill(Color::TRANSPARENT).clip_to_bounds(true);
        let map = ui.add_to(card, map.cursor(Cursor::Hand))?;
        let strips =
            (0..SIZE.y / STRIP).map(|strip| Element::new(Kind::Image).position((0.0, f64::from(strip * STRIP))));
        let picture = ui.add_to(map, Element::canvas().size(SIZE.as_dvec2()).children(strips))?;
        let frame =
            Element::rectangle(0.0, 0.0).fill(THEME.accent.with_alpha(18)).stroke(THEME.accent).corner_radius(2.0);
        let frame = ui.add_to(map, frame)?;

        ui.observe(map, move |editor, ui, event| {
            let is_press = event.kind() == On::Press && event.button() == Some(PointerButton::Primary);
            let is_steering =
                is_press && ui.capture_pointer(map) || event.kind() == On::Move && ui.captor() == Some(map);
            if let Some(point) = ui.pointer_in(map).filter(|_| is_steering) {
                let to_sheet = editor.minimap.sheet_to_map.inverse();
                editor.camera.center_on(ui, to_sheet.transform_point2(point.clamp(DVec2::ZERO, SIZE.as_dvec2())))?;
            }
            Ok(())
        });
        let sums = vec![IVec4::ZERO; SIZE.element_product() as usize];
        Ok(Self {
            picture,
            frame,
            nodes: HashMap::new(),
            sheet_to_map: DAffine2::IDENTITY,
            sums,
            stale_strips: BTreeSet::new(),
            may_be_outgrown: true,
        })
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The box around all nodes.
    pub(crate) fn content(&self) -> Option<Rect> {
        self.nodes.values().map(|&(bounds, _)| bounds).reduce(Rect::union)
    }

    /// Follows the `changed` items, and the part of the sheet that is in `view`.
    pub(crate) fn follow(&mut self, ui: &mut Ui<Editor>, changed: &[ElementId], view: Rect) -> Result {
        for &id in changed {
            let color = || node::color(ui, id).unwrap_or(THEME.muted_text);
            let new = node::bounds(ui, id).filter(|_| node::is_node(ui, id)).map(|bounds| (bounds, color()));
            let old = if let Some(new) = new { self.nodes.insert(id, new) } else { self.nodes.remove(&id) };
            if old != new {
                old.into_iter().for_each(|old| self.paint(old, -1));
                new.into_iter().for_each(|new| self.paint(new, 1));
                self.may_be_outgrown = true;
            }
        }
        // It holds still while something is dragged.
        if ui.captor().is_none() && std::mem::take(&mut self.may_be_outgrown) {
            self.refit();
        }
        for strip in std::mem::take(&mut self.stale_strips) {
            let image = ui.children(self.picture).nth(strip as usize).unwrap_or_default();
            ui.edit(image)?.bitmap(self.bitmap(strip)?)?;
        }
        // A view that is off the map still shows, as a sliver at the nearest edge.
        let (view, whole) = (view.transformed(self.sheet_to_map), SIZE.as_dvec2());
        let corner = view.min.round().clamp(DVec2::ZERO, whole - 3.0);
        ui.edit(self.frame)?.position(corner)?.size(view.max.round().clamp(corner + 3.0, whole) - corner)?;
        Ok(())
    }

    /// Paints it all again if the area that it should show has changed.
    fn refit(&mut self) {
        let content = self.content().unwrap_or_default();
        let area =
            Rect::from_corners((content.min / STEP).floor() * STEP, (content.max / STEP).ceil() * STEP).inflated(STEP);
        let scale = (SIZE.as_dvec2() / area.size()).min_element();
        let fitted = DAffine2::from_scale_angle_translation(
            DVec2::splat(scale),
            0.0,
            SIZE.as_dvec2() / 2.0 - area.center() * scale,
        );
        if std::mem::replace(&mut self.sheet_to_map, fitted) != fitted {
            self.stale_strips.extend(0..SIZE.y / STRIP);
            self.sums.fill(IVec4::ZERO);
            self.nodes.values().copied().collect::<Vec<_>>().into_iter().for_each(|node| self.paint(node, 1));
        }
    }

    fn paint(&mut self, (bounds, color): (Rect, Color), sign: i32) {
        let rect = bounds.transformed(self.sheet_to_map);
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
