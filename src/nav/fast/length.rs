//! Distances over plain floor, in the coarsest unit that keeps them exact.

use crate::nav::{Cost, GroundCost, Moves, Tile, hierarchy::Length};

/// The cost of a length of one. Every cost over plain floor is a multiple of it.
pub const COST_PER_LENGTH: u64 = 2 * GroundCost::PLAIN.0 as u64;
pub const STRAIGHT: Length = Cost::plain(1, 0).0 / COST_PER_LENGTH;
pub const DIAGONAL: Length = Cost::plain(0, 1).0 / COST_PER_LENGTH;

/// [`Moves::distance`] between squares, as a length.
#[inline]
pub fn distance(moves: Moves, from: Tile, to: Tile) -> Length {
    let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let extra = match moves {
        Moves::FourWay => STRAIGHT,
        _ => DIAGONAL - STRAIGHT,
    };
    u64::from(x.max(y)) * STRAIGHT + u64::from(x.min(y)) * extra
}

#[inline]
pub fn cost(length: Length) -> Cost {
    Cost(length * COST_PER_LENGTH)
}
