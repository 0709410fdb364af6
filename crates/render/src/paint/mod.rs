//! Turns what an element paints into primitives: a mesh or a run of glyphs, a brush, and the item that places them.

#[cfg(feature = "text")]
mod atlas;
mod brush;
#[cfg(feature = "text")]
mod colr;
#[cfg(feature = "text")]
mod glyphs;
mod gradient;
mod images;
#[cfg(feature = "text")]
mod text;

use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DMat2, Vec2};
use silverpoint_geometry::backend::is_invertible;
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::Brush;
use silverpoint_scene::backend::Content;
use smallvec::SmallVec;

pub(crate) use self::images::{Drawings, Images};
#[cfg(feature = "text")]
pub(crate) use self::text::text_bounds;
use crate::cache::Handle;
use crate::gpu::{Context, Features};
use crate::heap::{Block, Heap, placement};
use crate::mesh::{Level, Meshes, Quads, is_upright};

/// The flags of an item, as `paint.wgsl` has them.
#[cfg(feature = "text")]
const IS_GLYPH: u32 = 32;
const HAS_BRUSH: u32 = 64;
/// How much the area of a pixel may differ from that of a raster made for it.
const RASTER_SCALE_TOLERANCE: f64 = 0.02;

/// The unit square, for rectangles that are no element's geometry.
pub(crate) static SQUARE: LazyLock<Geometry> = LazyLock::new(|| Geometry::rect(Rect::new(0.0, 0.0, 1.0, 1.0)));

pub(crate) fn unit_square_to(rect: Rect) -> DAffine2 {
    DAffine2::from_mat2_translation(DMat2::from_diagonal(rect.size()), rect.min)
}

/// Where something is painted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DrawState {
    /// From local coordinates to the pixels of the space.
    pub(crate) to_space: DAffine2,
    pub(crate) space: u8,
    pub(crate) is_turned: bool,
    /// The address of the innermost rectangular clip, or 0.
    pub(crate) clip: u32,
    pub(crate) opacity: f32,
}

/// The transforms that a primitive can be drawn with.
#[derive(Clone, Copy, Debug)]
enum Validity {
    /// Any that suit its mesh's level.
    Level,
    /// Those that keep the squared lengths of its axes between these: it has pixels of its own.
    Scale(Vec2, Vec2),
    /// Only the one that it was made for: it holds just what is near the view.
    Place,
}

#[derive(Debug)]
pub(crate) struct Primitive {
    pub(crate) item: Block,
    pub(crate) image: Option<Handle>,
    /// From the quads' coordinates to the element's.
    to_local: DAffine2,
    /// The item's paint and links.
    words: [u32; 2],
    validity: Validity,
    /// Whether it is right at any rotation, and not only level and upright.
    is_turned: bool,
    /// The quads that need no more than the brush, and those that need edges or glyphs too.
    interior: Quads,
    border: Quads,
    features: Features,
    brush: Block,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    /// The scene shares a geometry that it derives, such as a stroke, only while somebody holds it.
    Mesh { handle: Handle, _held: Geometry },
    #[cfg(feature = "text")]
    Glyphs(Block),
}

pub(crate) type Primitives = SmallVec<[Primitive; 1]>;

impl Primitive {
    /// Its quads, with what each run of them needs of the shader.
    #[inline]
    pub(crate) fn runs(&self) -> [(Quads, Features); 2] {
        let coverage = match self.shape {
            Shape::Mesh { .. } => Features::EDGES,
            #[cfg(feature = "text")]
            Shape::Glyphs(_) => Features::GLYPHS,
        };
        [(self.interior, self.features), (self.border, self.features | coverage)]
    }

    #[inline]
    fn suits(&self, to_space: DMat2) -> bool {
        let fits = match self.validity {
            Validity::Level => Level::suits(to_space),
            Validity::Scale(least, most) => {
                let (scales, is_square) =
                    (squared_scales(to_space), to_space.x_axis.dot(to_space.y_axis).abs() < RASTER_SCALE_TOLERANCE);
                is_square && (scales.cmpge(least) & scales.cmple(most)).all()
            }
            Validity::Place => false,
        };
        fits && (self.is_turned || is_upright(to_space))
    }
}

impl Validity {
    /// The scale of `to_space`, and no other.
    fn scale_of(to_space: DMat2) -> Self {
        let (scales, slack) = (squared_scales(to_space), RASTER_SCALE_TOLERANCE as f32);
        Self::Scale(scales * (1.0 - slack), scales * (1.0 + slack))
    }
}

fn squared_scales(matrix: DMat2) -> Vec2 {
    Vec2::new(matrix.x_axis.length_squared() as f32, matrix.y_axis.length_squared() as f32)
}

/// Makes primitives, and owns all that they are made of.
pub(crate) struct Painter {
    pub(crate) heap: Heap,
    pub(crate) meshes: Meshes,
    pub(crate) images: Images,
    #[cfg(feature = "text")]
    glyphs: glyphs::Glyphs,
    /// The box of a space's pixels that can come into view before the space is based again.
    pub(crate) guard_band: Rect,
    pub(crate) context: Arc<Context>,
    /// Bytes of images and glyphs sent since this was last taken.
    pub(crate) uploaded: u64,
}

