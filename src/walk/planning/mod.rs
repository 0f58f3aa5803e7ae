//! Planning: answers each agent's orders by writing its [`PathQueue`](super::PathQueue).
//!
//! A click has usually been searched for already, by `picking::preview`, and its order carries that
//! route. The search itself is `nav::planner`; `docs/algorithms.md` says which runs on which map.

mod answers;
mod invalidation;
mod preprocessing;
mod queue;
mod request;
mod router;

use answers::PathWriter;
use bevy::prelude::*;
pub(super) use invalidation::{ChangeLog, PathValidity};
use queue::RequestQueue;
pub(super) use request::{PathRequest, PathSearch};
pub(super) use router::{Answer, Router};

use super::{AgentData, Player, StepHook, WalkSystems, crowd::CrowdMember};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        preprocessing::prepare_tables,
        invalidation::invalidate_urgent_paths,
        invalidation::record_changes,
        invalidation::invalidate_queued_paths,
        plan_routes,
        queue::serve_requests,
    );
    app.init_resource::<ChangeLog>()
        .init_resource::<RequestQueue>()
        .add_systems(Update, systems.chain().in_set(WalkSystems::PlanRoutes));
}

/// The agents that never wait behind others: each searches in a task of its own.
type Urgent = (Or<(With<Player>, With<StepHook>)>, Without<CrowdMember>);
/// The agents whose searches go through the [`RequestQueue`].
type Queued = (Without<Player>, Without<StepHook>, Without<CrowdMember>);

fn plan_routes(
    mut urgent: Query<AgentData, Urgent>,
    mut queued: Query<AgentData, Queued>,
    mut requests: ResMut<RequestQueue>,
    mut writer: PathWriter,
) {
    for mut agent in &mut urgent {
        while let Some(ends) = writer.answer_until_search(&mut agent)
            && let Some((answer, is_current)) = agent.search_alone(&writer.maps, ends)
        {
            let changes = writer.log.count();
            writer.write(&mut agent, answer, changes);
            // It must not wait for a way that opened during the search.
            agent.agent.goal_moved |= !is_current && agent.queue.is_open_ended();
        }
    }
    let mut planning = queued.iter_many_mut(std::mem::take(&mut requests.planning));
    while let Some(mut agent) = planning.fetch_next() {
        if let Some(ends) = writer.answer_until_search(&mut agent) {
            requests.enqueue(&mut agent, ends);
        }
    }
}
