//! The geometry of hexagonal grids, in the offset and axial coordinates of Amit Patel's *Hexagonal
//! Grids* (Red Blob Games, 2013).

use super::{Direction, Moves, Point, Tile};

/// How far apart rows of hexagons are, when neighbours are 1 apart: √3/2.
const ROW_SPACING: f64 = 0.866_025_403_784_438_6;

impl Moves {
    /// Whether the tiles are hexagons.
    #[inline]
    pub fn is_hex(self) -> bool {
        !matches!(self, Self::FourWay | Self::EightWay | Self::CutCorners)
    }

    fn axial(self, tile: Tile) -> (i64, i64) {
        let (x, y) = (i64::from(tile.x), i64::from(tile.y));
        match self {
            Self::HexOddRows => (x - (y >> 1), y),
            Self::HexEvenRows => (x - ((y + 1) >> 1), y),
            Self::HexOddColumns => (x, y - (x >> 1)),
            Self::HexEvenColumns => (x, y - ((x + 1) >> 1)),
            _ => (x - y, y),
        }
    }

    /// The number of steps between two hexagons.
    pub(super) fn hex_distance(self, from: Tile, to: Tile) -> u32 {
        let (from, to) = (self.axial(from), self.axial(to));
        let (q, r) = (to.0 - from.0, to.1 - from.1);
        (q.abs().max(r.abs()).max((q + r).abs()).try_into()).unwrap_or(u32::MAX)
    }

    /// Whether the hexagon `from` has a neighbour in `direction`.
    pub(super) fn has_hex_step(self, from: Tile, direction: Direction) -> bool {
        self.hex_distance(from, from.step(direction)) == 1
    }

    /// Where `point` is drawn if every tile is a regular shape and neighbours are 1 apart. A straight
    /// line between the centres of two neighbours stays straight.
    pub(crate) fn to_regular(self, Point { x, y }: Point) -> Point {
        match self {
            Self::HexOddColumns | Self::HexEvenColumns => {
                Point::new(x * ROW_SPACING, y + self.stagger(x))
            }
            _ if self.is_hex() => Point::new(x + self.stagger(y), y * ROW_SPACING),
            _ => Point::new(x, y),
        }
    }

    /// The inverse of [`Self::to_regular`], moved where need be into the tile that is drawn there.
    pub(crate) fn point_from_regular(self, regular: Point) -> Point {
        let Point { x, y } = regular;
        let point = match self {
            Self::HexOddColumns | Self::HexEvenColumns => {
                Point::new(x / ROW_SPACING, y - self.stagger(x / ROW_SPACING))
            }
            _ if self.is_hex() => Point::new(x - self.stagger(y / ROW_SPACING), y / ROW_SPACING),
            _ => return regular,
        };
        let away = |tile: Tile| self.to_regular(tile.centre()).distance(regular);
        let around = Direction::ALL.map(|direction| point.tile().step(direction));
        let nearer = |best, other| {
            if away(other) < away(best) {
                other
            } else {
                best
            }
        };
        let centre = around.into_iter().fold(point.tile(), nearer).centre();
        let inside = |along: f64, middle: f64| along.clamp(middle - 0.499, middle + 0.499);
        Point::new(inside(point.x, centre.x), inside(point.y, centre.y))
    }

    /// How far the row or column at `across` is shifted along itself.
    fn stagger(self, across: f64) -> f64 {
        let oddness = 1.0 - ((across - 0.5).rem_euclid(2.0) - 1.0).abs();
        match self {
            Self::HexOddRows | Self::HexOddColumns => oddness / 2.0,
            Self::HexEvenRows | Self::HexEvenColumns => -oddness / 2.0,
            _ => -across / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::nav::{Cost, Grid, Tile, testing::HEXAGONS};

    #[test]
    fn a_hexagons_steps_go_to_the_six_tiles_that_are_drawn_beside_it() {
        for moves in HEXAGONS {
            let grid = Grid::new(7, 7, moves);
            let drawn = |tile: Tile| moves.to_regular(tile.centre());
            for from in [(2, 2), (2, 3), (3, 2), (3, 3)].map(|(x, y)| Tile::new(x, y)) {
                let beside = |&to: &Tile| (drawn(from).distance(drawn(to)) - 1.0).abs() < 1e-9;
                let expected = grid.tiles().filter(beside).map(|to| (to, Cost::ONE));
                let mut steps = Vec::from_iter(grid.steps(from));
                steps.sort_by_key(|&(to, _)| grid.index(to));
                assert_eq!(steps.len(), 6);
                assert_eq!(steps, Vec::from_iter(expected), "{moves:?}");
            }
        }
    }
}
