//! Solves cubes of any size, and other twisty puzzles, quickly and in few moves.
//!
//! ```
//! let solution = cubewright::solve("R U2 F' L D")?;
//! assert_eq!(solution.to_string(), "D' L' F U2 R'");
//! # Ok::<(), cubewright::Error>(())
//! ```
//!
//! A [`Reader`] turns text into a [`Cube`], and a [`Solver`] holds the options of every search:
//! the metric, a time to keep shortening, threads and memory.
//!
//! ```
//! use cubewright::{Metric, Reader, Size, Solver};
//!
//! let reader = Reader::new().size(Size::TWO);
//! let cube = reader.cube("R U2 F'")?;
//! let target = reader.target("R", &cube)?;
//! let solution = Solver::new().metric(Metric::Qtm).solve_to(&cube, &target)?;
//! assert_eq!((solution.length(), solution.is_optimal()), (3, true));
//! # Ok::<(), cubewright::Error>(())
//! ```
//!
//! [`State`], [`Supercube`] and [`Alg`] simulate, and [`Scrambler`] makes random cubes. The solver
//! also [proves](Solver::optimal) a solution shortest, and [lists](Solver::search) the algorithms
//! to a target in any [`MoveSet`]. The modules hold what its other jobs need.
//!
//! Tables are built on first use and kept in a [`Cache`]. Every solution is checked by replay.
//!
//! # Cargo features
//!
//! `images` adds drawings as SVG, PNG and GIF, and pictures and mosaics from images and text.
//! `pdf` adds a mosaic's printable plan. `requests` adds both, and the module `request`: every job
//! in JSON, for front ends. `gpu` lets a [proof](Solver::optimal) run on a [`Device`] with Vulkan, Metal
//! or DirectX 12. `learn` adds the request of that name, and solving with its models.
//!
//! The schemas of requests are part of the API. That some types implement schemars' `JsonSchema` is not.

mod budget;
mod cube;
mod cycles;
mod device;
mod engines;
mod error;
#[cfg_attr(not(feature = "requests"), expect(dead_code))]
mod hands;
#[cfg(feature = "learn")]
mod learning;
mod methods;
mod notation;
mod picture;
mod platform;
#[cfg(feature = "requests")]
mod puzzles;
mod render;
#[cfg(feature = "requests")]
pub mod request;
mod resources;
mod robots;
#[cfg(feature = "requests")]
mod scan;
mod search;
mod solve;
mod sorting;
mod tables;
mod targets;
mod templates;
mod work;
#[cfg(feature = "requests")]
mod workbench;
mod zones;

pub use cube::{
    Alg, Axis, Face, Metric, Move, MoveSet, Puzzle, Size, State, Supercube, Symmetry, Target,
};
pub use device::Device;
pub use error::{Error, ErrorKind, Result};
pub use notation::{Cube, Notation, Reader};
pub use solve::{Scrambler, Solution, Solver, solve};
pub use tables::{Cache, TableFile};
pub use work::{Cancel, Progress};

/// Why a cube is impossible, and what would mend it: see [`Error::diagnosis`].
pub mod faults {
    pub use crate::cube::{Diagnosis, Fault, FaultKind, Repair};
}

/// Colour schemes, face orders, links and files of cubes, for a [`Reader`] and a [`Notation`].
pub mod text {
    #[cfg(feature = "requests")]
    pub use crate::notation::Decoder;
    pub use crate::notation::{ColourScheme, FaceOrder, Link, Listed, Listing, Reading};
}

/// Solving as a person would, or at the least cost to a robot, and statistics of lengths: see
/// [`Solver::method`], [`Solver::robot`], [`Solver::costs`] and [`Solver::stats`].
pub mod style {
    pub use crate::methods::{Method, Stage};
    pub use crate::robots::{Action, Robot, Step, TurnCosts};
    pub use crate::solve::{Stats, Tally};
}

/// The names of stickers, the effects of algorithms, and algorithms for any effect: see
/// [`Solver::cycle`] and [`Solver::catalogue`].
pub mod orbits {
    pub use crate::cube::{Facelet, Orbit, OrbitKind, Permutation, PieceCycle, Shape};
    pub use crate::cycles::{Catalogue, Entry};
    pub use crate::notation::{Commutator, Namer, Naming};
}

/// The search for algorithms of a given form: see [`Solver::find`].
pub mod finder {
    pub use crate::notation::Template;
    pub use crate::templates::{Domain, Finder, Findings, Goal, Mask};
}

/// Exact distances for any set of pieces: see [`Solver::zone_table`].
pub mod zone {
    pub use crate::cube::Zone;
    pub use crate::zones::{PocketModel, ZoneEntry, ZoneTable};
}

/// Pictures of cubes, and charts.
pub mod draw {
    pub use crate::render::{BarChart, Net, Palette, Texture};
    #[cfg(feature = "images")]
    pub use crate::render::{Drawing, Focus, Format, Image, Labelling, Sheet, View};
}

/// Things to show on cubes: see [`Solver::make`] and [`Solver::show`].
pub mod paint {
    #[cfg(feature = "images")]
    pub use crate::picture::{Dither, Fit, Ink, Mosaic, Painter, Plan, Tile};
    pub use crate::picture::{Pattern, Picture};
}
