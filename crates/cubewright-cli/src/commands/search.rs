use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::Args;
use cubewright::{Cube, Result, Solution};

use super::Context;
use crate::goal::Goal;
use crate::output;
use crate::status::{Outcome, Status};

/// List the algorithms that take a cube to a target
///
/// Prints every shortest algorithm, or with --all every one up to --max-length: shortest first, one
/// a line, and each once whatever the order of its commuting turns.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright search \"R U R' U R U2 R'\" --moves \"R U\" --all --max-length 13
  cubewright search \"D2 F R' B U2 L F2 D'\" --target cross --any-orientation
  cubewright search \"\" --target \"M2 U M2 U2 M2 U M2\" --moves \"M U\" --metric stm")]
pub struct Search {
    /// A scramble, or a state of 6·N² stickers
    #[arg(required = true)]
    cube: Vec<String>,

    #[command(flatten)]
    goal: Goal,

    /// Look no further than L moves
    #[arg(long, value_name = "L")]
    max_length: Option<usize>,

    /// Go on after the shortest, up to --max-length or --limit
    #[arg(long)]
    all: bool,

    /// Stop after K algorithms
    #[arg(long, value_name = "K")]
    limit: Option<NonZeroU64>,

    /// Stop after this long, such as 10s; the status is then 1
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

impl Search {
    pub fn run(self, context: &Context) -> Outcome {
        let reader = context.options.reader();
        let cube = reader.cube(&self.cube.join(" "))?;
        let target = self.goal.target(&reader, &cube)?;
        let mut solver =
            self.goal.solver(context.solver(), &context.options, cube.state().size())?;
        solver = self.time.into_iter().fold(solver, |solver, time| solver.time(time));
        solver = self.max_length.into_iter().fold(solver, |solver, most| solver.max_length(most));
        let longest = self.max_length.or(self.limit.map(|_| usize::MAX)).filter(|_| self.all);
        list(context, &cube, self.limit, |visit| match longest {
            Some(length) => solver.search_within(&cube, &target, length, visit),
            None => solver.search(&cube, &target, visit),
        })
    }
}

/// Prints the solutions that a search hands over, as they come, and sums them up.
pub fn list(
    context: &Context,
    cube: &Cube,
    limit: Option<NonZeroU64>,
    search: impl FnOnce(&mut dyn FnMut(Solution) -> ControlFlow<()>) -> Result<()>,
) -> Outcome {
    /// Lines wait no longer than this for others to be written with.
    const PAUSE: Duration = Duration::from_millis(20);
    let (mut output, started) = (context.output()?, Instant::now());
    let notation = cube.adapt(context.options.notation_out());
    let (mut counts, mut written) = (Vec::<(usize, u64)>::new(), Ok(()));
    let (mut total, mut metric, mut last) = (0, None, started);
    let searched = search(&mut |solution| {
        match counts.last_mut() {
            Some((length, count)) if *length == solution.length() => *count += 1,
            _ => counts.push((solution.length(), 1)),
        }
        (total, metric) = (total + 1, Some(solution.metric()));
        // A slow search must show each line at once; only a flood of them is buffered.
        let is_urgent = total < 200 || last.elapsed() > PAUSE || output.is_terminal();
        let mut print = || {
            match context.options.json {
                true => output.line(output::json(&solution.written(notation)))?,
                false => output.line(solution.written(notation))?,
            }
            if is_urgent { output.flush() } else { Ok(()) }
        };
        written = context.console.aside(&mut print);
        last = if is_urgent { Instant::now() } else { last };
        let is_enough = written.is_err() || limit.is_some_and(|limit| total >= limit.get());
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    written?;
    context.console.clear();
    if let Some(metric) = metric {
        output.finish()?;
        let counts: Vec<String> =
            counts.iter().map(|(length, count)| format!("{count} of {length}")).collect();
        let (counts, time) = (counts.join(", "), started.elapsed());
        context.console.notice(format_args!("{total} found: {counts} {metric}; in {time:.2?}"));
    }
    searched?;
    Ok(Status::Done)
}
