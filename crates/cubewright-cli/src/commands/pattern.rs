use std::time::Duration;

use clap::Args;
use cubewright::draw::{Drawing, View};
use cubewright::{Size, State};

use super::Context;
use super::painting::{self, Look};
use crate::output;
use crate::report::{Answer, Score};
use crate::status::{Outcome, Status};
use crate::table::table;

/// Find the moves that make a pretty pattern, from solved
///
/// With -o and a name that ends in .svg, .png or .gif, that file gets a preview.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright pattern --list
  cubewright pattern cube-in-cube --size 7 -o preview.png
  cubewright pattern sierpinski --size 27")]
pub struct Pattern {
    /// The pattern's name
    #[arg(required_unless_present = "list")]
    name: Option<cubewright::paint::Pattern>,

    /// Name the patterns: all of them, or with --size, those that exist on it
    #[arg(long, conflicts_with = "name")]
    list: bool,

    /// Print the pattern's state instead of its moves
    #[arg(long, conflicts_with = "list")]
    as_state: bool,

    #[command(flatten)]
    look: Look,

    /// Keep shortening the answer for this long, such as 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

impl Pattern {
    pub fn run(self, context: &Context) -> Outcome {
        let options = &context.options;
        let Some(pattern) = self.name else { return list(context) };
        painting::check_output(context)?;
        let size = options.size.unwrap_or(pattern.smallest().max(Size::THREE));
        if options.size.is_none() && size != Size::THREE {
            context.console.notice(format_args!("on a {size}, the smallest cube that has it"));
        }
        if self.as_state {
            let state = pattern.state(size)?;
            let text = if options.json {
                output::json(&serde_json::json!({ "size": size, "state": state }))
            } else {
                state.to_string()
            };
            let preview = || Ok(Drawing::new(&state.into()).view(View::Both));
            return self.look.answer(
                context,
                Answer { text: Box::new(text), score: None },
                preview,
            );
        }
        let solution = painting::solver(context, self.time).make(pattern, size)?;
        let written = solution.written(options.notation_out());
        let text = if options.json { output::json(&written) } else { written.to_string() };
        let preview = || {
            // A replay on a giant cube would take longer than the search.
            let drawing = match size.get() {
                ..=128 => Drawing::new(&State::solved(size).into()).then(solution.alg())?,
                _ => Drawing::of_target(&pattern.target(size)?, size)?,
            };
            Ok(drawing.view(View::Both))
        };
        self.look.answer(
            context,
            Answer { text: Box::new(text), score: Some(Score::of(&solution)) },
            preview,
        )
    }
}

fn list(context: &Context) -> Outcome {
    let all = cubewright::paint::Pattern::all()
        .filter(|own| context.options.size.is_none_or(|size| own.fits(size)));
    if context.options.json {
        let rows = all.map(|own| [own.name().into(), own.sizes().into(), own.about().into()]);
        return table(context, ["name", "sizes", "about"], rows);
    }
    let mut output = context.output()?;
    for pattern in all {
        output.line(format_args!(
            "{:22}{:12}{}",
            pattern.name(),
            pattern.sizes(),
            pattern.about()
        ))?;
    }
    output.finish()?;
    Ok(Status::Done)
}
