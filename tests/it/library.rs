//! `WalkPlugin` alone, used as another game would use it.

mod frames;
mod ground;
mod maps;
mod orders;
mod saving;

use bevy::prelude::*;
use footfall::prelude::*;

use crate::harness::{Game, headless_app};

const WATER: Ground = Ground::blocking(0);
const ROAD: Ground = Ground::costing(1, 0.25);

/// The three ways that an agent's routes are found, each of which every order must work for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Planning {
    Player,
    Queued,
    Crowd,
}

const PLANNINGS: [Planning; 3] = [Planning::Player, Planning::Queued, Planning::Crowd];

fn terrain(rows: &[&str], moves: Moves) -> Terrain {
    let grid = Grid::new(rows[0].len() as u32, rows.len() as u32, moves);
    let (tiles, mut terrain) = (grid.tiles(), Terrain::grid(grid));
    for tile in tiles {
        match rows[tile.y as usize].as_bytes()[tile.x as usize] {
            b'#' => terrain.set_ground(tile, Ground::WALL),
            b'~' => terrain.set_ground(tile, WATER),
            _ => false,
        };
    }
    terrain
}

fn at(x: i32, y: i32) -> Position {
    Tile::new(x, y).into()
}

impl Game {
    /// Walking alone, with no map yet.
    fn walking(prepare: impl FnOnce(&mut App)) -> Self {
        let mut app = headless_app();
        app.add_plugins(WalkPlugin);
        prepare(&mut app);
        let mut game = Self::running(app, tempfile::tempdir().unwrap());
        game.listen::<OrderEnded>();
        game.listen::<LinkTaken>();
        game.listen::<Used>();
        game
    }

    /// Walking on one four-way map.
    fn on(rows: &[&str]) -> Self {
        let mut game = Self::walking(|_| {});
        game.spawn(WalkMap::new(
            terrain(rows, Moves::FourWay),
            Vec2::splat(20.0),
        ));
        game
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn spawn_agent(&mut self, planning: Planning, bundle: impl Bundle) -> Entity {
        let mut agent = self.app.world_mut().spawn((Agent::default(), bundle));
        match planning {
            Planning::Player => agent.insert(Player).id(),
            Planning::Queued => agent.id(),
            Planning::Crowd => agent.insert(TakesRoom).id(),
        }
    }

    fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn order(&mut self, agent: Entity, goal: impl Into<Goal>) -> footfall::walk::OrderId {
        self.get::<Agent>(agent).go_to(goal)
    }

    fn tile_of(&mut self, entity: Entity) -> (i32, i32) {
        let tile = self.get::<Position>(entity).0.tile();
        (tile.x, tile.y)
    }

    /// Runs until an order ends.
    #[track_caller]
    fn ending(&mut self) -> OrderEnded {
        for _ in 0..100_000 {
            self.frames(1);
            let mut ended = self.heard::<OrderEnded>();
            assert!(ended.len() < 2, "{ended:?}");
            if let Some(ended) = ended.pop() {
                return ended;
            }
        }
        panic!("no order ended");
    }

    #[track_caller]
    fn go(&mut self, agent: Entity, goal: impl Into<Goal>) -> (OrderOutcome, (i32, i32)) {
        self.order(agent, goal);
        (self.ending().outcome, self.tile_of(agent))
    }
}
