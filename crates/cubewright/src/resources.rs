//! What a job may use: the cache, threads, memory for tables, and a device.

use crate::device::Device;
use crate::error::{ErrorKind, Result, refuse};
use crate::platform::free_memory;
use crate::tables::Cache;
use crate::work::{Progress, Work};

/// What an engine may use to get its tables and to search.
#[derive(Clone, Default)]
pub(crate) struct Resources {
    pub cache: Cache,
    pub work: Work,
    /// The most bytes of tables, if the caller set a limit.
    pub memory: Option<u64>,
    pub device: Device,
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

    /// A result from a GPU. If that failed, and was not insisted on, it says so and gives none.
    pub fn or_cpu<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if self.device.is_auto() && error.kind() == ErrorKind::Io => {
                self.work
                    .report(Progress::Notice(&format!("{error}; going on with the processor")));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// The resources for one table. One too small to store is built even by a job that may not wait.
    #[cfg(feature = "requests")]
    pub fn for_table(&self, is_stored: bool) -> Self {
        let work = Work { may_build: self.work.may_build || !is_stored, ..self.work.clone() };
        let cache = if is_stored { self.cache.clone() } else { Cache::in_memory() };
        Self { cache, work, ..*self }
    }

    /// The bytes for tables that could be of any size: the limit if there is one, and else 2.5 GiB
    /// or half of the memory that was free when this was first asked, whichever is less.
    pub fn allowance(&self) -> u64 {
        static DEFAULT: std::sync::LazyLock<u64> =
            std::sync::LazyLock::new(|| free_memory(5 << 30) / 2);
        self.memory.unwrap_or_else(|| *DEFAULT)
    }
}
