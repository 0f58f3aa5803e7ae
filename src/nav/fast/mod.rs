//! The fast exact searches behind [`Navigator`](super::Navigator). [`query`] picks among them.
//!
//! - Kept up to date through every edit: [`bitboards`] test straight lines, and [`components`] say
//!   which tiles are connected.
//! - With no preparation: [`jps`] (jump point search) on plain floor, [`tile_a_star`] on ground
//!   with costs, and [`plain_a_star`] for hexagons, a great many links and several goals.
//! - Prepared, and held in [`tables`]: a [`grid_hierarchy`], and where there is none,
//!   [`landmarks`] for the ALT heuristic.
//! - Where ties matter, [`route_dag`] picks among all the cheapest routes that a search has met.

mod bitboards;
mod components;
mod grid_hierarchy;
mod jps;
mod landmarks;
mod length;
mod map_view;
mod open_ground;
mod open_list;
pub(super) mod plain_a_star;
mod query;
mod route_dag;
mod scratch;
mod subgoals;
mod tables;
#[cfg(test)]
mod tests;
mod tile_a_star;

pub(super) use bitboards::CowBitboards;
pub(super) use components::Components;
pub(super) use map_view::MapView;
pub(super) use query::{RouteQuery, Ties};
pub(super) use scratch::Scratch;
pub(super) use tables::{Effort, Tables};
