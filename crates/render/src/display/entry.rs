//! What is kept for one element that is in or near the view, and how it follows from the element.

use std::hash::{Hash, Hasher};

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::FxHasher;
use silverpoint_geometry::backend::{is_invertible, max_scale};
use silverpoint_geometry::{Geometry, Rect};
use silverpoint_scene::backend::{Content, content};
use silverpoint_scene::{BlendMode, Brush, Color, EdgeMode, Effect, ElementId, ElementRef, MaskMode, Scene};

use crate::gpu::Blend;
use crate::heap::placement;
use crate::mesh::MAX_ZOOM_DELTA;
use crate::paint::{DrawState, Paint, Painter, Primitives, Raster, SQUARE, mask_box, unit_square_to};
use crate::tree::{Tree, effect_support, measure_subtree, outer_bounds, slot_of};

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
    pub(crate) id: ElementId,
    pub(crate) opacity: f32,
    pub(crate) effect: Option<Effect>,
    /// The rectangular clips that apply to the finished layer.
    pub(crate) clip: u32,
    /// What of the layer is kept: its clip, painted with its opacity mask.
    pub(super) mask: Option<Primitives>,
    pub(crate) mask_mode: MaskMode,
    pub(crate) blend: Blend,
    /// A blend mode that takes a shader, which then reads a copy of the backdrop.
    pub(crate) shader_blend: Option<BlendMode>,
}

/// How what an element passes down to its children has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    None,
    /// In its transform alone.
    Moved,
    Restyled,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) node: u32,
    /// The tick of the traversal that last found it; 0 if its element has changed since.
    pub(super) visited: u32,
    pub(super) primitives: Primitives,
    /// `None` for a leaf that is just its primitives, wherever it goes.
    pub(super) scope: Option<Box<Scope>>,
}

#[derive(Debug, Default)]
pub(super) struct Scope {
    pub(super) child_state: Inherited,
    /// The ticks at which that last changed without its children's following at once.
    pub(super) moved: u32,
    pub(super) restyled: u32,
    /// Whether it can be moved without being made again.
    is_movable: bool,
    /// Whether it is the root of a space, which moves instead of it.
    pub(super) is_space: bool,
    /// The address of its rectangular clip, or 0.
    clip: u32,
    layer: Option<Box<Layer>>,
    pub(super) raster: Option<Box<Raster>>,
    /// How many of its descendants the last listing found.
    pub(super) listed_below: u32,
}

/// What making an entry reads and uses.
pub(super) struct Maker<'a> {
    pub(super) scene: &'a Scene,
    pub(super) tree: &'a Tree,
    pub(super) painter: &'a mut Painter,
}

impl Scope {
    /// Leaves a change for the traversals from `tick` on to follow.
    pub(super) fn defer(&mut self, change: Change, tick: u32) {
        match change {
            Change::None => {}
            Change::Moved => self.moved = tick,
            Change::Restyled => self.restyled = tick,
        }
    }
}

impl Entry {
    #[inline]
    pub(super) fn layer(&self) -> Option<&Layer> {
        self.scope.as_ref()?.layer.as_deref()
    }

    /// Gives back all that it holds, last first, so that making it again finds the same addresses.
    pub(super) fn release(&mut self, painter: &mut Painter) {
        painter.release(&mut self.primitives);
        let Some(scope) = &mut self.scope else { return };
        if let Some(mask) = scope.layer.take().and_then(|layer| layer.mask).as_mut() {
            painter.release(mask);
        }
        if scope.clip != 0 {
            painter.heap.free_placement(std::mem::take(&mut scope.clip));
        }
    }

    /// Moves it without making anything again; `None` if it must be.
    #[inline(always)]
    pub(super) fn try_move(&mut self, painter: &mut Painter, to_space: DAffine2) -> Option<Change> {
        let mut change = Change::None;
        if let Some(scope) = &mut self.scope {
            if scope.is_space {
                return Some(Change::None);
            } else if !scope.is_movable {
                return None;
            } else if scope.child_state.state.to_space != to_space {
                change = Change::Moved;
            }
        }
        let suits = painter.try_move(&self.primitives, to_space);
        if let Some(scope) = self.scope.as_mut().filter(|_| suits) {
            scope.child_state.state.to_space = to_space;
        }
        suits.then_some(change)
    }

    /// Differs when the entry's part of the draw list does.
    pub(super) fn fingerprint(&self, painter: &Painter) -> u64 {
        let mut hasher = FxHasher::default();
        let mut add = |primitives: &Primitives| {
            primitives.len().hash(&mut hasher);
            for primitive in primitives {
                let runs = painter.runs(primitive).map(|(quads, features)| (quads.address, quads.count, features));
                (primitive.item, primitive.image(), primitive.blend, runs).hash(&mut hasher);
            }
        };
        add(&self.primitives);
        if let Some(mask) = self.layer().and_then(|layer| layer.mask.as_ref()) {
            add(mask);
        }
        let is_raster = self.scope.as_ref().is_some_and(|scope| scope.raster.is_some());
        (is_raster, self.layer().map(|layer| (layer.blend, layer.shader_blend))).hash(&mut hasher);
        hasher.finish()
    }

