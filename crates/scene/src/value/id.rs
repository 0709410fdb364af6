//! Ids, and the scenes that they come from.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use slotmap::KeyData;

pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

/// The scene that gave out an id.
///
/// All compare as equal, since scenes that are given the same edits give out equal ids; [`admits`](Self::admits)
/// tells them apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct SceneId(u32);

impl SceneId {
    /// That of an id that was made from a number, which any scene may look up.
    const ANY: Self = Self(0);

    pub(crate) fn new() -> Self {
        Self((unique_number() % u64::from(u32::MAX)) as u32 + 1)
    }

    /// Whether an id from `origin` can mean anything in this scene.
    #[inline]
    pub fn admits(self, origin: Self) -> bool {
        origin.0 == self.0 || origin.0 == Self::ANY.0
    }
}

impl PartialEq for SceneId {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for SceneId {}

impl PartialOrd for SceneId {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for SceneId {
    #[inline]
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for SceneId {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// An id without its scene, for tables that keep one for every element of one scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(KeyData);

impl LocalId {
    #[inline]
    pub(crate) fn new(slot: u32, version: u32) -> Self {
        Self(KeyData::from_ffi(u64::from(version) << 32 | u64::from(slot)))
    }

    /// The whole id.
    #[inline]
    pub fn in_scene(self, scene: SceneId) -> ElementId {
        ElementId { local: self, scene }
    }
}

/// Stands for an element of the scene that gave it out.
///
/// Once the element is removed, and in any other scene, reads give `None`, queries find nothing and edits return an
/// error; the id never comes to mean another element. The default id stands for none.
///
/// Ids compare by their [numbers](Self::to_bits) alone, so keep those of different scenes in different maps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementId {
    local: LocalId,
    scene: SceneId,
}

impl ElementId {
    /// The id as a number, to send or to log. Scenes that are given the same edits give out the same ids; saving and
    /// loading does not keep them.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.local.0.as_ffi()
    }

    /// The id that [`to_bits`](Self::to_bits) gave that number for, in whichever scene it is used. Any number is safe
    /// to use.
    pub fn from_bits(bits: u64) -> Self {
        KeyData::from_ffi(bits).into()
    }

    #[doc(hidden)]
    #[inline]
    pub fn local(self) -> LocalId {
        self.local
    }

    #[doc(hidden)]
    #[inline]
    pub fn scene_id(self) -> SceneId {
        self.scene
    }

    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.to_bits() as u32
    }

    #[inline]
    pub(crate) fn version(self) -> u32 {
        (self.to_bits() >> 32) as u32
    }
}

impl fmt::Debug for ElementId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ElementId").field(&self.local.0).finish()
    }
}

impl From<KeyData> for ElementId {
    fn from(key: KeyData) -> Self {
        LocalId(key).in_scene(SceneId::ANY)
    }
}

// SAFETY: the trait asks that a key be compared, ordered and hashed exactly as its `KeyData` is, and the scene takes no
// part in any of those. Released programs may key their own slot maps by ids, so it cannot be left out.
unsafe impl slotmap::Key for ElementId {
    fn data(&self) -> KeyData {
        self.local.0
    }
}
