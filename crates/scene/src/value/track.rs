//! The rows and columns of a grid.

/// How long a row or column asks to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "GridLength")]
#[non_exhaustive]
pub enum TrackLength {
    /// This long.
    Fixed(f64),
    /// As long as its children need.
    Auto,
    /// A share of what is left, by this weight.
    Star(f64),
}

/// A row or column of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "RowDefinition", alias = "ColumnDefinition")]
#[non_exhaustive]
pub struct Track {
    /// How long it asks to be.
    pub length: TrackLength,
    /// The least length, which wins over `max`.
    pub min: f64,
    /// The greatest length.
    pub max: Option<f64>,
}

impl Track {
    /// As long as its children need.
    pub const AUTO: Self = Self::new(TrackLength::Auto);

    /// A track without limits.
    pub const fn new(length: TrackLength) -> Self {
        Self { length, min: 0.0, max: None }
    }

    /// A track of that length.
    pub const fn fixed(length: f64) -> Self {
        Self::new(TrackLength::Fixed(length))
    }

    /// A track that shares what is left, by `weight`.
    pub const fn star(weight: f64) -> Self {
        Self::new(TrackLength::Star(weight))
    }

    /// The same with a least length.
    #[must_use]
    pub const fn min(self, min: f64) -> Self {
        Self { min, ..self }
    }

    /// The same with a greatest length.
    #[must_use]
    pub const fn max(self, max: f64) -> Self {
        Self { max: Some(max), ..self }
    }

    pub(crate) fn numbers(&self) -> [f64; 3] {
        let (TrackLength::Fixed(number) | TrackLength::Star(number)) = self.length else {
            return [0.0, self.min, self.max.unwrap_or(0.0)];
        };
        [number, self.min, self.max.unwrap_or(0.0)]
    }

    pub(crate) fn limit(&self, length: f64) -> f64 {
        length.min(self.max.unwrap_or(f64::INFINITY)).max(self.min)
    }

    pub(crate) fn weight(&self) -> Option<f64> {
        if let TrackLength::Star(weight) = self.length { Some(weight) } else { None }
    }
}
