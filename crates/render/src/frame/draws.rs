//! The draws that go into one texture, with the records that tell the shaders about them.

use glam::{DVec2, IVec2, UVec2, Vec2};
use silverpoint_geometry::Rect;

use super::pool::SubTexture;
use crate::gpu::{Blend, Draw, Program, QUADS_PER_DRAW, Texture};
use crate::heap::{Texel, floats};

/// The texels of one rectangle's record in `layer.wgsl`.
const BLIT_TEXELS: u32 = 6;

/// A rectangle drawn from textures, as `layer.wgsl` describes it.
#[derive(Clone, Copy)]
pub(super) struct Blit<'a> {
    pub(super) program: Program,
    pub(super) blend: Blend,
    pub(super) area: Rect,
    /// The rectangle, in the same pixels as `area`, that the whole of the first source stands for.
    pub(super) source_area: Rect,
    pub(super) sources: [Option<&'a SubTexture>; 2],
    pub(super) tint: [f64; 4],
    pub(super) options: [f64; 3],
    pub(super) clip: u32,
}

impl<'a> Blit<'a> {
    /// Draws `area` from a source of the same scale whose top left corner is at `origin`.
    pub(super) fn new(program: Program, area: Rect, source: &'a SubTexture, origin: DVec2) -> Self {
        let source_area = Rect { min: origin, max: origin + source.size.as_dvec2() };
        Self { program, blend: Blend::Over, source_area, sources: [Some(source), None], ..Self::fill(area, [1.0; 4]) }
    }

    /// Replaces what `area` held by a premultiplied colour.
    pub(super) fn fill(area: Rect, tint: [f64; 4]) -> Self {
        Self {
            program: Program::Fill,
            blend: Blend::Replace,
            area,
            source_area: area,
            sources: [None; 2],
            tint,
            options: [0.0; 3],
            clip: 0,
        }
    }
}

/// Draws in order. Their records say where they lie in the texture only once they are [placed](Self::place).
#[derive(Default)]
pub(super) struct Draws {
    pub(super) list: Vec<Draw>,
    pub(super) records: Vec<Texel>,
}

impl Draws {
    /// Adds `quads` entries of the draw list, from `first` on.
    pub(super) fn paint(
        &mut self,
        (program, blend): (Program, Blend),
        (first, quads): (u32, u32),
        image: Option<Texture>,
        scissor: Option<[UVec2; 2]>,
    ) {
        self.push(Draw { program, blend, record: 0, quads, sources: [image, None], scissor }, &[[0, 0, 0, first]]);
    }

    pub(super) fn blit(&mut self, blit: Blit<'_>) {
        let Blit { program, blend, area, source_area, sources, tint, options: [x, y, count], clip } = blit;
        let size = sources[0].map_or(UVec2::ONE, |source| source.size);
        let scale = size.as_dvec2() / source_area.size();
        let offset = -source_area.min * scale;
        let mut options = floats([x, y, count, 0.0]);
        options[3] = clip;
        let [first, second] = sources.map(|source| source.map_or(0, |source| halves(source.origin.as_ivec2())));
        let record: [Texel; BLIT_TEXELS as usize] = [
            [0; 4],
            floats([area.min.x, area.min.y, area.max.x, area.max.y]),
            floats([scale.x, scale.y, offset.x, offset.y]),
            floats(tint),
            options,
            [first, second, halves(size.as_ivec2()), 0],
        ];
        let sources = sources.map(|source| source.map(|source| source.texture.clone()));
        self.push(Draw { program, blend, record: 0, quads: 1, sources, scissor: None }, &record);
    }

    /// Rectangles that differ only in their records share a draw.
    fn push(&mut self, draw: Draw, records: &[Texel]) {
        let is_like =
            |last: &&mut Draw| (last.program, last.blend) == (draw.program, draw.blend) && last.sources == draw.sources;
        match self.list.last_mut().filter(is_like) {
            Some(last) if !is_paint(&draw) && last.quads + draw.quads <= QUADS_PER_DRAW => last.quads += draw.quads,
            _ => self.list.push(Draw { record: self.records.len() as u32, ..draw }),
        }
        self.records.extend_from_slice(records);
    }

    /// Aims the draws at a texture of `size` whose top left corner is the pixel `origin`.
    pub(super) fn place(&mut self, origin: DVec2, size: UVec2) {
        let scale = Vec2::new(2.0, -2.0) / size.as_vec2();
        let aim = [scale.x.to_bits(), scale.y.to_bits(), halves(origin.as_ivec2())];
        for draw in &self.list {
            for record in records_of(draw).step_by(BLIT_TEXELS as usize) {
                self.records[record][..3].copy_from_slice(&aim);
            }
        }
    }

    /// Adds draws that are placed, and keeps them to `image`. A rectangle never leaves its own.
    pub(super) fn append(&mut self, Self { list, records }: Self, image: &SubTexture) {
        for draw in list {
            let (own, scissor) = (records_of(&draw), is_paint(&draw).then_some([image.origin, image.size]));
            self.push(Draw { scissor, ..draw }, &records[own]);
        }
    }
}

fn is_paint(draw: &Draw) -> bool {
    matches!(draw.program, Program::Paint(_))
}

fn records_of(draw: &Draw) -> std::ops::Range<usize> {
    let count = if is_paint(draw) { 1 } else { draw.quads * BLIT_TEXELS };
    draw.record as usize..(draw.record + count) as usize
}

fn halves(pair: IVec2) -> u32 {
    let [x, y] = pair.to_array().map(|half| u32::from(half as u16));
    x | y << 16
}
