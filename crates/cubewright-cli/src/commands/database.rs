use std::time::Instant;

use clap::Args;
use cubewright::orbits::{Entry, Naming, Shape};
use serde_json::json;

use super::Context;
use crate::naming::Names;
use crate::status::{Outcome, usage};
use crate::table::table;

/// List an algorithm for every 3-cycle, twist, flip or swap of an orbit
///
/// Prints TSV with a header, each different case once. Every entry is checked by replay.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright database -n 7 --orbit 5 --metric stm
  cubewright database -n 7 --orbit 8 --index 44 --commutator
  cubewright database --orbit corners --kind twist --names piece
  cubewright database --orbit 0                      # the true centres")]
pub struct Database {
    #[command(flatten)]
    names: Names,

    /// cycle; twist, for corners and true centres; flip, for midges; or swap, for wings and
    /// corners [default: cycle, or twist for the true centres]
    #[arg(long)]
    kind: Option<Shape>,

    /// Print only the case with this index, such as 576i + 24j + k for the cycle of stickers i, j, k
    #[arg(long, value_name = "I")]
    index: Option<usize>,

    /// Print only this case, such as "(A F K)"
    #[arg(long, value_name = "CYCLES", conflicts_with = "index")]
    case: Option<String>,

    /// Print algorithms as commutators, such as [F: [2R, U]], where they are
    #[arg(long)]
    commutator: bool,

    /// Add columns for each case's index and its sticker numbers
    #[arg(long)]
    indices: bool,
}

impl Database {
    pub fn run(self, context: &Context) -> Outcome {
        let (options, size, started) =
            (&context.options, context.options.size_or_default(), Instant::now());
        let Some(orbit) = self.names.orbit(size)? else {
            return Err(usage("give an --orbit; `cubewright orbits` lists them").into());
        };
        let shape = self.kind.unwrap_or(if orbit.is_some() { Shape::Cycle } else { Shape::Twist });
        let case = self
            .case
            .as_deref()
            .map(|text| self.names.namer(size)?.permutation(text))
            .transpose()?;
        let catalogue = context.solver().catalogue(size, orbit, shape)?;
        let entries: Vec<&Entry> = match (self.index, case) {
            (Some(index), _) => vec![catalogue.at(index)?],
            (_, Some(case)) => vec![catalogue.find(&case)?],
            _ => catalogue.entries().collect(),
        };
        let (metric, naming, has_indices) =
            (catalogue.metric(), self.names.naming(), self.indices || options.json);

        let mut header = vec!["case", "length", "algorithm"];
        header.extend(["index", "numbers"].into_iter().filter(|_| has_indices));
        header.extend((shape == Shape::Swap).then_some("side_effects"));
        let row = |entry: &&Entry| {
            let brackets = self.commutator.then(|| entry.commutator()).flatten();
            let text = brackets.map_or_else(
                || options.write_moves(&entry.alg),
                |brackets| brackets.written(options.notation_out()).to_string(),
            );
            let mut row = vec![
                json!(entry.case.written_within(orbit, naming)),
                json!(entry.alg.length(metric)),
                json!(text),
            ];
            if has_indices {
                let numbers: Vec<usize> = entry
                    .stickers
                    .iter()
                    .filter_map(|sticker| sticker.name(Naming::Number).parse().ok())
                    .collect();
                row.extend([json!(entry.index), json!(numbers)]);
            }
            row.extend(
                (shape == Shape::Swap)
                    .then(|| json!(entry.side_effects().written(naming).to_string())),
            );
            row
        };
        context.console.clear();
        let status = table(context, header, entries.iter().map(row))?;
        let lengths = || entries.iter().map(|entry| entry.alg.length(metric));
        if entries.len() > 1 {
            let (mean, longest) = (
                lengths().sum::<usize>() as f64 / entries.len() as f64,
                lengths().max().unwrap_or(0),
            );
            context.console.notice(format_args!(
                "{} cases, mean {mean:.3} {metric}, longest {longest}; in {:.2?}",
                entries.len(),
                started.elapsed()
            ));
        }
        Ok(status)
    }
}
