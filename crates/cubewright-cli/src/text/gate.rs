//! Passes the bytes of a file or a pipe on as UTF-8, holding back any that might be over a limit.
//!
//! Whether a long text has too many moves is known only at its end. Until then it waits on disk, so
//! that refusing it takes no memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gauge::Gauge;

const BUFFER: usize = 1 << 16;
/// This much of a line, or of a text that is read whole, is passed on before its end is seen.
const TRUSTED: usize = 4 << 20;

pub struct Source<'a> {
    bytes: Box<dyn BufRead>,
    /// A file that has just these bytes, and so needs no copy of them.
    original: Option<&'a Path>,
}

impl<'a> Source<'a> {
    /// Opens a file, or for `-`, standard input. A byte-order mark is dropped.
    pub fn open(path: &'a Path) -> io::Result<Self> {
        let (raw, original): (Box<dyn Read>, _) = match path == "-" {
            true => (Box::new(io::stdin()), None),
            false => (Box::new(File::open(path)?), path.is_file().then_some(path)),
        };
        let mut raw = BufReader::with_capacity(BUFFER, raw);
        // The decoder waits for three bytes, and a pipe's first line may have only two.
        if raw.fill_buf()?.first().is_none_or(u8::is_ascii) {
            return Ok(Self { bytes: Box::new(raw), original });
        }
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
        Ok(Self { bytes: Box::new(BufReader::with_capacity(BUFFER, decoder)), original: None })
    }

    /// Hands the bytes to `take`, and at their end an empty slice, for as long as it says to go on.
    pub fn pass(
        mut self,
        mut gauge: Gauge,
        mut take: impl FnMut(&[u8]) -> io::Result<bool>,
    ) -> io::Result<()> {
        let (mut backlog, mut position, mut has_disk) = (None::<Backlog>, 0, true);
        loop {
            let arrived = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                arrived => arrived?,
            };
            gauge.add(arrived)?;
            let (count, mut waits) = (arrived.len(), false);
            if has_disk && count > 0 && gauge.unfinished() > TRUSTED {
                backlog = backlog.or_else(|| Backlog::new(self.original, position).ok());
                // Where nothing can be written, memory has to do.
                has_disk = backlog.as_mut().is_some_and(|backlog| backlog.add(arrived).is_ok());
                waits = has_disk;
            }
            if !waits {
                let goes_on = backlog.take().map_or(Ok(true), |backlog| backlog.pass(&mut take))?;
                if !goes_on || !take(arrived)? || count == 0 {
                    return Ok(());
                }
            }
            self.bytes.consume(count);
            position += count as u64;
        }
    }
}

/// Bytes that wait: a stretch of their own file, or of a temporary one that has no name.
struct Backlog {
    file: File,
    is_copy: bool,
    start: u64,
    length: u64,
}

impl Backlog {
    fn new(original: Option<&Path>, position: u64) -> io::Result<Self> {
        let (file, start) = match original {
            Some(path) => (File::open(path)?, position),
            None => (tempfile::tempfile()?, 0),
        };
        Ok(Self { file, is_copy: original.is_none(), start, length: 0 })
    }

    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_copy {
            self.file.write_all(bytes)?;
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Hands them all to `take`, and says whether it wants more.
    fn pass(mut self, take: &mut impl FnMut(&[u8]) -> io::Result<bool>) -> io::Result<bool> {
        self.file.seek(SeekFrom::Start(self.start))?;
        let mut buffer = vec![0; BUFFER];
        while self.length > 0 {
            let part = &mut buffer[..self.length.min(BUFFER as u64) as usize];
            self.file.read_exact(part)?;
            self.length -= part.len() as u64;
            if !take(part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::gauge::Unit;

    #[test]
    fn long_lines_come_through_whole_and_in_order() {
        let numbers = |from: usize| (from..from + 600_000).map(|k| format!("{k:08} "));
        let [first, second] = [0, 1_000_000].map(|from| numbers(from).collect::<String>());
        let text = format!("R\n{first}\nU\n{second}");
        assert!(first.len() > TRUSTED + 2 * BUFFER);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        for (unit, is_pipe) in [(Unit::Line, false), (Unit::Line, true), (Unit::Text, true)] {
            let (mut source, mut passed) = (Source::open(file.path()).unwrap(), Vec::new());
            source.original.take_if(|_| is_pipe);
            source.pass(Gauge::new(unit), |bytes| passed.write_all(bytes).map(|()| true)).unwrap();
            assert!(passed == text.as_bytes(), "{unit:?} {is_pipe}");
        }
    }

    #[test]
    fn little_is_passed_on_of_a_text_that_is_refused() {
        let text = io::repeat(b' ').take(3 * TRUSTED as u64).chain(&[0][..]);
        let source =
            Source { bytes: Box::new(BufReader::with_capacity(BUFFER, text)), original: None };
        let mut passed = Vec::new();
        let take = |bytes: &[u8]| passed.write_all(bytes).map(|()| true);
        assert!(source.pass(Gauge::new(Unit::Text), take).is_err());
        assert_eq!(passed.len(), TRUSTED);
    }
}
