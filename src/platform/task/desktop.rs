//! Tasks on threads.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    task::Poll,
    time::Duration,
};

use super::{
    Panicked,
    slice::{CancelFlag, run_slice},
};

/// How often work looks whether it is still wanted.
const SLICE: Duration = Duration::from_millis(5);

pub(super) struct Handle<T> {
    /// The lock is only to make the handle `Sync`.
    result: Mutex<Receiver<Result<T, Panicked>>>,
    cancelled: CancelFlag,
}

impl<T: Send + 'static> Handle<T> {
    /// A handle, and the function that does its work.
    fn new(
        work: impl Future<Output = T> + Send + 'static,
    ) -> (Self, impl FnOnce() + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let cancelled = CancelFlag::default();
        let handle = Self {
            result: Mutex::new(receiver),
            cancelled: cancelled.clone(),
        };
        (handle, move || run(work, &cancelled, &sender))
    }

    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        let (handle, run) = Self::new(work);
        std::thread::spawn(run);
        handle
    }

    #[cfg(feature = "walk")]
    pub fn queue(work: impl Future<Output = T> + Send + 'static) -> Self {
        let (handle, run) = Self::new(work);
        pool().spawn(async move { run() }).detach();
        handle
    }

    pub fn finished(work: impl Future<Output = T> + Send + 'static) -> Self {
        let (handle, run) = Self::new(work);
        run();
        handle
    }

    pub fn wait(&mut self, time: Duration) -> Option<Result<T, Panicked>> {
        self.result.get_mut().ok()?.recv_timeout(time).ok()
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        self.cancelled.set();
    }
}

#[cfg(feature = "walk")]
fn pool() -> &'static bevy::tasks::TaskPool {
    bevy::tasks::AsyncComputeTaskPool::get_or_init(Default::default)
}

/// How many queued tasks run at once.
#[cfg(feature = "walk")]
pub(crate) fn pool_size() -> usize {
    pool().thread_num().max(1)
}

fn run<T>(
    work: impl Future<Output = T>,
    cancelled: &CancelFlag,
    sender: &Sender<Result<T, Panicked>>,
) {
    let mut work = pin!(work);
    while !cancelled.is_set() {
        let slice = AssertUnwindSafe(|| run_slice(work.as_mut(), SLICE, cancelled));
        let result = match catch_unwind(slice) {
            Ok(Poll::Pending) => continue,
            Ok(Poll::Ready(value)) => Ok(value),
            Err(_) => Err(Panicked),
        };
        let _ = sender.send(result);
        return;
    }
}
