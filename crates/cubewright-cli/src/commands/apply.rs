use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use cubewright::{Alg, Size, State};
use serde::Serialize;

use super::Context;
use crate::input::Lines;
use crate::output;
use crate::status::{Outcome, Status};

/// Print the state after some moves, as URFDLB letters
///
/// With a state and no moves, checks that state and spells it the standard way.
#[derive(Args)]
pub struct Apply {
    /// The moves; - or a pipe reads them from standard input
    alg: Vec<String>,

    /// A file that holds one algorithm; - is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "alg")]
    input: Option<PathBuf>,

    /// Start from this state instead of solved
    #[arg(long, allow_hyphen_values = true)]
    state: Option<String>,
}

#[derive(Serialize)]
struct Record<'a> {
    size: Size,
    state: &'a State,
    solved: bool,
}

impl Apply {
    pub fn run(self, context: &Context) -> Outcome {
        let (mut state, notation) = match &self.state {
            Some(text) => {
                let cube = context.options.reader().state(text)?;
                (cube.state().clone(), cube.adapt(context.options.notation_in()))
            }
            None => {
                (State::solved(context.options.size_or_default()), context.options.notation_in())
            }
        };
        let is_piped = self.alg.is_empty() && self.state.is_none() && !io::stdin().is_terminal();
        let moves = match self.input.or_else(|| (self.alg == ["-"] || is_piped).then(|| "-".into()))
        {
            Some(path) => Some(Lines::open(&path, &context.cancel).into_text()?),
            None => (!self.alg.is_empty()).then(|| self.alg.join(" ")),
        };
        match moves {
            Some(text) => state.apply(&Alg::parse_as(&text, state.size(), notation)?)?,
            None => state = state.standard(),
        }

        let mut output = context.output()?;
        output.line(&match context.options.json {
            true => output::json(&Record {
                size: state.size(),
                state: &state,
                solved: state.is_solved(),
            }),
            false => state.to_string(),
        })?;
        output.finish()?;
        Ok(Status::Done)
    }
}
