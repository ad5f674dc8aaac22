//! Sizes 4 to 10 in few turns of outer blocks, by reducing them to a 3×3×3 in phases.
//!
//! A phase (`specs`) is a set of moves and a heuristic, which is a sum of terms. A term packs a few
//! `features` of the cube into a 64-bit word, whose `coordinate` indexes a table of `distances` to
//! the goal. One search (`beam`) runs every phase, and hands a `pool` of cubes from each to the
//! next. Wider beams give fewer moves, so their width is fitted to the time.
//!
//! docs/reduction.md describes the phases, and how to tune the constants here and in `specs`.

mod beam;
mod coordinate;
mod distances;
mod features;
mod layout;
mod paths;
mod perimeter;
mod phase;
mod pool;
mod ranks;
mod separation;
mod specs;

use std::sync::Arc;
use std::time::Duration;

use self::beam::PhaseSearch;
use self::layout::OrbitLayout;
use self::phase::Phase;
use self::pool::{PlacedPhase, Pool, ReductionPath};
use super::two_phase::TwoPhase;
use super::{Effort, Race, Resources, Terms};
use crate::cube::{Alg, Frame, Metric, Move, Puzzle, Size};
use crate::error::Result;
use crate::platform::simd::{Lanes, with_kernel};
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
    /// The share of a given time that goes to the 3×3×3.
    final_share: f64,
    /// What the tables take.
    mebibytes: u64,
}

impl Tuning {
    fn of(size: Size) -> Self {
        let (width, finalists, final_share, mebibytes) = match size.get() {
            4 => (4000, 16, 0.3, 96),
            5 => (24_000, 60, 0.12, 320),
            _ => (20_000, 60, 0.05, 440),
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

/// A puzzle in the form that the phases take.
pub(crate) struct ReductionStart {
    cube: Vec<Lanes>,
    /// Whether solving the cube leads from the goal to the start.
    is_reversed: bool,
}

impl ReductionStart {
    /// There is none if the puzzle tells too many centres apart, or fixes the holding.
    pub fn new(puzzle: &Puzzle, frame: &Frame) -> Option<Self> {
        OrbitLayout::new(puzzle.size)
            .read(puzzle, frame)
            .map(|(cube, is_reversed)| Self { cube, is_reversed })
    }
}

pub(crate) struct Reduction {
    layout: OrbitLayout,
    phases: Vec<PlacedPhase>,
    two_phase: Arc<TwoPhase>,
    final_metric: Metric,
}

impl Reduction {
    /// Whether the tables for a size are within the limit on memory.
    pub fn fits(resources: &Resources, size: Size) -> bool {
        resources.memory.is_none_or(|memory| memory >= Tuning::of(size).mebibytes << 20)
    }

    pub fn load(resources: &Resources, size: Size, metric: Metric) -> Result<Self> {
        // A bigger cube's phases turn several of its layers as one.
        let is_sliced = matches!(metric, Metric::Sstm | Metric::Ssqtm) && size.get() <= 5;
        let final_metric = if metric.counts_quarters() { Metric::Qtm } else { Metric::Htm };
        let layout = OrbitLayout::new(size);
        let placed = |(spec, depths): (_, Vec<usize>)| {
            Phase::load(resources, &spec, is_sliced)
                .map(|phase| PlacedPhase::new(&layout, spec, phase, &depths))
        };
        let phases = specs::chain(size).into_iter().map(placed).collect::<Result<_>>()?;
        // The 3×3×3's large tables are built only if the limit has room for both.
        let spare = resources
            .memory
            .map(|memory| memory.saturating_sub(Tuning::of(size).mebibytes << 20).max(1 << 26));
        let two_phase =
            TwoPhase::load(&Resources { memory: spare, ..resources.clone() }, final_metric)?;
        Ok(Self { layout, phases, two_phase, final_metric })
    }

    /// Offers solutions to the race. By default that is one attempt, whose result does not depend
    /// on the clock. Otherwise attempts grow, and the last ends with `time`.
    pub fn solve(&self, start: &ReductionStart, race: &Race, time: Duration) {
        let (tuning, started) = (Tuning::of(self.layout.size), Stopwatch::start());
        let mut timings = vec![PhaseTiming::default(); self.phases.len()];
        let mut attempt = |pace, finalists, final_time: Duration| {
            if let Some(pools) = self.reduce(start, race, &mut timings, pace) {
                let left = time.saturating_sub(started.elapsed());
                self.finish(start, race, &pools, finalists, left.clamp(final_time / 8, final_time));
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
            let final_time = last.mul_f64(tuning.final_share);
            let pace = Pace { width: WIDEST, deadline: Deadline::after(last - final_time) };
            attempt(pace, FINALISTS, final_time);
        }
    }

    /// A cube that takes this many moves to reduce cannot give a better solution.
    fn bound(race: &Race) -> usize {
        // A block of inner layers is two outer ones.
        race.to_beat().saturating_mul(if race.metric.base() == Metric::Stm { 2 } else { 1 })
    }

    /// Runs the phases, and gives the pool before each and after the last.
    fn reduce(
        &self,
        start: &ReductionStart,
        race: &Race,
        timings: &mut [PhaseTiming],
        pace: Pace,
    ) -> Option<Vec<Pool>> {
        let mut pools = vec![Pool::of(start.cube.clone())];
        for (index, placed) in self.phases.iter().enumerate() {
            let (before, started, mut widths) = (&pools[index], Stopwatch::start(), Vec::new());
            let later: f64 = timings[index + 1..].iter().map(|phase| phase.seconds_from(0)).sum();
            let full_width = |level| {
                let seconds = timings[index].seconds_from(level) + later;
                Pacer::width(pace.deadline, seconds).clamp(NARROWEST as f64, pace.width as f64)
            };
            let next = self.phases.get(index + 1);
            let wanted = next.map_or(FINALISTS, |next| (next.spec.intake * full_width(0)) as usize);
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
        pools: &[Pool],
        count: usize,
        time: Duration,
    ) {
        let (pool, started) = (&pools[self.phases.len()], Stopwatch::start());
        let finalist = |index| {
            let path = pool::path(&self.phases, pools, index);
            let alg = Alg::from_moves(self.layout.size, path.moves.clone());
            (alg.tidied(race.metric).length(race.metric), index, path)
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
            let inner = Race::new(self.final_metric, effort, Terms::default(), &work);
            self.two_phase.solve(&self.layout.pieces(pool.cube(*index)), &inner, false);
            if let Some(ending) = inner.into_best() {
                race.offer(self.solution(start, path, &ending));
            }
        });
    }

    /// The moves that reduce a cube, and then those that solve it as a 3×3×3.
    fn solution(&self, start: &ReductionStart, path: &ReductionPath, ending: &Alg) -> Alg {
        let (size, back) = (self.layout.size, path.rotation.inverse());
        let ending = ending.moves().map(|turn| {
            let layer = if turn.first() == 0 { 0 } else { size.mirror(0) };
            back.map_move(size, Move::layer(turn.axis(), layer, turn.quarters()))
        });
        let alg = Alg::from_moves(size, path.moves.iter().copied().chain(ending).collect());
        if start.is_reversed {
            alg.inverse().transformed(path.renaming.then(back).inverse())
        } else {
            alg
        }
    }
}
