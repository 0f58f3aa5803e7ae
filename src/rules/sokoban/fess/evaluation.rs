//! The features that depend on what a search is aiming for, updated incrementally for each move.

use super::packing::{PackingPlan, PackingStep};
use crate::platform::task::for_each;
use crate::rules::sokoban::{
    compact_level::{CompactLevel, MoveKind, PerSquare, Square, SquareSet, WALL},
    distances::{DistanceTable, UNREACHABLE},
};

/// Hotspots are worked out only on floors this small, since it takes a flood for each square.
const MAX_HOTSPOT_AREA: usize = 1_000;

/// How a position looks. Lower is better in each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evaluation {
    /// Steps of the packing plan still to come or, without one, crates off their targets.
    pub unpacked: u16,
    /// Crates that following the plan would wall in.
    pub out_of_plan: u16,
    /// Pairs of crates in which one bars the other's way.
    pub hotspots: u16,
    /// How far the crates are from where they are wanted.
    pub distance: u32,
}

/// What a search works towards.
pub enum Strategy {
    /// As many crates on targets as can be.
    Targets,
    /// The steps of a packing plan, in order.
    Packing(PackingPlan),
    /// Taking every crate off the board, to find a packing plan. A crate leaves at an exit.
    Clear(Exits),
}

/// Which of the targets that a crate can get to are its exits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exits {
    All,
    FartherHalf,
    Farthest,
}

/// How far the crates are from one step of a packing plan.
#[derive(Clone, Copy, Default)]
struct StepProgress {
    step: usize,
    /// The one square that still needs a crate, or [`WALL`].
    missing: Square,
    cut_off: u16,
    out_of_plan: u16,
}

pub struct Evaluator<'a> {
    distances: &'a DistanceTable<'a>,
    pub strategy: Strategy,
    /// From each square to the nearest target.
    nearest: PerSquare<u16>,
    /// For two squares, how many of the two bar the way of a crate on the other. Empty on large floors.
    hotspot_pairs: Vec<u8>,
    crates: Vec<Square>,
    here: Evaluation,
    /// The steps that lack at most one crate, latest first. The last is the empty one.
    nearly_met: Vec<StepProgress>,
    occupied: SquareSet,
    /// The hotspots that a crate on each square would add, once it is `counted`.
    hotspots_at: PerSquare<u16>,
    counted: SquareSet,
}

impl<'a> Evaluator<'a> {
    pub async fn new(distances: &'a DistanceTable<'a>, strategy: Strategy) -> Self {
        let level = distances.level;
        let mut nearest = level.per_square(0);
        for_each(level.squares(), 256, |square| {
            let sides = (0..4).filter(|&side| level.next[square][side] != WALL);
            nearest[square] = sides
                .flat_map(|side| distances.from(square, side))
                .copied()
                .min()
                .unwrap_or(UNREACHABLE);
        })
        .await;
        let wants_hotspots =
            level.area() <= MAX_HOTSPOT_AREA && !matches!(strategy, Strategy::Clear(_));
        Self {
            distances,
            strategy,
            nearest,
            hotspot_pairs: if wants_hotspots {
                hotspot_pairs(distances).await
            } else {
                Vec::new()
            },
            crates: Vec::new(),
            here: Evaluation::default(),
            nearly_met: Vec::new(),
            occupied: SquareSet::new(level),
            hotspots_at: level.per_square(0),
            counted: SquareSet::new(level),
        }
    }

    /// Where a crate that is moved from `from` leaves the board: some of the targets that it can get to,
    /// and on which no crate begins.
    pub fn exits(&self, from: Square) -> Vec<Square> {
        let DistanceTable {
            level,
            sources,
            targets,
            ..
        } = *self.distances;
        let Strategy::Clear(exits) = self.strategy else {
            return Vec::new();
        };
        let least = |index: usize| {
            (0..4)
                .filter(|&side| level.next[from][side] != WALL)
                .map(|side| self.distances.from(from, side)[index])
                .min()
                .unwrap_or(UNREACHABLE)
        };
        let mut starts: Vec<(u16, Square)> = (0..targets.len())
            .map(|index| (least(index), targets[index]))
            .filter(|&(distance, square)| {
                distance != UNREACHABLE && sources.binary_search(&square).is_err()
            })
            .collect();
        starts.sort_unstable();
        let first = match exits {
            Exits::All => 0,
            Exits::FartherHalf => starts.len() / 2,
            Exits::Farthest => starts.len().saturating_sub(1),
        };
        starts[first..].iter().map(|&(_, square)| square).collect()
    }

