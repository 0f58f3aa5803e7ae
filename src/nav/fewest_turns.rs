//! Fewest-turns search: the cheapest route with the fewest turns, or with at most so many.
//!
//! It is a multi-criteria label-setting search (Martins, 1984), ordered like A*. A tile may be
//! reached by several labels, each with its cost, turns and heading, and a label is dropped only
//! when another dominates it.
//!
//! Puzzles depend on which of two equal routes a click takes, so this search has one answer to each
//! question, whether it is asked about one goal or about all of them at once: the cheapest route;
//! of those, the one with the fewest turns; of those, the one whose last step comes first in
//! [`Direction::ALL`], then its last but one, and so on. A jump is a direction of its own, after
//! those.
//!
//! A step onto ice or a belt is one edge, to wherever it is carried. Its heading is the way it set out.
//!
//! For one goal, a [`Navigator`](super::Navigator) finds the same route far sooner, unless there are
//! passages or hexagons, or the limit on turns rules out every cheapest route.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    Cost, Direction, Grid, Route, Tile,
    collections::{ChunkedVec, SparseTiles},
    search::Watcher,
};
use crate::platform::task::{Pacer, checkpoint, collect};

/// A [`Direction`] as a number, or one of the two below.
type Heading = u8;
const JUMP: Heading = 8;
/// At the start, from where no step is a turn.
const START: Heading = 9;
const NONE: u32 = u32::MAX;

/// One way of reaching a tile. Fields are in the order that breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TurnLabel {
    cost: Cost,
    turns: u32,
    heading: Heading,
    heading_before: Heading,
    tile: Tile,
    parent: u32,
}

/// The routes found from one start.
pub(crate) struct RouteTree {
    /// Each settled label, with the one settled before it on the same tile.
    labels: ChunkedVec<(TurnLabel, u32)>,
    /// Each tile's first label, which is its best, and its last.
    ends: SparseTiles<(u32, u32)>,
    max_turns: Option<u32>,
    /// On a grid with passages, the best label that is carried across each tile.
    crossings: Option<FxHashMap<Tile, TurnLabel>>,
}

impl RouteTree {
    /// Searches until it has the route to `goal`, or without one until it has them all.
    pub async fn search(
        grid: &Grid,
        from: Tile,
        goal: Option<Tile>,
        max_turns: Option<u32>,
        watcher: &mut Watcher,
    ) -> Self {
        Self::grow(grid, from, goal, Cost(u64::MAX), max_turns, watcher).await
    }

    /// The routes that cost no more than `budget`.
    pub async fn within(grid: &Grid, from: Tile, budget: Cost, max_turns: Option<u32>) -> Self {
        Self::grow(grid, from, None, budget, max_turns, &mut Watcher::nobody()).await
    }

    async fn grow(
        grid: &Grid,
        from: Tile,
        goal: Option<Tile>,
        budget: Cost,
        max_turns: Option<u32>,
        watcher: &mut Watcher,
    ) -> Self {
        // Slides from two tiles can tie in all but their parents' numbers. Only a search that takes
        // no notice of its goal numbers those alike for every goal.
        let target = goal.filter(|_| !grid.has_passages());
        let heuristic = |tile| target.map_or(Cost::ZERO, |goal| grid.estimate(tile, goal));
        let mut tree = Self {
            labels: ChunkedVec::new(),
            ends: SparseTiles::new((NONE, NONE)),
            max_turns,
            crossings: grid.has_passages().then(FxHashMap::default),
        };
        let start = TurnLabel {
            cost: Cost::ZERO,
            turns: 0,
            heading: START,
            heading_before: START,
            tile: from,
            parent: NONE,
        };
        watcher.opened(from, None, Cost::ZERO, heuristic(from));
        let mut open = BinaryHeap::from([Reverse((heuristic(from), start))]);
        let mut pacer = Pacer::every(grid.expansions_per_checkpoint());
        while let Some(Reverse((_, label))) = open.pop()
            && label.cost <= budget
        {
            pacer.tick().await;
            if tree.is_dominated(&label) {
                continue;
            }
            let parent = tree.settle(label);
            if watcher.is_watching() {
                let before = tree.labels.get(label.parent as usize);
                watcher.expanded_by(label.tile, before.map(|(way, _)| way.tile), label.cost);
            }
            if Some(label.tile) == goal {
                break;
            }
            tree.expand(grid, parent, label, &heuristic, &mut open, watcher);
        }
        // On the largest maps the open list holds so much that freeing it needs checkpoints too.
        let mut unused = open.into_vec();
        while let Some(rest) = unused.len().checked_sub(1 << 20) {
            unused.truncate(rest);
            unused.shrink_to_fit();
            checkpoint().await;
        }
        tree
    }

