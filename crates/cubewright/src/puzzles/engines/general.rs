//! Solves any puzzle whose moves are never blocked: by one exact table if it is small, else by a
//! chain of phases if its moves make one, and else by a table of words.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plans::{self, Plan};
use crate::cube::Metric;
use crate::error::{ErrorKind, Result};
use crate::platform::Stopwatch;
use crate::puzzles::group::Group;
use crate::puzzles::posed::{Posed, word_of};
use crate::puzzles::race::Race;
use crate::puzzles::{Definition, Goal, Word};
use crate::resources::Resources;
use crate::search::phases::{PhaseChain, Space};
use crate::search::{
    Budget, Labels, Patience, PruningTable, StabiliserChain, inverse, most_states, then,
};
use crate::search::{Power, word_table::WordTable};

/// With more powers than this, phases use only single steps.
const MOST_POWERS: usize = 120;
/// An exact table is built if its states, times 8 more than its moves, are at most this many: for a
/// file, and for a named puzzle, which lets in the 3×3×2.
const MOST_EXACT: [f64; 2] = [2.5e9, 6.5e9];
/// With a time, the first beam is this wide, and each next one up to that many times wider.
const FIRST_WIDTH: usize = 64;
const GROWTH: f64 = 8.0;

enum Method {
    Exact(PruningTable),
    Phases(PhaseChain, Plan),
    Words,
}

pub(in crate::puzzles) struct Engine {
    method: Method,
    /// Whether its generators are those of the metric.
    is_native: bool,
    powers: Vec<Power>,
    /// For each orbit that matters, its number in the group, and the label of each kind.
    orbits: Vec<(usize, FxHashMap<u64, u16>)>,
    /// The holdings that have the same moves, with the generator that each of theirs is in the first.
    frames: Vec<(usize, Vec<u16>)>,
}

impl Engine {
    pub fn load(
        puzzle: &Definition,
        group: &Group,
        metric: Metric,
        resources: &Resources,
    ) -> Result<Arc<Self>> {
        let is_native = puzzle.generator_count(metric) <= MOST_POWERS || metric.counts_quarters();
        let metric = if is_native && !metric.counts_quarters() { Metric::Htm } else { Metric::Qtm };
        let key = format!("engine {:x} {metric} {is_native} {:?}", group.key, resources.memory);
        resources.cache.shared(key, &resources.work, || {
            let Posed { problem, start, powers, orbits } =
                puzzle.pose(group, &puzzle.solved.0, &[Goal::from(&puzzle.solved)], metric)?;
            let kinds = |(k, labels): (usize, &Labels)| {
                let kind = |index| group.orbits[k].kind(index, |place| puzzle.solved.0[place]);
                (k, (0..).map(kind).take(labels.len()).zip(labels.iter().copied()).collect())
            };
            let orbits: Vec<_> = orbits.into_iter().zip(&start).map(kinds).collect();
            let actions = problem.orbits.iter().map(|orbit| orbit.action.clone()).collect();
            let space =
                Space { generators: problem.generators.clone(), orbits: actions, solved: start };
            let planner = plans::Planner {
                puzzle,
                group,
                space: &space,
                powers: &powers,
                orbits: &orbits,
                resources,
            };

            let phases = |plan: Plan| {
                Ok(Method::Phases(PhaseChain::new(&space, &plan.phases, resources)?, plan))
            };
            let states = || most_states(&problem, Budget::untimed(resources));
            let method = match planner.named()? {
                Some(plan) => phases(plan),
                None if is_native
                    && states() * (powers.len() + 8) as f64
                        <= MOST_EXACT[usize::from(puzzle.name.is_some())] =>
                {
                    PruningTable::exact(&problem, &space.solved, "the puzzle", resources)
                        .map(Method::Exact)
                }
                None => planner.automatic().map_or(Ok(Method::Words), phases),
            };
            // A table that proves too large or too deep leaves the words.
            let method = method.or_else(|error| {
                if error.kind() == ErrorKind::Limit { Ok(Method::Words) } else { Err(error) }
            })?;
            let moves = puzzle.destinations(&powers);
            let numbers: FxHashMap<&Vec<u16>, u16> = moves.iter().zip(0..).collect();
            let frame = |k: usize| {
                let back = &puzzle.holdings[k].sources;
                let own = |turn: &Vec<u16>| {
                    numbers.get(&then(&then(&inverse(back), turn), back)).copied()
                };
                Some((k, moves.iter().map(own).collect::<Option<_>>()?))
            };
            let frames = (0..puzzle.holdings.len()).filter_map(frame).collect();
            Ok(Self { method, is_native, powers, orbits, frames })
        })
    }

    pub fn has_phases(&self) -> bool {
        matches!(self.method, Method::Phases(..))
    }

