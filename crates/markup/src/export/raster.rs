//! What becomes pixels, through resvg: whole pictures, filters, and what PDF lacks.

use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};
use resvg::tiny_skia::{Pixmap, Transform};
use silverpoint_geometry::Rect;
use silverpoint_geometry::backend::max_scale;
use silverpoint_scene::backend::{self, Rasterizer, invert};
use silverpoint_scene::{Bitmap, Brush, Color, Effect, ElementId, ElementRef, MAX_DEPTH, Scene, TileSource};

use super::art::{Filtering, Group, Item};
use super::bounds::{self, Extent};
use super::sketch::{Sketcher, Target, View};
use super::{Result, svg, unsavable};
use crate::filter::{Filter, Step, Work};
use crate::svg::Fonts;

/// An effect's radius, in standard deviations.
const DEVIATIONS: f64 = 3.0;
/// The most pixels in a picture that stands for a part of a page.
const MAX_PART_PIXELS: f64 = (1 << 24) as f64;

/// Draws `art`, whose units are pixels, in the fonts of `scene`.
pub(super) fn draw(art: &Group, size: UVec2, scene: &Scene) -> Result<Bitmap> {
    let text = svg::document(art, size.as_dvec2(), svg::Reader::Resvg);
    let fonts = Fonts::new(text.contains("<text").then(|| backend::with_fonts(scene, |fonts, _| fonts.clone())));
    // An element takes up to four levels, and so does each drawing that it is in.
    let options = usvg::Options { max_depth: 8 * MAX_DEPTH as u32, ..Default::default() };
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(&text, &options, &resolvers)
        .map_err(|error| unsavable(format!("a picture without a GPU: {error}")))?;
    drop(text);
    let too_large = || unsavable(format!("a picture of {} × {}", size.x, size.y));
    let mut pixels = Pixmap::new(size.x, size.y).ok_or_else(too_large)?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Bitmap::from_rgba(size.x, size.y, pixels.take_demultiplied()).map_err(|_| too_large())
}

/// An image's brush with its pixels multiplied by `tint`.
pub(super) fn tinted(brush: &Brush, tint: Color) -> Brush {
    let Brush::Tile(tile) = brush else { return brush.clone() };
    let (TileSource::Bitmap(bitmap), false) = (&tile.source, tint == Color::WHITE) else { return brush.clone() };
    let factors = [tint.r, tint.g, tint.b, tint.a].into_iter().cycle();
    let rgba = bitmap
        .rgba()
        .iter()
        .zip(factors)
        .map(|(&own, factor)| ((u32::from(own) * u32::from(factor) + 127) / 255) as u8);
    let mut tile = Arc::unwrap_or_clone(tile.clone());
    tile.source =
        Bitmap::from_rgba(bitmap.width(), bitmap.height(), rgba.collect()).map_or(tile.source, TileSource::Bitmap);
    tile.into()
}

/// The steps that give a blur, or a shadow without the element that casts it.
fn steps_of(effect: Effect) -> Vec<Step> {
    let blur = |radius: f64| Step::new("feGaussianBlur").with("stdDeviation", radius / DEVIATIONS);
    match effect {
        Effect::Blur { radius } => vec![blur(radius)],
        Effect::DropShadow { offset, radius, color } => vec![
            blur(radius).with("in", "SourceAlpha"),
            Step::new("feOffset").with("dx", offset.x).with("dy", offset.y).with("result", "cast"),
            Step::new("feFlood").with("flood-color", svg::hex(color)).with("flood-opacity", f32::from(color.a) / 255.0),
            Step::new("feComposite").with("in2", "cast").with("operator", "in").with("result", "shadow"),
        ],
        _ => Vec::new(),
    }
}

