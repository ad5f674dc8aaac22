//! A cube or an algorithm in any form that Python may give it, held so that other threads can read it.

use std::sync::Arc;

use cubewright::{Error, ErrorKind, Face, Reader, Result, Size, State, Target};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::alg::Alg;
use crate::cube::Cube;
use crate::errors::{Outcome, usage, warn};
use crate::options::Spelling;
use crate::work;

#[derive(Clone)]
pub enum Given {
    Text(String),
    Moves(Arc<cubewright::Alg>),
    Cube(Arc<cubewright::Cube>),
    /// The number of each sticker's face.
    Stickers(Vec<u8>),
}

impl Given {
    pub fn of(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy().into_owned()));
        } else if let Ok(cube) = value.cast::<Cube>() {
            return Ok(Self::Cube(cube.get().0.clone()));
        } else if let Ok(alg) = value.cast::<Alg>() {
            return Ok(Self::Moves(alg.get().0.clone()));
        }
        let plain = value.py().import("cubewright._given")?.call_method1("plain", (value,))?;
        match plain.cast::<PyBytes>() {
            Ok(stickers) => Ok(Self::Stickers(stickers.as_bytes().to_vec())),
            Err(_) => Self::of(&plain),
        }
    }

    /// About how many steps it takes to read, for a cube of this size.
    pub fn steps(&self, size: Option<Size>) -> usize {
        let moves = match self {
            // A repeat can stand for any number of moves.
            Self::Text(text) if text.contains([')', ']']) => return usize::MAX,
            Self::Text(text) => text.len(),
            Self::Moves(alg) => {
                return (alg.moves().len() + 1).saturating_mul(alg.size().stickers());
            }
            Self::Cube(_) => return 0,
            Self::Stickers(stickers) => return 30 * stickers.len(),
        };
        (moves + 1).saturating_mul(size.unwrap_or(Size::THREE).stickers())
    }

    pub fn cube(&self, spelling: &Spelling) -> Result<Arc<cubewright::Cube>> {
        let cube = match self {
            Self::Text(text) => Arc::new(spelling.reader.cube(text)?),
            Self::Moves(alg) => Arc::new(cubewright::Alg::clone(alg).into()),
            Self::Cube(cube) => cube.clone(),
            Self::Stickers(stickers) => Arc::new(state(stickers)?.into()),
        };
        expect(spelling.size, cube.state().size()).map(|()| cube)
    }

    /// The cube, after warning of any doubts about how it was read.
    pub fn read_cube(self, py: Python<'_>, spelling: &Spelling) -> Outcome<Arc<cubewright::Cube>> {
        let (is_text, spelling) = (matches!(self, Self::Text(_)), spelling.clone());
        let cube = work::run(py, self.steps(spelling.size), move || self.cube(&spelling))?;
        warn(py, if is_text { cube.notices() } else { &[] })?;
        Ok(cube)
    }

    /// The moves, after warning of any doubts about how they were read.
    pub fn read_moves(self, py: Python<'_>, spelling: &Spelling) -> Outcome<Arc<cubewright::Alg>> {
        let (steps, reader) = (self.steps(None), spelling.reader.clone());
        let alg = match self {
            Self::Text(text) => {
                let reading = work::run(py, steps, move || reader.algs(&text))?;
                warn(py, reading.notices())?;
                Arc::new(reading.into_alg()?)
            }
            Self::Moves(alg) => alg,
            _ => return Err(usage("this is a cube, where moves are wanted").into()),
        };
        expect(spelling.size, alg.size())?;
        Ok(alg)
    }

    pub fn target(&self, spelling: &Spelling, start: &cubewright::Cube) -> Result<Target> {
        if let Self::Text(text) = self {
            return spelling.reader.target(text, start);
        }
        let cube = self.cube(&Spelling::default().sized(start.state().size()))?;
        let symbols = cube.symbols();
        match cube.scramble() {
            Some(moves) => Ok(moves.clone().into()),
            None if symbols == start.symbols() || symbols == ["U", "R", "F", "D", "L", "B"] => {
                Ok(cube.state().into())
            }
            // The two cubes were read apart, so their symbols must be matched again.
            None => {
                let words: Vec<&str> =
                    cube.state().stickers().map(|face| symbols[face as usize]).collect();
                Reader::new().target(&words.join(" "), start)
            }
        }
    }
}

fn expect(wanted: Option<Size>, size: Size) -> Result<()> {
    match wanted.filter(|&wanted| wanted != size) {
        Some(wanted) => Err(usage(format!("this is for a {size}, but the cube is a {wanted}"))),
        None => Ok(()),
    }
}

/// The cube whose stickers have these faces, numbered in URFDLB order.
pub fn state(stickers: &[u8]) -> Result<State> {
    let (count, side) = (stickers.len(), (stickers.len() / 6).isqrt());
    let complaint = match stickers.iter().position(|&face| face > 5) {
        _ if count == 0 || count != 6 * side * side => {
            format!("{count} stickers are not 6·N² for any size")
        }
        Some(at) => format!("the sticker at index {at} is not a face, from 0 to 5"),
        None => {
            let faces = stickers.iter().map(|&face| Face::ALL[usize::from(face)]);
            return State::from_stickers(Size::new(side)?, faces);
        }
    };
    Err(Error::new(ErrorKind::State, complaint))
}
