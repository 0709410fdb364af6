//! Saving and restoring the whole state of a scene, at a cost that follows what changed.
//!
//! The scene itself is the only whole state. Each snapshot keeps the nodes in which it differs from a neighbour that is
//! one step nearer to the present, so restoring it swaps those along the way, which turns the steps round.

use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Scene;
use crate::animation::Animator;
use crate::history::History;
use crate::layout::ModelState;
use crate::tree::Difference;
use crate::value::{SceneError, unique_number};

/// A state that a scene has been in, to [restore](Scene::restore). Clones stand for the same state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(Arc<u64>);

#[derive(Clone, Default)]
pub(crate) struct Snapshots {
    versions: FxHashMap<u64, Version>,
    /// The one that the scene has been edited from.
    latest: u64,
}

#[derive(Clone)]
struct Version {
    handle: Weak<u64>,
    model: ModelState,
    animator: Animator,
    history: Option<Box<History>>,
    /// `None` for the latest.
    way: Option<Way>,
    /// Those whose ways lead here.
    dependents: Vec<u64>,
}

#[derive(Clone)]
struct Way {
    nearer: u64,
    nodes: Difference,
    /// The slots in `nodes`, once it has taken in another way.
    slots: FxHashSet<u32>,
}

impl Way {
    fn new(nearer: u64, nodes: Difference) -> Self {
        Self { nearer, nodes, slots: FxHashSet::default() }
    }

    /// Goes on along the way of a version that is given up.
    fn extend(&mut self, next: Self) {
        if self.slots.is_empty() {
            self.slots.extend(self.nodes.iter().map(|&(slot, _)| slot));
        }
        self.nodes.extend(next.nodes.into_iter().filter(|&(slot, _)| self.slots.insert(slot)));
        self.nearer = next.nearer;
    }
}

impl Snapshots {
    /// Makes `next` the latest, from which `nodes` lead back to the one that was.
    fn move_on(&mut self, next: u64, nodes: Difference) {
        let before = std::mem::replace(&mut self.latest, next);
        let Some(version) = self.versions.get_mut(&before) else { return };
        version.way = Some(Way::new(next, nodes));
        version.dependents.retain(|&dependent| dependent != next);
        self.versions.entry(next).and_modify(|next| next.dependents.push(before));
    }

    /// Gives up the versions that nobody can ask for, unless ways fork there.
    fn tidy(&mut self) {
        let is_spare = |it: &Version| it.handle.strong_count() == 0 && it.way.is_some() && it.dependents.len() <= 1;
        let mut waiting: Vec<_> =
            self.versions.iter().filter(|(_, it)| is_spare(it)).map(|(&number, _)| number).collect();
        // Oldest first, so that each node is handed on once.
        waiting.sort_unstable_by(|a, b| b.cmp(a));
        while let Some(number) = waiting.pop() {
            let spare = self.versions.get(&number).is_some_and(is_spare).then(|| self.versions.remove(&number));
            let Some(Version { way: Some(way), dependents, .. }) = spare.flatten() else { continue };
            if let Some(nearer) = self.versions.get_mut(&way.nearer) {
                nearer.dependents.retain(|&dependent| dependent != number);
                nearer.dependents.extend(&dependents);
            }
            match dependents.first().and_then(|dependent| self.versions.get_mut(dependent)?.way.as_mut()) {
                Some(longer) => longer.extend(way),
                None => waiting.push(way.nearer),
            }
        }
    }
}

impl Scene {
    /// Keeps the present state: the elements with their ids and data, the ids to come, the animations and the undo
    /// history. It costs what has changed since the last snapshot, and is let go of once it has been dropped.
    ///
    /// ```
    /// # use silverpoint_scene::{Element, Scene};
    /// let mut scene = Scene::new();
    /// let ship = scene.add(Element::canvas())?;
    /// let before = scene.snapshot();
    /// let shot = scene.add(Element::ellipse(2.0, 2.0))?;
    /// scene.remove(ship)?;
    ///
    /// scene.restore(&before)?;
    /// assert!(scene.contains(ship) && !scene.contains(shot));
    /// assert_eq!(scene.add(Element::ellipse(2.0, 2.0))?, shot);
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "rollback", alias = "checkpoint")]
    pub fn snapshot(&mut self) -> Snapshot {
        let snapshot = Snapshot(Arc::new(unique_number()));
        let version = Version {
            handle: Arc::downgrade(&snapshot.0),
            model: self.model.state(),
            animator: self.animator.clone(),
            history: self.history.clone(),
            way: None,
            dependents: Vec::new(),
        };
        self.snapshots.versions.insert(*snapshot.0, version);
        self.snapshots.move_on(*snapshot.0, self.model.tree.nodes.take_originals());
        self.snapshots.tidy();
        snapshot
    }

    /// Brings back the state of a snapshot, at the cost of what changed in between. All snapshots stay usable, later
    /// ones too. The same edits then give the same results and ids again, so an id given out since the snapshot may
    /// come to mean another element. The host's size, the fonts, and a `Ui`'s handlers and timers stay as they are.
    ///
    /// # Errors
    /// If it is not a snapshot of this scene, or of one that this was cloned from afterwards.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SceneError> {
        let Self { snapshots, model, .. } = self;
        let nearer = |number: &u64| Some(snapshots.versions.get(number)?.way.as_ref()?.nearer);
        let target = snapshots.versions.contains_key(&snapshot.0).then_some(*snapshot.0);
        let path: Vec<_> = std::iter::successors(Some(target.ok_or(SceneError::ForeignSnapshot)?), nearer).collect();

        let (mut since, mut exchanged) = (model.tree.nodes.take_originals(), Vec::new());
        model.exchange(&mut since, &mut exchanged);
        for &number in path.iter().rev().skip(1) {
            let Some(mut way) = snapshots.versions.get_mut(&number).and_then(|it| it.way.take()) else { continue };
            model.exchange(&mut way.nodes, &mut exchanged);
            snapshots.move_on(number, way.nodes);
        }
        let Some(version) = snapshots.versions.get(&snapshot.0) else { return Ok(()) };
        if model.resume(&version.model, exchanged) {
            self.epoch = unique_number();
        }
        self.animator.resume(&version.animator);
        let present = std::mem::replace(&mut self.history, version.history.clone());
        if let Some((history, present)) = self.history.as_mut().zip(present) {
            history.take_over_from(&present);
        }
        Ok(())
    }
}

/// The copy has the same ids and gives out the same ids, and shares geometries and bitmaps.
impl Clone for Scene {
    fn clone(&self) -> Self {
        let (animator, history, snapshots) = (self.animator.clone(), self.history.clone(), self.snapshots.clone());
        Self { model: self.model.clone(), animator, history, snapshots, dresser: self.dresser, ..Self::new() }
    }
}
