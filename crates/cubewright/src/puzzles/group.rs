//! What a puzzle's moves can do: which goals they reach, and uniformly random states.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::structure::{self, PieceOrbit};
use super::{Definition, Goal, PuzzleState};
use crate::cube::Random;
use crate::error::{Error, Result, refusal};
use crate::resources::Resources;
use crate::search::Power;
use crate::search::{Budget, OrbitAction, Patience, Reach, StabiliserChain};

/// How many points may be moved in a search for a way to place pieces that are alike.
const REACH_STEPS: u64 = 1 << 25;

pub(super) struct Group {
    /// A hash of all that the puzzle's searches depend on.
    pub key: u128,
    /// The least power of each move that searches use.
    pub steps: Vec<Power>,
    pub orbits: Vec<PieceOrbit>,
    /// What those steps do to each orbit.
    pub actions: Vec<OrbitAction>,
    /// The places that never move.
    pub still: Vec<usize>,
    /// There is none if it would take too much memory.
    pub chain: Option<StabiliserChain>,
}

impl Definition {
    /// The group of the moves that its searches use.
    pub(super) fn group(&self, resources: &Resources) -> Result<Arc<Group>> {
        let searched = self.moves.iter().enumerate().filter(|(_, own)| own.is_searched());
        let steps: Vec<Power> = searched.map(|(base, own)| (base, own.step)).collect();
        let mut all = [&self.solved.0[..], &[self.holdings.len() as u16]].concat();
        for &(base, step) in &steps {
            all.extend([base as u16, step as u16, (step >> 16) as u16]);
            all.extend(
                self.moves[base].cycles.iter().flat_map(|cycle| cycle.iter().chain(&[u16::MAX])),
            );
        }
        let key = xxh3_128(bytemuck::cast_slice(&all));
        resources.cache.shared(format!("group {key:x}"), &resources.work, || {
            let stickers = self.stickers();
            let moves = self.destinations(&steps);
            let whole = OrbitAction::new(moves.concat(), (0..stickers as u16).collect(), false);
            let orbits = structure::orbits(&whole, &resources.work)?;
            let actions: Vec<OrbitAction> =
                orbits.iter().map(|orbit| orbit.action(&moves)).collect();
            let still = (0..stickers)
                .filter(|&place| moves.iter().all(|to| usize::from(to[place]) == place));
            // The pieces that have the fewest like them are settled first.
            let kind = |k: usize, index| (k, orbits[k].kind(index, |place| self.solved.0[place]));
            let mut counts = FxHashMap::default();
            for (k, orbit) in orbits.iter().enumerate() {
                (0..orbit.places.len())
                    .for_each(|index| *counts.entry(kind(k, index)).or_insert(0) += 1);
            }
            let patience = &mut Patience { steps: 1 << 34, budget: Budget::untimed(resources) };
            let chain = StabiliserChain::new(
                &Vec::from_iter(&actions),
                |k, index| counts[&kind(k, index)],
                patience,
            );
            resources.work.check()?;
            Ok(Group { key, steps, still: still.collect(), orbits, actions, chain })
        })
    }
}

impl Group {
    /// Whether the piece at one index of an orbit would meet the goal at another.
    pub fn fits(
        &self,
        start: &[u16],
        Goal(goal): &Goal,
        orbit: usize,
        [from, to]: [usize; 2],
    ) -> bool {
        let mates = &self.orbits[orbit].mates;
        let fits = |(&from, &to): (&u16, &u16)| {
            goal[usize::from(to)].is_none_or(|label| label == start[usize::from(from)])
        };
        mates[from].iter().zip(&mates[to]).all(fits)
    }

    /// The kinds of an orbit's pieces, in order.
    pub fn kinds(&self, orbit: usize, labels: &[u16]) -> Vec<u64> {
        let orbit = &self.orbits[orbit];
        let mut kinds = Vec::from_iter(
            (0..orbit.places.len()).map(|index| orbit.kind(index, |place| labels[place])),
        );
        kinds.sort_unstable();
        kinds
    }

    /// Whether the twists of an orbit's pieces add up to another sum in two states, though no move
    /// changes it. With like pieces, the chain would try every way to place them.
    pub fn is_twisted(&self, orbit: usize, states: [&[u16]; 2]) -> bool {
        let (own, action) = (&self.orbits[orbit], &self.actions[orbit]);
        let total = |labels: &[u16]| {
            let twist = |slot| {
                let kinds = Vec::from_iter(
                    action.round(slot).map(|index| own.kind(index, |place| labels[place])),
                );
                let first = (0..kinds.len()).min_by_key(|&k| kinds[k]);
                first.filter(|_| !kinds[1..].contains(&kinds[0]))
            };
            action
                .slots()
                .map(twist)
                .sum::<Option<usize>>()
                .map(|sum| sum % action.round(0).count())
        };
        matches!(states.map(total), [Some(a), Some(b)] if a != b) && action.keeps_twist()
    }

    /// Whether the moves can take some labels to a goal. It knows nothing of bans.
    pub fn reach(&self, start: &[u16], goal: &Goal, budget: Budget<'_>) -> Reach {
        let differs = |end: PuzzleState| {
            let is_other = |k| {
                self.kinds(k, start) != self.kinds(k, &end.0) || self.is_twisted(k, [start, &end.0])
            };
            (0..self.orbits.len()).any(is_other)
        };
        let is_stuck = |&place: &usize| goal.0[place].is_some_and(|label| label != start[place]);
        match &self.chain {
            _ if self.still.iter().any(is_stuck) || goal.state().is_some_and(differs) => {
                Reach::Never
            }
            Some(chain) => {
                let patience = &mut Patience { steps: REACH_STEPS, budget };
                chain.reach(|orbit, from, to| self.fits(start, goal, orbit, [from, to]), patience)
            }
            None => Reach::Unknown,
        }
    }

    /// The labels after each piece of each orbit has gone to its destination.
    pub fn moved(&self, labels: &[u16], destinations: &[Vec<u16>]) -> Vec<u16> {
        let mut after = labels.to_vec();
        for (PieceOrbit { mates, .. }, destinations) in self.orbits.iter().zip(destinations) {
            for (from, &to) in mates.iter().zip(destinations) {
                for (&from, &to) in from.iter().zip(&mates[usize::from(to)]) {
                    after[usize::from(to)] = labels[usize::from(from)];
                }
            }
        }
        after
    }

    pub fn too_large() -> Error {
        refusal!(
            Limit,
            "the puzzle has too many pieces that can change places for anything but a shallow search: about 500 in one orbit is the most"
        )
    }

    pub fn chain(&self) -> Result<&StabiliserChain> {
        self.chain.as_ref().ok_or_else(Self::too_large)
    }

    pub fn random(&self, solved: &PuzzleState, random: &mut Random) -> Result<PuzzleState> {
        Ok(PuzzleState(self.moved(&solved.0, &self.chain()?.random(|limit| random.below(limit)))))
    }
}
