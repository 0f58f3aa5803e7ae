//! The oracle for terrains: a map kept as plain lists, and searched straight from the definitions.

use std::collections::HashMap;

use oorandom::Rand32;
use pathfinding::prelude::dijkstra_all;

use super::{
    Cost, Direction, Footprint, Grid, Ground, GroundCost, Jump, Moves, Profile, Range, Region,
    Terrain, Tile, Waypoint,
    testing::{HEXAGONS, random_tile},
};

const GROUNDS: [Ground; 5] = [
    Ground::FLOOR,
    Ground::WALL,
    Ground::costing(0, 0.5),
    Ground::costing(1, 3.0),
    Ground::blocking(2),
];
/// What each profile below pays for each of the grounds. Zero blocks.
const COSTS: [[f64; 5]; 4] = [
    [1.0, 0.0, 0.5, 3.0, 0.0],
    [1.0, 0.0, 1.0, 1.0, 1.0],
    [2.0, 0.0, 0.0, 0.0, 0.3],
    [1.0, 5.0, 0.5, 0.0, 0.0],
];

fn profile(index: usize) -> Profile {
    let [floor, wall, road, mud, water] = GROUNDS;
    match index {
        0 => Profile::default(),
        1 => [road, mud, water]
            .into_iter()
            .fold(Profile::default(), |bat, ground| bat.with_cost(ground, 1.0)),
        2 => Profile::only(water, 0.3).with_cost(floor, 2.0),
        _ => Profile::default().with_cost(wall, 5.0).blocked_by(mud),
    }
}

/// A terrain, and what it has been told.
pub struct Model {
    pub terrain: Terrain,
    profile: usize,
    size: (i32, i32),
    grounds: HashMap<Tile, usize>,
    /// With whether each is made of water.
    obstacles: Vec<(Tile, bool)>,
    links: Vec<Jump>,
}

impl Model {
    /// Models with one `kind` are for the same kind of agent.
    pub fn random(random: &mut Rand32, kind: u64) -> Self {
        let squares = [Moves::FourWay, Moves::EightWay, Moves::CutCorners];
        let moves = HEXAGONS.get(random.rand_range(0..15) as usize);
        let moves = *moves.unwrap_or(&squares[random.rand_range(0..3) as usize]);
        let width = if random.rand_range(0..10) == 0 {
            70
        } else {
            random.rand_range(3..15)
        };
        let grid = Grid::new(width, random.rand_range(3..15), moves);
        let (width, height) = [(1, 1), (2, 2), (1, 1), (3, 2), (1, 2)][kind as usize % 5];
        let mut model = Self {
            grounds: grid.tiles().map(|tile| (tile, 0)).collect(),
            terrain: Terrain::grid(grid),
            profile: kind as usize % 4,
            size: if moves.is_hex() {
                (1, 1)
            } else {
                (width.into(), height.into())
            },
            obstacles: Vec::new(),
            links: Vec::new(),
        };
        let rounds = model.grounds.len() / (6 * usize::from(width * height));
        (0..rounds).for_each(|_| model.edit(random));
        let footprint = Footprint::new(width, height);
        model.terrain = (model.terrain.for_agent(&profile(model.profile), footprint)).unwrap();
        model
    }

    pub fn grid(&self) -> &Grid {
        self.terrain.as_grid().unwrap()
    }

    /// Changes some ground, obstacles and links.
    pub fn edit(&mut self, random: &mut Rand32) {
        for _ in 0..4 {
            let [tile, other] = [(); 2].map(|()| random_tile(random, self.grid()));
            let kind = |is_water: bool| is_water.then_some(GROUNDS[4].kind);
            match random.rand_range(0..60) as usize {
                0 => {
                    let cost = Cost::plain(random.rand_range(1..6), 0);
                    self.links.push(Jump {
                        from: tile.centre(),
                        to: other.centre(),
                        cost,
                    });
                }
                1..4 => self.links.clear(),
                choice @ 4..14 => {
                    self.obstacles.push((tile, choice % 2 == 0));
                    (self.terrain).move_obstacles(kind(choice % 2 == 0), &[], &[tile.centre()]);
                }
                14..20 => {
                    if let Some((tile, is_water)) = self.obstacles.pop() {
                        (self.terrain).move_obstacles(kind(is_water), &[tile.centre()], &[]);
                    }
                }
                choice => {
                    self.grounds.insert(tile, choice % 5);
                    self.terrain.set_ground(tile, GROUNDS[choice % 5]);
                }
            }
            self.terrain.set_jumps(self.links.clone());
        }
    }