    /// Evaluates the position with these crates, and makes it the one that [`Self::evaluate_after`]
    /// starts from.
    pub fn evaluate(&mut self, crates: &[Square]) -> Evaluation {
        self.crates.clear();
        self.crates.extend_from_slice(crates);
        self.counted.clear();
        self.occupied.clear();
        for &square in crates {
            self.occupied.insert(square);
        }
        let mut here = Evaluation {
            hotspots: (crates
                .iter()
                .map(|&square| u32::from(self.hotspots_at(square)))
                .sum::<u32>()
                / 2) as u16,
            ..Evaluation::default()
        };
        match &self.strategy {
            Strategy::Targets => {
                here.unpacked = crates
                    .iter()
                    .filter(|&&square| !self.distances.is_target[square])
                    .count() as u16;
                here.distance = crates
                    .iter()
                    .map(|&square| u32::from(self.nearest[square]))
                    .sum();
            }
            Strategy::Clear(_) => {
                here.unpacked = crates.len() as u16;
                here.out_of_plan = crates
                    .iter()
                    .filter(|square| self.distances.sources.binary_search(square).is_ok())
                    .count() as u16;
            }
            Strategy::Packing(plan) => {
                self.nearly_met.clear();
                for (index, step) in plan.steps.iter().enumerate().rev() {
                    let mut missing = step
                        .squares
                        .iter()
                        .filter(|&&square| !self.occupied.contains(square));
                    if let (first, None) = (missing.next(), missing.next()) {
                        let count = |counts: &dyn Fn(Square) -> bool| {
                            crates.iter().filter(|&&square| counts(square)).count() as u16
                        };
                        self.nearly_met.push(StepProgress {
                            step: index,
                            missing: first.copied().unwrap_or(WALL),
                            cut_off: count(&|square| step.cuts_off[square]),
                            out_of_plan: count(&|square| {
                                plan.out_of_plan[square] && !step.holds[square]
                            }),
                        });
                    }
                }
                self.here = here;
                return self.evaluate_after(WALL, WALL, 0);
            }
        }
        self.here = here;
        here
    }

    /// The evaluation once the crate on `from` has gone `length` squares to `to`, which is [`WALL`]
    /// if it left.
    pub fn evaluate_after(&mut self, from: Square, to: Square, length: u16) -> Evaluation {
        let mut evaluation = self.here;
        if from != to && !self.hotspot_pairs.is_empty() {
            evaluation.hotspots = (evaluation.hotspots.wrapping_add(self.hotspots_at(to)))
                .wrapping_sub(self.hotspots_at(from) + self.hotspots_between(from, to));
        }
        let DistanceTable {
            sources, is_target, ..
        } = self.distances;
        match &self.strategy {
            Strategy::Targets => {
                evaluation.unpacked =
                    evaluation.unpacked + u16::from(is_target[from]) - u16::from(is_target[to]);
                evaluation.distance = evaluation.distance + u32::from(self.nearest[to])
                    - u32::from(self.nearest[from]);
            }
            Strategy::Clear(_) => {
                let is_goal = |square| u16::from(sources.binary_search(&square).is_ok());
                evaluation.unpacked -= u16::from(to == WALL);
                evaluation.out_of_plan = evaluation.out_of_plan + is_goal(to) - is_goal(from);
                evaluation.distance = if to == WALL {
                    length
                } else {
                    u16::MAX - length
                }
                .into();
            }
            Strategy::Packing(plan) => {
                let is_met = |now: &&StepProgress| {
                    let PackingStep {
                        holds, cuts_off, ..
                    } = &plan.steps[now.step];
                    (now.missing == WALL || now.missing == to)
                        && (from == to || !holds[from])
                        && now.cut_off + u16::from(cuts_off[to]) == u16::from(cuts_off[from])
                };
                let met = self
                    .nearly_met
                    .iter()
                    .find(is_met)
                    .or(self.nearly_met.last());
                let met = met.copied().unwrap_or_default();
                let out_of_plan = |square| {
                    u16::from(plan.out_of_plan[square] && !plan.steps[met.step].holds[square])
                };
                evaluation.unpacked = (plan.steps.len() - 1 - met.step) as u16;
                evaluation.out_of_plan = met.out_of_plan + out_of_plan(to) - out_of_plan(from);
                evaluation.distance = length.into();
            }
        }
        evaluation
    }

    fn hotspots_between(&self, first: Square, second: Square) -> u16 {
        let index = usize::from(first) * (self.distances.level.area() + 1) + usize::from(second);
        self.hotspot_pairs
            .get(index)
            .map_or(0, |&count| count.into())
    }

    fn hotspots_at(&mut self, square: Square) -> u16 {
        if self.counted.insert(square) {
            self.hotspots_at[square] = self
                .crates
                .iter()
                .map(|&other| self.hotspots_between(square, other))
                .sum();
        }
        self.hotspots_at[square]
    }
}

/// A crate off target bars another's way if, were it a wall, that one could get to no target.
async fn hotspot_pairs(distances: &DistanceTable<'_>) -> Vec<u8> {
    let level = distances.level;
    let stride = level.area() + 1;
    let mut hotspot_pairs = vec![0; stride * stride];
    let candidates = || {
        level
            .squares()
            .filter(|&square| distances.live[square] && !distances.is_target[square])
    };
    for_each(Vec::from_iter(candidates()).into_iter(), 32, |wall| {
        let served = live_squares(level, distances.kind, &[wall], distances.targets);
        for barred in candidates().filter(|&square| square != wall && !served[square]) {
            hotspot_pairs[usize::from(wall) * stride + usize::from(barred)] += 1;
            hotspot_pairs[usize::from(barred) * stride + usize::from(wall)] += 1;
        }
    })
    .await;
    hotspot_pairs
}

/// The squares from which a lone crate can be moved to one of `ends`, with `walls` added to the
/// level.
pub fn live_squares(
    level: &CompactLevel,
    kind: MoveKind,
    walls: &[Square],
    ends: &[Square],
) -> PerSquare<bool> {
    let mut blocked = level.flags(walls);
    blocked[WALL] = true;
    let mut queue: Vec<Square> = ends
        .iter()
        .copied()
        .filter(|&square| !blocked[square])
        .collect();
    let mut live = level.flags(&queue);
    while let Some(square) = queue.pop() {
        for heading in 0..4 {
            let [to, other] = level.squares_needed(kind.reversed(), square, heading);
            if !blocked[to] && !blocked[other] && !std::mem::replace(&mut live[to], true) {
                queue.push(to);
            }
        }
    }
    live
}
