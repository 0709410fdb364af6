//! Which values can be read, and CSS's newer ones in words that usvg has.

use std::borrow::Cow;

use color::Srgb;

use super::sheet::pieces;

pub(super) fn is_color_property(name: &str) -> bool {
    matches!(name, "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" | "background-color")
}

/// What lies between the brackets of `name(…)`.
pub(super) fn arguments<'t>(value: &'t str, name: &str) -> Option<&'t str> {
    value.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')
}

/// The value in a form that usvg reads, or `None` if it is not valid or not supported.
pub(super) fn readable<'t>(element: &str, property: &str, value: &'t str) -> Option<Cow<'t, str>> {
    if is_supported(element, property, value) {
        Some(value.into())
    } else if is_color_property(property) {
        let light = arguments(value, "light-dark").and_then(|both| pieces(both, b',').next()).unwrap_or(value);
        if is_supported(element, property, light) {
            return Some(light.into());
        }
        let color::Rgba8 { r, g, b, a } = color::parse_color(light).ok()?.to_alpha_color::<Srgb>().to_rgba8();
        Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}").into())
    } else if property == "transform" {
        let bare = value.replace("px", "").replace("deg", "");
        is_supported(element, property, &bare).then(|| bare.into())
    } else {
        None
    }
}

fn is_supported(element: &str, property: &str, value: &str) -> bool {
    let is_one_of = |words: &[&str]| words.contains(&value);
    match property {
        _ if is_one_of(&["", "inherit", "auto", "none", "initial", "unset"]) => true,
        "fill" | "stroke" => svgtypes::Paint::from_str(value).is_ok(),
        _ if is_color_property(property) => value == "currentColor" || value.parse::<svgtypes::Color>().is_ok(),
        "transform" | "gradientTransform" | "patternTransform" => value.parse::<svgtypes::Transform>().is_ok(),
        "viewBox" => value.parse::<svgtypes::ViewBox>().is_ok(),
        "x" | "y" if matches!(element, "text" | "tspan" | "tref") => {
            svgtypes::LengthListParser::from(value).all(|length| length.is_ok())
        }
        "stroke-dasharray" => {
            svgtypes::LengthListParser::from(value).all(|length| length.is_ok_and(|length| length.number >= 0.0))
        }
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" => {
            value.parse().is_ok_and(|length: svgtypes::Length| is_usable(length) && length.number >= 0.0)
        }
        "x" | "y" | "x1" | "y1" | "x2" | "y2" | "cx" | "cy" | "fx" | "fy" | "offset" | "opacity" | "fill-opacity"
        | "stroke-opacity" | "stop-opacity" | "stroke-dashoffset" => value.parse().is_ok_and(is_usable),
        "fill-rule" | "clip-rule" => is_one_of(&["nonzero", "evenodd"]),
        "stroke-linecap" => is_one_of(&["butt", "round", "square"]),
        "stroke-linejoin" => is_one_of(&["miter", "miter-clip", "round", "bevel"]),
        "spreadMethod" => is_one_of(&["pad", "reflect", "repeat"]),
        "vector-effect" => value == "non-scaling-stroke",
        "clip-path" | "mask" => value.starts_with("url("),
        _ => true,
    }
}

/// usvg works in `f32`.
pub(super) fn is_usable(length: svgtypes::Length) -> bool {
    (length.number as f32).is_finite()
}

/// A length that needs no font or viewport to be known.
pub(super) fn pixels(value: &str) -> Option<f64> {
    use svgtypes::LengthUnit::{None, Pt, Px};
    let length = value.parse().ok().filter(|&length| is_usable(length))?;
    match length.unit {
        None | Px => Some(length.number),
        Pt => Some(length.number * 96.0 / 72.0),
        _ => Option::None,
    }
}

/// An opacity, as a number or a percentage.
pub(super) fn share(value: &str) -> Option<f32> {
    let length: svgtypes::Length = value.parse().ok()?;
    let whole = if length.unit == svgtypes::LengthUnit::Percent { 100.0 } else { 1.0 };
    Some((length.number / whole).clamp(0.0, 1.0) as f32)
}
