//! Turns a file or a pipe into lines of text as it arrives, without blocking Ctrl-C.

mod gate;
mod gauge;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use cubewright::{Cancel, Error, ErrorKind, Result};

use self::gauge::{Gauge, Rows, Unit};
use crate::sandbox;
use crate::status::{interrupted, io_error};

const POLL: Duration = Duration::from_millis(50);

/// The whole text of a file, or for `-`, of standard input, with `\n` at the end of each line.
///
/// The file is UTF-8, or UTF-16 with a byte-order mark, and its lines end in LF, CRLF or CR.
pub fn read_text(path: &Path, cancel: &Cancel) -> Result<String> {
    Lines::start(path, Unit::Text, cancel).into_text()
}

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: Result<String>,
}

/// An iterator over groups of lines, each group being all that had arrived.
/// An empty group means that the input has paused at the end of a line.
/// It ends early if the work is cancelled.
pub struct Lines {
    groups: Receiver<Result<Group>>,
    cancel: Cancel,
    may_pause: bool,
}

struct Group {
    lines: Vec<Line>,
    /// Whether more is known to be on its way.
    has_more: bool,
}

impl Lines {
    /// Starts to read a file, or for `-`, standard input.
    pub fn open(path: &Path, cancel: &Cancel) -> Self {
        Self::start(path, Unit::Line, cancel)
    }

    fn start(path: &Path, unit: Unit, cancel: &Cancel) -> Self {
        let (sender, groups) = sync_channel(1);
        let lines = Self { groups, cancel: cancel.clone(), may_pause: false };
        if sandbox::is_active() {
            // Standard input is empty there.
            if path != "-" {
                let _ = sender.send(Err(sandbox::no_file(path)));
            }
            return lines;
        }
        let path = PathBuf::from(path);
        // Never joined: it may be waiting for input that nobody will send.
        std::thread::spawn(move || {
            if let Err(error) = read(&path, unit, |group| sender.send(Ok(group)).is_ok()) {
                let _ = sender.send(Err(failure(&path, error)));
            }
        });
        lines
    }

    /// All the lines as one text.
    fn into_text(self) -> Result<String> {
        let (cancel, mut text) = (self.cancel.clone(), String::new());
        for group in self {
            for Line { number, text: line } in group? {
                let line = line
                    .map_err(|error| Error::new(error.kind(), format!("line {number}: {error}")))?;
                if text.is_empty() {
                    text = line
                } else {
                    text += &line
                }
                text.push('\n');
            }
        }
        if cancel.is_cancelled() { Err(interrupted()) } else { Ok(text) }
    }
}

impl Iterator for Lines {
    type Item = Result<Vec<Line>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.cancel.is_cancelled() {
            match self.groups.recv_timeout(POLL) {
                Ok(Ok(Group { lines, has_more })) => {
                    self.may_pause = !has_more;
                    if !lines.is_empty() {
                        return Some(Ok(lines));
                    }
                }
                Ok(Err(error)) => return Some(Err(error)),
                Err(RecvTimeoutError::Timeout) if std::mem::take(&mut self.may_pause) => {
                    return Some(Ok(Vec::new()));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }
}

fn failure(path: &Path, error: io::Error) -> Error {
    let name = if path == "-" { "the input".into() } else { path.display().to_string() };
    error.downcast().unwrap_or_else(|error| io_error("read", name, &error))
}

/// Passes groups of lines to `send` for as long as it accepts them.
fn read(path: &Path, unit: Unit, mut send: impl FnMut(Group) -> bool) -> io::Result<()> {
    let is_file = if path == "-" { Path::new("/dev/stdin") } else { path }.is_file();
    let (mut line, mut number, mut follows_cr) = (Vec::new(), 0, false);
    let mut rows = Rows::default();
    let mut finish = |line: &mut Vec<u8>| {
        number += 1;
        Line { number, text: checked(std::mem::take(line)) }
    };
    gate::Source::open(path)?.pass(Gauge::new(unit), |arrived| {
        let mut lines = Vec::new();
        for part in arrived.split_inclusive(|&byte| is_break(byte)) {
            if !(std::mem::replace(&mut follows_cr, part.ends_with(b"\r")) && part == b"\n") {
                line.extend_from_slice(part);
                lines.extend((follows_cr || part.ends_with(b"\n")).then(|| finish(&mut line)));
            }
        }
        lines.extend((arrived.is_empty() && !line.is_empty()).then(|| finish(&mut line)));
        lines.iter().try_for_each(|line| rows.add(line.text.as_deref().unwrap_or_default()))?;
        Ok(send(Group { lines, has_more: is_file || !line.is_empty() }))
    })
}

fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The text of a line, without its end.
fn checked(bytes: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let byte = error.utf8_error().valid_up_to() + 1;
        let message = format!("byte {byte} of the line is not UTF-8 text: save the file as UTF-8");
        Error::new(ErrorKind::Notation, message)
    })?;
    text.truncate(text.trim_end().len());
    Ok(text)
}
