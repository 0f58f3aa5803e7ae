//! The pictures in one part of a map's art, from the bottom up.

use std::f64::consts::FRAC_PI_3;

use bevy::{math::DVec2, prelude::*};

use super::pages::Texture;
use crate::{
    level::{
        Cell, TileMap,
        art::{Art, ArtLayer, Decoration, Depth, Stamp},
    },
    nav::{Point, Tile},
};

/// A picture that rises this part of a tile above its own is tall.
const TALL: f64 = 0.25;
/// A tall thing is no more than this many tiles high. Anything higher is a backdrop.
const MAX_HEIGHT: i32 = 12;

pub(super) fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

/// A rectangle of the picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Area {
    pub least: DVec2,
    pub most: DVec2,
}

impl Area {
    pub fn between(corners: [Point; 2]) -> Self {
        let [least, most] = corners.map(vector);
        Self { least, most }
    }

    pub fn about(centre: DVec2, reach: DVec2) -> Self {
        Self {
            least: centre - reach,
            most: centre + reach,
        }
    }

    pub fn size(self) -> DVec2 {
        self.most - self.least
    }

    pub fn grown(self, by: DVec2) -> Self {
        Self {
            least: self.least - by,
            most: self.most + by,
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.least.cmple(other.least).all() && self.most.cmpge(other.most).all()
    }

    pub fn meets(self, other: Self) -> bool {
        self.least.cmple(other.most).all() && self.most.cmpge(other.least).all()
    }

    /// The tiles that may show in it, out of a rectangle with this corner and size.
    pub fn tiles(
        self,
        art: &Art,
        corner: Tile,
        [width, height]: [i32; 2],
    ) -> impl Iterator<Item = Tile> + use<> {
        let [least, most] = [self.least, self.most].map(|at| Point::new(at.x, at.y));
        let (least, most) = art.projection.tiles_within(least, most);
        let columns = least.x.max(corner.x)..=most.x.min(corner.x + width - 1);
        let rows = least.y.max(corner.y)..=most.y.min(corner.y + height - 1);
        rows.flat_map(move |y| columns.clone().map(move |x| Tile::new(x, y)))
    }
}

/// A corner: its place in the picture, and in its texture in pixels.
pub(super) type Corner = (DVec2, Vec2);

#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub texture: Texture,
    pub corners: [Corner; 4],
    pub colour: Color,
    /// It hides a walker who is further up than this.
    pub foot: Option<f64>,
}

impl Quad {
    pub fn area(&self) -> Area {
        let places = self.corners.map(|corner| corner.0);
        Area {
            least: places.into_iter().fold(places[0], DVec2::min),
            most: places.into_iter().fold(places[0], DVec2::max),
        }
    }

    fn of(
        art: &Art,
        stamp: Stamp,
        (centre, size, rotation): (DVec2, DVec2, f64),
        colour: Color,
        foot: Option<f64>,
    ) -> Self {
        /// Keeps rounding from reaching the next cell, in pixels.
        const INSET: f32 = 0.02;
        let sheet = &art.sheets[stamp.sheet as usize];
        let [corner, cell] =
            [sheet.corner(stamp.index), sheet.cell].map(|pixels| UVec2::from(pixels).as_vec2());
        let turn = DVec2::from_angle(rotation + f64::from(stamp.sixths) * FRAC_PI_3);
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| {
            // The flips are undone, last first, to find which corner of the cell lands here.
            let flipped = Vec2::select(BVec2::new(stamp.flip_x, stamp.flip_y), 1.0 - unit, unit);
            let source = if stamp.flip_diagonal {
                flipped.yx()
            } else {
                flipped
            };
            (
                centre + turn.rotate((unit.as_dvec2() - 0.5) * size),
                corner + INSET + source * (cell - 2.0 * INSET),
            )
        });
        Self {
            texture: Texture::Sheet(stamp.sheet),
            corners,
            colour,
            foot,
        }
    }
}

fn colour([red, green, blue]: [u8; 3], opacity: f32) -> Color {
    Color::srgb_u8(red, green, blue).with_alpha(opacity)
}

/// Those that show in `area` so many milliseconds in, and whether any is animated.
pub(super) fn within(art: &Art, map: &TileMap, area: Area, millis: u64) -> (Vec<Quad>, bool) {
    let (mut quads, mut is_animated) = (Vec::new(), false);
    let mut decorations = art.decorations.iter().peekable();
    let mut shown = |stamp: Stamp| {
        is_animated |= stamp.animation.is_some();
        art.animated(stamp, millis)
    };
    for index in 0..=art.layers.len() {
        while let Some(one) = decorations.next_if(|next| next.layers_below <= index) {
            if area.meets(Area::about(
                vector(one.centre),
                DVec2::splat(DVec2::from(one.size).length() / 2.0),
            )) {
                quads.push(decoration(art, one, shown(one.stamp)));
            }
        }
        if let Some(layer) = art.layers.get(index) {
            let tiles = in_drawing_order(art, layer, area).into_iter();
            let is_lowest = index == 0;
            quads.extend(
                tiles.map(|(tile, stamp)| {
                    self::tile(art, map, (layer, is_lowest), tile, shown(stamp))
                }),
            );
        }
    }
    (quads, is_animated)
}

