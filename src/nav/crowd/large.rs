//! Members that cover several tiles.
//!
//! A step of theirs enters several tiles at once, so it cannot be a link in a chain of pushes. It is
//! made as PIBT first had it: the member lends its priority to whoever is on each of those tiles, depth
//! first, and each of them steps aside in turn, out of the pusher's lane if it can.

use super::{
    Crowd, MemberId,
    guidance::Guidance,
    priority_inheritance::{PushFailure, PushRequest},
};
use crate::nav::{Refusal, Tile, TileRect};

/// How many large members may be moving one another at once.
const MAX_DEPTH: usize = 16;

/// How many tiles `area` must move to be out of `lane`.
pub(super) fn depth_in(area: TileRect, lane: TileRect) -> i32 {
    let across = (area.max.x - lane.min.x).min(lane.max.x - area.min.x);
    let down = (area.max.y - lane.min.y).min(lane.max.y - area.min.y);
    (across.min(down) + 1).max(0)
}

impl Crowd {
    /// The tiles that a large member passes over on its way to `to`, its own included.
    fn swept(&self, id: MemberId, to: Tile) -> TileRect {
        match self.tile(id).direction_to(to) {
            Some(_) => self.area(id).union(self.area_at(id, to)),
            None => self.area_at(id, to),
        }
    }

    /// Those of them that are not its own.
    pub(super) fn entered(
        &self,
        id: MemberId,
        to: Tile,
    ) -> impl Iterator<Item = Tile> + Clone + use<> {
        let own = self.area(id);
        (self.swept(id, to).tiles()).filter(move |&tile| !own.contains(tile))
    }

    /// Whether it could step to `to` now, with nobody moved.
    pub(super) fn is_free_for_large(&self, id: MemberId, to: Tile) -> bool {
        let is_empty = |tile| self.occupancy.occupant(tile).is_none() && !self.is_reserved(tile);
        self.entered(id, to).all(is_empty) && !self.cuts_across(id, to)
    }

    /// Whether a diagonal step would pass a tile that someone is still leaving.
    fn cuts_across(&self, id: MemberId, to: Tile) -> bool {
        let (landing, records) = (self.area_at(id, to), &self.occupancy.records);
        (self.entered(id, to))
            .any(|at| !landing.contains(at) && records.at(at).vacated[1] > self.now())
    }

    /// A large member's turn, while it has an order.
    pub(super) fn advance_large(&mut self, id: MemberId, guidance: Guidance) {
        let in_arrival_area = guidance.cost < guidance.arrival_cost;
        let (mut beside_group, mut no_room) = (false, !guidance.stale);
        for to in self.candidate_tiles(id, guidance) {
            let taken_by_group =
                (self.entered(id, to)).any(|at| self.is_group_at_rest(at, guidance));
            beside_group |= taken_by_group;
            if taken_by_group && in_arrival_area {
                continue;
            }
            match self.step_large(PushRequest::new(id, guidance), to) {
                Ok(()) if self.tile(id) == to || !self.has_stalled(id) => return,
                Ok(()) => no_room = false,
                Err(failure) => no_room &= failure == PushFailure::NoRoom,
            }
        }
        if beside_group && (in_arrival_area || no_room) {
            self.arrive(id);
        } else if self.has_stalled(id) {
            self.give_up(id);
        } else if no_room && self.is_hemmed_in(id, guidance) {
            self.refuse(id, Refusal::BLOCKED);
        }
    }

    /// Whether it has a way to go, and someone is in it.
    fn is_hemmed_in(&self, id: MemberId, guidance: Guidance) -> bool {
        let is_taken = |tile| self.occupancy.occupant(tile).is_some();
        let ways = self.candidate_tiles(id, guidance);
        ways.first()
            .is_some_and(|&to| self.entered(id, to).any(is_taken))
    }

