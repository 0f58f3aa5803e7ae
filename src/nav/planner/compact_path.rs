//! A route kept as its straight stretches, and turned into waypoints only as it is walked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::{Cost, Direction, Grid, GroundCost, Leg, Point, Route, Step, Tile, Waypoint};

/// The waypoints that are left of a route. Clones share their data.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(Point, Vec<Waypoint>)", into = "(Point, Vec<Waypoint>)")]
pub struct CompactPath {
    encoding: Encoding,
    /// Which run, leg or step comes next, and how many of its steps have been taken.
    section: u32,
    steps_taken: u32,
    /// Where the next step begins.
    at: Point,
    end: Point,
    cost: Cost,
}

#[derive(Clone, Debug)]
enum Encoding {
    Runs(Arc<[StepRun]>),
    /// The start and each corner of a walk off the grid.
    Legs(Arc<[Point]>),
    /// What fits neither: jumps, pushes, waits.
    Steps(Arc<[Waypoint]>),
}

/// Steps in one direction, all of one cost.
#[derive(Clone, Copy, Debug)]
struct StepRun {
    /// The costs of the two tiles of a step, added.
    ground: u32,
    steps: u16,
    direction: Direction,
}

impl StepRun {
    fn cost_of(ground: u32, direction: Direction) -> Cost {
        Cost::step(GroundCost(ground), GroundCost(0), direction.is_diagonal())
    }

    fn onward(self, from: Tile, steps: u32) -> Tile {
        let (x, y) = self.direction.offset();
        Tile::new(from.x + x * steps as i32, from.y + y * steps as i32)
    }
}

impl CompactPath {
    /// Exactly `waypoints`, walked from `from`.
    pub fn new(from: Point, waypoints: &[Waypoint]) -> Self {
        let end = waypoints.last().map_or(from, |last| last.to);
        let cost = waypoints.iter().map(|waypoint| waypoint.cost).sum();
        let path = |encoding| Self::of(encoding, from, end, cost);
        let compact = runs(waypoints).or_else(|| legs(from, waypoints)).map(path);
        compact
            .filter(|compact| compact.clone().eq(waypoints.iter().copied()))
            .unwrap_or_else(|| path(Encoding::Steps(waypoints.into())))
    }

    /// The steps of `route`. On plain ground the work grows with its corners, not its length.
    pub fn along(grid: &Grid, route: &Route) -> Self {
        let (from, end) = (route.start().centre(), route.end().centre());
        if !grid.is_plain() {
            return Self::new(from, &Vec::from_iter(route.waypoints(grid)));
        }
        let corners = route.corners();
        let runs = corners.windows(2).filter_map(|pair| {
            let (x, y) = (pair[1].x - pair[0].x, pair[1].y - pair[0].y);
            Some(StepRun {
                ground: 2 * GroundCost::PLAIN.0,
                steps: x.abs().max(y.abs()) as u16,
                direction: Direction::from_signs(x, y)?,
            })
        });
        Self::of(Encoding::Runs(runs.collect()), from, end, route.cost())
    }

    fn of(encoding: Encoding, at: Point, end: Point, cost: Cost) -> Self {
        Self {
            encoding,
            section: 0,
            steps_taken: 0,
            at,
            end,
            cost,
        }
    }

    /// Where the next step begins.
    pub fn start(&self) -> Point {
        self.at
    }

    pub fn end(&self) -> Point {
        self.end
    }

    /// The cost of the steps that are left.
    pub fn cost_left(&self) -> Cost {
        self.cost
    }

    pub fn is_finished(&self) -> bool {
        let sections = match &self.encoding {
            Encoding::Runs(runs) => runs.len(),
            Encoding::Legs(corners) => corners.len() - 1,
            Encoding::Steps(steps) => steps.len(),
        };
        self.section as usize >= sections
    }

    /// False only if no step that is left leaves or enters `tile`, or passes its corner.
    pub fn may_touch(&self, tile: Tile) -> bool {
        let Encoding::Runs(runs) = &self.encoding else {
            return true;
        };
        let (mut from, mut steps_taken) = (self.at.tile(), self.steps_taken);
        runs[self.section as usize..].iter().any(|run| {
            let to = run.onward(
                from,
                u32::from(run.steps) - std::mem::take(&mut steps_taken),
            );
            let from = std::mem::replace(&mut from, to);
            let (x, y) = run.direction.offset();
            (from.x.min(to.x)..=from.x.max(to.x)).contains(&tile.x)
                && (from.y.min(to.y)..=from.y.max(to.y)).contains(&tile.y)
                && ((tile.x - from.x) * y - (tile.y - from.y) * x).abs() <= 1
        })
    }
}

