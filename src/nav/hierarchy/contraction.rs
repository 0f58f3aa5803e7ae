//! Node contraction: the preprocessing of a contraction hierarchy.
//!
//! Nodes are removed one by one, least important first. Where the cheapest path between two
//! neighbours led through the removed node, a shortcut replaces it. A witness search looks for
//! another path as cheap, which makes the shortcut needless.
//!
//! Here a witness has at most three arcs, and priorities are updated lazily, from a sample of each
//! node's arcs.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::platform::task::{Pacer, checkpoint, filled, for_each};

/// In place of the node that a shortcut passes through: this is an edge of the original graph.
pub const NOT_A_SHORTCUT: u32 = u32::MAX;
/// A node's priority is judged by the shortcuts that at most this many of its arcs would need.
const PRIORITY_SAMPLE: usize = 10;
/// [`Potentials`](super::Potentials) recurses once for each level.
const MAX_LEVELS: u32 = 1000;

/// How many arcs are looked at between checkpoints.
const WORK_PER_CHECKPOINT: u64 = 30_000;
const SHORTCUTS_PER_CHECKPOINT: usize = 512;

/// One direction of an edge.
#[derive(Clone, Copy, Debug)]
pub struct GraphArc {
    pub to: u32,
    pub length: u32,
    pub via: u32,
    /// How many original edges it stands for.
    pub hops: u32,
}

impl GraphArc {
    /// An edge of the original graph.
    pub fn original(to: u32, length: u32) -> Self {
        Self {
            to,
            length,
            via: NOT_A_SHORTCUT,
            hops: 1,
        }
    }
}

/// A graph in which every cheapest path can go up to its most important node and then down.
pub struct Contracted {
    /// The nodes, least important first.
    pub order: Vec<u32>,
    /// For each node, its arcs to more important ones.
    pub upward: Vec<Vec<GraphArc>>,
}

/// Contracts the undirected graph `arcs`. `None` if that means looking at more than `budget` arcs, or a
/// shortcut is too long to store.
pub async fn contract(arcs: Vec<Vec<GraphArc>>, budget: u64) -> Option<Contracted> {
    let count = arcs.len();
    let mut graph = RemainingGraph {
        arcs,
        levels: vec![0; count],
        witnesses: WitnessDistances::new(count).await,
        shortcuts: Vec::new(),
        work: 0,
        next_checkpoint: 0,
    };
    match contraction_order(&mut graph, budget).await {
        Some(order) => Some(Contracted {
            order,
            upward: graph.arcs,
        }),
        None => {
            for_each(graph.arcs.into_iter(), 2048, drop).await;
            None
        }
    }
}

/// Contracts every node of `graph`, and gives them in that order.
async fn contraction_order(graph: &mut RemainingGraph, budget: u64) -> Option<Vec<u32>> {
    let count = graph.arcs.len();
    let mut queue = BinaryHeap::with_capacity(count);
    for node in 0..count {
        queue.push(Reverse((graph.priority(node), tie_breaker(node), node)));
        (graph.work <= budget).then_some(())?;
        if graph.is_checkpoint_due() {
            checkpoint().await;
        }
    }
    let mut stale = vec![false; count];
    let (mut order, mut pacer) = (Vec::with_capacity(count), Pacer::every(256));
    while let Some(Reverse((_, tie, node))) = queue.pop() {
        pacer.tick().await;
        if graph.is_checkpoint_due() {
            checkpoint().await;
        }
        // Priorities mostly rise, so one is brought up to date only when it comes first.
        if std::mem::take(&mut stale[node]) {
            let entry = Reverse((graph.priority(node), tie, node));
            if queue.peek().is_some_and(|next| *next > entry) {
                queue.push(entry);
                continue;
            }
        }
        graph.contract_node(node).await?;
        for arc in &graph.arcs[node] {
            stale[arc.to as usize] = true;
        }
        order.push(node as u32);
        (graph.work <= budget && graph.levels[node] <= MAX_LEVELS).then_some(())?;
    }
    Some(order)
}

