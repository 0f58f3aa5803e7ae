//! A* (Hart, Nilsson and Raphael, 1968) over flat arrays, for ground with costs.
//!
//! Jump point search relies on all ground costing the same, so here every tile is expanded in turn.
//! The eight neighbours are read from a bitboard and tested together.

use std::task::Poll;

use super::{
    bitboards::{Bitboards, set_bits},
    length::COST_PER_LENGTH,
    open_list::OpenList,
};
use crate::{
    nav::{Cost, Direction, Grid, GroundCost, Moves, Route, Tile, search::Watcher},
    platform::task::{checkpoint, collect, for_each},
};

/// How many tiles are taken from the open list between checkpoints.
const BATCH: usize = 1024;

/// The index that each step from `from` leads to and its cost, in the order of [`Direction::ALL`], and a
/// bit for each step that is allowed and passes `test`. Testing all eight takes no branches, and few pass.
#[inline(always)]
pub fn improving_steps(
    grid: &Grid,
    boards: &Bitboards,
    from: Tile,
    index: usize,
    test: impl Fn(usize, Cost) -> bool,
) -> (u64, [(usize, Cost); 8]) {
    let [rows, _] = &boards.straight;
    let left = rows.in_rows(from) - 1;
    let [above, middle, below] =
        [left - rows.stride, left, left + rows.stride].map(|at| rows.bits.word_from(at));
    // A bit for each direction, in the order of `Direction::ALL`.
    let straight = above >> 1 & 1 | middle >> 1 & 2 | below << 1 & 4 | middle << 3 & 8;
    let diagonal = above >> 2 & 1 | below >> 1 & 2 | below << 2 & 4 | above << 3 & 8;
    let diagonal = match boards.moves {
        Moves::FourWay => 0,
        Moves::EightWay => diagonal & straight & (straight >> 1 | straight << 3),
        _ => diagonal,
    };
    let costs = grid.costs();
    let ground = |index: usize| costs.map_or(GroundCost::PLAIN, |costs| costs[index]);
    let here = ground(index);
    let allowed = straight | diagonal << 4;
    let (mut passed, mut steps) = (0, [(0, Cost::ZERO); 8]);
    for (heading, direction) in Direction::ALL.into_iter().enumerate() {
        let (x, y) = direction.offset();
        // A step that is not allowed stays where it is, and so within the grid.
        let offset = (y * grid.width() as i32 + x) * (allowed >> heading & 1) as i32;
        let next = index.wrapping_add_signed(offset as isize);
        let cost = Cost::step(here, ground(next), direction.is_diagonal());
        passed |= u64::from(test(next, cost)) << heading;
        steps[heading] = (next, cost);
    }
    (passed & allowed, steps)
}

/// A flag in `arrivals`, beside the direction of the last step: the tile is on the open list.
const IS_OPEN: u8 = 8;

/// The search's working memory. The system hands over zeroed pages only as they are touched.
#[derive(Debug, Default)]
pub struct TileAStar {
    /// For each tile, g with its bits inverted, so that zero is "not reached".
    inverted_g: Vec<u64>,
    arrivals: Vec<u8>,
    touched: Vec<u32>,
    /// Its buckets span about a sixteenth of a step.
    open: OpenList<{ Cost::ONE.0.ilog2() - 4 }>,
}

impl TileAStar {
    /// How many tiles the last search looked at.
    pub fn visited(&self) -> usize {
        self.touched.len()
    }

    /// A cheapest route. `heuristic` takes a tile and its index, and must be admissible. It need
    /// not be consistent: a tile that is reached more cheaply is reopened.
    pub async fn route(
        &mut self,
        grid: &Grid,
        boards: &Bitboards,
        from: Tile,
        to: Tile,
        heuristic: impl Fn(Tile, usize) -> Cost,
        watcher: &mut Watcher,
    ) -> Option<Route> {
        let start = grid.index(from)?;
        self.reset(grid, start).await;
        watcher.opened(from, None, Cost::ZERO, heuristic(from, start));
        loop {
            match self.expand_batch(grid, boards, to, &heuristic, watcher) {
                Poll::Pending => checkpoint().await,
                Poll::Ready(cost) => {
                    let cost = cost?;
                    return Some(Route::with_cost(
                        self.reconstruct(grid, from, to).await,
                        cost,
                    ));
                }
            }
        }
    }

    /// Once the search is over, the cost to `to` if it was reached.
    fn expand_batch(
        &mut self,
        grid: &Grid,
        boards: &Bitboards,
        to: Tile,
        heuristic: &impl Fn(Tile, usize) -> Cost,
        watcher: &mut Watcher,
    ) -> Poll<Option<Cost>> {
        for _ in 0..BATCH {
            let Some(index) = self.open.pop().map(|id| id as usize) else {
                return Poll::Ready(None);
            };
            if self.arrivals[index] & IS_OPEN == 0 {
                continue;
            }
            self.arrivals[index] &= !IS_OPEN;
            let (tile, here) = (grid.tile_at(index), !self.inverted_g[index]);
            watcher.expanded(tile);
            if tile == to {
                return Poll::Ready(Some(Cost(here)));
            }
            let improves = |next: usize, step: Cost| here + step.0 < !self.inverted_g[next];
            let (improved, steps) = improving_steps(grid, boards, tile, index, improves);
            for heading in set_bits(improved) {
                let (next, (index, step)) = (tile.step(Direction::ALL[heading]), steps[heading]);
                if self.inverted_g[index] == 0 {
                    self.touched.push(index as u32);
                }
                let (g, h) = (here + step.0, heuristic(next, index));
                self.inverted_g[index] = !g;
                self.arrivals[index] = heading as u8 | IS_OPEN;
                watcher.opened(next, Some(tile), Cost(g), h);
                self.open.push(g + h.0, h.0 / COST_PER_LENGTH, index as u32);
            }
        }
        Poll::Pending
    }

    async fn reset(&mut self, grid: &Grid, start: usize) {
        let forget = |index: u32| self.inverted_g[index as usize] = 0;
        for_each(self.touched.drain(..), 32_768, forget).await;
        if self.inverted_g.len() != grid.area() {
            self.inverted_g = vec![0; grid.area()];
            self.arrivals = vec![0; grid.area()];
        }
        self.inverted_g[start] = !0;
        self.arrivals[start] = IS_OPEN;
        self.touched.push(start as u32);
        self.open.clear();
        self.open.push(0, 0, start as u32);
    }

    async fn reconstruct(&self, grid: &Grid, from: Tile, to: Tile) -> Vec<Tile> {
        let back = std::iter::successors(Some(to), |&tile| {
            let heading = self.arrivals[grid.index(tile).filter(|_| tile != from)?] & !IS_OPEN;
            let (x, y) = Direction::ALL[usize::from(heading)].offset();
            Some(Tile::new(tile.x - x, tile.y - y))
        });
        let mut tiles = collect(back, 16_384).await;
        tiles.reverse();
        tiles
    }
}
