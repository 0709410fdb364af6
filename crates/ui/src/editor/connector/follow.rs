//! Keeping connectors on their elements, at a cost that follows what has changed.

use std::collections::BTreeSet;

use glam::DVec2;
use rustc_hash::FxHashMap;
use silverpoint_geometry::{FillRule, Geometry, Rect};
use silverpoint_hit::Stage;
use silverpoint_scene::{Color, Element, ElementId, Scene, SceneError, Visibility};

use super::{Connector, Route, elbow, ends, heads_of, line, route_of};
use crate::editor::Changes;
use crate::editor::frame::frame_in;
use crate::editor::item::{Role, item_of, item_within, role};

/// Keeps the [`Connector`]s of a canvas on the outlines of what they hold, through moves, groups, undo and loading.
///
/// A move lays again only those that hold the item, and the right-angled ones whose way it leaves or enters. One whose
/// element has been removed shows nothing until that is back.
#[derive(Clone, Debug)]
pub struct Connectors {
    canvas: ElementId,
    changes: Changes,
    /// The connectors that depend on each item, and what each connector depends on.
    dependents: FxHashMap<ElementId, BTreeSet<ElementId>>,
    laid: FxHashMap<ElementId, Laid>,
    /// Has an element for the area that each right-angled one has searched.
    searched: Stage,
    count: u64,
}

#[derive(Clone, Debug, Default)]
struct Laid {
    /// Its own item, those of its ends, and those that were in its way.
    items: Vec<ElementId>,
    area: Option<ElementId>,
}

/// What one connector should look like, and what that was found from.
#[derive(Default)]
struct Plan {
    path: Geometry,
    middle: Option<DVec2>,
    items: Vec<ElementId>,
    searched: Vec<Rect>,
}

impl Connectors {
    /// For the connectors in `canvas`, its layers and its groups.
    pub fn new(canvas: ElementId) -> Self {
        Self {
            canvas,
            changes: Changes::new(canvas),
            dependents: Default::default(),
            laid: Default::default(),
            searched: Stage::new(),
            count: 0,
        }
    }

    /// How many times a connector has been laid, as a measure of the work done.
    pub fn times_laid(&self) -> u64 {
        self.count
    }

    /// The connectors that hold the element or something in it, as of the last [`follow`](Self::follow).
    pub fn at(&self, scene: &Scene, id: ElementId) -> Vec<ElementId> {
        let holds = |&connector: &ElementId| {
            let mut held = Connector::ends(scene, connector).into_iter().flatten().filter_map(|end| end.element());
            held.any(|held| scene.ancestry(held).any(|above| above == id))
        };
        let items =
            item_of(scene, self.canvas, id).map_or_else(|| crate::editor::item::items_in(scene, id), |item| vec![item]);
        let all: BTreeSet<_> = items.iter().filter_map(|item| self.dependents.get(item)).flatten().copied().collect();
        all.into_iter().filter(holds).collect()
    }

    /// Removes elements together with the connectors that hold them, and any group that this empties.
    ///
    /// # Errors
    /// If one is the root.
    pub fn remove(&self, scene: &mut Scene, items: &[ElementId]) -> Result<(), SceneError> {
        let doomed: Vec<_> = items.iter().flat_map(|&item| self.at(scene, item).into_iter().chain([item])).collect();
        for id in doomed {
            let Some(parent) = scene.get(id).map(|element| element.parent()) else { continue };
            scene.remove(id)?;
            if let Some(emptied) =
                parent.filter(|&parent| Role::Group.is(scene, parent) && scene.children(parent).next().is_none())
            {
                self.remove(scene, &[emptied])?;
            }
        }
        Ok(())
    }

    /// Lays the connectors that the edits since the last call affect. Call it on [`On::Edited`](crate::On::Edited).
    ///
    /// # Errors
    /// If a connector would lie where a number is not finite.
    pub fn follow(&mut self, stage: &mut Stage) -> Result<(), SceneError> {
        let mut due = BTreeSet::new();
        for item in self.changes.take(stage) {
            due.extend(self.dependents.get(&item).into_iter().flatten());
            match role(stage, item) {
                Some(Role::Connector | Role::Ink) => due.extend(Role::Connector.is(stage, item).then_some(item)),
                role => {
                    due.extend(
                        stage
                            .subtree(item)
                            .filter(|_| role == Some(Role::Group))
                            .filter(|&id| Role::Connector.is(stage, id)),
                    );
                    let area =
                        (self.searched.element_count() > 1).then(|| frame_in(stage, item, self.canvas)).flatten();
                    let entered = area.map(|area| self.searched.elements_in(area)).unwrap_or_default();
                    due.extend(entered.into_iter().filter_map(|area| self.searched.get(area)?.data::<ElementId>()));
                }
            }
        }
        // All are planned before any is edited, or each would bring the index up to date again.
        let plans: Vec<_> = due.into_iter().map(|id| (id, self.plan(stage, id))).collect();
        for (id, plan) in plans {
            self.note(id, &plan)?;
            stage.without_undo(|scene| show(scene, id, plan))?;
        }
        // An index is built when it is first asked, and that of a whole document should not wait for the first drag.
        _ = self.searched.topmost_at(DVec2::ZERO);
        // Its own edits affect no connector.
        self.changes.take(stage);
        Ok(())
    }

