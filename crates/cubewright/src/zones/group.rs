//! What a set of moves can do, by the Schreier–Sims method: how many permutations, and whether one
//! of them meets a goal.

use super::Aim;
use super::track::{Labels, Track};
use crate::cube::{Mapping, PLACES};

/// The most tracks in one chain. More are tested in pairs, which proves less.
const MOST_TRACKS: usize = 6;
/// How many choices a search for a permutation tries. Only goals with like pieces need many.
const PATIENCE: usize = 100_000;

type Permutation = Vec<u8>;

fn then(first: &[u8], second: &[u8]) -> Permutation {
    first.iter().map(|&point| second[usize::from(point)]).collect()
}

/// Whether the moves can meet a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// They can, by taking the sticker at each place of each track to this place.
    By(Vec<Mapping>),
    Never,
    Unknown,
}

/// A stabiliser chain. Point `k` is the place `base[k]`, counted through all the tracks.
pub(crate) struct Chain {
    base: Vec<usize>,
    levels: Vec<Level>,
}

/// The permutations that fix every earlier point.
#[derive(Clone)]
struct Level {
    generators: Vec<Permutation>,
    /// For each point that this one can go to, a permutation that takes it there, and its inverse.
    ways: Vec<Option<[Permutation; 2]>>,
}

impl Chain {
    /// The group of the moves on some orbits, given each move's destinations in each. Searches
    /// settle the places first for which `urgency` is least.
    pub fn new(orbits: &[&[Mapping]], urgency: impl Fn(usize, usize) -> u32) -> Self {
        let mut base: Vec<usize> = (0..orbits.len() * PLACES).collect();
        base.sort_by_key(|&place| urgency(place / PLACES, place % PLACES));
        let mut points = vec![0; base.len()];
        base.iter().zip(0..=u8::MAX).for_each(|(&place, point)| points[place] = point);
        let identity: Permutation = (0..=u8::MAX).take(base.len()).collect();
        let level = |point| {
            let mut ways = vec![None; base.len()];
            ways[point] = Some([identity.clone(), identity.clone()]);
            Level { generators: Vec::new(), ways }
        };
        let mut chain = Self { levels: (0..base.len()).map(level).collect(), base: base.clone() };
        for turn in 0..orbits.first().map_or(0, |moves| moves.len()) {
            let image = |&place: &usize| {
                let (orbit, own) = (place / PLACES, place % PLACES);
                points[orbit * PLACES + usize::from(orbits[orbit][turn][own])]
            };
            chain.add(0, base.iter().map(image).collect());
        }
        chain
    }

    fn holds(&self, from: usize, mut permutation: Permutation) -> bool {
        for point in from..self.levels.len() {
            let image = usize::from(permutation[point]);
            if image != point {
                let Some([_, back]) = &self.levels[point].ways[image] else { return false };
                permutation[point..]
                    .iter_mut()
                    .for_each(|image| *image = back[usize::from(*image)]);
            }
        }
        true
    }

    /// Adds a permutation that fixes every point before `point`.
    fn add(&mut self, point: usize, generator: Permutation) {
        if self.holds(point, generator.clone()) {
            return;
        }
        let known = self.levels[point].ways.iter().flatten();
        let mut waiting: Vec<Permutation> = known.map(|[way, _]| then(way, &generator)).collect();
        self.levels[point].generators.push(generator);
        while let Some(way) = waiting.pop() {
            let Level { generators, ways } = &mut self.levels[point];
            match &mut ways[usize::from(way[point])] {
                Some([_, back]) => {
                    let fixing = then(&way, back);
                    self.add(point + 1, fixing);
                }
                vacant => {
                    waiting.extend(generators.iter().map(|generator| then(&way, generator)));
                    let mut back = way.clone();
                    way.iter()
                        .zip(0..=u8::MAX)
                        .for_each(|(&to, from)| back[usize::from(to)] = from);
                    *vacant = Some([way, back]);
                }
            }
        }
    }

