//! Finding elements by name.

use super::Scene;
use crate::value::{ElementId, Part, SceneError};

impl Scene {
    /// The element of that name in the root's name scope. Names are case-sensitive.
    ///
    /// A loaded document is a scope of its own: look into one with [`find_in`](Self::find_in).
    #[doc(alias = "FindName")]
    pub fn find(&self, name: &str) -> Option<ElementId> {
        self.find_in(self.root(), name)
    }

    /// The element of that name in the whole name scope that `member` belongs to.
    #[doc(alias = "FindName")]
    pub fn find_in(&self, member: ElementId, name: &str) -> Option<ElementId> {
        self.model.tree.holder_of(member, name).filter(|&id| self.model.tree.nodes[id].settings.name() == Some(name))
    }

    /// As [`find_in`](Self::find_in), for where a missing name is a mistake.
    ///
    /// # Errors
    /// If `member` has been removed, or no element in its scope has that name.
    pub fn require_in(&self, member: ElementId, name: &str) -> Result<ElementId, SceneError> {
        self.model.tree.node(member)?;
        self.find_in(member, name).ok_or_else(|| SceneError::UnknownName(name.to_owned()))
    }

    /// The elements in the subtree of `top` whose attribute `key` is `value`, or that have it at all for `None`, in
    /// document order. A `class` is a list of words, of which one must be `value`.
    ///
    /// It looks at each element of the subtree, in every name scope.
    ///
    /// ```
    /// # use silverpoint_scene::{Element, Scene};
    /// let mut scene = Scene::new();
    /// let pump = scene.add(Element::canvas().attribute("class", "pump spare").attribute("data-tag", "P-101"))?;
    /// assert_eq!(scene.find_by_attribute(scene.root(), "data-tag", "P-101").next(), Some(pump));
    /// assert_eq!(scene.find_by_attribute(scene.root(), "class", "pump").count(), 1);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "querySelectorAll")]
    pub fn find_by_attribute<'a>(
        &'a self,
        top: ElementId,
        key: &'a str,
        value: impl Into<Option<&'a str>>,
    ) -> impl Iterator<Item = ElementId> + 'a {
        let wanted = value.into();
        let fits = move |own: &str| {
            wanted.is_none_or(|wanted| {
                own == wanted || (key == "class" && own.split_whitespace().any(|word| word == wanted))
            })
        };
        self.subtree(top).filter(move |&id| self.get(id).and_then(|element| element.attribute(key)).is_some_and(fits))
    }

    /// The transform, brush, gradient stop, geometry or effect of that name in the scope of `member`, and the element
    /// that has it. Change it with [`set_channel`](Self::set_channel).
    pub fn find_part(&self, member: ElementId, name: &str) -> Option<(ElementId, Part)> {
        let id = self.model.tree.holder_of(member, name)?;
        let (_, part) =
            self.model.tree.nodes[id].settings.part_names()?.iter().find(|(part_name, _)| part_name == name)?;
        Some((id, part.clone()))
    }
}
