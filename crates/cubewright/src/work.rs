//! What every long job shares: threads, a way to be cancelled, and a way to report progress.

use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::platform::{Stopwatch, threads};

/// How often a long wait looks at what it waits for, and at the cancel switch.
pub(crate) const POLL: Duration = Duration::from_millis(2);

/// A switch that stops searches and table builds, from any thread. Clones share it.
///
/// A cancelled solve returns its best answer so far, or an error if it has none.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_thrown: Arc<AtomicBool>,
    is_wanted: Option<fn() -> bool>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that also throws itself once `is_wanted` says so, for a program with no second
    /// thread to throw it from. Searches ask many times a millisecond.
    pub fn when(is_wanted: fn() -> bool) -> Self {
        Self { is_wanted: Some(is_wanted), ..Self::default() }
    }

    /// Asks all work that holds this switch to stop.
    pub fn cancel(&self) {
        self.is_thrown.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        if self.is_wanted.is_some_and(|is_wanted| is_wanted()) {
            self.cancel();
        }
        self.is_thrown.load(Ordering::Relaxed)
    }

    /// Fails if the switch has been thrown.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }
}

/// News from a running job. It may come from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A table is being built. The last report for it has `done == total`.
    #[non_exhaustive]
    Table {
        /// The table's name.
        name: &'a str,
        /// Steps finished.
        done: u64,
        /// Steps in all.
        total: u64,
    },
    /// A big cube is being solved, orbit by orbit.
    #[non_exhaustive]
    Orbits {
        /// Orbits finished.
        done: u64,
        /// Orbits in all.
        total: u64,
    },
    /// Many cubes are being solved for one result.
    #[non_exhaustive]
    Cubes {
        /// Cubes finished.
        done: u64,
        /// Cubes in all.
        total: u64,
    },
    /// A network is being trained.
    #[non_exhaustive]
    Learning {
        /// Milliseconds so far.
        done: u64,
        /// Milliseconds in all.
        total: u64,
        /// The mean length that a narrow beam last reached, if it solved anything.
        length: Option<f64>,
    },
    /// The search has a solution shorter than any before.
    #[non_exhaustive]
    Best {
        /// Its length in the metric.
        length: usize,
    },
    /// The search has proved that nothing is shorter than this, and now tries this length.
    #[non_exhaustive]
    Bound {
        /// That length in the metric.
        length: usize,
    },
    /// The answer comes from small tables, and those that [`Solver::prepare`](crate::Solver::prepare)
    /// builds would shorten it: see [`Solver::defer_tables`](crate::Solver::defer_tables).
    #[non_exhaustive]
    Deferred {
        /// The size, if the puzzle is a cube.
        size: Option<usize>,
    },
    /// Something that a user should know, such as that a damaged table is being rebuilt.
    Notice(&'a str),
}

/// Takes a lock, even if a thread panicked while it held it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// The threads, the cancel switch and the listener of one job.
#[derive(Clone)]
pub(crate) struct Work {
    pub threads: usize,
    /// The threads that build a table, which may be more than one job has.
    pub builders: usize,
    /// If not, a table that is not ready is an error of kind `Interrupted`.
    pub may_build: bool,
    /// How many threads of this job's batch have nothing to do. It is below 0 while some are lent.
    pub idle: Arc<AtomicIsize>,
    pub cancel: Cancel,
    pub listener: Option<Arc<Listener>>,
}

impl Default for Work {
    fn default() -> Self {
        let cores = threads::cores();
        Self {
            threads: cores,
            builders: cores,
            may_build: true,
            idle: Arc::default(),
            cancel: Cancel::new(),
            listener: None,
        }
    }
}

impl Work {
    /// The listener, hearing nothing of lengths, for a search that minimises something else.
    pub fn without_lengths(&self) -> Option<Arc<Listener>> {
        let listener = self.listener.clone()?;
        Some(Arc::new(move |news| match news {
            Progress::Best { .. } | Progress::Bound { .. } => {}
            news => listener(news),
        }))
    }