    /// Opens the labels that follow `label`, which has been settled at `parent`.
    fn expand(
        &mut self,
        grid: &Grid,
        parent: u32,
        label: TurnLabel,
        heuristic: &impl Fn(Tile) -> Cost,
        open: &mut BinaryHeap<Reverse<(Cost, TurnLabel)>>,
        watcher: &mut Watcher,
    ) {
        let walks = grid.moves().directions().iter().filter_map(|&direction| {
            let (tile, cost) = grid.walk(label.tile, direction)?;
            Some((tile, cost, direction as Heading))
        });
        for (tile, cost, heading) in
            walks.chain(grid.jumps(label.tile).map(|(to, cost)| (to, cost, JUMP)))
        {
            let turns = label.turns + u32::from(is_turn(label.heading, heading));
            let next = TurnLabel {
                cost: label.cost + cost,
                turns,
                heading,
                heading_before: label.heading,
                tile,
                parent,
            };
            if self.max_turns.is_some_and(|limit| turns > limit) {
                continue;
            }
            if let Some(crossings) = &mut self.crossings
                && let Some(direction) = direction_of(heading)
            {
                for (crossed, _) in grid.slide(label.tile, direction) {
                    let best = crossings.entry(crossed).or_insert(next);
                    *best = next.min(*best);
                }
            }
            if !self.is_dominated(&next) {
                let h = heuristic(tile);
                watcher.opened(tile, Some(label.tile), next.cost, h);
                open.push(Reverse((next.cost + h, next)));
            }
        }
    }

    /// Whether a settled label dominates `label`. None of them costs more than it does.
    #[inline(always)]
    fn is_dominated(&self, label: &TurnLabel) -> bool {
        let mut index = self.ends.at(label.tile).1;
        while let Some((other, earlier)) = self.labels.get(index as usize) {
            let turns_to_match = other.turns + u32::from(is_turn(other.heading, label.heading));
            // One that needs a turn to draw level may still lose the tie, so both are kept.
            let wins_tie = other.cost < label.cost || other.heading == label.heading;
            if turns_to_match < label.turns + u32::from(wins_tie)
                || (self.max_turns.is_none() && other.cost < label.cost)
            {
                return true;
            }
            index = *earlier;
        }
        false
    }

    fn settle(&mut self, label: TurnLabel) -> u32 {
        let index = self.labels.len() as u32;
        let ends = self.ends.at_mut(label.tile);
        ends.0 = ends.0.min(index);
        self.labels
            .push((label, std::mem::replace(&mut ends.1, index)));
        index
    }

    /// The tiles that have a route, cheapest first.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Send + '_ {
        (0..self.labels.len()).filter_map(|index| {
            let &(label, earlier) = self.labels.get(index)?;
            (earlier == NONE).then_some(label.tile)
        })
    }

    /// The tiles that a click can be sent to: those that have a route, and then those that a walker
    /// can only be carried across.
    pub fn targets(&self) -> impl Iterator<Item = Tile> + Send + '_ {
        let crossed = self.crossings.iter().flat_map(|crossings| crossings.keys());
        let mut crossed: Vec<Tile> = crossed.copied().collect();
        crossed.retain(|&tile| self.best_at(tile).is_none());
        crossed.sort_unstable();
        self.tiles().chain(crossed)
    }

    pub fn cost_to(&self, tile: Tile) -> Option<Cost> {
        self.best_at(tile).map(|last| last.cost)
    }

    pub fn route_to(&self, tile: Tile) -> Option<Route> {
        self.best_at(tile).map(|last| self.route_of(last))
    }

    /// The route to `tile` or, if a walker cannot stop there, the best that is carried across it.
    pub fn route_for_click(&self, tile: Tile) -> Option<Route> {
        let crossing = || self.crossings.as_ref()?.get(&tile);
        (self.best_at(tile).or_else(crossing)).map(|last| self.route_of(last))
    }

    fn label(&self, index: u32) -> Option<&TurnLabel> {
        self.labels.get(index as usize).map(|(label, _)| label)
    }

    fn best_at(&self, tile: Tile) -> Option<&TurnLabel> {
        (self.label(self.ends.at(tile).0)).filter(|last| last.tile == tile)
    }

    fn route_of(&self, last: &TurnLabel) -> Route {
        let back = || std::iter::successors(Some(last), |step| self.label(step.parent));
        let mut tiles: Vec<Tile> = back().map(|step| step.tile).collect();
        tiles.reverse();
        let route = Route::with_cost(tiles, last.cost);
        if self.crossings.is_none() {
            return route;
        }
        let directions: Vec<_> = back().map(|step| direction_of(step.heading)).collect();
        route.with_directions(directions.into_iter().rev().skip(1).collect())
    }
}

