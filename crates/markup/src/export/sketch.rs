//! From a scene's elements to plain art.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::backend::{self, Area, Content, invert};
use silverpoint_scene::{
    BlendMode, Brush, Color, Drawing, EdgeMode, ElementId, ElementRef, HitParts, Kind, Scene, TileMode, Visibility,
};

use super::art::{Group, Identity, Item, Mask, Outline, Shape};
use super::bounds::{self, Extent};
use super::pen::plain_pen;
use super::{Result, unsavable};
use crate::error::quoted;

/// How deep drawings may lie in each other's brushes.
const MAX_DRAWING_LEVELS: usize = 32;
/// The pixels for each point in what a PDF has as a picture: 288 to an inch.
const PDF_RESOLUTION: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Svg,
    Pdf,
    Pixels,
}

/// How local coordinates map to the pixels of what must be a picture, and which of those pixels are seen.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) to_pixels: DAffine2,
    pub(super) window: Rect,
}

pub(super) struct Sketcher<'a> {
    /// The scene that is exported, which has the fonts.
    pub(super) scene: &'a Scene,
    pub(super) target: Target,
    warnings: BTreeSet<String>,
    /// The nearest named element around the one that is being sketched.
    name: Option<String>,
    /// By the drawing, the part of it that is shown, and what it is sketched for.
    drawings: FxHashMap<(u64, [u64; 4], Target, bool), Rc<Group>>,
    drawing_levels: usize,
    is_crisp: bool,
    /// What is being sketched is wanted only for its shadow.
    pub(super) is_in_shadow: bool,
    /// Something has been added to its backdrop since the last group that isolates.
    has_additive: bool,
}

impl<'a> Sketcher<'a> {
    pub(super) fn new(scene: &'a Scene, target: Target) -> Self {
        let (warnings, drawings) = Default::default();
        Self {
            scene,
            target,
            warnings,
            name: None,
            drawings,
            drawing_levels: 0,
            is_crisp: false,
            is_in_shadow: false,
            has_additive: false,
        }
    }

    pub(super) fn warn(&mut self, cause: &str) {
        self.warnings
            .insert(self.name.as_ref().map_or(cause.to_owned(), |name| format!("in {}: {cause}", quoted(name))));
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_iter().collect()
    }

    pub(super) fn page(&mut self, top: ElementId, to_page: DAffine2, size: DVec2, background: Color) -> Result<Group> {
        let (scene, top) = (self.scene, self.scene.element(top)?);
        let resolution =
            DAffine2::from_scale(DVec2::splat(if self.target == Target::Pdf { PDF_RESOLUTION } else { 1.0 }));
        let view = View { to_pixels: resolution, window: Rect::from_size(size).transformed(resolution) };
        let mut page = Group::new(DAffine2::IDENTITY, Vec::new());
        if background.a > 0 {
            page.items.push(Shape::filled(Outline::rect(Rect::from_size(size)), background.into()).into());
        }
        self.inherit_from_above(top);
        if let Some(mut group) = self.element(scene, top, View { to_pixels: resolution * to_page, ..view })? {
            group.transform = to_page * group.transform;
            page.items.push(group.into());
        }
        self.settle_additive(&mut page, view)?;
        Ok(page)
    }

    pub(super) fn inherit_from_above(&mut self, element: ElementRef<'_>) {
        let mode = self
            .scene
            .ancestry(element.id())
            .find_map(|id| Some(self.scene.get(id)?.edge_mode()).filter(|&mode| mode != EdgeMode::Auto));
        self.is_crisp = mode == Some(EdgeMode::Crisp);
    }

