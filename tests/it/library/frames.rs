//! Every type of tilemap, and a plane in 3D.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_ecs_tilemap::{
    helpers::{hex_grid::neighbors::HexNeighbors, square_grid::neighbors::Neighbors},
    prelude::*,
};
use footfall::{
    prelude::*,
    walk::{Cursor, MapFrame},
};
use oorandom::Rand32;

use super::at;
use crate::harness::Game;

const TYPES: [TilemapType; 9] = [
    TilemapType::Square,
    TilemapType::Isometric(IsoCoordSystem::Diamond),
    TilemapType::Isometric(IsoCoordSystem::Staggered),
    TilemapType::Hexagon(HexCoordSystem::Row),
    TilemapType::Hexagon(HexCoordSystem::RowOdd),
    TilemapType::Hexagon(HexCoordSystem::RowEven),
    TilemapType::Hexagon(HexCoordSystem::Column),
    TilemapType::Hexagon(HexCoordSystem::ColumnOdd),
    TilemapType::Hexagon(HexCoordSystem::ColumnEven),
];
const ANCHORS: [TilemapAnchor; 11] = [
    TilemapAnchor::None,
    TilemapAnchor::Center,
    TilemapAnchor::BottomLeft,
    TilemapAnchor::BottomCenter,
    TilemapAnchor::BottomRight,
    TilemapAnchor::CenterLeft,
    TilemapAnchor::CenterRight,
    TilemapAnchor::TopLeft,
    TilemapAnchor::TopCenter,
    TilemapAnchor::TopRight,
    TilemapAnchor::Custom(Vec2::new(0.2, -0.3)),
];
const CELL: TilemapGridSize = TilemapGridSize::new(40.0, 26.0);
const PICTURE: TilemapTileSize = TilemapTileSize::new(40.0, 34.0);

fn tilemap(kind: TilemapType, size: TilemapSize, anchor: TilemapAnchor) -> impl Bundle {
    let terrain = Terrain::grid(Grid::new(size.x, size.y, Moves::FourWay));
    (
        kind,
        size,
        CELL,
        PICTURE,
        anchor,
        WalkMap::on_tilemap(terrain),
    )
}

#[test]
fn picking_placing_and_neighbours_agree_with_the_tilemaps_own_for_every_type_and_anchor() {
    let (mut world, mut random, mut inside) = (World::new(), Rand32::new(1), 0);
    let cases = TYPES
        .into_iter()
        .flat_map(|kind| ANCHORS.map(|anchor| (kind, anchor)));
    for ((kind, anchor), (width, height)) in
        cases.flat_map(|case| [(5, 4), (4, 7), (1, 1)].map(|size| (case, size)))
    {
        let size = TilemapSize::new(width, height);
        let map = world.spawn(tilemap(kind, size, anchor));
        let (&frame, grid) = (
            map.get::<MapFrame>().unwrap(),
            map.get::<WalkMap>().unwrap().terrain().as_grid().unwrap(),
        );
        for position in (0..width * height).map(|index| TilePos::new(index % width, index / width))
        {
            let (tile, drawn) = (
                frame.tile(position).unwrap(),
                position.center_in_world(&size, &CELL, &PICTURE, &kind, &anchor),
            );
            assert!(
                frame.to_local(tile.centre()).distance(drawn) < 1e-3,
                "{kind:?} {anchor:?}"
            );
            for _ in 0..20 {
                let place =
                    drawn + Vec2::new(random.rand_float() - 0.5, random.rand_float() - 0.5) * 70.0;
                let theirs =
                    TilePos::from_world_pos(&place, &size, &CELL, &PICTURE, &kind, &anchor);
                let ours = frame.to_point(&GlobalTransform::IDENTITY, place).tile();
                assert_eq!(frame.tile_pos(ours), theirs, "{kind:?} {anchor:?} {place}");
                inside += usize::from(theirs.is_some());
            }
            let theirs: BTreeSet<TilePos> = match kind {
                TilemapType::Hexagon(system) => {
                    HexNeighbors::get_neighboring_positions(&position, &size, &system)
                        .iter()
                        .copied()
                        .collect()
                }
                TilemapType::Isometric(IsoCoordSystem::Staggered) => {
                    Neighbors::get_staggered_neighboring_positions(&position, &size, false)
                        .iter()
                        .copied()
                        .collect()
                }
                _ => Neighbors::get_square_neighboring_positions(&position, &size, false)
                    .iter()
                    .copied()
                    .collect(),
            };
            let ours = grid.steps(tile).map(|(to, _)| frame.tile_pos(to).unwrap());
            assert_eq!(
                ours.collect::<BTreeSet<_>>(),
                theirs,
                "{kind:?} {position:?}"
            );
        }
    }
    assert!(inside > 40_000, "{inside}");
}

