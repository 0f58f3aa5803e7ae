//! The path request queue: agents other than the player wait here for routes, first come, first served.
//!
//! Searches go to Bevy's task pool in batches, and a frame spends only its time budget on handing
//! them out and taking them back.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    prelude::*,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Answer, PathRequest, Queued, Router,
    answers::PathWriter,
    request::{Endpoints, search_failed},
};
use crate::{
    nav::{
        Refusal, Terrain,
        planner::{CompactPath, Request},
    },
    platform::{
        clock::Instant,
        task::{Panicked, Task, block_on, pool_size},
    },
    walk::{
        AgentData,
        orders::AgentDataItem,
        path_queue::{PathEnd, PlannedPath},
    },
};

/// How long a frame spends here.
const BUDGET: Duration = Duration::from_millis(2);
/// So many orders are answered in the frame that gave them: on a small map always, and on a large
/// one if that takes no longer than the budget.
const MIN_PER_FRAME: usize = 16;
/// How long a batch should take, and how many each thread is given so that it is busy all frame.
const BATCH_TIME: Duration = Duration::from_millis(8);
const BATCHES_PER_THREAD: usize = 3;
/// The most searches in a batch, and the most orders, counting those that share a search.
const MAX_SEARCHES: usize = 1024;
const MAX_ORDERS: usize = 4096;
/// How long an agent keeps to its old route while the rest of it is planned again.
const PARTIAL_PATH_SECONDS: f32 = 0.25;

#[derive(Resource, Default)]
pub(super) struct RequestQueue {
    /// The agents whose next orders are to be looked at in this frame.
    pub planning: Vec<Entity>,
    waiting: VecDeque<Entity>,
    /// How many have left `waiting`. A later ticket is still in it.
    served: u64,
    /// Agents that have a route, but may do better. They come after those that have none.
    pub stale: VecDeque<Entity>,
    batches: VecDeque<Batch>,
    batches_begun: u64,
    /// How many searches fitted in [`BATCH_TIME`] lately.
    batch_size: usize,
    /// Agents whose last refusal came from a map that had changed, and was not passed on.
    retried: EntityHashSet,
}

struct Batch {
    number: u64,
    /// How many changes its maps had seen.
    changes: u64,
    searches: usize,
    agents: Vec<Entity>,
    unanswered: usize,
    paths: Mutex<Receiver<(Entity, Result<Answer, Refusal>)>>,
    task: Task<Duration>,
    /// How long it took, once it has ended.
    ended: Option<Result<Duration, Panicked>>,
}

impl RequestQueue {
    /// Sees that a search between `ends` is waiting or under way for the agent.
    pub fn enqueue(&mut self, agent: &mut AgentDataItem, ends: Endpoints) {
        let is_in_hand = match *agent.request {
            PathRequest::Batched(number, asked) => {
                asked == ends && self.batches.iter().any(|batch| batch.number == number)
            }
            _ => self.is_waiting(&agent.request),
        };
        if !is_in_hand {
            self.waiting.push_back(agent.entity);
            *agent.request = PathRequest::Queued(self.served + self.waiting.len() as u64);
        }
    }

    #[inline]
    pub fn is_waiting(&self, request: &PathRequest) -> bool {
        matches!(*request, PathRequest::Queued(ticket) if ticket > self.served)
    }

    /// Cancels every search. Those who still want one queue again.
    pub fn cancel_batches(&mut self) {
        self.batches.clear();
    }

    fn len(&self) -> usize {
        self.waiting.len() + self.stale.len()
    }
}

#[derive(SystemParam)]
pub(super) struct Server<'w, 's> {
    queue: ResMut<'w, RequestQueue>,
    agents: Query<'w, 's, AgentData, Queued>,
    writer: PathWriter<'w, 's>,
}

/// This frame's routers, by the key of the terrain that each begins on.
type Routers = FxHashMap<(Option<Entity>, usize), Option<Arc<Router>>>;

/// An agent's turn in the queue.
struct Job {
    agent: Entity,
    ends: Endpoints,
    router: Arc<Router>,
    request: Request,
}

