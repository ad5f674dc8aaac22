//! The best solution so far, shared by the threads of a search, and the rule for when to stop.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::cube::{Alg, Metric};
use crate::work::{Progress, Work};

/// How long a search goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// Longer solutions are not wanted at all: if time runs out without one, the search has failed.
    /// Without this limit, a search always goes on until it has some solution.
    pub max_length: Option<usize>,
    /// A solution this short ends the search.
    pub enough: usize,
    /// The time after which the search ends.
    pub time: Duration,
    /// Whether to add the little extra work that an engine does by default, for a shorter answer.
    pub polish: bool,
}

pub(crate) struct Race<'a> {
    pub metric: Metric,
    pub effort: Effort,
    work: &'a Work,
    started: Instant,
    best: Mutex<Option<Alg>>,
    /// Only solutions shorter than this are wanted.
    to_beat: AtomicUsize,
    /// No solution is shorter than this.
    floor: AtomicUsize,
}

impl<'a> Race<'a> {
    /// Starts the clock.
    pub fn new(metric: Metric, effort: Effort, work: &'a Work) -> Self {
        let to_beat =
            AtomicUsize::new(effort.max_length.map_or(usize::MAX, |max| max.saturating_add(1)));
        let (best, floor) = (Mutex::new(None), AtomicUsize::new(0));
        Self { metric, effort, work, started: Instant::now(), best, to_beat, floor }
    }

    pub fn work(&self) -> &'a Work {
        self.work
    }

    /// Keeps a solution, spelled for the metric, if it is the shortest yet.
    pub fn offer(&self, solution: &Alg) {
        let solution = solution.tidied(self.metric);
        let length = solution.length(self.metric);
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if length < self.to_beat() {
            *best = Some(solution);
            self.to_beat.store(length, Ordering::Relaxed);
            self.work.report(Progress::Best { length });
        }
    }

    /// Offers a solution that is known to be shortest.
    pub fn settle(&self, shortest: &Alg) {
        self.offer(shortest);
        self.prove(shortest.length(self.metric));
    }

    /// Records the proof that no solution is shorter than `length`.
    pub fn prove(&self, length: usize) {
        self.floor.fetch_max(length, Ordering::Relaxed);
    }

    /// Only solutions shorter than this are of any use.
    pub fn to_beat(&self) -> usize {
        self.to_beat.load(Ordering::Relaxed)
    }

    pub fn has_solution(&self) -> bool {
        self.to_beat() <= self.effort.max_length.unwrap_or(usize::MAX - 1)
    }

    /// Whether it is proved that nothing of use is left to find.
    pub fn is_settled(&self) -> bool {
        self.floor.load(Ordering::Relaxed) >= self.to_beat()
    }

    /// Whether the best solution is as short as was asked for.
    pub fn is_satisfied(&self) -> bool {
        self.has_solution() && self.to_beat() <= self.effort.enough
    }

    /// Whether the search is cancelled, or out of time and allowed to stop.
    pub fn is_spent(&self) -> bool {
        let may_stop = self.has_solution() || self.effort.max_length.is_some();
        self.work.cancel.is_cancelled() || (may_stop && self.elapsed() >= self.effort.time)
    }

    pub fn is_over(&self) -> bool {
        self.is_settled() || self.is_satisfied() || self.is_spent()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn into_best(self) -> Option<Alg> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
