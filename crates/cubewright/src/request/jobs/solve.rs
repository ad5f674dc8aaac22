//! `solve`, and `prepare`, which builds its tables.

use std::any::Any;
use std::collections::BTreeMap;

use super::learn::ModelOptions;
use super::options::{CubeOptions, GoalOptions, StyleOptions};
use super::prelude::*;
use super::puzzle::{self, PuzzleOptions, PuzzleSolved, either};
use super::words::Directions;
use crate::device::Device;
use crate::notation::{Cube, Notation, untagged};
use crate::puzzles::{Definition, PuzzleState};
use crate::solve::{SolutionRecord, WrittenSolution};

/// Solve a cube or another puzzle, or many
///
/// There is one answer for each cube, in order: the moves, or nothing for a solved cube.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Solve {
    #[serde(flatten)]
    given: CubeOptions,
    /// How many random cubes
    #[schemars(extend("x-needs" = "random", "x-lists" = true))]
    count: Option<u64>,
    #[serde(flatten)]
    goal: GoalOptions,
    #[serde(flatten)]
    effort: Prepare,
    #[serde(flatten)]
    learned: ModelOptions,
    /// List every shortest solution of one cube
    #[schemars(extend("x-not-with" = ["count", "method", "costs", "robot"], "x-lists" = true))]
    all: bool,
    /// Give a line for each stage or action, with a // comment on what it does
    explain: bool,
    /// Add a link that plays the solution in Twizzle
    link: bool,
    /// Say how to hold the cube, and give each move a line in plain words
    #[schemars(extend("x-not-with" = ["all", "explain"]))]
    words: bool,
    /// Give a sheet to print, with a picture and plain words for each move of one cube
    #[schemars(extend("enum" = ["pdf"], "x-not-with" = ["all", "count"]))]
    format: Option<String>,
}

/// Build or load the tables that a solve with these options needs
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Prepare {
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// Prove that no solution is shorter; if stopped, give the best so far and a bound
    #[schemars(extend("x-not-with" = ["method", "costs"]))]
    optimal: bool,
    /// Do only part K of N, from 1, of an optimal search, given as K/N; the shortest of their
    /// answers is optimal
    share: Option<String>,
    /// Where a proof or a model runs: cpu; gpu, or gpu:1 for a second; or auto, for a GPU once it would pay
    /// [default: auto]
    device: Option<Device>,
    #[serde(flatten)]
    style: StyleOptions,
    /// Stop at the first solution of at most this many moves; fail after `time`, or 10s, without one
    max_length: Option<usize>,
}

/// Moves that have been replayed and found to reach the target.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solved {
    #[serde(flatten)]
    #[schemars(with = "SolutionRecord")]
    pub(super) solution: WrittenSolution<Solution>,
    /// For a random cube: its 6·N² letters
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) state: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) link: Option<String>,
    /// How hard it is to turn, if that ranked it
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) effort: Option<f32>,
    #[serde(flatten)]
    pub(super) directions: Option<Directions>,
    /// For a picture: the stickers that no cube could show
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) differing: Option<usize>,
    /// For a picture: the colours that each face shows
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) faces: Option<BTreeMap<char, String>>,
}

impl Solved {
    pub(super) fn new(solution: Solution, notation: Notation) -> Self {
        let solution = WrittenSolution(solution, notation);
        Self {
            solution,
            state: None,
            explanation: None,
            link: None,
            effort: None,
            directions: None,
            differing: None,
            faces: None,
        }
    }
}

impl Record for Solved {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        // The moves are written piece by piece, since a giant solution's text would double the memory.
        let gap = match (&self.directions, &self.explanation) {
            (Some(directions), _) => write!(f, "{directions}").map(|()| "\n")?,
            (_, Some(text)) => f.write_str(text).map(|()| "\n")?,
            _ if self.solution.0.alg().is_empty() => "",
            _ => write!(f, "{}", self.solution).map(|()| " ")?,
        };
        self.link.as_ref().map_or(Ok(()), |link| write!(f, "{gap}// {link}"))
    }

    fn value(&self) -> Option<&dyn Any> {
        Some(&self.solution.0)
    }
}

either!(AnySolved as "Solution": Solved, PuzzleSolved);

impl Job for Solve {
    type Answer = AnySolved;

