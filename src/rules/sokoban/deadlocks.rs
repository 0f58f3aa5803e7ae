//! The more expensive deadlock tests, run once for each position that a search keeps.
//!
//! Frozen crates act as walls, and may cut other crates off from their targets. A corral deadlock
//! is fenced-off floor that still needs work and can never be opened; a small search over the
//! corral's own crates proves it.

use rustc_hash::FxHashMap;

use super::{
    board_state::{BoardState, PlayerReach},
    compact_level::{MoveKind, Square, SquareSet, WALL},
    distances::DistanceTable,
    transposition::{PositionId, TranspositionTable, key_after},
};

/// How many verdicts are remembered before all are forgotten.
const MAX_CACHED: usize = 200_000;
/// A corral with more crates than this is seldom proved shut in time.
const MAX_CRATES: usize = 16;
/// A corral with fewer crates than this takes in those that touch them.
const FEW_CRATES: usize = 8;
/// After this many positions, a corral is given the benefit of the doubt.
const MAX_POSITIONS: usize = 100;

pub struct DeadlockDetector<'a> {
    /// Holds only the crates of the corral under study.
    state: BoardState<'a>,
    reach: PlayerReach,
    seen: SquareSet,
    zone: SquareSet,
    squares: Vec<Square>,
    /// Whether each corral met so far is shut for good, by its crates, player and first square.
    verdicts: FxHashMap<Box<[Square]>, bool>,
    /// Roughly how many squares it has visited.
    pub work: u64,
}

impl<'a> DeadlockDetector<'a> {
    /// The most that it keeps.
    pub const BYTES: usize = MAX_CACHED * 128;

    pub fn new(distances: &'a DistanceTable<'a>) -> Self {
        let level = distances.level;
        Self {
            state: BoardState::new(distances),
            reach: PlayerReach::new(level),
            seen: SquareSet::new(level),
            zone: SquareSet::new(level),
            squares: Vec::new(),
            verdicts: FxHashMap::default(),
            work: 0,
        }
    }

    /// Whether the position in `state` is lost, now that a crate has come to `moved`.
    pub fn is_deadlock(
        &mut self,
        state: &mut BoardState,
        reach: &PlayerReach,
        moved: Square,
    ) -> bool {
        self.frozen_crates_cut_off(state)
            || state.distances.kind == MoveKind::Push
                && self.is_corral_deadlock(state, reach, moved)
    }

    /// Whether, with frozen crates for walls, some crate can get to no target or some target get no crate.
    fn frozen_crates_cut_off(&mut self, state: &mut BoardState) -> bool {
        let (level, distances) = (state.level, state.distances);
        state.find_all_frozen();
        if state.frozen.is_empty() {
            return false;
        }
        if !distances.all_on_targets(&state.frozen) {
            return true;
        }
        self.work += level.area() as u64;
        let (crates, targets) = (&state.crates[..], distances.targets);
        [
            (distances.kind, crates, targets),
            (distances.kind.reversed(), targets, crates),
        ]
        .into_iter()
        .any(|(kind, sources, ends)| {
            self.zone.clear();
            self.squares.clear();
            self.squares.extend(
                sources
                    .iter()
                    .filter(|&&square| self.zone.insert(square) && !state.is_frozen(square)),
            );
            while let Some(square) = self.squares.pop() {
                for heading in 0..4 {
                    let [to, other] = level.squares_needed(kind, square, heading);
                    if !state.is_frozen(to) && !state.is_frozen(other) && self.zone.insert(to) {
                        self.squares.push(to);
                    }
                }
            }
            !ends.iter().all(|&square| self.zone.contains(square))
        })
    }

