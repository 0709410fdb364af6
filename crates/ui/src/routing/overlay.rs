//! The canvas above everything, for popups and the focus ring.

use glam::DAffine2;
use silverpoint_scene::{Element, ElementId, Layers, SceneError, backend};

use super::Ui;

impl<S: 'static> Ui<S> {
    /// A canvas in front of everything else, whose coordinates are the host's: the place for popups.
    ///
    /// It is a [transient](Element::transient) child of the root that goes away whenever it is empty, so ask for it each time.
    ///
    /// # Errors
    /// If the root is a shape, which can have no children.
    #[doc(alias = "Popup")]
    pub fn overlay(&mut self) -> Result<ElementId, SceneError> {
        self.follow_stage();
        if let Some(overlay) = self.overlay.filter(|&overlay| self.contains(overlay)) {
            return Ok(overlay);
        }
        let overlay = self.add(Element::canvas().transient().z_index(i32::MAX).layers(Layers::POINTER))?;
        self.overlay = Some(overlay);
        self.align_with_host(overlay)?;
        Ok(overlay)
    }

    pub(crate) fn tidy_overlay(&mut self) -> Result<(), SceneError> {
        match self.overlay.filter(|&overlay| self.contains(overlay)) {
            Some(overlay) if self.children(overlay).next().is_none() => self.remove(overlay),
            Some(overlay) => self.align_with_host(overlay),
            None => Ok(()),
        }
    }

    /// Makes a canvas's coordinates the host's, by undoing the transforms and layout above it.
    pub(crate) fn align_with_host(&mut self, canvas: ElementId) -> Result<(), SceneError> {
        let (offset, scale) = backend::layout_offset_and_scale(self.element(canvas)?);
        let above = self.local_to_host(self.parent(canvas).ok_or(SceneError::Root)?)?;
        let undone = backend::invert(above * DAffine2::from_scale(scale) * DAffine2::from_translation(offset));
        self.edit(canvas)?.transform(undone.unwrap_or_default()).map(drop)
    }
}
