//! The areas that elements can be searched in.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::{PlacedRegion, Region, covers_region};
use silverpoint_geometry::{Geometry, Rect};

/// What to look for elements in, in host coordinates. A [`Rect`] or a [`Geometry`] converts into one.
///
/// A rectangle without width or height acts as a segment or a point, and a geometry without any area as the straight
/// lines between its points. One that is not finite finds nothing.
#[derive(Clone, Debug)]
pub struct Probe(pub(crate) Form);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Rect(Rect),
    Area(Region),
    Lines(Geometry),
}

/// What a [`Probe`] asks of an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProbeMode {
    /// Its region shares a point with the probe.
    #[default]
    Intersects,
    /// Its region is not empty, and all of it is in the probe. A group is found only if all that is in it is.
    Contains,
}

impl From<Rect> for Probe {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self(Form::Rect(Rect::from_corners(rect.min, rect.max)))
    }
}

impl From<&Geometry> for Probe {
    fn from(geometry: &Geometry) -> Self {
        let region = geometry.region(1.0);
        Self(if region.placed(DAffine2::IDENTITY).is_empty() {
            Form::Lines(geometry.clone())
        } else {
            Form::Area(region)
        })
    }
}

impl From<Geometry> for Probe {
    fn from(geometry: Geometry) -> Self {
        Self::from(&geometry)
    }
}

impl Form {
    /// `None` if there is nothing to find.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let bounds = match self {
            Self::Rect(rect) => Some(*rect),
            Self::Area(region) => region.outer_bounds(),
            Self::Lines(geometry) => geometry.bounds().filter(|_| geometry.is_finite()),
        };
        bounds.filter(|bounds| bounds.is_finite())
    }

    #[inline]
    pub(crate) fn meets(&self, part: &PlacedRegion<'_>) -> bool {
        match self {
            Self::Rect(rect) => part.intersects_rect(*rect),
            Self::Area(region) => region.placed(DAffine2::IDENTITY).overlaps(part),
            Self::Lines(geometry) => lines(geometry).any(|(from, to)| part.cast_ray(from, to).is_some()),
        }
    }

    pub(crate) fn contains(&self, part: &PlacedRegion<'_>) -> bool {
        match self {
            Self::Rect(rect) => part.is_inside_rect(*rect),
            Self::Area(region) => covers_region(&[region.placed(DAffine2::IDENTITY)], part),
            Self::Lines(_) => false,
        }
    }
}

fn lines(geometry: &Geometry) -> impl Iterator<Item = (DVec2, DVec2)> {
    geometry.figures().iter().flat_map(|figure| {
        let points = || std::iter::once(figure.start()).chain(figure.segments().iter().map(|segment| segment.end()));
        points().zip(points().skip(1).chain(figure.is_closed().then_some(figure.start())))
    })
}
