//! Keeps goals up to date with the entities that they lead to.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};

use super::{Agent, OrderKind};
use crate::walk::{map::Locator, planning::PathRequest};

/// A goal is left alone while it is being searched for. Otherwise a quick target could outrun every search.
pub(super) fn track_targets(
    mut agents: ParamSet<(
        Query<(Entity, &Agent), (Changed<Agent>, Allow<Disabled>)>,
        Query<(&mut Agent, &PathRequest), Allow<Disabled>>,
    )>,
    locator: Locator,
    mut followers: Local<EntityHashSet>,
) {
    agents.p0().iter().for_each(|(entity, agent)| {
        followers.extend(agent.has_entity_goal.then_some(entity));
    });
    let mut agents = agents.p1();
    followers.retain(|&entity| {
        let Ok((mut agent, request)) = agents.get_mut(entity) else {
            return false;
        };
        if request.is_searching() {
            return true;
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
        agent.has_entity_goal
    });
}
