//! Which rules of a style sheet apply to an element.

use simplecss::{AttributeOperator, PseudoClass, Selector};

use crate::xml::{Node, Space};

struct Subject<'a>(Node<'a>);

/// Whether the selector chooses `node`.
pub(super) fn selects(selector: &Selector<'_>, node: Node<'_>) -> bool {
    selector.matches(&Subject(node))
}

impl simplecss::Element for Subject<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let (before, parent) = (self.0.xml.node(self.0.index.checked_sub(1)?), self.0.parent()?);
        before.ancestry().take_while(|node| node.index > parent.index).last().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(Space::Xaml, name).is_some_and(|value| operator.matches(&value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
