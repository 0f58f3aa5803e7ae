//! Takes one agent through its steps.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{StepHook, StepRequest};
use crate::{
    nav::{Direction, Point, Refusal, Step, Waypoint},
    walk::{
        AgentData, Arrived, Entered, Facing, LinkTaken, OnMap, OrderOutcome, Refused,
        crowd::{CrowdMember, Crowds, Scheduled},
        map::{Maps, PlacedLink},
        orders::AgentDataItem,
        path_queue::{ActiveStep, PathEnd},
        planning::ChangeLog,
    },
};

#[derive(SystemParam)]
pub(super) struct Movers<'w, 's> {
    time: Res<'w, Time>,
    crowds: Res<'w, Crowds>,
    alone: Query<'w, 's, (AgentData, Option<&'static StepHook>), Without<CrowdMember>>,
    members: Query<'w, 's, (AgentData, &'static mut CrowdMember)>,
    mover: Mover<'w, 's>,
}

/// An agent that waits for its hook's verdict.
pub(super) struct PausedStep {
    pub hook: StepHook,
    pub request: StepRequest,
    stairs: Option<PlacedLink>,
    /// The cost that it may still walk in this frame.
    budget: f64,
}

impl Movers<'_, '_> {
    /// Returns those that paused, with the first last.
    pub fn advance_all(&mut self) -> Vec<PausedStep> {
        let (mut paused, seconds) = (Vec::new(), self.time.delta_secs_f64());
        self.alone.iter_mut().for_each(|(mut agent, hook)| {
            // One that was at rest sets out now, not a frame ago.
            let budget = match agent.queue.step {
                Some(_) => seconds * f64::from(agent.agent.speed().max(0.0)),
                None if agent.queue.paths.is_empty() && !agent.motion.under_way => return,
                None => 0.0,
            };
            if !agent.move_within_step(|step| step.walked + budget) {
                paused.extend(self.mover.advance(&mut agent, hook, budget));
            }
        });
        self.members.iter_mut().for_each(|(mut agent, mut member)| {
            let now = self.crowds.seconds(&member);
            if !(member.progress_within_step(now)).is_some_and(|part| {
                agent.move_within_step(|step| part * step.waypoint.cost.as_f64())
            }) {
                self.mover.follow_schedule(&mut agent, &mut member, now);
            }
        });
        paused.reverse();
        paused
    }

    /// Carries on with an agent whose hook has answered.
    pub fn resume(
        &mut self,
        paused: PausedStep,
        verdict: Result<Waypoint, Refusal>,
    ) -> Option<PausedStep> {
        let (mut agent, hook) = self.alone.get_mut(paused.request.agent).ok()?;
        self.mover
            .begin(&mut agent, (paused.request, paused.stairs), verdict);
        self.mover.advance(&mut agent, hook, paused.budget)
    }
}

impl AgentDataItem<'_, '_> {
    /// Puts it so far along its step if that leaves it in mid-step on its own map, as it does most
    /// agents in most frames.
    #[inline(always)]
    fn move_within_step(&mut self, walked: impl FnOnce(&ActiveStep) -> f64) -> bool {
        let Some(step) = self
            .queue
            .step
            .as_mut()
            .filter(|step| step.to_map.is_none())
        else {
            return false;
        };
        let walked = walked(step);
        let stays_within = walked < step.waypoint.cost.as_f64();
        if stays_within {
            step.walked = walked;
            let point = step.point();
            (self.position.0, self.motion.placed) = (point, Some(point));
        }
        stays_within
    }
}

#[derive(SystemParam)]
struct Mover<'w, 's> {
    /// Without one, agents only finish the steps that they are given.
    maps: Maps<'w, 's>,
    on_maps: Query<'w, 's, &'static mut OnMap>,
    log: Res<'w, ChangeLog>,
    entries: MessageWriter<'w, Entered>,
    links: MessageWriter<'w, LinkTaken>,
    arrivals: MessageWriter<'w, Arrived>,
    refusals: MessageWriter<'w, Refused>,
}

/// A step, with the stairs that it takes if it does.
type NextStep = (StepRequest, Option<PlacedLink>);

impl Mover<'_, '_> {
    /// Walks `budget` of cost, or as far as a step that `hook` must approve.
    #[inline(never)]
    fn advance(
        &mut self,
        agent: &mut AgentDataItem,
        hook: Option<&StepHook>,
        mut budget: f64,
    ) -> Option<PausedStep> {
        loop {
            if let Some(mut step) = agent.queue.step {
                step.walked += budget;
                budget = -step.remaining();
                if !self.show(agent, step) {
                    return None;
                }
                agent.motion.under_way = true;
            }
            let (mut request, stairs) = self.next_step(agent)?;
            let terrain = self
                .maps
                .terrain(*agent.terrain)
                .filter(|_| stairs.is_none());
            let allowed = match hook {
                Some(&hook) => {
                    let map = self.maps.map(agent.terrain.map).zip(terrain);
                    if !map
                        .is_some_and(|(map, terrain)| request.meets_external_obstacle(map, terrain))
                    {
                        let order = agent
                            .agent
                            .orders
                            .front()
                            .filter(|order| order.id == request.order);
                        request.order = order.map_or(request.order, |order| order.click);
                        return Some(PausedStep {
                            hook,
                            request,
                            stairs,
                            budget,
                        });
                    }
                    false
                }
                None => {
                    !matches!(request.waypoint.step, Step::Push(_))
                        && terrain
                            .is_none_or(|terrain| terrain.allows(request.from, &request.waypoint))
                }
            };
            let taken = allowed.then_some(request.waypoint).ok_or(Refusal::BLOCKED);
            self.begin(agent, (request, stairs), taken);
        }
    }

    /// Shows what its crowd has scheduled, up to `now`.
    #[inline(never)]
    fn follow_schedule(&mut self, agent: &mut AgentDataItem, member: &mut CrowdMember, now: f64) {
        while let Some(due) = member.next_due(now) {
            match due {
                Scheduled::Step(step) => {
                    if agent.queue.step.is_none() {
                        self.announce(agent, step, None);
                    }
                    if !self.show(agent, step) {
                        break;
                    }
                }
                Scheduled::Stairs(stairs) => {
                    let step = ActiveStep::new(agent.position.0, stairs.jump.waypoint());
                    self.commit(agent, step, Some(stairs));
                }
                Scheduled::Ending(ending) => agent.agent.ended.push(*ending),
                Scheduled::Arrival => self.arrive(agent),
            }
        }
    }

    /// Pops the next waypoint, ending the orders whose paths are over. An agent that has none, and no
    /// order either, arrives.
    fn next_step(&mut self, agent: &mut AgentDataItem) -> Option<NextStep> {
        if agent.agent.interrupted {
            agent.queue.paths.clear();
            agent.agent.answered = 0;
        }
        loop {
            if let Some(terrain) = self.maps.terrain(*agent.terrain)
                && (agent.validity).is_next_step_blocked(&agent.queue, terrain, &self.log)
            {
                agent.replan();
            }
            let (entity, from) = (agent.entity, agent.position.0);
            let Some(path) = agent.queue.paths.front_mut() else {
                if !agent.agent.is_planning() && agent.motion.under_way {
                    agent.motion.under_way = false;
                    self.arrive(agent);
                }
                return None;
            };
            let (order, end, holds) = (path.order, path.end, path.holds);
            let request = |waypoint| StepRequest {
                agent: entity,
                order,
                from,
                waypoint,
            };
            if let Some(waypoint) = path.waypoints.next() {
                return Some((request(waypoint), None));
            }
            match end {
                PathEnd::Partial => _ = agent.queue.paths.pop_front(),
                _ if holds => {
                    agent.motion.placed = Some(from);
                    if std::mem::take(&mut agent.motion.under_way) && end != PathEnd::Nearest {
                        self.arrive(agent);
                    }
                    return None;
                }
                _ if agent.agent.goal_moved => agent.replan(),
                PathEnd::Stairs(_) if agent.validity.stale => agent.replan(),
                PathEnd::Stairs(stairs) => {
                    return Some((request(stairs.jump.waypoint()), Some(stairs)));
                }
                PathEnd::Reached(_) | PathEnd::Nearest => {
                    agent.queue.paths.pop_front();
                    // Older orders are left only if the `PathQueue` was replaced from outside.
                    while agent.agent.answered > 0 && agent.agent.orders[0].id < order {
                        agent.agent.end(0, OrderOutcome::Cancelled);
                    }
                    let ending = agent.ending(end, from);
                    if let Some(ending) = ending.filter(|ending| ending.order == order) {
                        agent.agent.remove(0);
                        agent.agent.ended.push(ending);
                    }
                }
            }
        }
    }

    /// Commits the step as it was taken. If that is not as it was planned, the other orders are dropped.
    fn begin(
        &mut self,
        agent: &mut AgentDataItem,
        (request, stairs): NextStep,
        taken: Result<Waypoint, Refusal>,
    ) {
        let point = request.waypoint.to;
        let is_as_planned = taken.as_ref().is_ok_and(|taken| taken.to == point);
        match taken {
            Ok(waypoint) => {
                let step = ActiveStep::new(request.from, waypoint);
                self.commit(agent, step, stairs.filter(|_| is_as_planned));
            }
            Err(reason) => {
                // Its hook may have given it other orders.
                let index = if agent.agent.interrupted {
                    usize::MAX
                } else {
                    0
                };
                self.refusals.write(agent.refuse(index, point, reason));
            }
        }
        if !is_as_planned {
            agent.agent.stop();
        }
    }

    fn commit(
        &mut self,
        agent: &mut AgentDataItem,
        mut step: ActiveStep,
        stairs: Option<PlacedLink>,
    ) {
        if let Some(stairs) = stairs {
            step.to_map = Some(stairs.to_map);
            agent.replan();
        }
        agent.queue.step = Some(step);
        agent.motion.under_way = true;
        self.announce(agent, step, stairs);
    }

    /// Turns the agent to a step that begins, or says that it takes a link.
    #[inline]
    fn announce(
        &mut self,
        agent: &mut AgentDataItem,
        step: ActiveStep,
        stairs: Option<PlacedLink>,
    ) {
        let (from, to) = (step.from, step.waypoint.to);
        let way = match step.waypoint.step {
            Step::Walk(way) | Step::Push(way) => Some(way),
            Step::Stride { aim, .. } => Direction::between(from, aim),
            Step::Wait => None,
            Step::Jump(_) => {
                let within = || {
                    self.maps
                        .map(agent.terrain.map)?
                        .link_between(from.tile(), to.tile())
                };
                self.links.write(LinkTaken {
                    agent: agent.entity,
                    link: stairs.map(|stairs| stairs.entity).or_else(within),
                    from,
                    to,
                    seconds: step.waypoint.cost.as_f64() as f32 / agent.agent.speed(),
                });
                None
            }
        };
        if let Some(way) = way {
            agent.facing.set_if_neq(Facing(way));
        }
    }

    /// Puts the agent as far along `step` as has been walked, and says whether that is the end of it.
    #[inline]
    fn show(&mut self, agent: &mut AgentDataItem, step: ActiveStep) -> bool {
        let finished = step.remaining() <= 0.0;
        let point: Point = if finished {
            step.waypoint.to
        } else {
            step.point()
        };
        (agent.position.0, agent.motion.placed) = (point, Some(point));
        agent.queue.step = (!finished).then_some(step);
        if let Some(map) = step.to_map.filter(|_| step.progress() >= 0.5)
            && let Ok(mut on_map) = self.on_maps.get_mut(agent.entity)
            && on_map.set_if_neq(OnMap(map))
        {
            // It is found its terrain there before it next plans.
            agent.terrain.map = None;
        }
        if finished && (step.from.tile() != point.tile() || step.to_map.is_some()) {
            self.entries.write(Entered {
                agent: agent.entity,
                tile: point.tile(),
            });
        }
        finished
    }

    /// One that has caught up with what it follows turns to it.
    fn arrive(&mut self, agent: &mut AgentDataItem) {
        let point = agent.position.0;
        let held = agent
            .queue
            .paths
            .front()
            .and_then(|path| agent.ending(path.end, point));
        if let Some(way) = held.and_then(|ending| ending.facing) {
            agent.facing.set_if_neq(Facing(way));
        }
        self.arrivals.write(Arrived {
            agent: agent.entity,
            point,
        });
    }
}
