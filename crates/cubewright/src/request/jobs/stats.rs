//! `stats`.

use super::options::StyleOptions;
use super::prelude::*;
use super::puzzle::{PuzzleOptions, random_state};
use crate::puzzles::Goal;
use crate::request::response::{name_cell, one_line};
use crate::solve::{RobotStats, Stats, Tally};
use crate::work::Progress;

/// Measure the lengths of solutions over uniformly random cubes
///
/// Gives the least, mean and greatest length of each stage and of the whole, and a histogram.
/// For a robot it gives the cost, and the count of each action.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Measure {
    #[serde(flatten)]
    style: StyleOptions,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// How many cubes [default: 1000 to size 3, 10 above, 100 of another puzzle, and 20 for a robot]
    count: Option<u64>,
    /// The form of the answer
    #[schemars(extend("enum" = ["text", "json", "csv", "svg"]))]
    format: Option<String>,
}

impl Job for Measure {
    type Answer = Stats;

    fn run(&self, call: &Call, out: Out<Stats>) -> Result<()> {
        let (solver, size) = (self.style.solver(call)?, call.size_or_default());
        let puzzle = self.puzzle.read(call, None)?;
        let usual = match &solver.robot {
            Some(robot) if !robot.is_costs() => 20,
            _ if size.get() <= 3 => 1000,
            _ => 10,
        };
        let total = self.count.unwrap_or(if puzzle.is_some() { 100 } else { usual });
        let (started, work) = (Stopwatch::start(), &solver.resources.work);
        let on_solved = |done| work.report(Progress::Cubes { done, total });
        let stats = match puzzle {
            Some(puzzle) => {
                puzzle.prepare(solver.puzzle_effort())?;
                let (seed, goal) = (call.seed()?, Goal::from(&puzzle.solved()));
                let solve = |solver: &Solver, index| {
                    puzzle.solve(
                        &random_state(call, &puzzle, seed, index)?,
                        &goal,
                        solver.puzzle_effort(),
                    )
                };
                solver.tally(
                    Stats::new(puzzle.name.clone().unwrap_or("puzzle".into())),
                    total,
                    solve,
                    |stats, found| {
                        stats.add_length(found.length, found.metric);
                        on_solved(stats.count());
                    },
                )?
            }
            None => solver.stats(&call.scrambler(size)?, total, on_solved)?,
        };
        let (count, mean, longest) = (stats.count(), stats.total().mean(), stats.total().max());
        let (metric, time) = (stats.metric(), started.elapsed());
        let cost = stats.cost().map(|cost| format!(", mean cost {cost:.2}")).unwrap_or_default();
        match self.format.as_deref() {
            Some("csv") => call.file("csv", csv(&stats))?,
            Some("svg") => call.file("svg", stats.chart().to_svg())?,
            _ => out.answer(stats)?,
        }
        call.sum_up(format!(
            "{count} solved, mean {mean:.2} {metric}, longest {longest}{cost}; in {time:.2?}"
        ))
    }
}

fn tallies(stats: &Stats) -> impl Iterator<Item = &Tally> {
    let actions = stats.robot.iter().flat_map(|robot| &robot.actions);
    stats.stages().iter().chain(actions).chain(stats.cancelled()).chain([stats.total()])
}

impl Record for Stats {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        let names = tallies(self).map(|tally| tally.name().chars().count()).max().unwrap_or(0);
        let digits = self.total().max().to_string().len().max(3) + 2;
        let wide = digits + 3;
        writeln!(f, "{:names$}{:>digits$}{:>wide$}{:>digits$}", "stage", "min", "mean", "max")?;
        for tally in tallies(self) {
            let (name, min, mean, max) =
                (one_line(tally.name()), tally.min(), tally.mean(), tally.max());
            writeln!(f, "{name:names$}{min:digits$}{mean:wide$.2}{max:digits$}")?;
        }
        if let Some(RobotStats { min, mean, max, .. }) = &self.robot {
            writeln!(f, "\ncost: {min} to {max}, mean {mean:.2}")?;
        }
        write!(f, "\n{}", self.chart().to_text(72).trim_end())
    }
}

/// The histogram of each stage and of the whole.
fn csv(stats: &Stats) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().from_writer(Vec::new());
    let mut write = |row: [&str; 3]| writer.write_record(row).expect("memory can be written to");
    write(["stage", "length", "count"]);
    for tally in tallies(stats) {
        let name = name_cell(tally.name());
        for (length, count) in tally.histogram() {
            write([&name, &length.to_string(), &count.to_string()]);
        }
    }
    writer.into_inner().unwrap_or_default()
}
