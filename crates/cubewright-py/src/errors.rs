//! Turns the library's errors and notices into Python's exceptions and warnings.

use cubewright::faults::Diagnosis;
use cubewright::{Error, ErrorKind};
use pyo3::prelude::*;

/// What a call raises. The library's errors can be made without Python.
pub enum Raised {
    Library(Error),
    Python(PyErr),
}

pub type Outcome<T> = Result<T, Raised>;

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        match raised {
            Raised::Python(error) => error,
            Raised::Library(error) => Python::attach(|py| {
                exception(py, &error).map_or_else(|other| other, Self::from_value)
            }),
        }
    }
}

/// The instance of `cubewright.Error` for an error.
pub fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let (record, report) = (serde_json::json!(error), error.diagnosis().map(Diagnosis::report));
    py.import("cubewright._errors")?.call_method1("from_json", (record.to_string(), report))
}

/// Warns of each doubt about how some text was read.
pub fn warn(py: Python<'_>, notices: &[String]) -> PyResult<()> {
    let one = |notice| py.import("cubewright._errors")?.call_method1("warn", (notice,)).map(drop);
    notices.iter().try_for_each(one)
}

pub fn usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

/// Names the option or the file that an error is in.
pub fn within(place: &str) -> impl FnOnce(Error) -> Error {
    move |error| Error::new(error.kind(), format!("in {place}: {error}"))
}
