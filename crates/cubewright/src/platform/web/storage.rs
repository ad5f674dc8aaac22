//! The files of the cache, which the host keeps by name.

#[cfg(feature = "requests")]
pub(crate) use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{host, memory};
use crate::platform::Table;

fn name(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}

/// The host has one store, so this only names it in messages.
pub(crate) fn default_folder() -> Option<PathBuf> {
    Some("the cache".into())
}

pub(crate) fn list(_: &Path) -> io::Result<Vec<(PathBuf, u64)>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn remove(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn size(path: &Path) -> Option<u64> {
    let name = name(path);
    // SAFETY: the pointer and the length are those of a slice.
    let bytes = unsafe { host::file_size(name.as_ptr(), name.len()) };
    (bytes >= 0.0).then_some(bytes as u64)
}

pub(crate) fn read(path: &Path) -> io::Result<Table<u8>> {
    let (name, bytes) = (name(path), size(path).ok_or(io::ErrorKind::NotFound)?);
    let mut pages = memory::pages(bytes.try_into().map_err(io::Error::other)?)?;
    // SAFETY: each pointer and length are those of a slice, and any bytes will do for the second.
    match unsafe { host::read_file(name.as_ptr(), name.len(), pages.as_mut_ptr(), pages.len()) } {
        true => Ok(Table::new(pages)),
        false => Err(io::Error::new(io::ErrorKind::InvalidData, "it cannot be read")),
    }
}

pub(crate) fn write(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let name = name(path);
    let parts = Vec::from_iter(parts.iter().map(|part| [part.as_ptr() as usize, part.len()]));
    // SAFETY: each pointer and length are those of a slice.
    match unsafe { host::write_file(name.as_ptr(), name.len(), parts.as_ptr(), parts.len()) } {
        true => Ok(()),
        false => Err(io::Error::other("it is full, or not allowed")),
    }
}

#[cfg(feature = "requests")]
pub(crate) fn temporary() -> Option<File> {
    None
}

/// The host stores a file whole or not at all, so at worst two instances build the same one.
pub(crate) struct Lock;

impl Lock {
    pub fn take(_: &Path) -> io::Result<Option<Self>> {
        Ok(Some(Self))
    }
}
