//! LDtk projects. Each of a project's levels is one of a collection.

mod entities;
mod ground;
mod pictures;
mod schema;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::schema::{Layer, LayerDefinition, Project, TilesetDefinition, field_text};
use super::{
    Collection, Format, Source, WallReport,
    import::{Draft, Import},
};
use crate::{
    level::{Cell, Level, ObjectSpec, Problem, TileMap},
    nav::{Grid, Point},
};

pub(super) struct Ldtk;

impl Format for Ldtk {
    fn extensions(&self) -> &[&str] {
        &["ldtk"]
    }

    fn read(&self, source: &Source) -> Result<Collection, Problem> {
        let mut import = Import::default();
        let project: Project = import.json(source)?;
        let listed = Vec::from_iter(
            project
                .levels
                .iter()
                .chain(project.worlds.iter().flat_map(|world| &world.levels)),
        );
        let context = Context {
            source,
            folder: source.path().parent().unwrap_or(Path::new("")),
            layers: project
                .defs
                .layers
                .iter()
                .map(|layer| (layer.uid, layer))
                .collect(),
            tilesets: project
                .defs
                .tilesets
                .iter()
                .map(|tileset| (tileset.uid, tileset))
                .collect(),
            default_grid: project.default_grid_size.unwrap_or(16).max(1),
            has_several: listed.len() > 1,
        };
        let levels = listed.into_iter().map(|level| {
            let Some(path) = level
                .external_rel_path
                .as_ref()
                .filter(|_| level.layer_instances.is_none())
            else {
                return context.build(level, &mut import);
            };
            let path = context.folder.join(path);
            let file = import.open("level file", &path)?;
            let file = file.ok_or_else(|| {
                Problem::error(format!("the level file {} is missing", path.display()))
            })?;
            let level = import
                .json(&file)
                .map_err(|problem| problem.in_file(&path))?;
            context.build(&level, &mut import)
        });
        let levels = levels.collect();
        Ok(import.finish(levels))
    }
}

/// What a project's levels share.
struct Context<'a> {
    source: &'a Source,
    folder: &'a Path,
    layers: FxHashMap<i64, &'a LayerDefinition>,
    tilesets: FxHashMap<i64, &'a TilesetDefinition>,
    default_grid: u32,
    has_several: bool,
}

struct Builder<'a> {
    context: &'a Context<'a>,
    kinds: &'a [ObjectSpec],
    draft: Draft<'a>,
    /// The side of a tile, in pixels.
    grid: f64,
    /// The sheet for each rectangle of each tileset.
    sheets: FxHashMap<(i64, [u32; 4]), Option<u32>>,
}

impl Context<'_> {
    fn build(
        &self,
        written: &schema::Level,
        import: &mut Import,
    ) -> Result<(Level, WallReport), Problem> {
        let layers = Vec::from_iter(written.layer_instances.iter().flatten().rev());
        // The level's tiles are those of its finest integer grid.
        let finest = layers
            .iter()
            .min_by_key(|layer| (layer.int_grid_csv.is_empty(), layer.grid_size));
        let grid = finest.map_or(self.default_grid, |layer| layer.grid_size.get());
        let [width, height] =
            [written.px_wid, written.px_hei].map(|pixels| pixels.div_ceil(grid) as usize);
        if width.max(height) > Grid::MAX_SIDE as usize {
            return Err(Problem::error(format!(
                "the level is {width}×{height} tiles; the limit is 4096×4096"
            )));
        }
        import.spend((width * height * size_of::<u32>()) as u64)?;
        let tiles = TileMap::new(width, height, Cell::FLOOR).map_err(Problem::error)?;
        let (title, fields) = (written.identifier.replace('_', " "), |name: &str| {
            field_text(&written.field_instances, name)
        });
        let mut builder = Builder {
            context: self,
            kinds: self.source.objects(),
            draft: Draft::new(import, &self.source.walls, tiles, &fields),
            grid: grid.into(),
            sheets: FxHashMap::default(),
        };
        if self.has_several {
            builder.draft.label = format!("{title:.40}: ");
        }
        builder.draft.art.extent = [Point::default(), Point::new(width as f64, height as f64)];
        builder.paint_background(written)?;
        for layer in &layers {
            builder.lay_ground(layer)?;
            builder.paint_tiles(layer)?;
            builder.place_entities(layer)?;
        }
        builder.link_entities(&layers);
        builder.find_named_walls(&layers)?;
        let (mut level, walls) = builder.draft.finish(&fields)?;
        if level.title.is_empty() {
            level.title = title;
        }
        Ok((level, walls))
    }
}

impl Builder<'_> {
    /// Where a pixel of `layer` is in the level.
    fn point(&self, layer: &Layer, [x, y]: [f64; 2]) -> Point {
        Point::new(
            (x + f64::from(layer.offset_x)) / self.grid,
            (y + f64::from(layer.offset_y)) / self.grid,
        )
    }
}
