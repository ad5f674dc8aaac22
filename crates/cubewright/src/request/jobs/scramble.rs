//! `scramble`.

use super::algs::read_set;
use super::prelude::*;
use super::puzzle::{PuzzleOptions, named, random_state};
use crate::cube::Random;
use crate::workbench::training::Event;

/// Make scrambles, or uniformly random states
///
/// On sizes 2 to 4 a scramble reaches a uniformly random state. On bigger cubes it is random turns.
/// Other puzzles follow the WCA's rules.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Scramble {
    /// How many [default: 1]
    #[schemars(extend("x-lists" = true))]
    count: Option<u64>,
    /// The place of the first in the series that `seed` names [default: 0]
    index: u64,
    /// Give uniformly random states instead of moves
    as_state: bool,
    /// Give a random case of this set, in moves that do not betray it: pll, oll, f2l, coll, cmll, zbll,
    /// cll, or a set's .toml file
    #[schemars(extend("x-not-with" = ["puzzle"]))]
    set: Option<Source>,
    /// Only these cases of that, with commas between: names, or the starts of names, such as "T, G"
    #[schemars(extend("x-needs" = "set"))]
    case: Option<String>,
    /// Follow the WCA's rules for this event, by its code: 333, 333fm, 444bf, pyram and so on
    #[schemars(extend("x-not-with" = ["set", "puzzle", "size"]))]
    event: Option<String>,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Scramble")]
pub(crate) enum Scrambled {
    Moves {
        size: Size,
        scramble: String,
        /// 6·N² letters: faces U R F D L B, each row by row
        #[serde(serialize_with = "state_after")]
        #[schemars(with = "String")]
        state: Alg,
        /// With `set`
        #[serde(skip_serializing_if = "Option::is_none")]
        case: Option<String>,
    },
    State {
        size: Size,
        state: String,
    },
    Puzzle {
        /// Its name, unless it is from a file
        #[serde(skip_serializing_if = "Option::is_none")]
        puzzle: Option<String>,
        /// Left out with `as_state`
        #[serde(skip_serializing_if = "Option::is_none")]
        scramble: Option<String>,
        state: String,
    },
}

/// The moves are simulated only if their state is written out: on a giant cube that takes seconds.
fn state_after<S: serde::Serializer>(moves: &Alg, serializer: S) -> Result<S::Ok, S::Error> {
    State::from_scramble(moves).serialize(serializer)
}

prints_as!(
    Scrambled,
    |own| match own {
        Self::Moves { scramble: text, .. } | Self::State { state: text, .. } => text,
        Self::Puzzle { scramble, state, .. } => scramble.as_ref().unwrap_or(state),
    },
    if let Self::Moves { state, .. } = own { Some(state) } else { None }
);

impl Job for Scramble {
    type Answer = Scrambled;

    fn run(&self, call: &Call, out: Out<Scrambled>) -> Result<()> {
        let event = self.event.as_deref().map(Event::named).transpose()?;
        let puzzle = match event {
            Some(Event::Puzzle(name)) => Some(named(call, name)?),
            _ => self.puzzle.read(call, None)?,
        };
        if let Some(puzzle) = puzzle {
            let (seed, solver) = (call.seed()?, call.solver(None)?.threads_per_cube(1));
            return out.numbered(self.count.unwrap_or(1), |k, _| {
                let (index, name) = (self.index.wrapping_add(k), puzzle.name.clone());
                let (scramble, state) = match self.as_state {
                    true => (None, random_state(call, &puzzle, seed, index)?),
                    false => {
                        let word =
                            puzzle.scramble(&mut Random::new(seed, index), &solver.resources)?;
                        (Some(puzzle.write(&word)), puzzle.after(&puzzle.solved(), &word)?)
                    }
                };
                Ok(Scrambled::Puzzle { puzzle: name, scramble, state: puzzle.spell(&state) })
            });
        }
        // One thread for each cube, so that a seed always gives the same moves.
        let (size, solver) = (call.size_or_default(), call.solver(None)?.threads_per_cube(1));
        let answer = |moves: Alg, case| match (self.as_state, moves.size()) {
            (true, size) => {
                Scrambled::State { size, state: State::from_scramble(&moves).to_string() }
            }
            (false, size) => {
                Scrambled::Moves { size, scramble: call.written(&moves), state: moves, case }
            }
        };
        let set = self.set.as_ref().map(|source| read_set(call, source)).transpose()?;
        let cases = set.as_ref().map(|set| set.chosen(self.case.as_deref())).transpose()?;
        let (cubes, seed) = (call.scrambler(size)?, call.seed()?);
        out.numbered(self.count.unwrap_or(1), |k, _| {
            let index = self.index.wrapping_add(k);
            if let Some((set, cases)) = set.as_ref().zip(cases.as_ref()) {
                let (case, moves) = set.scramble(cases, &mut Random::new(seed, index), &solver)?;
                return Ok(answer(moves, Some(case.into())));
            } else if let Some(event) = event {
                return Ok(answer(event.scramble(&mut Random::new(seed, index), &solver)?, None));
            } else if self.as_state {
                return Ok(Scrambled::State { size, state: cubes.state(index).to_string() });
            }
            Ok(answer(cubes.scramble(index, &solver)?, None))
        })
    }
}
