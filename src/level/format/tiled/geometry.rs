//! Where a map's tiles and objects are, in each of Tiled's orientations: in its pixels, in the level, and
//! in the level's picture.

use ::tiled::{Map, Orientation, StaggerAxis, StaggerIndex};

use super::layers::{Bounds, Style};
use crate::{
    level::{Cell, Projection, Stagger, TileMap},
    nav::{Moves, Point, Tile},
};

pub(super) struct Geometry {
    pub(super) orientation: Orientation,
    pub(super) projection: Projection,
    pub(super) stagger: Option<Stagger>,
    /// The map's tiles, as Tiled numbers them.
    bounds: Bounds,
    /// The width and height of a tile, in pixels.
    pub(super) grid: [f64; 2],
    /// Pixels to a unit of the picture.
    unit: f64,
    /// The pixel at the picture's 0,0.
    origin: Point,
    /// In an isometric map, how far across its top corner is.
    apex: f64,
}

impl Geometry {
    pub(super) fn new(map: &Map, bounds: Bounds) -> Self {
        let (orientation, first) = (map.orientation, bounds.0);
        let is_staggered = matches!(orientation, Orientation::Staggered | Orientation::Hexagonal);
        // Tiled rounds these down to even numbers, so that half a tile is whole pixels.
        let grid = [map.tile_width, map.tile_height].map(|side| {
            f64::from(if is_staggered {
                (side & !1).max(2)
            } else {
                side
            })
        });
        let ([width, height], by_columns) = (grid, map.stagger_axis == StaggerAxis::X);
        let (parity, across) = (
            i32::from(map.stagger_index == StaggerIndex::Even),
            usize::from(!by_columns),
        );
        let side = map
            .hex_side_length
            .filter(|_| orientation == Orientation::Hexagonal);
        let side = f64::from(side.unwrap_or(0)).clamp(0.0, grid[across]);
        // From one row or column to the next, where every other one is shifted.
        let mut pitch = grid;
        pitch[across] = ((grid[across] - side) / 2.0).floor() + side;
        let apex = f64::from(map.height) * width / 2.0;

        let [x, y] = [first.x, first.y].map(f64::from);
        let shifted = (if by_columns { first.x } else { first.y } + parity) & 1;
        let shift = f64::from(shifted) / 2.0;
        let first_centre = match orientation {
            Orientation::Isometric => {
                Point::new(apex + (x - y) * width / 2.0, (x + y + 1.0) * height / 2.0)
            }
            _ if !is_staggered => Point::new((x + 0.5) * width, (y + 0.5) * height),
            _ if by_columns => Point::new(x * pitch[0] + width / 2.0, (y + shift + 0.5) * height),
            _ => Point::new((x + shift + 0.5) * width, y * pitch[1] + height / 2.0),
        };
        let hexagons =
            (orientation == Orientation::Hexagonal).then_some(match (by_columns, shifted) {
                (false, 0) => Moves::HexOddRows,
                (false, _) => Moves::HexEvenRows,
                (true, 0) => Moves::HexOddColumns,
                (true, _) => Moves::HexEvenColumns,
            });
        let (axes, area) = match orientation {
            Orientation::Isometric | Orientation::Staggered => (
                [width, -width].map(|x| Point::new(x / 2.0, height / 2.0)),
                width * height / 2.0,
            ),
            Orientation::Hexagonal => {
                let mut step = pitch;
                step[across] /= 0.75f64.sqrt();
                (
                    [Point::new(step[0], 0.0), Point::new(0.0, step[1])],
                    pitch[0] * pitch[1],
                )
            }
            _ => (
                [Point::new(width, 0.0), Point::new(0.0, height)],
                width * height,
            ),
        };
        let unit = area.sqrt();
        let projection = Projection {
            axes: axes.map(|axis| Point::new(axis.x / unit, axis.y / unit)),
            hexagons,
            cell: grid.map(|side| side / unit),
        };
        let stagger = (orientation == Orientation::Staggered).then(|| {
            let unmoved = Stagger {
                by_columns,
                parity,
                corner: Tile::default(),
            };
            Stagger {
                corner: bounds.map(|tile| unmoved.to_level(tile)).0,
                ..unmoved
            }
        });
        let mut geometry = Self {
            orientation,
            projection,
            stagger,
            bounds,
            grid,
            unit,
            origin: Point::default(),
            apex,
        };
        let drawn = projection.project(geometry.tile(first).centre());
        geometry.origin = Point::new(
            first_centre.x - drawn.x * unit,
            first_centre.y - drawn.y * unit,
        );
        geometry
    }

