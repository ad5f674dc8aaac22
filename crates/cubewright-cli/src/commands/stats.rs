use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use cubewright::style::{Stats, Tally};

use super::Context;
use super::style::Style;
use crate::output;
use crate::status::{Outcome, Status};

/// Measure the lengths of solutions over uniformly random cubes
///
/// Prints the least, mean and greatest length of each stage and of the whole, and a histogram.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright stats --method cfop --count 20000
  cubewright stats --method keyhole --cross any -o lengths.svg
  cubewright stats --size 5 --count 20 --time 100ms --json")]
pub struct Statistics {
    #[command(flatten)]
    style: Style,

    /// How many cubes [default: 1000 to size 3, 10 above]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// Keep shortening each solution for this long, such as 10ms, 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// What to print [default: as the name of --output ends, else text]
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Svg,
    Json,
}

impl Statistics {
    pub fn run(self, context: &Context) -> Outcome {
        let options = &context.options;
        let solver = self.style.solver(context, context.solver())?;
        let solver = self.time.into_iter().fold(solver, |solver, time| solver.time(time));
        let count =
            self.count.unwrap_or(if options.size_or_default().get() <= 3 { 1000 } else { 10 });
        let ending = options.output.as_ref().and_then(|path| path.extension()?.to_str());
        let named = ending.and_then(|ending| Format::from_str(ending, true).ok());
        let format = self.format.or(options.json.then_some(Format::Json)).or(named);

        let (mut output, started) = (context.output()?, Instant::now());
        let stats = solver
            .stats(&options.scrambler()?, count, |done| context.console.count(done, Some(count)))?;
        context.console.clear();
        let text = match format.unwrap_or(Format::Text) {
            Format::Text => text(&stats),
            Format::Csv => csv(&stats),
            Format::Svg => stats.chart().to_svg(),
            Format::Json => output::json(&stats),
        };
        output.line(text.trim_end())?;
        output.finish()?;
        let (total, metric) = (stats.total(), stats.metric());
        context.console.notice(format_args!(
            "{} solved, mean {:.2} {metric}, longest {}; in {:.2?}",
            stats.count(),
            total.mean(),
            total.max(),
            started.elapsed()
        ));
        Ok(Status::Done)
    }
}

fn tallies(stats: &Stats) -> impl Iterator<Item = &Tally> {
    stats.stages().iter().chain(stats.cancelled()).chain([stats.total()])
}

fn text(stats: &Stats) -> String {
    let names = tallies(stats).map(|tally| tally.name().chars().count()).max().unwrap_or(0);
    let digits = stats.total().max().to_string().len().max(3) + 2;
    let row = |name: &str, [min, mean, max]: [String; 3]| {
        format!("{name:names$}{min:>digits$}{mean:>0$}{max:>digits$}\n", digits + 3)
    };
    let figures =
        |t: &Tally| [t.min().to_string(), format!("{:.2}", t.mean()), t.max().to_string()];
    let rows: String = tallies(stats).map(|tally| row(tally.name(), figures(tally))).collect();
    let header = row("stage", ["min", "mean", "max"].map(String::from));
    format!("{header}{rows}\n{}", stats.chart().to_text(72))
}

/// The histogram of each stage and of the whole.
fn csv(stats: &Stats) -> String {
    let mut writer = csv::WriterBuilder::new().from_writer(Vec::new());
    let mut write = |row: [&str; 3]| writer.write_record(row).expect("memory can be written to");
    write(["stage", "length", "count"]);
    for tally in tallies(stats) {
        // A spreadsheet would take such a name for a formula.
        let guard =
            if tally.name().starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        for (length, count) in tally.histogram() {
            write([&format!("{guard}{}", tally.name()), &length.to_string(), &count.to_string()]);
        }
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
