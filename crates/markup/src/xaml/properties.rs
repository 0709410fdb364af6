//! From an element's members to the scene's settings.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{FillRule, Geometry, Primitive};
use silverpoint_scene::backend::{Attribute, Attributes, Property, Setting, Trigger};
use silverpoint_scene::{Bitmap, CornerRadius, Element, Kind, SceneError, Storyboard, Text, TileSource, Transform};

use super::control::{class_of, with_property};
use super::member::{Member, Value};
use super::passed_over::is_passed_over;
use super::{Tag, geometry, layout, text};
use crate::error::Result;
use crate::vocabulary::{Numbers, applies_to_controls, is_standard, parse_simple, property_named, simple_property};
use crate::xml::Space;

/// An element whose properties are being set.
pub(super) struct Draft {
    element: Option<Element>,
    pub(super) kind: Kind,
    pub(super) storyboards: Vec<Storyboard>,
}

/// The value of a `Setting` variant in a draft.
macro_rules! current {
    ($draft:expr, $property:ident) => {
        match $draft.setting(Property::$property) {
            Setting::$property(value) => value,
            _ => unreachable!("a property's setting is its own variant"),
        }
    };
}

impl Draft {
    pub(super) fn new(element: Element) -> Self {
        Self { kind: element.kind(), element: Some(element), storyboards: Vec::new() }
    }

    pub(super) fn setting(&self, property: Property) -> Setting {
        self.element.as_ref().map_or_else(|| property.default_setting(), |element| element.setting(property))
    }

    fn set(&mut self, setting: Setting) {
        self.element = self.element.take().map(|element| element.with(setting));
    }

    fn class(&self) -> Option<&str> {
        class_of(self.element.as_ref()?)
    }

    /// An element of its kind and class.
    pub(super) fn like(&self) -> Element {
        let identity = [Property::Standing, Property::Attributes].map(|property| self.setting(property));
        identity.into_iter().fold(Element::new(self.kind), Element::with)
    }

    pub(super) fn finish(self) -> Element {
        self.element.unwrap_or_else(Element::canvas)
    }

    /// Whether the member, if text inherits it, is only for the text inside.
    pub(super) fn hands_down(&self, member: &Member<'_>) -> bool {
        self.kind.is_container() && member.space == Space::Xaml && self.class().is_none()
    }

    /// Whether the member is a property that has a value at run time.
    pub(super) fn can_bind(&self, member: &Member<'_>) -> bool {
        let (name, reader) = (&*member.name, member.reader);
        let is_field = |class| match reader.loader.kit.as_ref().and_then(|kit| kit.classes.get(class)) {
            Some(fields) => fields.iter().any(|field| field.0 == name) || name == "Foreground",
            None => reader.is_saved,
        };
        matches!(name, "DataContext" | "ToolTip" | "AutomationProperties.Name" | "Tag")
            || self.class().is_some_and(is_field)
            || crate::named::find(name, self.kind, self.class().is_some()).is_some()
    }

