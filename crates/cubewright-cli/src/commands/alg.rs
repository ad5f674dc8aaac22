use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use cubewright::orbits::{Namer, Naming, Orbit, Permutation};
use cubewright::{Alg, Error, ErrorKind, Metric, Result, Size, Supercube, Symmetry};
use serde_json::json;

use super::Context;
use crate::effect::Info;
use crate::input::{Line, Lines, Notices, read_text};
use crate::output;
use crate::report::{Answer, Row};
use crate::status::{Outcome, Status, usage};

/// Convert, transform or describe an algorithm
#[derive(Subcommand)]
#[command(after_help = "Examples:
  cubewright alg expand --from sse -n 7 \"<F>[NR, N3F R' N3F']\"
  cubewright alg simplify \"R L R' y F\"
  cubewright alg mirror --plane M \"R U R' U'\"
  cubewright alg move -n 7 --to-orbit 7 \"[2R, U' 2L U]\"
  cubewright alg info \"F R\"")]
pub enum Action {
    /// Open the brackets and convert the notation; nothing is cancelled
    Expand(Source),
    /// Merge turns across those that commute with them, and through rotations
    Simplify(Source),
    /// Print the algorithm that undoes this one
    Invert(Source),
    /// Print the mirror image
    Mirror {
        #[command(flatten)]
        source: Source,
        /// The mirror: x or M, y or E, z or S; the two faces that it exchanges, such as FR; or centre
        #[arg(long, visible_alias = "axis", default_value = "x", value_parser = Symmetry::parse_mirror)]
        plane: Symmetry,
    },
    /// Print the same algorithm for other faces: with --by x, what it did to U it does to B
    Rotate {
        #[command(flatten)]
        source: Source,
        /// Rotations of the whole cube, such as x or "y2 z'"
        #[arg(long, visible_alias = "axis", value_name = "ROTATIONS", default_value = "y", value_parser = rotation)]
        by: Symmetry,
    },
    /// Repeat the algorithm
    Power {
        #[command(flatten)]
        source: Source,
        /// How many times; a negative number repeats the inverse
        #[arg(long, value_name = "K", default_value_t = 2, allow_negative_numbers = true)]
        times: i64,
    },
    /// Carry the algorithm to another orbit, or to another size
    Move(Carry),
    /// Write the algorithm as a commutator with a setup; status 1 if none is found
    Commutator(Source),
    /// Print the lengths, the order, the parity and the cycles in each orbit
    Info {
        #[command(flatten)]
        source: Source,
        /// How to name stickers: letter, number, speffz, piece, address, index or fruldb
        #[arg(long, value_name = "NAMING", default_value = "letter")]
        names: Naming,
    },
    /// Print, for each position of a state, the position that its sticker came from
    Stickers(Source),
}

#[derive(Args)]
pub struct Source {
    /// The moves; - or a pipe reads them from standard input
    alg: Vec<String>,

    /// A file that holds one algorithm, or a numbered list, a table or an export of them; - is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "alg")]
    input: Option<PathBuf>,

    /// Take each line of the input as an algorithm of its own
    #[arg(long, conflicts_with = "alg")]
    lines: bool,
}

#[derive(Args)]
pub struct Carry {
    #[command(flatten)]
    source: Source,

    /// The orbit that the algorithm is for [default: the only one that it changes]
    #[arg(long, value_name = "K", requires = "to_orbit")]
    orbit: Option<String>,

    /// The orbit whose slices it should use instead
    #[arg(long, value_name = "K", required_unless_present = "to_size")]
    to_orbit: Option<String>,

    /// The size that it should be for; without --to-orbit, each layer keeps its depth
    #[arg(long, value_name = "N")]
    to_size: Option<Size>,
}

fn rotation(text: &str) -> Result<Symmetry, &'static str> {
    let alg = Alg::parse(text, Size::THREE).ok();
    alg.and_then(|alg| alg.as_rotation()).ok_or("give rotations such as x, y' or \"z2 y\"")
}

impl Action {
    fn source(&self) -> &Source {
        match self {
            Self::Expand(source)
            | Self::Simplify(source)
            | Self::Invert(source)
            | Self::Commutator(source)
            | Self::Stickers(source)
            | Self::Mirror { source, .. }
            | Self::Rotate { source, .. }
            | Self::Power { source, .. }
            | Self::Info { source, .. }
            | Self::Move(Carry { source, .. }) => source,
        }
    }

