//! Turns what an element paints into pieces: a mesh or a run of glyphs, a brush, and the item that places them.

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

pub(crate) use self::images::Images;
#[cfg(feature = "text")]
pub(crate) use self::text::text_bounds;
use crate::cache::Lease;
use crate::gpu::{Context, Features};
use crate::heap::{Block, Heap, placement};
use crate::mesh::{Level, Meshes, Quads, is_upright};

/// The flags of an item, as `paint.wgsl` has them.
#[cfg(feature = "text")]
const IS_GLYPH: u32 = 32;
const HAS_BRUSH: u32 = 64;
/// How much the area of a pixel may differ from that of a raster made for it.
const RASTER_FIT: f64 = 0.02;

/// The unit square, for rectangles that are no element's geometry.
pub(crate) static SQUARE: LazyLock<Geometry> = LazyLock::new(|| Geometry::rect(Rect::new(0.0, 0.0, 1.0, 1.0)));

pub(crate) fn unit_square_to(rect: Rect) -> DAffine2 {
    DAffine2::from_mat2_translation(DMat2::from_diagonal(rect.size()), rect.min)
}

/// Where something is painted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Site {
    /// From local coordinates to the pixels of the space.
    pub(crate) to_space: DAffine2,
    pub(crate) space: u8,
    pub(crate) is_turned: bool,
    /// The address of the innermost rectangular clip, or 0.
    pub(crate) clip: u32,
    pub(crate) opacity: f32,
}

/// The transforms that a piece can be drawn with.
#[derive(Clone, Copy, Debug)]
enum Fit {
    /// Any that suit its mesh's level.
    Level,
    /// Those that keep the squared lengths of its axes between these: it has pixels of its own.
    Scale(Vec2, Vec2),
    /// Only the one that it was made for: it holds just what is near the view.
    Place,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) item: Block,
    pub(crate) image: Option<Lease>,
    /// From the quads' coordinates to the element's.
    to_local: DAffine2,
    /// The item's paint and links.
    words: [u32; 2],
    fit: Fit,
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
    Mesh { lease: Lease, _held: Geometry },
    #[cfg(feature = "text")]
    Glyphs(Block),
}

pub(crate) type Pieces = SmallVec<[Piece; 1]>;

impl Piece {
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
        let fits = match self.fit {
            Fit::Level => Level::suits(to_space),
            Fit::Scale(least, most) => {
                let (scales, is_square) =
                    (squared_scales(to_space), to_space.x_axis.dot(to_space.y_axis).abs() < RASTER_FIT);
                is_square && (scales.cmpge(least) & scales.cmple(most)).all()
            }
            Fit::Place => false,
        };
        fits && (self.is_turned || is_upright(to_space))
    }
}

impl Fit {
    /// The scale of `to_space`, and no other.
    fn scale_of(to_space: DMat2) -> Self {
        let (scales, slack) = (squared_scales(to_space), RASTER_FIT as f32);
        Self::Scale(scales * (1.0 - slack), scales * (1.0 + slack))
    }
}

fn squared_scales(matrix: DMat2) -> Vec2 {
    Vec2::new(matrix.x_axis.length_squared() as f32, matrix.y_axis.length_squared() as f32)
}

/// Makes pieces, and owns all that they are made of.
pub(crate) struct Painter {
    pub(crate) heap: Heap,
    pub(crate) meshes: Meshes,
    pub(crate) images: Images,
    #[cfg(feature = "text")]
    glyphs: glyphs::Glyphs,
    /// The box of a space's pixels that can come into view before the space is based again.
    pub(crate) reach: Rect,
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
            reach: Rect::default(),
            context,
            uploaded: 0,
        }
    }

    pub(crate) fn paint(&mut self, pieces: &mut Pieces, content: &Content<'_>, site: &Site) {
        for area in content.fill.iter().chain(&content.stroke) {
            self.fill(pieces, (&area.geometry, DAffine2::IDENTITY), (&area.brush, area.brush_box), site);
        }
        #[cfg(feature = "text")]
        if let Some(text) = &content.text {
            self.write(pieces, text, site);
        }
    }

    /// Adds a piece for a geometry, placed in the element by a transform, and a brush with the box that it refers to.
    pub(crate) fn fill(
        &mut self,
        pieces: &mut Pieces,
        (geometry, to_local): (&Geometry, DAffine2),
        brush: (&Brush, Rect),
        site: &Site,
    ) {
        let to_space = site.to_space * to_local;
        if !is_invertible(to_space) || brush::is_invisible(brush.0) {
            return;
        }
        let lease = self.meshes.lease(&mut self.heap, geometry, (to_space, site.is_turned), self.reach);
        let mesh = self.meshes.get(lease);
        let piece = Piece {
            fit: if mesh.is_partial { Fit::Place } else { Fit::Level },
            is_turned: mesh.can_turn,
            interior: mesh.interior,
            ..Piece::new(Shape::Mesh { lease, _held: geometry.clone() }, mesh.border, to_local * mesh.to_geometry)
        };
        self.finish(pieces, piece, brush, site);
    }

    /// Gives `piece` its brush and its item.
    fn finish(&mut self, pieces: &mut Pieces, mut piece: Piece, (brush, painted): (&Brush, Rect), site: &Site) {
        if piece.interior.count + piece.border.count == 0 || !self.apply_brush(&mut piece, brush, painted, site) {
            return self.release_piece(&piece);
        }
        if site.clip != 0 {
            piece.features |= Features::CLIPS;
        }
        piece.words[1] |= site.clip << 8 | u32::from(site.space);
        piece.item = self.heap.allocate_placement();
        self.heap.replace(piece.item.address, placement(site.to_space * piece.to_local, piece.words));
        pieces.push(piece);
    }

    /// Places `pieces` anew, and returns whether they all suit the transform. If not, they must be made again.
    #[inline(always)]
    pub(crate) fn try_move(&mut self, pieces: &Pieces, to_space: DAffine2) -> bool {
        let mut all_suit = true;
        for piece in pieces {
            let transform = to_space * piece.to_local;
            self.heap.replace(piece.item.address, placement(transform, piece.words));
            all_suit &= piece.suits(transform.matrix2);
        }
        all_suit
    }

    pub(crate) fn release(&mut self, pieces: &mut Pieces) {
        while let Some(piece) = pieces.pop() {
            self.release_piece(&piece);
        }
    }

    fn release_piece(&mut self, piece: &Piece) {
        self.heap.free(piece.item);
        self.heap.free(piece.brush);
        piece.image.into_iter().for_each(|image| self.images.release(image));
        match piece.shape {
            Shape::Mesh { lease, .. } => self.meshes.release(lease),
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
        self.heap.used_bytes() + self.images.bytes() + self.atlas().map_or(0, crate::gpu::Sheet::bytes)
    }
}

#[cfg(not(feature = "text"))]
impl Painter {
    pub(crate) fn atlas(&self) -> Option<&crate::gpu::Sheet> {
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

impl Piece {
    fn new(shape: Shape, border: Quads, to_local: DAffine2) -> Self {
        Self {
            item: Block::default(),
            image: None,
            to_local,
            words: [0; 2],
            fit: Fit::Level,
            is_turned: true,
            interior: Quads::default(),
            border,
            features: Features::NONE,
            brush: Block::default(),
            shape,
        }
    }
}
