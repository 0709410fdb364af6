//! An element's own areas: the one description that drawing and hit testing both read.

mod picture;
mod shape;
mod shared_geometry;

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::{Geometry, Rect, StrokeStyle};

use shape::Boxed;
pub(crate) use shared_geometry::SharedGeometry;

use crate::element::{Settings, Standing};
use crate::layout::place::{self, cut_both};
use crate::layout::shape::stroke_style;
use crate::layout::{Picture, Placed, even_scale};
use crate::text::{Fonts, TextAlignment, TextLayout};
use crate::value::{Brush, DashGaps, HitParts, Kind, Stretch, TextAnchor, invert};

/// A shape must stick out by this share of its box before it is worth cutting; less is rounding.
const OVERHANG: f64 = 1e-9;

/// All that decides what one element covers.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) placed: Option<&'a Placed>,
    /// Takes local directions to those in which the pen's thickness is counted.
    pub(crate) pen_space: Option<DMat2>,
    pub(crate) shared: &'a SharedGeometry,
    pub(crate) fonts: &'a Fonts,
}

impl Subject<'_> {
    fn layout_box(self) -> Rect {
        place::layout_box(self.settings, self.placed)
    }
}

/// An interior and its paint, in local coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// What is filled. A stroke is a geometry too.
    pub geometry: Geometry,
    /// What fills it.
    pub brush: Brush,
    /// The box that the brush's fractions refer to.
    pub brush_box: Rect,
    /// The pen's thickness in local units, if a pen made the geometry.
    pub pen_thickness: Option<f64>,
}

/// The text of a text block, in local coordinates.
#[derive(Clone, Copy)]
pub struct TextContent<'a> {
    /// Its measure.
    pub layout: &'a TextLayout,
    /// Where the layout's origin lies.
    pub origin: DVec2,
    settings: &'a Settings,
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "nothing is shaped"))]
    fonts: &'a Fonts,
    brush_box: Rect,
}

impl<'a> TextContent<'a> {
    /// The lines and their glyph runs. [Hold](TextLayout::hold) them while they are in view, or they are shaped again.
    #[cfg(feature = "text")]
    pub fn passages(&self) -> impl Iterator<Item = crate::text::Passage> + use<'a> {
        self.layout.passages(self.settings.paragraphs(), self.fonts)
    }

    /// What it shows, which is less than its block says if that is trimmed.
    pub fn shown(&self) -> Option<&'a crate::text::Text> {
        self.layout.shortened().or(self.settings.text())
    }

    /// What paints the span of that index.
    pub fn brush(&self, span: u32) -> Option<&'a Brush> {
        let own = self.settings.text().and_then(|text| text.spans().get(span as usize)?.fill.as_ref());
        own.or(self.settings.fill.as_ref())
    }

    /// The box that a brush's fractions refer to.
    pub fn brush_box(&self) -> Rect {
        self.brush_box
    }

    /// Whether it is held at an anchor, as the text of a drawing is, and so is drawn by SVG's conventions: unhinted.
    pub fn is_art(&self) -> bool {
        self.settings.paragraphs().is_art
    }

    /// The lines under and through a run: how far the top of each is above the baseline, and its thickness.
    #[cfg(feature = "text")]
    pub fn rules(
        &self,
        style: &parley::Style<u32>,
        run: &parley::Run<'_, u32>,
    ) -> impl Iterator<Item = (f32, f32)> + use<> {
        let metrics = run.font_metrics();
        // SVG's viewers take the font's position for the middle of an underline.
        let lift = if self.is_art() { metrics.underline_size / 2.0 } else { 0.0 };
        let under = style.underline.as_ref().map(|_| (metrics.underline_offset + lift, metrics.underline_size));
        let through = style.strikethrough.as_ref().map(|_| (metrics.strikethrough_offset, metrics.strikethrough_size));
        under.into_iter().chain(through)
    }
}

impl std::fmt::Debug for TextContent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TextContent").field("layout", self.layout).field("origin", &self.origin).finish_non_exhaustive()
    }
}

/// What one element draws by itself, in the order of the fields and behind its children.
#[derive(Clone, Debug, Default)]
pub struct Content<'a> {
    /// The interior, background or picture.
    pub fill: Option<Area>,
    /// The stroke or frame.
    pub stroke: Option<Area>,
    /// The text.
    pub text: Option<TextContent<'a>>,
    /// A local rectangle that the element and its subtree are cut to, besides its clip. It may have no area.
    pub cut: Option<Rect>,
}

/// What one element covers by itself for queries, in local coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HitContent {
    /// The interior, background, text box, picture or stand-in shape.
    pub fill: Option<Geometry>,
    /// The stroke or frame.
    pub stroke: Option<Geometry>,
    /// As in [`Content`].
    pub cut: Option<Rect>,
}

