//! Ground, obstacles and a way of walking: everything that turns a click into steps.

mod editing;
mod off_grid;
mod on_grid;
mod region;
mod saved;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use region::{Range, Region};
pub(crate) use saved::SavedTerrain;
use serde::{Deserialize, Serialize};

use self::{off_grid::FloorTerrain, on_grid::GridTerrain};
use super::{
    Cost, Direction, Floor, Footprint, Grid, GridSearch, Ground, Link, Navigator, Point, Profile,
    Reach, Refusal, Step, Tile, Waypoint,
};
use crate::platform::task::block_on;

/// How near a walker off the grid must come to a thing to touch it.
pub(crate) const TOUCH_DISTANCE: f64 = 0.5;

/// Answers "walk there" for every way of walking. A clone is cheap, and can go to another thread.
///
/// It is as one kind of agent finds it: at first, one that covers a tile and has the default
/// [`Profile`]. [`Self::for_agent`] gives it as another does.
#[derive(Clone, Debug)]
pub struct Terrain {
    kind: TerrainKind,
    links: Vec<Jump>,
    exact_goal: bool,
}

#[derive(Clone, Debug)]
enum TerrainKind {
    Grid(GridTerrain),
    Floor(FloorTerrain),
}

/// A [`Link`] between any two points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Jump {
    pub from: Point,
    pub to: Point,
    pub cost: Cost,
}

impl Jump {
    pub fn plain((from, to): (Point, Point)) -> Self {
        let cost = Link::COST;
        Self { from, to, cost }
    }

    pub fn waypoint(self) -> Waypoint {
        Waypoint::new(Step::Jump(self.to.tile()), self.to, self.cost)
    }

    fn link(self) -> Link {
        Link::new(self.from.tile(), self.to.tile()).with_cost(self.cost.as_f64())
    }
}

impl Terrain {
    /// Walking from tile to tile.
    pub fn grid(grid: Grid) -> Self {
        let links = grid.links().iter().map(|link| Jump {
            from: link.from.centre(),
            to: link.to.centre(),
            cost: link.cost(),
        });
        Self {
            links: links.collect(),
            kind: TerrainKind::Grid(GridTerrain::new(grid)),
            exact_goal: false,
        }
    }

    /// Walking by true shortest routes.
    pub fn any_angle(floor: Floor) -> Self {
        Self::off_grid(floor, false)
    }

    /// Walking straight at the goal, as far as the first wall.
    pub fn direct(floor: Floor) -> Self {
        Self::off_grid(floor, true)
    }

    fn off_grid(floor: Floor, direct: bool) -> Self {
        Self {
            kind: TerrainKind::Floor(FloorTerrain::new(floor, direct)),
            links: Vec::new(),
            exact_goal: false,
        }
    }

    /// On a grid, refuses a goal whose route would turn more often than this.
    #[must_use]
    pub fn with_max_turns(mut self, max_turns: Option<u32>) -> Self {
        if let TerrainKind::Grid(on_grid) = &mut self.kind {
            on_grid.max_turns = max_turns;
        }
        self
    }

    /// On a grid, always picks the cheapest route with the fewest turns, by the one rule in
    /// `docs/objects.md`, rather than whichever cheapest route is quickest to find.
    #[must_use]
    pub(crate) fn with_fewest_turns(mut self, fewest_turns: bool) -> Self {
        if let TerrainKind::Grid(on_grid) = &mut self.kind {
            on_grid.ties_matter = fewest_turns;
        }
        self
    }

    /// On a grid, finds routes by `search` whatever else it has been told.
    #[must_use]
    pub(crate) fn with_search(mut self, search: GridSearch) -> Self {
        if let TerrainKind::Grid(on_grid) = &mut self.kind {
            on_grid.chosen_search.0 = Some(search);
        }
        self
    }

    /// Refuses a goal that cannot be reached, rather than walking as near as possible.
    #[must_use]
    pub(crate) fn with_exact_goal(mut self, exact_goal: bool) -> Self {
        self.exact_goal = exact_goal;
        self
    }

