//! The features of a position, the advisors that judge moves by them, and the cells of feature
//! space.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    ops::Bound::{Excluded, Unbounded},
};

use super::{evaluation::Evaluation, macro_moves::MacroMove};
use crate::rules::sokoban::transposition::PositionId;

/// A position's features, most telling first. Lower is better in each. Four are its [`Evaluation`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    unpacked: u16,
    out_of_plan: u16,
    /// The number of separate regions of clear floor.
    pub connectivity: u16,
    /// The number of loops round the walls that crates cut.
    room_connectivity: u16,
    hotspots: u16,
    /// Clear squares that the player cannot walk to.
    pub unreachable: u16,
    distance: u32,
}

/// Given the features before and after a move: how good it is, lowest best, if it is advised at all.
pub type Advisor = fn(Features, Features) -> Option<u16>;

/// One for each feature that is worth improving for its own sake.
pub const ADVISORS: [Advisor; 6] = [
    |now, after| (after.unpacked < now.unpacked).then_some(0),
    |now, after| {
        (after.keeps_up_with(now) && after.connectivity < now.connectivity)
            .then_some(after.connectivity)
    },
    |now, after| (after.keeps_up_with(now) && after.out_of_plan < now.out_of_plan).then_some(0),
    |now, after| {
        (after.keeps_up_with(now) && after.hotspots < now.hotspots).then_some(after.hotspots)
    },
    |now, after| {
        (after.unpacked <= now.unpacked && after.unreachable < now.unreachable)
            .then_some(after.unreachable)
    },
    |now, after| {
        (after.keeps_up_with(now) && after.room_connectivity < now.room_connectivity)
            .then_some(after.room_connectivity)
    },
];

impl Features {
    pub fn new(
        evaluation: Evaluation,
        connectivity: u16,
        room_connectivity: u16,
        unreachable: u16,
    ) -> Self {
        Self {
            unpacked: evaluation.unpacked,
            out_of_plan: evaluation.out_of_plan,
            connectivity,
            room_connectivity,
            hotspots: evaluation.hotspots,
            unreachable,
            distance: evaluation.distance,
        }
    }

    fn keeps_up_with(self, other: Self) -> bool {
        self.unpacked <= other.unpacked && self.connectivity <= other.connectivity
    }
}

/// A move that is waiting to be tried. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WeightedMove {
    pub weight: u32,
    /// Those of the position that it leads to.
    pub features: Features,
    pub parent: PositionId,
    pub next: QueuedAction,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum QueuedAction {
    Make(MacroMove),
    /// Queue more of the parent's moves, after this many.
    Resume(u32),
}

/// What tells cells apart, beside the crates not yet packed and the connectivity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellLayout {
    /// Nothing, and every cell gets a turn in every lap.
    Classic,
    OutOfPlan,
    RoomConnectivity,
}

/// The crates not yet packed, the connectivity, and what the layout adds.
type FeatureCell = (u16, u16, u16);

/// A queue of moves for each cell. The cells are taken in turn.
///
/// Those on the Pareto front get a turn in every lap. One that has a better packed cell at least as
/// well connected gets fewer, the further behind it is, unless the layout is the classic one.
pub struct FeatureCells {
    /// None is empty.
    queues: BTreeMap<FeatureCell, BinaryHeap<Reverse<WeightedMove>>>,
    layout: CellLayout,
    last: FeatureCell,
    laps: u64,
    /// The least connectivity of the cells so far in this lap.
    best_connectivity: u16,
    /// How many candidates the queues have room for.
    capacity: usize,
}

impl FeatureCells {
    pub fn new(layout: CellLayout) -> Self {
        Self {
            queues: BTreeMap::new(),
            layout,
            last: FeatureCell::default(),
            laps: 0,
            best_connectivity: u16::MAX,
            capacity: 0,
        }
    }

    /// Queues a move from a position that has the features `from`.
    pub fn push(&mut self, from: Features, candidate: WeightedMove) {
        let third = match self.layout {
            CellLayout::Classic => 0,
            CellLayout::OutOfPlan => from.out_of_plan,
            CellLayout::RoomConnectivity => from.room_connectivity,
        };
        let cell = (from.unpacked, from.connectivity, third);
        let queue = self.queues.entry(cell).or_default();
        self.capacity -= queue.capacity();
        queue.push(Reverse(candidate));
        self.capacity += queue.capacity();
    }

    /// The lightest move of the next cell whose turn it is.
    pub fn pop(&mut self) -> Option<WeightedMove> {
        let mut later = self.queues.range((Excluded(self.last), Unbounded));
        let due = later.find(|&(&(_, connectivity, _), _)| {
            let behind = u64::from((connectivity + 1).saturating_sub(self.best_connectivity));
            self.best_connectivity = self.best_connectivity.min(connectivity);
            self.layout == CellLayout::Classic || self.laps.is_multiple_of((1 + behind).pow(2))
        });
        self.last = match due {
            Some((&cell, _)) => cell,
            None => {
                let first = *self.queues.first_key_value()?.0;
                (self.laps, self.best_connectivity) = (self.laps + 1, first.1);
                first
            }
        };
        let queue = self.queues.get_mut(&self.last)?;
        let Reverse(candidate) = queue.pop()?;
        if queue.is_empty() {
            self.capacity -= queue.capacity();
            self.queues.remove(&self.last);
        }
        Some(candidate)
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<WeightedMove>()
    }
}
