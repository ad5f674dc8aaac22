//! Sizes 4 to 4096, orbit by orbit.
//!
//! 1. The *skeleton* solves the corners and middle edges, and makes every orbit of wings even.
//! 2. Many pieces are placed cheaply at once: by *annealing* slices into the skeleton, or on giant
//!    cubes by *sweeps*, in which one slice serves a whole row of orbits.
//! 3. Pure 3-cycles finish each orbit, inserted where they cancel most.

mod anneal;
mod giant;
mod skeleton;
mod sweep;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use self::skeleton::Core;
use super::{Race, Resources};
use crate::cube::{
    Alg, Classes, Frame, Metric, Move, Orbit, OrbitKind, PLACES, Puzzle, Random, Size, composed,
    inverted, is_odd,
};
use crate::cycles::{
    Databases, Errand, Labels, Local, Pace, Prices, Word, insert_all, insert_in_turn,
};
use crate::error::{Result, refuse};
use crate::work::{Progress, Work};

/// The share of an attempt's time that goes to annealing. Insertion gets the rest.
const ANNEALING: f64 = 0.72;
/// With more orbits than this, a beam over all of them costs more than it gains.
const MOST_IN_A_BEAM: usize = 300;

pub(crate) struct Orbits {
    core: Core,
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
        let core = Core::load(resources, size, metric)?;
        Ok(Self {
            core,
            prices,
            databases: Databases::load(&resources.cache, &resources.work, &kinds, prices)?,
        })
    }

    /// Offers solutions to the race, from ever longer attempts, the last ending with its time.
    pub fn solve(&self, puzzle: &Puzzle, frame: &Frame, race: &Race) -> Result<()> {
        let want = puzzle.wanted_all(frame.holding);
        let read = |orbit| Classes::read(orbit, &puzzle.have, &want);
        let wings = free_orbits(puzzle.size).filter(|orbit| orbit.kind() == OrbitKind::Wing);
        let wings: Vec<Classes> = wings.map(read).collect::<Result<_>>()?;

        let Some(core) = self.core.solve(frame, race) else { return Ok(()) };
        let skeleton =
            |random: &mut Random| core.skeleton(puzzle.size, self.prices, &wings, random);

        // Short attempts come first, so that there is an answer to give on an interrupt, and more
        // of them if a given length is enough.
        let growth = if race.effort.max_length.is_some() { 4 } else { 24 };
        let n = puzzle.size.get() as f64;
        let quickest = Duration::from_secs_f64((5e-5 * n * n).min(1.0 + 1.3e-6 * n * n));
        let shorter = |time: &Duration| Some(*time / growth).filter(|&time| time >= quickest);
        let mut times: Vec<Duration> =
            std::iter::successors(Some(race.time_left()), shorter).collect();
        for attempt in 0.. {
            if race.is_satisfied() || race.work().cancel.is_cancelled() {
                break;
            }
            let (started, time) =
                (Instant::now(), times.pop().unwrap_or(Duration::MAX).min(race.time_left()));
            // Annealing and long insertions take time as N⁴, and without it sweeps do better.
            let moves = if n >= 40.0 && time.as_secs_f64() < 2.5e-8 * n.powi(4) {
                giant::solve(
                    self,
                    puzzle,
                    &want,
                    &wings,
                    &skeleton(&mut Random::new(attempt, 0)),
                    time,
                    race.work(),
                )?
            } else {
                let orbits: Vec<Classes> =
                    free_orbits(puzzle.size).map(read).collect::<Result<_>>()?;
                let starts = race.work().map(race.work().threads, |thread| {
                    let mut random = Random::new(attempt, thread as u64);
                    let word = skeleton(&mut random);
                    let word = anneal::anneal(
                        word,
                        &orbits,
                        time.mul_f64(annealing_share(&orbits)),
                        &mut random,
                        race.work(),
                    );
                    errands(&word, &orbits, puzzle.wildcards).map(|errands| (word, errands))
                });
                Some(self.finish(
                    starts.into_iter().collect::<Result<_>>()?,
                    started.checked_add(time),
                    race.work(),
                ))
            };
            moves.into_iter().for_each(|moves| race.offer(Alg::from_moves(puzzle.size, moves)));
            if race.time_left() <= started.elapsed().max(quickest) / 2 {
                break;
            }
        }
        Ok(())
    }

    /// Does the errands of whichever start ends shortest.
    fn finish(
        &self,
        starts: Vec<(Word, Vec<Labels>)>,
        deadline: Option<Instant>,
        work: &Work,
    ) -> Vec<Move> {
        let count = starts[0].1.len();
        // Even the narrowest beam looks at every gap for every cycle.
        let narrowest = Duration::from_secs_f64(6e-6 * (count * count) as f64);
        if count <= MOST_IN_A_BEAM
            && deadline.is_none_or(|deadline| Instant::now() + narrowest < deadline)
        {
            let pace = Pace { width: usize::MAX, deadline };
            return insert_all(starts, &self.databases, pace, work).moves().to_vec();
        }
        let counter = Counter::new(work, count * starts.len());
        let finished = work.map(starts.len(), |start| {
            let (word, errands) = starts[start].clone();
            insert_in_turn(word, errands, &self.databases, deadline, work, &|| counter.add(1))
        });
        finished.into_iter().min_by_key(Vec::len).expect("there is a start")
    }
}

