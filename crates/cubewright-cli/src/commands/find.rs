use std::collections::HashSet;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args};
use cubewright::finder::{Domain, Finder, Findings, Goal, Mask, Template};
use cubewright::orbits::{Namer, Permutation, Shape};
use cubewright::{Error, Face, Result, Solver};
use serde_json::json;

use super::Context;
use crate::naming::Names;
use crate::output;
use crate::status::{Outcome, Status, usage};

/// Find the algorithms that fit a template and meet a goal
///
/// A template is an algorithm whose moves are the variables X Y Z P Q V A G H K. X is a turn of a
/// face, and MX the same turn of one of the orbit's slices. Results come shortest first.
#[derive(Args)]
#[command(group(ArgGroup::new("templates").args(["template", "set", "like"]).required(true).multiple(true)))]
#[command(group(ArgGroup::new("goal").args(["cycle", "kind", "target", "state"])))]
#[command(after_help = "Examples:
  cubewright find -n 7 --template \"(X Y) [(Z P Z'), MQ] (X Y)'\" --orbit 6 --cycle \"(D A B)\"
  cubewright find -n 5 --set niklas1 --orbit 3 --shortest
  cubewright find --like \"[R' D R, U]\" --inverted --shifted --orbit corners
  cubewright find --set slices --target \"M2 E2 S2\" --by-colour --half-turns")]
pub struct Find {
    /// A template; give it again for more
    #[arg(long, value_name = "T")]
    template: Vec<Template>,

    /// A built-in set of templates
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(Template::set_names()))]
    set: Vec<String>,

    /// Make a template from this algorithm
    #[arg(long, value_name = "ALG")]
    like: Vec<String>,

    /// Add the inverse of each template
    #[arg(long)]
    inverted: bool,

    /// Add each template with moves carried from its start to its end
    #[arg(long)]
    shifted: bool,

    /// Print the templates instead of sweeping them
    #[arg(long)]
    list: bool,

    /// Let variables be half turns too: 18 values instead of 12
    #[arg(long)]
    half_turns: bool,

    /// Let variables be any turn of a face or a slice, or no move
    #[arg(long, conflicts_with = "half_turns")]
    extended: bool,

    /// The layers that M stands for, such as 2,3 [default: the orbit's]
    #[arg(long, value_name = "LAYERS", value_delimiter = ',')]
    slices: Vec<usize>,

    #[command(flatten)]
    names: Names,

    /// The goal: exactly these cycles
    #[arg(long, value_name = "CYCLES")]
    cycle: Option<String>,

    /// The goal: any cycle, twist, flip, swap, double-swap or double-flip in the orbit [default: cycle]
    #[arg(long, requires = "orbit")]
    kind: Option<Shape>,

    /// The goal: the effect of these moves
    #[arg(long, value_name = "MOVES")]
    target: Option<String>,

    /// The goal: these colours, in URFDLB letters, with ? for any
    #[arg(long)]
    state: Option<String>,

    /// Places that do not matter: centres, last-layer, layer-F, all-but-F, all-but-F-centres,
    /// orbit-K, or a sticker
    #[arg(long, visible_alias = "mask", value_name = "MASK", value_delimiter = ',')]
    ignore: Vec<String>,

    /// For an ordinary cube: stickers of one colour look alike
    #[arg(long, visible_alias = "by-color")]
    by_colour: bool,

    /// Print only the shortest
    #[arg(long)]
    shortest: bool,

    /// Stop after this long, with what has been found
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

