//! The tiles that an agent or an obstacle covers.

use serde::{Deserialize, Serialize};

use super::Tile;

/// How many tiles an agent or an obstacle covers. Its own tile is the top-left one of them.
///
/// An agent fits where every tile under it is open, and pays for the most expensive. On hexagons
/// everything covers one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "size", alias = "clearance")]
pub struct Footprint {
    width: u8,
    height: u8,
}

impl Default for Footprint {
    fn default() -> Self {
        Self::ONE
    }
}

impl Footprint {
    /// One tile.
    pub const ONE: Self = Self::square(1);
    /// The longest that a side may be.
    pub const MAX_SIDE: u8 = 64;

    /// Each side is brought to within 1 and [`Self::MAX_SIDE`].
    pub const fn new(width: u8, height: u8) -> Self {
        const fn side(tiles: u8) -> u8 {
            match tiles {
                0 => 1,
                Footprint::MAX_SIDE.. => Footprint::MAX_SIDE,
                _ => tiles,
            }
        }
        Self {
            width: side(width),
            height: side(height),
        }
    }

    /// `side` tiles each way.
    pub const fn square(side: u8) -> Self {
        Self::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width.max(1)
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height.max(1)
    }

    /// The tiles that it covers from `corner`.
    #[inline]
    pub(crate) fn at(self, corner: Tile) -> TileRect {
        let (x, y) = (self.width() - 1, self.height() - 1);
        TileRect {
            min: corner,
            max: shifted(corner, x.into(), y.into()),
        }
    }

    /// The corners from which it covers any of `area`.
    #[inline]
    pub(crate) fn corners_over(self, area: TileRect) -> TileRect {
        let (x, y) = (1 - i32::from(self.width()), 1 - i32::from(self.height()));
        TileRect {
            min: shifted(area.min, x, y),
            ..area
        }
    }
}

/// The tiles from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileRect {
    pub min: Tile,
    pub max: Tile,
}

impl From<Tile> for TileRect {
    fn from(tile: Tile) -> Self {
        Footprint::ONE.at(tile)
    }
}

impl TileRect {
    /// Row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Tile::new(x, y)))
    }

    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        (self.min.x..=self.max.x).contains(&tile.x) && (self.min.y..=self.max.y).contains(&tile.y)
    }

    /// Its tile nearest `tile`.
    pub fn clamp(self, tile: Tile) -> Tile {
        Tile::new(
            tile.x.clamp(self.min.x, self.max.x),
            tile.y.clamp(self.min.y, self.max.y),
        )
    }

    /// The nearest two tiles, one of each.
    pub fn nearest_tiles(self, other: Self) -> (Tile, Tile) {
        let own = self.clamp(other.min);
        (own, other.clamp(own))
    }

    /// With `margin` more tiles on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self {
            min: shifted(self.min, -margin, -margin),
            max: shifted(self.max, margin, margin),
        }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Tile::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Tile::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// It has no tiles if they do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Tile::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Tile::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }
}

#[inline]
fn shifted(tile: Tile, x: i32, y: i32) -> Tile {
    Tile::new(tile.x.saturating_add(x), tile.y.saturating_add(y))
}
