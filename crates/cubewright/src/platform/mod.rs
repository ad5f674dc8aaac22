//! All that depends on the system: the clock, threads, memory for tables, files and SIMD.
//!
//! `native/` and `web/` offer the same names, and a port to another system adds a third. A test
//! keeps the rest of the library from naming those things itself.

mod clock;
pub(crate) mod simd;
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod system;
mod table;

pub(crate) use clock::{Deadline, Stopwatch};
#[cfg(feature = "requests")]
pub(crate) use system::memory::spare_addresses;
pub(crate) use system::memory::{free_memory, resident_memory, return_freed_memory};
pub(crate) use system::{entropy, storage, threads};
pub(crate) use table::{Buffer, Table};
