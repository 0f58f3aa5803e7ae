//! Planning on a polygon floor, for any-angle and direct movement.

use pathfinding::prelude::{build_path, dijkstra_all};

use super::{Jump, TOUCH_DISTANCE};
use crate::{
    nav::{Cost, Floor, FloorError, GroundKind, Leg, Point, Profile, Waypoint, search::Watcher},
    platform::task::{checkpoint, for_each},
};

#[derive(Clone, Debug)]
pub(super) struct FloorTerrain {
    /// The floor without its obstacles.
    pub bare: Floor,
    pub floor: Floor,
    obstacles: Vec<(Point, Option<GroundKind>)>,
    profile: Profile,
    pub direct: bool,
}

impl FloorTerrain {
    pub fn new(floor: Floor, direct: bool) -> Self {
        Self {
            bare: floor.clone(),
            floor,
            obstacles: Vec::new(),
            profile: Profile::default(),
            direct,
        }
    }

    pub fn for_agent(&self, profile: &Profile) -> Result<Self, FloorError> {
        let mut new = self.clone();
        new.profile = profile.clone();
        if let Some(radius) = profile.radius() {
            new.bare = Floor::from_rings(&self.bare.to_rings().0, radius)?;
        }
        new.refresh();
        Ok(new)
    }

    pub fn move_obstacles(&mut self, kind: Option<GroundKind>, removed: &[Point], added: &[Point]) {
        for &point in removed {
            if let Some(index) = self.obstacles.iter().position(|&one| one == (point, kind)) {
                self.obstacles.remove(index);
            }
        }
        (self.obstacles).extend(added.iter().map(|&point| (point, kind)));
        self.refresh();
    }

    pub fn clear_obstacles(&mut self) {
        self.obstacles.clear();
        self.refresh();
    }

    fn refresh(&mut self) {
        let blocking =
            (self.obstacles.iter()).filter(|&&(_, kind)| self.profile.is_blocked_by_obstacle(kind));
        self.floor = (self.bare).with_obstacles(&Vec::from_iter(blocking.map(|one| one.0)));
    }
    pub async fn plan(&self, from: Point, to: Point, links: &[Jump]) -> Option<Vec<Waypoint>> {
        let origin = self.bare.settle(from)?;
        if !self.direct {
            return self.any_angle(origin, to, links).await;
        }
        let link = links.iter().find(|link| {
            link.from.distance(origin) <= TOUCH_DISTANCE && link.to.distance(to) <= TOUCH_DISTANCE
        });
        Some(link.map_or_else(|| self.slide(origin, to), |link| vec![link.waypoint()]))
    }

    /// Dijkstra's search over the places that the walker may set out from on foot: the origin, and
    /// where each link lands. The walk then ends by the best route from any of them.
    async fn any_angle(&self, origin: Point, to: Point, links: &[Jump]) -> Option<Vec<Waypoint>> {
        let landings = links.iter().map(|link| link.to);
        let starts: Vec<Point> = std::iter::once(origin).chain(landings).collect();
        let edges = self.link_edges(&starts, links).await;
        let reached = dijkstra_all(&0, |&start: &usize| {
            edges[start].clone().unwrap_or_default()
        });

        let mut best = None;
        for start in (0..starts.len()).filter(|&start| edges[start].is_some()) {
            checkpoint().await;
            let Some(route) = self.floor.route_near_async(starts[start], to).await else {
                continue;
            };
            let short_by = Cost::from_f64(route.points().last()?.distance(to));
            let before = Cost(reached.get(&start).map_or(0, |&(_, cost)| cost));
            let rank = (short_by, before + Cost::from_f64(route.length()), start);
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, route));
            }
        }
        let ((.., last), finish) = best?;

        let (mut waypoints, nobody) = (Vec::new(), &mut Watcher::nobody());
        for pair in build_path(&last, &reached).windows(2) {
            let link = links[pair[1] - 1];
            let route = self
                .floor
                .route_async(starts[pair[0]], link.from, nobody)
                .await?;
            waypoints.extend(Leg::waypoints_through(route.points()));
            waypoints.push(link.waypoint());
        }
        let strides = Leg::waypoints_through(finish.points());
        for_each(strides, 16_384, |stride| waypoints.push(stride)).await;
        Some(waypoints)
    }

    /// For each of `starts` that can be reached from the first: the others that one walk and one jump
    /// lead to, with the cost.
    async fn link_edges(&self, starts: &[Point], links: &[Jump]) -> Vec<Option<Vec<(usize, u64)>>> {
        let (mut edges, mut stack) = (vec![None; starts.len()], vec![0]);
        while let Some(start) = stack.pop() {
            if edges[start].is_some() {
                continue;
            }
            let (mut onward, nobody) = (Vec::new(), &mut Watcher::nobody());
            for (link, next) in links.iter().zip(1..) {
                if self.floor.contains(link.to)
                    && let Some(route) = self
                        .floor
                        .route_async(starts[start], link.from, nobody)
                        .await
                {
                    onward.push((next, (Cost::from_f64(route.length()) + link.cost).0));
                    stack.push(next);
                }
                checkpoint().await;
            }
            edges[start] = Some(onward);
        }
        edges
    }

    /// The strides of a straight walk, as far as the first wall.
    pub fn slide(&self, origin: Point, toward: Point) -> Vec<Waypoint> {
        /// Less than this is standing against the wall, not walking.
        const SHORTEST: f64 = 0.001;
        let aim = self.floor.slide(origin, toward);
        if aim != toward && origin.distance(aim) < SHORTEST {
            Vec::new()
        } else {
            Leg { origin, aim }.waypoints().collect()
        }
    }
}
