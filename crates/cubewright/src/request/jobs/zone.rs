//! `zone`: tables of exact distances, and what can be read from them.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::options::read_zone;
use super::prelude::*;
use super::puzzle::{self, PuzzleOptions};
use crate::cube::Zone;
use crate::notation::Cube;
use crate::puzzles::Census;
use crate::render::BarChart;
use crate::zones::{ZoneEntry, ZoneTable};

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct MeasureOptions {
    /// Measure distances in these moves and their multiples [default: the zone's, else all]
    pub moves: Option<String>,
    /// Ask only this of the listed pieces
    #[schemars(extend("enum" = ["position", "orientation"]))]
    only: Option<String>,
}

impl MeasureOptions {
    pub fn table(&self, call: &Call, source: &Source, size: Option<Size>) -> Result<ZoneTable> {
        let zone = match (&self.only, source) {
            (None, _) => read_zone(call, source, size)?,
            (Some(only), Source::Name(text)) if !source.is_file() => {
                read_zone(call, &Source::Name(format!("{only}({text})")), size)?
            }
            _ => refuse!(Usage, "`only` is for a list of pieces, not a file"),
        };
        call.with_moves(call.solver(None)?, self.moves.as_deref(), zone.size())?.zone_table(&zone)
    }
}

/// Reads a scramble, a state, or attitude letters, which come first if the text could be either.
pub(super) fn read_cube(call: &Call, text: &str, size: Option<Size>) -> Result<Cube> {
    let reader = call.reader().with(size, |reader, size| reader.size(size));
    let is_lettered =
        matches!(text.len(), 7 | 8 | 20) && text.bytes().all(|byte| byte.is_ascii_lowercase());
    match is_lettered.then(|| State::from_attitudes(text)) {
        Some(Ok(state)) if size.is_none_or(|size| size == state.size()) => Ok(state.into()),
        Some(Err(error)) => reader.scramble(text).map_err(|_| error),
        _ => reader.cube(text),
    }
}

/// List every state with its address, its distance and a shortest sequence
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = true))]
pub(crate) struct ExportZone {
    /// The zone: a preset, a list of pieces, or a .toml file
    #[schemars(extend("type" = ["string", "array", "object"], "x-words" = true))]
    zone: Option<Source>,
    #[serde(flatten)]
    measure: MeasureOptions,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ExportRow {
    address: u128,
    found: u64,
    distance: usize,
    attitudes: Option<String>,
    sequence: String,
}

prints_as!(ExportRow, |own| format_args!(
    "{}\t{}\t{}\t{}\t{}",
    own.address,
    own.found,
    own.distance,
    own.attitudes.as_deref().unwrap_or_default(),
    own.sequence
));

impl ExportZone {
    fn table(&self, call: &Call) -> Result<ZoneTable> {
        let Some(zone) = &self.zone else { refuse!(Usage, "give a zone") };
        self.measure.table(call, zone, call.size)
    }
}

impl Job for ExportZone {
    type Answer = ExportRow;

    fn run(&self, call: &Call, out: Out<ExportRow>) -> Result<()> {
        let answer = |ZoneEntry { address, found, distance, attitudes, moves, .. }| {
            if found == 1 {
                let heading = "address\tfound\tdistance\tattitudes\tsequence";
                call.send(Response::Heading(heading.into()))?;
            }
            let sequence = call.written(&moves);
            out.answer(ExportRow { address, found, distance, attitudes, sequence })?;
            call.check()
        };
        let mut answered = Ok(());
        self.table(call)?.export(|entry| {
            answered = answer(entry);
            if answered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        answered.and(call.check())
    }
}

/// Count a zone's states at each distance
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = true))]
pub(crate) struct Count {
    #[serde(flatten)]
    zone: ExportZone,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// Give a chart instead
    #[schemars(extend("enum" = ["svg"]))]
    format: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CountRow {
    distance: u64,
    states: u64,
}

impl Record for CountRow {}

impl Job for Count {
    type Answer = CountRow;

