//! A start and its goals as a problem for the general search.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::group::Group;
use super::{Definition, Goal, Word};
use crate::cube::Metric;
use crate::error::Result;
use crate::search::Power;
use crate::search::{Generator, Generators, LabelledOrbit, Labels, PlaceSet, Problem, Refusal};

pub(super) struct Posed {
    pub problem: Problem,
    pub start: Vec<Labels>,
    /// The move that each generator is.
    pub powers: Vec<Power>,
    /// For each of the problem's orbits, its number in the group.
    pub orbits: Vec<usize>,
}

/// The moves of a path. Where each step counts, a power is found as one move repeated.
pub(super) fn word_of(puzzle: &Definition, powers: &[Power], path: &[u16]) -> Word {
    let run = |run: &[u16]| {
        let (base, power) = powers[usize::from(run[0])];
        (base, power * run.len() % puzzle.moves[base].order)
    };
    path.chunk_by(|a, b| a == b).map(run).collect()
}

impl Definition {
    /// How many generators a search has: every power, or one step each way if the metric counts steps.
    pub(super) fn generator_count(&self, metric: Metric) -> usize {
        let most = if metric.counts_quarters() { 2 } else { usize::MAX };
        self.moves.iter().map(|own| (own.order / own.step - 1).min(most)).sum()
    }

    /// Those of one move, as its powers.
    pub(super) fn searched_powers(
        &self,
        base: usize,
        metric: Metric,
    ) -> impl Iterator<Item = usize> + use<> {
        let (order, step) = (self.moves[base].order, self.moves[base].step);
        let stride = if metric.counts_quarters() { order.saturating_sub(2 * step) } else { 0 };
        (step..order).step_by(stride.max(step))
    }

    fn generators(&self, group: &Group, metric: Metric) -> Result<(Generators, Vec<Power>)> {
        Generators::check_count(self.generator_count(metric))?;
        let (mut list, mut powers) = (Vec::new(), Vec::new());
        for (letter, &(base, step)) in group.steps.iter().enumerate() {
            let order = self.moves[base].order;
            let cost = if metric.counts_quarters() { step.min(255) as u16 } else { 1 };
            for power in self.searched_powers(base, metric) {
                list.push(Generator { base: letter, power, order, cost });
                powers.push((base, power));
            }
        }
        let (commuting, letters) = (self.alphabet(&group.steps, metric).commuting, list.clone());
        Ok((Generators::new(list, |a, b| commuting[letters[a].base][letters[b].base]), powers))
    }

    pub(super) fn pose(
        &self,
        group: &Group,
        start: &[u16],
        goals: &[Goal],
        metric: Metric,
    ) -> Result<Posed> {
        let (generators, powers) = self.generators(group, metric)?;
        let moves = self.destinations(&powers);
        let (mut orbits, mut labels, mut numbers, mut refusals) =
            <(Vec<_>, Vec<_>, Vec<_>, Vec<_>)>::default();
        for (k, pieces) in group.orbits.iter().enumerate() {
            let mut allowed: Vec<Vec<PlaceSet>> =
                goals.iter().map(|goal| allowed(group, k, start, goal)).collect();
            // Each ban on this orbit, with an index whose piece has its place, and where in that piece.
            let found = |place: usize| {
                let within =
                    |mates: &Vec<u16>| mates.iter().position(|&mate| usize::from(mate) == place);
                pieces
                    .mates
                    .iter()
                    .enumerate()
                    .find_map(|(index, mates)| Some((index, within(mates)?)))
            };
            let bans =
                Vec::from_iter(self.bans.iter().filter_map(|ban| Some((ban, found(ban.place)?))));
            // A last goal, which is dropped, tells pieces apart by where they are banned. The first
            // ban on a place stands for all of those.
            let banned = |mates: &Vec<u16>| {
                let mut set = PlaceSet::default();
                for (ban, _) in bans
                    .iter()
                    .filter(|(ban, (_, mate))| start[usize::from(mates[*mate])] == ban.label)
                {
                    set.extend(bans.iter().position(|other| {
                        (other.0.before, other.0.place) == (ban.before, ban.place)
                    }));
                }
                set
            };
            allowed.push(pieces.mates.iter().map(banned).collect());
            let (mut orbit, own) = LabelledOrbit::new(pieces.action(&moves), &allowed, |_| 0);
            let banned = orbit.goals.pop().unwrap_or_default();
            if banned.len() == 1 {
                // No move makes a difference to these stickers.
                continue;
            }
            for (label, (ban, (index, _))) in (0..)
                .zip(&banned)
                .flat_map(|(label, set)| set.iter().map(move |b| (label, b)))
                .map(|(label, b)| (label, bans[b]))
            {
                for (turn, &(base, _)) in powers.iter().enumerate() {
                    let source = orbit
                        .action
                        .destinations(turn)
                        .iter()
                        .position(|&to| usize::from(to) == index);
                    let place =
                        ban.before.map_or(source, |before| (before == base).then_some(index));
                    refusals.extend(place.map(|place| Refusal {
                        turn,
                        orbit: orbits.len(),
                        place,
                        label,
                    }));
                }
            }
            orbits.push(orbit);
            labels.push(own);
            numbers.push(k);
        }
        let problem = Problem {
            family: "puzzle",
            generators: Arc::new(generators),
            orbits,
            goals: goals.len(),
            refusals,
        };
        Ok(Posed { problem, start: labels, powers, orbits: numbers })
    }
}

/// For each index of an orbit, where its piece may end.
fn allowed(group: &Group, k: usize, start: &[u16], goal: &Goal) -> Vec<PlaceSet> {
    let (orbit, mut homes) = (&group.orbits[k], FxHashMap::<u64, PlaceSet>::default());
    let is_open =
        |&index: &usize| orbit.mates[index].iter().any(|&mate| goal.0[usize::from(mate)].is_none());
    let (open, whole): (Vec<usize>, Vec<usize>) = (0..orbit.places.len()).partition(is_open);
    for index in whole {
        homes
            .entry(orbit.kind(index, |place| goal.0[place].unwrap_or_default()))
            .or_default()
            .extend([index]);
    }
    let kinds = Vec::from_iter(
        (0..orbit.places.len()).map(|index| orbit.kind(index, |place| start[place])),
    );
    let own = |(from, kind): (usize, &u64)| {
        let mut places = homes.get(kind).cloned().unwrap_or_default();
        // A kind that is needed in as many places as it has pieces can be in no other.
        if !open.is_empty()
            && kinds.iter().filter(|&other| other == kind).count() > places.len() as usize
        {
            places
                .extend(open.iter().copied().filter(|&to| group.fits(start, goal, k, [from, to])));
        }
        places
    };
    kinds.iter().enumerate().map(own).collect()
}
