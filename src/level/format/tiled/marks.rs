//! Objects that mean something to the rules: their names, properties and paths.

use ::tiled::{Layer, Object, ObjectShape, Properties, PropertyValue};
use rustc_hash::FxHashMap;

use super::{build::Builder, layers::Style, properties};
use crate::{
    level::{
        Placement, PropertyKind, Value,
        format::import::{kind_named, properties_of, settings},
    },
    nav::Tile,
};

/// The map's polylines and polygons, as the tiles of their corners.
#[derive(Default)]
pub(super) struct Paths {
    by_id: FxHashMap<u32, Vec<Tile>>,
    /// Those whose name or class is that of a path property, with that name.
    named: Vec<(String, Vec<Tile>)>,
}

/// A path leads on from its object, so a first corner on the object's own tile is left out.
fn leading_from(tile: Tile, corners: &[Tile]) -> Value {
    Value::Tiles(corners.strip_prefix(&[tile]).unwrap_or(corners).to_vec())
}

impl<'a> Builder<'a> {
    pub(super) fn kind_named(&self, name: &str) -> Option<&'a str> {
        kind_named(self.kinds, name)
    }

    /// The tiles of the corners of a polyline, or of a polygon and back to the first.
    pub(super) fn corners(&self, object: &Object, style: &Style) -> Option<Vec<Tile>> {
        if !matches!(
            object.shape,
            ObjectShape::Polyline { .. } | ObjectShape::Polygon { .. }
        ) {
            return None;
        }
        let outline = self
            .ground_outline(object)
            .map(|pixel| self.geometry.on_level(pixel, style));
        let back = outline.corners.first().filter(|_| outline.closed);
        let mut tiles: Vec<Tile> = outline
            .corners
            .iter()
            .chain(back)
            .map(|corner| corner.tile())
            .collect();
        tiles.dedup();
        Some(tiles)
    }

    pub(super) fn paths(&self, layers: &[(Layer, Style)]) -> Paths {
        let known = self.kinds.iter().flat_map(|kind| &kind.properties);
        let known = known.filter(|property| property.kind == PropertyKind::Path);
        let mut paths = Paths::default();
        for (layer, style) in layers {
            for object in layer
                .as_object_layer()
                .iter()
                .flat_map(|layer| layer.objects())
            {
                let Some(corners) = self.corners(&object, style) else {
                    continue;
                };
                let called = |name: &str| {
                    [&object.user_type, &object.name]
                        .iter()
                        .any(|own| own.trim().eq_ignore_ascii_case(name))
                };
                if let Some(property) = known.clone().find(|property| called(&property.name)) {
                    paths.named.push((property.name.clone(), corners.clone()));
                }
                paths.by_id.insert(object.id(), corners);
            }
        }
        paths
    }

    /// Gives `mark` the properties that its kind has, each from the first of `own` that sets it, or from `class`.
    pub(super) fn read_mark(
        &self,
        mut mark: Placement,
        own: &[&Properties],
        class: &str,
        paths: &Paths,
    ) -> Result<Placement, String> {
        for property in properties_of(self.kinds, &mark.name) {
            let Some(written) = self.classes.find(own, class, &property.name) else {
                continue;
            };
            let value = match (&property.kind, written) {
                (PropertyKind::Path, PropertyValue::ObjectValue(0)) => continue,
                (PropertyKind::Path, written) => {
                    let corners = match written {
                        PropertyValue::ObjectValue(id) => paths.by_id.get(id),
                        _ => None,
                    };
                    let wanted = || {
                        format!(
                            "`{}` must be of type object, and point at a polyline",
                            property.name
                        )
                    };
                    leading_from(mark.at.tile(), corners.ok_or_else(wanted)?)
                }
                _ => settings::value_of(property, properties::text(written))?,
            };
            mark.properties.insert(property.name.clone(), value);
        }
        Ok(mark)
    }

    /// A polyline that is itself an object with a path: it stands on the first corner and follows the rest.
    pub(super) fn mark_along(&self, name: &str, corners: &[Tile]) -> Option<Placement> {
        let mut properties = properties_of(self.kinds, name).iter();
        let path = properties.find(|property| property.kind == PropertyKind::Path)?;
        let first = *corners.first()?;
        Some(Placement::new(name, first).with(&path.name, leading_from(first, corners)))
    }

    /// Hands each named path to the object that it starts on.
    pub(super) fn join_paths(&mut self, paths: &Paths) {
        let mut walkers = FxHashMap::default();
        for (index, mark) in self.draft.marks.iter().enumerate() {
            for property in properties_of(self.kinds, &mark.name) {
                if property.kind == PropertyKind::Path {
                    walkers.insert((mark.at.tile(), &*property.name), index);
                }
            }
        }
        for (name, corners) in &paths.named {
            let Some(&first) = corners.first() else {
                continue;
            };
            match walkers.get(&(first, &**name)) {
                Some(&index) => {
                    let path = leading_from(first, corners);
                    self.draft.marks[index]
                        .properties
                        .entry(name.clone())
                        .or_insert(path);
                }
                None => self.draft.warn(format!(
                    "the `{name}` that starts at {first} has nothing there to follow it"
                )),
            }
        }
    }
}
