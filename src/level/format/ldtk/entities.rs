//! Entities: the player, exits and objects by their names or tags, and the rest as scenery.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{
    Builder,
    schema::{Entity, Layer, field, field_text},
};
use crate::{
    level::{
        Placement, Problem, PropertyKind, Value,
        format::import::{kind_named, properties_of, settings},
    },
    nav::{Point, Tile},
};

fn list(value: &Json) -> &[Json] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

impl<'a> Builder<'a> {
    pub(super) fn kind_of(&self, entity: &Entity) -> Option<&'a str> {
        let mut names = [&entity.identifier].into_iter().chain(&entity.tags);
        names.find_map(|name| {
            kind_named(self.kinds, name).or_else(|| kind_named(self.kinds, &name.replace('_', "-")))
        })
    }

    /// Its top-left and bottom-right corners.
    pub(super) fn area(&self, layer: &Layer, entity: &Entity) -> [Point; 2] {
        let size = [entity.width, entity.height].map(f64::from);
        [0.0, 1.0].map(|side| {
            self.point(
                layer,
                [0, 1].map(|axis| {
                    f64::from(entity.px[axis])
                        + (side - entity.pivot[axis].clamp(0.0, 1.0)) * size[axis]
                }),
            )
        })
    }

    /// The tile that it stands on: that of its middle or, if it is tall, of its foot.
    fn tile_of(&self, layer: &Layer, entity: &Entity) -> Tile {
        let [least, most] = self.area(layer, entity);
        let middle = least.lerp(most, 0.5);
        Point::new(middle.x, middle.y.max(most.y - 0.5)).tile()
    }

    /// The tiles whose centres it covers, and the one that it stands on.
    pub(super) fn tiles_under(
        &mut self,
        layer: &Layer,
        entity: &Entity,
    ) -> Result<Vec<Tile>, Problem> {
        let [least, most] = self.area(layer, entity);
        let span = |from: f64, to: f64, count: u32| {
            (from.round().max(0.0) as i32)..(to.round().min(count.into()) as i32)
        };
        let (columns, rows) = (
            span(least.x, most.x, self.draft.tiles.width()),
            span(least.y, most.y, self.draft.tiles.height()),
        );
        self.draft
            .import
            .spend((columns.len() * rows.len() * size_of::<Tile>()) as u64)?;
        let tiles = rows.flat_map(|y| columns.clone().map(move |x| Tile::new(x, y)));
        Ok(tiles.chain([self.tile_of(layer, entity)]).collect())
    }

    pub(super) fn place_entities(&mut self, layer: &Layer) -> Result<(), Problem> {
        for entity in &layer.entity_instances {
            if let Some(name) = self.kind_of(entity) {
                let tile = self.tile_of(layer, entity);
                match self.read_mark(layer, entity, Placement::new(name, tile)) {
                    Ok(mark) => self.draft.mark(mark)?,
                    Err(cause) => self
                        .draft
                        .warn(format!("the {name} at {tile} is left out: {cause}")),
                }
                self.paint_entity(layer, entity, Some(tile))?;
                continue;
            }
            self.paint_entity(layer, entity, None)?;
            // Its `cost` is as likely to be its price, so one that does not fit is passed over.
            if let (Some(ground), _) =
                settings::ground(&|name| field_text(&entity.field_instances, name))
            {
                self.draft.report.by_property |= !ground.is_ground();
                (self.tiles_under(layer, entity)?.into_iter())
                    .for_each(|tile| self.draft.cover(tile, Some(ground)));
            }
        }
        Ok(())
    }

    fn read_mark(
        &self,
        layer: &Layer,
        entity: &Entity,
        mut mark: Placement,
    ) -> Result<Placement, String> {
        for property in properties_of(self.kinds, &mark.name) {
            let fields = &entity.field_instances;
            let Some((written, text)) =
                field(fields, &property.name).zip(field_text(fields, &property.name))
            else {
                continue;
            };
            let corner = |point: &Json| {
                let pixel = |key: &str| {
                    Some((point[key].as_f64()? + 0.5) * f64::from(layer.grid_size.get()))
                };
                Some(self.point(layer, [pixel("cx")?, pixel("cy")?]).tile())
            };
            let value =
                match property.kind {
                    PropertyKind::Path => {
                        let corners: Option<Vec<Tile>> = list(written).iter().map(corner).collect();
                        Value::Tiles(corners.ok_or_else(|| {
                            format!("`{}` must be an array of points", property.name)
                        })?)
                    }
                    PropertyKind::Channel if list(written).iter().all(Json::is_object) => continue,
                    _ => settings::value_of(property, text)?,
                };
            mark.properties.insert(property.name.clone(), value);
        }
        Ok(mark)
    }

    /// Objects of which one refers to the other in any field share a link, unless they have numbers of their own.
    pub(super) fn link_entities(&mut self, layers: &[&Layer]) {
        let marks = self.draft.marks.iter().enumerate();
        let placed: FxHashMap<_, _> = marks
            .map(|(index, mark)| ((mark.at.tile(), &*mark.name), index))
            .collect();
        let mut linkable = Vec::new();
        for (layer, entity) in layers.iter().flat_map(|layer| {
            layer
                .entity_instances
                .iter()
                .map(move |entity| (layer, entity))
        }) {
            if let Some(name) = self.kind_of(entity)
                && let Some(&index) = placed.get(&(self.tile_of(layer, entity), name))
                && let Some(channel) = properties_of(self.kinds, name)
                    .iter()
                    .find(|property| property.kind == PropertyKind::Channel)
            {
                linkable.push((entity, (index, &channel.name)));
            }
        }
        let by_iid: FxHashMap<_, _> = linkable
            .iter()
            .map(|(entity, mark)| (&*entity.iid, *mark))
            .collect();
        // From the top, since a maker's own numbers begin at the bottom.
        let mut unused = (0..=99).rev().map(Value::Number);
        for (entity, own) in linkable {
            let references = entity
                .field_instances
                .iter()
                .flat_map(|field| list(&field.value));
            for &other in references.filter_map(|value| by_iid.get(value["entityIid"].as_str()?)) {
                let marks = &mut self.draft.marks;
                let known = [own, other]
                    .iter()
                    .find_map(|(index, name)| marks[*index].properties.get(*name).cloned());
                let Some(link) = known.or_else(|| unused.next()) else {
                    return;
                };
                for (index, name) in [own, other] {
                    marks[index]
                        .properties
                        .entry(name.clone())
                        .or_insert(link.clone());
                }
            }
        }
    }
}