/// Breaks ties so that nodes go from all over the map, not in a wave across it.
fn tie_breaker(node: usize) -> u32 {
    (node as u32).wrapping_mul(0x9E37_79B9)
}

struct RemainingGraph {
    /// A removed node keeps the arcs that it had then.
    arcs: Vec<Vec<GraphArc>>,
    /// For each node, the most arcs on any upward path that ends there.
    levels: Vec<u32>,
    witnesses: WitnessDistances,
    /// The pairs of a node's arcs that need a shortcut.
    shortcuts: Vec<(u32, u32)>,
    /// How many arcs have been looked at.
    work: u64,
    next_checkpoint: u64,
}

impl RemainingGraph {
    #[inline]
    fn is_checkpoint_due(&mut self) -> bool {
        let is_due = self.work >= self.next_checkpoint;
        if is_due {
            self.next_checkpoint = self.work + WORK_PER_CHECKPOINT;
        }
        is_due
    }

    /// The edge quotient, the hop quotient and the level, weighted. It is low for a node whose
    /// removal adds few and short shortcuts, and keeps the hierarchy shallow.
    fn priority(&mut self, node: usize) -> u64 {
        self.shortcuts.clear();
        let degree = self.arcs[node].len();
        let sample = (1..degree)
            .rev()
            .step_by(degree.div_ceil(PRIORITY_SAMPLE).max(1));
        for one in sample.clone() {
            self.find_shortcuts(node, one, false);
        }
        let (pairs, tried) = ((1..degree).sum::<usize>(), sample.sum::<usize>());
        let scale = (1000 * pairs / tried.max(1)) as u64;

        let hops = |index: u32| u64::from(self.arcs[node][index as usize].hops);
        let removed_hops: u64 = (0..degree as u32).map(hops).sum();
        let added_hops: u64 = (self.shortcuts.iter())
            .map(|&(one, other)| hops(one) + hops(other))
            .sum();
        400 * u64::from(self.levels[node])
            + 2 * scale * self.shortcuts.len() as u64 / degree.max(1) as u64
            + scale * added_hops / removed_hops.max(1)
    }

    /// The witness search from the end of the node's arc `one` to the end of each earlier arc. It
    /// records the pairs that have no witness of two arcs, or of three if `thorough`. A needless
    /// shortcut does no harm.
    fn find_shortcuts(&mut self, node: usize, one: usize, thorough: bool) {
        let (arcs, witnesses) = (&self.arcs, &mut self.witnesses);
        let (neighbours, first) = (&arcs[node], arcs[node][one]);
        let through =
            |other: u32| u64::from(first.length) + u64::from(neighbours[other as usize].length);
        let onward = &arcs[first.to as usize];
        witnesses.clear();
        witnesses.relax(0, onward);
        witnesses.exclude(node);
        self.work += onward.len() as u64 + WitnessDistances::WORK_TO_CLEAR;

        let is_needed = |other: u32, witnesses: &WitnessDistances, work: &mut u64| {
            let (end, limit) = (neighbours[other as usize].to, through(other));
            if witnesses.length(end) <= limit {
                return false;
            }
            let last_arcs = &arcs[end as usize];
            let witness = (last_arcs.iter())
                .position(|arc| witnesses.length(arc.to) + u64::from(arc.length) <= limit);
            *work += witness.unwrap_or(last_arcs.len()) as u64;
            witness.is_none()
        };
        let known = self.shortcuts.len();
        let needed = (0..one as u32).filter(|&other| is_needed(other, witnesses, &mut self.work));
        self.shortcuts
            .extend(needed.map(|other| (one as u32, other)));

        let limits = self.shortcuts[known..].iter().map(|pair| through(pair.1));
        let Some(longest) = limits.max().filter(|_| thorough) else {
            return;
        };
        for near in onward {
            if near.to as usize != node && u64::from(near.length) < longest {
                self.work += arcs[near.to as usize].len() as u64;
                witnesses.relax(near.length, &arcs[near.to as usize]);
            }
        }
        witnesses.exclude(node);
        self.shortcuts
            .extract_if(known.., |pair| {
                !is_needed(pair.1, witnesses, &mut self.work)
            })
            .for_each(drop);
    }

