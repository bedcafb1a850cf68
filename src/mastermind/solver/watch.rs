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
const WHOLE_JOB: f64 = (1_u64 << 52) as f64;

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

    #[inline]
    pub(super) fn spend(&self, work: u64) -> Result<(), Stopped> {
        if self.budget.is_some() || self.observer.is_some() {
            self.count(work);
        }
        if self.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// Notes that this share of the whole job has just been done.
    pub(super) fn advance(&self, share: f64) {
        self.done.fetch_add((share * WHOLE_JOB) as u64, Relaxed);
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
        let done = (self.done.load(Relaxed) as f64 / WHOLE_JOB).min(1.0);
        if !self.stopped.load(Relaxed) && !observer(done) {
            self.stopped.store(true, Relaxed);
        }
    }
}
