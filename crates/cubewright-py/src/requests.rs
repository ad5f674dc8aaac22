//! Runs any of the library's requests. The Python layer makes its keys of keyword arguments.

use std::sync::Arc;
use std::time::Instant;

use cubewright::request::{Answer, Context, Entries, Given, Request, Response, Route};
use cubewright::zone::ZoneTable;
use cubewright::{Error, ErrorKind, Solution};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::alg::Alg;
use crate::errors::{Outcome, exception, interrupted, spelled, usage, warn};
use crate::given;
use crate::work::Runner;

/// All that a job gave.
#[pyclass(frozen, get_all, module = "cubewright._native")]
pub struct Results {
    /// The moves, if there are any, and the JSON of each answer; or the exception in its place.
    answers: Vec<Py<PyAny>>,
    files: Vec<Vec<u8>>,
    /// The JSON of its totals.
    summary: Option<String>,
    /// A zone's table.
    table: Option<Py<crate::zone::Distances>>,
    /// The exception that ended it.
    error: Option<Py<PyAny>>,
}

/// Many cubes, and when to stop before their end.
#[derive(FromPyObject)]
pub struct Batch<'py>(
    Vec<Bound<'py, PyAny>>,
    /// Whether it goes on after a failure.
    bool,
    /// How many of the threads search, if not all. They all build tables.
    Option<usize>,
    /// The seconds after which no more cubes are begun.
    f64,
);

fn read(route: &str, keys: &str, objects: &Bound<'_, PyDict>) -> Outcome<Request> {
    let route = Route::named(route).ok_or_else(|| usage(format!("there is no job {route}")))?;
    let keys = serde_json::from_str(keys).map_err(|_| usage("an option is not valid text"))?;
    let mut request = match route.request(keys) {
        // This is serde's wording.
        Err(error) if error.to_string().contains("`, invalid type: ") => {
            return Err(PyTypeError::new_err(spelled(&error.to_string())).into());
        }
        request => request?,
    };
    for key in ["cube", "target", "then"] {
        if let Some(object) = objects.get_item(key)? {
            request = request.with(key, given::of(&object)?);
        }
    }
    Ok(request)
}

/// Runs a request. `objects` holds its cubes and moves, and the options of the [`Runner`].
#[pyfunction]
pub fn run(
    route: &str,
    keys: &str,
    objects: &Bound<'_, PyDict>,
    batch: Option<Batch<'_>>,
) -> Outcome<Results> {
    let (py, request, runner) = (objects.py(), read(route, keys, objects)?, Runner::of(objects)?);
    let (cubes, goes_on, searchers, seconds) = match batch {
        Some(Batch(cubes, goes_on, searchers, seconds)) => {
            let cubes: Vec<Given> = cubes.iter().map(given::of).collect::<PyResult<_>>()?;
            (Some(cubes), goes_on, searchers, seconds)
        }
        None => (None, false, None, f64::INFINITY),
    };
    let (responses, ended) = runner.run(py, move |job| {
        let (total, started) = (cubes.as_ref().map_or(1, Vec::len), Instant::now());
        let group = |cubes: Vec<Given>| Ok(cubes.into_iter().map(|own| (None, Ok(own))).collect());
        let entries = cubes.map(|cubes| Box::new([group(cubes)].into_iter()) as Entries);
        let solver = job.solver.clone().threads_per_cube(searchers.unwrap_or(usize::MAX));
        let (mut responses, mut done, mut has_enough) = (Vec::new(), 0, false);
        let ended = request.run(&Context::new(solver), entries, |response| {
            let has_failed = matches!(response, Response::Failure(..));
            if has_failed || matches!(response, Response::Answer(_)) {
                done += 1;
                has_enough = (has_failed && !goes_on) || started.elapsed().as_secs_f64() > seconds;
                job.count(done, total);
            }
            if let Response::Shortfall(ErrorKind::Interrupted) = response {
                let left = if goes_on { total.saturating_sub(done) } else { 1 };
                responses.extend((0..left).map(|_| Response::Failure(None, interrupted())));
            }
            responses.push(response);
            if has_enough { Err(interrupted()) } else { Ok(()) }
        });
        Ok((responses, ended.err().filter(|_| !has_enough)))
    })?;
    Ok(Results::of(py, responses, ended)?)
}

impl Results {
    fn of(py: Python<'_>, responses: Vec<Response>, error: Option<Error>) -> PyResult<Self> {
        let error = error.map(|error| exception(py, &error).map(Bound::unbind)).transpose()?;
        let (answers, files) = Default::default();
        let mut all = Self { answers, files, summary: None, table: None, error };
        let moves = |answer: &Answer| {
            answer.value::<Solution>().map(Solution::alg).or(answer.value()).cloned().map(Alg::from)
        };
        for response in responses {
            match response {
                Response::Answer(answer) => {
                    let pair = (moves(&answer), answer.to_json());
                    all.answers.push(pair.into_pyobject(py)?.into_any().unbind());
                }
                Response::Failure(_, error) | Response::Skipped(error) => {
                    all.answers.push(exception(py, &error)?.unbind())
                }
                Response::File(_, bytes) => all.files.push(bytes),
                Response::Note(text) => warn(py, &[text])?,
                Response::Summary(summary) => {
                    let table = summary.value::<Option<Arc<ZoneTable>>>().cloned().flatten();
                    all.table =
                        table.map(|own| Py::new(py, crate::zone::Distances(own))).transpose()?;
                    all.summary = Some(summary.to_json());
                }
                _ => {}
            }
        }
        Ok(all)
    }
}
