//! Which elements assistive technology is told of, and as what.

use accesskit::Role;
use silverpoint_scene::{ElementId, ElementRef, Kind, Scene, backend};

/// The values of the attributes `"role"` and `"class"` that mean something here.
const ROLES: &[(&str, Role)] = &[
    ("Alert", Role::Alert),
    ("Button", Role::Button),
    ("Canvas", Role::Canvas),
    ("Cell", Role::Cell),
    ("CheckBox", Role::CheckBox),
    ("ColorPicker", Role::ColorWell),
    ("ColumnHeader", Role::ColumnHeader),
    ("ComboBox", Role::ComboBox),
    ("ContextMenu", Role::Menu),
    ("Dialog", Role::Dialog),
    ("DropDown", Role::ListBox),
    ("GridSplitter", Role::Splitter),
    ("Group", Role::Group),
    ("GroupBox", Role::Group),
    ("Heading", Role::Heading),
    ("Image", Role::Image),
    ("Label", Role::Label),
    ("Link", Role::Link),
    ("List", Role::List),
    ("ListBox", Role::ListBox),
    ("ListBoxItem", Role::ListBoxOption),
    ("Menu", Role::MenuBar),
    ("MenuItem", Role::MenuItem),
    ("PasswordBox", Role::PasswordInput),
    ("ProgressBar", Role::ProgressIndicator),
    ("RadioButton", Role::RadioButton),
    ("Row", Role::Row),
    ("Separator", Role::Splitter),
    ("Slider", Role::Slider),
    ("SpinButton", Role::SpinButton),
    ("Status", Role::Status),
    ("Switch", Role::Switch),
    ("Tab", Role::Tab),
    ("TabList", Role::TabList),
    ("TabPanel", Role::TabPanel),
    ("Table", Role::Grid),
    ("TextBox", Role::TextInput),
    ("ToggleButton", Role::Button),
    ("ToolBar", Role::Toolbar),
    ("ToolTip", Role::Tooltip),
    ("Tree", Role::Tree),
    ("TreeItem", Role::TreeItem),
];

/// Reports a `"role"` that means nothing.
pub(super) fn check(scene: &Scene, id: ElementId) {
    let Some(role) = scene.get(id).and_then(|element| element.attribute("role")) else { return };
    if role != "None" && ROLES.iter().all(|&(name, _)| name != role) {
        let known = || ROLES.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        backend::report_mistake(scene, id, || {
            format!("the role \"{role}\" is unknown: write None or one of {}", known())
        });
    }
}

/// The element's role, inside the nearest element around it that has one.
pub(super) fn of(element: ElementRef<'_>, around: Role) -> Option<Role> {
    let named = |key| ROLES.iter().find(|&&(name, _)| element.attribute(key) == Some(name)).map(|&(_, role)| role);
    let is_described = element.attribute("label").or(element.attribute("tooltip")).is_some();
    let is_inner = is_named_by_text(around) || is_text_field(around);
    let role = named("role").or_else(|| named("class")).or(match element.kind() {
        _ if element.attribute("part").is_some() => None,
        Kind::TextBlock => Some(Role::Label),
        Kind::ScrollViewer if !matches!(around, Role::ListBox | Role::Menu | Role::Grid | Role::Tree) => {
            Some(Role::ScrollView)
        }
        kind if is_described || element.focusable() => {
            Some(if kind.is_container() { Role::Group } else { Role::Image })
        }
        _ => None,
    })?;
    match role {
        Role::Label if is_inner => None,
        Role::TextInput if element.attribute("multiline") == Some("true") => Some(Role::MultilineTextInput),
        _ => Some(role),
    }
}

pub(super) fn is_text_field(role: Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput | Role::PasswordInput)
}

pub(super) fn is_checkable(role: Role) -> bool {
    matches!(role, Role::CheckBox | Role::RadioButton | Role::Switch)
}

pub(super) fn is_selectable(role: Role) -> bool {
    matches!(role, Role::ListBoxOption | Role::Tab | Role::TreeItem | Role::Row)
}

pub(super) fn is_clickable(role: Role) -> bool {
    is_checkable(role)
        || is_selectable(role)
        || matches!(role, Role::Button | Role::Link | Role::MenuItem | Role::ComboBox | Role::ColumnHeader)
}

/// Whether the text in it is its name, and so no node of its own.
pub(super) fn is_named_by_text(role: Role) -> bool {
    (is_clickable(role) && !matches!(role, Role::ComboBox | Role::Row))
        || matches!(role, Role::Cell | Role::Label | Role::Heading | Role::Tooltip)
}
