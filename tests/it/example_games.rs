//! The two example games, played to their ends with the mouse.

#[expect(dead_code, reason = "the tests have a `main` of their own")]
#[path = "../../examples/skirmish.rs"]
mod skirmish;
#[expect(dead_code, reason = "the tests have a `main` of their own")]
#[path = "../../examples/village.rs"]
mod village;

use bevy::prelude::*;
use footfall::{prelude::*, walk::MapFrame};

use self::skirmish::{Range, Unit};
use crate::harness::{Game, headless_app};

fn start(plugin: fn(&mut App)) -> Game {
    let mut app = headless_app();
    app.add_plugins(plugin);
    let mut game = Game::running(app, tempfile::tempdir().unwrap());
    game.frames(3);
    game
}

fn named(game: &mut Game, name: &str) -> Entity {
    let world = game.app.world_mut();
    let mut names = world.query::<(Entity, &Name)>();
    names
        .iter(world)
        .find(|one| one.1.as_str() == name)
        .unwrap()
        .0
}

fn tile_of(game: &Game, entity: Entity) -> Tile {
    game.app.world().get::<Position>(entity).unwrap().0.tile()
}

fn click_at(game: &mut Game, place: Vec3) {
    game.point_in_world(place);
    game.tap(MouseButton::Left);
}

/// Clicks `height` above an entity's feet.
fn click_on(game: &mut Game, entity: Entity, height: f32) {
    let place = game
        .app
        .world()
        .get::<Transform>(entity)
        .unwrap()
        .translation;
    click_at(game, place + Vec3::Y * height);
}

#[test]
fn the_village_gives_up_its_treasure() {
    let mut game = start(village::game);
    let [hero, dog, villager, ogre, bat, gate, chest] =
        ["hero", "dog", "villager", "ogre", "bat", "gate", "chest"]
            .map(|name| named(&mut game, name));
    let mut furthest = [0; 2];
    for _ in 0..60 {
        game.seconds(0.25);
        furthest = [0, 1].map(|who| furthest[who].max(tile_of(&game, [ogre, bat][who]).y));
    }
    assert!(
        (4..7).contains(&furthest[0]) && furthest[1] > 7,
        "only the bat passes the fence"
    );
    assert!(
        game.app
            .world()
            .get::<PathQueue>(villager)
            .unwrap()
            .is_waiting()
    );

    click_on(&mut game, chest, 0.0);
    game.seconds(1.0);
    assert_eq!(tile_of(&game, hero), Tile::new(2, 3), "the gate is shut");
    click_on(&mut game, villager, 40.0);
    game.until("her answer", |game| game.shows("in the cellar"));
    click_on(&mut game, gate, -10.0);
    game.until("the gate", |game| game.shows("swings open"));
    click_on(&mut game, chest, 0.0);
    game.until("the treasure", |game| game.shows("You found the treasure"));

    game.seconds(10.0);
    let map = |entity| game.app.world().get::<OnMap>(entity);
    assert_eq!([map(hero), map(dog)], [map(chest); 2]);
    assert!(
        tile_of(&game, dog)
            .direction_to(tile_of(&game, hero))
            .is_some()
    );
    assert_eq!(tile_of(&game, villager), Tile::new(1, 8));
}

#[test]
fn in_the_skirmish_a_unit_moves_only_within_its_own_range_and_blows_land() {
    let mut game = start(skirmish::game);
    let click_tile = |game: &mut Game, x, y| {
        let map = game.the::<MapFrame>();
        let frame = game.app.world().get::<MapFrame>(map).unwrap();
        let place = frame.to_local(Tile::new(x, y).centre());
        click_at(game, place.extend(0.0));
        game.frames(2);
        game.settle();
    };
    let cost = |game: &Game, x, y| {
        let range = game.app.world().resource::<Range>().0.as_ref().unwrap();
        range.cost(Tile::new(x, y)).map(|cost| cost.as_f64())
    };
    let [knight, griffin] = ["knight", "griffin"].map(|name| named(&mut game, name));
    click_tile(&mut game, 3, 1);
    assert_eq!(cost(&game, 6, 1), Some(3.0), "the griffin flies onto water");
    click_tile(&mut game, 2, 3);
    assert_eq!([cost(&game, 4, 3), cost(&game, 6, 2)], [Some(1.0), None]);
    click_tile(&mut game, 11, 3);
    assert_eq!(tile_of(&game, knight), Tile::new(2, 3));
    click_tile(&mut game, 8, 3);
    assert_eq!(
        [knight, griffin].map(|unit| tile_of(&game, unit)),
        [Tile::new(8, 3), Tile::new(3, 1)]
    );

    // Left alone, red closes in and wins.
    game.until("red to win", |game| {
        game.key(KeyCode::Space);
        game.shows("Red wins")
    });
    let world = game.app.world_mut();
    assert!(
        world
            .query::<&Unit>()
            .iter(world)
            .all(|unit| !unit.is_blue && unit.health == 2)
    );
}
