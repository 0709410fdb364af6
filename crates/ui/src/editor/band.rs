//! The marquee and the lasso.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::{FillRule, Geometry, Rect};

/// A lasso gets a new corner when the pointer is this many host units from its last.
const LASSO_STEP: f64 = 3.0;

/// What a drag on the background draws to [select](crate::Selection) with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Band {
    /// A rectangle that is upright on screen.
    #[default]
    #[doc(alias = "RubberBand")]
    Marquee,
    /// The path of the pointer, closed by a straight line.
    Lasso,
}

impl Band {
    /// Takes the pointer into `corners`, both in the canvas's coordinates, and gives the band in the host's.
    pub(super) fn stretch(self, corners: &mut Vec<DVec2>, pointer: DVec2, to_host: DAffine2) -> Geometry {
        let is_far = |&last: &DVec2| to_host.transform_vector2(pointer - last).length() >= LASSO_STEP;
        if self == Self::Lasso && corners.last().is_none_or(is_far) {
            corners.push(pointer);
        }
        let on_screen = corners.iter().chain([&pointer]).map(|&corner| to_host.transform_point2(corner));
        match self {
            Self::Marquee => Rect::from_points(on_screen).map(Geometry::rect).unwrap_or_default(),
            // Going round something twice must not leave it out.
            Self::Lasso => Geometry::polygon(on_screen).with_fill_rule(FillRule::Nonzero),
        }
    }
}
