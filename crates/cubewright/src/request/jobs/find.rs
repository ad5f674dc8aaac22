//! `find`.

use std::collections::HashSet;

use super::database::usual_shape;
use super::options::NameOptions;
use super::prelude::*;
use crate::cube::{Face, Permutation, Shape};
use crate::notation::{Namer, Template};
use crate::request::keys::in_key;
use crate::templates::{Domain, Finder, Findings, Goal, Mask};

/// Find the algorithms that fit a template and meet a goal
///
/// A template is an algorithm whose moves are the variables X Y Z P Q V A G H K. X is a turn of a
/// face, and MX the same turn of one of the orbit's slices. Results come shortest first.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct Find {
    /// Templates
    template: Vec<Template>,
    /// Built-in sets of templates
    #[schemars(extend("x-separator" = ","))]
    #[schemars(extend("items" = { "type": "string", "enum": Vec::from_iter(Template::set_names()) }))]
    set: Vec<String>,
    /// Make a template from each of these algorithms
    like: Vec<String>,
    /// Add the inverse of each template
    inverted: bool,
    /// Add each template with moves carried from its start to its end
    shifted: bool,
    /// List the templates instead of sweeping them
    list: bool,
    /// Let variables be half turns too: 18 values instead of 12
    half_turns: bool,
    /// Let variables be any turn of a face or a slice, or no move
    #[schemars(extend("x-not-with" = ["half_turns"]))]
    extended: bool,
    /// The layers that M stands for, such as 2,3 [default: the orbit's]
    #[schemars(extend("x-separator" = ","))]
    slices: Vec<usize>,
    #[serde(flatten)]
    names: NameOptions,
    /// The goal: exactly these cycles
    #[schemars(extend("x-not-with" = ["kind", "target", "state"]))]
    cycle: Option<String>,
    /// The goal: any cycle, twist, flip, swap, double-swap or double-flip in the orbit [default: cycle]
    #[schemars(extend("x-not-with" = ["target", "state"], "x-needs" = "orbit"))]
    kind: Option<Shape>,
    /// The goal: the effect of these moves
    #[schemars(extend("x-not-with" = ["state"]))]
    target: Option<String>,
    /// The goal: these colours, in URFDLB letters, with ? for any
    state: Option<String>,
    /// Places that do not matter: centres, last-layer, layer-F, all-but-F, all-but-F-centres,
    /// orbit-K, or a sticker
    #[schemars(extend("x-separator" = ","))]
    ignore: Vec<String>,
    /// For an ordinary cube: stickers of one colour look alike
    by_colour: bool,
    /// Give only the shortest
    shortest: bool,
    /// Stop after this long, with what has been found
    time: Option<Time>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Finding {
    Moves { algorithm: String, length: usize, metric: Metric, cycles: String },
    Listed { template: String },
}

prints_as!(Finding, |own| match own {
    Finding::Moves { algorithm: text, .. } | Finding::Listed { template: text } => text,
});

impl Job for Find {
    type Answer = Finding;

    fn run(&self, call: &Call, out: Out<Finding>) -> Result<()> {
        let templates = self.templates(call)?;
        if self.list {
            let mut texts = templates.iter().map(Template::to_string);
            return texts.try_for_each(|template| out.answer(Finding::Listed { template }));
        }
        let goal = self.goal(call)?;
        let domain = match (self.extended, self.half_turns) {
            (true, _) => Domain::Extended,
            (_, true) => Domain::Halves,
            _ => Domain::Quarters,
        };
        let finder = Finder::new().domain(domain).slices(self.slices.clone());
        let finder = finder.with(self.names.orbit(goal.size())?.flatten(), Finder::orbit);
        let Findings { algs, metric, tried, matches, is_complete, time, .. } =
            call.solver(self.time)?.find(&finder, &templates, &goal)?;

        let least = algs.first().map(|alg| alg.length(metric));
        let is_wanted = |alg: &&Alg| !self.shortest || Some(alg.length(metric)) == least;
        let (size, text) = (goal.size(), self.cycle.as_deref().unwrap_or_default());
        let asked = self.cycle.as_ref().map(|_| self.names.namer(size)?.permutation(text));
        let (asked, naming) = (asked.transpose()?, self.names.naming_of(text, size)?);
        for alg in algs.iter().take_while(is_wanted) {
            let (algorithm, length) = (call.written(alg), alg.length(metric));
            let cycles = match Permutation::of(alg) {
                effect if Some(&effect) == asked.as_ref() => self.names.as_asked(text, size)?,
                effect => effect.written(naming).to_string(),
            };
            out.answer(Finding::Moves { algorithm, length, metric, cycles })?;
        }
        let shortest = least.map(|k| format!(", shortest {k} {metric}")).unwrap_or_default();
        let (count, stopped) = (algs.len(), if is_complete { "" } else { "; stopped early" });
        call.sum_up(format!(
            "{tried} tried, {matches} matched, {count} different{shortest}, in {time:.2?}{stopped}"
        ))?;
        if count == 0 { call.send(Response::Shortfall(ErrorKind::NotFound)) } else { Ok(()) }
    }
}

impl Find {
    fn templates(&self, call: &Call) -> Result<Vec<Template>> {
        let mut all = self.template.clone();
        for name in &self.set {
            all.extend(Template::set(name)?);
        }
        for text in &self.like {
            all.push(Template::of(&call.read_moves(text, call.size_or_default())?)?);
        }
        if all.is_empty() {
            refuse!(Usage, "give `template`, `set` or `like`");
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

    fn goal(&self, call: &Call) -> Result<Goal> {
        let size = call.size_or_default();
        let mut goal = match (&self.cycle, &self.target, &self.state) {
            (Some(text), ..) => Goal::exactly(&self.names.namer(size)?.permutation(text)?),
            (_, Some(text), _) => {
                Goal::exactly(&Permutation::until(&call.read_moves(text, size)?, call.cancel())?)
            }
            (.., Some(text)) => Goal::showing(text)?,
            _ => match self.names.orbit(size)? {
                Some(orbit) => Goal::any(size, orbit, self.kind.unwrap_or(usual_shape(orbit)))?,
                None => refuse!(Usage, "give a goal: `orbit`, `cycle`, `target` or `state`"),
            },
        };
        if call.size.is_some_and(|size| size != goal.size()) {
            refuse!(Usage, "the state is of a {}, not of a {size}", goal.size());
        }
        call.admit(goal.size())?;
        let namer = self.names.namer(goal.size())?;
        for text in &self.ignore {
            goal = goal.ignoring(mask(text, &namer).map_err(|error| in_key("ignore", error))?);
        }
        Ok(if self.by_colour { goal.by_colour() } else { goal })
    }
}

fn mask(text: &str, namer: &Namer) -> Result<Mask> {
    let name = text.to_uppercase().replace("CENTER", "CENTRE");
    let by_face = Face::ALL.into_iter().flat_map(|face| {
        [
            (format!("LAYER-{face}"), Mask::Layer(face)),
            (format!("ALL-BUT-{face}"), Mask::AllBut(face)),
            (format!("ALL-BUT-{face}-CENTRES"), Mask::AllButCentres(face)),
        ]
    });
    let others = [("CENTRES".into(), Mask::Centres), ("LAST-LAYER".into(), Mask::Layer(Face::U))];
    match (by_face.chain(others).find(|mask| mask.0 == name), text.strip_prefix("orbit-")) {
        (Some((_, mask)), _) => Ok(mask),
        (_, Some(orbit)) => namer.orbit(orbit).map(Mask::Orbit),
        _ => namer.sticker(text).map(Mask::Sticker),
    }
}
