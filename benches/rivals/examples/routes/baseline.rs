//! The searches that Footfall is measured against.

use footfall::nav::{Grid, Moves, Tile};

/// A straight step and a diagonal one, over ground of cost one half.
const STRAIGHT: u64 = 2378;
const DIAGONAL: u64 = 3363;
const STEPS: [(i32, i32); 8] = [
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, 0),
    (1, -1),
    (1, 1),
    (-1, 1),
    (-1, -1),
];

/// `pathfinding::astar` with the octile or Manhattan estimate, integer costs and a flat array.
pub struct AStar {
    width: i32,
    /// The whole-number cost of each tile, or zero for a wall, inside a border of walls.
    ground: Vec<u8>,
    diagonals: bool,
    /// Where each link begins, and where it lands. Each costs a step.
    links: Vec<[Tile; 2]>,
}

impl AStar {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let tiles = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Tile::new(x, y)));
        let ground =
            tiles.map(|tile| u8::from(grid.is_open(tile)) * grid.cost(tile).as_f64() as u8);
        Self {
            width: width + 2,
            ground: ground.collect(),
            diagonals: grid.moves() != Moves::FourWay,
            links: Vec::from_iter(grid.links().iter().map(|link| [link.from, link.to])),
        }
    }

    /// The cost of the route that it finds.
    pub fn cost(&self, [from, to]: [Tile; 2]) -> Option<f64> {
        let ground =
            |x: i32, y: i32| u64::from(self.ground[((y + 1) * self.width + x + 1) as usize]);
        let steps = &STEPS[..if self.diagonals { 8 } else { 4 }];
        let successors = |&Tile { x, y }: &Tile| {
            let jumps = self
                .links
                .iter()
                .filter(move |[pad, _]| *pad == Tile::new(x, y));
            let walks = steps.iter().filter_map(move |&(right, down)| {
                let there = ground(x + right, y + down);
                let diagonal = right != 0 && down != 0;
                let open =
                    there > 0 && (!diagonal || ground(x + right, y) > 0 && ground(x, y + down) > 0);
                let length = if diagonal { DIAGONAL } else { STRAIGHT };
                open.then(|| {
                    (
                        Tile::new(x + right, y + down),
                        (ground(x, y) + there) * length,
                    )
                })
            });
            walks.chain(jumps.map(|&[_, landing]| (landing, 2 * STRAIGHT)))
        };
        let extra = if self.diagonals {
            DIAGONAL - STRAIGHT
        } else {
            STRAIGHT
        };
        let distance = |from: Tile, to: Tile| {
            let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            2 * (u64::from(x.max(y)) * STRAIGHT + u64::from(x.min(y)) * extra)
        };
        // A route by links walks to the nearest at least, and from the nearest at least.
        let landings = self.links.iter().map(|&[_, landing]| distance(landing, to));
        let last_walk = landings.min().unwrap_or(0);
        let estimate = |&tile: &Tile| {
            let by_links = (self.links.iter()).map(|&[pad, _]| distance(tile, pad) + last_walk);
            by_links.fold(distance(tile, to), u64::min)
        };
        let found = pathfinding::prelude::astar(&from, successors, estimate, |&tile| tile == to);
        let (_, cost) = std::hint::black_box(found)?;
        Some(cost as f64 / (2 * STRAIGHT) as f64)
    }
}

/// `grid_pathfinding` set up for `grid`, if it was built: gives the length of the route that it finds.
#[cfg(not(feature = "grid_pathfinding"))]
pub fn grid_pathfinding(_: &Grid) -> Option<fn([Tile; 2]) -> Option<f64>> {
    None
}

#[cfg(feature = "grid_pathfinding")]
pub fn grid_pathfinding(grid: &Grid) -> Option<impl Fn([Tile; 2]) -> Option<f64>> {
    use grid_util::{grid::ValueGrid, point::Point};

    let mut rival =
        grid_pathfinding::PathingGrid::new(grid.width() as usize, grid.height() as usize, true);
    for tile in grid.tiles() {
        rival.set(tile.x, tile.y, !grid.is_open(tile));
    }
    rival.initialize();
    rival.generate_components();
    Some(move |ends: [Tile; 2]| {
        let [from, to] = ends.map(|tile| Point::new(tile.x, tile.y));
        let path = rival.get_path_single_goal(from, to, false)?;
        let squared =
            |pair: &[Point]| (pair[0].x - pair[1].x).pow(2) + (pair[0].y - pair[1].y).pow(2);
        Some(
            path.windows(2)
                .map(|pair| f64::from(squared(pair)).sqrt())
                .sum(),
        )
    })
}
