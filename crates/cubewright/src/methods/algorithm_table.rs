//! A stage that is done with algorithms: the cheapest *routes* from each case of its pieces.
//!
//! A case is known by a hash of where the stage's stickers are, and a table has its cost to solve.

use std::collections::hash_map::Entry;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::goal::StageGoal;
use super::macros::MacroPath;
use super::recipe::StageSpec;
use super::stickers::{COUNT, Parity, Stickers, each};
use crate::error::{Result, refuse};
use crate::search::breadth_first;
use crate::sorting::OrderBy;
use crate::work::Work;

/// What an algorithm costs besides its moves, so that a route uses as few as it can.
const ALGORITHM: u16 = 200;
/// What one costs more in another slot, where it only serves to free a piece.
const DETOUR: u16 = 2000;
/// The most moves in a case's algorithm that is used for that, unless the sheet has none so short.
const LONGEST_DETOUR: usize = 3;
const MOST_STATES: usize = 100_000;
/// The most routes of one cost that are kept for a case.
const MOST_ROUTES: usize = 8;

pub(super) struct AlgorithmTable {
    /// The macros that keep what is solved, each with its cost.
    usable: Vec<(u16, u16)>,
    /// For each sticker of the goal, its part of a case's key at each place. Stickers of
    /// which the same is asked have the same parts, and so are not told apart.
    parts: Vec<(usize, [u64; COUNT])>,
    /// The parity that also tells cases apart, if the stage is for one.
    parity: Option<Parity>,
    known: FxHashMap<u64, CaseRoutes>,
}

struct CaseRoutes {
    cost: usize,
    /// The cheapest routes, and those of one move more.
    paths: [OnceLock<Vec<MacroPath>>; 2],
}

impl AlgorithmTable {
    /// `goal` is all that must hold after the stage, and `focus` has the stickers that it solves.
    pub fn new(spec: &StageSpec, goal: &StageGoal, focus: u64, work: &Work) -> Result<Self> {
        let kept = each(goal.named & !spec.goal.named).map(|sticker| goal.allowed[sticker]);
        let lengths = spec.algorithms.iter().map(|own| own.moves.moves().len() * own.times);
        let detour = lengths.min().unwrap_or(0).max(LONGEST_DETOUR);
        let usable = (0..).zip(&spec.macros).filter_map(|(number, action)| {
            let (effect, length) = (&action.effects[0], action.moves[0].len());
            let extra = match action.algorithm {
                None => 0,
                Some(_) if !effect.keeps(focus) || spec.slots.is_none() => ALGORITHM,
                Some(_) if spec.has_cases && length > detour => return None,
                Some(_) => DETOUR,
            };
            let keeps = kept.clone().all(|mask| effect.places(mask) == mask);
            keeps.then_some((number, extra + length as u16))
        });
        let parts = |sticker: usize| {
            let part = |place: usize| xxh3_64_with_seed(&[place as u8], goal.allowed[sticker]);
            (sticker, std::array::from_fn(part))
        };
        let parts = each(spec.goal.named).map(parts).collect();
        let table = Self {
            usable: usable.collect(),
            parts,
            parity: spec.parity,
            known: FxHashMap::default(),
        };
        Ok(Self { known: table.fill(spec, work)?, ..table })
    }

    /// The key of a cube after some moves.
    fn key(&self, cube: &Stickers, effect: &Stickers) -> u64 {
        let part =
            |(sticker, parts): &(usize, [u64; COUNT])| parts[effect.place(cube.place(*sticker))];
        let is_odd = self.parity.is_some_and(|parity| cube.has(parity) != effect.has(parity));
        self.parts.iter().map(part).fold(is_odd.into(), u64::wrapping_add)
    }

    /// Finds the cost of each case, by searching backwards from the goal.
    fn fill(&self, spec: &StageSpec, work: &Work) -> Result<FxHashMap<u64, CaseRoutes>> {
        let mut usable = self.usable.clone();
        usable.order_by(|&(_, cost)| cost);
        let undo =
            |&(k, cost): &(u16, u16)| (spec.macros[usize::from(k)].effects[0].inverse(), cost);
        let (effects, costs): (Vec<Stickers>, Vec<u16>) = usable.iter().map(undo).unzip();
        let case = |cost| CaseRoutes { cost, paths: Default::default() };
        let solved = spec.modulo.iter().map(|cube| (self.key(cube, &Stickers::SOLVED), case(0)));
        let mut known: FxHashMap<u64, CaseRoutes> = solved.collect();
        breadth_first(spec.modulo.clone(), &costs, |cubes, moves, cost, found| {
            for cube in cubes {
                work.check()?;
                for effect in &effects[moves.clone()] {
                    if let Entry::Vacant(new) = known.entry(self.key(cube, effect)) {
                        new.insert(case(cost));
                        found.push(cube.then(effect));
                    }
                }
                if known.len() > MOST_STATES {
                    let name = &spec.name;
                    refuse!(Limit, "stage {name:?} has more than {MOST_STATES} cases: split it");
                }
            }
            Ok(())
        })?;
        Ok(known)
    }

    /// The cheapest routes from a cube, and with `slack`, those of one move more.
    pub fn paths(
        &self,
        spec: &StageSpec,
        cube: &Stickers,
        slack: bool,
    ) -> impl Iterator<Item = &MacroPath> {
        let known = self.known.get(&self.key(cube, &Stickers::SOLVED));
        let paths = |extra: usize| {
            let known = known.filter(|_| extra == 0 || slack)?;
            Some(known.paths[extra].get_or_init(|| {
                let mut paths = Vec::new();
                self.list(spec, cube, MacroPath::default(), known.cost + extra, &mut paths);
                paths
            }))
        };
        [paths(0), paths(1)].into_iter().flatten().flatten()
    }

    /// Follows the table down from `path`, to list the routes that cost exactly `left` more.
    fn list(
        &self,
        spec: &StageSpec,
        cube: &Stickers,
        path: MacroPath,
        left: usize,
        paths: &mut Vec<MacroPath>,
    ) {
        let action = |number: u16| &spec.macros[usize::from(number)];
        let follows_turn = path.last().is_some_and(|&last| action(last).algorithm.is_none());
        for &(number, cost) in &self.usable {
            if paths.len() == MOST_ROUTES || path.len() == MacroPath::LONGEST {
                return;
            }
            if usize::from(cost) > left || (follows_turn && action(number).algorithm.is_none()) {
                continue;
            }
            let (effect, left) = (&action(number).effects[0], left - usize::from(cost));
            match self.known.get(&self.key(cube, effect)).map(|known| known.cost) {
                Some(0) => paths.extend((left == 0).then(|| path.with(number))),
                Some(rest) if rest <= left => {
                    self.list(spec, &cube.then(effect), path.with(number), left, paths);
                }
                _ => {}
            }
        }
    }
}
