//! The numbers, points, colours and transforms inside an element's properties.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{Geometry, Primitive};

use crate::element::{Property, Setting};
use crate::value::{
    Brush, BrushSlot, Channel, Color, CornerRadius, Effect, Field, GradientShape, Part, Transform, Value, Visibility,
};

/// A place that holds one value.
enum Slot<'a> {
    Number(&'a mut f64),
    /// A number that overshooting must not take below 0.
    Length(&'a mut f64),
    Share(&'a mut f32),
    Alpha(&'a mut u8),
    Point(&'a mut DVec2),
    Color(&'a mut Color),
    Matrix(&'a mut DAffine2),
}

impl Slot<'_> {
    /// Returns the value, after storing `new` if there is one.
    fn access(self, new: Option<Value>) -> Value {
        fn swap<T: Copy>(place: &mut T, new: Option<T>) -> T {
            *place = new.unwrap_or(*place);
            *place
        }
        let number = if let Some(Value::Number(number)) = new { Some(number) } else { None };
        match self {
            Self::Number(place) => swap(place, number).into(),
            Self::Length(place) => swap(place, number.map(|length| length.max(0.0))).into(),
            Self::Share(place) => f64::from(swap(place, number.map(|share| share.clamp(0.0, 1.0) as f32))).into(),
            Self::Alpha(place) => {
                (f64::from(swap(place, number.map(|share| (share * 255.0).round() as u8))) / 255.0).into()
            }
            Self::Point(place) => {
                swap(place, if let Some(Value::Point(point)) = new { Some(point) } else { None }).into()
            }
            Self::Color(place) => {
                swap(place, if let Some(Value::Color(color)) = new { Some(color) } else { None }).into()
            }
            Self::Matrix(place) => {
                swap(place, if let Some(Value::Transform(matrix)) = new { Some(matrix) } else { None }).into()
            }
        }
    }
}

impl Channel {
    /// The property that holds it.
    #[doc(hidden)]
    pub fn property(&self) -> Property {
        match self {
            Self::Position | Self::Left | Self::Top => Property::Position,
            Self::Rotation => Property::Rotation,
            Self::Scale => Property::Scale,
            Self::Width => Property::Width,
            Self::Height => Property::Height,
            Self::Opacity => Property::Opacity,
            Self::Visibility => Property::Visibility,
            Self::ZIndex => Property::ZIndex,
            Self::StrokeThickness => Property::StrokeThickness,
            Self::DashOffset => Property::DashOffset,
            Self::FontSize => Property::FontSize,
            Self::RadiusX | Self::RadiusY => Property::CornerRadius,
            Self::TransformOrigin => Property::TransformOrigin,
            Self::ScrollOffset => Property::ScrollOffset,
            Self::SourceCorner => Property::SourceRect,
            Self::Transform | Self::Part(Part::Transform(_), _) => Property::Transform,
            Self::Part(Part::Brush(slot) | Part::Stop(slot, _), _) => match slot {
                BrushSlot::Fill => Property::Fill,
                BrushSlot::Stroke => Property::Stroke,
                BrushSlot::OpacityMask => Property::OpacityMask,
            },
            Self::Part(Part::Geometry, _) => Property::Geometry,
            Self::Part(Part::Clip, _) => Property::Clip,
            Self::Part(Part::Effect, _) => Property::Effect,
        }
    }

    /// The channel's value in `setting`, after storing `new` there if there is one; `None` if it has no such channel.
    #[doc(hidden)]
    pub fn access(&self, setting: &mut Setting, new: Option<Value>) -> Option<Value> {
        use Setting as S;
        let as_number = |mut number: f64| {
            Slot::Number(&mut number).access(new);
            number
        };
        let slot = match (self, setting) {
            (Self::Left, S::Position(point)) => Slot::Number(&mut point.x),
            (Self::Top, S::Position(point)) => Slot::Number(&mut point.y),
            (_, S::Position(point) | S::Scale(point) | S::TransformOrigin(point) | S::ScrollOffset(point)) => {
                Slot::Point(point)
            }
            (_, S::Rotation(number) | S::Opacity(number) | S::DashOffset(number)) => Slot::Number(number),
            (_, S::StrokeThickness(length) | S::FontSize(length)) => Slot::Length(length),
            (_, S::Width(length) | S::Height(length)) => Slot::Length(length.get_or_insert(0.0)),
            (Self::RadiusX, S::CornerRadius(CornerRadius::Uniform(radii))) => Slot::Length(&mut radii.x),
            (Self::RadiusY, S::CornerRadius(CornerRadius::Uniform(radii))) => Slot::Length(&mut radii.y),
            (_, S::SourceRect(Some(rect))) => {
                let (size, value) = (rect.size(), Slot::Point(&mut rect.min).access(new));
                rect.max = rect.min + size;
                return Some(value);
            }
            (_, S::ZIndex(rank)) => {
                *rank = as_number(f64::from(*rank)).round() as i32;
                return Some(f64::from(*rank).into());
            }
            (_, S::Visibility(visibility)) => {
                let number = as_number(f64::from(*visibility == Visibility::Visible));
                *visibility = if number > 0.0 { Visibility::Visible } else { Visibility::Collapsed };
                return Some(number.into());
            }
            (Self::Transform, S::Transform(transform)) => {
                let mut matrix = transform.as_deref().map_or(DAffine2::IDENTITY, Transform::matrix);
                let value = Slot::Matrix(&mut matrix).access(new);
                *transform = Some(Arc::new(matrix.into()));
                return Some(value);
            }
            (Self::Part(Part::Transform(path), field), S::Transform(Some(transform))) => {
                transform_slot(Arc::make_mut(transform), path, *field)?
            }
            (Self::Part(part, field), S::Fill(Some(brush)) | S::Stroke(Some(brush)) | S::OpacityMask(Some(brush))) => {
                brush_slot(brush, part, *field)?
            }
            (Self::Part(_, field), S::Geometry(Some(geometry)) | S::Clip(Some(geometry))) => {
                let mut primitive = geometry.primitive()?;
                let value = primitive_slot(&mut primitive, *field)?.access(new);
                *geometry = Geometry::from(primitive);
                return Some(value);
            }
            (Self::Part(_, field), S::Effect(Some(effect))) => effect_slot(effect, *field)?,
            _ => return None,
        };
        Some(slot.access(new))
    }
}

fn center_slot(center: &mut DVec2, field: Field) -> Option<Slot<'_>> {
    match field {
        Field::Center => Some(Slot::Point(center)),
        Field::CenterX => Some(Slot::Number(&mut center.x)),
        Field::CenterY => Some(Slot::Number(&mut center.y)),
        _ => None,
    }
}

fn radii_slot(radii: &mut DVec2, field: Field) -> Option<Slot<'_>> {
    match field {
        Field::RadiusX => Some(Slot::Length(&mut radii.x)),
        Field::RadiusY => Some(Slot::Length(&mut radii.y)),
        _ => None,
    }
}

fn transform_slot<'a>(transform: &'a mut Transform, path: &[usize], field: Field) -> Option<Slot<'a>> {
    use Transform as T;
    if let Some((&index, rest)) = path.split_first() {
        let T::Group(steps) = transform else { return None };
        return transform_slot(steps.get_mut(index)?, rest, field);
    }
    Some(Slot::Number(match (field, transform) {
        (Field::X, T::Translate(by) | T::Composite { translation: by, .. }) => &mut by.x,
        (Field::Y, T::Translate(by) | T::Composite { translation: by, .. }) => &mut by.y,
        (Field::Angle, T::Rotate { degrees, .. } | T::Composite { rotation_degrees: degrees, .. }) => degrees,
        (Field::AngleX, T::Skew { degrees, .. } | T::Composite { skew_degrees: degrees, .. }) => &mut degrees.x,
        (Field::AngleY, T::Skew { degrees, .. } | T::Composite { skew_degrees: degrees, .. }) => &mut degrees.y,
        (Field::ScaleX, T::Scale { scale, .. } | T::Composite { scale, .. }) => &mut scale.x,
        (Field::ScaleY, T::Scale { scale, .. } | T::Composite { scale, .. }) => &mut scale.y,
        (Field::Matrix, T::Matrix(matrix)) => return Some(Slot::Matrix(matrix)),
        (
            _,
            T::Rotate { center, .. } | T::Scale { center, .. } | T::Skew { center, .. } | T::Composite { center, .. },
        ) => {
            return center_slot(center, field);
        }
        _ => return None,
    }))
}

fn brush_slot<'a>(brush: &'a mut Brush, part: &Part, field: Field) -> Option<Slot<'a>> {
    // The theme would overwrite an animated colour.
    if let (Field::Color, &mut Brush::Themed { color, opacity, .. }) = (field, &mut *brush) {
        *brush = Brush::Solid { color, opacity };
    }
    match (part, field, brush) {
        (Part::Stop(_, index), _, Brush::Gradient(gradient)) => {
            match (field, Arc::make_mut(gradient).stops.get_mut(*index)?) {
                (Field::Offset, (offset, _)) => Some(Slot::Number(offset)),
                (Field::Color, (_, color)) => Some(Slot::Color(color)),
                _ => None,
            }
        }
        (Part::Stop(..), ..) => None,
        (_, Field::Color, Brush::Solid { color, .. }) => Some(Slot::Color(color)),
        (_, Field::Opacity, Brush::Solid { opacity, .. } | Brush::Themed { opacity, .. }) => Some(Slot::Share(opacity)),
        (_, Field::Opacity, Brush::Tile(tile)) => Some(Slot::Length(&mut Arc::make_mut(tile).opacity)),
        (_, Field::Opacity, Brush::Gradient(gradient)) => Some(Slot::Length(&mut Arc::make_mut(gradient).opacity)),
        (_, _, Brush::Gradient(gradient)) => match (field, &mut Arc::make_mut(gradient).shape) {
            (Field::StartPoint, GradientShape::Linear { start, .. }) => Some(Slot::Point(start)),
            (Field::EndPoint, GradientShape::Linear { end, .. }) => Some(Slot::Point(end)),
            (Field::GradientOrigin, GradientShape::Radial { origin, .. }) => Some(Slot::Point(origin)),
            (_, GradientShape::Radial { center, radii, .. }) => center_slot(center, field).or(radii_slot(radii, field)),
            _ => None,
        },
        _ => None,
    }
}

