//! Turns a file or a pipe into lines of text as it arrives, without blocking Ctrl-C.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use cubewright::{Alg, Cancel, Error, ErrorKind, Result, Size};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::sandbox;
use crate::status::io_error;

/// The most moves that an algorithm may have fit in a line of this many bytes.
const LONGEST_LINE: usize = 2 << 30;
const BUFFER: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(50);

/// The whole text of a file, or for `-`, of standard input, with `\n` at the end of each line.
///
/// The file is UTF-8, or UTF-16 with a byte-order mark, and its lines end in LF, CRLF or CR.
pub fn read_text(path: &Path, cancel: &Cancel) -> Result<String> {
    if path != "-" && path.metadata().is_ok_and(is_large) && !crate::sandbox::is_active() {
        let checked = File::open(path).and_then(|file| check_start(file, b""));
        checked.map_err(|error| failure(path, error))?;
    }
    Lines::open(path, cancel).into_text()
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
            if let Err(error) = read(&path, |group| sender.send(Ok(group)).is_ok()) {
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
                if text.len() > LONGEST_LINE {
                    return Err(Error::new(
                        ErrorKind::Limit,
                        "the text is over the limit of 2 GiB",
                    ));
                }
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

fn is_large(file: Metadata) -> bool {
    file.is_file() && file.len() > Alg::MAX_MOVES as u64
}

/// The bytes of a source as UTF-8, without a byte-order mark.
fn decoded(source: Box<dyn Read>) -> io::Result<Box<dyn BufRead>> {
    let mut source = BufReader::with_capacity(BUFFER, source);
    // The decoder waits for three bytes, and a pipe's first line may have only two.
    if source.fill_buf()?.first().is_none_or(u8::is_ascii) {
        return Ok(Box::new(source));
    }
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    Ok(Box::new(BufReader::with_capacity(BUFFER, decoder)))
}

/// Passes groups of lines to `send` for as long as it accepts them.
fn read(path: &Path, mut send: impl FnMut(Group) -> bool) -> io::Result<()> {
    let (source, path): (Box<dyn Read>, _) = match path == "-" {
        true => (Box::new(io::stdin()), Path::new("/dev/stdin")),
        false => (Box::new(File::open(path)?), path),
    };
    if path.metadata().is_ok_and(is_large) {
        check_start(File::open(path)?, b"\n\r")?;
    }
    let (mut source, is_file) = (decoded(source)?, path.is_file());
    let (mut line, mut number, mut follows_cr, mut run) = (Vec::new(), 0, false, 0);
    let mut rows = (0, 0);
    let mut finish = |line: &mut Vec<u8>| {
        number += 1;
        Line { number, text: checked(std::mem::take(line)) }
    };
    loop {
        let arrived = match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            arrived => arrived?,
        };
        if arrived.contains(&0) {
            return Err(io::Error::other("it has zero bytes, so it is not text: save it as UTF-8"));
        }
        run = check_limits(arrived, run, line.len())?;
        let (count, mut lines) = (arrived.len(), Vec::new());
        for part in arrived.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            if !(std::mem::replace(&mut follows_cr, part.ends_with(b"\r")) && part == b"\n") {
                line.extend_from_slice(part);
                lines.extend((follows_cr || part.ends_with(b"\n")).then(|| finish(&mut line)));
            }
        }
        lines.extend((count == 0 && !line.is_empty()).then(|| finish(&mut line)));
        lines.iter().try_for_each(|line| check_rows(line, &mut rows))?;
        if !send(Group { lines, has_more: is_file || !line.is_empty() }) || count == 0 {
            return Ok(());
        }
        source.consume(count);
    }
}

/// Refuses a large file that has too many moves before any of `breaks`, without holding them.
fn check_start(file: File, breaks: &[u8]) -> io::Result<()> {
    let (mut file, mut letters) = (BufReader::with_capacity(BUFFER, file), 0);
    let start = file.stream_position()?;
    while letters <= Alg::MAX_MOVES {
        let part = file.fill_buf()?;
        // Letters in comments and brackets are not a move each, so those end the count.
        if part.is_empty() || b"/#([{".iter().chain(breaks).any(|end| part.contains(end)) {
            // Standard input may share its position with this handle.
            return file.seek(SeekFrom::Start(start)).map(drop);
        }
        let count =
            |bytes: &[u8]| bytes.iter().map(|b| u8::from(b.is_ascii_uppercase())).sum::<u8>();
        letters += part.chunks(128).map(|bytes| usize::from(count(bytes))).sum::<usize>();
        let length = part.len();
        file.consume(length);
    }
    let message =
        format!("the text has more moves or stickers than the limit of {}", Alg::MAX_MOVES);
    Err(io::Error::other(Error::new(ErrorKind::Limit, message)))
}

/// Refuses a line or a state that is too long before it fills the memory. `run` counts the letters
/// at the end of the line so far, and the new count is returned.
fn check_limits(arrived: &[u8], run: usize, line: usize) -> io::Result<usize> {
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric();
    let first = arrived.iter().take_while(is_letter).count();
    // Only a face, never a whole state, has a square number of stickers.
    let (length, side) = (run + first, (run + first).isqrt());
    let is_huge_face = first < arrived.len() && side * side == length && side > Size::MAX.get();
    let message = if line > LONGEST_LINE {
        "a line is over the limit of 2 GiB".into()
    } else if length > Size::MAX.stickers() || is_huge_face {
        format!("a state has more stickers than the limit, a {}", Size::MAX)
    } else if first == arrived.len() {
        return Ok(length);
    } else {
        return Ok(arrived.iter().rev().take_while(is_letter).count());
    };
    Err(io::Error::other(Error::new(ErrorKind::Limit, message)))
}

/// Refuses a state that is too wide, written a row to a line. `rows` is the length of the last
/// line, if it could be such a row, and how many like it have come together.
fn check_rows(line: &Line, rows: &mut (usize, usize)) -> io::Result<()> {
    let text = line.text.as_deref().unwrap_or_default();
    let is_square = |length: usize| length.isqrt().pow(2) == length;
    // Other lines of letters are whole faces or whole states.
    let is_row = text.len() > Size::MAX.get()
        && !is_square(text.len())
        && !is_square(6 * text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    *rows = (text.len(), if is_row && rows.0 == text.len() { rows.1 + 1 } else { 0 });
    if rows.1 < 8 {
        return Ok(());
    }
    let message =
        format!("a state has rows of {} stickers, over the limit, a {}", rows.0, Size::MAX);
    Err(io::Error::other(Error::new(ErrorKind::Limit, message)))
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
