//! One element's settings as attributes and property elements.

use std::borrow::Cow;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::{Geometry, LineJoin, Primitive, Segment};
use silverpoint_scene::backend::{self, Property, Setting};
use silverpoint_scene::{
    BrushSlot, Color, CornerRadius, Cursor, Element, ElementRef, Kind, Part, Scene, ScrollAxes, Stretch, Track,
    TrackLength, Transform,
};

use super::geometry::{checked_rect, is_figures};
use super::markup::{Markup, Spelled};
use super::style::Subject;
use super::writer::{Result, Writer, holder};
use super::{control, paint, storyboard};
use crate::vocabulary::{
    KINDS, Literal, Points, applies_to_controls, default_root, is_standard, simple_setting, spell_numbers,
    spell_simple, spelled_name, xaml_name,
};

/// Up to this many, each polygon repeats the points that it shares, as other tools need.
const MOST_REPEATED_POINTS: usize = 256;

/// An element's markup so far.
pub(super) struct Spelling<'a> {
    pub(super) markup: Markup,
    pub(super) kind: Kind,
    pub(super) is_control: bool,
    /// Whether a default says something, because a style would supply another value in its place.
    is_layered: bool,
    /// The properties whose values are bindings.
    pub(super) bound: Vec<&'a str>,
    pub(super) triggers: Vec<Markup>,
    names: PartNames<'a>,
}

impl Spelling<'_> {
    pub(super) fn for_setters(kind: Kind, is_control: bool) -> Self {
        let (markup, names) = (Markup::new("Setter"), PartNames::default());
        Self { markup, kind, is_control, is_layered: true, bound: Vec::new(), triggers: Vec::new(), names }
    }

    /// Writes a property by its name: XAML's where it has one for this kind, and otherwise ours.
    pub(super) fn set(&mut self, property: Property, value: impl Into<Spelled>) {
        let is_standard = is_standard(property, self.kind) || (self.is_control && applies_to_controls(property));
        self.set_as(xaml_name(property, self.kind), is_standard, value);
    }

    pub(super) fn set_as(&mut self, name: &'static str, is_standard: bool, value: impl Into<Spelled>) {
        self.markup.set(if is_standard { Cow::from(name) } else { format!("sp:{name}").into() }, value);
    }

    fn set_own(&mut self, property: Property, value: impl Into<Spelled>) {
        self.set_as(xaml_name(property, self.kind), false, value);
    }
}

/// The names of one element's parts.
#[derive(Clone, Copy, Default)]
pub(super) struct PartNames<'a>(Option<&'a FxHashMap<&'a Part, &'a str>>);

impl<'a> PartNames<'a> {
    pub(super) fn of(self, part: &Part) -> Option<&'a str> {
        self.0?.get(part).copied()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.is_none()
    }
}

impl Writer {
    /// The element without its children.
    pub(super) fn element(&mut self, scene: &Scene, element: ElementRef<'_>, is_root: bool) -> Result<Markup> {
        let kind = if element.kind() == Kind::Panel { Kind::Canvas } else { element.kind() };
        let name = KINDS.iter().find(|&&(_, known)| known == kind).map_or("Canvas", |&(name, _)| name);
        let parts = if let Setting::PartNames(parts) = element.setting(Property::PartNames) { parts } else { None };
        let class = control::class_of(element);
        let kind_of_root = class.filter(|&class| default_root(class) != kind).map(|_| name.to_owned());
        let markup =
            Markup::new(class.unwrap_or(name).to_owned()).named(element.name()).optional("sp:Kind", kind_of_root);
        let names = parts.as_ref().map(|parts| parts.iter().map(|(name, part)| (part, name.as_str())).collect());
        let (is_control, names) = (class.is_some(), PartNames(names.as_ref()));
        let is_layered = is_control || element.style().and_then(|style| style.rules()).is_some();
        let bound = backend::bindings(element).iter().map(|(name, _)| &**name).collect();
        let mut spelling = Spelling { markup, kind, is_control, is_layered, bound, triggers: Vec::new(), names };
        let mut settings = saved_settings(scene, element, is_root);
        let bound: Vec<_> =
            spelling.bound.iter().filter_map(|name| crate::named::find(name, kind, is_control)).collect();
        settings.retain(|setting| {
            let is_bound =
                bound.iter().any(|one| one.property == setting.property() && one.name == xaml_name(one.property, kind));
            !is_bound && (is_layered || *setting != setting.property().default_setting())
        });
        // XAML's default is another than ours.
        if kind == Kind::WrapPanel && settings.iter().all(|setting| setting.property() != Property::Orientation) {
            let place = settings.partition_point(|setting| setting.property() < Property::Orientation);
            settings.insert(place, element.setting(Property::Orientation));
        }
        for setting in &settings {
            self.setting(&mut spelling, setting, scene, element)?;
        }
        if !is_layered {
            unset_defaults(&mut spelling, &settings, backend::is_styled(element) || !bound.is_empty());
            pose(self, &mut spelling, &settings)?;
        }
        self.live_parts(&mut spelling, Subject { scene, element, kind, is_control, has_parts: false })?;
        if is_control && kind == Kind::TextBlock {
            spelling.markup.rename("Text", "Content");
        }
        Ok(spelling.markup)
    }

