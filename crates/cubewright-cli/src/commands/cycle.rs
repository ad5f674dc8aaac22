use std::time::{Duration, Instant};

use clap::Args;
use cubewright::Cycler;
use serde_json::json;

use super::Context;
use crate::naming::Names;
use crate::output;
use crate::status::{Outcome, Status};

/// Find one algorithm that moves exactly these pieces, and nothing else
///
/// In (A F K) the sticker at A goes to F, the one at F to K, and the one at K to A. The rest of a
/// piece follows its sticker.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright cycle -n 7 --orbit 5 \"(A F K)(B G L)\"
  cubewright cycle -n 7 \"5:(A F K) 6:(D A B)\"        several orbits
  cubewright cycle \"(UFR UBR FDL) (UF)+ (UB)+\"        by piece; + twists or flips
  cubewright cycle --orbit edges --names speffz \"(C A B)\"
  cubewright cycle \"twist:U1,F3\"                      true centres")]
pub struct Cycle {
    /// Disjoint cycles of stickers
    #[arg(required = true)]
    cycles: Vec<String>,

    #[command(flatten)]
    names: Names,

    /// Search for up to this long, such as 500ms or 5s
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// For an ordinary cube: centres need only end on the right face, in any twist
    #[arg(long, visible_alias = "by-color")]
    by_colour: bool,

    /// Print the fewest 3-cycles that make the permutation, in order, instead of moves
    #[arg(long, conflicts_with_all = ["time", "by_colour"])]
    split: bool,
}

/// A cycler with the common options, which reports to the console and stops on Ctrl-C.
pub(super) fn cycler(context: &Context) -> Cycler {
    let console = context.console.clone();
    let cycler = Cycler::new().threads(context.threads).cancel(context.cancel.clone());
    context
        .options
        .metric
        .into_iter()
        .fold(cycler.on_progress(move |news| console.hear(news)), Cycler::metric)
}

impl Cycle {
    pub fn run(self, context: &Context) -> Outcome {
        let (options, size) = (&context.options, context.options.size_or_default());
        let goal = self.names.namer(size)?.permutation(&self.cycles.join(" "))?;
        let mut output = context.output()?;
        if self.split {
            for cycle in goal.three_cycles()? {
                let text = cycle.written(self.names.naming()).to_string();
                output.line(&if options.json {
                    output::json(&json!({ "cycle": text }))
                } else {
                    text
                })?;
            }
            return output.finish().map(|()| Status::Done);
        }
        let cycler = self.time.into_iter().fold(cycler(context), Cycler::time);
        let cycler = if self.by_colour { cycler.by_colour() } else { cycler };
        let (started, metric) = (Instant::now(), cycler.metric_for(size));
        let alg = cycler.solve(&goal)?;
        let (text, length, time) =
            (options.write_moves(&alg), alg.length(metric), started.elapsed());
        context.console.clear();
        output.line(&match options.json {
            true => output::json(&json!({
                "size": size,
                "cycles": goal.written(self.names.naming()).to_string(),
                "algorithm": text,
                "length": length,
                "metric": metric,
                "seconds": time.as_secs_f64(),
            })),
            false => text,
        })?;
        output.finish()?;
        context.console.notice(format_args!("{length} {metric}, in {time:.2?}"));
        Ok(Status::Done)
    }
}
