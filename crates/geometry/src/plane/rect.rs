//! The axis-aligned box.

use glam::{DAffine2, DVec2};

/// A closed, axis-aligned box. It may have no width or no height.
///
/// ```
/// use silverpoint_geometry::Rect;
///
/// let left = Rect::new(0.0, 0.0, 10.0, 10.0);
/// let right = Rect::new(10.0, 0.0, 10.0, 10.0);
/// assert!(left.intersects(right)); // touching counts
/// assert_eq!(left.union(right).width(), 20.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// The box with a corner at `x`, `y`. A negative size extends to the left or upwards.
    #[inline]
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::from_corners((x, y), (x + width, y + height))
    }

    /// The box between two opposite corners.
    #[inline]
    pub fn from_corners(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        // Unlike `min` and `max`, a swap keeps a NaN for `is_finite` to find.
        let swap = b.cmplt(a);
        Self { min: DVec2::select(swap, b, a), max: DVec2::select(swap, a, b) }
    }

    /// The box with a corner at the origin.
    #[inline]
    pub fn from_size(size: impl Into<DVec2>) -> Self {
        Self::from_corners(DVec2::ZERO, size)
    }

    /// The smallest box that holds all of `points`, if there are any.
    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Option<Self> {
        points.into_iter().map(Into::into).map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The extent along x.
    #[inline]
    pub fn width(self) -> f64 {
        self.size().x
    }

    /// The extent along y.
    #[inline]
    pub fn height(self) -> f64 {
        self.size().y
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> DVec2 {
        self.min * 0.5 + self.max * 0.5
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, which has no area where they only touch.
    #[inline]
    #[doc(alias = "Intersect")]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.intersects(other).then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// Whether the two share a point. Touching counts.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: impl Into<DVec2>) -> bool {
        let point = point.into();
        self.intersects(Self { min: point, max: point })
    }

    /// Whether all of `other` is inside or on the edge.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The box with each side moved out by `amount`. A negative amount shrinks it, at most to its middle.
    #[inline]
    #[must_use]
    pub fn inflated(self, amount: f64) -> Self {
        let (min, max) = (self.min - amount, self.max + amount);
        let crossed = max.cmplt(min);
        Self { min: DVec2::select(crossed, self.center(), min), max: DVec2::select(crossed, self.center(), max) }
    }

    /// The smallest box that holds this one after `transform`.
    #[inline]
    #[must_use]
    #[doc(alias = "TransformBounds")]
    pub fn transformed(self, transform: DAffine2) -> Self {
        let DAffine2 { matrix2, translation } = transform;
        let across = Self::from_corners(matrix2.x_axis * self.min.x, matrix2.x_axis * self.max.x);
        let down = Self::from_corners(matrix2.y_axis * self.min.y, matrix2.y_axis * self.max.y);
        Self { min: across.min + down.min + translation, max: across.max + down.max + translation }
    }

    /// Whether no coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// The smallest box that holds those of the two that exist.
    #[doc(hidden)]
    #[inline]
    pub fn around(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) => Some(a.union(b)),
            _ => a.or(b),
        }
    }

    /// The largest magnitude of any coordinate on each axis, which sets the size of rounding errors.
    #[inline]
    pub(crate) fn magnitude(self) -> DVec2 {
        self.min.abs().max(self.max.abs())
    }
}
