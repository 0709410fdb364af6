//! What is kept for one element that is in or near the view, and how it follows from the element.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DAffine2, DMat2, DVec2};
use silverpoint_geometry::backend::{is_invertible, max_scale};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::{Content, content};
use silverpoint_scene::{Brush, Color, Effect, ElementId, ElementRef, MaskMode};

use crate::heap::{Block, placement};
use crate::paint::{DrawState, Painter, Primitives, SQUARE, unit_square_to};
use crate::tree::{Tree, blur_and_offset, slot_of};

/// How far from parallel two rectangular clips may be and still be applied as one: a tenth of a pixel across a screen.
const PARALLEL: f64 = 2e-5;

/// What an element passes down to its own paint and to its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Inherited {
    pub(super) state: DrawState,
    /// The sides of the innermost rectangular clip, its space, and whether that space is turned.
    pub(super) clip_axes: (DMat2, u8, bool),
    /// How many pixels away the effects above can carry what is painted.
    pub(super) spread: f64,
    /// Changes when everything must be made again.
    pub(super) epoch: u32,
}

/// A subtree that is drawn to a texture first.
#[derive(Debug)]
pub(crate) struct Layer {
    pub(crate) opacity: f32,
    pub(crate) effect: Option<Effect>,
    /// The rectangular clips that apply to the finished layer.
    pub(crate) clip: u32,
    /// What of the layer is kept: its clip, painted with its opacity mask.
    pub(super) mask: Option<Primitives>,
    pub(crate) mask_mode: MaskMode,
    /// Whether its opacity mask is laid over the box of its children.
    pub(super) follows_children: bool,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) id: ElementId,
    pub(super) child_state: Inherited,
    pub(super) primitives: Primitives,
    clip: Block,
    /// Whether it has neither a clip nor a layer.
    is_plain: bool,
    inherited_opacity: f32,
    pub(super) layer: Option<Box<Layer>>,
    /// Whether the element has changed since this was made.
    pub(super) is_stale: bool,
    /// Whether its transform has, which is less work to follow.
    pub(super) has_moved: bool,
    /// Whether it has moved away from the view since it was listed.
    pub(super) is_offscreen: bool,
    /// The listing that last found it near the view.
    pub(super) listing: u32,
    /// How many of its descendants that listing found.
    pub(super) listed_below: u32,
}

impl Entry {
    pub(super) fn new(id: ElementId) -> Self {
        Self { id, is_stale: true, ..Self::default() }
    }

    /// Gives back all that it holds, last first, so that making it again finds the same addresses.
    pub(super) fn release(&mut self, painter: &mut Painter) {
        painter.release(&mut self.primitives);
        if let Some(mask) = self.layer.take().and_then(|layer| layer.mask).as_mut() {
            painter.release(mask);
        }
        painter.heap.free(std::mem::take(&mut self.clip));
    }

    /// Moves a plain element without making anything again, if its meshes still suit it.
    #[inline(always)]
    pub(super) fn try_move(&mut self, painter: &mut Painter, to_space: DAffine2) -> bool {
        let moved = self.is_plain && painter.try_move(&self.primitives, to_space);
        if moved {
            self.child_state.state.to_space = to_space;
        }
        moved
    }

    /// Whether a plain entry was made from `from`, the transform aside.
    pub(super) fn has_same_style(&self, from: &Inherited) -> bool {
        let state =
            DrawState { to_space: from.state.to_space, opacity: self.inherited_opacity, ..self.child_state.state };
        Inherited { state, ..self.child_state } == *from && is_invertible(from.state.to_space)
    }

