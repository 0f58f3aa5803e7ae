//! Links: ladders, jumps and teleporters on one map, and stairs from one map to another.

use bevy::{ecs::entity::MapEntities, prelude::*};

use super::{ChangeKind, Frames, OnMap, WalkMap};
use crate::nav::{Jump, Link, Point, Terrain, Tile};

/// A way from one place to another that routes take where it pays, for as long as its entity is there.
/// [`LinkTaken`](crate::walk::LinkTaken) says when one does. An agent that covers several tiles takes it
/// by its top-left one.
///
/// ```
/// use bevy::prelude::*;
/// use footfall::prelude::*;
///
/// fn dig_cellar(mut commands: Commands, village: Entity, cellar: Entity) {
///     let stairs = WalkLink::two_way(Tile::new(8, 3), Tile::new(0, 0)).to_map(cellar);
///     commands.spawn((stairs.with_cost(4.0), OnMap(village)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug)]
#[doc(alias = "off-mesh link", alias = "portal", alias = "stairs")]
pub struct WalkLink {
    from: Point,
    to: Point,
    #[entities]
    to_map: Option<Entity>,
    cost: f64,
    is_two_way: bool,
}

impl WalkLink {
    /// A link that is taken only from `from` to `to`.
    pub fn one_way(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            to_map: None,
            cost: Link::COST.as_f64(),
            is_two_way: false,
        }
    }

    /// A link that is taken either way.
    pub fn two_way(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self {
            is_two_way: true,
            ..Self::one_way(from, to)
        }
    }

    /// Has it take as long as `cost` steps over plain floor, from 1, the default, to 1000.
    #[must_use]
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Puts its far end on another map.
    #[must_use]
    pub fn to_map(self, map: Entity) -> Self {
        Self {
            to_map: Some(map),
            ..self
        }
    }
}

/// One way along a [`WalkLink`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect, MapEntities)]
#[reflect(Clone)]
pub(in crate::walk) struct PlacedLink {
    #[entities]
    pub entity: Entity,
    #[entities]
    pub to_map: Entity,
    pub jump: Jump,
}

/// The links that begin on a map.
pub(super) struct LinkIndex {
    /// Those that are no entity's.
    pub own: Vec<Jump>,
    within: Vec<PlacedLink>,
    stairs: Vec<PlacedLink>,
}

impl LinkIndex {
    pub fn of(terrain: &Terrain) -> Self {
        Self {
            own: terrain.links().to_vec(),
            within: Vec::new(),
            stairs: Vec::new(),
        }
    }
}

impl WalkMap {
    /// Replaces the terrain's own one-way jumps, each from one point to another. [`WalkLink`]s stay.
    pub fn set_links(&mut self, links: Vec<(Point, Point)>) {
        let links = Vec::from_iter(links.into_iter().map(Jump::plain));
        if links != self.links.own {
            self.links.own = links;
            self.pass_on_links(false);
        }
    }

    fn pass_on_links(&mut self, external: bool) {
        let placed = self.links.within.iter().map(|link| link.jump);
        let all = Vec::from_iter(self.links.own.iter().copied().chain(placed));
        self.edit(|terrain| terrain.set_jumps(all.clone()));
        self.note(ChangeKind::Links, external);
    }

    /// The links that lead to other maps.
    pub(in crate::walk) fn stairs(&self) -> &[PlacedLink] {
        &self.links.stairs
    }

    /// The cheapest [`WalkLink`] between two tiles of this map.
    pub(in crate::walk) fn link_between(&self, from: Tile, to: Tile) -> Option<Entity> {
        let links = (self.links.within.iter())
            .filter(|link| (link.jump.from.tile(), link.jump.to.tile()) == (from, to));
        links
            .min_by_key(|link| link.jump.cost)
            .map(|link| link.entity)
    }
}

pub(super) fn index_links(
    mut maps: Query<(Entity, &mut WalkMap)>,
    frames: Frames,
    links: Query<(Entity, &WalkLink, Option<&OnMap>)>,
) {
    let (mut ways, only) = (Vec::new(), frames.only());
    for (entity, link, on_map) in links.iter().sort::<Entity>() {
        let Some(near) = on_map.map(|on| on.0).or(only) else {
            continue;
        };
        let cost = Link::new(default(), default()).with_cost(link.cost).cost();
        let (near, far) = ((near, link.from), (link.to_map.unwrap_or(near), link.to));
        for (from, to) in [(near, far), (far, near)]
            .into_iter()
            .take(1 + usize::from(link.is_two_way))
        {
            let (to_map, jump) = (
                to.0,
                Jump {
                    from: from.1,
                    to: to.1,
                    cost,
                },
            );
            if maps.contains(to_map) && jump.from.is_finite() && jump.to.is_finite() {
                ways.push((
                    from.0,
                    PlacedLink {
                        entity,
                        to_map,
                        jump,
                    },
                ));
            }
        }
    }
    for (entity, mut map) in &mut maps {
        let here = ways.iter().filter(|way| way.0 == entity).map(|way| way.1);
        let (within, stairs): (Vec<_>, Vec<_>) = here.partition(|link| link.to_map == entity);
        if (&within, &stairs) != (&map.links.within, &map.links.stairs) {
            (map.links.within, map.links.stairs) = (within, stairs);
            map.pass_on_links(true);
        }
    }
}