/// What an element draws by itself.
pub(crate) fn for_drawing(element: Subject<'_>) -> Content<'_> {
    let mut figures = Figures::new(element);
    // Two anti-aliased edges that meet let the background through, which shows where both sides are one colour.
    let is_one_color = || {
        matches!(element.settings.fill.as_ref(), Some(Brush::Solid { .. } | Brush::Themed { .. }))
            && element.settings.fill.as_ref() == element.settings.stroke()
    };
    if element.settings.kind == Kind::Border && is_one_color() && figures.stroke.take().is_some() {
        let (size, shared) = (element.layout_box().size(), element.shared);
        figures.fill = Some(shape::border_outside(element.settings, size, shared));
    }
    let pen_thickness = figures.pen_line.as_ref().and(element.pen_space);
    let pen_thickness =
        pen_thickness.map(|space| element.settings.stroke_thickness() / space.determinant().abs().sqrt());
    let area = |geometry: Option<Geometry>, brush: Option<&Brush>, pen_thickness: Option<f64>| {
        let (geometry, brush) = (geometry?, brush?.clone());
        let brush_box = match (&brush, &figures.pen_line, pen_thickness) {
            // A solid colour needs no box, and a tight one is not free.
            (Brush::Solid { .. } | Brush::Themed { .. }, ..) => Rect::from_size(DVec2::ONE),
            (_, Some(line), Some(thickness)) => line.bounds()?.inflated(thickness / 2.0),
            _ => geometry.bounds()?,
        };
        Some(Area { geometry, brush, brush_box, pen_thickness })
    };
    let picture = figures.picture.as_ref().map(|picture| Brush::from(picture.brush(element.settings)));
    let background = element.settings.text_background().filter(|_| element.settings.kind == Kind::TextBlock);
    let text = element.placed.and_then(|placed| placed.text.as_ref());
    Content {
        fill: area(figures.fill.clone(), picture.as_ref().or(background).or(element.settings.fill.as_ref()), None),
        stroke: area(figures.stroke.clone(), element.settings.stroke(), pen_thickness),
        text: text.map(|layout| TextContent {
            layout,
            origin: text_box(element).min + element.settings.padding().top_left(),
            settings: element.settings,
            fonts: element.fonts,
            brush_box: text_box(element),
        }),
        cut: figures.cut,
    }
}

/// What an element covers by itself for queries. It is what it draws, but for the hit options.
pub(crate) fn for_hits(element: Subject<'_>) -> HitContent {
    let Figures { mut fill, mut stroke, line, mut pen_line, picture, cut } = Figures::new(element);
    let shared = element.shared;
    if let Some(stand_in) = element.settings.hit_shape() {
        return HitContent { fill: Some(stand_in.clone()), stroke: None, cut };
    }
    if element.settings.kind == Kind::TextBlock {
        fill = Some(shared.rect(text_box(element)));
    }
    if let Some(picture) = picture.filter(|_| element.settings.alpha_threshold() > 0) {
        fill = Some(picture.opaque_part(element.settings.alpha_threshold(), shared));
    }
    let parts = element.settings.hit_parts();
    if let Some(line) = line.filter(|_| parts != HitParts::Painted) {
        fill = (parts != HitParts::Stroke).then(|| line.clone());
        pen_line = (parts != HitParts::Fill).then_some(line);
        stroke = pen_line.as_ref().and_then(|line| stroked(element, line, stroke_style(element.settings)));
    }
    let (drawn, wanted) = (element.settings.stroke_thickness(), element.settings.hit_stroke_thickness());
    if let Some(line) = pen_line.filter(|_| wanted > drawn || element.settings.dash_gaps() == DashGaps::Hit) {
        let mut style = stroke_style(element.settings);
        style.thickness = drawn.max(wanted);
        // Dashes are counted in thicknesses, and must stay where they are drawn.
        let share = if element.settings.dash_gaps() == DashGaps::Hit { 0.0 } else { drawn / style.thickness };
        style.dashes.iter_mut().chain([&mut style.dash_offset]).for_each(|length| *length *= share);
        stroke = stroked(element, &line, style);
    }
    HitContent { fill, stroke, cut }
}

fn text_box(element: Subject<'_>) -> Rect {
    let size = element.layout_box().size().max(place::actual_size(element.settings, element.placed));
    let text = element.placed.and_then(|placed| placed.text.as_ref());
    let Some((anchor, text)) = element.settings.text_anchor().zip(text) else { return Rect::from_size(size) };
    let down = match anchor {
        TextAnchor::Baseline(_) => element.settings.padding().top + text.first_baseline(),
        TextAnchor::Top(_) => 0.0,
        TextAnchor::Middle(_) => size.y / 2.0,
        TextAnchor::Bottom(_) => size.y,
    };
    let across = match element.settings.text_alignment() {
        TextAlignment::Center => size.x / 2.0,
        TextAlignment::Right => size.x,
        _ => 0.0,
    };
    let corner = anchor.point() - DVec2::new(across, down);
    Rect::from_corners(corner, corner + size)
}

/// The outlines that have a brush.
#[derive(Default)]
struct Figures<'a> {
    fill: Option<Geometry>,
    stroke: Option<Geometry>,
    /// A shape's outline, if it hits with or without a brush.
    line: Option<Geometry>,
    /// The line that a pen followed to make `stroke`.
    pen_line: Option<Geometry>,
    picture: Option<Picture<'a>>,
    cut: Option<Rect>,
}

