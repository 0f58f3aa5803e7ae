//! The obstacles on a floor: unit squares, grown by the walker's radius.

use geo::{Coord, convex_hull::graham_hull};
use rstar::{AABB, Envelope, RTree, RTreeObject, SelectionFunction};

use super::{
    Floor,
    inset::{AXES, FINE, arc},
    openings::{Openings, Wedge},
    predicates::{Aabb, Segment, bounds, flush_to_zero, is_between, order, pair},
};
use crate::nav::Point;

/// One obstacle: a convex, anticlockwise ring.
#[derive(Debug, PartialEq)]
pub struct SquareObstacle {
    pub centre: Point,
    pub ring: Vec<Point>,
    pub bounds: Aabb,
}

impl SquareObstacle {
    /// `outline` gives each vertex as a corner of the unit square and the way out from there.
    fn new(centre: Point, outline: &[(Point, Point)]) -> Self {
        let vertices = outline.iter().map(|(corner, out)| {
            let (x, y) = (centre.x + corner.x + out.x, centre.y + corner.y + out.y);
            Coord::from(pair(flush_to_zero(Point::new(x, y))))
        });
        // Rounding can dent a very small arc, and everything below relies on there being no dents.
        let hull = graham_hull(&mut vertices.collect::<Vec<_>>(), false);
        let mut ring: Vec<Point> = hull.coords().map(|at| Point::new(at.x, at.y)).collect();
        ring.dedup();
        ring.pop();
        let bounds = bounds(&ring);
        Self {
            centre,
            ring,
            bounds,
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = Segment> + '_ {
        Segment::around(&self.ring)
    }

    /// The floor round each of its vertices, were there no other walls.
    pub fn corners(&self) -> impl Iterator<Item = Wedge> + '_ {
        let later = self.ring.iter().cycle().skip(2);
        self.sides().zip(later).map(|(side, &last)| Wedge {
            apex: side.to,
            first: side.from,
            last,
        })
    }

    /// The middles of its four straight sides.
    pub fn exits(&self) -> [Point; 4] {
        let ([left, top], [right, bottom]) = (self.bounds.lower(), self.bounds.upper());
        let [x, y] = self.bounds.center();
        [(x, top), (right, y), (x, bottom), (left, y)].map(|(x, y)| Point::new(x, y))
    }

    /// The floor round `point`, were there no other walls.
    pub fn openings(&self, point: Point) -> Openings {
        if self.sides().any(|side| side.side(point) < 0) {
            return Openings::Open;
        }
        let corner = self.corners().find(|corner| corner.apex == point);
        let flat = || {
            let side = (self.sides()).find(|side| is_between(side.from, side.to, point))?;
            Some(Wedge {
                apex: point,
                first: side.from,
                last: side.to,
            })
        };
        Openings::Between(corner.or_else(flat).into_iter().collect())
    }

    /// Roughly where `path` enters it, if `path` does more than touch it.
    pub fn entry(&self, path: Segment) -> Option<Point> {
        let reaches = |wanted| self.ring.iter().any(|&at| path.side(at) == wanted);
        let misses = |side: Segment| side.side(path.from) <= 0 && side.side(path.to) <= 0;
        if !reaches(1) || !reaches(-1) || self.sides().any(misses) {
            return None;
        }
        let way_in = self
            .sides()
            .find(|side| path.side(side.from) > 0 && path.side(side.to) <= 0);
        Some(way_in.map_or(path.from, |side| path.intersection(side)))
    }
}

impl RTreeObject for SquareObstacle {
    type Envelope = Aabb;

    fn envelope(&self) -> Aabb {
        self.bounds
    }
}

/// All the obstacles on a floor.
#[derive(Debug, Default)]
pub struct ObstacleSet(RTree<SquareObstacle>);

impl ObstacleSet {
    /// Neither the order of `centres` nor repeats make any difference.
    pub fn new(centres: &[Point], clearance: f64) -> Self {
        let is_near = |value: f64| value.abs() <= 4.0 * Floor::MAX_COORDINATE;
        let mut centres = centres.to_vec();
        centres.retain(|centre| is_near(centre.x) && is_near(centre.y));
        centres.sort_by(|&first, &second| order(first, second));
        centres.dedup();

        let mut outline = Vec::new();
        for Segment { from, to } in Segment::around(&AXES) {
            let corner = from.lerp(to, 0.5);
            let grown = |out: Point| (corner, Point::new(out.x * clearance, out.y * clearance));
            outline.extend(arc(from, to, FINE, Vec::new()).into_iter().map(grown));
        }
        outline.dedup();
        let squares = centres
            .iter()
            .map(|&centre| SquareObstacle::new(centre, &outline));
        Self(RTree::bulk_load(squares.collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &SquareObstacle> + Send {
        self.0.iter()
    }

    /// Those whose bounds meet `area`.
    pub fn near(&self, area: Aabb) -> impl Iterator<Item = &SquareObstacle> {
        self.0.locate_in_envelope_intersecting(area)
    }

    /// Those whose bounds hold `point`.
    pub fn at(&self, point: Point) -> impl Iterator<Item = &SquareObstacle> {
        self.near(AABB::from_point(pair(point)))
    }

    /// Those whose bounds `path` meets.
    pub fn along(&self, path: Segment) -> impl Iterator<Item = &SquareObstacle> {
        self.0.locate_with_selection_function(AlongSegment(path))
    }
}

struct AlongSegment(Segment);

impl SelectionFunction<SquareObstacle> for AlongSegment {
    fn should_unpack_parent(&self, area: &Aabb) -> bool {
        let Self(path) = self;
        let ([left, top], [right, bottom]) = (area.lower(), area.upper());
        // The two corners furthest from the line, one each way.
        let corners = if (path.to.x > path.from.x) == (path.to.y > path.from.y) {
            [Point::new(left, bottom), Point::new(right, top)]
        } else {
            [Point::new(left, top), Point::new(right, bottom)]
        };
        area.intersects(&path.bounds()) && path.side(corners[0]) * path.side(corners[1]) <= 0
    }

    fn should_unpack_leaf(&self, square: &SquareObstacle) -> bool {
        self.should_unpack_parent(&square.bounds)
    }
}
