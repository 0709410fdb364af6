//! Draws a subtree to a texture, and composes that with what is behind it.

use std::ops::Range;

use silverpoint_geometry::Rect;
use silverpoint_scene::{BlendMode, MaskMode};

use super::effects::Filter;
use super::layer_cache::{DrawnLayer, LayerKey};
use super::{Blit, Planner, SubTexture, Surface};
use crate::RenderError;
use crate::display::{AA_MARGIN, Command, Layer};
use crate::gpu::Program;
use crate::tree::{Bounds, is_empty, slot_of, transformed, whole_pixels};

/// A surface draws what waits once the layers that it holds on to come to this many pixels, or this many.
const MAX_PENDING_SOURCES: (u32, usize) = (4 << 20, 256);

/// A layer, as it lies in this frame.
struct Placed<'a> {
    layer: &'a Layer,
    filter: Option<Filter>,
    /// The pixels of the view that are drawn offscreen. Those of them that are composed are in the key.
    region: Rect,
    key: LayerKey,
    /// Whether no other layer encloses it. Only such are cached.
    is_outermost: bool,
    /// The index of its first pass.
    first_pass: usize,
}

/// A layer whose content is being drawn, by the commands up to its `mask`, or else its `end`.
struct OpenLayer<'a> {
    placed: Placed<'a>,
    surface: Surface,
    mask: Option<usize>,
    end: usize,
}

impl<'a> Planner<'a> {
    /// Plans a range of the commands. Layers nest as deep as the scene does, so the open ones are kept on the heap.
    pub(super) fn run(&mut self, root: &mut Surface, range: Range<usize>) -> Result<(), RenderError> {
        let (commands, mut next) = (&self.display.batches().commands[..range.end], range.start);
        let mut open = Vec::<OpenLayer<'a>>::new();
        loop {
            let finished = open.pop_if(|layer| next == layer.mask.unwrap_or(layer.end));
            let is_outermost = open.is_empty();
            let surface = open.last_mut().map_or(&mut *root, |layer| &mut layer.surface);
            if let Some(layer) = finished {
                next = layer.end;
                self.close(layer, surface)?;
                continue;
            }
            match commands.get(next) {
                None => return Ok(()),
                Some(Command::Draw(batch)) => self.draw_batch(surface, batch),
                Some(&Command::Layer { entry, mask, end }) => match self.open(entry, surface, is_outermost)? {
                    Some(placed) => open.push(OpenLayer { surface: self.surface(placed.region), placed, mask, end }),
                    None => next = end - 1,
                },
            }
            next += 1;
        }
    }

