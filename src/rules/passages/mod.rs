//! The objects' side of [`Passages`]: which moves they refuse, and where they carry walkers and crates.

#[cfg(test)]
pub(super) mod tests;

use super::{Piece, Scene};
use crate::nav::{Cost, Direction, Moves, PassageMap, Passages, Tile};

impl Passages for Scene<'_> {
    fn admits(&self, tile: Tile, heading: Direction) -> bool {
        (self.steering(tile)).all(|piece| piece.rules().admits(piece, heading))
    }

    fn releases(&self, tile: Tile, heading: Direction) -> bool {
        (self.steering(tile)).all(|piece| piece.rules().releases(piece, heading))
    }

    fn carries(&self, tile: Tile, heading: Direction) -> Option<Direction> {
        (self.steering(tile)).find_map(|piece| piece.rules().carries(piece, heading))
    }
}

impl<'a> Scene<'a> {
    /// The objects on `tile`, unless the level has none that could steer a move.
    fn steering(self, tile: Tile) -> impl Iterator<Item = Piece<'a>> {
        let pieces = self.puzzle.may_have_passages.then(|| self.at(tile));
        pieces.into_iter().flatten()
    }

    /// What routes are planned with.
    pub(crate) fn passages(self) -> PassageMap {
        let steers = |&piece: &Piece| {
            let rules = piece.rules();
            Direction::ALL.into_iter().any(|heading| {
                !rules.admits(piece, heading)
                    || !rules.releases(piece, heading)
                    || rules.carries(piece, heading).is_some()
            })
        };
        let gather = || PassageMap::of(&self, self.pieces().filter(steers).map(Piece::tile));
        if !self.puzzle.may_have_passages || self.puzzle.terrain.as_grid().is_none() {
            PassageMap::default()
        } else if self.puzzle.is_built_in() {
            self.puzzle.fixed_passages.get_or_init(gather).clone()
        } else {
            gather()
        }
    }

    /// Where a crate on `from` comes to rest if it is pushed: on the next tile, or wherever that
    /// carries it. `None` if it cannot move that way.
    pub fn pushed_to(self, from: Tile, direction: Direction) -> Option<Tile> {
        self.pushed_among(from, direction, |tile| self.has_room(tile))
    }

    /// The tiles that a step from `from` passes through on its way to `to`, which is the last.
    #[cfg(feature = "game")]
    pub(crate) fn trail(self, from: Tile, direction: Direction, to: Tile) -> Vec<Tile> {
        let slide = self.slide(from, direction, |tile, _| tile != to);
        let mut tiles = vec![from.step(direction)];
        tiles.extend(slide.map(|(tile, heading)| tile.step(heading)));
        // An extender's object may have sent it anywhere.
        if tiles.last() == Some(&to) {
            tiles
        } else {
            vec![to]
        }
    }

    /// [`Self::pushed_to`], where `has_room` says which tiles are free.
    pub(super) fn pushed_among(
        self,
        from: Tile,
        direction: Direction,
        has_room: impl Fn(Tile) -> bool,
    ) -> Option<Tile> {
        let next = from.step(direction);
        if !has_room(next) || !self.allows(from, direction) {
            return None;
        }
        let is_clear = |tile, heading| self.move_cost(tile, heading, &has_room).is_some();
        let last = self.slide(from, direction, is_clear).last();
        Some(last.map_or(next, |(tile, heading)| tile.step(heading)))
    }

    /// The tiles that the player is carried onto after a step from `from`, and the cost of each move.
    /// It stops short of whatever routes go round.
    pub(super) fn player_slide(self, from: Tile, direction: Direction) -> Vec<(Tile, Cost)> {
        let is_free = |tile| !(self.at(tile)).any(|piece| piece.blocks() || piece.is_impassable());
        let cost = |tile, heading| self.move_cost(tile, heading, is_free);
        self.slide(from, direction, |tile, heading| {
            cost(tile, heading).is_some()
        })
        .filter_map(|(tile, heading)| Some((tile.step(heading), cost(tile, heading)?)))
        .collect()
    }

    /// What a move of one tile costs, if the ground allows it and the tiles that it needs are free.
    fn move_cost(
        self,
        from: Tile,
        heading: Direction,
        is_free: impl Fn(Tile) -> bool,
    ) -> Option<Cost> {
        let (grid, to) = (self.puzzle.terrain.as_grid()?, from.step(heading));
        let needs_corners = heading.is_diagonal() && grid.moves() == Moves::EightWay;
        let corners = [Tile::new(to.x, from.y), Tile::new(from.x, to.y)];
        let cost = grid.step_cost(from, heading)?;
        (is_free(to) && (!needs_corners || corners.into_iter().all(&is_free))).then_some(cost)
    }
}