fn direction_of(heading: Heading) -> Option<Direction> {
    Direction::ALL.get(usize::from(heading)).copied()
}

fn is_turn(before: Heading, after: Heading) -> bool {
    before != START && before != after
}

/// The turns in `route` or, where a hop could be either a step or a jump, no fewer.
pub(super) fn most_turns(route: &Route, grid: &Grid) -> u32 {
    let headings = route.hops().map(|(from, to)| {
        let may_jump = grid.jumps(from).any(|(landing, _)| landing == to);
        let step = from.direction_to(to).map(|way| way as Heading);
        step.map_or(Some(JUMP), |step| (!may_jump).then_some(step))
    });
    let (mut turns, mut before) = (0, Some(START));
    for heading in headings {
        turns += u32::from(before != Some(START) && (heading.is_none() || heading != before));
        before = heading;
    }
    turns
}

/// The one route from `from` to `to` that the rule above picks.
pub(super) async fn route(
    grid: &Grid,
    from: Tile,
    to: Tile,
    max_turns: Option<u32>,
) -> Option<Route> {
    if from != to && !grid.is_open(to) {
        return None;
    }
    // Sweeping rays is far cheaper than the search, which would try every way before giving up.
    if let Some(limit) = max_turns
        && !grid.has_passages()
        && !within_turns(grid, from, limit).await[grid.index(to)?]
    {
        return None;
    }
    let tree = RouteTree::search(grid, from, Some(to), max_turns, &mut Watcher::nobody()).await;
    let route = tree.route_to(to);
    tree.labels.release().await;
    tree.ends.release().await;
    route
}

/// For each [`Grid::index`], whether a route from `from` with at most `max_turns` turns ends there,
/// or is carried across it.
pub(crate) async fn within_turns(grid: &Grid, from: Tile, max_turns: u32) -> Vec<bool> {
    let Some(start) = grid.index(from) else {
        return vec![false; grid.area()];
    };
    if grid.has_passages() {
        let nobody = &mut Watcher::nobody();
        let tree = RouteTree::search(grid, from, None, Some(max_turns), nobody).await;
        let mut within = vec![false; grid.area()];
        for index in tree.targets().filter_map(|tile| grid.index(tile)) {
            within[index] = true;
        }
        return within;
    }
    // A bit for each heading on which a ray has entered the tile.
    let mut entered = vec![0_u16; grid.area()];
    entered[start] = 1 << START;
    let (mut sources, mut pacer) = (
        vec![from],
        Pacer::every(8 * grid.expansions_per_checkpoint()),
    );
    for _ in 0..=max_turns {
        let mut found = Vec::new();
        for &source in &sources {
            pacer
                .spend(cast_rays(grid, source, &mut entered, &mut found))
                .await;
        }
        if found.is_empty() {
            break;
        }
        sources = found;
    }
    collect(entered.into_iter().map(|bits| bits != 0), 65_536).await
}

