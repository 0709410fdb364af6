//! What an element is to the controls.

use std::any::Any;
use std::ops::BitOr;
use std::sync::Arc;

use super::{Element, Style};
use crate::value::Template;

/// What an element is to the controls, as flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing(u8);

impl Standing {
    /// It is a control, which gets its parts from its class and is saved under that name.
    pub const CONTROL: Self = Self(1);
    /// A control made it. Copies and saved files leave it out, and keep what an author put in it.
    pub const PART: Self = Self(1 << 1);
    /// It belongs to its parent without being one of its children, as a context menu does.
    pub const ASIDE: Self = Self(1 << 2);
    /// A template stands in for its background, frame and padding.
    pub const FRAMELESS: Self = Self(1 << 3);
    /// It is what a control made for one of its items or one of its states, all of which is left out as a part is.
    pub const GENERATED: Self = Self(1 << 4);

    /// Whether any of `flags` is among these.
    #[inline]
    pub fn any(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// These, with `flags` set or cleared.
    pub fn with(self, flags: Self, is_set: bool) -> Self {
        Self(if is_set { self.0 | flags.0 } else { self.0 & !flags.0 })
    }
}

impl BitOr for Standing {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What gives controls their parts when they come into a scene. It takes a scene, which cannot be named here.
#[derive(Clone, Copy)]
pub struct Dresser(pub(crate) &'static (dyn Any + Send + Sync));

impl PartialEq for Dresser {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }
}

impl std::fmt::Debug for Dresser {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Dresser")
    }
}

impl Template {
    /// A template of `root` and its subtree.
    pub fn new(root: impl Into<Element>) -> Self {
        Self::styled(root, Style::new())
    }

    /// One whose `style` has the triggers that change its [parts](Style::part).
    pub fn styled(root: impl Into<Element>, style: Style) -> Self {
        Self(Arc::new((root.into(), style)))
    }

    /// What it copies.
    pub fn root(&self) -> &Element {
        &self.content().0
    }

    /// Its triggers.
    pub fn style(&self) -> &Style {
        &self.content().1
    }

    fn content(&self) -> &(Element, Style) {
        self.0.downcast_ref().unwrap_or_else(|| unreachable!("only `styled` makes a template"))
    }
}

impl From<Element> for Template {
    fn from(root: Element) -> Self {
        Self::new(root)
    }
}
