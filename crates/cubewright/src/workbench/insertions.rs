//! Finishes a skeleton, which leaves a few pieces unsolved, by inserting algorithms where they cancel most.
//!
//! A beam inserts 3-cycles from the databases. The last insertion, which may be the only one, is then
//! searched for afresh: each stretch of a few moves is replaced by the shortest moves that solve the cube.

use std::sync::Mutex;
use std::time::Duration;

use super::{alg, undone};
use crate::cube::{
    Alg, Homes, Metric, Move, MoveSet, Orbit, Pieces, Size, State, is_odd, push_merged,
};
use crate::cycles::{Databases, Local, Prices, Residue};
use crate::engines::two_phase::TwoPhase;
use crate::engines::{Effort, Race, Terms};
use crate::error::{Error, Result, refuse};
use crate::platform::Deadline;
use crate::resources::Resources;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Shortlist};
use crate::work::{Work, locked};

const MOST_MOVES: usize = 80;
const MOST_PIECES: usize = 12;
/// About what one more 3-cycle adds, and the beam's width for each second.
const CYCLE: usize = 6;
const WIDTH: f64 = 200.0;
/// The most moves in a stretch, and in what replaces it.
const STRETCH: usize = 7;
const LONGEST: usize = 15;

#[derive(Clone)]
pub(crate) struct Insertion {
    /// The skeleton so far, and how many of its moves come before.
    pub skeleton: Alg,
    pub position: usize,
    pub moves: Alg,
}

#[derive(Clone)]
pub(crate) struct Skeleton {
    pub moves: Vec<Move>,
    pub insertions: Vec<Insertion>,
}

impl Skeleton {
    fn with(&self, position: usize, inserted: impl Iterator<Item = Move>) -> Vec<Move> {
        let mut moves = self.moves[..position].to_vec();
        inserted
            .chain(self.moves[position..].iter().copied())
            .for_each(|turn| push_merged(&mut moves, turn));
        moves
    }

    fn inserting(&self, position: usize, moves: Alg) -> Self {
        let mut next =
            Self { moves: self.with(position, moves.moves()), insertions: self.insertions.clone() };
        next.insertions.push(Insertion {
            skeleton: alg(self.moves.iter().copied()),
            position,
            moves,
        });
        next
    }

    /// The cube that moves must solve, to stand in place of a stretch.
    fn cube(&self, scramble: &Alg, (first, end): (usize, usize)) -> State {
        let [before, after] =
            [&self.moves[..first], &self.moves[end..]].map(|own| own.iter().copied());
        State::from_scramble(&alg(after.chain(scramble.moves()).chain(before)))
    }
}

/// What is inserted: a formula of a 3-cycle in an orbit, or a quarter turn to mend the parity.
#[derive(Clone, Copy)]
enum Inserted {
    Cycle(usize, [u8; 3], usize),
    Turn(Move),
}

struct CycleInsertion<'a> {
    scramble: &'a Alg,
    orbits: [(Orbit, Homes); 2],
    databases: Databases,
    deadline: Deadline,
    width: usize,
    best: Option<Skeleton>,
}

impl CycleInsertion<'_> {
    /// What is left in the corners and in the edges, unless no 3-cycles can finish them.
    fn residues(&self, cube: &State) -> Option<[Residue; 2]> {
        let residue = |(orbit, homes): &(Orbit, Homes)| Residue::distinct(*orbit, homes.read(cube));
        (!is_odd(Pieces::of(cube).corners.map(|own| own.0)))
            .then(|| self.orbits.each_ref().map(residue))
    }

    fn needed(&self, cube: &State) -> Option<usize> {
        Some(self.residues(cube)?.iter().map(Residue::needed).sum())
    }

    fn moves(&self, inserted: Inserted) -> Alg {
        match inserted {
            Inserted::Turn(turn) => alg([turn]),
            Inserted::Cycle(orbit, cycle, formula) => {
                let (orbit, database) =
                    (self.orbits[orbit].0, self.databases.of(self.orbits[orbit].0.kind()));
                alg(database.formulas(database.case(cycle))[formula].moves(Local::new(orbit)))
                    .tidied(Metric::Htm)
            }
        }
    }
}