    /// The element's style, bindings, triggers and context menu.
    #[inline(never)]
    fn live_parts(&mut self, spelling: &mut Spelling<'_>, subject: Subject<'_>) -> Result<()> {
        let Subject { scene, element, .. } = subject;
        if let Some(style) =
            element.style().map(|style| self.style(style, &spelling.markup.name, subject)).transpose()?.flatten()
        {
            spelling.set(Property::Style, style);
        }
        for (name, binding) in backend::bindings(element) {
            let name = spelled_name(name, subject.kind, subject.is_control);
            if !name.chars().all(|one| one.is_ascii_alphanumeric() || ".:".contains(one))
                || !name.starts_with(|one: char| one.is_ascii_alphabetic())
            {
                return Err(super::SaveError::Unsavable(format!("a binding of {name:?}, which is no property's name")));
            }
            spelling.markup.remove(&name);
            spelling.markup.set(name, self.binding(binding)?);
        }
        for trigger in backend::triggers(element) {
            spelling.triggers.push(self.trigger(trigger, subject)?);
        }
        if !spelling.triggers.is_empty() {
            spelling.markup.set("Triggers", Spelled::Elements(std::mem::take(&mut spelling.triggers)));
        }
        let mut menus = String::new();
        for menu in
            backend::asides(scene, element.id()).filter_map(|id| scene.get(id)).filter(|&one| holder(one).is_some())
        {
            self.deeper(2, |writer| writer.subtree(scene, menu, &mut menus, 0))?;
        }
        if !menus.is_empty() {
            spelling.markup.set("ContextMenu", Markup::verbatim(menus));
        }
        Ok(())
    }

    /// Brushes can hold elements, so this recurses, and leaves the rest to a function with a larger stack frame.
    pub(super) fn setting(
        &mut self,
        spelling: &mut Spelling<'_>,
        setting: &Setting,
        scene: &Scene,
        element: ElementRef<'_>,
    ) -> Result<()> {
        let (brush, slot) = match setting {
            Setting::Fill(Some(brush)) => (brush, BrushSlot::Fill),
            Setting::Stroke(Some(brush)) => (brush, BrushSlot::Stroke),
            Setting::OpacityMask(Some(brush)) => (brush, BrushSlot::OpacityMask),
            Setting::TextBackground(Some(brush)) => {
                let value = self.brush(brush, BrushSlot::Fill, PartNames::default())?;
                spelling.set(Property::TextBackground, value);
                return Ok(());
            }
            Setting::Attributes(Some(attributes)) => return self.attributes(spelling, attributes),
            Setting::Text(Some(text)) => return self.text(spelling, text),
            Setting::Storyboards(Some(list)) => return storyboard::add(self, spelling, list, scene, element),
            #[cfg(feature = "svg")]
            Setting::Rasterizer(Some(shared)) => {
                if let Some(filter) = crate::filter::Filter::of(shared.get()) {
                    spelling.set(Property::Rasterizer, self.filter(filter)?);
                }
                return Ok(());
            }
            _ => return self.plain_setting(spelling, setting),
        };
        let value = self.brush(brush, slot, spelling.names)?;
        let is_default =
            spelling.kind == Kind::TextBlock && slot == BrushSlot::Fill && value == Color::BLACK.spell().into();
        if !is_default || spelling.is_layered {
            spelling.set(setting.property(), value);
        }
        Ok(())
    }

