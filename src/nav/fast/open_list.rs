//! The open list of a best-first search.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::nav::collections::BucketQueue;

/// One number, so that comparing two takes no branches.
type Entry = Reverse<u128>;

/// Gives the entry with the least f, and of those the one with the least h.
///
/// Values of f that differ only in their lowest `FINE_BITS` share a bucket. Only the lowest bucket
/// is kept in a heap.
#[derive(Debug, Default)]
pub struct OpenList<const FINE_BITS: u32> {
    current: BinaryHeap<Entry>,
    later: BucketQueue<Entry>,
}

impl<const FINE_BITS: u32> OpenList<FINE_BITS> {
    pub fn clear(&mut self) {
        self.current.clear();
        self.later.clear();
    }

    #[inline]
    pub fn push(&mut self, f: u64, h: u64, id: u32) {
        let h = h.min(u32::MAX.into());
        let entry = Reverse(u128::from(f) << 64 | u128::from(h << 32 | u64::from(id)));
        if f >> FINE_BITS <= self.later.current() {
            self.current.push(entry);
        } else {
            self.later.push(f >> FINE_BITS, entry);
        }
    }

    /// The id of the best entry, unless its f is above `max_f`.
    #[inline]
    pub fn pop(&mut self, max_f: u64) -> Option<u32> {
        if self.current.is_empty() {
            self.later.take_lowest(&mut self.current)?;
        }
        let Reverse(entry) = self.current.pop()?;
        ((entry >> 64) as u64 <= max_f).then_some(entry as u32)
    }
}