impl From<(Point, Vec<Waypoint>)> for CompactPath {
    fn from((from, waypoints): (Point, Vec<Waypoint>)) -> Self {
        Self::new(from, &waypoints)
    }
}

impl From<CompactPath> for (Point, Vec<Waypoint>) {
    fn from(path: CompactPath) -> Self {
        (path.start(), path.collect())
    }
}

impl Iterator for CompactPath {
    type Item = Waypoint;

    fn next(&mut self) -> Option<Waypoint> {
        let section = self.section as usize;
        let (waypoint, steps) = match &self.encoding {
            Encoding::Runs(runs) => {
                let run = runs.get(section)?;
                let to = self.at.tile().step(run.direction).centre();
                let cost = StepRun::cost_of(run.ground, run.direction);
                let waypoint = Waypoint::new(Step::Walk(run.direction), to, cost);
                (waypoint, run.steps.into())
            }
            Encoding::Legs(corners) => {
                let leg = Leg {
                    aim: *corners.get(section + 1)?,
                    origin: corners[section],
                };
                (leg.stride(self.steps_taken)?, leg.strides())
            }
            Encoding::Steps(steps) => (*steps.get(section)?, 1),
        };
        self.steps_taken += 1;
        if self.steps_taken == steps {
            (self.section, self.steps_taken) = (self.section + 1, 0);
        }
        self.at = waypoint.to;
        self.cost = Cost(self.cost.0.saturating_sub(waypoint.cost.0));
        Some(waypoint)
    }
}

fn runs(waypoints: &[Waypoint]) -> Option<Encoding> {
    let alike = |one: &Waypoint, next: &Waypoint| one.step == next.step && one.cost == next.cost;
    let runs = waypoints.chunk_by(alike).map(|steps| {
        let Step::Walk(direction) = steps[0].step else {
            return None;
        };
        Some(StepRun {
            ground: (steps[0].cost.0 / StepRun::cost_of(1, direction).0)
                .try_into()
                .ok()?,
            steps: steps.len().try_into().ok()?,
            direction,
        })
    });
    runs.collect::<Option<_>>().map(Encoding::Runs)
}

fn legs(from: Point, waypoints: &[Waypoint]) -> Option<Encoding> {
    let mut corners = vec![from];
    for waypoint in waypoints {
        let Step::Stride { aim, first } = waypoint.step else {
            return None;
        };
        corners.extend(first.then_some(aim));
    }
    Some(Encoding::Legs(corners.into()))
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::nav::{
        Floor, Navigator, Terrain,
        testing::{random_grid, random_tile},
    };

    #[test]
    fn a_compact_path_gives_back_the_steps_of_its_route_and_knows_what_could_block_them() {
        for seed in 0..400 {
            let mut random = Rand32::new(seed);
            let grid = random_grid(&mut random);
            let [from, to, wall] = [(); 3].map(|()| random_tile(&mut random, &grid));
            let Some(route) = Navigator::new(grid.clone()).route(from, to) else {
                continue;
            };
            let mut walled = grid.clone();
            walled.set_open(wall, false);
            let mut path = CompactPath::along(&grid, &route);
            assert!(!grid.links().is_empty() || matches!(path.encoding, Encoding::Runs(_)));
            for waypoint in route.waypoints(&grid) {
                let mut at = path.start().tile();
                let blocked = path.clone().any(|next| {
                    let from = std::mem::replace(&mut at, next.to.tile());
                    walled.hop_cost(from, at).is_none()
                });
                assert!(!blocked || path.may_touch(wall), "seed {seed}");
                let left: Cost = path.clone().map(|next| next.cost).sum();
                assert_eq!(path.cost_left(), left);
                assert!(!path.is_finished());
                assert_eq!(path.next(), Some(waypoint), "seed {seed}");
            }
            assert!(path.is_finished());
        }
    }

    #[test]
    fn a_walk_off_the_grid_is_kept_as_its_corners() {
        let mut grid = Grid::new(40, 9, crate::nav::Moves::EightWay);
        grid.set_open(Tile::new(20, 4), false);
        let terrain = Terrain::any_angle(Floor::from_grid(&grid, 0.0).unwrap());
        let from = Point::new(1.3, 4.4);
        let waypoints = terrain.plan(from, Point::new(38.1, 4.4)).unwrap();
        let path = CompactPath::new(from, &waypoints);
        assert!(matches!(&path.encoding, Encoding::Legs(corners) if corners.len() == 4));
        assert_eq!(path.collect::<Vec<_>>(), waypoints);
    }
}
