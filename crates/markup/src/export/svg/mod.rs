//! Art as SVG.
//!
//! Text from the scene goes only into attribute values and text nodes, through [`escape`]. No link, script or style
//! is made from it.

mod identity;
mod text;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use base64::Engine;
use glam::{DAffine2, DVec2};
use kurbo::{PathEl, Point};
use rustc_hash::FxHashMap;
use silverpoint_geometry::{FillRule, LineCap, LineJoin, Rect, StrokeStyle};
use silverpoint_scene::{Bitmap, BlendMode, Color, MaskMode, Sampling, Spread};

use super::art::{Filtering, Group, Ink, Item, Mask, Outline, Paint, Pattern, Ramp, Shape};
use crate::filter::Step;
use crate::svg::NAMESPACE;
use crate::xml::escape;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    /// It has the scene's fonts.
    Resvg,
    Others,
}

pub(super) fn document(art: &Group, size: DVec2, reader: Reader) -> String {
    let mut writer = Writer { ids: identity::Ids::new(art), ..Writer::default() };
    let mut body = String::new();
    if art.transform == DAffine2::IDENTITY {
        writer.items(&art.items, &mut body);
    } else {
        writer.group(art, &mut body);
    }
    if reader == Reader::Others {
        writer.faces.embed_added(&mut writer.definitions);
    }
    let (width, height) = (Number(size.x), Number(size.y));
    let mut out = format!(
        r#"<svg xmlns="{NAMESPACE}" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    );
    if !writer.definitions.is_empty() {
        out.extend(["\n<defs>", &writer.definitions, "\n</defs>"]);
    }
    out + &body + "\n</svg>\n"
}

/// A number with no more digits than matter.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DIGITS: i32 = 10;
        let Self(number) = *self;
        match number.abs() {
            size if !size.is_normal() => out.write_char('0'),
            size if !(1e-6..1e12).contains(&size) => write!(out, "{number:.9e}"),
            size => {
                let unit = 10f64.powi((DIGITS - 1 - size.log10().floor() as i32).max(0));
                write!(out, "{}", (number * unit).round() / unit)
            }
        }
    }
}

