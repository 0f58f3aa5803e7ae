//! The layers, objects and tiles that are walls, or the only floor, because of what they are called.

use ::tiled::{Layer, LayerType, ObjectShape};
use rustc_hash::FxHashMap;

use super::{
    build::Builder,
    layers::{Bounds, Style, each_tile},
};
use crate::level::{
    Cell, Problem,
    format::import::{LayerRole, remember_name},
};

impl Builder<'_> {
    pub(super) fn find_named_walls(&mut self, layers: &[(Layer, Style)]) -> Result<(), Problem> {
        for (layer, style) in layers {
            let has_content = match layer.layer_type() {
                LayerType::Tiles(tiles) => Bounds::of(&tiles, [0, 0]).is_some(),
                LayerType::Objects(objects) => objects.objects().len() > 0,
                _ => false,
            };
            if has_content {
                let role = if style.ground == Some(Cell::Wall) {
                    LayerRole::Wall
                } else {
                    LayerRole::Scenery
                };
                self.draft.report.note(&layer.name, role);
            }
        }
        for role in self.draft.roles_to_find() {
            let (mut mask, mut names) = (self.draft.blank_mask(), Vec::new());
            for (layer, style) in layers {
                self.cover_named(role, layer, style, &mut mask, &mut names)?;
            }
            self.draft.assign(role, &names, &mask);
        }
        Ok(())
    }

    /// Flags the tiles under whatever in `layer` is named for `role`, and notes those names.
    fn cover_named(
        &mut self,
        role: LayerRole,
        layer: &Layer,
        style: &Style,
        mask: &mut [bool],
        names: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let choice = self.draft.choice;
        let mut is_named = |own: &[&str]| {
            let whole = style.is_named(role).then_some(&*layer.name);
            let name = whole.or_else(|| own.iter().copied().find(|name| choice.names(role, name)));
            name.inspect(|name| remember_name(names, name)).is_some()
        };
        match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                let mut known = FxHashMap::default();
                each_tile(&tiles, style.shift(), |written, data| {
                    let (set, id, _) = self.identify(data);
                    let is_named = *known.entry((set, id)).or_insert_with(|| {
                        let tile = self.map.tilesets()[set].get_tile(id);
                        let class = tile.as_ref().map_or("", |tile| &tile.user_type);
                        self.kind_named(class).is_none() && is_named(&[class])
                    });
                    if let Some(index) = self
                        .draft
                        .index(self.geometry.tile(written))
                        .filter(|_| is_named)
                    {
                        mask[index] = true;
                    }
                    Ok(())
                })
            }
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                let class = super::objects::class_of(&object);
                let own = [&*class, &object.name];
                let is_scenery = own.iter().all(|name| self.kind_named(name).is_none());
                if is_scenery && !matches!(object.shape, ObjectShape::Text { .. }) && is_named(&own)
                {
                    for tile in self.covered(&self.ground_outline(&object), style)? {
                        self.draft
                            .index(tile)
                            .into_iter()
                            .for_each(|index| mask[index] = true);
                    }
                }
                Ok(())
            }),
            _ => Ok(()),
        }
    }
}