/// Marks in `entered` every tile in a straight line from `source`, and adds those that are new to
/// `found`. Gives how many steps it tried.
fn cast_rays(grid: &Grid, source: Tile, entered: &mut [u16], found: &mut Vec<Tile>) -> usize {
    let mut steps = Direction::ALL.len();
    let mut enter = |tile: Tile, heading: Heading| {
        let Some(bits) = grid.index(tile).map(|index| &mut entered[index]) else {
            return false;
        };
        steps += 1;
        found.extend((*bits == 0).then_some(tile));
        std::mem::replace(bits, *bits | 1 << heading) & 1 << heading == 0
    };
    for direction in Direction::ALL {
        let mut tile = source;
        while grid.step_cost(tile, direction).is_some()
            && enter(tile.step(direction), direction as Heading)
        {
            tile = tile.step(direction);
        }
    }
    let mut pads = vec![source];
    while let Some(pad) = pads.pop() {
        let landings = grid.jumps(pad).map(|(landing, _)| landing);
        pads.extend(landings.filter(|&landing| enter(landing, JUMP)));
    }
    steps
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use oorandom::Rand32;

    use super::*;
    use crate::{
        nav::testing::{dijkstra, random_grid, random_tile},
        platform::task::block_on,
    };

    /// Dijkstra over (tile, heading, turns), with no pruning: each tile's least (cost, turns).
    fn oracle(grid: &Grid, from: Tile, limit: u32) -> HashMap<Tile, (Cost, u32)> {
        let (mut best, mut seen) = (HashMap::new(), HashSet::new());
        let mut open = BinaryHeap::from([Reverse((Cost::ZERO, 0, from, START))]);
        while let Some(Reverse((cost, turns, tile, heading))) = open.pop() {
            if turns > limit || !seen.insert((tile, heading, turns)) {
                continue;
            }
            best.entry(tile).or_insert((cost, turns));
            let mut go = |to, step, way| {
                let turned = u32::from(heading != START && heading != way);
                open.push(Reverse((cost + step, turns + turned, to, way)));
            };
            for direction in Direction::ALL {
                if let Some(step) = grid.step_cost(tile, direction) {
                    go(tile.step(direction), step, direction as Heading);
                }
            }
            grid.jumps(tile).for_each(|(to, cost)| go(to, cost, JUMP));
        }
        best
    }

    #[test]
    fn turn_limited_routes_match_dijkstra_over_tile_heading_and_turns() {
        for seed in 0..300 {
            let mut random = Rand32::new(seed);
            let grid = random_grid(&mut random);
            let (from, limit) = (random_tile(&mut random, &grid), random.rand_range(0..5));
            let expected = oracle(&grid, from, limit);
            let reach = block_on(within_turns(&grid, from, limit));
            for (tile, reached) in grid.tiles().zip(reach) {
                assert_eq!(reached, expected.contains_key(&tile), "seed {seed}, {tile}");
            }
            for _ in 0..10 {
                let to = random_tile(&mut random, &grid);
                let found = block_on(route(&grid, from, to, Some(limit)));
                assert_eq!(
                    found.as_ref().map(Route::cost),
                    expected.get(&to).map(|best| best.0),
                    "seed {seed}"
                );
                if let Some(found) = found.filter(|_| grid.links().is_empty()) {
                    assert_eq!(
                        found.corners().len().saturating_sub(2) as u32,
                        expected[&to].1,
                        "seed {seed}"
                    );
                    assert_eq!(Route::along(&grid, found.tiles().collect()), Some(found));
                }
            }
        }
    }

    #[test]
    fn asking_for_one_goal_or_for_all_gives_the_same_cheapest_route() {
        for seed in 0..300 {
            let mut random = Rand32::new(seed);
            let grid = random_grid(&mut random);
            let from = random_tile(&mut random, &grid);
            let limit = (seed % 2 == 0).then_some(2);
            let all = block_on(RouteTree::search(
                &grid,
                from,
                None,
                limit,
                &mut Watcher::nobody(),
            ));
            let cheapest = dijkstra(&grid, from);
            for _ in 0..10 {
                let to = random_tile(&mut random, &grid);
                let one = block_on(route(&grid, from, to, limit));
                assert_eq!(one, all.route_to(to), "seed {seed}");
                if limit.is_none() {
                    assert_eq!(
                        one.map(|route| route.cost()),
                        cheapest.get(&to).copied(),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}
