//! Agents that keep taking new goals on Aurora, headless. Prints the table of docs/performance/crowds.md.
//!
//! `cargo bench --bench crowds [-- CASE...]`

#[path = "crowds/work.rs"]
mod work;

use std::time::{Duration, Instant};

use bevy::{input::InputPlugin, prelude::*};
use footfall::prelude::*;

use self::work::{Aurora, FRAME, Fallible, SPEED, Walkers};

/// The map is open this long before anyone is ordered, for its routes to be prepared.
const SETTLING: Duration = Duration::from_secs(2);
/// The same for eight kinds on ground with costs, and for how much of that a few are sent about.
const SETTLING_WITH_COSTS: Duration = Duration::from_secs(210);
const SCOUTING: Duration = Duration::from_secs(40);
/// Frames between one move of an obstacle and the next.
const OBSTACLE_FRAMES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Twist {
    None,
    /// They are ordered as the map opens, and ten times a second one of twenty obstacles moves.
    Restless,
    /// Every order is to the same tile.
    OneGoal,
    TakeRoom,
    /// Four profiles and two sizes, on ground with mud, water and roads.
    Mixed,
}

const MUD: Ground = Ground::costing(0, 3.0);
const WATER: Ground = Ground::costing(1, 5.0);
const ROAD: Ground = Ground::costing(2, 0.5);

/// The profile and footprint of the agent with this number.
fn kind(number: usize) -> (Profile, Footprint) {
    let plain = Profile::default();
    let profile = match number % 4 {
        0 => plain,
        1 => [MUD, WATER, ROAD]
            .into_iter()
            .fold(plain, |bat, ground| bat.with_cost(ground, 1.0)),
        2 => plain.with_cost(WATER, 1.0),
        _ => plain.with_cost(MUD, 1.5).with_cost(WATER, 10.0),
    };
    (profile, Footprint::square(1 + (number / 4 % 2) as u8))
}

/// One square of 32×32 tiles in eight is mud and one is water, and a road runs every 128 tiles.
fn mixed_ground(tile: Tile) -> Ground {
    match (tile.x / 32 * 3 + tile.y / 32 * 5) % 8 {
        _ if tile.x % 128 < 3 || tile.y % 128 < 3 => ROAD,
        0 => MUD,
        3 => WATER,
        _ => Ground::FLOOR,
    }
}

const CASES: [(&str, usize, Twist); 8] = [
    ("1,000", 1_000, Twist::None),
    ("10,000", 10_000, Twist::None),
    ("100,000", 100_000, Twist::None),
    ("10,000, one goal", 10_000, Twist::OneGoal),
    ("10,000, changing map", 10_000, Twist::Restless),
    ("10,000, eight kinds", 10_000, Twist::Mixed),
    ("1,000, taking room", 1_000, Twist::TakeRoom),
    ("10,000, taking room", 10_000, Twist::TakeRoom),
];

struct Agents {
    twist: Twist,
    /// The one goal, and then each place that an obstacle moves to.
    places: Vec<Tile>,
    obstacles: Vec<Entity>,
    spawned: usize,
}

impl Walkers for Agents {
    fn spawn(&mut self, world: &mut World, tile: Tile) -> Entity {
        let parts = (Agent::new(SPEED), Transform::default());
        let mut agent = world.spawn((parts, Position::from(tile)));
        self.spawned += 1;
        match self.twist {
            Twist::TakeRoom => agent.insert(TakesRoom).id(),
            Twist::Mixed => agent.insert(kind(self.spawned)).id(),
            _ => agent.id(),
        }
    }

    fn send(&mut self, world: &mut World, agent: Entity, goal: Tile) {
        let shared = (self.twist == Twist::OneGoal).then(|| self.places[0]);
        if let Some(mut agent) = world.get_mut::<Agent>(agent) {
            agent.go_to(shared.unwrap_or(goal));
        }
    }

    fn stop(&mut self, world: &mut World, agent: Entity) {
        if let Some(mut agent) = world.get_mut::<Agent>(agent) {
            agent.stop();
        }
    }

    fn is_stepping(&self, world: &World, agent: Entity) -> bool {
        (world.get::<PathQueue>(agent)).is_some_and(|queue| queue.current().is_some())
    }

    fn meddle(&mut self, world: &mut World, frame: usize) {
        if self.twist == Twist::Restless && frame.is_multiple_of(OBSTACLE_FRAMES) {
            let turn = frame / OBSTACLE_FRAMES;
            let place = Position::from(self.places[turn % self.places.len()]);
            let obstacle = self.obstacles[turn % self.obstacles.len()];
            world.entity_mut(obstacle).insert((Obstacle, place));
        }
    }
}

fn main() -> Fallible {
    work::run_cases(&CASES.map(|case| case.0), |case| {
        let (_, count, twist) = CASES[case];
        let mut map = Aurora::open()?;
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin, WalkPlugin));
        let world = app.world_mut();
        let (mut terrain, mut settling) = (Terrain::grid(map.grid.clone()), SETTLING);
        let mut scouts = Vec::new();
        if twist == Twist::Mixed {
            for tile in map.grid.tiles().filter(|&tile| map.grid.is_open(tile)) {
                terrain.set_ground(tile, mixed_ground(tile));
            }
            // Ground with costs gets a kind's hierarchy only once that kind has searched enough.
            let scout = |number| {
                (
                    Agent::default(),
                    kind(number),
                    Position::from(map.any_tile()),
                )
            };
            scouts.extend(world.spawn_batch(Vec::from_iter((0..32).map(scout))));
            settling = SETTLING_WITH_COSTS;
        }
        world.spawn(WalkMap::new(terrain, Vec2::ONE));
        let mut agents = Agents {
            twist,
            places: Vec::new(),
            spawned: 0,
            obstacles: (0..20).map(|_| world.spawn_empty().id()).collect(),
        };
        if matches!(twist, Twist::OneGoal | Twist::Restless) {
            agents.places = (0..100).map(|_| map.any_tile()).collect();
        }
        work::start(&mut app);
        let opened = Instant::now();
        while twist != Twist::Restless && opened.elapsed() < settling {
            std::thread::sleep(FRAME);
            for &scout in &scouts {
                let agent = app.world().get::<Agent>(scout);
                if opened.elapsed() < SCOUTING && agent.is_some_and(|agent| !agent.is_planning()) {
                    agents.send(app.world_mut(), scout, map.any_tile());
                }
            }
            app.update();
        }
        work::measure(&mut app, &mut agents, &mut map, count);
        Ok(())
    })
}
