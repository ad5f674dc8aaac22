//! `algs`.

use super::effort::HandOptions;
use super::prelude::*;
use crate::hands::Hands;
use crate::methods::LONGEST;
use crate::notation::{Listed, Listing};
use crate::platform::Deadline;
use crate::render::{Card, Drawing, Format, Palette, View, case_sheet};
use crate::request::keys::in_key;
use crate::request::response::{fields, name_cell};
use crate::search::Budget;
use crate::sorting::OrderBy;
use crate::workbench::algorithms::{Algorithm, AlgorithmFinder};
use crate::workbench::sets::{CaseSet, MOST_SEARCHES, turning};

const MOST_PER_CASE: usize = 100;
/// A card on paper has room for this many.
const MOST_PRINTED: usize = 20;

/// Find the easiest algorithms for every case of a set, or check a sheet of your own
///
/// Each case has its algorithms in order, the easiest first. The turns of U before and after are left out.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct ListAlgorithms {
    /// pll, oll, f2l, coll, cmll, zbll, cll, or a set's .toml file
    set: Option<Source>,
    /// Only these cases, with commas between: names, or the starts of names, such as "T, G"
    case: Option<String>,
    /// Use only these moves, such as "R U F", or after a rotation, "x: R U D"; ; parts several sets
    moves: Option<String>,
    /// How many algorithms for each case, up to 100 [default: 1]
    #[schemars(extend("minimum" = 1))]
    per_case: Option<usize>,
    /// Try every algorithm of up to this many moves, however long that takes
    max_length: Option<usize>,
    /// Search for this long [default: as long as about 18 moves of R U F take]
    time: Option<Time>,
    #[serde(flatten)]
    hands: HandOptions,
    /// Check these files of algorithms instead, as text or CSV, and say which rows are wrong
    #[schemars(extend("x-not-with" = ["moves", "per_case", "max_length", "time"]))]
    sheet: Vec<TextFile>,
    /// In JSON, give each case's first row a diagram, as SVG
    diagrams: bool,
    /// Give a sheet to print, with a diagram for each case
    #[schemars(extend("enum" = ["pdf"]))]
    format: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CaseRow {
    case: String,
    algorithm: String,
    length: usize,
    effort: f32,
    /// The turn of U that comes first, if the cube faces as for the case's first algorithm
    setup: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagram: Option<String>,
}

impl Record for CaseRow {
    fn cells(&self) -> Map<String, Value> {
        let mut cells = Map::from_iter(fields(self).into_iter().take(3));
        cells.extend([
            ("case".into(), name_cell(&self.case).into()),
            ("effort".into(), format!("{:.2}", self.effort).into()),
        ]);
        cells
    }
}

/// The set that a key names.
pub(super) fn read_set(call: &Call, source: &Source) -> Result<std::sync::Arc<CaseSet>> {
    let set = source.read(CaseSet::named, CaseSet::from_toml)?;
    call.size.unwrap_or(set.size).expect(set.size, &set.name).map(|()| set)
}

impl ListAlgorithms {
    /// The right rows of the sheets, by case. Each wrong one is reported.
    fn checked(&self, call: &Call, set: &CaseSet, hands: &Hands) -> Result<Vec<Vec<Algorithm>>> {
        let mut found = vec![Vec::new(); set.cases.len()];
        let check = |row: &Listed| {
            let moves = Alg::parse_short(&row.text.clone()?, Size::THREE)?;
            if moves.moves().len() > LONGEST {
                refuse!(Limit, "the algorithm has more than {LONGEST} moves");
            }
            let (case, cube) = set.solved_by(&moves)?;
            // Sheets number the cases of F2L in several ways.
            let names = |label: &&String| set.called(label).is_some_and(|other| other != case);
            if let Some(label) = row.labels.iter().take(1).find(names).filter(|_| set.name != "F2L")
            {
                refuse!(Impossible, "{moves} solves {}, not {label}", set.cases[case].name);
            }
            Ok((
                case,
                Algorithm {
                    effort: hands.effort(Size::THREE, &Vec::from_iter(moves.moves())),
                    moves,
                    cube,
                },
            ))
        };
        for file in &self.sheet {
            let mut listing = Listing::sheet();
            let rows = file.read(|text| {
                Ok(Vec::from_iter(listing.all(text.trim_start_matches('\u{feff}'))))
            })?;
            call.note(None, &listing.take_notices())?;
            if rows.is_empty() {
                refuse!(Usage, "the sheet has no algorithms");
            }
            for row in rows {
                match call.check().map(|()| check(&row))? {
                    Ok((case, algorithm)) => found[case].push(algorithm),
                    Err(error) => {
                        call.send(Response::Skipped(error.within(format!("line {}: ", row.line))))?
                    }
                }
            }
        }
        found.iter_mut().for_each(|own| own.order_by(|own| own.effort.to_bits()));
        Ok(found)
    }

