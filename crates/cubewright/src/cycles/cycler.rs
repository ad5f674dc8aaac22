//! Finds an algorithm for any permutation: a skeleton, then crossings, then 3-cycles.

use std::time::Duration;

use super::residue::cycles_needed;
use super::skeleton::{Skeleton, check_orbits, skeletons};
use super::{Databases, LayerAlg, Local, Prices, Residue, crossings, insert_all, specials};
use crate::cube::{
    Alg, Mapping, Metric, Orbit, OrbitKind, PLACES, Permutation, Places, Shape, UNMOVED, composed,
    cycling, inverted, is_odd,
};
use crate::error::{Result, refuse};
use crate::notation::Naming;
use crate::platform::Stopwatch;
use crate::resources::Resources;
use crate::search::beam::Pace;
use crate::sorting::sorted_set;
use crate::templates::Goal;

/// The width of the search when no time is given, for one orbit. It is shared among several.
const QUICK_WIDTH: usize = 600;
const MOST_WIDTH: usize = 1 << 18;
/// The width of the search for crossings: when no time is given, and for each second otherwise.
const QUICK_CROSSINGS: usize = 32;
const CROSSINGS_PER_SECOND: f64 = 2e3;
/// The shares of the time at which the crossings end, and the 3-cycles.
const CROSSINGS_END: f64 = 0.5;
const CYCLES_END: f64 = 0.95;
/// A longer time is taken as this one, so that shares of it cannot overflow.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// Finds algorithms that move exactly the pieces asked for, and nothing else.
#[derive(Clone)]
pub(crate) struct Cycler {
    pub metric: Metric,
    /// How long to widen the search for, not counting the building of tables.
    pub time: Option<Duration>,
    /// Whether centres need only end on the right face, in any twist.
    pub centres_are_free: bool,
    /// How a refusal names stickers.
    pub naming: Naming,
    pub resources: Resources,
}

impl Cycler {
    /// One algorithm with exactly this effect, checked by replay.
    ///
    /// If there is none, the error gives the reason and the smallest addition that allows one.
    pub fn solve(&self, goal: &Permutation) -> Result<Alg> {
        let (size, metric) = (goal.size(), self.metric);
        if size.get() == 1 && !goal.is_identity() {
            refuse!(Impossible, "a {size} is one piece, so no turn moves its stickers apart");
        }
        let swaps = |orbit: Orbit| specials::search(self, orbit.into(), Shape::Swap);
        let mut alg =
            self.insert(goal, skeletons(goal, self.centres_are_free, self.naming, swaps)?)?;
        let twists = Permutation::of(&alg.inverse()).then(goal).mapping(Places::centres(size));
        if !self.centres_are_free
            && let Some(twisting) = specials::centre_twist(self, size, &twists)?
        {
            alg = alg.then(&twisting)?;
        }
        let alg = alg.shortened(metric);
        if !self.accepts(goal, &alg) {
            refuse!(Internal, "the algorithm that was found failed its replay");
        }
        Ok(alg)
    }

    /// Whether an algorithm does just what is wanted, by replay.
    pub fn accepts(&self, goal: &Permutation, alg: &Alg) -> bool {
        // `by_colour` compares the faces that stickers come from. Here the faces that they go to
        // matter, so the inverses are compared.
        let undoing = Goal::exactly(&goal.inverse());
        let undoing = if self.centres_are_free { undoing.by_colour() } else { undoing };
        undoing.is_met_by(&Permutation::of(&alg.inverse()))
    }