    /// Sets the number of threads, to at least one and no more than could help.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, 1024);
        self.builders = self.threads;
    }

    pub fn report(&self, news: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(news);
        }
    }

    /// Fails if the job has been cancelled.
    pub fn check(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Fails if the job has been cancelled, or may not wait for a table to be built.
    pub fn check_build(&self) -> Result<()> {
        if self.may_build { self.check() } else { Err(Error::interrupted()) }
    }

    /// Takes a lock that another job may hold for as long as it builds a table. It fails if this
    /// job is cancelled while it waits, or may not wait so long.
    pub fn lock<'m, T>(&self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>> {
        /// Most holders only look, and are gone sooner than a sleep would end.
        const BRIEF: Duration = Duration::from_micros(200);
        /// Loading a table takes less than this.
        const LOADING: Duration = Duration::from_millis(500);
        let mut started = None;
        loop {
            match mutex.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {}
            }
            let waited = started.get_or_insert_with(Stopwatch::start).elapsed();
            if waited < BRIEF {
                threads::yield_now();
            } else {
                if waited < LOADING {
                    self.check()?
                } else {
                    self.check_build()?
                }
                threads::sleep(POLL.min(waited / 8));
            }
        }
    }

    /// Runs `job` once on each of this job's threads, the calling one included.
    pub fn on_each_thread(&self, job: impl Fn() + Sync) {
        threads::on_each(self.threads, &job);
    }

    /// The same, for a job that threads can join late. It is given a function to call while it has
    /// work to share, which starts it on one more thread if the batch has one idle.
    pub fn on_each_idle_thread(&self, job: impl Fn(&dyn Fn()) + Sync) {
        let take = |idle: isize| (idle > 0).then(|| idle - 1);
        let borrow = || self.idle.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok();
        threads::on_more(self.threads, &|is_added, add| {
            job(&|| {
                if borrow() {
                    add();
                }
            });
            self.idle.fetch_add(is_added.into(), Ordering::Relaxed);
        });
    }

    /// The results of `job` for the numbers below `count`, in order, worked out on all threads.
    pub fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut results = Vec::new();
        results.resize_with(count, || None);
        let results = Mutex::new(results);
        self.for_each(count, &|index| {
            let result = job(index);
            locked(&results)[index] = Some(result);
        });
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.into_iter().map(|result| result.expect("every job has run")).collect()
    }

    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        threads::on_each(self.threads.min(count), &|| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indices.take_while(|&index| index < count).for_each(job);
        });
    }
}

/// Counts the steps of a table build, reports them, and notices a cancellation.
pub(crate) struct Meter<'a> {
    work: &'a Work,
    name: &'a str,
    done: AtomicU64,
}

impl<'a> Meter<'a> {
    const TOTAL: u64 = 1_000_000;

    pub fn new(work: &'a Work, name: &'a str) -> Self {
        Self { work, name, done: AtomicU64::new(0) }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.work.cancel
    }

    /// Records that about this share of the whole build has just been finished.
    pub fn advance(&self, share: f64) -> Result<()> {
        let steps = (share * Self::TOTAL as f64) as u64;
        let done = (self.done.fetch_add(steps, Ordering::Relaxed) + steps).min(Self::TOTAL - 1);
        self.work.report(Progress::Table { name: self.name, done, total: Self::TOTAL });
        self.work.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.work.report(Progress::Table {
            name: self.name,
            done: Self::TOTAL,
            total: Self::TOTAL,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn idle_threads_join_a_job_and_are_given_back() {
        let (work, joined) = (Work { threads: 1, ..Work::default() }, AtomicUsize::new(0));
        let (started, all_asked) = (std::sync::Barrier::new(4), std::sync::Barrier::new(4));
        work.idle.store(3, Ordering::Relaxed);
        work.on_each_idle_thread(|ask_for_help| {
            joined.fetch_add(1, Ordering::Relaxed);
            ask_for_help();
            started.wait();
            ask_for_help();
            all_asked.wait();
        });
        assert_eq!((joined.into_inner(), work.idle.load(Ordering::Relaxed)), (4, 3));
    }

    #[test]
    fn a_wait_for_a_lock_ends_when_it_is_free_or_the_job_is_cancelled() {
        let (work, mutex) = (Work::default(), Mutex::new(0));
        let add = || (0..1000).for_each(|_| *work.lock(&mutex).unwrap() += 1);
        Work { threads: 4, ..Work::default() }.on_each_thread(add);
        work.cancel.cancel();
        let held = work.lock(&mutex).unwrap();
        assert_eq!(*held, 4000);
        assert_eq!(work.lock(&mutex).unwrap_err().kind(), ErrorKind::Interrupted);
    }
}
