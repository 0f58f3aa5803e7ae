//! Working memory, lent to one search at a time and kept for the next.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Clones share it, so that short-lived tasks find their memory ready.
#[derive(Default)]
pub struct Pool<T>(Arc<Mutex<Vec<Box<T>>>>);

impl<T: Default> Pool<T> {
    /// Working memory for one search. If that is cancelled, the memory is dropped with it, so no
    /// half-finished state ever comes back.
    pub fn take(&self) -> Box<T> {
        self.idle().pop().unwrap_or_default()
    }

    pub fn put_back(&self, memory: Box<T>) {
        self.idle().push(memory);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pool").finish_non_exhaustive()
    }
}
