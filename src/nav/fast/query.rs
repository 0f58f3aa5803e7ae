//! Answers one query on a square grid without links, by the quickest means that is sure to be exact.
//!
//! In order: the canonical path if it is clear, the hierarchy's route if it is still a cheapest
//! one, and otherwise a search with the best heuristic at hand.

use super::{
    bitboards::Bitboards,
    components::Components,
    hierarchy::{Hierarchy, Portals},
    landmarks::{Landmarks, Slack},
    length::{COST_PER_LENGTH, cost, distance},
    scratch::Scratch,
    tables::{Preprocessed, Tables},
};
use crate::nav::{
    Cost, Grid, Route, Tile,
    search::Watcher,
    straighten::{Straightener, straighten},
};

/// A map as it is now, and two different tiles of it, of which `to` is open.
pub struct RouteQuery<'a> {
    pub grid: &'a Grid,
    pub boards: &'a Bitboards,
    pub components: &'a Components,
    pub from: Tile,
    pub to: Tile,
}

impl RouteQuery<'_> {
    pub async fn answer(
        &self,
        tables: Option<&Tables>,
        scratch: &mut Scratch,
        watcher: &mut Watcher,
    ) -> Option<Route> {
        if let Some(route) = self.by_canonical_path(&mut scratch.path, watcher) {
            return Some(route);
        }
        let Some(tables) = tables else {
            return self.search(|_| Cost::ZERO, scratch, watcher).await.0;
        };
        let changes = match tables.known_changes() {
            Some(changes) => changes,
            None => {
                tables
                    .find_changes(self.grid, &mut scratch.hierarchy_query.forward)
                    .await
            }
        };
        let (route, work) = match (tables.preprocessed(), &changes.portals) {
            (Preprocessed::Hierarchy(hierarchy), Some(portals)) => {
                if let Some(route) =
                    self.by_hierarchy(hierarchy, changes.any.then_some(portals), scratch)
                {
                    return Some(route);
                }
                self.by_potentials(hierarchy, portals, scratch, watcher)
                    .await
            }
            (Preprocessed::Hierarchy(_), None) => {
                self.search(|_| Cost::ZERO, scratch, watcher).await
            }
            (Preprocessed::Landmarks(landmarks), _) => {
                self.by_landmarks(landmarks, &changes.slack, scratch, watcher)
                    .await?
            }
        };
        if changes.any {
            tables.add_extra_work(work);
        }
        route
    }

    async fn is_connected(&self) -> bool {
        self.components.refresh(self.grid).await;
        self.components.connects(self.grid, self.from, self.to)
    }

    /// The route with at most one turn, if the floor is plain and nothing is in its way.
    fn by_canonical_path(&self, path: &mut Straightener, watcher: &mut Watcher) -> Option<Route> {
        let Self {
            from, to, boards, ..
        } = *self;
        let runs = boards
            .canonical_path(from, to)
            .filter(|_| !self.grid.has_costs())?;
        let cost = boards.moves.distance(from, to);
        watcher.opened(from, None, Cost::ZERO, cost);
        watcher.expanded(from);
        watcher.opened(to, Some(from), cost, Cost::ZERO);
        watcher.expanded(to);
        path.restart(from);
        boards.extend(path, runs);
        Some(Route::by_corners(path.corners(), cost))
    }

    /// The hierarchy's own route, if it has one that is still a cheapest. `edits` is `None` on an unchanged map.
    fn by_hierarchy(
        &self,
        hierarchy: &Hierarchy,
        edits: Option<&Portals>,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        let Self {
            from, to, boards, ..
        } = *self;
        let (hierarchy_query, path) = (&mut scratch.hierarchy_query, &mut scratch.path);
        let old = &hierarchy.subgoals.boards;
        // Its routes join tiles that were open, by way of a subgoal.
        let applies = boards.is_open(from)
            && (edits.is_none()
                || old.is_open(from) && old.is_open(to) && old.canonical_path(from, to).is_none());
        applies.then_some(())?;
        let meeting = hierarchy_query.meet(hierarchy, from, to)?;
        if edits.is_some_and(|portals| {
            portals.may_beat(hierarchy, hierarchy_query, from, to, meeting.length)
        }) {
            return None;
        }
        hierarchy_query.unpack(hierarchy, meeting, from, to, path);
        if edits.is_some() {
            // New walls make nothing cheaper, so a route that misses them all is still a cheapest.
            boards.allows_all(from, path.runs()).then_some(())?;
        }
        if edits.is_some_and(|portals| !portals.is_empty()) {
            // A wall that made a zigzag necessary may have gone.
            let runs = path.runs().to_vec();
            path.restart(from);
            boards.extend(path, runs);
        }
        Some(Route::by_corners(path.corners(), cost(meeting.length)))
    }

    /// Jump point search, with the hierarchy's distances as its heuristic. Gives the number of
    /// tiles visited too.
    async fn by_potentials(
        &self,
        hierarchy: &Hierarchy,
        portals: &Portals,
        scratch: &mut Scratch,
        watcher: &mut Watcher,
    ) -> (Option<Route>, usize) {
        if !self.is_connected().await {
            return (None, 0);
        }
        let Scratch {
            hierarchy_query,
            potentials,
            jps,
            ..
        } = scratch;
        let ends = portals.search_from_goal(hierarchy, self.to, &mut hierarchy_query.backward);
        potentials.reset(hierarchy);
        // Jump points are subgoals, but for the goal and those at corners that are new.
        let heuristic = |tile| match hierarchy.subgoals.at(tile) {
            Some(subgoal) => {
                let by_subgoals = potentials.distance(
                    hierarchy,
                    &hierarchy_query.backward,
                    hierarchy.node(subgoal),
                );
                ends.iter().fold(by_subgoals, |best, &(end, onward)| {
                    let at_best = distance(self.boards.moves, tile, end) + onward;
                    if at_best < best && hierarchy.direct_distance(tile, end).is_some() {
                        at_best
                    } else {
                        best
                    }
                })
            }
            None => distance(self.boards.moves, tile, self.to),
        };
        let route = jps
            .route(self.boards, self.from, self.to, heuristic, watcher)
            .await;
        (route, jps.visited())
    }

    /// [`Self::search`] from whichever end suits the landmarks. `None` if an end is off the grid.
    async fn by_landmarks(
        &self,
        landmarks: &Landmarks,
        slack: &Slack,
        scratch: &mut Scratch,
        watcher: &mut Watcher,
    ) -> Option<(Option<Route>, usize)> {
        let (start, goal) = (self.grid.index(self.from)?, self.grid.index(self.to)?);
        // A walker may leave a blocked tile, but no search can arrive at one.
        if !(self.grid.is_open(self.from) && landmarks.prefers_reverse_search(start, goal)) {
            return Some(
                self.search(landmarks.heuristic_to(goal, slack), scratch, watcher)
                    .await,
            );
        }
        let back = Self {
            from: self.to,
            to: self.from,
            ..*self
        };
        let (route, work) = back
            .search(landmarks.heuristic_to(start, slack), scratch, watcher)
            .await;
        Some((route.map(Route::reversed), work))
    }

    /// A search whose heuristic is the distance over open ground, or `bound` of a tile's index if
    /// that is more. Gives the number of tiles visited too.
    async fn search(
        &self,
        bound: impl Fn(usize) -> Cost,
        scratch: &mut Scratch,
        watcher: &mut Watcher,
    ) -> (Option<Route>, usize) {
        let Self {
            grid, boards, to, ..
        } = *self;
        if !self.is_connected().await {
            return (None, 0);
        }
        let per_length = 2 * u64::from(grid.least_cost().0);
        let heuristic =
            |tile, index| Cost(distance(boards.moves, tile, to) * per_length).max(bound(index));
        if grid.has_costs() {
            let route = scratch
                .tile_a_star
                .route(grid, boards, self.from, self.to, heuristic, watcher)
                .await;
            let route = match route {
                Some(route) => Some(straighten(grid, &route).await),
                None => None,
            };
            (route, scratch.tile_a_star.visited())
        } else {
            let heuristic = |tile| {
                grid.index(tile)
                    .map_or(0, |index| heuristic(tile, index).0 / COST_PER_LENGTH)
            };
            let route = scratch
                .jps
                .route(boards, self.from, self.to, heuristic, watcher)
                .await;
            (route, scratch.jps.visited())
        }
    }
}
