//! Things on the GPU that elements share, kept while they are used and for a bounded while after.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;

slotmap::new_key_type! {
    /// One use of a cached value. It must be given back with [`Cache::release`].
    pub(crate) struct Lease;
}

/// A value that is worth keeping.
pub(crate) trait Cached {
    fn bytes(&self) -> u64;
    /// Whether what it was made from still exists, so that it could be asked for again.
    fn has_source(&self) -> bool;
}

struct Slot<K, V> {
    key: K,
    value: V,
    users: u32,
    queued: bool,
}

pub(crate) struct Cache<K, V> {
    slots: SlotMap<Lease, Slot<K, V>>,
    index: FxHashMap<K, Lease>,
    /// Values whose last user left since the last trim.
    released: Vec<Lease>,
    /// Values that were unused when last looked at.
    idle: VecDeque<Lease>,
    idle_bytes: u64,
    bytes: u64,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        let (slots, index, released, idle) = Default::default();
        Self { slots, index, released, idle, idle_bytes: 0, bytes: 0 }
    }
}

impl<K: Copy + Eq + Hash, V: Cached> Cache<K, V> {
    pub(crate) fn lease(&mut self, key: K, make: impl FnOnce() -> V) -> Lease {
        if let Some(&lease) = self.index.get(&key) {
            let slot = &mut self.slots[lease];
            self.idle_bytes -= if slot.users == 0 { slot.value.bytes() } else { 0 };
            slot.users += 1;
            return lease;
        }
        let value = make();
        self.bytes += value.bytes();
        let lease = self.slots.insert(Slot { key, value, users: 1, queued: false });
        self.index.insert(key, lease);
        lease
    }

    pub(crate) fn release(&mut self, lease: Lease) {
        let slot = &mut self.slots[lease];
        slot.users -= 1;
        if slot.users == 0 {
            self.idle_bytes += slot.value.bytes();
            if !std::mem::replace(&mut slot.queued, true) {
                self.released.push(lease);
            }
        }
    }

    /// Evicts unused values whose source is gone, and others until they fit `budget`.
    ///
    /// Of those that were already unused, it looks at only about `effort`, so that the cost follows the edits.
    pub(crate) fn trim(&mut self, budget: u64, effort: usize, mut evict: impl FnMut(V)) {
        let mut released = std::mem::take(&mut self.released).into_iter();
        let mut unexamined = effort.min(self.idle.len());
        loop {
            let (next, over_budget) = match released.next() {
                Some(lease) => (Some(lease), false),
                None if self.idle_bytes > budget => (self.idle.pop_front(), true),
                None if unexamined > 0 => {
                    unexamined -= 1;
                    (self.idle.pop_front(), false)
                }
                None => (None, false),
            };
            let Some(lease) = next else { return };
            let slot = &mut self.slots[lease];
            if slot.users > 0 {
                slot.queued = false;
            } else if !over_budget && slot.value.has_source() {
                self.idle.push_back(lease);
            } else if let Some(Slot { key, value, .. }) = self.slots.remove(lease) {
                self.index.remove(&key);
                self.idle_bytes -= value.bytes();
                self.bytes -= value.bytes();
                evict(value);
            }
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl<K, V> Index<Lease> for Cache<K, V> {
    type Output = V;

    fn index(&self, lease: Lease) -> &V {
        &self.slots[lease].value
    }
}
