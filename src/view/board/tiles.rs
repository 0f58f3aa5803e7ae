//! One chunk of a theme's tiles, as a stack of `bevy_ecs_tilemap` maps. `docs/art.md` gives the sheet's layout.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_ecs_tilemap::prelude::*;

use super::chunks::SIDE;
use crate::{
    level::{Cell, Surface, TileMap},
    nav::{Direction, Point, Tile},
    play::TILE,
    view::{Layer, Theme, art, world},
};

const COLUMNS: u32 = 16;
/// The side of a cell of the sheet.
pub(super) const CELL_PIXELS: f32 = TILE;

/// A row of the sheet, from the bottom layer up.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Row {
    Ground,
    Mud,
    Water,
    Wall,
    Void,
    Decoration,
}

impl Row {
    const ALL: [Self; 6] = [
        Self::Ground,
        Self::Mud,
        Self::Water,
        Self::Wall,
        Self::Void,
        Self::Decoration,
    ];

    /// Whether its cells are centred on tiles' top-left corners, each joining four tiles.
    fn is_dual(self) -> bool {
        !matches!(self, Self::Ground | Self::Decoration)
    }

    fn picture(self, map: &TileMap, tile: Tile) -> Option<TileTextureIndex> {
        let column = self.column(map, tile)?;
        Some(TileTextureIndex(self as u32 * COLUMNS + column))
    }

    fn column(self, map: &TileMap, tile: Tile) -> Option<u32> {
        let corners = |wanted: fn(Cell) -> bool| {
            let around = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
                .into_iter()
                .zip([1, 2, 4, 8]);
            let column = around
                .filter(|&((x, y), _)| wanted(map.get(Tile::new(tile.x + x, tile.y + y))))
                .map(|(_, bit)| bit)
                .sum();
            Some(column).filter(|&column| column != 0)
        };
        let chance = xxhash_rust::xxh3::xxh3_64(&(tile.y << 16 ^ tile.x).to_le_bytes()) as u32;
        match (self, map.get(tile)) {
            (Self::Mud, _) => corners(|cell| matches!(cell, Cell::Ground(Surface::Mud, _))),
            (Self::Water, _) => corners(|cell| matches!(cell, Cell::Ground(Surface::Water, _))),
            (Self::Wall, _) => corners(|cell| cell == Cell::Wall),
            (Self::Void, _) => corners(|cell| cell == Cell::Void).filter(|&column| column != 15),
            (Self::Ground, Cell::Void) => None,
            (Self::Ground, Cell::Wall)
                if Direction::ALL
                    .iter()
                    .all(|&way| map.get(tile.step(way)) == Cell::Wall) =>
            {
                None
            }
            (Self::Ground, _) => Some(chance % 8 + ((tile.x + tile.y) & 1) as u32 * 8),
            (Self::Decoration, Cell::Wall) => (chance >> 8)
                .is_multiple_of(6)
                .then_some((chance >> 20) % 8),
            (Self::Decoration, Cell::FLOOR) => (chance >> 8)
                .is_multiple_of(8)
                .then_some(8 + (chance >> 20) % 8),
            // These are in the sheet's next row.
            (Self::Decoration, Cell::Ground(Surface::Mud, _)) => Some(COLUMNS + (chance >> 20) % 8),
            (Self::Decoration, Cell::Ground(Surface::Water, _)) => {
                Some(COLUMNS + 8 + (chance >> 20) % 8)
            }
            (Self::Decoration, _) => None,
        }
    }
}

/// A tilemap counts its rows from the bottom.
fn place_in_chunk(tile: Tile) -> TilePos {
    let [x, y] = [tile.x, tile.y].map(|along| along.rem_euclid(SIDE));
    TilePos::new(x as u32, (SIDE - 1 - y) as u32)
}

fn spawn_tile(
    position: TilePos,
    texture_index: TileTextureIndex,
    tilemap: Entity,
    commands: &mut Commands,
) -> Entity {
    let tile = TileBundle {
        position,
        texture_index,
        tilemap_id: TilemapId(tilemap),
        ..default()
    };
    commands.spawn((tile, ChildOf(tilemap))).id()
}

/// Changes tiles of chunks that are spawned already.
#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    tilemaps: Query<'w, 's, (&'static Row, &'static mut TileStorage)>,
    pictures: Query<'w, 's, &'static mut TileTextureIndex>,
}

impl Painter<'_, '_> {
    /// Returns false if the tile needs a row that `chunk` was spawned without.
    pub fn repaint(
        &mut self,
        map: &TileMap,
        tile: Tile,
        chunk: Entity,
        commands: &mut Commands,
    ) -> bool {
        let position = place_in_chunk(tile);
        let mut wanted = Row::ALL.map(|row| row.picture(map, tile));
        for &tilemap in self.children.get(chunk).into_iter().flatten() {
            let Ok((&row, mut storage)) = self.tilemaps.get_mut(tilemap) else {
                continue;
            };
            match (storage.get(&position), wanted[row as usize].take()) {
                (Some(drawn), Some(picture)) => {
                    if let Ok(mut shown) = self.pictures.get_mut(drawn) {
                        shown.set_if_neq(picture);
                    }
                }
                (Some(drawn), None) => {
                    storage.remove(&position);
                    commands.entity(drawn).despawn();
                }
                (None, Some(picture)) => {
                    storage.set(&position, spawn_tile(position, picture, tilemap, commands));
                }
                (None, None) => {}
            }
        }
        wanted.iter().all(Option::is_none)
    }
}

pub(super) fn spawn_chunk(
    map: &TileMap,
    theme: &Theme,
    origin: Tile,
    parent: Entity,
    commands: &mut Commands,
) {
    let size = TilemapSize::new(SIDE as u32, SIDE as u32);
    for row in Row::ALL {
        let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        let cells: Vec<(TilePos, TileTextureIndex)> = places
            .map(|(x, y)| Tile::new(origin.x + x, origin.y + y))
            .filter_map(|tile| Some((place_in_chunk(tile), row.picture(map, tile)?)))
            .collect();
        if cells.is_empty() {
            continue;
        }
        let tilemap = commands.spawn((row, ChildOf(parent))).id();
        let mut storage = TileStorage::empty(size);
        for (position, picture) in cells {
            storage.set(&position, spawn_tile(position, picture, tilemap, commands));
        }
        let shift = if row.is_dual() { 0.0 } else { 0.5 };
        let bottom_left = Point::new(
            f64::from(origin.x) + shift,
            f64::from(origin.y + SIDE - 1) + shift,
        );
        commands.entity(tilemap).insert(TilemapBundle {
            size,
            storage,
            grid_size: TilemapGridSize::new(TILE, TILE),
            tile_size: TilemapTileSize::new(TILE, TILE),
            texture: TilemapTexture::Single(art::tiles(&theme.name)),
            render_settings: TilemapRenderSettings {
                render_chunk_size: UVec2::splat(SIDE as u32),
                y_sort: false,
            },
            transform: Transform::from_translation(
                world(bottom_left).extend(Layer::Board.z() + f32::from(row as u8)),
            ),
            ..default()
        });
    }
}
