//! `zone distance`, and the cube and zones that it shares with `zone explore`.

use super::options::read_zone;
use super::prelude::*;
use super::puzzle::{self, PuzzleOptions};
use super::zone::{MeasureOptions, read_cube};
use crate::cube::Zone;
use crate::puzzles::Definition;
use crate::request::response::{fields, name_cell};
use crate::zones::ZoneTable;

/// Give a cube's distance in several zones, with its order and a shortest solution in each
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = true))]
pub(crate) struct MeasureDistance {
    #[serde(flatten)]
    given: Distance,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Distance {
    /// The zones, and then the cube: a scramble, a state or attitude letters
    /// [default zones: the presets minsteps-1 to minsteps-3]
    words: Vec<Source>,
    /// Zones, whatever they look like
    zone: Vec<Source>,
    /// The cube, whatever it looks like
    cube: Option<String>,
    /// A uniformly random cube
    #[schemars(extend("x-not-with" = ["cube"]))]
    random: bool,
    #[serde(flatten)]
    measure: MeasureOptions,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DistanceRow {
    zone: String,
    /// Null if the zone's moves cannot solve this cube
    distance: Option<usize>,
    /// Only a cube has one
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<u64>,
    solution: Option<String>,
}

impl Record for DistanceRow {
    fn cells(&self) -> Map<String, Value> {
        let mut cells = fields(self);
        cells["zone"] = name_cell(&self.zone).into();
        cells["distance"] = self.distance.map_or((-1).into(), Value::from);
        cells
    }
}

impl Distance {
    /// The distances of another puzzle, each by a search of its own.
    fn of_puzzle(&self, call: &Call, puzzle: &Definition) -> Result<Vec<DistanceRow>> {
        let mut zones: Vec<&Source> = self.zone.iter().chain(&self.words).collect();
        let is_state =
            |last: &mut &Source| !self.words.is_empty() && puzzle::zone(puzzle, last).is_err();
        let start = match &self.cube {
            _ if self.random => puzzle::random_state(call, puzzle, call.seed()?, 0)?,
            Some(text) => puzzle.state_or_scramble(text)?,
            None => puzzle.state_or_scramble(zones.pop_if(is_state).map_or("", Source::text))?,
        };
        if zones.is_empty() {
            refuse!(Usage, "name a zone, such as all");
        }
        let solver = call.solver(None)?.optimal(true);
        let row = |zone: &Source| {
            let found =
                match puzzle.solve(&start, &puzzle::zone(puzzle, zone)?, solver.puzzle_effort()) {
                    Err(error) if error.kind() == ErrorKind::Impossible => None,
                    found => Some(call.check().and(found)?),
                };
            let (distance, solution) =
                found.map(|own| (own.length, puzzle.write(&own.word))).unzip();
            Ok(DistanceRow { zone: zone.text().into(), distance, order: None, solution })
        };
        zones.into_iter().map(row).collect()
    }

    /// The cube, which is solved if none is given, and the table of each zone.
    pub(super) fn read(&self, call: &Call) -> Result<(State, Vec<ZoneTable>)> {
        let mut zones: Vec<&Source> = self.zone.iter().chain(&self.words).collect();
        let mut text = self.cube.as_deref();
        if let Some(last @ Source::Name(word)) = self.words.last()
            && text.is_none()
            && !(self.random || last.is_file() || Zone::preset(word, Size::THREE).is_some())
        {
            zones.pop();
            text = Some(word);
        }
        let size = match zones.iter().find(|zone| zone.is_file()) {
            Some(file) => Some(read_zone(call, file, call.size)?.size()),
            None => call.size,
        };
        let cube = match self.random {
            true => call.scrambler(size.unwrap_or(Size::THREE))?.state(0),
            false => read_cube(call, text.unwrap_or_default(), size)?.state().clone(),
        };
        let usual = [1, 2, 3].map(|k| Source::Name(format!("minsteps-{k}")));
        match cube.size() {
            _ if !zones.is_empty() => {}
            Size::TWO => zones.push(&usual[1]),
            Size::THREE => zones.extend(&usual),
            size => refuse!(Usage, "name a zone of the {size}"),
        }
        let tables = zones.iter().map(|zone| self.measure.table(call, zone, Some(cube.size())));
        tables.collect::<Result<_>>().map(|tables| (cube, tables))
    }
}

/// A line on a cube as a whole: its letters, its order, and the sum and the greatest of its distances.
pub(super) fn overview(cube: &State, distances: &[Option<usize>]) -> Result<String> {
    let order = Zone::parse("all", cube.size())?.order(cube)?;
    let letters = cube.attitudes().map(|letters| format!("{letters}: ")).unwrap_or_default();
    let sum: usize = distances.iter().flatten().sum();
    Ok(match distances.iter().flatten().max().filter(|_| distances.len() > 1) {
        Some(most) => format!("{letters}order {order}; distances: greatest {most}, sum {sum}"),
        None => format!("{letters}order {order}"),
    })
}

impl Job for MeasureDistance {
    type Answer = DistanceRow;

    fn run(&self, call: &Call, out: Out<DistanceRow>) -> Result<()> {
        if let Some(puzzle) = self.puzzle.read(call, self.given.measure.moves.as_deref())? {
            return out.rows(self.given.of_puzzle(call, &puzzle)?);
        }
        let (cube, tables) = self.given.read(call)?;
        let row = |table: &ZoneTable| {
            let solution = table.solve(&cube)?;
            Ok(DistanceRow {
                zone: table.zone().name().into(),
                distance: solution.as_ref().map(|moves| moves.length(table.metric())),
                order: Some(table.zone().order(&cube)?),
                solution: solution.map(|moves| call.written(&moves)),
            })
        };
        let rows: Vec<DistanceRow> = tables.iter().map(row).collect::<Result<_>>()?;
        let distances = Vec::from_iter(rows.iter().map(|row| row.distance));
        out.rows(rows)?;
        let mut summary = overview(&cube, &distances)?;
        if distances.contains(&None) {
            summary += "\n-1: the zone does not apply, since its moves cannot solve this cube";
        }
        call.sum_up(summary)
    }
}
