use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use cubewright::{Cube, Size, State};
use serde::Serialize;

use super::Context;
use crate::input::{Notices, read_text};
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

    /// Take each line of the input as an algorithm of its own, and print a state for each
    #[arg(long, conflicts_with = "alg")]
    lines: bool,

    /// Start from this state instead of solved
    #[arg(long, allow_hyphen_values = true)]
    state: Option<String>,

    /// Start from this scramble or state, told apart by their look
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["state", "state_file"])]
    cube: Option<String>,

    /// Start from the state in this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "state")]
    state_file: Option<PathBuf>,
}

#[derive(Serialize)]
struct Record<'a> {
    size: Size,
    state: &'a State,
    solved: bool,
}

impl Apply {
    pub fn run(self, context: &Context) -> Outcome {
        let (reader, notices) = (context.options.reader(), Notices::new(&context.console));
        let read = |path: PathBuf| read_text(&path, &context.cancel);
        let state = self.state_file.map(read).transpose()?.or(self.state);
        let start = state.map(|text| reader.state(&text));
        let start = start.or_else(|| self.cube.map(|text| reader.cube(&text))).transpose()?;
        start.iter().for_each(|start| notices.tell(None, start.notices()));
        let answer = |line, cube: Cube| {
            notices.tell(line, cube.notices());
            let state = cube.state();
            match context.options.json {
                true => {
                    output::json(&Record { size: state.size(), state, solved: state.is_solved() })
                }
                false => state.to_string(),
            }
        };
        if self.lines {
            let path = self.input.as_deref().unwrap_or("-".as_ref());
            return context.each_line(path, |line, text| {
                Ok(answer(line, reader.turned(start.as_ref(), text)?))
            });
        }
        let is_piped = self.alg.is_empty() && start.is_none() && !io::stdin().is_terminal();
        let moves = match self.input.or_else(|| (self.alg == ["-"] || is_piped).then(|| "-".into()))
        {
            Some(path) => Some(read(path)?),
            None => (!self.alg.is_empty()).then(|| self.alg.join(" ")),
        };
        let cube = match (moves, start) {
            (Some(text), start) => reader.turned(start.as_ref(), &text)?,
            (None, Some(start)) => Cube::from(start.state().clone().standard()),
            (None, None) => State::solved(context.options.size_or_default()).into(),
        };
        let mut output = context.output()?;
        output.line(answer(None, cube))?;
        output.finish()?;
        Ok(Status::Done)
    }
}
