//! What obstacles add to the visibility graph.

use rustc_hash::FxHashMap;

use super::{Floor, obstacles::SquareObstacle, openings::Wedge};
use crate::{nav::Point, platform::task::checkpoint};

/// The obstacles' corners, numbered after the floor's own. No edge here has been checked against
/// the obstacles; a search does that lazily, for the few that it would use.
#[derive(Debug, Default)]
pub struct ObstacleGraph {
    pub corners: Vec<Wedge>,
    /// For each of the floor's own corners, its neighbours among these.
    neighbours: FxHashMap<u32, Vec<u32>>,
    /// For each triangle, those of these that it holds.
    corners_in: FxHashMap<u32, Vec<u32>>,
}

impl ObstacleGraph {
    pub async fn new(floor: &Floor) -> Self {
        let mut graph = Self::default();
        for square in floor.obstacles.squares.iter() {
            for corner in Vec::from_iter(square.corners()) {
                graph.add_corner(floor, square, corner);
                checkpoint().await;
            }
        }
        graph
    }

    fn add_corner(&mut self, floor: &Floor, square: &SquareObstacle, corner: Wedge) {
        let (mesh, graph, at) = (&floor.base.mesh, &floor.base.graph, corner.apex);
        // One that is under another obstacle may still be the way out from under it.
        if mesh
            .openings(at)
            .intersect(square.openings(at))
            .reflex()
            .is_none()
        {
            return;
        }
        let number = (graph.corners.len() + self.corners.len()) as u32;
        for other in graph.expand_cones(mesh, at, Some(&corner), |_| {}) {
            self.neighbours.entry(other).or_default().push(number);
        }
        for triangle in mesh.around(at) {
            self.corners_in.entry(triangle).or_default().push(number);
        }
        self.corners.push(corner);
    }

    /// The obstacles' corners that are neighbours of one of the floor's own.
    pub fn neighbours(&self, corner: u32) -> &[u32] {
        self.neighbours.get(&corner).map_or(&[], Vec::as_slice)
    }

    /// The floor's own corners that `eye` sees, then the obstacles' that it may see. `own` is the
    /// corner at `eye`, if it is one.
    pub fn visible_from(&self, floor: &Floor, eye: Point, own: Option<&Wedge>) -> Vec<u32> {
        let (mesh, graph) = (&floor.base.mesh, &floor.base.graph);
        if self.corners.is_empty() {
            return graph.expand_cones(mesh, eye, own, |_| {});
        }
        let mut triangles = Vec::new();
        let mut seen = graph.expand_cones(mesh, eye, own, |triangle| triangles.push(triangle));
        triangles.retain(|triangle| self.corners_in.contains_key(triangle));
        triangles.sort_unstable();
        triangles.dedup();
        let corners_in = triangles
            .iter()
            .flat_map(|triangle| &self.corners_in[triangle]);
        seen.extend(corners_in);
        seen
    }
}
