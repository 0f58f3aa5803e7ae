//! The visibility graph (Lozano-Pérez and Wesley, 1979): the corners that shortest routes bend
//! round, with an edge between each two that see each other.
//!
//! It is the reduced graph: an edge is kept only if it is tangent at both ends, and it ends at the
//! first corner in line. A corner's edges are found when a search first needs them, by triangular
//! expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014): a cone of view spreads from
//! triangle to triangle of the mesh, and splits at each vertex that it meets.

use std::{
    borrow::Cow,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use super::{nav_mesh::NavMesh, openings::Wedge, predicates::side, triangulate::HalfEdgeMesh};
use crate::nav::Point;

/// Edges past this many (128 MB) are found afresh each time instead of being cached.
const MAX_CACHED_EDGES: usize = 32 << 20;

#[derive(Debug)]
pub struct VisibilityGraph {
    /// The floor round each corner.
    pub corners: Vec<Wedge>,
    /// The corner at each vertex of the mesh.
    corner_at: Vec<Option<u32>>,
    neighbours: Vec<OnceLock<Box<[u32]>>>,
    cached_edges: AtomicUsize,
}

/// One side of a cone of view: the ray through a vertex.
#[derive(Clone, Copy)]
struct ConeSide {
    through: Point,
    /// 0 if it is tangent to the corner at the eye. Otherwise the sign tells apart the two cones of
    /// directions that are not.
    blind: i8,
}

impl VisibilityGraph {
    pub fn new(mesh: &NavMesh) -> Self {
        let mut corners = Vec::new();
        let corner_at = (0..mesh.triangles.points.len() as u32)
            .map(|vertex| {
                corners.push(mesh.openings_at(vertex).reflex()?);
                Some(corners.len() as u32 - 1)
            })
            .collect();
        Self {
            neighbours: vec![OnceLock::new(); corners.len()],
            cached_edges: AtomicUsize::new(0),
            corners,
            corner_at,
        }
    }

    pub fn cached_arcs(&self) -> usize {
        self.cached_edges.load(Ordering::Relaxed)
    }

    pub fn is_full(&self) -> bool {
        self.cached_arcs() >= MAX_CACHED_EDGES
    }

    /// The neighbours of `corner`, anticlockwise from its first wall to its last.
    pub fn neighbours(&self, mesh: &NavMesh, corner: u32) -> Cow<'_, [u32]> {
        let slot = &self.neighbours[corner as usize];
        if let Some(neighbours) = slot.get() {
            return Cow::Borrowed(neighbours);
        }
        let wedge = &self.corners[corner as usize];
        let mut neighbours = self.expand_cones(mesh, wedge.apex, Some(wedge), |_| {});
        let at = |corner: &u32| self.corners[*corner as usize].apex;
        neighbours.sort_by(|one, two| {
            let [one, two] = [at(one), at(two)];
            (wedge.is_nearer_last(one).cmp(&wedge.is_nearer_last(two)))
                .then_with(|| 0.cmp(&side(wedge.apex, one, two)))
        });
        if self.is_full() {
            return Cow::Owned(neighbours);
        }
        self.cached_edges
            .fetch_add(neighbours.len(), Ordering::Relaxed);
        Cow::Borrowed(slot.get_or_init(|| neighbours.into()))
    }

    /// The corners that `eye` sees along a tangent, in order of number.
    pub fn visible_from(&self, mesh: &NavMesh, eye: Point) -> Vec<u32> {
        self.expand_cones(mesh, eye, None, |_| {})
    }

    /// As [`Self::visible_from`], but with `own`, which is the corner at `eye`, only along lines
    /// that are tangent to that too. `visit_triangle` is told of each triangle that such a line may
    /// enter, perhaps often.
    pub fn expand_cones(
        &self,
        mesh: &NavMesh,
        eye: Point,
        own: Option<&Wedge>,
        mut visit_triangle: impl FnMut(u32),
    ) -> Vec<u32> {
        let triangles = &mesh.triangles;
        let mut seen = Vec::new();
        let mut see = |edge: u32| {
            let through = triangles.start(edge);
            let blind = match own.map(|own| own.sides_from(through)) {
                Some([first, last]) if first * last < 0 => first,
                _ => 0,
            };
            let corner = self.corner_at[triangles.starts[edge as usize] as usize];
            seen.extend(corner.filter(|&corner| {
                blind == 0 && self.corners[corner as usize].is_tangent_from(eye)
            }));
            ConeSide { through, blind }
        };
        let mut cones = Vec::new();
        for edge in mesh.around(eye).flat_map(HalfEdgeMesh::edges_of) {
            visit_triangle(edge / 3);
            if triangles.segment(edge).side(eye) > 0 {
                cones.push((edge, see(edge), see(HalfEdgeMesh::next(edge))));
            }
        }
        while let Some((mut edge, mut right, left)) = cones.pop() {
            // A cone is at most half a turn, so it holds every ray between two of its own.
            while let Some(entry) = triangles.twin(edge)
                && (right.blind == 0 || right.blind != left.blind)
            {
                visit_triangle(entry / 3);
                let (to_far, from_far) = (HalfEdgeMesh::next(entry), HalfEdgeMesh::previous(entry));
                let far = triangles.start(from_far);
                if side(eye, right.through, far) <= 0 {
                    edge = from_far;
                } else if side(eye, left.through, far) >= 0 {
                    edge = to_far;
                } else {
                    let middle = see(from_far);
                    cones.push((to_far, right, middle));
                    (edge, right) = (from_far, middle);
                }
            }
        }
        seen.sort_unstable();
        seen.dedup();
        seen
    }
}