#[test]
fn a_click_walks_to_the_tile_that_is_drawn_there_round_a_tile_that_blocks() {
    for kind in TYPES {
        let (mut game, size) = (Game::walking(|_| {}), TilemapSize::new(6, 5));
        let place = Transform::from_xyz(30.0, -20.0, 0.0).with_scale(Vec3::new(2.0, 1.5, 1.0));
        let map = game.spawn((tilemap(kind, size, TilemapAnchor::Center), place));
        let tile =
            |game: &mut Game, x, y| game.get::<MapFrame>(map).tile(TilePos::new(x, y)).unwrap();
        let [start, wall, goal] = [1, 2, 3].map(|y| tile(&mut game, 2, y));
        game.spawn((TilePos::new(2, 2), TilemapId(map), Ground::WALL));
        game.spawn((Camera2d, PickCamera));
        game.spawn((Player, Position::from(start), Transform::default()));
        game.frames(2);

        let drawn = TilePos::new(2, 3).center_in_world(
            &size,
            &CELL,
            &PICTURE,
            &kind,
            &TilemapAnchor::Center,
        );
        let drawn = place.transform_point(drawn.extend(0.0));
        game.point_in_world(drawn);
        game.tap(MouseButton::Left);
        game.settle();
        assert_eq!(game.tile(), (goal.x, goal.y), "{kind:?}");
        assert!(!game.entered().contains(&(wall.x, wall.y)), "{kind:?}");
        assert!(
            game.player::<Transform>().translation.distance(drawn) < 1e-3,
            "{kind:?}"
        );
    }
}

#[test]
fn the_released_call_reads_the_tilemaps_type_too() {
    let (size, kind, anchor) = (TilemapSize::new(6, 4), TYPES[1], TilemapAnchor::Center);
    let terrain = Terrain::grid(Grid::new(6, 4, Moves::FourWay));
    let map = WalkMap::over_tilemap(terrain, size, CELL, PICTURE, anchor);
    let mut world = World::new();
    let map = world.spawn((kind, size, CELL, PICTURE, anchor, map));
    let drawn = TilePos::new(4, 1).center_in_world(&size, &CELL, &PICTURE, &kind, &anchor);
    assert!(
        map.get::<WalkMap>()
            .unwrap()
            .to_local(Tile::new(4, 2).centre())
            .distance(drawn)
            < 1e-3
    );
}

#[test]
fn a_plane_in_3d_is_picked_by_a_ray_from_a_perspective_camera() {
    let mut game = Game::walking(|_| {});
    let terrain = Terrain::grid(Grid::new(8, 8, Moves::EightWay));
    game.spawn((
        WalkMap::on_plane(terrain, Vec2::splat(2.0)),
        Transform::from_xyz(-8.0, 1.0, -8.0),
    ));
    let view = Transform::from_xyz(9.0, 14.0, 17.0).looking_at(Vec3::ZERO, Vec3::Y);
    game.spawn((Camera3d::default(), PickCamera, view));
    game.spawn((Player, at(0, 0), Transform::default()));
    game.spawn((Obstacle, Transform::from_xyz(-5.0, 1.7, -5.0)));
    game.frames(2);

    let place = Vec3::new(3.0, 1.0, 3.0);
    game.point_in_world(place + Vec3::new(0.9, 0.0, -0.9));
    assert_eq!(
        game.app.world().resource::<Cursor>().tile(),
        Some(Tile::new(5, 5))
    );
    game.tap(MouseButton::Left);
    game.settle();
    assert!(game.player::<Transform>().translation.distance(place) < 1e-4);
    assert!(!game.entered().contains(&(1, 1)));
}
