//! The solvers. Each keeps its own fast representation private, and hands what it finds to a
//! [`Race`].

mod cubies;
mod race;

pub(crate) mod orbits;
pub(crate) mod pocket;
pub(crate) mod two_phase;

pub(crate) use race::{Effort, Race, Terms};

use crate::tables::Cache;
use crate::work::Work;

/// What an engine may use to get its tables and to search.
#[derive(Clone, Default)]
pub(crate) struct Resources {
    pub cache: Cache,
    pub work: Work,
    /// The most bytes of tables, if the caller set a limit.
    pub memory: Option<u64>,
}

impl Resources {
    /// Refuses at once if the limit is below what the smallest tables of an engine take.
    fn require(&self, mebibytes: u64, what: &str) -> crate::error::Result<()> {
        if self.memory.is_some_and(|memory| memory < mebibytes << 20) {
            crate::error::refuse!(
                Limit,
                "the memory limit is too small: the tables for {what} need {mebibytes} MiB"
            );
        }
        Ok(())
    }
}
