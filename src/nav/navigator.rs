//! The front door to grid searches.

use super::{
    Cost, Grid, GroundCost, Link, PassageMap, Route, Tile,
    collections::Pool,
    fast::{
        Components, CowBitboards, Effort, MapView, RouteQuery, Scratch, Tables, Ties, plain_a_star,
    },
    fewest_turns::{self, RouteTree},
    search::Watcher,
    straighten::straighten,
};
use crate::platform::task::block_on;

/// The fast searches try every link at each place that they look, and the tables hold the distances
/// between them all.
const MAX_FAST_LINKS: usize = 64;

/// Finds cheapest routes on a grid that may change at any time.
///
/// It answers exactly from the moment it is made, and many times faster once prepared. A clone is cheap: it
/// shares the map and the tables. Any number of threads may ask at once. Which of several equally
/// cheap routes it gives may depend on whether, and when, it was prepared. Hexagons have no tables,
/// so it never [wants preparing](Self::wants_preparing) on them.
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
#[doc(alias = "pathfinder")]
pub struct Navigator {
    grid: Grid,
    boards: CowBitboards,
    components: Components,
    tables: Option<Tables>,
    pool: Pool<Scratch>,
}

/// Tables that make a [`Navigator`] faster, worked out by [`Navigator::prepare`].
#[derive(Debug)]
#[doc(alias = "preprocessing")]
pub struct Preparation(pub(super) Option<Tables>);

impl Navigator {
    /// Ready to answer at once.
    pub fn new(grid: Grid) -> Self {
        block_on(Self::new_async(grid))
    }

    pub(crate) async fn new_async(grid: Grid) -> Self {
        Self {
            boards: CowBitboards::new(&grid).await,
            components: Components::new(&grid).await,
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
            self.boards.update(&self.grid, tile);
            self.components.invalidate(tile);
            self.note_edit();
        }
    }

    /// Changes what a tile costs to walk on.
    pub fn set_cost(&mut self, tile: Tile, cost: GroundCost) {
        if self.grid.cost(tile) != cost {
            self.grid.set_cost(tile, cost);
            self.note_edit();
        }
    }

    fn note_edit(&mut self) {
        self.tables.take_if(|tables| !tables.apply_to(&self.grid));
        if let Some(tables) = &mut self.tables {
            tables.invalidate_changes();
        }
    }

    /// Replaces the jumps that routes may take. While there are more than 64, routes are found by
    /// plain A*.
    pub fn set_links(&mut self, links: Vec<Link>) {
        if self.grid.links() != links {
            self.grid.set_links(links);
            self.note_edit();
        }
    }

    /// Replaces the passages. While there are any, routes are found by the fewest-turns search.
    pub(crate) fn set_passages(&mut self, passages: PassageMap) {
        self.grid.set_passages(passages);
    }

    /// Whether [`Self::prepare`] would make routes faster by enough to be worth its time: at first, and
    /// again once edits have slowed enough routes. Cheap enough to ask every frame.
    pub fn wants_preparing(&self) -> bool {
        self.suits_fast_searches() && self.tables.as_ref().is_none_or(Tables::need_rebuilding)
    }

    fn suits_fast_searches(&self) -> bool {
        let grid = &self.grid;
        !grid.moves().is_hex()
            && !grid.has_passages()
            && grid.links().len() <= MAX_FAST_LINKS
            && grid.area() > 0
    }

    /// Whether most routes come from a hierarchy, and so take microseconds.
    pub(super) fn has_hierarchy(&self) -> bool {
        self.suits_fast_searches() && self.tables.as_ref().is_some_and(Tables::give_routes)
    }

    /// Works out the tables for the map as it is now. Slow: call it on a clone, on another thread.
    pub fn prepare(&self) -> Preparation {
        block_on(self.prepare_async())
    }

    pub(crate) async fn prepare_async(&self) -> Preparation {
        self.prepare_with(Effort::Hierarchy).await
    }

    /// [`Self::prepare`] for a caller that heeds [`Self::wants_preparing`] as it goes. Ground with costs
    /// gets quick tables first, and the slow ones once it has been searched enough.
    pub(crate) async fn prepare_by_demand(&self) -> Preparation {
        let is_in_demand =
            self.has_hierarchy() || self.tables.as_ref().is_some_and(Tables::are_provisional);
        match is_in_demand {
            true => self.prepare_with(Effort::Hierarchy).await,
            false => self.prepare_with(Effort::Provisional).await,
        }
    }

    pub(super) async fn prepare_with(&self, effort: Effort) -> Preparation {
        Preparation(match self.suits_fast_searches() {
            true => Some(Tables::new(self.view(), &self.components, effort).await),
            false => None,
        })
    }

