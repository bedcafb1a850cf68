//! Following a long search from outside, and stopping it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::threads;

/// The search was told to stop, or ran out of the work it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Given the share of the job that is done, says whether to go on.
type Observer<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Work is counted in pairs of codes scored. This many take a few hundredths of a second at most.
const WORK_BETWEEN_LOOKS: u64 = 1 << 22;
const WHOLE_JOB: u64 = 1 << 52;
/// Smaller tasks are not reported, which spares the threads a shared counter.
const SMALLEST_SHARE: u64 = WHOLE_JOB >> 14;

#[derive(Default)]
pub struct Watch<'a> {
    stopped: AtomicBool,
    done: AtomicU64,
    work: AtomicU64,
    budget: Option<u64>,
    /// Set when the search runs on the observer's own thread, and so must call it.
    observer: Option<Observer<'a>>,
}

impl Watch<'_> {
    /// Runs `job` on every core, while `observer` is called on this thread many times a second.
    pub fn run<T: Send>(observer: Observer, job: impl Fn(&Watch) -> T + Sync) -> T {
        let watch = Watch::default();
        threads::in_background(|| job(&watch), || watch.look(observer))
            .unwrap_or_else(|| job(&Watch { observer: Some(observer), ..Watch::default() }))
    }

    /// Stops the search after so much work. Counted, not timed, so that results repeat.
    pub(super) fn with_budget(budget: u64) -> Self {
        Self { budget: Some(budget), ..Self::default() }
    }

    pub(super) fn task(&self) -> Task<'_> {
        Task { watch: self, share: WHOLE_JOB, handed_out: AtomicU64::new(0) }
    }

    fn count(&self, work: u64) {
        let before = self.work.fetch_add(work, Relaxed);
        if self.budget.is_some_and(|budget| before + work > budget) {
            self.stopped.store(true, Relaxed);
        }
        if let Some(observer) = self.observer
            && before / WORK_BETWEEN_LOOKS != (before + work) / WORK_BETWEEN_LOOKS
        {
            self.look(observer);
        }
    }

    fn look(&self, observer: Observer) {
        let done = (self.done.load(Relaxed) as f64 / WHOLE_JOB as f64).min(1.0);
        if !self.stopped.load(Relaxed) && !observer(done) {
            self.stopped.store(true, Relaxed);
        }
    }
}

/// A share of the job. It counts as done once dropped, whether it was finished or cut off.
pub(super) struct Task<'a> {
    watch: &'a Watch<'a>,
    share: u64,
    handed_out: AtomicU64,
}

impl Task<'_> {
    /// A smaller task, worth `weight` out of `total` of this one.
    #[inline]
    pub fn part(&self, weight: usize, total: usize) -> Self {
        let mut share = 0;
        if self.share > 0 && self.share / total as u64 * weight as u64 >= SMALLEST_SHARE {
            let left = self.share.saturating_sub(self.handed_out.load(Relaxed));
            share = left.min(self.share / total as u64 * weight as u64);
            self.handed_out.fetch_add(share, Relaxed);
        }
        Self { watch: self.watch, share, handed_out: AtomicU64::new(0) }
    }

    /// To be called before scoring so many pairs of codes.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Stopped> {
        if self.watch.budget.is_some() || self.watch.observer.is_some() {
            self.watch.count(work as u64);
        }
        if self.watch.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

impl Drop for Task<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.share > 0 {
            let own = self.share.saturating_sub(*self.handed_out.get_mut());
            self.watch.done.fetch_add(own, Relaxed);
        }
    }
}