    async fn contract_node(&mut self, node: usize) -> Option<()> {
        self.shortcuts.clear();
        for one in 1..self.arcs[node].len() {
            self.find_shortcuts(node, one, true);
            if self.is_checkpoint_due() {
                checkpoint().await;
            }
        }
        let neighbours = self.detach(node);
        for first in (0..self.shortcuts.len()).step_by(SHORTCUTS_PER_CHECKPOINT) {
            if first > 0 {
                checkpoint().await;
            }
            self.add_shortcuts(node, &neighbours, first)?;
        }
        self.arcs[node] = neighbours;
        Some(())
    }

    /// Takes `node` out of its neighbours' arcs, and gives its own.
    fn detach(&mut self, node: usize) -> Vec<GraphArc> {
        let mut neighbours = std::mem::take(&mut self.arcs[node]);
        for arc in &neighbours {
            let neighbour = arc.to as usize;
            self.arcs[neighbour].retain(|back| back.to as usize != node);
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node] + 1);
        }
        neighbours.shrink_to_fit();
        neighbours
    }

    /// Adds a batch of the shortcuts through `node`, from the one at `first` on.
    fn add_shortcuts(&mut self, node: usize, neighbours: &[GraphArc], first: usize) -> Option<()> {
        for &(one, other) in self.shortcuts[first..]
            .iter()
            .take(SHORTCUTS_PER_CHECKPOINT)
        {
            let (one, other) = (neighbours[one as usize], neighbours[other as usize]);
            for (from, to) in [(one.to, other.to), (other.to, one.to)] {
                let shortcut = GraphArc {
                    to,
                    length: one.length.checked_add(other.length)?,
                    via: node as u32,
                    hops: one.hops + other.hops,
                };
                let arcs = &mut self.arcs[from as usize];
                match arcs.iter_mut().find(|arc| arc.to == to) {
                    Some(known) if known.length <= shortcut.length => {}
                    Some(longer) => *longer = shortcut,
                    None => arcs.push(shortcut),
                }
            }
        }
        Some(())
    }
}

/// The shortest paths found so far from the source of a witness search.
struct WitnessDistances {
    /// Counted from `zero`. Lowering that makes them all too long to matter, which clears them in
    /// constant time.
    lengths: Vec<u64>,
    zero: u64,
}

impl WitnessDistances {
    /// More than any two arcs.
    const TOO_LONG: u64 = 1 << 33;
    /// Charged to the budget, which therefore runs out before `zero` does.
    const WORK_TO_CLEAR: u64 = 8;

    async fn new(count: usize) -> Self {
        let zero = u64::MAX - 2 * Self::TOO_LONG;
        Self {
            lengths: filled(zero, count).await,
            zero,
        }
    }

    fn clear(&mut self) {
        self.zero -= Self::TOO_LONG;
    }

    fn exclude(&mut self, node: usize) {
        self.lengths[node] = self.zero + Self::TOO_LONG;
    }

    /// Relaxes `arcs`, which leave a node that is `g` from the source.
    #[inline]
    fn relax(&mut self, g: u32, arcs: &[GraphArc]) {
        let start = self.zero + u64::from(g);
        for arc in arcs {
            let length = &mut self.lengths[arc.to as usize];
            *length = (start + u64::from(arc.length)).min(*length);
        }
    }

    #[inline]
    fn length(&self, node: u32) -> u64 {
        self.lengths[node as usize] - self.zero
    }
}
