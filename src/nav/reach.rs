//! Movement range: every tile within a budget of cost.

use super::{Cost, Grid, Route, Tile, fewest_turns::RouteTree};
use crate::platform::task::block_on;

/// The tiles that can be walked to within a budget, as [`Terrain::reach`](super::Terrain::reach)
/// found them in one search.
#[doc(alias = "movement range", alias = "flood fill")]
pub struct Reach(RouteTree);

impl Reach {
    pub(super) fn new(grid: &Grid, from: Tile, budget: f64, max_turns: Option<u32>) -> Self {
        let budget = Cost::from_f64(budget);
        Self(block_on(RouteTree::within(grid, from, budget, max_turns)))
    }

    /// Each tile with its cost, cheapest first. The first is the start.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, Cost)> + '_ {
        (self.0.tiles()).filter_map(|tile| Some((tile, self.cost(tile)?)))
    }

    /// The cost of getting to `tile`, if that is within the budget.
    pub fn cost(&self, tile: Tile) -> Option<Cost> {
        self.0.cost_to(tile)
    }

    /// A cheapest route to `tile`, if that is within the budget.
    pub fn route(&self, tile: Tile) -> Option<Route> {
        self.0.route_to(tile)
    }
}

impl std::fmt::Debug for Reach {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}
