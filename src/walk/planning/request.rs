//! The search that an agent is waiting for.

use bevy::prelude::*;

use super::{Answer, Router};
use crate::{
    nav::{Point, Refusal},
    platform::task::{Panicked, Task},
    walk::{map::Maps, orders::AgentDataItem},
};

/// What has become of the search for an agent's next order. An answer is taken only while its ends
/// are still the ones wanted, which is what drops a stale one.
#[derive(Component, Default)]
pub(crate) enum PathRequest {
    #[default]
    None,
    /// In the request queue, with this ticket. A new order keeps the place.
    Queued(u64),
    /// In the request queue's batch with this number.
    Batched(u64, Endpoints),
    /// In a task of its own, begun at this version of the maps.
    Alone(Box<LoneSearch>, Endpoints, u64),
}

pub(crate) struct LoneSearch(PathSearch<Answer>);

/// A search's start and goal. They are compared bit for bit, so one that is no number equals itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Endpoints([u64; 3]);

impl Endpoints {
    pub(super) fn new(from: Point, goal_fingerprint: u64) -> Self {
        Self([from.x.to_bits(), from.y.to_bits(), goal_fingerprint])
    }
}

impl PathRequest {
    pub(in crate::walk) fn is_searching(&self) -> bool {
        matches!(self, Self::Batched(..) | Self::Alone(..))
    }

    pub(in crate::walk) fn cancel_search(&mut self) {
        if self.is_searching() {
            *self = Self::None;
        }
    }
}

impl AgentDataItem<'_, '_> {
    /// Searches for its next order, which has these `ends`, unless it is doing so already. Gives the
    /// answer once there is one, and whether the maps are still as it found them.
    pub(super) fn search_alone(
        &mut self,
        maps: &Maps,
        ends: Endpoints,
    ) -> Option<(Result<Answer, Refusal>, bool)> {
        let from = self.origin();
        if !matches!(*self.request, PathRequest::Alone(_, asked, _) if asked == ends) {
            let router = Router::new(maps, *self.terrain)?;
            let request = router.request(from, self.next_order()?.goal()?);
            let search = PathSearch::start(maps, async move { router.plan(&request).await });
            *self.request = PathRequest::Alone(Box::new(LoneSearch(search)), ends, maps.version());
        }
        let PathRequest::Alone(search, _, version) = &mut *self.request else {
            return None;
        };
        let (result, is_current) = (search.0.poll()?, *version == maps.version());
        *self.request = PathRequest::None;
        // If a map changed during the search, its answer stands only if it is still clear.
        let terrain = maps.terrain(*self.terrain)?;
        let is_clear = |answer: &Answer| terrain.allows_all(from, answer.path.clone());
        (is_current || result.as_ref().is_ok_and(is_clear)).then_some((result, is_current))
    }
}

/// One search, in the background unless the maps are small. Dropping it cancels it.
pub(in crate::walk) struct PathSearch<T> {
    task: Task<Result<T, Refusal>>,
    /// What was ready in the frame that asked.
    early: Option<Result<Result<T, Refusal>, Panicked>>,
}

impl<T: Send + 'static> PathSearch<T> {
    pub fn start(
        maps: &Maps,
        search: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Self {
        let mut task = Task::spawn_unless(maps.are_small(), search);
        Self {
            early: task.wait_briefly(),
            task,
        }
    }

    /// The result, once, if it is ready.
    pub fn poll(&mut self) -> Option<Result<T, Refusal>> {
        let result = self.early.take().or_else(|| self.task.poll())?;
        Some(result.unwrap_or_else(|Panicked| Err(search_failed())))
    }
}

/// The answer from a search that panicked.
pub(super) fn search_failed() -> Refusal {
    Refusal::new("The search for a route failed")
}

#[cfg(test)]
#[test]
fn a_search_that_panics_gives_a_refusal() {
    let task = Task::spawn_unless(true, async { panic!("on purpose") });
    let mut search = PathSearch::<()> { task, early: None };
    assert_eq!(search.poll(), Some(Err(search_failed())));
}