/// Insertion needs more of the time as cubes grow, to look at every gap.
fn annealing_share(orbits: &[Classes]) -> f64 {
    if orbits.len() <= MOST_IN_A_BEAM { ANNEALING } else { ANNEALING * 0.7 }
}

/// Reports how many orbits are finished.
struct Counter<'a> {
    work: &'a Work,
    done: AtomicU64,
    total: u64,
}

impl<'a> Counter<'a> {
    fn new(work: &'a Work, total: usize) -> Self {
        Self { work, done: AtomicU64::new(0), total: total as u64 }
    }

    fn add(&self, orbits: usize) {
        let done = self.done.fetch_add(orbits as u64, Ordering::Relaxed) + orbits as u64;
        self.work.report(Progress::Orbits { done, total: self.total });
    }
}

/// An orbit after some moves.
fn after(word: &Word, classes: &Classes) -> Classes {
    let sources = inverted(&Local::new(classes.orbit).effect(word.moves()));
    Classes { have: composed(&sources, &classes.have), ..*classes }
}

/// What a word leaves to do in each orbit, less what the wildcards excuse.
fn errands(word: &Word, orbits: &[Classes], wildcards: usize) -> Result<Vec<Labels>> {
    let mut errands: Vec<Labels> =
        orbits.iter().map(|orbit| errand(&after(word, orbit))).collect::<Result<_>>()?;
    excuse(&mut errands, wildcards);
    Ok(errands)
}

/// Takes as done the cycles that mend the fewest stickers, as far as the wildcards reach.
fn excuse(errands: &mut [Labels], mut wildcards: usize) {
    for most in [2, 3, 4, 6] {
        for errand in errands.iter_mut() {
            while most <= wildcards
                && let Some((cycle, _)) = errand
                    .options()
                    .into_iter()
                    .find(|&(cycle, _)| errand.stickers_changed(cycle) <= most)
            {
                wildcards -= errand.stickers_changed(cycle);
                errand.apply(cycle);
            }
        }
    }
}

fn errand(classes: &Classes) -> Result<Labels> {
    // Centres of at most six kinds, none of them alone, have no parity to keep.
    let mut counts = [0; PLACES];
    classes.have.iter().for_each(|&class| counts[usize::from(class)] += 1);
    if counts[6] == 0 && !counts.contains(&1) {
        return Ok(Labels::colours(classes.orbit, classes.have, classes.completed()));
    }
    let homes = classes.homes();
    if is_odd(homes) {
        refuse!(
            Impossible,
            "the target cannot be reached: two pieces of {} would be swapped (parity)",
            classes.orbit
        );
    }
    Ok(Labels::distinct(classes.orbit, homes))
}
