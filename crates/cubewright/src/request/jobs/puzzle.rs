//! What the jobs share when they are for a puzzle other than the cube.

use std::any::Any;
use std::sync::Arc;

use super::prelude::*;
use crate::cube::Random;
use crate::notation::untagged;
use crate::puzzles::{Definition, Goal, PuzzleSolution, PuzzleState};
use crate::request::Score;
use crate::request::keys::in_key;
use crate::request::values::no_file;
use crate::solve::MovesRecord;

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct PuzzleOptions {
    /// Another puzzle: pyraminx, skewb, square1, clock, megaminx, kilominx, fto, a cuboid such as
    /// 2x2x3, or a definition's .json or .tws file
    #[schemars(extend("x-not-with" = [
        "size", "faces", "from", "to", "scheme", "any_orientation", "supercube", "only", "method",
        "costs", "robot", "share", "explain", "link", "names", "pattern", "view", "sheet", "labels",
        "texture", "image", "arrows", "follow", "palette",
    ]))]
    puzzle: Option<Source>,
}

/// The puzzle of a name, which is made once.
pub(super) fn named(call: &Call, name: &str) -> Result<Arc<Definition>> {
    let resources = &call.context.solver.resources;
    // Each spelling would be kept, so only a plain one is.
    match Definition::NAMES.contains(&name) {
        true => resources
            .cache
            .shared(format!("puzzle {name}"), &resources.work, || Definition::named(name)),
        false => Definition::named(name).map(Arc::new),
    }
}

/// The same puzzle, held to some moves if any are given.
pub(super) fn with_moves(puzzle: Arc<Definition>, moves: Option<&str>) -> Result<Arc<Definition>> {
    let Some(moves) = moves else { return Ok(puzzle) };
    puzzle.restricted(moves).map(Arc::new).map_err(|error| in_key("moves", error))
}

impl PuzzleOptions {
    /// The puzzle if there is one, held to some moves if any are given.
    pub fn read(&self, call: &Call, moves: Option<&str>) -> Result<Option<Arc<Definition>>> {
        let Some(source) = &self.puzzle else { return Ok(None) };
        let by_name = |name: &str| match name.ends_with(".json") || name.ends_with(".tws") {
            true => no_file(name),
            false => named(call, name),
        };
        with_moves(source.read(by_name, |text| Definition::from_file(text).map(Arc::new))?, moves)
            .map(Some)
    }
}

/// A text without the tag by which a file names its puzzle, unless that is another puzzle.
pub(super) fn text_for<'t>(call: &Call, puzzle: &Definition, text: &'t str) -> Result<&'t str> {
    match (untagged(text), &puzzle.name) {
        ((_, Some(tag)), Some(name))
            if named(call, &tag).ok().is_none_or(|own| own.name != puzzle.name) =>
        {
            refuse!(Notation, "this is for the {tag}, but the {name} was asked for")
        }
        ((text, _), _) => Ok(text),
    }
}

/// The random state at a place in the series of the request's seed.
pub(super) fn random_state(
    call: &Call,
    puzzle: &Definition,
    seed: u64,
    index: u64,
) -> Result<PuzzleState> {
    puzzle.random_state(&mut Random::new(seed, index), &call.context.solver.resources)
}

/// The goal that a zone gives.
pub(super) fn zone(puzzle: &Definition, zone: &Source) -> Result<Goal> {
    zone.read(
        |text| puzzle.zone(text),
        |_| refuse!(Usage, "a zone's file is for a cube: name this puzzle's pieces"),
    )
}

/// Moves that have been replayed and found to reach the target, on a puzzle other than the cube.
#[derive(Serialize, JsonSchema)]
pub(crate) struct PuzzleSolved {
    /// Its name, unless it is from a file
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(flatten)]
    moves: MovesRecord,
    /// For a random state: its labels
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) state: Option<String>,
    #[serde(skip)]
    score: Score,
}

impl PuzzleSolved {
    /// A bound is given only if a proof was asked for.
    pub(super) fn new(puzzle: &Definition, found: PuzzleSolution, is_proof: bool) -> Self {
        let PuzzleSolution { word, length, metric, bound, time, learned_on } = found;
        let (optimal, lower_bound) = (bound == length, is_proof.then_some(bound));
        let score = Score { length, metric, is_optimal: optimal, lower_bound, time };
        let (solution, seconds) = (puzzle.write(&word), time.as_secs_f64());
        let device = learned_on.or(is_proof.then_some(crate::device::Device::Cpu));
        let engine = learned_on.map(|_| MovesRecord::LEARNED);
        let moves =
            MovesRecord { solution, length, metric, optimal, lower_bound, seconds, device, engine };
        Self { puzzle: puzzle.name.clone(), moves, state: None, score }
    }
}

prints_as!(PuzzleSolved, |own| own.moves.solution, Some(&own.score as &dyn Any));

/// Declares the type of answers that have one form for a cube, and another for any other puzzle.
macro_rules! either {
    ($name:ident as $title:literal: $cube:ty, $puzzle:ty) => {
        #[derive(Serialize, JsonSchema)]
        #[serde(untagged)]
        #[schemars(rename = $title)]
        pub(crate) enum $name {
            Cube(Box<$cube>),
            Puzzle(Box<$puzzle>),
        }

        impl From<$cube> for $name {
            fn from(answer: $cube) -> Self {
                Self::Cube(answer.into())
            }
        }

        impl From<$puzzle> for $name {
            fn from(answer: $puzzle) -> Self {
                Self::Puzzle(answer.into())
            }
        }

        impl Record for $name {
            fn text(&self, f: &mut Formatter) -> fmt::Result {
                match self {
                    Self::Cube(answer) => answer.text(f),
                    Self::Puzzle(answer) => answer.text(f),
                }
            }

            fn value(&self) -> Option<&dyn std::any::Any> {
                match self {
                    Self::Cube(answer) => answer.value(),
                    Self::Puzzle(answer) => answer.value(),
                }
            }
        }
    };
}
pub(super) use either;
