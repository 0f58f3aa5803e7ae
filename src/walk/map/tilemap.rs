//! Maps over `bevy_ecs_tilemap` maps of any type.
//!
//! The frame is fitted to where that crate itself puts three tiles, so the two cannot disagree.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use bevy_ecs_tilemap::prelude::{
    HexCoordSystem, IsoCoordSystem, TilePos, TilemapAnchor, TilemapGridSize, TilemapId,
    TilemapSize, TilemapTileSize, TilemapType,
};
use serde::{Deserialize, Serialize};

use super::{MapFrame, WalkMap};
use crate::nav::{Ground, Moves, Terrain, Tile};

/// How a map is to follow the tilemap on its entity.
#[derive(Clone, Copy)]
pub(super) struct TilemapFit {
    /// In place of the tilemap's own.
    measures: Option<Measures>,
    /// Whether the terrain has been made to suit the tilemap's type.
    is_rearranged: bool,
}

#[derive(Clone, Copy)]
struct Measures {
    size: TilemapSize,
    grid_size: TilemapGridSize,
    tile_size: TilemapTileSize,
    anchor: TilemapAnchor,
}

/// How a tilemap's positions are numbered as tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TilemapRows {
    size: (u32, u32),
    /// A staggered map is a sheared part of a diamond one, and takes that one's tiles.
    is_staggered: bool,
}

impl TilemapRows {
    /// The row of tiles that position `x,0` is in.
    fn bottom(self, x: i32) -> i32 {
        let shear = if self.is_staggered {
            self.size.0 as i32 - 1 - x
        } else {
            0
        };
        self.size.1 as i32 - 1 + shear
    }

    fn tile(self, position: TilePos) -> Tile {
        let x = position.x as i32;
        Tile::new(x, self.bottom(x) - position.y as i32)
    }
}

impl WalkMap {
    /// A map that lies exactly over the `bevy_ecs_tilemap` map on the same entity, whatever its type and
    /// anchor. On hexagons, the terrain's moves become six-way.
    ///
    /// Row 0 of the terrain is the tilemap's top row, whose `TilePos::y` is the greatest. On a staggered
    /// map each column is then shifted down so that neighbours stay neighbours: [`MapFrame::tile`] says
    /// where a position went. A [`Ground`] on one of the tilemap's tile entities is laid on its tile.
    pub fn on_tilemap(terrain: Terrain) -> Self {
        Self::fitted(terrain, None)
    }

    /// [`Self::on_tilemap`], with these measures in place of the tilemap's own.
    pub fn over_tilemap(
        terrain: Terrain,
        size: TilemapSize,
        grid_size: TilemapGridSize,
        tile_size: TilemapTileSize,
        anchor: TilemapAnchor,
    ) -> Self {
        let measures = Measures {
            size,
            grid_size,
            tile_size,
            anchor,
        };
        Self::fitted(terrain, Some(measures))
    }

    fn fitted(terrain: Terrain, measures: Option<Measures>) -> Self {
        let frame = measures.map(|measures| measures.frame(TilemapType::Square));
        Self {
            tilemap: Some(TilemapFit {
                measures,
                is_rearranged: false,
            }),
            ..Self::framed(terrain, frame.unwrap_or(MapFrame::square(Vec2::ONE)))
        }
    }

    /// Whether it is to lie over a tilemap, and has not found one.
    pub(in crate::walk) fn lacks_tilemap(&self) -> bool {
        self.tilemap.is_some() && self.frame.tilemap.is_none()
    }

    /// Whether its tiles are hexagons or staggered, which a floor cannot follow, and it has a floor.
    pub(in crate::walk) fn has_misplaced_floor(&self) -> bool {
        let is_staggered = self.frame.tilemap.is_some_and(|rows| rows.is_staggered);
        (is_staggered || self.frame.hexagons.is_some()) && self.terrain().as_floor().is_some()
    }

    fn fit(&mut self, (&kind, &size, &grid_size, &tile_size, &anchor): TilemapParts) {
        let Some(mut fit) = self.tilemap else {
            return;
        };
        let own = Measures {
            size,
            grid_size,
            tile_size,
            anchor,
        };
        self.frame = fit.measures.unwrap_or(own).frame(kind);
        if !std::mem::replace(&mut fit.is_rearranged, true)
            && let Some(terrain) = rearranged(self.terrain(), self.frame)
        {
            *self = Self::framed(terrain, self.frame);
        }
        self.tilemap = Some(fit);
    }
}

/// `terrain` as it must be to lie in `frame`, if that is not as it is.
fn rearranged(terrain: &Terrain, frame: MapFrame) -> Option<Terrain> {
    let (grid, rows) = (terrain.as_grid()?, frame.tilemap?);
    let moves = frame.hexagons.unwrap_or(grid.moves());
    (rows.is_staggered || moves != grid.moves()).then_some(())?;
    let shift = |x| rows.bottom(x) + 1 - rows.size.1 as i32;
    let size = (grid.width(), grid.height() + shift(0) as u32);
    terrain.rearranged(size, moves, |tile| {
        Tile::new(tile.x, tile.y + shift(tile.x))
    })
}

