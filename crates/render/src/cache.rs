//! Things on the GPU that elements share, kept while they are used and for a bounded while after.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;

slotmap::new_key_type! {
    /// One use of a cached value. It must be given back with [`Cache::release`].
    pub(crate) struct Handle;
}

/// A value that is worth keeping.
pub(crate) trait Cached {
    fn bytes(&self) -> u64;
    /// Whether what it was made from still exists, so that it could be asked for again.
    fn has_source(&self) -> bool;
}

struct Entry<K, V> {
    key: K,
    value: V,
    users: u32,
    queued: bool,
}

pub(crate) struct Cache<K, V> {
    entries: SlotMap<Handle, Entry<K, V>>,
    index: FxHashMap<K, Handle>,
    /// Values whose last user left since the last trim.
    released: Vec<Handle>,
    /// Values that were unused when last looked at.
    idle: VecDeque<Handle>,
    idle_bytes: u64,
    bytes: u64,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        let (entries, index, released, idle) = Default::default();
        Self { entries, index, released, idle, idle_bytes: 0, bytes: 0 }
    }
}

impl<K: Copy + Eq + Hash, V: Cached> Cache<K, V> {
    pub(crate) fn acquire(&mut self, key: K, make: impl FnOnce() -> V) -> Handle {
        if let Some(handle) = self.acquire_known(&key) {
            return handle;
        }
        let value = make();
        self.bytes += value.bytes();
        let handle = self.entries.insert(Entry { key, value, users: 1, queued: false });
        self.index.insert(key, handle);
        handle
    }

    pub(crate) fn acquire_known(&mut self, key: &K) -> Option<Handle> {
        let handle = *self.index.get(key)?;
        let entry = &mut self.entries[handle];
        self.idle_bytes -= if entry.users == 0 { entry.value.bytes() } else { 0 };
        entry.users += 1;
        Some(handle)
    }

    pub(crate) fn key(&self, handle: Handle) -> &K {
        &self.entries[handle].key
    }

    pub(crate) fn contains(&self, key: &K) -> bool {
        self.index.contains_key(key)
    }

    pub(crate) fn is_used(&self, key: &K) -> bool {
        self.index.get(key).is_some_and(|&handle| self.entries[handle].users > 0)
    }

    /// Takes out a value that nobody uses.
    pub(crate) fn take_idle(&mut self, key: &K) -> Option<V> {
        let handle = *self.index.get(key).filter(|_| !self.is_used(key))?;
        let Entry { value, .. } = self.entries.remove(handle)?;
        self.index.remove(key);
        self.idle_bytes -= value.bytes();
        self.bytes -= value.bytes();
        Some(value)
    }

    /// One more use of a value that is in use.
    pub(crate) fn acquire_again(&mut self, handle: Handle) -> Handle {
        self.entries[handle].users += 1;
        handle
    }

    /// Says whether that was its last user.
    pub(crate) fn release(&mut self, handle: Handle) -> bool {
        let entry = &mut self.entries[handle];
        entry.users -= 1;
        if entry.users == 0 {
            self.idle_bytes += entry.value.bytes();
            if !std::mem::replace(&mut entry.queued, true) {
                self.released.push(handle);
            }
        }
        entry.users == 0
    }

    /// Evicts unused values whose source is gone, and others until they fit `budget`.
    ///
    /// Of those that were already unused, it looks at only about `effort`, so that the cost follows the edits.
    pub(crate) fn trim(&mut self, budget: u64, effort: usize, mut evict: impl FnMut(V)) {
        let mut released = std::mem::take(&mut self.released).into_iter();
        let mut unexamined = effort.min(self.idle.len());
        loop {
            let (next, over_budget) = match released.next() {
                Some(handle) => (Some(handle), false),
                None if self.idle_bytes > budget => (self.idle.pop_front(), true),
                None if unexamined > 0 => {
                    unexamined -= 1;
                    (self.idle.pop_front(), false)
                }
                None => (None, false),
            };
            let Some(handle) = next else { return };
            let Some(entry) = self.entries.get_mut(handle) else { continue };
            let key = entry.key;
            if entry.users > 0 {
                entry.queued = false;
            } else if !over_budget && entry.value.has_source() {
                self.idle.push_back(handle);
            } else if let Some(value) = self.take_idle(&key) {
                evict(value);
            }
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl<K, V> Index<Handle> for Cache<K, V> {
    type Output = V;

    fn index(&self, handle: Handle) -> &V {
        &self.entries[handle].value
    }
}