    fn run(&self, call: &Call, out: Out<CountRow>) -> Result<()> {
        let (started, ExportZone { zone, measure }) = (Stopwatch::start(), &self.zone);
        let (census, table) = match self.puzzle.read(call, measure.moves.as_deref())? {
            Some(puzzle) => {
                let Some(zone) = zone else { refuse!(Usage, "give a zone, such as all") };
                let (goal, resources) =
                    (puzzle::zone(&puzzle, zone)?, &call.context.solver.resources);
                (Census::take(&puzzle, &goal, call.metric, resources)?, None)
            }
            None => {
                let table = Arc::new(self.zone.table(call)?);
                let (counts, entries) = (table.counts().to_vec(), table.entries());
                let (metric, bytes) = (table.metric(), table.bytes());
                (Census { counts, metric, entries, bytes }, Some(table))
            }
        };
        let (Census { counts, metric, entries, bytes }, time) = (census, started.elapsed());
        let (zone, size, moves) = match &table {
            Some(own) => (own.zone().name(), Some(own.zone().size()), own.moves().to_string()),
            None => (
                zone.as_ref().map_or("", Source::text),
                None,
                measure.moves.clone().unwrap_or("every move".into()),
            ),
        };
        let (states, farthest) = (counts.iter().sum::<u64>(), counts.len() - 1);
        let rows = || (0u64..).zip(counts.iter().copied());
        let mean = rows().map(|(k, count)| (k * count) as f64).sum::<f64>() / states as f64;
        let title = format!("{zone}: states by distance in {metric}, with {moves}");
        let (chart, mut text) = (BarChart::new(title).bars(rows()), String::new());
        if self.format.is_some() {
            call.file("svg", chart.to_svg())?;
        } else {
            out.rows(rows().map(|(distance, states)| CountRow { distance, states }))?;
            text = format!("{}\n", chart.to_text(72).trim_end());
        }
        text += &format!(
            "{states} states, mean {mean:.3}, farthest {farthest}; \
             {entries} addresses in {bytes} bytes; in {time:.2?}"
        );
        let facts = json!({
            "zone": zone, "size": size, "moves": moves, "metric": metric, "states": states,
            "mean": mean, "counts": counts, "addresses": entries, "bytes": bytes,
            "seconds": time.as_secs_f64(),
        });
        call.sum_up_with(text, facts, table)
    }
}

/// Write a 2x2x2 or a 3x3x3 in attitude letters, or such letters as a state
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Attitudes {
    /// A scramble, a state or attitude letters
    cube: Option<Words>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct AttitudesRow {
    attitudes: String,
    state: String,
}

impl Record for AttitudesRow {}

impl Job for Attitudes {
    type Answer = AttitudesRow;

    fn run(&self, call: &Call, out: Out<AttitudesRow>) -> Result<()> {
        let Some(Words(text)) = &self.cube else { refuse!(Usage, "give a cube") };
        let cube = read_cube(call, text, call.size)?;
        let Some(attitudes) = cube.state().attitudes() else {
            refuse!(Usage, "only sizes 2 and 3 have attitude letters");
        };
        out.rows([AttitudesRow { attitudes, state: cube.state().to_string() }])
    }
}

/// Give a 2x2x2's quarter-turn distance from the compact model
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct AskModel {
    /// A scramble, a state or attitude letters
    cube: Option<Words>,
    /// Compare the model with the full table on all 3,674,160 states
    #[schemars(extend("x-not-with" = ["cube"]))]
    check: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum ModelAnswer {
    Distance { distance: usize, bytes: u64 },
    Check { states: u64, bytes: u64, seconds: f64 },
}

prints_as!(ModelAnswer, |own| match own {
    ModelAnswer::Distance { distance, .. } => distance.to_string(),
    ModelAnswer::Check { states, bytes, seconds } =>
        format!("exact on all {states} states, from {bytes} bytes; checked in {seconds:.2}s"),
});

impl Job for AskModel {
    type Answer = ModelAnswer;

    fn run(&self, call: &Call, out: Out<ModelAnswer>) -> Result<()> {
        let cube = match &self.cube {
            Some(Words(text)) => Some(read_cube(call, text, call.size.or(Some(Size::TWO)))?),
            None if self.check => None,
            None => refuse!(Usage, "give a cube, or `check`"),
        };
        let solver = call.solver(None)?;
        let (model, started) = (solver.pocket_model()?, Stopwatch::start());
        let bytes = model.bytes();
        out.answer(match cube {
            Some(cube) => ModelAnswer::Distance { distance: model.distance(cube.state())?, bytes },
            None => {
                let states = solver.check_pocket_model()?;
                ModelAnswer::Check { states, bytes, seconds: started.elapsed().as_secs_f64() }
            }
        })
    }
}

/// List the presets
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = true))]
pub(crate) struct ListPresets {
    #[serde(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PresetRow {
    zone: String,
    about: &'static str,
    /// With `size`: whether that cube has the pieces, and their table fits in the memory allowed
    #[serde(skip_serializing_if = "Option::is_none")]
    fits: Option<bool>,
}

impl Record for PresetRow {}

impl Job for ListPresets {
    type Answer = PresetRow;

    fn run(&self, call: &Call, out: Out<PresetRow>) -> Result<()> {
        if let Some(puzzle) = self.puzzle.read(call, None)? {
            let kinds = puzzle.kinds().map(|zone| (zone, "those pieces alone"));
            let all = [("all".into(), "the whole puzzle")].into_iter().chain(kinds);
            return out.rows(all.map(|(zone, about)| PresetRow { zone, about, fits: None }));
        }
        let solver = call.solver(None)?;
        let rows = Zone::presets().map(|(zone, about)| {
            let fits = |size| solver.zone_table_fits(&Zone::parse(zone, size)?);
            let fits = call.size.map(|size| fits(size).unwrap_or(false));
            call.check().map(|()| PresetRow { zone: zone.into(), about, fits })
        });
        out.rows(rows.collect::<Result<Vec<_>>>()?)
    }
}
