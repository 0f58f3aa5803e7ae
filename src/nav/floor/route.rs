//! Shortest routes from point to point.

use super::{
    Floor,
    predicates::{Segment, is_between},
    search::VisibilitySearch,
};
use crate::{
    nav::{Cost, Point, search::Watcher},
    platform::task::block_on,
};

/// How many searches may be made among a few of the obstacles, before one among them all.
const MAX_RELAXED_SEARCHES: usize = 6;

/// A walk over a [`Floor`] in straight legs, each of which [`Floor::is_clear`].
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "polyline")]
pub struct FreeRoute {
    points: Vec<Point>,
}

impl FreeRoute {
    pub(super) fn staying_at(point: Point) -> Self {
        Self {
            points: vec![point],
        }
    }

    /// The start, each bend, and the end. Only the start, if the walk goes nowhere.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The sum of its legs.
    pub fn length(&self) -> f64 {
        let legs = self.points.windows(2);
        legs.fold(0.0, |length, leg| length + leg[0].distance(leg[1]))
    }
}

impl Floor {
    /// A shortest route, or `None` if either end is off the floor or nothing joins them.
    ///
    /// `from` may be under an obstacle. If `to` is a point where walls touch, at which
    /// [`Self::is_clear`] lets nobody stop, the route ends about 10⁻⁷ short of it.
    pub fn route(&self, from: Point, to: Point) -> Option<FreeRoute> {
        block_on(self.route_async(from, to, &mut Watcher::nobody()))
    }

    /// [`Self::route`], telling `watcher` of each corner that it opens and takes.
    pub(crate) async fn route_async(
        &self,
        from: Point,
        to: Point,
        watcher: &mut Watcher<Point>,
    ) -> Option<FreeRoute> {
        if !self.contains(to) || !self.may_connect(from, to) {
            return None;
        }
        watcher.opened(from, None, Cost::ZERO, Cost::from_f64(from.distance(to)));
        let route = self.search(from, to, watcher).await.ok()?;
        if watcher.is_watching() {
            let last_bend = route.points.iter().rev().nth(1).copied();
            watcher.opened(to, last_bend, Cost::from_f64(route.length()), Cost::ZERO);
            watcher.expanded(to);
        }
        Some(route)
    }

    /// Whether anything joins two points when there are no obstacles.
    fn may_connect(&self, from: Point, to: Point) -> bool {
        let components = self.components_at(from);
        (self.base.mesh.around(to))
            .any(|triangle| components.contains(&self.base.components[triangle as usize]))
    }

    /// The components of the floor that touch `point`.
    pub(super) fn components_at(&self, point: Point) -> Vec<u32> {
        let triangles = self.base.mesh.around(point);
        let components = triangles.map(|triangle| self.base.components[triangle as usize]);
        components.collect()
    }

    /// The route, or the search that found none.
    pub(super) async fn search(
        &self,
        from: Point,
        to: Point,
        watcher: &mut Watcher<Point>,
    ) -> Result<FreeRoute, VisibilitySearch<'_>> {
        if self.is_large()
            && !self.obstacles.squares.is_empty()
            && !watcher.is_watching()
            && let Some(route) = self.search_relaxed(from, to).await
        {
            return Ok(route);
        }
        self.search_among_all(from, to, watcher).await
    }

    /// Lazy constraint generation: searches with no obstacles, and again with those that the route met,
    /// until it meets none. Leaving obstacles out makes no route longer, so that one is a shortest.
    async fn search_relaxed(&self, from: Point, to: Point) -> Option<FreeRoute> {
        // One that has landed on the start lets the walker go where it otherwise could not.
        self.covering(from).is_empty().then_some(())?;
        let squares = &self.obstacles.squares;
        let at_ends = squares.at(from).chain(squares.at(to));
        let mut met = Vec::from_iter(at_ends.map(|square| square.centre));
        for _ in 0..MAX_RELAXED_SEARCHES {
            let (relaxed, nobody) = (self.with_obstacles(&met), &mut Watcher::nobody());
            let route = relaxed.search_among_all(from, to, nobody).await.ok()?;
            let mut is_blocked = false;
            for leg in route
                .points
                .windows(2)
                .map(|leg| Segment::new(leg[0], leg[1]))
            {
                if squares.along(leg).next().is_some() && !self.is_clear(leg.from, leg.to) {
                    is_blocked = true;
                    let touching = squares.along(leg).flat_map(|one| squares.near(one.bounds));
                    met.extend(touching.map(|square| square.centre));
                }
            }
            if !is_blocked {
                return Some(route);
            }
        }
        None
    }

    async fn search_among_all(
        &self,
        from: Point,
        to: Point,
        watcher: &mut Watcher<Point>,
    ) -> Result<FreeRoute, VisibilitySearch<'_>> {
        let mut path = vec![from];
        if self.can_approach(from, to) {
            watcher.expanded(from);
        } else if !watcher.is_watching()
            && let Some(found) = VisibilitySearch::run_pruned(self, from, to).await
        {
            path = found;
        } else {
            let mut search = VisibilitySearch::new(self, from, to).await;
            path = search.run(watcher).await.ok_or(search)?;
        }
        let last = path[path.len() - 1];
        path.push(if self.is_clear(last, to) {
            to
        } else {
            self.short_of(last, to, last.distance(to))
        });
        path.dedup();
        let mut points: Vec<Point> = Vec::with_capacity(path.len());
        for point in path {
            if matches!(points[..], [.., before, last] if is_between(before, point, last)) {
                points.pop();
            }
            points.push(point);
        }
        Ok(FreeRoute { points })
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::nav::{Grid, Moves, testing::random_tile};

    #[test]
    fn neither_pruning_nor_leaving_obstacles_out_changes_a_route_on_a_large_floor() {
        for (seed, radius) in [(0, 0.0), (1, 0.0), (2, 0.2)] {
            let (random, side) = (&mut Rand32::new(seed), if radius > 0.0 { 44 } else { 72 });
            let mut grid = Grid::new(side, side, Moves::EightWay);
            (0..side * side / 3).for_each(|_| grid.set_open(random_tile(random, &grid), false));
            let [plain, prepared] = [(); 2].map(|()| Floor::from_grid(&grid, radius).unwrap());
            prepared.prepare();
            assert!(matches!(prepared.base.hierarchy.get(), Some(Some(_))));
            // Corners of tiles are where walls touch, and where routes tie.
            let mut anywhere = |half: f64| {
                let tile = random_tile(random, &grid);
                Point::new(f64::from(tile.x) + half, f64::from(tile.y) + half)
            };
            for count in [0, 5, 40] {
                let obstacles = Vec::from_iter((0..count).map(|_| anywhere(0.5)));
                let [plain, prepared] = [&plain, &prepared].map(|it| it.with_obstacles(&obstacles));
                for half in [0.5, 0.5, 0.0].repeat(15) {
                    let (from, to, nobody) =
                        (anywhere(half), anywhere(half), &mut Watcher::nobody());
                    let found = prepared.route(from, to);
                    assert_eq!(found, plain.route(from, to), "seed {seed}, {from} to {to}");
                    let whole = (plain.contains(to) && plain.may_connect(from, to))
                        .then(|| block_on(plain.search_among_all(from, to, nobody)).ok());
                    let [found, whole] =
                        [found, whole.flatten()].map(|route| route.map_or(-1.0, |it| it.length()));
                    assert!((found - whole).abs() < 1e-9, "seed {seed}, {from} to {to}");
                }
            }
        }
    }
}
