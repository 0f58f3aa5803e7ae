//! What is drawn where a map's own art is not: a plain sheet under it all, and the theme's tiles in place
//! of missing pictures.

use bevy::{math::DVec2, prelude::*};

use super::{
    pages::Texture,
    quads::{Area, Quad, vector},
};
use crate::{
    level::{Cell, Surface, TileMap, art::Art},
    view::board::tiles::{CELL_PIXELS, Row},
};

const BARE: Color = Color::srgb(0.2, 0.22, 0.26);

/// The quads that go under the map's own, and the walls that go over them.
pub(super) fn quads(art: &Art, map: &TileMap, area: Area) -> (Vec<Quad>, Vec<Quad>) {
    let (mut under, mut over) = (Vec::new(), Vec::new());
    if art.background.is_none() && art.projection.is_square() {
        let Area { least, most } = Area::between(art.extent);
        let corners = [
            least,
            DVec2::new(most.x, least.y),
            most,
            DVec2::new(least.x, most.y),
        ];
        under.push(Quad {
            texture: Texture::Plain,
            corners: corners.map(|at| (at, Vec2::ZERO)),
            colour: BARE,
            foot: None,
        });
    }
    let size = [map.width(), map.height()].map(|side| side as i32);
    let near = area.tiles(
        art,
        default(),
        if art.undrawn.is_empty() { [0, 0] } else { size },
    );
    for tile in near.filter(|tile| art.undrawn[(tile.y * size[0] + tile.x) as usize]) {
        let (row, column) = match map.get(tile) {
            Cell::Void => continue,
            Cell::Wall => (Row::Wall, 15),
            Cell::Ground(Surface::Mud, _) => (Row::Mud, 15),
            Cell::Ground(Surface::Water, _) => (Row::Water, 15),
            Cell::Ground(Surface::Plain, _) => (Row::Ground, (tile.x + tile.y) % 2 * 8),
        };
        let middle = Vec2::new(column as f32, f32::from(row as u8)) + 0.5;
        let corners = art.projection.corners(tile).into_iter();
        let corners = Vec::from_iter(corners.map(|(at, offset)| {
            (
                vector(at),
                (middle + vector(offset).as_vec2() * 0.8) * CELL_PIXELS,
            )
        }));
        // A hexagon is two quads.
        let halves = [[0, 1, 2, 3], [3, 4, 5, 0]]
            .into_iter()
            .take(corners.len() / 3);
        let quads = halves.map(|half| Quad {
            texture: Texture::Theme,
            corners: half.map(|index| corners[index]),
            colour: Color::WHITE,
            foot: None,
        });
        if row == Row::Wall {
            &mut over
        } else {
            &mut under
        }
        .extend(quads);
    }
    (under, over)
}
