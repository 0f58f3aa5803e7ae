//! A grid with its bitboards: what straight runs over it cost, and paths built from them.

use super::bitboards::Bitboards;
use crate::nav::{
    Cost, Grid, GroundCost, Tile,
    straighten::{StraightRun, Straightener},
};

#[derive(Clone, Copy)]
pub struct MapView<'a> {
    pub grid: &'a Grid,
    pub boards: &'a Bitboards,
}

impl MapView<'_> {
    /// What `runs` cost from `from`, walls aside. They stay within the grid.
    #[inline]
    pub fn cost_along(self, mut from: Tile, runs: &[StraightRun]) -> Cost {
        let (mut total, width) = (Cost::ZERO, self.grid.width() as i32);
        for run in runs {
            let (x, y) = run.step;
            // A step costs the mean of its two tiles, so all but the ends count twice.
            let halves = match self.grid.costs() {
                Some(costs) => {
                    let (first, stride) = (from.y * width + from.x, y * width + x);
                    let at = |taken| u64::from(costs[(first + taken * stride) as usize].0);
                    2 * (0..=run.count).map(at).sum::<u64>() - at(0) - at(run.count)
                }
                None => 2 * u64::from(GroundCost::PLAIN.0) * run.count as u64,
            };
            total += Cost::of_half_steps(halves, x != 0 && y != 0);
            from = run.end(from);
        }
        total
    }

    /// Adds runs to `path`, removing the needless zigzags that they make.
    #[inline]
    pub fn extend(self, path: &mut Straightener, runs: impl IntoIterator<Item = StraightRun>) {
        let can_swap = |from, first, second| {
            self.boards.allows_all(from, &[second, first])
                && (!self.grid.has_costs()
                    || self.cost_along(from, &[second, first])
                        == self.cost_along(from, &[first, second]))
        };
        for run in runs {
            path.push(run, &can_swap);
        }
    }

    /// [`Self::extend`] for runs that have no needless zigzag among themselves, so that only those
    /// near the join need checking.
    #[inline]
    pub fn append(self, path: &mut Straightener, mut runs: impl Iterator<Item = StraightRun>) {
        let mut before = None;
        for run in runs.by_ref() {
            self.extend(path, [run]);
            if before.is_some_and(|before| path.runs().ends_with(&[before, run])) {
                break;
            }
            before = Some(run);
        }
        runs.for_each(|run| path.push_unchecked(run));
    }
}