    /// How many permutations there are.
    pub fn order(&self) -> f64 {
        self.levels.iter().map(|level| level.ways.iter().flatten().count() as f64).product()
    }

    /// Looks for a permutation that takes the sticker at each orbit and place into its `allowed` mask.
    pub fn reach(&self, allowed: impl Fn(usize, usize) -> u32) -> Reach {
        let masks: Vec<u32> = self.base.iter().map(|&p| allowed(p / PLACES, p % PLACES)).collect();
        let identity: Permutation = (0..=u8::MAX).take(self.base.len()).collect();
        let mut patience = PATIENCE;
        let Some(found) = self.extend(0, &identity, &masks, &mut patience) else {
            return if patience == 0 { Reach::Unknown } else { Reach::Never };
        };
        let mut mappings = vec![[0; PLACES]; self.base.len() / PLACES];
        for (&place, &image) in self.base.iter().zip(&found) {
            mappings[place / PLACES][place % PLACES] =
                (self.base[usize::from(image)] % PLACES) as u8;
        }
        Reach::By(mappings)
    }

    /// Completes a permutation that is settled on the points before `point`.
    fn extend(
        &self,
        point: usize,
        settled: &[u8],
        masks: &[u32],
        patience: &mut usize,
    ) -> Option<Permutation> {
        let Some(level) = self.levels.get(point) else { return Some(settled.to_vec()) };
        for (via, way) in level.ways.iter().enumerate() {
            let Some([way, _]) = way else { continue };
            if masks[point] >> (self.base[usize::from(settled[via])] % PLACES) & 1 == 1 {
                *patience = patience.checked_sub(1)?;
                let found = match via == point {
                    true => self.extend(point + 1, settled, masks, patience),
                    false => self.extend(point + 1, &then(way, settled), masks, patience),
                };
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }
}

impl Aim {
    /// For each goal, whether the moves might take a cube to it. A `false` is proved.
    pub fn reachable(&self, start: &[Labels]) -> Vec<bool> {
        let all: Vec<usize> = (0..self.tracks.len()).collect();
        let groups: Vec<Vec<usize>> = match all.len() {
            ..=MOST_TRACKS => vec![all],
            _ => all[1..].iter().take(64).map(|&other| vec![0, other]).collect(),
        };
        let mut verdicts = vec![true; self.goals];
        for group in groups {
            let track = |k: usize| -> &Track { &self.tracks[group[k]] };
            let mask = |goal: usize, k: usize, place: usize| {
                track(k).goals[goal][usize::from(start[group[k]][place])]
            };
            let moves: Vec<&[Mapping]> =
                (0..group.len()).map(|k| &track(k).motion.destinations[..]).collect();
            let chain = Chain::new(&moves, |k, place| mask(0, k, place).count_ones());
            for (goal, verdict) in verdicts.iter_mut().enumerate().filter(|(_, verdict)| **verdict)
            {
                *verdict = chain.reach(|k, place| mask(goal, k, place)) != Reach::Never;
            }
        }
        verdicts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{MoveSet, Places, Size};

    #[test]
    fn subgroups_have_their_published_orders() {
        for (moves, order) in [
            ("R U", 73_483_200.0),
            ("U2 D2 R2 L2 F2 B2", 663_552.0),
            ("R U F", 170_659_735_142_400.0),
            ("U D R2 L2 F2 B2", 19_508_428_800.0),
            ("U R F L B", 43_252_003_274_489_856_000.0),
        ] {
            let set = MoveSet::parse(moves, Size::THREE).unwrap();
            let orbits: Vec<Vec<Mapping>> = (Places::all(Size::THREE).skip(1))
                .map(|places| set.moves().map(|turn| places.destinations(turn)).collect())
                .collect();
            let chain = Chain::new(&[&orbits[0], &orbits[1]], |_, _| 0);
            assert!((chain.order() / order - 1.0).abs() < 1e-12, "{moves}: {}", chain.order());
        }
    }
}
