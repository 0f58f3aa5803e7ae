//! PIBT's priority inheritance: finding a chain of members that can each move up one tile, to free
//! the tile that another wants.
//!
//! Every member of the chain moves with the pusher's priority, so none may outrank it. PIBT finds
//! the chain depth-first, with backtracking. Here it is Dijkstra's search for the chain that
//! disturbs the others least.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Crowd, MemberId, guidance::Guidance, large::depth_in, member::Priority, occupancy::diagonal,
};
use crate::nav::{Cost, Tile, TileRect};

/// The cost of moving a member towards its goal, when it has none, and away from its goal.
const COST_ONWARD: u32 = 2;
const COST_ASIDE: u32 = 4;
const COST_BACK: u32 = 6;
/// Added for a member in mid-step, and for one that would only be in the way again.
const COST_MID_STEP: u32 = 3;
const COST_STILL_IN_THE_WAY: u32 = 5;

/// Who wants room.
#[derive(Clone, Copy)]
pub(super) struct PushRequest {
    pub by: MemberId,
    /// In place of its own priority, with whose that is.
    inherited: Option<(Priority, MemberId)>,
    guidance: Option<Guidance>,
    /// Tiles for the pusher to get out of, if it can.
    pub lane: Option<TileRect>,
    /// A tile to leave alone.
    pub avoid: Option<Tile>,
    /// Whether the chain may end on the tile that the pusher leaves.
    pub may_cycle: bool,
}

impl PushRequest {
    pub fn new(by: MemberId, guidance: Guidance) -> Self {
        Self {
            by,
            inherited: None,
            lane: None,
            guidance: Some(guidance),
            avoid: None,
            may_cycle: true,
        }
    }

    pub fn any_direction(by: MemberId, priority: Priority) -> Self {
        Self {
            by,
            inherited: Some((priority, by)),
            lane: None,
            guidance: None,
            avoid: None,
            may_cycle: false,
        }
    }
}

/// In order of hope: of several, the last is the one to act on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PushFailure {
    /// Every tile beyond is full.
    NoRoom,
    /// Others have the right of way, for now.
    Outranked,
    /// A large member would have to be moved off the second tile, by a step from the first.
    Large(Tile, Tile),
}

impl Crowd {
    /// The priority that a push is made with, and whose it is.
    fn rank(&self, push: PushRequest) -> (Priority, MemberId) {
        (push.inherited).unwrap_or_else(|| (self.members[push.by].priority(self.now()), push.by))
    }

    /// The push that `other` makes to get out of the way of `push`.
    pub(super) fn passed_on(&self, push: PushRequest, other: MemberId) -> PushRequest {
        PushRequest {
            inherited: Some(self.rank(push)),
            ..PushRequest::any_direction(other, Priority::Idle)
        }
    }

    pub(super) fn gives_way(&self, other: MemberId, push: PushRequest) -> bool {
        let (rank, member) = (self.rank(push), &self.members[other]);
        other == push.by
            || (member.priority(self.now()), other) > rank
                && (!member.stands_firm || self.members[rank.1].stands_firm)
    }

    pub(super) fn is_kept_clear(&self, tile: Tile) -> bool {
        self.kept_clear.iter().any(|area| area.contains(tile))
    }
    /// A chain of tiles for [`Self::move_chain`], from the pusher's through `to`. If there is none, the
    /// tiles that were found full are added to `jam`.
    pub(super) fn find_push_chain(
        &mut self,
        push: PushRequest,
        to: Tile,
        jam: &mut Vec<Tile>,
    ) -> Result<Vec<Tile>, PushFailure> {
        let (origin, now) = (self.tile(push.by), self.now());
        let may_take = |crowd: &Self, from: Tile, tile: Tile| {
            let gives_way = |other| crowd.gives_way(other, push);
            !crowd.is_reserved(tile)
                && !crowd.occupancy.would_cross(from, tile, now)
                && crowd.occupancy.occupant(tile).is_none_or(gives_way)
        };
        if !may_take(self, origin, to) {
            return Err(PushFailure::Outranked);
        }
        if self.occupancy.occupant(to).is_none() {
            return Ok(vec![origin, to]);
        }
        // A search that has begun is finished, so the first in priority never runs out of work.
        if self.push_work <= 0 {
            return Err(PushFailure::Outranked);
        }

        self.search += 1;
        let mut failure = PushFailure::NoRoom;
        let mut open = BinaryHeap::from([Reverse((0, to, origin))]);
        while let Some(Reverse((cost, tile, from))) = open.pop() {
            let record = self.occupancy.records.at_mut(tile);
            if record.seen.0 == self.search {
                continue;
            }
            record.seen = (self.search, from);
            let Some(occupant) = self.occupancy.occupant(tile).filter(|_| tile != origin) else {
                return Ok(self.chain(origin, tile));
            };
            self.push_work -= 1;
            if self.members[occupant].is_large() {
                if !matches!(failure, PushFailure::Large(..)) {
                    failure = PushFailure::Large(from, tile);
                }
                continue;
            }
            jam.push(tile);
            for (next, step) in self.grid(occupant).steps(tile) {
                let turns_back = next == origin && (tile == to || !push.may_cycle);
                if turns_back
                    || Some(next) == push.avoid
                    || self.is_kept_clear(next)
                    || self.occupancy.records.at(next).seen.0 == self.search
                    || self.crosses_search(tile, next)
                {
                    continue;
                }
                match self.push_cost(push, occupant, next, step) {
                    Some(more) if may_take(self, tile, next) => {
                        open.push(Reverse((cost + more, next, tile)));
                    }
                    Some(_) => failure = failure.max(PushFailure::Outranked),
                    None => {}
                }
            }
        }
        Err(failure)
    }

