//! Classes: each kind of member has its own grid, and all share one occupancy.

use super::{Crowd, MemberId, stages::StagePlanner};
use crate::nav::{FirstTables, Footprint, Grid, Navigator, Tile, TileRect};

/// A class's number, in the order that they were added.
pub type ClassId = usize;

/// The members of one profile and footprint.
pub(super) struct Class {
    /// The map as it was given. Its open tiles are those where a member's corner fits.
    pub ground: Grid,
    /// The map with members that cannot be moved as walls.
    pub navigator: Navigator,
    pub stage_planner: StagePlanner,
    pub footprint: Footprint,
}

impl Crowd {
    pub fn add_class(&mut self, grid: Grid, footprint: Footprint) -> ClassId {
        let class = self.classes.len();
        self.classes.push(Class {
            navigator: Navigator::new(grid.clone()),
            stage_planner: StagePlanner::default(),
            ground: grid,
            footprint,
        });
        for id in 0..self.members.len() {
            if self.members[id].is_wall {
                self.refresh(class, footprint.corners_over(self.area(id)));
            }
        }
        class
    }

    /// Offers a class the tables that were begun for its map so many seconds ago, by the game's clock.
    pub fn offer_tables(&mut self, class: ClassId, tables: FirstTables, seconds: f64) {
        let begun = self.ticks as i64 - (seconds / Self::TICK).round() as i64;
        self.classes[class].stage_planner.first_tables = Some((tables, begun));
    }

    /// Catches up with edits to a class's map.
    pub fn set_ground(&mut self, class: ClassId, grid: &Grid) {
        let old = std::mem::replace(&mut self.classes[class].ground, grid.clone());
        if old.links() != grid.links() || old.least_cost() != grid.least_cost() {
            (self.classes[class].navigator).set_links(grid.links().to_vec());
            self.flow_fields.forget_all();
        }
        for tile in grid.differences(&old) {
            self.refresh(class, tile.into());
        }
    }

    /// Makes it a wall to the others if it cannot be moved, and otherwise not.
    pub(super) fn update_wall(&mut self, id: MemberId) {
        let member = &mut self.members[id];
        let is_wall = member.speed == 0.0 || member.stands_firm && member.order.is_none();
        if std::mem::replace(&mut member.is_wall, is_wall) != is_wall {
            self.wall_lifted |= !is_wall;
            self.refresh_around(self.area(id));
        }
    }

    pub(super) fn refresh_around(&mut self, area: TileRect) {
        for class in 0..self.classes.len() {
            self.refresh(class, self.classes[class].footprint.corners_over(area));
        }
    }

    fn refresh(&mut self, class: ClassId, corners: TileRect) {
        for corner in corners.tiles() {
            let Class {
                ground,
                navigator,
                footprint,
                ..
            } = &mut self.classes[class];
            let mut others =
                (footprint.at(corner).tiles()).filter_map(|at| self.occupancy.occupant(at));
            let open = ground.is_open(corner) && !others.any(|id| self.members[id].is_wall);
            let (known, cost) = (navigator.grid(), ground.cost(corner));
            if (known.is_open(corner), known.cost(corner)) != (open, cost) {
                navigator.set_open(corner, open);
                navigator.set_cost(corner, cost);
                self.flow_fields.note_edit(class, corner);
                self.note_progress(self.now());
            }
        }
    }

    /// The map as a member finds it.
    #[inline]
    pub(super) fn grid(&self, id: MemberId) -> &Grid {
        self.classes[self.members[id].class].navigator.grid()
    }

    /// The tiles that a member would cover with its corner on `tile`.
    #[inline]
    pub(super) fn area_at(&self, id: MemberId, tile: Tile) -> TileRect {
        self.members[id].footprint.at(tile)
    }

    #[inline]
    pub(super) fn area(&self, id: MemberId) -> TileRect {
        self.area_at(id, self.tile(id))
    }
}
