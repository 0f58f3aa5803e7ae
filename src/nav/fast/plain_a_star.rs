//! A* (Hart, Nilsson and Raphael, 1968) for what the other searches cannot do: links, hexagons, and
//! a goal of many tiles.
//!
//! It finds the very route that [`AStar`](crate::nav::search::AStar) does. That one runs inside the
//! `pathfinding` crate, where it cannot pause at a checkpoint.

use std::{
    cmp::{Ordering, Reverse},
    collections::BinaryHeap,
};

use crate::{
    nav::{Cost, Grid, Route, Tile, collections::SparseTiles, search::Watcher},
    platform::task::{Pacer, collect},
};

/// Ordered by the least f, then the greatest g. Its tile plays no part.
struct OpenTile {
    f: Cost,
    g: Cost,
    tile: Tile,
}

impl Ord for OpenTile {
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(self.f), self.g).cmp(&(Reverse(other.f), other.g))
    }
}

impl PartialOrd for OpenTile {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OpenTile {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OpenTile {}

/// A cheapest route from `from`, which is inside the grid, to any goal. `heuristic` must be admissible.
pub async fn route(
    grid: &Grid,
    from: Tile,
    is_goal: impl Fn(Tile) -> bool,
    heuristic: impl Fn(Tile) -> Cost,
    watcher: &mut Watcher,
) -> Option<Route> {
    // The least g that each tile has been reached with, and where from.
    let mut best = SparseTiles::new((Cost(u64::MAX), from));
    *best.at_mut(from) = (Cost::ZERO, from);
    let (f, g) = (heuristic(from), Cost::ZERO);
    watcher.opened(from, None, g, f);
    let mut open = BinaryHeap::from([OpenTile { f, g, tile: from }]);
    let mut pacer = Pacer::every(grid.expansions_per_checkpoint());
    while let Some(OpenTile { g, tile, .. }) = open.pop() {
        if g > best.at(tile).0 {
            continue;
        }
        watcher.expanded(tile);
        if is_goal(tile) {
            let parent = |&tile: &Tile| (tile != from).then(|| best.at(tile).1);
            let mut tiles = collect(std::iter::successors(Some(tile), parent), 16_384).await;
            tiles.reverse();
            return Some(Route::with_cost(tiles, g));
        }
        for (next, step) in grid.steps(tile) {
            let (known, g) = (best.at_mut(next), g + step);
            if g < known.0 {
                *known = (g, tile);
                let h = heuristic(next);
                watcher.opened(next, Some(tile), g, h);
                open.push(OpenTile {
                    f: g + h,
                    g,
                    tile: next,
                });
            }
        }
        pacer.tick().await;
    }
    None
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::{
        nav::{
            search::{AStar, Search},
            testing::{random_grid, random_tile},
        },
        platform::task::block_on,
    };

    #[test]
    fn it_breaks_ties_as_the_a_star_of_the_pathfinding_crate_does() {
        for seed in 0..1000 {
            let mut random = Rand32::new(seed);
            let grid = random_grid(&mut random);
            let [from, to] = [(); 2].map(|()| random_tile(&mut random, &grid));
            let nobody = &mut Watcher::nobody();
            let heuristic = |tile| grid.estimate(tile, to);
            let ours = block_on(route(&grid, from, |tile| tile == to, heuristic, nobody));
            assert_eq!(
                ours,
                AStar.run(&grid, from, to, nobody).route(),
                "seed {seed}"
            );
        }
    }
}