    /// The same ground, obstacles and links, as an agent with this profile and footprint finds them.
    /// It reads the whole map.
    ///
    /// ```
    /// use footfall::nav::{Footprint, Grid, Ground, Moves, Profile, Terrain, Tile};
    ///
    /// let mut terrain = Terrain::grid(Grid::new(9, 3, Moves::FourWay));
    /// terrain.set_ground(Tile::new(4, 1), Ground::WALL);
    /// let ogre = terrain.for_agent(&Profile::default(), Footprint::square(2))?;
    /// let steps = ogre.plan(Tile::new(0, 0).centre(), Tile::new(7, 0).centre())?;
    /// assert_eq!(steps.last().unwrap().to.tile(), Tile::new(2, 0));
    /// # Ok::<(), footfall::nav::Refusal>(())
    /// ```
    ///
    /// # Errors
    /// If a floor cannot be made for the profile's radius.
    pub fn for_agent(&self, profile: &Profile, footprint: Footprint) -> Result<Self, Refusal> {
        let kind = match &self.kind {
            TerrainKind::Grid(on_grid) => TerrainKind::Grid(on_grid.for_agent(profile, footprint)),
            TerrainKind::Floor(off_grid) => TerrainKind::Floor(
                (off_grid.for_agent(profile))
                    .map_err(|error| Refusal::new(format!("It has no floor: {error}")))?,
            ),
        };
        Ok(Self {
            kind,
            ..self.clone()
        })
    }

    fn on_grid(&self) -> Option<&GridTerrain> {
        match &self.kind {
            TerrainKind::Grid(on_grid) => Some(on_grid),
            TerrainKind::Floor(_) => None,
        }
    }

    /// The grid with its obstacles, unless walking is any-angle or direct. Its open tiles are those
    /// where the agent fits.
    pub fn as_grid(&self) -> Option<&Grid> {
        self.navigator().map(|navigator| navigator.grid())
    }

    /// The floor with its obstacles, if walking is any-angle or direct.
    pub fn as_floor(&self) -> Option<&Floor> {
        match &self.kind {
            TerrainKind::Grid(_) => None,
            TerrainKind::Floor(off_grid) => Some(&off_grid.floor),
        }
    }

    /// The ground at `tile`, obstacles aside, if this is a grid and has that tile.
    pub fn ground(&self, tile: Tile) -> Option<Ground> {
        Some(self.on_grid()?.ground(tile)).filter(|&ground| ground != Ground::VOID)
    }

    /// The tiles that the agent covers.
    pub(crate) fn footprint(&self) -> Footprint {
        (self.on_grid()).map_or(Footprint::ONE, |on_grid| on_grid.footprint)
    }

    /// `footprint`, if things can cover several tiles here.
    pub(crate) fn usable(&self, footprint: Footprint) -> Footprint {
        match self.as_grid() {
            Some(grid) if grid.moves().is_hex() => Footprint::ONE,
            _ => footprint,
        }
    }

    pub(crate) fn links(&self) -> &[Jump] {
        &self.links
    }

    /// How routes are found, unless walking is any-angle or direct.
    pub(crate) fn grid_search(&self) -> Option<GridSearch> {
        self.on_grid().map(GridTerrain::search)
    }

    pub(crate) fn navigator(&self) -> Option<&Arc<Navigator>> {
        self.on_grid().map(|on_grid| &on_grid.navigator)
    }

    /// The navigator, where routes come from it and so gain by its being prepared.
    pub(crate) fn fast_navigator(&mut self) -> Option<&mut Arc<Navigator>> {
        match &mut self.kind {
            TerrainKind::Grid(on_grid) if on_grid.search().uses_tables() => {
                Some(&mut on_grid.navigator)
            }
            _ => None,
        }
    }

    /// Every tile that can be walked to from `from` for no more than `budget`, unless walking is
    /// any-angle or direct.
    pub fn reach(&self, from: Tile, budget: f64) -> Option<Reach> {
        let (grid, max_turns) = (self.as_grid()?, self.on_grid()?.max_turns);
        Some(Reach::new(grid, from, budget, max_turns))
    }

    /// The steps of a walk from `from` to `to`, or as near to it as can be reached. There are none
    /// if the walker is there already. A goal that a walker can only slide across is slid across.
    ///
    /// # Errors
    /// When the walker can get no nearer, or the goal is past the turn limit.
    #[doc(alias = "find_path")]
    pub fn plan(&self, from: Point, to: Point) -> Result<Vec<Waypoint>, Refusal> {
        block_on(self.plan_async(from, to))
    }

