//! The packing plan: the order in which to fill the goals, with any parking that it takes.
//!
//! It is found backwards, on a relaxed puzzle: crates are pulled off the goals, and each is taken
//! away when it gets to where some crate begins. For a pulling search it is all the other way round.
//! The plan only guides a search, so it may be wrong.

use super::evaluation::live_squares;
use crate::platform::task::{checkpoint, for_each};
use crate::rules::sokoban::{
    compact_level::{PerSquare, Square, WALL},
    distances::DistanceTable,
};

/// How many steps come too late for what they wall in to matter.
const LAST_STEPS: usize = 2;

pub struct PackingPlan {
    /// The first is empty, and the last is the goals.
    pub steps: Vec<PackingStep>,
    /// Squares that a crate must leave before the last steps, or be walled in.
    pub out_of_plan: PerSquare<bool>,
}

/// Squares that should all hold crates at one time.
pub struct PackingStep {
    pub squares: Vec<Square>,
    pub holds: PerSquare<bool>,
    /// Other squares, from which the crates that are now in place for good bar the way to every goal.
    pub cuts_off: PerSquare<bool>,
}

impl PackingPlan {
    /// `unpacking` is the crates at each step back from the goals, and need not end with none.
    pub async fn new(distances: &DistanceTable<'_>, mut unpacking: Vec<Vec<Square>>) -> Self {
        let DistanceTable {
            level,
            kind,
            targets,
            ..
        } = *distances;
        unpacking
            .iter_mut()
            .for_each(|squares| squares.retain(|&square| square != WALL));
        while let Some([_, rest @ ..]) = unpacking.last().map(Vec::as_slice) {
            unpacking.push(rest.to_vec());
        }
        let mut settled = targets.to_vec();
        let mut steps = Vec::new();
        for squares in unpacking {
            let holds = level.flags(&squares);
            settled.retain(|&square| holds[square]);
            let live = live_squares(level, kind, &settled, targets);
            let mut cuts_off = level.per_square(false);
            level
                .squares()
                .for_each(|square| cuts_off[square] = !live[square] && !holds[square]);
            steps.push(PackingStep {
                squares,
                holds,
                cuts_off,
            });
            checkpoint().await;
        }
        steps.reverse();
        let mut out_of_plan = level.per_square(false);
        let early = &steps[..steps.len().saturating_sub(LAST_STEPS)];
        for_each(level.squares(), 256, |square| {
            out_of_plan[square] = early
                .iter()
                .any(|step| step.cuts_off[square] || step.holds[square])
        })
        .await;
        Self { steps, out_of_plan }
    }
}
