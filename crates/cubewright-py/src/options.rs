//! Reads keyword arguments into the library's builders.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use cubewright::style::{Method, TurnCosts};
use cubewright::text::ColourScheme;
use cubewright::zone::Zone;
use cubewright::{Cache, Error, MoveSet, Notation, Reader, Result, Size, Solver, Target};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::errors::{Outcome, usage, within};
use crate::given::Given;
use crate::work::Runner;

/// An option's text, or a file's name and its text. The Python layer reads the files.
#[derive(Clone, FromPyObject)]
pub enum Text {
    Plain(String),
    File(String, String),
}

impl Text {
    /// What one reader makes of plain text, or the other of a file's.
    pub fn read<T>(
        &self,
        plain: impl FnOnce(&str) -> Result<T>,
        file: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Plain(text) => plain(text),
            Self::File(name, text) => file(text).map_err(within(name)),
        }
    }

    pub fn zone(&self, size: Option<Size>) -> Result<Zone> {
        self.read(
            |text| Zone::parse(text, size.unwrap_or(Size::THREE)),
            |text| Zone::from_toml(text, size),
        )
    }
}

/// The keyword arguments of one call. Each is taken once, and `None` means the default.
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        given.copy().map(Self)
    }

    pub fn object(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        value.iter().try_for_each(|_| self.0.del_item(name))?;
        Ok(value.filter(|value| !value.is_none()))
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> Outcome<Option<T>> {
        self.object(name)?.map(|value| convert(name, &value)).transpose()
    }

    pub fn flag(&self, name: &str) -> Outcome<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, name: &str) -> Outcome<Option<T>> {
        Ok(self.take::<String>(name)?.map(|text| text.parse()).transpose()?)
    }

    /// A number from 1.
    pub fn count(&self, name: &str) -> Outcome<Option<usize>> {
        match self.take(name)? {
            Some(0) => Err(usage(format!("{name} must be at least 1")).into()),
            count => Ok(count),
        }
    }

    pub fn size(&self) -> Outcome<Option<Size>> {
        self.object("size")?.as_ref().map(size).transpose()
    }

    /// Refuses whatever has not been taken, as Python would.
    pub fn finish(self) -> PyResult<()> {
        let Some((name, _)) = self.0.iter().next() else { return Ok(()) };
        Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")))
    }

    /// `size`, `faces`, `notation`, `to` and `scheme`.
    pub fn spelling(&self) -> Outcome<Spelling> {
        let (size, scheme) = (self.size()?, self.parsed("scheme")?.unwrap_or_default());
        let notation =
            |name| Outcome::Ok(self.parsed(name)?.map(|own: Notation| own.with_scheme(scheme)));
        let (from, to) = (notation("notation")?, notation("to")?.unwrap_or_default());
        let reader = Reader::new().faces(self.parsed("faces")?.unwrap_or_default());
        let reader =
            from.into_iter().fold(size.into_iter().fold(reader, Reader::size), Reader::notation);
        Ok(Spelling { reader, size, from: from.unwrap_or_default(), to, scheme })
    }

    /// `metric`, `threads`, `memory`, `cache`, `progress` and `cancel`.
    pub fn runner(&self) -> Outcome<Runner<'py>> {
        let mut solver = self.parsed("metric")?.into_iter().fold(Solver::new(), Solver::metric);
        solver =
            self.take::<PathBuf>("cache")?.map(Cache::at).into_iter().fold(solver, Solver::cache);
        if let Some(memory) = self.object("memory")? {
            solver = solver.memory(match memory.cast::<PyString>() {
                Ok(text) => parse_size::parse_size(text.to_str()?).map_err(|_| {
                    usage("give memory in bytes, or as text such as 512MiB or 2GiB")
                })?,
                Err(_) => convert("memory", &memory)?,
            });
        }
        let threads = self.count("threads")?.map(|threads| threads.min(1024));
        Ok(Runner {
            solver,
            threads,
            progress: self.object("progress")?,
            cancel: self.object("cancel")?,
        })
    }

    /// As [`Self::runner`], with `time` and `max_length`.
    pub fn budget(&self) -> Outcome<Runner<'py>> {
        let mut runner = self.runner()?;
        let time = self.object("time")?.as_ref().map(duration).transpose()?;
        runner.solver = time.into_iter().fold(runner.solver, Solver::time);
        runner.solver =
            self.take("max_length")?.into_iter().fold(runner.solver, Solver::max_length);
        Ok(runner)
    }

    /// As [`Self::budget`], with `optimal`, `share`, `method`, `cross`, `sheet` and `costs`.
    pub fn style(&self, scheme: ColourScheme) -> Outcome<Runner<'py>> {
        let mut runner = self.budget()?;
        let mut solver = runner.solver.optimal(self.flag("optimal")?);
        if let Some((part, parts)) = self.take::<(usize, usize)>("share")? {
            if !(1..=parts).contains(&part) {
                return Err(
                    usage("share is a part, from 1, and the number of parts: (3, 100)").into()
                );
            }
            solver = solver.share(part - 1, parts)?;
        }
        let (cross, sheets) = (self.take::<String>("cross")?, self.take::<Vec<Text>>("sheet")?);
        let (method, costs) = (self.take::<Text>("method")?, self.take::<Text>("costs")?);
        match (method, costs) {
            (Some(_), Some(_)) => return Err(usage("give a method or costs, not both").into()),
            (Some(method), None) => {
                let mut method = method.read(str::parse, Method::from_toml)?.scheme(scheme);
                method = cross.iter().try_fold(method, |method, colour| method.cross(colour))?;
                for sheet in sheets.iter().flatten() {
                    let add = |text: &str| method.clone().sheet(text);
                    method = sheet.read(add, add)?;
                }
                solver = solver.method(method);
            }
            _ if cross.is_some() || sheets.is_some() => {
                return Err(usage("cross and sheet need a method").into());
            }
            (None, Some(costs)) => {
                solver = solver.costs(costs.read(TurnCosts::from_toml, TurnCosts::from_toml)?)
            }
            (None, None) => {}
        }
        runner.solver = solver;
        Ok(runner)
    }

    /// `target`, `zone`, `any_orientation`, `supercube` and `moves`.
    pub fn goal(&self) -> Outcome<Goal> {
        let target = self.object("target")?.as_ref().map(Given::of).transpose()?;
        let (zone, is_supercube) = (self.take("zone")?, self.flag("supercube")?);
        if zone.is_some() && (target.is_some() || is_supercube) {
            return Err(usage("a zone takes no target, and is not a supercube").into());
        }
        let (is_on_any_side, moves) = (self.flag("any_orientation")?, self.take("moves")?);
        Ok(Goal { target, zone, is_on_any_side, is_supercube, moves })
    }
}

