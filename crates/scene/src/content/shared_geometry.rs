//! One geometry for all elements whose properties describe the same outline.

use std::sync::{Mutex, PoisonError};

use glam::DAffine2;
use rustc_hash::FxHashMap;
use silverpoint_geometry::backend::WeakGeometry;
use silverpoint_geometry::{ArcSize, Geometry, Rect, SweepDirection};

use glam::DVec2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Rect([u64; 4]),
    Rounded([u64; 4], [[u64; 2]; 4]),
    Ellipse([u64; 4]),
    Transformed(u64, [u64; 6]),
    Ring(u64, u64),
}

/// Entries below which dead ones are not worth a sweep.
const LEAST_SWEEP: usize = 256;

/// Holds nothing alive: an outline and its meshes go with the last index or renderer that uses them.
#[derive(Default)]
pub(crate) struct SharedGeometry(Mutex<Table>);

#[derive(Default)]
struct Table {
    entries: FxHashMap<Key, WeakGeometry>,
    sweep_at: usize,
}

fn bits(rect: Rect) -> [u64; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::to_bits)
}

impl SharedGeometry {
    fn get(&self, key: Key, make: impl FnOnce() -> Geometry) -> Geometry {
        let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(geometry) = table.entries.get(&key).and_then(WeakGeometry::upgrade) {
            return geometry;
        }
        if table.entries.len() >= table.sweep_at {
            table.entries.retain(|_, geometry| geometry.is_alive());
            table.sweep_at = LEAST_SWEEP.max(2 * table.entries.len());
        }
        let geometry = make();
        table.entries.insert(key, geometry.downgrade());
        geometry
    }

    pub(crate) fn rect(&self, rect: Rect) -> Geometry {
        self.get(Key::Rect(bits(rect)), || Geometry::rounded_rect(rect, DVec2::ZERO))
    }

    /// `corners` are radii, clockwise from the top left; each is capped at half its side.
    pub(crate) fn rounded(&self, rect: Rect, corners: [DVec2; 4]) -> Geometry {
        if corners.iter().all(|radii| radii.min_element() <= 0.0) {
            return self.rect(rect);
        }
        let corners =
            corners.map(|radii| if radii.min_element() > 0.0 { radii.min(rect.size() / 2.0) } else { DVec2::ZERO });
        self.get(Key::Rounded(bits(rect), corners.map(|radii| radii.to_array().map(f64::to_bits))), || {
            if corners == [corners[0]; 4] {
                Geometry::rounded_rect(rect, corners[0])
            } else {
                unevenly_rounded(rect, corners)
            }
        })
    }

    pub(crate) fn ellipse(&self, rect: Rect) -> Geometry {
        self.get(Key::Ellipse(bits(rect)), || Geometry::ellipse(rect.center(), rect.size() / 2.0))
    }

    pub(crate) fn transformed(&self, geometry: &Geometry, by: DAffine2) -> Geometry {
        if by == DAffine2::IDENTITY {
            return geometry.clone();
        }
        self.get(Key::Transformed(geometry.id(), by.to_cols_array().map(f64::to_bits)), || geometry.transformed(by))
    }

    /// `outer` without `inner`, which lies in it.
    pub(crate) fn ring(&self, outer: &Geometry, inner: &Geometry) -> Geometry {
        self.get(Key::Ring(outer.id(), inner.id()), || {
            Geometry::group([outer.clone(), inner.clone()], Default::default())
        })
    }
}

fn unevenly_rounded(rect: Rect, radii: [DVec2; 4]) -> Geometry {
    let (min, max) = (rect.min, rect.max);
    let mut builder = Geometry::builder();
    builder.move_to(min + DVec2::X * radii[0]);
    // Each corner, with the directions in which the outline arrives and leaves.
    let turns = [
        (DVec2::new(max.x, min.y), radii[1], DVec2::X),
        (max, radii[2], DVec2::Y),
        (DVec2::new(min.x, max.y), radii[3], DVec2::NEG_X),
        (min, radii[0], DVec2::NEG_Y),
    ];
    for (corner, radii, arriving) in turns {
        builder.line_to(corner - arriving * radii);
        builder.arc_to(radii, 0.0, ArcSize::Small, SweepDirection::Clockwise, corner + arriving.perp() * radii);
    }
    builder.close().build()
}
