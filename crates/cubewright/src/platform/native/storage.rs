//! The files of the cache.

pub(crate) use std::fs::File;
use std::fs::{self, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::memory;
use crate::platform::Table;

/// The folder that `CUBEWRIGHT_CACHE` names, or else `cubewright` in the system's cache folder.
pub(crate) fn default_folder() -> Option<PathBuf> {
    let named = std::env::var_os("CUBEWRIGHT_CACHE").filter(|folder| !folder.is_empty());
    let system = || etcetera::base_strategy::choose_native_strategy().ok();
    named.map(PathBuf::from).or_else(|| Some(system()?.cache_dir().join("cubewright")))
}

/// The files of a folder with their sizes. A folder that does not exist has none.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<(PathBuf, u64)>> {
    let sized = |entry: fs::DirEntry| Some((entry.path(), entry.metadata().ok()?.len()));
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => Ok(entries?.flatten().filter_map(sized).collect()),
    }
}

pub(crate) fn size(path: &Path) -> Option<u64> {
    Some(fs::metadata(path).ok()?.len())
}

pub(crate) fn read(path: &Path) -> io::Result<Table<u8>> {
    memory::map(&File::open(path)?).map(Table::new)
}

/// Writes beside `path`, then renames, so that no reader sees part of a file.
///
/// The caller holds the file's [`Lock`]. Nothing is synced: what a crash loses fails its checksum.
pub(crate) fn write(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    File::create(&partial)
        .and_then(|mut file| parts.iter().try_for_each(|part| file.write_all(part)))
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| _ = remove(&partial))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// A file with no name, which is gone when it is closed, if one can be made.
#[cfg(feature = "requests")]
pub(crate) fn temporary() -> Option<File> {
    tempfile::tempfile().ok()
}

/// The right to write one file. The system releases it if the process dies.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Takes the lock, unless another holds it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let path = path.with_extension("lock");
        // Windows refuses to lock a file that is open only for appending.
        let file = File::options().read(true).append(true).create(true).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}
