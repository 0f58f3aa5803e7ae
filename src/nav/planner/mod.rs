//! Answers a path request: for any kind of goal, on one map or across several.
//!
//! `stairs` searches across maps, and `batch` answers many requests together.

mod batch;
mod compact_path;
mod stairs;
#[cfg(test)]
mod tests;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

pub(super) use batch::search_work;
pub use compact_path::CompactPath;
pub use stairs::Stairs;

use super::{Navigator, Point, Range, Refusal, Region, Terrain, Tile, search::Watcher};

/// A walk that is wanted, from a point of the planner's first map.
#[derive(Clone, Debug)]
pub struct Request {
    pub from: Point,
    /// Any one will do. Each is on the map with that index.
    pub goals: Vec<(usize, Region)>,
    /// Whether, if obstacles shut every way, to walk up to them rather than as near as possible.
    pub waits: bool,
}

impl Request {
    /// Equal for requests that are the same bit for bit.
    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (Region::on(self.from), &self.goals, self.waits).hash(&mut hasher);
        hasher.finish()
    }
}

/// The steps to take on the first map.
#[derive(Clone, Debug)]
pub struct Plan {
    pub path: CompactPath,
    pub end: PlanEnd,
}

/// Where a [`Plan`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanEnd {
    /// Into the goal with this index.
    Reached(usize),
    /// As near as the walker can get.
    Nearest,
    /// To the stairs with this index. The rest is planned from where they land.
    Stairs(usize),
}

/// A plan, or why there is none.
pub type PlanResult = Result<Plan, Refusal>;

/// Maps as one kind of agent found them at one moment. It can go to another thread.
pub struct Planner {
    /// The first is the one that walks begin on.
    terrains: Vec<Terrain>,
    stairs: Vec<Stairs>,
    /// The first terrain's, where there are no stairs and any cheapest route will do.
    navigator: Option<Arc<Navigator>>,
}

impl Planner {
    /// There is at least one terrain.
    pub fn new(terrains: Vec<Terrain>, mut stairs: Vec<Stairs>) -> Self {
        if stairs.iter().all(|stairs| stairs.from_map != 0) {
            stairs.clear();
        }
        let takes_any = (terrains[0].grid_search()).is_some_and(|search| search.takes_any_tie());
        Self {
            navigator: (terrains[0].navigator().cloned())
                .filter(|_| takes_any && stairs.is_empty()),
            terrains,
            stairs,
        }
    }

    /// The navigator and the goal, if the request is only for a route to one tile.
    fn as_route(&self, request: &Request) -> Option<(&Navigator, Tile)> {
        match request.goals[..] {
            [(0, only)] if only.range == Range::On && only.at.is_finite() => {
                Some((self.navigator.as_deref()?, only.at.tile()))
            }
            _ => None,
        }
    }

    pub async fn plan(&self, request: &Request) -> PlanResult {
        if let Some((navigator, goal)) = self.as_route(request)
            && let Some(route) = navigator
                .route_async(request.from.tile(), goal, &mut Watcher::nobody())
                .await
        {
            let (path, end) = (
                CompactPath::along(navigator.grid(), &route),
                PlanEnd::Reached(0),
            );
            return Ok(Plan { path, end });
        }
        let (plan, gets_there) = stairs::search(&self.terrains, &self.stairs, request).await;
        if request.waits
            && !gets_there
            && let Some(plan) = self.plan_to_obstacle(request).await
        {
            return plan;
        }
        plan
    }

    /// Goes to the last place that can be reached along the route that there would be with no obstacles.
    async fn plan_to_obstacle(&self, request: &Request) -> Option<PlanResult> {
        let cleared = Vec::from_iter(self.terrains.iter().map(Terrain::without_obstacles));
        let (Ok(wished), true) = stairs::search(&cleared, &self.stairs, request).await else {
            return None;
        };
        let (terrain, from) = (&self.terrains[0], request.from);
        let places = wished.path.clone().map(|step| step.to);
        let stop = match terrain.navigator() {
            Some(navigator) => {
                let is_reachable = navigator.reachable_from(from.tile()).await;
                places.filter(|at| is_reachable(at.tile())).last()
            }
            None => places.take_while(|&at| terrain.is_open(at)).last(),
        };
        let steps = terrain.plan_async(from, stop.unwrap_or(from)).await;
        Some(steps.map(|steps| {
            let path = CompactPath::new(from, &steps);
            let end = match wished.end {
                PlanEnd::Stairs(index)
                    if terrain.same_place(path.end(), wished.path.end())
                        && self.stairs[index].is_open(&self.terrains) =>
                {
                    wished.end
                }
                _ => PlanEnd::Nearest,
            };
            Plan { path, end }
        }))
    }
}
