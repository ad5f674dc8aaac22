//! The commands, one file each.

mod alg;
mod apply;
mod completions;
mod cycle;
mod database;
mod find;
mod man;
mod mosaic;
mod orbits;
mod painting;
mod pattern;
mod picture;
mod render;
mod santa;
mod scramble;
mod search;
mod serve;
mod solve;
mod stats;
mod style;
mod tables;
mod zone;

use clap::Subcommand;
use cubewright::{Cancel, Error, ErrorKind, Result, Solver};

use crate::batch;
use crate::console::Console;
use crate::options::Options;
use crate::output::Output;
use crate::report::{Report, Row};
use crate::sandbox;
use crate::status::{Outcome, Status};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Scramble(scramble::Scramble),
    Apply(apply::Apply),
    #[command(subcommand)]
    Alg(alg::Action),
    Orbits(orbits::Orbits),
    Cycle(cycle::Cycle),
    Database(database::Database),
    Find(find::Find),
    Search(search::Search),
    #[command(subcommand)]
    Zone(zone::Action),
    Render(render::Render),
    Picture(picture::Picture),
    Pattern(pattern::Pattern),
    Mosaic(mosaic::Mosaic),
    Stats(stats::Statistics),
    Serve(serve::Serve),
    Santa(santa::Santa),
    #[command(subcommand)]
    Tables(tables::Tables),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Solve(command) => command.run(context),
            Self::Scramble(command) => command.run(context),
            Self::Apply(command) => command.run(context),
            Self::Alg(command) => command.run(context),
            Self::Orbits(command) => command.run(context),
            Self::Cycle(command) => command.run(context),
            Self::Database(command) => command.run(context),
            Self::Find(command) => command.run(context),
            Self::Search(command) => command.run(context),
            Self::Zone(command) => command.run(context),
            Self::Render(command) => command.run(context),
            Self::Picture(command) => command.run(context),
            Self::Pattern(command) => command.run(context),
            Self::Mosaic(command) => command.run(context),
            Self::Stats(command) => command.run(context),
            Self::Serve(command) => command.run(context),
            Self::Santa(command) => command.run(context),
            Self::Tables(command) => command.run(context),
            Self::Completions(command) => command.run(context),
            Self::Man(command) => command.run(context),
        }
    }
}

/// What every command runs with.
pub struct Context {
    pub options: Options,
    /// How many threads the options allow.
    pub threads: usize,
    pub console: Console,
    pub cancel: Cancel,
}

impl Context {
    /// A solver with the common options, which reports to the console and stops on Ctrl-C.
    fn solver(&self) -> Solver {
        let console = self.console.clone();
        let mut solver = Solver::new()
            .threads(self.threads)
            .cancel(self.cancel.clone())
            .on_progress(move |news| console.hear(news));
        if let Some(metric) = self.options.metric {
            solver = solver.metric(metric);
        }
        if let Some(bytes) = self.options.memory {
            solver = solver.memory(bytes);
        }
        solver
    }

    fn output(&self) -> Outcome<Output> {
        Output::open(self.options.output.as_deref())
    }

    /// Prints a row for each job, in order. `work` is given a job and its share of the threads.
    fn stream<J: Send>(
        &self,
        total: Option<u64>,
        groups: impl Iterator<Item = Result<Vec<J>>> + Send,
        work: impl Fn(J, usize) -> Row + Sync,
    ) -> Outcome {
        if let Some(threads) = sandbox::threads() {
            return self.stream_here(groups, |job| work(job, threads));
        }
        let mut report = Report::new(self.output()?, &self.console, self.options.json, total);
        batch::run(self.threads, &self.cancel, groups, work, &mut report)?;
        report.finish()
    }

    /// As [`Self::stream`] on this thread alone, which keeps to its sandbox. A failure ends it.
    fn stream_here<J>(
        &self,
        groups: impl Iterator<Item = Result<Vec<J>>>,
        work: impl Fn(J) -> Row,
    ) -> Outcome {
        let (mut output, mut is_stopped) = (self.output()?, false);
        for group in groups {
            for job in group? {
                if is_stopped {
                    return Err(Error::new(ErrorKind::Interrupted, "interrupted").into());
                }
                output.line(work(job).result?.text)?;
                is_stopped = self.cancel.is_cancelled();
            }
        }
        output.finish().map(|()| Status::Done)
    }
}