impl Sketcher<'_> {
    /// The element's items, through its filter and its effect.
    pub(super) fn filtered(&mut self, scene: &Scene, element: ElementRef<'_>, view: View) -> Result<Group> {
        let plain = |items| Group::new(DAffine2::IDENTITY, items);
        let content = &|sketcher: &mut Self, view| {
            let Some(filter) = element.rasterizer().and_then(Filter::of) else {
                return sketcher.items(scene, element, view).map(plain);
            };
            match filter.bounds(scene, element.id()) {
                Some(region) => sketcher.through((&filter.steps, region), view, &|sketcher, view| {
                    sketcher.items(scene, element, view).map(plain)
                }),
                None => Ok(plain(Vec::new())),
            }
        };
        let drawn = element
            .effect()
            .and_then(|effect| Some((effect, bounds::inside(scene, element, DAffine2::IDENTITY, Extent::Ink)?)));
        let Some((effect, drawn)) = drawn else { return content(self, view) };
        let mut steps = steps_of(effect);
        // A pixel more, so that no smooth edge is cut.
        let region = drawn.inflated(bounds::reach(effect) + max_scale(view.to_pixels).recip());
        if matches!(effect, Effect::Blur { .. }) {
            return self.through((&steps, region), view, content);
        } else if self.target == Target::Svg {
            let layers = ["shadow", "SourceGraphic"].map(|layer| Step::new("feMergeNode").with("in", layer));
            steps.push(Step::new("feMerge").holding(layers));
            return self.through((&steps, region), view, content);
        }
        // Only the shadow becomes a picture, and what casts it stays sharp. Shadows within cast none of their own, so
        // that the work does not double at each level.
        let mut items = Vec::new();
        if !std::mem::replace(&mut self.is_in_shadow, true) {
            items.push(self.through((&steps, region), view, content)?.into());
            self.is_in_shadow = false;
        }
        items.push(content(self, view)?.into());
        Ok(plain(items))
    }

    /// What `content` makes, with the filter or, where that cannot be written, as a picture.
    fn through(&mut self, filter: (&[Step], Rect), view: View, content: &Sketch<'_, Self>) -> Result<Group> {
        if self.target == Target::Svg {
            let content = content(self, view)?;
            return self.with_filter(content, filter, view);
        }
        if self.target == Target::Pdf {
            self.warn("PDF has no blurs, shadows or filters, so what they draw is embedded as a picture");
        }
        let seen = filter.1.transformed(view.to_pixels).intersection(view.window);
        let picture =
            seen.map(|seen| self.filter_in(filter, View { window: seen, ..view }, content)).transpose()?.flatten();
        Ok(Group::new(
            DAffine2::IDENTITY,
            picture.map_or_else(Vec::new, |(bitmap, to_local)| vec![Group::picture(bitmap, to_local).into()]),
        ))
    }

    fn with_filter(&mut self, mut content: Group, (steps, region): (&[Step], Rect), view: View) -> Result<Group> {
        let mut with_picture = |step: &Step| {
            let picture =
                step.picture.as_ref().map(|picture| self.drawing(picture, picture.bounds(), max_scale(view.to_pixels)));
            Ok((step.clone(), picture.transpose()?))
        };
        let steps = steps.iter().map(&mut with_picture).collect::<Result<_>>()?;
        if content.filter.is_some() {
            content = Group::new(DAffine2::IDENTITY, vec![content.into()]);
        }
        Ok(Group { filter: Some(Box::new(Filtering { region, steps })), ..content })
    }

    /// The filtered content in the window, and the map from its pixels to local coordinates. It may be coarser than
    /// the view.
    fn filter_in(
        &mut self,
        (steps, region): (&[Step], Rect),
        view: View,
        content: &Sketch<'_, Self>,
    ) -> Result<Option<(Bitmap, DAffine2)>> {
        let Some(work) = Work::new(steps, region, view.to_pixels, view.window) else { return Ok(None) };
        let (to_pixels, size) = pixel_grid(view, work.resolution);
        let view = View { to_pixels, window: work.region.transformed(to_pixels) };
        let target = std::mem::replace(&mut self.target, Target::Pixels);
        let content = content(self, view).and_then(|content| self.with_filter(content, (steps, work.region), view));
        self.target = target;
        let bitmap = draw(&Group::new(to_pixels, vec![content?.into()]), size, self.scene)?;
        Ok(invert(to_pixels).map(|to_local| (bitmap, to_local)))
    }

    /// The filtered element in exactly the window's pixels.
    pub(super) fn filtered_window(
        &mut self,
        scene: &Scene,
        id: ElementId,
        filter: (&[Step], Rect),
        view: View,
    ) -> Result<Bitmap> {
        let (element, size) = (scene.element(id)?, view.window.size().as_uvec2());
        self.inherit_from_above(element);
        let content =
            &|sketcher: &mut Self, view| Ok(Group::new(DAffine2::IDENTITY, sketcher.items(scene, element, view)?));
        match self.filter_in(filter, view, content)? {
            Some((bitmap, _)) if UVec2::new(bitmap.width(), bitmap.height()) == size => Ok(bitmap),
            Some((coarse, to_local)) => draw(&Group::picture(coarse, view.to_pixels * to_local), size, scene),
            None => Err(unsavable("a filter that is out of view")),
        }
    }

    /// `items` as one picture.
    pub(super) fn flattened(&mut self, items: Vec<Item>, view: View) -> Result<Vec<Item>> {
        let (to_pixels, size) =
            pixel_grid(view, (MAX_PART_PIXELS / view.window.size().element_product()).sqrt().min(1.0));
        let bitmap = draw(&Group::new(to_pixels, items), size, self.scene)?;
        Ok(invert(to_pixels).map_or_else(Vec::new, |to_local| vec![Group::picture(bitmap, to_local).into()]))
    }
}

/// Sketches something for a view.
type Sketch<'f, S> = dyn Fn(&mut S, View) -> Result<Group> + 'f;

/// The map to the whole pixels that cover the window at that share of its resolution, and their number.
fn pixel_grid(view: View, resolution: f64) -> (DAffine2, UVec2) {
    let (min, max) = ((view.window.min * resolution).floor(), (view.window.max * resolution).ceil());
    let to_grid = DAffine2::from_scale_angle_translation(DVec2::splat(resolution), 0.0, -min);
    (to_grid * view.to_pixels, (max - min).as_uvec2().max(UVec2::ONE))
}
