//! The scenes: the asteroid field, a diagram, and SVG files.

use std::error::Error;
use std::path::Path;

use usvg::tiny_skia_path::PathSegment;
use vello::kurbo::{self, Affine, BezPath, Cap, Join, Point, Rect, RoundedRect, Shape, Stroke, Vec2};

use crate::art::{Art, HEIGHT, Item, Label, Pose, Rgba, WIDTH};
use crate::ours::Shaper;

/// A scene twice: at one pixel to a unit from its middle, and whole.
fn near_and_whole(name: &str, paths: Vec<BezPath>, items: Vec<Item>, bounds: Rect) -> Vec<Art> {
    let near =
        Art { name: format!("{name} near"), paths: paths.clone(), items: items.clone(), camera: centred(bounds, 1.0) };
    vec![near, Art { name: format!("{name} whole"), paths, items, camera: fitted(bounds) }]
}

fn centred(bounds: Rect, scale: f64) -> Affine {
    let middle = Vec2::new(WIDTH.into(), HEIGHT.into()) / 2.0;
    Affine::translate(middle) * Affine::scale(scale) * Affine::translate(-bounds.center().to_vec2())
}

fn fitted(bounds: Rect) -> Affine {
    centred(bounds, (f64::from(WIDTH) / bounds.width()).min(f64::from(HEIGHT) / bounds.height()))
}

/// Looks random, and is the same in every run.
fn scatter(index: usize) -> u32 {
    ((index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

fn drift(index: usize, speed: f64) -> (Vec2, f64) {
    (Vec2::from_angle(scatter(index).into()) * speed, 0.0)
}

/// Reads the sections `world`, `outlines` and `elements` of a workload file.
pub fn field(file: &Path) -> Result<Vec<Art>, Box<dyn Error>> {
    let text = std::fs::read_to_string(file)?;
    let (mut section, mut side, mut paths, mut items) = ("", 0.0, Vec::new(), Vec::new());
    for line in text.lines() {
        if let Some((name, count)) = line.split_once(' ').filter(|_| line.starts_with(char::is_alphabetic)) {
            section = name;
            side = if name == "world" { count.parse()? } else { side };
            continue;
        }
        match (section, line.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>()?.as_slice()) {
            ("outlines", [_, x, y, rest @ ..]) => {
                let mut path = BezPath::new();
                path.move_to((*x, *y));
                rest.as_chunks().0.iter().for_each(|&[x, y]| path.line_to((x, y)));
                path.close_path();
                paths.push(path);
            }
            ("elements", &[outline, x, y, radians, scale, vx, vy, spin]) => {
                let [r, g, b, _] = scatter(items.len()).to_le_bytes().map(|channel| channel / 4 * 3);
                let (pose, velocity) = (Pose { position: Vec2::new(x, y), radians, scale }, (Vec2::new(vx, vy), spin));
                items.push(Item {
                    path: outline as usize,
                    fill: Some([r, g, b, 255]),
                    pose,
                    velocity,
                    ..Item::default()
                });
            }
            _ => {}
        }
    }
    Ok(near_and_whole(&format!("field {}", items.len()), paths, items, Rect::new(0.0, 0.0, side, side)))
}

/// 5,000 labelled boxes, each with a curved connector of its own shape to a neighbour.
pub fn diagram() -> Vec<Art> {
    const COLUMNS: usize = 70;
    const BOXES: usize = 5000;
    const PITCH: Vec2 = Vec2::new(170.0, 90.0);
    let corner = |index: usize| {
        let [x, y, ..] = scatter(index).to_le_bytes().map(|jitter| f64::from(jitter % 24));
        Vec2::new((index % COLUMNS) as f64 * PITCH.x + x, (index / COLUMNS) as f64 * PITCH.y + y)
    };
    let pen = |color: Rgba, width| Some((color, Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Miter)));
    let mut paths = vec![RoundedRect::new(0.0, 0.0, 100.0, 40.0, 6.0).to_path(0.01)];
    let (mut connectors, mut boxes, mut shaper) = (Vec::new(), Vec::new(), Shaper::new());
    for index in 0..BOXES {
        let next = if index % COLUMNS == COLUMNS - 1 { index } else { index + 1 };
        let other = (next + COLUMNS * (scatter(index) as usize % 3)).saturating_sub(COLUMNS);
        let (start, end) = (Point::new(100.0, 20.0), Point::new(0.0, 20.0) + (corner(other) - corner(index)));
        let mut curve = BezPath::new();
        curve.move_to(start);
        curve.curve_to(start + (45.0, 0.0), end - (45.0, 0.0), end);
        let base = Item {
            pose: Pose { position: corner(index), ..Pose::default() },
            velocity: drift(index, 1.0),
            ..Item::default()
        };
        connectors.push(Item { path: paths.len(), stroke: pen([90, 100, 120, 255], 1.5), ..base.clone() });
        paths.push(curve);
        let text = format!("Node {index}");
        let label = Some(Label { glyphs: shaper.shape(&text), text });
        boxes.push(Item { fill: Some([225, 235, 250, 255]), stroke: pen([40, 70, 130, 255], 1.0), label, ..base });
    }
    let bounds = Rect::new(0.0, 0.0, COLUMNS as f64 * PITCH.x, BOXES.div_ceil(COLUMNS) as f64 * PITCH.y);
    near_and_whole("diagram", paths, [connectors, boxes].concat(), bounds)
}

/// The paths of an SVG file, with its text as outlines. Images, clips and group opacity are left out, and a gradient
/// is its first colour, so that every renderer can draw it without layers.
pub fn svg(file: &Path) -> Result<Vec<Art>, Box<dyn Error>> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_system_fonts();
    fonts.set_serif_family("DejaVu Serif");
    let fonts = usvg::FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_data(&std::fs::read(file)?, &usvg::Options::default(), &resolvers)?;
    let camera = fitted(Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into()));
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut art = Art { name, paths: Vec::new(), items: Vec::new(), camera };
    add_group(&mut art, tree.root(), Affine::IDENTITY);
    Ok(vec![art])
}