    fn plan(&self, stage: &Stage, id: ElementId) -> Plan {
        let (canvas, anchors) = (self.canvas, Connector::ends(stage, id));
        let held: Vec<_> = anchors.into_iter().flatten().filter_map(|anchor| anchor.element()).collect();
        let mut plan = Plan {
            items: held.iter().chain([&id]).filter_map(|&id| item_of(stage, canvas, id)).collect(),
            ..Plan::default()
        };
        let ends = anchors.and_then(|anchors| ends::resolve(stage, canvas, id, anchors));
        let Some((ends, to_own)) = ends.zip(stage.transform_between(canvas, id).ok()) else {
            // What it held may come back.
            plan.items
                .extend(self.laid.get(&id).filter(|_| stage.contains(id)).into_iter().flat_map(|laid| &laid.items));
            return plan;
        };
        let thickness =
            stage.children(id).next().and_then(|line| stage.get(line)).map_or(1.0, |line| line.stroke_thickness());
        let boxes_in = |area: Rect| {
            let is_solid = |id| !held.contains(&id) && !matches!(role(stage, id), Some(Role::Connector | Role::Ink));
            let holds_an_end = |id| held.iter().any(|&held| stage.ancestry(held).any(|above| above == id));
            let found = stage.query().in_space(canvas).within(canvas).filter(&is_solid).elements_in(area).into_iter();
            let items: BTreeSet<_> =
                found.filter_map(|id| item_within(stage, canvas, id, |element| holds_an_end(element.id()))).collect();
            plan.searched.push(area);
            plan.items.extend(items.iter().filter_map(|&id| item_of(stage, canvas, id)));
            items.into_iter().filter_map(|id| frame_in(stage, id, canvas)).collect()
        };
        let corners = match route_of(stage, id) {
            Route::Straight => Some(ends.map(|end| end.point).into()),
            Route::Elbow => Some(elbow::route(ends, 2.0 * line::head_length(thickness), boxes_in)),
            Route::Curved => None,
        };
        let (path, middle) = line::path(ends, corners, heads_of(stage, id), thickness);
        Plan { path: path.transformed(to_own), middle: Some(to_own.transform_point2(middle)), ..plan }
    }

    fn note(&mut self, id: ElementId, plan: &Plan) -> Result<(), SceneError> {
        let old = self.laid.remove(&id).unwrap_or_default();
        for item in old.items {
            if self.dependents.get_mut(&item).is_some_and(|all| all.remove(&id) && all.is_empty()) {
                self.dependents.remove(&item);
            }
        }
        old.area.map_or(Ok(()), |area| self.searched.remove(area))?;
        let area = || {
            Element::path(Geometry::group(plan.searched.iter().copied().map(Geometry::rect), FillRule::Nonzero))
                .fill(Color::BLACK)
        };
        let area = (!plan.searched.is_empty()).then(|| self.searched.add(area().data(id))).transpose()?;
        let items: BTreeSet<_> = plan.items.iter().copied().collect();
        items.iter().for_each(|&item| _ = self.dependents.entry(item).or_default().insert(id));
        self.laid.extend((!items.is_empty()).then(|| (id, Laid { items: items.into_iter().collect(), area })));
        self.count += 1;
        Ok(())
    }
}

fn show(scene: &mut Scene, id: ElementId, plan: Plan) -> Result<(), SceneError> {
    let [line, label] = [0, 1].map(|index| scene.children(id).nth(index).filter(|_| Role::Connector.is(scene, id)));
    line.map_or(Ok(()), |line| scene.edit(line)?.geometry(plan.path).map(drop))?;
    let Some((label, element)) = label.and_then(|label| Some((label, scene.get(label)?))) else { return Ok(()) };
    let has_text = element.text().is_some_and(|text| text.spans().iter().any(|span| !span.text.is_empty()));
    let corner = plan.middle.unwrap_or_default() - element.layout_box().size() / 2.0;
    let visibility = if has_text && plan.middle.is_some() { Visibility::Visible } else { Visibility::Hidden };
    scene.edit(label)?.position(corner)?.visibility(visibility).map(drop)
}
