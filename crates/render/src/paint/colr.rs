//! Rasterises the glyphs of a font's COLR table, whose version 1 has gradients, clips and blend modes.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::Bitmap;
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::types::BoundingBox;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Point, RadialGradient, Shader, SpreadMode, SweepGradient, Transform,
};

/// A glyph is cut off this many times its size from its origin, whatever its font claims.
const MAX_EMS: f64 = 2.0;
/// The stops that stand for one turn of a sweep gradient.
const SWEEP_STOPS: u16 = 360;

/// A colour glyph at `size` pixels, with the box that it fills at a font size of one.
pub(super) fn picture(font: &FontRef<'_>, location: LocationRef<'_>, glyph: u16, size: f32) -> Option<(Bitmap, Rect)> {
    let mut recorder = Recorder { font, location, transforms: Vec::new(), steps: Vec::new() };
    let scale = Size::new(size).linear_scale(font.metrics(Size::unscaled(), location).units_per_em);
    recorder.transforms.push(Transform::from_scale(scale, -scale));
    font.color_glyphs().get(glyph.into())?.paint(location, &mut recorder).ok()?;

    let limit = Rect::default().inflated(MAX_EMS * f64::from(size));
    // One that paints nothing still has a picture, or its plain outline would be drawn instead.
    let bounds = painted_bounds(&recorder.steps).and_then(|bounds| bounds.intersection(limit)).unwrap_or_default();
    // A transparent rim lets the picture's edges fade as those inside it do.
    let bounds = Rect { min: bounds.min.floor(), max: bounds.max.ceil() }.inflated(1.0);
    let pixels = play(recorder.steps, bounds)?;
    let (width, height, mut rgba) = (pixels.width(), pixels.height(), pixels.take());
    crate::picture::unpremultiply(&mut rgba);
    let unit = Rect { min: bounds.min / f64::from(size), max: bounds.max / f64::from(size) };
    Some((Bitmap::from_rgba(width, height, rgba).ok()?, unit))
}

