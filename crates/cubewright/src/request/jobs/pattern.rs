//! `pattern`.

use std::any::Any;

use super::painting::ShowOptions;
use super::prelude::*;
use super::solve::Solved;
use crate::picture::Pattern;
use crate::render::{Drawing, View};

/// Find the moves that make a pretty pattern, from solved
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct MakePattern {
    /// The pattern's name
    name: Option<Pattern>,
    /// Name the patterns: all of them, or with `size`, those that exist on it
    #[schemars(extend("x-not-with" = ["name", "as_state"], "x-lists" = true))]
    list: bool,
    /// Give the pattern's state instead of its moves
    as_state: bool,
    #[serde(flatten)]
    show: ShowOptions,
    /// Give a preview in this form
    #[schemars(extend("enum" = ["svg", "png", "gif"]))]
    format: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Pattern")]
pub(crate) enum Patterned {
    Moves(Box<Solved>),
    State { size: Size, state: String },
    Listed { name: &'static str, sizes: String, about: &'static str },
}

impl Record for Patterned {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Moves(solved) => solved.text(f),
            Self::State { state, .. } => f.write_str(state),
            Self::Listed { name, sizes, about } => write!(f, "{name:22}{sizes:12}{about}"),
        }
    }

    fn value(&self) -> Option<&dyn Any> {
        if let Self::Moves(solved) = self { solved.value() } else { None }
    }
}

impl Job for MakePattern {
    type Answer = Patterned;

    fn run(&self, call: &Call, out: Out<Patterned>) -> Result<()> {
        if self.list {
            for own in Pattern::all().filter(|own| call.size.is_none_or(|size| own.fits(size))) {
                let (name, sizes, about) = (own.name(), own.sizes().to_string(), own.about());
                out.answer(Patterned::Listed { name, sizes, about })?;
            }
            return Ok(());
        }
        let Some(pattern) = self.name else { refuse!(Usage, "give a pattern's name, or `list`") };
        let size = call.size.unwrap_or(pattern.smallest().max(Size::THREE));
        if call.size.is_none() && size != Size::THREE {
            call.remark(format!("on a {size}, the smallest cube that has it"))?;
        }
        if self.as_state {
            let state = pattern.state(size)?;
            let answer = Patterned::State { size, state: state.to_string() };
            let preview = || Ok(Drawing::new(&state.into()).view(View::Both));
            self.show.preview(call, &self.format, preview)?;
            return out.answer(answer);
        }
        let solution = self.show.solver(call)?.make(pattern, size)?;
        self.show.preview(call, &self.format, || {
            // A replay on a giant cube would take longer than the search.
            let drawing = match size.get() {
                ..=128 => Drawing::new(&State::solved(size).into()).then(solution.alg())?,
                _ => Drawing::of_target(&pattern.target(size)?, size)?,
            };
            Ok(drawing.view(View::Both))
        })?;
        out.answer(Patterned::Moves(Box::new(Solved::new(solution, call.notation()))))
    }
}
