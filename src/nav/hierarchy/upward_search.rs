//! The upward search of a contraction hierarchy, from one end of a route.
//!
//! It follows edges to more important nodes, and stops at those in the top-level table: its access
//! nodes. Edges lead only to higher numbers, so nodes are settled in order of number and no
//! priority queue is needed.

use super::{Hierarchy, INFINITE, Length, NODE_BITS, NodeId};

/// A label is a length with the node before it in the low bits, so that the better of two is the lesser.
const NO_PARENT: NodeId = (1 << NODE_BITS) - 1;
const UNREACHED: u64 = INFINITE << NODE_BITS;

#[derive(Debug, Default)]
pub struct UpwardSearch {
    labels: Vec<u64>,
    /// A bit for each node that is yet to be settled, and a bit for each word of those that is not
    /// zero.
    queued: Vec<u64>,
    queued_words: Vec<u64>,
    /// The nodes reached below the top-level table, and those reached in it.
    pub lower_nodes: Vec<(NodeId, Length)>,
    pub access_nodes: Vec<(NodeId, Length)>,
}

impl UpwardSearch {
    /// Forgets the last search.
    pub fn reset(&mut self, hierarchy: &Hierarchy) {
        for reached in [&mut self.lower_nodes, &mut self.access_nodes] {
            for &(node, _) in reached.iter() {
                self.labels[node as usize] = UNREACHED;
            }
            reached.clear();
        }
        let count = hierarchy.upward.count();
        if self.labels.len() != count {
            self.labels.resize(count, UNREACHED);
            self.queued.resize(count.div_ceil(64), 0);
            self.queued_words.resize(count.div_ceil(64 * 64), 0);
        }
    }

    /// Adds a source, before [`Self::run`].
    #[inline]
    pub fn seed(&mut self, node: NodeId, length: Length) {
        self.relax(node, length, NO_PARENT);
    }

    #[inline]
    fn relax(&mut self, node: NodeId, length: Length, parent: NodeId) {
        let node = node as usize;
        self.labels[node] = self.labels[node].min(length << NODE_BITS | u64::from(parent));
        self.queued[node / 64] |= 1 << (node % 64);
        self.queued_words[node / 64 / 64] |= 1 << (node / 64 % 64);
    }

    pub fn run(&mut self, hierarchy: &Hierarchy) {
        for group in 0..self.queued_words.len() {
            while self.queued_words[group] != 0 {
                let word = group * 64 + self.queued_words[group].trailing_zeros() as usize;
                let bits = self.queued[word];
                let others = bits & (bits - 1);
                self.queued[word] = others;
                self.queued_words[group] &= !(u64::from(others == 0) << (word % 64));
                self.settle(hierarchy, word as NodeId * 64 + bits.trailing_zeros());
            }
        }
    }

    #[inline]
    fn settle(&mut self, hierarchy: &Hierarchy, node: NodeId) {
        let length = self.length(node);
        if node >= hierarchy.top.start {
            return self.access_nodes.push((node, length));
        }
        self.lower_nodes.push((node, length));
        let edges = hierarchy.upward.get(node as usize);
        // Stall-on-demand: no cheapest route goes up through a node that is nearer by way of a
        // higher one.
        if (edges.iter()).any(|edge| self.length(edge.to) + Length::from(edge.length) < length) {
            return;
        }
        for edge in edges {
            self.relax(edge.to, length + Length::from(edge.length), node);
        }
    }

    /// The length of the best upward path to `node`, or [`INFINITE`].
    #[inline]
    pub fn length(&self, node: NodeId) -> Length {
        self.labels[node as usize] >> NODE_BITS
    }

    /// `node`, and each one before it on its upward path.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| {
            Some(self.labels[node as usize] as NodeId & NO_PARENT).filter(|&node| node != NO_PARENT)
        })
    }
}
