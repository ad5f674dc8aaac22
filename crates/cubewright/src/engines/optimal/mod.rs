//! Shortest solutions of the 3×3×3, in htm and qtm.
//!
//! It is IDA* with a pruning table that is reduced by symmetry. The two-phase engine bounds it from
//! above, which often spares it the last length. It starts with the smallest table, and takes a
//! larger one once the search has cost, or is about to cost, what that table will.
//!
//! It keeps its own search loop: five cubes of 13 random moves take it 0.2 s, and the shared search
//! had not proved them after 30 s, which is 150 times as long. To measure that again, time `solve
//! --optimal --threads 1 --memory 200MiB` on their states, with and without `--moves "U R F D L B"`.

mod build;
mod coordinates;
#[cfg_attr(feature = "gpu", path = "gpu/mod.rs")]
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod lookups;
mod prefixes;
mod pruning;
mod rules;
mod search;
mod tiers;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::gpu::GpuSearch;
use self::lookups::LookupTables;
use self::prefixes::prefix_depth;
use self::pruning::{ShallowBounds, TierTable};
use self::rules::OptimalRules;
use self::search::{Iteration, OptimalSearch};
use self::tiers::{CPU_TIERS, TIERS, Tier};
use super::two_phase::TwoPhase;
use super::{Effort, Race, Resources, Terms, cubies};
use crate::budget;
use crate::cube::{Alg, Metric, Pieces};
use crate::device::Device;
use crate::error::Result;
use crate::platform::Stopwatch;
use crate::tables::release_unused;
use crate::work::{Progress, Work, locked};

/// Bytes of table that a thread builds in a second, and that are loaded in one, roughly. To measure
/// them again, time `tables build --optimal --threads 1` on an empty cache, and then on a full one.
const BUILD_RATE: f64 = 8e7;
const LOAD_RATE: f64 = 8e9;
/// The share of the time that the two-phase engine gets.
const TWO_PHASE_SHARE: f64 = 0.1;
/// About how many times longer the next possible length takes, in htm and in qtm. In qtm it is two
/// moves on. It is the number of sequences that one more move, or two, make from each.
const GROWTH: [f64; 2] = [13.0, 85.0];
/// Seconds that the two-phase engine gets before any table is loaded.
const FIRST_TRY: f64 = 0.004;
/// Seconds of search that are too few to be worth looking for a larger table.
const NOT_WORTH_A_TABLE: f64 = 0.02;
/// Seconds of search that are too few to be worth another try of the two-phase engine.
const NOT_WORTH_A_TRY: f64 = 0.05;
/// Seconds of search that are too few to be worth starting a GPU.
const NOT_WORTH_A_GPU: f64 = 1.0;
/// The lengths up to this far beyond the smallest table's base take less time than a GPU does to answer.
const TOO_SHORT_FOR_A_GPU: usize = 3;
/// What the small tables take.
pub(crate) const LEAST_MEMORY: u64 = 44 << 20;
/// What the small tables, and the two-phase engine's, take besides the largest.
const BESIDES: u64 = 76 << 20;

/// One of some parts of a search, which between them try every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub index: usize,
    pub count: usize,
}

impl Default for Share {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

pub(crate) struct Optimal {
    rules: OptimalRules,
    lookups: Box<LookupTables>,
    shallow: ShallowBounds,
    /// The largest table so far.
    pruning: Mutex<Arc<TierTable>>,
    /// The microseconds that threads have spent searching with it, and with any table.
    spent: AtomicU64,
    spent_in_all: AtomicU64,
}

impl Optimal {
    fn load(resources: &Resources, metric: Metric) -> Result<Arc<Self>> {
        let metric = metric.base();
        resources.cache.shared(format!("3x3x3-{metric}-optimal"), &resources.work, || {
            let rules = OptimalRules::new(metric);
            let small = TierTable::load(&TIERS[0], &rules, resources)?;
            let shallow = ShallowBounds::load(small, &rules, resources)?;
            let (lookups, pruning) = (LookupTables::new(&rules), Mutex::new(shallow.small.clone()));
            let (spent, spent_in_all) = Default::default();
            Ok(Self { rules, lookups, shallow, pruning, spent, spent_in_all })
        })
    }

    /// Builds or loads the largest table that the memory allows.
    pub fn prepare(resources: &Resources, metric: Metric) -> Result<()> {
        let engine = Self::load(resources, metric)?;
        match engine.gpu(0.0, resources)?.filter(|_| !resources.device.is_auto()) {
            Some(gpu) => gpu.prepare(&engine, resources),
            None => engine.pruning(f64::INFINITY, resources).map(drop),
        }
    }