fn decoration(art: &Art, decoration: &Decoration, stamp: Stamp) -> Quad {
    let (centre, size) = (vector(decoration.centre), DVec2::from(decoration.size));
    let foot = match decoration.depth {
        Depth::Overhead => Some(f64::INFINITY),
        Depth::Sorted | Depth::Fringe if size.y <= MAX_HEIGHT.into() => {
            Some(centre.y + (size.y - art.projection.cell[1]) / 2.0)
        }
        _ => None,
    };
    Quad::of(
        art,
        stamp,
        (centre, size, decoration.rotation),
        colour(decoration.tint, decoration.opacity),
        foot,
    )
}

fn in_drawing_order(art: &Art, layer: &ArtLayer, area: Area) -> Vec<(Tile, Stamp)> {
    let cell = DVec2::from(art.projection.cell);
    let overhang = |stamp: &Stamp| {
        let sheet = &art.sheets[stamp.sheet as usize];
        let size = DVec2::from(sheet.size);
        let size = if stamp.flip_diagonal || stamp.sixths > 0 {
            DVec2::splat(size.length())
        } else {
            size
        };
        (size - cell).max(DVec2::ZERO) + DVec2::from(sheet.offset).abs()
    };
    let reach = art
        .stamps
        .iter()
        .map(overhang)
        .fold(DVec2::ZERO, DVec2::max);
    let offset = DVec2::from(layer.offset);
    let area = Area {
        least: area.least - offset,
        most: area.most - offset,
    }
    .grown(reach + cell);
    let size = [
        layer.width as usize,
        layer.cells.len() / layer.width.max(1) as usize,
    ]
    .map(|side| side as i32);
    let centre = |tile: Tile| vector(art.projection.project(tile.centre()));
    let tiles = area
        .tiles(art, layer.origin, size)
        .filter(|&tile| area.meets(Area::about(centre(tile), DVec2::ZERO)));
    let mut tiles = Vec::from_iter(tiles.filter_map(|tile| Some((tile, art.stamp(layer, tile)?))));
    if tiles
        .iter()
        .all(|(_, stamp)| overhang(stamp) == DVec2::ZERO)
    {
        // None overlaps another, so they may be drawn in as few meshes as can be.
        tiles.sort_by_key(|(_, stamp)| stamp.sheet);
    } else {
        let way = DVec2::from(
            art.reversed
                .map(|reversed| if reversed { -1024.0 } else { 1024.0 }),
        );
        tiles.sort_by_cached_key(|&(tile, _)| {
            (centre(tile) * way).round().yx().as_i64vec2().to_array()
        });
    }
    tiles
}

fn tile(
    art: &Art,
    map: &TileMap,
    (layer, is_lowest): (&ArtLayer, bool),
    tile: Tile,
    stamp: Stamp,
) -> Quad {
    let (sheet, cell) = (
        &art.sheets[stamp.sheet as usize],
        DVec2::from(art.projection.cell),
    );
    let size = if stamp.flip_diagonal {
        DVec2::from(sheet.size).yx()
    } else {
        sheet.size.into()
    };
    let ground = |tile: Tile| vector(art.projection.project(tile.centre()));
    let shift = DVec2::from(layer.offset) + DVec2::from(sheet.offset);
    let centre = ground(tile) + shift + (size - cell) * DVec2::new(0.5, -0.5);
    let is_tall = size.y - shift.y > cell.y * (1.0 + TALL);
    let foot = match layer.depth {
        _ if is_lowest && map.get(tile) != Cell::Wall => None,
        Depth::Overhead => Some(f64::INFINITY),
        Depth::Fringe if !is_tall && art.projection.is_square() => {
            let below = (0..=MAX_HEIGHT).map(|rows| Tile::new(tile.x, tile.y + rows));
            below
                .take_while(|&below| art.stamp(layer, below).is_some())
                .last()
                .map(|lowest| ground(lowest).y)
        }
        Depth::Ground if map.get(tile) != Cell::Wall => None,
        _ => is_tall.then(|| ground(tile).y),
    };
    Quad::of(
        art,
        stamp,
        (centre, size, 0.0),
        colour(layer.tint, layer.opacity),
        foot,
    )
}
