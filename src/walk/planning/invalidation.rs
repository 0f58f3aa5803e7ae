//! Path invalidation: finds the paths that a change to a map blocks or could shorten.
//!
//! The player's and hooked agents' are planned again at once. The rest are checked within a time
//! budget and marked stale. A stale path is walked until its turn comes in the request queue, or its
//! very next step is blocked.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{Queued, Urgent, queue::RequestQueue};
use crate::{
    nav::{Cost, Point, Region, Step, Terrain, TileRect},
    platform::clock::Instant,
    walk::{
        AgentData, PathQueue, StepHook, WalkMap,
        map::{ChangeKind, MapChange, Maps},
        orders::AgentDataItem,
        path_queue::{PathEnd, PlannedPath},
    },
};

/// How long a frame spends on checking paths, and how many it checks between readings of the clock.
const BUDGET: Duration = Duration::from_millis(1);
const CHECKS_PER_READING: u32 = 32;
/// A path that has missed more changes than this is planned again unchecked.
const MAX_LOGGED: usize = 128;

/// How far an agent's paths are known to be good.
#[derive(Component, Debug, Default)]
pub(crate) struct PathValidity {
    /// How many changes they take account of.
    checked: u64,
    /// Whether one of those may have spoilt them.
    pub stale: bool,
}

/// The latest changes, each with its map.
#[derive(Resource, Default)]
pub(in crate::walk) struct ChangeLog {
    latest: VecDeque<(Entity, MapChange)>,
    /// How many came before those.
    dropped: u64,
}

impl ChangeLog {
    /// How many changes there have been.
    pub fn count(&self) -> u64 {
        self.dropped + self.latest.len() as u64
    }

    /// `None` if the log does not reach back so far.
    fn since(&self, count: u64) -> Option<impl Iterator<Item = (Entity, MapChange)> + Clone> {
        let skipped = count.checked_sub(self.dropped)?;
        Some(self.latest.iter().skip(skipped as usize).copied())
    }

    /// Whether a way may have opened since there had been `count` changes.
    pub fn has_opening_since(&self, count: u64) -> bool {
        (self.since(count)).is_none_or(|mut changes| changes.any(|change| change.1.may_open()))
    }
}

/// Moves the maps' changes to the log. A new map counts as a change too long ago to be known.
pub(super) fn record_changes(
    mut maps: Query<(Entity, &mut WalkMap)>,
    mut log: ResMut<ChangeLog>,
    mut checked: Query<&mut PathValidity, Urgent>,
) {
    let mut is_new = false;
    for (entity, mut map) in &mut maps {
        let map = map.bypass_change_detection();
        (log.latest).extend(map.changes.drain(..).map(|change| (entity, change)));
        is_new |= map.is_indexed && std::mem::take(&mut map.is_new);
    }
    let excess = (log.latest.len()).saturating_sub(if is_new { 0 } else { MAX_LOGGED });
    log.latest.drain(..excess);
    log.dropped += excess as u64 + u64::from(is_new);
    for mut validity in &mut checked {
        validity.checked = log.count();
    }
}

impl PathValidity {
    /// Notes a path that was found after so many `changes`, and whether others are queued before it.
    pub(super) fn add_path(&mut self, changes: u64, after_others: bool) {
        if after_others {
            self.checked = self.checked.min(changes);
        } else {
            (self.checked, self.stale) = (changes, false);
        }
    }

    /// Whether the next step of a path that is not known to be good is blocked.
    pub(in crate::walk) fn is_next_step_blocked(
        &self,
        queue: &PathQueue,
        terrain: &Terrain,
        log: &ChangeLog,
    ) -> bool {
        let unsure = self.stale || self.checked != log.count();
        let first = queue.paths.front();
        let Some(path) =
            first.filter(|first| first.end == PathEnd::Partial || (unsure && first.has_goal))
        else {
            return false;
        };
        let from = path.waypoints.start();
        path.waypoints.clone().next().is_some_and(|next| {
            // A stride in mid-leg may seem to graze a wall. That costs no more than an early search.
            !terrain.allows(from, &next)
                || terrain.as_floor().is_some_and(|floor| {
                    matches!(next.step, Step::Stride { first: false, .. })
                        && !floor.is_clear(from, next.to)
                })
        })
    }
}

pub(super) fn invalidate_urgent_paths(
    maps: Maps,
    mut agents: Query<(AgentData, Has<StepHook>), Urgent>,
) {
    let any_new = maps.iter().any(|(_, map)| map.is_new);
    for (mut agent, hooked) in &mut agents {
        agent.apply_interruptions();
        let changes = (maps.iter())
            .flat_map(|(entity, map)| map.changes.iter().map(move |&change| (entity, change)))
            .filter(|(_, change)| change.external || !hooked);
        if agent.agent.goal_moved
            || agent.queue.has_goal() && (any_new || is_outdated(&maps, &agent, changes))
        {
            agent.replan();
        }
    }
}

