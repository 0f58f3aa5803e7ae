//! Random grids, and the plain oracle that searches are held against.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use oorandom::Rand32;

use super::{Cost, Grid, GroundCost, Link, Moves, Tile};

/// A small grid whose moves, walls, costs and links all vary with the seed.
pub fn random_grid(random: &mut Rand32) -> Grid {
    let moves =
        [Moves::FourWay, Moves::EightWay, Moves::CutCorners][random.rand_range(0..3) as usize];
    let mut grid = Grid::new(random.rand_range(1..18), random.rand_range(1..18), moves);
    let (walls, costs) = (random.rand_float() * 0.4, random.rand_range(0..2) == 0);
    for tile in grid.tiles() {
        grid.set_open(tile, random.rand_float() >= walls);
        if costs && random.rand_range(0..3) == 0 {
            grid.set_cost(
                tile,
                GroundCost::new(1.0 + f64::from(random.rand_range(0..8)) / 2.0).unwrap(),
            );
        }
    }
    if random.rand_range(0..4) == 0 {
        let links = (0..3)
            .map(|_| Link::new(random_tile(random, &grid), random_tile(random, &grid)))
            .collect();
        grid.set_links(links);
    }
    grid
}

pub const HEXAGONS: [Moves; 5] = [
    Moves::HexOddRows,
    Moves::HexEvenRows,
    Moves::HexOddColumns,
    Moves::HexEvenColumns,
    Moves::HexAxial,
];

/// Like [`random_grid`], but it may have hexagons, ground quicker than plain floor, and costly links.
pub fn varied_grid(random: &mut Rand32) -> Grid {
    let squares = random_grid(random);
    let moves = HEXAGONS.get(random.rand_range(0..12) as usize);
    let mut grid = Grid::new(
        squares.width(),
        squares.height(),
        *moves.unwrap_or(&squares.moves()),
    );
    let road = GroundCost::clamped([0.1, 0.5, 0.7, 1.0][random.rand_range(0..4) as usize]);
    for tile in grid.tiles() {
        grid.set_open(tile, squares.is_open(tile));
        let is_road = squares.has_costs() && random.rand_range(0..3) == 0;
        grid.set_cost(tile, if is_road { road } else { squares.cost(tile) });
    }
    let costly = |link: &Link| link.with_cost(random.rand_range(1..9).into());
    grid.set_links(squares.links().iter().map(costly).collect());
    grid
}

pub fn random_tile(random: &mut Rand32, grid: &Grid) -> Tile {
    Tile::new(
        random.rand_range(0..grid.width()) as i32,
        random.rand_range(0..grid.height()) as i32,
    )
}

/// The cheapest cost to every tile that can be reached.
pub fn dijkstra(grid: &Grid, from: Tile) -> HashMap<Tile, Cost> {
    let mut settled = HashMap::new();
    let mut open = BinaryHeap::from([Reverse((Cost::ZERO, from))]);
    while let Some(Reverse((cost, tile))) = open.pop() {
        if *settled.entry(tile).or_insert(cost) == cost {
            for (next, step) in grid.steps(tile) {
                let entry = Reverse((cost + step, next));
                if !settled.contains_key(&next) && !open.iter().any(|waiting| *waiting == entry) {
                    open.push(entry);
                }
            }
        }
    }
    settled
}
