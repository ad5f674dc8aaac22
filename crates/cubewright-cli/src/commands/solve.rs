use std::time::Duration;

use clap::Args;
use cubewright::{Cube, Reader, Result, Solver};

use super::Context;
use super::style::{Showing, Style};
use crate::batch;
use crate::goal::Goal;
use crate::input::{Given, Job, Notices};
use crate::report::{Answer, Row, Score};
use crate::status::{Outcome, usage};

/// Solve a cube, or a file of cubes
///
/// Prints one line for each cube, in order: the moves, or nothing for a solved cube.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright solve \"R U2 F' L D\"
  cubewright solve DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD
  cubewright solve --method cfop --explain --random
  cubewright solve --size 7 --input cubes.txt
  cubewright solve --size 100 --random")]
pub struct Solve {
    #[command(flatten)]
    given: Given,

    /// How many random cubes
    #[arg(long, value_name = "K", requires = "random", conflicts_with_all = ["cube", "scramble", "state", "input"])]
    count: Option<u64>,

    #[command(flatten)]
    goal: Goal,

    /// Prove that no solution is shorter; with --time or Ctrl-C, give the best so far and a bound
    #[arg(long, conflicts_with_all = ["method", "costs"])]
    optimal: bool,

    /// List every shortest solution of one cube
    #[arg(long, conflicts_with_all = ["count", "method", "costs"])]
    all: bool,

    /// Do only part K, from 1, of N parts of an optimal search; the shortest of their answers is optimal
    #[arg(long, value_name = "K/N", value_parser = share)]
    share: Option<(usize, usize)>,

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

fn share(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    let parts = parts.filter(|&(k, n)| (1..=n).contains(&k));
    parts.map(|(k, n)| (k - 1, n)).ok_or("give a part and the number of parts, such as 3/100")
}

impl Solve {
    pub fn run(self, context: &Context) -> Outcome {
        let mut solver = self.style.solver(context, context.solver())?.optimal(self.optimal);
        if let Some((index, count)) = self.share {
            solver = solver.share(index, count)?;
        }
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

        let list = |cube: Cube| {
            let target = self.goal.target(&reader, &cube)?;
            let solver = self.goal.solver(solver.clone(), &context.options, cube.state().size())?;
            super::search::list(context, &cube, None, |visit| solver.search(&cube, &target, visit))
        };
        if self.given.random && self.all {
            return list(context.options.scrambler()?.state(0).into());
        }
        if self.given.random {
            let (scrambler, count) = (context.options.scrambler()?, self.count.unwrap_or(1));
            let work = |index, threads| row(None, Ok(scrambler.state(index).into()), threads);
            return context.stream(Some(count), batch::numbers(count), work);
        }
        let ((total, jobs), notices) = (self.given.jobs(context)?, Notices::new(&context.console));
        if self.all {
            let mut jobs = jobs.flat_map(|group| match group {
                Ok(group) => group.into_iter().map(|job| job.read(&reader, &notices)).collect(),
                Err(error) => vec![Err(error)],
            });
            return match (jobs.next(), jobs.next()) {
                (Some(cube), None) => list(cube?),
                _ => Err(usage("--all takes just one cube").into()),
            };
        }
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
        let solver = self.goal.solver(solver.clone(), &context.options, cube.state().size())?;
        let solver = &solver.threads_per_cube(threads);
        let solution = solver.solve_to(cube, &target)?;
        let score = Some(Score::of(&solution));
        let text = self.showing.text(context, solver, (cube, self.given.random), solution)?;
        Ok(Answer { text, score })
    }
}