    /// Makes everything from the element. `from` is what its parent passes down, with the element's own transform.
    pub(super) fn make(
        &mut self,
        maker: &mut Maker<'_>,
        element: ElementRef<'_>,
        mut from: Inherited,
        raster: Option<Box<Raster>>,
    ) -> Change {
        // Before the release, which may be the last hold on the same geometries and glyphs.
        let content = content(element);
        let _glyphs = content.text.and_then(|text| text.layout.hold());
        self.release(maker.painter);
        if element.edge_mode() != EdgeMode::Auto {
            from.state.edge_mode = element.edge_mode();
        }
        maker.painter.has_skipped = !is_invertible(from.state.to_space);

        if maker.tree.group(slot_of(element.id())).is_none() {
            from.state.opacity *= opacity_of(element);
            maker.painter.paint(&mut self.primitives, (element, &content), &from.state);
            self.scope = maker.painter.has_skipped.then(Box::default);
            return Change::None;
        }

        let is_new = self.scope.is_none();
        let scope = self.scope.get_or_insert_default();
        let before = std::mem::replace(&mut scope.child_state, from);
        if !maker.painter.has_skipped {
            scope.compose(maker, element, &content);
            match &raster {
                Some(raster) => maker.painter.paint_raster(&mut self.primitives, raster, &scope.child_state.state),
                None => maker.painter.paint(&mut self.primitives, (element, &content), &scope.child_state.state),
            }
        }
        scope.is_movable = !maker.painter.has_skipped && scope.clip == 0 && scope.layer.is_none() && raster.is_none();
        scope.raster = raster;
        let after = &scope.child_state;
        let moved = Inherited { state: DrawState { to_space: after.state.to_space, ..before.state }, ..before };
        match () {
            () if is_new || moved != *after => Change::Restyled,
            () if before != *after => Change::Moved,
            () => Change::None,
        }
    }
}

impl Scope {
    /// Works the element's clips, opacity and blend mode into `child_state`, or else makes a layer for them.
    fn compose(&mut self, maker: &mut Maker<'_>, element: ElementRef<'_>, content: &Content<'_>) {
        let (from, opacity) = (self.child_state, opacity_of(element));
        let (rect, outline) = clips(element, content.cut);
        let fits_chain = rect.is_none() || from.state.clip == 0 || is_parallel(&from);
        let mut clipped = from;
        if let Some(rect) = rect {
            clipped = self.clip_to(maker.painter, rect, from, if fits_chain { from.state.clip } else { 0 });
        }
        let (blend, shader_blend) = match element.blend_mode() {
            BlendMode::Normal => (from.state.blend, None),
            BlendMode::Additive => (Blend::Add, None),
            BlendMode::Screen => (Blend::Screen, None),
            mode => (Blend::Over, Some(mode)),
        };

        let (effect, brush) = (element.effect(), element.opacity_mask());
        let is_masked = !fits_chain || outline.is_some() || brush.is_some();
        let is_composed = opacity < 1.0 || element.blend_mode() != BlendMode::Normal;
        let needs_layer = is_masked || effect.is_some() || shader_blend.is_some() || element.isolated();
        if !needs_layer && (!is_composed || maker.tree.paints_once(slot_of(element.id()))) {
            self.child_state = clipped;
            (self.child_state.state.opacity, self.child_state.state.blend) = (from.state.opacity * opacity, blend);
            return;
        }

        let inside = DrawState { clip: 0, opacity: 1.0, blend: Blend::Over, ..from.state };
        let mask = is_masked.then(|| {
            let clip = if fits_chain { 0 } else { clipped.state.clip };
            let children = || measure_subtree(maker.scene, element.id(), outer_bounds).painted;
            let paint = brush.map(|brush| Paint::new(brush, mask_box(element, content).unwrap_or_else(children)));
            paint_mask(maker.painter, outline, paint, DrawState { clip, edge_mode: EdgeMode::Smooth, ..inside })
        });
        let support = |effect| effect_support(effect, max_scale(from.state.to_space)) * MAX_ZOOM_DELTA;
        self.child_state = Inherited { state: inside, spread: from.spread + effect.map_or(0.0, support), ..from };
        self.layer = Some(Box::new(Layer {
            id: element.id(),
            opacity: from.state.opacity * opacity,
            effect,
            clip: if fits_chain { clipped.state.clip } else { from.state.clip },
            mask,
            mask_mode: if brush.is_some() { element.mask_mode() } else { MaskMode::Alpha },
            blend,
            shader_blend,
        }));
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
        painter.heap.write(self.clip, &placement(unit_to_space, [0, outer << 8 | u32::from(space)]));
        let state = DrawState { clip: self.clip, ..from.state };
        Inherited { state, clip_axes: (to_space.matrix2, space, is_turned), ..from }
    }
}

fn opacity_of(element: ElementRef<'_>) -> f32 {
    element.opacity().clamp(0.0, 1.0) as f32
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

fn paint_mask(
    painter: &mut Painter,
    outline: Option<&Geometry>,
    paint: Option<Paint<'_>>,
    state: DrawState,
) -> Primitives {
    let shape = match outline {
        Some(outline) => (outline, None),
        None => (&*SQUARE, Some(state.to_space.inverse() * unit_square_to(painter.guard_band))),
    };
    let white = Brush::from(Color::WHITE);
    let mut primitives = Primitives::new();
    painter.fill(&mut primitives, shape, paint.unwrap_or(Paint::new(&white, Rect::default())), &state);
    primitives
}
