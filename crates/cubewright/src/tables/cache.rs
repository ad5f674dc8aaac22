//! The folder of tables, and the tables that this process has already loaded.

use std::any::Any;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use bytemuck::Pod;

use super::file;
use crate::budget;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::storage::{self, Lock};
use crate::platform::{Buffer, Table, threads};
use crate::sorting::OrderBy;
use crate::work::{Meter, POLL, Progress, Work, locked};

const EXTENSION: &str = "table";

/// One thing that a process loads once.
#[derive(Default)]
struct LoadedOnce {
    value: OnceLock<Arc<dyn Any + Send + Sync>>,
    loading: Mutex<()>,
}

type Loaded = HashMap<(Option<Arc<Path>>, String), Arc<LoadedOnce>>;

static LOADED: LazyLock<Mutex<Loaded>> = LazyLock::new(Mutex::default);

/// Drops whatever has been loaded, and is not in use now. It is loaded again when it is needed.
pub(crate) fn release_unused() {
    let is_used = |slot: &Arc<LoadedOnce>| {
        Arc::strong_count(slot) > 1
            || slot.value.get().is_some_and(|own| Arc::strong_count(own) > 1)
    };
    // One thing may hold others, which are free only once it has gone.
    loop {
        let unused = Vec::from_iter(locked(&LOADED).extract_if(|_, slot| !is_used(slot)));
        if unused.is_empty() {
            break;
        }
    }
}

/// Where tables are kept between runs.
///
/// A table is built on first use, under a lock, and never downloaded. One that is damaged is
/// rebuilt, and if the folder cannot be written, tables are built in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: Option<Arc<Path>>,
}

impl Default for Cache {
    /// The folder that `CUBEWRIGHT_CACHE` names, or else `cubewright` in the platform's cache folder.
    fn default() -> Self {
        Self { folder: storage::default_folder().map(Arc::from) }
    }
}

impl Cache {
    /// A cache in this folder, which is made when it is first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into().into()) }
    }

    /// A cache that never touches the disk. Its tables last as long as the process.
    pub fn in_memory() -> Self {
        Self { folder: None }
    }

    /// The folder, unless the cache is in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The tables in the folder, by name.
    pub fn list(&self) -> Result<Vec<TableFile>> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let files = storage::list(folder).map_err(|error| io_error("read", folder, &error))?;
        let table = |(path, bytes): (PathBuf, u64)| {
            let name = path.file_stem()?.to_str()?.to_owned();
            (path.extension()? == EXTENSION).then_some(TableFile { name, bytes, path })
        };
        let mut tables: Vec<TableFile> = files.into_iter().filter_map(table).collect();
        tables.order_by(|table| table.name.clone());
        Ok(tables)
    }

    /// The value that `load` makes, once for each key in this process.
    pub(crate) fn shared<T: Any + Send + Sync>(
        &self,
        key: String,
        work: &Work,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = (self.folder.clone(), key);
        let slot = locked(&LOADED).entry(key).or_default().clone();
        let _loading = slot.value.get().is_none().then(|| work.lock(&slot.loading)).transpose()?;
        let value = match slot.value.get() {
            Some(value) => value,
            None => {
                let value = Arc::new(load()?);
                slot.value.get_or_init(|| value)
            }
        };
        Ok(value.clone().downcast().expect("a key names one type"))
    }

    /// The table from the folder, or else from `build`, which may use parallel iterators.
    ///
    /// The name ends in a version, such as `.v1`, that must change whenever the contents do.
    pub(crate) fn table<T: Pod + Send>(
        &self,
        name: &str,
        work: &Work,
        build: impl FnOnce(&Meter) -> Result<Buffer<T>> + Send,
    ) -> Result<Table<T>> {
        self.load_or_build(name, work, Box::new(build))
    }

    /// It is compiled once for each type of entry, and not for each table.
    fn load_or_build<T: Pod + Send>(
        &self,
        name: &str,
        work: &Work,
        build: Builder<T>,
    ) -> Result<Table<T>> {
        let build = || {
            work.check_build()?;
            let meter = Meter::new(work, name);
            meter.advance(0.0)?;
            let mut built = None;
            threads::in_pool(work.builders, Box::new(|| built = Some(build(&meter))))?;
            built.expect("the pool has run it")?.freeze()
        };
        let Some(folder) = self.folder() else { return build() };
        let path = folder.join(format!("{name}.{EXTENSION}"));
        let room =
            budget::reserve_mapped(storage::size(&path).unwrap_or(0), "a table", &work.cancel)?;
        if let Ok(table) = file::open(&path) {
            return Ok(table);
        }
        drop(room);

        work.check_build()?;
        let lock = lock(&path, work);
        work.check()?;
        let notice = |text: String| work.report(Progress::Notice(&text));
        match file::open(&path) {
            // Another process built it while we waited.
            Ok(table) => return Ok(table),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                notice(format!("rebuilding the table {name}: {error}"));
            }
            Err(_) => {}
        }
        let table = build()?;
        if let Err(error) = lock.and_then(|_held| file::save(&path, bytemuck::cast_slice(&table))) {
            notice(format!(
                "keeping the table {name} in memory: {}",
                io_error("write to", folder, &error)
            ));
        }
        Ok(table)
    }
}

