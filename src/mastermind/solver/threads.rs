//! Threads where they exist, and the same results where they do not.

#[cfg(not(target_family = "wasm"))]
pub use pooled::*;
#[cfg(target_family = "wasm")]
pub use single::*;

#[cfg(not(target_family = "wasm"))]
mod pooled {
    use std::sync::mpsc::{RecvTimeoutError, channel};
    use std::time::Duration;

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
    pub fn in_background<T>(_job: impl FnOnce() -> T, _meanwhile: impl Fn()) -> Option<T> {
        None
    }
}
