use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use cubewright::{Error, ErrorKind, Metric, Notation, Puzzle, Result, Size, Solution, Solver};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::input::read_text;
use crate::output;
use crate::status::{Outcome, Status};

/// Write a Kaggle Santa 2023 submission for the cubes of a puzzle file
///
/// Other puzzle types are skipped. With --output, the file holds every finished row at all times.
#[derive(Args)]
pub struct Santa {
    /// The competition's puzzles.csv; - is standard input
    #[arg(value_name = "FILE.csv")]
    file: PathBuf,

    /// The time for the whole file, shared out by size [default: up to 2s a cube]
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

/// A row of the puzzle file.
#[derive(Deserialize)]
struct Row {
    id: u64,
    puzzle_type: String,
    solution_state: String,
    initial_state: String,
    num_wildcards: usize,
}

#[derive(Serialize)]
struct Record<'a> {
    id: u64,
    moves: &'a str,
    length: usize,
}

impl Santa {
    pub fn run(self, context: &Context) -> Outcome {
        let rows = read(&read_text(&self.file, &context.cancel)?)?;
        let total = rows.len();
        let cubes: Vec<(u64, Result<Puzzle>)> =
            rows.into_iter().filter_map(|row| Some((row.id, row.puzzle()?))).collect();
        if cubes.len() < total {
            context.console.notice(format_args!(
                "skipped {} of {total} puzzles, which are not cubes",
                total - cubes.len()
            ));
        }
        let mut output = context.output()?;
        let solver = context.solver().metric(context.options.metric.unwrap_or(Metric::Ssqtm));
        let puzzles = || cubes.iter().filter_map(|(_, puzzle)| puzzle.as_ref().ok());
        puzzles().try_for_each(|puzzle| solver.prepare(puzzle.size()))?;
        let mut clock = self.time.map(|time| Clock {
            started: Instant::now(),
            time,
            weight: puzzles().map(weight).sum(),
        });

        if !context.options.json {
            output.line("id,moves")?;
        }
        let (mut worst, mut solved, mut sum) = (Status::Done, 0, 0);
        for (done, (id, puzzle)) in
            cubes.iter().enumerate().take_while(|_| !context.cancel.is_cancelled())
        {
            context.console.count(done as u64, Some(cubes.len() as u64));
            match puzzle
                .as_ref()
                .map_err(Error::clone)
                .and_then(|puzzle| solve(&solver, puzzle, &mut clock))
            {
                Ok(solution) => {
                    let (moves, length) = (
                        solution.alg().written(Notation::Kaggle).to_string(),
                        solution.alg().length(Metric::Ssqtm),
                    );
                    let record = Record { id: *id, moves: &moves, length };
                    output.line(&if context.options.json {
                        output::json(&record)
                    } else {
                        format!("{id},{moves}")
                    })?;
                    output.checkpoint()?;
                    (solved, sum) = (solved + 1, sum + length);
                }
                Err(error) => {
                    context.console.error(format_args!("puzzle {id}: {error}"));
                    worst = worst.max(Status::of(&error));
                }
            }
        }
        context.console.clear();
        output.finish()?;
        context
            .console
            .notice(format_args!("{solved} of {} cubes solved, in {sum} moves", cubes.len()));
        Ok(worst)
    }
}

fn read(text: &str) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let rows: Vec<Row> =
        reader.deserialize().collect::<Result<_, _>>().map_err(|error| not_puzzles(&error))?;
    if rows.is_empty() { Err(not_puzzles(&"it has no rows")) } else { Ok(rows) }
}

fn not_puzzles(why: &dyn std::fmt::Display) -> Error {
    let columns = "id, puzzle_type, solution_state, initial_state and num_wildcards";
    Error::new(
        ErrorKind::State,
        format!("this is not a puzzle file with the columns {columns}: {why}"),
    )
}

impl Row {
    /// The puzzle, if it is a cube.
    fn puzzle(&self) -> Option<Result<Puzzle>> {
        let size: Result<Size> = self.puzzle_type.strip_prefix("cube_")?.replace('/', "x").parse();
        let puzzle = size
            .and_then(|size| Puzzle::from_kaggle(size, &self.initial_state, &self.solution_state));
        Some(puzzle.map(|puzzle| puzzle.wildcards(self.num_wildcards)))
    }
}

/// The time for the file, and the weight of the puzzles that have yet to share what is left of it.
struct Clock {
    started: Instant,
    time: Duration,
    weight: f64,
}

/// Doubling the time saves about the same share of any solution, so time goes where the moves are.
fn weight(puzzle: &Puzzle) -> f64 {
    match puzzle.size().get() {
        ..=2 => 0.01,
        3 => 3.0,
        n => (n * n) as f64,
    }
}

fn solve(solver: &Solver, puzzle: &Puzzle, clock: &mut Option<Clock>) -> Result<Solution> {
    let Some(clock) = clock else { return solver.solve_puzzle(puzzle) };
    let share = weight(puzzle) / clock.weight.max(weight(puzzle));
    clock.weight -= weight(puzzle);
    let left = clock.time.saturating_sub(clock.started.elapsed());
    // A little is held back, since a search ends near its time, not exactly on it.
    solver.clone().time(left.mul_f64(0.99 * share)).solve_puzzle(puzzle)
}
