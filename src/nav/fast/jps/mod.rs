//! Jump point search (JPS; Harabor and Grastien, 2011), for plain floor.
//!
//! Open ground has many equally cheap paths between two tiles. JPS follows only the canonical one,
//! which takes its diagonal steps first. Such a path has a reason to turn only where a wall beside
//! it ends, and those tiles are the jump points. The search is A* over them, and the tiles in
//! between are scanned but never put on the open list.
//!
//! Here it also serves four-way moves, where horizontal steps come first, and moves that cut
//! corners. The tile where a link begins is looked for as the goal is, by its canonical path. The
//! caller gives the heuristic, which may come from prepared tables.

mod legs;
pub mod scan;

pub use legs::CheapestLeg;
use rustc_hash::FxHashMap;

use self::scan::{DirectionSet, jump, successors};
use super::{
    bitboards::Bitboards,
    length::{COST_PER_LENGTH, STRAIGHT, cost, distance},
    map_view::MapView,
    open_list::OpenList,
    query::Ties,
};
use crate::nav::{
    Cost, Route, Tile,
    hierarchy::{INFINITE, Length},
    search::Watcher,
    straighten::{StraightRun, Straightener},
};
use crate::platform::task::{Pacer, for_each};

/// Each band of this many rows has a hash map of its own, so that none takes long to grow.
const BAND_ROWS: usize = 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct JumpPoint {
    tile: Tile,
    g: Length,
    h: Length,
    /// The first of the ways in that cost `g`.
    arrival: Arrival,
    /// The directions that some arrival at this cost leads on in, and those of them not yet
    /// scanned.
    directions: DirectionSet,
    unexpanded: DirectionSet,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    parent: u32,
    is_jump: bool,
    /// Where another that is as cheap is in `tied_arrivals`, or [`NONE`].
    next: u32,
}

/// A way from one jump point to the tile of another, which reaches that at the cost `g`.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    tile: Tile,
    g: Length,
    is_jump: bool,
}

/// The search's working memory.
#[derive(Debug, Default)]
pub struct JumpPointSearch {
    nodes: Vec<JumpPoint>,
    keeps_ties: bool,
    tied_arrivals: Vec<Arrival>,
    /// For each band, where each of its tiles is in `nodes`.
    ids: Vec<FxHashMap<u32, u32>>,
    open: OpenList<{ STRAIGHT.ilog2() }>,
    path: Straightener,
}

impl JumpPointSearch {
    /// How many tiles the last search looked at.
    pub fn visited(&self) -> usize {
        self.nodes.len()
    }

    /// The cost of a cheapest route to `to`, which is open. `heuristic` must be admissible, and may be
    /// [`INFINITE`]. It need not be consistent: a tile that is reached more cheaply is reopened. Where
    /// `ties` matter, it goes on until it has met every cheapest canonical route.
    pub async fn search(
        &mut self,
        map: MapView<'_>,
        [from, to]: [Tile; 2],
        ties: Ties,
        mut heuristic: impl FnMut(Tile) -> Length,
        watcher: &mut Watcher,
    ) -> Option<Cost> {
        self.reset(map.boards, from);
        self.keeps_ties = ties != Ties::Any;
        watcher.opened(from, None, cost(0), map.grid.estimate(from, to));
        let (mut found, mut pacer) = (None, Pacer::every(16));
        while let Some(id) = self.open.pop(found.unwrap_or(Length::MAX)) {
            let here = &self.nodes[id as usize];
            if here.unexpanded == DirectionSet(0) {
                continue;
            }
            watcher.expanded(here.tile);
            match (here.tile == to, ties) {
                (true, Ties::Any) => return Some(cost(here.g)),
                (true, Ties::FewestTurns) => found = Some(here.g),
                (false, _) => self.expand(map, id, to, &mut heuristic, watcher),
            }
            pacer.tick().await;
        }
        found.map(cost)
    }

    fn expand(
        &mut self,
        MapView { grid, boards }: MapView,
        parent: u32,
        to: Tile,
        heuristic: &mut impl FnMut(Tile) -> Length,
        watcher: &mut Watcher,
    ) {
        let here = self.nodes[parent as usize];
        self.nodes[parent as usize].unexpanded = DirectionSet(0);
        let walk = |tile| Edge {
            parent,
            tile,
            g: here.g + distance(boards.moves, here.tile, tile),
            is_jump: false,
        };
        for step in here.unexpanded.without_links().iter() {
            jump(boards, here.tile, step, to, |tile, step| {
                self.relax(
                    walk(tile),
                    || successors(boards, tile, step),
                    heuristic,
                    watcher,
                );
            });
        }
        for link in grid.links() {
            let runs @ [first, second] = StraightRun::canonical(boards.moves, here.tile, link.from);
            // That is no step at all from the link's own tile, which stands for taking links.
            let setting_out = if first.count > 0 { first } else { second };
            if !here.unexpanded.has(setting_out.step) {
                continue;
            }
            let (edge, directions) = if link.from == here.tile && grid.is_open(link.to) {
                let edge = Edge {
                    g: here.g + link.cost().0 / COST_PER_LENGTH,
                    is_jump: true,
                    ..walk(link.to)
                };
                (edge, DirectionSet::all(boards.moves))
            } else if link.from != here.tile
                && grid.is_open(link.from)
                && boards.allows_all(here.tile, &runs)
            {
                (walk(link.from), DirectionSet(0))
            } else {
                continue;
            };
            self.relax(edge, || directions.with_links(), heuristic, watcher);
        }
    }

