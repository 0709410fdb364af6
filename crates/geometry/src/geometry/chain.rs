//! Chains of combinations, in which each is the first operand of the next. A landscape with craters is one, and may be a
//! million links long, so nothing here recurses along it.

use std::fmt;
use std::sync::Arc;

use glam::DAffine2;

use super::cache::Cache;
use super::recipe::Recipe;
use super::{Geometry, Shared};
use crate::outline::boolean::Combine;
use crate::path::fill_rule::FillRule;

impl Geometry {
    pub(super) fn link(a: Self, b: Self, how: Combine, fill_rule: FillRule) -> Self {
        let (earlier, recipe) = (a.clone(), Recipe::Combined { a, b, how });
        let summary = recipe.summarize();
        Self::with_summary(recipe, fill_rule, summary, Some(&earlier))
    }

    /// This geometry, its first operand, that one's, and so on to the first that is no combination.
    #[doc(hidden)]
    pub fn links(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |link| Some(link.as_combined()?.0))
    }

    pub(super) fn transformed_chain(&self, by: DAffine2) -> Self {
        let links: Vec<_> = self.links().collect();
        links.into_iter().rev().fold(Self::default(), |earlier, link| match link.as_combined() {
            Some((_, b, how)) => Self::link(earlier, b.transformed(by), how, link.fill_rule()),
            None => link.transformed(by),
        })
    }

    /// Whether the two are equal but perhaps for the first operands of combinations.
    fn is_like(&self, other: &Self) -> bool {
        // A combination's fill rule changes nothing for what is built on it.
        let is_alike = self.segment_count() == other.segment_count()
            && (self.fill_rule() == other.fill_rule() || self.as_combined().is_some());
        is_alike
            && match (&self.0.recipe, &other.0.recipe) {
                (Recipe::Path { path: a, .. }, Recipe::Path { path: b, .. }) => {
                    self.primitive() == other.primitive() && a == b
                }
                (Recipe::Group(a), Recipe::Group(b)) => a == b,
                (Recipe::Combined { b: mine, how: a, .. }, Recipe::Combined { b: theirs, how: b, .. }) => {
                    a == b && mine == theirs
                }
                (Recipe::Stroke { .. }, Recipe::Stroke { .. }) => self.as_stroke() == other.as_stroke(),
                _ => false,
            }
    }
}

/// Geometries are equal if they were made in the same way from the same numbers.
impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.fill_rule() == other.fill_rule()
            && self.links().zip(other.links()).take_while(|(a, b)| !Arc::ptr_eq(&a.0, &b.0)).all(|(a, b)| a.is_like(b))
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = out.debug_tuple("Geometry");
        for link in self.links().collect::<Vec<_>>().into_iter().rev() {
            match &link.0.recipe {
                Recipe::Path { .. } => tuple.field(&link.to_string()),
                Recipe::Group(parts) => tuple.field(parts),
                Recipe::Combined { b, how, .. } => tuple.field(&(how, b)),
                Recipe::Stroke { source, style, transform } => tuple.field(source).field(style).field(transform),
            };
        }
        tuple.finish()
    }
}

impl Shared {
    /// Lets go of the first operand, if there is one, and returns it.
    fn unlink(&mut self) -> Option<Geometry> {
        let Recipe::Combined { .. } = self.recipe else { return None };
        // The regions hold it too.
        self.cache = Cache::default();
        match std::mem::replace(&mut self.recipe, Recipe::Group(Box::default())) {
            Recipe::Combined { a, .. } => Some(a),
            _ => None,
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let mut earlier = self.unlink();
        while let Some(mut link) = earlier.and_then(|link| Arc::into_inner(link.0)) {
            earlier = link.unlink();
        }
    }
}
