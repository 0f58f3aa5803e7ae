//! A world in mid-walk, written out as text and read into another app.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    world_serialization::serde::{DynamicWorldSerializer, WorldDeserializer},
};
use footfall::{
    nav::{Cost, Direction, Step, Waypoint},
    prelude::*,
};
use serde::de::DeserializeSeed;

use super::{Planning, ROAD, WATER, at, terrain};
use crate::harness::Game;

fn save(game: &mut Game, entities: &[Entity]) -> String {
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(game.app.world(), &registry);
    let saved = builder.extract_entities(entities.iter().copied()).build();
    serde_json::to_string(&DynamicWorldSerializer::new(&saved, &registry)).unwrap()
}

fn restore(text: &str) -> (Game, EntityHashMap<Entity>) {
    let mut game = Game::walking(|_| {});
    // So that no entity keeps its number.
    (0..7).for_each(|_| _ = game.spawn(()));
    let (world, mut renamed) = (game.app.world_mut(), EntityHashMap::default());
    let registry = world.resource::<AppTypeRegistry>().clone();
    let reader = WorldDeserializer {
        type_registry: &registry.read(),
        load_from_path: &mut world.resource::<AssetServer>().clone(),
    };
    let saved = reader
        .deserialize(&mut serde_json::Deserializer::from_str(text))
        .unwrap();
    saved.write_to_world(world, &mut renamed).unwrap();
    (game, renamed)
}

#[test]
fn agents_saved_in_mid_walk_go_on_in_another_world_as_they_would_have() {
    let mut game = Game::walking(|_| {});
    let rows: [&[&str]; 2] = [
        &["..~~..#...", "..~~..#...", "..........", ".........."],
        &["....", "...."],
    ];
    let [town, cellar] =
        rows.map(|rows| game.spawn(WalkMap::new(terrain(rows, Moves::EightWay), Vec2::ONE)));
    game.get::<WalkMap>(town).set_ground(Tile::new(4, 2), ROAD);
    let stairs = WalkLink::two_way(Tile::new(9, 0), Tile::new(0, 0)).to_map(cellar);
    let here = OnMap(town);
    let things = [
        game.spawn((stairs, here)),
        game.spawn((Obstacle, Usable::default(), at(3, 1), OnMap(cellar))),
        game.spawn((Obstacle, Footprint::square(2), at(7, 0), here)),
    ];
    let bat = Profile::default().with_cost(WATER, 1.0);
    let agents = [
        game.spawn_agent(Planning::Player, (at(0, 3), here)),
        game.spawn_agent(Planning::Queued, (at(0, 2), here)),
        game.spawn_agent(Planning::Queued, (at(0, 0), here, bat)),
        game.spawn_agent(Planning::Queued, (at(0, 3), here)),
        game.spawn_agent(Planning::Crowd, (at(0, 2), here, Footprint::square(2))),
    ];
    game.order(agents[0], Goal::using(things[1]));
    game.order(agents[1], Goal::follow(agents[0]));
    game.order(agents[2], Tile::new(5, 0));
    game.get::<Agent>(agents[2]).then_go_to(Tile::new(2, 1));
    let step = |x| {
        Waypoint::new(
            Step::Walk(Direction::Right),
            Tile::new(x, 3).centre(),
            Cost::ONE,
        )
    };
    game.get::<Agent>(agents[3])
        .then_follow((1..6).map(step).collect());
    game.order(agents[4], Tile::new(8, 2));
    game.seconds(0.4);

    let text = save(&mut game, &[&[town, cellar][..], &things, &agents].concat());
    let (mut other, renamed) = restore(&text);
    for game in [&mut game, &mut other] {
        game.frames(1);
    }
    let [own, its] = [
        game.get::<Position>(agents[2]).0,
        other.get::<Position>(renamed[&agents[2]]).0,
    ];
    assert!(
        own.distance(its) < 1e-9 && own != own.tile().centre(),
        "in mid-step"
    );
    for game in [&mut game, &mut other] {
        game.seconds(8.0);
    }
    for agent in agents {
        assert_eq!(
            other.get::<OnMap>(renamed[&agent]).0,
            renamed[&game.get::<OnMap>(agent).0]
        );
    }
    for agent in [0, 2, 3, 4].map(|index| agents[index]) {
        assert_eq!(other.tile_of(renamed[&agent]), game.tile_of(agent));
    }
    let endings = |game: &mut Game, rename: &dyn Fn(Entity) -> Entity| {
        let ended = game.heard::<OrderEnded>().into_iter();
        let mut ended =
            Vec::from_iter(ended.map(|end| (rename(end.agent), end.order, end.outcome)));
        ended.sort_by_key(|end| (end.0, end.1));
        ended
    };
    let expected = endings(&mut game, &|agent| renamed[&agent]);
    assert_eq!(
        (expected.len(), endings(&mut other, &|agent| agent)),
        (5, expected)
    );
    assert_eq!(other.heard::<Used>()[0].thing, renamed[&things[1]]);
}
