//! Cubewright's kernels for graphics processors, on wgpu.
//!
//! This crate is a part of `cubewright`, which uses it under its `gpu` feature and gives it every
//! table and rule as plain numbers. **Its interface may change in any release.**
//!
//! A [`Gpu`] holds a [`Table`], which it is given or builds. A [`Sieve`] runs the optimal search of
//! the 3×3×3 over that table, as far down as the table can tell, and hands back what survives.

mod build;
mod cube;
mod device;
mod reads;
mod sieve;
mod table;

pub use build::Neighbours;
pub use cube::Cube;
pub use device::{Adapter, Failure, Gpu, Kind, Result, adapters};
pub use sieve::{Index, Root, Rules, Sieve, Sifted, Survivor, Tally};
pub use table::Table;
