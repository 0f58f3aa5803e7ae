//! A level's art. LDtk puts a tile at any pixel, and several on one cell, so each is a decoration.

use super::{
    Builder,
    schema::{Entity, Layer, Level},
};
use crate::{
    level::{
        Problem,
        art::{Decoration, Depth, Sheet, Stamp},
        format::import::depth_named,
    },
    nav::{Point, Tile},
};

impl Builder<'_> {
    fn add_sheet(
        &mut self,
        path: &str,
        [x, y, width, height]: [u32; 4],
    ) -> Result<Option<u32>, Problem> {
        let Some(picture) = self.draft.import.picture(&self.context.folder.join(path))? else {
            return Ok(None);
        };
        let Some(sheet) = Sheet::part_of(picture, [x, y], [width, height]) else {
            self.draft.import.warn(format!(
                "the image {path:.200} is too small for some of its tiles, which are not drawn"
            ));
            return Ok(None);
        };
        self.draft.art.sheets.push(sheet);
        Ok(Some(self.draft.art.sheets.len() as u32 - 1))
    }

    /// The sheet that is this rectangle of a tileset.
    fn sheet(&mut self, uid: i64, part: [u32; 4]) -> Result<Option<u32>, Problem> {
        if let Some(&known) = self.sheets.get(&(uid, part)) {
            return Ok(known);
        }
        let tileset = self.context.tilesets.get(&uid);
        let sheet = match tileset.and_then(|tileset| tileset.rel_path.as_ref()) {
            Some(path) => self.add_sheet(path, part)?,
            None => {
                let name = tileset.map_or("", |tileset| &tileset.identifier);
                self.draft.import.warn(format!(
                    "tileset `{name:.40}` has no image file, so it is not drawn"
                ));
                None
            }
        };
        self.sheets.insert((uid, part), sheet);
        Ok(sheet)
    }

    fn paint(
        &mut self,
        stamp: Stamp,
        [least, most]: [Point; 2],
        opacity: f32,
        depth: Depth,
    ) -> Result<&mut Decoration, Problem> {
        self.draft.import.spend(size_of::<Decoration>() as u64)?;
        Ok(self.draft.art.decorations.push_mut(Decoration {
            stamp,
            centre: least.lerp(most, 0.5),
            size: [most.x - least.x, most.y - least.y],
            rotation: 0.0,
            opacity: opacity.clamp(0.0, 1.0),
            tint: [255; 3],
            depth,
            layers_below: 0,
            object_at: None,
        }))
    }

    pub(super) fn paint_background(&mut self, level: &Level) -> Result<(), Problem> {
        let colour = (level.bg_color.as_ref())
            .and_then(|hex| u32::from_str_radix(hex.strip_prefix('#')?, 16).ok());
        self.draft.art.background =
            colour.map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8));
        if let Some((path, place)) = level.bg_rel_path.as_ref().zip(level.bg_pos.as_ref())
            && let Some(sheet) = self.add_sheet(path, place.crop_rect.map(|side| side as u32))?
        {
            let area = [0.0, 1.0].map(|side| {
                let [x, y] = [0, 1].map(|axis| {
                    place.top_left_px[axis] + side * place.crop_rect[2 + axis] * place.scale[axis]
                });
                Point::new(x / self.grid, y / self.grid)
            });
            self.paint(
                Stamp {
                    sheet,
                    ..Stamp::default()
                },
                area,
                1.0,
                Depth::Ground,
            )?;
        }
        Ok(())
    }

    pub(super) fn paint_tiles(&mut self, layer: &Layer) -> Result<(), Problem> {
        let Some(uid) = layer.tileset.filter(|_| layer.visible) else {
            return Ok(());
        };
        if (self.context.layers.get(&layer.layer_def_uid))
            .is_some_and(|own| own.parallax_factor_x != 0.0 || own.parallax_factor_y != 0.0)
        {
            self.draft.import.warn(format!(
                "layer `{:.40}`: parallax is not drawn",
                layer.identifier
            ));
        }
        let side = (self.context.tilesets.get(&uid))
            .map_or(layer.grid_size.get(), |tileset| tileset.tile_grid_size);
        let depth = depth_named(&layer.identifier)
            .filter(|&depth| depth == Depth::Overhead)
            .unwrap_or(Depth::Ground);
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let area = [0, side].map(|reach| {
                self.point(
                    layer,
                    tile.px.map(|along| f64::from(along) + f64::from(reach)),
                )
            });
            let place = area[0].lerp(area[1], 0.5).tile();
            self.draft.cover(place, None);
            let Some(sheet) = self.sheet(uid, [tile.src[0], tile.src[1], side, side])? else {
                self.draft.leave_undrawn(place);
                continue;
            };
            let stamp = Stamp {
                sheet,
                flip_x: tile.f & 1 != 0,
                flip_y: tile.f & 2 != 0,
                ..Stamp::default()
            };
            self.paint(stamp, area, layer.opacity * tile.a.unwrap_or(1.0), depth)?;
        }
        Ok(())
    }

    /// `object_at` is its tile, if it is something for the rules.
    pub(super) fn paint_entity(
        &mut self,
        layer: &Layer,
        entity: &Entity,
        object_at: Option<Tile>,
    ) -> Result<(), Problem> {
        // An object's icon that is built into LDtk is not missed.
        let has_file =
            |uid| (self.context.tilesets.get(&uid)).is_some_and(|set| set.rel_path.is_some());
        if let Some(tile) = entity.tile.as_ref().filter(|_| layer.visible)
            && (object_at.is_none() || has_file(tile.tileset_uid))
            && let Some(sheet) = self.sheet(tile.tileset_uid, [tile.x, tile.y, tile.w, tile.h])?
        {
            self.paint(
                Stamp {
                    sheet,
                    ..Stamp::default()
                },
                self.area(layer, entity),
                layer.opacity,
                Depth::Sorted,
            )?
            .object_at = object_at;
        }
        Ok(())
    }
}
