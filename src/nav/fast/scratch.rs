//! The working memory of a query.

use super::{
    grid_hierarchy::HierarchyRoutes, jps::JumpPointSearch, route_dag::RouteDag,
    tile_a_star::TileAStar,
};
use crate::nav::straighten::Straightener;

#[derive(Default)]
pub struct Scratch {
    pub hierarchy: HierarchyRoutes,
    pub searches: Searches,
    pub path: Straightener,
}

#[derive(Default)]
pub struct Searches {
    pub jps: JumpPointSearch,
    pub tile_a_star: TileAStar,
    pub dag: RouteDag,
}
