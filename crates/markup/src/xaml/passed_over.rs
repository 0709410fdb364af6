//! Attributes that change nothing in a scene, and so need no warning.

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
const HINT_OWNERS: &[&str] = &["RenderOptions.", "TextOptions.", "AutomationProperties.AutomationId"];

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
    member.space == Space::Xaml && (is_hint || is_handler(member))
}

/// Whether it names a method for an event.
fn is_handler(member: &Member<'_>) -> bool {
    let name = &*member.name;
    let is_event =
        EVENT_STARTS.iter().any(|start| name.starts_with(start)) || EVENT_ENDS.iter().any(|end| name.ends_with(end));
    is_event && !name.starts_with("Is") | name.ends_with("Changed") && matches!(member.source, Source::Attribute(_))
}
