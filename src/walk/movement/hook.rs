//! Step approval: a system of the game's own that has the last word on each step.

use bevy::{ecs::system::SystemId, prelude::*};

use crate::{
    nav::{Moves, Point, Refusal, Step, Terrain, Tile, Waypoint},
    walk::{OrderId, WalkMap},
};

/// Has a system approve each of this agent's steps as it begins, in order, however many fall in one
/// frame. The system answers with the step as it was really taken; if that ends somewhere else than
/// was asked, or is refused, the agent's other orders are dropped.
///
/// ```
/// use bevy::prelude::*;
/// use footfall::{nav::{Refusal, Waypoint}, walk::{Agent, StepHook, StepRequest}};
///
/// fn keep_west(In(request): In<StepRequest>) -> Result<Waypoint, Refusal> {
///     let allowed = request.waypoint.to.x < 10.0;
///     allowed.then_some(request.waypoint).ok_or(Refusal::new("The east is closed"))
/// }
///
/// let mut world = World::new();
/// let hook = StepHook(world.register_system(keep_west));
/// world.spawn((Agent::default(), hook));
/// ```
///
/// It names a system, so a saved world leaves it out.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct StepHook(pub SystemId<In<StepRequest>, Result<Waypoint, Refusal>>);

/// A step that is about to begin.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StepRequest {
    /// Who is taking it.
    pub agent: Entity,
    /// The order that it belongs to.
    pub order: OrderId,
    /// Where it begins.
    pub from: Point,
    /// The step as planned.
    pub waypoint: Waypoint,
}

impl StepHook {
    pub(super) fn approve(
        self,
        world: &mut World,
        request: StepRequest,
    ) -> Result<Waypoint, Refusal> {
        let verdict = world.run_system_with(self.0, request);
        verdict.unwrap_or_else(|error| Err(Refusal::new(format!("The step hook failed: {error}"))))
    }
}

impl StepRequest {
    /// Whether an obstacle that the hook knows nothing of is in the way. The map's picture of the
    /// others may be a few steps old, so they are left to the hook.
    pub(super) fn meets_external_obstacle(&self, map: &WalkMap, terrain: &Terrain) -> bool {
        let (from, to) = (self.from.tile(), self.waypoint.to.tile());
        terrain.as_grid().is_some_and(|grid| {
            let blocked = |corner| {
                let mut under = terrain.footprint().at(corner).tiles();
                !grid.is_open(corner) && under.any(|tile| map.has_external_obstacle(tile))
            };
            let needs_corners = grid.moves() != Moves::CutCorners && !grid.moves().is_hex();
            match self.waypoint.step {
                Step::Wait => false,
                Step::Walk(way) if way.is_diagonal() && needs_corners => {
                    [to, Tile::new(to.x, from.y), Tile::new(from.x, to.y)]
                        .into_iter()
                        .any(blocked)
                }
                _ => blocked(to),
            }
        })
    }
}
