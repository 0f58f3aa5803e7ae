//! Goals that are more than one point: next to a thing, within a range of it, or any of several.
//!
//! On a grid one A* finds the cheapest route into any of them. Off the grid each has a search, for the
//! shortest route to the thing itself, which is cut where it comes within range.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{Terrain, TerrainKind, on_grid::GridTerrain};
use crate::{
    nav::{
        Cost, Footprint, Moves, Point, Refusal, Tile, TileRect, Waypoint, collections::SparseTiles,
    },
    platform::task::{collect, for_each},
};

/// With more regions than this, the heuristic would take longer than it saves.
const MAX_IN_HEURISTIC: usize = 32;
/// Off the grid, how far apart a walker's edge and the middle of a thing next to it may be.
const BESIDE: f64 = 1.0;
/// A route that ends where walls touch stops less than this short.
const TOLERANCE: f64 = 1e-6;

/// How near to a thing is near enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Range {
    On,
    /// No more than one step away.
    Beside,
    /// No more than this many tiles between their nearest tiles, in a straight line or, on hexagons,
    /// in steps. Walls play no part.
    Within(f64),
}

/// The places that are in range of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Region {
    pub at: Point,
    pub footprint: Footprint,
    pub range: Range,
}

impl Hash for Region {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let range = match self.range {
            Range::On => f64::NAN,
            Range::Beside => f64::NEG_INFINITY,
            Range::Within(range) => range,
        };
        (
            [self.at.x, self.at.y, range].map(f64::to_bits),
            self.footprint,
        )
            .hash(hasher);
    }
}

impl Region {
    pub fn on(at: Point) -> Self {
        Self {
            at,
            footprint: Footprint::ONE,
            range: Range::On,
        }
    }

    /// The middle of the thing's tile that is nearest `point`, or a place between two such.
    pub fn nearest_point(self, point: Point) -> Point {
        let along =
            |value: f64, first: f64, tiles: u8| value.min(first + f64::from(tiles - 1)).max(first);
        Point::new(
            along(point.x, self.at.x, self.footprint.width()),
            along(point.y, self.at.y, self.footprint.height()),
        )
    }
}

impl Terrain {
    /// Whether a walker at `point` is in `region`.
    pub(crate) fn is_in(&self, point: Point, region: Region) -> bool {
        let away = || region.nearest_point(point).distance(point);
        match (&self.kind, region.range) {
            (TerrainKind::Grid(on_grid), _) => on_grid.is_in(point.tile(), region),
            (_, Range::On) => point.distance(region.at) < TOLERANCE,
            (TerrainKind::Floor(off_grid), Range::Beside) => {
                away() <= BESIDE + off_grid.bare.radius()
            }
            (_, Range::Within(range)) => away() <= range + TOLERANCE,
        }
    }

    /// The steps of a cheapest walk into any of `regions`, or as near to one as can be reached.
    ///
    /// # Errors
    /// As [`Self::plan`].
    pub(crate) async fn plan_into(
        &self,
        from: Point,
        regions: &[Region],
    ) -> Result<Vec<Waypoint>, Refusal> {
        if regions
            .iter()
            .any(|&region| self.is_in(from, region) && region.range != Range::On)
        {
            return Ok(Vec::new());
        }
        match (&self.kind, regions) {
            (_, [only]) if only.range == Range::On => self.plan_async(from, only.at).await,
            (TerrainKind::Grid(on_grid), _) => {
                match on_grid.plan_into(from.tile(), regions).await {
                    Ok(waypoints) => Ok(waypoints),
                    Err(to) => self.plan_async(from, to.ok_or(Refusal::NO_WAY)?).await,
                }
            }
            (TerrainKind::Floor(_), _) => self.plan_into_each(from, regions).await,
        }
    }

    /// How far a walker at `point` is from the nearest of `regions`: zero only if it is in one.
    pub(crate) fn shortfall(&self, point: Point, regions: &[Region]) -> Cost {
        let short_by = |&region: &Region| match self.is_in(point, region) {
            true => Cost::ZERO,
            false => Cost::ONE + Cost::from_f64(region.nearest_point(point).distance(point)),
        };
        (regions.iter().map(short_by).min()).unwrap_or(Cost(u64::MAX))
    }

