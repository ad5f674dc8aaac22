//! Reads files and pipes as they arrive, without blocking Ctrl-C.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use cubewright::text::{Decoder, Listed, Listing};
use cubewright::{Cancel, Error, ErrorKind, Result};

use crate::console::Console;
use crate::status::{interrupted, io_error};

/// After this long without input, a pipe has paused.
const POLL: Duration = Duration::from_millis(50);
const LARGEST_FILE: u64 = 256 << 20;

/// The end of the name of a file, in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Opens a file, or for `-`, standard input.
fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn unreadable(path: &Path, error: &impl Display) -> Error {
    io_error("read", if path == "-" { "the input".as_ref() } else { path }.display(), error)
}

/// The bytes of an image or a model.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(path, &error))? as u64 > LARGEST_FILE {
        let message = format!("{}: the file is too large: the limit is 256 MiB", path.display());
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(bytes)
}

/// The bytes of a file as they arrive, and then no bytes.
fn arriving(path: &Path) -> Receiver<Result<Vec<u8>>> {
    let ((sender, receiver), path) = (sync_channel(1), path.to_owned());
    let pass = move |path: &Path, send: &dyn Fn(Vec<u8>) -> bool| {
        let (mut file, mut buffer) = (open(path)?, vec![0; 1 << 16]);
        loop {
            match file.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(count) if send(buffer[..count].to_vec()) && count > 0 => {}
                ended => return ended,
            }
        }
    };
    // Never joined: it may be waiting for input that nobody will send.
    std::thread::spawn(move || {
        if let Err(error) = pass(&path, &|bytes| sender.send(Ok(bytes)).is_ok()) {
            let _ = sender.send(Err(unreadable(&path, &error)));
        }
    });
    receiver
}

fn decode(path: &Path, decoder: &mut Decoder, bytes: &[u8]) -> Result<()> {
    let is_limit = |error: &Error| error.kind() == ErrorKind::Limit;
    decoder
        .push(bytes)
        .map_err(|error| if is_limit(&error) { error } else { unreadable(path, &error) })
}

/// The whole text of a file.
pub fn read_text(path: &Path, cancel: &Cancel) -> Result<String> {
    let (parts, mut decoder) = (arriving(path), Decoder::whole());
    while !cancel.is_cancelled() {
        match parts.recv_timeout(POLL) {
            Ok(bytes) => decode(path, &mut decoder, &bytes?)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return decoder.into_text(),
        }
    }
    Err(interrupted())
}

/// How far a file or a pipe has come.
#[derive(PartialEq)]
enum Arrival {
    More,
    /// A pipe has sent nothing for a while, at the end of a line.
    Pause,
    End,
}

/// What `take` makes of the text each time that some arrives. It ends early if the work is cancelled.
fn groups<F: FnMut(&mut Decoder, Arrival) -> Vec<Listed>>(
    path: &Path,
    cancel: &Cancel,
    mut take: F,
) -> impl Iterator<Item = Result<Vec<Listed>>> + use<F> {
    let is_file = if path == "-" { Path::new("/dev/stdin") } else { path }.is_file();
    let (parts, path, cancel) = (arriving(path), path.to_owned(), cancel.clone());
    let (mut decoder, mut may_pause) = (Decoder::by_line(), false);
    let mut next = move || {
        while !cancel.is_cancelled() {
            let arrival = match parts.recv_timeout(POLL) {
                Ok(bytes) => {
                    let bytes = bytes?;
                    decode(&path, &mut decoder, &bytes)?;
                    if bytes.is_empty() { Arrival::End } else { Arrival::More }
                }
                Err(RecvTimeoutError::Timeout) if may_pause => Arrival::Pause,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            may_pause = arrival == Arrival::More && !is_file && !decoder.is_within_line();
            let group = take(&mut decoder, arrival);
            if !group.is_empty() {
                return Ok(Some(group));
            }
        }
        Ok(None)
    };
    std::iter::from_fn(move || next().transpose())
}

/// Groups of lines, each being all that had arrived.
pub fn lines(path: &Path, cancel: &Cancel) -> impl Iterator<Item = Result<Vec<Listed>>> + use<> {
    groups(path, cancel, |decoder, _| decoder.take_lines())
}

/// Groups of cubes, likewise.
pub fn cubes<'a>(
    path: &Path,
    mut listing: Listing,
    cancel: &Cancel,
    console: &'a Console,
) -> impl Iterator<Item = Result<Vec<Listed>>> + use<'a> {
    groups(path, cancel, move |decoder, arrival| {
        listing.pull(decoder);
        match arrival {
            Arrival::More => {}
            // Whoever sent the last line may be waiting for its answer.
            Arrival::Pause => listing.flush(),
            Arrival::End => listing.finish(),
        }
        for notice in listing.take_notices() {
            console.notice(format_args!("note: {notice}"));
        }
        listing.take()
    })
}
