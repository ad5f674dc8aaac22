//! WebAssembly: one thread, tables on the heap, and a host for the clock and for storage.

#![allow(unsafe_code)]

#[cfg(target_feature = "atomics")]
compile_error!("this port counts on having only one thread");

pub(crate) mod memory;
pub(crate) mod storage;
pub(crate) mod threads;

use std::convert::Infallible;
use std::time::Duration;

/// What the host supplies. The npm package's `instance.js` is the other side.
mod host {
    // SAFETY: the host reads and writes only the bytes that it is pointed at.
    #[link(wasm_import_module = "platform")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn random() -> u64;
        /// The bytes that other instances hold, which share this one's budget.
        pub safe fn held_elsewhere() -> f64;
        /// The length of a stored file, or a negative number if there is none.
        pub fn file_size(name: *const u8, name_length: usize) -> f64;
        /// Copies a whole file of that length, and says whether it could.
        pub fn read_file(name: *const u8, name_length: usize, to: *mut u8, length: usize) -> bool;
        /// Stores a file, given an address and a length for each part, and says whether it could.
        pub fn write_file(
            name: *const u8,
            name_length: usize,
            parts: *const [usize; 2],
            count: usize,
        ) -> bool;
    }
}

/// The time since some earlier moment. It never goes back.
pub(crate) fn now() -> Duration {
    Duration::from_nanos((host::milliseconds() * 1e6) as u64)
}

/// A number that nobody can predict.
pub(crate) fn entropy() -> Result<u64, Infallible> {
    Ok(host::random())
}