    async fn plan_into_each(
        &self,
        from: Point,
        regions: &[Region],
    ) -> Result<Vec<Waypoint>, Refusal> {
        let mut best = None;
        for &region in regions {
            let Ok(mut steps) = self.plan_async(from, region.nearest_point(from)).await else {
                continue;
            };
            if let Some(last) = steps.iter().position(|step| self.is_in(step.to, region)) {
                steps.truncate(last + 1);
            }
            let end = steps.last().map_or(from, |last| last.to);
            let cost: Cost = steps.iter().map(|step| step.cost).sum();
            let rank = (self.shortfall(end, regions), cost);
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, steps));
            }
        }
        best.map(|(_, steps)| steps).ok_or(Refusal::NO_WAY)
    }

    /// No walk from `from` into `region` costs less.
    pub(crate) fn lower_bound(&self, from: Point, region: Region) -> Cost {
        let Some(on_grid) = self.on_grid() else {
            return Cost::ZERO;
        };
        let (grid, corners) = (on_grid.navigator.grid(), on_grid.corners_near(region));
        let (width, height) = (
            corners.min.x.abs_diff(corners.max.x),
            corners.min.y.abs_diff(corners.max.y),
        );
        let across = Cost::plain(width.saturating_add(height), 0).over(grid.least_cost());
        Cost((grid.estimate(from.tile(), region.at.tile()).0).saturating_sub(across.0))
    }
}

impl GridTerrain {
    fn area_of(&self, region: Region) -> TileRect {
        match self.navigator.grid().moves().is_hex() {
            true => region.at.tile().into(),
            false => region.footprint.at(region.at.tile()),
        }
    }

    fn is_in(&self, corner: Tile, region: Region) -> bool {
        let moves = self.navigator.grid().moves();
        let (own, its) = (self.footprint.at(corner)).nearest_tiles(self.area_of(region));
        let (x, y) = (own.x.abs_diff(its.x), own.y.abs_diff(its.y));
        match region.range {
            _ if !region.at.is_finite() => false,
            Range::On => corner == region.at.tile(),
            Range::Within(range) if moves.is_hex() => moves.distance(own, its).as_f64() <= range,
            Range::Within(_) if (x, y) == (0, 0) => true,
            Range::Within(range) => own.centre().distance(its.centre()) <= range,
            Range::Beside if (x, y) != (1, 1) || moves.is_hex() => {
                moves.distance(own, its) <= Cost::ONE
            }
            Range::Beside => {
                let passed = [Tile::new(own.x, its.y), Tile::new(its.x, own.y)];
                moves == Moves::CutCorners
                    || moves == Moves::EightWay && passed.into_iter().all(|at| self.is_passable(at))
            }
        }
    }

    /// Holds every corner from which the agent is in `region`.
    fn corners_near(&self, region: Region) -> TileRect {
        let margin = match region.range {
            Range::On => return region.at.tile().into(),
            Range::Beside => 1,
            Range::Within(range) => (range as i32).max(0),
        };
        (self.footprint).corners_over(self.area_of(region).grown(margin))
    }

    /// The steps, or else the point to plan for in the usual way: because the terrain has a search of
    /// its own, or because no region can be reached.
    async fn plan_into(
        &self,
        from: Tile,
        regions: &[Region],
    ) -> Result<Vec<Waypoint>, Option<Point>> {
        let (navigator, grid) = (&*self.navigator, self.navigator.grid());
        grid.index(from).ok_or(None)?;
        let is_reachable = navigator.reachable_from(from).await;
        // For each region that can be reached: its own tile, and how far from that any goal lies.
        let (mut goals, mut centres) = (SparseTiles::new(false), Vec::new());
        for &region in regions {
            let (centre, mut furthest) = (grid.bounds().clamp(region.at.tile()), None);
            let corners = self.corners_near(region).intersection(grid.bounds());
            for_each(corners.tiles(), 4096, |corner| {
                if is_reachable(corner) && self.is_in(corner, region) {
                    *goals.at_mut(corner) = true;
                    furthest = furthest.max(Some(grid.moves().distance(corner, centre)));
                }
            })
            .await;
            centres.extend(furthest.map(|far| (centre, far.over(grid.least_cost()))));
        }
        let guides = centres.get(..).filter(|all| all.len() <= MAX_IN_HEURISTIC);
        let heuristic = |tile| {
            let bounds = (guides.into_iter().flatten())
                .map(|&(centre, far)| grid.estimate(tile, centre).0.saturating_sub(far.0));
            Cost(bounds.min().unwrap_or(0))
        };
        if !centres.is_empty()
            && let Some(route) = navigator
                .route_to_any(from, |tile| *goals.at(tile), heuristic)
                .await
        {
            return match self.search().takes_any_tie() && !grid.has_passages() {
                true => Ok(collect(route.waypoints(grid), 4096).await),
                false => Err(Some(route.end().centre())),
            };
        }
        let mut nearest = None;
        for region in regions.iter().filter(|region| region.at.is_finite()) {
            let end = navigator
                .nearest_reachable_async(from, region.at.tile())
                .await;
            let short_by = end.centre().distance(region.at);
            if nearest.is_none_or(|(least, _)| short_by < least) {
                nearest = Some((short_by, region.at));
            }
        }
        Err(nearest.map(|(_, at)| at))
    }
}
