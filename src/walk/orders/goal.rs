//! Where an order leads.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::{
    nav::{Point, Range, Region, Terrain},
    walk::map::Locator,
};

/// Off the grid, how far a thing may move before the route to it is planned again.
const SLACK: f64 = 0.25;

/// Where to send an [`Agent`](super::Agent). A tile, a point and an entity are each a goal as they are.
///
/// An entity is wherever its [`Position`](super::Position), or else its transform, is at each moment.
///
/// ```
/// use bevy::prelude::*;
/// use footfall::prelude::*;
///
/// fn give_orders(agent: &mut Agent, chest: Entity, thief: Entity, wells: Vec<Tile>) {
///     agent.go_to(Goal::next_to(chest));
///     agent.then_go_to(Goal::next_to(Goal::nearest(wells)).waiting());
///     agent.then_go_to(Goal::within(3.0, Goal::follow(thief)));
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Reflect, MapEntities)]
#[reflect(Clone, Debug)]
#[doc(alias = "target", alias = "destination")]
pub struct Goal {
    /// Any one will do.
    #[entities]
    places: Vec<Place>,
    pub(crate) waits: bool,
    pub(crate) follows: bool,
    pub(crate) uses: bool,
}

#[derive(Clone, Debug, PartialEq, Hash, Reflect, MapEntities)]
struct Place {
    #[entities]
    entity: Option<Entity>,
    /// `None` for the map that the agent is on when it sets out.
    #[entities]
    map: Option<Entity>,
    region: Region,
    /// For how many frames its entity has not been found. One that has just been spawned may take one.
    frames_missing: u8,
}

impl Place {
    const GONE: u8 = 3;

    fn is_known(&self) -> bool {
        self.frames_missing == 0
    }
}

impl<P: Into<Point>> From<P> for Goal {
    fn from(point: P) -> Self {
        Self::of(None, point.into())
    }
}

impl From<Entity> for Goal {
    fn from(entity: Entity) -> Self {
        Self::of(Some(entity), Point::default())
    }
}

impl Goal {
    fn of(entity: Option<Entity>, at: Point) -> Self {
        let place = Place {
            entity,
            map: None,
            region: Region::on(at),
            frames_missing: entity.is_some().into(),
        };
        Self {
            places: vec![place],
            ..default()
        }
    }

    /// No more than one step from `thing`. A diagonal counts if the map allows that step.
    pub fn next_to(thing: impl Into<Self>) -> Self {
        thing.into().with_range(Range::Beside)
    }

    /// No more than `range` tiles from `thing`: in a straight line or, on hexagons, in steps. Walls
    /// play no part in that.
    pub fn within(range: f64, thing: impl Into<Self>) -> Self {
        thing.into().with_range(Range::Within(range.max(0.0)))
    }

    /// Whichever of `goals` is cheapest to get to. On a grid that takes one search.
    pub fn nearest(goals: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut all = Self::default();
        for one in goals.into_iter().map(Into::into) {
            all.places.extend(one.places);
            all.waits |= one.waits;
            all.follows |= one.follows;
            all.uses |= one.uses;
        }
        all
    }

    /// Next to `leader`, and again whenever it moves on. The order lasts until it is cancelled, or the
    /// leader is gone, and later orders wait for that.
    #[doc(alias = "chase")]
    pub fn follow(leader: Entity) -> Self {
        Self {
            follows: true,
            ..Self::next_to(leader)
        }
    }

    /// Next to `thing`, which is then told that it is [`Used`](crate::walk::Used).
    #[doc(alias = "interact")]
    pub fn using(thing: Entity) -> Self {
        Self {
            uses: true,
            ..Self::next_to(thing)
        }
    }

    /// Says which [`WalkMap`](crate::walk::WalkMap) its tiles and points are on, if not the agent's own.
    #[must_use]
    pub fn on(mut self, map: Entity) -> Self {
        for place in self
            .places
            .iter_mut()
            .filter(|place| place.entity.is_none())
        {
            place.map.get_or_insert(map);
        }
        self
    }

    /// If the way is shut, has the agent walk up to what shuts it, and go on when it opens.
    #[must_use]
    pub fn waiting(self) -> Self {
        Self {
            waits: true,
            ..self
        }
    }

    fn with_range(mut self, range: Range) -> Self {
        (self.places.iter_mut()).for_each(|place| place.region.range = range);
        self
    }

    /// Where its first place is, as far as is known.
    pub(crate) fn point(&self) -> Option<Point> {
        self.places.first().map(|place| place.region.at)
    }

    /// Its point, if it is that and no more.
    pub(crate) fn as_point(&self) -> Option<Point> {
        match &self.places[..] {
            [only] if only.entity.is_none() && only.region.range == Range::On => {
                Some(only.region.at)
            }
            _ => None,
        }
    }

    /// The same with each point at the middle of its tile.
    pub(in crate::walk) fn snapped(mut self) -> Self {
        for place in &mut self.places {
            place.region.at = place.region.at.tile().centre();
        }
        self
    }

    /// Each place's map and region, in order. The map is `None` if the place is not known.
    pub(in crate::walk) fn regions(
        &self,
        own_map: Entity,
    ) -> impl Iterator<Item = (Option<Entity>, Region)> + Clone {
        let map = move |place: &Place| place.is_known().then(|| place.map.unwrap_or(own_map));
        (self.places.iter()).map(move |place| (map(place), place.region))
    }

    /// The entity and the region of the place with this index.
    pub(in crate::walk) fn place(&self, index: usize) -> Option<(Option<Entity>, Region)> {
        (self.places.get(index)).map(|place| (place.entity, place.region))
    }

    /// The index of a place that a walker at `point` of `map` has reached.
    pub(in crate::walk) fn reached(
        &self,
        map: Entity,
        terrain: &Terrain,
        point: Point,
    ) -> Option<usize> {
        (self.regions(map)).position(|(on, region)| on == Some(map) && terrain.is_in(point, region))
    }

    pub(super) fn has_entity(&self) -> bool {
        self.places.iter().any(|place| place.entity.is_some())
    }

    /// Whether an entity of its has yet to be found or given up.
    pub(in crate::walk) fn is_pending(&self) -> bool {
        (self.places.iter()).any(|place| (1..Place::GONE).contains(&place.frames_missing))
    }

    pub(in crate::walk) fn is_gone(&self) -> bool {
        self.has_entity() && !self.places.iter().any(Place::is_known)
    }

    /// Catches up with its entities, and says whether any has moved or gone.
    pub(in crate::walk) fn track(&mut self, locator: &Locator) -> bool {
        let mut changed = false;
        for place in &mut self.places {
            let Some(entity) = place.entity else {
                continue;
            };
            let Some((map, at, footprint)) = locator.locate(entity) else {
                changed |= place.is_known();
                place.frames_missing = (place.frames_missing + 1).min(Place::GONE);
                continue;
            };
            let is_same = place.is_known()
                && (place.map, place.region.footprint) == (Some(map), footprint)
                && place.region.at.distance(at) <= SLACK;
            if !is_same {
                (place.map, place.region.at, place.region.footprint) = (Some(map), at, footprint);
                (place.frames_missing, changed) = (0, true);
            }
        }
        changed
    }

    /// Equal for goals that call for the same search.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.places, self.waits).hash(&mut hasher);
        hasher.finish()
    }
}
