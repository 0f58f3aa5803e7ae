//! Removes needless zigzags from a grid route without changing its cost.
//!
//! A route is a series of straight runs. A zigzag is three runs of which the first and last go the
//! same way. It is needless if the middle run can change places with one of the others at no cost,
//! which leaves two runs. The method is Footfall's own.

use super::{Cost, Direction, Grid, Moves, Route, Tile, space::Offset};
use crate::platform::task::{Pacer, for_each};

/// Some steps in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StraightRun {
    pub step: Offset,
    pub count: i32,
}

impl StraightRun {
    /// From `from` to `to`, which share a row, a column or a diagonal.
    #[inline]
    pub fn between(from: Tile, to: Tile) -> Self {
        let (x, y) = (to.x - from.x, to.y - from.y);
        Self {
            step: (x.signum(), y.signum()),
            count: x.abs().max(y.abs()),
        }
    }

    /// The canonical path between two tiles: of all the cheapest paths over open ground, the one
    /// that takes its diagonal steps first or, with four-way moves, its horizontal steps first.
    /// Either run may have no steps.
    #[inline]
    pub fn canonical(moves: Moves, from: Tile, to: Tile) -> [Self; 2] {
        let (x, y) = (to.x - from.x, to.y - from.y);
        let first = match moves {
            Moves::FourWay => Self {
                step: (x.signum(), 0),
                count: x.abs(),
            },
            _ => Self {
                step: (x.signum(), y.signum()),
                count: x.abs().min(y.abs()),
            },
        };
        [first, Self::between(first.end(from), to)]
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::from_signs(self.step.0, self.step.1)
    }

    /// Where it ends if it begins at `from`.
    #[inline]
    pub fn end(self, from: Tile) -> Tile {
        Tile::new(
            from.x + self.step.0 * self.count,
            from.y + self.step.1 * self.count,
        )
    }

    #[inline]
    pub fn start(self, end: Tile) -> Tile {
        let count = -self.count;
        Self { count, ..self }.end(end)
    }
}

/// Builds a path run by run, removing each needless zigzag as it appears.
#[derive(Debug, Default)]
pub(super) struct Straightener {
    /// The corners of each part that ended with a jump.
    before_jumps: Vec<Vec<Tile>>,
    end: Tile,
    /// Those since the last jump.
    runs: Vec<StraightRun>,
    /// Runs taken off to be put back in another order, the next one last.
    pending: Vec<StraightRun>,
}

impl Straightener {
    /// Begins again at `start`.
    pub fn restart(&mut self, start: Tile) {
        self.end = start;
        self.runs.clear();
        self.before_jumps.clear();
    }

    pub fn jump_to(&mut self, landing: Tile) {
        self.before_jumps.push(self.corners());
        self.runs.clear();
        self.end = landing;
    }

    #[inline]
    pub fn end(&self) -> Tile {
        self.end
    }

    #[inline]
    pub fn runs(&self) -> &[StraightRun] {
        &self.runs
    }

    /// Adds a run. `can_swap(from, first, second)` says whether two runs that follow one another
    /// from `from` can be walked in the other order at no cost.
    #[inline]
    pub fn push(
        &mut self,
        run: StraightRun,
        can_swap: &impl Fn(Tile, StraightRun, StraightRun) -> bool,
    ) {
        let mut next = (run.count > 0).then_some(run);
        // Each swap leaves one run fewer, so the work is linear in the number of runs.
        while let Some(run) = next {
            self.end = run.end(self.end);
            match self.runs.last_mut() {
                Some(last) if last.step == run.step => last.count += run.count,
                _ => self.runs.push(run),
            }
            if let [.., first, middle, last] = self.runs[..]
                && first.step == last.step
            {
                let bend = middle.start(last.start(self.end));
                let start = first.start(bend);
                let count = first.count + last.count;
                let joined = StraightRun { count, ..first };
                let backwards = if can_swap(start, first, middle) {
                    Some([joined, middle])
                } else {
                    can_swap(bend, middle, last).then_some([middle, joined])
                };
                if let Some(runs) = backwards {
                    self.runs.truncate(self.runs.len() - 3);
                    self.end = start;
                    self.pending.extend(runs);
                }
            }
            next = self.pending.pop();
        }
    }

    /// Adds a run that is known to turn, and to make no needless zigzag.
    #[inline]
    pub fn push_unchecked(&mut self, run: StraightRun) {
        self.end = run.end(self.end);
        self.runs.push(run);
    }

    /// The start or the last landing, each tile where it has turned since, and the end.
    fn corners(&self) -> Vec<Tile> {
        let mut corners = vec![self.end; self.runs.len() + 1];
        for (index, run) in self.runs.iter().enumerate().rev() {
            corners[index] = run.start(corners[index + 1]);
        }
        corners
    }

    /// The whole of it, which costs `cost`.
    pub async fn route(&mut self, cost: Cost) -> Route {
        let last = self.corners();
        if self.before_jumps.is_empty() {
            return Route::by_corners(last, cost);
        }
        let mut tiles = Vec::new();
        for corners in std::mem::take(&mut self.before_jumps)
            .into_iter()
            .chain([last])
        {
            tiles.push(corners[0]);
            for_each(corners.windows(2), 64, |pair| {
                let run = StraightRun::between(pair[0], pair[1]);
                tiles
                    .extend((1..=run.count).map(|count| StraightRun { count, ..run }.end(pair[0])));
            })
            .await;
        }
        Route::with_cost(tiles, cost)
    }
}

/// `route`, which is a cheapest one, without its needless zigzags. Works on any grid.
pub(super) async fn straighten(grid: &Grid, route: &Route) -> Route {
    let can_swap = |from, first, second| {
        cost_of(grid, from, [second, first])
            .is_some_and(|swapped| Some(swapped) == cost_of(grid, from, [first, second]))
    };
    let mut path = Straightener::default();
    let (mut current, mut pacer) = (None::<StraightRun>, Pacer::every(64));
    path.restart(route.start());
    for (from, to) in route.hops() {
        let step = StraightRun::between(from, to);
        if grid.jumps(from).any(|(landing, _)| landing == to) {
            current.take().inspect(|&run| path.push(run, &can_swap));
            path.jump_to(to);
        } else if let Some(run) = current.as_mut().filter(|run| run.step == step.step) {
            run.count += 1;
        } else if let Some(run) = current.replace(step) {
            path.push(run, &can_swap);
        }
        pacer.tick().await;
    }
    current.inspect(|&run| path.push(run, &can_swap));
    path.route(route.cost()).await
}

/// What it costs to walk `runs` from `from`, if they can be walked.
fn cost_of(grid: &Grid, mut from: Tile, runs: [StraightRun; 2]) -> Option<Cost> {
    let mut cost = Cost::ZERO;
    for run in runs {
        let direction = run.direction()?;
        for _ in 0..run.count {
            cost += grid.step_cost(from, direction)?;
            from = from.step(direction);
        }
    }
    Some(cost)
}
