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
mod primitive;
mod raster;
#[cfg(feature = "text")]
mod text;

use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DMat2};
use silverpoint_geometry::backend::is_invertible;
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::{Area, Content};
use silverpoint_scene::{Brush, Color, EdgeMode, ElementRef, Kind, Sampling};

pub(crate) use self::images::{Drawings, Images};
use self::primitive::{Details, Orientations, Scales};
pub(crate) use self::primitive::{Primitive, Primitives};
pub(crate) use self::raster::Raster;
#[cfg(feature = "text")]
pub(crate) use self::text::text_bounds;
use crate::cache::Handle;
use crate::gpu::{Blend, Context, Features, Texture};
use crate::heap::{Block, Heap, placement};
use crate::mesh::{Meshes, QUAD_TEXELS, Quads};

/// The flags of an item, as `paint.wgsl` has them.
const IS_GLYPH: u32 = 32;
const HAS_BRUSH: u32 = 64;
const IS_CRISP: u32 = 128;

/// The unit square, for rectangles that are no element's geometry.
pub(crate) static SQUARE: LazyLock<Geometry> = LazyLock::new(|| Geometry::rect(Rect::new(0.0, 0.0, 1.0, 1.0)));

pub(crate) fn unit_square_to(rect: Rect) -> DAffine2 {
    DAffine2::from_mat2_translation(DMat2::from_diagonal(rect.size()), rect.min)
}

/// Where and how something is painted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DrawState {
    /// From local coordinates to the pixels of the space.
    pub(crate) to_space: DAffine2,
    pub(crate) space: u8,
    pub(crate) is_turned: bool,
    /// The address of the innermost rectangular clip, or 0.
    pub(crate) clip: u32,
    pub(crate) opacity: f32,
    pub(crate) blend: Blend,
    pub(crate) edge_mode: EdgeMode,
}

/// A brush as it is applied.
#[derive(Clone, Copy)]
pub(crate) struct Paint<'a> {
    brush: &'a Brush,
    /// The box that the brush's fractions refer to.
    bounds: Rect,
    /// Multiplies an image.
    tint: Color,
}

impl<'a> Paint<'a> {
    pub(crate) fn new(brush: &'a Brush, bounds: Rect) -> Self {
        Self { brush, bounds, tint: Color::WHITE }
    }
}

/// A primitive in the making.
struct Draft {
    mesh: Option<Handle>,
    details: Details,
    features: Features,
    orientations: Orientations,
    /// The item's paint and links.
    words: [u32; 2],
}