type Builder<'a, T> = Box<dyn FnOnce(&Meter) -> Result<Buffer<T>> + Send + 'a>;

/// Waits for the right to write a table.
fn lock(table: &Path, work: &Work) -> io::Result<Lock> {
    let mut is_first_try = true;
    while !work.cancel.is_cancelled() {
        match Lock::take(table)? {
            Some(lock) => return Ok(lock),
            None if std::mem::take(&mut is_first_try) => {
                work.report(Progress::Notice("waiting for another process to build a table"));
            }
            None => threads::sleep(POLL),
        }
    }
    Err(io::ErrorKind::Interrupted.into())
}

fn io_error(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} {}: {error}", path.display()))
}

/// A table in the cache's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableFile {
    name: String,
    bytes: u64,
    path: PathBuf,
}

impl TableFile {
    /// Its name, which ends in the version of its contents.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its size on disk.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Reads the whole file, and says what is wrong with it, if anything.
    pub fn verify(&self) -> Result<()> {
        file::open::<u8>(&self.path)
            .map(drop)
            .map_err(|error| Error::new(ErrorKind::Io, error.to_string()))
    }

    /// Deletes the file. Programs that have it open are not disturbed.
    pub fn remove(self) -> Result<()> {
        storage::remove(&self.path).map_err(|error| io_error("remove", &self.path, &error))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// Loads a small table, and counts how often it had to be built.
    fn load(cache: &Cache, builds: &AtomicUsize) {
        let table = cache.table("squares.v1", &Work::default(), |_| {
            builds.fetch_add(1, Ordering::Relaxed);
            Buffer::copied(&[0u32, 1, 4, 9, 16])
        });
        assert_eq!(*table.unwrap(), [0, 1, 4, 9, 16]);
    }

    #[test]
    fn many_threads_build_a_table_once() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, builds) = (Cache::at(folder.path().join("new")), AtomicUsize::new(0));
        Work { threads: 6, ..Work::default() }.on_each_thread(|| load(&cache, &builds));
        assert_eq!(builds.into_inner(), 1);
        assert_eq!(cache.list().unwrap()[0].name(), "squares.v1");
    }

    #[test]
    fn any_changed_or_missing_byte_means_a_rebuild() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, builds) = (Cache::at(folder.path()), AtomicUsize::new(0));
        load(&cache, &builds);
        let table = cache.list().unwrap().remove(0);
        let sound = fs::read(&table.path).unwrap();
        for at in 0..sound.len() {
            let mut flipped = sound.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped, &sound[..at]] {
                fs::write(&table.path, damaged).unwrap();
                assert!(table.verify().is_err());
                load(&cache, &builds);
                assert_eq!(fs::read(&table.path).unwrap(), sound);
            }
        }
        assert_eq!(builds.into_inner(), 1 + 2 * sound.len());
    }

    #[test]
    fn a_file_of_another_table_is_not_trusted() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, builds) = (Cache::at(folder.path()), AtomicUsize::new(0));
        cache.table("squares.v0", &Work::default(), |_| Buffer::copied(&[7u32; 5])).unwrap();
        fs::rename(folder.path().join("squares.v0.table"), folder.path().join("squares.v1.table"))
            .unwrap();
        load(&cache, &builds);
        assert_eq!(builds.into_inner(), 1);
    }

    #[test]
    fn an_unwritable_folder_means_working_in_memory() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (cache, builds) = (Cache::at(file.path().join("below-a-file")), AtomicUsize::new(0));
        load(&cache, &builds);
        load(&cache, &builds);
        assert_eq!(builds.into_inner(), 2);
    }

    #[test]
    fn a_cancelled_build_leaves_no_table() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, work) = (Cache::at(folder.path()), Work::default());
        let built = cache.table::<u8>("late.v1", &work, |meter| {
            work.cancel.cancel();
            meter.advance(0.5)?;
            Buffer::zeroed(1)
        });
        assert_eq!(built.err().map(|error| error.kind()), Some(ErrorKind::Interrupted));
        assert!(cache.list().unwrap().is_empty());
    }
}
