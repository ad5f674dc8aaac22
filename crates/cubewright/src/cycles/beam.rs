//! Finishes orbits by inserting 3-cycles, keeping a beam of the cheapest algorithms so far.
//!
//! docs/big-cubes.md says how to tune the constants.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::database::{Cycle, Databases};
use super::insertion::{Insertion, Projection, WantedCycle};
use super::{LayerAlg, Local, Residue};
use crate::platform::Deadline;
use crate::platform::simd::{Kernel, with_kernel};
use crate::search::beam::{Beam, BeamProblem, Candidate, KeptPaths, LevelLimits, Pace, Shortlist};
use crate::sorting::OrderBy;
use crate::work::Work;

/// About what one more cycle will cost, for ranking algorithms that have different numbers left.
const CYCLE_COST: i32 = 4;
/// The most moves that one level may hold. An algorithm takes the room of 64 moves more.
const MOST_MOVES: usize = 1 << 24;
/// The time to expand an algorithm is as its length plus this.
const OVERHEAD: usize = 30;
/// Starting a thread takes as long as a scan of about this many moves.
const MOVES_PER_THREAD: usize = 2000;

const NO_LIMIT: i32 = i32::MAX / 2;

/// An algorithm, and what it leaves to do in each orbit.
struct Draft {
    alg: LayerAlg,
    residues: Vec<Residue>,
    /// How many cycles all the residues need.
    needed: i32,
}

impl Draft {
    fn rank(&self) -> i32 {
        rank(&self.alg, self.needed)
    }
}

/// About what an algorithm will cost once this many more cycles are in it.
#[inline]
fn rank(alg: &LayerAlg, needed: i32) -> i32 {
    alg.cost() as i32 + CYCLE_COST * needed
}

/// Each level of the beam inserts one cycle for one orbit.
struct InsertionSearch<'a> {
    databases: &'a Databases,
    pace: Pace,
    threads: usize,
    /// The orbit of each level to come, and of the one that is being made.
    schedule: std::vec::IntoIter<usize>,
    orbit: usize,
    /// How many nodes the last level has, and how many children each thread is to keep.
    parents: usize,
    keep: usize,
}

/// About what an algorithm will cost once insertion has finished it.
pub(crate) fn expected_cost(alg: &LayerAlg, residues: &[Residue]) -> usize {
    rank(alg, residues.iter().map(Residue::needed).sum::<usize>() as i32) as usize
}

/// Inserts cycles into one of `starts` until nothing is left to do, and returns the cheapest result.
///
/// Each start lists the same orbits. A cancelled search narrows to one algorithm and still finishes.
pub(crate) fn insert_all(
    starts: Vec<(LayerAlg, Vec<Residue>)>,
    databases: &Databases,
    pace: Pace,
    work: &Work,
) -> LayerAlg {
    let mut most = vec![0; starts[0].1.len()];
    let mut drafts = Vec::new();
    for (alg, residues) in starts {
        let mut needed = 0;
        for (most, own) in most.iter_mut().zip(residues.iter().map(Residue::needed)) {
            (*most, needed) = (own.max(*most), needed + own as i32);
        }
        drafts.push(Draft { alg, residues, needed });
    }
    drafts.order_by(Draft::rank);
    let (schedule, threads) = (schedule(&most).into_iter(), work.threads);
    let mut search =
        InsertionSearch { databases, pace, threads, schedule, orbit: 0, parents: 0, keep: 0 };
    let beam =
        Beam::run(&mut search, drafts.into_iter().map(|draft| ((draft.rank(), 0), draft)), work);
    let algs = beam.nodes.into_iter().map(|draft| draft.alg);
    algs.min_by_key(LayerAlg::cost).expect("every parent has a child")
}

/// Which orbit each level serves: all in turn, then each one's last cycles together.
///
/// An orbit's last cycles have few choices, so they come late, when there are most gaps. With more
/// orbits, more cycles are kept together: by an orbit's next turn, the beam has lost its variety there.
fn schedule(needs: &[usize]) -> Vec<usize> {
    let last = 2 + needs.len() / 12;
    let most = needs.iter().copied().max().unwrap_or(0);
    let early =
        (last..most).rev().flat_map(|left| (0..needs.len()).filter(move |&k| needs[k] > left));
    early.chain((0..needs.len()).flat_map(|k| std::iter::repeat_n(k, needs[k].min(last)))).collect()
}

