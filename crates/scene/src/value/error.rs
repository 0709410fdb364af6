//! Why an edit was refused.

use super::{ElementId, Kind};

/// The most levels that a scene may have, counting its root. It bounds every walk that recurses.
pub const MAX_DEPTH: usize = 512;

/// Why an edit or a question was refused. The scene is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The element has been removed, or is of another scene.
    #[error("element {0:?} is not in the scene: it has been removed, or its id is from another scene")]
    Removed(ElementId),
    /// A value is not finite, or is out of its range.
    #[error("{property} {reason}{}", found.as_ref().map(|found| format!(", and is {found}")).unwrap_or_default())]
    #[non_exhaustive]
    InvalidValue {
        /// The property, named as its setter is.
        property: &'static str,
        /// What the value must be.
        reason: &'static str,
        /// The value, if it is short enough to quote.
        found: Option<Box<str>>,
    },
    /// The name is taken in the same name scope.
    #[error("the name \"{0}\" is already used in this name scope")]
    DuplicateName(String),
    /// Nothing in the name scope has the name.
    #[error("nothing is named \"{0}\" in this name scope (each loaded document is a scope of its own)")]
    UnknownName(String),
    /// The element would become its own ancestor.
    #[error("an element cannot be moved into itself or one of its descendants")]
    Cycle,
    /// The edit needs a parent or siblings, and the root has none.
    #[error("the root has no parent or siblings and cannot be removed: replace it with `set_root`")]
    Root,
    /// The tree would be deeper than [`MAX_DEPTH`].
    #[error("elements may be nested {MAX_DEPTH} deep at most")]
    TooDeep,
    /// Shapes, text and images have no children.
    #[error("a {0:?} cannot have children: put it and them in a canvas")]
    NotAContainer(Kind),
    /// The element's transform flattens it, so nothing maps into its coordinates.
    #[error("the transform of element {0:?} has no inverse")]
    Singular(ElementId),
    /// An animation does not fit its target.
    #[error("cannot animate {0}")]
    Animation(String),
    /// The bytes hold no font that can be read.
    #[error("the data is not a TrueType or OpenType font")]
    NotAFont,
    /// A snapshot was given to a scene that did not make it.
    #[error("the snapshot is of another scene: restore it in the scene that made it, or in a later clone of that")]
    ForeignSnapshot,
}

/// The longest value that an error quotes; a geometry's would drown the message.
const LONGEST_QUOTE: usize = 120;

impl SceneError {
    #[cold]
    pub(crate) fn invalid(property: &'static str, reason: &'static str, found: &dyn std::fmt::Debug) -> Self {
        let found = Some(format!("{found:?}").into_boxed_str()).filter(|found| found.len() <= LONGEST_QUOTE);
        Self::InvalidValue { property, reason, found }
    }
}
