//! A condition that is tested on whole paths: that each edge ends with one wing low and one high.
//!
//! One path in 1,320 meets it, and only its last two or three moves show any sign of that. So it
//! is cheaper to list the paths that a beam has found for the centres than to steer by it.

use std::array::from_fn;

use super::coordinate::{FeaturePacking, PhaseModel, WordMoves};
use super::features::{Feature, FeatureReader, ModelCube};
use super::specs::PhaseTurn;

pub(super) struct Separation {
    reader: FeatureReader,
    /// For each move and each byte of a mask of places, where those places were before it.
    sources: Vec<[[u32; 256]; 3]>,
}

/// The wings of one cube, as masks of places.
pub(super) struct Wings {
    mates: [u32; 12],
    low: u32,
}

impl Separation {
    /// The low places.
    pub const LOW: u32 = (1 << 12) - 1;

    pub fn new(model: &PhaseModel, turns: &[PhaseTurn], column: usize) -> Self {
        let feature = Feature::WingFlips(column);
        let undone = Vec::from_iter(turns.iter().map(|turn| turn.inverse()));
        let move_table = WordMoves::new(&FeaturePacking::new(&[feature]), model, &undone);
        let sources = |turn| {
            from_fn(|at| from_fn(|byte| move_table.child((byte as u64) << (8 * at), turn) as u32))
        };
        Self {
            reader: FeatureReader::new(feature),
            sources: (0..turns.len()).map(sources).collect(),
        }
    }

    pub fn read(&self, cube: ModelCube) -> Wings {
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
    pub fn are_separated_by(&self, places: u32) -> bool {
        self.mates.iter().fold(true, |all, mates| all & (mates & places != 0))
            && (self.low & places).count_ones().is_multiple_of(2)
    }
}
