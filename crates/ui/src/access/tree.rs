//! The tree that assistive technology reads, and keeping it up to date at a cost that follows the change.

use accesskit::{Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
use rustc_hash::{FxHashMap, FxHashSet};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::Dirty;
use silverpoint_scene::{ElementId, ElementRef, Scene};

use super::node::{Context, Source, bounds};
use super::{Provider, WINDOW, node_id, role};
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
        Tree::default().update(self, None)
    }

    /// The id that the element has in the [`accessibility_tree`](Self::accessibility_tree) whenever it is in it.
    pub fn accessibility_id(&self, id: ElementId) -> NodeId {
        node_id(id)
    }
}

/// The tree as it was last told.
#[derive(Default)]
pub(crate) struct Tree {
    /// The elements that have a node, and their ancestors.
    branches: FxHashMap<ElementId, Branch>,
    /// The parent of each element inside one with a role, whose name or box it may be part of.
    parents: FxHashMap<ElementId, ElementId>,
    window: Option<Node>,
    popup_owner: Option<ElementId>,
    /// Whose children are to be listed again; `None` is the window.
    unlisted: FxHashSet<Option<ElementId>>,
    /// The elements with news, and their nodes that have it.
    renewed: Vec<ElementId>,
    news: FxHashSet<NodeId>,
    #[cfg(test)]
    visits: usize,
}

#[derive(Default)]
struct Branch {
    parent: Option<ElementId>,
    children: FxHashSet<ElementId>,
    /// Its own is the last.
    nodes: Vec<(NodeId, Node)>,
}

/// The descendants that a change can affect.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    None,
    /// Those that have nodes already.
    Known,
    All,
}

impl Tree {
    /// The nodes that differ after `changes`, or all of them for `None`.
    pub(crate) fn update<S: 'static>(&mut self, ui: &Ui<S>, changes: Option<Vec<(ElementId, Dirty)>>) -> TreeUpdate {
        let describe = ui.extensions.get::<Provider<S>>().unwrap_or(&Provider::default()).describe;
        let source = Source { stage: ui, describe, popup_owner: ui.popup_owner() };
        match changes {
            Some(changes) => self.follow(&source, changes),
            None => {
                *self = Self::default();
                self.visit(&source, ui.root(), Context::WINDOW, Reach::All);
            }
        }
        self.popup_owner = source.popup_owner;

        let mut nodes = Vec::new();
        for branch in std::mem::take(&mut self.renewed).into_iter().filter_map(|id| self.branches.get(&id)) {
            nodes.extend(branch.nodes.iter().filter(|(id, _)| self.news.remove(id)).cloned());
        }
        self.news.clear();
        nodes.extend(self.renew_window(ui, ui.title(), Rect::from_size(ui.size())).map(|window| (WINDOW, window)));
        self.unlisted.clear();

        let popup = ui.keyboard_grab();
        let candidates = [popup.and_then(|popup| self.selected_in(ui, popup)), popup, ui.focused()];
        let focus = candidates.into_iter().flatten().find(|&id| self.node(id).is_some()).map_or(WINDOW, node_id);
        let (toolkit_name, toolkit_version) = (Some("silverpoint".into()), Some(env!("CARGO_PKG_VERSION").into()));
        let tree = Some(TreeInfo { root: WINDOW, toolkit_name, toolkit_version });
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    fn renew_window(&mut self, scene: &Scene, title: &str, window_box: Rect) -> Option<Node> {
        let is_same = |window: &&Node| window.label() == Some(title) && window.bounds() == Some(bounds(window_box));
        if self.window.as_ref().filter(is_same).is_some() && !self.unlisted.contains(&None) {
            return None;
        }
        let (mut window, mut children) = (Node::new(Role::Window), Vec::new());
        self.list(scene, scene.root(), &mut children);
        window.set_label(title);
        window.set_bounds(bounds(window_box));
        window.set_children(children);
        (self.window.replace(window.clone()).as_ref() != Some(&window)).then_some(window)
    }

    fn follow(&mut self, source: &Source<'_>, changes: Vec<(ElementId, Dirty)>) {
        let scene: &Scene = source.stage;
        let mut due = FxHashMap::<ElementId, Reach>::default();
        let mut plan = |id, reach| {
            due.entry(id).and_modify(|own| *own = if reach > *own { reach } else { *own }).or_insert(reach);
            for ancestor in scene.ancestry(id).skip(1) {
                if due.contains_key(&ancestor) {
                    break;
                }
                due.insert(ancestor, Reach::None);
            }
        };
        [self.popup_owner, source.popup_owner].into_iter().flatten().for_each(|owner| plan(owner, Reach::None));
        for (id, dirty) in changes {
            if dirty.any(Dirty::REMOVED | Dirty::PARENT) {
                let parent = self.branches.get(&id).and_then(|branch| branch.parent);
                [parent, self.parents.remove(&id)].into_iter().flatten().for_each(|parent| plan(parent, Reach::None));
                self.prune(id);
            } else if dirty.any(Dirty::ORDER) {
                self.reorder(id);
            }
            let is_deep = dirty.any(Dirty::ADDED | Dirty::PARENT | Dirty::FLAGS | Dirty::STATE);
            plan(id, if is_deep { Reach::All } else { Reach::Known });
        }

        // Children first, since a node lists them.
        let is_covered =
            |id, reach| scene.ancestry(id).skip(1).any(|above| due[&above] >= reach && reach != Reach::None);
        let mut order: Vec<_> =
            due.iter().filter(|&(&id, &reach)| scene.contains(id) && !is_covered(id, reach)).collect();
        order.sort_by_cached_key(|&(&id, _)| std::cmp::Reverse(scene.ancestry(id).count()));
        for (&id, &reach) in order {
            let ancestors: Vec<_> = scene.ancestry(id).skip(1).filter_map(|id| scene.get(id)).collect();
            let around = ancestors.into_iter().try_rfold(Context::WINDOW, |around, it| Some(around.enter(it)?.1));
            if let Some(around) = around {
                self.visit(source, id, around, reach);
            }
        }
    }

