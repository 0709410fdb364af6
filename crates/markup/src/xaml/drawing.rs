//! Pictures, and WPF's drawings.

use silverpoint_geometry::{LineCap, LineJoin, Rect};
use silverpoint_scene::backend::{self, Setting};
use silverpoint_scene::{Bitmap, Color, Drawing, Element, ElementRef, Scene, Stretch, TileSource, Visibility};

use super::Tag;
use super::member::{Value, Written};
use super::properties::{checked, dashes, numbers};
use super::reader::Reader;
use super::text::Font;
use super::tree::is_visual;
use crate::error::Result;
use crate::files::{Refusal, decode_picture, embedded, read_file};
use crate::source::Place;
use crate::xml::{Node, Space};

/// A drawing in a brush counts as this many more levels of values, as it takes as much more stack.
pub(crate) const DRAWING_LEVELS: usize = 4;

impl Value for TileSource {
    const SHARE: Option<fn(&Self) -> Self> = Some(Self::clone);

    fn from_text(reader: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        if written.text.trim().is_empty() {
            return Ok(None);
        }
        match reader.picture(written.text, written.place) {
            Ok(bitmap) => Ok(Some(bitmap.into())),
            Err(refusal) => refusal.report(written.text, written.place).map(|()| None),
        }
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let (reader, node) = (tag.reader, tag.node);
        match node.name() {
            "BitmapImage" => tag.get("UriSource"),
            "DrawingImage" => match tag.get("Drawing")? {
                None => Ok(tag.values("Drawing")?.pop()),
                drawing => Ok(drawing),
            },
            "Drawing" if node.space() == Space::Own => reader.drawing(tag.content()?, tag.get("Bounds")?, node),
            name if is_visual(name) || reader.loader.factory(node).is_some() => {
                tag.hand_over();
                reader.drawing(vec![node], None, node)
            }
            _ => tag.unsupported(),
        }
    }
}

impl<'a> Reader<'a> {
    fn picture(&self, reference: &str, place: Place<'_>) -> Result<Bitmap, Refusal> {
        if let Some(file) = embedded(reference) {
            return decode_picture(&file?, self.budget);
        }
        let path = self.folders.locate(reference, place.source.folder.as_deref())?;
        if let Some(known) = self.pictures.borrow().get(&path) {
            return Ok(known.clone());
        }
        let bitmap = decode_picture(&read_file(&path, &self.budget.file_bytes)?, self.budget)?;
        self.pictures.borrow_mut().insert(path, bitmap.clone());
        Ok(bitmap)
    }

    /// Freezes `nodes`, which have a scene and so a depth and a name scope of their own.
    fn drawing(&'a self, nodes: Vec<Node<'a>>, bounds: Option<Rect>, owner: Node<'a>) -> Result<Option<TileSource>> {
        let depth = self.depth.replace(0);
        let art = self.deeper(DRAWING_LEVELS, owner, || self.elements(nodes, &Font::default()));
        self.depth.set(depth);
        freeze(art?, bounds).map(|drawing| Some(drawing.into())).map_err(|error| owner.place().invalid(error))
    }
}

fn freeze(mut art: Vec<Element>, bounds: Option<Rect>) -> Result<Drawing, silverpoint_scene::SceneError> {
    let art = if art.len() == 1 { art.swap_remove(0) } else { Element::canvas().children(art) };
    let bounds = match bounds {
        Some(bounds) => bounds,
        None => {
            let mut scene = Scene::new();
            let id = scene.add(art.clone())?;
            drawn_bounds(&scene, scene.element(id)?).filter(|bounds| bounds.size().is_finite()).unwrap_or_default()
        }
    };
    Drawing::new(art, bounds)
}

/// The box of what an element and its subtree draw, in its parent's coordinates.
fn drawn_bounds(scene: &Scene, element: ElementRef<'_>) -> Option<Rect> {
    let mut bounds = Some(element).filter(|element| element.visibility() == Visibility::Visible).map(own_bounds)?;
    for child in scene.children(element.id()).filter_map(|id| scene.get(id)) {
        bounds = union(bounds, drawn_bounds(scene, child));
    }
    clipped(element, bounds?)
}

fn union(first: Option<Rect>, second: Option<Rect>) -> Option<Rect> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.union(second)),
        _ => first.or(second),
    }
}

fn own_bounds(element: ElementRef<'_>) -> Option<Rect> {
    let content = backend::content(element);
    let areas = content.fill.iter().chain(&content.stroke).map(|area| area.geometry.bounds());
    areas.fold(content.text.map(|text| text.brush_box()), union)
}