    /// Finishes every orbit by inserting cycles into one of the skeletons.
    fn insert(&self, goal: &Permutation, skeletons: Vec<Skeleton>) -> Result<Alg> {
        let (size, prices) = (goal.size(), Prices::new(self.metric));
        let changed = skeletons.iter().flat_map(|skeleton| skeleton.rest.mappings());
        let changed = sorted_set(changed.map(|(places, _)| places));
        let orbits: Vec<Orbit> = changed.into_iter().filter_map(|places| places.orbit).collect();
        check_orbits(orbits.len())?;
        let kinds: Vec<OrbitKind> = orbits.iter().map(|orbit| orbit.kind()).collect();
        let databases = Databases::load(&self.resources, &kinds, prices)?;

        let (started, work, count) =
            (Stopwatch::start(), &self.resources.work, orbits.len().max(1));
        let pace = |share: f64, width: usize| match self.time {
            Some(time) => {
                Pace { width, deadline: started.deadline(time.min(LONGEST).mul_f64(share)) }
            }
            None => Pace::fixed((QUICK_WIDTH / count).clamp(1, width)),
        };
        let layered = |skeleton: &Skeleton| LayerAlg::new(size, prices, skeleton.alg.moves());
        let mut algs: Vec<LayerAlg> = skeletons.iter().map(layered).collect();
        let is_free = |orbit: Orbit| self.centres_are_free && orbit.kind().is_centre();
        let timed_width =
            |time: Duration| (CROSSINGS_PER_SECOND * time.as_secs_f64()) as usize / count;
        let width = self.time.map_or(QUICK_CROSSINGS, timed_width).clamp(1, MOST_WIDTH);
        for (&orbit, done) in orbits.iter().zip(1..).filter(|(orbit, _)| !is_free(**orbit)) {
            let pace = pace(CROSSINGS_END * f64::from(done) / count as f64, width);
            algs = crossings::head_start(algs, orbit, &goal.mapping(orbit.into()), pace, work);
        }
        let residue = |alg: &LayerAlg, orbit: Orbit| {
            let undone = inverted(&Local::new(orbit).effect(alg.moves()));
            let wanted = goal.mapping(orbit.into());
            match is_free(orbit) {
                true => by_colour(orbit, &undone, &wanted),
                false => Residue::distinct(orbit, composed(&undone, &wanted)),
            }
        };
        let start = |alg: LayerAlg| {
            let residues = orbits.iter().map(|&orbit| residue(&alg, orbit)).collect();
            (alg, residues)
        };
        let starts = algs.into_iter().map(start).collect();
        let alg = insert_all(starts, &databases, pace(CYCLES_END, MOST_WIDTH), work);
        Ok(Alg::from_moves(size, alg.moves().to_vec()))
    }
}

/// What is left in an orbit of centres that look alike, after moves whose inverse is `undone`.
///
/// Where centres must change face, the answer should both solve a cube that needs that, and show it
/// on a solved one. So only two that go between the same faces may trade places, to mend the parity.
fn by_colour(orbit: Orbit, undone: &Mapping, wanted: &Mapping) -> Residue {
    let journey = |place: usize| (place / 4, usize::from(wanted[place] / 4));
    let pairs = (0..PLACES).flat_map(|b| (0..=b).map(move |a| (a, b)));
    let ways = pairs.filter(|&(a, b)| journey(a) == journey(b)).map(|(a, b)| {
        let mut traded = *wanted;
        traded.swap(a, b);
        composed(undone, &traded)
    });
    let changes_face = (0..PLACES).map(journey).any(|(from, to)| from != to);
    let best = || ways.filter(|&homes| !is_odd(homes)).min_by_key(cycles_needed);
    let faces = |places: Mapping| places.map(|place| place / 4);
    match changes_face.then(best).flatten() {
        Some(homes) => Residue::distinct(orbit, homes),
        None => Residue::colours(orbit, faces(composed(undone, wanted)), faces(UNMOVED)),
    }
}

impl Permutation {
    /// The fewest 3-cycles that make this permutation when they are done in order.
    ///
    /// It fails if an orbit is odd or twisted in all, or if the true centres change.
    pub fn three_cycles(&self) -> Result<Vec<Self>> {
        let mut cycles = Vec::new();
        for (places, homes) in self.mappings() {
            let twist: usize = self.twists(places.orbit).iter().map(|piece| piece.1).sum();
            let mut residue = match places.orbit {
                None => refuse!(Impossible, "3-cycles cannot move or twist the true centres"),
                _ if self.is_odd(places.orbit) => refuse!(
                    Impossible,
                    "{places} has odd parity, and 3-cycles are even: add a swap"
                ),
                _ if !twist.is_multiple_of(places.ways()) => refuse!(
                    Impossible,
                    "{places} would twist or flip in all, which 3-cycles cannot do"
                ),
                Some(orbit) => Residue::distinct(orbit, homes),
            };
            while let Some(&(cycle, _)) = residue.options().first() {
                residue.apply(cycle);
                cycles.push(Self::within(places, cycling(places, &cycle.map(usize::from))));
            }
        }
        Ok(cycles)
    }
}
