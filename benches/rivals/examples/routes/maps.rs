//! The maps and queries, and the changes that are made to them.

use std::{collections::BTreeMap, error::Error, path::Path};

use footfall::{
    level::format::{Formats, Source, scenario},
    nav::{Direction, Grid, GroundCost, Link, Moves, Navigator, Tile},
};
use oorandom::Rand32;

pub const GAME: [&str; 5] = ["brc202d", "orz900d", "Aftershock", "Aurora", "AR0011SR"];
pub const OTHER: [&str; 4] = [
    "Berlin_0_1024",
    "maze512-32-0",
    "8room_000",
    "random512-10-0",
];
const QUERIES: usize = 200;

pub struct Map {
    pub name: &'static str,
    pub eight_way: Grid,
    pub four_way: Grid,
    /// The queries that are timed, and as many others, in no order, to run in between.
    pub queries: Vec<[Tile; 2]>,
    pub others: Vec<[Tile; 2]>,
}

impl Map {
    pub fn open(corpus: &Path, name: &'static str) -> Result<Self, Box<dyn Error>> {
        let open = |ending| Source::open(&corpus.join(format!("movingai/{name}.{ending}")));
        let levels = Formats::default().read(&open("map")?)?;
        let tiles = levels.level(1)?.tiles().ok_or("the map has no tiles")?;
        let all = scenario::queries(&open("map.scen")?)?;
        let spread = |offset: usize| {
            (0..QUERIES)
                .map(|index| all[(2 * index + offset) * all.len() / (2 * QUERIES)])
                .map(|query| [query.start.tile(), query.goal.tile()])
                .collect()
        };
        let mut others: Vec<_> = spread(1);
        let mut random = Rand32::new(1);
        others.sort_by_cached_key(|_| random.rand_u32());
        Ok(Self {
            name,
            eight_way: tiles.to_grid(Moves::EightWay),
            four_way: tiles.to_grid(Moves::FourWay),
            queries: spread(0),
            others,
        })
    }

    /// The eight-way map cut into squares, of which a third cost from 2 to 5.
    pub fn with_squares(&self) -> Grid {
        const SIDE: u32 = 8;
        let mut grid = self.eight_way.clone();
        let (across, down) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let mut random = Rand32::new(1);
        let costs: Vec<u32> = (0..across * down)
            .map(|_| random.rand_range(0..12).saturating_sub(7) + 1)
            .collect();
        for tile in grid.tiles() {
            let square = tile.y as u32 / SIDE * across + tile.x as u32 / SIDE;
            let cost = GroundCost::new(costs[square as usize].into());
            grid.set_cost(tile, cost.unwrap_or(GroundCost::PLAIN));
        }
        grid
    }

    /// The eight-way map with patches that cost 2, 3 or 5 on about two fifths of it. Their shores are
    /// contours of value noise.
    pub fn with_patches(&self) -> Grid {
        let mut grid = self.eight_way.clone();
        for tile in grid.tiles() {
            let height = 0.75 * noise(tile, 24, 1) + 0.25 * noise(tile, 9, 2);
            let costs = [(0.72, 5.0), (0.63, 3.0), (0.55, 2.0)];
            let cost = costs.into_iter().find(|&(above, _)| height > above);
            if let Some(cost) = cost.and_then(|(_, cost)| GroundCost::new(cost)) {
                grid.set_cost(tile, cost);
            }
        }
        grid
    }

    /// The eight-way map with ten pairs of teleporters, each of which leads to the other.
    pub fn with_teleporters(&self) -> Grid {
        let (mut grid, mut random) = (self.eight_way.clone(), Rand32::new(1));
        let open = Vec::from_iter(grid.tiles().filter(|&tile| grid.is_open(tile)));
        let pairs = (0..10).flat_map(|_| {
            let [one, other] =
                [(); 2].map(|()| open[random.rand_range(0..open.len() as u32) as usize]);
            [Link::new(one, other), Link::new(other, one)]
        });
        grid.set_links(pairs.collect());
        grid
    }

    /// Three doors, each as its tiles: the tile that most routes cross; the passage there, from wall to
    /// wall; and the nearest wall tile.
    pub fn doors(&self, navigator: &Navigator) -> [Vec<Tile>; 3] {
        let mut traffic = BTreeMap::new();
        for &[from, to] in &self.queries {
            for tile in navigator
                .route(from, to)
                .iter()
                .flat_map(|route| route.tiles())
            {
                *traffic.entry(tile).or_insert(0) += 1;
            }
        }
        let busiest = traffic.into_iter().max_by_key(|&(_, routes)| routes);
        let (busiest, grid) = (busiest.unwrap_or_default().0, navigator.grid());
        let ray = |way| {
            std::iter::successors(Some(busiest), move |tile| Some(tile.step(way)))
                .take_while(|&tile| grid.is_open(tile))
        };
        let [level, upright] = [
            [Direction::Left, Direction::Right],
            [Direction::Up, Direction::Down],
        ]
        .map(|[one, other]| ray(one).chain(ray(other).skip(1)).collect::<Vec<_>>());
        let walls = grid.tiles().filter(|&tile| !grid.is_open(tile));
        let wall = walls.min_by_key(|&tile| grid.moves().distance(tile, busiest));
        [
            vec![busiest],
            std::cmp::min_by_key(level, upright, Vec::len),
            Vec::from_iter(wall),
        ]
    }
}

/// From 0 to 1, and smooth between random values that are `spacing` tiles apart.
fn noise(tile: Tile, spacing: i32, seed: u64) -> f32 {
    let value = |right, down| {
        let place = (tile.x / spacing + right) << 16 | (tile.y / spacing + down);
        let mut random = Rand32::new_inc(place as u64, seed);
        random.rand_u32();
        random.rand_float()
    };
    let blend = |from: f32, to: f32, at: i32| {
        let part = (at % spacing) as f32 / spacing as f32;
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    };
    let row = |down| blend(value(0, down), value(1, down), tile.x);
    blend(row(0), row(1), tile.y)
}

/// A square map with a wall of up to 24×24 tiles for every 1,500 tiles.
pub fn scattered_blocks(side: u32) -> Grid {
    let (mut grid, mut random) = (Grid::new(side, side, Moves::EightWay), Rand32::new(1));
    for _ in 0..side * side / 1500 {
        let [left, top, width, height] =
            [side, side, 24, 24].map(|most| random.rand_range(0..most) as i32);
        for y in top..=top + height {
            for x in left..=left + width {
                grid.set_open(Tile::new(x, y), false);
            }
        }
    }
    grid
}