impl Painter {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self {
            heap: Heap::default(),
            meshes: Meshes::default(),
            images: Images::default(),
            #[cfg(feature = "text")]
            glyphs: glyphs::Glyphs::default(),
            guard_band: Rect::default(),
            context,
            uploaded: 0,
        }
    }

    pub(crate) fn paint(&mut self, primitives: &mut Primitives, content: &Content<'_>, state: &DrawState) {
        for area in content.fill.iter().chain(&content.stroke) {
            self.fill(primitives, (&area.geometry, DAffine2::IDENTITY), (&area.brush, area.brush_box), state);
        }
        #[cfg(feature = "text")]
        if let Some(text) = &content.text {
            self.write(primitives, text, state);
        }
    }

    /// Adds a primitive for a geometry, placed in the element by a transform, and a brush with the box that it refers to.
    pub(crate) fn fill(
        &mut self,
        primitives: &mut Primitives,
        (geometry, to_local): (&Geometry, DAffine2),
        brush: (&Brush, Rect),
        state: &DrawState,
    ) {
        let to_space = state.to_space * to_local;
        if !is_invertible(to_space) || brush::is_invisible(brush.0) {
            return;
        }
        let handle = self.meshes.acquire(&mut self.heap, geometry, (to_space, state.is_turned), self.guard_band);
        let mesh = self.meshes.get(handle);
        let primitive = Primitive {
            validity: if mesh.is_partial { Validity::Place } else { Validity::Level },
            is_turned: mesh.can_turn,
            interior: mesh.interior,
            ..Primitive::new(Shape::Mesh { handle, _held: geometry.clone() }, mesh.border, to_local * mesh.to_geometry)
        };
        self.finish(primitives, primitive, brush, state);
    }

    /// Gives `primitive` its brush and its item.
    fn finish(
        &mut self,
        primitives: &mut Primitives,
        mut primitive: Primitive,
        (brush, painted): (&Brush, Rect),
        state: &DrawState,
    ) {
        if primitive.interior.count + primitive.border.count == 0
            || !self.apply_brush(&mut primitive, brush, painted, state)
        {
            return self.release_primitive(&primitive);
        }
        if state.clip != 0 {
            primitive.features |= Features::CLIPS;
        }
        primitive.words[1] |= state.clip << 8 | u32::from(state.space);
        primitive.item = self.heap.allocate_placement();
        self.heap.replace(primitive.item.address, placement(state.to_space * primitive.to_local, primitive.words));
        primitives.push(primitive);
    }

    /// Places `primitives` anew, and returns whether they all suit the transform. If not, they must be made again.
    #[inline(always)]
    pub(crate) fn try_move(&mut self, primitives: &Primitives, to_space: DAffine2) -> bool {
        let mut all_suit = true;
        for primitive in primitives {
            let transform = to_space * primitive.to_local;
            self.heap.replace(primitive.item.address, placement(transform, primitive.words));
            all_suit &= primitive.suits(transform.matrix2);
        }
        all_suit
    }

    pub(crate) fn release(&mut self, primitives: &mut Primitives) {
        while let Some(primitive) = primitives.pop() {
            self.release_primitive(&primitive);
        }
    }

    fn release_primitive(&mut self, primitive: &Primitive) {
        self.heap.free(primitive.item);
        self.heap.free(primitive.brush);
        if let Some(image) = primitive.image {
            self.images.release(image);
        }
        match primitive.shape {
            Shape::Mesh { handle, .. } => self.meshes.release(handle),
            #[cfg(feature = "text")]
            Shape::Glyphs(quads) => self.heap.free(quads),
        }
    }

    /// Frees what is no longer wanted. How much it looks at follows the number of `changes` in this frame.
    pub(crate) fn trim(&mut self, changes: usize) {
        let effort = 8 * changes + 8;
        self.meshes.trim(&mut self.heap, effort);
        self.images.trim(effort);
    }

    pub(crate) fn retained_bytes(&self) -> u64 {
        self.heap.used_bytes() + self.images.bytes() + self.atlas().map_or(0, crate::gpu::Texture::bytes)
    }
}

#[cfg(not(feature = "text"))]
impl Painter {
    pub(crate) fn atlas(&self) -> Option<&crate::gpu::Texture> {
        None
    }

    pub(crate) fn make_room_for_glyphs(&mut self) -> bool {
        false
    }
}

#[cfg(not(feature = "text"))]
pub(crate) fn text_bounds(_: &Content<'_>) -> Option<Rect> {
    None
}

impl Primitive {
    fn new(shape: Shape, border: Quads, to_local: DAffine2) -> Self {
        Self {
            item: Block::default(),
            image: None,
            to_local,
            words: [0; 2],
            validity: Validity::Level,
            is_turned: true,
            interior: Quads::default(),
            border,
            features: Features::NONE,
            brush: Block::default(),
            shape,
        }
    }
}
