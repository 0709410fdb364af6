//! Property paths, such as `(UIElement.RenderTransform).(TransformGroup.Children)[0].(ScaleTransform.ScaleX)`.

use std::fmt::Write;

use silverpoint_scene::{BrushSlot, Channel, Field, Kind, Part, Transform};

use super::xaml_name;

/// Each channel of an element itself, and whether XAML can animate it by that name.
const CHANNELS: &[(&str, Channel, bool)] = &[
    ("(Canvas.Left)", Channel::Left, true),
    ("(Canvas.Top)", Channel::Top, true),
    ("(Canvas.ZIndex)", Channel::ZIndex, true),
    ("Width", Channel::Width, true),
    ("Height", Channel::Height, true),
    ("Opacity", Channel::Opacity, true),
    ("StrokeThickness", Channel::StrokeThickness, true),
    ("StrokeDashOffset", Channel::DashOffset, true),
    ("FontSize", Channel::FontSize, true),
    ("RadiusX", Channel::RadiusX, true),
    ("RadiusY", Channel::RadiusY, true),
    ("RenderTransformOrigin", Channel::TransformOrigin, true),
    ("Visibility", Channel::Visibility, false),
    ("RenderTransform", Channel::Transform, false),
    ("Position", Channel::Position, false),
    ("Rotation", Channel::Rotation, false),
    ("Scale", Channel::Scale, false),
    ("ScrollOffset", Channel::ScrollOffset, false),
    ("SourceCorner", Channel::SourceCorner, false),
];

/// Each field's name, and its name on a composite transform or a shadow where that differs.
const FIELDS: &[(Field, &str, Option<&str>)] = &[
    (Field::X, "X", Some("TranslateX")),
    (Field::Y, "Y", Some("TranslateY")),
    (Field::Angle, "Angle", Some("Rotation")),
    (Field::AngleX, "AngleX", Some("SkewX")),
    (Field::AngleY, "AngleY", Some("SkewY")),
    (Field::Radius, "Radius", Some("BlurRadius")),
    (Field::ScaleX, "ScaleX", None),
    (Field::ScaleY, "ScaleY", None),
    (Field::Center, "Center", None),
    (Field::CenterX, "CenterX", None),
    (Field::CenterY, "CenterY", None),
    (Field::Matrix, "Matrix", None),
    (Field::Color, "Color", None),
    (Field::Opacity, "Opacity", None),
    (Field::Offset, "Offset", None),
    (Field::StartPoint, "StartPoint", None),
    (Field::EndPoint, "EndPoint", None),
    (Field::GradientOrigin, "GradientOrigin", None),
    (Field::RadiusX, "RadiusX", None),
    (Field::RadiusY, "RadiusY", None),
];

/// The properties along a path without their owners, each with the index that follows it.
fn steps(path: &str) -> Option<Vec<(&str, Option<usize>)>> {
    let (mut steps, mut rest) = (Vec::new(), path.trim());
    while !rest.is_empty() {
        let (property, after) = match rest.strip_prefix('(') {
            Some(inside) => inside.split_once(')')?,
            None => rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())),
        };
        let (index, after) = match after.trim_start().strip_prefix('[') {
            Some(inside) => {
                inside.split_once(']').and_then(|(index, after)| Some((Some(index.parse().ok()?), after)))?
            }
            None => (None, after),
        };
        steps.push((property.rsplit('.').next()?.trim(), index));
        rest = after.trim_start().strip_prefix('.').unwrap_or(after).trim_start();
    }
    Some(steps)
}

/// The channel that `path` leads to from an element, or from one of its parts.
pub(crate) fn channel_at(mut part: Option<Part>, path: &str) -> Option<Channel> {
    let steps = steps(path)?;
    let (&(last, None), leading) = steps.split_last()? else { return None };
    for &step in leading {
        part = Some(match (part, step) {
            (None, (name, None)) => part_named(name)?,
            (Some(Part::Transform(mut indices)), ("Children", Some(index))) => {
                indices.push(index);
                Part::Transform(indices)
            }
            (Some(Part::Brush(slot)), ("GradientStops", Some(index))) => Part::Stop(slot, index),
            _ => return None,
        });
    }
    let Some(part) = part else {
        let is_last = |name: &str| name.trim_end_matches(')').rsplit('.').next() == Some(last);
        return CHANNELS.iter().find(|(name, ..)| is_last(name)).map(|(_, channel, _)| channel.clone());
    };
    let (field, ..) = FIELDS.iter().find(|(_, name, other)| *name == last || *other == Some(last))?;
    Some(Channel::Part(part, *field))
}

/// The part that is the value of an element's property.
pub(crate) fn part_named(property: &str) -> Option<Part> {
    Some(match property {
        "RenderTransform" | "Transform" => Part::Transform(Vec::new()),
        "Fill" | "Background" | "Foreground" | "Brush" => Part::Brush(BrushSlot::Fill),
        "Stroke" | "BorderBrush" => Part::Brush(BrushSlot::Stroke),
        "OpacityMask" => Part::Brush(BrushSlot::OpacityMask),
        "Data" | "Geometry" => Part::Geometry,
        "Clip" | "ClipGeometry" => Part::Clip,
        "Effect" | "BitmapEffect" => Part::Effect,
        _ => return None,
    })
}

/// What the element that has a part is like, as far as the names along a path depend on it.
#[derive(Clone, Copy)]
pub(crate) struct Holder<'a> {
    pub(crate) kind: Kind,
    pub(crate) transform: Option<&'a Transform>,
    pub(crate) has_shadow: bool,
}

pub(crate) fn field_name(holder: Holder<'_>, part: &Part, field: Field) -> &'static str {
    let has_other_names = match part {
        Part::Transform(indices) => {
            let inner = indices.iter().fold(holder.transform, |outer, &index| match outer {
                Some(Transform::Group(steps)) => steps.get(index),
                _ => None,
            });
            matches!(inner, Some(Transform::Composite { .. }))
        }
        _ => holder.has_shadow && (part, field) == (&Part::Effect, Field::Radius),
    };
    let names = FIELDS.iter().find(|(known, ..)| *known == field);
    names.map_or("", |&(_, name, other)| other.filter(|_| has_other_names).unwrap_or(name))
}

/// The path to a channel from its element, and whether other XAML tools understand it.
pub(crate) fn path_of(holder: Holder<'_>, channel: &Channel) -> (String, bool) {
    let Channel::Part(part, field) = channel else {
        let known = CHANNELS.iter().find(|(_, known, _)| known == channel);
        return known.map(|&(name, _, is_standard)| (name.to_owned(), is_standard)).unwrap_or_default();
    };
    let mut path = xaml_name(channel.property(), holder.kind).to_owned();
    let _ = match part {
        Part::Transform(indices) => indices.iter().try_for_each(|index| write!(path, ".Children[{index}]")),
        Part::Stop(_, index) => write!(path, ".GradientStops[{index}]"),
        _ => Ok(()),
    };
    (format!("{path}.{}", field_name(holder, part, *field)), true)
}
