//! An agent with all its parts, and what keeps its orders and its paths in step.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Agent, Ending, Facing, Order, OrderKind, Position};
use crate::{
    nav::{Direction, Point, Refusal},
    walk::{
        OrderOutcome, PathQueue, Refused,
        map::TerrainId,
        movement::Motion,
        path_queue::PathEnd,
        planning::{PathRequest, PathValidity},
    },
};

/// An [`Agent`] with every component that it requires.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct AgentData {
    pub entity: Entity,
    pub agent: &'static mut Agent,
    pub queue: &'static mut PathQueue,
    pub position: &'static mut Position,
    pub(in crate::walk) facing: &'static mut Facing,
    pub(in crate::walk) terrain: &'static mut TerrainId,
    pub(in crate::walk) request: &'static mut PathRequest,
    pub(in crate::walk) validity: &'static mut PathValidity,
    pub(in crate::walk) motion: &'static mut Motion,
}

impl AgentDataItem<'_, '_> {
    /// Puts it at rest at `point`, with no orders and no arrival to report.
    pub(crate) fn reset_to(&mut self, point: Point) {
        self.agent.stop();
        (*self.queue, *self.motion) = default();
        self.position.0 = point;
    }

    /// Where its next order begins.
    pub(crate) fn origin(&self) -> Point {
        self.queue.destination().unwrap_or(self.position.0)
    }

    /// The order to answer next, unless it is not yet known where that begins or leads.
    pub(in crate::walk) fn next_order(&self) -> Option<&Order> {
        let order = self.agent.orders.get(self.agent.answered)?;
        let is_pending =
            self.agent.has_entity_goal && order.goal().is_some_and(|goal| goal.is_pending());
        (!is_pending && !self.queue.is_open_ended()).then_some(order)
    }

    /// Ends the order with this index, and gives the message that says why.
    pub(in crate::walk) fn refuse(
        &mut self,
        index: usize,
        point: Point,
        reason: Refusal,
    ) -> Refused {
        self.agent.end(index, OrderOutcome::Refused(reason.clone()));
        Refused {
            agent: self.entity,
            point,
            reason,
        }
    }

    /// How its first order ends, if the agent comes to `end` at `point`.
    pub(in crate::walk) fn ending(&self, end: PathEnd, point: Point) -> Option<Ending> {
        let order = self.agent.orders.front()?;
        let PathEnd::Reached(index) = end else {
            return Some(order.ending(OrderOutcome::Nearest));
        };
        let mut ending = order.ending(OrderOutcome::Reached(index));
        if let Some((goal, (entity, region))) = order
            .goal()
            .and_then(|goal| Some((goal, goal.place(index)?)))
        {
            (ending.target, ending.uses) = (entity, goal.uses);
            let thing = region.nearest_point(point);
            ending.facing =
                Direction::between(point, thing).filter(|_| thing.tile() != point.tile());
        }
        Some(ending)
    }

    /// Has its goals answered afresh. Exact steps make no sense from another place, so those that come
    /// after a goal are cancelled.
    pub(in crate::walk) fn replan(&mut self) {
        self.request.cancel_search();
        self.validity.stale = false;
        let kept = (self.queue.paths.iter().zip(&self.agent.orders))
            .take_while(|(path, order)| path.order == order.id && order.goal().is_none())
            .count();
        self.queue.paths.truncate(kept);
        self.queue.crowd_goal = None;
        for index in (kept..self.agent.answered).rev() {
            if self
                .agent
                .orders
                .get(index)
                .is_some_and(|order| order.goal().is_none())
            {
                self.agent.end(index, OrderOutcome::Cancelled);
            }
        }
        (self.agent.answered, self.agent.goal_moved) = (kept, false);
    }

    /// Leaves it with orders alone, as a crowd wants it.
    pub(in crate::walk) fn return_paths_to_orders(&mut self) {
        self.replan();
        let mut begun = self.queue.step.take().map(|step| step.waypoint);
        for (path, order) in self.queue.paths.drain(..).zip(&mut self.agent.orders) {
            order.kind = OrderKind::Steps(begun.take().into_iter().chain(path.waypoints).collect());
        }
        self.agent.answered = 0;
    }

    /// Whether something other than movement has set its [`Position`], or put it on another map.
    #[inline(always)]
    pub(in crate::walk) fn is_displaced(&self) -> bool {
        self.terrain.was_moved
            || (self.motion.placed).is_some_and(|placed| placed != self.position.0)
    }

    /// Whether [`Self::apply_interruptions`] has anything to do.
    #[inline(always)]
    pub(in crate::walk) fn is_interrupted(&self) -> bool {
        self.agent.interrupted || self.terrain.was_changed || self.is_displaced()
    }

    /// Catches up with a call of [`Agent::stop`], with being displaced, and with a new profile or footprint.
    pub(in crate::walk) fn apply_interruptions(&mut self) {
        if self.agent.interrupted {
            (self.agent.interrupted, self.agent.goal_moved) = (false, false);
            self.agent.answered = 0;
            self.queue.crowd_goal = None;
            self.queue.paths.clear();
        }
        let is_displaced = self.is_displaced();
        if is_displaced {
            (self.queue.step, self.motion.placed) = (None, None);
            self.queue.paths.clear();
        }
        if is_displaced || self.terrain.was_changed {
            (self.terrain.was_moved, self.terrain.was_changed) = (false, false);
            self.replan();
        }
    }
}
