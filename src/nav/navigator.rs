//! The front door to grid searches.

use super::{
    Cost, Grid, GroundCost, Link, Route, Tile,
    fast::{LaggingLines, Pool, Query, Regions, Tables},
    search::{AStar, Search, Watcher},
    straighten::straighten,
};

/// Finds cheapest routes on a grid that may change at any time.
///
/// It answers exactly from the moment it is made, and many times faster once prepared. A clone is cheap: it
/// shares the map and the tables. Any number of threads may ask at once. Which of several equally
/// cheap routes it gives may depend on whether, and when, it was prepared.
///
/// ```
/// use footfall::nav::{Grid, Moves, Navigator, Tile};
///
/// let mut navigator = Navigator::new(Grid::new(64, 64, Moves::FourWay));
/// let snapshot = navigator.clone();
/// let preparing = std::thread::spawn(move || snapshot.prepare());
/// navigator.set_open(Tile::new(1, 0), false);
/// navigator.install(preparing.join().unwrap());
/// let route = navigator.route(Tile::new(0, 0), Tile::new(2, 0)).unwrap();
/// assert_eq!(route.cost().as_f64(), 4.0);
/// ```
#[derive(Clone, Debug)]
pub struct Navigator {
    grid: Grid,
    lines: LaggingLines,
    regions: Regions,
    tables: Option<Tables>,
    pool: Pool,
}

/// Tables that make a [`Navigator`] faster, worked out by [`Navigator::prepare`].
#[derive(Debug)]
pub struct Preparation(pub(super) Option<Tables>);

impl Navigator {
    /// Ready to answer at once.
    pub fn new(grid: Grid) -> Self {
        Self {
            lines: LaggingLines::new(&grid),
            regions: Regions::new(&grid),
            tables: None,
            pool: Pool::default(),
            grid,
        }
    }

    /// The map as it is now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or blocks a tile. The very next route takes account of it.
    pub fn set_open(&mut self, tile: Tile, open: bool) {
        if self.grid.index(tile).is_some() && self.grid.is_open(tile) != open {
            self.grid.set_open(tile, open);
            self.lines.update(&self.grid, tile);
            self.regions.forget(tile);
            self.note_edit();
        }
    }

    /// Changes how dear a tile is.
    pub fn set_cost(&mut self, tile: Tile, cost: GroundCost) {
        if self.grid.cost(tile) != cost {
            self.grid.set_cost(tile, cost);
            self.note_edit();
        }
    }

    fn note_edit(&mut self) {
        self.tables.take_if(|tables| !tables.suit(&self.grid));
        if let Some(tables) = &mut self.tables {
            tables.forget_changes();
        }
    }

    /// Replaces the jumps that routes may take. While there are any, routes are found by plain A*.
    pub fn set_links(&mut self, links: Vec<Link>) {
        self.grid.set_links(links);
    }

    /// Whether [`Self::prepare`] would make routes faster by enough to be worth its time: at first, and
    /// again once edits have slowed enough routes. Cheap enough to ask every frame.
    pub fn wants_preparing(&self) -> bool {
        self.can_use_tables() && self.tables.as_ref().is_none_or(Tables::are_worn)
    }

    fn can_use_tables(&self) -> bool {
        self.grid.links().is_empty() && self.grid.area() > 0
    }

    /// Works out the tables for the map as it is now. Slow: call it on a clone, on another thread.
    pub fn prepare(&self) -> Preparation {
        let Self { grid, regions, .. } = self;
        let of_use = self.can_use_tables();
        Preparation(of_use.then(|| Tables::new(grid, self.lines.current(grid), regions)))
    }

    /// Takes up tables prepared from this navigator or a clone. Edits made since then still count.
    pub fn install(&mut self, preparation: Preparation) {
        if let Some(tables) = preparation.0.filter(|tables| tables.suit(&self.grid)) {
            self.tables = Some(tables);
        }
    }

    /// A cheapest route, with no needless zigzags. `from` may be blocked, as when an obstacle has
    /// landed on a walker.
    pub fn route(&self, from: Tile, to: Tile) -> Option<Route> {
        self.watched_route(from, to, &mut Watcher::nobody())
    }

    pub(super) fn watched_route(
        &self,
        from: Tile,
        to: Tile,
        watcher: &mut Watcher,
    ) -> Option<Route> {
        let Self {
            grid,
            lines,
            regions,
            ..
        } = self;
        grid.index(from)?;
        if from == to {
            return Some(Route::known(vec![from], Cost::ZERO));
        }
        if !grid.links().is_empty() {
            regions.connects(grid, from, to).then_some(())?;
            return Some(straighten(
                grid,
                &AStar.run(grid, from, to, watcher).route()?,
            ));
        }
        let query = grid.is_open(to).then_some(Query {
            grid,
            lines: lines.current(grid),
            regions,
            from,
            to,
        })?;
        (self.pool).lend(|scratch| query.answer(self.tables.as_ref(), scratch, watcher))
    }

    /// `to` if it can be reached from `from`; otherwise the tile nearest to it that can, which may be
    /// `from` itself. Of equally near tiles, the one nearest `from`.
    pub fn nearest_reachable(&self, from: Tile, to: Tile) -> Tile {
        match self.grid.index(from) {
            Some(_) => self.regions.nearest_reachable(&self.grid, from, to),
            None => from,
        }
    }
}

/// Orders the stand-ins for a goal that cannot be reached; the least is the best.
pub(crate) fn nearness(tile: Tile, from: Tile, to: Tile) -> (u128, u128, Tile) {
    let squared = |other: Tile| {
        u128::from(tile.x.abs_diff(other.x)).pow(2) + u128::from(tile.y.abs_diff(other.y)).pow(2)
    };
    (squared(to), squared(from), tile)
}
