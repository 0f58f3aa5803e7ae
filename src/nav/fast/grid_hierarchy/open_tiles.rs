//! The graph of a grid's open tiles. Where ground has costs, a cheapest route may bend on any of them.

use crate::{
    nav::{Cost, Grid, GroundCost, Tile, hierarchy::GraphArc},
    platform::task::{collect, for_each},
};

/// For each [`Grid::index`], how many open tiles come before it, if it is open.
#[derive(Debug)]
pub struct OpenTiles(Vec<u32>);

const BLOCKED: u32 = u32::MAX;

impl OpenTiles {
    /// With the tiles themselves, in order. `None` if there are more than `limit`.
    pub async fn new(grid: &Grid, limit: u32) -> Option<(Self, Vec<Tile>)> {
        let mut tiles = Vec::new();
        let numbers = grid.tiles().map_while(|tile| {
            if !grid.is_open(tile) {
                return Some(BLOCKED);
            }
            tiles.push(tile);
            Some(tiles.len() as u32 - 1).filter(|&number| number < limit)
        });
        let numbers = collect(numbers, 32_768).await;
        (numbers.len() == grid.area()).then_some((Self(numbers), tiles))
    }

    #[inline]
    pub fn number(&self, index: usize) -> Option<u32> {
        Some(self.0[index]).filter(|&number| number != BLOCKED)
    }

    /// The steps from each of `tiles`, and the cost that a length of one stands for: the greatest that
    /// divides every ground's. `None` if that is so small that a walk across the map would overflow.
    pub async fn graph(&self, grid: &Grid, tiles: &[Tile]) -> Option<(Vec<Vec<GraphArc>>, u64)> {
        let (mut unit, mut highest) = (2 * GroundCost::PLAIN.0, GroundCost::PLAIN);
        let first = tiles.first().map_or(0, |&tile| grid.cost(tile).0);
        // A step's cost is a multiple of the sum of two grounds'.
        for_each(tiles.iter(), 16_384, |&tile| {
            unit = gcd(grid.cost(tile).0 + first, unit);
            highest = highest.max(grid.cost(tile));
        })
        .await;
        let across = Cost::plain(grid.width() + grid.height(), 0);
        let longest = across.max(Cost::step(highest, highest, true));
        u32::try_from(longest.0 / u64::from(unit)).ok()?;

        let arcs = tiles.iter().map(|&tile| {
            let mut arcs = Vec::with_capacity(grid.moves().directions().len());
            arcs.extend(grid.moves().directions().iter().filter_map(|&direction| {
                let length = grid.step_cost(tile, direction)?.0 / u64::from(unit);
                let to = self.0[grid.index(tile.step(direction))?];
                Some(GraphArc::original(to, length as u32))
            }));
            arcs
        });
        Some((collect(arcs, 2048).await, unit.into()))
    }
}

fn gcd(one: u32, other: u32) -> u32 {
    match other {
        0 => one,
        _ => gcd(other, one % other),
    }
}
