//! `cycle`.

use super::options::{NameOptions, number_and_kind};
use super::prelude::*;

/// Find one algorithm that moves exactly these pieces, and nothing else
///
/// In (A F K) the sticker at A goes to F, the one at F to K, and the one at K to A. The rest of a
/// piece follows its sticker.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct MakeCycle {
    /// Disjoint cycles of stickers
    cycles: Option<Words>,
    #[serde(flatten)]
    names: NameOptions,
    /// Search for up to this long, such as 500ms or 5s
    time: Option<Time>,
    /// For an ordinary cube: centres need only end on the right face, in any twist
    by_colour: bool,
    /// Give the fewest 3-cycles that make the permutation, in order, instead of moves
    #[schemars(extend("x-not-with" = ["time", "by_colour"], "x-lists" = true))]
    split: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Cycle")]
pub(crate) enum Cycled {
    Moves {
        size: Size,
        cycles: String,
        algorithm: String,
        length: usize,
        metric: Metric,
        seconds: f64,
        #[serde(skip)]
        solution: Solution,
    },
    Part {
        cycle: String,
    },
}

impl Cycled {
    fn parts(&self) -> (&str, Option<&Solution>) {
        match self {
            Self::Moves { algorithm, solution, .. } => (algorithm, Some(solution)),
            Self::Part { cycle } => (cycle, None),
        }
    }
}

prints_as!(Cycled, |own| own.parts().0, Some(own.parts().1?));

impl Job for MakeCycle {
    type Answer = Cycled;

    fn run(&self, call: &Call, out: Out<Cycled>) -> Result<()> {
        let Some(Words(text)) = &self.cycles else {
            refuse!(Usage, "give cycles, such as (A F K)")
        };
        let size = call.size_or_default();
        let goal = self.names.namer(size)?.permutation(text)?;
        let naming = self.names.naming_of(text, size)?;
        if self.split {
            // A part is written from the first of the given stickers that it moves.
            let asked = self.names.stickers_in(text, size)?;
            let mut texts = goal.three_cycles()?.into_iter().map(|part| {
                let Some(&(_, first)) = asked.iter().find(|own| part.destination(own.1) != own.1)
                else {
                    return part.written(naming).to_string();
                };
                let cycle = [first, part.destination(first), part.inverse().destination(first)];
                let orbit = number_and_kind(first.orbit()).0;
                format!("{orbit}:({})", cycle.map(|sticker| sticker.name(naming)).join(" "))
            });
            return texts.try_for_each(|cycle| out.answer(Cycled::Part { cycle }));
        }
        let solution = call.solver(self.time)?.cycle_as(&goal, self.by_colour, naming)?;
        out.answer(Cycled::Moves {
            size,
            cycles: self.names.as_asked(text, size)?,
            algorithm: call.written(solution.alg()),
            length: solution.length(),
            metric: solution.metric(),
            seconds: solution.time().as_secs_f64(),
            solution,
        })
    }
}
