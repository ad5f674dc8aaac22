//! The chain of phases for a puzzle: from `plans.toml` if it is named there, and else from its moves.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::error::{Result, refusal, requoted};
use crate::puzzles::Definition;
use crate::puzzles::group::Group;
use crate::resources::Resources;
use crate::search::Power;
use crate::search::phases::{Marks, PhasePlan, Space, TablePlan};
use crate::search::{Budget, OrbitAction, Patience, StabiliserChain};

/// A table's entries, times 8 more than its moves, are about what it takes to build. One may take
/// this much, and those of one plan that much.
const ONE_TABLE: f64 = 1.2e9;
const ALL_TABLES: f64 = 5e9;
/// Of a phase's ends, at least one in so many must be of use to the next.
const MOST_HIDDEN: f64 = 24.0;
/// The width of a beam when no time is given.
const WIDTH: usize = 2000;

pub(super) struct Plan {
    pub phases: Vec<PhasePlan>,
    /// The width of its beams when no time is given.
    pub width: usize,
    /// Whether its phases cannot help each other, so that it gives shortest solutions.
    pub is_shortest: bool,
    pub is_named: bool,
}

#[derive(Deserialize)]
struct NamedPlan {
    width: usize,
    #[serde(default)]
    is_shortest: bool,
    phases: Vec<NamedPhase>,
}

#[derive(Deserialize)]
struct NamedPhase {
    moves: Option<String>,
    entries: Option<f64>,
    #[serde(default)]
    tables: Vec<(u32, String)>,
    widening: Option<f64>,
}

pub(super) struct Planner<'a> {
    pub puzzle: &'a Definition,
    pub group: &'a Group,
    pub space: &'a Space,
    pub powers: &'a [Power],
    /// For each orbit of the space, its number in the group, and the label of each kind.
    pub orbits: &'a [(usize, FxHashMap<u64, u16>)],
    pub resources: &'a Resources,
}

/// The moves in an order in which each disturbs the fewest places that none before it does.
pub(super) fn growing_order(orbits: &[OrbitAction]) -> Vec<usize> {
    let count = orbits.first().map_or(0, OrbitAction::moves);
    let moved = |turn| {
        let all = orbits.iter().flat_map(|orbit| orbit.destinations(turn).iter().zip(0..));
        Vec::from_iter(all.enumerate().filter(|(_, (to, from))| *to != from).map(|own| own.0))
    };
    let mut left: Vec<(usize, Vec<usize>)> = (0..count).map(|turn| (turn, moved(turn))).collect();
    let mut order = Vec::new();
    while let Some(next) = (0..left.len()).min_by_key(|&k| left[k].1.len()) {
        let (turn, places) = left.remove(next);
        left.iter_mut().for_each(|own| own.1.retain(|place| places.binary_search(place).is_err()));
        order.push(turn);
    }
    order
}

