//! Solving, searching, scrambling and cycling.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use cubewright::orbits::Namer;
use cubewright::{Error, Notation, Result, Size, Solution, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::alg::Alg;
use crate::cube::scrambler;
use crate::errors::{Outcome, exception, warn};
use crate::given::Given;
use crate::options::{Goal, Options, Spelling};
use crate::work::Job;

/// A solution's moves, and its JSON as the command prints it.
pub type Answer = (Alg, String);

/// The answer for a solution, with any more fields that are not null.
pub fn answer(solution: &Solution, notation: Notation, more: &[(&str, Value)]) -> Answer {
    let mut record = json!(solution.written(notation));
    for (name, value) in more.iter().filter(|field| !field.1.is_null()) {
        record[name] = value.clone();
    }
    (solution.alg().clone().into(), record.to_string())
}

/// What is asked of each cube of a batch.
struct Request {
    spelling: Spelling,
    goal: Goal,
    explain: bool,
    link: bool,
}

impl Request {
    fn solve(&self, solver: Solver, cube: &cubewright::Cube) -> Result<Answer> {
        let target = self.goal.target(&self.spelling, cube)?;
        let solver =
            self.spelling.with_moves(solver, self.goal.moves.as_deref(), cube.state().size())?;
        let (solution, notation) = (solver.solve_to(cube, &target)?, cube.adapt(self.spelling.to));
        let explanation = self.explain.then(|| solution.explained(notation));
        let link = self.link.then(|| solver.link(cube, &solution)).transpose()?;
        let link = link.map(|link| link.to_string());
        Ok(answer(
            &solution,
            notation,
            &[("explanation", json!(explanation)), ("link", json!(link))],
        ))
    }
}

/// An answer or an exception for each cube, or unless `goes_on`, for each up to the first failure.
///
/// `searchers` is how many of the threads search, if not all. They all build tables. After
/// `seconds`, no more cubes are begun.
#[pyfunction]
pub fn solve_all<'py>(
    cubes: Vec<Bound<'py, PyAny>>,
    options: &Bound<'py, PyDict>,
    goes_on: bool,
    searchers: Option<usize>,
    seconds: f64,
) -> Outcome<Vec<Bound<'py, PyAny>>> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (spelling, goal) = (options.spelling()?, options.goal()?);
    let (runner, explain, link) =
        (options.style(spelling.scheme)?, options.flag("explain")?, options.flag("link")?);
    options.finish()?;
    let request = Request { spelling, goal, explain, link };
    let cubes = cubes.iter().map(Given::of).collect::<PyResult<Vec<_>>>()?;

    let results = runner.run(py, move |job| {
        let (threads, count) = (searchers.unwrap_or(job.threads), cubes.len());
        let solver = job.solver.clone().threads_per_cube(threads / count.max(1));
        let (done, last, started) =
            (AtomicUsize::new(0), AtomicUsize::new(usize::MAX), Instant::now());
        let one = |index: usize| {
            let mut notices = Vec::new();
            let result =
                job.check().and_then(|()| cubes[index].cube(&request.spelling)).and_then(|cube| {
                    if let Given::Text(_) = cubes[index] {
                        notices = cube.notices().to_vec();
                    }
                    request.solve(solver.clone(), &cube)
                });
            if (result.is_err() && !goes_on) || started.elapsed().as_secs_f64() > seconds {
                last.fetch_min(index, Relaxed);
            }
            if count > 1 {
                job.count(done.fetch_add(1, Relaxed) + 1, count);
            }
            (result, notices)
        };
        let all =
            Job::map(threads, count, |index| (index < last.load(Relaxed)).then(|| one(index)));
        Ok(Vec::from_iter(all.into_iter().take(last.into_inner().saturating_add(1)).flatten()))
    })?;
    let object = |(result, notices): (Result<Answer>, Vec<String>)| {
        warn(py, &notices)?;
        match result {
            Ok(answer) => Ok(answer.into_pyobject(py)?.into_any()),
            Err(error) => Ok(exception(py, &error)?),
        }
    };
    results.into_iter().map(object).collect()
}

/// The algorithms that a search finds, and the exception that cut it short, if one did.
#[pyfunction]
pub fn search<'py>(
    cube: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Outcome<(Vec<Answer>, Option<Bound<'py, PyAny>>)> {
    let py = options.py();
    let max_length = Options::new(options)?.take::<usize>("max_length")?;
    let options = Options::new(options)?;
    let (spelling, goal, runner) = (options.spelling()?, options.goal()?, options.budget()?);
    let (goes_on, limit) = (options.flag("all")?, options.count("limit")?);
    options.finish()?;
    let longest = max_length.or(limit.map(|_| usize::MAX)).filter(|_| goes_on);
    let cube = Given::of(cube)?.read_cube(py, &spelling)?;
    let (found, error): (_, Option<Error>) = runner.run(py, move |job| {
        let (target, notation) = (goal.target(&spelling, &cube)?, cube.adapt(spelling.to));
        let solver =
            spelling.with_moves(job.solver.clone(), goal.moves.as_deref(), cube.state().size())?;
        let mut found = Vec::new();
        let visit = |solution| {
            found.push(answer(&solution, notation, &[]));
            if Some(found.len()) == limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let ended = match longest {
            Some(length) => solver.search_within(&cube, &target, length, visit),
            None => solver.search(&cube, &target, visit),
        };
        Ok((found, ended.err()))
    })?;
    Ok((found, error.map(|error| exception(py, &error)).transpose()?))
}

#[pyfunction]
pub fn prepare(options: &Bound<'_, PyDict>) -> Outcome<()> {
    let (py, options) = (options.py(), Options::new(options)?);
    let spelling = options.spelling()?;
    let (runner, size) = (options.style(spelling.scheme)?, spelling.size.unwrap_or(Size::THREE));
    options.finish()?;
    runner.run(py, move |job| job.solver.prepare(size))
}

#[pyfunction]
pub fn scramble(options: &Bound<'_, PyDict>) -> Outcome<Alg> {
    let (py, options) = (options.py(), Options::new(options)?);
    let cubes =
        scrambler(options.size()?.unwrap_or(Size::THREE), options.object("seed")?.as_ref())?;
    let (index, runner) = (options.take("index")?.unwrap_or(0), options.runner()?);
    options.finish()?;
    // One thread, so that a seed always gives the same moves.
    runner.run(py, move |job| {
        Ok(cubes.scramble(index, &job.solver.clone().threads_per_cube(1))?.into())
    })
}

#[pyfunction]
pub fn cycle(cycles: String, options: &Bound<'_, PyDict>) -> Outcome<Answer> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (spelling, runner, by_colour) =
        (options.spelling()?, options.budget()?, options.flag("by_colour")?);
    let mut namer = Namer::new(spelling.size.unwrap_or(Size::THREE));
    if let Some(orbit) = options.object("orbit")? {
        namer = namer.within(namer.orbit(&orbit.str()?.to_cow()?)?);
    }
    namer = options.parsed("names")?.into_iter().fold(namer, Namer::naming);
    options.finish()?;
    runner.run(py, move |job| {
        let goal = namer.permutation(&cycles)?;
        let found =
            if by_colour { job.solver.cycle_by_colour(&goal) } else { job.solver.cycle(&goal) };
        Ok(answer(&found?, spelling.to, &[]))
    })
}
