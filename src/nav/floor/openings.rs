//! The directions that are open at one point, and the rule that nobody passes between walls that
//! touch.

use super::predicates::{same_ray, side};
use crate::nav::Point;

/// The open directions between two walls that meet: anticlockwise from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    pub apex: Point,
    pub first: Point,
    pub last: Point,
}

impl Wedge {
    /// Whether it is half a turn or more. A point has at most one such wedge, and shortest routes
    /// bend only there.
    pub fn is_reflex(&self) -> bool {
        side(self.apex, self.first, self.last) <= 0
    }

    /// Whether the way to `point` is in it, or along one of its walls.
    pub fn contains(&self, point: Point) -> bool {
        let after_first = side(self.apex, self.first, point) >= 0;
        let before_last = side(self.apex, self.last, point) <= 0;
        if self.is_reflex() {
            after_first || before_last
        } else {
            after_first && before_last
        }
    }

    /// The sides that its two walls are on, for someone who looks at the apex from `point`.
    #[inline(always)]
    pub fn sides_from(&self, point: Point) -> [i8; 2] {
        [
            side(point, self.apex, self.first),
            side(point, self.apex, self.last),
        ]
    }

    /// Whether the line from `point` is tangent to this reflex wedge: it touches the apex, and has
    /// both walls on one side. A shortest route meets a corner in no other way.
    #[inline]
    pub fn is_tangent_from(&self, point: Point) -> bool {
        let [first, last] = self.sides_from(point);
        first * last >= 0
    }

    /// Of the two fans of directions that are tangent to this reflex wedge, whether `point` is in
    /// the one that ends at `last`.
    #[inline]
    pub fn is_nearer_last(&self, point: Point) -> bool {
        side(self.apex, self.first, point) <= 0 && !same_ray(self.apex, self.first, point)
    }

    /// The directions that it shares with `other`, less any of no width.
    fn overlap(self, other: Self) -> impl Iterator<Item = Self> {
        let same = move |one, two| same_ray(self.apex, one, two);
        let cut = |wedge: Self, by: Self| {
            let begins = by.contains(wedge.first) && !same(wedge.first, by.last);
            let last = if wedge.contains(by.last) {
                by.last
            } else {
                wedge.last
            };
            begins.then_some(Self { last, ..wedge })
        };
        let second = cut(other, self).filter(|_| !same(self.first, other.first));
        cut(self, other).into_iter().chain(second)
    }
}

/// The directions in which a walker can leave a point.
///
/// A walker is only a position, so where walls touch nothing says which side it came from. Such a
/// point therefore belongs to its reflex wedge if it has one. If it has none, a walker that is put
/// there may leave by any side, but nobody may arrive.
#[derive(Clone, Debug)]
pub enum Openings {
    /// No wall touches the point.
    Open,
    /// The gaps between the walls that touch it. None at all off the floor.
    Between(Vec<Wedge>),
}

impl Openings {
    pub const NONE: Self = Self::Between(Vec::new());

    pub fn is_floor(&self) -> bool {
        !matches!(self, Self::Between(wedges) if wedges.is_empty())
    }

    /// Whether walls touch here with floor on more than one side.
    pub fn is_pinch_point(&self) -> bool {
        matches!(self, Self::Between(wedges) if wedges.len() > 1)
    }

    pub fn reflex(&self) -> Option<Wedge> {
        match self {
            Self::Open => None,
            Self::Between(wedges) => wedges.iter().copied().find(Wedge::is_reflex),
        }
    }

    /// Whether the way to `point` begins on the floor.
    pub fn faces(&self, point: Point) -> bool {
        match self {
            Self::Open => true,
            Self::Between(wedges) => wedges.iter().any(|wedge| wedge.contains(point)),
        }
    }

    pub fn lets_leave(&self, to: Point) -> bool {
        self.reflex()
            .map_or_else(|| self.faces(to), |reflex| reflex.contains(to))
    }

    pub fn lets_arrive(&self, from: Point) -> bool {
        self.reflex().map_or_else(
            || !self.is_pinch_point() && self.faces(from),
            |reflex| reflex.contains(from),
        )
    }

    pub fn lets_pass(&self, from: Point, to: Point) -> bool {
        self.lets_arrive(from) && self.lets_leave(to)
    }

    /// What is left once another wall stands here, which leaves only `other` open.
    pub fn intersect(self, other: Self) -> Self {
        match (self, other) {
            (Self::Open, openings) | (openings, Self::Open) => openings,
            (Self::Between(mine), Self::Between(theirs)) => Self::Between(
                mine.iter()
                    .flat_map(|wedge| theirs.iter().flat_map(|&other| wedge.overlap(other)))
                    .collect(),
            ),
        }
    }
}
