//! What an application would put before an immediate-mode renderer: kept matrices and boxes, and a kept list of
//! what is near the view.

use vello::kurbo::{Affine, Rect};

use crate::art::{Art, Frame, HEIGHT, WIDTH};

#[derive(Default)]
pub struct Culler {
    pub matrices: Vec<Affine>,
    local_boxes: Vec<Rect>,
    boxes: Vec<Rect>,
    /// The items that meet `window`, back to front.
    near: Vec<usize>,
    window: Rect,
    view: Rect,
    camera: Option<Affine>,
}

/// What must be done again for a frame.
#[derive(PartialEq)]
pub enum Change {
    Nothing,
    /// The same items are near the view, where they were.
    Camera,
    Items,
}

impl Culler {
    pub fn new(art: &Art) -> Self {
        let matrices: Vec<_> = art.items.iter().map(|item| item.pose.matrix()).collect();
        let local_boxes: Vec<_> = art.items.iter().map(|item| art.local_bounds(item)).collect();
        let boxes =
            matrices.iter().zip(&local_boxes).map(|(matrix, local)| matrix.transform_rect_bbox(*local)).collect();
        Self { matrices, local_boxes, boxes, ..Self::default() }
    }

    pub fn follow(&mut self, frame: &Frame) -> Change {
        let (mut must_list, mut has_moved) = (false, false);
        for &(index, pose) in &frame.moves {
            let was_near = self.boxes[index].overlaps(self.window);
            self.matrices[index] = pose.matrix();
            self.boxes[index] = self.matrices[index].transform_rect_bbox(self.local_boxes[index]);
            must_list |= was_near != self.boxes[index].overlaps(self.window);
            has_moved |= was_near;
        }
        self.view = frame.camera.inverse().transform_rect_bbox(Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into()));
        if must_list || !self.window.contains_rect(self.view) || self.window.area() > 2.0 * self.view.area() {
            self.window = self.view.inflate(self.view.width() / 16.0, self.view.height() / 16.0);
            let near: Vec<_> = (0..self.boxes.len()).filter(|&index| self.boxes[index].overlaps(self.window)).collect();
            has_moved |= near != self.near;
            self.near = near;
        }
        match self.camera.replace(frame.camera) {
            Some(camera) if !has_moved && camera == frame.camera => Change::Nothing,
            Some(_) if !has_moved => Change::Camera,
            _ => Change::Items,
        }
    }

    pub fn near(&self) -> &[usize] {
        &self.near
    }

    pub fn in_view(&self) -> impl Iterator<Item = usize> {
        self.near.iter().copied().filter(|&index| self.boxes[index].overlaps(self.view))
    }
}
