//! Valid XAML that a scene has no use for: what changes nothing and needs no warning, and values that are no error.

use super::member::{Member, Source};
use crate::xml::Space;

/// Hints to other renderers and designers, and what belongs to an application's window.
#[rustfmt::skip]
const HINTS: &[&str] = &[
    "AllowsTransparency", "CacheMode", "ContentBox", "BleedBox", "EnableDependentAnimation", "FocusVisualStyle",
    "GuidelineSet", "Icon", "IsSmoothJoin", "Language", "PixelsPerDip", "ResizeMode", "ShowInTaskbar", "SizeToContent",
    "SnapsToDevicePixels", "Title", "Topmost", "Uid", "UseLayoutRounding", "WindowStartupLocation", "WindowState",
    "WindowStyle", "WindowTitle", "RenderingBias", "KernelType", "CacheOption", "CreateOptions", "DesiredFrameRate",
];
/// Properties that are not supported, with the value that asks for nothing.
#[rustfmt::skip]
const NEUTRAL: &[(&str, &str)] = &[
    ("FontStretch", "Normal"), ("FlowDirection", "LeftToRight"), ("AllowDrop", "False"), ("ShowGridLines", "False"),
    ("LineStackingStrategy", "MaxHeight"), ("AccelerationRatio", "0"), ("DecelerationRatio", "0"),
];
const HINT_OWNERS: &[&str] = &["Localization.", "RenderOptions.", "TextOptions.", "AutomationProperties.AutomationId"];

#[rustfmt::skip]
const EVENT_STARTS: &[&str] = &[
    "Mouse", "Pointer", "Preview", "KeyDown", "KeyUp", "Touch", "Stylus", "Manipulation", "Drag", "Got", "Lost",
    "TextInput",
];
#[rustfmt::skip]
const EVENT_ENDS: &[&str] = &[
    "Loaded", "Unloaded", "Loading", "Initialized", "Changed", "Changing", "Click", "Tapped", "Tap", "Holding",
    "Completed", "Updated", "Closed", "Closing", "Opened", "Opening", "Failed", "Activated", "Deactivated", "Checked",
    "Unchecked", "Selected", "Unselected", "Drop", "Rendered", "Startup", "Exit",
];

pub(super) fn is_passed_over(member: &Member<'_>) -> bool {
    let name = &*member.name;
    let is_hint = HINTS.contains(&name) || HINT_OWNERS.iter().any(|owner| name.starts_with(owner));
    let is_neutral = |&(property, value): &(&str, &str)| {
        name == property && matches!(&member.source, Source::Attribute(text) if text.trim().eq_ignore_ascii_case(value))
    };
    member.space == Space::Xaml && (is_hint || NEUTRAL.iter().any(is_neutral) || is_handler(member))
}

/// Whether it names a method for an event.
fn is_handler(member: &Member<'_>) -> bool {
    let name = &*member.name;
    let is_event =
        EVENT_STARTS.iter().any(|start| name.starts_with(start)) || EVENT_ENDS.iter().any(|end| name.ends_with(end));
    let is_state = name.starts_with("Is") && !name.ends_with("Changed");
    is_event && !is_state && matches!(member.source, Source::Attribute(_))
}

/// Whether XAML allows a value that could not be read.
pub(super) fn is_unsupported_value(property: &str, text: &str) -> bool {
    let text = text.trim().to_ascii_lowercase();
    match property.rsplit('.').next() {
        Some("TextDecorations") => text == "overline" || text.contains(','),
        Some("Cursor") => text.starts_with("scroll") || text.ends_with(".cur") || text.ends_with(".ani"),
        _ => text.starts_with("contextcolor "),
    }
}
