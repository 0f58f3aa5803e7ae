//! Where a map lies in the world: from a point of the level to a world position, and back.
//!
//! Hexagons are first laid out as regular ones. After that, every frame is an affine map.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::tilemap::TilemapRows;
use crate::nav::{Moves, Point, Terrain};

/// All that picking and placing need of a map. A [`WalkMap`](super::WalkMap) brings its own; without one,
/// the cursor finds tiles and entities are placed, but nobody plans.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[require(Transform)]
pub struct MapFrame {
    /// Point 0,0 in the entity's own space.
    pub(super) origin: Vec2,
    pub(super) tile_size: Vec2,
    /// Where a step right and a step down lead, in tile sizes.
    pub(super) axes: Mat2,
    pub(super) hexagons: Option<Moves>,
    /// Whether it lies in its entity's XZ plane, not XY.
    pub(super) is_3d: bool,
    pub(super) tilemap: Option<TilemapRows>,
}

impl MapFrame {
    /// Tiles `tile_size` world units across, with the top-left corner at the entity's origin.
    pub fn square(tile_size: Vec2) -> Self {
        Self {
            tile_size,
            axes: Mat2::from_diagonal(Vec2::new(1.0, -1.0)),
            ..default()
        }
    }

    /// The same, lying flat in a 3D world: columns run along the entity's X axis, and rows along Z.
    pub fn plane(tile_size: Vec2) -> Self {
        Self {
            is_3d: true,
            ..Self::square(tile_size)
        }
    }

    pub(super) fn shaped_for(self, terrain: &Terrain) -> Self {
        let moves = terrain.as_grid().map(|grid| grid.moves());
        Self {
            hexagons: moves.filter(|moves| moves.is_hex()),
            ..self
        }
    }

    #[inline]
    pub(super) fn regular(self, point: Point) -> Vec2 {
        let point = self.hexagons.map_or(point, |moves| moves.to_regular(point));
        Vec2::new(point.x as f32, point.y as f32)
    }

    /// Where `point` is in the map entity's own space. On a 3D plane that is X and −Z.
    #[inline]
    pub fn to_local(self, point: Point) -> Vec2 {
        self.origin + self.axes * self.regular(point) * self.tile_size
    }

    /// Where `point` is in a 2D world, given the map entity's transform.
    pub fn to_world(self, transform: &GlobalTransform, point: Point) -> Vec2 {
        self.to_world_3d(transform, point).truncate()
    }

    /// Where `point` is in the world, given the map entity's transform.
    #[inline]
    pub fn to_world_3d(self, transform: &GlobalTransform, point: Point) -> Vec3 {
        let Vec2 { x, y } = self.to_local(point);
        transform.transform_point(match self.is_3d {
            true => Vec3::new(x, 0.0, -y),
            false => Vec3::new(x, y, 0.0),
        })
    }

    /// The point of the level at a place in a 2D world, given the map entity's transform.
    pub fn to_point(self, transform: &GlobalTransform, world: Vec2) -> Point {
        self.point_under(transform, world.extend(transform.translation().z))
    }

    /// The point of the level that a place in the world is over.
    pub(super) fn point_under(self, transform: &GlobalTransform, world: Vec3) -> Point {
        let local = transform.affine().inverse().transform_point3(world);
        let flat = Vec2::new(local.x, if self.is_3d { -local.z } else { local.y });
        let regular = self.axes.inverse() * ((flat - self.origin) / self.tile_size);
        let regular = Point::new(regular.x.into(), regular.y.into());
        (self.hexagons).map_or(regular, |moves| moves.point_from_regular(regular))
    }

    /// The point of the level that `ray` meets, given the map entity's transform.
    pub fn cast(self, transform: &GlobalTransform, ray: Ray3d) -> Option<Point> {
        let normal = if self.is_3d {
            transform.up()
        } else {
            transform.back()
        };
        let distance = ray.intersect_plane(transform.translation(), InfinitePlane3d { normal })?;
        Some(self.point_under(transform, ray.get_point(distance)))
    }

    pub(in crate::walk) fn is_3d(self) -> bool {
        self.is_3d
    }
}

/// `point`, in tiles with y growing up as Bevy's does. A level's grows down.
pub(crate) fn to_y_up(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, -point.y as f32)
}

/// The inverse of [`to_y_up`].
pub(crate) fn from_y_up(tiles: Vec2) -> Point {
    Point::new(tiles.x.into(), (-tiles.y).into())
}
