//! The heuristic of a problem: a perimeter and a few pruning tables, which grow as it is searched.
//!
//! A table is built once the search has cost, or is about to cost, as much as the table will. So
//! an easy start never waits for one, and a hard one spends about half of its time on them.
//!
//! The constants here decide only when tables are built, never what is found. To tune one, change
//! it and run `cargo bench --bench peers -- search`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::abstraction::{Abstraction, MOST_TABLES};
use super::orbit_coordinate::Followed;
use super::perimeter::{BYTES_A_STATE, Perimeter};
use super::problem::Packing;
use super::pruning::MOST_COST;
use super::{Coordinate, Labels, Problem, PruningTable};
use crate::budget::has_room;
use crate::error::{ErrorKind, Result};
use crate::platform::Deadline;
use crate::resources::Resources;
use crate::work::locked;

/// About how many nodes a thread visits in a second, where the orbits are narrow.
const PACE: f64 = 5e7;
/// Pruning tables from this many states on are worth keeping in the cache.
const STORED: f64 = 1.6e7;
/// No pruning table is built until the search could pay for this many states, nor any that
/// follows only a part of the problem until it could have that many.
const LEAST_WHOLE: f64 = 1e4;
const LEAST_PART: f64 = 16_384.0;
/// Each set of pruning tables is this many times as large as the last.
const TIER: f64 = 4.0;
/// Tables of fewer bytes than this are built without asking the system how much memory is free.
const SMALL_BYTES: f64 = 3e7;
/// The bytes that remembered heuristics may take, if no limit is set.
const REMEMBERED_BYTES: u64 = 1 << 30;

/// What a search may use, and when it must end.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub resources: &'a Resources,
    pub deadline: Deadline,
}

impl<'a> Budget<'a> {
    /// A budget that only a cancel ends.
    pub fn untimed(resources: &'a Resources) -> Self {
        Self { resources, deadline: Deadline::NEVER }
    }

    pub fn is_spent(&self) -> bool {
        self.resources.work.cancel.is_cancelled() || self.deadline.has_passed()
    }

    /// The perimeter may take half of the memory, and the pruning tables the other half.
    fn holds(&self, bytes: f64) -> bool {
        (self.resources.memory.is_none() && bytes < SMALL_BYTES)
            || bytes <= self.resources.allowance() as f64 / 2.0
    }
}

/// A problem, and the tables that have been built for it.
pub(crate) struct Heuristic {
    pub problem: Problem,
    pub(super) packing: Packing,
    /// How many sequences there are of each cost, and by what factor that grows.
    pub sequences: Vec<f64>,
    pub(super) growth: f64,
    /// How many states the whole problem has, at most.
    whole: f64,
    tables: Mutex<Arc<HeuristicTables>>,
    /// The nodes that all its searches have visited.
    pub(super) spent: AtomicU64,
}

#[derive(Clone)]
pub(super) struct HeuristicTables {
    pub perimeter: Perimeter,
    pub pruning: Vec<Arc<PruningTable>>,
    /// The size that was allowed to each pruning table. It is infinite if one is the whole problem.
    pub tier: f64,
}

impl Heuristic {
    /// The heuristic of a problem. The last few are kept, so that the starts of a batch share tables.
    pub fn shared(problem: Problem, resources: &Resources) -> Result<Arc<Self>> {
        const KEPT: usize = 16;
        let Resources { cache, work, .. } = resources;
        let recent = cache.shared("searches".into(), work, || Ok(Mutex::new(VecDeque::new())))?;
        let mut recent: MutexGuard<'_, VecDeque<Arc<Self>>> = locked(&recent);
        let known = recent
            .iter()
            .position(|other| other.problem == problem)
            .and_then(|at| recent.remove(at));
        let this = known.unwrap_or_else(|| Arc::new(Self::new(problem)));
        let mut room = resources.memory.unwrap_or(REMEMBERED_BYTES);
        recent.truncate(KEPT - 1);
        recent.retain(|other| room.checked_sub(other.bytes()).map(|left| room = left).is_some());
        recent.push_front(this.clone());
        Ok(this)
    }

    pub fn new(problem: Problem) -> Self {
        let packing = Packing::new(&problem);
        // Counting takes the square of the number of moves, and with many no perimeter gets deep.
        let sequences =
            problem.generators.sequences(if problem.generators.len() > 200 { 8 } else { 48 });
        let up_to = |cost: usize| sequences[..=cost].iter().sum::<f64>();
        let perimeter = Perimeter::new(&problem, &packing);
        Self {
            growth: (up_to(8) / up_to(4)).powf(0.25),
            whole: Abstraction::uniform(&problem, Followed::Whole).size(&problem),
            tables: Mutex::new(Arc::new(HeuristicTables {
                perimeter,
                pruning: Vec::new(),
                tier: 0.0,
            })),
            spent: AtomicU64::new(0),
            problem,
            packing,
            sequences,
        }
    }

