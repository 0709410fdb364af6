//! The properties of every element, by their names in XAML, with typed values.

use silverpoint_scene::backend::{self, Property, Setting, Standing};
use silverpoint_scene::{Brush, CornerRadius, ElementRef, Kind, Variant};

use crate::vocabulary::{
    applies_to_controls, choices_of, is_standard, parse_simple, property_named, spell_numbers, variant_of, xaml_name,
};
use crate::xaml::setting_from_text;

/// Names that stand for one number of a property.
const PIECES: [(&str, Property, usize); 4] = [
    ("Canvas.Left", Property::Position, 0),
    ("Canvas.Top", Property::Position, 1),
    ("RadiusX", Property::CornerRadius, 0),
    ("RadiusY", Property::CornerRadius, 1),
];

/// A property that one kind of element has, or one number of it.
#[derive(Clone, Copy, Debug)]
pub struct ElementProperty {
    /// As XAML spells it, without the prefix of the saved format.
    pub name: &'static str,
    /// What it is, or is a piece of.
    pub property: Property,
    axis: Option<usize>,
}

pub(crate) fn find(name: &str, kind: Kind, is_control: bool) -> Option<ElementProperty> {
    let name = name.strip_prefix("sp:").unwrap_or(name);
    let (name, property, axis) = match PIECES.iter().find(|piece| piece.0 == name) {
        Some(&(name, property, axis)) => (name, property, Some(axis)),
        None => property_named(crate::xaml::member_name(name), kind).map(|one| (xaml_name(one, kind), one, None))?,
    };
    let applies =
        is_standard(property, kind) || property.applies_to(kind) || (is_control && applies_to_controls(property));
    (applies && has_value(property)).then_some(ElementProperty { name, property, axis })
}

/// Whether a [`Variant`] can stand for its value.
fn has_value(property: Property) -> bool {
    use Property::*;
    parse_simple(property).is_some()
        || matches!(property, Position | Fill | Stroke | OpacityMask | TextBackground | Name | Text | FontFamily)
        || matches!(property, Geometry | Clip | HitShape | Dashes | Transform | LayoutTransform)
}

/// The element's property of that name.
pub fn element_property(element: ElementRef<'_>, name: &str) -> Option<ElementProperty> {
    find(name, element.kind(), backend::standing(element).any(Standing::CONTROL))
}

/// All that the element has.
pub fn element_properties(element: ElementRef<'_>) -> impl Iterator<Item = ElementProperty> {
    let whole = Property::ALL.iter().filter(|&&property| property != Property::Position);
    let names = PIECES[..2].iter().map(|piece| piece.0).chain(whole.map(move |&one| xaml_name(one, element.kind())));
    names.filter_map(move |name| element_property(element, name))
}

impl ElementProperty {
    /// Its value as it shows.
    pub fn get(self, element: ElementRef<'_>) -> Variant {
        match (element.shown_setting(self.property), self.axis) {
            (Setting::Position(point) | Setting::CornerRadius(CornerRadius::Uniform(point)), Some(axis)) => {
                point[axis].into()
            }
            (Setting::Position(point), None) => point.into(),
            (Setting::CornerRadius(CornerRadius::Uniform(radii)), None) if radii.x == radii.y => radii.x.into(),
            (
                Setting::Fill(brush)
                | Setting::Stroke(brush)
                | Setting::OpacityMask(brush)
                | Setting::TextBackground(brush),
                _,
            ) => brush.into(),
            (Setting::Name(text) | Setting::FontFamily(text), _) => text.unwrap_or_default().into(),
            (Setting::Text(text), _) => text.unwrap_or_default().to_string().into(),
            (Setting::Geometry(path) | Setting::Clip(path) | Setting::HitShape(path), _) => {
                path.map(|path| path.to_string()).into()
            }
            (Setting::Dashes(lengths), _) => lengths.map(|lengths| spell_numbers(&lengths)).into(),
            (Setting::Transform(transform) | Setting::LayoutTransform(transform), _) => {
                transform.map(|transform| spell_numbers(&transform.matrix().to_cols_array())).into()
            }
            (setting, _) => variant_of(&setting).unwrap_or_default(),
        }
    }

    /// The words that it can be, if it is one of a few.
    pub fn choices(self) -> Vec<&'static str> {
        choices_of(self.property)
    }

    /// The setting that gives it `value` on the element, where nothing gives it its default.
    ///
    /// # Errors
    /// What to write in place of a value that it cannot have.
    pub fn setting(self, element: ElementRef<'_>, value: &Variant) -> Result<Setting, String> {
        let brush = || value.to::<Brush>().map(Some).ok_or("write a colour or a brush");
        let setting = match (element.setting(self.property), self.axis, value) {
            (setting, Some(axis), _) => {
                let number = value.to::<Option<f64>>().ok_or("write a finite number")?.unwrap_or(0.0);
                let mut pair = match setting {
                    Setting::Position(pair) | Setting::CornerRadius(CornerRadius::Uniform(pair)) => pair,
                    _ => Default::default(),
                };
                pair[axis] = number;
                if self.property == Property::Position {
                    Setting::Position(pair)
                } else {
                    Setting::CornerRadius(CornerRadius::Uniform(pair))
                }
            }
            (.., Variant::Null) => self.property.default_setting(),
            (Setting::Fill(_), ..) => Setting::Fill(brush()?),
            (Setting::Stroke(_), ..) => Setting::Stroke(brush()?),
            (Setting::OpacityMask(_), ..) => Setting::OpacityMask(brush()?),
            (Setting::TextBackground(_), ..) => Setting::TextBackground(brush()?),
            (Setting::Text(_), ..) => Setting::Text(Some(value.to_string().into())),
            (Setting::Visibility(_), _, &Variant::Flag(is_shown)) => Setting::Visibility(if is_shown {
                Default::default()
            } else {
                silverpoint_scene::Visibility::Collapsed
            }),
            _ => match parse_simple(self.property) {
                Some(parse) => parse(value.to_string().trim())?,
                None => setting_from_text(self.property, &value.to_string())?,
            },
        };
        match setting.validate() {
            Err(silverpoint_scene::SceneError::InvalidValue { reason, .. }) => Err(format!("it {reason}")),
            _ => Ok(setting),
        }
    }
}
