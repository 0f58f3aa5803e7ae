//! Routes across maps: Dijkstra's search over the places where stairs land.
//!
//! An edge is a walk to some stairs and the climb. It takes a search of its own, which is made only
//! if it could lead to a better route than the best so far.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{CompactPath, Plan, PlanEnd, PlanResult, Request};
use crate::nav::{Cost, Jump, Refusal, Region, Terrain};

/// A one-way link from one map to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stairs {
    pub from_map: usize,
    pub to_map: usize,
    pub jump: Jump,
}

impl Stairs {
    /// Whether there is room where they land.
    pub(super) fn is_open(self, terrains: &[Terrain]) -> bool {
        terrains[self.to_map].is_open(self.jump.to)
    }
}

/// The first leg of the cheapest of the routes that end nearest a goal, and whether that route gets there.
pub async fn search(
    terrains: &[Terrain],
    stairs: &[Stairs],
    request: &Request,
) -> (PlanResult, bool) {
    // By how much it falls short, and what it costs.
    let (mut best_rank, mut best) = ((Cost(u64::MAX), Cost::ZERO), Err(Refusal::NO_WAY));
    let (mut first_legs, mut taken) = (Vec::<Plan>::new(), vec![false; stairs.len()]);
    // The cost so far and, unless this is the start, the stairs last taken and the first leg.
    let mut open = BinaryHeap::from([Reverse((Cost::ZERO, None::<(usize, usize)>))]);
    while let Some(Reverse((so_far, by))) = open.pop()
        && (Cost::ZERO, so_far) < best_rank
    {
        let (map, from) = match by {
            Some((last, _)) if std::mem::replace(&mut taken[last], true) => continue,
            Some((last, _)) => (stairs[last].to_map, stairs[last].jump.to),
            None => (0, request.from),
        };
        let terrain = &terrains[map];
        let here = request.goals.iter().filter(|goal| goal.0 == map);
        let regions = Vec::from_iter(here.map(|goal| goal.1));
        if !regions.is_empty() {
            let steps = terrain.plan_into(from, &regions).await;
            let path = CompactPath::new(from, steps.as_deref().unwrap_or_default());
            let rank = (
                terrain.shortfall(path.end(), &regions),
                so_far + path.cost_left(),
            );
            if rank < best_rank {
                let is_in =
                    |goal: &(usize, Region)| goal.0 == map && terrain.is_in(path.end(), goal.1);
                let end = (request.goals.iter().position(is_in))
                    .map_or(PlanEnd::Nearest, PlanEnd::Reached);
                best_rank = rank;
                best = by.map_or(steps.map(|_| Plan { path, end }), |(_, first)| {
                    Ok(first_legs[first].clone())
                });
            }
        }
        for (index, next) in stairs
            .iter()
            .enumerate()
            .filter(|(_, next)| next.from_map == map)
        {
            let foot = next.jump.from;
            let at_least = so_far + terrain.lower_bound(from, Region::on(foot)) + next.jump.cost;
            if !taken[index]
                && (Cost::ZERO, at_least) < best_rank
                && next.is_open(terrains)
                && let Ok(steps) = terrain
                    .clone()
                    .with_exact_goal(true)
                    .plan_async(from, foot)
                    .await
            {
                let path = CompactPath::new(from, &steps);
                let cost = so_far + path.cost_left() + next.jump.cost;
                let first = by.map_or(first_legs.len(), |(_, first)| first);
                let end = PlanEnd::Stairs(index);
                first_legs.extend(by.is_none().then_some(Plan { path, end }));
                open.push(Reverse((cost, Some((index, first)))));
            }
        }
    }
    (best, best_rank.0 == Cost::ZERO)
}