    fn labels(&self, group: &Group, stickers: &[u16]) -> Option<Vec<Labels>> {
        let own = |(k, labels): &(usize, FxHashMap<u64, u16>)| {
            let orbit = &group.orbits[*k];
            (0..orbit.places.len())
                .map(|index| labels.get(&orbit.kind(index, |place| stickers[place])).copied())
                .collect()
        };
        self.orbits.iter().map(own).collect()
    }

    /// Offers moves that take any one of some states to solved, as it is held.
    pub fn run(
        &self,
        puzzle: &Definition,
        group: &Group,
        states: &[Vec<u16>],
        race: &mut Race<'_>,
    ) {
        match &self.method {
            Method::Exact(table) => {
                let path = |state: &Vec<u16>| {
                    table.descend(table.coordinate.values(&self.labels(group, state)?)?)
                };
                for path in states.iter().filter_map(path) {
                    race.offer(word_of(puzzle, &self.powers, &path));
                }
                race.prove(race.length());
            }
            Method::Phases(chain, plan) => {
                self.run_phases(puzzle, group, states, (chain, plan), race)
            }
            Method::Words => {}
        }
    }

    fn run_phases(
        &self,
        puzzle: &Definition,
        group: &Group,
        states: &[Vec<u16>],
        (chain, plan): (&PhaseChain, &Plan),
        race: &mut Race<'_>,
    ) {
        let (mut starts, mut frames) = (Vec::new(), Vec::new());
        for (state, (k, turns)) in
            states.iter().flat_map(|state| self.frames.iter().map(move |frame| (state, frame)))
        {
            let holding = &puzzle.holdings[*k];
            starts.extend(self.labels(group, &holding.recoloured(&holding.turned(state))));
            frames.resize(starts.len(), turns);
        }
        let widest = PhaseChain::widest(race.resources);
        let mut width = if race.has_time() { FIRST_WIDTH } else { plan.width.min(widest) };
        for seed in 0.. {
            let clock = Stopwatch::start();
            let bound = if self.is_native { race.length() } else { usize::MAX };
            if let Some(route) = chain.solve(&starts, (width, seed), bound, race.budget()) {
                let path = Vec::from_iter(
                    route.moves.iter().map(|&turn| frames[route.start][usize::from(turn)]),
                );
                race.offer(puzzle.simplified(&word_of(puzzle, &self.powers, &path)));
                race.prove(if plan.is_shortest { race.length() } else { 0 });
            }
            // A chain that was not tuned may never get through.
            let is_hopeless =
                race.best.is_none() && (!plan.is_named || width >= (16 * plan.width).min(widest));
            if race.is_over() || is_hopeless {
                return;
            }
            // The last beam is as wide as the time left allows, so none before it may take much of that.
            let times =
                0.8 * race.budget().deadline.left().as_secs_f64() / clock.elapsed().as_secs_f64();
            let growth = if times < 2.0 * GROWTH { times } else { (times / GROWTH).min(GROWTH) };
            width = ((width as f64 * growth) as usize).clamp(16, widest);
        }
    }
}

/// A table of words, with the chain that it fills.
pub(in crate::puzzles) struct Words(StabiliserChain, WordTable);

impl Words {
    pub fn load(
        puzzle: &Definition,
        group: &Group,
        metric: Metric,
        resources: &Resources,
    ) -> Result<Arc<Self>> {
        let key = format!("words {:x} {}", group.key, metric.counts_quarters());
        resources.cache.shared(key, &resources.work, || {
            group.chain()?;
            // The places that the fewest of the moves disturb come first, so those moves stay free longest.
            let order = plans::growing_order(&group.actions);
            let urgency = |k: usize, place: usize| {
                let moves = |&turn: &usize| {
                    usize::from(group.actions[k].destinations(turn)[place]) != place
                };
                (order.len() - order.iter().position(moves).unwrap_or_default()) as u32
            };
            let (actions, budget) = (Vec::from_iter(&group.actions), Budget::untimed(resources));
            let chain =
                StabiliserChain::new(&actions, urgency, &mut Patience { steps: u64::MAX, budget });
            resources.work.check()?;
            let chain = chain.ok_or_else(Group::too_large)?;
            let table =
                WordTable::new(&chain, &actions, puzzle.alphabet(&group.steps, metric), resources)?;
            Ok(Self(chain, table))
        })
    }

    /// Moves that take each piece to its destination: the shortest of some tries.
    pub fn solve(
        &self,
        group: &Group,
        destinations: &[Vec<u16>],
        tries: std::ops::Range<usize>,
        budget: Budget<'_>,
    ) -> Word {
        let own = |(letter, power): Power| (group.steps[letter].0, group.steps[letter].1 * power);
        self.1.solve(&self.0, destinations, tries, budget).into_iter().map(own).collect()
    }
}
