//! Names and their scopes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Tree;
use super::nodes::link_to;
use crate::element::Element;
use crate::value::{ElementId, SceneError};

/// For the top element of each scope, the element that holds each name.
///
/// Names come from files, so they keep the standard hasher, which cannot be made to collide.
pub(super) type Names = FxHashMap<ElementId, HashMap<Box<str>, ElementId>>;

impl Tree {
    /// The element that has the name, or has a part or a storyboard of that name.
    pub(crate) fn holder_of(&self, member: ElementId, name: &str) -> Option<ElementId> {
        self.names.get(&self.scope_of(member)?)?.get(name).copied()
    }

    fn scope_of(&self, member: ElementId) -> Option<ElementId> {
        self.ancestry(member).find(|&id| id == self.root || self.nodes[id].settings.name_scope())
    }

    /// The subtree of `top` without the scopes nested in it.
    pub(crate) fn scope_members(&self, top: ElementId) -> Vec<ElementId> {
        let mut members = vec![top];
        let mut visited = 0;
        while let Some(&id) = members.get(visited) {
            members.extend(self.children(id).filter(|&child| !self.nodes[child].settings.name_scope()));
            visited += 1;
        }
        members
    }

    pub(crate) fn register_names(&mut self, id: ElementId) {
        if self.nodes[id].settings.names().next().is_some() {
            let scope = self.scope_of(id).unwrap_or(id);
            let table = Arc::make_mut(&mut self.names).entry(scope).or_default();
            table.extend(self.nodes[id].settings.names().map(|name| (name.into(), id)));
        }
    }

    pub(crate) fn unregister_names(&mut self, id: ElementId) {
        for name in self.nodes[id].settings.names() {
            let scope = self.scope_of(id).unwrap_or(id);
            let names = Arc::make_mut(&mut self.names);
            if names.get_mut(&scope).is_some_and(|table| table.remove(name).is_some() && table.is_empty()) {
                names.remove(&scope);
            }
        }
    }

    /// Whether the names in `element` are free under `parent`, and unique within each scope that it brings.
    pub(crate) fn check_new_names(&self, parent: Option<ElementId>, element: &Element) -> Result<(), SceneError> {
        if element.children.is_empty() && element.settings.is_bare() {
            return Ok(());
        }
        let outer = parent.filter(|_| !element.settings.name_scope());
        let mut scopes = vec![(element, outer)];
        while let Some((top, outer)) = scopes.pop() {
            let (mut members, mut names) = (vec![top], Vec::new());
            while let Some(member) = members.pop() {
                names.extend(member.settings.names());
                for child in &member.children {
                    if child.settings.name_scope() { scopes.push((child, None)) } else { members.push(child) }
                }
            }
            self.check_free(outer, names)?;
        }
        Ok(())
    }

    /// Whether `names` differ from each other and from those in the scope of `member`.
    fn check_free<'a>(
        &self,
        member: Option<ElementId>,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), SceneError> {
        let table = member.and_then(|member| self.names.get(&self.scope_of(member)?));
        let mut seen = HashSet::new();
        let taken =
            names.into_iter().find(|&name| !seen.insert(name) || table.is_some_and(|table| table.contains_key(name)));
        taken.map_or(Ok(()), |name| Err(SceneError::DuplicateName(name.to_owned())))
    }

    /// Whether the names of `members`, which are not registered, are free in the scope of `member`.
    pub(crate) fn check_members(&self, member: ElementId, members: &[ElementId]) -> Result<(), SceneError> {
        self.check_free(Some(member), members.iter().flat_map(|&id| self.nodes[id].settings.names()))
    }

    /// Whether the subtree of `top` can join the scope of `parent`.
    pub(crate) fn check_names_fit(&self, top: ElementId, parent: ElementId) -> Result<(), SceneError> {
        if self.nodes[top].settings.name_scope() {
            return Ok(());
        }
        self.check_members(parent, &self.scope_members(top))
    }

    /// Hands the names of a subtree that is about to move to the scope of its new parent.
    pub(crate) fn move_names(&mut self, top: ElementId, parent: ElementId) -> Result<(), SceneError> {
        if self.nodes[top].settings.name_scope() || self.scope_of(top) == self.scope_of(parent) {
            return Ok(());
        }
        self.check_names_fit(top, parent)?;
        let members = self.scope_members(top);
        members.iter().for_each(|&id| self.unregister_names(id));
        let old_parent = std::mem::replace(&mut self.nodes[top].parent, link_to(parent));
        members.iter().for_each(|&id| self.register_names(id));
        self.nodes[top].parent = old_parent;
        Ok(())
    }
}
