//! Runs a command for a stranger: on this thread it reaches no file and no standard stream.
//!
//! Everything that opens one asks here first. What the command reads is what came with it, and
//! what it writes is kept in memory.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cubewright::{Error, Result};

use crate::status::usage;

/// The most that a command may write.
const MOST_BYTES: usize = 64 << 20;

/// The contents of files, each with the name under which a command finds it.
pub type Uploads = Vec<(PathBuf, Vec<u8>)>;

pub struct Written {
    /// Standard output.
    pub printed: Vec<u8>,
    /// The file that `--output` names.
    pub saved: Vec<u8>,
}

struct Sandbox {
    uploads: Uploads,
    threads: usize,
    printed: Buffer,
    saved: Buffer,
}

thread_local! {
    static CURRENT: RefCell<Option<Sandbox>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Buffer {
    fn take(self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() + bytes.len() > MOST_BYTES {
            let message = format!("the answer is over the limit of {} MiB", MOST_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::QuotaExceeded, message));
        }
        all.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs `command` in a sandbox, in which each cube gets so many threads.
pub fn run<T>(uploads: Uploads, threads: usize, command: impl FnOnce() -> T) -> (T, Written) {
    let (printed, saved) = (Buffer::default(), Buffer::default());
    CURRENT.set(Some(Sandbox { uploads, threads, printed: printed.clone(), saved: saved.clone() }));
    let result = command();
    CURRENT.set(None);
    (result, Written { printed: printed.take(), saved: saved.take() })
}

fn with<T>(action: impl FnOnce(&mut Sandbox) -> T) -> Option<T> {
    CURRENT.with_borrow_mut(|current| current.as_mut().map(action))
}

pub fn is_active() -> bool {
    threads().is_some()
}

/// In a sandbox, the threads for each cube.
pub fn threads() -> Option<usize> {
    with(|sandbox| sandbox.threads)
}

/// In a sandbox, what stands for a file, or for standard output.
pub fn writer(path: Option<&Path>) -> Option<Box<dyn Write + Send>> {
    with(|sandbox| Box::new(path.map_or(&sandbox.printed, |_| &sandbox.saved).clone()) as _)
}

/// In a sandbox, the upload of this name.
pub fn upload(path: &Path) -> Option<Result<Vec<u8>>> {
    with(|sandbox| {
        let place = sandbox.uploads.iter().position(|upload| upload.0 == path);
        place.map(|place| sandbox.uploads.swap_remove(place).1).ok_or_else(|| no_file(path))
    })
}

pub fn no_file(path: &Path) -> Error {
    let name = path.to_string_lossy();
    usage(format!("the server reads no files, so not {name:.80}"))
}
