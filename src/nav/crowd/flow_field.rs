//! Flow field: the cost from every tile to one goal, which any number of walkers can descend.
//!
//! It is Dijkstra's search outward from the goal. The search is resumable, and goes only as far as
//! anyone has asked, as in Reverse Resumable A* (Silver, 2005). Only costs are stored; a walker
//! finds its direction by comparing its neighbours.

use std::collections::VecDeque;

use crate::nav::collections::SparseTiles;
use crate::nav::{Cost, Direction, Grid, Route, Tile};

const UNSEEN: Cost = Cost(u64::MAX);

/// The open list is a bucket queue (Dial, 1969) with buckets as wide as the cheapest step, so
/// the order within a bucket does not matter.
#[derive(Debug)]
pub struct FlowField {
    costs: SparseTiles<Cost>,
    /// The bucket being expanded, whose costs are final, and those after it.
    buckets: VecDeque<Vec<Tile>>,
    /// Where the bucket being expanded ends.
    limit: Cost,
    bucket_width: Cost,
    expanded: usize,
    /// For each finished bucket that has tiles: how many tiles cost less than its limit, and that
    /// limit.
    running_totals: Vec<(usize, Cost)>,
}

/// Why a field has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCost {
    /// The work allowed ran out.
    OutOfWork,
    /// The goal cannot be reached from there.
    Unreachable,
}

impl FlowField {
    /// `goal` is open.
    pub fn new(grid: &Grid, goal: Tile) -> Self {
        let bucket_width = Cost::ONE.over(grid.least_cost());
        let mut costs = SparseTiles::new(UNSEEN);
        *costs.at_mut(goal) = Cost::ZERO;
        Self {
            costs,
            buckets: VecDeque::from([vec![goal]]),
            limit: bucket_width,
            bucket_width,
            expanded: 0,
            running_totals: Vec::new(),
        }
    }

    /// The cost from `tile`, if the search has come so far. Every cheaper tile is then known too.
    #[inline]
    pub fn cost(&self, tile: Tile) -> Option<Cost> {
        Some(*self.costs.at(tile)).filter(|&cost| cost < self.limit)
    }

    /// How many tiles the search has expanded.
    pub fn size(&self) -> usize {
        self.expanded
    }

    /// Whether opening or blocking `tile` could change what has been found.
    pub fn depends_on(&self, grid: &Grid, tile: Tile) -> bool {
        let beside = Direction::ALL.map(|direction| tile.step(direction));
        !grid.links().is_empty()
            || (beside.into_iter().chain([tile])).any(|near| *self.costs.at(near) != UNSEEN)
    }

    /// Searches on until the cost from `tile` is known, taking one off `work` for each tile. From a
    /// blocked tile it is the cost by way of the first neighbour found.
    pub fn expand_to(&mut self, grid: &Grid, tile: Tile, work: &mut i64) -> Result<Cost, NoCost> {
        loop {
            let known = if grid.is_open(tile) {
                self.cost(tile)
            } else {
                let by = |(next, step)| Some(self.cost(next)? + step);
                grid.steps(tile).filter_map(by).min()
            };
            match known {
                Some(cost) => return Ok(cost),
                None => self.expand_bucket(grid, work)?,
            }
        }
    }

    /// A cost that at least `count` tiles are under, or every tile if there are not so many.
    pub fn cost_enclosing(&mut self, grid: &Grid, count: usize, work: &mut i64) -> Option<Cost> {
        while self.running_totals.last().is_none_or(|last| last.0 < count) {
            match self.expand_bucket(grid, work) {
                Ok(()) => {}
                Err(NoCost::OutOfWork) => return None,
                Err(NoCost::Unreachable) => return Some(self.limit),
            }
        }
        Some(self.running_totals[self.running_totals.partition_point(|total| total.0 < count)].1)
    }

