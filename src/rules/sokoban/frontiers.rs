//! The positions that are one move beyond those that the searches hold.
//!
//! A search lists many more moves than it ever makes. Where a push and a pull that have only been listed
//! lead to the same position, making both joins the two searches long before either would get there.

use super::{
    compact_level::MoveKind,
    fess::{Fess, MacroMove},
    transposition::PositionId,
};
use crate::platform::task::filled;

/// A newer move takes the slot of an older one.
const SLOTS: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct ListedMove {
    /// The high bits of the hash of the position that it leads to. Zero in a slot that is not used.
    check: u32,
    /// The search's index.
    pub search: u8,
    pub parent: PositionId,
    pub macro_move: MacroMove,
}

/// A hash table, with a push and a pull in each slot.
pub struct Frontiers(Vec<[ListedMove; 2]>);

impl Frontiers {
    pub const BYTES: usize = SLOTS * size_of::<[ListedMove; 2]>();

    pub async fn new() -> Self {
        Self(filled(Default::default(), SLOTS).await)
    }

    /// Adds the moves that a search has just listed, from the position `parent`. Gives a pair that
    /// very likely leads to one position, if there is one.
    pub fn add(
        &mut self,
        search: &Fess,
        index: usize,
        parent: PositionId,
    ) -> Option<[ListedMove; 2]> {
        let (own, mut pair) = (usize::from(search.kind() == MoveKind::Pull), None);
        for (hash, macro_move) in search.listed_moves(parent) {
            let slot = &mut self.0[hash as usize % SLOTS];
            slot[own] = ListedMove {
                check: (hash >> 32) as u32 | 1,
                search: index as u8,
                parent,
                macro_move,
            };
            if slot[0].check == slot[1].check {
                pair = Some(*slot);
            }
        }
        pair
    }
}
