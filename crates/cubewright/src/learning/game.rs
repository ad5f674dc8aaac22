//! A puzzle as a network sees it: a row of small labels, and steps that permute them.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use crate::cube::Metric;
use crate::error::{Result, refuse};
use crate::search::{flood, then};

const MOST_STEPS: usize = 1024;
/// The places times the labels that each may show.
const MOST_INPUTS: usize = 1 << 16;

/// A label that must not be at a place: before some step, or else ever.
#[derive(Clone, Copy)]
pub(crate) struct Ban {
    pub before: Option<usize>,
    pub place: usize,
    pub label: u16,
}

/// A move that counts 1.
pub(super) struct Step {
    /// Each place that it changes, and where that takes its label from.
    pub moved: Vec<(u16, u16)>,
    pub inverse: usize,
    /// The steps that are worth making next: those that neither undo it nor join with it into one.
    pub followers: Vec<u16>,
}

pub(crate) struct Game {
    /// What messages call the puzzle.
    pub name: String,
    pub metric: Metric,
    /// A hash of the goal and the steps, by which a model knows its puzzle.
    pub fingerprint: u64,
    /// The goal in the network's form. Places whose labels never change are left out, each orbit
    /// numbers its own labels, and zeros fill it up to a multiple of 8.
    pub(super) goal: Vec<u8>,
    pub(super) labels: usize,
    pub(super) steps: Vec<Step>,
    bans: Vec<Ban>,
    /// The puzzle's own places that the network sees, each with its orbit.
    pub(super) places: Vec<(usize, usize)>,
    /// The places of each orbit, and the goal's labels on them, sorted.
    orbits: Vec<(Vec<usize>, Vec<u16>)>,
    /// For each orbit, the labels that it has.
    kinds: Vec<Vec<u16>>,
}

impl Game {
    /// Refuses a count of steps, before they are made.
    pub fn check_steps(count: usize) -> Result<()> {
        if count > MOST_STEPS {
            refuse!(Limit, "a network can learn {MOST_STEPS} moves, and this puzzle has {count}");
        }
        Ok(())
    }

    /// Refuses so many places, if each may show so many labels.
    pub fn check_inputs(name: &str, places: usize, labels: usize) -> Result<()> {
        if labels > 256 || places * labels > MOST_INPUTS {
            let inputs = format!("{places} places with up to {labels} labels each");
            refuse!(
                Limit,
                "{name} has {inputs}: a network takes 256 labels, and {MOST_INPUTS} places times labels"
            );
        }
        Ok(())
    }

