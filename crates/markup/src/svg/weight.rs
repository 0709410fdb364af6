//! What a document grows to once its references are followed, found without following any twice.

use super::pictures::Shown;
use super::survey::Survey;
use super::tag::is_svg;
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
    shown: &'a Shown,
    budget: &'a Budget,
    /// For each element that has been met; `None` while it is being weighed.
    known: Vec<Option<Option<Weight>>>,
}

/// Refuses a document that grows past a limit, and returns its elements.
pub(super) fn check(xml: &Xml, survey: &Survey<'_>, shown: &Shown, budget: &Budget) -> Result<usize> {
    Ok(Scales { survey, shown, budget, known: vec![None; xml.nodes().len()] }.weigh(xml.root(), 1)?.elements)
}

impl Scales<'_> {
    fn weigh(&mut self, node: Node<'_>, depth: usize) -> Result<Weight> {
        let past = |limit| node.place().past(limit);
        self.budget.nesting.check(depth).map_err(past)?;
        match self.known[node.index as usize] {
            Some(Some(weight)) => {
                return self.budget.nesting.check(depth + weight.levels).map(|()| weight).map_err(past);
            }
            Some(None) => {
                node.place().warn(format!("<{}> is in a cycle of references, which is cut", node.written()));
                return Ok(Weight::default());
            }
            None => self.known[node.index as usize] = Some(None),
        }
        let elements = 1 + self.shown.get(&node.index).map_or(0, |picture| picture.elements);
        let mut weight = Weight { elements, segments: self.survey.segments[node.index as usize], levels: 0, visits: 1 };
        for child in node.children().filter(|&child| is_svg(child)) {
            weight.add(self.weigh(child, depth + 1)?, 1);
        }
        let vertices = weight.segments;
        for reference in self.survey.references.get(&node.index).map_or(&[][..], Vec::as_slice) {
            let target = reference.target;
            let times = if reference.property == "marker-mid" { vertices } else { usize::from(!is_shared(target)) };
            weight.add(self.weigh(target, depth + 1)?, times);
        }
        self.budget
            .elements
            .check(weight.elements)
            .and(self.budget.path_segments.check(weight.segments))
            .map_err(past)?;
        let revisits = weight.visits.saturating_sub(weight.elements);
        self.budget.resource_bytes.check(revisits.saturating_mul(BYTES_PER_VISIT)).map_err(past)?;
        self.known[node.index as usize] = Some(Some(weight));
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
