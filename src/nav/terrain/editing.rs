//! Changing a terrain in place. The very next route takes account of each change.

use std::sync::Arc;

use super::{Jump, Terrain, TerrainKind};
use crate::nav::{Grid, Ground, GroundKind, Moves, PassageMap, Point, Tile};

impl Terrain {
    /// Lays `ground` on a tile, and says whether that changed anything. It does nothing outside the
    /// grid, or in any-angle and direct walking.
    pub fn set_ground(&mut self, tile: Tile, ground: Ground) -> bool {
        let changes = self.ground(tile).is_some_and(|old| old != ground);
        if let (TerrainKind::Grid(on_grid), true) = (&mut self.kind, changes) {
            on_grid.set_ground(tile, ground);
        }
        changes
    }

    /// Takes away obstacles at `removed` and puts others at `added`. Each fills the tile that holds its
    /// point or, off the grid, the unit square round it. All are made of `kind` of ground, or of none.
    pub(crate) fn move_obstacles(
        &mut self,
        kind: Option<GroundKind>,
        removed: &[Point],
        added: &[Point],
    ) {
        match &mut self.kind {
            _ if removed.is_empty() && added.is_empty() => {}
            TerrainKind::Grid(on_grid) => on_grid.move_obstacles(kind, removed, added),
            TerrainKind::Floor(off_grid) => off_grid.move_obstacles(kind, removed, added),
        }
    }

    pub(crate) fn without_obstacles(&self) -> Self {
        let mut cleared = self.clone();
        match &mut cleared.kind {
            TerrainKind::Grid(on_grid) => on_grid.clear_obstacles(),
            TerrainKind::Floor(off_grid) => off_grid.clear_obstacles(),
        }
        cleared
    }

    /// Replaces the one-way jumps that routes may take, each from one point to another.
    pub fn set_links(&mut self, links: Vec<(Point, Point)>) {
        self.set_jumps(links.into_iter().map(Jump::plain).collect());
    }

    pub(crate) fn set_jumps(&mut self, links: Vec<Jump>) {
        if let TerrainKind::Grid(on_grid) = &mut self.kind
            && links != self.links
        {
            let links = links.iter().map(|jump| jump.link()).collect();
            Arc::make_mut(&mut on_grid.navigator).set_links(links);
        }
        self.links = links;
    }

    /// On a grid, replaces the tiles that refuse a side or carry a walker on.
    pub(crate) fn set_passages(&mut self, passages: PassageMap) {
        if let TerrainKind::Grid(on_grid) = &mut self.kind
            && *on_grid.navigator.grid().passages() != passages
        {
            Arc::make_mut(&mut on_grid.navigator).set_passages(passages);
        }
    }

    /// The ground and links of a grid, moved to another of this size and moves. `place` says where
    /// each tile goes, and tiles that none goes to are outside the map.
    pub(crate) fn rearranged(
        &self,
        (width, height): (u32, u32),
        moves: Moves,
        place: impl Fn(Tile) -> Tile,
    ) -> Option<Self> {
        let (old, blank) = (self.on_grid()?, Grid::new(width, height, moves));
        let mut grounds = vec![Ground::VOID; blank.area()];
        for tile in old.navigator.grid().tiles() {
            if let Some(index) = blank.index(place(tile)) {
                grounds[index] = old.ground(tile);
            }
        }
        let mut terrain = Self::of_grounds(blank, grounds).with_max_turns(old.max_turns);
        let moved = |jump: &Jump| Jump {
            from: place(jump.from.tile()).centre(),
            to: place(jump.to.tile()).centre(),
            ..*jump
        };
        terrain.set_jumps(self.links.iter().map(moved).collect());
        Some(terrain)
    }

    /// `blank` with these grounds, row by row.
    pub(super) fn of_grounds(blank: Grid, grounds: impl IntoIterator<Item = Ground>) -> Self {
        let tiles = blank.tiles();
        let mut terrain = Self::grid(blank);
        for (tile, ground) in tiles.zip(grounds) {
            terrain.set_ground(tile, ground);
        }
        terrain
    }
}