    /// The shortest chain that gets the pusher off its tile, whichever way.
    pub(super) fn find_any_push_chain(
        &mut self,
        push: PushRequest,
    ) -> Result<Vec<Tile>, PushFailure> {
        let from = self.tile(push.by);
        let depth = |to: Tile| push.lane.map_or(0, |lane| depth_in(to.into(), lane));
        let mut ways: Vec<(i32, bool, Cost, Tile)> = (self.grid(push.by).steps(from))
            .filter(|&(to, _)| Some(to) != push.avoid && from.direction_to(to).is_some())
            .filter(|&(to, _)| !self.is_kept_clear(to))
            .map(|(to, step)| (depth(to), self.occupancy.occupant(to).is_some(), step, to))
            .collect();
        ways.sort_unstable();
        let mut failure = PushFailure::NoRoom;
        for (.., to) in ways {
            match self.find_push_chain(push, to, &mut Vec::new()) {
                Ok(chain) => return Ok(chain),
                Err(other) => failure = failure.max(other),
            }
        }
        Err(failure)
    }

    fn chain(&self, origin: Tile, end: Tile) -> Vec<Tile> {
        let mut chain = vec![end];
        while chain.len() == 1 || chain[chain.len() - 1] != origin {
            chain.push(self.occupancy.records.at(chain[chain.len() - 1]).seen.1);
        }
        chain.reverse();
        chain
    }

    /// Whether the step would cut across one that may be earlier in the same chain.
    fn crosses_search(&self, from: Tile, to: Tile) -> bool {
        let (one, other) = (Tile::new(from.x, to.y), Tile::new(to.x, from.y));
        let leads = |from, to| self.occupancy.records.at(to).seen == (self.search, from);
        diagonal(from, to).is_some() && (leads(one, other) || leads(other, one))
    }

    /// The cost of pushing `moved` to `to`, or `None` if it will not go there.
    fn push_cost(&self, push: PushRequest, moved: MemberId, to: Tile, step: Cost) -> Option<u32> {
        let member = &self.members[moved];
        let nearer = |class, target: Tile| {
            let there = self.cost(class, target, to)?;
            let here = self.cost(class, target, member.tile);
            here.is_none_or(|here| there < here)
                .then_some(here == Some(there + step))
        };
        let busy = if self.is_ready(moved) {
            0
        } else {
            COST_MID_STEP
        };
        let is_travelling = member.priority(self.now()) != Priority::Idle;
        if is_travelling
            && let Some(best) = member
                .target()
                .and_then(|(target, _)| nearer(member.class, target))
        {
            return Some(COST_ONWARD + busy + u32::from(!best));
        }
        // A jump may have no way back, so nobody is made to take one.
        let way = member.tile.direction_to(to)?;
        let base = if is_travelling { COST_BACK } else { COST_ASIDE }
            + busy
            + u32::from(way.is_diagonal());
        match push.guidance {
            // A group makes room for its latecomers by filling its arrival area.
            Some(guidance) if self.has_arrived_member(member.tile, guidance) => {
                let there = self.cost_by(guidance, to)?;
                (there < guidance.arrival_cost).then_some(base)
            }
            Some(guidance) if nearer(guidance.class, guidance.target).is_some() => {
                Some(base + COST_STILL_IN_THE_WAY)
            }
            _ => Some(base),
        }
    }
}
