//! Cutting a map's images into sheets.

use std::sync::Arc;

use ::tiled::{Image, Map, TileRenderSize, Tileset};
use rustc_hash::FxHashMap;

use super::{
    files::{BUILT_IN, MISSING},
    geometry::Geometry,
    precheck::EMBEDDED,
};
use crate::level::{
    Problem,
    art::{Picture, Sheet, Stamp},
    format::import::Import,
};

pub(super) struct Sheets<'a> {
    geometry: &'a Geometry,
    pub(super) list: Vec<Sheet>,
    pub(super) animations: Vec<Vec<(Stamp, u32)>>,
    /// By the tileset's address and, in a collection of images, the tile. `None` has no picture.
    known: FxHashMap<(*const Tileset, Option<u32>), Option<u32>>,
    /// The index of each tile's animation.
    animated: FxHashMap<(*const Tileset, u32), u32>,
}

fn picture(image: &Image, import: &mut Import) -> Result<Option<Arc<Picture>>, Problem> {
    if image.source.ends_with(EMBEDDED) {
        import.warn("an image inside the file is not drawn; save it as a PNG of its own");
        return Ok(None);
    }
    import.picture(&image.source)
}

impl<'a> Sheets<'a> {
    /// Reads the image of each of the map's tilesets. Those of a collection wait until they are used.
    pub(super) fn of(
        map: &Map,
        geometry: &'a Geometry,
        import: &mut Import,
    ) -> Result<Self, Problem> {
        let mut sheets = Self {
            geometry,
            list: Vec::new(),
            animations: Vec::new(),
            known: FxHashMap::default(),
            animated: FxHashMap::default(),
        };
        for tileset in map
            .tilesets()
            .iter()
            .filter(|tileset| tileset.image.is_some())
        {
            sheets.sheet(tileset, None, import)?;
        }
        Ok(sheets)
    }

    /// The picture of a tile, the right way round, if it has one.
    pub(super) fn stamp(
        &mut self,
        tileset: &Tileset,
        id: u32,
        import: &mut Import,
    ) -> Result<Option<Stamp>, Problem> {
        let (still, key) = (
            self.still(tileset, id, import)?,
            (std::ptr::from_ref(tileset), id),
        );
        let tile = tileset
            .get_tile(id)
            .filter(|_| !self.animated.contains_key(&key));
        if let Some(written) = tile.as_ref().and_then(|tile| tile.animation.as_ref()) {
            let (mut frames, mut end) = (Vec::new(), 0u32);
            for frame in written {
                end = end.saturating_add(frame.duration);
                frames.extend(
                    self.still(tileset, frame.tile_id, import)?
                        .or(still)
                        .map(|stamp| (stamp, end)),
                );
            }
            self.animated.insert(key, self.animations.len() as u32);
            self.animations.push(frames);
        }
        Ok(still.map(|stamp| Stamp {
            animation: self.animated.get(&key).copied(),
            ..stamp
        }))
    }

    fn still(
        &mut self,
        tileset: &Tileset,
        id: u32,
        import: &mut Import,
    ) -> Result<Option<Stamp>, Problem> {
        let own_image = tileset.image.is_none().then_some(id);
        let index = if own_image.is_some() { 0 } else { id };
        let sheet = self.sheet(tileset, own_image, import)?;
        let held = sheet.filter(|sheet| self.list[*sheet as usize].holds(index));
        // A missing tileset or image has had its warning.
        let is_unknown = own_image
            .is_some_and(|id| tileset.get_tile(id).is_none_or(|tile| tile.image.is_none()));
        if held != sheet || is_unknown && ![MISSING, BUILT_IN].contains(&&*tileset.name) {
            import.warn(format!(
                "tileset `{:.40}` has no picture for tile {id}, so it is not drawn",
                tileset.name
            ));
        }
        Ok(held.map(|sheet| Stamp {
            sheet,
            index,
            ..Stamp::default()
        }))
    }

    /// The whole of an image layer's picture.
    pub(super) fn whole(
        &mut self,
        image: &Image,
        import: &mut Import,
    ) -> Result<Option<Stamp>, Problem> {
        let sheet = picture(image, import)?
            .and_then(|picture| Sheet::part_of(picture.clone(), [0, 0], picture.size));
        Ok(sheet.map(|sheet| Stamp {
            sheet: self.add(sheet, image),
            ..Stamp::default()
        }))
    }

    fn add(&mut self, sheet: Sheet, image: &Image) -> u32 {
        self.list.push(Sheet {
            transparent: (image.transparent_colour)
                .map(|colour| [colour.red, colour.green, colour.blue]),
            size: self.geometry.length(sheet.cell.map(f64::from)),
            ..sheet
        });
        self.list.len() as u32 - 1
    }

    fn sheet(
        &mut self,
        tileset: &Tileset,
        id: Option<u32>,
        import: &mut Import,
    ) -> Result<Option<u32>, Problem> {
        let key = (std::ptr::from_ref(tileset), id);
        if let Some(known) = self.known.get(&key) {
            return Ok(*known);
        }
        let tile = id.and_then(|id| tileset.get_tile(id));
        let (image, part) = tile.as_ref().map_or((&tileset.image, None), |tile| {
            (&tile.image, tile.image_rect)
        });
        let mut index = None;
        if let Some(image) = image
            && let Some(picture) = picture(image, import)?
        {
            let cell = [tileset.tile_width, tileset.tile_height];
            let sheet = match part.map(|part| [part.x, part.y, part.width, part.height]) {
                None if id.is_none() => {
                    Sheet::grid_of(picture, tileset.margin, cell, tileset.spacing)
                }
                Some(part) if part != [0, 0, image.width, image.height] => {
                    let [x, y, width, height] = part.map(i32::unsigned_abs);
                    Sheet::part_of(picture, [x, y], [width, height])
                }
                _ => Sheet::part_of(picture.clone(), [0, 0], picture.size),
            };
            if sheet.is_none() {
                import.warn(format!(
                    "the image {} is too small for its tiles, so it is not drawn",
                    image.source.display()
                ));
            }
            index = sheet.map(|sheet| self.add(sheet, image));
        }
        if let Some(sheet) = index.and(self.list.last_mut()) {
            sheet.offset = self
                .geometry
                .length([tileset.offset_x, tileset.offset_y].map(f64::from));
            if tileset.tile_render_size == TileRenderSize::Grid {
                sheet.size = self.geometry.projection.cell;
            }
            // An image that has grown wider since the map was saved still has its tiles where they were.
            if tileset.columns > 0 {
                sheet.columns = sheet.columns.min(tileset.columns);
            }
        }
        self.known.insert(key, index);
        Ok(index)
    }
}