    /// The scene's depth is limited.
    fn visit(&mut self, source: &Source<'_>, id: ElementId, around: Context, reach: Reach) {
        #[cfg(test)]
        {
            self.visits += 1;
        }
        let Some(element) = source.stage.get(id) else { return };
        if let Some(parent) = element.parent().filter(|_| around.role != Role::Window) {
            self.parents.insert(id, parent);
        }
        let Some((role, context)) = around.enter(element) else { return self.prune(id) };
        role::check(source.stage, id);
        let children: Vec<_> = match reach {
            Reach::None => Vec::new(),
            Reach::Known => self.branches.get(&id).map_or_else(Vec::new, |it| it.children.iter().copied().collect()),
            Reach::All => source.stage.children(id).collect(),
        };
        children.into_iter().for_each(|child| self.visit(source, child, context, reach));
        self.renew(source, element, role, context);
    }

    /// Apart from the recursion, whose frames its nodes would swell.
    #[inline(never)]
    fn renew(&mut self, source: &Source<'_>, element: ElementRef<'_>, role: Option<Role>, context: Context) {
        let (id, scene): (_, &Scene) = (element.id(), source.stage);
        let nodes = match role.map(|role| (role, source.name(element, role))) {
            // A label without words is left out, and what is in it moves up.
            None | Some((Role::Label, None)) if self.node(id).is_none() => return,
            None | Some((Role::Label, None)) => Vec::new(),
            Some((role, name)) => {
                let is_listed = !self.unlisted.contains(&Some(id));
                let mut children = Vec::new();
                match self.branches.get(&id).and_then(|branch| branch.nodes.split_last()).filter(|_| is_listed) {
                    Some(((_, own), runs)) => children.extend(&own.children()[..own.children().len() - runs.len()]),
                    None => self.list_children(scene, id, &mut children),
                }
                let selected =
                    if matches!(role, Role::ListBox | Role::TabList) { self.selected_in(scene, id) } else { None };
                source.nodes(element, (name, context), (children, selected))
            }
        };
        self.attach(scene, id);
        let Some(branch) = self.branches.get_mut(&id) else { return };
        let before = std::mem::replace(&mut branch.nodes, nodes);
        let known: FxHashMap<_, _> = before.iter().map(|(id, node)| (*id, node)).collect();
        self.news.extend(branch.nodes.iter().filter(|(id, node)| known.get(id) != Some(&node)).map(|&(id, _)| id));
        self.renewed.push(id);
        if before.is_empty() != branch.nodes.is_empty() {
            self.reorder(id);
        }
    }

    fn node(&self, id: ElementId) -> Option<&Node> {
        Some(&self.branches.get(&id)?.nodes.last()?.1)
    }

    /// Makes sure that the element and its ancestors have branches.
    fn attach(&mut self, scene: &Scene, id: ElementId) {
        let mut below = None;
        for id in scene.ancestry(id) {
            let was_there = self.branches.contains_key(&id);
            let branch =
                self.branches.entry(id).or_insert_with(|| Branch { parent: scene.parent(id), ..Branch::default() });
            if let Some(child) = below.replace(id) {
                branch.children.insert(child);
            }
            if was_there {
                break;
            }
        }
    }

    /// Has the node above a branch list its children again.
    fn reorder(&mut self, id: ElementId) {
        if let Some(branch) = self.branches.get(&id) {
            let mut above = std::iter::successors(branch.parent, |id| self.branches.get(id)?.parent);
            let owner = above.find(|&id| self.node(id).is_some());
            self.unlisted.insert(owner);
        }
    }

    fn prune(&mut self, id: ElementId) {
        self.reorder(id);
        if let Some(parent) = self.branches.get(&id).and_then(|it| it.parent).and_then(|it| self.branches.get_mut(&it))
        {
            parent.children.remove(&id);
        }
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            if let Some(branch) = self.branches.remove(&id) {
                waiting.extend(branch.children);
            }
        }
    }

    /// Adds the topmost nodes of a subtree.
    fn list(&self, scene: &Scene, id: ElementId, listed: &mut Vec<NodeId>) {
        if self.node(id).is_some() { listed.push(node_id(id)) } else { self.list_children(scene, id, listed) }
    }

    fn list_children(&self, scene: &Scene, id: ElementId, listed: &mut Vec<NodeId>) {
        if let Some(branch) = self.branches.get(&id) {
            let children = scene.children(id).filter(|child| branch.children.contains(child));
            children.take(branch.children.len()).for_each(|child| self.list(scene, child, listed));
        }
    }

    /// The selected item of a list, if it is in the tree.
    fn selected_in(&self, scene: &Scene, list: ElementId) -> Option<ElementId> {
        let is_selected = |&id: &ElementId| scene.get(id).is_some_and(|it| it.attribute("is-selected") == Some("true"));
        scene.subtree(list).find(is_selected).filter(|&item| self.node(item).is_some())
    }
}

#[cfg(all(test, feature = "controls"))]
mod tests;
