//! An isometric village with a cellar. Find the treasure: click to walk, and click things to use them.

use bevy::{camera::ScalingMode, prelude::*, sprite::Anchor};
use bevy_ecs_tilemap::prelude::*;
use footfall::{
    prelude::*,
    walk::{Preview, WalkGizmos},
};

const ROAD: Ground = Ground::costing(0, 0.6);
const MUD: Ground = Ground::costing(1, 3.0);
const WATER: Ground = Ground::blocking(2);
const FENCE: Ground = Ground::blocking(3);

const VILLAGE: &[&str] = &[
    "T*H..=..H..T",
    ".....=.....*",
    "*....=...,,.",
    "=========,~~",
    "..*..=...~~~",
    ".....=.*.~~~",
    "T....=....~.",
    "fffff=ffffff",
    "*....=..*..T",
    "T.*.......*.",
];
const CELLAR: &[&str] = &["######", "#___b_", "#_#___", "#_#b__", "#_____"];

/// What the game has to say.
#[derive(Component)]
struct Caption;

/// A sprite that is drawn in front of those behind it.
#[derive(Component)]
struct Standing;

#[derive(Component)]
struct RouteDot;

fn main() -> AppExit {
    let art = AssetPlugin {
        file_path: "examples/art".into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), TilemapPlugin, game))
        .run()
}

pub(crate) fn game(app: &mut App) {
    let hidden = GizmoConfig {
        enabled: false,
        ..default()
    };
    app.add_plugins((WalkPlugin, WalkDebugPlugin))
        .insert_gizmo_config(WalkGizmos, hidden)
        .insert_resource(ClearColor(Color::srgb(0.1, 0.29, 0.33)))
        .add_systems(Startup, set_up)
        .add_systems(Update, toggle_debug)
        .add_systems(
            Update,
            (show_route, stand_up).after(FootfallSystems::Present),
        );
}

fn set_up(mut commands: Commands, art: Res<AssetServer>) {
    let mut view = OrthographicProjection::default_2d();
    view.scaling_mode = ScalingMode::AutoMin {
        min_width: 1800.0,
        min_height: 1080.0,
    };
    commands.spawn((Camera2d, Projection::from(view), PickCamera));
    let help =
        "Click to walk. Ask the villager about the treasure. Tab shows what the agents know.";
    commands.spawn((
        Caption,
        Text::new(help),
        Node {
            margin: px(16).all(),
            ..default()
        },
    ));

    let village = spawn_map(&mut commands, &art, VILLAGE, Vec2::new(-180.0, 50.0));
    let cellar = spawn_map(&mut commands, &art, CELLAR, Vec2::new(510.0, -330.0));
    let thing = |name, map, x, y| thing(&art, name, map, Tile::new(x, y));
    let usable = Usable::default().with_bounds(Rect::new(-40.0, -16.0, 40.0, 80.0));

    // Stairs join the two maps, and routes take them.
    let stairs = WalkLink::two_way(Tile::new(9, 9), Tile::new(1, 1)).to_map(cellar);
    commands.spawn((stairs.with_cost(2.0), OnMap(village)));
    commands
        .spawn(thing("stairs-down", village, 9, 9))
        .remove::<Standing>();
    commands
        .spawn(thing("stairs-up", cellar, 1, 1))
        .remove::<Standing>();

    let hero = (Player, Agent::new(4.0), Obstacle);
    let hero = commands.spawn((thing("hero", village, 2, 3), hero)).id();

    let mut dog = Agent::new(3.5);
    dog.go_to(Goal::follow(hero));
    commands.spawn((thing("dog", village, 0, 5), dog, TakesRoom));

    // She waits at the gate until it opens.
    let mut villager = Agent::new(1.5);
    villager.go_to(Goal::from(Tile::new(1, 8)).waiting());
    commands
        .spawn((
            thing("villager", village, 5, 0),
            villager,
            TakesRoom,
            usable,
        ))
        .observe(say(
            "\"It's down in the cellar. Would you open this gate?\"",
        ));

    // The ogre is too wide for the gate. The bat cares nothing for water, mud or fences.
    let ogre = (Agent::new(1.2), Footprint::square(2), StandsFirm);
    let posts = [(7, 4), (5, 4), (6, 1)];
    patrol(commands.spawn((thing("ogre", village, 6, 1), ogre)), posts);
    let flies = [WATER, MUD, FENCE, ROAD].into_iter();
    let flies = flies.fold(Profile::default(), |bat, ground| bat.with_cost(ground, 1.0));
    let bat = (thing("bat", village, 10, 4), Agent::new(2.0), flies);
    patrol(commands.spawn(bat), [(7, 9), (11, 5), (9, 2)]);

    commands
        .spawn((thing("gate", village, 5, 7), Obstacle, usable))
        .observe(open("gate-open"))
        .observe(|used: On<Used>, mut commands: Commands| {
            commands.entity(used.thing).remove::<Obstacle>();
        })
        .observe(say(
            "The gate swings open. Click the chest, and you will find your own way there.",
        ));
    commands
        .spawn((thing("chest", cellar, 5, 1), Obstacle, usable))
        .observe(open("chest-open"))
        .observe(say("You found the treasure!"));
}

