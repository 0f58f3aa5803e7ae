//! How a level's tiles lie on the screen: square, isometric or hexagonal.

use crate::nav::{Moves, Point, Tile};

/// From the points of a level to those of its picture. In both, y grows down and a tile has an area of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    /// Where a step right and a step down lead in the picture. Hexagons are first laid out as regular ones.
    pub(crate) axes: [Point; 2],
    pub(crate) hexagons: Option<Moves>,
    /// The width and height of the box round one tile.
    pub(crate) cell: [f64; 2],
}

impl Default for Projection {
    fn default() -> Self {
        Self {
            axes: [Point::new(1.0, 0.0), Point::new(0.0, 1.0)],
            hexagons: None,
            cell: [1.0; 2],
        }
    }
}

impl Projection {
    /// Whether the picture's points are the level's own.
    pub(crate) fn is_square(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn project(self, point: Point) -> Point {
        self.skew(self.hexagons.map_or(point, |moves| moves.to_regular(point)))
    }

    fn skew(self, Point { x, y }: Point) -> Point {
        let [right, down] = self.axes;
        Point::new(right.x * x + down.x * y, right.y * x + down.y * y)
    }

    pub(crate) fn unproject(self, Point { x, y }: Point) -> Point {
        let [right, down] = self.axes;
        let area = right.x * down.y - right.y * down.x;
        let regular = Point::new(
            (x * down.y - y * down.x) / area,
            (y * right.x - x * right.y) / area,
        );
        (self.hexagons).map_or(regular, |moves| moves.point_from_regular(regular))
    }

    /// The least and greatest tile that may show in a rectangle of the picture.
    pub(crate) fn tiles_within(self, least: Point, most: Point) -> (Tile, Tile) {
        let corners = [
            least,
            Point::new(most.x, least.y),
            most,
            Point::new(least.x, most.y),
        ];
        let tiles = corners.map(|corner| self.unproject(corner).tile());
        let slack = i32::from(self.hexagons.is_some());
        let bound = |pick: fn(i32, i32) -> i32, by: i32| {
            let tile = (tiles.into_iter())
                .fold(tiles[0], |a, b| Tile::new(pick(a.x, b.x), pick(a.y, b.y)));
            Tile::new(tile.x.saturating_add(by), tile.y.saturating_add(by))
        };
        (bound(i32::min, -slack), bound(i32::max, slack))
    }

    /// Each corner of a tile: where it is in the picture, and how far from the centre in the level.
    pub(crate) fn corners(self, tile: Tile) -> Vec<(Point, Point)> {
        let third = 3f64.sqrt().recip();
        let pointed = [(0.0, -third), (0.5, -third / 2.0), (0.5, third / 2.0)];
        let half = match self.hexagons {
            None => vec![(0.5, -0.5), (0.5, 0.5)],
            Some(Moves::HexOddColumns | Moves::HexEvenColumns) => {
                pointed.map(|(x, y)| (y, x)).to_vec()
            }
            Some(_) => pointed.to_vec(),
        };
        let centre = self.project(tile.centre());
        let both = [1.0, -1.0].map(|side| {
            half.iter()
                .map(move |(x, y)| Point::new(x * side, y * side))
        });
        Vec::from_iter(both.into_iter().flatten().map(|offset| {
            let drawn = self.skew(offset);
            (Point::new(centre.x + drawn.x, centre.y + drawn.y), offset)
        }))
    }
}

/// A staggered map is an isometric one cut to a rectangle on the screen, and numbered by its rows and
/// columns there. It is walked as that isometric map, and this turns the one's tiles into the other's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    /// Whether it is columns that are shifted, not rows.
    pub(crate) by_columns: bool,
    /// 0 if the odd ones are shifted, and 1 if the even.
    pub(crate) parity: i32,
    /// What is taken off to put the level's top left at 0,0.
    pub(crate) corner: Tile,
}

impl Stagger {
    pub(crate) fn to_level(self, Tile { x, y }: Tile) -> Tile {
        // In half tiles across and down the screen.
        let [x, y, parity] = [x, y, self.parity].map(i64::from);
        let (across, down) = match self.by_columns {
            true => (x, 2 * y + ((x + parity) & 1)),
            false => (2 * x + ((y + parity) & 1), y),
        };
        let halve = |sum: i64, corner: i32| {
            ((sum - parity) / 2 - i64::from(corner)).clamp(-1 << 30, 1 << 30) as i32
        };
        Tile::new(
            halve(down + across, self.corner.x),
            halve(down - across, self.corner.y),
        )
    }

    /// The inverse of [`Self::to_level`].
    pub(crate) fn to_written(self, tile: Tile) -> Tile {
        let [x, y] = [(tile.x, self.corner.x), (tile.y, self.corner.y)]
            .map(|(a, b)| i64::from(a) + i64::from(b));
        let (across, down) = (x - y, x + y + i64::from(self.parity));
        match self.by_columns {
            true => Tile::new(across as i32, (down >> 1) as i32),
            false => Tile::new((across >> 1) as i32, down as i32),
        }
    }
}
