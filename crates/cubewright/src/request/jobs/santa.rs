//! `santa`.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::prelude::*;
use crate::cube::{Puzzle, listed};
use crate::notation::{Notation, named_columns};
use crate::platform::Deadline;
use crate::puzzles::santa::SantaPuzzle;
use crate::request::batch;
use crate::search::Budget;
use crate::work::{Progress, locked};

/// Write a Kaggle Santa 2023 submission for a puzzle file
///
/// It solves cubes, wreaths and globes, and skips any other type.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = true))]
pub(crate) struct Santa {
    /// The competition's puzzles.csv
    file: Option<TextFile>,
    /// The time for the whole file, shared out by size [default: about 2s a puzzle at most]
    time: Option<Time>,
}

const COLUMNS: [&str; 5] =
    ["id", "puzzle_type", "solution_state", "initial_state", "num_wildcards"];

struct PuzzleRow {
    id: u64,
    puzzle_type: String,
    solution_state: String,
    initial_state: String,
    num_wildcards: usize,
}

enum Problem {
    Cube(Puzzle),
    /// A wreath or a globe.
    Beads {
        puzzle: SantaPuzzle,
        start: Vec<u16>,
        target: Vec<u16>,
        wildcards: usize,
    },
}

/// A puzzle's id, and what it asks for.
type Row = (u64, Result<Problem>);

#[derive(Serialize, JsonSchema)]
pub(crate) struct Submitted {
    id: u64,
    moves: String,
    length: usize,
}

prints_as!(Submitted, |own| format_args!("{},{}", own.id, own.moves));

impl Job for Santa {
    type Answer = Submitted;

    fn run(&self, call: &Call, out: Out<Submitted>) -> Result<()> {
        let Some(file) = &self.file else { refuse!(Usage, "give the file of puzzles") };
        let (found, notices) = file.read(|text| named_columns::read(text, COLUMNS))?;
        call.note(None, &notices)?;
        let (all, mut rows, mut others) = (found.len(), Vec::new(), Vec::new());
        for (line, cells) in found {
            match cells.and_then(PuzzleRow::new).map(|row| (row.problem(call), row)) {
                Ok((Some(problem), row)) => rows.push((row.id, problem)),
                Ok((None, row)) => others.push(format!("{} ({:.40})", row.id, row.puzzle_type)),
                Err(error) => {
                    call.send(Response::Skipped(error.within(format!("line {line}: "))))?
                }
            }
        }
        let (total, count) = (rows.len() as u64, others.len());
        if count > 0 {
            call.remark(format!(
                "skipped {count} of {all} puzzles, which are not cubes, wreaths or globes: {}",
                listed(others)
            ))?;
        }
        call.solver(self.time)?;
        let solver = call.solver(None)?.metric(call.metric.unwrap_or(Metric::Ssqtm));
        for (_, problem) in &rows {
            if let Ok(Problem::Cube(cube)) = problem {
                solver.prepare(cube.size())?;
            }
        }
        let deadline = self.time.map_or(Deadline::NEVER, |time| Deadline::after(time.0));
        let mut whole = Timetable::new(deadline, 1, rows.iter().map(weight).sum());

        call.send(Response::Heading("id,moves".into()))?;
        let (work, tally) = (&solver.resources.work, Mutex::new([0; 3]));
        let deliver = |(id, solved): (u64, Result<(String, usize)>), _| {
            let [done, count, sum] = &mut *locked(&tally);
            *done += 1;
            work.report(Progress::Cubes { done: *done, total });
            let (moves, length) = match solved {
                Ok(solved) => solved,
                Err(error) => {
                    return call.send(Response::Skipped(error.within(format!("puzzle {id}: "))));
                }
            };
            (*count, *sum) = (*count + 1, *sum + length as u64);
            out.answer(Submitted { id, moves, length })
        };
        work.report(Progress::Cubes { done: 0, total });
        // One thread for twice the time gains more than two threads do. So like puzzles in a row take
        // one each, and the cubes that are left over share them all.
        let size =
            |row: &Row| if let Ok(Problem::Cube(cube)) = &row.1 { Some(cube.size()) } else { None };
        let runs = rows.chunk_by(|one, next| size(one) == size(next));
        for group in
            runs.flat_map(|run| run.chunks(size(&run[0]).map_or(run.len(), |_| work.threads)))
        {
            if call.check().is_err() {
                break;
            }
            let (lanes, weights) = (work.threads.min(group.len()), group.iter().map(weight).sum());
            let times = Mutex::new(Timetable::new(whole.begin(weights), lanes, weights));
            let solve = |row: &Row, threads| {
                let deadline = locked(&times).begin(weight(row));
                let problem = row.1.as_ref().map_err(Error::clone);
                let solved = problem.and_then(|it| it.solve(&solver, deadline, threads, lanes));
                locked(&times).end(deadline);
                (row.0, solved)
            };
            batch::run(work, [Ok(group.iter().collect())].into_iter(), solve, deliver)?;
            whole.running.clear();
        }
        let [done, solved, sum] = *locked(&tally);
        if done < total {
            call.send(Response::Shortfall(ErrorKind::Interrupted))?;
        }
        call.sum_up(format!("{solved} of {total} puzzles solved, in {sum} moves"))
    }
}