impl Planner<'_> {
    fn generators(&self, bases: &[usize]) -> Vec<usize> {
        (0..self.powers.len()).filter(|&turn| bases.contains(&self.powers[turn].0)).collect()
    }

    fn bytes(phases: &[PhasePlan]) -> f64 {
        phases.iter().flat_map(|phase| &phase.tables).map(TablePlan::entries).sum()
    }

    /// Each phase gives up the moves that came last in the [`growing_order`]: as many as one table
    /// can follow, or else the fewest after which its tables can tell that it has done so.
    pub fn automatic(&self) -> Option<Plan> {
        let (space, order) = (self.space, growing_order(&self.group.actions));
        let bases = Vec::from_iter(order.iter().map(|&letter| self.group.steps[letter].0));
        let first = |count: usize| self.generators(&bases[..count]);
        // How many times as many states as some moves reach would look to a phase as if they did.
        let hidden = |count: usize| {
            let actions =
                Vec::from_iter(self.group.actions.iter().map(|own| own.subset(&order[..count])));
            let budget = Budget::untimed(self.resources);
            let chain = StabiliserChain::new(
                &Vec::from_iter(&actions),
                |_, _| 0,
                &mut Patience { steps: 1 << 28, budget },
            );
            chain.map_or(1.0, |chain| (space.index(&first(count), &[]) / chain.order()).max(1.0))
        };
        let known = Vec::from_iter((0..=bases.len()).map(|_| OnceCell::new()));
        let hidden = |count: usize| *known[count].get_or_init(|| hidden(count));
        let plan = |effort: f64| {
            let (mut phases, mut count) = (Vec::new(), bases.len());
            while count > 0 {
                let (moves, mut kept) = (first(count), count - 1);
                let entries = effort / (moves.len() + 8) as f64;
                let mut index = space.index(&moves, &first(kept));
                while kept > 0 {
                    let next = space.index(&moves, &first(kept - 1));
                    if kept > 1
                        && index > 1.0
                        && next > entries.max(index)
                        && hidden(kept) <= MOST_HIDDEN * hidden(count)
                    {
                        break;
                    }
                    (kept, index) = (kept - 1, next);
                }
                phases.push(space.phase(&moves, &first(kept), entries)?);
                count = kept;
            }
            Some(phases)
        };
        let is_affordable = |phases: &Vec<PhasePlan>| {
            let effort = |phase: &PhasePlan| {
                Self::bytes(std::slice::from_ref(phase)) * (phase.moves.len() + 8) as f64
            };
            phases.iter().map(effort).sum::<f64>() <= ALL_TABLES
                && Self::bytes(phases) <= self.resources.allowance() as f64 / 4.0
        };
        let phases =
            (0..8).map_while(|halved| plan(ONE_TABLE / 2f64.powi(halved))).find(is_affordable)?;
        Some(Plan { phases, width: WIDTH, is_shortest: false, is_named: false })
    }

    /// The plan of a named puzzle with its usual moves, if the memory allows it.
    pub fn named(&self) -> Result<Option<Plan>> {
        let wrong = |error: &dyn std::fmt::Display| {
            refusal!(Internal, "a plan is wrong: {}", requoted(error))
        };
        let mut all: BTreeMap<String, NamedPlan> =
            toml::from_str(include_str!("plans.toml")).map_err(|error| wrong(&error))?;
        let name = self.puzzle.name.as_ref().filter(|_| !self.puzzle.is_restricted);
        let Some(NamedPlan { width, is_shortest, phases }) = name.and_then(|name| all.remove(name))
        else {
            return Ok(None);
        };
        let moves = |k: usize| match phases.get(k).map(|phase| &phase.moves) {
            Some(Some(names)) => Ok(self
                .generators(&Vec::from_iter(self.puzzle.read_set(names)?.iter().map(|own| own.0)))),
            Some(None) => Ok(Vec::from_iter(0..self.powers.len())),
            None => Ok::<_, crate::error::Error>(Vec::new()),
        };
        let mut plans = Vec::new();
        for (k, NamedPhase { entries, tables, widening, .. }) in phases.iter().enumerate() {
            let (own, kept) = (moves(k)?, moves(k + 1)?);
            let mut plan = match entries {
                Some(entries) => {
                    self.space.phase(&own, &kept, *entries).ok_or_else(|| wrong(&k))?
                }
                None => PhasePlan { moves: own.clone(), kept, tables: Vec::new(), widening: 1.0 },
            };
            for (weight, text) in tables {
                let parts = text
                    .split(' ')
                    .map(|word| self.marks(word, [&own, &plan.kept]).ok_or_else(|| wrong(&word)));
                plan.tables
                    .push(TablePlan { parts: parts.collect::<Result<_>>()?, weight: *weight });
            }
            plans.push(PhasePlan { widening: widening.unwrap_or(plan.widening), ..plan });
        }
        let fits = Self::bytes(&plans) <= self.resources.allowance() as f64 / 2.0;
        Ok(fits.then_some(Plan { phases: plans, width, is_shortest, is_named: true }))
    }

    /// The marks that a word of a plan names: see `plans.toml`.
    fn marks(&self, word: &str, [moves, kept]: [&[usize]; 2]) -> Option<Marks> {
        let Definition { labels, solved, .. } = self.puzzle;
        let (how, word) =
            word.strip_suffix(')').and_then(|word| word.split_once('(')).unwrap_or(("", word));
        let (kind, faces) = word.split_once([':', '/']).unwrap_or((word, ""));
        let shows =
            |face: &str, place: u16| labels[usize::from(solved.0[usize::from(place)])] == face;
        let faces = Vec::from_iter(faces.split('+').filter(|face| !face.is_empty()));
        let own = |(orbit, (k, kinds)): (usize, &(usize, FxHashMap<u64, u16>))| {
            let (pieces, action) = (&self.group.orbits[*k], &self.space.orbits[orbit]);
            let label = |index: usize| usize::from(self.space.solved[orbit][index]);
            let mut of_label = vec![None; kinds.len()];
            if word.contains(':') {
                for (face, mark) in faces.iter().zip(0..) {
                    let seen = |mate| {
                        (0..pieces.places.len())
                            .filter(move |&index| shows(face, pieces.mates[index][mate]))
                    };
                    let mate =
                        (0..pieces.mates[0].len()).find(|&mate| seen(mate).next().is_some())?;
                    seen(mate).for_each(|index| of_label[label(index)] = Some(mark));
                }
            } else {
                let is_named = |&slot: &usize| {
                    faces.is_empty()
                        || faces
                            .iter()
                            .any(|face| pieces.mates[slot].iter().any(|&mate| shows(face, mate)))
                };
                for (slot, mark) in action.slots().filter(is_named).zip(0..) {
                    of_label[label(slot)] = Some(mark);
                }
            }
            let mut marks = self.space.marks(orbit, of_label.clone(), moves);
            if how == "cosets" {
                marks.are_cosets = true;
                marks.size /= self.space.marks(orbit, of_label, kept).size;
            }
            (self.puzzle.zone_at(pieces.places[0], false) == Some(kind)).then_some(marks)
        };
        self.orbits.iter().enumerate().find_map(own)
    }
}