pub(super) fn serve_requests(mut server: Server) {
    let deadline = Instant::now() + BUDGET;
    server.collect(deadline, false);
    if server.queue.len() == 0 {
        return;
    }
    let routers = &mut Routers::default();
    if server.writer.maps.are_small() {
        server.search_here(routers, deadline);
    }
    let unanswered: usize = server
        .queue
        .batches
        .iter()
        .map(|batch| batch.unanswered)
        .sum();
    let few = server.queue.len() + unanswered <= MIN_PER_FRAME;
    while server.queue.len() > 0 && server.queue.batches.len() < BATCHES_PER_THREAD * pool_size() {
        server.begin_batch(routers, !few);
        if Instant::now() > deadline {
            break;
        }
    }
    if few {
        server.collect(deadline, true);
    }
}

impl Server<'_, '_> {
    /// The next in the queue that still wants a route.
    fn next_job(&mut self, routers: &mut Routers, keep_walking: bool) -> Option<Job> {
        loop {
            let waiting = self.queue.waiting.pop_front();
            self.queue.served += u64::from(waiting.is_some());
            let entity = waiting.or_else(|| self.queue.stale.pop_front())?;
            let Ok(mut agent) = self.agents.get_mut(entity) else {
                continue;
            };
            let (maps, id) = (&self.writer.maps, *agent.terrain);
            if agent.validity.stale && (agent.agent.goal_moved || agent.queue.has_goal()) {
                let partial = keep_walking.then(|| partial_path(maps.terrain(id)?, &agent));
                agent.replan();
                if agent.queue.paths.is_empty() {
                    agent.queue.paths.extend(partial.flatten());
                }
            }
            if !agent.request.is_searching()
                && agent.fault(maps).is_none()
                && let Some(ends) = agent.wanted_search()
                && let Some(goal) = agent.next_order().and_then(|order| order.goal())
                && let Some(router) =
                    (routers.entry(id.key())).or_insert_with(|| Router::new(maps, id).map(Arc::new))
            {
                return Some(Job {
                    agent: entity,
                    ends,
                    request: router.request(agent.origin(), goal),
                    router: router.clone(),
                });
            }
        }
    }

    fn search_here(&mut self, routers: &mut Routers, deadline: Instant) {
        // Very many go to the pool straight away, where those with one goal share a search.
        let many = self.queue.len() > MAX_SEARCHES;
        for count in 0.. {
            if count >= MIN_PER_FRAME && (many || Instant::now() > deadline) {
                return;
            }
            let Some(job) = self.next_job(routers, false) else {
                return;
            };
            let answer = block_on(job.router.plan(&job.request));
            self.deliver(job.agent, answer, self.writer.log.count());
        }
    }

    fn begin_batch(&mut self, routers: &mut Routers, keep_walking: bool) {
        self.queue.batches_begun += 1;
        let (number, size) = (
            self.queue.batches_begun,
            self.queue.batch_size.max(MIN_PER_FRAME),
        );
        let (mut agents, mut searches) = (Vec::new(), FxHashSet::default());
        let mut groups: Vec<(Arc<Router>, Vec<(Entity, Request)>)> = Vec::new();
        while searches.len() < size
            && agents.len() < MAX_ORDERS
            && let Some(job) = self.next_job(routers, keep_walking)
            && let Ok(mut agent) = self.agents.get_mut(job.agent)
        {
            *agent.request = PathRequest::Batched(number, job.ends);
            let known = groups
                .iter()
                .position(|group| Arc::ptr_eq(&group.0, &job.router));
            let group = known.unwrap_or(groups.len());
            searches.insert((group, job.router.planner.batch_key(&job.request)));
            groups.extend(known.is_none().then(|| (job.router, Vec::new())));
            groups[group].1.push((job.agent, job.request));
            agents.push(job.agent);
        }
        let (sender, paths) = mpsc::channel();
        self.queue.batches.push_back(Batch {
            number,
            changes: self.writer.log.count(),
            searches: searches.len(),
            unanswered: agents.len(),
            agents,
            paths: Mutex::new(paths),
            ended: None,
            task: Task::queue(async move {
                let began = Instant::now();
                for (router, requests) in groups {
                    let send =
                        |&agent: &Entity, plan| sender.send((agent, router.answer(plan))).is_ok();
                    router.planner.plan_all(requests, send).await;
                }
                began.elapsed()
            }),
        });
    }

