//! Everything that overlaps one element, and all pairs that overlap.

use silverpoint_scene::{ElementId, Layers};

use crate::Query;
use crate::index::{Index, Slot};
use crate::layer_pairs::LayerPairs;
use crate::scratch::Scratch;
use crate::site::Site;
use crate::tree::{EVERYWHERE, Sides};
use crate::walk::Walk;

/// The nodes of a tree whose pairs are searched for in one go. They give about one list of [`Candidates`].
const NODES_IN_TASK: usize = 4;

/// Siblings whose boxes meet, waiting for the exact test.
pub(crate) type Candidates = smallvec::SmallVec<[[Slot; 2]; 128]>;

/// Which element stands for an own area when overlaps and impacts are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bodies {
    /// The element that gave it its layers, so that a group which sets its layers counts as one body. Where no element
    /// below the top of the query sets any, each counts by itself.
    #[default]
    ByLayers,
    /// The child of the query's top that it is in.
    Children,
    /// Its own element, as where one canvas sets the layers of many separate shapes.
    Shapes,
}

impl Bodies {
    #[inline]
    pub(crate) fn of(self, index: &Index, slot: Slot, top: Slot) -> Slot {
        let mut below_top = index.ancestry(slot).take_while(|&slot| slot != top);
        let body = match self {
            Self::ByLayers => below_top.find(|&slot| index.entry(slot).sets_layers),
            Self::Children => below_top.last(),
            Self::Shapes => None,
        };
        body.unwrap_or(slot)
    }

    /// Whether the element stands for an own area, or would for those below it.
    pub(crate) fn is_one(self, index: &Index, slot: Slot, top: Slot) -> bool {
        let entry = index.entry(slot);
        let gathers = slot != top && (self == Self::Children || (self == Self::ByLayers && entry.sets_layers));
        self.of(index, slot, top) == slot && (gathers || index.shapes.get(entry.shape).is_some())
    }
}

impl Query<'_> {
    /// The [bodies](Self::bodies) that overlap the element, front to back, leaving out its own subtree.
    ///
    /// The filter chooses among the others: the element itself counts with its whole region.
    #[doc(alias = "collidingItems")]
    pub fn overlapping(&self, id: ElementId) -> Vec<ElementId> {
        let mut bodies = Vec::new();
        self.overlapping_into(id, &mut bodies);
        bodies
    }

    /// As [`overlapping`](Self::overlapping), replacing the contents of `bodies` so as not to allocate.
    pub fn overlapping_into(&self, id: ElementId, bodies: &mut Vec<ElementId>) {
        bodies.clear();
        let Some((own, walk, top)) = self.around(id) else { return };
        let (index, mut found) = (walk.index, Scratch::new());
        Walk::new(index).for_each_part(&own, EVERYWHERE, |mine| {
            walk.for_each_part(&top, mine.bounds(), |theirs| {
                let body = u128::from(self.bodies.of(&index, theirs.slot, top.slot));
                if found.last() != Some(&body) && mine.placed().overlaps(&theirs.placed()) {
                    found.push(body);
                }
            });
        });
        found.sort_unstable_by(|&a, &b| index.front_to_back(a as Slot, b as Slot));
        found.dedup();
        bodies.extend(found.iter().map(|&slot| index.entry(slot as Slot).id));
    }

    /// Each overlapping pair of a [body](Self::bodies) on one of the `first` layers and another on one of the `second`,
    /// in that order, once.
    ///
    /// The order of the list depends only on the edits that made the scene.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element, Layers};
    /// const BULLETS: Layers = Layers::layer(1);
    /// const ROCKS: Layers = Layers::layer(2);
    /// let mut stage = Stage::new();
    /// let lump = Element::ellipse(40.0, 40.0).fill(Color::GRAY);
    /// let rock = stage.add(Element::canvas().layers(ROCKS).child(lump.clone()).child(lump.position((20.0, 0.0))))?;
    /// let bullet = stage.add(Element::ellipse(4.0, 4.0).position((28.0, 18.0)).fill(Color::RED).layers(BULLETS))?;
    /// assert_eq!(stage.pairs(BULLETS, ROCKS), [(bullet, rock)]);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    pub fn pairs(&self, first: Layers, second: Layers) -> Vec<(ElementId, ElementId)> {
        let mut pairs = Vec::new();
        self.pairs_into(first, second, &mut pairs);
        pairs
    }

    /// As [`pairs`](Self::pairs), replacing the contents of `pairs` so as not to allocate.
    pub fn pairs_into(&self, first: Layers, second: Layers, pairs: &mut Vec<(ElementId, ElementId)>) {
        pairs.clear();
        let walk = self.walk();
        let Some(top) = self.top(&walk) else { return };
        let sides = Sides { first: walk.layers & first.bits(), second: walk.layers & second.bits() };
        let (layer_pairs, mut tasks) = (LayerPairs { sides, bodies: self.bodies, top: top.slot }, Scratch::new());
        layer_pairs.plan(&walk, &top, &mut tasks);
        let search = |walk: &Walk<'_>, task: usize, found: &mut Vec<u128>| {
            layer_pairs.search(walk, &tasks[task * NODES_IN_TASK..tasks.len().min((task + 1) * NODES_IN_TASK)], found);
        };
        walk.list_pairs(tasks.len().div_ceil(NODES_IN_TASK), search, pairs);
    }

    /// Each pair of the children of `group` whose regions overlap, once. A child counts with its whole subtree.
    ///
    /// The order of the list, and that within a pair, depend only on the edits that made the scene. `group` takes the
    /// place of [`within`](Self::within).
    pub fn pairs_among(&self, group: ElementId) -> Vec<(ElementId, ElementId)> {
        let mut pairs = Vec::new();
        self.pairs_among_into(group, &mut pairs);
        pairs
    }

    /// As [`pairs_among`](Self::pairs_among), replacing the contents of `pairs` so as not to allocate.
    pub fn pairs_among_into(&self, group: ElementId, pairs: &mut Vec<(ElementId, ElementId)>) {
        pairs.clear();
        let walk = self.walk();
        let Some(site @ Site { group: Some(group), .. }) = self.within(group).top(&walk) else { return };
        let Some(margin) = walk.local_margin(&site) else { return };
        let nodes = group.tree.node_count();
        let search = |walk: &Walk<'_>, task: usize, found: &mut Vec<u128>| {
            let mut candidates = Candidates::new();
            for node in task * NODES_IN_TASK..nodes.min((task + 1) * NODES_IN_TASK) {
                walk.count(group.tree.pairs_parting_at(node, margin, Sides::alike(walk.layers), |a, b| {
                    candidates.push([a, b]);
                    if candidates.len() == candidates.inline_size() {
                        walk.test_siblings(&site, &mut candidates, found);
                    }
                }));
            }
            walk.test_siblings(&site, &mut candidates, found);
        };
        walk.list_pairs(nodes.div_ceil(NODES_IN_TASK), search, pairs);
    }
}

