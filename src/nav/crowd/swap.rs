//! The swap operation, for dead ends where pushing cannot work (added to PIBT by Okumura, 2023).
//!
//! The member that wants to get in backs out instead, pulling the other after it, until they reach
//! a junction where they can pass.

use super::{
    Crowd, MemberId,
    guidance::Guidance,
    member::{Priority, Swap},
    priority_inheritance::{PushFailure, PushRequest},
};
use crate::nav::{Refusal, Tile};

/// For how many of the leader's steps its partner keeps still, so that it does not slip back in
/// first.
const YIELD_STEPS: f64 = 2.5;

impl Crowd {
    pub(super) fn begin_swap(&mut self, id: MemberId, partner: MemberId) {
        if !self.members[partner].is_large() && self.has_junction_behind(id, self.tile(partner)) {
            self.set_swap(
                id,
                Some(Swap {
                    partner,
                    partner_from: None,
                }),
            );
        } else {
            self.refuse(id, Refusal::BLOCKED);
        }
    }

    fn set_swap(&mut self, id: MemberId, swap: Option<Swap>) {
        if let Some(order) = &mut self.members[id].order {
            order.swap = swap;
        }
    }

    /// Whether the passage that leads away from `ahead` ever branches.
    fn has_junction_behind(&self, id: MemberId, mut ahead: Tile) -> bool {
        let mut tile = self.tile(id);
        for _ in 0..self.grid(id).area() {
            let ways = self.grid(id).steps(tile).map(|(to, _)| to);
            let mut ways = ways.filter(|&to| to != ahead);
            match (ways.next(), ways.next()) {
                (Some(only), None) => (tile, ahead) = (only, tile),
                (_, second) => return second.is_some(),
            }
        }
        false
    }

    pub(super) fn continue_swap(&mut self, id: MemberId, guidance: Guidance) {
        let member = &self.members[id];
        let Some(Swap {
            partner,
            partner_from,
        }) = member.order.as_ref().and_then(|order| order.swap)
        else {
            return;
        };
        let (here, there) = (member.tile, self.tile(partner));
        let outranked =
            (self.members[partner].priority(self.now()), partner) < (Priority::Swapping, id);
        if outranked
            || self.occupancy.occupant(there) != Some(partner)
            || self.grid(id).hop_cost(here, there).is_none()
        {
            return self.set_swap(id, None);
        }
        let until = self.now() + member.seconds_for(YIELD_STEPS);
        self.set_swap(partner, None);
        self.members[partner].yields_until = until;

        let mut push = PushRequest::new(id, guidance);
        push.avoid = partner_from;
        if let Ok(chain) = self.find_push_chain(push, there, &mut Vec::new()) {
            self.move_chain(&chain);
            if self.tile(id) != here {
                self.set_swap(id, None);
            }
            return;
        }
        if self.grid(partner).hop_cost(there, here).is_none() {
            return self.refuse(id, Refusal::BLOCKED);
        }
        if self.is_reserved(there) || self.occupancy.would_cross(there, here, self.now()) {
            return;
        }
        let mut retreat = PushRequest::any_direction(id, Priority::Swapping);
        retreat.avoid = Some(there);
        match self.find_any_push_chain(retreat) {
            Ok(chain) => self.back_out(id, partner, chain),
            Err(failure) => {
                if self.push_large(retreat, failure, here.into(), there) == PushFailure::NoRoom {
                    self.refuse(id, Refusal::BLOCKED);
                }
            }
        }
        self.reserve(there);
    }

    /// The two move together or not at all: with a gap between them, the leader would turn back.
    fn back_out(&mut self, id: MemberId, partner: MemberId, mut chain: Vec<Tile>) {
        let (here, there) = (self.tile(id), self.tile(partner));
        chain.insert(0, there);
        let beside = [Tile::new(here.x, there.y), Tile::new(there.x, here.y)];
        let crosses = |step: &[Tile]| {
            !beside.contains(&here) && beside.iter().all(|tile| step.contains(tile))
        };
        let mut movers = chain
            .iter()
            .filter_map(|&tile| self.occupancy.occupant(tile));
        if movers.all(|mover| self.is_ready(mover)) && !chain.windows(2).any(crosses) {
            self.move_chain(&chain);
            let partner_from = Some(there);
            self.set_swap(
                id,
                Some(Swap {
                    partner,
                    partner_from,
                }),
            );
            // It is the first of the chain, but did not go of its own will.
            let partner = &mut self.members[partner];
            partner.was_pushed = true;
            partner.displaced = partner.order.is_none() && partner.destination.is_some();
        } else {
            chain.into_iter().for_each(|tile| self.reserve(tile));
        }
    }
}