    /// Delivers what has been found until `deadline`, and if `wait` is set waits for the rest till then.
    fn collect(&mut self, deadline: Instant, wait: bool) {
        let (mut index, mut delivered) = (0, 0);
        while let Some(batch) = self.queue.batches.get_mut(index) {
            if delivered >= MIN_PER_FRAME && Instant::now() > deadline {
                return;
            }
            let (number, changes) = (batch.number, batch.changes);
            if let Some((entity, path)) = batch
                .paths
                .get_mut()
                .ok()
                .and_then(|paths| paths.try_recv().ok())
            {
                batch.unanswered -= 1;
                delivered += 1;
                self.deliver_if_wanted(entity, number, path, changes);
            } else if let Some(ended) = batch.ended {
                let (searches, agents) = (batch.searches, std::mem::take(&mut batch.agents));
                self.queue.batches.remove(index);
                match ended {
                    Ok(took) => {
                        let fit = searches as f64 * BATCH_TIME.div_duration_f64(took);
                        self.queue.batch_size = (fit as usize).min(MAX_SEARCHES);
                    }
                    Err(Panicked) => agents.into_iter().for_each(|entity| {
                        self.deliver_if_wanted(entity, number, Err(search_failed()), changes);
                    }),
                }
            } else {
                let left = deadline.saturating_duration_since(Instant::now());
                batch.ended = batch.task.wait(if wait { left } else { Duration::ZERO });
                index += usize::from(batch.ended.is_none());
            }
        }
    }

    fn deliver_if_wanted(
        &mut self,
        entity: Entity,
        batch: u64,
        path: Result<Answer, Refusal>,
        changes: u64,
    ) {
        // `plan_routes` has already replaced any request whose ends have changed.
        let agent = self.agents.get(entity);
        if agent.is_ok_and(
            |agent| matches!(*agent.request, PathRequest::Batched(number, _) if number == batch),
        ) {
            self.deliver(entity, path, changes);
        }
    }

    /// `path` was found after so many `changes`. Any since are for invalidation to find.
    fn deliver(&mut self, entity: Entity, path: Result<Answer, Refusal>, changes: u64) {
        let Ok(mut agent) = self.agents.get_mut(entity) else {
            return;
        };
        // A way may have opened since. Asking only once more means an answer on a map that never rests.
        let retried = !self.queue.retried.is_empty() && self.queue.retried.remove(&entity);
        if path.is_err() && !retried && self.writer.log.has_opening_since(changes) {
            self.queue.retried.insert(entity);
            agent.request.cancel_search();
        } else {
            self.writer.write(&mut agent, path, changes);
        }
        if let Some(ends) = self.writer.answer_until_search(&mut agent) {
            self.queue.enqueue(&mut agent, ends);
        }
    }
}

/// The first few steps of an agent's route, if they can still be taken.
fn partial_path(terrain: &Terrain, agent: &AgentDataItem) -> Option<PlannedPath> {
    terrain.as_grid()?;
    let first = agent.queue.paths.front()?;
    let count = (agent.agent.speed() * PARTIAL_PATH_SECONDS)
        .ceil()
        .clamp(1.0, 64.0) as usize;
    let from = first.waypoints.start();
    let steps: Vec<_> = first.waypoints.clone().take(count).collect();
    (!steps.is_empty() && terrain.allows_all(from, steps.iter().copied())).then(|| PlannedPath {
        order: first.order,
        has_goal: false,
        waypoints: CompactPath::new(from, &steps),
        end: PathEnd::Partial,
        holds: false,
    })
}