    /// `directions` gives those in which a route may go on after `edge`.
    #[inline(always)]
    fn relax(
        &mut self,
        Edge {
            parent,
            tile,
            g,
            is_jump,
        }: Edge,
        directions: impl FnOnce() -> DirectionSet,
        heuristic: &mut impl FnMut(Tile) -> Length,
        watcher: &mut Watcher,
    ) {
        let arrival = Arrival {
            parent,
            is_jump,
            next: NONE,
        };
        let id = *self.ids[band(tile)].entry(key(tile)).or_insert_with(|| {
            self.nodes.push(JumpPoint {
                tile,
                g: INFINITE,
                h: heuristic(tile),
                arrival,
                directions: DirectionSet(0),
                unexpanded: DirectionSet(0),
            });
            self.nodes.len() as u32 - 1
        });
        let before = self.nodes[parent as usize].tile;
        let node = &mut self.nodes[id as usize];
        if g > node.g || node.h >= INFINITE {
            return;
        }
        let steps = directions();
        if g < node.g {
            (node.g, node.arrival) = (g, arrival);
            (node.directions, node.unexpanded) = (steps, steps);
            watcher.opened(tile, Some(before), cost(g), cost(node.h));
        } else {
            if self.keeps_ties {
                let next =
                    std::mem::replace(&mut node.arrival.next, self.tied_arrivals.len() as u32);
                self.tied_arrivals.push(Arrival { next, ..arrival });
            }
            // An equally cheap arrival from another side may have other successors.
            let (added, queued) = (
                steps.0 & !node.directions.0,
                node.unexpanded != DirectionSet(0),
            );
            node.directions.0 |= added;
            node.unexpanded.0 |= added;
            if added == 0 || queued {
                return;
            }
        }
        self.open.push(g + node.h, node.h, id);
    }

    fn reset(&mut self, boards: &Bitboards, from: Tile) {
        // Clearing a hash map takes time in proportion to its capacity, so one long search would
        // slow all later ones.
        if self.nodes.len() * 64 < self.ids.iter().map(FxHashMap::capacity).sum() {
            for node in &self.nodes {
                self.ids[band(node.tile)].remove(&key(node.tile));
            }
        } else {
            self.ids.iter_mut().for_each(FxHashMap::clear);
        }
        self.ids
            .resize_with(boards.height().div_ceil(BAND_ROWS), FxHashMap::default);
        self.nodes.clear();
        self.tied_arrivals.clear();
        self.open.clear();
        let steps = DirectionSet::all(boards.moves).with_links();
        self.nodes.push(JumpPoint {
            tile: from,
            g: 0,
            h: 0,
            arrival: Arrival {
                parent: NONE,
                is_jump: false,
                next: NONE,
            },
            directions: steps,
            unexpanded: steps,
        });
        self.ids[band(from)].insert(key(from), 0);
        self.open.push(0, 0, 0);
    }

    /// For a tile that the last search reached.
    fn id_of(&self, tile: Tile) -> u32 {
        self.ids[band(tile)][&key(tile)]
    }

    /// The route that the last search found to `goal`.
    pub async fn route(&mut self, map: MapView<'_>, goal: Tile) -> Route {
        let last = self.nodes[self.id_of(goal) as usize];
        let back = std::iter::successors(Some(&last), |node| {
            self.nodes.get(node.arrival.parent as usize)
        });
        let points: Vec<_> = back.map(|node| (node.tile, node.arrival.is_jump)).collect();
        let path = &mut self.path;
        path.restart(self.nodes[0].tile);
        for_each(
            points.into_iter().rev(),
            2048,
            |(tile, is_jump)| match is_jump {
                true => path.jump_to(tile),
                false => map.extend(
                    path,
                    StraightRun::canonical(map.boards.moves, path.end(), tile),
                ),
            },
        )
        .await;
        path.route(cost(last.g)).await
    }
}

#[inline]
fn key(tile: Tile) -> u32 {
    (tile.y << 16 | tile.x) as u32
}

#[inline]
fn band(tile: Tile) -> usize {
    tile.y as usize / BAND_ROWS
}
