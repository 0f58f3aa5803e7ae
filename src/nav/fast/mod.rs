//! The fast exact searches behind [`Navigator`](super::Navigator). [`query`] picks among them.
//!
//! - Kept up to date through every edit: [`bitboards`] test straight lines, and [`components`] say
//!   which tiles are connected.
//! - With no preparation: [`jps`] (jump point search) on plain floor, [`tile_a_star`] on ground
//!   with costs, and [`plain_a_star`] for links, hexagons and several goals.
//! - Prepared, and held in [`tables`]: a contraction [`hierarchy`] over a graph of [`subgoals`] on
//!   plain floor, and otherwise [`landmarks`] for the ALT heuristic.

mod bitboards;
mod components;
mod hierarchy;
mod jps;
mod landmarks;
mod length;
mod open_list;
pub(super) mod plain_a_star;
mod query;
mod scratch;
mod subgoals;
mod tables;
#[cfg(test)]
mod tests;
mod tile_a_star;

pub(super) use bitboards::CowBitboards;
pub(super) use components::Components;
pub(super) use query::RouteQuery;
pub(super) use scratch::ScratchPool;
pub(super) use tables::Tables;
