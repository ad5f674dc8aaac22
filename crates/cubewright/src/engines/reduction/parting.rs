//! A condition that is tested on whole paths: that each edge ends with one wing low and one high.
//!
//! One path in 1,320 meets it, and only its last two or three moves show any sign of that. So it
//! is cheaper to list the paths that a beam has found for the centres than to steer by it.

use std::array::from_fn;

use super::parts::{Part, Reader, Seen};
use super::space::{Fields, Model, Turning};
use crate::cube::Move;

pub(super) struct Parting {
    reader: Reader,
    /// For each move and each byte of a mask of places, where those places were before it.
    sources: Vec<[[u32; 256]; 3]>,
}

/// The wings of one cube, as masks of places.
pub(super) struct Wings {
    mates: [u32; 12],
    low: u32,
}

impl Parting {
    /// The low places.
    pub const LOW: u32 = 0xfff;

    pub fn new(model: &Model, turns: &[Move], column: usize) -> Self {
        let part = Part::WingFlips(column);
        let undone: Vec<Move> = turns.iter().map(|turn| turn.inverse()).collect();
        let turning = Turning::new(&Fields::new(&[part]), model, &undone);
        let sources = |turn| {
            from_fn(|at| from_fn(|byte| turning.child((byte as u64) << (8 * at), turn) as u32))
        };
        Self { reader: Reader::new(part), sources: (0..turns.len()).map(sources).collect() }
    }

    pub fn read(&self, cube: Seen) -> Wings {
        Wings { mates: self.reader.mates(cube), low: self.reader.read(cube) as u32 }
    }

    /// The places that a move takes to these.
    #[inline(always)]
    pub fn before(&self, places: u32, turn: usize) -> u32 {
        let bytes = self.sources[turn].iter().zip(places.to_le_bytes());
        bytes.fold(0, |sum, (sources, byte)| sum | sources[usize::from(byte)])
    }
}

impl Wings {
    /// Whether these places hold one wing of each edge, with the parity that pairing needs.
    #[inline(always)]
    pub fn are_parted_by(&self, places: u32) -> bool {
        self.mates.iter().fold(true, |all, mates| all & (mates & places != 0))
            && (self.low & places).count_ones().is_multiple_of(2)
    }
}
