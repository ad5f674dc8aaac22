//! A system with threads, files and maps of memory.

pub(crate) mod memory;
pub(crate) mod storage;
pub(crate) mod threads;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since some earlier moment. It never goes back.
pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A number that nobody can predict, if the system has any.
pub(crate) fn entropy() -> Result<u64, impl std::fmt::Display> {
    getrandom::u64()
}
