//! Answers many path requests at once. Those with one goal share a flow field, where that is
//! cheaper than a search for each.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{CompactPath, Plan, PlanEnd, PlanResult, Planner, Request};
use crate::{
    nav::{
        Grid, Navigator, Tile,
        crowd::{FlowField, NoCost},
    },
    platform::task::{Pacer, checkpoint},
};

/// Requests with equal keys can share work.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BatchKey {
    Goal(Tile),
    /// The whole request's fingerprint.
    Same(u64),
}

impl Planner {
    pub fn batch_key(&self, request: &Request) -> BatchKey {
        let by_goal = self.as_route(request).map(|(_, goal)| BatchKey::Goal(goal));
        by_goal.unwrap_or_else(|| BatchKey::Same(request.fingerprint()))
    }

    /// Hands `answer` a plan for each request as it is found, until it returns false.
    pub async fn plan_all<Tag>(
        &self,
        requests: Vec<(Tag, Request)>,
        mut answer: impl FnMut(&Tag, PlanResult) -> bool,
    ) {
        let keyed = |(tag, request)| (self.batch_key(&request), tag, request);
        let mut requests = Vec::from_iter(requests.into_iter().map(keyed));
        requests.sort_by_key(|request| request.0);
        let (mut rest, mut pacer) = (&requests[..], Pacer::every(2));
        while let Some(&(key, ..)) = rest.first() {
            let group;
            (group, rest) = rest.split_at(rest.partition_point(|request| request.0 == key));
            let mut field = match (&self.navigator, key) {
                (Some(navigator), BatchKey::Goal(goal)) if group.len() > 1 => {
                    let starts = group.iter().map(|request| request.2.from.tile());
                    SharedField::if_worthwhile(navigator, starts, goal)
                }
                _ => None,
            };
            let mut by_start: FxHashMap<(Tile, bool), PlanResult> = FxHashMap::default();
            for (_, tag, request) in group {
                let plan = match by_start.entry((request.from.tile(), request.waits)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(unknown) => {
                        pacer.tick().await;
                        unknown.insert(self.plan_sharing(field.as_mut(), request).await)
                    }
                };
                if !answer(tag, plan.clone()) {
                    return;
                }
            }
        }
    }

    async fn plan_sharing(
        &self,
        field: Option<&mut SharedField<'_>>,
        request: &Request,
    ) -> PlanResult {
        if let Some(field) = field
            && let Some(path) = field.path(request.from.tile()).await
        {
            let end = PlanEnd::Reached(0);
            return Ok(Plan { path, end });
        }
        self.plan(request).await
    }
}

/// One flow field from the goal, in place of a search from each start.
struct SharedField<'a> {
    navigator: &'a Navigator,
    goal: Tile,
    field: FlowField,
    /// What the separate searches would have cost. Past it, they are made after all.
    work: i64,
}

impl<'a> SharedField<'a> {
    fn if_worthwhile(
        navigator: &'a Navigator,
        starts: impl ExactSizeIterator<Item = Tile>,
        goal: Tile,
    ) -> Option<Self> {
        let (grid, count) = (navigator.grid(), starts.len());
        let furthest = starts.map(|start| start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)));
        let across = 2 * furthest.max()?.min(Grid::MAX_SIDE) as usize + 1;
        let tiles = (across * across).min(grid.area());
        let work = count * search_work(navigator, tiles);
        (work >= tiles && grid.is_open(goal)).then(|| Self {
            navigator,
            goal,
            field: FlowField::new(grid, goal),
            work: 2 * work as i64,
        })
    }

    async fn path(&mut self, from: Tile) -> Option<CompactPath> {
        let (navigator, grid) = (self.navigator, self.navigator.grid());
        if !grid.is_open(from)
            || navigator.nearest_reachable_async(from, self.goal).await != self.goal
        {
            return None;
        }
        loop {
            let allowed = self.work.min(grid.expansions_per_checkpoint() as i64);
            let mut left = allowed;
            let found = self.field.expand_to(grid, from, &mut left);
            self.work -= allowed - left;
            match found {
                Ok(_) => return Some(CompactPath::along(grid, &self.field.route(grid, from)?)),
                Err(NoCost::OutOfWork) if self.work > 0 => checkpoint().await,
                Err(_) => return None,
            }
        }
    }
}

/// Roughly how many tiles a flow field expands in the time of one search across an area of `tiles`.
pub fn search_work(navigator: &Navigator, tiles: usize) -> usize {
    let grid = navigator.grid();
    let tiles = tiles.min(grid.area());
    let work = match (grid.is_plain(), navigator.has_hierarchy()) {
        (true, true) => tiles.isqrt() / 4,
        (true, false) => tiles / 256,
        (false, true) => tiles.isqrt(),
        (false, false) => tiles / 16,
    };
    work.max(16)
}
