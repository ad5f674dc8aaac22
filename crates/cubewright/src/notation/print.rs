//! Writes algorithms as plain SiGN, and states as URFDLB letters.

use std::fmt::{self, Write};

use crate::cube::{Alg, Axis, Face, Move, Size, State};

/// Text is handed to the formatter in pieces of about this many bytes.
const CHUNK: usize = 1 << 12;

/// Writes a move from the face that it is nearest to, or that it includes.
fn write_move(out: &mut String, size: Size, turn: Move) -> fmt::Result {
    let (axis, beyond) = (turn.axis(), size.mirror(turn.last()));
    let mut quarters = turn.quarters();
    if turn.width() == size.get() {
        out.push(['y', 'x', 'z'][axis as usize]);
    } else if size == Size::THREE && turn.layers() == (1..=1) {
        out.push(['E', 'M', 'S'][axis as usize]);
        if axis != Axis::Z {
            quarters = 4 - quarters;
        }
    } else {
        let (mut face, mut first): (Face, usize) = (axis.face(), turn.first() + 1);
        if beyond < turn.first() {
            (face, first, quarters) = (face.opposite(), beyond + 1, 4 - quarters);
        }
        let last = first + turn.width() - 1;
        match (first, last) {
            (1, 1 | 2) => {}
            _ if first == 1 || first == last => write!(out, "{last}")?,
            _ => write!(out, "{first}-{last}")?,
        }
        out.push(face.letter());
        if first < last {
            out.push('w');
        }
    }
    out.push_str(["", "", "2", "'"][usize::from(quarters)]);
    Ok(())
}

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(CHUNK.min(4 * self.moves().len()));
        for (index, turn) in self.moves().enumerate() {
            if index > 0 {
                text.push(' ');
            }
            write_move(&mut text, self.size(), turn)?;
            if text.len() >= CHUNK {
                f.write_str(&text)?;
                text.clear();
            }
        }
        f.write_str(&text)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.colours().chunks(CHUNK)).try_for_each(|chunk| {
            f.write_str(&chunk.iter().map(|face| face.letter()).collect::<String>())
        })
    }
}

impl serde::Serialize for Alg {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl serde::Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
