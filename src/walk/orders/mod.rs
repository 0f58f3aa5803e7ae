//! Agents and their orders, from when one is given until it ends.
//!
//! An order stays in its [`Agent`] all that time. Planning answers the orders in turn, each with a path
//! in the [`PathQueue`](super::PathQueue), and movement ends one as it comes to the end of its path.

mod agent;
mod agent_data;
mod goal;
mod tracking;

pub use agent::{Agent, Facing, OrderId, Player, Position};
pub(super) use agent::{Ending, Order, OrderKind};
pub(crate) use agent_data::{AgentData, AgentDataItem};
use bevy::prelude::*;
pub use goal::Goal;

use super::{OrderEnded, PathQueue, Used, WalkSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            tracking::track_targets.in_set(WalkSystems::TrackTargets),
            report_endings.in_set(WalkSystems::ReportEndings),
        ),
    );
}

fn report_endings(
    mut agents: Query<(Entity, &mut Agent, &PathQueue, &mut Facing), Changed<Agent>>,
    mut endings: MessageWriter<OrderEnded>,
    mut uses: MessageWriter<Used>,
) {
    agents
        .iter_mut()
        .for_each(|(entity, mut agent, queue, mut facing)| {
            for ending in std::mem::take(&mut agent.bypass_change_detection().ended) {
                if let Some(way) = ending.facing.filter(|_| queue.current().is_none()) {
                    facing.set_if_neq(Facing(way));
                }
                let used = ending.target.filter(|_| ending.uses);
                uses.write_batch(used.map(|thing| Used {
                    thing,
                    agent: entity,
                }));
                endings.write(OrderEnded {
                    agent: entity,
                    order: ending.order,
                    outcome: ending.outcome,
                    target: ending.target,
                });
            }
        });
}