    /// Records the seconds that threads have searched, towards a larger table or a GPU.
    fn spend(&self, seconds: f64) {
        for spent in [&self.spent, &self.spent_in_all] {
            spent.fetch_add((seconds * 1e6) as u64, Relaxed);
        }
    }

    /// The GPU, if any, for a search that would take the processor this many seconds.
    fn gpu(&self, seconds: f64, resources: &Resources) -> Result<Option<Arc<GpuSearch>>> {
        let spent = self.spent_in_all.load(Relaxed) as f64 / 1e6 / resources.work.builders as f64;
        if resources.device.is_auto() && spent + seconds < NOT_WORTH_A_GPU {
            return Ok(None);
        }
        let gpu = resources.or_cpu(GpuSearch::chosen(self, resources))?.flatten();
        if gpu.is_some() {
            // Now that it has been started, it pays for every later cube.
            self.spent_in_all.fetch_max(u64::MAX / 2, Relaxed);
        }
        Ok(gpu)
    }

    /// The table for a search that would take one thread this many seconds with the present one.
    fn pruning(&self, seconds: f64, resources: &Resources) -> Result<Arc<TierTable>> {
        let mut pruning = resources.work.lock(&self.pruning)?;
        let room = resources.allowance().min(isize::MAX as u64);
        let fits = |tier: &Tier| tier.bytes() + BESIDES <= room;
        if resources.memory.is_some() && !fits(pruning.tier) {
            *pruning = self.shallow.small.clone();
        }
        let seconds = self.spent.load(Relaxed) as f64 / 1e6 + seconds;
        let larger =
            TIERS[..CPU_TIERS].iter().rev().take_while(|tier| tier.bytes() > pruning.tier.bytes());
        let larger: Vec<&Tier> =
            larger.filter(|tier| seconds > NOT_WORTH_A_TABLE && fits(tier)).collect();
        let files =
            if larger.is_empty() { Vec::new() } else { resources.cache.list().unwrap_or_default() };
        for tier in larger {
            let is_stored = files.iter().any(|file| file.name() == tier.name(self.rules.metric));
            let rate = if is_stored { 3.0 * LOAD_RATE } else { BUILD_RATE };
            if tier.bytes() as f64 <= seconds * rate && budget::has_room(tier.bytes()) {
                *pruning = self.shallow.small.clone();
                *pruning = Arc::new(TierTable::load(tier, &self.rules, resources)?);
                self.spent.store(0, Relaxed);
                break;
            } else if is_stored {
                // This stored table will be worth loading before any smaller one is worth building.
                break;
            }
        }
        Ok(pruning.clone())
    }
}

/// What a search has taken.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// The GPU, if one took part or was insisted on.
    pub device: Device,
    /// The entries that it read.
    pub lookups: u64,
    /// The nodes at the last length, times the bytes of their table: about the same with any table.
    effort: f64,
}

impl Cost {
    pub fn new(resources: &Resources) -> Self {
        let device = if resources.device.is_auto() { Device::Cpu } else { resources.device };
        Self { device, lookups: 0, effort: 0.0 }
    }
}

/// What a search for shortest solutions is asked.
pub(crate) struct Query<'a> {
    pub pieces: &'a Pieces,
    pub share: Share,
    /// It is kept up to date after each length.
    pub cost: &'a Mutex<Cost>,
    /// If given, it is handed every shortest solution, perhaps more than once, until it says to stop.
    pub each: Option<&'a (dyn Fn(Alg) -> bool + Sync)>,
}

/// Gives the two-phase engine some seconds. It also proves the solutions of shallow cubes, which
/// then need no other table.
fn bound_from_above(
    two_phase: &TwoPhase,
    pieces: &Pieces,
    seconds: f64,
    race: &Race<'_>,
    work: &Work,
) {
    let time = Duration::from_secs_f64(seconds.min(3600.0)).min(race.time_left());
    let max_length = race.longest_wanted();
    let effort = Effort { max_length, enough: race.floor(), time, is_default: false };
    let trial = Race::new(race.metric, effort, Terms::default(), work);
    two_phase.solve(pieces, &trial, true);
    race.prove(trial.floor().min(trial.to_beat()));
    if let Some(solution) = trial.into_best() {
        race.offer(solution);
    }
}

/// Tries the two-phase engine, and gives it back if there is room to keep it. With little memory
/// the two engines take turns, so there is still an answer when time runs out.
fn first_try(
    pieces: &Pieces,
    race: &Race<'_>,
    resources: &Resources,
) -> Result<Option<Arc<TwoPhase>>> {
    let has_room = resources.memory.is_none_or(|bytes| bytes >= BESIDES);
    let make_room = || (!has_room).then(release_unused);
    make_room();
    let small = Resources { memory: None, ..resources.clone() };
    let two_phase = race.excusing(|| TwoPhase::load(&small, race.metric))?;
    if race.to_beat() > 0 {
        bound_from_above(&two_phase, pieces, FIRST_TRY, race, &resources.work);
    }
    let two_phase = has_room.then_some(two_phase);
    make_room();
    Ok(two_phase)
}

