//! Measures text as it streams by, and refuses what is over a limit without holding any of it.

use std::io;

use cubewright::{Alg, Error, ErrorKind, Size};

use super::is_break;

/// The most moves that an algorithm may have fit in this many bytes.
const LONGEST: usize = 2 << 30;

/// How much text is one cube or one algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Line,
    Text,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Within {
    #[default]
    Moves,
    LineComment,
    BlockComment,
}

/// What the current unit holds so far.
#[derive(Default)]
struct Tally {
    bytes: usize,
    /// The capitals, and the words that start with a small letter, outside comments. Each is a move
    /// or a sticker, or in SSE half of one.
    moves: usize,
    /// The letters and digits that it ends with, unspaced.
    run: usize,
    within: Within,
    last: u8,
}

pub struct Gauge {
    unit: Unit,
    tally: Tally,
}

impl Gauge {
    pub fn new(unit: Unit) -> Self {
        Self { unit, tally: Tally::default() }
    }

    /// The length in bytes of the unit that has not yet ended.
    pub fn unfinished(&self) -> usize {
        self.tally.bytes
    }

    /// Takes the next few kilobytes. A unit that lies wholly within them is too short to matter.
    pub fn add(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        if bytes.contains(&0) {
            return Err(io::Error::other("it has zero bytes, so it is not text: save it as UTF-8"));
        }
        if self.unit == Unit::Line && (bytes.contains(&b'\n') || bytes.contains(&b'\r')) {
            let mut parts = bytes.split(|&byte| is_break(byte));
            let ended = parts.next().map_or(0, <[u8]>::len);
            self.tally.add(&bytes[..=ended])?;
            (self.tally, bytes) = (Tally::default(), parts.next_back().unwrap_or_default());
        }
        self.tally.add(bytes)
    }
}

impl Tally {
    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len();
        // A block's count must fit a byte.
        bytes.chunks(129).for_each(|block| self.count(block));

        let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric();
        let first = bytes.iter().take_while(is_letter).count();
        let (run, is_ended) = (self.run + first, first < bytes.len());
        self.run = if is_ended { bytes.iter().rev().take_while(is_letter).count() } else { run };
        // Only a face, never a whole state, has a square number of stickers.
        let is_huge_face = is_ended && is_square(run) && run.isqrt() > Size::MAX.get();
        if run > Size::MAX.stickers() || is_huge_face {
            refuse(format!("a state has more stickers than the limit, a {}", Size::MAX))
        } else if self.moves > Alg::MAX_MOVES {
            let most = Alg::MAX_MOVES;
            refuse(format!("the text has more moves or stickers than the limit of {most}"))
        } else if self.bytes > LONGEST {
            refuse("the text is over the limit of 2 GiB".into())
        } else {
            Ok(())
        }
    }

    fn count(&mut self, block: &[u8]) {
        // These have no branches, so that they take many bytes at a time.
        let is_move = |last: u8, byte: u8| {
            byte.is_ascii_uppercase() | (byte.is_ascii_lowercase() & !last.is_ascii_alphabetic())
        };
        let is_mark = |byte: u8| (byte == b'/') | (byte == b'#');
        let has_mark = block.iter().fold(is_mark(self.last), |any, &byte| any | is_mark(byte));
        if self.within == Within::Moves && !has_mark {
            let pairs = block.iter().zip(&block[1..]);
            let later: u8 = pairs.map(|(&last, &byte)| u8::from(is_move(last, byte))).sum();
            self.moves += usize::from(is_move(self.last, block[0])) + usize::from(later);
            self.last = block[block.len() - 1];
            return;
        }
        for &byte in block {
            let within = match (self.within, self.last, byte) {
                (Within::Moves, _, b'#') | (Within::Moves, b'/', b'/') => Within::LineComment,
                (Within::Moves, b'/', b'*') => Within::BlockComment,
                (Within::LineComment, _, b'\n' | b'\r') | (Within::BlockComment, b'*', b'/') => {
                    Within::Moves
                }
                (same, ..) => same,
            };
            self.moves += usize::from(within == Within::Moves && is_move(self.last, byte));
            // The end of one mark is not the start of another.
            self.last = if within == self.within { byte } else { b' ' };
            self.within = within;
        }
    }
}

/// Refuses a state that is too wide, written a row to a line.
#[derive(Default)]
pub struct Rows {
    /// The length of the last line, and how many such rows in a row it has followed.
    width: usize,
    alike: usize,
}

impl Rows {
    pub fn add(&mut self, line: &str) -> io::Result<()> {
        let width = line.len();
        // Other lines of letters are whole faces or whole states.
        let is_row = width > Size::MAX.get()
            && !is_square(width)
            && !is_square(6 * width)
            && line.bytes().all(|byte| byte.is_ascii_alphabetic());
        *self =
            Self { width, alike: if is_row && self.width == width { self.alike + 1 } else { 0 } };
        if self.alike < 8 {
            return Ok(());
        }
        refuse(format!("a state has rows of {width} stickers, over the limit, a {}", Size::MAX))
    }
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn refuse(message: String) -> io::Result<()> {
    Err(io::Error::other(Error::new(ErrorKind::Limit, message)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_counted_outside_comments_however_the_text_is_cut() {
        let verse = "R U' [r, 3Fw2] // Not These\n(M x)3 /* NOR * /\nTHESE *//**/ D # Or\r[U/B] \n";
        let text = format!("{}{verse}", "RU2 f'".repeat(50)).repeat(3) + "L D";
        for length in 1..=text.len() {
            for (unit, moves, bytes) in [(Unit::Text, 3 * 159 + 2, text.len()), (Unit::Line, 2, 3)]
            {
                let mut gauge = Gauge::new(unit);
                text.as_bytes().chunks(length).for_each(|part| gauge.add(part).unwrap());
                assert_eq!((gauge.tally.moves, gauge.unfinished()), (moves, bytes), "{length}");
            }
        }
    }

    #[test]
    fn one_move_over_the_limit_is_refused_unless_it_starts_a_new_unit() {
        for (unit, text, is_refused) in [
            (Unit::Text, "(R)", false),
            (Unit::Text, "R // U\n", false),
            (Unit::Text, "R\nU", true),
            (Unit::Line, "R\nU", false),
            (Unit::Line, "(R u)\nU", true),
        ] {
            let mut gauge = Gauge::new(unit);
            gauge.tally.moves = Alg::MAX_MOVES - 1;
            assert_eq!(gauge.add(text.as_bytes()).is_err(), is_refused, "{unit:?} {text}");
        }
    }
}