/// A key that sorts the same two slots next to each other, whichever is first.
#[inline]
pub(crate) fn pair(first: Slot, second: Slot) -> u128 {
    u128::from(first.min(second)) << 33 | u128::from(first.max(second)) << 1 | u128::from(first > second)
}

impl Walk<'_> {
    /// Moves those of `candidates` that overlap to `found`, and drops the rest.
    #[inline(never)]
    fn test_siblings(&self, parent: &Site<'_>, candidates: &mut Candidates, found: &mut Vec<u128>) {
        self.index.fetch(candidates.as_flattened());
        for [a, b] in candidates.drain(..) {
            let [a, b] = self.index.in_order(a, b);
            if a != b
                && let (Some(first), Some(second)) = (self.enter(parent, a), self.enter(parent, b))
                && self.overlap(&first, &second)
            {
                found.push(pair(a, b));
            }
        }
    }

    /// The gap across which a group's members touch, in its coordinates; `None` if it is empty.
    pub(crate) fn local_margin(&self, site: &Site<'_>) -> Option<f32> {
        let (bounds, to_local) = (self.index.host_bounds(site)?, site.to_host.matrix2.inverse());
        Some(((to_local.x_axis.abs() + to_local.y_axis.abs()).max_element() * site.touch_margin(bounds)) as f32)
    }

    /// Runs each of so many searches, and lists the pairs that they find in the order of their slots, each once.
    fn list_pairs(
        &self,
        tasks: usize,
        search: impl Fn(&Walk<'_>, usize, &mut Vec<u128>) + Sync,
        pairs: &mut Vec<(ElementId, ElementId)>,
    ) {
        let mut found = Scratch::new();
        if !self.search_in_parallel(tasks, &search, &mut found) {
            (0..tasks).for_each(|task| search(self, task, &mut found));
        }
        found.sort_unstable_by_key(|&key| key as u64);
        if !self.index.is_host {
            found.sort_by(|&a, &b| {
                let [[a, b], [c, d]] = [a, b].map(|key| self.index.in_order((key >> 33) as Slot, (key >> 1) as Slot));
                self.index.order(a, c).then_with(|| self.index.order(b, d))
            });
        }
        found.dedup_by_key(|key| *key >> 1);
        pairs.extend(found.iter().map(|&key| {
            let [low, high] = [key >> 33, key >> 1].map(|slot| self.index.entry(slot as Slot).id);
            if key & 1 == 0 { (low, high) } else { (high, low) }
        }));
    }

    /// Says whether it did. A predicate need not be `Sync`, so one keeps the search on this thread.
    #[cfg(feature = "rayon")]
    fn search_in_parallel(
        &self,
        tasks: usize,
        search: &(impl Fn(&Walk<'_>, usize, &mut Vec<u128>) + Sync),
        found: &mut Vec<u128>,
    ) -> bool {
        use std::cell::Cell;
        use std::sync::{Mutex, PoisonError};

        use rayon::prelude::*;

        /// A thread takes this many tasks at a time, as fewer take less time than handing them over.
        const BATCH: usize = 16;
        if self.predicate.is_some() || tasks <= 2 * BATCH {
            return false;
        }
        let (index, layers, found) = (self.index, self.layers, Mutex::new(found));
        let run = |batch: usize| {
            let (visits, mut own) = (Cell::new(0), Scratch::new());
            let walk = Walk { layers, visits: Some(&visits), ..Walk::new(index) };
            (batch * BATCH..tasks.min((batch + 1) * BATCH)).for_each(|task| search(&walk, task, &mut own));
            found.lock().unwrap_or_else(PoisonError::into_inner).append(&mut own);
            visits.get()
        };
        self.count((0..tasks.div_ceil(BATCH)).into_par_iter().map(run).sum());
        true
    }

    #[cfg(not(feature = "rayon"))]
    fn search_in_parallel<Search>(&self, _: usize, _: &Search, _: &mut Vec<u128>) -> bool {
        false
    }
}
