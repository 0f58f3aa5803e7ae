//! The edges of a simple subgoal graph.
//!
//! Two tiles are h-reachable if the distance between them is what the heuristic says: no wall
//! forces a detour. They are direct-h-reachable if no wall or other subgoal lies in the
//! parallelogram that all their cheapest paths fill.

use super::{Subgoal, Subgoals};
use crate::nav::{Moves, Tile, space::Offset};

/// Calls `found` with each subgoal that is direct-h-reachable from `from` and lies to its right, or
/// straight below. The relation is symmetric, so that gives each pair once.
pub fn direct_h_reachable(subgoals: &Subgoals, from: Tile, mut found: impl FnMut(Subgoal)) {
    let boards = &subgoals.boards;
    let mut scan = |from: Tile, step: Offset, limit: i32| {
        let clear = subgoals.clearance(from, step, limit);
        let end = Tile::new(from.x + step.0 * (clear + 1), from.y + step.1 * (clear + 1));
        subgoals.at(end).filter(|_| clear < limit).map(&mut found);
        clear
    };
    let (right, down) = (scan(from, (1, 0), i32::MAX), scan(from, (0, 1), i32::MAX));
    let up = subgoals.clearance(from, (0, -1), i32::MAX);
    let mut ends = Vec::new();
    for (y, mut vertical) in [(-1, up), (1, down)] {
        let (first_run, mut horizontal) = match boards.moves {
            Moves::FourWay => ((1, 0), 0),
            _ => ((1, y), right),
        };
        for taken in 1..=boards.free_steps(from, first_run, i32::MAX) {
            let tile = Tile::new(from.x + taken, from.y + first_run.1 * taken);
            if let Some(subgoal) = subgoals.at(tile) {
                ends.push(subgoal);
                break;
            }
            // A scan goes no further than those before it did, or something would lie in the
            // parallelogram.
            horizontal = scan(tile, (1, 0), horizontal);
            vertical = scan(tile, (0, y), vertical);
        }
    }
    ends.into_iter().for_each(found);
}
