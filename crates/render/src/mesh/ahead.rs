//! Meshes for the scale that a zoom is heading for, made on another thread before they are needed.
//!
//! They are the very meshes that the frame would make, so nothing that is drawn or counted depends on whether one was
//! ready. Where there is no second thread, none is.

use std::collections::VecDeque;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use rustc_hash::FxHashMap;
use silverpoint_geometry::Geometry;

use super::builder::{Builder, Frame};
use super::{Key, Mesh, QUAD_TEXELS};
use crate::heap::{Heap, Texel};

/// The bytes of the meshes that wait to be needed. Beyond this the oldest go.
const BUDGET: usize = 16 << 20;
/// How many frames' orders may wait for the thread.
const WAITING_FRAMES: usize = 32;
/// That of a main thread, which deeply nested geometries are allowed for.
const STACK_BYTES: usize = 8 << 20;

pub(super) type Order = (Key, Geometry);

/// A mesh with its texels, on no heap.
pub(super) struct Detached(Mesh, Box<[Texel]>);

impl Detached {
    fn new(builder: &mut Builder, (key, geometry): &Order) -> Self {
        let mut heap = Heap::default();
        let mesh = builder.still(&mut heap, geometry, &Frame::new(geometry, key.level, None, key.must_turn));
        let texels = heap.texels()[mesh.block.address as usize..][..mesh.block.len as usize].into();
        Self(mesh, texels)
    }

    fn bytes(&self) -> usize {
        size_of::<(Key, Self)>() + size_of_val(&*self.1)
    }

    pub(super) fn attach(self, heap: &mut Heap) -> Mesh {
        let Self(mut mesh, mut texels) = self;
        let (old, block) = (mesh.block.address, heap.allocate(texels.len()));
        let border = &mut texels[(mesh.border.address - old) as usize..][..(mesh.border.count * QUAD_TEXELS) as usize];
        let of_edges = border.chunks_exact_mut(QUAD_TEXELS as usize).map(|quad| &mut quad[2][3]);
        for address in of_edges.chain([&mut mesh.border.address, &mut mesh.interior.address]) {
            *address = *address - old + block.address;
        }
        heap.overwrite(block.address, &texels);
        Mesh { block, ..mesh }
    }
}

#[derive(Default)]
struct Ready {
    meshes: FxHashMap<Key, Detached>,
    /// With their bytes, which count until their turn to go has come.
    oldest_first: VecDeque<(Key, usize)>,
    bytes: usize,
}

impl Ready {
    fn add(&mut self, key: Key, mesh: Detached) {
        self.bytes += mesh.bytes();
        self.oldest_first.push_back((key, mesh.bytes()));
        self.meshes.insert(key, mesh);
        while let Some((key, bytes)) = self.oldest_first.pop_front_if(|_| self.bytes > BUDGET) {
            self.meshes.remove(&key);
            self.bytes -= bytes;
        }
    }
}

fn lock(ready: &Mutex<Ready>) -> MutexGuard<'_, Ready> {
    ready.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread, which ends when this is dropped.
pub(super) struct Ahead {
    orders: SyncSender<Vec<Order>>,
    ready: Arc<Mutex<Ready>>,
}

impl Ahead {
    /// `None` without a second thread.
    pub(super) fn start() -> Option<Self> {
        if cfg!(target_family = "wasm") || thread::available_parallelism().ok()?.get() < 2 {
            return None;
        }
        let ((orders, inbox), ready) = (sync_channel::<Vec<Order>>(WAITING_FRAMES), Arc::<Mutex<Ready>>::default());
        let wanted = Arc::downgrade(&ready);
        let work = move || {
            let mut builder = Builder::default();
            for order in inbox.into_iter().flatten() {
                let Some(ready) = wanted.upgrade() else { return };
                if !lock(&ready).meshes.contains_key(&order.0) {
                    let mesh = Detached::new(&mut builder, &order);
                    lock(&ready).add(order.0, mesh);
                }
            }
        };
        thread::Builder::new().name("silverpoint meshes".into()).stack_size(STACK_BYTES).spawn(work).ok()?;
        Some(Self { orders, ready })
    }

    /// A thread that is far behind gets no more.
    pub(super) fn order(&self, orders: Vec<Order>) {
        _ = self.orders.try_send(orders);
    }

    pub(super) fn take(&self, key: &Key) -> Option<Detached> {
        lock(&self.ready).meshes.remove(key)
    }
}

#[cfg(test)]
mod tests {
    use glam::{DMat2, DVec2};
    use silverpoint_geometry::StrokeStyle;

    use super::*;
    use crate::mesh::Level;

    #[test]
    fn an_attached_mesh_is_the_one_that_would_be_made_in_its_place() {
        let ring = Geometry::ellipse((0.0, 0.0), (300.0, 200.0));
        let in_pieces = ring.stroked(&StrokeStyle::new(2.0).with_dashes([1.0, 1.0]));
        let nothing = Geometry::line((0.0, 0.0), (5.0, 5.0));
        for (geometry, must_turn) in [(&ring, false), (&ring, true), (&in_pieces, false), (&nothing, false)] {
            let level = Level::of(DMat2::from_diagonal(DVec2::splat(1.3)), 1);
            let key = Key { geometry: (geometry.id(), 0), level, must_turn, window: [0; 4] };
            let [mut here, mut there] = [(); 2].map(|()| Heap::default());
            _ = (here.allocate(1000), there.allocate(1000));

            let made = Builder::default().still(&mut here, geometry, &Frame::new(geometry, level, None, must_turn));
            let attached = Detached::new(&mut Builder::default(), &(key, geometry.clone())).attach(&mut there);
            assert_eq!((attached.block, attached.border, attached.interior), (made.block, made.border, made.interior));
            assert_eq!(there.texels(), here.texels());
        }
    }
}