    #[inline]
    pub(super) fn view(&self) -> MapView<'_> {
        MapView {
            grid: &self.grid,
            boards: self.boards.current(&self.grid),
        }
    }

    /// Takes up tables prepared from this navigator or a clone. Edits made since then still count.
    pub fn install(&mut self, preparation: Preparation) {
        if let Some(tables) = preparation.0.filter(|tables| tables.apply_to(&self.grid)) {
            self.tables = Some(tables);
        }
    }

    /// A cheapest route, with no needless zigzags. `from` may be blocked, as when an obstacle has
    /// landed on a walker.
    pub fn route(&self, from: Tile, to: Tile) -> Option<Route> {
        block_on(self.route_async(from, to, &mut Watcher::nobody()))
    }

    /// [`Self::route`], telling `watcher` what any search does.
    pub(crate) async fn route_async(
        &self,
        from: Tile,
        to: Tile,
        watcher: &mut Watcher,
    ) -> Option<Route> {
        let (grid, components) = (&self.grid, &self.components);
        grid.index(from)?;
        if from == to {
            return Some(Route::with_cost(vec![from], Cost::ZERO));
        }
        if grid.has_passages() {
            let tree = RouteTree::search(grid, from, Some(to), None, watcher).await;
            return tree.route_to(to);
        }
        if !self.suits_fast_searches() {
            components.refresh(grid).await;
            components.connects(grid, from, to).then_some(())?;
            let heuristic = |tile| grid.estimate(tile, to);
            let route =
                plain_a_star::route(grid, from, |tile| tile == to, heuristic, watcher).await?;
            return Some(straighten(grid, &route).await);
        }
        self.fast_route(from, to, Ties::Any, watcher).await
    }

    /// The route that [`fewest_turns`] picks, to a tile that can be reached.
    pub(super) async fn fewest_turns_route(
        &self,
        from: Tile,
        to: Tile,
        max_turns: Option<u32>,
    ) -> Option<Route> {
        let (grid, links) = (&self.grid, self.grid.links());
        let shares_a_landing =
            |index: usize| links[..index].iter().any(|link| link.to == links[index].to);
        if self.suits_fast_searches()
            && from != to
            && grid.index(from).is_some()
            && !(0..links.len()).any(shares_a_landing)
        {
            let nobody = &mut Watcher::nobody();
            let best = self.fast_route(from, to, Ties::FewestTurns, nobody).await?;
            if max_turns.is_none_or(|limit| fewest_turns::most_turns(&best, grid) <= limit) {
                return Some(best);
            }
        }
        fewest_turns::route(grid, from, to, max_turns).await
    }

    async fn fast_route(
        &self,
        from: Tile,
        to: Tile,
        ties: Ties,
        watcher: &mut Watcher,
    ) -> Option<Route> {
        let query = self.grid.is_open(to).then_some(RouteQuery {
            map: self.view(),
            components: &self.components,
            from,
            to,
            ties,
        })?;
        let mut scratch = self.pool.take();
        let route = query
            .answer(self.tables.as_ref(), &mut scratch, watcher)
            .await;
        self.pool.put_back(scratch);
        route
    }

    /// A cheapest route from `from`, which is inside the grid, to any goal. `heuristic` must be admissible.
    pub(super) async fn route_to_any(
        &self,
        from: Tile,
        is_goal: impl Fn(Tile) -> bool,
        heuristic: impl Fn(Tile) -> Cost,
    ) -> Option<Route> {
        let nobody = &mut Watcher::nobody();
        let route = plain_a_star::route(&self.grid, from, is_goal, heuristic, nobody).await?;
        Some(match self.grid.has_passages() {
            true => route,
            false => straighten(&self.grid, &route).await,
        })
    }

    /// Tells whether a tile can be reached from `from`, passages aside.
    pub(super) async fn reachable_from(&self, from: Tile) -> impl Fn(Tile) -> bool {
        self.components.refresh(&self.grid).await;
        let reached = self.components.reachable_from(&self.grid, from);
        move |tile| {
            let component = self.components.component(&self.grid, tile);
            tile == from || component.is_some_and(|one| reached.binary_search(&one).is_ok())
        }
    }

    /// `to` if it can be reached from `from`; otherwise the tile nearest to it that can, which may be
    /// `from` itself. Of equally near tiles, the one nearest `from`.
    pub fn nearest_reachable(&self, from: Tile, to: Tile) -> Tile {
        block_on(self.nearest_reachable_async(from, to))
    }

    pub(crate) async fn nearest_reachable_async(&self, from: Tile, to: Tile) -> Tile {
        match self.grid.index(from) {
            // Connected components take every step to be one that can be walked back.
            Some(_) if self.grid.has_passages() => {
                let (mut seen, mut best) = (vec![false; self.grid.area()], None);
                let visit = |tile| {
                    let rank = substitute_rank(tile, from, to);
                    best = Some(best.map_or(rank, |best| rank.min(best)));
                };
                self.grid.flood_async(from, &mut seen, visit).await;
                best.map_or(from, |(.., tile)| tile)
            }
            Some(_) => {
                self.components
                    .nearest_reachable(&self.grid, from, to)
                    .await
            }
            None => from,
        }
    }
}

/// Ranks the tiles that could replace a goal that cannot be reached; the least is the best.
pub(crate) fn substitute_rank(tile: Tile, from: Tile, to: Tile) -> (u128, u128, Tile) {
    let squared = |other: Tile| {
        u128::from(tile.x.abs_diff(other.x)).pow(2) + u128::from(tile.y.abs_diff(other.y)).pow(2)
    };
    (squared(to), squared(from), tile)
}
