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
//! [`Scrambler`] makes random cubes. [`Cycler`] finds an algorithm for any [`Permutation`], and
//! [`Finder`] sweeps [`Template`]s for a [`Goal`].
//!
//! The solver also [proves](Solver::optimal) a solution shortest, follows a human [`Method`],
//! [lists](Solver::search) the algorithms to a target in any [`MoveSet`], and builds the
//! [`ZoneTable`] of a [`Zone`].
//!
//! [`Picture`] and [`Pattern`] are things to show on a cube, and [`Net`] prints one. The cargo
//! feature `images` adds `Drawing`, for SVG, PNG and GIF, and `Painter`, for images, text and
//! mosaics; `pdf` adds a mosaic's printable plan.
//!
//! Tables are built on first use and kept in a [`Cache`]. Every solution is checked by replay.

mod cube;
mod cycles;
mod engines;
mod error;
mod methods;
mod notation;
mod picture;
mod render;
mod resources;
mod search;
mod simd;
mod solve;
mod tables;
mod work;
mod zones;

pub use cube::*;
pub use cycles::{Catalogue, Cycler, Entry};
pub use error::{Error, ErrorKind, Result};
pub use notation::*;
pub use picture::*;
pub use render::*;
pub use search::*;
pub use solve::*;
pub use tables::{Cache, TableFile};
pub use work::{Cancel, Progress};
pub use zones::*;
