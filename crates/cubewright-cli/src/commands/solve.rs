use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use cubewright::{Cube, Reader, Result, Solver};

use super::Context;
use super::style::{Showing, Style};
use crate::batch;
use crate::goal::Goal;
use crate::input::{Given, Job, Notices};
use crate::report::{Answer, Row, Score};
use crate::status::Outcome;

/// Solve a cube, or a file of cubes
///
/// Prints one line for each cube, in order: the moves, or nothing for a solved cube.
#[derive(Args)]
#[command(group(ArgGroup::new("source").args(["cube", "scramble", "state", "input", "random"])))]
#[command(after_help = "Examples:
  cubewright solve \"R U2 F' L D\"
  cubewright solve DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD
  cubewright solve --method cfop --explain --random
  cubewright solve --size 7 --input cubes.txt
  cubewright solve --size 100 --random")]
pub struct Solve {
    /// A scramble, or a state of 6·N² stickers; - or a pipe reads cubes from standard input
    cube: Vec<String>,

    /// A scramble, whatever it looks like
    #[arg(long, value_name = "MOVES")]
    scramble: Option<String>,

    /// A state, whatever it looks like
    #[arg(long, allow_hyphen_values = true)]
    state: Option<String>,

    /// A file with one cube a line; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// A uniformly random cube: the one that `scramble --as-state` prints for the same seed
    #[arg(long)]
    random: bool,

    /// How many random cubes
    #[arg(long, value_name = "K", requires = "random", conflicts_with_all = ["cube", "scramble", "state", "input"])]
    count: Option<u64>,

    #[command(flatten)]
    goal: Goal,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    showing: Showing,

    /// Stop at the first solution of at most L moves; fail after --time, or 10s, without one
    #[arg(long, value_name = "L")]
    max_length: Option<usize>,

    /// Keep shortening each solution for this long, such as 10ms, 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

impl Solve {
    pub fn run(self, context: &Context) -> Outcome {
        let mut solver = self.style.solver(context, context.solver())?;
        if let Some(length) = self.max_length {
            solver = solver.max_length(length);
        }
        if let Some(time) = self.time {
            solver = solver.time(time);
        }
        let reader = context.options.reader();
        let row = |line, cube: Result<Cube>, threads| {
            let result =
                cube.and_then(|cube| self.answer(context, &reader, &solver, &cube, threads));
            Row { line, result }
        };

        if self.random {
            let (scrambler, count) = (context.options.scrambler()?, self.count.unwrap_or(1));
            let work = |index, threads| row(None, Ok(scrambler.state(index).into()), threads);
            return context.stream(Some(count), batch::numbers(count), work);
        }
        let given = Given {
            cube: &self.cube,
            scramble: self.scramble.as_deref(),
            state: self.state.as_deref(),
            input: self.input.as_deref(),
        };
        let ((total, jobs), notices) = (given.jobs(context)?, Notices::new(&context.console));
        let work = |job: Job, threads| row(job.line, job.read(&reader, &notices), threads);
        context.stream(total, jobs, work)
    }

    fn answer(
        &self,
        context: &Context,
        reader: &Reader,
        solver: &Solver,
        cube: &Cube,
        threads: usize,
    ) -> Result<Answer> {
        let target = self.goal.target(reader, cube)?;
        let solver = &self.goal.solver(solver.clone(), &context.options, cube.state().size())?;
        if threads < context.threads && self.goal.is_plain() && !cube.state().is_solved() {
            // Tables are built by every thread, even when this cube gets only one.
            solver.prepare(cube.state().size())?;
        }
        let solution = solver.clone().threads(threads).solve_to(cube, &target)?;
        let score = Some(Score::of(&solution));
        let text = self.showing.text(context, solver, (cube, self.random), solution)?;
        Ok(Answer { text, score })
    }
}
