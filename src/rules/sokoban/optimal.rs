//! A* over single pushes, which proves the fewest pushes or the fewest moves.
//!
//! Its heuristic is the minimum-cost [`matching`](super::matching) of crates to goals. A solution
//! is known before it starts, so every position that cannot beat that one is pruned.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    board_state::{BoardState, PlayerReach},
    compact_level::{Push, Square, WALL},
    corral::CorralFinder,
    distances::DistanceTable,
    matching::MinMatching,
    transposition::{PositionId, TranspositionTable, key_after},
};
use crate::{
    platform::task::Pacer,
    rules::{Aim, Budget, Unsolved},
};

/// The best path found to a position.
#[derive(Clone, Copy, Default)]
struct BestPath {
    cost: u32,
    parent: PositionId,
    from: Square,
    heading: u8,
}

/// The best pushes for `aim`, or [`Unsolved::NoSolution`] if none cost less than `bound`.
pub async fn search(
    distances: &DistanceTable<'_>,
    aim: Aim,
    bound: u32,
    budget: &Budget,
) -> Result<Vec<Push>, Unsolved> {
    let mut search = PushSearch::new(distances, aim, bound);
    let mut pacer = Pacer::every(16_384);
    while let Some((_, cost, id)) = search.open.pop() {
        if cost > search.paths[id as usize].cost {
            continue;
        }
        budget.spend(1, search.bytes())?;
        if id != 0 && distances.all_on_targets(search.positions.get(id).0) {
            return Ok(reconstruct(&search.paths, id));
        }
        search.expand(id, cost);
        if search.positions.should_grow() {
            search.positions.grow().await;
        }
        pacer
            .spend(distances.level.area() * distances.targets.len())
            .await;
    }
    Err(Unsolved::NoSolution)
}

struct PushSearch<'a> {
    counts_moves: bool,
    bound: u32,
    positions: TranspositionTable,
    /// One for each position.
    paths: Vec<BestPath>,
    /// By f. Of equal f, the greatest g goes first.
    open: BinaryHeap<(Reverse<u32>, u32, PositionId)>,
    state: BoardState<'a>,
    reach: PlayerReach,
    reach_after: PlayerReach,
    corrals: CorralFinder,
    matching: MinMatching<'a>,
    movable: Vec<Square>,
    key: Vec<Square>,
}

impl<'a> PushSearch<'a> {
    fn new(distances: &'a DistanceTable<'a>, aim: Aim, bound: u32) -> Self {
        let level = distances.level;
        let mut positions = TranspositionTable::new(level.crates.len());
        // A start with every crate on a goal is no win, but a return to it is, so their keys must differ.
        let begins_on_goals = level.crates == level.goals;
        let first_player = if begins_on_goals { WALL } else { level.player };
        let key = [&level.crates[..], &[first_player]].concat();
        positions.insert(&key);
        Self {
            counts_moves: aim != Aim::FewestPushes,
            bound,
            positions,
            paths: vec![BestPath::default()],
            open: BinaryHeap::from([(Reverse(0), 0, 0)]),
            state: BoardState::new(distances),
            reach: PlayerReach::new(level),
            reach_after: PlayerReach::new(level),
            corrals: CorralFinder::new(level),
            matching: MinMatching::default(),
            movable: Vec::new(),
            key,
        }
    }

    fn bytes(&self) -> usize {
        self.state.distances.bytes()
            + self.positions.bytes()
            + size_of_val(&self.paths[..])
            + size_of_val(self.open.as_slice())
    }

    fn expand(&mut self, id: PositionId, cost: u32) {
        let Self { state, reach, .. } = self;
        let (level, distances) = (state.level, state.distances);
        let (crates, player) = self.positions.get(id);
        let player = if id == 0 { level.player } else { player };
        state.set_crates(crates);
        reach.flood(level, &state.blocked, player);
        if self.counts_moves {
            reach.count_steps(level);
        }
        let fenced = self.corrals.crates_to_push(state, reach);
        let can_move = |&square: &Square| {
            (0..4).any(|heading| state.destination(reach, square, heading).is_some())
        };
        let rows = (state.crates.iter()).map(|&square| distances.with_player_at(square, player));
        if !fenced.iter().any(can_move) || self.matching.solve(rows).is_none() {
            return;
        }
        // PI-corral pruning keeps the fewest pushes, but not the fewest moves.
        self.movable.clear();
        self.movable.extend_from_slice(if self.counts_moves {
            &state.crates
        } else {
            fenced
        });
        for index in 0..self.movable.len() {
            let from = self.movable[index];
            for heading in 0..4 {
                if let Some(to) = self.state.destination(&self.reach, from, heading) {
                    self.relax(id, cost, Push { from, heading }, to);
                }
            }
        }
    }

    /// Opens the position that `push` leads to from the one on the board, if that is an improvement.
    fn relax(&mut self, parent: PositionId, cost: u32, push: Push, to: Square) -> Option<()> {
        let (state, Push { from, heading }) = (&mut self.state, push);
        let (level, distances) = (state.level, state.distances);
        state.shift(from, to);
        let after = match self.counts_moves {
            _ if state.is_freeze_deadlock(to) => None,
            true => Some((from, self.reach.steps[level.next[from][heading ^ 2]])),
            false => Some((self.reach_after.flood(level, &state.blocked, from), 0)),
        };
        state.shift(to, from);
        let (player, walked) = after?;
        let path = BestPath {
            cost: cost + u32::from(walked) + 1,
            parent,
            from,
            heading: heading as u8,
        };
        key_after(&mut self.key, &state.crates, from, to, player);
        let known = self.positions.find(&self.key);
        if known.is_some_and(|child| self.paths[child as usize].cost <= path.cost) {
            return None;
        }
        let row = state.crates.partition_point(|&square| square < from);
        let h = self
            .matching
            .with_row(row, distances.from(to, heading ^ 2))?;
        let f = Some(path.cost + h).filter(|&f| f < self.bound)?;
        let child = known.unwrap_or_else(|| {
            self.paths.push(path);
            self.positions.insert(&self.key).0
        });
        self.paths[child as usize] = path;
        self.open.push((Reverse(f), path.cost, child));
        Some(())
    }
}

fn reconstruct(paths: &[BestPath], mut id: PositionId) -> Vec<Push> {
    let mut pushes = Vec::new();
    while id != 0 {
        let BestPath {
            parent,
            from,
            heading,
            ..
        } = paths[id as usize];
        pushes.push(Push {
            from,
            heading: heading.into(),
        });
        id = parent;
    }
    pushes.reverse();
    pushes
}
