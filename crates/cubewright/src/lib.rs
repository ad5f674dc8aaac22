//! Solves N×N×N cubes of any size, quickly and in few moves.
//!
//! ```
//! let solution = cubewright::solve("R U2 F' L D")?;
//! assert_eq!(solution.to_string(), "D' L' F U2 R'");
//! # Ok::<(), cubewright::Error>(())
//! ```
//!
//! [`Reader`] turns text into a [`Cube`], and a [`Solver`] holds the options: the metric, a time
//! to keep shortening, threads and memory. [`State`], [`Supercube`] and [`Alg`] simulate, and
//! [`Scrambler`] makes random cubes.
//!
//! Tables are built on first use and kept in a [`Cache`]. Every solution is checked by replay.

mod cube;
mod cycles;
mod engines;
mod error;
mod notation;
mod search;
mod simd;
mod solve;
mod tables;
mod work;

pub use cube::{
    Alg, Axis, Face, Metric, Move, Orbit, OrbitKind, Puzzle, Size, State, Supercube, Symmetry,
    Target,
};
pub use cube::{Facelet, Permutation, PieceCycle, Shape};
pub use cycles::{Catalogue, Cycler, Entry};
pub use error::{Error, ErrorKind, Result};
pub use notation::{ColourScheme, Commutator, Namer, Naming, Notation, Template};
pub use notation::{Cube, FaceOrder, Reader};
pub use search::{Domain, Finder, Findings, Goal, Mask};
pub use solve::{Scrambler, Solution, Solver, solve};
pub use tables::{Cache, TableFile};
pub use work::{Cancel, Progress};