    fn plain_setting(&mut self, spelling: &mut Spelling<'_>, setting: &Setting) -> Result<()> {
        let (property, kind, names) = (setting.property(), spelling.kind, spelling.names);
        match setting {
            Setting::Fill(None)
            | Setting::Stroke(None)
            | Setting::OpacityMask(None)
            | Setting::TextBackground(None)
            | Setting::FontFamily(None)
            | Setting::Geometry(None)
            | Setting::Clip(None)
            | Setting::HitShape(None)
            | Setting::Effect(None)
            | Setting::Dashes(None)
            | Setting::Bitmap(None)
            | Setting::Transform(None)
            | Setting::LayoutTransform(None)
            | Setting::Cursor(None)
            | Setting::Layers(None)
            | Setting::Stretch(None) => spelling.set(property, Spelled::null()),
            Setting::Transform(Some(transform)) | Setting::LayoutTransform(Some(transform))
                if spelling.is_layered || property == Property::LayoutTransform =>
            {
                let names = if property == Property::Transform { names } else { PartNames::default() };
                let spelled = self.transform(transform, names)?;
                spelling.set(property, spelled.unwrap_or_else(Spelled::null));
            }
            Setting::Visibility(_) if spelling.markup.name == "ContextMenu" => {}
            Setting::Position(position) => {
                let offsets = [("Canvas.Left", position.x), ("Canvas.Top", position.y)];
                offsets
                    .into_iter()
                    .filter(|&(_, offset)| offset != 0.0 || spelling.is_layered)
                    .for_each(|(name, offset)| spelling.markup.set(name, offset.spell()));
            }
            Setting::CornerRadius(CornerRadius::Uniform(radii)) if kind != Kind::Border || radii.x != radii.y => {
                spelling.set_as("RadiusX", kind == Kind::Rectangle, radii.x.spell());
                spelling.set_as("RadiusY", kind == Kind::Rectangle, radii.y.spell());
            }
            Setting::ScrollAxes(axes) if kind == Kind::ScrollViewer => {
                let down = if *axes == ScrollAxes::Horizontal { "Disabled" } else { "Auto" };
                spelling.markup.set("HorizontalScrollBarVisibility", "Auto".to_owned());
                spelling.markup.set("VerticalScrollBarVisibility", down.to_owned());
            }
            Setting::LineJoin(join @ LineJoin::MiterOrBevel) => spelling.set_own(property, join.spell()),
            Setting::Cursor(cursor @ Some(Cursor::Grab | Cursor::Grabbing)) => {
                spelling.set_own(property, cursor.spell())
            }
            Setting::FontFamily(Some(list)) if list.contains('#') => spelling.set_own(property, Spelled::string(list)),
            Setting::FontFamily(Some(list)) => spelling.set(property, Spelled::string(list)),
            Setting::Geometry(Some(geometry)) => self.figure(spelling, geometry)?,
            Setting::Clip(Some(clip)) => spelling.set(property, self.geometry(clip, names.of(&Part::Clip))?),
            Setting::HitShape(Some(shape)) => spelling.set(property, self.geometry(shape, None)?),
            Setting::Effect(Some(effect)) => {
                spelling.set(property, paint::effect(*effect)?.named(names.of(&Part::Effect)))
            }
            Setting::Dashes(Some(lengths)) => spelling.set(property, spell_numbers(lengths)),
            Setting::Bitmap(Some(bitmap)) => spelling.set(property, self.bitmap(bitmap)?),
            Setting::Rows(Some(rows)) => {
                spelling.set(property, tracks(rows, ["RowDefinition", "Height", "MinHeight", "MaxHeight"]))
            }
            Setting::Columns(Some(columns)) => {
                spelling.set(property, tracks(columns, ["ColumnDefinition", "Width", "MinWidth", "MaxWidth"]))
            }
            Setting::SourceRect(Some(rect)) => spelling.set(property, checked_rect(*rect)?.spell()),
            // Written with the element's name, its pose, its parts or its layout.
            Setting::Name(_)
            | Setting::Transform(_)
            | Setting::PartNames(_)
            | Setting::Panel(_)
            | Setting::Rasterizer(_) => {}
            // Written by the caller, or not set.
            Setting::Fill(_)
            | Setting::Stroke(_)
            | Setting::OpacityMask(_)
            | Setting::Text(_)
            | Setting::Storyboards(_) => {}
            Setting::TextBackground(_) | Setting::LayoutTransform(_) | Setting::Attributes(_) => {}
            Setting::Style(_) | Setting::Bindings(_) | Setting::Triggers(_) => {}
            // They follow from its class.
            Setting::Layer(_) | Setting::Standing(_) | Setting::Dresser(_) => {}
            Setting::Rows(None) | Setting::Columns(None) => {}
            simple_setting!() => spelling.set(property, spell_simple(setting).unwrap_or_default()),
        }
        Ok(())
    }

