//! Sizes 4 to 10 in few turns of outer blocks, by reducing them to a 3×3×3 in phases.
//!
//! A phase (`specs`) is a set of moves and a heuristic, which is a sum of terms. A term packs a few
//! `features` of the cube into a 64-bit word, whose `coordinate` indexes a table of `distances` to
//! the goal. One search (`beam`) runs every phase, and hands a `pool` of cubes from each to the
//! next. Wider beams give fewer moves, so their width is fitted to the time. `start` fits a
//! puzzle to the phases, whatever its goal.
//!
//! docs/reduction.md describes the phases, and how to tune the constants here and in `specs`.

mod beam;
mod coordinate;
mod distances;
mod features;
mod layout;
mod namings;
mod paths;
mod perimeter;
mod phase;
mod pool;
mod ranks;
mod separation;
mod specs;
mod start;

use std::sync::Arc;
use std::time::Duration;

use self::beam::PhaseSearch;
use self::layout::OrbitLayout;
use self::phase::Phase;
use self::pool::{PlacedPhase, Pool};
pub(crate) use self::start::{CentreKind, ReductionStart};
use super::two_phase::TwoPhase;
use super::{Effort, Race, Resources, Terms};
use crate::cube::{Alg, Metric, Size, Turned};
use crate::error::Result;
use crate::platform::simd::with_kernel;
use crate::platform::{Deadline, Stopwatch};
use crate::search::beam::{Pace, Pacer};
use crate::sorting::OrderBy;
use crate::work::Work;

/// Narrower beams get lost too often, and wider ones take too much memory.
const NARROWEST: usize = 400;
const WIDEST: usize = 500_000;
/// No attempt is planned to take longer.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(86_400);
/// The widths that a phase is given, as multiples of the planned one, until it finds its goal.
const RETRIES: [f64; 4] = [1.0, 4.0, 16.0, 64.0];
/// The most reduced cubes that are tried as 3×3×3s.
const FINALISTS: usize = 400;
/// The shares of the 3×3×3's time for the shortest of those, for those one move longer, and so on.
const FINAL_SHARES: [f64; 3] = [0.4, 0.35, 0.25];

/// What depends on the size, besides the phases.
struct Tuning {
    /// By default: the width of the beams, and the number of reduced cubes that are tried.
    width: usize,
    finalists: usize,
    /// The share of a given time that goes to the 3×3×3. In quarter turns it gains more from time,
    /// and gets twice this.
    final_share: f64,
    /// What the tables for plain centres take.
    mebibytes: u64,
}

impl Tuning {
    fn of(size: Size) -> Self {
        let (width, finalists, final_share, mebibytes) = match size.get() {
            4 => (3000, 30, 0.3, 96),
            5 => (17_000, 60, 0.12, 320),
            n => (600_000 / (n * n), 30, 0.05, 440),
        };
        Self { width, finalists, final_share, mebibytes }
    }
}

/// What a phase took in the attempts so far. Its unit of effort is one node in one level.
#[derive(Clone, Copy, Default)]
struct PhaseTiming {
    pacer: Pacer,
    levels: f64,
}

impl PhaseTiming {
    /// The seconds that each place in the beam will take from this level on.
    fn seconds_from(&self, level: usize) -> f64 {
        // A phase may need more levels than before, or have work where it had none.
        let share_left = (1.0 - level as f64 / self.levels).max(0.25);
        self.pacer.seconds(self.levels).map_or(1e-5, |seconds| seconds.max(1e-7) * share_left)
    }
}

pub(crate) struct Reduction {
    layout: OrbitLayout,
    /// The phases that make the start plain, if both ends are mixed, and those that reduce the cube.
    opening: Vec<PlacedPhase>,
    phases: Vec<PlacedPhase>,
    two_phase: Arc<TwoPhase>,
    final_metric: Metric,
}

impl Reduction {
    /// Whether the tables for a size are within the limit on memory.
    pub fn fits(resources: &Resources, size: Size, kind: CentreKind) -> bool {
        resources.memory.is_none_or(|memory| memory >= Self::bytes(size, kind))
    }

    fn bytes(size: Size, kind: CentreKind) -> u64 {
        (Tuning::of(size).mebibytes + if kind == CentreKind::Plain { 0 } else { 32 }) << 20
    }