    /// Returns the layer if its content must be drawn: it is in view, and no cached copy can be composed instead.
    fn open(
        &mut self,
        entry: u32,
        parent: &mut Surface,
        is_outermost: bool,
    ) -> Result<Option<Placed<'a>>, RenderError> {
        let Some(placed) = self.place(entry, parent.area(), is_outermost) else { return Ok(None) };
        self.plan.layers += 1;
        let (plan, is_exact) = (&mut *self.plan, self.display.painter.is_exact);
        match is_outermost.then(|| plan.cache.get(&mut plan.pool, placed.layer.id, &placed.key, is_exact)).flatten() {
            Some(cached) => self.compose(parent, &placed, &cached).map(|()| None),
            None => Ok(Some(placed)),
        }
    }

    fn place(&self, entry: u32, within: Rect, is_outermost: bool) -> Option<Placed<'a>> {
        let (layer, to_pixels, edge_mode) = self.display.layer(entry)?;
        let (node, group) = (slot_of(layer.id), self.tree.group(slot_of(layer.id))?);
        let in_pixels = |local: Bounds| {
            let pixels = transformed(local.rect(), to_pixels);
            (!is_empty(pixels)).then(|| whole_pixels(pixels.inflated(AA_MARGIN)))
        };
        let (painted, filter) =
            (in_pixels(group.painted())?, layer.effect.map(|effect| Filter::new(effect, to_pixels)));
        let shown =
            in_pixels(self.tree.shown[node])?.intersection(filter.map_or(painted, |filter| filter.output(painted)))?;
        let visible = shown.intersection(within).filter(|visible| visible.size().min_element() > 0.0)?;
        let view = Rect::from_size(self.target.layout.size.as_dvec2());
        let region =
            filter.map_or(visible, |filter| filter.input(visible, painted, view, self.context.max_texture_side));
        let key = LayerKey { to_pixels, visible, version: (group.changed_in, self.display.generation, edge_mode) };
        Some(Placed { layer, filter, region, key, is_outermost, first_pass: self.plan.passes.len() })
    }

    /// Applies the layer's effect to its content, draws its mask, and composes them.
    fn close(&mut self, layer: OpenLayer<'_>, parent: &mut Surface) -> Result<(), RenderError> {
        let OpenLayer { placed, surface, mask, end } = layer;
        let mut content = self.finish(surface)?;
        if let Some(filter) = placed.filter {
            content = self.filter(filter, content, placed.region)?;
        }
        let mask = mask.map(|mask| self.draw_mask(placed.region, mask..end)).transpose()?;
        let mut drawn = DrawnLayer { content, mask, origin: placed.region.min };
        if placed.layer.shader_blend.is_some() {
            drawn = self.apply_mask(&placed, drawn)?;
        }

        let is_cached = placed.is_outermost && self.plan.cache.insert(placed.layer.id, placed.key, &drawn);
        if is_cached {
            self.plan.passes[placed.first_pass..].iter_mut().for_each(|pass| pass.runs_once = true);
        }
        self.compose(parent, &placed, &drawn)?;
        if is_cached {
            return Ok(());
        }
        self.release_after_pass(parent, drawn);
        let pixels = || parent.pending_sources.iter().map(|source| source.size.element_product()).sum::<u32>();
        if parent.pending_sources.len() > MAX_PENDING_SOURCES.1 || pixels() > MAX_PENDING_SOURCES.0 {
            self.flush(parent)?;
        }
        Ok(())
    }

    fn draw_mask(&mut self, region: Rect, commands: Range<usize>) -> Result<SubTexture, RenderError> {
        let mut surface = self.surface(region);
        for command in &self.display.batches().commands[commands] {
            if let Command::Draw(batch) = command {
                self.draw_batch(&mut surface, batch);
            }
        }
        self.finish(surface)
    }

    /// A draw reads two textures, so one that reads the backdrop cannot read a mask too.
    fn apply_mask(&mut self, placed: &Placed<'_>, drawn: DrawnLayer) -> Result<DrawnLayer, RenderError> {
        if drawn.mask.is_none() {
            return Ok(drawn);
        }
        let mut surface = self.surface(placed.key.visible);
        surface.blit(masked(placed, &drawn));
        self.release_after_pass(&mut surface, drawn);
        Ok(DrawnLayer { content: self.finish(surface)?, mask: None, origin: placed.key.visible.min })
    }

    fn compose(&mut self, surface: &mut Surface, placed: &Placed<'_>, drawn: &DrawnLayer) -> Result<(), RenderError> {
        let Layer { opacity, clip, blend, shader_blend, .. } = *placed.layer;
        let blit = Blit { tint: [opacity.into(); 4], clip, blend, ..masked(placed, drawn) };
        let Some(mode) = shader_blend else {
            surface.blit(blit);
            return Ok(());
        };
        let backdrop = self.backdrop(surface, blit.area)?;
        let options = [blit.area.min.x, blit.area.min.y, shader_number(mode).into()];
        surface.blit(Blit {
            program: Program::Blended,
            sources: [Some(&drawn.content), Some(&backdrop)],
            options,
            ..blit
        });
        Ok(())
    }

    fn release_after_pass(&mut self, surface: &mut Surface, drawn: DrawnLayer) {
        surface.release_after_pass(drawn.content, &mut self.plan.pool);
        if let Some(mask) = drawn.mask {
            surface.release_after_pass(mask, &mut self.plan.pool);
        }
    }
}

/// Draws a layer's content through its mask, if it has one.
fn masked<'a>(placed: &Placed<'_>, DrawnLayer { content, mask, origin }: &'a DrawnLayer) -> Blit<'a> {
    let program = if mask.is_some() { Program::Masked } else { Program::Copy };
    Blit {
        sources: [Some(content), mask.as_ref()],
        options: [f64::from(placed.layer.mask_mode == MaskMode::Luminance), 0.0, 0.0],
        ..Blit::new(program, placed.key.visible, content, *origin)
    }
}

/// As `blend.wgsl` has them.
fn shader_number(mode: BlendMode) -> u8 {
    match mode {
        BlendMode::Multiply => 1,
        BlendMode::Overlay => 2,
        BlendMode::Darken => 3,
        BlendMode::Lighten => 4,
        BlendMode::ColorDodge => 5,
        BlendMode::ColorBurn => 6,
        BlendMode::HardLight => 7,
        BlendMode::SoftLight => 8,
        BlendMode::Difference => 9,
        BlendMode::Exclusion => 10,
        BlendMode::Hue => 11,
        BlendMode::Saturation => 12,
        BlendMode::Color => 13,
        BlendMode::Luminosity => 14,
        _ => 0,
    }
}