    /// The size of its tables, or nothing while they are growing.
    fn bytes(&self) -> u64 {
        self.tables.try_lock().map_or(0, |tables| {
            tables.perimeter.bytes() + tables.pruning.iter().map(|table| table.bytes()).sum::<u64>()
        })
    }

    /// The tables, grown to suit a search at this cost that would visit `expected` nodes without
    /// any more. It lowers `expected` to match.
    pub(super) fn tables(
        &self,
        start: &[Labels],
        cost: usize,
        expected: &mut f64,
        budget: Budget<'_>,
    ) -> Result<Arc<HeuristicTables>> {
        let (Self { problem, packing, .. }, resources) = (self, budget.resources);
        let mut tables = resources.work.lock(&self.tables)?;
        // The nodes that tables may cost: no more than half of the time that is left.
        let pace = if packing.is_wide { PACE / packing.vectors as f64 } else { PACE };
        let most = budget.deadline.left().as_secs_f64() * pace / 2.0;
        let funds = |expected: f64| (self.spent.load(Relaxed) as f64 + expected).min(most);

        while tables.perimeter.can_grow()
            && tables.tier.is_finite()
            && tables.perimeter.depth() < cost
        {
            /// So few states cost less than deciding whether to store them.
            const FREE: f64 = 100.0;
            let Some(count) = self.sequences.get(tables.perimeter.depth()) else { break };
            let states = count * problem.goals as f64;
            let bytes = tables.perimeter.bytes() as f64 + states * BYTES_A_STATE;
            if states > funds(*expected) + FREE
                || !budget.holds(bytes)
                || !has_room((states * BYTES_A_STATE) as u64)
            {
                break;
            }
            let perimeter = &mut Arc::make_mut(&mut tables).perimeter;
            perimeter.grow(&problem.generators, packing, states, &resources.work)?;
            *expected /= self.growth;
        }

        // A state of a pruning table costs about half a node, and one more for every eight moves.
        let affordable = funds(*expected) * 8.0 / (problem.generators.essential().len() + 4) as f64;
        if let Some((abstractions, tier)) = self.next_tier(&tables, affordable, budget) {
            let build = |abstraction| {
                let bytes = resources.memory.unwrap_or(REMEMBERED_BYTES) / MOST_TABLES as u64;
                let coordinate =
                    Coordinate::new(problem, abstraction, start, bytes, &resources.work)?;
                let is_stored = coordinate.len() >= STORED;
                PruningTable::new(problem, coordinate, 4, is_stored, resources).map(Arc::new)
            };
            // The search can do without a table that proves too large or too deep.
            let is_possible = |table: &Result<_>| {
                table.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::Limit)
            };
            let pruning =
                abstractions.iter().map(build).filter(is_possible).collect::<Result<_>>()?;
            let grown = Arc::make_mut(&mut tables);
            (grown.pruning, grown.tier) = (pruning, tier);
        }
        Ok(tables.clone())
    }

    /// The pruning tables to build in place of these, if this many states in all pay for better.
    fn next_tier(
        &self,
        tables: &HeuristicTables,
        affordable: f64,
        budget: Budget<'_>,
    ) -> Option<(Vec<Abstraction>, f64)> {
        let (problem, count) = (&self.problem, MOST_TABLES as f64);
        let can_tell_costs =
            problem.generators.costs().iter().all(|&cost| usize::from(cost) <= MOST_COST);
        if tables.tier.is_infinite() || !can_tell_costs || affordable < LEAST_WHOLE {
            return None;
        }
        if self.whole <= affordable && budget.holds(PruningTable::size(self.whole, 4)) {
            return Some((vec![Abstraction::uniform(problem, Followed::Whole)], f64::INFINITY));
        }
        // Beside a perimeter, pruning tables save less, so they wait for a tier longer, and small
        // ones do not repay their move tables.
        let least = LEAST_PART * if tables.perimeter.can_grow() { TIER * TIER } else { 1.0 };
        let each = affordable / count / if tables.perimeter.can_grow() { TIER } else { 1.0 };
        let mut tier = TIER.powf(each.log(TIER).floor());
        while tier > tables.tier.max(1.0) && !budget.holds(PruningTable::size(tier, 4) * count) {
            tier /= 2.0;
        }
        (tier >= (tables.tier * TIER).max(least))
            .then(|| (Abstraction::choose(problem, tier), tier))
    }
}