/// `resume` is where in the query the budget ran out last frame.
pub(super) fn invalidate_queued_paths(
    maps: Maps,
    log: Res<ChangeLog>,
    mut requests: ResMut<RequestQueue>,
    mut agents: Query<AgentData, Queued>,
    mut resume: Local<usize>,
) {
    if maps.iter().next().is_none() {
        requests.cancel_batches();
    }
    let (first, mut began, mut checks) = (std::mem::take(&mut *resume), None, 0);
    // Most agents in most frames need nothing, and this is the one pass that finds those that do.
    let (requests, changes) = (&mut *requests, log.count());
    agents
        .iter_mut()
        .enumerate()
        .for_each(|(index, mut agent)| {
            if agent.is_interrupted() {
                agent.apply_interruptions();
            }
            if agent.agent.is_planning()
                && (agent.agent.is_changed() || !requests.is_waiting(&agent.request))
            {
                requests.planning.push(agent.entity);
            }
            if agent.agent.goal_moved && !agent.validity.stale {
                agent.validity.stale = true;
                requests.stale.push_back(agent.entity);
            }
            let is_due = agent.validity.checked != changes && !agent.validity.stale;
            if is_due && *resume == 0 && index >= first && agent.queue.has_goal() {
                let began = *began.get_or_insert_with(Instant::now);
                let changes = log.since(agent.validity.checked);
                let stale = changes.is_none_or(|changes| is_outdated(&maps, &agent, changes));
                *agent.validity = PathValidity {
                    checked: log.count(),
                    stale,
                };
                requests.stale.extend(stale.then_some(agent.entity));
                checks += 1;
                if checks % CHECKS_PER_READING == 0 && began.elapsed() > BUDGET {
                    *resume = index + 1;
                }
            }
        });
}

/// Whether `changes` block the agent's paths, or could make a cheaper one.
fn is_outdated(
    maps: &Maps,
    agent: &AgentDataItem,
    changes: impl Iterator<Item = (Entity, MapChange)> + Clone,
) -> bool {
    // An agent that is an obstacle itself can be in the way only of a later order.
    let has_later = agent.queue.paths.len() > 1;
    let changes = changes.filter(|change| has_later || !change.1.is_of(agent.entity));
    let id = *agent.terrain;
    let (Some(map), Some(terrain), Some(_)) =
        (maps.map(id.map), maps.terrain(id), changes.clone().next())
    else {
        return false;
    };
    let (queue, origin) = (&*agent.queue, agent.queue.step_end(agent.position.0));
    // Whether a route that costs at least `bound` from its start could beat any path.
    let could_beat = |bound: &dyn Fn(Point, &PlannedPath) -> Cost| {
        let mut from = origin;
        queue.paths.iter().any(|path| {
            let start = std::mem::replace(&mut from, path.waypoints.end());
            let falls_short = !matches!(path.end, PathEnd::Reached(_));
            // A freed tile also frees the diagonals that pass it, which save less than one step.
            path.has_goal
                && (falls_short || bound(start, path) < path.waypoints.cost_left() + Cost::ONE)
        })
    };
    let by_stairs = |start, _: &_| {
        let climbs = map.stairs().iter().map(|stairs| stairs.jump);
        let costs =
            climbs.map(|jump| terrain.lower_bound(start, Region::on(jump.from)) + jump.cost);
        costs.min().unwrap_or_default()
    };
    if !map.stairs().is_empty() && could_beat(&by_stairs) {
        return true;
    }

    let mut changes = changes.filter(|change| Some(change.0) == id.map);
    let Some(grid) = terrain.as_grid() else {
        return changes.next().is_some();
    };
    let corners = |area: TileRect| terrain.footprint().corners_over(area).tiles();
    let could_shorten = |map, freed: TileRect| {
        could_beat(&|start, path| {
            let order = agent
                .agent
                .orders
                .iter()
                .find(|order| order.id == path.order);
            let goals = order
                .and_then(|order| order.goal())
                .into_iter()
                .flat_map(|goal| goal.regions(map));
            let through = |(_, region)| {
                let by = corners(freed).map(|by| {
                    grid.estimate(start.tile(), by) + terrain.lower_bound(by.centre(), region)
                });
                by.min()
            };
            goals.filter_map(through).min().unwrap_or_default()
        })
    };
    let touches = |area| {
        corners(area).any(|tile| {
            queue
                .paths
                .iter()
                .any(|path| path.waypoints.may_touch(tile))
        })
    };
    let mut could_block = false;
    changes.any(|(map, change)| match change.kind {
        ChangeKind::ObstacleAdded(_, area) => {
            could_block = could_block || touches(area);
            false
        }
        ChangeKind::ObstacleRemoved(_, area) => could_shorten(map, area),
        ChangeKind::Ground(tile) => touches(tile.into()) || could_shorten(map, tile.into()),
        ChangeKind::Links => true,
    }) || could_block && !terrain.allows_all(origin, queue.waypoints())
}