    /// Whether some floor near `moved` is fenced off for good while it still needs work.
    fn is_corral_deadlock(
        &mut self,
        state: &BoardState,
        reach: &PlayerReach,
        moved: Square,
    ) -> bool {
        let level = state.level;
        self.seen.clear();
        let near = level.next[moved].into_iter().flat_map(|next| {
            if state.has_crate(next) {
                level.next[next]
            } else {
                [next; 4]
            }
        });
        for seed in near {
            if state.blocked[seed] || reach.contains(seed) || !self.seen.insert(seed) {
                continue;
            }
            self.zone.clear();
            self.zone.insert(seed);
            self.squares.clear();
            self.squares.push(seed);
            let mut key = Vec::new();
            let mut done = 0;
            while let Some(&square) = self.squares.get(done) {
                done += 1;
                for next in level.next[square]
                    .into_iter()
                    .filter(|&next| next != WALL && self.zone.insert(next))
                {
                    self.seen.insert(next);
                    if state.blocked[next] {
                        &mut key
                    } else {
                        &mut self.squares
                    }
                    .push(next);
                }
            }
            // Crates that touch the fence may be what holds it.
            let mut done = 0;
            while let Some(&square) = key.get(done).filter(|_| key.len() < FEW_CRATES) {
                done += 1;
                key.extend(
                    level.next[square]
                        .into_iter()
                        .filter(|&next| state.has_crate(next) && self.zone.insert(next)),
                );
            }
            if key.len() <= MAX_CRATES && self.cached_verdict(key, reach.squares()[0]) {
                return true;
            }
        }
        false
    }

    /// The verdict on the corral in `self.squares`, which the crates in `key` fence.
    fn cached_verdict(&mut self, mut key: Vec<Square>, player: Square) -> bool {
        key.sort_unstable();
        self.state.set_crates(&key);
        key.push(
            self.reach
                .flood(self.state.level, &self.state.blocked, player),
        );
        key.extend(self.squares.iter().min());
        self.work += self.reach.squares().len() as u64;
        if let Some(&verdict) = self.verdicts.get(&key[..]) {
            return verdict;
        }
        let verdict = self.search_corral(&key[..key.len() - 1]);
        if self.verdicts.len() == MAX_CACHED {
            self.verdicts.clear();
        }
        self.verdicts.insert(key.into(), verdict);
        verdict
    }

    /// Tries every way of pushing the corral's crates, with the other crates gone and each that leaves
    /// the corral taken away. A game that wins does one of the things that end this search early.
    fn search_corral(&mut self, start: &[Square]) -> bool {
        let Self {
            state,
            reach,
            zone,
            squares,
            work,
            ..
        } = self;
        let (level, distances) = (state.level, state.distances);
        let goals: Vec<Square> = squares
            .iter()
            .copied()
            .filter(|&square| distances.is_target[square])
            .collect();
        let mut positions = TranspositionTable::new(start.len() - 1);
        let mut queue: Vec<PositionId> = vec![positions.insert(start).0];
        let (mut key, mut pushes) = (Vec::new(), Vec::new());
        let mut tried = TranspositionTable::new(start.len() - 1);
        while let Some(id) = queue.pop() {
            let (crates, player) = positions.get(id);
            state.set_crates(crates);
            key.clear();
            key.extend_from_slice(crates);
            key.push(reach.flood(level, &state.blocked, player));
            *work += reach.squares().len() as u64;
            if !tried.insert(&key).1 {
                continue;
            }
            let is_done = distances.all_on_targets(&state.crates)
                && goals.iter().all(|&goal| state.blocked[goal]);
            let is_open = goals.iter().any(|&goal| reach.contains(goal))
                || squares
                    .iter()
                    .all(|&square| reach.contains(square) || state.blocked[square])
                    && squares.iter().any(|&square| reach.contains(square));
            if is_done || is_open || tried.len() > MAX_POSITIONS {
                return false;
            }
            let crates = key[..key.len() - 1].to_vec();
            pushes.clear();
            for &from in &state.crates {
                pushes.extend(
                    (0..4).filter_map(|heading| {
                        Some((from, state.destination(reach, from, heading)?))
                    }),
                );
            }
            // Taking a crate away is the likeliest way in, so it is tried first.
            pushes.sort_by_key(|&(_, to)| !zone.contains(to));
            for &(from, to) in &pushes {
                state.shift(from, to);
                let is_freeze_deadlock = state.is_freeze_deadlock(to);
                state.shift(to, from);
                if !is_freeze_deadlock {
                    key_after(
                        &mut key,
                        &crates,
                        from,
                        if zone.contains(to) { to } else { WALL },
                        from,
                    );
                    if let (child, true) = positions.insert(&key) {
                        queue.push(child);
                    }
                }
            }
        }
        true
    }
}
