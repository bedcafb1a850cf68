//! Threads where they exist, and the same results where they do not.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
pub use pooled::*;
#[cfg(target_family = "wasm")]
pub use single::*;

/// Starts the items in order, each free thread taking the next, until one fails.
pub fn try_in_order<T: Sync, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    if items.len() <= 1 {
        return items.iter().try_for_each(work);
    }
    let next = AtomicUsize::new(0);
    let take_turns =
        |_: &()| std::iter::from_fn(|| items.get(next.fetch_add(1, Relaxed))).try_for_each(&work);
    map(&vec![(); count().min(items.len())], take_turns).into_iter().collect()
}

#[cfg(not(target_family = "wasm"))]
mod pooled {
    use std::sync::mpsc::{RecvTimeoutError, channel};
    use std::time::Duration;

    use rayon::prelude::*;

    /// How many threads the current job has: one, unless it runs `in_background`.
    pub fn count() -> usize {
        rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
    }

    pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
        if count() == 1 {
            return items.iter().map(work).collect();
        }
        items.par_iter().with_max_len(1).map(&work).collect()
    }

    /// Runs `job` in a pool, calling `meanwhile` until it ends. `None` if no thread can start.
    ///
    /// The pool lasts for one job: a global one would hang in the child of a `fork`.
    pub fn in_background<T: Send>(
        job: impl FnOnce() -> T + Send,
        meanwhile: impl Fn(),
    ) -> Option<T> {
        let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job())));
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Err(RecvTimeoutError::Timeout) => meanwhile(),
                    outcome => return outcome.ok(),
                }
            }
        })
    }
}

#[cfg(target_family = "wasm")]
mod single {
    pub fn count() -> usize {
        1
    }

    pub fn map<T, U>(items: &[T], work: impl Fn(&T) -> U) -> Vec<U> {
        items.iter().map(work).collect()
    }

    pub fn in_background<T>(_job: impl FnOnce() -> T, _meanwhile: impl Fn()) -> Option<T> {
        None
    }
}