impl Find {
    pub fn run(self, context: &Context) -> Outcome {
        let (options, mut output) = (&context.options, context.output()?);
        if self.list {
            for text in self.templates(context)?.iter().map(Template::to_string) {
                output.line(&if options.json {
                    output::json(&json!({ "template": text }))
                } else {
                    text
                })?;
            }
            return output.finish().map(|()| Status::Done);
        }
        let goal = self.goal(context)?;
        let domain = match (self.extended, self.half_turns) {
            (true, _) => Domain::Extended,
            (_, true) => Domain::Halves,
            _ => Domain::Quarters,
        };
        let solver = self.time.into_iter().fold(context.solver(), Solver::time);
        let mut finder = Finder::new().domain(domain).slices(self.slices.clone());
        finder = self.names.orbit(goal.size())?.flatten().into_iter().fold(finder, Finder::orbit);
        let Findings { algs, metric, tried, matches, is_complete, time, .. } =
            solver.find(&finder, &self.templates(context)?, &goal)?;

        let least = algs.first().map(|alg| alg.length(metric));
        for alg in algs.iter().take_while(|alg| !self.shortest || Some(alg.length(metric)) == least)
        {
            let text = options.write_moves(alg);
            output.line(&match options.json {
                true => {
                    let cycles = Permutation::of(alg).written(self.names.naming()).to_string();
                    output::json(&json!({ "algorithm": text, "length": alg.length(metric), "metric": metric, "cycles": cycles }))
                }
                false => text,
            })?;
        }
        output.finish()?;
        let shortest =
            least.map(|length| format!(", shortest {length} {metric}")).unwrap_or_default();
        let stopped = if is_complete { "" } else { "; stopped early" };
        context.console.notice(format_args!(
            "{tried} tried, {matches} matched, {} different{shortest}, in {time:.2?}{stopped}",
            algs.len()
        ));
        Ok(if algs.is_empty() { Status::NoAnswer } else { Status::Done })
    }

    fn templates(&self, context: &Context) -> Result<Vec<Template>> {
        let mut all = self.template.clone();
        for name in &self.set {
            all.extend(Template::set(name)?);
        }
        for text in &self.like {
            all.push(Template::of(
                &context.options.read_moves(text, context.options.size_or_default())?,
            )?);
        }
        if self.inverted {
            all = all.iter().flat_map(|template| [template.clone(), template.inverse()]).collect();
        }
        if self.shifted {
            all = all.iter().flat_map(Template::shifts).collect();
        }
        let mut seen = HashSet::new();
        all.retain(|template| seen.insert(template.clone()));
        Ok(all)
    }

    fn goal(&self, context: &Context) -> Result<Goal> {
        let size = context.options.size_or_default();
        let mut goal = match (&self.cycle, &self.target, &self.state) {
            (Some(text), ..) => Goal::exactly(&self.names.namer(size)?.permutation(text)?),
            (_, Some(text), _) => {
                Goal::exactly(&Permutation::of(&context.options.read_moves(text, size)?))
            }
            (.., Some(text)) => Goal::showing(text)?,
            _ => match self.names.orbit(size)? {
                Some(orbit) => Goal::any(
                    size,
                    orbit,
                    self.kind.unwrap_or(if orbit.is_some() { Shape::Cycle } else { Shape::Twist }),
                )?,
                None => return Err(usage("give a goal: --orbit, --cycle, --target or --state")),
            },
        };
        if context.options.size.is_some_and(|size| size != goal.size()) {
            return Err(usage(format!("the state is of a {}, not of a {size}", goal.size())));
        }
        let namer = self.names.namer(goal.size())?;
        for text in &self.ignore {
            goal = goal.ignoring(mask(text, &namer)?);
        }
        Ok(if self.by_colour { goal.by_colour() } else { goal })
    }
}

fn mask(text: &str, namer: &Namer) -> Result<Mask> {
    let name = text.to_uppercase().replace("CENTER", "CENTRE");
    for face in Face::ALL {
        let masks = [
            (format!("LAYER-{face}"), Mask::Layer(face)),
            (format!("ALL-BUT-{face}"), Mask::AllBut(face)),
            (format!("ALL-BUT-{face}-CENTRES"), Mask::AllButCentres(face)),
        ];
        if let Some((_, mask)) = masks.into_iter().find(|mask| mask.0 == name) {
            return Ok(mask);
        }
    }
    match (name.as_str(), text.strip_prefix("orbit-")) {
        ("CENTRES", _) => Ok(Mask::Centres),
        ("LAST-LAYER", _) => Ok(Mask::Layer(Face::U)),
        (_, Some(orbit)) => namer.orbit(orbit).map(Mask::Orbit),
        _ => namer.sticker(text).map(Mask::Sticker).map_err(|error| {
            Error::new(error.kind(), format!("in --ignore, {error}; --help lists the masks"))
        }),
    }
}
