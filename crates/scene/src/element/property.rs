//! The one table of properties, from which the builder, the editor and the reader get their methods.

use super::{Attributes, Dirty, Dresser, Element, Layer, Settings, SharedPanel, SharedRasterizer, Standing, Trigger};
use rows::*;

/// `inline` properties are fields of every element; the others take room only where they are set.
/// `plain` ones are `Copy` and have a default, and `optional` ones are unset by default.
/// A row is `Variant method(argument type): stored type`, then what a change to it invalidates.
macro_rules! properties {
    (
        inline { $($(#[$im:meta])* $I:ident $i:ident($ia:ty): $it:ty => $($id:ident)|+;)* }
        inline_optional { $($(#[$jm:meta])* $J:ident $j:ident: $jt:ty => $($jd:ident)|+;)* }
        plain { $($(#[$pm:meta])* $P:ident $p:ident($pa:ty): $pt:ty = $pv:expr => $($pd:ident)|+;)* }
        optional { $($(#[$om:meta])* $O:ident $o:ident($oa:ty): $ot:ty as $or:ty = $oc:expr => $($od:ident)|+;)* }
        internal { $($(#[$xm:meta])* $X:ident $x:ident: $xt:ty as $xr:ty => $($xd:ident)|+;)* }
    ) => {
        /// A property, without a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[allow(missing_docs, reason = "each is documented on its setter")]
        pub enum Property { $($I,)* $($J,)* $($P,)* $($O,)* $($X,)* }

        /// A property with its value.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "each is documented on its setter")]
        pub enum Setting { $($I($it),)* $($J(Option<$jt>),)* $($P($pt),)* $($O(Option<$ot>),)* $($X(Option<$xt>),)* }

        impl Property {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$I,)* $(Self::$J,)* $(Self::$P,)* $(Self::$O,)* $(Self::$X,)*];
            pub(crate) const INLINE: &[Self] = &[$(Self::$I,)* $(Self::$J,)*];
            /// One bit for each property whose value is a few numbers, and so is quick to compare.
            pub(crate) const PLAIN: u128 = $(Self::$P.bit())|*;

            /// Its bit in a mask of properties.
            #[inline]
            pub(crate) const fn bit(self) -> u128 {
                const COUNT: usize = [$(Property::$I,)* $(Property::$J,)* $(Property::$P,)* $(Property::$O,)* $(Property::$X,)*].len();
                const { assert!(COUNT <= u128::BITS as usize, "the properties no longer fit their mask") };
                1 << self as u32
            }

            /// The name of its setter.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$I => stringify!($i),)* $(Self::$J => stringify!($j),)* $(Self::$P => stringify!($p),)*
                    $(Self::$O => stringify!($o),)* $(Self::$X => stringify!($x),)*
                }
            }

            /// The value that it has until it is set.
            pub fn default_setting(self) -> Setting {
                match self {
                    $(Self::$I => Setting::$I(Settings::new(Kind::Canvas).$i),)* $(Self::$J => Setting::$J(None),)*
                    $(Self::$P => Setting::$P($pv),)* $(Self::$O => Setting::$O(None),)* $(Self::$X => Setting::$X(None),)*
                }
            }

            #[inline]
            pub(crate) fn invalidates(self) -> Dirty {
                match self {
                    $(Self::$I => $(Dirty::$id)|+,)* $(Self::$J => $(Dirty::$jd)|+,)* $(Self::$P => $(Dirty::$pd)|+,)*
                    $(Self::$O => $(Dirty::$od)|+,)* $(Self::$X => $(Dirty::$xd)|+,)*
                }
            }
        }

        impl Setting {
            pub(crate) fn value(&self) -> &dyn std::fmt::Debug {
                match self {
                    $(Self::$I(value) => value,)* $(Self::$J(value) => value,)* $(Self::$P(value) => value,)*
                    $(Self::$O(value) => value,)* $(Self::$X(value) => value,)*
                }
            }

            /// The property that it sets.
            #[inline]
            pub fn property(&self) -> Property {
                match self {
                    $(Self::$I(_) => Property::$I,)* $(Self::$J(_) => Property::$J,)* $(Self::$P(_) => Property::$P,)*
                    $(Self::$O(_) => Property::$O,)* $(Self::$X(_) => Property::$X,)*
                }
            }
        }

        impl Settings {
            pub(crate) fn get(&self, property: Property) -> Setting {
                match property {
                    $(Property::$I => Setting::$I(self.$i),)*
                    $(Property::$J => Setting::$J(self.$j.clone()),)*
                    _ => self.sparse(property).cloned().unwrap_or_else(|| property.default_setting()),
                }
            }

            /// Stores `setting` and returns the one before; `None` if they are equal.
            #[inline(always)]
            pub(crate) fn replace(&mut self, setting: Setting) -> Option<Setting> {
                match setting {
                    $(Setting::$I(new) => (new != self.$i).then(|| Setting::$I(std::mem::replace(&mut self.$i, new))),)*
                    $(Setting::$J(new) => (new != self.$j).then(|| Setting::$J(std::mem::replace(&mut self.$j, new))),)*
                    _ => self.replace_sparse(setting),
                }
            }

            $(#[inline] pub(crate) fn $p(&self) -> $pt {
                if let Some(Setting::$P(value)) = self.sparse(Property::$P) { *value } else { $pv }
            })*
            $(#[inline] pub(crate) fn $o(&self) -> Option<&$or> {
                if let Some(Setting::$O(Some(value))) = self.sparse(Property::$O) { Some(value) } else { None }
            })*
            $(#[inline] pub(crate) fn $x(&self) -> Option<&$xr> {
                if let Some(Setting::$X(Some(value))) = self.sparse(Property::$X) { Some(value) } else { None }
            })*
        }

        /// Properties. A value that is not finite or is out of range is reported when the element is added.
        #[allow(clippy::useless_conversion, reason = "only some rows convert")]
        impl Element {
            $($(#[$im])* #[inline] pub fn $i(self, value: $ia) -> Self { self.with_inline(value.into(), Setting::$I, |all| &mut all.$i) })*
            $($(#[$jm])* #[inline] pub fn $j(self, value: impl Into<Option<$jt>>) -> Self { self.with(Setting::$J(value.into())) })*
            $($(#[$pm])* pub fn $p(self, value: $pa) -> Self { self.with(Setting::$P(value.into())) })*
            $($(#[$om])* pub fn $o(self, value: $oa) -> Self { self.with(Setting::$O($oc(value))) })*
        }

        /// Properties. A value that is not finite or is out of range is reported when the style is used. One that says
        /// what an element is, such as its name, has no effect.
        #[allow(clippy::useless_conversion, reason = "only some rows convert")]
        impl Style {
            $(#[doc = concat!("As [`Element::", stringify!($i), "`].")] pub fn $i(self, value: $ia) -> Self { self.with(Setting::$I(value.into())) })*
            $(#[doc = concat!("As [`Element::", stringify!($j), "`].")] pub fn $j(self, value: impl Into<Option<$jt>>) -> Self { self.with(Setting::$J(value.into())) })*
            $(#[doc = concat!("As [`Element::", stringify!($p), "`].")] pub fn $p(self, value: $pa) -> Self { self.with(Setting::$P(value.into())) })*
            $(#[doc = concat!("As [`Element::", stringify!($o), "`].")] pub fn $o(self, value: $oa) -> Self { self.with(Setting::$O($oc(value))) })*
        }
    };
}

property_table!(properties);

/// What the rows name, for wherever the table is expanded.
pub(crate) mod rows {
    pub(crate) use std::sync::Arc;

    pub(crate) use glam::DVec2;
    pub(crate) use silverpoint_geometry::{Geometry, LineCap, LineJoin, Rect};

    pub(crate) use crate::element::Style;
    pub(crate) use crate::text::{FontStyle, Text, TextAlignment, TextDecoration, TextTrimming, TextWrapping};
    pub(crate) use crate::value::*;

    pub(crate) fn shared_text(text: impl AsRef<str>) -> Option<Arc<str>> {
        Some(text.as_ref()).filter(|text| !text.is_empty()).map(Arc::from)
    }

    pub(crate) fn shared_list<T>(items: impl IntoIterator<Item = T>) -> Option<Arc<[T]>> {
        Some(items.into_iter().collect()).filter(|list: &Arc<[T]>| !list.is_empty())
    }

    pub(crate) fn shared_transform(transform: impl Into<Transform>) -> Option<Arc<Transform>> {
        Some(transform.into())
            .filter(|transform| *transform != Transform::Matrix(glam::DAffine2::IDENTITY))
            .map(Arc::new)
    }
}

/// Hands every row to the macro `$generate`.
#[rustfmt::skip]
macro_rules! property_table { ($generate:ident) => { $generate! {
    inline {
        /// Where a canvas puts the element's origin. Other panels, and the root, ignore it.
        #[doc(alias = "Canvas.Left", alias = "Canvas.Top")]
        Position position(impl Into<DVec2>): DVec2 => PLACE;
        /// The clockwise turn about the transform origin, applied after `transform` and `scale`.
        Rotation rotation_degrees(f64): f64 => PLACE | LINEAR;
        /// The factor on each axis about the transform origin, applied after `transform`. It scales the stroke too.
        Scale scale(impl Into<DVec2>): DVec2 => PLACE | LINEAR;
        /// The rank among siblings: higher is in front, and of two equals the later one. Default 0.
        #[doc(alias = "Canvas.ZIndex")]
        ZIndex z_index(i32): i32 => ORDER;
    }
    inline_optional {
        /// The outline that a path, line, polyline or polygon shows, in local coordinates.
        #[doc(alias = "Data", alias = "Points")]
        Geometry geometry: Geometry => SIZE;
        /// What paints a shape's interior, a panel's background or a text's glyphs. Without one the area is not hit.
        #[doc(alias = "Background", alias = "Foreground")]
        Fill fill: Brush => PAINT;
    }
    plain {
        /// The width of the layout box; `None` leaves it to the layout.
        Width width(impl Into<Option<f64>>): Option<f64> = None => SIZE;
        /// The height of the layout box; `None` leaves it to the layout.
        Height height(impl Into<Option<f64>>): Option<f64> = None => SIZE;
        /// The least width, which wins over `width` and `max_width`.
        MinWidth min_width(f64): f64 = 0.0 => SIZE;
        /// The least height, which wins over `height` and `max_height`.
        MinHeight min_height(f64): f64 = 0.0 => SIZE;
        /// The greatest width, which wins over `width`.
        MaxWidth max_width(impl Into<Option<f64>>): Option<f64> = None => SIZE;
        /// The greatest height, which wins over `height`.
        MaxHeight max_height(impl Into<Option<f64>>): Option<f64> = None => SIZE;
        /// The room kept around the element.
        Margin margin(impl Into<Thickness>): Thickness = Thickness::ZERO => PLACE | LAYOUT;
        /// The room kept inside a border, scroll viewer or text block.
        Padding padding(impl Into<Thickness>): Thickness = Thickness::ZERO => SIZE;
        /// Where the element lies across the room that its panel gives it.
        HorizontalAlignment horizontal_alignment(Align): Align = Align::Stretch => LAYOUT;
        /// Where the element lies down the room that its panel gives it.
        VerticalAlignment vertical_alignment(Align): Align = Align::Stretch => LAYOUT;
        /// The point that rotation, scale and transform leave in place, in fractions of the actual size.
        #[doc(alias = "RenderTransformOrigin")]
        TransformOrigin transform_origin(impl Into<DVec2>): DVec2 = DVec2::ZERO => PLACE;
        /// Whether the element and its subtree are cut to its layout box.
        ClipToBounds clip_to_bounds(bool): bool = false => CLIP;
        /// Fades the element and its subtree as one. It counts as 0 below 0 and as 1 above 1, and never affects hits.
        Opacity opacity(f64): f64 = 1.0 => PAINT;
        /// What of the opacity mask counts.
        MaskMode mask_mode(MaskMode): MaskMode = MaskMode::Alpha => PAINT;
        /// A blur or a shadow.
        Effect effect(impl Into<Option<Effect>>): Option<Effect> = None => PAINT;
        /// Whether the element and its subtree are drawn and hit.
        Visibility visibility(Visibility): Visibility = Visibility::Visible => FLAGS | LAYOUT;
        /// Whether queries and the pointer find the element and its subtree. They are drawn either way.
        #[doc(alias = "IsHitTestVisible")]
        HitTestable hit_testable(bool): bool = true => FLAGS;
        /// Whether the element and its subtree take input and are found by queries. They are drawn either way.
        #[doc(alias = "IsEnabled")]
        Enabled enabled(bool): bool = true => FLAGS;
        /// The layers that the element is on; `None` for its parent's.
        Layers layers(impl Into<Option<Layers>>): Option<Layers> = None => FLAGS;
        /// A thickness for the stroke to hit with where that is more than it is drawn with, in the same units.
        HitStrokeThickness hit_stroke_thickness(f64): f64 = 0.0 => SHAPE;
        /// Whether the gaps of a dashed stroke hit.
        DashGaps dash_gaps(DashGaps): DashGaps = DashGaps::Miss => SHAPE;
        /// The width of a shape's stroke. Default 1.
        StrokeThickness stroke_thickness(f64): f64 = 1.0 => SIZE;
        /// The units of the stroke's thickness.
        StrokeUnits stroke_units(StrokeUnits): StrokeUnits = StrokeUnits::Local => SIZE | LINEAR;
        /// How the stroke of an open figure starts.
        StartCap start_cap(LineCap): LineCap = LineCap::Flat => SIZE;
        /// How the stroke of an open figure ends.
        EndCap end_cap(LineCap): LineCap = LineCap::Flat => SIZE;
        /// How each dash starts and ends.
        DashCap dash_cap(LineCap): LineCap = LineCap::Flat => SIZE;
        /// How the stroke turns corners.
        LineJoin line_join(LineJoin): LineJoin = LineJoin::Miter => SIZE;
        /// How far a miter may reach from its vertex, in half thicknesses. Default 10.
        MiterLimit miter_limit(f64): f64 = 10.0 => SIZE;
        /// How far into the dashes each figure starts, in thicknesses.
        DashOffset dash_offset(f64): f64 = 0.0 => SHAPE;
        /// How the content is scaled into the box. `None` is `Fill` for a rectangle or an ellipse, `Uniform` for an
        /// image or a viewbox, and no scaling for other shapes.
        Stretch stretch(impl Into<Option<Stretch>>): Option<Stretch> = None => SIZE;
        /// Which way a viewbox may scale.
        StretchDirection stretch_direction(StretchDirection): StretchDirection = StretchDirection::Both => SIZE;
        /// How the corners of a rectangle or a border are rounded.
        #[doc(alias = "RadiusX", alias = "RadiusY")]
        CornerRadius corner_radius(impl Into<CornerRadius>): CornerRadius = CornerRadius::Uniform(DVec2::ZERO) => SHAPE;
        /// The width of each side of a border.
        BorderThickness border_thickness(impl Into<Thickness>): Thickness = Thickness::ZERO => SIZE;
        /// The height of an em in local units. Default 11.
        FontSize font_size(f64): f64 = 11.0 => TEXT;
        /// From 100 (thin) through 400 (normal, the default) and 700 (bold) to 900.
        FontWeight font_weight(u16): u16 = 400 => TEXT;
        /// Upright or italic.
        FontStyle font_style(FontStyle): FontStyle = FontStyle::Normal => TEXT;
        /// A line under or through the text.
        TextDecoration text_decoration(TextDecoration): TextDecoration = TextDecoration::None => TEXT;
        /// Whether lines break to fit the width.
        TextWrapping text_wrapping(TextWrapping): TextWrapping = TextWrapping::NoWrap => TEXT;
        /// Where each line lies across the box.
        TextAlignment text_alignment(TextAlignment): TextAlignment = TextAlignment::Start => TEXT;
        /// The distance between baselines; `None` for the font's own.
        LineHeight line_height(impl Into<Option<f64>>): Option<f64> = None => TEXT;
        /// The part of its bitmap that an image shows, in pixels, as for one frame of a sprite sheet.
        SourceRect source_rect(impl Into<Option<Rect>>): Option<Rect> = None => SIZE;
        /// How an image's pixels are scaled.
        Sampling sampling(Sampling): Sampling = Sampling::Smooth => PAINT;
        /// The least alpha at which a pixel of an image hits. At 0, the default, its whole rectangle does.
        AlphaThreshold alpha_threshold(u8): u8 = 0 => SHAPE;
        /// The element's first row in a grid.
        Row row(u32): u32 = 0 => LAYOUT;
        /// The element's first column in a grid.
        Column column(u32): u32 = 0 => LAYOUT;
        /// The number of a grid's rows that the element covers.
        RowSpan row_span(u32): u32 = 1 => LAYOUT;
        /// The number of a grid's columns that the element covers.
        ColumnSpan column_span(u32): u32 = 1 => LAYOUT;
        /// The direction of a stack panel, or of the lines of a wrap panel.
        Orientation orientation(Orientation): Orientation = Orientation::Vertical => LAYOUT;
        /// The gap between the children of a stack panel, a wrap panel or a uniform grid.
        Spacing spacing(f64): f64 = 0.0 => LAYOUT;
        /// The axes on which a scroll viewer scrolls.
        ScrollAxes scroll_axes(ScrollAxes): ScrollAxes = ScrollAxes::Vertical => LAYOUT;
        /// How far a scroll viewer is asked to scroll. What it shows stays within [`scroll_range`](crate::ElementRef::scroll_range).
        ScrollOffset scroll_offset(impl Into<DVec2>): DVec2 = DVec2::ZERO => ARRANGE | STATE;
        /// The pointer's shape over the element; `None` for its parent's.
        Cursor cursor(impl Into<Option<Cursor>>): Option<Cursor> = None => STATE;
        /// Whether the element can have the keyboard focus.
        #[doc(alias = "IsTabStop")]
        Focusable focusable(bool): bool = false => STATE;
        /// The rank in the tab order: lower comes first, and equals in document order. Tab skips a negative one.
        TabIndex tab_index(i32): i32 = 0 => STATE;
        /// Whether the names of the element and its subtree are apart from those around it, as a loaded document's are.
        NameScope name_scope(bool): bool = false => NAMES;
        /// How the element and its subtree, as one, combine with what is behind them. It never affects hits.
        BlendMode blend_mode(BlendMode): BlendMode = BlendMode::Normal => PAINT;
        /// Whether the blend modes in its subtree see only that subtree, and not what is behind it.
        #[doc(alias = "isolation")]
        Isolated isolated(bool): bool = false => PAINT;
        /// Whether the edges in the element and its subtree are smooth or snap to pixels. It never affects hits.
        EdgeMode edge_mode(EdgeMode): EdgeMode = EdgeMode::Auto => PAINT;
        /// Multiplies an image's colours and alpha. Default white, which changes nothing.
        Tint tint(Color): Color = Color::WHITE => PAINT;
        /// Which areas of a shape hit.
        HitParts hit_parts(HitParts): HitParts = HitParts::Painted => SHAPE;
        /// Where a text block's text is held; `None` for its top left corner at the origin. Layout does not see it.
        TextAnchor text_anchor(impl Into<Option<TextAnchor>>): Option<TextAnchor> = None => SHAPE;
        /// The point that rotation and scale leave in place, in the coordinates that `transform` leads to. It wins over
        /// the transform origin, and suits paths and canvases, which have no size for that to be a fraction of.
        Pivot pivot(impl Into<Option<DVec2>>): Option<DVec2> = None => PLACE;
        /// The side of a dock panel that the element lies against.
        #[doc(alias = "DockPanel.Dock")]
        Dock dock(Dock): Dock = Dock::Left => LAYOUT;
        /// Whether a dock panel gives its last child all the room that is left. Default true.
        LastChildFill last_child_fill(bool): bool = true => LAYOUT;
        /// The width that a wrap panel gives each child; `None` for the child's own.
        ItemWidth item_width(impl Into<Option<f64>>): Option<f64> = None => LAYOUT;
        /// The height that a wrap panel gives each child; `None` for the child's own.
        ItemHeight item_height(impl Into<Option<f64>>): Option<f64> = None => LAYOUT;
        /// The columns of a uniform grid; 0 for as many as it needs.
        ColumnCount column_count(u32): u32 = 0 => LAYOUT;
        /// The rows of a uniform grid; 0 for as many as it needs.
        RowCount row_count(u32): u32 = 0 => LAYOUT;
        /// Whether text that has no room ends in an ellipsis: each line, or if it wraps, the last that fits.
        #[doc(alias = "ellipsis")]
        TextTrimming text_trimming(TextTrimming): TextTrimming = TextTrimming::None => TEXT;
    }
    optional {
        /// A name to find the element by, unique in its name scope. The empty name is none.
        Name name(impl AsRef<str>): Arc<str> as str = shared_text => NAMES;
        /// A transform about the transform origin, applied before `scale` and `rotation_degrees`. It never affects layout.
        #[doc(alias = "RenderTransform")]
        Transform transform(impl Into<Transform>): Arc<Transform> as Transform = shared_transform => PLACE | LINEAR;
        /// Cuts the element and its subtree to this interior, in local coordinates, for drawing and hits.
        Clip clip(impl Into<Option<Geometry>>): Geometry as Geometry = Into::into => CLIP;
        /// Fades the element and its subtree point by point. It never affects hits.
        OpacityMask opacity_mask(impl Into<Option<Brush>>): Brush as Brush = Into::into => PAINT;
        /// An interior, in local coordinates, that is hit in place of the element's own fill and stroke.
        HitShape hit_shape(impl Into<Option<Geometry>>): Geometry as Geometry = Into::into => SHAPE;
        /// What paints a shape's outline or a border's frame. Without one that area is not hit.
        #[doc(alias = "BorderBrush")]
        Stroke stroke(impl Into<Option<Brush>>): Brush as Brush = Into::into => PAINT;
        /// The lengths of dashes and gaps in turn, in thicknesses. Without any the stroke is solid.
        #[doc(alias = "StrokeDashArray")]
        Dashes dashes(impl IntoIterator<Item = f64>): Arc<[f64]> as [f64] = shared_list => SIZE;
        /// What a text block says.
        Text text(impl Into<Text>): Text as Text = |text| Some(Into::into(text)) => TEXT;
        /// Font families to try in turn, with commas between. The system's sans-serif follows them.
        FontFamily font_family(impl AsRef<str>): Arc<str> as str = shared_text => TEXT;
        /// The picture that an image shows.
        #[doc(alias = "Source")]
        Bitmap bitmap(impl Into<Option<Bitmap>>): Bitmap as Bitmap = Into::into => SIZE;
        /// A grid's rows. Without any it has one that takes all the room.
        #[doc(alias = "RowDefinitions")]
        Rows rows(impl IntoIterator<Item = Track>): Arc<[Track]> as [Track] = shared_list => LAYOUT;
        /// A grid's columns. Without any it has one that takes all the room.
        #[doc(alias = "ColumnDefinitions")]
        Columns columns(impl IntoIterator<Item = Track>): Arc<[Track]> as [Track] = shared_list => LAYOUT;
        /// Storyboards kept with the element, to begin by name or as soon as it is added.
        Storyboards storyboards(impl IntoIterator<Item = Storyboard>): Arc<[Storyboard]> as [Storyboard] = shared_list => NAMES;
        /// A turn, scale or skew that layout makes room for, applied after the other transforms. It cannot move the element.
        LayoutTransform layout_transform(impl Into<Transform>): Arc<Transform> as Transform = shared_transform => SIZE | LINEAR;
        /// What paints the box behind a text block's glyphs.
        TextBackground text_background(impl Into<Option<Brush>>): Brush as Brush = Into::into => SHAPE | PAINT;
        /// Values for the properties that the element does not set. Set it first: a property that was given its default
        /// before that counts as not set.
        Style style(impl Into<Option<Style>>): Style as Style = Into::into => STATE;
    }
    internal {
        Artwork artwork: Artwork as Artwork => SHAPE;
        Attributes attributes: Arc<Attributes> as Attributes => STATE;
        Layer layer: Arc<Layer> as Layer => NONE;
        Standing standing: Standing as Standing => SIZE;
        Dresser dresser: Dresser as Dresser => NONE;
        Bindings bindings: Arc<[(Arc<str>, Binding)]> as [(Arc<str>, Binding)] => STATE;
        Triggers triggers: Arc<[Trigger]> as [Trigger] => STATE;
        PartNames part_names: Arc<[(String, Part)]> as [(String, Part)] => NAMES;
        Panel panel: SharedPanel as SharedPanel => LAYOUT;
        Rasterizer rasterizer: SharedRasterizer as SharedRasterizer => PAINT;
    }
} } }
pub(crate) use property_table;