/// A value as a type. One that is out of range is a `ValueError`, and one of another type is not.
pub fn convert<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> Outcome<T> {
    match value.extract::<T>().map_err(Into::<PyErr>::into) {
        Ok(value) => Ok(value),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(usage(format!("{name} is out of range: {value}")).into())
        }
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(PyTypeError::new_err(format!("{name} cannot be {value:.60?}")).into())
        }
        Err(error) => Err(usage(format!("in {name}: {}", error.value(value.py()))).into()),
    }
}

pub fn size(value: &Bound<'_, PyAny>) -> Outcome<Size> {
    Ok(Size::new(convert("size", value)?)?)
}

/// Seconds, a `timedelta`, or text such as `10ms`.
fn duration(value: &Bound<'_, PyAny>) -> Outcome<Duration> {
    let time = match (value.cast::<PyString>(), value.extract::<f64>()) {
        (Ok(text), _) => humantime::parse_duration(text.to_str()?).ok(),
        _ if value.is_instance_of::<PyBool>() => None,
        (_, Ok(f64::INFINITY)) => Some(Duration::MAX),
        (_, Ok(seconds)) => Duration::try_from_secs_f64(seconds).ok(),
        _ => Some(convert("time", value)?),
    };
    Ok(time.ok_or_else(|| {
        usage(format!("time cannot be {value:?}: give seconds, or text such as '10ms'"))
    })?)
}

/// How cubes and moves are read and written.
#[derive(Clone, Default)]
pub struct Spelling {
    pub reader: Reader,
    pub size: Option<Size>,
    pub from: Notation,
    pub to: Notation,
    pub scheme: ColourScheme,
}

impl Spelling {
    /// The spelling that some named arguments ask for.
    pub fn of<const N: usize>(
        py: Python<'_>,
        given: [(&str, Option<&Bound<'_, PyAny>>); N],
    ) -> Outcome<Self> {
        let options = PyDict::new(py);
        for (name, value) in given {
            options.set_item(name, value.map(|value| value.as_unbound()))?;
        }
        Options(options).spelling()
    }

    /// The same spelling, for cubes of only this size.
    pub fn sized(self, size: Size) -> Self {
        Self { size: Some(size), reader: self.reader.size(size), ..self }
    }

    /// The solver, held to some moves if any are given.
    pub fn with_moves(&self, solver: Solver, moves: Option<&str>, size: Size) -> Result<Solver> {
        let set = moves.map(|text| MoveSet::parse_as(text, size, self.from)).transpose();
        Ok(set.map_err(within("moves"))?.into_iter().fold(solver, Solver::moves))
    }
}

/// Where a solve or a search ends, and in which moves.
pub struct Goal {
    target: Option<Given>,
    zone: Option<Text>,
    is_on_any_side: bool,
    is_supercube: bool,
    pub moves: Option<String>,
}

impl Goal {
    pub fn target(&self, spelling: &Spelling, cube: &cubewright::Cube) -> Result<Target> {
        let target = match (&self.zone, &self.target) {
            (Some(zone), _) => zone.zone(Some(cube.state().size()))?.into(),
            (_, Some(target)) => target.target(spelling, cube)?,
            (None, None) => Target::solved(),
        };
        let target = if self.is_on_any_side { target.in_any_orientation() } else { target };
        Ok(if self.is_supercube { target.supercube() } else { target })
    }
}

/// The seconds of a `time` option. `None` has no end.
#[pyfunction]
pub fn seconds(time: Option<&Bound<'_, PyAny>>) -> Outcome<f64> {
    Ok(time.map(duration).transpose()?.map_or(f64::INFINITY, |time| time.as_secs_f64()))
}
