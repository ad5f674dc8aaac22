//! `zone`: tables of exact distances, and what can be read from them.

mod distance;
mod explore;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, Subcommand, ValueEnum};
use cubewright::draw::BarChart;
use cubewright::zone::{Zone, ZoneEntry, ZoneTable};
use cubewright::{Cube, Result, Size, State};
use serde_json::json;

use super::Context;
use crate::goal::{is_zone_file, read_zone, with_moves};
use crate::output::{self, Output};
use crate::status::{Outcome, Status, interrupted, usage};
use crate::table::table;

/// Exact distances for any set of pieces
///
/// A zone is a preset (see `zone list`), a list of pieces, or a file whose name ends in .toml.
#[derive(Subcommand)]
#[command(after_help = "Examples:
  cubewright zone table \"DBR BR DB DR\" --metric qtm
  cubewright zone table \"alike(U D)\" --size 4
  cubewright zone distance cross eo \"D2 F R' B U2 L F2 D'\"
  cubewright zone explore lgpebela")]
pub enum Action {
    /// Count a zone's states at each distance; -o FILE.svg draws the chart
    Table {
        /// The zone
        #[arg(required = true)]
        zone: Vec<String>,
        #[command(flatten)]
        rules: Rules,
        /// Write the totals and the time taken to this file, as JSON
        #[arg(long, value_name = "FILE")]
        summary: Option<PathBuf>,
    },
    /// Give a cube's distance in several zones, with its order and a shortest solution in each
    Distance(distance::Subject),
    /// Walk from a cube, move by move, and see which moves go downhill
    Explore(distance::Subject),
    /// List every state with its address, its distance and a shortest sequence
    Export {
        /// The zone
        #[arg(required = true)]
        zone: Vec<String>,
        #[command(flatten)]
        rules: Rules,
    },
    /// Write a 2x2x2 or a 3x3x3 in attitude letters, or such letters as a state
    Attitudes {
        /// A scramble, a state or attitude letters
        #[arg(required = true)]
        cube: Vec<String>,
    },
    /// Give a 2x2x2's quarter-turn distance from the compact model
    Model {
        /// A scramble, a state or attitude letters
        #[arg(required_unless_present = "check")]
        cube: Vec<String>,
        /// Compare the model with the full table on all 3,674,160 states
        #[arg(long, conflicts_with = "cube")]
        check: bool,
    },
    /// List the presets
    List,
}

#[derive(Args)]
pub struct Rules {
    /// Measure distances in these moves and their multiples [default: the zone's, else all]
    #[arg(long)]
    moves: Option<String>,

    /// Ask only this of the listed pieces
    #[arg(long, value_name = "WHAT")]
    only: Option<Only>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    Position,
    Orientation,
}

impl Rules {
    fn table(&self, context: &Context, text: &str, size: Option<Size>) -> Result<ZoneTable> {
        let zone = match self.only {
            Some(_) if is_zone_file(text) => {
                return Err(usage("--only is for a list of pieces, not a file"));
            }
            Some(Only::Position) => read_zone(&format!("position({text})"), size)?,
            Some(Only::Orientation) => read_zone(&format!("orientation({text})"), size)?,
            None => read_zone(text, size)?,
        };
        let solver =
            with_moves(context.solver(), self.moves.as_deref(), &context.options, zone.size())?;
        let table = solver.zone_table(&zone);
        context.console.clear();
        table
    }
}

/// Reads a scramble, a state, or attitude letters, which come first if the text could be either.
fn read_cube(context: &Context, text: &str, size: Option<Size>) -> Result<Cube> {
    let reader = size.into_iter().fold(context.options.reader(), |reader, size| reader.size(size));
    let is_lettered =
        matches!(text.len(), 7 | 8 | 20) && text.bytes().all(|byte| byte.is_ascii_lowercase());
    match is_lettered.then(|| State::from_attitudes(text)) {
        Some(Ok(state)) if size.is_none_or(|size| size == state.size()) => Ok(state.into()),
        Some(Err(error)) => reader.scramble(text).map_err(|_| error),
        _ => reader.cube(text),
    }
}