/// Offers solutions to the race, and proves bounds, until it is over. Says whether it got to the end.
pub(crate) fn solve(query: &Query<'_>, race: &Race<'_>, resources: &Resources) -> Result<bool> {
    let (metric, threads, is_listing) =
        (race.metric, resources.work.threads as f64, query.each.is_some());
    let two_phase = first_try(query.pieces, race, resources)?;
    let is_possible = cubies::possible_lengths(query.pieces, metric);
    let next = || {
        let length = (race.floor()..).find(|&length| is_possible(length))?;
        (length < race.to_beat() + usize::from(is_listing && race.has_solution())).then_some(length)
    };
    let is_insisted = matches!(resources.device, Device::Gpu(_));
    if next().is_none() && !is_insisted {
        race.prove(race.to_beat());
        return Ok(true);
    }
    let engine = race.excusing(|| Optimal::load(resources, metric))?;
    let mut gpu = race.excusing(|| engine.gpu(0.0, resources))?;
    let mut search = OptimalSearch::new(&engine, cubies::pack(query.pieces), query.share);
    let (growth, mut cost) = (GROWTH[usize::from(metric.counts_quarters())], *locked(query.cost));
    // What the next length should take one thread.
    let (mut expected, mut has_failed) = (0.0f64, false);
    while let Some(length) = next() {
        race.prove(length);
        resources.work.report(Progress::Bound { length });
        let seconds = expected.min(race.time_left().as_secs_f64() * threads);
        if gpu.is_none() && !has_failed {
            gpu = race.excusing(|| engine.gpu(seconds / threads, resources))?;
        }
        let is_short = length <= usize::from(engine.shallow.small.base) + TOO_SHORT_FOR_A_GPU;
        let mut pruning = engine.shallow.small.clone();
        if let Some(gpu) = &gpu {
            expected = gpu.seconds(cost.effort * growth) * threads;
        } else {
            let before = engine.pruning.try_lock().map(|pruning| pruning.tier.bytes()).unwrap_or(0);
            pruning = race.excusing(|| engine.pruning(seconds, resources))?;
            expected *= (before as f64 / pruning.tier.bytes() as f64).min(1.0);
        }
        let wants_bound = query.share.count == 1 || race.effort.max_length.is_none();
        let is_worth_a_try = expected > NOT_WORTH_A_TRY && !is_listing && wants_bound;
        if let Some(two_phase) = two_phase.as_ref().filter(|_| is_worth_a_try) {
            let seconds = (expected / threads).min(race.time_left().as_secs_f64() * 4.0);
            let seconds = seconds * TWO_PHASE_SHARE;
            bound_from_above(two_phase, query.pieces, seconds, race, &resources.work);
            if next() != Some(length) {
                continue;
            }
        }
        let (started, is_enough) = (Stopwatch::start(), AtomicBool::new(false));
        let found = |solution: Alg| {
            race.offer(solution.clone());
            let goes_on = query.each.is_some_and(|each| each(solution));
            is_enough.fetch_or(!goes_on, Relaxed);
            goes_on
        };
        let is_whole = if let Some(own) = gpu.as_ref().filter(|_| !is_short) {
            cost.effort *= growth;
            let depth = own.prefix_depth(&search, length);
            let run = |iteration: &Iteration<'_>| own.search(iteration, &mut cost, resources);
            let Some(is_whole) = resources.or_cpu(search.at((length, depth), race, &found, run))?
            else {
                // This length has proved nothing, and is searched again.
                (gpu, has_failed) = (None, true);
                continue;
            };
            is_whole
        } else {
            let run = |iteration: &Iteration<'_>| Ok(iteration.on_cpu(&pruning));
            let is_whole = search.at((length, prefix_depth(length)), race, &found, run)?;
            let seconds = started.elapsed().as_secs_f64() * threads;
            engine.spend(seconds);
            let nodes: f64 = search.prefixes.iter().map(|prefix| f64::from(prefix.0)).sum();
            (expected, cost.effort) = (seconds * growth, nodes * pruning.tier.bytes() as f64);
            is_whole
        };
        *locked(query.cost) = cost;
        if !is_whole || (race.has_solution() && race.to_beat() <= length) {
            return Ok(is_whole || is_enough.into_inner());
        }
        race.prove(length + 1);
    }
    race.prove(race.to_beat());
    Ok(true)
}