    /// Differs when the entry's part of the draw list does.
    pub(super) fn fingerprint(&self) -> u64 {
        let mask = self.layer.as_ref().and_then(|layer| layer.mask.as_ref());
        let mut hasher = DefaultHasher::new();
        (self.primitives.len(), mask.is_some()).hash(&mut hasher);
        for primitive in self.primitives.iter().chain(mask.into_iter().flatten()) {
            let runs = primitive.runs().map(|(quads, features)| (quads.address, quads.count, features));
            (primitive.item.address, primitive.image, runs).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Makes everything from the element. `from` is what its parent passes down, with the element's own transform.
    pub(super) fn make(&mut self, painter: &mut Painter, tree: &Tree, element: ElementRef<'_>, from: Inherited) {
        // Before the release, which may be the last hold on the same geometries.
        let content = content(element);
        self.release(painter);
        (self.is_stale, self.is_plain, self.child_state) = (false, false, from);
        if !is_invertible(from.state.to_space) {
            return;
        }
        let opacity = element.opacity().clamp(0.0, 1.0) as f32;
        let (rect, outline) = clips(element, content.cut);
        let fits_chain = rect.is_none() || from.state.clip == 0 || is_parallel(&from);
        let mut clipped = from;
        if let Some(rect) = rect {
            clipped = self.clip_to(painter, rect, from, if fits_chain { from.state.clip } else { 0 });
        }

        let (effect, brush) = (element.effect(), element.opacity_mask());
        let is_masked = !fits_chain || outline.is_some() || brush.is_some();
        if is_masked || effect.is_some() || (opacity < 1.0 && !tree.paints_once(slot_of(element.id()))) {
            let inside = DrawState { clip: 0, opacity: 1.0, ..from.state };
            let own_box = brush.and_then(|_| mask_box(element, &content));
            let mask = is_masked.then(|| {
                let state = DrawState { clip: if fits_chain { 0 } else { clipped.state.clip }, ..inside };
                let children = || tree.nodes[slot_of(element.id())].painted;
                paint_mask(painter, outline, brush.map(|brush| (brush, own_box.unwrap_or_else(children))), state)
            });
            let (radius, offset) = effect.map_or((0.0, DVec2::ZERO), blur_and_offset);
            let spread =
                from.spread + (radius + offset.length()) * max_scale(from.state.to_space) * crate::mesh::MAX_ZOOM_DELTA;
            self.child_state = Inherited { state: inside, spread, ..from };
            self.layer = Some(Box::new(Layer {
                opacity: from.state.opacity * opacity,
                effect,
                clip: if fits_chain { clipped.state.clip } else { from.state.clip },
                mask,
                follows_children: brush.is_some() && own_box.is_none(),
                mask_mode: if brush.is_some() { element.mask_mode() } else { MaskMode::Alpha },
            }));
        } else {
            (self.child_state, self.is_plain) = (clipped, rect.is_none());
            self.inherited_opacity = from.state.opacity;
            self.child_state.state.opacity *= opacity;
        }
        painter.paint(&mut self.primitives, &content, &self.child_state.state);
    }

    /// Adds `rect` to the chain of clips that ends in `outer`.
    fn clip_to(&mut self, painter: &mut Painter, rect: Rect, from: Inherited, outer: u32) -> Inherited {
        let DrawState { to_space, space, is_turned, .. } = from.state;
        // Sides far out of view are brought nearer, for `f32` to place the others exactly.
        let near = rect
            .intersection(painter.guard_band.transformed(to_space.inverse()))
            .filter(|near| near.size().min_element() > 0.0);
        let out_of_view = DAffine2::from_translation(painter.guard_band.min * 2.0);
        let unit_to_space = near.map_or(out_of_view, |near| to_space * unit_square_to(near));
        self.clip = painter.heap.allocate_placement();
        painter.heap.write(self.clip.address, &placement(unit_to_space, [0, outer << 8 | u32::from(space)]));
        let state = DrawState { clip: self.clip.address, ..from.state };
        Inherited { state, clip_axes: (to_space.matrix2, space, is_turned), ..from }
    }
}

/// The element's clip and cut, as a rectangle and as an outline that is none.
fn clips(element: ElementRef<'_>, cut: Option<Rect>) -> (Option<Rect>, Option<&Geometry>) {
    let (rect, outline) = match element.clip().map(|clip| (clip, as_rect(clip))) {
        Some((_, Some(rect))) => (Some(rect), None),
        clip => (None, clip.map(|(clip, _)| clip)),
    };
    match (rect, cut) {
        (Some(rect), Some(cut)) => (Some(rect.intersection(cut).unwrap_or_default()), outline),
        _ => (rect.or(cut), outline),
    }
}

/// The rectangle that `geometry` is, whether it was made as one or written as a path.
fn as_rect(geometry: &Geometry) -> Option<Rect> {
    if let Some(silverpoint_geometry::Primitive::Rect { rect, radii }) = geometry.primitive() {
        return (radii.min_element() <= 0.0).then_some(rect);
    }
    let outline = (!geometry.is_curved() && geometry.segment_count() <= 6).then(|| geometry.outline_within(1.0))?;
    let bounds = outline.bounds().filter(|_| outline.edge_count() == 4)?;
    outline.rings().flatten().all(|point| bounds.corners().contains(point)).then_some(bounds)
}

/// Whether the axes of `from` are, and will stay, parallel to the sides of its innermost clip.
fn is_parallel(from: &Inherited) -> bool {
    let (axes, space, is_turned) = from.clip_axes;
    let own = from.state.to_space.matrix2;
    let alike = |a: DVec2, b: DVec2| a.normalize().distance(b.normalize()) < PARALLEL;
    (space == from.state.space || !(is_turned || from.state.is_turned))
        && alike(axes.x_axis, own.x_axis)
        && alike(axes.y_axis, own.y_axis)
}

/// The box that an element's opacity mask refers to: what it paints itself, or else its size if it has one.
fn mask_box(element: ElementRef<'_>, content: &Content<'_>) -> Option<Rect> {
    let areas = content.fill.iter().chain(&content.stroke).filter_map(|area| area.geometry.bounds());
    let own = areas.chain(content.text.map(|text| text.brush_box())).reduce(Rect::union);
    own.or(Some(element.layout_box())).filter(|own| own.size().min_element() > 0.0)
}

fn paint_mask(
    painter: &mut Painter,
    outline: Option<&Geometry>,
    brush: Option<(&Brush, Rect)>,
    state: DrawState,
) -> Primitives {
    let (geometry, to_local) = match outline {
        Some(outline) => (outline, DAffine2::IDENTITY),
        None => (&*SQUARE, state.to_space.inverse() * unit_square_to(painter.guard_band)),
    };
    let white = Brush::from(Color::WHITE);
    let mut primitives = Primitives::new();
    painter.fill(&mut primitives, (geometry, to_local), brush.unwrap_or((&white, Rect::default())), &state);
    primitives
}
