//! Zones' tables of distances.

use std::sync::Arc;

use cubewright::zone::{self, Zone};
use cubewright::{Error, Result, State};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::alg::Alg;
use crate::errors::Outcome;
use crate::given::{self, Given};
use crate::options::{Options, Spelling, Text};
use crate::work::Job;

/// How many cubes a thread measures between looks at the cancel switch.
const CHUNK: usize = 1024;

#[pyclass(frozen, module = "cubewright._native")]
pub struct ZoneTable {
    table: Arc<zone::ZoneTable>,
    /// How its cubes are read.
    spelling: Spelling,
}

#[pymethods]
impl ZoneTable {
    #[new]
    fn new(zone: Text, options: &Bound<'_, PyDict>) -> Outcome<Self> {
        let (py, options) = (options.py(), Options::new(options)?);
        let (spelling, runner, moves) =
            (options.spelling()?, options.runner()?, options.take::<String>("moves")?);
        options.finish()?;
        runner.run(py, move |job| {
            let zone = zone.zone(spelling.size)?;
            let solver = spelling.with_moves(job.solver.clone(), moves.as_deref(), zone.size())?;
            let spelling = spelling.sized(zone.size());
            Ok(Self { table: Arc::new(solver.zone_table(&zone)?), spelling })
        })
    }

    /// Its name, size, metric, moves and counts.
    fn facts(&self) -> (&str, usize, &str, String, &[u64]) {
        let (table, zone) = (&self.table, self.table.zone());
        (
            zone.name(),
            zone.size().get(),
            table.metric().name(),
            table.moves().to_string(),
            table.counts(),
        )
    }

    fn solve(&self, cube: &Bound<'_, PyAny>) -> Outcome<Option<Alg>> {
        let cube = Given::of(cube)?.read_cube(cube.py(), &self.spelling)?;
        Ok(self.table.solve(cube.state())?.map(Alg::from))
    }

    fn neighbours(&self, cube: &Bound<'_, PyAny>) -> Outcome<Vec<(String, Option<usize>)>> {
        let cube = Given::of(cube)?.read_cube(cube.py(), &self.spelling)?;
        let named = |(turn, distance)| {
            Ok((cubewright::Alg::new(cube.state().size(), [turn])?.to_string(), distance))
        };
        self.table.neighbours(cube.state())?.into_iter().map(named).collect()
    }

    /// For the stickers of each cube, its distance or -1, as native 16-bit numbers.
    fn distances<'py>(
        &self,
        stickers: &[u8],
        options: &Bound<'py, PyDict>,
    ) -> Outcome<Bound<'py, PyByteArray>> {
        let (py, options) = (options.py(), Options::new(options)?);
        let (runner, table, stickers) = (options.runner()?, self.table.clone(), stickers.to_vec());
        options.finish()?;
        let distances = runner.run(py, move |job| {
            let cubes: Vec<&[u8]> = stickers.chunks(table.zone().size().stickers()).collect();
            let one = |index: usize| -> Result<[u8; 2]> {
                let named =
                    |error: Error| Error::new(error.kind(), format!("cube {index}: {error}"));
                let state: State = given::state(cubes[index]).map_err(named)?;
                Ok(table.distance(&state)?.map_or(-1, |distance| distance as i16).to_ne_bytes())
            };
            let chunk = |k: usize| {
                job.check()?;
                (k * CHUNK..cubes.len().min((k + 1) * CHUNK)).map(one).collect::<Result<Vec<_>>>()
            };
            Job::map(job.threads, cubes.len().div_ceil(CHUNK), chunk)
                .into_iter()
                .collect::<Result<Vec<_>>>()
        })?;
        Ok(PyByteArray::new(py, distances.concat().as_flattened()))
    }
}

#[pyfunction]
pub fn zones() -> Vec<(&'static str, &'static str)> {
    Zone::presets().collect()
}
