//! Push distances: how many moves take a lone crate from each square to each target. A square with
//! no target in reach is dead.
//!
//! They are found by breadth-first search backwards from each target, and depend on which side of
//! the crate the player is.

use std::collections::VecDeque;

use super::{
    biconnected::BiconnectedComponents,
    compact_level::{CompactLevel, MoveKind, PerSquare, Side, Square, WALL},
};
use crate::platform::task::{checkpoint, filled};

/// The distance to a target that cannot be reached.
pub const UNREACHABLE: u16 = u16::MAX;

/// What a search in one direction aims for: the goals when pushing, the start when pulling.
pub struct DistanceTable<'a> {
    pub level: &'a CompactLevel,
    pub kind: MoveKind,
    /// Where the crates begin, and where they must end.
    pub sources: &'a [Square],
    pub targets: &'a [Square],
    pub is_target: PerSquare<bool>,
    /// Whether a crate there can get to some target.
    pub live: PerSquare<bool>,
    /// Of the empty floor.
    pub biconnected: BiconnectedComponents,
    /// By square, then the player's side, then target.
    table: Vec<u16>,
}

impl<'a> DistanceTable<'a> {
    pub async fn new(level: &'a CompactLevel, kind: MoveKind) -> Self {
        let (sources, targets) = match kind {
            MoveKind::Push => (&level.crates, &level.goals),
            MoveKind::Pull => (&level.goals, &level.crates),
        };
        let mut biconnected = BiconnectedComponents::new(level);
        biconnected.compute(level, &level.flags(&[WALL]), level.player);
        let mut distances = Self {
            level,
            kind,
            sources,
            targets,
            is_target: level.flags(targets),
            live: level.flags(targets),
            biconnected,
            table: filled(UNREACHABLE, (level.area() + 1) * 4 * targets.len()).await,
        };
        let mut queue = VecDeque::new();
        for index in 0..targets.len() {
            distances.search_from_target(index, &mut queue);
            checkpoint().await;
        }
        distances
    }

    fn search_from_target(&mut self, index: usize, queue: &mut VecDeque<(Square, Side)>) {
        let (level, targets, back) = (self.level, self.targets, self.kind.reversed());
        let table = &mut self.table[..];
        let slot =
            |square: Square, side: Side| (usize::from(square) * 4 + side) * targets.len() + index;
        for side in 0..4 {
            table[slot(targets[index], side)] = 0;
            queue.push_back((targets[index], side));
        }
        while let Some((from, side)) = queue.pop_front() {
            let [to, other] = level.squares_needed(back, from, back.side(side));
            if to == WALL || other == WALL {
                continue;
            }
            // Stopping short of `UNREACHABLE` keeps a very long distance a lower bound.
            let distance = (table[slot(from, side)] + 1).min(UNREACHABLE - 1);
            let parts = self.biconnected.parts(level, to);
            for next in (0..4).filter(|&next| parts[next] == parts[side]) {
                if table[slot(to, next)] == UNREACHABLE {
                    table[slot(to, next)] = distance;
                    self.live[to] = true;
                    queue.push_back((to, next));
                }
            }
        }
    }

    /// The moves that take a crate from `square` to each target, with the player starting on `side` of it.
    #[inline]
    pub fn from(&self, square: Square, side: Side) -> &[u16] {
        let start = (usize::from(square) * 4 + side) * self.targets.len();
        &self.table[start..start + self.targets.len()]
    }

    /// The same, with the player starting anywhere.
    pub fn with_player_at(&self, square: Square, player: Square) -> &[u16] {
        self.from(
            square,
            self.biconnected.side_towards(self.level, square, player),
        )
    }

    pub fn all_on_targets(&self, crates: &[Square]) -> bool {
        crates.iter().all(|&square| self.is_target[square])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
    }
}
