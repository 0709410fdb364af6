//! One mesh or run of glyphs with its brush, as placed on the heap. A view may hold millions, so it is small.

use std::any::Any;
use std::sync::Arc;

use glam::{DAffine2, DMat2, Vec2};
use smallvec::SmallVec;

use crate::cache::Handle;
use crate::gpu::{Blend, Features};
use crate::heap::Block;
use crate::mesh::{Level, Quads, is_upright};

/// How much the squared scale may differ from that which a brush's pixels were made for.
const RASTER_SCALE_TOLERANCE: f64 = 0.02;

pub(crate) type Primitives = SmallVec<[Primitive; 1]>;

#[derive(Debug)]
pub(crate) struct Primitive {
    /// The address of its placement.
    pub(crate) item: u32,
    pub(crate) blend: Blend,
    /// What all its quads need of the shader.
    pub(super) features: Features,
    pub(super) orientations: Orientations,
    /// `None` for glyphs.
    pub(super) mesh: Option<Handle>,
    /// `None` for an element's own geometry in one colour.
    pub(super) details: Option<Box<Details>>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Details {
    /// From the quads' coordinates to the element's.
    pub(super) to_local: DAffine2,
    pub(super) scales: Scales,
    pub(super) brush: Block,
    pub(super) image: Option<Handle>,
    pub(super) glyphs: Quads,
    /// The scene keeps a label's glyphs only while somebody holds them.
    pub(super) shaped: Held,
}

/// Something kept alive, which makes no difference to what holds it.
#[derive(Debug, Default)]
pub(super) struct Held(#[expect(dead_code, reason = "it is only held")] pub(super) Option<Arc<dyn Any + Send + Sync>>);

impl PartialEq for Held {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Details {
    pub(super) fn new(to_local: DAffine2) -> Self {
        let (brush, glyphs, shaped) = Default::default();
        Self { to_local, scales: Scales::OfLevel, brush, image: None, glyphs, shaped }
    }
}

impl Primitive {
    #[inline]
    pub(crate) fn image(&self) -> Option<Handle> {
        self.details.as_ref()?.image
    }
}

/// The scales at which a primitive is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scales {
    /// Any that suit its mesh's level.
    OfLevel,
    /// Those that keep the squared lengths of its axes between these: it has pixels of its own.
    Between(Vec2, Vec2),
}

impl Scales {
    /// Those from `least` to `most` times the scale of `to_space`.
    pub(super) fn relative_to(to_space: DMat2, least: f64, most: f64) -> Self {
        // Its own scale is among them, whatever rounding does.
        const SLACK: f32 = 4.0 * f32::EPSILON;
        let [least, most] = [least, most].map(|factor| (factor * factor) as f32);
        Self::Between(squared(to_space) * least.min(1.0 - SLACK), squared(to_space) * most.max(1.0 + SLACK))
    }

    /// The scale of `to_space`, and no other that could be told from it.
    pub(super) fn near(to_space: DMat2) -> Self {
        Self::relative_to(to_space, 1.0 - RASTER_SCALE_TOLERANCE / 2.0, 1.0 + RASTER_SCALE_TOLERANCE / 2.0)
    }

    #[inline(always)]
    pub(super) fn include(self, to_space: DMat2) -> bool {
        match self {
            Self::OfLevel => Level::suits(to_space),
            Self::Between(least, most) => {
                let is_square = to_space.x_axis.dot(to_space.y_axis).abs() < RASTER_SCALE_TOLERANCE;
                is_square && (squared(to_space).cmpge(least) & squared(to_space).cmple(most)).all()
            }
        }
    }
}

#[inline(always)]
fn squared(matrix: DMat2) -> Vec2 {
    Vec2::new(matrix.x_axis.length_squared() as f32, matrix.y_axis.length_squared() as f32)
}

/// The ways of being turned in which a primitive is right: upright, by a quarter turn, or otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orientations(u8);

impl Orientations {
    pub(super) const UPRIGHT: Self = Self(1);
    const SIDEWAYS: Self = Self(2);
    const OBLIQUE: Self = Self(4);
    pub(super) const ANY: Self = Self(7);

    #[inline(always)]
    pub(super) fn of(matrix: DMat2) -> Self {
        if is_upright(matrix) {
            Self::UPRIGHT
        } else if matrix.x_axis.x == 0.0 && matrix.y_axis.y == 0.0 {
            Self::SIDEWAYS
        } else {
            Self::OBLIQUE
        }
    }

    pub(super) fn is_axis_aligned(self) -> bool {
        !self.includes(Self::OBLIQUE)
    }

    #[inline(always)]
    pub(super) fn includes(self, one: Self) -> bool {
        self.0 & one.0 != 0
    }
}
