//! What a document grows to once its references are followed, found without following any twice.

use rustc_hash::FxHashMap;

use super::survey::{SHAPE_SEGMENTS, Survey, is_svg};
use crate::error::Result;
use crate::limits::Budget;
use crate::xml::{Node, Space, Xml};

/// What one more visit to a shared element counts as, against the limit on resources.
const BYTES_PER_VISIT: usize = 8;

#[derive(Clone, Copy, Default)]
struct Weight {
    elements: usize,
    segments: usize,
    levels: usize,
    /// usvg walks what is shared again for each use, though it keeps one copy.
    visits: usize,
}

impl Weight {
    fn add(&mut self, other: Self, times: usize) {
        self.elements = self.elements.saturating_add(other.elements.saturating_mul(times));
        self.segments = self.segments.saturating_add(other.segments.saturating_mul(times));
        self.visits = self.visits.saturating_add(other.visits.saturating_mul(times.max(1)));
        self.levels = self.levels.max(other.levels + 1);
    }
}

struct Scales<'a> {
    survey: &'a Survey<'a>,
    nested: &'a FxHashMap<u32, usize>,
    budget: &'a Budget,
    /// `None` while an element is being weighed.
    known: FxHashMap<u32, Option<Weight>>,
}

/// Refuses a document that grows past a limit, and returns its elements. `nested` has those of each SVG picture in it.
pub(super) fn check(xml: &Xml, survey: &Survey<'_>, nested: &FxHashMap<u32, usize>, budget: &Budget) -> Result<usize> {
    Ok(Scales { survey, nested, budget, known: FxHashMap::default() }.weigh(xml.root(), 1)?.elements)
}

impl Scales<'_> {
    fn weigh(&mut self, node: Node<'_>, depth: usize) -> Result<Weight> {
        let past = |limit| node.place().past(limit);
        self.budget.nesting.check(depth).map_err(past)?;
        match self.known.get(&node.index) {
            Some(Some(weight)) => {
                return self.budget.nesting.check(depth + weight.levels).map(|()| *weight).map_err(past);
            }
            Some(None) => {
                node.place().warn(format!("<{}> is in a cycle of references, which is cut", node.written()));
                return Ok(Weight::default());
            }
            None => self.known.insert(node.index, None),
        };
        let is_shape = matches!(node.name(), "line" | "rect" | "circle" | "ellipse");
        let segments =
            self.survey.segments.get(&node.index).copied().unwrap_or(if is_shape { SHAPE_SEGMENTS } else { 0 });
        let mut weight =
            Weight { elements: 1 + self.nested.get(&node.index).unwrap_or(&0), segments, levels: 0, visits: 1 };
        for child in node.children().filter(|&child| is_svg(child)) {
            weight.add(self.weigh(child, depth + 1)?, 1);
        }
        let vertices = weight.segments;
        for reference in self.survey.references.get(&node.index).into_iter().flatten() {
            let target = reference.target;
            let times = if matches!(&*reference.property, "marker" | "marker-mid") {
                vertices
            } else {
                usize::from(!is_shared(target))
            };
            weight.add(self.weigh(target, depth + 1)?, times);
        }
        self.budget
            .elements
            .check(weight.elements)
            .and(self.budget.path_segments.check(weight.segments))
            .map_err(past)?;
        let revisits = weight.visits.saturating_sub(weight.elements);
        self.budget.resource_bytes.check(revisits.saturating_mul(BYTES_PER_VISIT)).map_err(past)?;
        self.known.insert(node.index, Some(weight));
        Ok(weight)
    }
}

/// Whether all uses of a definition get the same, since it does not depend on their boxes.
fn is_shared(definition: Node<'_>) -> bool {
    let is_in_user_space =
        |units, default| definition.attribute(Space::Xaml, units).map_or(default, |units| units == "userSpaceOnUse");
    match definition.name() {
        "linearGradient" | "radialGradient" => true,
        "clipPath" => is_in_user_space("clipPathUnits", true),
        "pattern" => is_in_user_space("patternUnits", false) && is_in_user_space("patternContentUnits", true),
        "mask" => is_in_user_space("maskUnits", false) && is_in_user_space("maskContentUnits", true),
        _ => false,
    }
}
