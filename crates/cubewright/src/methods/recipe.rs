//! A method as data, and its file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::cases::{CASES, Case, Set};
use super::goal::StageGoal;
use super::layers::{after_y, model, on_four};
use super::macros::{Algorithm, Macro};
use super::reduce::{LARGEST, ReduceEntry, Reduction, TechniqueEntry};
use super::stickers::{Parity, Stickers};
use crate::cube::{Alg, Move, MoveSet, Size};
use crate::error::{Error, Result, refuse};
use crate::search::{Generators, flood};
use crate::zones::{from_toml, generators};

/// The version of the method file.
const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 22;
pub(super) const MOST_STAGES: usize = 24;
const MOST_ALGORITHMS: usize = 2000;
/// The most moves in an algorithm.
pub(crate) const LONGEST: usize = 100;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub name: String,
    #[serde(default)]
    pub about: String,
    /// The width of the beam, when no time is given.
    pub breadth: Option<u8>,
    smallest: Option<usize>,
    largest: Option<usize>,
    #[serde(default)]
    algorithms: BTreeMap<String, String>,
    #[serde(default)]
    hints: BTreeMap<String, String>,
    #[serde(default, rename = "technique")]
    techniques: Vec<TechniqueEntry>,
    #[serde(default)]
    reduce: Vec<ReduceEntry>,
    #[serde(rename = "stage")]
    pub stages: Vec<StageEntry>,
}

/// What the stages of the 3×3×3 meet on a cube of some size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The corners alone.
    Corners,
    /// A 3×3×3 that keeps the laws.
    Odd,
    /// One that may have parities.
    Even,
}

impl Shape {
    pub fn of(size: Size) -> Self {
        match size.get() {
            2 => Self::Corners,
            n if n % 2 == 1 => Self::Odd,
            _ => Self::Even,
        }
    }
}

/// A stage as it is written.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StageEntry {
    pub name: String,
    #[serde(default)]
    about: String,
    goal: Option<String>,
    parity: Option<Parity>,
    modulo: Option<String>,
    slots: Option<u8>,
    needs: Option<String>,
    moves: Option<String>,
    pub cases: Option<Set>,
    algorithms: Option<Vec<String>>,
    repeats: Option<u8>,
    conjugates: Option<String>,
    #[serde(default)]
    rotate: bool,
    #[serde(default)]
    verbatim: bool,
}

/// A stage, ready for use.
pub(super) struct StageSpec {
    pub name: String,
    pub about: String,
    pub goal: StageGoal,
    pub parity: Option<Parity>,
    /// The effects of the moves that may be left to do at its end, the empty one first.
    pub modulo: Vec<Stickers>,
    /// In how many of the four slots it is done, if it is one for slots.
    pub slots: Option<u8>,
    /// What must have been solved in a slot before.
    pub needs: StageGoal,
    /// The moves of its search, which are its macros; or `None` if it uses algorithms.
    pub generators: Option<Generators>,
    pub algorithms: Vec<Algorithm>,
    pub has_cases: bool,
    /// Whether its algorithms are written out whole, with nothing cancelled.
    pub is_verbatim: bool,
    pub macros: Vec<Macro>,
}

impl Recipe {
    pub fn parse(text: &str) -> Result<Self> {
        let recipe: Self = from_toml(text, "method", VERSION, MOST_BYTES)?;
        let sizes = recipe.sizes();
        if sizes.is_empty() || *sizes.start() < 2 || *sizes.end() > LARGEST {
            refuse!(Usage, "smallest and largest must be sizes from 2 to {LARGEST}, in order");
        }
        Ok(recipe)
    }