    pub(crate) async fn plan_async(
        &self,
        from: Point,
        to: Point,
    ) -> Result<Vec<Waypoint>, Refusal> {
        if !to.is_finite() {
            return Err(Refusal::NO_WAY);
        }
        let waypoints = match &self.kind {
            TerrainKind::Grid(on_grid) => {
                if let Some(waypoints) = on_grid.plan_by_passages(from.tile(), to.tile()).await {
                    return Ok(waypoints);
                }
                on_grid
                    .plan(from.tile(), to.tile(), self.exact_goal)
                    .await?
            }
            TerrainKind::Floor(off_grid) => off_grid
                .plan(from, to, &self.links)
                .await
                .ok_or(Refusal::NO_WAY)?,
        };
        let end = waypoints.last().map_or(from, |last| last.to);
        if !self.same_place(end, to) && (waypoints.is_empty() || self.exact_goal) {
            return Err(Refusal::NO_WAY);
        }
        Ok(waypoints)
    }

    /// Whether a walker at one point counts as being at the other.
    pub(crate) fn same_place(&self, first: Point, second: Point) -> bool {
        match self.kind {
            TerrainKind::Grid(_) => first.tile() == second.tile(),
            TerrainKind::Floor(_) => first == second,
        }
    }

    /// Whether the walker can stand at `point`.
    pub(crate) fn is_open(&self, point: Point) -> bool {
        match &self.kind {
            TerrainKind::Grid(on_grid) => on_grid.navigator.grid().is_open(point.tile()),
            TerrainKind::Floor(off_grid) => off_grid.floor.contains(point),
        }
    }

    /// One step in `direction`, as a key makes it.
    ///
    /// # Errors
    /// When it is blocked.
    pub(crate) fn key_step(
        &self,
        from: Point,
        direction: Direction,
    ) -> Result<Vec<Waypoint>, Refusal> {
        let waypoints: Vec<Waypoint> = match &self.kind {
            TerrainKind::Grid(on_grid) => {
                let grid = on_grid.navigator.grid();
                Vec::from_iter(Waypoint::of_walk(grid, from.tile(), direction))
            }
            TerrainKind::Floor(off_grid) => {
                let (x, y) = direction.offset();
                let toward = Point::new(
                    from.x + f64::from(x) * TOUCH_DISTANCE,
                    from.y + f64::from(y) * TOUCH_DISTANCE,
                );
                off_grid
                    .bare
                    .settle(from)
                    .map(|origin| off_grid.slide(origin, toward))
                    .unwrap_or_default()
            }
        };
        if waypoints.is_empty() {
            Err(Refusal::BLOCKED)
        } else {
            Ok(waypoints)
        }
    }

    /// Whether nothing is in the way of taking `waypoint` from `from`. A push is left to whoever approves steps.
    pub(crate) fn allows(&self, from: Point, waypoint: &Waypoint) -> bool {
        match (&self.kind, waypoint.step) {
            (_, Step::Wait | Step::Push(_)) => true,
            (TerrainKind::Grid(on_grid), _) => on_grid
                .navigator
                .grid()
                .hop_cost(from.tile(), waypoint.to.tile())
                .is_some(),
            (TerrainKind::Floor(off_grid), Step::Stride { aim, first }) => {
                // Only a leg's own ends are exact. What comes to block it later is caught by planning again.
                !first
                    || off_grid
                        .bare
                        .settle(from)
                        .is_some_and(|origin| off_grid.floor.is_clear(origin, aim))
            }
            (TerrainKind::Floor(off_grid), _) => off_grid.floor.contains(waypoint.to),
        }
    }

    /// Whether nothing is in the way of `waypoints`, walked from `from`.
    pub(crate) fn allows_all(
        &self,
        mut from: Point,
        waypoints: impl IntoIterator<Item = Waypoint>,
    ) -> bool {
        (waypoints.into_iter())
            .all(|next| self.allows(std::mem::replace(&mut from, next.to), &next))
    }
}
