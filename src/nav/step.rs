//! Steps: the smallest things that a walker does, and the plans made of them.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use super::{Cost, Direction, Grid, Link, Point, Tile};

/// One move, approved and committed as it begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "action")]
pub enum Step {
    /// Onto the next tile.
    Walk(Direction),
    /// Onto the next tile, shoving what stands there.
    Push(Direction),
    /// Nowhere, for one beat.
    Wait,
    /// Along a link, to this tile.
    Jump(Tile),
    /// At most half a tile along a straight leg, in any-angle and direct movement.
    Stride {
        /// Where the leg ends.
        aim: Point,
        /// Whether the leg begins with this stride.
        first: bool,
    },
}

/// A step with where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// The step.
    pub step: Step,
    /// Where the walker is after it.
    pub to: Point,
    /// What it costs, and so how long it takes.
    pub cost: Cost,
}

impl Waypoint {
    /// `step`, which ends at `to` and costs `cost`.
    pub fn new(step: Step, to: Point, cost: Cost) -> Self {
        Self { step, to, cost }
    }

    /// The step or the jump from one tile of `grid` to another, whichever is cheaper.
    pub(crate) fn of_hop(grid: &Grid, from: Tile, to: Tile) -> Self {
        let cost = grid.hop_cost(from, to).unwrap_or(Link::COST);
        let walk = grid.walk_to(from, to).filter(|walk| walk.1 == cost);
        let step = walk.map_or(Step::Jump(to), |(direction, _)| Step::Walk(direction));
        Self::new(step, to.centre(), cost)
    }

    /// A step from `from`, as far as it is carried, if `grid` allows it.
    pub(crate) fn of_walk(grid: &Grid, from: Tile, direction: Direction) -> Option<Self> {
        let (to, cost) = grid.walk(from, direction)?;
        Some(Self::new(Step::Walk(direction), to.centre(), cost))
    }
}

/// A straight stretch of a route, cut into equal strides. Every stride is measured from the same
/// origin, so rounding never builds up and a leg that was clear stays clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub origin: Point,
    pub aim: Point,
}

impl Leg {
    const MAX_STRIDE_LENGTH: f64 = 0.5;
    /// So that a leg across an absurdly large floor takes longer strides, not all memory.
    const MAX_STRIDES: f64 = 16_384.0;

    pub fn strides(self) -> u32 {
        (self.origin.distance(self.aim) / Self::MAX_STRIDE_LENGTH)
            .ceil()
            .min(Self::MAX_STRIDES) as u32
    }

    /// The stride with this index, if the leg has so many.
    pub fn stride(self, index: u32) -> Option<Waypoint> {
        let count = self.strides();
        let to = match count.checked_sub(index + 1)? {
            0 => self.aim,
            _ => self
                .origin
                .lerp(self.aim, f64::from(index + 1) / f64::from(count)),
        };
        let cost = Cost::from_f64(self.origin.distance(self.aim) / f64::from(count));
        Some(Waypoint::new(
            Step::Stride {
                aim: self.aim,
                first: index == 0,
            },
            to,
            cost,
        ))
    }

    pub fn waypoints(self) -> impl Iterator<Item = Waypoint> {
        (0..).map_while(move |index| self.stride(index))
    }

    /// The strides of the legs that join `corners`.
    pub fn waypoints_through(corners: &[Point]) -> impl Iterator<Item = Waypoint> + Send + '_ {
        (1..corners.len()).flat_map(|end| {
            let (origin, aim) = (corners[end - 1], corners[end]);
            Self { origin, aim }.waypoints()
        })
    }
}

/// Why an order or a step cannot be carried out, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    /// Something is in the way of a step.
    pub const BLOCKED: Self = Self(Cow::Borrowed("The way is blocked"));
    /// The goal cannot be reached, or come any nearer to.
    pub const NO_WAY: Self = Self(Cow::Borrowed("There is no way there"));

    /// The entity that an agent was sent to has been despawned, or is on no map.
    pub const GONE: Self = Self(Cow::Borrowed("It is gone"));

    /// A refusal for this reason.
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
