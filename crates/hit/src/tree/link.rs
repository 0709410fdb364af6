//! What a lane leads to, and the way back from an item to its lanes.

use rustc_hash::FxHashMap;

use super::node::LANES;

/// The most boxes that one item can have. More make picks faster, and edits and memory larger.
pub(crate) const MOST_PIECES: usize = 32;

const NODE_BIT: u32 = 1 << 31;
const PIECE_BIT: u32 = 1 << 30;

/// Only items below this can be in pieces, as the number of a piece takes the bits above.
pub(crate) const PIECEWISE_ITEMS: u32 = PIECE_BIT / MOST_PIECES as u32;

/// A node, an item, or one piece of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    pub(crate) const ROOT: Self = Self(NODE_BIT);

    #[inline]
    pub(super) fn to_node(node: usize) -> Self {
        Self(node as u32 | NODE_BIT)
    }

    pub(crate) fn to_piece(item: u32, piece: usize) -> Self {
        Self(PIECE_BIT + piece as u32 * PIECEWISE_ITEMS + item)
    }

    /// The node that it leads to; `None` if it leads to an item.
    #[inline]
    pub(crate) fn node(self) -> Option<usize> {
        (self.0 & NODE_BIT != 0).then_some((self.0 & !NODE_BIT) as usize)
    }

    /// The item that it leads to, given that it leads to no node.
    #[inline]
    pub(crate) fn item(self) -> u32 {
        if self.0 & PIECE_BIT == 0 { self.0 } else { self.0 % PIECEWISE_ITEMS }
    }
}

/// Where in its tree an item or a node is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(u32);

impl Spot {
    /// Not in the tree.
    pub(crate) const ABSENT: Self = Self(u32::MAX);
    /// To be put in when the tree is next settled.
    pub(crate) const WAITING: Self = Self(u32::MAX - 1);
    /// In several lanes.
    const IN_PIECES: Self = Self(u32::MAX - 2);

    #[inline]
    pub(super) fn new(node: usize, lane: usize) -> Self {
        Self((node * LANES + lane) as u32)
    }

    /// Whether it is one lane of a node.
    #[inline]
    pub(crate) fn is_lane(self) -> bool {
        self.0 < Self::IN_PIECES.0
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

/// Where each item is, in whichever tree has it.
#[derive(Debug, Default)]
pub(crate) struct Spots {
    whole: Vec<Spot>,
    pieces: FxHashMap<u32, [Spot; MOST_PIECES]>,
}

impl Spots {
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self { whole: Vec::with_capacity(items), ..Self::default() }
    }

    #[inline]
    pub(crate) fn grow_to(&mut self, items: usize) {
        self.whole.resize(items, Spot::ABSENT);
    }

    #[inline]
    pub(crate) fn get(&self, item: u32) -> Spot {
        self.whole[item as usize]
    }

    /// Forgets where the item was, and notes it as absent or waiting.
    #[inline]
    pub(crate) fn reset(&mut self, item: u32, state: Spot) {
        if std::mem::replace(&mut self.whole[item as usize], state) == Spot::IN_PIECES {
            self.pieces.remove(&item);
        }
    }

    /// Where the item's piece of that number is. An item that is whole is its own first piece.
    #[inline]
    pub(super) fn of_piece(&self, item: u32, piece: usize) -> Option<Spot> {
        let spot = match self.get(item) {
            Spot::IN_PIECES => *self.pieces.get(&item)?.get(piece)?,
            whole => (piece == 0).then_some(whole)?,
        };
        spot.is_lane().then_some(spot)
    }

    #[inline]
    pub(super) fn set(&mut self, link: Link, spot: Spot) {
        let item = link.item();
        self.whole[item as usize] = if item == link.0 { spot } else { Spot::IN_PIECES };
        if item != link.0 {
            let piece = (link.0 / PIECEWISE_ITEMS) as usize % MOST_PIECES;
            self.pieces.entry(item).or_insert([Spot::ABSENT; MOST_PIECES])[piece] = spot;
        }
    }
}
