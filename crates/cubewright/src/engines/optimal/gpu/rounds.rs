//! Shares one device among the cubes that are being solved at once.
//!
//! Each leaves an order for a slice of its search. Whichever finds the device idle runs all the
//! orders that wait as one *round*, so the device is kept full, and no thread outlives its job.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, TryLockError};

use cubewright_gpu::{Failure, Root, Sieve, Sifted};

use super::tables::{DeviceTables, Pace};
use crate::engines::optimal::Optimal;
use crate::engines::{Race, Resources};
use crate::platform::Stopwatch;
use crate::work::{POLL, locked};

/// The search of some roots, and the bytes of the table that it had.
type Outcome = Result<(Sifted, f64), Failure>;

struct Order {
    roots: Vec<Root>,
    /// The effort that its cube expects to need for the rest of this length, and the seconds that it has.
    effort: f64,
    seconds: f64,
    outcome: Mutex<Option<Outcome>>,
    is_withdrawn: AtomicBool,
}

pub(super) struct Rounds {
    pub(super) tables: Mutex<DeviceTables>,
    waiting: Mutex<Vec<Arc<Order>>>,
    has_ended: Condvar,
    /// Time that a cube waits for a table does not count against it.
    is_building: AtomicBool,
    pace: Mutex<Pace>,
}

impl Rounds {
    pub fn new(tables: DeviceTables) -> Self {
        let (waiting, has_ended, is_building) = Default::default();
        Self { pace: tables.pace().into(), tables: tables.into(), waiting, has_ended, is_building }
    }

    /// As of the last round.
    pub fn pace(&self) -> Pace {
        *locked(&self.pace)
    }

    pub fn prepare(&self, engine: &Optimal, resources: &Resources) -> Result<(), Failure> {
        let mut tables = resources.work.lock(&self.tables).map_err(|_| Failure::Stopped)?;
        self.grow(&mut tables, engine, f64::INFINITY, resources)
    }

    /// Searches from some roots, unless the race is spent first.
    pub fn sift(
        &self,
        engine: &Optimal,
        roots: Vec<Root>,
        effort: f64,
        race: &Race<'_>,
        resources: &Resources,
    ) -> Outcome {
        let (seconds, (outcome, is_withdrawn)) =
            (race.time_left().as_secs_f64(), Default::default());
        let order = Arc::new(Order { roots, effort, seconds, outcome, is_withdrawn });
        let mut waiting = locked(&self.waiting);
        waiting.push(order.clone());
        loop {
            if let Some(outcome) = locked(&order.outcome).take() {
                return outcome;
            } else if race.is_spent() {
                order.is_withdrawn.store(true, Relaxed);
                return Err(Failure::Stopped);
            }
            match self.tables.try_lock() {
                Ok(tables) => {
                    drop(waiting);
                    self.run(tables, engine, race, resources);
                    waiting = locked(&self.waiting);
                    self.has_ended.notify_all();
                }
                Err(TryLockError::WouldBlock) => {
                    let (started, was_building) =
                        (Stopwatch::start(), self.is_building.load(Relaxed));
                    let woken = self.has_ended.wait_timeout(waiting, 5 * POLL);
                    waiting = woken.unwrap_or_else(PoisonError::into_inner).0;
                    if was_building || self.is_building.load(Relaxed) {
                        race.excuse(started.elapsed());
                    }
                }
                Err(TryLockError::Poisoned(_)) => {
                    return Err(Failure::Broken("its driver panicked".into()));
                }
            }
        }
    }

    fn grow(
        &self,
        tables: &mut DeviceTables,
        engine: &Optimal,
        nodes: f64,
        resources: &Resources,
    ) -> Result<(), Failure> {
        let grown = tables.grow(engine, nodes, resources, || self.is_building.store(true, Relaxed));
        self.is_building.store(false, Relaxed);
        *locked(&self.pace) = tables.pace();
        grown
    }

    /// Runs one round. If it is stopped, its orders wait for the next.
    fn run(
        &self,
        mut tables: MutexGuard<'_, DeviceTables>,
        engine: &Optimal,
        race: &Race<'_>,
        resources: &Resources,
    ) {
        let is_wanted = |order: &Arc<Order>| !order.is_withdrawn.load(Relaxed);
        let (Pace { bytes, rate }, mut count) = (tables.pace(), 0);
        let fits = |order: &mut Arc<Order>| {
            count += order.roots.len();
            count <= Sieve::MOST_ROOTS
        };
        let orders: Vec<_> = {
            let mut waiting = locked(&self.waiting);
            waiting.retain(is_wanted);
            waiting.extract_if(.., fits).collect()
        };
        let nodes =
            orders.iter().map(|order| (order.effort / bytes).min(order.seconds * rate)).sum();
        let roots = Vec::from_iter(orders.iter().flat_map(|order| &order.roots).copied());
        let goes_on = || !race.is_spent() && orders.iter().all(is_wanted);
        let grown = race.excusing(|| self.grow(&mut tables, engine, nodes, resources));
        let sifted = grown.and_then(|()| tables.sift(&roots, goes_on));
        *locked(&self.pace) = tables.pace();
        if sifted.as_ref().is_err_and(|why| *why == Failure::Stopped) {
            locked(&self.waiting).splice(..0, orders);
            return;
        }
        let mut rest = sifted;
        for order in orders.iter().rev() {
            let own =
                rest.as_mut().map(|rest| (rest.split_off(order.roots.len()), tables.pace().bytes));
            *locked(&order.outcome) = Some(own.map_err(|why| why.clone()));
        }
    }
}