    fn run(&self, call: &Call, out: Out<AnySolved>) -> Result<()> {
        let (solver, mut entries) =
            (self.learned.solver(self.effort.solver(call)?)?, call.entries());
        let mut only = None;
        let is_single = self.all || self.format.is_some();
        if let Some(groups) = entries.take_if(|_| is_single) {
            let mut all =
                groups.flat_map(|group| group.unwrap_or_else(|error| vec![(None, Err(error))]));
            only = match (all.next(), all.next()) {
                (Some((line, given)), None) => Some((line, given?)),
                _ if self.all => refuse!(Usage, "`all` takes just one cube"),
                _ => refuse!(Usage, "a sheet of steps is for just one cube"),
            };
        }
        if let Some(puzzle) = self.effort.puzzle.read(call, self.goal.moves.as_deref())? {
            if self.words || self.format.is_some() {
                refuse!(Usage, "only a cube's moves can be put in words");
            }
            let read = |given: &Given| {
                puzzle.state_or_scramble(puzzle::text_for(call, &puzzle, given.text()?)?)
            };
            let given = || self.given.of_puzzle(call, &puzzle)?.ok_or_else(nothing_given);
            let solve = |state: &PuzzleState, threads| {
                self.puzzle_answer(call, &solver, &puzzle, state, threads)
            };
            return match (entries, only) {
                (Some(groups), _) => {
                    out.each(groups, |_, given, threads| Ok(vec![solve(&read(&given)?, threads)?]))
                }
                (_, only) if self.all => {
                    let (start, goal) = (
                        only.map_or_else(given, |own| read(&own.1))?,
                        self.goal.of_puzzle(call, &puzzle)?,
                    );
                    super::search::list_puzzle(
                        call,
                        &out,
                        &solver,
                        &puzzle,
                        (&start, &goal),
                        (None, None),
                    )
                }
                _ if self.given.random => {
                    let seed = call.seed()?;
                    out.numbered(self.count.unwrap_or(1), |index, threads| {
                        solve(&puzzle::random_state(call, &puzzle, seed, index)?, threads)
                    })
                }
                _ => out.numbered(1, |_, threads| solve(&given()?, threads)),
            };
        }
        let list = |cube: &Cube| {
            let (solver, target) = self.goal.of(call, &solver, cube)?;
            let notation = cube.adapt(call.notation());
            super::search::list(call, None, |visit| {
                solver.search(cube, &target, |found| {
                    visit(
                        found.length(),
                        found.metric(),
                        out.answer(Solved::new(found, notation).into()),
                    )
                })
            })
        };
        let solve =
            |cube: &Cube, threads| self.answer(call, &solver, cube, threads).map(AnySolved::from);
        let print = |cube: &Cube| {
            let threads = solver.resources.work.threads;
            let answer = self.answer(call, &solver, cube, threads)?;
            let sheet = answer.directions.map(|own| own.sheet(call, cube)).transpose()?;
            call.file("pdf", sheet.unwrap_or_default())
        };
        if is_single {
            let answer = |cube: &Cube| if self.all { list(cube) } else { print(cube) };
            return match only {
                Some((line, given)) => answer(&*call.read_cube(line, &given)?),
                None if self.given.random => {
                    answer(&call.scrambler(call.size_or_default())?.state(0).into())
                }
                None => answer(&self.cube(call)?),
            };
        }
        match entries {
            Some(groups) => out.each(groups, |line, given, threads| {
                Ok(vec![match self.tagged(call, &solver, &given, threads) {
                    Some(answer) => answer?,
                    None => solve(&*call.read_cube(line, &given)?, threads)?,
                }])
            }),
            _ if self.given.random => {
                let cubes = call.scrambler(call.size_or_default())?;
                let count = self.count.unwrap_or(1);
                out.numbered(count, |index, threads| solve(&cubes.state(index).into(), threads))
            }
            _ => out.numbered(1, |_, threads| {
                let given = self.given.cube.as_ref().map(|words| Given::Text(words.0.clone()));
                given
                    .and_then(|given| self.tagged(call, &solver, &given, threads))
                    .unwrap_or_else(|| solve(&self.cube(call)?, threads))
            }),
        }
    }
}

fn nothing_given() -> Error {
    Error::new(ErrorKind::Usage, "give a scramble or a state, or `random`")
}