fn add_group(art: &mut Art, group: &usvg::Group, to_art: Affine) {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = group.transform();
    let to_art = to_art * Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from));
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => add_group(art, group, to_art),
            usvg::Node::Text(text) => add_group(art, text.flattened(), to_art),
            usvg::Node::Path(path) if path.is_visible() => add_path(art, path, to_art),
            _ => {}
        }
    }
}

fn add_path(art: &mut Art, source: &usvg::Path, to_art: Affine) {
    let at = |point: usvg::tiny_skia_path::Point| to_art * Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in source.data().segments() {
        match segment {
            PathSegment::MoveTo(point) => path.move_to(at(point)),
            PathSegment::LineTo(end) => path.line_to(at(end)),
            PathSegment::QuadTo(control, end) => path.quad_to(at(control), at(end)),
            PathSegment::CubicTo(first, second, end) => path.curve_to(at(first), at(second), at(end)),
            PathSegment::Close => path.close_path(),
        }
    }
    let scale = to_art.determinant().abs().sqrt();
    let stroke = source.stroke().and_then(|stroke| {
        let cap = [Cap::Butt, Cap::Round, Cap::Square][stroke.linecap() as usize];
        let join = [Join::Miter, Join::Miter, Join::Round, Join::Bevel][stroke.linejoin() as usize];
        let style = Stroke::new(f64::from(stroke.width().get()) * scale).with_caps(cap).with_join(join);
        Some((color(stroke.paint(), stroke.opacity())?, style.with_miter_limit(stroke.miterlimit().get().into())))
    });
    let fill = source.fill().and_then(|fill| color(fill.paint(), fill.opacity()));
    let is_even_odd = source.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
    let velocity = drift(art.items.len(), 0.3 / art.camera.determinant().sqrt());
    let item = Item { path: art.paths.len(), fill, is_even_odd, stroke, velocity, ..Item::default() };

    // Dashes are cut beforehand, for all alike.
    if let Some(dashes) = source.stroke().and_then(usvg::Stroke::dasharray) {
        let dashes: Vec<_> = dashes.iter().map(|length| f64::from(*length) * scale).collect();
        art.items.extend(fill.map(|_| Item { stroke: None, ..item.clone() }));
        art.items.push(Item { path: item.path + 1, fill: None, ..item });
        art.paths.extend([path.clone(), kurbo::dash(path.iter(), 0.0, &dashes).collect()]);
    } else {
        art.items.push(item);
        art.paths.push(path);
    }
}

fn color(paint: &usvg::Paint, opacity: usvg::Opacity) -> Option<Rgba> {
    let color = match paint {
        usvg::Paint::Color(color) => *color,
        usvg::Paint::LinearGradient(gradient) => gradient.stops().first()?.color(),
        usvg::Paint::RadialGradient(gradient) => gradient.stops().first()?.color(),
        usvg::Paint::Pattern(_) => return None,
    };
    Some([color.red, color.green, color.blue, opacity.to_u8()])
}
