//! Sizes 4 to 4096, orbit by orbit.
//!
//! 1. The *skeleton* solves the corners and middle edges, and makes every orbit of wings even.
//! 2. Many pieces are placed cheaply at once: by *annealing* slices into the skeleton, or on giant
//!    cubes by *sweeps*, in which one slice serves a whole row of orbits.
//! 3. Pure 3-cycles finish each orbit, inserted where they cancel most.
//!
//! docs/big-cubes.md says how to tune the constants of all three.

mod anneal;
mod cooling;
mod crossings;
mod giant;
mod obliques;
mod skeleton;
mod sweep;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use self::skeleton::CoreSolver;
use super::{Race, Resources};
use crate::cube::{
    Alg, Classes, Frame, Metric, Move, Orbit, OrbitKind, PLACES, Puzzle, Random, Size, composed,
    inverted, is_odd,
};
use crate::cycles::{
    Databases, LayerAlg, Local, Prices, Residue, expected_cost, insert_all, insert_in_turn,
};
use crate::error::{Result, refuse};
use crate::platform::{Deadline, Stopwatch};
use crate::search::beam::Pace;
use crate::sorting::OrderBy;
use crate::work::{Progress, Work};

/// The share of an attempt's time that goes to annealing. Insertion gets the rest.
const ANNEALING: f64 = 0.72;
/// The same with too many orbits for a beam, when insertion needs longer to look at every gap.
const ANNEALING_WITHOUT_BEAM: f64 = 0.504;
/// With more orbits than this, a beam over all of them costs more than it gains.
const MOST_IN_A_BEAM: usize = 300;
/// The seconds that the narrowest beam takes, over the square of the number of orbits.
const NARROWEST_BEAM: f64 = 6e-6;
/// From this size, sweeps beat annealing if there are fewer than these seconds times N⁴.
const SMALLEST_SWEPT: f64 = 40.0;
const ANNEALING_SECONDS: f64 = 2.4e-7;
/// The share of the time for the orbits that sweeps do not solve, times N.
const BEFORE_SWEEPS: f64 = 14.0;
/// Above this size, those are too many to anneal.
const LARGEST_ANNEALED: usize = 300;

pub(crate) struct Orbits {
    core: CoreSolver,
    prices: Prices,
    databases: Databases,
}

/// The orbits of wings and centres.
fn free_orbits(size: Size) -> impl Iterator<Item = Orbit> {
    Orbit::of_pieces(size)
        .filter(|orbit| !matches!(orbit.kind(), OrbitKind::Corner | OrbitKind::Midge))
}

impl Orbits {
    pub fn load(resources: &Resources, size: Size, metric: Metric) -> Result<Self> {
        use OrbitKind::{Oblique, PlusCentre, Wing, XCentre};
        let prices = Prices::new(metric);
        let mut kinds = vec![Wing, XCentre];
        kinds.extend(size.middle().map(|_| PlusCentre));
        kinds.extend((size.get() >= 6).then_some(Oblique));
        let core = CoreSolver::load(resources, size, metric)?;
        Ok(Self { core, prices, databases: Databases::load(resources, &kinds, prices)? })
    }

    /// Offers solutions to the race, from ever longer attempts, the last ending with its time.
    pub fn solve(&self, puzzle: &Puzzle, frame: &Frame, race: &Race) -> Result<()> {
        let want = puzzle.wanted_all(frame.holding);
        let read = |orbit| Classes::read(orbit, &puzzle.have, &want);
        let wings = free_orbits(puzzle.size).filter(|orbit| orbit.kind() == OrbitKind::Wing);
        let wings: Vec<Classes> = wings.map(read).collect::<Result<_>>()?;

        // Short attempts come first, so that there is an answer to give on an interrupt, and more
        // of them if a given length is enough.
        let growth = if race.effort.max_length.is_some() { 4 } else { 24 };
        let n = puzzle.size.get() as f64;
        // The least time in which an attempt is worth making.
        let quickest = Duration::from_secs_f64((5e-5 * n * n).min(1.0 + 1.3e-6 * n * n));
        let shorter = |time: &Duration| Some(*time / growth).filter(|&time| time >= quickest);
        let mut times: Vec<Duration> =
            std::iter::successors(Some(race.time_left()), shorter).collect();
        let work = race.work();
        for attempt in (0..).take_while(|_| !race.is_satisfied() && !work.cancel.is_cancelled()) {
            let started = Stopwatch::start();
            let time = times.pop().unwrap_or(Duration::MAX).min(race.time_left());
            let Some(core) = self.core.solve(puzzle.size, frame, time, work) else { break };
            let skeleton = |thread| {
                let mut random = Random::new(attempt, thread as u64);
                (core.skeleton(puzzle.size, self.prices, &wings, &mut random), random)
            };
            let left = || time.saturating_sub(started.elapsed());
            let moves = if n >= SMALLEST_SWEPT && time.as_secs_f64() < ANNEALING_SECONDS * n.powi(4)
            {
                let mut first = skeleton(0).0;
                // Sweeps leave the other orbits alone, so those may be annealed first.
                if puzzle.size.get() <= LARGEST_ANNEALED {
                    let others =
                        free_orbits(puzzle.size).filter(|own| own.kind() != OrbitKind::Oblique);
                    let others: Vec<Classes> = others.map(read).collect::<Result<_>>()?;
                    let time = time.mul_f64(BEFORE_SWEEPS / n);
                    let Some(moves) = self.place(&others, 0, &skeleton, time, race)? else { break };
                    first = LayerAlg::new(puzzle.size, self.prices, moves);
                }
                giant::solve(self, puzzle, &want, &wings, &first, left(), work)?
            } else {
                let orbits: Vec<Classes> =
                    free_orbits(puzzle.size).map(read).collect::<Result<_>>()?;
                self.place(&orbits, puzzle.wildcards, &skeleton, left(), race)?
            };
            if let Some(moves) = moves {
                race.offer(Alg::from_moves(puzzle.size, moves));
            }
            if race.time_left() <= started.elapsed().max(quickest) / 2 {
                break;
            }
        }
        Ok(())
    }

