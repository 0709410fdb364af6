//! The ruled paper behind the sheet.

use silverpoint::FillRule;
use silverpoint::prelude::*;

use crate::editor::GRID;

const COLOR: Color = Color::hex(0xECEFF5);
/// Lines are at least this far apart on screen: zooming out drops every other one.
const LEAST_SPACING: f64 = 24.0;

/// Only the lines that are in view, a pixel wide at any zoom.
pub(crate) struct Paper {
    viewport: ElementId,
    rulings: [ElementId; 2],
    ruled_for: Option<(DAffine2, DVec2)>,
}

impl Paper {
    pub(crate) fn new(scene: &mut Scene, viewport: ElementId) -> Result<Self> {
        let [across, down] = [(); 2]
            .map(|()| scene.add_to(viewport, Element::path(Geometry::default()).fill(COLOR).hit_testable(false)));
        Ok(Self { viewport, rulings: [across?, down?], ruled_for: None })
    }

    pub(crate) fn follow(&mut self, scene: &mut Scene, sheet: ElementId) -> Result {
        let (view, size) = (scene.element(sheet)?.local_to_parent(), scene.element(self.viewport)?.actual_size());
        if self.ruled_for.replace((view, size)) == Some((view, size)) {
            return Ok(());
        }
        let finest = GRID * view.matrix2.x_axis.length();
        let spacing = finest * (LEAST_SPACING / finest).log2().ceil().max(0.0).exp2();
        for (axis, ruling) in self.rulings.into_iter().enumerate() {
            let first = view.translation[axis].rem_euclid(spacing);
            let places =
                (0..).map(|line| (first + spacing * f64::from(line)).floor()).take_while(|&place| place < size[axis]);
            let lines = places.map(|place| {
                let mut line = Rect::from_size(size);
                (line.min[axis], line.max[axis]) = (place, place + 1.0);
                Geometry::rect(line)
            });
            scene.edit(ruling)?.geometry(Geometry::group(lines, FillRule::Nonzero))?;
        }
        Ok(())
    }
}