    /// The sizes that it solves.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let largest = if self.reduce.is_empty() { 3 } else { LARGEST };
        self.smallest.unwrap_or(3)..=self.largest.unwrap_or(largest)
    }

    pub fn reduction(&self) -> Result<Reduction> {
        Reduction::new(&self.reduce, &self.techniques)
    }

    /// The stages that a shape has, with a user's algorithms in the place of ours for the same cases.
    pub fn specs(&self, sheet: &[Case], shape: Shape) -> Result<Vec<StageSpec>> {
        if !(1..=MOST_STAGES).contains(&self.stages.len()) {
            refuse!(Usage, "a method has 1 to {MOST_STAGES} stages");
        }
        let spec = |entry: &StageEntry| {
            let within = |error: Error| error.within(format_args!("in stage {:?}, ", entry.name));
            self.spec(entry, sheet).map_err(within)
        };
        let mut specs = self.stages.iter().map(spec).collect::<Result<Vec<_>>>()?;
        specs.retain_mut(|spec| {
            if shape == Shape::Corners {
                (spec.goal, spec.needs) = (spec.goal.of_corners(), spec.needs.of_corners());
            }
            match shape {
                Shape::Corners => spec.parity.is_none() && spec.goal.named != 0,
                Shape::Odd => spec.parity.is_none(),
                Shape::Even => true,
            }
        });
        Ok(specs)
    }

    fn spec(&self, entry: &StageEntry, sheet: &[Case]) -> Result<StageSpec> {
        if entry.slots.is_some_and(|slots| !(1..=4).contains(&slots)) {
            refuse!(Usage, "the number of slots must be 1 to 4");
        }
        if entry.goal.is_none() && entry.parity.is_none() {
            refuse!(Usage, "give a goal");
        }
        if entry.parity.is_some() && (entry.algorithms.is_none() || entry.slots.is_some()) {
            refuse!(Usage, "a parity takes algorithms, and no slots");
        }
        // A sentence that spells out algorithms must agree with the moves.
        let is_quoted = ["{algorithms}", "{steps}"].iter().any(|key| entry.about.contains(key));
        let is_verbatim = entry.verbatim || (is_quoted && entry.algorithms.is_some());
        let size = if entry.parity.is_some() { model(4) } else { Size::THREE };
        let rotates = entry.rotate || entry.slots.is_some();
        let (moves, algorithms) = match (&entry.moves, entry.cases, &entry.algorithms) {
            (Some(moves), None, None) => (Some(moves_of(Some(moves))?), Vec::new()),
            (None, Some(set), None) => {
                let is_replaced =
                    |case: &Case| sheet.iter().any(|own| own.algorithm.name == case.algorithm.name);
                let cases = CASES.iter().filter(|case| !is_replaced(case)).chain(sheet);
                (None, cases.filter(|c| c.set == set).map(|c| c.algorithm.clone()).collect())
            }
            (None, None, Some(names)) => {
                let repeats = 1..=entry.repeats.unwrap_or(1);
                let each = names.iter().flat_map(|name| repeats.clone().map(move |k| (name, k)));
                let algorithms = each.map(|(name, k)| self.algorithm(name, size, k, is_verbatim));
                (None, algorithms.collect::<Result<_>>()?)
            }
            _ => refuse!(Usage, "give exactly one of moves, cases and algorithms"),
        };
        if algorithms.len() > MOST_ALGORITHMS {
            refuse!(Limit, "there are more than {MOST_ALGORITHMS} algorithms");
        }
        let searched = |&turn: &Move| Macro::new(single(turn), None, (!rotates).then_some(0));
        let macros = match &moves {
            Some(moves) => moves.iter().map(searched).collect(),
            None => macros(&algorithms, &moves_of(entry.conjugates.as_deref())?, rotates)?,
        };
        Ok(StageSpec {
            name: entry.name.clone(),
            about: entry.about.clone(),
            goal: goal_of(&entry.goal)?,
            parity: entry.parity,
            modulo: group(&moves_of(entry.modulo.as_deref())?)?,
            slots: entry.slots,
            needs: goal_of(&entry.needs)?,
            generators: moves.map(|moves| generators(&moves, |_| 1)),
            algorithms,
            has_cases: entry.cases.is_some(),
            is_verbatim,
            macros,
        })
    }

    /// The algorithm with this name, or else the one that the text spells, done some times.
    fn algorithm(&self, name: &str, size: Size, times: u8, verbatim: bool) -> Result<Algorithm> {
        let text = self.algorithms.get(name).map_or(name, String::as_str);
        let (moves, times) = (Alg::parse_short(text, size)?, usize::from(times));
        if moves.moves().len() * times > LONGEST {
            refuse!(Limit, "the algorithm {name:?} has more than {LONGEST} moves");
        }
        if Stickers::of_reduced(&on_four(&moves)).is_none() {
            refuse!(Usage, "the algorithm {name:?} takes apart centres or edges of a {size}");
        }
        Ok(Algorithm {
            name: if text == name { String::new() } else { name.into() },
            text: Some(text.into()),
            hint: self.hints.get(name).cloned().unwrap_or_default(),
            moves,
            times,
            given: verbatim.then_some(0),
        })
    }
}

fn goal_of(text: &Option<String>) -> Result<StageGoal> {
    text.as_deref().map_or(Ok(StageGoal::none()), StageGoal::parse)
}

/// One move of the 3×3×3, as the moves of a macro.
fn single(turn: Move) -> Vec<Move> {
    on_four(&Alg::from_moves(Size::THREE, vec![turn]))
}

/// The moves of a set, with their multiples.
fn moves_of(text: Option<&str>) -> Result<Vec<Move>> {
    text.map_or(Ok(Vec::new()), |text| Ok(MoveSet::parse(text, Size::THREE)?.moves().collect()))
}

/// Everything that some moves can do, nothing first.
fn group(moves: &[Move]) -> Result<Vec<Stickers>> {
    const MOST: usize = 64;
    let mut effects = vec![Stickers::SOLVED];
    flood(effects.clone(), &vec![1; moves.len()], |effect, turn, _| {
        let next = effect.then(&Stickers::of_moves([moves[turn]]));
        let is_new = effects.len() <= MOST && !effects.contains(&next);
        is_new.then_some(next).inspect(|&next| effects.push(next))
    });
    if effects.len() > MOST {
        refuse!(Limit, "the moves of modulo make more than {MOST} positions");
    }
    Ok(effects)
}

/// The turns of U, and each algorithm: alone and inside each conjugate, and perhaps on all sides.
fn macros(algorithms: &[Algorithm], conjugates: &[Move], rotates: bool) -> Result<Vec<Macro>> {
    let setups = moves_of(Some("U"))?.into_iter();
    let mut macros: Vec<Macro> = setups.map(|turn| Macro::new(single(turn), None, None)).collect();
    for (number, algorithm) in algorithms.iter().enumerate() {
        let body = on_four(&algorithm.moves).repeat(algorithm.times);
        for setup in [vec![]].into_iter().chain(conjugates.iter().copied().map(single)) {
            for side in 0..if rotates { 4 } else { 1 } {
                let moves = setup.iter().chain(&body).copied();
                let moves = moves.chain(setup.iter().map(|turn| turn.inverse()));
                let moves = moves.map(|turn| after_y(model(4), turn, side));
                let given = algorithm.given.or((!rotates).then_some(0));
                let given = given.map(|y| y + 4 - side);
                macros.push(Macro::new(moves.collect(), Some(number), given));
            }
        }
        if macros.len() > u16::MAX.into() {
            refuse!(Limit, "there are too many algorithms and conjugates");
        }
    }
    Ok(macros)
}