    /// The geometry of a shape, in the words of its kind where they fit.
    fn figure(&mut self, spelling: &mut Spelling<'_>, geometry: &Geometry) -> Result<()> {
        let name = spelling.names.of(&Part::Geometry);
        // XAML cannot share `Points`, so a very long figure that is shared is saved as a geometry.
        if matches!(spelling.kind, Kind::Polyline | Kind::Polygon) && geometry.segment_count() > MOST_REPEATED_POINTS {
            let spelled = self.geometry(geometry, name)?;
            if spelled.is_reference() || name.is_some() || corners(geometry, spelling.kind).is_none() {
                spelling.set(Property::Geometry, spelled);
                return Ok(());
            }
        }
        let is_plain = name.is_none() && geometry.fill_rule() == Default::default();
        match (spelling.kind, geometry.primitive(), corners(geometry, spelling.kind).filter(|_| name.is_none())) {
            (Kind::Line, Some(Primitive::Line { start, end }), _) if is_plain => {
                let numbers = [("X1", start.x), ("Y1", start.y), ("X2", end.x), ("Y2", end.y)];
                numbers.into_iter().for_each(|(name, number)| spelling.markup.set(name, number.spell()));
            }
            (_, _, Some(points)) => {
                self.load.segments += points.len() as u64;
                spelling.markup.set("Points", Points(points).spell());
                if !is_plain {
                    spelling.markup.set("FillRule", geometry.fill_rule().spell());
                }
            }
            _ => spelling.set(Property::Geometry, self.geometry(geometry, name)?),
        }
        Ok(())
    }
}

/// The points that give a polyline or a polygon this geometry, if any do.
fn corners(geometry: &Geometry, kind: Kind) -> Option<Vec<DVec2>> {
    let [figure] =
        (matches!(kind, Kind::Polyline | Kind::Polygon) && is_figures(geometry)).then(|| geometry.figures())?
    else {
        return None;
    };
    let is_straight = figure.segments().iter().all(|segment| matches!(segment, Segment::Line { .. }));
    let fits = is_straight
        && figure.is_filled()
        && figure.is_closed() == (kind == Kind::Polygon)
        && !figure.segments().is_empty();
    fits.then(|| [figure.start()].into_iter().chain(figure.segments().iter().map(Segment::end)).collect())
}

