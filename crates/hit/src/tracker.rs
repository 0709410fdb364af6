//! Which overlaps began and ended between two frames.

use silverpoint_scene::ElementId;

type Pair = (ElementId, ElementId);

/// Remembers one frame's overlapping pairs, to tell which began and which ended in the next.
///
/// A removed element is in no pair, so its contacts end. The order within a pair does not matter to the tracker, and
/// each pair is reported as it was last given.
///
/// ```
/// # use silverpoint_hit::{ContactTracker, Stage};
/// # use silverpoint_scene::{Color, Element};
/// let mut stage = Stage::new();
/// let door = stage.add(Element::rectangle(10.0, 30.0).fill(Color::GRAY))?;
/// let hero = stage.add(Element::rectangle(8.0, 20.0).fill(Color::RED))?;
/// let mut contacts = ContactTracker::new();
/// contacts.update(stage.pairs_among(stage.root()));
/// assert_eq!(contacts.began(), [(door, hero)]);
///
/// stage.remove(hero)?;
/// contacts.update(stage.pairs_among(stage.root()));
/// assert_eq!(contacts.ended(), [(door, hero)]);
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ContactTracker {
    touching: Vec<Pair>,
    /// The frame before, kept for its memory.
    before: Vec<Pair>,
    began: Vec<Pair>,
    ended: Vec<Pair>,
}

impl ContactTracker {
    /// A tracker for which nothing touches yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this frame's pairs, as [`Stage::pairs`](crate::Stage::pairs) gives them.
    pub fn update(&mut self, pairs: impl IntoIterator<Item = (ElementId, ElementId)>) {
        std::mem::swap(&mut self.touching, &mut self.before);
        self.touching.clear();
        self.touching.extend(pairs);
        self.touching.sort_unstable_by_key(unordered);
        self.touching.dedup_by_key(|pair| unordered(pair));
        difference(&self.touching, &self.before, &mut self.began);
        difference(&self.before, &self.touching, &mut self.ended);
    }

    /// The pairs that touch now and did not before the last update.
    pub fn began(&self) -> &[(ElementId, ElementId)] {
        &self.began
    }

    /// The pairs that touched before the last update and do not now. Their elements may have been removed.
    pub fn ended(&self) -> &[(ElementId, ElementId)] {
        &self.ended
    }

    /// All pairs that touch now.
    pub fn touching(&self) -> &[(ElementId, ElementId)] {
        &self.touching
    }
}

fn unordered(&(a, b): &Pair) -> Pair {
    (a.min(b), a.max(b))
}

/// Lists what is in `all` and not in `without`, both of which are sorted.
fn difference(all: &[Pair], without: &[Pair], rest: &mut Vec<Pair>) {
    let mut without = without.iter().map(unordered).peekable();
    rest.clear();
    rest.extend(all.iter().filter(|pair| {
        while without.next_if(|other| *other < unordered(pair)).is_some() {}
        without.peek() != Some(&unordered(pair))
    }));
}