impl BeamProblem for CycleInsertion<'_> {
    type Node = Skeleton;
    type Step = (usize, Inserted);
    type Score = usize;
    const MUST_FINISH: bool = true;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        let finished = beam.nodes.iter().filter(|own| own.cube(self.scramble, (0, 0)).is_solved());
        self.best = self.best.iter().chain(finished).min_by_key(|own| own.moves.len()).cloned();
        let width = if self.deadline.has_passed() { 1 } else { self.width };
        (!beam.nodes.is_empty())
            .then(|| LevelLimits { threads: usize::MAX, ..LevelLimits::of_width(width) })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n Skeleton)>,
        children: &mut Shortlist<Self>,
    ) {
        let quarters = MoveSet::all(Size::THREE, Metric::Htm).expect("the cube is small");
        for (parent, skeleton) in
            parents.take_while(|own| own.0 == 0 || !self.deadline.has_passed())
        {
            for position in 0..=skeleton.moves.len() {
                let cube = skeleton.cube(self.scramble, (position, position));
                let mut offer = |inserted, needed: usize| {
                    let length = skeleton.with(position, self.moves(inserted).moves()).len();
                    children.offer(length + CYCLE * needed, parent, (position, inserted));
                };
                let Some(residues) = self.residues(&cube) else {
                    for turn in quarters.moves().filter(|turn| turn.quarters() != 2) {
                        let after = cube
                            .then(&State::from_scramble(&alg([turn])))
                            .expect("the sizes agree");
                        offer(
                            Inserted::Turn(turn),
                            self.needed(&after).expect("the turn mends the parity"),
                        );
                    }
                    continue;
                };
                let needed: usize = residues.iter().map(Residue::needed).sum();
                for (orbit, residue) in residues.iter().enumerate().filter(|own| own.1.needed() > 0)
                {
                    let database = self.databases.of(residue.orbit.kind());
                    for (cycle, gain) in residue.options() {
                        for formula in 0..database.formulas(database.case(cycle)).len() {
                            offer(
                                Inserted::Cycle(orbit, cycle, formula),
                                needed - usize::from(gain),
                            );
                        }
                    }
                }
            }
        }
    }

    fn child(&self, parents: &[Skeleton], child: &Candidate<Self>) -> Skeleton {
        parents[child.parent as usize].inserting(child.step.0, self.moves(child.step.1))
    }

    fn key(&self, skeleton: &Skeleton) -> u64 {
        xxhash_rust::xxh3::xxh3_64(
            alg(skeleton.moves.iter().copied()).in_order().to_string().as_bytes(),
        )
    }
}