    /// Clears the tiles for the pusher's step to `to`, and takes it once they are empty.
    fn step_large(&mut self, push: PushRequest, to: Tile) -> Result<(), PushFailure> {
        let (id, entered) = (push.by, self.entered(push.by, to));
        if entered.clone().any(|tile| self.is_kept_clear(tile)) {
            return Err(PushFailure::NoRoom);
        }
        let may_take = |tile| {
            let gives_way =
                |other: MemberId| !self.members[other].is_wall && self.gives_way(other, push);
            !self.is_reserved(tile) && self.occupancy.occupant(tile).is_none_or(gives_way)
        };
        if !entered.clone().all(may_take) {
            return Err(PushFailure::Outranked);
        }
        let (from, swept) = (self.tile(id), self.swept(id, to));
        let mut others =
            Vec::from_iter(entered.clone().filter_map(|at| self.occupancy.occupant(at)));
        others.sort_unstable();
        others.dedup();
        for other in others {
            // It may have moved already, in a chain with another.
            if entered
                .clone()
                .any(|at| self.occupancy.occupant(at) == Some(other))
            {
                self.step_aside(self.passed_on(push, other), swept, [from, to])?;
            }
        }
        if self.is_ready(id) && self.is_free_for_large(id, to) {
            self.commit(id, to, push.lane.is_some());
        }
        swept.tiles().for_each(|tile| self.reserve(tile));
        Ok(())
    }

    /// Has the pusher take a step towards leaving `wanted`, which someone is moving into by `step`.
    fn step_aside(
        &mut self,
        mut push: PushRequest,
        wanted: TileRect,
        [from, to]: [Tile; 2],
    ) -> Result<(), PushFailure> {
        if self.push_work <= 0 || self.kept_clear.len() >= MAX_DEPTH {
            return Err(PushFailure::Outranked);
        }
        self.push_work -= 1;
        let footprint = self.members[push.by].footprint;
        let reach = 4 * i32::from(footprint.width().max(footprint.height()));
        let ahead = |tile: Tile| {
            let (x, y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
            Tile::new(tile.x + x * reach, tile.y + y * reach)
        };
        let (min, max) = (ahead(wanted.min), ahead(wanted.max));
        push.lane = Some(wanted.union(TileRect { min, max }));
        self.kept_clear.push(wanted);
        let moved = self.step_anywhere(push, wanted);
        self.kept_clear.pop();
        moved
    }

    /// Moves the pusher by one step that takes it further out of its lane or out of `wanted`.
    pub(super) fn step_anywhere(
        &mut self,
        push: PushRequest,
        wanted: TileRect,
    ) -> Result<(), PushFailure> {
        let (id, from) = (push.by, self.tile(push.by));
        if !self.members[id].is_large() {
            let chain = self.find_any_push_chain(push);
            let chain =
                chain.map_err(|failure| self.push_large(push, failure, from.into(), from))?;
            self.move_chain(&chain);
            return Ok(());
        }
        let rank = |tile| {
            let area = self.area_at(id, tile);
            let depth = push.lane.map_or(0, |lane| depth_in(area, lane));
            (depth, area.intersection(wanted).tiles().count())
        };
        let (here, steps) = (rank(from), self.grid(id).steps(from));
        let mut ways: Vec<_> = (steps.filter(|&(to, _)| from.direction_to(to).is_some()))
            .map(|(to, cost)| (rank(to), !self.is_free_for_large(id, to), cost, to))
            .filter(|&(there, ..)| there.0 < here.0 || there.1 < here.1)
            .collect();
        ways.sort_unstable();
        let mut failure = PushFailure::NoRoom;
        for (.., to) in ways {
            match self.step_large(push, to) {
                Ok(()) => return Ok(()),
                Err(other) => failure = failure.max(other),
            }
        }
        Err(failure)
    }

    /// If a chain of pushes failed at a large member, has that one step aside, though not into `own`
    /// or onto `beside`. Says how the push stands then.
    pub(super) fn push_large(
        &mut self,
        push: PushRequest,
        failure: PushFailure,
        own: TileRect,
        beside: Tile,
    ) -> PushFailure {
        let PushFailure::Large(from, to) = failure else {
            return failure;
        };
        let Some(large) = self.occupancy.occupant(to) else {
            return PushFailure::Outranked;
        };
        // One that is itself pushing is not pushed back.
        if self
            .area(large)
            .tiles()
            .all(|tile| self.is_kept_clear(tile))
        {
            return PushFailure::NoRoom;
        }
        self.kept_clear.extend([own, beside.into()]);
        let moved = self.step_aside(self.passed_on(push, large), to.into(), [from, to]);
        self.kept_clear.truncate(self.kept_clear.len() - 2);
        moved.err().unwrap_or(PushFailure::Outranked)
    }
}