impl Solve {
    /// The answer for a row that its file gives to a named puzzle, unless only a cube is wanted.
    fn tagged(
        &self,
        call: &Call,
        solver: &Solver,
        given: &Given,
        threads: usize,
    ) -> Option<Result<AnySolved>> {
        let (text, name) = untagged(given.text().ok()?);
        let puzzle = puzzle::named(call, &name?)
            .ok()
            .filter(|_| call.size.is_none() && !self.words && !self.effort.style.is_for_cubes())?;
        let puzzle = puzzle::with_moves(puzzle, self.goal.moves.as_deref());
        Some(puzzle.and_then(|puzzle| {
            self.puzzle_answer(call, solver, &puzzle, &puzzle.state_or_scramble(text)?, threads)
        }))
    }

    fn puzzle_answer(
        &self,
        call: &Call,
        solver: &Solver,
        puzzle: &Definition,
        start: &PuzzleState,
        threads: usize,
    ) -> Result<AnySolved> {
        let (solver, goal) =
            (solver.clone().threads_per_cube(threads), self.goal.of_puzzle(call, puzzle)?);
        let mut answer = PuzzleSolved::new(
            puzzle,
            solver.solve_other(puzzle, start, &goal)?,
            self.effort.optimal,
        );
        answer.state = self.given.random.then(|| puzzle.spell(start));
        Ok(answer.into())
    }

    fn cube(&self, call: &Call) -> Result<Cube> {
        let cube = match &self.given {
            CubeOptions { cube: Some(Words(text)), .. } => call.reader().cube(text)?,
            CubeOptions { scramble: Some(text), .. } => call.reader().scramble(text)?,
            CubeOptions { state: Some(text), .. } => call.reader().state(text)?,
            _ => return Err(nothing_given()),
        };
        call.note(None, cube.notices()).map(|()| cube)
    }

    fn answer(&self, call: &Call, solver: &Solver, cube: &Cube, threads: usize) -> Result<Solved> {
        let (solver, target) = self.goal.of(call, solver, cube)?;
        let (solver, notation) = (solver.threads_per_cube(threads), cube.adapt(call.notation()));
        let solution = solver.solve_to(cube, &target)?;
        let link = self.link.then(|| solver.link(cube, &solution)).transpose()?;
        let link = link.map(|link| link.to_string());
        call.note(None, link.as_ref().and_then(|url| flaw(url, cube.state().size())).as_slice())?;
        Ok(Solved {
            state: self.given.random.then(|| cube.state().to_string()),
            explanation: self.explain.then(|| solution.explained(notation)),
            link,
            directions: (self.words || self.format.is_some())
                .then(|| Directions::new(call, cube, &solution, self.given.random))
                .transpose()?,
            ..Solved::new(solution, notation)
        })
    }
}

/// Why a link will not open, if it will not.
fn flaw(url: &str, size: Size) -> Option<String> {
    /// Web servers commonly refuse a longer address.
    const MOST_BYTES: usize = 8000;
    let why = match size.get() {
        1 => "it has no 1x1x1",
        _ if url.len() > MOST_BYTES => "the address is over 8 kB",
        _ => return None,
    };
    Some(format!("Twizzle cannot open the link: {why}"))
}

impl Prepare {
    fn solver(&self, call: &Call) -> Result<Solver> {
        let solver = self.style.solver(call)?.optimal(self.optimal);
        let solver =
            solver.with(self.max_length, Solver::max_length).with(self.device, Solver::device);
        let Some(text) = &self.share else { return Ok(solver) };
        match text.split_once('/').map(|(part, parts)| (part.parse::<usize>(), parts.parse())) {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => {
                solver.share(part - 1, parts)
            }
            _ => refuse!(Usage, "`share` is a part, from 1, and the number of parts: 3/100"),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Prepared {
    /// Only a cube has one
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    seconds: f64,
}

impl Record for Prepared {}

impl Job for Prepare {
    type Answer = Prepared;

    fn run(&self, call: &Call, out: Out<Prepared>) -> Result<()> {
        let (solver, started) = (self.solver(call)?, Stopwatch::start());
        let size = match self.puzzle.read(call, None)? {
            Some(puzzle) => {
                solver.require_cpu()?;
                puzzle.prepare(solver.puzzle_effort()).map(|()| None)?
            }
            None => {
                solver.prepare(call.size_or_default()).map(|()| Some(call.size_or_default()))?
            }
        };
        out.answer(Prepared { size, seconds: started.elapsed().as_secs_f64() })
    }
}
