//! Obstacles: spawning, moving or despawning one is all it takes to change where agents can walk.

use std::collections::BTreeMap;

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled, query::QueryData},
    prelude::*,
};
use rustc_hash::FxHashMap;

use super::{ChangeKind, Frames, WalkMap, placing::Location};
use crate::nav::{Footprint, Ground, GroundKind, Point, Tile};

/// Blocks the tile at the entity's [`Position`](crate::walk::Position) or, if it has none, at its
/// transform. In any-angle and direct walking it blocks the unit square round that point. A disabled
/// entity does not block.
///
/// With a [`Footprint`] it covers more. With a [`Ground`] it is made of that, and agents whose
/// [`Profile`](crate::nav::Profile) gives that ground a cost pass over it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Obstacle;

/// An obstacle that the [`StepHook`](crate::walk::StepHook) itself moves, such as a crate. A hooked
/// agent keeps to its route when such a one changes, so that it walks what was previewed. Any other
/// obstacle is *external*.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct HookOwned;

/// The obstacles that are on a map's terrain.
#[derive(Default)]
pub(super) struct ObstacleIndex {
    placed: EntityHashMap<PlacedObstacle>,
    /// How many external ones stand on each tile.
    external: FxHashMap<Tile, u32>,
    /// For each kind, the points that the terrain has yet to clear and to block.
    pending: BTreeMap<Option<GroundKind>, [Vec<Point>; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
struct PlacedObstacle {
    /// On a grid, the middle of a tile.
    at: Point,
    footprint: Footprint,
    kind: Option<GroundKind>,
    external: bool,
}

#[derive(QueryData)]
pub(super) struct ObstacleData {
    entity: Entity,
    marker: Ref<'static, Obstacle>,
    location: Location,
    ground: Option<Ref<'static, Ground>>,
    hook_owned: Has<HookOwned>,
}

/// Brings each map's terrain up to date with the world's obstacles.
pub(super) fn index_obstacles(
    mut maps: Query<(Entity, &mut WalkMap, &GlobalTransform)>,
    frames: Frames,
    obstacles: Query<ObstacleData>,
    mut removed: (
        RemovedComponents<Disabled>,
        RemovedComponents<Footprint>,
        RemovedComponents<Ground>,
    ),
) {
    let any_removed =
        removed.0.read().count() + removed.1.read().count() + removed.2.read().count() > 0;
    let only = frames.only();
    for (entity, mut map, &transform) in &mut maps {
        let map = map.bypass_change_detection();
        let is_here = |obstacle: &ObstacleDataItem| obstacle.location.map(only) == Some(entity);
        let here = obstacles.iter().filter(is_here);
        let (mut count, known) = (0, map.obstacles.placed.len());
        for obstacle in here.clone() {
            count += 1;
            let is_due = obstacle.marker.is_added()
                || obstacle.location.may_have_moved()
                || obstacle.ground.as_ref().is_some_and(Ref::is_changed);
            if (is_due || any_removed || known == 0) && !map.place_obstacle(&obstacle, transform) {
                count -= 1;
            }
        }
        // Counting notices every way of going: despawned, disabled, or no longer an obstacle here.
        if map.obstacles.placed.len() != count {
            let known = map.obstacles.placed.keys().copied();
            let mut gone: Vec<Entity> = known
                .filter(|&entity| {
                    !obstacles
                        .get(entity)
                        .is_ok_and(|obstacle| is_here(&obstacle))
                })
                .collect();
            gone.sort_unstable();
            gone.into_iter()
                .for_each(|entity| map.set_obstacle(entity, None));
            here.for_each(|obstacle| _ = map.place_obstacle(&obstacle, transform));
        }
        for (kind, [removed, added]) in std::mem::take(&mut map.obstacles.pending) {
            map.edit(|terrain| terrain.move_obstacles(kind, &removed, &added));
        }
    }
}

impl WalkMap {
    /// Whether an obstacle that is not [`HookOwned`] stands on `tile`.
    pub(crate) fn has_external_obstacle(&self, tile: Tile) -> bool {
        (self.obstacles.external.get(&tile)).is_some_and(|&count| count > 0)
    }

    /// Says whether it has a place.
    fn place_obstacle(&mut self, obstacle: &ObstacleDataItem, transform: GlobalTransform) -> bool {
        let placed = obstacle
            .location
            .point(&(self.frame, transform))
            .map(|at| PlacedObstacle {
                at: self.terrain().as_grid().map_or(at, |_| at.tile().centre()),
                footprint: self.terrain().usable(obstacle.location.footprint()),
                kind: obstacle.ground.as_ref().map(|ground| ground.kind),
                external: !obstacle.hook_owned,
            });
        if placed.is_none() {
            warn_once!("an `Obstacle` has no place; give it a `Position` or a `Transform`");
        }
        self.set_obstacle(obstacle.entity, placed);
        placed.is_some()
    }

    /// Saying the same thing twice changes nothing.
    fn set_obstacle(&mut self, obstacle: Entity, placed: Option<PlacedObstacle>) {
        let before = match placed {
            Some(placed) => self.obstacles.placed.insert(obstacle, placed),
            None => self.obstacles.placed.remove(&obstacle),
        };
        for (added, one) in [(false, before), (true, placed)] {
            let Some(one) = one.filter(|_| before != placed) else {
                continue;
            };
            let (index, area) = (&mut self.obstacles, one.footprint.at(one.at.tile()));
            for tile in area.tiles() {
                let (x, y) = (
                    f64::from(tile.x - area.min.x),
                    f64::from(tile.y - area.min.y),
                );
                let points = &mut index.pending.entry(one.kind).or_default()[usize::from(added)];
                points.push(Point::new(one.at.x + x, one.at.y + y));
                let (count, by) = (
                    index.external.entry(tile).or_default(),
                    u32::from(one.external),
                );
                *count = if added { *count + by } else { *count - by };
            }
            let change = if added {
                ChangeKind::ObstacleAdded
            } else {
                ChangeKind::ObstacleRemoved
            };
            self.note(change(obstacle, area), one.external);
        }
    }
}
