//! Kinds of ground, and what each kind of agent makes of them.

use serde::{Deserialize, Serialize};

use super::GroundCost;

/// A kind of ground, with what it costs an agent whose [`Profile`] does not say otherwise.
///
/// Your game numbers its own kinds. Costs are brought to within 0.1 and 1000; plain floor costs 1.
///
/// ```
/// use footfall::nav::Ground;
///
/// const ROAD: Ground = Ground::costing(0, 0.5);
/// const WATER: Ground = Ground::blocking(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "area type", alias = "terrain type")]
pub struct Ground {
    pub(crate) kind: GroundKind,
    pub(super) cost: Option<GroundCost>,
}

/// A game's own number, or one of the built-in kinds above those.
pub(crate) type GroundKind = u16;

impl Ground {
    /// Plain floor. A grid's open tiles are of this kind, each at its own cost, until given another.
    pub const FLOOR: Self = Self::of(256, Some(GroundCost::PLAIN));
    /// A wall. A grid's blocked tiles are of this kind until given another.
    pub const WALL: Self = Self::of(257, None);
    /// What lies outside a map.
    pub(crate) const VOID: Self = Self::of(258, None);

    /// Ground of the kind `kind`, which takes `cost` times as long to cross as plain floor.
    pub const fn costing(kind: u8, cost: f64) -> Self {
        Self::of(kind as GroundKind, Some(GroundCost::clamped(cost)))
    }

    /// Ground of the kind `kind`, which blocks.
    pub const fn blocking(kind: u8) -> Self {
        Self::of(kind as GroundKind, None)
    }

    pub(super) const fn of(kind: GroundKind, cost: Option<GroundCost>) -> Self {
        Self { kind, cost }
    }

    /// What it costs by default; `None` if it blocks.
    pub fn cost(self) -> Option<f64> {
        self.cost.map(GroundCost::as_f64)
    }
}

/// How one kind of agent walks. Agents with equal profiles and footprints share their tables.
///
/// ```
/// use footfall::nav::{Ground, Profile};
///
/// const WATER: Ground = Ground::blocking(1);
/// let bat = Profile::default().with_cost(WATER, 1.0);
/// let swimmer = Profile::only(WATER, 1.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(alias = "agent type", alias = "query filter")]
pub struct Profile {
    /// Sorted by kind. `None` blocks.
    costs: Vec<(GroundKind, Option<GroundCost>)>,
    /// Whether every kind that is not in `costs` blocks.
    is_exclusive: bool,
    radius: Option<f64>,
    search: Option<String>,
}

impl Profile {
    /// One that keeps to `ground`, and to any other that it is given a cost for.
    pub fn only(ground: Ground, cost: f64) -> Self {
        Self {
            is_exclusive: true,
            ..Self::default().with_cost(ground, cost)
        }
    }

    /// Crosses this kind of ground at `cost`, and passes over obstacles that are made of it.
    #[must_use]
    pub fn with_cost(self, ground: Ground, cost: f64) -> Self {
        self.with(ground.kind, Some(GroundCost::clamped(cost)))
    }

    /// Never steps on this kind of ground.
    #[must_use]
    pub fn blocked_by(self, ground: Ground) -> Self {
        self.with(ground.kind, None)
    }

    /// In any-angle and direct walking, keeps this far from walls, in place of the floor's own radius.
    #[must_use]
    pub fn with_radius(mut self, radius: f64) -> Self {
        self.radius = Some(if radius.is_nan() { -1.0 } else { radius });
        self
    }

    /// On a grid, has a `WalkMap` find its routes by the search that has this name in the
    /// [`Registry`](crate::Registry).
    #[must_use]
    pub fn with_search(mut self, name: impl Into<String>) -> Self {
        self.search = Some(name.into());
        self
    }

    fn with(mut self, kind: GroundKind, cost: Option<GroundCost>) -> Self {
        self.costs.retain(|entry| entry.0 != kind);
        self.costs.push((kind, cost));
        self.costs.sort_unstable();
        self
    }

    pub(super) fn radius(&self) -> Option<f64> {
        self.radius
    }

    pub(crate) fn search(&self) -> Option<&str> {
        self.search.as_deref()
    }

    fn entry(&self, kind: GroundKind) -> Option<Option<GroundCost>> {
        (self.costs.iter().find(|entry| entry.0 == kind)).map(|entry| entry.1)
    }

    /// `None` if `ground` blocks it.
    #[inline]
    pub(super) fn cost_of(&self, ground: Ground) -> Option<GroundCost> {
        (self.entry(ground.kind)).unwrap_or(ground.cost.filter(|_| !self.is_exclusive))
    }

    /// Whether an obstacle that is made of `kind` of ground, or of none, is in its way.
    pub(super) fn is_blocked_by_obstacle(&self, kind: Option<GroundKind>) -> bool {
        kind.and_then(|kind| self.entry(kind)?).is_none()
    }
}
