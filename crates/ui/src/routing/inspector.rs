//! An overlay that shows what queries see.

use glam::DVec2;
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::{Color, Element, ElementId, Layers, SceneError};

use super::Ui;

/// The most regions and contacts that are drawn, since each is outlined afresh whenever anything changes.
const MAX_SHOWN: usize = 1000;
/// The weight of the latest frame in the time shown, which would be unreadable if it followed each one.
const SMOOTHING: f64 = 0.1;
const MARK_RADIUS: f64 = 3.0;
const NORMAL_LENGTH: f64 = 18.0;

pub(crate) struct Inspector {
    subtree: ElementId,
    drawing: Option<ElementId>,
    drawn_revision: Option<u64>,
    frame_seconds: Option<f64>,
}

impl<S: 'static> Ui<S> {
    /// Shows, over the scene, what queries see of a subtree, or for `None` stops showing it.
    ///
    /// Regions are green and their bounds blue; contacts between bodies are red, with their normals. A corner gives the
    /// counts and the time between frames. It draws the frontmost 1,000 in the window, and is never hit.
    #[doc(alias = "debug")]
    pub fn inspect(&mut self, subtree: impl Into<Option<ElementId>>) {
        self.follow_stage();
        if let Some(drawing) = self.inspector.take().and_then(|inspector| inspector.drawing) {
            // It may have gone with the root already.
            _ = self.remove(drawing);
        }
        self.inspector = subtree.into().map(|subtree| Inspector {
            subtree,
            drawing: None,
            drawn_revision: None,
            frame_seconds: None,
        });
    }

    /// The subtree that is being [inspected](Self::inspect).
    pub fn inspected(&self) -> Option<ElementId> {
        self.inspector.as_ref().map(|inspector| inspector.subtree).filter(|&subtree| self.owns(subtree))
    }

    /// Draws again after a frame of that length, unless the scene is at rest.
    pub(crate) fn update_inspector(&mut self, seconds: f64) -> Result<(), SceneError> {
        let (is_moving, revision) = (self.idle_seconds() == Some(0.0), self.revision());
        let Some(inspector) =
            self.inspector.as_mut().filter(|inspector| is_moving || inspector.drawn_revision != Some(revision))
        else {
            return Ok(());
        };
        let before = inspector.frame_seconds.unwrap_or(seconds);
        inspector.frame_seconds = is_moving.then_some(before + (seconds - before) * SMOOTHING);
        let (subtree, old, frame_seconds) = (inspector.subtree, inspector.drawing, inspector.frame_seconds);

        let (drawing, overlay) = (self.inspection(subtree, frame_seconds), self.overlay()?);
        let drawing = self.add_to(overlay, drawing)?;
        old.filter(|&old| self.contains(old)).map_or(Ok(()), |old| self.remove(old))?;
        if let Some(inspector) = &mut self.inspector {
            (inspector.drawing, inspector.drawn_revision) = (Some(drawing), Some(self.stage.revision()));
        }
        Ok(())
    }

    fn inspection(&self, subtree: ElementId, frame_seconds: Option<f64>) -> Element {
        let query = self.query().within(subtree);
        let mut leaves = query.elements_in(Rect::from_size(self.size()));
        leaves.retain(|&id| self.children(id).next().is_none());
        let pairs = query.pairs(Layers::ALL, Layers::ALL);

        let shown = || leaves.iter().copied().take(MAX_SHOWN);
        let contacts = pairs.iter().take(MAX_SHOWN).filter_map(|&(a, b)| self.contact(a, b));
        let marks = contacts.flat_map(|contact| {
            let tip = contact.point + contact.normal * NORMAL_LENGTH;
            [Geometry::ellipse(contact.point, DVec2::splat(MARK_RADIUS)), Geometry::line(contact.point, tip)]
        });
        let frame = frame_seconds.map_or("at rest".to_owned(), |seconds| format!("{:.1} ms a frame", seconds * 1000.0));
        let caption = Element::text_block(format!("{} regions, {} contacts, {frame}", leaves.len(), pairs.len()));
        let plate = Element::border()
            .fill(Color::BLACK.with_alpha(190))
            .padding((8.0, 4.0))
            .child(caption.font_size(12.0).fill(Color::WHITE));
        Element::canvas().hit_testable(false).children([
            outlines(
                shown().filter_map(|id| self.region_bounds(id, None)).map(Geometry::rect),
                Color::hex(0x4C8DFF).with_alpha(150),
            ),
            outlines(shown().map(|id| self.region(id)), Color::hex(0x2BE07A)),
            outlines(marks, Color::hex(0xFF3B4E)),
            plate.position((0.0, self.size().y - 24.0)),
        ])
    }
}

/// One element for each, since stroking them as one would have to unite them first.
fn outlines(geometries: impl Iterator<Item = Geometry>, color: Color) -> Element {
    Element::canvas()
        .children(geometries.filter(Geometry::is_finite).map(|geometry| Element::path(geometry).stroke(color)))
}
