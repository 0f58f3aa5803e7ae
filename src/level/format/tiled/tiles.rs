//! Tile layers: what each tile does to the ground, what it places, and how it is drawn.

use std::rc::Rc;

use ::tiled::{LayerTileData, TileData, TileLayer, TileRenderSize, Tileset};
use rustc_hash::FxHashMap;

use super::{
    build::Builder,
    files::BUILT_IN,
    layers::{Bounds, Style, each_tile},
    marks::Paths,
    objects::natural_size,
    shape::Outline,
};
use crate::{
    level::{
        Cell, Placement, Problem,
        art::{ArtLayer, Decoration, Stamp},
        format::import::settings,
    },
    nav::{Point, Tile},
};

/// The fourth flag of a tile's number, which the `tiled` crate takes for part of the number. It turns a
/// hexagon by 120°.
pub(super) const ROTATED_FLAG: u32 = 1 << 28;
/// About what one entry of the palette takes.
const ENTRY_BYTES: u64 = 128;
/// How many tiles from its own a large tile's collision shapes may reach.
const MAX_REACH: i32 = 64;

/// What each different tile of the layers means, by tileset, tile and flags.
pub(super) type TileMeanings = FxHashMap<(usize, u32, [bool; 4]), Rc<TileMeaning>>;

#[derive(Default)]
pub(super) struct TileMeaning {
    ground: Option<Cell>,
    /// For a tile that is larger than the grid: the offsets of those under its collision shapes.
    blocked: Vec<Tile>,
    mark: Option<Placement>,
    /// Its value in [`ArtLayer::cells`].
    cell: u32,
    lacks_picture: bool,
}

pub(super) fn collision_shapes(tile: &TileData) -> &[::tiled::ObjectData] {
    tile.collision
        .as_ref()
        .map_or(&[], |shapes| shapes.object_data())
}