    /// Lays the members that come from a style beneath the element's own values.
    fn take_style<'a>(&mut self, tag: &mut Tag<'a>, is_from_factory: bool) -> Result<()> {
        let Some(source) = tag.style else { return Ok(()) };
        let (reader, mut triggers) = (tag.reader, Vec::new());
        let mut setters: Vec<_> =
            tag.members.extract_if(.., |member| member.is_from_style && member.name != "Resources").collect();
        for list in setters.extract_if(.., |member| member.name == "Triggers").collect::<Vec<_>>() {
            triggers.append(&mut self.read_triggers(&list, tag.node)?);
        }
        let mut style = reader.style(setters, &self.like(), None, tag.node)?;
        if !triggers.is_empty() {
            style.rules_mut().triggers = triggers;
        }
        let (Some(rules), Some(element)) = (style.rules(), self.element.take_if(|_| style.rules().is_some())) else {
            return Ok(());
        };
        // What the element starts with, such as the font that it inherits, gives way to its style.
        let gives_way = |own: &Setting| {
            (!is_from_factory || class_of(&element).is_none())
                && rules.settings.iter().any(|set| set.property() == own.property())
        };
        let mut kept = element.own_settings();
        let element = if kept.iter().any(gives_way) {
            kept.retain(|own| !gives_way(own));
            kept.into_iter().fold(element.emptied(), Element::with)
        } else {
            element
        };
        self.element = Some(element.style(reader.shared_style(source, style)));
        Ok(())
    }

    /// Applies all that is left of `tag`, and warns about what does not apply.
    pub(super) fn complete(mut self, mut tag: Tag<'_>, is_from_factory: bool) -> Result<Element> {
        let (reader, node, mut triggers) = (tag.reader, tag.node, Vec::<Trigger>::new());
        self.take_style(&mut tag, is_from_factory)?;
        for (member, binding) in std::mem::take(&mut tag.bindings) {
            if self.can_bind(&member) {
                self.element = self.element.take().map(|element| element.bind(&member.name, binding));
            } else if !is_passed_over(&member) {
                member.place.warn(format!("{} cannot be bound on {}, and is left out", member.written, node.written()));
            }
        }
        if let Some(member) = tag.take("Name") {
            let name = member.read::<String>()?.filter(|name| !name.is_empty());
            if let Some(name) = &name {
                reader.names.claim(name, member.place)?;
            }
            self.set(Setting::Name(name.map(Arc::from)));
        }
        for member in std::mem::take(&mut tag.members) {
            match &*member.name {
                _ if member.space == Space::Other => member.warn_unsupported(node.written()),
                "Resources" => self.read_resources(&member)?,
                "Triggers" => triggers.append(&mut self.read_triggers(&member, node)?),
                name if self.hands_down(&member) && text::is_inherited(name) => {}
                _ if self.apply(&member)?.is_some() || is_passed_over(&member) => {}
                _ => member.warn_unsupported(node.written()),
            }
        }
        tag.finish()?;
        if !triggers.is_empty() {
            self.set(Setting::Triggers(Some(triggers.into())));
        }
        if let Some(parts) = reader.names.parts_of(node) {
            self.set(Setting::PartNames(Some(parts)));
        }
        if !self.storyboards.is_empty() {
            let made_in_code = current!(self, Storyboards).unwrap_or_default();
            let all = made_in_code.iter().chain(&self.storyboards).cloned().collect();
            self.set(Setting::Storyboards(Some(all)));
        }
        let element = self.finish();
        reader.names.check_own_targets(node, &element);
        crate::dashes::check(&element, reader.budget, node.place())?;
        Ok(element)
    }

    /// Sets what `member` stands for, and returns the property; `None` if this kind has no such thing.
    pub(super) fn apply(&mut self, member: &Member<'_>) -> Result<Option<Property>> {
        let field = match self
            .class()
            .filter(|_| member.space == Space::Xaml && !(self.kind == Kind::TextBlock && member.name == "Foreground"))
        {
            Some(class) => member.field(class)?,
            None => None,
        };
        let read = if field.is_some() { None } else { self.read(member)? };
        let Some((property, setting)) = read else {
            let is_unknown_class =
                |class| member.reader.loader.kit.as_ref().is_none_or(|kit| !kit.classes.contains_key(class));
            let is_untyped = (member.name == "DataContext" && member.reader.is_live())
                || (member.reader.is_saved
                    && self.class().is_some_and(|class| is_unknown_class(class) || !member.name.contains('.')));
            let Some(value) = (if field.is_none() && is_untyped { Some(member.variant()?) } else { field }) else {
                return Ok(None);
            };
            if let (Some(value), Some(element)) = (value, &self.element) {
                self.set(with_property(element, &member.name, value));
            }
            return Ok(Some(Property::Attributes));
        };
        if let Some(setting) = setting.or_else(|| member.is_null().then(|| property.default_setting())) {
            self.set(checked(setting, member)?);
        }
        Ok(Some(property))
    }

    /// The property that `member` changes, and its new setting if it has a value.
    fn read(&self, member: &Member<'_>) -> Result<Option<(Property, Option<Setting>)>> {
        let (name, kind, is_own) = (&*member.name, self.kind, member.space == Space::Own);
        let has_points = matches!(kind, Kind::Polyline | Kind::Polygon);
        let axis = usize::from(matches!(name, "Canvas.Top" | "RadiusY" | "Y1" | "Y2"));
        let with_axis = |mut point: DVec2, number: f64| {
            point[axis] = number;
            point
        };
        Ok(Some(match name {
            "Canvas.Left" | "Canvas.Top" => {
                let offset = member.read::<crate::vocabulary::Auto>()?.map(|offset| offset.0.unwrap_or(0.0));
                (
                    Property::Position,
                    offset.map(|offset| Setting::Position(with_axis(current!(self, Position), offset))),
                )
            }
            "RadiusX" | "RadiusY" if kind == Kind::Rectangle || is_own => {
                let radii =
                    if let CornerRadius::Uniform(radii) = current!(self, CornerRadius) { radii } else { DVec2::ZERO };
                let rounded = member.read::<f64>()?.map(|radius| CornerRadius::Uniform(with_axis(radii, radius.abs())));
                (Property::CornerRadius, rounded.map(Setting::CornerRadius))
            }
            "X1" | "Y1" | "X2" | "Y2" if kind == Kind::Line => {
                let primitive = current!(self, Geometry).and_then(|geometry| geometry.primitive());
                let (start, end) = if let Some(Primitive::Line { start, end }) = primitive {
                    (start, end)
                } else {
                    Default::default()
                };
                let line = member.read()?.map(|number| match name {
                    "X1" | "Y1" => Geometry::line(with_axis(start, number), end),
                    _ => Geometry::line(start, with_axis(end, number)),
                });
                (Property::Geometry, line.map(|line| Setting::Geometry(Some(line))))
            }
            "Points" if has_points => {
                let rule = current!(self, Geometry).unwrap_or_default().fill_rule();
                let figure = geometry::through_points(member, kind)?;
                (Property::Geometry, figure.map(|figure| Setting::Geometry(Some(figure.with_fill_rule(rule)))))
            }
            "FillRule" if has_points => {
                let ruled = member
                    .read::<FillRule>()?
                    .map(|rule| current!(self, Geometry).unwrap_or_default().with_fill_rule(rule));
                (Property::Geometry, ruled.map(|figure| Setting::Geometry(Some(figure))))
            }
            "HorizontalScrollBarVisibility" | "VerticalScrollBarVisibility" if kind == Kind::ScrollViewer => (
                Property::ScrollAxes,
                layout::scroll_axes(member, current!(self, ScrollAxes))?.map(Setting::ScrollAxes),
            ),
            "Inlines" if kind == Kind::TextBlock || is_own => {
                (Property::Text, Some(Setting::Text(Some(text::inlines(member)?))))
            }
            "ToolTip" | "AutomationProperties.Name" | "Tag" => (Property::Attributes, self.with_attribute(member)?),
            _ => {
                let is_spacing = name == "Spacing" && Property::Spacing.applies_to(kind);
                let is_handed_on = |property| self.class().is_some() && applies_to_controls(property);
                let is_foreign = |&property: &Property| {
                    !(is_own || is_spacing || is_standard(property, kind) || is_handed_on(property))
                };
                let is_internal = |property| {
                    matches!(
                        property,
                        Property::Storyboards
                            | Property::PartNames
                            | Property::Panel
                            | Property::Style
                            | Property::Layer
                            | Property::Standing
                            | Property::Dresser
                            | Property::Bindings
                            | Property::Triggers
                    )
                };
                match property_named(name, kind).filter(|property| !is_foreign(property) && !is_internal(*property)) {
                    Some(property) => (property, self.read_whole(property, member)?),
                    None => return Ok(None),
                }
            }
        }))
    }

    fn read_whole(&self, property: Property, member: &Member<'_>) -> Result<Option<Setting>> {
        if property != Property::Attributes {
            return read_setting(property, member);
        }
        let mut all: Vec<_> = self.attributes().iter().map(|(key, value)| (key.to_owned(), value.clone())).collect();
        for node in member.items()? {
            let mut entry = Tag::open(member.reader, node)?;
            all.push((entry.or("Key", String::new())?, Attribute::plain(&entry.or("Value", String::new())?)));
            entry.finish()?;
        }
        Ok(Some(Setting::Attributes(Attributes::from_iter(all).shared())))
    }

    fn attributes(&self) -> Attributes {
        current!(self, Attributes).map(Arc::unwrap_or_clone).unwrap_or_default()
    }

    fn with_attribute(&self, member: &Member<'_>) -> Result<Option<Setting>> {
        let key = match &*member.name {
            "ToolTip" => "tooltip",
            "Tag" => "tag",
            _ => "label",
        };
        let (mut attributes, words) = (self.attributes(), member.read::<text::Words>()?);
        attributes.set(key, words.map(|words| Attribute::plain(&words.0)));
        Ok(Some(Setting::Attributes(attributes.shared())))
    }
}

