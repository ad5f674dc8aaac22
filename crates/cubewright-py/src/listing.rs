//! Cuts the lines of a file into its cubes.

use cubewright::text::{self, Listed};
use cubewright::{Error, ErrorKind};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{exception, warn};

#[pyclass(module = "cubewright._native")]
pub struct Listing(text::Listing);

#[pymethods]
impl Listing {
    #[new]
    fn new() -> Self {
        Self(text::Listing::new())
    }

    /// Takes a line, or `None` at the end. Gives the line and the text or exception of each new cube.
    fn push<'py>(
        &mut self,
        py: Python<'py>,
        line: Option<&Bound<'py, PyString>>,
    ) -> PyResult<Vec<(u64, Bound<'py, PyAny>)>> {
        let not_text = |_| {
            Error::new(ErrorKind::Notation, "the line is not UTF-8 text: save the file as UTF-8")
        };
        match line {
            Some(line) => {
                self.0.push(line.to_cow().map(|text| text.trim_end().into()).map_err(not_text))
            }
            None => self.0.finish(),
        }
        warn(py, &self.0.take_notices())?;
        let object = |Listed { line, text, .. }| match text {
            Ok(text) => Ok((line, PyString::new(py, &text).into_any())),
            Err(error) => Ok((line, exception(py, &error)?)),
        };
        self.0.take().into_iter().map(object).collect()
    }
}
