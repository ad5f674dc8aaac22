//! The cheapest actions that make given moves.
//!
//! Moves are a sequence of runs, each about one axis. A run can be made in several *ways*, which
//! leave the cube and the robot differently, so the cheapest for all is a shortest path through them.
//! The ways from one state of the robot are found once, by a search in its actions.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::design::Action;
use super::run::Run;
use crate::cube::{Alg, Axis, Face, Size, Symmetry};
use crate::search::{CheapestFirst, Reached};

/// The search for ways follows as many cuts as keep this above its turns of them times the actions.
const EFFORT: usize = 1 << 12;

/// An action on a cube of one size.
pub(super) struct Motion {
    pub action: Action,
    /// Its cost in millionths, which add exactly.
    pub price: u64,
    /// Its effect is the run, and then the rotation.
    pub run: Run,
    pub rotation: Symmetry,
    /// For each state, the one that it leads to, if it is allowed there.
    pub next: Vec<Option<u8>>,
}

/// Some motions by their numbers, and the sum of their prices.
#[derive(Clone, Default)]
pub(crate) struct ActionPlan {
    pub price: u64,
    pub(super) motions: Vec<u16>,
}

/// Motions that make a run, and then rotate the cube.
struct Way {
    plan: ActionPlan,
    rotation: Symmetry,
    state: u8,
}

/// A robot that has made some runs of an algorithm.
struct Progress<'a> {
    /// The rotation from the algorithm's frame to the robot's.
    holding: Symmetry,
    state: u8,
    price: u64,
    /// Which of those with one run less it came from, and how.
    link: Option<(usize, &'a Way)>,
}

pub(super) struct Planner {
    pub size: Size,
    pub motions: Vec<Motion>,
    /// For each state, the motions that it allows, each with the state that follows.
    pub allowed: Vec<Vec<(u16, u8)>>,
    /// The most cuts that are planned together.
    reach: usize,
    /// For each state, axis and set of cuts, the ways to each run that slips only those.
    ways: Vec<OnceLock<FxHashMap<u32, Vec<Way>>>>,
}

impl Planner {
    pub fn new(size: Size, states: usize, motions: Vec<Motion>) -> Self {
        let allowed_in = |state: usize| -> Vec<_> {
            (0..).zip(&motions).filter_map(|(k, own)| Some((k, own.next[state]?))).collect()
        };
        let allowed = Vec::from_iter((0..states).map(allowed_in));
        let count = allowed.iter().map(Vec::len).sum::<usize>().max(1);
        let reach = (EFFORT / count).max(16).ilog(4) as usize;
        let ways = (0..(states * 3) << size.mirror(0)).map(|_| OnceLock::new()).collect();
        Self { size, motions, allowed, reach, ways }
    }

    /// Whether a run, as the robot sees it, can be made from a state.
    pub fn can_make(&self, state: u8, run: Run) -> bool {
        !self.ways_to(state, run).is_empty()
    }

    fn ways_to(&self, state: u8, run: Run) -> &[Way] {
        let count = self.size.mirror(0);
        let cuts = if count <= self.reach { (1 << count) - 1 } else { run.cuts() };
        let known = &self.ways[(usize::from(state) * 3 + run.axis as usize) << count | cuts];
        let ways = known.get_or_init(|| self.find_ways(state, run.axis, cuts));
        ways.get(&run.shears).map_or(&[], Vec::as_slice)
    }

    /// A node is the shears so far, the rotation that follows them, and the robot's state.
    fn find_ways(&self, state: u8, axis: Axis, cuts: usize) -> FxHashMap<u32, Vec<Way>> {
        let barred: u32 =
            (0..16).map(|cut| (3 * u32::from(cuts >> cut & 1 == 0)) << (2 * cut)).sum();
        let mut search = CheapestFirst::new([(0, Symmetry::IDENTITY, state)]);
        let mut ways = FxHashMap::<_, Vec<_>>::default();
        while let Some((number, Reached { node, cost, link })) = search.take() {
            let (shears, rotation, state) = node;
            // A way that ends in no turn is another, and the start of the next.
            if link.is_some_and(|(_, last)| self.motions[usize::from(last)].run.shears != 0) {
                let mut motions = Vec::from_iter(search.way_back(number));
                motions.reverse();
                let plan = ActionPlan { price: cost, motions };
                ways.entry(shears).or_default().push(Way { plan, rotation, state });
            }
            let (back, facing) = (rotation.inverse(), rotation.map_face(axis.face()).axis());
            for &(k, next) in &self.allowed[usize::from(state)] {
                let motion = &self.motions[usize::from(k)];
                let (run, spin) = match motion.run.shears {
                    0 => (motion.run, Symmetry::IDENTITY),
                    _ if motion.run.axis == facing => motion.run.rotated(self.size, back),
                    _ => continue,
                };
                if run.shears & barred == 0 {
                    let rotation = spin.then(rotation).then(motion.rotation);
                    let (node, cost) =
                        ((run.added_to(shears), rotation, next), cost + motion.price);
                    search.offer(Reached { node, cost, link: Some((number, k)) });
                }
            }
        }
        ways
    }

    /// The cheapest motions that make an algorithm's turns, unless one cannot be made.
    pub fn plan(&self, alg: &Alg) -> Option<ActionPlan> {
        let start = Progress { holding: Symmetry::IDENTITY, state: 0, price: 0, link: None };
        // Those from `first` on have made all the runs so far.
        let (mut all, mut first, (shears, _)) = (vec![start], 0, alg.shears());
        // For each state and holding, the last of them that has it.
        let mut places = vec![[[0u32; 6]; 6]; self.allowed.len()];
        for part in shears.chunk_by(|a, b| a.axis == b.axis).flat_map(|run| run.chunks(self.reach))
        {
            let (run, end) = (Run::of(part), all.len());
            for before in std::mem::replace(&mut first, end)..end {
                let Progress { holding, state, price, .. } = all[before];
                let (seen, spin) = run.rotated(self.size, holding);
                let holding = holding.then(spin.inverse());
                for way in self.ways_to(state, seen) {
                    let (holding, price) =
                        (holding.then(way.rotation), price.saturating_add(way.plan.price));
                    let next =
                        Progress { holding, state: way.state, price, link: Some((before, way)) };
                    let [up, right] =
                        [Face::U, Face::R].map(|face| holding.map_face(face) as usize);
                    let place = &mut places[usize::from(way.state)][up][right];
                    if (*place as usize) < end {
                        *place = all.len() as u32;
                        all.push(next);
                    } else if price < all[*place as usize].price {
                        all[*place as usize] = next;
                    }
                }
            }
        }
        let last = all[first..].iter().min_by_key(|own| own.price)?;
        let links = std::iter::successors(last.link, |&(before, _)| all[before].link);
        let mut motions =
            Vec::from_iter(links.flat_map(|(_, way)| way.plan.motions.iter().rev().copied()));
        motions.reverse();
        Some(ActionPlan { price: last.price, motions })
    }
}
