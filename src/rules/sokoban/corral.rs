//! PI-corral pruning, after Damgaard and Meger.
//!
//! A corral is floor that crates fence off from the player. Take one that still needs work, whose
//! crates can only be pushed inwards (I), and where the player (P) can make each such push now. One
//! of those pushes must come some time, and making it first hinders nothing outside. So no other
//! push need be tried, and the fewest pushes stay the same.

use super::{
    board_state::{BoardState, PlayerReach},
    compact_level::{CompactLevel, Square, SquareSet, WALL},
};

/// Finds PI-corrals, for searches that push.
pub struct CorralFinder {
    seen: SquareSet,
    inside: SquareSet,
    /// The floor and the crates of the corral being grown.
    members: Vec<Square>,
    best: Vec<Square>,
}

impl CorralFinder {
    pub fn new(level: &CompactLevel) -> Self {
        Self {
            seen: SquareSet::new(level),
            inside: SquareSet::new(level),
            members: Vec::new(),
            best: Vec::new(),
        }
    }

    /// The only crates worth pushing now.
    pub fn crates_to_push(&mut self, state: &BoardState, reach: &PlayerReach) -> &[Square] {
        self.best.clone_from(&state.crates);
        if reach.squares().len() + state.crates.len() == state.level.area() {
            return &self.best;
        }
        self.seen.clear();
        let mut fewest = usize::MAX;
        for seed in state
            .crates
            .iter()
            .flat_map(|&square| state.level.next[square])
        {
            if state.blocked[seed] || reach.contains(seed) || self.seen.contains(seed) {
                continue;
            }
            if let Some(pushes) = self
                .grow(state, reach, seed)
                .filter(|&pushes| pushes < fewest)
            {
                fewest = pushes;
                self.best.clear();
                self.best
                    .extend(self.members.iter().filter(|&&square| state.blocked[square]));
            }
        }
        &self.best
    }

    /// Grows a corral from `seed`, taking in whatever stands in the way of its fence being pushed.
    /// Returns how many pushes it allows, if it is a PI-corral that needs work.
    fn grow(&mut self, state: &BoardState, reach: &PlayerReach, seed: Square) -> Option<usize> {
        let Self {
            seen,
            inside,
            members,
            ..
        } = self;
        let (level, distances) = (state.level, state.distances);
        inside.clear();
        inside.insert(WALL);
        inside.insert(seed);
        members.clear();
        members.push(seed);
        let (mut flooded, mut checked) = (0, 0);
        while checked < members.len() {
            while let Some(&square) = members.get(flooded) {
                flooded += 1;
                if !state.blocked[square] {
                    if checked == 0 {
                        seen.insert(square);
                    }
                    members.extend(
                        level.next[square]
                            .into_iter()
                            .filter(|&next| inside.insert(next)),
                    );
                }
            }
            let square = members[checked];
            checked += 1;
            for heading in (0..4).filter(|_| state.blocked[square]) {
                let (to, behind) = (level.next[square][heading], level.next[square][heading ^ 2]);
                if inside.contains(behind)
                    || !distances.live[to]
                    || inside.contains(to) && state.blocked[to]
                {
                    continue;
                }
                let obstacle = if reach.contains(behind) { to } else { behind };
                if reach.contains(obstacle) {
                    return None;
                }
                if inside.insert(obstacle) {
                    members.push(obstacle);
                }
            }
        }
        let needs_work = members
            .iter()
            .any(|&square| state.blocked[square] != distances.is_target[square]);
        let crates = members.iter().filter(|&&square| state.blocked[square]);
        let pushes = |&square| {
            (0..4)
                .filter(|&heading| state.destination(reach, square, heading).is_some())
                .count()
        };
        needs_work.then(|| crates.map(pushes).sum())
    }
}