fn primitive_slot(primitive: &mut Primitive, field: Field) -> Option<Slot<'_>> {
    match (field, primitive) {
        (Field::StartPoint, Primitive::Line { start, .. }) => Some(Slot::Point(start)),
        (Field::EndPoint, Primitive::Line { end, .. }) => Some(Slot::Point(end)),
        (_, Primitive::Ellipse { center, radii }) => center_slot(center, field).or(radii_slot(radii, field)),
        (_, Primitive::Rect { radii, .. }) => radii_slot(radii, field),
        _ => None,
    }
}

fn effect_slot(effect: &mut Effect, field: Field) -> Option<Slot<'_>> {
    match (field, effect) {
        (Field::Radius, Effect::Blur { radius } | Effect::DropShadow { radius, .. }) => Some(Slot::Length(radius)),
        (Field::X, Effect::DropShadow { offset, .. }) => Some(Slot::Number(&mut offset.x)),
        (Field::Y, Effect::DropShadow { offset, .. }) => Some(Slot::Number(&mut offset.y)),
        (Field::Color, Effect::DropShadow { color, .. }) => Some(Slot::Color(color)),
        (Field::Opacity, Effect::DropShadow { color, .. }) => Some(Slot::Alpha(&mut color.a)),
        _ => None,
    }
}
