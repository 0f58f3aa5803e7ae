//! A skirmish on hexagons. Each unit has its own costs for the ground, and so its own movement range.

use bevy::{camera::ScalingMode, prelude::*, sprite::Anchor};
use bevy_ecs_tilemap::prelude::*;
use footfall::{
    nav::Reach,
    prelude::*,
    walk::{ClaimClicks, Controls, Cursor, Picked, Preview},
};

const ROAD: Ground = Ground::costing(0, 0.5);
const FOREST: Ground = Ground::costing(1, 2.0);
const HILLS: Ground = Ground::costing(2, 2.0);
const WATER: Ground = Ground::blocking(3);
/// In the order of the tiles' pictures.
const SYMBOLS: &str = ".=Tn~^";
const GROUNDS: [Ground; 6] = [Ground::FLOOR, ROAD, FOREST, HILLS, WATER, Ground::WALL];
const FIELD: [&str; 7] = [
    "^^nT..~~.TT.n^",
    "^n.TT.~..T..nn",
    "n....=~~..n...",
    "=====.=====.==",
    "..T...~~.T.==.",
    ".TT.n.~~TT...n",
    "TT.nn^~~~T.n^^",
];

#[derive(Component)]
pub(crate) struct Unit {
    pub(crate) is_blue: bool,
    /// The most that a move may cost.
    budget: f64,
    /// How many hexagons away it can strike.
    range: f64,
    pub(crate) health: u8,
    pub(crate) has_moved: bool,
}

/// Where the selected unit can go. That unit is the `Player`, so that clicks order it.
#[derive(Resource, Default)]
pub(crate) struct Range(pub Option<Reach>);

/// Drawn anew in each frame.
#[derive(Component)]
struct Overlay;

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
    let mut controls = Controls::default();
    (controls.keys, controls.steering) = (false, false);
    app.add_plugins(WalkPlugin)
        .insert_resource(controls)
        .insert_resource(ClearColor(Color::srgb(0.12, 0.15, 0.2)))
        .init_resource::<Range>()
        .add_systems(Startup, set_up)
        .add_systems(Update, (find_range, aim).chain().in_set(ClaimClicks))
        .add_systems(Update, (take_turns, draw).in_set(FootfallSystems::React))
        .add_observer(strike)
        .add_observer(end_move);
}

