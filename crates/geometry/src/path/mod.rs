//! Figures as they were given: the builder, the primitives and the path syntax.

pub(crate) mod builder;
pub(crate) mod display;
pub(crate) mod figure;
pub(crate) mod fill_rule;
pub(crate) mod parse;
pub(crate) mod primitive;
pub(crate) mod runs;
pub(crate) mod shared;