    /// Solves some orbits by annealing and insertion. Each thread has a skeleton of its own.
    fn place(
        &self,
        orbits: &[Classes],
        wildcards: usize,
        skeleton: &(dyn Fn(usize) -> (LayerAlg, Random) + Sync),
        time: Duration,
        race: &Race,
    ) -> Result<Option<Vec<Move>>> {
        let (work, deadline) = (race.work(), Deadline::after(time));
        let share = if orbits.len() <= MOST_IN_A_BEAM { ANNEALING } else { ANNEALING_WITHOUT_BEAM };
        let starts = work.map(work.threads, |thread| {
            let (alg, mut random) = skeleton(thread);
            let start = |alg: LayerAlg| {
                let residues = orbits.iter().map(|orbit| residue(&after(&alg, orbit)));
                let residues = excused(residues.collect::<Result<_>>()?, wildcards);
                Ok((alg, residues))
            };
            let algs = anneal::anneal(alg, orbits, time.mul_f64(share), &mut random, work);
            Vec::from_iter(algs.into_iter().map(start))
        });
        let starts = starts.into_iter().flatten().collect::<Result<_>>()?;
        // Finishing can take a second, which after a cancel only a first answer is worth.
        let is_wanted = !work.cancel.is_cancelled() || !race.has_solution();
        Ok(is_wanted.then(|| self.finish(starts, deadline, work)))
    }

    /// Finishes the starts by insertion, and gives the shortest result.
    fn finish(
        &self,
        mut starts: Vec<(LayerAlg, Vec<Residue>)>,
        deadline: Deadline,
        work: &Work,
    ) -> Vec<Move> {
        let count = starts[0].1.len();
        // Even the narrowest beam looks at every gap for every cycle.
        let narrowest = NARROWEST_BEAM * (count as f64).powi(2);
        if count <= MOST_IN_A_BEAM && narrowest < deadline.left().as_secs_f64() {
            let pace = Pace { width: usize::MAX, deadline };
            return insert_all(starts, &self.databases, pace, work).moves().to_vec();
        }
        starts.order_by(|(alg, residues)| expected_cost(alg, residues));
        starts.truncate(work.threads);
        let counter = OrbitCounter::new(work, count * starts.len());
        let finished = work.map(starts.len(), |start| {
            let (alg, residues) = starts[start].clone();
            insert_in_turn(alg, residues, &self.databases, deadline, work, &|| counter.add(1))
        });
        finished.into_iter().min_by_key(Vec::len).expect("there is a start")
    }
}

/// Reports how many orbits are finished.
struct OrbitCounter<'a> {
    work: &'a Work,
    done: AtomicU64,
    total: u64,
}

impl<'a> OrbitCounter<'a> {
    fn new(work: &'a Work, total: usize) -> Self {
        Self { work, done: AtomicU64::new(0), total: total as u64 }
    }

    fn add(&self, orbits: usize) {
        let done = self.done.fetch_add(orbits as u64, Ordering::Relaxed) + orbits as u64;
        self.work.report(Progress::Orbits { done, total: self.total });
    }
}

/// An orbit after some moves.
fn after(alg: &LayerAlg, classes: &Classes) -> Classes {
    let sources = inverted(&Local::new(classes.orbit).effect(alg.moves()));
    Classes { have: composed(&sources, &classes.have), ..*classes }
}

/// Takes as done the cycles that mend the fewest stickers, as far as the wildcards reach.
fn excused(mut residues: Vec<Residue>, mut wildcards: usize) -> Vec<Residue> {
    // A cycle changes two or three pieces, of one or two stickers each.
    for most in [2, 3, 4, 6] {
        for residue in &mut residues {
            while most <= wildcards
                && let mut cycles = residue.options().into_iter().map(|(cycle, _)| cycle)
                && let Some(cycle) = cycles.find(|&cycle| residue.stickers_changed(cycle) <= most)
            {
                wildcards -= residue.stickers_changed(cycle);
                residue.apply(cycle);
            }
        }
    }
    residues
}

/// What is left to do in an orbit.
fn residue(classes: &Classes) -> Result<Residue> {
    // Centres of at most six kinds, none of them alone, have no parity to keep.
    let mut counts = [0; PLACES];
    for class in classes.have {
        counts[usize::from(class)] += 1;
    }
    if counts[6] == 0 && !counts.contains(&1) {
        return Ok(Residue::colours(classes.orbit, classes.have, classes.completed()));
    }
    let homes = classes.homes();
    if is_odd(homes) {
        refuse!(
            Impossible,
            "the target cannot be reached: two pieces of {} would be swapped (parity)",
            classes.orbit
        );
    }
    Ok(Residue::distinct(classes.orbit, homes))
}