    pub fn load(
        resources: &Resources,
        size: Size,
        metric: Metric,
        kind: CentreKind,
    ) -> Result<Self> {
        let final_metric = if metric.counts_quarters() { Metric::Qtm } else { Metric::Htm };
        // A bigger cube's phases turn several of its layers as one.
        let is_sliced = metric.turned() == Turned::Layer && size.get() <= 5;
        let (layout, metric) =
            (OrbitLayout::new(size), if is_sliced { metric } else { final_metric });
        let place = |chain: specs::Chain| -> Result<Vec<_>> {
            let placed = |(spec, depths): (_, Vec<usize>)| {
                Phase::load(resources, &spec, metric)
                    .map(|phase| PlacedPhase::new(&layout, spec, phase, &depths))
            };
            chain.into_iter().map(placed).collect()
        };
        let phases = place(specs::chain(size, kind == CentreKind::Distinct))?;
        let is_mixed = kind == CentreKind::Mixed;
        let mut opening = place(if is_mixed { specs::centres_only(size) } else { Vec::new() })?;
        namings::allow_any_colours(&mut opening);
        // The 3×3×3's large tables are built only if the limit has room for both.
        let spare = resources
            .memory
            .map(|memory| memory.saturating_sub(Self::bytes(size, kind)).max(1 << 26));
        let two_phase =
            TwoPhase::load(&Resources { memory: spare, ..resources.clone() }, final_metric)?;
        Ok(Self { layout, opening, phases, two_phase, final_metric })
    }

    /// Offers solutions to the race. By default that is one attempt, whose result does not depend
    /// on the clock. Otherwise attempts grow, and the last ends with `time`.
    pub fn solve(&self, start: &ReductionStart, race: &Race, time: Duration) {
        let (tuning, started) = (Tuning::of(self.layout.size), Stopwatch::start());
        let mut timings = vec![PhaseTiming::default(); self.opening.len() + self.phases.len()];
        let mut attempt = |pace, finalists, final_time: Duration| {
            if let Some((opening, pools)) = self.reduce(start, race, &mut timings, pace) {
                let left = time.saturating_sub(started.elapsed()).clamp(final_time / 8, final_time);
                self.finish(start, race, (&opening, &pools), finalists, left);
            }
        };
        if race.effort.is_default {
            return attempt(Pace::fixed(tuning.width), tuning.finalists, Duration::ZERO);
        }
        // Short attempts come first, so that there is an answer to give on an interrupt, and more
        // of them if a given length is enough.
        attempt(Pace::fixed(NARROWEST), 1, Duration::ZERO);
        let growth = if race.effort.max_length.is_some() { 3 } else { 25 };
        let (quickest, mut last) = (started.elapsed(), started.elapsed());
        while let Some(left) =
            time.checked_sub(started.elapsed()).filter(|&left| left > quickest && !race.is_over())
        {
            let shorter = |span: &Duration| Some(*span / growth).filter(|&span| span > 2 * last);
            let spans = std::iter::successors(Some(left), shorter);
            last = spans.last().unwrap_or(left).min(LONGEST_ATTEMPT);
            let share = tuning.final_share * race.metric.amount_cost(2) as f64;
            let final_time = last.mul_f64(share);
            let pace = Pace { width: WIDEST, deadline: Deadline::after(last - final_time) };
            attempt(pace, FINALISTS, final_time);
        }
    }

    /// A cube that takes this many moves to reduce cannot give a better solution.
    fn bound(race: &Race) -> usize {
        // A block of inner layers is two outer ones.
        race.to_beat().saturating_mul(if race.metric.base() == Metric::Stm { 2 } else { 1 })
    }

    /// Gives the moves that make the start plain, and the pools of the phases that then reduce it.
    fn reduce(
        &self,
        start: &ReductionStart,
        race: &Race,
        timings: &mut [PhaseTiming],
        pace: Pace,
    ) -> Option<(Alg, Vec<Pool>)> {
        let (mut moves, mut length) = (Vec::new(), 0);
        if let Some(colours) = &start.colours {
            let first = Pool::of(colours.clone(), 0);
            let pools = Self::run(&self.opening, (first, 1), race, timings, pace)?;
            moves = pool::path(&self.opening, &pools, 0).moves;
            length = pools[self.opening.len()].length(0);
        }
        let opening = Alg::from_moves(self.layout.size, moves);
        let first = Pool::of(start.cube(&self.layout, &opening), length);
        let timings = &mut timings[self.opening.len()..];
        Some((opening, Self::run(&self.phases, (first, FINALISTS), race, timings, pace)?))
    }