fn tracks(tracks: &[Track], [name, length, min, max]: [&'static str; 4]) -> Spelled {
    let track = |track: &Track| {
        Markup::new(name)
            .unless(length, track.length, TrackLength::Star(1.0))
            .unless(min, track.min, 0.0)
            .unless(max, track.max, None)
    };
    Spelled::Elements(tracks.iter().map(track).collect())
}

/// Says that there is none of what XAML would otherwise give this kind.
fn unset_defaults(spelling: &mut Spelling<'_>, settings: &[Setting], has_other_ink: bool) {
    let property = match spelling.kind {
        Kind::TextBlock if !has_other_ink => Property::Fill,
        Kind::Line => Property::Geometry,
        _ => return,
    };
    if settings.iter().all(|setting| setting.property() != property) {
        spelling.set(property, Spelled::null());
    }
}

/// Writes the transform. XAML has no rotation and scale apart from it, so with those it also gets their product.
fn pose(writer: &mut Writer, spelling: &mut Spelling<'_>, settings: &[Setting]) -> Result<()> {
    let (mut own, mut degrees, mut scale) = (None, 0.0, DVec2::ONE);
    for setting in settings {
        match setting {
            Setting::Transform(transform) => own = transform.as_deref(),
            Setting::Rotation(angle) => degrees = *angle,
            Setting::Scale(factors) => scale = *factors,
            _ => {}
        }
    }
    let spelled = own.map(|own| writer.transform(own, spelling.names)).transpose()?.flatten();
    let turn = Transform::Group(vec![
        Transform::Scale { scale, center: DVec2::ZERO },
        Transform::Rotate { degrees, center: DVec2::ZERO },
    ]);
    let product = turn.matrix() * own.map_or(DAffine2::IDENTITY, Transform::matrix);
    if (degrees, scale) != (0.0, DVec2::ONE) && product.is_finite() {
        spelling.set(Property::Transform, product.spell());
        spelling.set_own(Property::Transform, spelled.unwrap_or_else(Spelled::null));
    } else if let Some(spelled) = spelled {
        spelling.set(Property::Transform, spelled);
    }
    Ok(())
}

/// The element's settings, with the work of an application's panel turned into sizes and positions.
fn saved_settings(scene: &Scene, element: ElementRef<'_>, is_root: bool) -> Vec<Setting> {
    let mut settings = element.settings();
    settings.retain(|setting| !(is_root && setting.property() == Property::NameScope));
    let is_in_panel =
        !is_root && element.parent().and_then(|id| scene.get(id)).is_some_and(|parent| parent.kind() == Kind::Panel);
    let mut fixed = Vec::new();
    let is_unstretched =
        element.geometry().is_some() && element.stretch().is_none_or(|stretch| stretch == Stretch::None);
    if element.kind() == Kind::Panel || (is_in_panel && !is_unstretched) {
        let size = element.layout_box().size();
        fixed.extend([
            Setting::Width(Some(size.x)),
            Setting::Height(Some(size.y)),
            Setting::MaxWidth(None),
            Setting::MaxHeight(None),
        ]);
    }
    if is_in_panel {
        // An unstretched path in a canvas has no size to pivot on, so its pivot goes into its position.
        let origin = if is_unstretched { DVec2::ZERO } else { element.transform_origin() };
        let pivot = (element.transform_origin() - origin) * element.actual_size();
        let position = backend::layout_offset_and_scale(element).0 + pivot - element.local_to_parent().matrix2 * pivot;
        fixed.extend([
            Setting::Position(position),
            Setting::TransformOrigin(origin),
            Property::Margin.default_setting(),
        ]);
    }
    if let Some(cut) = (!fixed.is_empty()).then(|| backend::content(element).cut).flatten().map(Geometry::rect) {
        let both = |clip| Geometry::combine(clip, &cut, silverpoint_geometry::Combine::Intersect);
        fixed.push(Setting::Clip(Some(element.clip().map_or_else(|| cut.clone(), both))));
    }
    if fixed.is_empty() {
        return settings;
    }
    let merged = settings.iter().chain(&fixed).cloned().fold(Element::canvas(), Element::with);
    let mut properties: Vec<_> = settings.iter().chain(&fixed).map(Setting::property).collect();
    properties.sort();
    properties.dedup();
    properties
        .into_iter()
        .map(|property| merged.setting(property))
        .filter(|setting| *setting != setting.property().default_setting())
        .collect()
}