/// One step of painting a glyph, in pixels from its origin.
enum Step {
    /// `None` hides everything.
    Clip(Option<Path>),
    EndClip,
    Fill(Shader<'static>),
    Layer(BlendMode),
    EndLayer,
}

/// A box round all that is filled. A fill outside every clip has no end, and adds nothing.
fn painted_bounds(steps: &[Step]) -> Option<Rect> {
    let (mut clips, mut painted) = (Vec::<Option<Rect>>::new(), None::<Rect>);
    for step in steps {
        match step {
            Step::Clip(path) => {
                let own = path.as_ref().map(Path::bounds);
                let own =
                    own.map(|own| Rect::new(own.x().into(), own.y().into(), own.width().into(), own.height().into()));
                clips.push(clips.last().map_or(own, |&outer| outer?.intersection(own?)));
            }
            Step::EndClip => _ = clips.pop(),
            Step::Fill(_) => {
                if let Some(&Some(clip)) = clips.last() {
                    painted = Some(painted.map_or(clip, |painted| painted.union(clip)));
                }
            }
            Step::Layer(_) | Step::EndLayer => {}
        }
    }
    painted
}

fn play(steps: Vec<Step>, bounds: Rect) -> Option<Pixmap> {
    let ([width, height], DVec2 { x, y }) = (bounds.size().as_uvec2().to_array(), bounds.min);
    let to_pixmap = Transform::from_translate(-x as f32, -y as f32);
    let whole = tiny_skia::Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)?;
    let (mut layers, mut clips) = (vec![(Pixmap::new(width, height)?, BlendMode::SourceOver)], Vec::<Mask>::new());
    for step in steps {
        match step {
            Step::Clip(path) => {
                let mut mask = Mask::new(width, height)?;
                if let Some(path) = &path {
                    mask.fill_path(path, FillRule::Winding, true, to_pixmap);
                }
                for (inner, outer) in mask.data_mut().iter_mut().zip(clips.last().map_or(&[][..], Mask::data)) {
                    *inner = ((u16::from(*inner) * u16::from(*outer) + 127) / 255) as u8;
                }
                clips.push(mask);
            }
            Step::EndClip => _ = clips.pop(),
            Step::Fill(shader) => {
                let paint = Paint { shader, anti_alias: false, ..Paint::default() };
                layers.last_mut()?.0.fill_rect(whole, &paint, to_pixmap, clips.last());
            }
            Step::Layer(mode) => layers.push((Pixmap::new(width, height)?, mode)),
            Step::EndLayer => {
                let (layer, blend_mode) = layers.pop()?;
                let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
                layers.last_mut()?.0.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }
    Some(layers.into_iter().next()?.0)
}

/// Takes down the steps first, since the size of the picture follows from them.
struct Recorder<'a> {
    font: &'a FontRef<'a>,
    location: LocationRef<'a>,
    transforms: Vec<Transform>,
    steps: Vec<Step>,
}

impl Recorder<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// An index that the palette lacks stands for the colour of the text. One picture serves all text, so it is black.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let palettes = self.font.color_palettes();
        let known = palettes.get(0).and_then(|palette| palette.colors().get(usize::from(index)).copied());
        let mut color = known.map_or(Color::BLACK, |it| Color::from_rgba8(it.red, it.green, it.blue, it.alpha));
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let point = |point: skrifa::raw::types::Point<f32>| Point::from_xy(point.x, point.y);
        let stop = |stop: &ColorStop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha));
        let (stops, transform) = (|stops: &[ColorStop]| stops.iter().map(stop).collect(), self.transform());
        match brush {
            Brush::Solid { palette_index, alpha } => Some(Shader::SolidColor(self.color(palette_index, alpha))),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, mode) = (stops(color_stops), spread(extend));
                RadialGradient::new(point(c0), r0.max(0.0), point(c1), r1.max(0.0), stops, mode, transform)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // tiny-skia's own angles are right only for some sweeps, so it is given one whole turn.
                let stops = (0..=SWEEP_STOPS).map(|stop| {
                    let turn = f32::from(stop) / f32::from(SWEEP_STOPS);
                    let offset = (360.0 * turn - start_angle) / (end_angle - start_angle);
                    Some(GradientStop::new(turn, self.color_at(color_stops, extend, offset)?))
                });
                let mirrored = transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                SweepGradient::new(Point::zero(), 0.0, 360.0, stops.collect::<Option<_>>()?, SpreadMode::Pad, mirrored)
            }
        }
    }

    fn color_at(&self, stops: &[ColorStop], extend: Extend, offset: f32) -> Option<Color> {
        let offset = match spread(extend) {
            SpreadMode::Pad => offset,
            SpreadMode::Repeat => offset.rem_euclid(1.0),
            SpreadMode::Reflect => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
        };
        let next = stops.partition_point(|stop| stop.offset <= offset);
        let (before, after) = (stops.get(next.saturating_sub(1))?, stops.get(next).or(stops.last())?);
        let span = after.offset - before.offset;
        let [from, to] = [before, after].map(|stop| self.color(stop.palette_index, stop.alpha));
        let [from, to] = [from, to].map(|it| glam::Vec4::new(it.red(), it.green(), it.blue(), it.alpha()));
        let mixed = from.lerp(to, if span > 0.0 { (offset - before.offset) / span } else { 0.0 });
        let [red, green, blue, alpha] = mixed.to_array().map(|channel| channel.clamp(0.0, 1.0));
        Color::from_rgba(red, green, blue, alpha)
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, skrifa::color::Transform { xx, yx, xy, yy, dx, dy }: skrifa::color::Transform) {
        self.transforms.push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let (mut pen, outline) = (Pen::default(), self.font.outline_glyphs().get(glyph));
        let drawn = outline.and_then(|outline| outline.draw((Size::unscaled(), self.location), &mut pen).ok());
        self.steps.push(Step::Clip(drawn.and_then(|_| pen.0.finish()?.transform(self.transform()))));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let path = tiny_skia::Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect);
        self.steps.push(Step::Clip(path.and_then(|path| path.transform(self.transform()))));
    }

    fn pop_clip(&mut self) {
        self.steps.push(Step::EndClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if let Some(shader) = self.shader(brush) {
            self.steps.push(Step::Fill(shader));
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.steps.push(Step::Layer(blend_mode(mode)));
    }

    fn pop_layer(&mut self) {
        self.steps.push(Step::EndLayer);
    }
}

#[derive(Default)]
struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, control_y, x, y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.cubic_to(first_x, first_y, second_x, second_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn spread(extend: Extend) -> SpreadMode {
    match extend {
        Extend::Repeat => SpreadMode::Repeat,
        Extend::Reflect => SpreadMode::Reflect,
        _ => SpreadMode::Pad,
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}