impl<'a> BeamProblem for InsertionSearch<'a> {
    type Node = Draft;
    /// A cycle, where it goes, and by how much it lowers the cycles needed. `None` carries over a
    /// parent whose orbit is already done.
    type Step = Option<(Cycle, Insertion<'a>, u8)>;
    /// The rank, and a hash that breaks ties at random.
    type Score = (i32, u32);

    const PATHS: KeptPaths = KeptPaths::None;
    const MUST_FINISH: bool = true;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        let levels = self.schedule.len() as f64;
        (self.orbit, self.parents) = (self.schedule.next()?, beam.nodes.len());
        let (length, Pace { mut width, deadline }) = (beam.nodes[0].alg.moves().len(), self.pace);
        let effort = (length + OVERHEAD) as f64;
        if deadline != Deadline::NEVER {
            // Each level adds about four moves. Until one is timed, a node gets a millisecond.
            let affordable = beam.affordable(deadline, levels * (effort + 2.0 * levels));
            let guess = || (deadline.left().as_secs_f64() * 1e3) as usize;
            width = width.min(affordable.unwrap_or_else(guess)).min(8 * self.parents);
        }
        let width = width.min(MOST_MOVES / (length + 64)).max(1);
        let threads =
            self.threads.min(self.parents).min(1 + self.parents * length / MOVES_PER_THREAD);
        self.keep = (width + width / 2).div_ceil(threads);
        Some(LevelLimits { threads, effort, ..LevelLimits::of_width(width) })
    }

    fn expand<'n>(
        &self,
        mut parents: impl Iterator<Item = (usize, &'n Draft)>,
        children: &mut Shortlist<Self>,
    ) {
        let mut projection = Projection::default();
        with_kernel!(kernel => kernel.enter(
            #[inline(always)]
            || for (parent, draft) in &mut parents {
                self.expand_one(kernel, parent, draft, &mut projection, children);
            }
        ))
    }

    fn child(&self, parents: &[Draft], candidate: &Candidate<Self>) -> Draft {
        let Draft { alg, residues, needed } = &parents[candidate.parent as usize];
        let mut residues = residues.clone();
        let Some((cycle, Insertion { gap, formula }, gain)) = candidate.step else {
            return Draft { alg: alg.clone(), residues, needed: *needed };
        };
        residues[self.orbit].apply(cycle);
        let alg =
            alg.with_inserted(gap as usize, formula.moves(Local::new(residues[self.orbit].orbit)));
        Draft { alg, residues, needed: needed - i32::from(gain) }
    }

    fn key(&self, draft: &Draft) -> u64 {
        draft.alg.fingerprint()
    }
}

impl<'a> InsertionSearch<'a> {
    /// Adds the cheapest insertion of each useful cycle, if it may be among the best children.
    #[inline(always)]
    fn expand_one(
        &self,
        kernel: impl Kernel,
        parent: usize,
        draft: &Draft,
        projection: &mut Projection,
        children: &mut Shortlist<Self>,
    ) {
        let child = |rank, step: Option<(Cycle, Insertion<'a>, u8)>| {
            let hash = FxBuildHasher.hash_one((parent, step.map(|(cycle, at, _)| (cycle, at.gap))));
            Candidate { score: (rank, (hash >> 20) as u32), parent: parent as u32, step }
        };
        let residue = &draft.residues[self.orbit];
        let (database, options) = (self.databases.of(residue.orbit.kind()), residue.options());
        if options.is_empty() {
            return children.candidates.push(child(draft.rank(), None));
        }
        projection.load(kernel, &draft.alg, &Local::new(residue.orbit));
        let rank_after = |gain: u8| draft.rank() - CYCLE_COST * i32::from(gain);
        let (before, worst) =
            (children.candidates.len(), children.cutoff.map_or(NO_LIMIT, |score| score.0));
        // Cheap insertions are far quicker to look for, and often there are enough.
        let ceilings = [database.cheapest / 2, database.cheapest * 3 / 4, NO_LIMIT];
        for ceiling in
            ceilings.into_iter().filter(|&ceiling| ceiling == NO_LIMIT || worst == NO_LIMIT)
        {
            let want = |&(cycle, gain): &(Cycle, u8)| {
                let cost = ceiling.min(worst - rank_after(gain)) + 1;
                WantedCycle { cycle, cost, insertion: None }
            };
            let mut wants: Vec<WantedCycle> = options.iter().map(want).collect();
            projection.scan(database, &mut wants);
            children.candidates.truncate(before);
            for (want, &(cycle, gain)) in wants.iter().zip(&options) {
                let child = |at| child(rank_after(gain) + want.cost, Some((cycle, at, gain)));
                children.candidates.extend(want.insertion.map(child));
            }
            if (children.candidates.len() - before) * self.parents.min(4) >= self.keep {
                break;
            }
        }
        // A low cutoff makes the scans quicker, so the list is trimmed early.
        if children.candidates.len() >= self.keep + self.keep / 4 {
            children.trim(self.keep);
        }
    }
}
