//! The ways of walking.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Cost, Direction, Tile};

/// How a walker answers a click.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// Up, down, left and right, a tile at a time.
    FourWay,
    /// Diagonals too.
    #[default]
    EightWay,
    /// The true shortest route from point to point.
    AnyAngle,
    /// Straight at the click, as far as the first wall.
    Direct,
}

impl Movement {
    pub(crate) const ALL: [Self; 4] = [Self::FourWay, Self::EightWay, Self::AnyAngle, Self::Direct];

    /// The name used in level files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::FourWay => "four-way",
            Self::EightWay => "eight-way",
            Self::AnyAngle => "any-angle",
            Self::Direct => "direct",
        }
    }

    /// Whether the walker goes from tile to tile.
    pub fn is_grid(self) -> bool {
        matches!(self, Self::FourWay | Self::EightWay)
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Movement {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|movement| movement.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| {
                format!("unknown movement {name:?}; use four-way, eight-way, any-angle or direct")
            })
    }
}

/// The steps that a grid allows.
///
/// A hexagon's six neighbours are among the eight tiles round it, and each step has length 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "connectivity", alias = "neighborhood")]
pub enum Moves {
    /// Straight steps only.
    FourWay,
    /// Diagonals too, where both tiles beside the diagonal are open.
    EightWay,
    /// Diagonals too, whatever is beside them.
    CutCorners,
    /// Hexagons in rows, with the odd rows half a tile to the right.
    HexOddRows,
    /// Hexagons in rows, with the even rows half a tile to the right.
    HexEvenRows,
    /// Hexagons in columns, with the odd columns half a tile lower.
    HexOddColumns,
    /// Hexagons in columns, with the even columns half a tile lower.
    HexEvenColumns,
    /// Hexagons in a rhombus. The diagonal steps are down-right and up-left.
    HexAxial,
}

impl Moves {
    /// The directions that a step may take. Which six a hexagon has depends on where it is.
    #[inline]
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::FourWay => &Direction::STRAIGHT,
            _ => &Direction::ALL,
        }
    }

    /// The cost from `from` to `to` over plain floor with nothing in the way.
    #[inline]
    #[doc(alias = "octile", alias = "manhattan")]
    pub fn distance(self, from: Tile, to: Tile) -> Cost {
        let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        match self {
            Self::FourWay => Cost::plain(x.saturating_add(y), 0),
            Self::EightWay | Self::CutCorners => Cost::plain(x.abs_diff(y), x.min(y)),
            _ => Cost::plain(self.hex_distance(from, to), 0),
        }
    }
}
