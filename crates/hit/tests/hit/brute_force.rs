//! Answers from every area of the scene in turn, without the index.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DAffine2;
use silverpoint_geometry::backend::{Outline, Placed, intersection, max_scale};
use silverpoint_scene::backend::{hit_content, invert};
use silverpoint_scene::{ElementId, Geometry, Layers, Rect, Scene};

/// An outline and its way to the host.
type Area = (Arc<Outline>, DAffine2);

pub(crate) struct Own {
    pub(crate) id: ElementId,
    pub(crate) layers: Layers,
    area: Area,
    bounds: Rect,
}

impl Own {
    pub(crate) fn placed(&self) -> Placed<'_> {
        self.area.0.placed(self.area.1)
    }
}

pub(crate) struct BruteForce<'a> {
    scene: &'a Scene,
    /// Every own area that clips leave something of, front to back.
    pub(crate) areas: Vec<Own>,
    /// Every element, front to back, each after its descendants.
    order: Vec<ElementId>,
}

impl<'a> BruteForce<'a> {
    pub(crate) fn new(scene: &'a Scene) -> Self {
        let mut all = Self { scene, areas: Vec::new(), order: Vec::new() };
        all.add(scene.root(), DAffine2::IDENTITY, Layers::POINTER, Vec::new());
        all
    }

    fn add(&mut self, id: ElementId, outer: DAffine2, inherited: Layers, mut clips: Vec<Area>) {
        let element = self.scene.get(id).unwrap();
        if !element.allows_hits() || invert(element.local_to_parent()).is_none() {
            return;
        }
        let (to_host, layers) = (outer * element.local_to_parent(), element.layers().unwrap_or(inherited));
        let (content, area) = (hit_content(element), |shape: Geometry| (shape.outline(max_scale(to_host)), to_host));
        clips.extend(element.clip().cloned().into_iter().chain(content.cut.map(Geometry::rect)).map(area));
        let mut children: Vec<_> = self.scene.children(id).collect();
        children.sort_by_key(|&child| self.scene.get(child).unwrap().z_index());
        children.into_iter().rev().for_each(|child| self.add(child, to_host, layers, clips.clone()));
        for whole in content.stroke.into_iter().chain(content.fill).map(area).filter(|_| layers != Layers::NONE) {
            let area = clips.iter().fold(whole, |rest, clip| {
                (Arc::new(intersection(&[rest.0.placed(rest.1)], &[clip.0.placed(clip.1)])), DAffine2::IDENTITY)
            });
            let bounds = area.0.placed(area.1).bounds();
            self.areas.extend(bounds.map(|bounds| Own { id, layers, area, bounds }));
        }
        self.order.push(id);
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&Own) -> bool) {
        self.areas.retain(keep);
    }

    /// The owners of the areas that pass `test`, and their ancestors.
    pub(crate) fn hits(&self, test: impl Fn(&Placed<'_>) -> bool) -> Vec<ElementId> {
        let owners = self.areas.iter().filter(|own| test(&own.placed()));
        let found: BTreeSet<_> = owners.flat_map(|own| self.scene.ancestry(own.id)).collect();
        self.order.iter().copied().filter(|id| found.contains(id)).collect()
    }

    /// The elements with areas, all of which pass `test`.
    pub(crate) fn enclosed(&self, test: impl Fn(&Placed<'_>) -> bool) -> Vec<ElementId> {
        let failing: BTreeSet<_> = self.hits(|area| !test(area)).into_iter().collect();
        self.hits(|_| true).into_iter().filter(|id| !failing.contains(id)).collect()
    }

    pub(crate) fn is_in(&self, id: ElementId, top: ElementId) -> bool {
        self.scene.ancestry(id).any(|id| id == top)
    }

    pub(crate) fn body(&self, top: ElementId) -> Vec<Placed<'_>> {
        self.areas.iter().filter(|own| self.is_in(own.id, top)).map(Own::placed).collect()
    }

    /// Each pair of areas that overlap, both ways round.
    pub(crate) fn overlapping_areas(&self) -> Vec<(&Own, &Own)> {
        let pairs = self.areas.iter().enumerate().flat_map(|(at, a)| self.areas[..at].iter().map(move |b| (a, b)));
        let near = pairs.filter(|(a, b)| a.bounds.inflated(1e-3).intersects(b.bounds));
        near.filter(|(a, b)| a.placed().overlaps(&b.placed())).flat_map(|(a, b)| [(a, b), (b, a)]).collect()
    }
}