/// Makes primitives, and owns all that they are made of.
pub(crate) struct Painter {
    pub(crate) heap: Heap,
    pub(crate) meshes: Meshes,
    pub(crate) images: Images,
    #[cfg(feature = "text")]
    glyphs: glyphs::Glyphs,
    /// The box of a space's pixels that can come into view before the space is rebased.
    pub(crate) guard_band: Rect,
    /// Whether every primitive must be just what would be made for its place now, and not merely look the same.
    pub(crate) is_exact: bool,
    /// Whether something was left out for being too small or too far, since this was last taken.
    pub(crate) has_skipped: bool,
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
            is_exact: false,
            has_skipped: false,
            context,
            uploaded: 0,
        }
    }

    pub(crate) fn paint(
        &mut self,
        primitives: &mut Primitives,
        (element, content): (ElementRef<'_>, &Content<'_>),
        state: &DrawState,
    ) {
        let tint = if element.kind() == Kind::Image { element.tint() } else { Color::WHITE };
        for Area { geometry, brush, brush_box, .. } in [&content.fill, &content.stroke].into_iter().flatten() {
            self.fill(primitives, (geometry, None), Paint { brush, bounds: *brush_box, tint }, state);
        }
        #[cfg(feature = "text")]
        if let Some(text) = &content.text {
            self.write(primitives, text, &DrawState { edge_mode: EdgeMode::Smooth, ..*state });
        }
    }

    /// Adds a primitive for a geometry, which a transform may place in the element.
    pub(crate) fn fill(
        &mut self,
        primitives: &mut Primitives,
        (geometry, to_local): (&Geometry, Option<DAffine2>),
        paint: Paint<'_>,
        state: &DrawState,
    ) {
        let to_space = to_local.map_or(state.to_space, |to_local| state.to_space * to_local);
        if brush::is_invisible(paint.brush) {
            return;
        } else if !is_invertible(to_space) {
            self.has_skipped = true;
            return;
        }
        let handle = self.meshes.acquire(&mut self.heap, geometry, (to_space, state.is_turned), self.guard_band);
        let mesh = self.meshes.get(handle);
        let mut draft = Draft {
            mesh: Some(handle),
            details: Details::new(to_local.map_or(mesh.to_geometry, |to_local| to_local * mesh.to_geometry)),
            features: Features::NONE,
            orientations: if mesh.can_turn { Orientations::ANY } else { Orientations::UPRIGHT },
            words: [0; 2],
        };
        let mut is_crisp = state.edge_mode == EdgeMode::Crisp;
        if state.edge_mode == EdgeMode::Auto && !state.is_turned && is_pixel_art(geometry, paint.brush) {
            draft.orientations = Orientations::of(to_space.matrix2);
            is_crisp = draft.orientations.is_axis_aligned();
        }
        if is_crisp {
            (draft.features, draft.words[1]) = (Features::CRISP, IS_CRISP);
        }
        self.finish(primitives, draft, paint, state);
    }

    /// Gives a primitive its brush and its item.
    fn finish(&mut self, primitives: &mut Primitives, mut draft: Draft, paint: Paint<'_>, state: &DrawState) {
        let mesh = draft.mesh.map(|handle| self.meshes.get(handle));
        let quads = mesh.map_or(draft.details.glyphs.count, |mesh| mesh.interior.count + mesh.border.count);
        let plain = mesh.map(|mesh| Details::new(mesh.to_geometry));
        self.has_skipped |= quads == 0 && mesh.is_some();
        if quads == 0 || !self.apply_brush(&mut draft, paint, state) {
            return self.release_parts(draft.mesh, Some(&draft.details));
        }
        let Draft { mesh, details, mut features, orientations, mut words } = draft;
        if state.clip != 0 {
            features |= Features::CLIPS;
        }
        words[1] |= state.clip << 8 | u32::from(state.space) | if mesh.is_none() { IS_GLYPH } else { 0 };
        let item = self.heap.allocate_placement();
        self.heap.replace(item, placement(state.to_space * details.to_local, words));
        let details = (plain.as_ref() != Some(&details)).then(|| Box::new(details));
        primitives.push(Primitive { item, blend: state.blend, features, orientations, mesh, details });
    }

    /// A primitive's quads, with what each run of them needs of the shader.
    #[inline]
    pub(crate) fn runs(&self, primitive: &Primitive) -> [(Quads, Features); 2] {
        let (interior, border, coverage) = match primitive.mesh.map(|handle| self.meshes.get(handle)) {
            Some(mesh) => (mesh.interior, mesh.border, Features::EDGES),
            None => (
                Quads::default(),
                primitive.details.as_ref().map(|all| all.glyphs).unwrap_or_default(),
                Features::GLYPHS,
            ),
        };
        [(interior, primitive.features), (border, primitive.features | coverage)]
    }

    /// Places `primitives` anew, and returns whether they all suit the transform. If not, they must be made again.
    #[inline(always)]
    pub(crate) fn try_move(&mut self, primitives: &Primitives, to_space: DAffine2) -> bool {
        let mut all_suit = true;
        for primitive in primitives {
            let mesh = primitive.mesh.map(|handle| self.meshes.get(handle));
            let (to_local, scales) = match (&primitive.details, mesh) {
                (Some(details), _) => (&details.to_local, details.scales),
                (None, Some(mesh)) => (&mesh.to_geometry, Scales::OfLevel),
                (None, None) => continue,
            };
            let transform = to_space * *to_local;
            let only_slides = self.heap.move_placement(primitive.item, transform);
            all_suit &= mesh.is_none_or(|mesh| !mesh.is_partial);
            if self.is_exact {
                // Elsewhere, only a part of a large mesh might be made.
                let is_small = |size: glam::DVec2| 2.0 * size.max_element() < self.guard_band.size().max_element();
                all_suit &= only_slides && mesh.is_none_or(|mesh| is_small(mesh.bounds.size()));
            } else if !only_slides {
                let is_turned_right = primitive.orientations == Orientations::ANY
                    || primitive.orientations.includes(Orientations::of(transform.matrix2));
                all_suit &= is_turned_right && scales.include(transform.matrix2);
            }
        }
        all_suit
    }

    pub(crate) fn release(&mut self, primitives: &mut Primitives) {
        while let Some(primitive) = primitives.pop() {
            self.heap.free_placement(primitive.item);
            self.release_parts(primitive.mesh, primitive.details.as_deref());
        }
    }

    fn release_parts(&mut self, mesh: Option<Handle>, details: Option<&Details>) {
        if let Some(Details { brush, image, glyphs, .. }) = details {
            self.heap.free(*brush);
            self.heap.free(Block { address: glyphs.address, len: glyphs.count * QUAD_TEXELS });
            if let Some(image) = image {
                self.images.release(*image);
            }
        }
        if let Some(handle) = mesh {
            self.meshes.release(handle);
        }
    }

    /// Frees what is no longer wanted. How much it looks at follows the number of `changes` in this frame.
    pub(crate) fn trim(&mut self, changes: usize) {
        let effort = 8 * changes + 8;
        self.meshes.trim(&mut self.heap, effort);
        self.images.trim(effort);
    }

    pub(crate) fn retained_bytes(&self) -> u64 {
        self.heap.used_bytes() + self.images.bytes() + self.atlas().map_or(0, |atlas: &Texture| atlas.bytes)
    }
}

/// Whether it is a rectangle of unsmoothed pixels, such as a tile, which must leave no seam with its neighbours.
fn is_pixel_art(geometry: &Geometry, brush: &Brush) -> bool {
    use silverpoint_geometry::Primitive::Rect;
    matches!(brush, Brush::Tile(tile) if tile.sampling == Sampling::Pixelated)
        && matches!(geometry.primitive(), Some(Rect { radii, .. }) if radii.min_element() <= 0.0)
}

/// The box that an element's opacity mask refers to: what it paints itself, or else its size if it has one.
pub(crate) fn mask_box(element: ElementRef<'_>, content: &Content<'_>) -> Option<Rect> {
    own_box(content).or(Some(element.layout_box())).filter(|own| own.size().min_element() > 0.0)
}

/// The tight box of an element's own areas and of its text's box.
pub(crate) fn own_box(content: &Content<'_>) -> Option<Rect> {
    let [fill, stroke] = [&content.fill, &content.stroke].map(|area| area.as_ref()?.geometry.bounds());
    Rect::around(Rect::around(fill, stroke), content.text.map(|text| text.brush_box()))
}

#[cfg(not(feature = "text"))]
impl Painter {
    pub(crate) fn atlas(&self) -> Option<&Texture> {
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