    /// A tile where the agent fits, if one is soon found.
    pub fn random_start(&mut self, random: &mut Rand32) -> Tile {
        loop {
            let tile = random_tile(random, self.grid());
            if self.cost_at(tile).is_some() {
                return tile;
            }
            // Clearing a little at each try sees that this ends.
            self.grounds.insert(tile, 0);
            self.terrain.set_ground(tile, Ground::FLOOR);
            for (tile, is_water) in self.obstacles.extract_if(.., |one| one.0 == tile) {
                (self.terrain).move_obstacles(
                    is_water.then_some(GROUNDS[4].kind),
                    &[tile.centre()],
                    &[],
                );
            }
        }
    }

    fn tile_cost(&self, tile: Tile) -> Option<GroundCost> {
        let costs = COSTS[self.profile];
        let blocks = |&(at, is_water): &(Tile, bool)| at == tile && !(is_water && costs[4] > 0.0);
        let cost = costs[*self.grounds.get(&tile)?];
        (cost > 0.0 && !self.obstacles.iter().any(blocks)).then(|| GroundCost::clamped(cost))
    }

    fn covered(corner: Tile, (width, height): (i32, i32)) -> impl Iterator<Item = Tile> {
        (0..width * height).map(move |at| Tile::new(corner.x + at % width, corner.y + at / width))
    }

    /// `None` unless the agent fits there.
    pub fn cost_at(&self, corner: Tile) -> Option<GroundCost> {
        let costs = Self::covered(corner, self.size).map(|tile| self.tile_cost(tile));
        costs.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    /// How far apart two tiles are drawn.
    fn apart(&self, one: Tile, other: Tile) -> f64 {
        let drawn = |tile: Tile| self.grid().moves().to_regular(tile.centre());
        drawn(one).distance(drawn(other))
    }

    pub fn steps(&self, from: Tile) -> Vec<(Tile, Cost)> {
        let moves = self.grid().moves();
        let walks = Direction::ALL.into_iter().filter_map(|direction| {
            let to = from.step(direction);
            let is_longer = self.apart(from, to) > 1.1;
            let has_room =
                [Tile::new(to.x, from.y), Tile::new(from.x, to.y)].map(|at| self.cost_at(at));
            let allowed = !is_longer
                || moves == Moves::CutCorners
                || moves == Moves::EightWay && !has_room.contains(&None);
            allowed.then_some((
                to,
                Cost::step(self.cost_at(from)?, self.cost_at(to)?, is_longer),
            ))
        });
        let jumps = (self.links.iter())
            .filter(|link| link.from.tile() == from && self.cost_at(link.to.tile()).is_some());
        walks
            .chain(jumps.map(|link| (link.to.tile(), link.cost)))
            .collect()
    }

    pub fn costs_from(&self, from: Tile) -> HashMap<Tile, Cost> {
        let steps = |&tile: &Tile| self.steps(tile).into_iter().map(|(to, cost)| (to, cost.0));
        let others = dijkstra_all(&from, steps).into_iter();
        (others.map(|(tile, (_, cost))| (tile, Cost(cost))))
            .chain([(from, Cost::ZERO)])
            .collect()
    }

    /// Sees that each step is allowed and costs what it says, and gives the end and the total.
    #[track_caller]
    pub fn walk(&self, mut at: Tile, steps: impl IntoIterator<Item = Waypoint>) -> (Tile, Cost) {
        let mut total = Cost::ZERO;
        for step in steps {
            assert!(
                self.steps(at).contains(&(step.to.tile(), step.cost)),
                "{step:?} from {at}"
            );
            (at, total) = (step.to.tile(), total + step.cost);
        }
        (at, total)
    }

    pub fn is_in(&self, corner: Tile, region: Region) -> bool {
        let moves = self.grid().moves();
        let size = match moves.is_hex() {
            true => (1, 1),
            false => (
                region.footprint.width().into(),
                region.footprint.height().into(),
            ),
        };
        let is_near = |own: Tile, its: Tile| match region.range {
            Range::On => corner == region.at.tile(),
            Range::Within(range) if moves.is_hex() => moves.distance(own, its).as_f64() <= range,
            Range::Within(range) => self.apart(own, its) <= range,
            Range::Beside => {
                let corners = [Tile::new(own.x, its.y), Tile::new(its.x, own.y)];
                let has_room = corners.iter().all(|&at| self.tile_cost(at).is_some());
                let is_diagonal =
                    moves == Moves::CutCorners || moves == Moves::EightWay && has_room;
                self.apart(own, its) < if is_diagonal { 1.5 } else { 1.1 }
            }
        };
        (Self::covered(corner, self.size))
            .any(|own| Self::covered(region.at.tile(), size).any(|its| is_near(own, its)))
    }
}

pub fn random_region(random: &mut Rand32, grid: &Grid) -> Region {
    let range = Range::Within(f64::from(random.rand_range(0..8)) / 2.0);
    Region {
        at: random_tile(random, grid).centre(),
        footprint: Footprint::new(random.rand_range(1..3) as u8, random.rand_range(1..3) as u8),
        range: [Range::On, Range::Beside, range][random.rand_range(0..3) as usize],
    }
}