impl<'a> Figures<'a> {
    fn new(element: Subject<'a>) -> Self {
        let (settings, shared, placed) = (element.settings, element.shared, element.placed);
        let (layout_box, kind) = (element.layout_box(), element.settings.kind);
        let mut figures = Self { cut: placed.and_then(|placed| placed.cut), ..Self::default() };
        match kind {
            Kind::Line | Kind::Polyline | Kind::Polygon | Kind::Path => {
                if let Some(rectangle) = shape::resized_artwork(settings, shared) {
                    if rectangle.outer_bounds().is_some_and(|bounds| bounds.size().min_element() > 0.0) {
                        figures.outline(element, rectangle);
                    }
                } else if let Some(geometry) = &settings.geometry {
                    figures.outline(
                        element,
                        shape::stretched(settings, geometry, placed.map(|placed| placed.fit_space), shared),
                    );
                    figures.cut_overhang(settings.limit(DVec2::INFINITY));
                }
            }
            Kind::Rectangle | Kind::Ellipse => {
                match shape::boxed(settings, layout_box.size(), shared) {
                    Some(Boxed::Outline(line)) => figures.outline(element, line),
                    Some(Boxed::AllStroke(geometry)) => figures.stroke = Some(geometry),
                    None => {}
                }
                if settings.effective_stretch() == Stretch::UniformToFill {
                    figures.cut_overhang(layout_box.size());
                }
            }
            Kind::Image => {
                figures.picture = Picture::new(settings, layout_box.size());
                figures.fill = figures.picture.as_ref().map(|picture| shared.rect(picture.drawn));
                figures.cut_overhang(layout_box.size());
            }
            Kind::Border if settings.standing_flags().any(Standing::FRAMELESS) => {}
            Kind::Border => {
                let (inside, frame) = shape::border(settings, layout_box.size(), shared);
                (figures.fill, figures.stroke) = (inside.filter(|_| settings.fill.is_some()), frame);
            }
            Kind::Canvas
            | Kind::Grid
            | Kind::StackPanel
            | Kind::ScrollViewer
            | Kind::Panel
            | Kind::DockPanel
            | Kind::WrapPanel
            | Kind::UniformGrid => {
                let has_area = settings.fill.is_some() && layout_box.size().min_element() > 0.0;
                figures.fill = has_area.then(|| shared.rect(layout_box));
            }
            Kind::TextBlock => figures.fill = settings.text_background().map(|_| shared.rect(text_box(element))),
            Kind::Viewbox | Kind::UserControl => {}
        }
        if settings.clip_to_bounds() || kind == Kind::ScrollViewer {
            figures.cut_to(layout_box);
        }
        if kind == Kind::TextBlock {
            figures.cut = figures.cut.map(|cut| cut.transformed(DAffine2::from_translation(text_box(element).min)));
        }
        figures
    }

    fn outline(&mut self, element: Subject<'_>, line: Geometry) {
        self.fill = element.settings.fill.as_ref().map(|_| line.clone());
        self.line = (element.settings.hit_parts() != HitParts::Painted).then(|| line.clone());
        if element.settings.stroke().is_some() {
            self.stroke = stroked(element, &line, stroke_style(element.settings));
            self.pen_line = Some(line);
        }
    }

    fn cut_to(&mut self, rect: Rect) {
        self.cut = Some(self.cut.map_or(rect, |cut| cut_both(cut, rect)));
    }

    /// Cuts to 0 ≤ x ≤ `limit.x` and likewise in y, on the axes that are finite, if anything sticks out there.
    fn cut_overhang(&mut self, limit: DVec2) {
        let is_limited = limit.is_finite_mask();
        if !is_limited.any() {
            return;
        }
        let parts = || self.fill.iter().chain(&self.stroke);
        let Some(outer) = parts().filter_map(Geometry::outer_bounds).reduce(Rect::union) else { return };
        let open = outer.inflated(outer.size().max_element());
        let rect = Rect::from_corners(
            DVec2::select(is_limited, DVec2::ZERO, open.min),
            DVec2::select(is_limited, limit, open.max),
        );
        let allowed = rect.inflated(OVERHANG * rect.size().max_element());
        if !allowed.contains_rect(outer)
            && parts().filter_map(Geometry::bounds).any(|tight| !allowed.contains_rect(tight))
        {
            self.cut_to(rect);
        }
    }
}

fn stroked(element: Subject<'_>, line: &Geometry, mut style: StrokeStyle) -> Option<Geometry> {
    let space = DAffine2::from_mat2(element.pen_space.filter(|_| style.thickness > 0.0)?);
    let back = invert(space)?;
    if let Some(scale) = even_scale(space.matrix2) {
        style.thickness /= scale;
        return Some(line.stroked(&style));
    }
    let shared = element.shared;
    Some(shared.transformed(&shared.transformed(line, space).stroked(&style), back))
}
