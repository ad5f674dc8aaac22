use clap::Args;
use cubewright::{Result, Size, State};
use serde::Serialize;

use super::Context;
use crate::report::{Answer, Row};
use crate::status::Outcome;
use crate::{batch, output};

/// Print scrambles, or uniformly random states
///
/// On sizes 2 to 4 a scramble reaches a uniformly random state. On bigger cubes it is random turns.
#[derive(Args)]
pub struct Scramble {
    /// How many to print
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,

    /// Print uniformly random states instead of moves
    #[arg(long)]
    as_state: bool,
}

#[derive(Serialize)]
struct Record {
    size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    scramble: Option<String>,
    state: State,
}

impl Scramble {
    pub fn run(self, context: &Context) -> Outcome {
        let (size, scrambler) = (context.options.size_or_default(), context.options.scrambler()?);
        // One thread for each cube, so that a seed always gives the same moves.
        let solver = context.solver().threads(1);
        let text = |index| -> Result<String> {
            Ok(match (self.as_state, context.options.json) {
                (true, false) => scrambler.state(index).to_string(),
                (true, true) => {
                    output::json(&Record { size, scramble: None, state: scrambler.state(index) })
                }
                (false, false) => context.options.write_moves(&scrambler.scramble(index, &solver)?),
                (false, true) => {
                    let scramble = scrambler.scramble(index, &solver)?;
                    output::json(&Record {
                        size,
                        state: State::from_scramble(&scramble),
                        scramble: Some(context.options.write_moves(&scramble)),
                    })
                }
            })
        };
        context.stream(Some(self.count), batch::numbers(self.count), |index, _| Row {
            line: None,
            result: text(index).map(|text| Answer { text: Box::new(text), score: None }),
        })
    }
}