/// Shares the time until a deadline among puzzles, of which several may be solved at once.
struct Timetable {
    deadline: Deadline,
    lanes: usize,
    /// The weight of the puzzles that have not begun.
    waiting: f64,
    running: Vec<Deadline>,
}

impl Timetable {
    fn new(deadline: Deadline, lanes: usize, waiting: f64) -> Self {
        Self { deadline, lanes, waiting, running: Vec::new() }
    }

    /// The deadline of a puzzle that begins now.
    fn begin(&mut self, weight: f64) -> Deadline {
        if self.deadline == Deadline::NEVER {
            return Deadline::NEVER;
        }
        let left = self.deadline.left().as_secs_f64();
        let taken: f64 = self.running.iter().map(|end| end.left().as_secs_f64()).sum();
        let share = weight / self.waiting.max(weight).max(f64::MIN_POSITIVE);
        self.waiting -= weight;
        let seconds = (share * (left * self.lanes as f64 - taken)).clamp(0.0, left);
        // A little is held back, since a search ends near its time, not exactly on it.
        let end = Deadline::after(Duration::from_secs_f64(0.995 * seconds));
        self.running.push(end);
        end
    }

    fn end(&mut self, deadline: Deadline) {
        self.running.retain(|&other| other != deadline);
    }
}

impl Problem {
    /// The moves and their number. `lanes` puzzles share the memory.
    fn solve(
        &self,
        solver: &Solver,
        deadline: Deadline,
        threads: usize,
        lanes: usize,
    ) -> Result<(String, usize)> {
        match self {
            Self::Cube(cube) => {
                let time = (deadline != Deadline::NEVER).then(|| deadline.left());
                let Solution { alg, .. } = solver
                    .clone()
                    .threads_per_cube(threads)
                    .with(time, Solver::time)
                    .solve_puzzle(cube)?;
                Ok((alg.written(Notation::Kaggle).to_string(), alg.length(Metric::Ssqtm)))
            }
            Self::Beads { puzzle, start, target, wildcards } => {
                let mut resources = solver.resources.clone();
                resources.work.threads = threads;
                resources.memory = Some(resources.allowance() / lanes as u64);
                let budget = Budget { resources: &resources, deadline };
                let (turns, moves) =
                    (puzzle.solve(start, target, *wildcards, budget)?, puzzle.moves());
                let word = |&(number, is_inverse): &(usize, bool)| {
                    format!("{}{}", if is_inverse { "-" } else { "" }, moves[number].0)
                };
                Ok((Vec::from_iter(turns.iter().map(word)).join("."), turns.len()))
            }
        }
    }
}

impl PuzzleRow {
    fn new(
        [id, puzzle_type, solution_state, initial_state, wildcards]: [String; 5],
    ) -> Result<Self> {
        // A spreadsheet may write a whole number as `12.0`.
        let number = |name, cell: &str| match cell.parse::<f64>() {
            Ok(number) if number >= 0.0 && number.fract() == 0.0 => {
                Ok(cell.parse().unwrap_or(number as u64))
            }
            _ => refuse!(State, "the {name} is \"{cell:.40}\", not a whole number"),
        };
        let (id, num_wildcards) =
            (number("id", &id)?, number("num_wildcards", &wildcards)? as usize);
        Ok(Self {
            id,
            puzzle_type: puzzle_type.to_lowercase(),
            solution_state,
            initial_state,
            num_wildcards,
        })
    }

    /// What it asks for, if its type is known.
    fn problem(&self, call: &Call) -> Option<Result<Problem>> {
        let wildcards = self.num_wildcards;
        if let Some(puzzle) = SantaPuzzle::named(&self.puzzle_type) {
            let mut numbers = HashMap::new();
            let [start, target] = [&self.initial_state, &self.solution_state].map(|state| {
                let number = |label| {
                    let next = numbers.len() as u16;
                    *numbers.entry(label).or_insert(next)
                };
                state.split(';').map(str::trim).map(number).collect()
            });
            return Some(puzzle.map(|puzzle| Problem::Beads { puzzle, start, target, wildcards }));
        }
        let size = self.puzzle_type.strip_prefix("cube_")?.replace('/', "x").parse();
        Some(size.and_then(|size| {
            call.admit(size)?;
            let cube = Puzzle::from_kaggle(size, &self.initial_state, &self.solution_state)?;
            Ok(Problem::Cube(cube.wildcards(wildcards)))
        }))
    }
}

/// About how many moves doubling the time saves, on one scale for all puzzles.
fn weight((_, problem): &Row) -> f64 {
    match problem {
        Ok(Problem::Cube(cube)) => match cube.size().get() {
            ..=2 => 0.01,
            n => (n as f64).powi(3) / 20.0,
        },
        Ok(Problem::Beads { puzzle, .. }) => puzzle.weight(),
        Err(_) => 0.0,
    }
}
