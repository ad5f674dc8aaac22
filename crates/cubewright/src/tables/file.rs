//! The format of a table file: a 64-byte header, then the table's bytes. docs/tables.md
//! lays the header out.
//!
//! The file's name carries the version of its contents, so a renamed file fails its checksum.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use bytemuck::Pod;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Table, memory};

const MAGIC: &[u8; 16] = b"cubewright table";
const FORMAT: u64 = 1;
const HEADER: usize = 64;

fn header(path: &Path, bytes: &[u8]) -> [u8; HEADER] {
    let seed = xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes());
    let mut header = [0; HEADER];
    header[..16].copy_from_slice(MAGIC);
    let fields = [FORMAT, bytes.len() as u64, xxh3_64_with_seed(bytes, seed)];
    header[16..40].copy_from_slice(bytemuck::cast_slice(&fields));
    header
}

/// Maps a table and verifies all of it. Damage is an error of kind `InvalidData`.
pub(super) fn open<T: Pod>(path: &Path) -> io::Result<Table<T>> {
    let damaged = |why: &str| io::Error::new(io::ErrorKind::InvalidData, why);
    let map = memory::map(&File::open(path)?)?;
    let (found, bytes) = map.split_at_checked(HEADER).ok_or_else(|| damaged("it is truncated"))?;
    let expected = header(path, bytes);
    match found.iter().zip(expected).position(|(&found, expected)| found != expected) {
        None => Table::within(map, HEADER).ok_or_else(|| damaged("its length is wrong")),
        Some(0..16) => Err(damaged("it is not a table")),
        Some(16..24) => Err(damaged("it is of another format version")),
        Some(24..32) => Err(damaged("its length is wrong")),
        Some(_) => Err(damaged("its checksum is wrong")),
    }
}

/// Writes a table beside `path`, then renames it, so that no reader sees part of one.
///
/// The caller holds the table's lock. Nothing is synced: what a crash loses fails its checksum.
pub(super) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(&header(path, bytes))?;
        file.write_all(bytes)?;
        drop(file);
        fs::rename(&partial, path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&partial))
}
