//! The 3×3×3 in four words, as `cube.wgsl` has it.

/// The piece at each place, and how it is turned.
#[derive(Clone, Copy, Debug)]
pub struct Cube(pub(crate) [u32; 4]);

impl Cube {
    /// Each byte is `turn << 4 | piece`. Edges 8 to 11 are the E slice's, and corners 4 to 7 are D's.
    pub fn new(edges: &[u8], corners: &[u8]) -> Self {
        let packed = |bytes: &[u8], shift: u32, width: u32| {
            bytes.iter().rfold(0, |word, &byte| word << width | u32::from(byte) >> shift & 15)
        };
        let rest = packed(&edges[8..12], 0, 4) | packed(&edges[..12], 4, 1) << 16;
        Self([
            packed(&corners[..8], 0, 4),
            packed(&corners[..8], 4, 4),
            packed(&edges[..8], 0, 4),
            rest,
        ])
    }
}
