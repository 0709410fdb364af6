//! Shapes and their pens.

use glam::DVec2;
use silverpoint_geometry::{Geometry, LineCap, LineJoin, Rect};
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{EdgeMode, Element};
use usvg::PaintOrder;

use super::convert::Converter;
use super::outline::number;
use super::value::pixels;
use crate::error::Result;
use crate::xml::Node;

/// Which of a shape's paints an element has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paints {
    Both,
    Fill,
    Stroke,
}

impl Converter<'_> {
    /// One path or, if the stroke lies behind the fill, a canvas with one for each. `finish` gets each path.
    pub(super) fn shape(
        &mut self,
        path: &usvg::Path,
        geometry: Geometry,
        finish: impl Fn(Element, Paints) -> Element,
    ) -> Result<Element> {
        let mut bare = self.set(Element::path(Geometry::default()), Setting::Geometry(Some(geometry)));
        if !path.rendering_mode().use_shape_antialiasing() {
            bare = bare.edge_mode(EdgeMode::Crisp);
        }
        let fill = Setting::Fill(path.fill().map(|fill| self.brush(fill.paint(), fill.opacity())).transpose()?);
        let Some(stroke) = path.stroke() else { return Ok(finish(self.set(bare, fill), Paints::Both)) };
        if path.paint_order() == PaintOrder::FillAndStroke || path.fill().is_none() {
            let stroked = finish(self.stroked(self.set(bare, fill), stroke)?, Paints::Both);
            return crate::dashes::check(&stroked, self.budget, self.place).map(|()| stroked);
        }
        let stroked = finish(self.stroked(bare.clone(), stroke)?, Paints::Stroke);
        crate::dashes::check(&stroked, self.budget, self.place)?;
        let pair = self.add(Element::canvas(), |_| Ok(Some(stroked)))?;
        self.add(pair, |converter| Ok(Some(finish(converter.set(bare, fill), Paints::Fill))))
    }

    fn stroked(&mut self, path: Element, stroke: &usvg::Stroke) -> Result<Element> {
        let width = number(stroke.width().get());
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Flat,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Miter => LineJoin::MiterOrBevel,
            usvg::LineJoin::MiterClip => LineJoin::Miter,
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
        };
        // SVG counts dashes in local units, and the scene in thicknesses.
        let dashes = stroke.dasharray().map(|lengths| lengths.iter().map(|&length| number(length) / width).collect());
        let settings = [
            Setting::Stroke(Some(self.brush(stroke.paint(), stroke.opacity())?)),
            Setting::StrokeThickness(width),
            Setting::MiterLimit(number(stroke.miterlimit().get())),
            Setting::DashCap(if dashes.is_some() { cap } else { LineCap::Flat }),
            Setting::Dashes(dashes),
            Setting::DashOffset(number(stroke.dashoffset()) / width),
        ];
        let path = path.start_cap(cap).end_cap(cap).line_join(join);
        Ok(settings.into_iter().fold(path, |path, setting| self.set(path, setting)))
    }

    /// A `<rect>` as a rectangle, which can be resized; `None` if its lengths depend on a font or a viewport.
    pub(super) fn rectangle(&self, node: Node<'_>) -> Option<Geometry> {
        let length = |name| self.plan.cascade.get(node, name).map(pixels);
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| length(name).unwrap_or(Some(0.0)));
        let [across, down] =
            ["rx", "ry"].map(|name| length(name).filter(|radius| radius.is_none_or(|radius| radius >= 0.0)));
        let radii = DVec2::new(across.or(down).unwrap_or(Some(0.0))?, down.or(across).unwrap_or(Some(0.0))?);
        Some(Geometry::rounded_rect(Rect::new(x?, y?, width?, height?), radii))
    }
}
