//! Reads lines from a file or a pipe as they arrive, without blocking Ctrl-C.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use cubewright::{Cancel, Error, ErrorKind, Result};

use crate::status::io_error;

/// The most moves that an algorithm may have fit in a line of this many bytes.
const LONGEST_LINE: usize = 2 << 30;
const POLL: Duration = Duration::from_millis(20);

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: Result<String>,
}

/// An iterator over groups of lines, each group being all that had arrived.
/// It ends early if the work is cancelled.
pub struct Lines {
    groups: Receiver<Result<Vec<Line>>>,
    cancel: Cancel,
}

impl Lines {
    /// Starts to read a file, or for `-`, standard input.
    pub fn open(path: &Path, cancel: &Cancel) -> Self {
        let (sender, groups) = sync_channel(1);
        let path = PathBuf::from(path);
        // Never joined: it may be waiting for input that nobody will send.
        std::thread::spawn(move || {
            if let Err(error) = read(&path, |group| sender.send(Ok(group)).is_ok()) {
                let name = if path == Path::new("-") {
                    "the input".into()
                } else {
                    path.display().to_string()
                };
                let _ = sender.send(Err(io_error("read", name, &error)));
            }
        });
        Self { groups, cancel: cancel.clone() }
    }

    /// All the lines as one text.
    pub fn into_text(self) -> Result<String> {
        let (cancel, mut text) = (self.cancel.clone(), String::new());
        for group in self {
            for Line { number, text: line } in group? {
                text += &line
                    .map_err(|error| Error::new(error.kind(), format!("line {number}: {error}")))?;
                text.push('\n');
            }
        }
        if cancel.is_cancelled() {
            Err(Error::new(ErrorKind::Interrupted, "interrupted"))
        } else {
            Ok(text)
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Vec<Line>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.groups.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {}
                received => return received.ok(),
            }
        }
    }
}

/// Passes groups of lines to `send` for as long as it accepts them.
fn read(path: &Path, mut send: impl FnMut(Vec<Line>) -> bool) -> io::Result<()> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut source = BufReader::with_capacity(1 << 16, source);
    let (mut line, mut number) = (Vec::new(), 0);
    let mut finish = |line: &mut Vec<u8>| {
        number += 1;
        Line { number, text: decode(std::mem::take(line)) }
    };
    loop {
        let arrived = match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            arrived => arrived?,
        };
        if arrived.contains(&0) {
            return Err(io::Error::other("it has zero bytes, so it is not UTF-8 text"));
        }
        if line.len() > LONGEST_LINE {
            return Err(io::Error::other("a line is longer than the limit of 2 GiB"));
        }
        let (count, mut group) = (arrived.len(), Vec::new());
        for part in arrived.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(part);
            group.extend(part.ends_with(b"\n").then(|| finish(&mut line)));
        }
        group.extend((count == 0 && !line.is_empty()).then(|| finish(&mut line)));
        if !(group.is_empty() || send(group)) || count == 0 {
            return Ok(());
        }
        source.consume(count);
    }
}

/// The text of a line, without its end or a byte-order mark.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let byte = error.utf8_error().valid_up_to() + 1;
        Error::new(ErrorKind::Notation, format!("byte {byte} of the line is not UTF-8 text"))
    })?;
    text.truncate(text.trim_end().len());
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}
