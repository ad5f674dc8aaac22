//! What a job may use: the cache, threads, and memory for tables.

use crate::error::{Result, refuse};
use crate::platform::free_memory;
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
    pub fn require(&self, mebibytes: u64, what: &str) -> Result<()> {
        if self.memory.is_some_and(|memory| memory < mebibytes << 20) {
            refuse!(
                Limit,
                "the memory limit is too small: the tables for {what} need {mebibytes} MiB"
            );
        }
        Ok(())
    }

    /// The resources for one table. One too small to store is built even by a job that may not wait.
    #[cfg(feature = "requests")]
    pub fn for_table(&self, is_stored: bool) -> Self {
        let work = Work { may_build: self.work.may_build || !is_stored, ..self.work.clone() };
        let cache = if is_stored { self.cache.clone() } else { Cache::in_memory() };
        Self { cache, work, memory: self.memory }
    }

    /// The bytes for tables that could be of any size: the limit if there is one, and else 2.5 GiB
    /// or half of the memory that was free when this was first asked, whichever is less.
    pub fn allowance(&self) -> u64 {
        static DEFAULT: std::sync::LazyLock<u64> =
            std::sync::LazyLock::new(|| free_memory(5 << 30) / 2);
        self.memory.unwrap_or_else(|| *DEFAULT)
    }
}
