//! Connected components of a grid, which say at once whether a route exists.
//!
//! Each chunk of the map is labelled on its own, and union-find merges the labels along the chunks'
//! borders. An edit invalidates only the chunks that it touches. The next query labels those again
//! and repeats the merge, so the map is never flooded.

use std::sync::{Arc, OnceLock};

mod chunk;

use self::chunk::{CHUNK_STRIDE, Chunk, LocalLabel};
use crate::{
    nav::{Grid, Tile, collections::UnionFind, navigator::substitute_rank},
    platform::task::{checkpoint, for_each},
};

/// Names a set of open tiles that can all be walked between.
type ComponentId = u32;

#[derive(Clone, Debug)]
pub struct Components {
    columns: usize,
    chunks: Vec<OnceLock<Arc<Chunk>>>,
    merged: OnceLock<Arc<MergedLabels>>,
}

#[derive(Debug)]
struct MergedLabels {
    /// The component of each local label, chunk by chunk.
    components: Vec<ComponentId>,
    /// Where each chunk begins in `components`.
    starts: Vec<usize>,
}

impl MergedLabels {
    fn of_chunk(&self, index: usize) -> &[ComponentId] {
        &self.components[self.starts[index]..self.starts[index + 1]]
    }
}

impl Components {
    pub async fn new(grid: &Grid) -> Self {
        let count = |side: u32| side.div_ceil(CHUNK_STRIDE as u32) as usize;
        let components = Self {
            columns: count(grid.width()),
            chunks: vec![OnceLock::new(); count(grid.width()) * count(grid.height())],
            merged: OnceLock::new(),
        };
        components.refresh(grid).await;
        components
    }

    /// Does now, with checkpoints, the work that edits have left for the next query.
    pub async fn refresh(&self, grid: &Grid) {
        if self.merged.get().is_none() {
            for_each(0..self.chunks.len(), 16, |index| {
                _ = self.chunk(grid, index)
            })
            .await;
            self.merged(grid);
        }
    }

    /// Notes a change to `tile`, which is inside the grid.
    pub fn invalidate(&mut self, tile: Tile) {
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let index = self.chunk_index(Tile::new((tile.x - x).max(0), (tile.y - y).max(0)));
            self.chunks[index].take();
        }
        self.merged.take();
    }

    fn chunk_index(&self, tile: Tile) -> usize {
        (tile.y / CHUNK_STRIDE) as usize * self.columns + (tile.x / CHUNK_STRIDE) as usize
    }

    fn chunk(&self, grid: &Grid, index: usize) -> &Chunk {
        self.chunks[index].get_or_init(|| {
            let (x, y) = ((index % self.columns) as i32, (index / self.columns) as i32);
            Arc::new(Chunk::new(
                grid,
                Tile::new(x * CHUNK_STRIDE, y * CHUNK_STRIDE),
            ))
        })
    }

    fn merged(&self, grid: &Grid) -> &MergedLabels {
        self.merged.get_or_init(|| {
            let chunks: Vec<&Chunk> = (0..self.chunks.len())
                .map(|index| self.chunk(grid, index))
                .collect();
            let mut starts = vec![0];
            for (index, chunk) in chunks.iter().enumerate() {
                starts.push(starts[index] + chunk.label_count);
            }
            let mut sets = UnionFind::new(starts[chunks.len()]);
            for (index, chunk) in chunks.iter().enumerate() {
                // Neighbours share a line of tiles, so their runs along it pair off.
                let mut merge_border =
                    |other: usize, theirs: &[LocalLabel], ours: &[LocalLabel]| {
                        for (&theirs, &ours) in theirs.iter().zip(ours) {
                            sets.union(
                                starts[other] + usize::from(theirs),
                                starts[index] + usize::from(ours),
                            );
                        }
                    };
                if index % self.columns > 0 {
                    merge_border(index - 1, &chunks[index - 1].sides[1], &chunk.sides[0]);
                }
                if let Some(above) = index.checked_sub(self.columns) {
                    merge_border(above, chunks[above].row(63), chunk.row(0));
                }
            }
            let (components, _) = sets.into_labels();
            Arc::new(MergedLabels { components, starts })
        })
    }

    /// `None` for a blocked tile.
    pub fn component(&self, grid: &Grid, tile: Tile) -> Option<ComponentId> {
        grid.is_open(tile).then(|| {
            let index = self.chunk_index(tile);
            self.merged(grid).of_chunk(index)[usize::from(self.chunk(grid, index).label(tile))]
        })
    }

    /// The first tile, row by row, of the largest component. Tile 0,0 if none is open.
    pub async fn first_tile_of_largest(&self, grid: &Grid) -> Tile {
        self.refresh(grid).await;
        let mut sizes = vec![(0, Tile::default()); self.merged(grid).components.len()];
        for_each(grid.tiles(), 16_384, |tile| {
            if let Some(component) = self.component(grid, tile) {
                let (size, first) = &mut sizes[component as usize];
                *first = if *size == 0 { tile } else { *first };
                *size += 1;
            }
        })
        .await;
        sizes.into_iter().max().unwrap_or_default().1
    }

    /// The components that a walker at `from`, which may be blocked, can get into by steps and
    /// jumps. Sorted.
    pub fn reachable_from(&self, grid: &Grid, from: Tile) -> Vec<ComponentId> {
        let component = |tile| self.component(grid, tile);
        let mut reached: Vec<ComponentId> = match component(from) {
            Some(own) => vec![own],
            None => grid
                .steps(from)
                .filter_map(|(to, _)| component(to))
                .collect(),
        };
        let mut links: Vec<(ComponentId, ComponentId)> = (grid.links().iter())
            .filter_map(|link| component(link.from).zip(component(link.to)))
            .collect();
        let mut next = 0;
        while let Some(&here) = reached.get(next) {
            reached.extend(
                links
                    .extract_if(.., |link| link.0 == here)
                    .map(|link| link.1),
            );
            next += 1;
        }
        reached.sort_unstable();
        reached
    }

    /// Whether there is a route from `from`, which is inside the grid, to `to`.
    pub fn connects(&self, grid: &Grid, from: Tile, to: Tile) -> bool {
        from == to
            || self.component(grid, to).is_some_and(|goal| {
                self.component(grid, from) == Some(goal)
                    || self.reachable_from(grid, from).contains(&goal)
            })
    }

    /// The tile that can be reached from `from`, which is inside the grid, with the least [`substitute_rank`].
    pub async fn nearest_reachable(&self, grid: &Grid, from: Tile, to: Tile) -> Tile {
        self.refresh(grid).await;
        if self.connects(grid, from, to) {
            return to;
        }
        let (merged, reached) = (self.merged(grid), self.reachable_from(grid, from));
        let is_reached = |component: &ComponentId| reached.binary_search(component).is_ok();
        let distance = |tile| substitute_rank(tile, from, to).0;
        let mut candidates: Vec<(u128, usize)> = (0..self.chunks.len())
            .filter(|&index| merged.of_chunk(index).iter().any(is_reached))
            .map(|index| (distance(self.chunk(grid, index).nearest_point(to)), index))
            .collect();
        candidates.sort_unstable();

        let mut best = substitute_rank(from, from, to);
        for (least_distance, index) in candidates {
            if least_distance > best.0 {
                break;
            }
            for (label, tile) in self.chunk(grid, index).nearest_of_runs(to) {
                if is_reached(&merged.of_chunk(index)[usize::from(label)]) {
                    best = best.min(substitute_rank(tile, from, to));
                }
            }
            checkpoint().await;
        }
        best.2
    }
}
