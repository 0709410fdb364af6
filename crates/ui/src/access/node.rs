//! What assistive technology is told of one element.

use accesskit::{Action, HasPopup, Live, Node, NodeId, Role, Toggled};
use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_hit::Stage;
use silverpoint_scene::{ElementId, ElementRef, Visibility, backend};

use super::{Describe, node_id, role, text};

/// What an element inherits.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) role: Role,
    to_host: DAffine2,
    is_enabled: bool,
}

impl Context {
    pub(super) const WINDOW: Self = Self { role: Role::Window, to_host: DAffine2::IDENTITY, is_enabled: true };

    /// The role of an element in this context, and what it hands down; `None` if it is left out with its subtree.
    pub(super) fn enter(self, element: ElementRef<'_>) -> Option<(Option<Role>, Self)> {
        let role = is_shown(element).then(|| role::of(element, self.role))?;
        let inside = Self {
            role: role.unwrap_or(self.role),
            to_host: self.to_host * element.local_to_parent(),
            is_enabled: self.is_enabled && element.enabled(),
        };
        Some((role, inside))
    }
}

pub(super) struct Source<'a> {
    pub(super) stage: &'a Stage,
    pub(super) describe: Describe,
    pub(super) popup_owner: Option<ElementId>,
}

impl Source<'_> {
    /// The element's runs of text, if it is a field, and then its own node.
    pub(super) fn nodes(
        &self,
        element: ElementRef<'_>,
        (name, context): (Option<String>, Context),
        (children, selected): (Vec<NodeId>, Option<ElementId>),
    ) -> Vec<(NodeId, Node)> {
        let (id, role) = (element.id(), context.role);
        let mut node = Node::new(role);
        if let Some(name) = name {
            if role == Role::Label { node.set_value(name) } else { node.set_label(name) }
        }
        let own_box = Some(element.layout_box()).filter(|rect| rect.size().min_element() > 0.0);
        let host_box =
            own_box.map(|rect| rect.transformed(context.to_host)).or_else(|| self.stage.drawn_bounds(id, None));
        if let Some(rect) = host_box.filter(|rect| rect.is_finite()) {
            node.set_bounds(bounds(rect));
        }
        node.set_children(children);
        describe(element, &mut node);
        let expanded = element.attribute("expanded").map(|expanded| expanded == "true");
        if let Some(is_expanded) = expanded.or((role == Role::ComboBox).then_some(self.popup_owner == Some(id))) {
            node.set_expanded(is_expanded);
        }
        if let Some(item) = selected {
            node.set_active_descendant(node_id(item));
        }
        (self.describe)(self.stage, id, &mut node);
        if context.is_enabled {
            offer_actions(element, backend::asides(self.stage, id).next().is_some(), &mut node)
        } else {
            node.set_disabled()
        }
        let mut nodes = if role::is_text_field(role) { text::run_nodes(self.stage, id, &node) } else { Vec::new() };
        nodes.iter().for_each(|&(run, _)| node.push_child(run));
        nodes.push((node_id(id), node));
        nodes
    }

    pub(super) fn name(&self, element: ElementRef<'_>, role: Role) -> Option<String> {
        let mut texts = Vec::new();
        match element.attribute("label") {
            Some(label) => texts.push(label.to_owned()),
            None if element.attribute("Header").is_some() => {
                texts.extend(element.attribute("Header").map(str::to_owned))
            }
            None if role::is_named_by_text(role) => self.collect_text(element.id(), &mut texts),
            None => {
                let near = self.stage.subtree(element.id()).take(3).filter_map(|id| self.stage.get(id));
                texts.extend(
                    near.filter(|part| part.attribute("part") == Some("heading"))
                        .filter_map(|part| Some(part.text()?.to_string())),
                );
            }
        }
        let fallback = || element.attribute("tooltip").or(element.attribute("placeholder")).map(str::to_owned);
        Some(texts.join(" ")).filter(|name| !name.is_empty()).or_else(fallback)
    }

    fn collect_text(&self, id: ElementId, texts: &mut Vec<String>) {
        if let Some(element) =
            self.stage.get(id).filter(|&element| is_shown(element) && element.attribute("part") != Some("shortcut"))
        {
            if let Some(text) = element.text() {
                texts.push(text.to_string());
            }
            self.stage.children(id).for_each(|child| self.collect_text(child, texts));
        }
    }
}