    /// Runs phases from a pool until they have up to `count` cubes, and gives the pool before each
    /// and after the last. The timings are theirs, and then those of any phases that follow.
    fn run(
        phases: &[PlacedPhase],
        (first, count): (Pool, usize),
        race: &Race,
        timings: &mut [PhaseTiming],
        pace: Pace,
    ) -> Option<Vec<Pool>> {
        let mut pools = vec![first];
        for (index, placed) in phases.iter().enumerate() {
            let (before, started, mut widths) = (&pools[index], Stopwatch::start(), Vec::new());
            let later: f64 = timings[index + 1..].iter().map(|phase| phase.seconds_from(0)).sum();
            let full_width = |level| {
                let seconds = timings[index].seconds_from(level) + later;
                Pacer::width(pace.deadline, seconds).clamp(NARROWEST as f64, pace.width as f64)
            };
            // The more namings a phase tries, the fewer cubes it can take in.
            let wanted = phases.get(index + 1).map_or(count, |next| {
                ((next.spec.intake * full_width(0)) as usize).div_ceil(next.naming_count().isqrt())
            });
            let mut is_stopped = false;
            let pool = RETRIES.into_iter().find_map(|factor| {
                widths.clear();
                let mut width = |level| {
                    is_stopped |= before.length(0) + level >= Self::bound(race);
                    // A phase that is lost when the time is up is not tried again.
                    is_stopped |= factor > 1.0 && !race.effort.is_default && race.is_spent();
                    widths.push(full_width(level));
                    let width = widths[level] * placed.spec.width * factor;
                    (!is_stopped).then_some(WIDEST.min(width as usize))
                };
                let pool = with_kernel!(kernel =>
                    PhaseSearch::run(kernel, placed, before, wanted, &mut width, race.work()));
                Some(pool).filter(|pool| pool.len() > 0)
            })?;
            timings[index].levels = widths.len() as f64;
            timings[index].pacer.record(started.elapsed(), widths.iter().sum());
            pools[index].drop_cubes();
            pools.push(pool);
        }
        Some(pools)
    }

    /// Solves the shortest `count` reduced cubes as 3×3×3s, in `time` or with a fixed small effort.
    fn finish(
        &self,
        start: &ReductionStart,
        race: &Race,
        (opening, pools): (&Alg, &[Pool]),
        count: usize,
        time: Duration,
    ) {
        let (pool, started) = (&pools[self.phases.len()], Stopwatch::start());
        let length = |alg: &Alg| alg.tidied(race.metric).length(race.metric);
        let opened = length(opening);
        let finalist = |index| {
            let path = pool::path(&self.phases, pools, index);
            let alg = Alg::from_moves(self.layout.size, path.moves.clone());
            (opened + length(&alg), index, path)
        };
        let mut finalists: Vec<_> = (0..pool.len()).map(finalist).collect();
        finalists.order_by(|&(length, ..)| length);
        finalists.truncate(count);
        // The listener is not told of the 3×3×3's own lengths.
        let work = Work { listener: None, threads: 1, ..race.work().clone() };
        race.work().map(finalists.len(), |place| {
            let (length, index, path) = &finalists[place];
            let is_late =
                place > 0 && ((!time.is_zero() && started.elapsed() > time) || race.is_satisfied());
            let Some(most) = race.to_beat().checked_sub(length + 1).filter(|_| !is_late) else {
                return;
            };
            let peers = finalists.iter().filter(|(other, ..)| other == length).count();
            let share = FINAL_SHARES.get(length - finalists[0].0).unwrap_or(&0.0)
                * race.work().threads as f64
                / peers as f64;
            let max_length = (race.to_beat() < usize::MAX).then_some(most);
            let effort = Effort {
                max_length,
                enough: 0,
                time: time.mul_f64(share).min(time.saturating_sub(started.elapsed())),
                is_default: time.is_zero(),
            };
            let cube = pool.cube(*index);
            let twists = (start.kind == CentreKind::Distinct).then(|| self.layout.twists(cube));
            let terms = Terms { spin: None, twists };
            let inner = Race::new(self.final_metric, effort, terms, &work);
            self.two_phase.solve(&self.layout.pieces(cube), &inner, false);
            if let Some(ending) = inner.into_best() {
                race.offer(start.solution(&self.layout, (opening, path, &ending), race.metric));
            }
        });
    }
}
