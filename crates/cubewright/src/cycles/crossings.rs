//! A head start for x-centres and plus-centres. There, two crossing slices make a commutator of
//! four moves that does two 3-cycles and nothing else: half the price of the best insertions.

use super::residue::{cycles_needed, support};
use super::{LayerAlg, Local};
use crate::cube::{Mapping, Move, Orbit, OrbitKind, composed, inverted};
use crate::platform::Deadline;
use crate::search::beam::{Beam, BeamProblem, Candidate, KeptPaths, LevelLimits, Pace, Shortlist};
use crate::sorting::OrderBy;
use crate::work::Work;

/// About what a 3-cycle costs when it is inserted later, in moves of single layers.
const CYCLE_MOVES: usize = 5;

/// A pure double cycle, perhaps after a turn of a face.
struct Crossing {
    moves: Vec<Move>,
    undone: Mapping,
    /// The places that it moves, one bit for each.
    support: u32,
}

fn crossings(orbit: Orbit) -> Vec<Crossing> {
    let (local, size) = (Local::new(orbit), orbit.size());
    let depth = |turn: &Move| turn.first().min(size.mirror(turn.first()));
    let (faces, slices): (Vec<Move>, Vec<Move>) =
        local.layer_turns().into_iter().partition(|turn| depth(turn) == 0);
    let mut all = Vec::new();
    for (&a, &b) in slices.iter().flat_map(|a| slices.iter().map(move |b| (a, b))) {
        if a.axis() == b.axis() || (depth(&a) == depth(&b)) != (orbit.kind() == OrbitKind::XCentre)
        {
            continue;
        }
        let bare = [a, b, a.inverse(), b.inverse()];
        let set_up = faces.iter().map(|&face| [&[face], &bare[..], &[face.inverse()]].concat());
        for moves in [bare.to_vec()].into_iter().chain(set_up) {
            let done = local.effect(&moves);
            all.push(Crossing { moves, undone: inverted(&done), support: support(&done) });
        }
    }
    all
}

/// Each level of the beam inserts one more crossing, where it pays for itself in 3-cycles.
struct CrossingSearch<'a> {
    local: Local,
    crossings: &'a [Crossing],
    goal: &'a Mapping,
    /// What each 3-cycle that is left adds to a score.
    price: usize,
    pace: Pace,
    /// When the level that is being made takes no more parents.
    stop: Deadline,
    /// The nodes of all the levels, with their scores.
    kept: Vec<(usize, LayerAlg)>,
}

/// The most promising algorithms that inserted crossings make from `algs`, for one orbit's `goal`.
/// They do the same as before to every other orbit.
pub(super) fn head_start(
    algs: Vec<LayerAlg>,
    orbit: Orbit,
    goal: &Mapping,
    pace: Pace,
    work: &Work,
) -> Vec<LayerAlg> {
    let local = Local::new(orbit);
    let needed = |alg: &LayerAlg| cycles_needed(&missing(&local, goal, alg));
    let has_crossings = matches!(orbit.kind(), OrbitKind::XCentre | OrbitKind::PlusCentre);
    if !has_crossings || algs.iter().all(|alg| needed(alg) < 2) {
        return algs;
    }
    let (crossings, price) = (&crossings(orbit), CYCLE_MOVES * algs[0].prices().of(false, 1));
    let (stop, kept) = (pace.deadline, Vec::new());
    let mut search = CrossingSearch { local, crossings, goal, price, pace, stop, kept };
    Beam::run(
        &mut search,
        algs.into_iter().map(|alg| (alg.cost() + price * needed(&alg), alg)),
        work,
    );
    search.kept.order_by(|&(score, _)| score);
    let width = if work.cancel.is_cancelled() { 1 } else { pace.width };
    search.kept.into_iter().take(width).map(|(_, alg)| alg).collect()
}

/// What would have to go before an algorithm for the two to do `goal`.
fn missing(local: &Local, goal: &Mapping, alg: &LayerAlg) -> Mapping {
    composed(goal, &inverted(&local.effect(alg.moves())))
}

impl<'a> BeamProblem for CrossingSearch<'a> {
    type Node = LayerAlg;
    /// A crossing, and the index of the move that it goes before.
    type Step = (&'a Crossing, usize);
    type Score = usize;

    const PATHS: KeptPaths = KeptPaths::None;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        self.kept.extend(beam.scores.iter().copied().zip(beam.nodes.iter().cloned()));
        // Each level may use half of the time that is left.
        self.stop = Deadline::after(self.pace.deadline.left() / 2);
        let (width, threads) = (self.pace.width, beam.nodes.len());
        let limits =
            LevelLimits { width, room: 4 * width, threads, avoids_earlier: true, effort: 1.0 };
        (!beam.nodes.is_empty()).then_some(limits)
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n LayerAlg)>,
        children: &mut Shortlist<Self>,
    ) {
        for (parent, alg) in parents.take_while(|&(k, _)| k == 0 || !self.stop.has_passed()) {
            // What would have to be inserted at this gap to finish.
            let mut missing = missing(&self.local, self.goal, alg);
            let (before, mut gap) = (cycles_needed(&missing), 0);
            for run in alg.moves().chunk_by(|a, b| a.axis() == b.axis()).chain([&[][..]]) {
                let right = !support(&missing);
                for crossing in
                    self.crossings.iter().filter(|c| (c.support & right).count_ones() < 2)
                {
                    let after = cycles_needed(&composed(&crossing.undone, &missing));
                    if after + usize::from(crossing.moves.len() > 4) < before {
                        let cost = alg.with_inserted(gap, crossing.moves.iter().copied()).cost();
                        children.offer(cost + self.price * after, parent, (crossing, gap));
                    }
                }
                let passed = self.local.effect(run);
                missing = composed(&composed(&inverted(&passed), &missing), &passed);
                gap += run.len();
            }
        }
    }

    fn child(&self, parents: &[LayerAlg], candidate: &Candidate<Self>) -> LayerAlg {
        let (crossing, gap) = candidate.step;
        parents[candidate.parent as usize].with_inserted(gap, crossing.moves.iter().copied())
    }

    fn key(&self, alg: &LayerAlg) -> u64 {
        alg.fingerprint()
    }
}
