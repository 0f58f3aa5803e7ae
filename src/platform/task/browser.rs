//! Tasks on the page's one thread: round robin, a time slice at a time, between frames.

use std::{
    cell::RefCell,
    collections::VecDeque,
    pin::Pin,
    sync::{
        Arc, Mutex, Weak,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use wasm_bindgen::prelude::*;

use super::{
    Panicked,
    slice::{CancelFlag, run_slice},
};

/// Half a frame. The browser draws between slices whenever a frame is due.
const SLICE: Duration = Duration::from_millis(8);

/// It is `None` once it is done.
type Work = Mutex<Option<Pin<Box<dyn Future<Output = ()> + Send>>>>;

thread_local! {
    /// A timer is set for as long as this is not empty. Dropping a handle drops its work.
    static READY: RefCell<VecDeque<Weak<Work>>> = RefCell::default();
    static ON_TIMER: Closure<dyn Fn()> = Closure::new(take_turns);
}

pub(super) struct Handle<T> {
    work: Arc<Work>,
    /// The lock is only to make the handle `Sync`.
    result: Mutex<Receiver<T>>,
}

impl<T: Send + 'static> Handle<T> {
    fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let work = async move { _ = sender.send(work.await) };
        Self {
            work: Arc::new(Mutex::new(Some(Box::pin(work)))),
            result: Mutex::new(receiver),
        }
    }

    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        let handle = Self::new(work);
        READY.with_borrow_mut(|ready| {
            if ready.is_empty() {
                set_timer();
            }
            ready.push_back(Arc::downgrade(&handle.work));
        });
        handle
    }

    #[cfg(feature = "walk")]
    pub fn queue(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self::spawn(work)
    }

    pub fn finished(work: impl Future<Output = T> + Send + 'static) -> Self {
        let handle = Self::new(work);
        advance(&handle.work, Duration::MAX);
        handle
    }

    /// With no other thread to wait for, waiting is doing the work. A panic stops the whole game.
    pub fn wait(&mut self, time: Duration) -> Option<Result<T, Panicked>> {
        if !time.is_zero() {
            advance(&self.work, time);
        }
        self.result.get_mut().ok()?.try_recv().ok().map(Ok)
    }
}

#[cfg(feature = "walk")]
pub(crate) fn pool_size() -> usize {
    1
}

/// Runs `work` for about `time`, and says whether any is left.
fn advance(work: &Work, time: Duration) -> bool {
    let Ok(mut work) = work.lock() else {
        return false;
    };
    work.take_if(|work| run_slice(work.as_mut(), time, &CancelFlag::default()).is_ready());
    work.is_some()
}

fn set_timer() {
    if let Some(window) = web_sys::window() {
        // It fails only for a callback that is not a function.
        let _ =
            ON_TIMER.with(|turns| window.set_timeout_with_callback(turns.as_ref().unchecked_ref()));
    }
}

/// Gives out one slice. What a task leaves of it goes to the next.
fn take_turns() {
    let began = crate::platform::clock::Instant::now();
    while let Some(left) = SLICE.checked_sub(began.elapsed()) {
        // It stays in the queue while it runs, so that a task which it spawns sets no second timer.
        let Some(next) = READY.with_borrow(|ready| ready.front().cloned()) else {
            return;
        };
        let is_unfinished = next.upgrade().is_some_and(|work| advance(&work, left));
        READY.with_borrow_mut(|ready| match is_unfinished {
            true => ready.rotate_left(1),
            false => _ = ready.pop_front(),
        });
    }
    if READY.with_borrow(|ready| !ready.is_empty()) {
        set_timer();
    }
}