pub(super) fn hex(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// The attributes of a tag.
#[derive(Default)]
struct Attributes(String);

impl Attributes {
    fn text(&mut self, name: &str, value: &str) -> &mut Self {
        self.0.extend([" ", name, "=\""]);
        escape(&mut self.0, value);
        self.0.push('"');
        self
    }

    fn number(&mut self, name: &str, value: f64) -> &mut Self {
        _ = write!(self.0, r#" {name}="{}""#, Number(value));
        self
    }

    fn unless(&mut self, name: &str, value: f64, default: f64) -> &mut Self {
        if value == default { self } else { self.number(name, value) }
    }

    fn rect(&mut self, rect: Rect) -> &mut Self {
        self.number("x", rect.min.x)
            .number("y", rect.min.y)
            .number("width", rect.size().x)
            .number("height", rect.size().y)
    }

    fn matrix(&mut self, name: &str, matrix: DAffine2) -> &mut Self {
        if matrix != DAffine2::IDENTITY {
            let [a, b, c, d, e, f] = matrix.to_cols_array().map(Number);
            _ = write!(self.0, r#" {name}="matrix({a} {b} {c} {d} {e} {f})""#);
        }
        self
    }

    fn reference(&mut self, name: &str, id: &str) -> &mut Self {
        self.text(name, &format!("url(#{id})"))
    }

    fn outline(&mut self, outline: &Outline, rule_name: &str) -> &mut Self {
        self.0.push_str(" d=\"");
        for element in outline.path.elements() {
            let (verb, points): (_, &[Point]) = match *element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(control, to) => ('Q', &[control, to]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            self.0.push(verb);
            for (index, point) in points.iter().enumerate() {
                _ = write!(self.0, "{}{} {}", if index > 0 { " " } else { "" }, Number(point.x), Number(point.y));
            }
        }
        self.0.push('"');
        if outline.rule == FillRule::EvenOdd { self.text(rule_name, "evenodd") } else { self }
    }

    /// Appends the element, with `content`, which is markup.
    fn write(&self, out: &mut String, name: &str, content: &str) {
        out.extend(["\n<", name, &self.0]);
        if content.is_empty() { out.push_str("/>") } else { out.extend([">", content, "</", name, ">"]) }
    }
}

#[derive(Default)]
struct Writer {
    ids: identity::Ids,
    definitions: String,
    /// The id of each definition, by its markup.
    defined: HashMap<String, String>,
    /// Those of shared drawings by their address, and of bitmaps by their id.
    drawings: FxHashMap<usize, String>,
    images: FxHashMap<(u64, Sampling), String>,
    faces: text::Faces,
}

impl Writer {
    /// The id of the one definition that is written so.
    fn define(&mut self, name: &str, attributes: &Attributes, content: &str) -> String {
        let key = [name, &attributes.0, content].concat();
        if let Some(id) = self.defined.get(&key) {
            return id.clone();
        }
        let id = self.ids.fresh(name);
        Attributes(format!(" id=\"{id}\"{}", attributes.0)).write(&mut self.definitions, name, content);
        self.defined.insert(key, id.clone());
        id
    }

    fn markup(&mut self, items: &[Item]) -> String {
        let mut out = String::new();
        self.items(items, &mut out);
        out
    }

    fn items(&mut self, items: &[Item], out: &mut String) {
        items.iter().for_each(|item| self.item(item, Attributes::default(), "", out));
    }

    /// Writes an item with the attributes and the title of a group that holds nothing else.
    fn item(&mut self, item: &Item, mut attributes: Attributes, title: &str, out: &mut String) {
        let target = match item {
            Item::Group(group) => return self.group(group, out),
            Item::Text(lines) => return self.text(lines, attributes, title, out),
            Item::Shape(shape) => return self.shape(shape, &mut attributes).write(out, "path", title),
            Item::Shared(drawing) => self.drawing(drawing),
            Item::Image(bitmap, sampling) => self.image(bitmap, *sampling),
        };
        attributes.text("xlink:href", &format!("#{target}")).write(out, "use", title);
    }

    fn group(&mut self, group: &Group, out: &mut String) {
        let mut attributes = Attributes::default();
        let title =
            group.identity.as_ref().map(|identity| self.ids.describe(identity, &mut attributes)).unwrap_or_default();
        attributes.matrix("transform", group.transform).unless("opacity", group.opacity, 1.0);
        if let Some(filter) = &group.filter {
            attributes.reference("filter", &self.filter(filter));
        }
        if let Some(clip) = &group.clip {
            let mut path = String::new();
            Attributes::default().outline(clip, "clip-rule").write(&mut path, "path", "");
            attributes.reference("clip-path", &self.define("clipPath", &Attributes::default(), &path));
        }
        if let Some(mask) = &group.mask {
            attributes.reference("mask", &self.mask(mask));
        }
        if group.blend != BlendMode::Normal {
            attributes.text("style", &format!("mix-blend-mode:{}", blend_keyword(group.blend)));
        } else if group.is_isolated {
            attributes.text("style", "isolation:isolate");
        }
        match &group.items[..] {
            [only] if !matches!(only, Item::Group(_)) => self.item(only, attributes, &title, out),
            items if attributes.0.is_empty() && title.is_empty() => self.items(items, out),
            items => {
                out.extend(["\n<g", &attributes.0, ">", &title]);
                self.items(items, out);
                out.push_str("\n</g>");
            }
        }
    }

    fn shape<'t>(&mut self, shape: &Shape, attributes: &'t mut Attributes) -> &'t mut Attributes {
        match &shape.fill {
            Some(paint) => self.paint(paint, ["fill", "fill-opacity"], attributes),
            None => _ = attributes.text("fill", "none"),
        }
        if let Some((paint, style)) = &shape.stroke {
            self.paint(paint, ["stroke", "stroke-opacity"], attributes);
            pen(style, attributes);
        }
        if shape.is_crisp {
            attributes.text("shape-rendering", "crispEdges");
        }
        attributes.outline(&shape.outline, "fill-rule")
    }

    fn paint(&mut self, paint: &Paint, [name, opacity]: [&str; 2], attributes: &mut Attributes) {
        match &paint.ink {
            Ink::Color(color) => attributes.text(name, &hex(*color)),
            Ink::Ramp(ramp) => attributes.reference(name, &self.ramp(ramp)),
            Ink::Pattern(pattern) => attributes.reference(name, &self.pattern(pattern)),
        }
        .unless(opacity, (paint.opacity * 1e4).round() / 1e4, 1.0);
    }

    fn ramp(&mut self, ramp: &Ramp) -> String {
        let (mut attributes, mut stops) = (Attributes::default(), String::new());
        for &(offset, color) in &ramp.stops {
            let mut stop = Attributes::default();
            stop.number("offset", offset).text("stop-color", &hex(color));
            stop.unless("stop-opacity", (f64::from(color.a) / 255.0 * 1e4).round() / 1e4, 1.0)
                .write(&mut stops, "stop", "");
        }
        attributes.text("gradientUnits", "userSpaceOnUse").matrix("gradientTransform", ramp.to_local);
        match ramp.spread {
            Spread::Reflect => _ = attributes.text("spreadMethod", "reflect"),
            Spread::Repeat => _ = attributes.text("spreadMethod", "repeat"),
            _ => {}
        }
        let Some((focus, radius)) = ramp.focus else {
            return self.define("linearGradient", attributes.number("x2", 1.0), &stops);
        };
        attributes.number("cx", 0.0).number("cy", 0.0).number("r", 1.0).number("fx", focus.x).number("fy", focus.y);
        self.define("radialGradient", attributes.unless("fr", radius, 0.0), &stops)
    }

    fn pattern(&mut self, pattern: &Pattern) -> String {
        let (mut attributes, cell) = (Attributes::default(), self.markup(&pattern.items));
        attributes.text("patternUnits", "userSpaceOnUse").rect(Rect::from_size(pattern.size));
        self.define("pattern", attributes.matrix("patternTransform", pattern.to_local), &cell)
    }

    fn mask(&mut self, mask: &Mask) -> String {
        let (mut attributes, content) = (Attributes::default(), self.markup(&mask.items));
        if mask.mode == MaskMode::Alpha {
            attributes.text("mask-type", "alpha");
        }
        self.define("mask", attributes.text("maskUnits", "userSpaceOnUse").rect(mask.region), &content)
    }

    fn filter(&mut self, filter: &Filtering) -> String {
        let (mut attributes, mut content) = (Attributes::default(), String::new());
        for (primitive, picture) in &filter.steps {
            step(primitive, picture.as_ref().map(|picture| self.drawing(picture)), &mut content);
        }
        attributes
            .text("filterUnits", "userSpaceOnUse")
            .rect(filter.region)
            .text("color-interpolation-filters", "sRGB");
        self.define("filter", &attributes, &content)
    }

    fn drawing(&mut self, drawing: &Rc<Group>) -> String {
        let address = Rc::as_ptr(drawing).addr();
        if !self.drawings.contains_key(&address) {
            let content = self.markup(&drawing.items);
            let id = self.define("g", &Attributes::default(), &content);
            self.drawings.insert(address, id);
        }
        self.drawings[&address].clone()
    }

    fn image(&mut self, bitmap: &Bitmap, sampling: Sampling) -> String {
        let Self { images, ids, definitions, .. } = self;
        let write = || {
            let (id, mut attributes) = (ids.fresh("image"), Attributes::default());
            attributes.text("id", &id).number("width", bitmap.width().into()).number("height", bitmap.height().into());
            if sampling == Sampling::Pixelated {
                attributes.text("image-rendering", "optimizeSpeed").text("style", "image-rendering:pixelated");
            }
            let file = bitmap.portable_file().map_or_else(|| bitmap.to_png().unwrap_or_default(), <[u8]>::to_vec);
            let kind = if file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
            attributes.text("xlink:href", &data_url(kind, &file)).write(definitions, "image", "");
            id
        };
        images.entry((bitmap.id(), sampling)).or_insert_with(write).clone()
    }
}

fn data_url(kind: &str, file: &[u8]) -> String {
    format!("data:{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}

fn step(step: &Step, picture: Option<String>, out: &mut String) {
    let (mut attributes, mut content, mut seen) = (Attributes::default(), String::new(), HashSet::new());
    step.attributes
        .iter()
        .filter(|(name, _)| seen.insert(name))
        .for_each(|(name, value)| _ = attributes.text(name, value));
    if let Some(id) = picture {
        attributes.text("xlink:href", &format!("#{id}"));
    }
    step.children.iter().for_each(|child| self::step(child, None, &mut content));
    attributes.write(out, step.name, &content);
}

fn pen(style: &StrokeStyle, attributes: &mut Attributes) {
    attributes.unless("stroke-width", style.thickness, 1.0);
    match style.start_cap {
        LineCap::Round => _ = attributes.text("stroke-linecap", "round"),
        LineCap::Square => _ = attributes.text("stroke-linecap", "square"),
        _ => {}
    }
    match style.join {
        LineJoin::Round => attributes.text("stroke-linejoin", "round"),
        LineJoin::Bevel => attributes.text("stroke-linejoin", "bevel"),
        _ => attributes.unless("stroke-miterlimit", style.miter_limit, 4.0),
    };
    if !style.dashes.is_empty() {
        let lengths: Vec<_> = style.dashes.iter().map(|length| Number(length * style.thickness).to_string()).collect();
        attributes.text("stroke-dasharray", &lengths.join(" ")).unless(
            "stroke-dashoffset",
            style.dash_offset * style.thickness,
            0.0,
        );
    }
}

fn blend_keyword(mode: BlendMode) -> &'static str {
    match mode {
        BlendMode::Multiply => "multiply",
        BlendMode::Screen => "screen",
        BlendMode::Overlay => "overlay",
        BlendMode::Darken => "darken",
        BlendMode::Lighten => "lighten",
        BlendMode::ColorDodge => "color-dodge",
        BlendMode::ColorBurn => "color-burn",
        BlendMode::HardLight => "hard-light",
        BlendMode::SoftLight => "soft-light",
        BlendMode::Difference => "difference",
        BlendMode::Exclusion => "exclusion",
        BlendMode::Hue => "hue",
        BlendMode::Saturation => "saturation",
        BlendMode::Color => "color",
        BlendMode::Luminosity => "luminosity",
        BlendMode::Additive => "plus-lighter",
        _ => "normal",
    }
}
