//! Numbers, paths and clip paths.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Combine, FillRule, Geometry, Rect};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{ClipPath, Group, Node};

use super::convert::Converter;
use crate::error::Result;

/// The number that the file most likely had before usvg rounded it to `f32`: 0.1, and not 0.10000000149.
pub(super) fn number(rounded: f32) -> f64 {
    let wide = f64::from(rounded);
    // By way of an integer, since `round` is a library call on the baseline x86-64.
    let decimal = |scale: f64| ((wide.abs() * scale + 0.5) as i64 as f64 / scale).copysign(wide);
    let mut decimals = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].into_iter().map(decimal);
    decimals.find(|&decimal| decimal as f32 == rounded).unwrap_or(wide)
}

pub(super) fn point(x: f32, y: f32) -> DVec2 {
    DVec2::new(number(x), number(y))
}

pub(super) fn rect(rect: usvg::NonZeroRect) -> Rect {
    Rect::from_corners(point(rect.left(), rect.top()), point(rect.right(), rect.bottom()))
}

pub(super) fn matrix(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> DAffine2 {
    DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(number))
}

pub(super) fn fill_rule(path: &usvg::Path) -> FillRule {
    let is_even_odd = path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
    if is_even_odd { FillRule::EvenOdd } else { FillRule::Nonzero }
}

impl Converter<'_> {
    /// The one geometry for all equal paths, as those of a `<use>` or a marker are.
    pub(super) fn geometry(&mut self, path: &usvg::Path) -> Result<Geometry> {
        let (data, rule) = (path.data(), fill_rule(path));
        let verbs =
            [rule as u32, data.verbs().len() as u32].into_iter().chain(data.verbs().iter().map(|&verb| verb as u32));
        let key: Vec<u32> =
            verbs.chain(data.points().iter().flat_map(|point| [point.x.to_bits(), point.y.to_bits()])).collect();
        if let Some(known) = self.geometries.get(&key) {
            return Ok(known.clone());
        }
        let (mut builder, at) = (Geometry::builder(), |Point { x, y }| point(x, y));
        for segment in data.segments() {
            match segment {
                PathSegment::MoveTo(start) => builder.move_to(at(start)),
                PathSegment::LineTo(end) => builder.line_to(at(end)),
                PathSegment::QuadTo(control, end) => builder.quad_to(at(control), at(end)),
                PathSegment::CubicTo(first, second, end) => builder.cubic_to(at(first), at(second), at(end)),
                PathSegment::Close => builder.close(),
            };
        }
        let geometry = builder.fill_rule(rule).build();
        self.count(&geometry, path.id())?;
        self.geometries.insert(key, geometry.clone());
        Ok(geometry)
    }

    fn count(&self, geometry: &Geometry, id: &str) -> Result<()> {
        self.budget.path_segments.spend(geometry.segment_count()).map_err(|limit| self.place_of(id).past(limit))
    }

    pub(super) fn clip(&mut self, clip: &ClipPath) -> Result<Geometry> {
        let address = std::ptr::from_ref(clip).addr();
        if let Some(known) = self.clips.get(&address) {
            return Ok(known.clone());
        }
        let own = self.silhouette(clip.root(), matrix(clip.transform()))?;
        let geometry = self.cut(own, clip.clip_path(), DAffine2::IDENTITY)?;
        self.count(&geometry, clip.id())?;
        self.clips.insert(address, geometry.clone());
        Ok(geometry)
    }

    fn cut(&mut self, geometry: Geometry, clip: Option<&ClipPath>, transform: DAffine2) -> Result<Geometry> {
        let Some(clip) = clip else { return Ok(geometry) };
        let clip = self.clip(clip)?;
        self.count(&clip, "")?;
        Ok(Geometry::combine(&geometry, &clip.transformed(transform), Combine::Intersect))
    }

    /// All that the shapes in `group` fill, after `transform`.
    fn silhouette(&mut self, group: &Group, transform: DAffine2) -> Result<Geometry> {
        let (transform, mut parts) = (transform * matrix(group.transform()), Vec::new());
        for child in group.children() {
            parts.push(match child {
                Node::Path(path) if path.is_visible() => as_rect(self.geometry(path)?).transformed(transform),
                Node::Group(inner) => self.silhouette(inner, transform)?,
                Node::Text(text) => self.silhouette(text.flattened(), transform)?,
                _ => continue,
            });
        }
        self.cut(union(&parts), group.clip_path(), transform)
    }
}

/// By halves, so that the combination is shallow.
fn union(parts: &[Geometry]) -> Geometry {
    match parts {
        [] => Geometry::default(),
        [only] => only.clone(),
        _ => {
            let (first, second) = parts.split_at(parts.len() / 2);
            Geometry::combine(&union(first), &union(second), Combine::Union)
        }
    }
}

/// A `<rect>` as what it is, since a rectangular clip is far cheaper to draw.
fn as_rect(geometry: Geometry) -> Geometry {
    let rect = geometry.bounds().map(Geometry::rect);
    rect.filter(|rect| rect.figures() == geometry.figures()).unwrap_or(geometry)
}
