//! The heuristic that needs no tables: the cost of a route if there were no walls.

use super::length::distance;
use crate::nav::{Cost, Grid, Moves, Tile};

pub struct OpenGround {
    moves: Moves,
    /// What the cheapest ground costs for a length of one.
    per_length: u64,
    goal: Tile,
    /// Where each link that would bring the goal nearer begins, and the cost from there.
    links: Vec<(Tile, Cost)>,
}

impl OpenGround {
    pub fn new(grid: &Grid, goal: Tile) -> Self {
        let mut heuristic = Self {
            moves: grid.moves(),
            per_length: 2 * u64::from(grid.least_cost().0),
            goal,
            links: Vec::new(),
        };
        // Dijkstra's search back from the goal, over the links.
        let usable = (grid.links().iter())
            .filter(|link| grid.index(link.from).is_some() && grid.is_open(link.to));
        let mut open =
            Vec::from_iter(usable.map(|link| (link.cost() + heuristic.walk(link.to, goal), link)));
        while let Some(best) = (0..open.len()).min_by_key(|&index| open[index].0) {
            let (cost, taken) = open.swap_remove(best);
            if cost < heuristic.estimate(taken.from) {
                heuristic.links.push((taken.from, cost));
                for (known, link) in &mut open {
                    *known = (link.cost() + heuristic.walk(link.to, taken.from) + cost).min(*known);
                }
            }
        }
        heuristic
    }

    #[inline]
    fn walk(&self, from: Tile, to: Tile) -> Cost {
        Cost(distance(self.moves, from, to) * self.per_length)
    }

    #[inline]
    pub fn estimate(&self, tile: Tile) -> Cost {
        let by_links = (self.links.iter()).map(|&(pad, onward)| self.walk(tile, pad) + onward);
        by_links.fold(self.walk(tile, self.goal), Cost::min)
    }
}
