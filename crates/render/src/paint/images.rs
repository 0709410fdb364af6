//! The textures of bitmaps, and of drawings that are used as tiles.

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{WeakBitmap, epoch};
use silverpoint_scene::{Bitmap, Drawing};

use super::brush::to_unit_square;
use crate::View;
use crate::cache::{Cache, Cached, Handle};
use crate::gpu::{Context, Format, Texture};

/// The bytes of textures kept for elements that are out of view.
const IDLE_BUDGET: u64 = 128 << 20;
/// The longest side of the texture for a drawing. Zoomed further, the tile is stretched.
const MAX_TILE_SIDE: u32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Bitmap(u64),
    /// The drawing's scene, the bits of the part shown, and the texture's size.
    Drawing(u64, [u64; 4], UVec2),
}

struct Image {
    texture: Texture,
    /// A drawing's texture is for one scale only, and so is not kept unused.
    bitmap: Option<WeakBitmap>,
}

impl Cached for Image {
    fn bytes(&self) -> u64 {
        self.texture.bytes
    }

    fn has_source(&self) -> bool {
        self.bitmap.as_ref().is_some_and(WeakBitmap::is_alive)
    }
}

#[derive(Default)]
pub(crate) struct Images {
    cache: Cache<Key, Image>,
    pub(crate) drawings: Drawings,
}

/// The drawings that one frame renders. Those nested in one another share this, so that each is rendered once.
#[derive(Default)]
pub(crate) struct Drawings {
    /// Each texture, and whether it has been taken to be rendered.
    textures: FxHashMap<Key, (Texture, bool)>,
    pending: Vec<(Key, Drawing, View)>,
}

impl Drawings {
    pub(crate) fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// The next drawing to render, of those asked for after the first `skipped`.
    pub(crate) fn next_after(&mut self, skipped: usize) -> Option<(Drawing, View, Texture)> {
        while self.pending.len() > skipped {
            let (key, drawing, view) = self.pending.pop()?;
            let (texture, is_taken) = self.textures.get_mut(&key)?;
            if !std::mem::replace(is_taken, true) {
                return Some((drawing, view, texture.clone()));
            }
        }
        None
    }
}

impl Images {
    pub(super) fn acquire_bitmap(&mut self, context: &Context, bitmap: &Bitmap, uploaded: &mut u64) -> Handle {
        self.cache.acquire(Key::Bitmap(bitmap.id()), || {
            let mut size = UVec2::new(bitmap.width(), bitmap.height());
            let mut pixels: Vec<_> = bitmap.rgba().as_chunks().0.iter().map(premultiplied).collect();
            while size.max_element() > context.max_texture_side {
                let fitting = UVec2::select(size.cmpgt(UVec2::splat(context.max_texture_side)), size / 2, size);
                (pixels, size) = (shrunk(&pixels, size, fitting), fitting);
            }
            let levels = size.max_element().ilog2() + 1;
            let texture = context.device.create_texture(size, Format::Color, levels);
            for level in 0..levels {
                *uploaded += context.upload(&texture, level, UVec2::ZERO, size, pixels.as_flattened());
                let half = (size / 2).max(UVec2::ONE);
                (pixels, size) = (shrunk(&pixels, size, half), half);
            }
            Image { texture, bitmap: Some(bitmap.downgrade()) }
        })
    }

    /// A texture of about `size` pixels that the part `shown` of `drawing` fills.
    pub(super) fn acquire_drawing(&mut self, context: &Context, drawing: &Drawing, shown: Rect, size: DVec2) -> Handle {
        let size = size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(context.max_texture_side.min(MAX_TILE_SIDE)));
        let corners = [shown.min.x, shown.min.y, shown.max.x, shown.max.y].map(f64::to_bits);
        let key = Key::Drawing(epoch(drawing.scene()), corners, size);
        self.cache.acquire(key, || {
            let blank = || (context.texture(size, Format::Color), false);
            let texture = self.drawings.textures.entry(key).or_insert_with(blank).0.clone();
            let to_pixels = DAffine2::from_scale(size.as_dvec2()) * to_unit_square(shown).unwrap_or(DAffine2::ZERO);
            self.drawings.pending.push((key, drawing.clone(), View::new(size.x, size.y).transform(to_pixels)));
            Image { texture, bitmap: None }
        })
    }

    pub(crate) fn texture(&self, handle: Handle) -> &Texture {
        &self.cache[handle].texture
    }

    pub(super) fn release(&mut self, handle: Handle) {
        self.cache.release(handle);
    }

    pub(super) fn trim(&mut self, effort: usize) {
        self.cache.trim(IDLE_BUDGET, effort, drop);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.cache.bytes()
    }
}

fn premultiplied(&[r, g, b, a]: &[u8; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(|channel| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8);
    [r, g, b, a]
}

/// Each pixel of the result is the mean of the few that it replaces.
fn shrunk(pixels: &[[u8; 4]], from: UVec2, to: UVec2) -> Vec<[u8; 4]> {
    let spans = |from: u32, to: u32| {
        let border = move |index: u32| (u64::from(index) * u64::from(from) / u64::from(to)) as usize;
        (0..to).map(move |index| border(index)..border(index + 1))
    };
    let columns: Vec<_> = spans(from.x, to.x).collect();
    let mut result = Vec::with_capacity(columns.len() * to.y as usize);
    for rows in spans(from.y, to.y) {
        result.extend(columns.iter().map(|columns| {
            let mut sum = [0; 4];
            for pixel in rows.clone().flat_map(|row| &pixels[row * from.x as usize..][columns.clone()]) {
                sum = std::array::from_fn(|channel| sum[channel] + u32::from(pixel[channel]));
            }
            let count = (rows.len() * columns.len()) as u32;
            sum.map(|sum| ((sum + count / 2) / count) as u8)
        }));
    }
    result
}