/// Whether a member of that name on a control is taken for a property of its class.
pub(crate) fn can_name_a_field(name: &str, kind: Kind) -> bool {
    let is_taken = property_named(name, kind).is_some_and(|one| is_standard(one, kind) || applies_to_controls(one));
    !is_taken
        && !matches!(
            name,
            "Resources" | "ContextMenu" | "Items" | "Children" | "Kind" | "ZIndex" | "TabIndex" | "IsTabStop"
        )
}

/// `setting`, or an error that quotes the member if the scene would refuse it.
pub(super) fn checked(setting: Setting, member: &Member<'_>) -> Result<Setting> {
    match setting.validate() {
        Ok(()) => Ok(setting),
        Err(SceneError::InvalidValue { reason, .. }) => Err(member.refuse(format!("it {reason}"))),
        Err(error) => Err(member.refuse(error)),
    }
}

/// Reads a property whose setting depends on nothing but `member`.
pub(super) fn read_setting(property: Property, member: &Member<'_>) -> Result<Option<Setting>> {
    match property {
        Property::Fill => Ok(member.read()?.map(|brush| Setting::Fill(Some(brush)))),
        Property::Stroke => Ok(member.read()?.map(|brush| Setting::Stroke(Some(brush)))),
        Property::OpacityMask => Ok(member.read()?.map(|brush| Setting::OpacityMask(Some(brush)))),
        Property::TextBackground => Ok(member.read()?.map(|brush| Setting::TextBackground(Some(brush)))),
        _ => read_other_than_brush(property, member),
    }
}