impl Measures {
    fn frame(mut self, kind: TilemapType) -> MapFrame {
        self.size = TilemapSize::new(self.size.x.max(1), self.size.y.max(1));
        let rows = TilemapRows {
            size: (self.size.x, self.size.y),
            is_staggered: kind == TilemapType::Isometric(IsoCoordSystem::Staggered),
        };
        let mut frame = MapFrame {
            tile_size: Vec2::new(self.grid_size.x, self.grid_size.y),
            hexagons: hexagons(kind, self.size),
            tilemap: Some(rows),
            ..default()
        };
        let drawn = |x, y, anchor| {
            TilePos::new(x, y).center_in_world(
                &self.size,
                &self.grid_size,
                &self.tile_size,
                &kind,
                &anchor,
            )
        };
        // Differences are taken near tile 0,0, or rounding would grow with the map.
        let regular = |x, y| {
            let tile = rows.tile(TilePos::new(x, y));
            frame.regular(Tile::new(tile.x, tile.y - (rows.bottom(0) & !1)).centre())
        };
        let [right, up] =
            [(1, 0), (0, 1)].map(|(x, y)| drawn(x, y, TilemapAnchor::None) / frame.tile_size);
        let steps = Mat2::from_cols(regular(1, 0) - regular(0, 0), regular(0, 1) - regular(0, 0));
        frame.axes = Mat2::from_cols(right, up) * steps.inverse();
        frame.origin =
            drawn(0, 0, self.anchor) - frame.to_local(rows.tile(TilePos::new(0, 0)).centre());
        frame
    }
}

/// A tilemap counts its rows from the bottom, so which are odd, and which way is down, change.
fn hexagons(kind: TilemapType, size: TilemapSize) -> Option<Moves> {
    let TilemapType::Hexagon(system) = kind else {
        return None;
    };
    Some(match (system, size.y % 2 == 1) {
        (HexCoordSystem::RowOdd, true) | (HexCoordSystem::RowEven, false) => Moves::HexOddRows,
        (HexCoordSystem::RowEven, true) | (HexCoordSystem::RowOdd, false) => Moves::HexEvenRows,
        (HexCoordSystem::ColumnEven, _) => Moves::HexOddColumns,
        (HexCoordSystem::ColumnOdd, _) => Moves::HexEvenColumns,
        (HexCoordSystem::Row | HexCoordSystem::Column, _) => Moves::HexAxial,
    })
}

impl MapFrame {
    /// The tile at a position of the tilemap that it lies over; `None` if it lies over none.
    pub fn tile(self, position: TilePos) -> Option<Tile> {
        Some(self.tilemap?.tile(position))
    }

    /// The inverse of [`Self::tile`]; `None` off the tilemap.
    pub fn tile_pos(self, tile: Tile) -> Option<TilePos> {
        let rows = self
            .tilemap
            .filter(|rows| (0..rows.size.0 as i32).contains(&tile.x))?;
        let size = TilemapSize::new(rows.size.0, rows.size.1);
        TilePos::from_i32_pair(tile.x, rows.bottom(tile.x).checked_sub(tile.y)?, &size)
    }
}

type TilemapParts<'a> = (
    &'a TilemapType,
    &'a TilemapSize,
    &'a TilemapGridSize,
    &'a TilemapTileSize,
    &'a TilemapAnchor,
);

pub(super) fn fit_on_insert(mut world: DeferredWorld, context: HookContext) {
    let parts = world
        .entity(context.entity)
        .get_components::<TilemapParts>()
        .ok();
    let parts = parts.map(|parts| (*parts.0, *parts.1, *parts.2, *parts.3, *parts.4));
    let Some(mut map) = world.get_mut::<WalkMap>(context.entity) else {
        return;
    };
    if let Some(parts) = &parts {
        map.fit((&parts.0, &parts.1, &parts.2, &parts.3, &parts.4));
    }
    let own = map.frame;
    if let Some(mut frame) = world.get_mut::<MapFrame>(context.entity) {
        *frame = own;
    }
}

/// For a tilemap that came after its map, or has changed.
pub(super) fn fit_to_tilemaps(mut maps: Query<(&mut WalkMap, &mut MapFrame, TilemapParts)>) {
    for (mut map, mut frame, parts) in &mut maps {
        map.bypass_change_detection().fit(parts);
        frame.set_if_neq(map.frame);
    }
}

pub(super) fn lay_tiles_ground(
    mut maps: Query<&mut WalkMap>,
    tiles: Query<(Ref<Ground>, &TilePos, &TilemapId)>,
) {
    let any_new = maps.iter().any(|map| map.is_new);
    for (ground, &position, tilemap) in &tiles {
        if (any_new || ground.is_changed())
            && let Ok(mut map) = maps.get_mut(tilemap.0)
            && (map.is_new || ground.is_changed())
            && let Some(tile) = map.frame.tile(position)
        {
            map.set_ground(tile, *ground);
        }
    }
}
