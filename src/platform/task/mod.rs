//! Background work, by cooperative multitasking.
//!
//! A long computation is an `async fn` that awaits [`checkpoint`] every millisecond or so. As a
//! [`Task`] it runs one time slice after another, and ends at the first checkpoint after its handle
//! is dropped. On a desktop the slices run on another thread; in a browser, between frames. Under
//! [`block_on`] the same function runs straight through.

mod pacing;
mod slice;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod executor;

use std::time::Duration;

#[cfg(feature = "walk")]
pub(crate) use executor::pool_size;
pub(crate) use pacing::{Pacer, collect, filled, for_each};
pub(crate) use slice::{
    block_on, block_on_unless_cancelled, checkpoint, is_cancelled, run_to_checkpoint, run_while,
};

/// The work panicked. The panic's message has been printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Panicked;

/// A result on its way. Dropping it cancels the work.
pub(crate) struct Task<T>(executor::Handle<T>);

impl<T: Send + 'static> Task<T> {
    /// How long a frame will wait, so that quick work is seen in the frame that asked for it.
    const BRIEFLY: Duration = Duration::from_millis(2);

    /// Starts work that must not queue behind other work.
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(executor::Handle::spawn(work))
    }

    /// Queues work that others may come before, on Bevy's compute pool.
    #[cfg(feature = "walk")]
    pub fn queue(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(executor::Handle::queue(work))
    }

    /// Does `work` here and now if it is known to be `quick`, and otherwise spawns it.
    pub fn spawn_unless(quick: bool, work: impl Future<Output = T> + Send + 'static) -> Self {
        if quick {
            Self(executor::Handle::finished(work))
        } else {
            Self::spawn(work)
        }
    }

    /// The result, once, if it is ready.
    pub fn poll(&mut self) -> Option<Result<T, Panicked>> {
        self.0.wait(Duration::ZERO)
    }

    /// The result, once, if it is ready within a small part of a frame.
    pub fn wait_briefly(&mut self) -> Option<Result<T, Panicked>> {
        self.0.wait(Self::BRIEFLY)
    }

    /// The result, once, if it is ready within `time`.
    pub fn wait(&mut self, time: Duration) -> Option<Result<T, Panicked>> {
        self.0.wait(time)
    }

    /// The result, however long it takes.
    pub fn join(mut self) -> Result<T, Panicked> {
        self.0.wait(Duration::MAX).unwrap_or(Err(Panicked))
    }
}
