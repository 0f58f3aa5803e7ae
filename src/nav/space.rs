//! Places in a level. `x` grows right and `y` grows down, as in a level file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of a grid: the one from point `x,y` to point `x+1,y+1`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Tile {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
}

impl Tile {
    /// The tile in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of the tile.
    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }

    /// The neighbour in `direction`.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        Self::new(self.x.wrapping_add(x), self.y.wrapping_add(y))
    }

    /// The direction of `neighbour`, or `None` if it is not one of the eight.
    pub fn direction_to(self, neighbour: Self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&direction| self.step(direction) == neighbour)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// A position in a level, measured in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Distance from the left edge.
    pub x: f64,
    /// Distance from the top edge.
    pub y: f64,
}

impl Point {
    /// The point at `x,y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The tile that holds the point.
    pub fn tile(self) -> Tile {
        Tile::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The straight-line distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        // Not `hypot`: `sqrt` rounds the same way on every platform, so replays agree.
        let (x, y) = (self.x - other.x, self.y - other.y);
        (x * x + y * y).sqrt()
    }

    /// The point `fraction` of the way to `other`.
    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        Self::new(
            self.x + (other.x - self.x) * fraction,
            self.y + (other.y - self.y) * fraction,
        )
    }
}

impl From<Tile> for Point {
    fn from(tile: Tile) -> Self {
        tile.centre()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// What one step adds to `x` and `y`.
pub(crate) type Offset = (i32, i32);

/// One of the eight ways out of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
}

impl Direction {
    /// The four straight directions, clockwise from up.
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The straight directions, then the diagonals.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Right,
        Self::Down,
        Self::Left,
        Self::UpRight,
        Self::DownRight,
        Self::DownLeft,
        Self::UpLeft,
    ];

    /// How one step changes `x` and `y`.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [
            (0, -1),
            (1, 0),
            (0, 1),
            (-1, 0),
            (1, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
        ][self as usize]
    }

    /// The direction whose offset has the signs of `x` and `y`; `None` when both are zero.
    pub fn from_signs(x: i32, y: i32) -> Option<Self> {
        Tile::default().direction_to(Tile::new(x.signum(), y.signum()))
    }

    /// The direction nearest that from one point to another; `None` if they are the same.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        /// The tangent of 22.5°.
        const HALF_SECTOR: f64 = std::f64::consts::SQRT_2 - 1.0;
        let (x, y) = (to.x - from.x, to.y - from.y);
        let sign = |along: f64, across: f64| {
            i32::from(along.abs() > across.abs() * HALF_SECTOR) * along.signum() as i32
        };
        Self::from_signs(sign(x, y), sign(y, x))
    }

    /// Whether a step changes both `x` and `y`.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }
}
