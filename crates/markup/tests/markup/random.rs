//! Seeded scenes that have every property on every kind.

use std::sync::Arc;

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use silverpoint_geometry::{ArcSize, Combine, FillRule, LineCap, LineJoin, StrokeStyle, SweepDirection};
use silverpoint_scene::backend::Setting;
use silverpoint_scene::*;

#[rustfmt::skip]
const KINDS: [Kind; 18] = [
    Kind::Canvas, Kind::Rectangle, Kind::Ellipse, Kind::Line, Kind::Polyline, Kind::Polygon, Kind::Path, Kind::TextBlock,
    Kind::Image, Kind::Grid, Kind::StackPanel, Kind::Border, Kind::Viewbox, Kind::UserControl, Kind::ScrollViewer,
    Kind::DockPanel, Kind::WrapPanel, Kind::UniformGrid,
];

#[rustfmt::skip]
const AWKWARD: [&str; 20] = [
    "", " ", "a", "{", "}", "{}", "{x:Null}", "{sp:Text a}", "<&>", "\"'", "\n", "\r\n", "\t", "\0", "\u{1B}", "\u{FFFF}",
    "%41", "é東🎈", "#", "]]>",
];

pub(crate) struct Random {
    rng: Rng,
    names: usize,
    /// For elements to share.
    geometries: Vec<Geometry>,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), names: 0, geometries: Vec::new() }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn list<T>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|_| item(self)).collect()
    }

    fn maybe<T>(&mut self, item: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.bool().then(|| item(self))
    }

    fn length(&mut self) -> f64 {
        let any = self.rng.f64() * 100.0;
        self.pick(&[any, any, any.round(), 0.0, 1.0, any * 1e-9])
    }

    fn number(&mut self) -> f64 {
        // Adding zero turns -0 into 0, as saving does.
        self.length() * self.pick(&[1.0, -1.0]) + 0.0
    }

    fn point(&mut self) -> DVec2 {
        DVec2::new(self.number(), self.number())
    }

    /// In 64ths, since XAML's `x,y,width,height` can move a far side by its last bit.
    fn rect(&mut self) -> Rect {
        let [x, y, width, height] = [(); 4].map(|()| f64::from(self.rng.i32(-999..999)) / 64.0);
        Rect::new(x, y, width, height)
    }

    fn matrix(&mut self) -> DAffine2 {
        DAffine2::from_cols(self.point(), self.point(), self.point())
    }

    fn color(&mut self) -> Color {
        let any = Color::hex(self.rng.u32(..)).with_alpha(self.rng.u8(..));
        self.pick(&[any, any, Color::BLACK])
    }

    fn string(&mut self) -> String {
        self.list(3, |random| random.pick(&AWKWARD)).concat()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("{}n{}{}", self.string(), { self.names }, self.string())
    }

    fn cap(&mut self) -> LineCap {
        self.pick(&[LineCap::Flat, LineCap::Square, LineCap::Round, LineCap::Triangle])
    }

    fn join(&mut self) -> LineJoin {
        self.pick(&[LineJoin::Miter, LineJoin::MiterOrBevel, LineJoin::Bevel, LineJoin::Round])
    }

    fn stretch(&mut self) -> Stretch {
        self.pick(&[Stretch::None, Stretch::Fill, Stretch::Uniform, Stretch::UniformToFill])
    }

    fn figures(&mut self) -> Geometry {
        let mut builder = Geometry::builder();
        for _ in 0..self.rng.usize(..24) {
            let (a, b, c) = (self.point(), self.point(), self.point());
            match self.rng.u8(..30) {
                0 => builder.move_to_unfilled(a),
                1..4 => builder.move_to(a),
                4..7 => builder.close(),
                7..12 => builder.quad_to(a, b),
                12..17 => builder.cubic_to(a, b, c),
                17..22 => builder.arc_to(
                    a,
                    b.x,
                    self.pick(&[ArcSize::Small, ArcSize::Large]),
                    self.pick(&[SweepDirection::Clockwise, SweepDirection::Counterclockwise]),
                    c,
                ),
                _ => builder.line_to(a),
            };
        }
        builder.build()
    }

    fn geometry(&mut self, depth: u8) -> Geometry {
        let rule = self.pick(&[FillRule::EvenOdd, FillRule::EvenOdd, FillRule::Nonzero]);
        let geometry = match self.rng.u8(..if depth == 0 { 8 } else { 11 }) {
            0 if !self.geometries.is_empty() => {
                return self.geometries[self.rng.usize(..self.geometries.len())].clone();
            }
            1 => Geometry::rounded_rect(self.rect(), self.point()),
            2 => Geometry::ellipse(self.point(), self.point()),
            3 => Geometry::line(self.point(), self.point()),
            4 => Geometry::polygon(self.list(5, Self::point)),
            5 => Geometry::polyline(self.list(5, Self::point)),
            8 => Geometry::group([Geometry::rect(self.rect()), self.geometry(depth - 1)], rule),
            9 => Geometry::combine(
                &self.geometry(depth - 1),
                &self.geometry(depth - 1),
                self.pick(&[Combine::Union, Combine::Intersect, Combine::Xor, Combine::Exclude]),
            ),
            10 => {
                let mut style =
                    StrokeStyle::new(self.length()).with_join(self.join()).with_dashes(self.list(2, Self::length));
                (style.start_cap, style.end_cap, style.dash_cap) = (self.cap(), self.cap(), self.cap());
                (style.miter_limit, style.dash_offset) = (self.number(), self.number());
                self.geometry(depth - 1).stroked(&style).transformed(self.matrix())
            }
            _ => self.figures(),
        };
        self.geometries.push(geometry.with_fill_rule(rule));
        self.geometries[self.geometries.len() - 1].clone()
    }

    fn transform(&mut self) -> Transform {
        let (a, b, center, degrees) = (self.point(), self.point(), self.point(), self.number());
        match self.rng.u8(..7) {
            0 => Transform::Translate(a),
            1 => Transform::Rotate { degrees, center },
            2 => Transform::Scale { scale: a, center },
            3 => Transform::Skew { degrees: a, center },
            4 => Transform::Matrix(self.matrix()),
            5 => Transform::Composite {
                scale: a,
                skew_degrees: b,
                rotation_degrees: degrees,
                center,
                translation: self.point(),
            },
            _ => Transform::Group(self.list(3, Self::transform)),
        }
    }

    fn bitmap(&mut self) -> Bitmap {
        Bitmap::from_rgba(2, 1, (0..8).map(|_| self.rng.u8(..)).collect()).unwrap()
    }

    fn brush(&mut self) -> Brush {
        let (mapping, opacity) = (self.pick(&[Mapping::Relative, Mapping::Absolute]), self.rng.f64());
        let mut gradient = match self.rng.u8(..9) {
            0..3 => return self.color().into(),
            3 => return Brush::Solid { color: self.color(), opacity: self.rng.f32() },
            4 => Gradient::linear(self.point(), self.point()),
            5 => {
                Gradient::new(GradientShape::Radial { center: self.point(), radii: self.point(), origin: self.point() })
            }
            choice => {
                let mut tile = if choice == 6 {
                    TileBrush::new(Drawing::new(Element::ellipse(3.0, 4.0).fill(self.brush()), self.rect()).unwrap())
                } else {
                    TileBrush::new(self.bitmap())
                };
                (tile.source_rect, tile.viewport, tile.mapping, tile.stretch) =
                    (self.maybe(Self::rect), self.rect(), mapping, self.stretch());
                (tile.alignment, tile.opacity) = (self.maybe(Self::point).unwrap_or(DVec2::Y), opacity);
                tile.mode =
                    self.pick(&[TileMode::None, TileMode::Tile, TileMode::FlipX, TileMode::FlipY, TileMode::FlipXY]);
                (tile.sampling, tile.relative_transform, tile.transform) =
                    (self.pick(&[Sampling::Smooth, Sampling::Pixelated]), self.matrix(), self.matrix());
                return tile.into();
            }
        };
        (gradient.stops, gradient.mapping, gradient.opacity) =
            (self.list(10, |random| (random.number(), random.color())), mapping, opacity);
        gradient.spread = self.pick(&[Spread::Pad, Spread::Reflect, Spread::Repeat]);
        gradient.outside_origin = self.pick(&[OutsideOrigin::Surround, OutsideOrigin::Cone]);
        gradient.origin_radius = self.pick(&[0.0, 0.3]);
        (gradient.relative_transform, gradient.transform) = (self.matrix(), self.matrix());
        gradient.into()
    }

    fn span(&mut self) -> Span {
        let mut span = Span::new(self.string());
        if self.rng.bool() {
            (span.fill, span.font_family, span.font_size) =
                (self.maybe(Self::brush), self.maybe(Self::string), self.maybe(Self::length));
            (span.font_weight, span.font_style) = (
                self.pick(&[None, Some(400), Some(123)]),
                self.pick(&[None, Some(FontStyle::Normal), Some(FontStyle::Italic)]),
            );
            span.text_decoration = self.pick(&[None, Some(TextDecoration::None), Some(TextDecoration::Underline)]);
        }
        span
    }

    fn easing(&mut self) -> Easing {
        let (a, b, first, second) = (self.number(), self.number(), self.point(), self.point());
        let (elastic, bounce) =
            (Curve::Elastic { oscillations: a, springiness: b }, Curve::Bounce { bounces: a, bounciness: b });
        let curve = self.pick(&[
            Curve::Power(a),
            Curve::Sine,
            Curve::Circle,
            Curve::Exponential(a),
            Curve::Back(a),
            elastic,
            bounce,
        ]);
        self.pick(&[
            Easing::Linear,
            Easing::Discrete,
            Easing::Spline(first, second),
            Easing::In(curve),
            Easing::Out(curve),
            Easing::InOut(curve),
        ])
    }

    fn timing(&mut self) -> Timing {
        let (mut timing, amount) = (Timing::default(), self.length() * self.pick(&[1.0, 1e4]));
        (timing.delay, timing.speed, timing.auto_reverse) = (self.number(), self.length() + 0.1, self.rng.bool());
        timing.seconds = self.pick(&[None, Some(amount), Some(f64::INFINITY)]);
        timing.repeat = self.pick(&[Repeat::Times(amount), Repeat::Seconds(amount), Repeat::Forever]);
        timing.fill = self.pick(&[FillBehavior::HoldEnd, FillBehavior::Stop, FillBehavior::Keep]);
        timing
    }

    fn animation(&mut self) -> Animation {
        use {Channel as C, Field as F};
        let slot = self.pick(&[BrushSlot::Fill, BrushSlot::Stroke, BrushSlot::OpacityMask]);
        let part = self.pick(&[
            Part::Transform(vec![]),
            Part::Transform(vec![1, 0]),
            Part::Brush(slot),
            Part::Stop(slot, 2),
            Part::Geometry,
            Part::Clip,
            Part::Effect,
        ]);
        #[rustfmt::skip]
        let field = self.pick(&[
            F::X, F::Y, F::Angle, F::AngleX, F::AngleY, F::ScaleX, F::ScaleY, F::Center, F::CenterX, F::CenterY, F::Matrix, F::Color,
            F::Opacity, F::Offset, F::StartPoint, F::EndPoint, F::GradientOrigin, F::RadiusX, F::RadiusY, F::Radius,
        ]);
        #[rustfmt::skip]
        let own = self.pick(&[
            C::Position, C::Left, C::Top, C::Rotation, C::Scale, C::Width, C::Height, C::Opacity, C::Visibility, C::ZIndex, C::StrokeThickness,
            C::DashOffset, C::FontSize, C::RadiusX, C::RadiusY, C::TransformOrigin, C::ScrollOffset, C::Transform,
        ]);
        let values: [fn(&mut Self) -> Value; 4] =
            [|r| r.number().into(), |r| r.point().into(), |r| r.color().into(), |r| r.matrix().into()];
        let (value, mut animation) =
            (self.pick(&values), Animation::new(self.pick(&[own, C::Part(part, field)])).easing(self.easing()));
        (animation.from, animation.to, animation.by, animation.timing) =
            (self.maybe(value), self.maybe(value), self.maybe(value), self.timing());
        animation.target = self.maybe(Self::string).map_or(Target::Owner, Target::Named);
        (0..self.rng.usize(..3))
            .fold(animation, |animation, _| animation.key_frame(self.length(), value(self), self.easing()))
    }

    fn storyboard(&mut self, depth: usize) -> Storyboard {
        let mut storyboard = Storyboard::new(self.list(3, Self::animation));
        (storyboard.name, storyboard.timing) = (self.maybe(Self::name), self.timing());
        storyboard.storyboards = self.list(depth, |random| random.storyboard(depth - 1));
        storyboard
    }

    fn tracks(&mut self) -> Vec<Track> {
        self.list(3, |random| {
            let length = random.length();
            let mut track = random.pick(&[Track::AUTO, Track::fixed(length), Track::star(length)]).min(random.length());
            track.max = random.maybe(Self::length);
            track
        })
    }

    /// A value for every property that code can set.
    #[rustfmt::skip]
    pub(crate) fn settings(&mut self) -> Vec<Setting> {
        use Setting as S;
        let aligns = [Align::Start, Align::Center, Align::End];
        let sides = |random: &mut Self| (random.length(), random.length(), random.length(), random.length()).into();
        let (radius, offset, color) = (self.length(), self.point(), self.color());
        let radii = [radius.into(), CornerRadius::Uniform(offset.abs()), CornerRadius::Each([radius, 1.0, 2.0, 3.0])];
        let cursors = [
            Cursor::Arrow, Cursor::Hand, Cursor::Text, Cursor::Crosshair, Cursor::Move, Cursor::Grab, Cursor::Grabbing, Cursor::ResizeHorizontal,
            Cursor::ResizeVertical, Cursor::ResizeFalling, Cursor::ResizeRising, Cursor::Wait, Cursor::NotAllowed, Cursor::Hidden,
        ];
        let mut storyboards = [self.storyboard(1), self.storyboard(0)];
        storyboards[1].begins_on_load = self.rng.bool();
        let non_empty = |tracks: Vec<Track>| Some(Arc::from(tracks)).filter(|tracks: &Arc<[Track]>| !tracks.is_empty());
        vec![
            S::Position(self.point()), S::Rotation(self.number()), S::Scale(self.point()), S::ZIndex(self.rng.i32(..)),
            S::Geometry(Some(self.geometry(2))), S::Fill(self.maybe(Self::brush)), S::Width(Some(self.length())),
            S::Height(Some(self.length())), S::MinWidth(self.length()), S::MinHeight(self.length()), S::MaxWidth(Some(self.length())),
            S::MaxHeight(Some(self.length())), S::Margin((self.number(), self.number()).into()), S::Padding(sides(self)),
            S::HorizontalAlignment(self.pick(&aligns)), S::VerticalAlignment(self.pick(&aligns)), S::TransformOrigin(self.point()),
            S::ClipToBounds(true), S::Opacity(self.number()), S::MaskMode(MaskMode::Luminance),
            S::Effect(Some(self.pick(&[Effect::Blur { radius }, Effect::DropShadow { offset, radius, color }]))),
            S::Visibility(self.pick(&[Visibility::Collapsed, Visibility::Hidden])), S::HitTestable(false), S::Enabled(false),
            S::Layers(Some(Layers::from_bits(self.rng.u32(..)))), S::HitStrokeThickness(self.length()), S::DashGaps(DashGaps::Hit),
            S::StrokeThickness(self.length() + 0.1), S::StrokeUnits(StrokeUnits::Host), S::StartCap(self.cap()), S::EndCap(self.cap()),
            S::DashCap(self.cap()), S::LineJoin(self.join()), S::MiterLimit(self.number()), S::DashOffset(self.number()),
            S::Stretch(Some(self.stretch())), S::StretchDirection(self.pick(&[StretchDirection::UpOnly, StretchDirection::DownOnly])),
            S::CornerRadius(self.pick(&radii)), S::BorderThickness(sides(self)), S::FontSize(self.length()), S::FontWeight(self.rng.u16(1..20) * 50),
            S::FontStyle(FontStyle::Italic), S::TextDecoration(self.pick(&[TextDecoration::Underline, TextDecoration::Strikethrough])),
            S::TextWrapping(TextWrapping::Wrap),
            S::TextAlignment(self.pick(&[TextAlignment::Left, TextAlignment::Center, TextAlignment::Right, TextAlignment::Justify])),
            S::LineHeight(Some(self.length())), S::SourceRect(Some(self.rect())), S::Sampling(Sampling::Pixelated),
            S::AlphaThreshold(self.rng.u8(..)), S::Row(self.rng.u32(..)), S::Column(3), S::RowSpan(0), S::ColumnSpan(self.rng.u32(..)),
            S::Orientation(Orientation::Horizontal), S::Spacing(self.length()), S::ScrollAxes(self.pick(&[ScrollAxes::Horizontal, ScrollAxes::Both])),
            S::ScrollOffset(self.point()), S::Cursor(Some(self.pick(&cursors))), S::Focusable(true), S::TabIndex(self.rng.i32(..)),
            S::NameScope(true),
            S::BlendMode(self.pick(&[BlendMode::Additive, BlendMode::ColorBurn, BlendMode::Luminosity])), S::Isolated(true),
            S::EdgeMode(self.pick(&[EdgeMode::Smooth, EdgeMode::Crisp])), S::Tint(self.color()),
            S::HitParts(self.pick(&[HitParts::Fill, HitParts::Stroke, HitParts::Both])),
            S::TextAnchor(Some(self.pick(&[TextAnchor::Baseline, TextAnchor::Top, TextAnchor::Middle, TextAnchor::Bottom])(self.point()))),
            S::Pivot(Some(self.point())), S::Dock(self.pick(&[Dock::Top, Dock::Right, Dock::Bottom])), S::LastChildFill(false),
            S::ItemWidth(Some(self.length())), S::ItemHeight(Some(self.length())), S::ColumnCount(self.rng.u32(..)), S::RowCount(2),
            S::TextTrimming(self.pick(&[TextTrimming::Character, TextTrimming::Word])),
            S::Name(Some(self.name().into())), S::Transform(Some(self.transform().into())), S::Clip(Some(self.geometry(2))),
            S::OpacityMask(Some(self.brush())), S::HitShape(Some(self.geometry(1))), S::Stroke(Some(self.brush())),
            S::Dashes(Some([self.length(), 1.0].into())), S::Text(Some(self.list(3, Self::span).into_iter().collect())),
            S::FontFamily(Some(self.name().into())), S::Bitmap(Some(self.bitmap())), S::Rows(non_empty(self.tracks())),
            S::Columns(non_empty(self.tracks())), S::Storyboards(Some(storyboards.into())),
            S::LayoutTransform(Some(self.transform().into())), S::TextBackground(Some(self.brush())),
            S::Style(Some(Style::new().opacity(self.number()).min_width(self.length()))),
            S::Artwork(Some(backend::Artwork { inherited_fill: self.pick(&[None, Some(0.3)]), inherited_stroke: Some(1.0) })),
            S::Attributes(Some(Arc::new([self.string(), "key".to_owned()].map(|key| (key, backend::Attribute::plain(&self.string()))).into_iter().collect()))),
        ]
    }

    pub(crate) fn element(&mut self, depth: usize) -> Element {
        let (kind, share) = (self.pick(&KINDS), self.rng.f64());
        let mut settings: Vec<_> = self.settings().into_iter().filter(|_| self.rng.f64() < share).collect();
        // A styled line with no ends loads as one of no length, as its style might have given it some.
        settings.retain(|setting| kind != Kind::Line || !matches!(setting, Setting::Style(_)));
        let children = self.list(if kind.is_container() { depth } else { 0 }, |random| random.element(depth - 1));
        settings.into_iter().fold(Element::new(kind), Element::with).children(children)
    }
}