/// An isometric tilemap, and a `WalkMap` that reads its shape from it and its ground from its tiles.
fn spawn_map(commands: &mut Commands, art: &AssetServer, rows: &[&str], middle: Vec2) -> Entity {
    let size = TilemapSize::new(rows[0].len() as u32, rows.len() as u32);
    let (map, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    let grid = Grid::new(size.x, size.y, Moves::EightWay);
    for tile in grid.tiles() {
        let symbol = rows[tile.y as usize].as_bytes()[tile.x as usize];
        let (picture, ground) = match symbol {
            b'*' => (1, Ground::FLOOR),
            b'=' => (2, ROAD),
            b'~' => (3, WATER),
            b',' => (4, MUD),
            b'_' | b'#' | b'b' => (5, Ground::FLOOR),
            _ => (0, Ground::FLOOR),
        };
        let position = TilePos::new(tile.x as u32, size.y - 1 - tile.y as u32);
        let look = TileBundle {
            position,
            tilemap_id: TilemapId(map),
            texture_index: TileTextureIndex(picture),
            ..default()
        };
        storage.set(&position, commands.spawn((look, ground)).id());
        let obstacle = |name| (thing(art, name, map, tile), Obstacle);
        match symbol {
            b'T' => _ = commands.spawn(obstacle("tree")),
            b'#' => _ = commands.spawn(obstacle("wall")),
            b'b' => _ = commands.spawn(obstacle("barrel")),
            b'f' => _ = commands.spawn((obstacle("fence"), FENCE)),
            b'H' => _ = commands.spawn((obstacle("house"), Footprint::square(2))),
            _ => {}
        }
    }
    let tilemap = TilemapBundle {
        map_type: TilemapType::Isometric(IsoCoordSystem::Diamond),
        size,
        storage,
        grid_size: TilemapGridSize::new(128.0, 64.0),
        tile_size: TilemapTileSize::new(128.0, 64.0),
        texture: TilemapTexture::Single(art.load("village/tiles.png")),
        anchor: TilemapAnchor::Center,
        transform: Transform::from_translation(middle.extend(0.0)),
        ..default()
    };
    (commands.entity(map)).insert((tilemap, WalkMap::on_tilemap(Terrain::grid(grid))));
    map
}

fn thing(art: &AssetServer, name: &'static str, map: Entity, tile: Tile) -> impl Bundle + use<> {
    let sprite = Sprite::from_image(art.load(format!("village/{name}.png")));
    let place = (
        Position::from(tile),
        OnMap(map),
        Transform::from_xyz(0.0, 0.0, 1.0),
    );
    (
        Name::new(name),
        sprite,
        Anchor(Vec2::new(0.0, -0.25)),
        place,
        Standing,
    )
}

/// Sends an agent from post to post, each time that an order ends.
fn patrol(mut agent: EntityCommands, posts: [(i32, i32); 3]) {
    let mut posts = posts.map(|(x, y)| Tile::new(x, y));
    agent
        .entry::<Agent>()
        .and_modify(move |mut agent| _ = agent.go_to(posts[0]));
    agent.observe(
        move |ended: On<OrderEnded>, mut agents: Query<&mut Agent>| {
            posts.rotate_left(1);
            if let Ok(mut agent) = agents.get_mut(ended.agent) {
                agent.then_go_to(posts[0]);
            }
        },
    );
}

fn say(words: &'static str) -> impl Fn(On<Used>, Single<&mut Text, With<Caption>>) {
    move |_, mut caption| caption.0 = words.to_owned()
}

fn open(picture: &'static str) -> impl Fn(On<Used>, Res<AssetServer>, Commands) {
    move |used, art, mut commands| {
        let sprite = Sprite::from_image(art.load(format!("village/{picture}.png")));
        commands
            .entity(used.thing)
            .insert(sprite)
            .remove::<Usable>();
    }
}

fn show_route(
    preview: Res<Preview>,
    hero: Single<&OnMap, With<Player>>,
    dots: Query<Entity, With<RouteDot>>,
    art: Res<AssetServer>,
    mut shown: Local<Vec<Tile>>,
    mut commands: Commands,
) {
    let steps = preview.route().and_then(|(_, steps)| steps.ok());
    let tiles = Vec::from_iter(steps.unwrap_or_default().iter().map(|step| step.to.tile()));
    if *shown != tiles {
        dots.iter().for_each(|dot| commands.entity(dot).despawn());
        for &tile in &tiles {
            commands
                .spawn((thing(&art, "dot", hero.0, tile), RouteDot))
                .remove::<Standing>();
        }
        *shown = tiles;
    }
}

/// Sorts sprites by their feet, and mirrors those that face the left of the screen.
fn stand_up(mut things: Query<(&mut Transform, &mut Sprite, Option<&Facing>), With<Standing>>) {
    for (mut transform, mut sprite, facing) in &mut things {
        transform.translation.z = 10.0 - transform.translation.y / 1000.0;
        if let Some((x, y)) = facing
            .map(|facing| facing.0.offset())
            .filter(|(x, y)| x != y)
        {
            sprite.flip_x = x < y;
        }
    }
}

fn toggle_debug(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<WalkGizmos>().0.enabled ^= keys.just_pressed(KeyCode::Tab);
}