fn clipped(element: ElementRef<'_>, bounds: Rect) -> Option<Rect> {
    let bounds = element.clip().map_or(Some(bounds), |clip| clip.bounds()?.intersection(bounds))?;
    let bounds = backend::content(element).cut.map_or(Some(bounds), |cut| cut.intersection(bounds))?;
    Some(bounds.transformed(element.local_to_parent()))
}

/// An `Image` or an `ImageDrawing`. One that shows a drawing becomes a viewbox around its shapes.
pub(super) fn image(tag: &mut Tag<'_>) -> Result<Element> {
    let is_drawing = tag.name() == "ImageDrawing";
    let image = match tag.get(if is_drawing { "ImageSource" } else { "Source" })? {
        Some(TileSource::Bitmap(bitmap)) => Element::image(bitmap),
        Some(TileSource::Drawing(drawing)) => {
            let (scene, bounds) = (drawing.scene(), drawing.bounds());
            let levels = scene.subtree(scene.root()).map(|id| scene.ancestry(id).count()).max().unwrap_or(0);
            let (budget, depth) = (tag.reader.budget, tag.reader.depth.get() + 1 + levels);
            let within_limits = budget.elements.spend(scene.element_count()).and(budget.nesting.check(depth));
            within_limits.map_err(|limit| tag.node.place().past(limit))?;
            let art = scene.element(scene.root()).map_err(|error| tag.error(error))?.to_element();
            // An image is hit on its whole rectangle.
            let sheet = Element::canvas().size(bounds.size()).fill(Color::TRANSPARENT);
            Element::viewbox().child(sheet.child(art.position(-bounds.min).name_scope(true)))
        }
        _ => Element::new(silverpoint_scene::Kind::Image),
    };
    if !is_drawing {
        return Ok(image);
    }
    let rect = tag.or("Rect", Rect::default())?;

    Ok(image.position(rect.min).size(rect.size()).stretch(Stretch::Fill))
}

pub(super) fn geometry_drawing(tag: &mut Tag<'_>) -> Result<Element> {
    tag.rename("Geometry", "Data");
    tag.rename("Brush", "Fill");
    let path = Element::new(silverpoint_scene::Kind::Path);
    let Some(member) = tag.take("Pen") else { return Ok(path) };
    let Some(Pen(settings)) = member.read()? else { return Ok(path) };
    settings.into_iter().try_fold(path, |path, setting| Ok(path.with(checked(setting, &member)?)))
}

struct Pen(Vec<Setting>);

impl Value for Pen {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if tag.name() != "Pen" {
            return tag.unsupported();
        }
        let mut settings = vec![Setting::Stroke(tag.get("Brush")?)];
        settings.push(Setting::StrokeThickness(tag.or("Thickness", 1.0)?.abs()));
        settings.push(Setting::StartCap(tag.or("StartLineCap", LineCap::Flat)?));
        settings.push(Setting::EndCap(tag.or("EndLineCap", LineCap::Flat)?));
        settings.push(Setting::LineJoin(tag.or("LineJoin", LineJoin::Miter)?));
        settings.push(Setting::MiterLimit(tag.or("MiterLimit", 10.0)?));
        let dash_cap = tag.or("DashCap", LineCap::Square)?;
        if let Some(DashStyle(lengths, offset)) = tag.get("DashStyle")? {
            settings.extend([Setting::DashCap(dash_cap), dashes(lengths), Setting::DashOffset(offset)]);
        }
        Ok(Some(Self(settings)))
    }
}

struct DashStyle(Vec<f64>, f64);

impl Value for DashStyle {
    fn from_text(_: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        written.parse_with(|name| {
            let (lengths, offset): (&[f64], f64) = match name.to_ascii_lowercase().as_str() {
                "solid" => (&[], 0.0),
                "dash" => (&[2.0, 2.0], 1.0),
                "dot" => (&[0.0, 2.0], 0.0),
                "dashdot" => (&[2.0, 2.0, 0.0, 2.0], 1.0),
                "dashdotdot" => (&[2.0, 2.0, 0.0, 2.0, 0.0, 2.0], 1.0),
                _ => return Err("write one of Solid, Dash, Dot, DashDot, DashDotDot".to_owned()),
            };
            Ok(Self(lengths.to_vec(), offset))
        })
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let lengths = tag.take("Dashes").as_ref().map(numbers).transpose()?.flatten();
        Ok(Some(Self(lengths.unwrap_or_default(), tag.or("Offset", 0.0)?)))
    }
}