    /// `None` if it is left out.
    fn element(&mut self, scene: &Scene, element: ElementRef<'_>, outer: View) -> Result<Option<Group>> {
        let (to_parent, is_visible) = (element.local_to_parent(), element.visibility() == Visibility::Visible);
        let has_identity = self.target == Target::Svg && self.drawing_levels == 0;
        let is_drawn = is_visible && element.opacity() > 0.0 && invert(to_parent).is_some();
        let is_named =
            || scene.subtree(element.id()).any(|id| scene.get(id).is_some_and(|inner| inner.name().is_some()));
        if (element.is_transient() && self.target != Target::Pixels) || !(is_drawn || (has_identity && is_named())) {
            return Ok(None);
        }
        let view = View { to_pixels: outer.to_pixels * to_parent, ..outer };
        let around = (self.name.clone(), self.is_crisp, std::mem::take(&mut self.has_additive));
        self.name = element.name().map(str::to_owned).or(self.name.take());
        self.is_crisp =
            element.edge_mode() == EdgeMode::Crisp || (self.is_crisp && element.edge_mode() == EdgeMode::Auto);

        let (content, mut group) = (backend::content(element), self.filtered(scene, element, view)?);
        let clips = [
            content.cut.map(Outline::rect),
            element.clip().map(|clip| Outline::interior(clip, max_scale(view.to_pixels))),
        ];
        for clip in clips.into_iter().flatten() {
            if group.clip.is_some() {
                group = Group::new(DAffine2::IDENTITY, vec![group.into()]);
            }
            group.clip = Some(clip);
        }
        group.mask = self.mask(scene, element, &content, view)?.map(Box::new);
        (group.transform, group.opacity) = (to_parent, element.opacity().clamp(0.0, 1.0));
        (group.blend, group.is_isolated) = (element.blend_mode(), element.isolated());
        group.identity = has_identity.then(|| identity(element)).flatten().map(Box::new);
        if group.isolates() {
            self.settle_additive(&mut group, view)?;
        }
        (self.name, self.is_crisp) = (around.0, around.1);
        self.has_additive |= around.2 || group.blend == BlendMode::Additive;
        Ok((!group.items.is_empty() || group.filter.is_some() || group.identity.is_some()).then_some(group))
    }

    /// PDF cannot add colours, so it gets the nearest group that isolates them as a picture.
    fn settle_additive(&mut self, group: &mut Group, view: View) -> Result<()> {
        if std::mem::take(&mut self.has_additive) && self.target == Target::Pdf {
            self.warn("PDF has no additive blending, so all that takes part in it is embedded as a picture");
            group.items = self.flattened(std::mem::take(&mut group.items), view)?;
        }
        Ok(())
    }

    /// What the element draws itself, and its children from back to front.
    pub(super) fn items(&mut self, scene: &Scene, element: ElementRef<'_>, view: View) -> Result<Vec<Item>> {
        let (content, mut items) = (backend::content(element), Vec::new());
        if self.target != Target::Pixels || is_in_view(&content, view) {
            self.areas(element, &content, view, &mut items)?;
            if let Some(text) = &content.text {
                self.text(element, text, view, &mut items)?;
            }
        }
        let mut children: Vec<_> = scene.children(element.id()).filter_map(|id| scene.get(id)).collect();
        children.sort_by_key(|child| child.order_key());
        for child in children {
            if let Some(group) = self.element(scene, child, view)? {
                items.push(group.into());
            }
        }
        Ok(items)
    }

    fn areas(
        &mut self,
        element: ElementRef<'_>,
        content: &Content<'_>,
        view: View,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let is_single_tile = |area: &Area| matches!(&area.brush, Brush::Tile(tile) if tile.mode == TileMode::None);
        let stroke = content.stroke.as_ref().filter(|stroke| !is_single_tile(stroke));
        let mut pen = stroke.and_then(|stroke| Some((stroke, plain_pen(&stroke.geometry)?)));
        // One shape has both paints if it can, as its author would write it.
        let is_one_shape = |fill: &&Area| {
            let is_same_line = pen.as_ref().is_some_and(|(_, (line, ..))| line.id() == fill.geometry.id());
            is_same_line && !is_single_tile(fill) && fill.geometry.figures().iter().all(|figure| figure.is_filled())
        };
        let shared_fill = content.fill.as_ref().filter(is_one_shape);
        let apart = content
            .fill
            .iter()
            .filter(|_| shared_fill.is_none())
            .chain(content.stroke.iter().filter(|_| pen.is_none()));
        for area in apart {
            let outline = Outline::interior(&area.geometry, max_scale(view.to_pixels));
            let brush = if element.kind() == Kind::Image {
                super::raster::tinted(&area.brush, element.tint())
            } else {
                area.brush.clone()
            };
            match self.fill(outline, &brush, area.brush_box, view)? {
                Some(Item::Shape(shape)) => items.push(Shape { is_crisp: self.is_crisp, ..*shape }.into()),
                Some(item) => items.push(item),
                None => {}
            }
        }
        if let Some((stroke, (_, outline, style))) = pen.take() {
            let fill = shared_fill.map(|fill| self.paint(&fill.brush, fill.brush_box, view)).transpose()?.flatten();
            let stroke = self.paint(&stroke.brush, stroke.brush_box, view)?.map(|paint| (paint, style));
            items.push(Shape { outline, fill, stroke, is_crisp: self.is_crisp }.into());
        }
        Ok(())
    }

