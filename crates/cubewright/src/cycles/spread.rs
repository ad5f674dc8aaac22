//! Spreads a few algorithms over all the cases of their kind, by setup moves and by joining.

use rustc_hash::FxHashMap;

use super::Cycler;
use crate::cube::{
    Alg, Mapping, Metric, Move, Permutation, Places, UNMOVED, composed, inverted, push_merged,
};
use crate::error::Result;

/// A join that would have to cancel this much to be the best is not tried.
const MOST_SAVED: usize = 7;

/// The cheapest algorithms so far for each case, which is what they do to one orbit.
pub(super) type Cases = FxHashMap<Mapping, Vec<Alg>>;

/// A search over the cases of one orbit, cheapest first.
pub(super) struct Spread<'a> {
    pub places: Places,
    pub metric: Metric,
    /// The moves that may be put before an algorithm and undone after it.
    pub setups: Vec<Move>,
    /// Whether the seeds may also be added to the end of an algorithm.
    pub joins: bool,
    /// How many equally cheap algorithms to keep for a case. Each cancels with other setups.
    pub keep: usize,
    /// Whether the side effects of a new algorithm are allowed.
    pub allows: &'a dyn Fn(&Alg) -> bool,
}

impl Spread<'_> {
    pub fn run(&self, seeds: Vec<Alg>, cycler: &Cycler) -> Result<Cases> {
        let size = self.places.size;
        let case = |alg: &Alg| Permutation::of(alg).mapping(self.places);
        let alg = |moves| Alg::from_moves(size, moves);
        let setups: Vec<(Move, Mapping)> =
            self.setups.iter().map(|&turn| (turn, case(&alg(vec![turn])))).collect();
        let seeds: Vec<(Alg, Mapping, usize)> = seeds
            .iter()
            .map(|seed| (seed.merged(), case(seed), seed.length(self.metric)))
            .collect();

        let mut found = Found { spread: self, cases: FxHashMap::default(), queue: Vec::new() };
        seeds.iter().for_each(|(seed, case, _)| found.offer(*case, seed.moves()));
        while let Some((word, case)) = found.queue.iter_mut().find_map(Vec::pop) {
            cycler.work.check()?;
            let cost = word.length(self.metric);
            if found.cost(&case) < cost {
                continue;
            }
            for (turn, setup) in &setups {
                let moves = [*turn].into_iter().chain(word.moves()).chain([turn.inverse()]);
                found.offer(composed(&composed(setup, &case), &inverted(setup)), moves);
            }
            for (seed, more, price) in seeds.iter().filter(|_| self.joins) {
                let (both, seam) =
                    (composed(&case, more), word.moves().last().zip(seed.moves().next()));
                let saving =
                    if seam.is_some_and(|(a, b)| a.axis() == b.axis()) { MOST_SAVED } else { 0 };
                if cost + price < found.cost(&both).saturating_add(saving) {
                    found.offer(both, word.moves().chain(seed.moves()));
                }
            }
        }
        Ok(found.cases.into_iter().map(|(case, (_, algs))| (case, algs)).collect())
    }
}

struct Found<'a> {
    spread: &'a Spread<'a>,
    cases: FxHashMap<Mapping, (usize, Vec<Alg>)>,
    /// The algorithms that have not been built on yet, by cost.
    queue: Vec<Vec<(Alg, Mapping)>>,
}

impl Found<'_> {
    fn cost(&self, case: &Mapping) -> usize {
        self.cases.get(case).map_or(usize::MAX, |known| known.0)
    }

    fn offer(&mut self, case: Mapping, moves: impl Iterator<Item = Move>) {
        let mut merged = Vec::with_capacity(32);
        moves.for_each(|turn| push_merged(&mut merged, turn));
        let alg = Alg::from_moves(self.spread.places.size, merged);
        let cost = alg.length(self.spread.metric);
        let is_welcome = |(best, algs): &(usize, Vec<Alg>)| {
            cost < *best || (cost == *best && algs.len() < self.spread.keep && !algs.contains(&alg))
        };
        if case == UNMOVED
            || !self.cases.get(&case).is_none_or(is_welcome)
            || !(self.spread.allows)(&alg)
        {
            return;
        }
        let (best, algs) = self.cases.entry(case).or_insert((cost, Vec::new()));
        if std::mem::replace(best, cost) > cost {
            algs.clear();
        }
        algs.push(alg.clone());
        self.queue.resize_with(self.queue.len().max(cost + 1), Vec::new);
        self.queue[cost].push((alg, case));
    }
}
