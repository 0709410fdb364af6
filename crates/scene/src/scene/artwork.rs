//! Edits to the parts of an imported picture, which reach further than their own element.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;

use super::{ElementRef, Scene, content};
use crate::element::Setting;
use crate::value::{Artwork, Brush, ElementId, SceneError, Transform, Visibility};

type Inheritance = fn(&mut Artwork) -> &mut Option<f32>;

impl Scene {
    /// Makes the other edits that go with giving `setting` to a part. They are ordinary ones, so undo restores each.
    #[cold]
    pub(super) fn follow_artwork(
        &mut self,
        id: ElementId,
        mut artwork: Artwork,
        setting: &Setting,
    ) -> Result<(), SceneError> {
        let (brush, inheritance, make): (_, Inheritance, fn(Option<Brush>) -> Setting) = match setting {
            Setting::Fill(brush) => (brush, |artwork| &mut artwork.inherited_fill, Setting::Fill),
            Setting::Stroke(brush) => (brush, |artwork| &mut artwork.inherited_stroke, Setting::Stroke),
            &Setting::TransformOrigin(origin) => {
                let element = self.element(id)?;
                let transform = element.transform().map_or(DAffine2::IDENTITY, Transform::matrix);
                let own = (origin != DVec2::ZERO).then(|| shape_bounds(element)).flatten();
                let pivot = own.map(|own| transform.transform_point2(own.min + origin * own.size()));
                return self.set_recorded(id, Setting::Pivot(pivot.filter(|pivot| pivot.is_finite())));
            }
            _ => return Ok(()),
        };
        if inheritance(&mut artwork).take().is_some() {
            self.set_recorded(id, Setting::Artwork(Some(artwork)))?;
        }
        let mut waiting: Vec<_> = self.children(id).collect();
        while let Some(heir) = waiting.pop() {
            let settings = &self.model.tree.nodes[heir].settings;
            let Some(opacity) = settings.artwork().copied().and_then(|mut artwork| *inheritance(&mut artwork)) else {
                continue;
            };
            if settings.kind.is_container() {
                waiting.extend(self.children(heir));
            } else if setting.property().applies_to(settings.kind) {
                self.set_recorded(heir, make(brush.clone().map(|brush| brush.faded(opacity))))?;
            }
        }
        Ok(())
    }
}

impl ElementRef<'_> {
    /// Whether it is a part of an imported picture, whose attributes are its author's words and not a control's.
    #[doc(hidden)]
    pub fn is_artwork(self) -> bool {
        self.node.settings.artwork().is_some()
    }
}

/// The local box of the shapes in a subtree, without their pens, clips and effects: SVG's bounding box.
pub fn shape_bounds(element: ElementRef<'_>) -> Option<Rect> {
    let (scene, mut bounds) = (element.scene, None::<Rect>);
    let mut waiting = vec![(element, DAffine2::IDENTITY)];
    while let Some((element, to_top)) = waiting.pop() {
        let content = content(element);
        let line = content.fill.map(|fill| fill.geometry).or_else(|| element.geometry().cloned());
        let own = content.text.map(|text| text.brush_box().transformed(to_top)).or_else(|| line?.bounds_under(to_top));
        if let Some(own) = own {
            bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
        }
        let children = scene.children(element.id()).filter_map(|id| scene.get(id));
        let shown = children.filter(|child| child.visibility() != Visibility::Collapsed);
        waiting.extend(shown.map(|child| (child, to_top * child.local_to_parent())));
    }
    bounds
}