impl Action {
    pub fn run(self, context: &Context) -> Outcome {
        let size = context.options.size;
        match self {
            Self::Table { zone, rules, summary } => {
                let started = Instant::now();
                let built = rules.table(context, &zone.join(" "), size)?;
                counts(context, &built, started, summary)
            }
            Self::Distance(subject) => distance::run(context, &subject),
            Self::Explore(subject) => explore::run(context, &subject),
            Self::Export { zone, rules } => {
                export(context, &rules.table(context, &zone.join(" "), size)?)
            }
            Self::Attitudes { cube } => {
                let cube = read_cube(context, &cube.join(" "), size)?;
                let Some(letters) = cube.state().attitudes() else {
                    return Err(usage("only sizes 2 and 3 have attitude letters").into());
                };
                table(context, ["attitudes", "state"], [[json!(letters), json!(cube.state())]])
            }
            Self::Model { cube, check } => model(context, (!check).then(|| cube.join(" "))),
            Self::List => table(
                context,
                ["zone", "about"],
                Zone::presets().map(|(name, about)| [json!(name), json!(about)]),
            ),
        }
    }
}

fn counts(
    context: &Context,
    built: &ZoneTable,
    started: Instant,
    summary: Option<PathBuf>,
) -> Outcome {
    let (counts, name, metric) = (built.counts(), built.zone().name(), built.metric());
    let (states, farthest, time) =
        (counts.iter().sum::<u64>(), counts.len() - 1, started.elapsed());
    let rows = || (0u64..).zip(counts.iter().copied());
    let mean =
        rows().map(|(distance, count)| (distance * count) as f64).sum::<f64>() / states as f64;
    let chart =
        BarChart::new(format!("{name}: states by distance in {metric}, with {}", built.moves()))
            .bars(rows());
    if context
        .options
        .output
        .as_ref()
        .is_some_and(|path| path.extension().is_some_and(|e| e == "svg"))
    {
        let mut output = context.output()?;
        output.line(chart.to_svg().trim_end())?;
        output.finish()?;
    } else {
        table(context, ["distance", "states"], rows().map(|row| [json!(row.0), json!(row.1)]))?;
        context.console.notice(chart.to_text(72).trim_end());
    }
    let (entries, bytes) = (built.entries(), built.bytes());
    context.console.notice(format_args!(
        "{states} states, mean {mean:.3}, farthest {farthest}; {entries} addresses in {bytes} bytes; in {time:.2?}"
    ));
    if let Some(path) = summary {
        let mut output = Output::open(Some(&path))?;
        output.line(json!({
            "zone": name, "size": built.zone().size(), "moves": built.moves().to_string(), "metric": metric,
            "states": states, "mean": mean, "counts": counts, "addresses": entries, "bytes": bytes,
            "seconds": time.as_secs_f64(),
        }))?;
        output.finish()?;
    }
    Ok(Status::Done)
}

/// An exported state in JSON.
#[derive(serde::Serialize)]
struct Record {
    address: u128,
    found: u64,
    distance: usize,
    attitudes: Option<String>,
    sequence: String,
}

fn export(context: &Context, built: &ZoneTable) -> Outcome {
    let (mut output, options, mut written) = (context.output()?, &context.options, Ok(()));
    let mut print = |entry: ZoneEntry| {
        let ZoneEntry { address, found, distance, attitudes, moves, .. } = entry;
        let sequence = moves.written(options.notation_out());
        if options.json {
            let sequence = sequence.to_string();
            return output.line(output::json(&Record {
                address,
                found,
                distance,
                attitudes,
                sequence,
            }));
        }
        if found == 1 {
            output.line("address\tfound\tdistance\tattitudes\tsequence")?;
        }
        let letters = attitudes.unwrap_or_default();
        output.line(format_args!("{address}\t{found}\t{distance}\t{letters}\t{sequence}"))
    };
    built.export(|entry| {
        written = print(entry);
        let is_over = written.is_err() || context.cancel.is_cancelled();
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    written?;
    if context.cancel.is_cancelled() {
        return Err(interrupted().into());
    }
    output.finish()?;
    Ok(Status::Done)
}

/// Asks the compact model about a cube, or with none, checks it on all.
fn model(context: &Context, cube: Option<String>) -> Outcome {
    let (solver, mut output) = (context.solver(), context.output()?);
    let cube = cube
        .map(|text| read_cube(context, &text, context.options.size.or(Some(Size::TWO))))
        .transpose()?;
    let (model, started) = (solver.pocket_model()?, Instant::now());
    let bytes = model.bytes();
    let (text, record) = if let Some(cube) = cube {
        let distance = model.distance(cube.state())?;
        (distance.to_string(), json!({ "distance": distance, "bytes": bytes }))
    } else {
        let (states, time) = (solver.check_pocket_model()?, started.elapsed());
        let text =
            format!("exact on all {states} states, from {bytes} bytes; checked in {time:.2?}");
        (text, json!({ "states": states, "bytes": bytes, "seconds": time.as_secs_f64() }))
    };
    context.console.clear();
    output.line(if context.options.json { output::json(&record) } else { text })?;
    output.finish()?;
    Ok(Status::Done)
}