    fn mask(
        &mut self,
        scene: &Scene,
        element: ElementRef<'_>,
        content: &Content<'_>,
        view: View,
    ) -> Result<Option<Mask>> {
        let (Some(brush), Some(from_pixels)) = (element.opacity_mask(), invert(view.to_pixels)) else {
            return Ok(None);
        };
        let areas = content.fill.iter().chain(&content.stroke).filter_map(|area| area.geometry.bounds());
        let own =
            areas.chain(content.text.map(|text| text.brush_box())).reduce(Rect::union).unwrap_or(element.layout_box());
        let painted = Some(own).filter(|own| own.size().min_element() > 0.0);
        let painted =
            painted.or_else(|| bounds::inside(scene, element, DAffine2::IDENTITY, Extent::Shapes)).unwrap_or_default();
        let region = view.window.transformed(from_pixels);
        let item = self.fill(Outline::rect(region), brush, painted, view)?;
        Ok(Some(Mask { region, mode: element.mask_mode(), items: item.map_or_else(Vec::new, |item| vec![item]) }))
    }

    /// The one group for all uses of that part of a drawing.
    pub(super) fn drawing(&mut self, drawing: &Drawing, shown: Rect, scale: f64) -> Result<Rc<Group>> {
        let scene = drawing.scene();
        let key = (
            backend::epoch(scene),
            [shown.min.x, shown.min.y, shown.max.x, shown.max.y].map(f64::to_bits),
            self.target,
            self.is_in_shadow,
        );
        if let Some(known) = self.drawings.get(&key) {
            return Ok(known.clone());
        } else if self.drawing_levels == MAX_DRAWING_LEVELS {
            return Err(unsavable(format!(
                "drawings within drawings past the nesting depth limit of {MAX_DRAWING_LEVELS}"
            )));
        }
        let to_pixels = DAffine2::from_scale(DVec2::splat(scale));
        let view = View { to_pixels, window: shown.transformed(to_pixels) };
        let around = (std::mem::take(&mut self.is_crisp), std::mem::take(&mut self.has_additive));
        self.drawing_levels += 1;
        let mut group = Group::new(DAffine2::IDENTITY, self.items(scene, scene.element(scene.root())?, view)?);
        self.settle_additive(&mut group, view)?;
        self.drawing_levels -= 1;
        (self.is_crisp, self.has_additive) = around;
        Ok(self.drawings.entry(key).or_insert(Rc::new(group)).clone())
    }
}

fn is_in_view(content: &Content<'_>, view: View) -> bool {
    let areas = content.fill.iter().chain(&content.stroke).filter_map(|area| area.geometry.outer_bounds());
    // Glyphs may reach out of their box.
    let text = content.text.map(|text| text.brush_box().inflated(text.brush_box().size().y));
    areas.chain(text).any(|bounds| bounds.transformed(view.to_pixels).intersects(view.window))
}

fn identity(element: ElementRef<'_>) -> Option<Identity> {
    let identity = Identity {
        name: element.name().map(str::to_owned),
        attributes: element.attributes().map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
        is_hidden: element.visibility() != Visibility::Visible,
        hits: element.hit_testable().then(|| element.hit_parts()),
    };
    let says_nothing = identity.name.is_none()
        && identity.attributes.is_empty()
        && !identity.is_hidden
        && identity.hits == Some(HitParts::Painted);
    (!says_nothing).then_some(identity)
}