fn set_up(mut commands: Commands, art: Res<AssetServer>) {
    let mut view = OrthographicProjection::default_2d();
    view.scaling_mode = ScalingMode::AutoMin {
        min_width: 1460.0,
        min_height: 820.0,
    };
    let middle = Transform::from_xyz(24.0, 0.0, 0.0);
    commands.spawn((Camera2d, Projection::from(view), middle, PickCamera));
    commands.spawn((
        Text::default(),
        Node {
            margin: px(16).all(),
            ..default()
        },
    ));

    let size = TilemapSize::new(FIELD[0].len() as u32, FIELD.len() as u32);
    let (map, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    for (row, y) in FIELD.iter().rev().zip(0..) {
        for (kind, x) in row
            .chars()
            .filter_map(|symbol| SYMBOLS.find(symbol))
            .zip(0..)
        {
            let (position, texture_index) = (TilePos::new(x, y), TileTextureIndex(kind as u32));
            let look = TileBundle {
                position,
                texture_index,
                tilemap_id: TilemapId(map),
                ..default()
            };
            storage.set(&position, commands.spawn((look, GROUNDS[kind])).id());
        }
    }
    let tilemap = TilemapBundle {
        map_type: TilemapType::Hexagon(HexCoordSystem::RowOdd),
        size,
        storage,
        grid_size: TilemapGridSize::new(96.0, 112.0),
        tile_size: TilemapTileSize::new(96.0, 112.0),
        texture: TilemapTexture::Single(art.load("skirmish/tiles.png")),
        anchor: TilemapAnchor::Center,
        ..default()
    };
    // The tilemap's type makes the moves six-way.
    let terrain = Terrain::grid(Grid::new(size.x, size.y, Moves::EightWay));
    commands
        .entity(map)
        .insert((tilemap, WalkMap::on_tilemap(terrain)));

    let rides = Profile::default().with_cost(FOREST, 4.0);
    let prowls = Profile::default().with_cost(FOREST, 1.0);
    let flies = (GROUNDS.into_iter()).fold(Profile::default(), |all, one| all.with_cost(one, 1.0));
    for (name, (x, y), profile, budget, range) in [
        ("knight", (2, 3), rides, 4.0, 1.0),
        ("archer", (1, 4), prowls.clone(), 3.0, 2.0),
        ("griffin", (3, 1), flies, 4.0, 1.0),
        ("goblin", (9, 2), Profile::default(), 3.0, 1.0),
        ("goblin", (12, 3), Profile::default(), 3.0, 1.0),
        ("wolf", (11, 5), prowls, 4.0, 1.0),
    ] {
        let unit = Unit {
            is_blue: x < 7,
            budget,
            range,
            health: 2,
            has_moved: false,
        };
        let walking = (Agent::new(5.0), profile, Obstacle, Usable::default());
        let look = picture(&art, name, Tile::new(x, y), Color::WHITE, 5.0);
        commands.spawn((Name::new(name), unit, walking, look));
    }
}

fn picture(art: &AssetServer, name: &str, tile: Tile, color: Color, z: f32) -> impl Bundle + use<> {
    let sprite = Sprite::from_image(art.load(format!("skirmish/{name}.png")));
    let depth = Transform::from_xyz(0.0, 0.0, z);
    (Sprite { color, ..sprite }, Position::from(tile), depth)
}

fn reach(map: &WalkMap, unit: &Unit, profile: &Profile, at: &Position) -> Option<Reach> {
    let terrain = map.terrain_for(profile, Footprint::ONE).ok()?;
    terrain.reach(at.0.tile(), unit.budget)
}

fn steps_apart(map: &WalkMap, one: Tile, other: Tile) -> f64 {
    let grid = map.terrain().as_grid();
    grid.map_or(0.0, |grid| grid.moves().distance(one, other).as_f64())
}

fn find_range(
    map: Single<&WalkMap>,
    selected: Query<(&Unit, &Profile, &Position, &PathQueue), With<Player>>,
    mut range: ResMut<Range>,
) {
    let at_rest = selected.single().ok().filter(|one| one.3.is_empty());
    range.0 = at_rest.and_then(|(unit, profile, at, _)| reach(&map, unit, profile, at));
}

/// A click selects a blue unit, or orders the selected one, but only within its range.
fn aim(
    (map, range): (Single<&WalkMap>, Res<Range>),
    units: Query<(Entity, &Unit, &Position, Has<Player>)>,
    mut clicks: MessageReader<Picked>,
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    let selected = units.iter().find(|one| one.3);
    let pointed = cursor.usable().and_then(|unit| units.get(unit).ok());
    let clicked = clicks.read().count() > 0 && selected.is_some() == range.0.is_some();
    let tiles = || range.0.iter().flat_map(Reach::iter).map(|(tile, _)| tile);
    let can_strike = |own: &Unit, at: &Position| {
        tiles().any(|tile| steps_apart(&map, tile, at.0.tile()) <= own.range)
    };
    match (selected, pointed) {
        (_, Some((unit, state, ..))) if state.is_blue && !state.has_moved => {
            cursor.claim();
            if clicked {
                selected.inspect(|old| _ = commands.entity(old.0).remove::<Player>());
                commands.entity(unit).insert(Player);
            }
        }
        (Some((_, own, ..)), Some((foe, its, at, _))) if !its.is_blue && can_strike(own, at) => {
            cursor.redirect(Goal::within(own.range, Goal::using(foe)));
        }
        (_, None) if tiles().any(|tile| cursor.tile() == Some(tile)) => {}
        _ => cursor.claim(),
    }
}

fn end_move(ended: On<OrderEnded>, mut units: Query<&mut Unit>, mut commands: Commands) {
    if let Ok(mut unit) = units.get_mut(ended.agent) {
        unit.has_moved = true;
        commands.entity(ended.agent).remove::<Player>();
    }
}

fn strike(used: On<Used>, mut units: Query<&mut Unit>, mut commands: Commands) {
    if let Ok(mut unit) = units.get_mut(used.thing) {
        unit.health -= 1;
        if unit.health == 0 {
            commands.entity(used.thing).despawn();
        }
    }
}

/// Once blue has moved, each red unit in turn goes as near a blue one as it can, and strikes if it may.
fn take_turns(
    map: Single<&WalkMap>,
    keys: Res<ButtonInput<KeyCode>>,
    mut units: Query<(
        Entity,
        &mut Unit,
        &Profile,
        &Position,
        &mut Agent,
        &PathQueue,
    )>,
) {
    if units
        .iter()
        .any(|one| one.4.is_planning() || !one.5.is_empty())
    {
        return;
    }
    for (_, mut unit, ..) in &mut units {
        unit.has_moved |= unit.is_blue && keys.just_pressed(KeyCode::Space);
    }
    let blue = units.iter().filter(|one| one.1.is_blue);
    let blue = Vec::from_iter(blue.map(|one| (one.0, one.3.0.tile())));
    let waiting = units.iter_mut().filter(|one| !one.1.has_moved);
    match waiting.min_by_key(|one| !one.1.is_blue) {
        None => units.iter_mut().for_each(|mut one| one.1.has_moved = false),
        Some((_, unit, profile, at, mut agent, _)) if !unit.is_blue => {
            let reach = reach(&map, &unit, profile, at);
            let tiles = reach.iter().flat_map(Reach::iter);
            let moves = tiles.flat_map(|(tile, _)| blue.iter().map(move |&foe| (tile, foe)));
            match moves.min_by_key(|&(tile, foe)| steps_apart(&map, tile, foe.1) as u32) {
                Some((tile, foe)) if steps_apart(&map, tile, foe.1) > 1.0 => _ = agent.go_to(tile),
                Some((_, foe)) => _ = agent.go_to(Goal::using(foe.0)),
                None => {}
            }
        }
        Some(_) => {}
    }
}

fn draw(
    (range, preview, art): (Res<Range>, Res<Preview>, Res<AssetServer>),
    mut units: Query<(&Unit, &Position, &mut Sprite)>,
    old: Query<Entity, With<Overlay>>,
    mut caption: Single<&mut Text>,
    mut commands: Commands,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    let mut mark = |name, tile, color, z| {
        commands.spawn((Overlay, picture(&art, name, tile, color, z)));
    };
    for (tile, _) in range.0.iter().flat_map(Reach::iter) {
        mark("hex", tile, Color::srgb(0.6, 0.85, 1.0), 1.0);
    }
    let steps = preview.route().and_then(|route| route.1.ok());
    for step in steps.unwrap_or_default() {
        mark("dot", step.to.tile(), Color::WHITE, 2.0);
    }
    for (unit, &at, mut sprite) in &mut units {
        sprite.flip_x = !unit.is_blue;
        sprite.color = Color::hsl(0.0, 0.0, if unit.has_moved { 0.6 } else { 1.0 });
        let length = Vec2::new(22.0 * f32::from(unit.health), 7.0);
        let bar = Sprite::from_color(Color::srgb(0.9, 0.2, 0.3), length);
        let below = Anchor(Vec2::new(0.0, 7.0));
        commands.spawn((Overlay, at, Transform::from_xyz(0.0, 0.0, 6.0), bar, below));
    }
    let has = |is_blue| units.iter().any(|one| one.0.is_blue == is_blue);
    caption.0 = String::from(match (has(true), has(false), &range.0) {
        (_, false, _) => "Blue wins!",
        (false, ..) => "Red wins.",
        (.., Some(_)) => "Click a lit hexagon to move, or a red unit to strike it.",
        _ => "Click a blue unit. Space ends the turn.",
    });
}