    pub fn run(self, context: &Context) -> Outcome {
        let Source { alg, input, lines } = self.source();
        if alg.is_empty() && input.is_none() && io::stdin().is_terminal() {
            return Err(usage("give an algorithm, or --input FILE; see --help").into());
        }
        let path = input.as_deref().unwrap_or("-".as_ref());
        let (reader, notices) = (context.options.reader(), Notices::new(&context.console));
        let answers = |line, text: &str| {
            let reading = reader.algs(text)?;
            notices.tell(line, reading.notices());
            reading
                .into_algs()
                .into_iter()
                .map(|alg| self.answer(context, alg))
                .collect::<Result<Vec<String>>>()
        };
        if *lines {
            return context.each_line(path, |line, text| Ok(answers(line, text)?.join("\n")));
        }
        let text = if alg.is_empty() || *alg == ["-"] {
            read_text(path, &context.cancel)?
        } else {
            alg.join(" ")
        };
        let (answers, mut output) = (answers(None, &text)?, context.output()?);
        answers.iter().try_for_each(|answer| output.line(answer))?;
        output.finish()?;
        Ok(Status::Done)
    }

    fn answer(&self, context: &Context, alg: Alg) -> Result<String> {
        let (options, size) = (&context.options, alg.size());
        let metric = |alg: &Alg| options.metric.unwrap_or(Metric::default_for(alg.size()));
        let record = |alg: &Alg, text: String| match options.json {
            true => output::json(
                &json!({ "size": alg.size(), "algorithm": text, "length": alg.length(metric(alg)), "metric": metric(alg) }),
            ),
            false => text,
        };
        let result = match self {
            Self::Expand(_) => alg,
            Self::Simplify(_) => alg.simplified(metric(&alg)),
            Self::Invert(_) => alg.inverse(),
            Self::Mirror { plane: symmetry, .. } | Self::Rotate { by: symmetry, .. } => {
                alg.transformed(*symmetry)
            }
            Self::Power { times, .. } => {
                let length = (alg.moves().len() as u64).saturating_mul(times.unsigned_abs());
                if let Some((_, most)) = options.limits.filter(|&(_, most)| length > most as u64) {
                    let message = format!("the power is over the limit of {most} moves");
                    return Err(Error::new(ErrorKind::Limit, message));
                }
                alg.power(*times)?
            }
            Self::Move(carry) => carry.apply(context, &alg)?,
            Self::Commutator(_) => {
                let found = alg.commutator().ok_or_else(|| {
                    Error::new(
                        ErrorKind::NotFound,
                        "found no commutator that merges into these moves",
                    )
                })?;
                return Ok(record(&alg, found.written(options.notation_out()).to_string()));
            }
            Self::Info { names, .. } => {
                let info = Info::of(&alg, *names);
                return Ok(if options.json { output::json(&info) } else { info.text() });
            }
            Self::Stickers(_) => {
                let mut cube = Supercube::solved(size);
                cube.apply(&alg)?;
                let numbers = output::json(&cube.stickers().collect::<Vec<usize>>());
                return Ok(match options.json {
                    true => format!("{{\"size\":{},\"stickers\":{numbers}}}", size.get()),
                    false => numbers.trim_matches(['[', ']']).replace(',', " "),
                });
            }
        };
        Ok(record(&result, options.write_moves(&result)))
    }
}

impl Context {
    /// Prints the answer to each line of a file, which is given with its number.
    pub(super) fn each_line(
        &self,
        path: &Path,
        answer: impl Fn(Option<u64>, &str) -> Result<String> + Sync,
    ) -> Outcome {
        self.stream(None, Lines::open(path, &self.cancel), |Line { number, text }, _| {
            let text = text.and_then(|text| answer(Some(number), &text));
            let result = text.map(|text| Answer { text: Box::new(text), score: None });
            Row { line: Some(number), result }
        })
    }
}

impl Carry {
    fn apply(&self, context: &Context, alg: &Alg) -> Result<Alg> {
        let size = self.to_size.unwrap_or(alg.size());
        context.options.admit(size)?;
        let Some(to) = &self.to_orbit else { return alg.resized(size) };
        let read = |size, text| {
            Namer::new(size)
                .orbit(text)?
                .ok_or_else(|| usage("the true centres have no slices of their own"))
        };
        let from = match (
            &self.orbit,
            &Permutation::of(alg).orbits().flatten().take(2).collect::<Vec<Orbit>>()[..],
        ) {
            (Some(text), _) => read(alg.size(), text)?,
            (None, &[only]) => only,
            _ => {
                return Err(usage(
                    "the algorithm does not change exactly one orbit: say which it is for with --orbit",
                ));
            }
        };
        let to = read(size, to)?;
        let moved = alg.moved(from, to)?;
        let effect = Permutation::of(&moved);
        let others = effect
            .orbits()
            .filter(|&orbit| {
                orbit != Some(to) && orbit.is_none_or(|orbit| orbit.partner() != Some(to))
            })
            .count();
        let besides =
            if others > 0 { format!(", and it changes {others} more") } else { String::new() };
        context.console.notice(format_args!(
            "in {to}: {}{besides}",
            effect.written_within(Some(to), Naming::Letter)
        ));
        Ok(moved)
    }
}
