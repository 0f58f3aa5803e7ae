//! Routes cut into stages, for members whose group is too small to be worth a flow field of the
//! whole map.

use crate::{
    nav::{Cost, Direction, Grid, Navigator, Preparation, Route, Tile, planner::search_work},
    platform::task::Task,
};

/// A tile along a route, and the cost from there on.
pub(super) type RouteStage = (Tile, Cost);

/// The most steps from one stage to the next.
const STAGE_STEPS: usize = 16;
/// No straight walk is looked for from further off than this.
const MAX_SIGHT: u32 = 24;
/// Preparing is given a tick for every so many tiles, which is several times what it takes.
const TILES_PER_TICK: usize = 4096;

/// Finds routes, and has them prepared once there is a queue for them.
///
/// Which of two equal routes is found depends on whether the tables are in. So they go in at a tick
/// that is fixed when they are begun, and that tick waits for them if it must.
#[derive(Default)]
pub(super) struct StagePlanner {
    preparing: Option<(u64, Task<Preparation>)>,
    /// How many members have been made to wait for a route since the tables were last begun.
    queued: usize,
}

impl StagePlanner {
    /// The stages of a route, last first and without its goal, and the work that finding them took.
    pub fn stages(navigator: &Navigator, from: Tile, to: Tile) -> Option<(Vec<RouteStage>, i64)> {
        let (grid, route) = (navigator.grid(), navigator.route(from, to)?);
        let stages = if grid.is_plain() {
            by_corners(grid, &route)
        } else {
            by_steps(grid, &route)
        };
        let across = 2 * route.cost().as_f64() as usize;
        let work = search_work(navigator, across.saturating_mul(across));
        Some((stages, work as i64))
    }

    pub fn note_wait(&mut self) {
        self.queued += 1;
    }

    pub fn begin_tick(&mut self, navigator: &mut Navigator, tick: u64) {
        let allowed = navigator.grid().area() / TILES_PER_TICK;
        if let Some((_, task)) = self.preparing.take_if(|(due, _)| *due <= tick) {
            self.queued = 0;
            if let Ok(preparation) = task.join() {
                navigator.install(preparation);
            }
        } else if self.preparing.is_none() && self.queued > allowed && navigator.wants_preparing() {
            let snapshot = navigator.clone();
            let task = Task::spawn(async move { snapshot.prepare_async().await });
            self.preparing = Some((tick + allowed as u64, task));
        }
    }
}

/// On plain ground each corner is a stage, so that each can be seen from the one before.
fn by_corners(grid: &Grid, route: &Route) -> Vec<RouteStage> {
    let (mut stages, mut beyond) = (Vec::new(), Cost::ZERO);
    let mut at = route.end();
    for corner in route.corners().into_iter().rev() {
        while at != corner {
            let limit = STAGE_STEPS as i32;
            let toward = |from: i32, to: i32| from + (to - from).clamp(-limit, limit);
            let back = Tile::new(toward(at.x, corner.x), toward(at.y, corner.y));
            beyond += grid.moves().distance(back, at);
            at = back;
            stages.push((at, beyond));
        }
    }
    stages.pop();
    stages
}

fn by_steps(grid: &Grid, route: &Route) -> Vec<RouteStage> {
    let steps = Vec::from_iter(route.waypoints(grid));
    let back = steps.iter().rev().scan(Cost::ZERO, |beyond, step| {
        let before = std::mem::replace(beyond, *beyond + step.cost);
        Some((step.to.tile(), before))
    });
    back.step_by(STAGE_STEPS).skip(1).collect()
}

/// The cost from `from` to `to`, if the ground is plain and a walk with one bend at most is clear.
/// Nothing is cheaper, and the same holds from the walk's next tile, so it can stand in for a field.
pub(super) fn line_of_sight_cost(grid: &Grid, from: Tile, to: Tile) -> Option<Cost> {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    if !grid.is_plain() || across.max(down) > MAX_SIGHT {
        return None;
    }
    let (x, y) = (to.x - from.x, to.y - from.y);
    let (horizontal, vertical) = (Direction::from_signs(x, 0), Direction::from_signs(0, y));
    let runs = if grid.moves().directions().len() == Direction::STRAIGHT.len() {
        [(horizontal, across), (vertical, down)]
    } else {
        let longer = if across > down { horizontal } else { vertical };
        let diagonal = (Direction::from_signs(x, y), across.min(down));
        [diagonal, (longer, across.abs_diff(down))]
    };
    let walk = |from: Tile, (way, steps): (Option<Direction>, u32)| {
        (0..steps).try_fold(from, |at, _| {
            grid.step_cost(at, way?).and(Some(at.step(way?)))
        })
    };
    let is_clear = |first, second| {
        walk(from, first)
            .and_then(|bend| walk(bend, second))
            .is_some()
    };
    (is_clear(runs[0], runs[1]) || is_clear(runs[1], runs[0]))
        .then(|| grid.moves().distance(from, to))
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::nav::testing::{dijkstra, random_grid, random_tile};

    #[test]
    fn stages_lie_along_a_cheapest_route_and_a_sighted_cost_is_the_cheapest() {
        let mut sighted = 0;
        for seed in 0..300 {
            let mut random = Rand32::new(seed);
            let grid = random_grid(&mut random);
            let [from, to] = [(); 2].map(|()| random_tile(&mut random, &grid));
            let costs = dijkstra(&grid, from);
            for tile in grid.tiles() {
                let cost = line_of_sight_cost(&grid, from, tile);
                assert!(
                    cost.is_none() || cost.as_ref() == costs.get(&tile),
                    "{seed}"
                );
                sighted += usize::from(cost.is_some());
            }
            let found = StagePlanner::stages(&Navigator::new(grid.clone()), from, to);
            let mut at = from;
            for (stage, beyond) in found.into_iter().flat_map(|found| found.0).rev() {
                assert_eq!(costs[&stage] + beyond, costs[&to], "{seed}");
                let last = std::mem::replace(&mut at, stage);
                assert!(!grid.is_plain() || line_of_sight_cost(&grid, last, stage).is_some());
            }
        }
        assert!(sighted > 1000);
    }
}
