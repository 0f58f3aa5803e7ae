//! Keeps goals up to date with the entities that they lead to.

use bevy::prelude::*;

use super::{Agent, OrderKind};
use crate::walk::{map::Locator, planning::PathRequest};

/// A goal is left alone while it is being searched for. Otherwise a quick target could outrun every search.
pub(super) fn track_targets(mut agents: Query<(&mut Agent, &PathRequest)>, locator: Locator) {
    for (mut agent, request) in &mut agents {
        if !agent.has_entity_goal || request.is_searching() {
            continue;
        }
        let agent = agent.bypass_change_detection();
        agent.has_entity_goal = false;
        for (index, order) in agent.orders.iter_mut().enumerate() {
            if let OrderKind::GoTo(goal) = &mut order.kind {
                agent.has_entity_goal |= goal.has_entity();
                if goal.track(&locator) {
                    order.fingerprint = goal.fingerprint();
                    agent.goal_moved |= index < agent.answered;
                }
            }
        }
    }
}