fn is_shown(element: ElementRef<'_>) -> bool {
    element.visibility() == Visibility::Visible && element.attribute("role") != Some("None")
}

pub(super) fn bounds(rect: Rect) -> accesskit::Rect {
    accesskit::Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y)
}

/// An attribute, and what puts its value on a node.
type Setter<T> = (&'static str, fn(&mut Node, T));

/// The state that the element's attributes give.
fn describe(element: ElementRef<'_>, node: &mut Node) {
    let (role, flag) = (node.role(), |key| element.attribute(key) == Some("true"));
    let texts: [Setter<String>; 3] =
        [("text", Node::set_value), ("placeholder", Node::set_placeholder), ("tooltip", Node::set_description)];
    for (key, set) in texts {
        if let Some(text) = element.attribute(key) {
            set(node, text.to_owned());
        }
    }
    let numbers: [Setter<f64>; 4] = [
        ("value", Node::set_numeric_value),
        ("minimum", Node::set_min_numeric_value),
        ("maximum", Node::set_max_numeric_value),
        ("step", Node::set_numeric_value_step),
    ];
    for (key, set) in numbers {
        let number = element.attribute(key).and_then(|text| text.parse::<f64>().ok());
        if let Some(number) = number.filter(|number| number.is_finite()) {
            set(node, number);
        }
    }
    match element.attribute("sort").filter(|_| role == Role::ColumnHeader) {
        Some("ascending") => node.set_sort_direction(accesskit::SortDirection::Ascending),
        Some("descending") => node.set_sort_direction(accesskit::SortDirection::Descending),
        _ => {}
    }
    if flag("read-only") {
        node.set_read_only();
    }
    match role {
        _ if role::is_checkable(role) && element.attribute("checked") == Some("") => node.set_toggled(Toggled::Mixed),
        _ if role::is_checkable(role) => node.set_toggled(Toggled::from(flag("checked"))),
        _ if role::is_selectable(role) => node.set_selected(flag("is-selected")),
        Role::ComboBox => node.set_has_popup(HasPopup::Listbox),
        Role::Alert => node.set_live(Live::Assertive),
        Role::Status => node.set_live(Live::Polite),
        Role::ScrollView => {
            let (range, offset) =
                (element.scroll_range(), element.scroll_offset().min(element.scroll_range()).max(glam::DVec2::ZERO));
            node.set_clips_children();
            node.set_scroll_x(offset.x);
            node.set_scroll_y(offset.y);
            node.set_scroll_x_max(range.x);
            node.set_scroll_y_max(range.y);
        }
        _ => {}
    }
}

fn offer_actions(element: ElementRef<'_>, has_menu: bool, node: &mut Node) {
    use Action::*;
    let (role, range, is_editable) = (node.role(), element.scroll_range(), !node.is_read_only());
    let is_stepped = matches!(role, Role::Slider | Role::SpinButton) && is_editable;
    let offers: [(bool, &[Action]); 11] = [
        (cfg!(feature = "controls"), &[ScrollIntoView]),
        (element.focusable(), &[Focus, Blur]),
        (role::is_clickable(role), &[Click]),
        (is_stepped, &[Increment, Decrement, SetValue]),
        ((role::is_text_field(role) || role == Role::ComboBox) && is_editable, &[SetValue]),
        (role::is_text_field(role) && is_editable, &[ReplaceSelectedText]),
        (node.is_expanded() == Some(false), &[Expand]),
        (node.is_expanded() == Some(true), &[Collapse]),
        (has_menu, &[ShowContextMenu]),
        (range.x > 0.0, &[ScrollLeft, ScrollRight, SetScrollOffset]),
        (range.y > 0.0, &[ScrollUp, ScrollDown, SetScrollOffset]),
    ];
    offers
        .into_iter()
        .filter(|&(applies, _)| applies)
        .flat_map(|(_, actions)| actions)
        .for_each(|&action| node.add_action(action));
}