impl Builder<'_> {
    pub(super) fn lay_tiles(&mut self, layer: &TileLayer, style: &Style) -> Result<(), Problem> {
        let (shift, geometry) = (style.shift(), self.geometry);
        let Some(bounds) =
            Bounds::of(layer, shift).map(|bounds| bounds.map(|tile| geometry.tile(tile)))
        else {
            return Ok(());
        };
        let [width, height] = bounds.size();
        let drawn = if style.visible { width * height } else { 0 };
        // The file paid for its cells, but the chunks of an infinite layer may lie far apart, and a
        // staggered one is laid out with room to spare.
        if self.map.infinite() || geometry.stagger.is_some() {
            self.draft.import.spend(4 * drawn as u64)?;
        }
        let mut cells = vec![0; drawn];
        each_tile(layer, shift, |written, data| {
            let (tile, meaning) = (geometry.tile(written), self.meaning(data)?);
            let blocks = style.ground.filter(|ground| *ground == Cell::Wall);
            self.draft
                .cover(tile, blocks.or(meaning.ground).or(style.ground));
            self.draft.import.spend(meaning.blocked.len() as u64)?;
            for offset in &meaning.blocked {
                self.draft.cover(
                    Tile::new(tile.x + offset.x, tile.y + offset.y),
                    Some(Cell::Wall),
                );
            }
            let index = (tile.y - bounds.0.y) as usize * width + (tile.x - bounds.0.x) as usize;
            match cells.get_mut(index) {
                Some(_) if meaning.mark.is_some() => self.picture_object(meaning.cell, tile, style),
                Some(cell) => *cell = meaning.cell,
                None => {}
            }
            if meaning.lacks_picture && style.visible {
                self.draft.leave_undrawn(tile);
            }
            (meaning.mark.clone()).map_or(Ok(()), |mark| {
                self.draft.mark(Placement {
                    at: tile.centre(),
                    ..mark
                })
            })
        })?;
        if cells.iter().any(|cell| *cell != 0) {
            let pixels = [0, 1]
                .map(|axis| (style.offset[axis] - f64::from(shift[axis])) * geometry.grid[axis]);
            self.draft.art.layers.push(ArtLayer {
                opacity: style.opacity,
                tint: style.tint,
                depth: style.depth,
                offset: geometry.length(pixels),
                origin: bounds.0,
                width: width as u32,
                cells,
            });
        }
        Ok(())
    }

    /// The picture of a tile that places something is kept apart from its layer, so that it can be dropped.
    fn picture_object(&mut self, cell: u32, tile: Tile, style: &Style) {
        let (art, projection) = (&mut self.draft.art, self.geometry.projection);
        let Some(stamp) = cell.checked_sub(1).map(|index| art.stamps[index as usize]) else {
            return;
        };
        let (sheet, Point { x, y }) = (
            &self.sheets.list[stamp.sheet as usize],
            projection.project(tile.centre()),
        );
        let [wider, taller] = [0, 1].map(|axis| sheet.size[axis] - projection.cell[axis]);
        art.decorations.push(Decoration {
            stamp,
            centre: Point::new(
                x + sheet.offset[0] + wider / 2.0,
                y + sheet.offset[1] - taller / 2.0,
            ),
            size: sheet.size,
            rotation: 0.0,
            opacity: style.opacity,
            tint: style.tint,
            depth: style.depth,
            layers_below: art.layers.len(),
            object_at: Some(tile),
        });
    }

    /// A tile's tileset, its id there, and whether it has the [`ROTATED_FLAG`].
    pub(super) fn identify(&self, data: &LayerTileData) -> (usize, u32, bool) {
        let first = self
            .first_gids
            .get(data.tileset_index())
            .copied()
            .unwrap_or(0);
        let written = data.id().wrapping_add(first);
        let gid = written & !ROTATED_FLAG;
        let firsts = &self.first_gids[..self.first_gids.len().min(self.map.tilesets().len())];
        match firsts.iter().rposition(|&first| first <= gid) {
            Some(set) if gid != written => (set, gid - firsts[set], true),
            _ => (data.tileset_index(), data.id(), false),
        }
    }

    fn meaning(&mut self, data: &LayerTileData) -> Result<Rc<TileMeaning>, Problem> {
        let (set, id, is_rotated) = self.identify(data);
        let key = (set, id, [data.flip_d, data.flip_h, data.flip_v, is_rotated]);
        if let Some(known) = self.palette.get(&key) {
            return Ok(known.clone());
        }
        self.draft.import.spend(ENTRY_BYTES)?;
        let (tileset, mut meaning) = (&*self.map.tilesets()[set], TileMeaning::default());
        let mut fault = None;
        if let Some(tile) = tileset.get_tile(id) {
            let own = [&tile.properties];
            if let Some(name) = self.kind_named(&tile.user_type) {
                let mark = Placement::new(name, Point::default());
                match self.read_mark(mark, &own, &tile.user_type, &Paths::default()) {
                    Ok(mark) => meaning.mark = Some(mark),
                    Err(cause) => fault = Some(format!("it is not a {name}, since {cause}")),
                }
            } else if collision_shapes(&tile).is_empty() {
                (meaning.ground, fault) =
                    settings::ground(&self.classes.lookup(&own, &tile.user_type));
            } else {
                meaning.blocked = self.under_shapes(tileset, &tile, data)?;
                meaning.ground = meaning.blocked.is_empty().then_some(Cell::Wall);
            }
        }
        if let Some(fault) = fault {
            self.draft.warn(format!(
                "tile {id} of tileset `{:.40}`: {fault}",
                tileset.name
            ));
        }
        self.draft.report.by_property |=
            meaning.ground == Some(Cell::Wall) || !meaning.blocked.is_empty();
        let stamp = self.sheets.stamp(tileset, id, self.draft.import)?;
        meaning.lacks_picture =
            stamp.is_none() && meaning.mark.is_none() && tileset.name != BUILT_IN;
        // On hexagons, the flag for the diagonal turns a tile by 60°.
        let is_hex = self.geometry.projection.hexagons.is_some();
        if let Some(stamp) = stamp {
            self.draft.art.stamps.push(Stamp {
                flip_diagonal: data.flip_d && !is_hex,
                flip_x: data.flip_h,
                flip_y: data.flip_v,
                sixths: u8::from(is_hex) * (u8::from(data.flip_d) + 2 * u8::from(is_rotated)),
                ..stamp
            });
            meaning.cell = self.draft.art.stamps.len() as u32;
        }
        let meaning = Rc::new(meaning);
        self.palette.insert(key, meaning.clone());
        Ok(meaning)
    }

    /// The offsets of the tiles under the collision shapes of one that is larger than the grid.
    fn under_shapes(
        &mut self,
        tileset: &Tileset,
        tile: &TileData,
        data: &LayerTileData,
    ) -> Result<Vec<Tile>, Problem> {
        let (mut size, grid) = (natural_size(tileset, Some(tile)), self.geometry.grid);
        let mut blocked = Vec::new();
        let is_large = (size[0] > grid[0] || size[1] > grid[1])
            && tileset.tile_render_size != TileRenderSize::Grid;
        if data.flip_d {
            size.reverse();
        }
        let on_grid = |Point { x, y }| {
            let (x, y) = if data.flip_d { (y, x) } else { (x, y) };
            let x = if data.flip_h { size[0] - x } else { x } + f64::from(tileset.offset_x);
            let y = if data.flip_v { -y } else { y - size[1] } + f64::from(tileset.offset_y);
            Point::new(
                x / grid[0] + f64::from(MAX_REACH),
                y / grid[1] + f64::from(MAX_REACH + 1),
            )
        };
        for shape in collision_shapes(tile)
            .iter()
            .filter(|_| is_large && self.geometry.is_orthogonal())
        {
            let (outline, area) = (Outline::of(shape).map(on_grid), [2 * MAX_REACH as u32; 2]);
            self.draft
                .import
                .spend(outline.work_to_cover(area) * size_of::<Tile>() as u64)?;
            if outline.is_finite() {
                outline.cover(area, |tile| {
                    blocked.push(Tile::new(
                        tile.x.saturating_sub(MAX_REACH),
                        tile.y.saturating_sub(MAX_REACH),
                    ))
                });
            }
        }
        blocked.retain(|offset| {
            offset.x.unsigned_abs().max(offset.y.unsigned_abs()) <= MAX_REACH as u32
        });
        Ok(blocked)
    }
}
