use std::time::Duration;

use clap::Args;
use cubewright::Solver;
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
  cubewright cycle -n 7 \"5:(A F K) 6:(D A B)\"       # several orbits
  cubewright cycle \"(UFR UBR FDL) (UF)+ (UB)+\"       # by piece; + twists or flips
  cubewright cycle --orbit edges --names speffz \"(C A B)\"
  cubewright cycle \"twist:U1,F3\"                     # true centres")]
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
        let solver = self.time.into_iter().fold(context.solver(), Solver::time);
        let found =
            if self.by_colour { solver.cycle_by_colour(&goal) } else { solver.cycle(&goal) }?;
        let (text, length, metric, time) =
            (options.write_moves(found.alg()), found.length(), found.metric(), found.time());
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
