//! A frame's work for the GPU, as plain data.

use std::ops::{BitOr, BitOrAssign};

use glam::UVec2;

use super::Texture;

/// As many quads as 16-bit indices reach, short of the index that OpenGL takes for a restart.
pub(crate) const QUADS_PER_DRAW: u32 = (1 << 14) - 1;

/// What the quads of one draw need of the paint shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u8);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const EDGES: Self = Self(1);
    pub(crate) const GLYPHS: Self = Self(2);
    pub(crate) const GRADIENTS: Self = Self(4);
    pub(crate) const TILES: Self = Self(8);
    pub(crate) const CLIPS: Self = Self(16);
    pub(crate) const CRISP: Self = Self(32);
    /// Each with the name of its constant in `paint.wgsl`.
    pub(super) const OVERRIDES: [(&str, Self); 6] = [
        ("EDGES", Self::EDGES),
        ("GLYPHS", Self::GLYPHS),
        ("GRADIENTS", Self::GRADIENTS),
        ("TILES", Self::TILES),
        ("CLIPS", Self::CLIPS),
        ("CRISP", Self::CRISP),
    ];

    pub(crate) fn contains(self, other: Self) -> bool {
        self | other == self
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A vertex and a fragment shader; all but the first two are named after the latter's entry point in `layer.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    Paint(Features),
    Scatter,
    Copy,
    Fill,
    Masked,
    Blended,
    Resample,
    Shadow,
    Blur,
    Linearize,
    LinearizeOver,
}

/// The ways in which the GPU can put a colour on a target without a shader's reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    #[default]
    Over,
    Add,
    Screen,
    Replace,
}

pub(crate) struct Draw {
    pub(crate) program: Program,
    pub(crate) blend: Blend,
    /// The index of its first texel among the plan's records.
    pub(crate) record: u32,
    pub(crate) quads: u32,
    /// Where it has no second, that is the glyph atlas.
    pub(crate) sources: [Option<Texture>; 2],
    /// The corner and the size of the part of the view or texture that it must keep to.
    pub(crate) scissor: Option<[UVec2; 2]>,
}

/// A part of a pass's target that is copied to the corner of another texture before the pass, for its draws to read.
pub(crate) struct Snapshot {
    pub(crate) origin: UVec2,
    pub(crate) size: UVec2,
    pub(crate) into: Texture,
}

pub(crate) struct Pass {
    /// `None` for the frame's target.
    pub(crate) texture: Option<Texture>,
    pub(crate) snapshot: Option<Snapshot>,
    /// A premultiplied colour.
    pub(crate) clear: Option<[f64; 4]>,
    pub(crate) draws: Vec<Draw>,
    /// Whether what it draws is kept, so that it need not run again.
    pub(crate) runs_once: bool,
}

pub(crate) struct Submission<'a> {
    pub(crate) heap: &'a Texture,
    /// Texels to write to the heap first, each after its address.
    pub(crate) scattered: &'a [[u32; 5]],
    pub(crate) atlas: Option<&'a Texture>,
    /// Where the plan's records are on the heap.
    pub(crate) records: u32,
    pub(crate) passes: &'a [Pass],
    pub(crate) target: &'a Texture,
    /// The corner and the size of the view in the target, unless it is all of it.
    pub(crate) viewport: Option<[UVec2; 2]>,
}
