//! Walls and costs, from the names of an integer grid's values and of layers and entities.

use rustc_hash::FxHashMap;

use super::{Builder, schema::Layer};
use crate::{
    level::{
        Cell, Problem,
        format::import::{LayerRole, is_wall_word, remember_name, settings},
    },
    nav::{GroundCost, Tile},
};

/// `mud`, `cost_5` and the like.
fn ground_named(name: &str) -> Option<Cell> {
    let name = name.to_lowercase();
    let cost = || {
        GroundCost::new(
            name.strip_prefix("cost")?
                .trim_start_matches(['_', ' '])
                .parse()
                .ok()?,
        )
    };
    settings::ground_named(&name)
        .ok()
        .or_else(|| cost().map(Cell::costing))
}

impl<'a> Builder<'a> {
    fn value_names(&self, layer: &Layer) -> FxHashMap<u32, &'a str> {
        let values = self
            .context
            .layers
            .get(&layer.layer_def_uid)
            .into_iter()
            .flat_map(|layer| &layer.int_grid_values);
        values
            .filter_map(|value| Some((value.value, value.identifier.as_deref()?)))
            .collect()
    }

    /// Each tile whose centre is on a value of the layer's integer grid, with that value.
    fn values(
        &mut self,
        layer: &'a Layer,
    ) -> Result<impl Iterator<Item = (Tile, u32)> + use<'a>, Problem> {
        let (cells, count) = (
            &layer.int_grid_csv,
            u64::from(layer.columns) * u64::from(layer.rows),
        );
        if !cells.is_empty() && cells.len() as u64 != count {
            let (name, found) = (&layer.identifier, cells.len());
            return Err(Problem::error(format!(
                "layer `{name:.40}` has {found} values for its {count} tiles"
            )));
        }
        let [width, height] = [self.draft.tiles.width(), self.draft.tiles.height()]
            .map(|side| if cells.is_empty() { 0 } else { side });
        self.draft
            .import
            .spend(u64::from(width) * u64::from(height))?;
        let grid = self.grid;
        let cell = move |tile: u32, offset: i32, count: u32| {
            let cell = ((f64::from(tile) + 0.5) * grid - f64::from(offset))
                / f64::from(layer.grid_size.get());
            (0.0..count.into()).contains(&cell).then_some(cell as usize)
        };
        Ok((0..height)
            .flat_map(move |y| (0..width).map(move |x| (x, y)))
            .filter_map(move |(x, y)| {
                let value = cells[cell(y, layer.offset_y, layer.rows)? * layer.columns as usize
                    + cell(x, layer.offset_x, layer.columns)?];
                (value != 0).then_some((Tile::new(x as i32, y as i32), value))
            }))
    }

    pub(super) fn lay_ground(&mut self, layer: &'a Layer) -> Result<(), Problem> {
        let (names, is_chosen) = (self.value_names(layer), self.draft.choice.walls.is_some());
        let has_pictures = !(layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty());
        if has_pictures
            || !layer.entity_instances.is_empty()
            || layer.int_grid_csv.iter().any(|&value| value != 0)
        {
            self.draft
                .report
                .note(&layer.identifier, LayerRole::Scenery);
        }
        let mut grounds = FxHashMap::default();
        for (tile, value) in self.values(layer)? {
            let ground = *grounds.entry(value).or_insert_with(|| {
                let name = names.get(&value)?;
                let ground = ground_named(name).or(is_wall_word(name).then_some(Cell::Wall));
                let ground = ground.filter(|&ground| ground != Cell::Wall || !is_chosen);
                self.draft.report.note(
                    name,
                    if ground == Some(Cell::Wall) {
                        LayerRole::Wall
                    } else {
                        LayerRole::Scenery
                    },
                );
                ground
            });
            self.draft.cover(tile, ground);
            if layer.visible && !has_pictures && ground.is_some() {
                self.draft.leave_undrawn(tile);
            }
        }
        Ok(())
    }

    pub(super) fn find_named_walls(&mut self, layers: &[&'a Layer]) -> Result<(), Problem> {
        for role in self.draft.roles_to_find() {
            let (mut mask, mut names, choice) =
                (self.draft.blank_mask(), Vec::new(), self.draft.choice);
            for layer in layers {
                let (is_whole, values) = (
                    choice.names(role, &layer.identifier),
                    self.value_names(layer),
                );
                let mut is_named = |own: &str| {
                    let name = if is_whole { &*layer.identifier } else { own };
                    let is_named = is_whole || choice.names(role, own);
                    if is_named {
                        remember_name(&mut names, name);
                    }
                    is_named
                };
                let (mut known, mut tiles) = (FxHashMap::default(), Vec::new());
                for (tile, value) in self.values(layer)? {
                    // A value that is named as some ground is that, whatever its layer is called.
                    let name = values.get(&value).copied().unwrap_or_default();
                    let is_ground = || {
                        role == LayerRole::Wall
                            && !choice.names(role, name)
                            && ground_named(name).is_some_and(Cell::is_ground)
                    };
                    tiles.extend(
                        known
                            .entry(value)
                            .or_insert_with(|| !is_ground() && is_named(name))
                            .then_some(tile),
                    );
                }
                let mut pictures = layer
                    .grid_tiles
                    .iter()
                    .chain(&layer.auto_layer_tiles)
                    .peekable();
                if is_whole
                    && layer.int_grid_csv.is_empty()
                    && pictures.peek().is_some()
                    && is_named("")
                {
                    let half = f64::from(layer.grid_size.get()) / 2.0;
                    tiles.extend(pictures.map(|tile| {
                        self.point(layer, tile.px.map(|side| f64::from(side) + half))
                            .tile()
                    }));
                }
                for entity in &layer.entity_instances {
                    if self.kind_of(entity).is_none() && is_named(&entity.identifier) {
                        tiles.extend(self.tiles_under(layer, entity)?);
                    }
                }
                tiles
                    .into_iter()
                    .filter_map(|tile| self.draft.index(tile))
                    .for_each(|index| mask[index] = true);
            }
            self.draft.assign(role, &names, &mask);
        }
        Ok(())
    }
}
