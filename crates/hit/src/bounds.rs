//! The three boxes of an element.

use std::cell::Cell;

use glam::DAffine2;
use silverpoint_geometry::backend::{PlacedRegion, Region, max_scale};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::{content, invert};
use silverpoint_scene::{ElementId, ElementRef, Scene, Visibility};

use crate::Stage;
use crate::clip::cut;
use crate::index::box_under;

impl Stage {
    /// The box around the element's [layout box](ElementRef::layout_box) in the coordinates of `relative_to`, or of
    /// the host if that is `None`.
    ///
    /// It is `None` if either has been removed, or the transform of `relative_to` flattens it.
    #[doc(alias = "TransformBounds")]
    pub fn layout_bounds(&self, id: ElementId, relative_to: impl Into<Option<ElementId>>) -> Option<Rect> {
        let transform = relative_to.into().map_or_else(|| self.local_to_host(id), |to| self.transform_between(id, to));
        Some(self.get(id)?.layout_box().transformed(transform.ok()?))
    }

    /// The tight box of the element's region in the coordinates of `relative_to`, or of the host if that is `None`.
    ///
    /// It is `None` if the region is empty, or nothing maps into `relative_to`.
    pub fn region_bounds(&self, id: ElementId, relative_to: impl Into<Option<ElementId>>) -> Option<Rect> {
        let (from_host, walk) = (self.host_to(relative_to.into())?, self.walk());
        let so_far = Cell::new(None::<Rect>);
        let adds_nothing = |bounds| so_far.get().is_some_and(|all| all.contains_rect(box_under(bounds, &from_host)));
        walk.some_part(&walk.index.site(id)?, adds_nothing, |part| {
            so_far.set(widened(so_far.get(), part.placed(), from_host));
            false
        });
        so_far.get()
    }

    /// The tight box of what the element and its descendants draw, in the coordinates of `relative_to`, or of the host
    /// if that is `None`.
    ///
    /// It obeys clips and visibility, and not the hit options. Text counts by its box, and shadows and blurs do not
    /// count. It is `None` if nothing is drawn, or nothing maps into `relative_to`.
    #[doc(alias = "GetDescendantBounds")]
    pub fn drawn_bounds(&self, id: ElementId, relative_to: impl Into<Option<ElementId>>) -> Option<Rect> {
        let from_host = self.host_to(relative_to.into())?;
        let mut drawn = Drawn { scene: self, from_host, clips: Vec::new(), bounds: None };
        let above: Vec<_> = self.ancestry(id).skip(1).filter_map(|id| self.get(id)).collect();
        let to_host = above.iter().rev().try_fold(DAffine2::IDENTITY, |outer, &element| drawn.enter(element, outer))?;
        drawn.add_subtree(self.get(id)?, to_host);
        drawn.bounds
    }

    fn host_to(&self, element: Option<ElementId>) -> Option<DAffine2> {
        element.map_or(Some(DAffine2::IDENTITY), |id| self.host_to_local(id).ok())
    }
}

fn widened(so_far: Option<Rect>, area: PlacedRegion<'_>, from_host: DAffine2) -> Option<Rect> {
    if area.is_empty() { so_far } else { Rect::around(so_far, area.region.placed(from_host * area.transform).bounds()) }
}

/// A walk of the scene itself, as the index has only what can be hit.
struct Drawn<'a> {
    scene: &'a Scene,
    from_host: DAffine2,
    clips: Vec<(Region, DAffine2)>,
    bounds: Option<Rect>,
}

impl Drawn<'_> {
    /// Adds the element's clips and returns its transform to the host; `None` if its subtree is not drawn.
    fn enter(&mut self, element: ElementRef<'_>, outer: DAffine2) -> Option<DAffine2> {
        let to_parent = element.local_to_parent();
        invert(to_parent).filter(|_| element.visibility() == Visibility::Visible)?;
        let to_host = outer * to_parent;
        let clips = element.clip().cloned().into_iter().chain(content(element).cut.map(Geometry::rect));
        self.clips.extend(clips.map(|clip| (clip.region(max_scale(to_host)), to_host)));
        Some(to_host)
    }

    fn add_subtree(&mut self, element: ElementRef<'_>, outer: DAffine2) {
        let (scene, outer_clips) = (self.scene, self.clips.len());
        let Some(to_host) = self.enter(element, outer) else { return };
        self.add_own(element, to_host);
        for child in scene.children(element.id()).filter_map(|id| scene.get(id)) {
            self.add_subtree(child, to_host);
        }
        self.clips.truncate(outer_clips);
    }

    #[inline(never)]
    fn add_own(&mut self, element: ElementRef<'_>, to_host: DAffine2) {
        let content = content(element);
        let areas = content.fill.into_iter().chain(content.stroke).map(|area| area.geometry);
        for geometry in areas.chain(content.text.map(|text| Geometry::rect(text.brush_box()))) {
            let region = geometry.region(max_scale(to_host));
            let whole = region.placed(to_host);
            let rest = cut(whole, self.clips.iter().map(|(clip, to_host)| clip.placed(*to_host)));
            let area = rest.as_ref().map_or(whole, |rest| rest.placed(DAffine2::IDENTITY));
            self.bounds = widened(self.bounds, area, self.from_host);
        }
    }
}
