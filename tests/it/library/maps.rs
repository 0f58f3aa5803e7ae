//! Several maps in one world, and stairs between them.

use bevy::prelude::*;
use footfall::prelude::{OrderOutcome::*, *};

use super::{PLANNINGS, Planning, at, terrain};
use crate::harness::Game;

/// A house cut in two by a wall, with a cellar that runs under it and stairs on each side.
fn house() -> (Game, [Entity; 2]) {
    let mut game = Game::walking(|_| {});
    let [upstairs, cellar] = [
        (&["...#...", "...#..."], 0.0),
        (&[".....", "....."], -100.0),
    ]
    .map(|(rows, y)| {
        let map = WalkMap::new(terrain(rows, Moves::FourWay), Vec2::splat(20.0));
        game.spawn((map, Transform::from_xyz(0.0, y, 0.0)))
    });
    for (above, below) in [(1, 0), (5, 4)] {
        let stairs = WalkLink::two_way(Tile::new(above, 1), Tile::new(below, 0));
        game.spawn((stairs.to_map(cellar).with_cost(2.0), OnMap(upstairs)));
    }
    (game, [upstairs, cellar])
}

#[test]
fn a_route_goes_down_one_stair_and_up_another() {
    for planning in PLANNINGS {
        let (mut game, [upstairs, cellar]) = house();
        game.spawn((Obstacle, at(2, 0), OnMap(cellar)));
        let agent = game.spawn_agent(planning, (at(0, 0), OnMap(upstairs), Transform::default()));
        assert_eq!(
            game.go(agent, Tile::new(6, 0)),
            (Reached(0), (6, 0)),
            "{planning:?}"
        );
        assert_eq!(
            (*game.get::<OnMap>(agent), game.heard::<LinkTaken>().len()),
            (OnMap(upstairs), 2)
        );
        assert_eq!(
            game.entered().len(),
            12,
            "{planning:?}: round the obstacle in the cellar"
        );

        assert_eq!(
            game.go(agent, Goal::from(Tile::new(3, 1)).on(cellar)).0,
            Reached(0)
        );
        assert_eq!(
            game.get::<Transform>(agent).translation,
            Vec3::new(70.0, -130.0, 0.0)
        );
        assert_eq!(game.heard::<Arrived>().len(), 2, "{planning:?}");
    }
}

#[test]
fn each_map_has_its_own_obstacles_and_its_own_crowd() {
    let (mut game, maps) = house();
    game.spawn((Obstacle, at(1, 0), OnMap(maps[0])));
    let agents = maps.map(|map| game.spawn_agent(Planning::Crowd, (at(0, 0), OnMap(map))));
    agents
        .into_iter()
        .for_each(|agent| _ = game.order(agent, Tile::new(1, 0)));
    game.settle();
    assert_eq!(agents.map(|agent| game.tile_of(agent)), [(0, 0), (1, 0)]);
}

#[test]
fn a_crowd_files_down_the_stairs() {
    let (mut game, [upstairs, cellar]) = house();
    let agents = [(); 5].map(|()| game.spawn_agent(Planning::Crowd, (at(0, 0), OnMap(upstairs))));
    agents
        .into_iter()
        .for_each(|agent| _ = game.order(agent, Goal::from(Tile::new(3, 1)).on(cellar)));
    game.seconds(10.0);
    assert_eq!(agents.map(|agent| game.get::<OnMap>(agent).0), [cellar; 5]);
    assert_eq!(game.heard::<OrderEnded>().len(), 5);
}

#[test]
fn an_agent_waits_for_a_door_on_another_map() {
    for planning in PLANNINGS {
        let (mut game, [upstairs, cellar]) = house();
        let door = game.spawn((Obstacle, Footprint::new(1, 2), at(2, 0), OnMap(cellar)));
        let agent = game.spawn_agent(planning, (at(0, 0), OnMap(upstairs)));
        game.order(agent, Goal::from(Tile::new(6, 0)).waiting());
        game.seconds(4.0);
        assert_eq!(
            (game.get::<OnMap>(agent).0, game.tile_of(agent)),
            (cellar, (1, 0)),
            "{planning:?}"
        );
        game.app.world_mut().despawn(door);
        assert_eq!(
            (game.ending().outcome, game.tile_of(agent)),
            (Reached(0), (6, 0)),
            "{planning:?}"
        );
    }
}

#[test]
fn a_click_on_another_map_leads_there_unless_that_map_is_hidden() {
    for (visibility, is_reached) in [(Visibility::Visible, true), (Visibility::Hidden, false)] {
        let (mut game, [upstairs, cellar]) = house();
        game.app.world_mut().entity_mut(cellar).insert(visibility);
        game.spawn((Camera2d, PickCamera));
        let player = game.spawn((Player, at(0, 0), OnMap(upstairs)));
        game.frames(2);
        game.point_in_world(Vec3::new(50.0, -130.0, 0.0));
        game.tap(MouseButton::Left);
        game.settle();
        assert_eq!(
            (game.get::<OnMap>(player).0 == cellar, game.tile()),
            (is_reached, (2, 1))
        );
    }
}

#[test]
fn one_that_rests_on_the_foot_of_the_stairs_makes_way() {
    let (mut game, [upstairs, cellar]) = house();
    let [idler, walker] =
        [(); 2].map(|()| game.spawn_agent(Planning::Crowd, (at(0, 0), OnMap(upstairs))));
    game.go(idler, Tile::new(1, 1));
    let goal = Goal::from(Tile::new(3, 1)).on(cellar);
    assert_eq!(game.go(walker, goal), (Reached(0), (3, 1)));
}

#[test]
fn a_map_that_is_replaced_part_way_through_planning_is_taken_up() {
    let rows = ["......", "......", "......"];
    let map = move || WalkMap::new(terrain(&rows, Moves::FourWay), Vec2::ONE);
    for planning in PLANNINGS {
        // A system in no order has its commands applied at whichever sync point comes first.
        let replace = move |old: Single<Entity, With<WalkMap>>,
                            mut frames: Local<u32>,
                            mut commands: Commands| {
            *frames += 1;
            if *frames == 10 {
                commands.entity(*old).insert(map());
            }
        };
        let mut game = Game::walking(|app| _ = app.add_systems(Update, replace));
        game.spawn(map());
        let ogre = game.spawn_agent(planning, (at(0, 0), Footprint::new(2, 2)));
        game.frames(20);
        assert_eq!(game.go(ogre, Tile::new(4, 1)).0, Reached(0), "{planning:?}");
    }
}
