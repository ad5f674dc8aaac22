//! Tables as a cache: built on first use, stored safely, verified, and mapped into memory.

mod cache;
mod file;
mod memory;

pub use cache::{Cache, TableFile};

pub(crate) use memory::{Buffer, Table};