    pub(super) fn is_orthogonal(&self) -> bool {
        self.orientation == Orientation::Orthogonal
    }

    /// The level's tile for one of Tiled's.
    pub(super) fn tile(&self, written: Tile) -> Tile {
        let moved = || Tile::new(written.x - self.bounds.0.x, written.y - self.bounds.0.y);
        self.stagger
            .map_or_else(moved, |stagger| stagger.to_level(written))
    }

    /// Whether a tile of the level is one of the map's. In a staggered map, half are not.
    pub(super) fn contains(&self, tile: Tile) -> bool {
        (self.stagger).is_none_or(|stagger| self.bounds.contains(stagger.to_written(tile)))
    }

    /// The level's ground before anything is laid on it.
    pub(super) fn floor(&self) -> Result<TileMap, String> {
        let [width, height] = self.bounds.map(|tile| self.tile(tile)).size();
        let mut tiles = TileMap::new(width, height, Cell::FLOOR)?;
        for y in (0..height as i32).filter(|_| self.stagger.is_some()) {
            let row = (0..width as i32).map(|x| Tile::new(x, y));
            row.filter(|&tile| !self.contains(tile))
                .for_each(|tile| tiles.set(tile, Cell::Void));
        }
        Ok(tiles)
    }

    /// The corners of the map in the picture.
    pub(super) fn extent(&self) -> [Point; 2] {
        let centres = self
            .bounds
            .corners()
            .map(|tile| self.projection.project(self.tile(tile).centre()));
        let [width, height] = self.projection.cell;
        [(f64::min as fn(f64, f64) -> f64, -0.5), (f64::max, 0.5)].map(|(pick, side)| {
            let far = (centres.iter()).fold(centres[0], |a, b| {
                Point::new(pick(a.x, b.x), pick(a.y, b.y))
            });
            Point::new(far.x + side * width, far.y + side * height)
        })
    }

    /// A width and height in pixels, in the picture's units.
    pub(super) fn length(&self, pixels: [f64; 2]) -> [f64; 2] {
        pixels.map(|pixels| pixels / self.unit)
    }

    /// Where a pixel of a layer is in the picture.
    pub(super) fn in_picture(&self, pixel: Point, style: &Style) -> Point {
        let [x, y] = [0, 1].map(|axis| style.offset[axis] * self.grid[axis]);
        let [x, y] = self.length([pixel.x + x - self.origin.x, pixel.y + y - self.origin.y]);
        Point::new(x, y)
    }

    /// Where a pixel of a layer is in the level.
    pub(super) fn on_level(&self, pixel: Point, style: &Style) -> Point {
        if self.is_orthogonal() {
            let first = [self.bounds.0.x, self.bounds.0.y];
            let [x, y] = [0, 1].map(|axis| style.offset[axis] - f64::from(first[axis]));
            return Point::new(pixel.x / self.grid[0] + x, pixel.y / self.grid[1] + y);
        }
        // What is on the line between two tiles must not go to either by rounding.
        let Point { x, y } = self.projection.unproject(self.in_picture(pixel, style));
        let [x, y] = [x, y].map(|along| (along * 1e6).round() / 1e6);
        Point::new(x, y)
    }

    /// In pixels, an offset as objects measure it. In an isometric map that is along the tiles' sides.
    pub(super) fn object_offset(&self, offset @ Point { x, y }: Point) -> Point {
        match self.orientation {
            Orientation::Isometric => {
                Point::new((x - y) / self.grid[1] * self.grid[0] / 2.0, (x + y) / 2.0)
            }
            _ => offset,
        }
    }

    /// The pixel that an object is placed by.
    pub(super) fn object_origin(&self, object: &::tiled::ObjectData) -> Point {
        let Point { x, y } = self.object_offset(Point::new(object.x.into(), object.y.into()));
        Point::new(
            x + if self.orientation == Orientation::Isometric {
                self.apex
            } else {
                0.0
            },
            y,
        )
    }
}