    /// Each step lists where each place takes its label from. The inverse of each must be one too.
    pub fn new(
        name: String,
        metric: Metric,
        goal: &[u16],
        steps: &[Vec<u16>],
        bans: &[Ban],
    ) -> Result<Self> {
        let (mut orbit_of, mut orbits) = (vec![usize::MAX; goal.len()], Vec::new());
        for first in 0..goal.len() {
            if orbit_of[first] == usize::MAX {
                let mut places = vec![first];
                orbit_of[first] = orbits.len();
                flood(vec![first], &vec![1; steps.len()], |&place, step, _| {
                    let next = usize::from(steps[step][place]);
                    let is_new = std::mem::replace(&mut orbit_of[next], orbits.len()) == usize::MAX;
                    places.extend(is_new.then_some(next));
                    is_new.then_some(next)
                });
                let labels = sorted(&places, goal);
                orbits.push((places, labels));
            }
        }
        let distinct = |labels: &[u16]| Vec::from_iter(labels.chunk_by(u16::eq).map(|run| run[0]));
        let kinds = Vec::from_iter(orbits.iter().map(|orbit| distinct(&orbit.1)));
        let places = orbit_of.into_iter().enumerate().filter(|&(_, orbit)| kinds[orbit].len() > 1);
        let (places, labels) =
            (Vec::from_iter(places), kinds.iter().map(Vec::len).max().unwrap_or(0));
        if places.is_empty() {
            refuse!(Usage, "there is nothing to learn: no move changes {name}");
        }
        Self::check_inputs(&name, places.len(), labels)?;
        let seen = |place: usize| places.binary_search_by_key(&place, |own| own.0).ok();
        let own = |step: &Vec<u16>| {
            let source = |&(place, _): &(usize, usize)| Some(seen(step[place].into())? as u16);
            Vec::from_iter(places.iter().filter_map(source))
        };
        let seen_ban = |ban: &Ban| {
            let place = seen(ban.place)?;
            let label = kinds[places[place].1].binary_search(&ban.label).ok()? as u16;
            Some(Ban { place, label, ..*ban })
        };
        let (steps, bans) =
            (Vec::from_iter(steps.iter().map(own)), bans.iter().filter_map(seen_ban).collect());
        let mut game = Self {
            name,
            metric,
            fingerprint: 0,
            goal: Vec::new(),
            labels,
            steps: joined(&steps),
            bans,
            places,
            orbits,
            kinds,
        };
        game.goal = game.encoded(goal).expect("the goal has its own labels");
        let mut hash = Xxh3::new();
        hash.update(&game.goal);
        steps.iter().flatten().for_each(|source| hash.update(&source.to_le_bytes()));
        Ok(Self { fingerprint: hash.digest(), ..game })
    }

    /// A state in the network's form, unless some orbit has other labels than it has in the goal.
    pub(super) fn encoded(&self, labels: &[u16]) -> Option<Vec<u8>> {
        if self.orbits.iter().any(|(places, wanted)| sorted(places, labels) != *wanted) {
            return None;
        }
        let number = |&(place, orbit): &(usize, usize)| {
            self.kinds[orbit].partition_point(|&own| own < labels[place]) as u8
        };
        let mut state = Vec::from_iter(self.places.iter().map(number));
        state.resize(state.len().next_multiple_of(8), 0);
        Some(state)
    }

    /// Writes the state after a step, and says whether that step is allowed.
    #[inline]
    pub(super) fn step(&self, state: &[u8], step: usize, after: &mut [u8]) -> bool {
        after.copy_from_slice(state);
        for &(place, source) in &self.steps[step].moved {
            after[usize::from(place)] = state[usize::from(source)];
        }
        self.bans.iter().all(|&Ban { before, place, label }| match before {
            Some(own) => own != step || u16::from(state[place]) != label,
            None => u16::from(after[place]) != label,
        })
    }
}

fn sorted(places: &[usize], labels: &[u16]) -> Vec<u16> {
    let mut own = Vec::from_iter(places.iter().map(|&place| labels[place]));
    own.sort_unstable();
    own
}

/// Steps, with how they undo and follow each other.
fn joined(steps: &[Vec<u16>]) -> Vec<Step> {
    let numbers: FxHashMap<&[u16], usize> = steps.iter().map(Vec::as_slice).zip(0..).collect();
    let moved = |step: &Vec<u16>| {
        Vec::from_iter((0..).zip(step.iter().copied()).filter(|own| own.0 != own.1))
    };
    let moved = Vec::from_iter(steps.iter().map(moved));
    let own = |(step, own): (&Vec<u16>, &Vec<(u16, u16)>)| {
        let inverse = numbers[&crate::search::inverse(step)[..]];
        // Only powers of one move are tried, and those begin at the same place.
        let is_wasted = |next: usize| {
            let is_akin = moved[next].first().map(|own| own.0) == own.first().map(|own| own.0);
            next == inverse || is_akin && numbers.contains_key(&then(step, &steps[next])[..])
        };
        let followers = (0..steps.len()).filter(|&next| !is_wasted(next)).map(|next| next as u16);
        Step { moved: own.clone(), inverse, followers: followers.collect() }
    };
    steps.iter().zip(&moved).map(own).collect()
}
