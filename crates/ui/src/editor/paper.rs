//! The grid behind a canvas.

use glam::{DAffine2, DMat2, DVec2, UVec2};
use silverpoint_geometry::{FillRule, Geometry, Rect};
use silverpoint_scene::{Brush, EdgeMode, Element, ElementId, Scene, SceneError, ThemeColor};

use super::frame::{Viewport, mean_scale};

/// On screen: the least distance between lines, below which every other one is dropped, and the side of a dot.
const LEAST_SPACING: f64 = 20.0;
const DOT: f64 = 2.0;
/// On each axis, which is more than any screen has room for.
const MOST_LINES: u32 = 1000;

/// Dots or lines behind a canvas, of one size on screen at any zoom. It is one transient path that a pan only moves.
#[derive(Clone, Debug)]
pub struct Paper {
    canvas: ElementId,
    spacing: f64,
    has_lines: bool,
    brush: Brush,
    path: ElementId,
    ruled_for: Option<(DMat2, UVec2)>,
}

impl Paper {
    /// Dots at the multiples of `spacing` in `canvas`. One that is not positive and finite is 10.
    pub fn dots(canvas: ElementId, spacing: f64) -> Self {
        let spacing = if spacing > 0.0 && spacing.is_finite() { spacing } else { 10.0 };
        Self {
            canvas,
            spacing,
            has_lines: false,
            brush: ThemeColor::Border.into(),
            path: ElementId::default(),
            ruled_for: None,
        }
    }

    /// As [`dots`](Self::dots), with lines.
    pub fn lines(canvas: ElementId, spacing: f64) -> Self {
        Self { has_lines: true, brush: ThemeColor::Border.faded(0.4), ..Self::dots(canvas, spacing) }
    }

    /// Sets what it is drawn with.
    #[must_use]
    pub fn brush(self, brush: impl Into<Brush>) -> Self {
        Self { brush: brush.into(), ..self }
    }

    /// Follows the view. Call it on [`On::Edited`](crate::On::Edited). A canvas that is the root gets none.
    ///
    /// # Errors
    /// If the view is so far away that a number is not finite.
    pub fn follow(&mut self, scene: &mut Scene) -> Result<(), SceneError> {
        let (Some(parent), Some(view)) = (scene.parent(self.canvas), Viewport::showing(scene, self.canvas)) else {
            return Ok(());
        };
        if !scene.contains(self.path) {
            let path = Element::path(Geometry::default())
                .fill(self.brush.clone())
                .edge_mode(EdgeMode::Crisp)
                .hit_testable(false)
                .transient();
            (self.path, self.ruled_for) = (scene.add_to(parent, path)?, None);
            scene.move_behind(self.path, self.canvas)?;
        }
        let to_host = scene.local_to_host(self.canvas)?;
        let pixel = mean_scale(to_host).recip();
        let step = self.spacing * (LEAST_SPACING * pixel / self.spacing).log2().ceil().max(0.0).exp2();
        // Rounding must not change the count from one place to the next.
        let counts = ((view.size() / step + 0.001).as_uvec2() + 2).min(UVec2::splat(MOST_LINES));
        if self.ruled_for.replace((to_host.matrix2, counts)) != Some((to_host.matrix2, counts)) {
            let (whole, half) = (counts.as_dvec2() * step, pixel / 2.0);
            let place = |index: u32| f64::from(index) * step;
            let lines = (0..counts.x).map(|x| Rect::new(place(x) - half, 0.0, pixel, whole.y));
            let lines = lines.chain((0..counts.y).map(|y| Rect::new(0.0, place(y) - half, whole.x, pixel)));
            let dots = (0..counts.element_product())
                .map(|at| Rect::new(place(at % counts.x), place(at / counts.x), 0.0, 0.0).inflated(DOT * half));
            let marks: Vec<_> = if self.has_lines { lines.collect() } else { dots.collect() };
            scene
                .edit(self.path)?
                .geometry(Geometry::group(marks.into_iter().map(Geometry::rect), FillRule::Nonzero))?;
        }
        let place = scene.element(self.canvas)?.local_to_parent()
            * DAffine2::from_translation((view.min / step).floor() * DVec2::splat(step));
        scene.edit(self.path)?.transform(place).map(drop)
    }
}
