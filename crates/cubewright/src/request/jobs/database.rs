//! `database`.

use super::options::NameOptions;
use super::prelude::*;
use crate::cube::{Orbit, Shape};
use crate::cycles::Entry;
use crate::notation::Naming;
use crate::request::response::fields;

/// List an algorithm for every 3-cycle, twist, flip or swap of an orbit
///
/// Each different case comes once. Every entry is checked by replay.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct ListDatabase {
    #[serde(flatten)]
    names: NameOptions,
    /// cycle; twist, for corners and true centres; flip, for midges; or swap, for wings and
    /// corners [default: cycle, or twist for the true centres]
    kind: Option<Shape>,
    /// Give only the case with this index, such as 576i + 24j + k for the cycle of stickers i, j, k
    index: Option<usize>,
    /// Give only this case, such as "(A F K)"
    #[schemars(extend("x-not-with" = ["index"]))]
    case: Option<String>,
    /// Write algorithms as commutators, such as [F: [2R, U]], where they are
    commutator: bool,
    /// In plain text too, add columns for each case's index and its sticker numbers
    indices: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DatabaseRow {
    case: String,
    length: usize,
    algorithm: String,
    index: usize,
    numbers: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side_effects: Option<String>,
    #[serde(skip)]
    shows_indices: bool,
}

impl Record for DatabaseRow {
    fn cells(&self) -> Map<String, Value> {
        let mut cells = fields(self);
        cells.retain(|name, _| self.shows_indices || !["index", "numbers"].contains(&&name[..]));
        cells
    }
}

/// The shape that is meant when none is named.
pub(super) fn usual_shape(orbit: Option<Orbit>) -> Shape {
    if orbit.is_some() { Shape::Cycle } else { Shape::Twist }
}

impl Job for ListDatabase {
    type Answer = DatabaseRow;

    fn run(&self, call: &Call, out: Out<DatabaseRow>) -> Result<()> {
        let (size, started) = (call.size_or_default(), Stopwatch::start());
        let Some(orbit) = self.names.orbit(size)? else {
            refuse!(Usage, "give `orbit`: a number from the list of orbits, or a kind");
        };
        let shape = self.kind.unwrap_or(usual_shape(orbit));
        let case = self.case.as_ref().map(|text| self.names.namer(size)?.permutation(text));
        let (case, catalogue) =
            (case.transpose()?, call.solver(None)?.catalogue(size, orbit, shape)?);
        let entries: Vec<&Entry> = match (self.index, case) {
            (Some(index), _) => vec![catalogue.at(index)?],
            (_, Some(case)) => vec![catalogue.find(&case)?],
            _ => catalogue.entries().collect(),
        };
        let (metric, naming) = (catalogue.metric(), self.names.naming());
        out.rows(entries.iter().map(|entry| DatabaseRow {
            case: match &self.case {
                Some(asked) => asked.trim().into(),
                None => entry.case.written_within(orbit, naming),
            },
            length: entry.alg.length(metric),
            algorithm: match self.commutator.then(|| entry.commutator()).flatten() {
                Some(brackets) => brackets.written(call.notation()).to_string(),
                None => call.written(&entry.alg),
            },
            index: entry.index,
            numbers: entry.stickers.iter().flat_map(|s| s.name(Naming::Number).parse()).collect(),
            side_effects:
                (shape == Shape::Swap).then(|| entry.side_effects().written(naming).to_string()),
            shows_indices: self.indices,
        }))?;
        if entries.len() < 2 {
            return Ok(());
        }
        let lengths = mean_and_longest(entries.iter().map(|own| own.alg.length(metric)), metric, 3);
        call.sum_up(format!("{} cases, {lengths}; in {:.2?}", entries.len(), started.elapsed()))
    }
}

/// `mean 8.25 htm, longest 12`, to so many decimal places.
pub(super) fn mean_and_longest(
    lengths: impl ExactSizeIterator<Item = usize> + Clone,
    metric: Metric,
    places: usize,
) -> String {
    let mean = lengths.clone().sum::<usize>() as f64 / lengths.len() as f64;
    format!("mean {mean:.places$} {metric}, longest {}", lengths.max().unwrap_or(0))
}