    fn searched(&self, call: &Call, set: &CaseSet, hands: &Hands) -> Result<Vec<Vec<Algorithm>>> {
        let (solver, per_case) = (call.solver(self.time)?, self.per_case.unwrap_or(1));
        let given = self.moves.iter().flat_map(|own| own.split(';')).map(turning);
        let given = given.collect::<Result<Vec<_>>>().map_err(|error| in_key("moves", error))?;
        if !(1..=MOST_PER_CASE).contains(&per_case) || given.len() > MOST_SEARCHES {
            refuse!(
                Limit,
                "`per_case` is 1 to {MOST_PER_CASE}, and `moves` has at most {MOST_SEARCHES} sets"
            );
        }
        let deadline = self.time.map_or(Deadline::NEVER, |time| Deadline::after(time.0));
        let finder = AlgorithmFinder { set, hands, per_case, max_length: self.max_length };
        finder.find(
            if given.is_empty() { &set.turnings } else { &given },
            Budget { resources: &solver.resources, deadline },
        )
    }
}

fn diagram(call: &Call, set: &CaseSet, algorithm: &Algorithm) -> Result<Drawing> {
    let ((cube, moves), (is_on_top, is_oriented)) = (algorithm.as_drawn(set), set.is_last_layer());
    let (view, arrows) =
        (if is_on_top { View::LastLayer } else { View::Front }, is_oriented.then_some(moves));
    // Sheets have yellow on top.
    let palette = Palette::default().scheme(call.scheme.map_or_else(|| "YOGWRB".parse(), Ok)?)?;
    Ok(Drawing::diagram(
        set.size,
        set.colours(&cube),
        view,
        arrows.filter(|_| set.size == Size::THREE),
    )
    .palette(palette))
}

impl Job for ListAlgorithms {
    type Answer = CaseRow;

    fn run(&self, call: &Call, out: Out<CaseRow>) -> Result<()> {
        let Some(source) = &self.set else { refuse!(Usage, "give a set, such as pll") };
        let (started, set, hands) =
            (Stopwatch::start(), &*read_set(call, source)?, &self.hands.read()?);
        let (cases, metric) =
            (set.chosen(self.case.as_deref())?, call.metric.unwrap_or(Metric::Htm));
        let found = if self.sheet.is_empty() {
            self.searched(call, set, hands)?
        } else {
            self.checked(call, set, hands)?
        };
        let (cases, missing): (Vec<usize>, _) =
            cases.into_iter().partition(|&case| !found[case].is_empty());
        let row = |case: usize, k: usize| {
            let (own, first) = (&found[case][k], &found[case][0]);
            let svg =
                (self.diagrams && k == 0).then(|| diagram(call, set, own)?.render(Format::Svg));
            Ok(CaseRow {
                case: set.cases[case].name.clone(),
                algorithm: call.written(&own.moves),
                length: own.moves.length(metric),
                effort: own.effort,
                setup: call.written(&own.setup(set, first)),
                diagram: svg.transpose()?.map(|bytes| String::from_utf8_lossy(&bytes).into()),
            })
        };
        let rows =
            |case: usize| (0..found[case].len()).map(|k| row(case, k)).collect::<Result<Vec<_>>>();
        if self.format.is_some() {
            let line = |CaseRow { setup, algorithm, .. }| {
                if setup.is_empty() { algorithm } else { format!("({setup}) {algorithm}") }
            };
            let card = |&case: &usize| {
                let algorithms = rows(case)?.into_iter().take(MOST_PRINTED).map(line).collect();
                Ok(Card {
                    name: set.cases[case].name.clone(),
                    diagram: diagram(call, set, &found[case][0])?,
                    algorithms,
                })
            };
            call.file(
                "pdf",
                case_sheet(&set.name, &cases.iter().map(card).collect::<Result<Vec<_>>>()?)?,
            )?;
        } else {
            call.send(Response::Heading("case\talgorithm\tlength\teffort".into()))?;
            for &case in &cases {
                rows(case)?.into_iter().try_for_each(|row| out.answer(row))?;
            }
        }
        if !missing.is_empty() {
            let names = crate::cube::listed(missing.iter().map(|&case| &set.cases[case].name));
            call.remark(format!("there is no algorithm for {names}"))?;
        }
        if call.check().is_err() {
            call.send(Response::Shortfall(ErrorKind::Interrupted))?;
        } else if cases.is_empty() {
            call.send(Response::Shortfall(ErrorKind::NotFound))?;
        }
        call.sum_up(format!(
            "{} of {} cases; in {:.2?}",
            cases.len(),
            cases.len() + missing.len(),
            started.elapsed()
        ))
    }
}