/// Finishes a skeleton. Its scramble is in face turns.
pub(crate) fn finish(
    scramble: &Alg,
    skeleton: &Alg,
    time: Duration,
    resources: &Resources,
) -> Result<Skeleton> {
    let start =
        Skeleton { moves: skeleton.tidied(Metric::Htm).moves().collect(), insertions: Vec::new() };
    let (pieces, home) = (Pieces::of(&start.cube(scramble, (0, 0))), Pieces::solved());
    let wrong =
        |own: &[(u8, u8)], home: &[(u8, u8)]| own.iter().zip(home).filter(|(a, b)| a != b).count();
    let [corners, edges] =
        [wrong(&pieces.corners, &home.corners), wrong(&pieces.edges, &home.edges)];
    if start.moves.len() > MOST_MOVES {
        refuse!(Limit, "the skeleton is over the limit of {MOST_MOVES} moves");
    } else if corners + edges > MOST_PIECES {
        refuse!(
            Limit,
            "the skeleton leaves {corners} corners and {edges} edges, and insertions are for {MOST_PIECES} pieces at most: is it for this scramble?"
        );
    } else if corners + edges == 0 {
        return Ok(start);
    }
    let orbits = [Some(Orbit::corners(Size::THREE)), Orbit::midges(Size::THREE)]
        .map(|own| own.expect("the size is odd"));
    let databases =
        Databases::load(resources, &orbits.map(|own| own.kind()), Prices::new(Metric::Htm))?;
    let (engine, deadline) = (TwoPhase::load(resources, Metric::Htm)?, Deadline::after(time));
    let (orbits, width) = (
        orbits.map(|own| (own, Homes::new(own.into()))),
        (WIDTH * time.as_secs_f64()).clamp(1.0, 1e5) as usize,
    );
    let mut cycles = CycleInsertion {
        scramble,
        orbits,
        databases,
        deadline: Deadline::after(time / 2),
        width,
        best: None,
    };
    Beam::run(&mut cycles, [(0, start.clone())], &resources.work);
    let Some(mut best) = cycles.best else {
        return Err(resources.work.check().err().unwrap_or_else(Error::failed_replay));
    };

    let mut starts = Vec::from_iter((corners + edges <= MOST_PIECES / 2).then_some(start));
    if let [before @ .., last] = &best.insertions[..]
        && !before.is_empty()
    {
        starts.push(Skeleton { moves: last.skeleton.moves().collect(), insertions: before.into() });
    }
    best = replace_stretches(scramble, &starts, best, (&engine, deadline), &resources.work);
    if best.cube(scramble, (0, 0)).is_solved() { Ok(best) } else { Err(Error::failed_replay()) }
}

/// The best of a solution and of those that one insertion makes from some skeletons. Every stretch has its
/// short replacements searched in full, and then ever more time for the longer ones.
fn replace_stretches(
    scramble: &Alg,
    starts: &[Skeleton],
    best: Skeleton,
    (engine, deadline): (&TwoPhase, Deadline),
    work: &Work,
) -> Skeleton {
    let stretches = |count| {
        starts
            .iter()
            .flat_map(move |own| (count..=own.moves.len()).map(move |end| (own, end - count, end)))
    };
    let (mut open, best) = (Vec::from_iter((0..=STRETCH).flat_map(stretches)), Mutex::new(best));
    let (alone, mut time) = (Work { listener: None, threads: 1, ..work.clone() }, Duration::ZERO);
    while !open.is_empty()
        && !work.cancel.is_cancelled()
        && (time.is_zero() || !deadline.has_passed())
    {
        let are_open = work.map(open.len(), |number| {
            let (skeleton, first, end) = open[number];
            let kept = skeleton.moves.len() - (end - first);
            let Some(most) = locked(&best).moves.len().checked_sub(kept + 1) else { return false };
            if !time.is_zero() && deadline.has_passed() {
                return true;
            }
            let effort = Effort {
                max_length: Some(most.min(LONGEST)),
                enough: 0,
                time: time.min(deadline.left()),
                is_default: true,
            };
            let race = Race::new(Metric::Htm, effort, Terms::default(), &alone);
            engine.solve(&Pieces::of(&skeleton.cube(scramble, (first, end))), &race, true);
            let is_open = !race.is_settled() && most < LONGEST;
            if let Some(found) = race.into_best() {
                // The algorithm is the replacement, with what it replaces undone on either side.
                let at = |position: usize| {
                    let [before, after] =
                        [first..position, position..end].map(|own| undone(&skeleton.moves[own]));
                    (position, alg(before.chain(found.moves()).chain(after)).merged())
                };
                let (position, moves) = (first..=end)
                    .map(at)
                    .min_by_key(|own| own.1.moves().len())
                    .expect("there is a gap");
                let (found, best) = (skeleton.inserting(position, moves), &mut *locked(&best));
                if found.moves.len() < best.moves.len() {
                    *best = found;
                }
            }
            is_open
        });
        open = open.into_iter().zip(are_open).filter(|own| own.1).map(|own| own.0).collect();
        time = (4 * time).max(Duration::from_millis(4));
    }
    locked(&best).clone()
}
