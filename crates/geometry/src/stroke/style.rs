//! The shape of a pen.

/// The shape at the end of a stroke or a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "PenLineCap")]
#[non_exhaustive]
pub enum LineCap {
    /// Nothing past the end.
    #[default]
    Flat,
    /// A rectangle, half the thickness long.
    Square,
    /// A half disc.
    Round,
    /// A point, half the thickness ahead.
    Triangle,
}

/// The shape on the outside of a stroke's corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "PenLineJoin")]
#[non_exhaustive]
pub enum LineJoin {
    /// Both edges go on until they meet, and are cut off at the miter limit, as in XAML.
    #[default]
    Miter,
    /// A miter where that is within the miter limit and otherwise a bevel, as in SVG.
    MiterOrBevel,
    /// A triangle.
    Bevel,
    /// An arc.
    Round,
}

/// The shape of a pen: everything about a stroke but its brush.
///
/// ```
/// use silverpoint_geometry::{Geometry, LineCap, StrokeStyle};
///
/// let dotted = StrokeStyle::new(4.0).with_caps(LineCap::Round).with_dashes([0.0, 2.0]);
/// let dots = Geometry::line((0.0, 0.0), (100.0, 0.0)).stroked(&dotted);
/// assert!(dots.contains((8.0, 1.0)) && !dots.contains((4.0, 0.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrokeStyle {
    /// The width of the stroke, which is centred on the figure. At 0 or less it covers nothing.
    #[doc(alias = "StrokeThickness")]
    pub thickness: f64,
    /// The cap at the start of each open figure.
    #[doc(alias = "StrokeStartLineCap")]
    pub start_cap: LineCap,
    /// The cap at the end of each open figure.
    #[doc(alias = "StrokeEndLineCap")]
    pub end_cap: LineCap,
    /// The cap at the ends of dashes. It reaches into the gap.
    #[doc(alias = "StrokeDashCap")]
    pub dash_cap: LineCap,
    /// The shape of corners.
    #[doc(alias = "StrokeLineJoin")]
    pub join: LineJoin,
    /// How far a miter may reach from its corner, in half thicknesses. Under 1 counts as 1.
    #[doc(alias = "StrokeMiterLimit")]
    pub miter_limit: f64,
    /// Lengths of dashes and gaps in turn, in units of the thickness. An odd list swaps roles on each
    /// repeat, a negative length counts as positive, and an empty or all-zero list is solid.
    #[doc(alias = "StrokeDashArray")]
    pub dashes: Vec<f64>,
    /// How far into the dash pattern each figure starts, in units of the thickness.
    #[doc(alias = "StrokeDashOffset")]
    pub dash_offset: f64,
}

impl StrokeStyle {
    /// The most dashes that the [area](crate::Geometry::area) and the [figures](crate::Geometry::figures) of one stroke
    /// are made of. With more they are those of a solid one; drawing and hits have no such limit.
    pub const MAX_DASHES: usize = 4_000_000;

    /// A solid pen with flat caps, and miter joins with a limit of 10.
    pub const fn new(thickness: f64) -> Self {
        Self {
            thickness,
            start_cap: LineCap::Flat,
            end_cap: LineCap::Flat,
            dash_cap: LineCap::Flat,
            join: LineJoin::Miter,
            miter_limit: 10.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// This pen with `cap` at both ends of figures and of dashes.
    #[must_use]
    pub fn with_caps(self, cap: LineCap) -> Self {
        Self { start_cap: cap, end_cap: cap, dash_cap: cap, ..self }
    }

    /// This pen with `join` at corners.
    #[must_use]
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// This pen with a dash pattern, in units of the thickness.
    #[must_use]
    pub fn with_dashes(self, dashes: impl Into<Vec<f64>>) -> Self {
        Self { dashes: dashes.into(), ..self }
    }

    /// Whether no number is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        self.numbers().all(f64::is_finite)
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = f64> {
        [self.thickness, self.miter_limit, self.dash_offset].into_iter().chain(self.dashes.iter().copied())
    }

    /// How far from its line a stroke can reach.
    pub(crate) fn reach(&self) -> f64 {
        let mitered = matches!(self.join, LineJoin::Miter | LineJoin::MiterOrBevel);
        // The corners of a cut miter lie beside its tip.
        self.thickness.max(0.0) / 2.0 * libm::hypot(if mitered { self.miter_limit.max(1.0) } else { 1.0 }, 1.0)
    }

    pub(crate) fn has_cap(&self, cap: LineCap) -> bool {
        self.start_cap == cap || self.end_cap == cap || (self.dash_cap == cap && !self.dashes.is_empty())
    }
}

impl Default for StrokeStyle {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl From<f64> for StrokeStyle {
    fn from(thickness: f64) -> Self {
        Self::new(thickness)
    }
}
