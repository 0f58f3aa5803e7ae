//! The edges between subgoals, from which a hierarchy is contracted.

use super::{Subgoal, Subgoals, h_reachable::direct_h_reachable};
use crate::{
    nav::{
        Tile,
        collections::{ChunkedVec, JaggedArray},
        fast::length::distance,
        hierarchy::GraphArc,
    },
    platform::task::{Pacer, collect, for_each},
};

/// With more than this a hierarchy would take too much room.
const MAX_EDGES: usize = 8 << 20;

/// For each subgoal, the number of each neighbour, in rising order, and the distance to it.
type Adjacency = JaggedArray<(u32, u32)>;

/// The arcs of each subgoal, both ways, or `None` if there are too many. `tiles` has the subgoals'
/// tiles.
///
/// Two kinds of graph hold a cheapest route from every subgoal, and this gives the sparser. The
/// simple subgoal graph suits clutter. Along slanting walls, where every corner on one side reaches
/// every corner on the other, the graph of jumps that JPS would make has far fewer edges.
pub async fn subgoal_graph(subgoals: &Subgoals, tiles: &[Tile]) -> Option<Vec<Vec<GraphArc>>> {
    let jump_graph = connect(subgoals, tiles, MAX_EDGES, |tile, found| {
        subgoals.first_from(tile, &mut *found);
        // A goal is connected only to the nearest source of a first run, so that source needs an
        // edge to the one before it.
        subgoals.first_runs_into(tile, found);
    })
    .await?;
    let pruned = prune_redundant(&jump_graph).await;
    drop(jump_graph);
    let simple_graph = connect(subgoals, tiles, pruned.items.len() / 2, |tile, found| {
        direct_h_reachable(subgoals, tile, found)
    });
    let graph = simple_graph.await.unwrap_or(pruned);
    let arc = |&(to, length): &(u32, u32)| GraphArc::original(to, length);
    let arcs = (0..graph.count()).map(|from| graph.get(from).iter().map(arc).collect());
    Some(collect(arcs, 1024).await)
}

/// The graph with an edge from each subgoal to those that `neighbours` finds, unless it finds more than `max_edges`.
async fn connect(
    subgoals: &Subgoals,
    tiles: &[Tile],
    max_edges: usize,
    neighbours: impl Fn(Tile, &mut dyn FnMut(Subgoal)),
) -> Option<Adjacency> {
    let (mut found, mut pacer) = (ChunkedVec::new(), Pacer::every(16));
    for (from, &tile) in (0..).zip(tiles) {
        neighbours(tile, &mut |to| {
            found.push([from, to.number]);
            found.push([to.number, from]);
        });
        (found.len() / 2 <= max_edges).then_some(())?;
        pacer.tick().await;
    }
    let mut arcs =
        JaggedArray::grouped(found.chunks(), tiles.len(), |[from, _]| from as usize).await;
    found.release().await;
    let mut graph = Adjacency::with_capacity(tiles.len(), arcs.items.len());
    for_each(0..tiles.len(), 64, |from| {
        let arcs = arcs.get_mut(from);
        arcs.sort_unstable_by_key(|&[_, to]| to);
        graph.push(arcs.chunk_by(|one, next| one == next).map(|repeats| {
            let [_, to] = repeats[0];
            (
                to,
                distance(subgoals.boards.moves, tiles[from], tiles[to as usize]) as u32,
            )
        }));
    })
    .await;
    Some(graph)
}

/// Drops each edge that is no shorter than two others end to end. That test gives the same answer from
/// both ends, and no distance changes, because the two are each shorter than the one.
async fn prune_redundant(graph: &Adjacency) -> Adjacency {
    let mut pruned = Adjacency::with_capacity(graph.count(), graph.items.len());
    let (mut direct, mut pacer) = (vec![0; graph.count()], Pacer::every(2048));
    for from in 0..graph.count() {
        add_needed(graph, graph.get(from), &mut direct, &mut pruned);
        pacer.spend(1 + graph.get(from).len()).await;
    }
    pruned
}

/// Adds to `pruned` those of one subgoal's `edges` that are needed. `direct` is zero for every
/// subgoal, before and after.
fn add_needed(graph: &Adjacency, edges: &[(u32, u32)], direct: &mut [u32], pruned: &mut Adjacency) {
    for &(to, length) in edges {
        direct[to as usize] = length;
    }
    for &(middle, first) in edges {
        for &(to, second) in graph.get(middle as usize) {
            let direct = &mut direct[to as usize];
            if first + second <= *direct {
                *direct = 0;
            }
        }
    }
    let is_needed = |&(to, _): &(u32, u32)| std::mem::take(&mut direct[to as usize]) != 0;
    pruned.push(edges.iter().copied().filter(is_needed));
}
