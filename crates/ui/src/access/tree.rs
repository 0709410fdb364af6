//! The tree that assistive technology reads.

use accesskit::{Action, HasPopup, Live, Node, NodeId, Role, Toggled, TreeId, TreeInfo, TreeUpdate};
use glam::DAffine2;
use silverpoint_geometry::Rect;
use silverpoint_hit::Stage;
use silverpoint_scene::{ElementId, ElementRef, Visibility};

use super::{Describe, Provider, WINDOW, node_id, role, text};
use crate::routing::Ui;

impl<S: 'static> Ui<S> {
    /// The whole tree that assistive technology sees, with bounds in host coordinates. A window keeps it up to date by
    /// itself; this is for tests, and for an event loop of your own. Actions come back as
    /// [`Input::Accessibility`](crate::Input::Accessibility).
    ///
    /// Visible controls and text are in it, and any element that is focusable or has the attribute `"role"`, `"label"`
    /// or `"tooltip"`. `"role"` is the name of a control, such as `"Slider"`, or `"None"` to leave a subtree out.
    ///
    /// ```
    /// # use silverpoint_scene::Element;
    /// # use silverpoint_ui::{Ui, accesskit::Role};
    /// let mut ui = Ui::<()>::new("Lamps", (100.0, 100.0));
    /// let lamp = ui.add(Element::ellipse(20.0, 20.0).attribute("role", "Switch").attribute("label", "Porch"))?;
    /// let tree = ui.accessibility_tree();
    /// let (_, node) = tree.nodes.iter().find(|(id, _)| *id == ui.accessibility_id(lamp)).unwrap();
    /// assert_eq!((node.role(), node.label()), (Role::Switch, Some("Porch")));
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    #[doc(alias = "AutomationPeer")]
    pub fn accessibility_tree(&self) -> TreeUpdate {
        let describe = self.extensions.get::<Provider<S>>().unwrap_or(&Provider::default()).describe;
        let walk = Walk { stage: self, describe, popup_owner: self.popup_owner(), nodes: Vec::new() };
        walk.finish(self.title(), Rect::from_size(self.size()), self.keyboard_grab(), self.focused())
    }

    /// The id that the element has in the [`accessibility_tree`](Self::accessibility_tree) whenever it is in it.
    pub fn accessibility_id(&self, id: ElementId) -> NodeId {
        node_id(id)
    }
}

struct Walk<'a> {
    stage: &'a Stage,
    describe: Describe,
    popup_owner: Option<ElementId>,
    nodes: Vec<(NodeId, Node)>,
}

/// What an element inherits.
#[derive(Clone, Copy)]
struct Context {
    role: Role,
    to_host: DAffine2,
    is_enabled: bool,
}

impl Walk<'_> {
    fn finish(
        mut self,
        title: &str,
        window_box: Rect,
        popup: Option<ElementId>,
        focused: Option<ElementId>,
    ) -> TreeUpdate {
        let (mut window, mut children) = (Node::new(Role::Window), Vec::new());
        let context = Context { role: Role::Window, to_host: DAffine2::IDENTITY, is_enabled: true };
        self.visit(self.stage.root(), context, &mut children);
        window.set_label(title);
        window.set_bounds(bounds(window_box));
        window.set_children(children);
        self.nodes.push((WINDOW, window));

        let highlighted = popup.and_then(|popup| self.selected_in(popup));
        let mut candidates = [highlighted, popup, focused].into_iter().flatten().map(node_id);
        let focus = candidates.find(|&candidate| self.nodes.iter().any(|&(id, _)| id == candidate)).unwrap_or(WINDOW);
        let (toolkit_name, toolkit_version) = (Some("silverpoint".into()), Some(env!("CARGO_PKG_VERSION").into()));
        let tree = Some(TreeInfo { root: WINDOW, toolkit_name, toolkit_version });
        TreeUpdate { nodes: self.nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    /// Adds the nodes of a subtree, and the topmost of them to `siblings`. The scene's depth is limited.
    fn visit(&mut self, id: ElementId, around: Context, siblings: &mut Vec<NodeId>) {
        let stage = self.stage;
        let Some(element) = stage.get(id).filter(|&element| is_shown(element)) else { return };
        role::check(stage, id);
        let role = role::of(element, around.role);
        let context = Context {
            role: role.unwrap_or(around.role),
            to_host: around.to_host * element.local_to_parent(),
            is_enabled: around.is_enabled && element.enabled(),
        };
        let mut children = Vec::new();
        stage
            .children(id)
            .for_each(|child| self.visit(child, context, if role.is_some() { &mut children } else { siblings }));
        match role.map(|role| (role, self.name(element, role))) {
            // A label without words is left out, and what is in it moves up.
            None | Some((Role::Label, None)) => siblings.append(&mut children),
            Some((_, name)) => siblings.push(self.add(element, name, context, children)),
        }
    }

    /// Apart from the recursion, whose frames its nodes would swell.
    #[inline(never)]
    fn add(
        &mut self,
        element: ElementRef<'_>,
        name: Option<String>,
        context: Context,
        children: Vec<NodeId>,
    ) -> NodeId {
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
        if role == Role::ListBox
            && let Some(item) = self.selected_in(id)
        {
            node.set_active_descendant(node_id(item));
        }
        (self.describe)(self.stage, id, &mut node);
        if context.is_enabled {
            offer_actions(element, &mut node)
        } else {
            node.set_disabled()
        }
        if role::is_text_field(role) {
            let runs = text::run_nodes(id, &node);
            runs.iter().for_each(|&(run, _)| node.push_child(run));
            self.nodes.extend(runs);
        }
        self.nodes.push((node_id(id), node));
        node_id(id)
    }

    fn name(&self, element: ElementRef<'_>, role: Role) -> Option<String> {
        let mut texts = Vec::new();
        match element.attribute("label") {
            Some(label) => texts.push(label.to_owned()),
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

    /// The selected item of a list, if it is in the tree.
    fn selected_in(&self, list: ElementId) -> Option<ElementId> {
        let is_selected =
            |&id: &ElementId| self.stage.get(id).is_some_and(|item| item.attribute("is-selected") == Some("true"));
        self.stage
            .subtree(list)
            .find(is_selected)
            .filter(|&item| self.nodes.iter().rev().any(|&(id, _)| id == node_id(item)))
    }
}

fn is_shown(element: ElementRef<'_>) -> bool {
    element.visibility() == Visibility::Visible && element.attribute("role") != Some("None")
}

fn bounds(rect: Rect) -> accesskit::Rect {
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
    if flag("read-only") {
        node.set_read_only();
    }
    match role {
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

fn offer_actions(element: ElementRef<'_>, node: &mut Node) {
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
        (element.attribute("context-menu").is_some(), &[ShowContextMenu]),
        (range.x > 0.0, &[ScrollLeft, ScrollRight, SetScrollOffset]),
        (range.y > 0.0, &[ScrollUp, ScrollDown, SetScrollOffset]),
    ];
    offers
        .into_iter()
        .filter(|&(applies, _)| applies)
        .flat_map(|(_, actions)| actions)
        .for_each(|&action| node.add_action(action));
}