    fn expand_bucket(&mut self, grid: &Grid, work: &mut i64) -> Result<(), NoCost> {
        let width = self.bucket_width;
        // Dividing by a constant is several times quicker.
        let bucket_of = |cost: Cost| match width {
            Cost::ONE => cost.0 / Cost::ONE.0,
            _ => cost.0 / width.0,
        };
        let bucket = bucket_of(self.limit) - 1;
        while !self.buckets.front().ok_or(NoCost::Unreachable)?.is_empty() {
            if *work <= 0 {
                return Err(NoCost::OutOfWork);
            }
            let Some(tile) = self.buckets[0].pop() else {
                break;
            };
            let cost = *self.costs.at(tile);
            // It was reached again more cheaply, and expanded in an earlier bucket.
            if bucket_of(cost) != bucket {
                continue;
            }
            (*work, self.expanded) = (*work - 1, self.expanded + 1);
            // Between open tiles a step costs the same both ways; a jump goes one way.
            let walks = (grid.moves().directions().iter()).filter_map(|&direction| {
                Some((tile.step(direction), grid.step_cost(tile, direction)?))
            });
            let jumps = (grid.links().iter())
                .filter(|link| link.to == tile && grid.is_open(link.from))
                .map(|link| (link.from, link.cost()));
            for (before, step) in walks.chain(jumps) {
                let (known, found) = (self.costs.at_mut(before), cost + step);
                if found < *known && bucket_of(std::mem::replace(known, found)) != bucket_of(found)
                {
                    let ahead = (bucket_of(found) - bucket) as usize;
                    if self.buckets.len() <= ahead {
                        self.buckets.resize_with(ahead + 1, Vec::new);
                    }
                    self.buckets[ahead].push(before);
                }
            }
        }
        if self
            .running_totals
            .last()
            .is_none_or(|last| last.0 < self.expanded)
        {
            self.running_totals.push((self.expanded, self.limit));
        }
        self.buckets.pop_front();
        self.limit += width;
        Ok(())
    }

    /// A cheapest route from `from`, which is open and has been reached. It keeps its heading while it can.
    pub fn route(&self, grid: &Grid, from: Tile) -> Option<Route> {
        let whole = self.cost(from)?;
        let (mut tiles, mut at, mut left, mut heading) = (vec![from], from, whole, None);
        while left > Cost::ZERO {
            let onward = |(next, step): (Tile, Cost)| {
                let cost = self.cost(next).filter(|&cost| cost + step == left)?;
                Some((next, cost))
            };
            let ahead = heading
                .and_then(|direction| onward((at.step(direction), grid.step_cost(at, direction)?)));
            let next = match ahead {
                Some(next) => next,
                None => {
                    let next = grid.steps(at).find_map(onward)?;
                    heading = at.direction_to(next.0);
                    next
                }
            };
            (at, left) = next;
            tiles.push(at);
        }
        Some(Route::with_cost(tiles, whole))
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::nav::testing::{dijkstra, random_tile, varied_grid};

    #[test]
    fn a_field_agrees_with_dijkstra_however_its_work_is_cut_up() {
        for seed in 0..300 {
            let mut random = Rand32::new(seed);
            let mut grid = varied_grid(&mut random);
            let goal = random_tile(&mut random, &grid);
            grid.set_open(goal, true);
            let mut field = FlowField::new(&grid, goal);
            for _ in 0..6 {
                let from = random_tile(&mut random, &grid);
                if !grid.is_open(from) {
                    continue;
                }
                let found = std::iter::repeat_with(|| field.expand_to(&grid, from, &mut 3))
                    .find(|found| *found != Err(NoCost::OutOfWork))
                    .and_then(Result::ok);
                assert_eq!(found, dijkstra(&grid, from).get(&goal).copied(), "{seed}");
                if let Some(route) = found.map(|_| field.route(&grid, from).unwrap()) {
                    let walked = Route::along(&grid, route.tiles().collect()).unwrap();
                    assert_eq!((walked.end(), Some(walked.cost())), (goal, found));
                }
            }
        }
    }
}