/// Apart from the brushes, which can hold elements and so recurse, as its stack frame is large.
fn read_other_than_brush(property: Property, member: &Member<'_>) -> Result<Option<Setting>> {
    if let Some(parse) = parse_simple(property) {
        if let Some(text) = member.plain_text()? {
            return member.with_text(&text).parse_with(parse);
        }
        return match property {
            Property::Margin => Ok(member.read()?.map(Setting::Margin)),
            Property::Padding => Ok(member.read()?.map(Setting::Padding)),
            Property::BorderThickness => Ok(member.read()?.map(Setting::BorderThickness)),
            Property::CornerRadius => Ok(member.read()?.map(Setting::CornerRadius)),
            Property::TransformOrigin => Ok(member.read()?.map(Setting::TransformOrigin)),
            _ => member.read::<String>()?.map_or(Ok(None), |text| member.with_text(&text).parse_with(parse)),
        };
    }
    let is_something =
        |transform: &Transform| *transform != Transform::Matrix(DAffine2::IDENTITY) || member.holds_name();
    Ok(match property {
        Property::Position => member.read()?.map(Setting::Position),
        Property::Geometry => geometry::data(member)?.map(|geometry| Setting::Geometry(Some(geometry))),
        Property::Clip => member.read()?.map(|geometry| Setting::Clip(Some(geometry))),
        Property::HitShape => member.read()?.map(|geometry| Setting::HitShape(Some(geometry))),
        Property::Effect => member.read()?.map(|effect| Setting::Effect(Some(effect))),
        Property::Transform => {
            member.read()?.map(|transform| Setting::Transform(Some(transform).filter(is_something).map(Arc::new)))
        }
        Property::LayoutTransform => {
            member.read()?.map(|transform| Setting::LayoutTransform(Some(Arc::new(transform))))
        }
        Property::Dashes => numbers(member)?.map(dashes),
        Property::Name => member.read::<String>()?.map(|name| Setting::Name((!name.is_empty()).then(|| name.into()))),
        Property::Text => member.read::<String>()?.map(|text| Setting::Text(Some(Text::from(text)))),
        Property::FontFamily => {
            text::font_family(member)?.map(|list| Setting::FontFamily((!list.is_empty()).then(|| list.into())))
        }
        Property::Bitmap => bitmap(member)?.map(|bitmap| Setting::Bitmap(Some(bitmap))),
        Property::Rows => Some(Setting::Rows(layout::tracks(member)?)),
        Property::Columns => Some(Setting::Columns(layout::tracks(member)?)),
        #[cfg(feature = "svg")]
        Property::Rasterizer => member.read()?.map(crate::filter::Filter::into_setting),
        #[cfg(not(feature = "svg"))]
        Property::Rasterizer => {
            member.place.warn("the filter is left out: drawing it needs the `svg` feature");
            None
        }
        // Read elsewhere.
        simple_property!() | Property::Fill | Property::Stroke | Property::OpacityMask | Property::Attributes => None,
        Property::TextBackground | Property::Style | Property::Layer | Property::Standing | Property::Dresser => None,
        Property::Bindings | Property::Triggers => None,
        Property::Storyboards | Property::PartNames | Property::Panel => None,
    })
}

/// Numbers as text, or as `<sys:Double>` elements.
pub(super) fn numbers(member: &Member<'_>) -> Result<Option<Vec<f64>>> {
    if let Some(text) = member.plain_text()? {
        return Ok(Numbers::from_text(member.reader, member.with_text(&text))?.map(|numbers| numbers.0));
    }
    let lists: Vec<Numbers> = member.values()?;
    Ok((!lists.is_empty()).then(|| lists.into_iter().flat_map(|numbers| numbers.0).collect()))
}

/// XAML takes a negative length as positive.
pub(super) fn dashes(lengths: Vec<f64>) -> Setting {
    Setting::Dashes((!lengths.is_empty()).then(|| lengths.into_iter().map(f64::abs).collect()))
}

fn bitmap(member: &Member<'_>) -> Result<Option<Bitmap>> {
    match member.read()? {
        Some(TileSource::Bitmap(bitmap)) => Ok(Some(bitmap)),
        Some(_) => Err(member.refuse("it must be a PNG, JPEG, GIF or WebP picture")),
        None => Ok(None),
    }
}
