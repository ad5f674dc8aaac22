//! Applies moves to the 6·N² cells of a cube, whatever the cells hold.
//!
//! A layer costs O(N): a face that turns only has its count of quarter turns changed, and is
//! rewritten once, after the last move.

use super::{Face, Move, Size};

/// Applies `moves` to cells that are in the order of a state.
pub(crate) fn apply<T: Copy>(size: Size, cells: &mut [T], moves: impl Iterator<Item = Move>) {
    let mut owed = [0usize; 6];
    for turn in moves {
        let near = turn.axis().face();
        let quarters = usize::from(turn.quarters());
        // Each face of the ring is viewed with its side that touches `near` at the top.
        let ring = near.neighbours().map(|face| {
            let side = face.side(near).expect("neighbours touch");
            View::new(size, face, side + 4 - owed[face as usize])
        });
        for layer in turn.layers() {
            for column in 0..size.get() {
                let places = [0, 1, 2, 3].map(|k| ring[k].index(layer, column));
                cycle(cells, places, quarters);
            }
        }
        if turn.first() == 0 {
            owed[near as usize] = (owed[near as usize] + quarters) % 4;
        }
        if turn.last() == size.mirror(0) {
            let far = near.opposite() as usize;
            owed[far] = (owed[far] + 4 - quarters) % 4;
        }
    }
    for face in Face::ALL.into_iter().filter(|&face| owed[face as usize] != 0) {
        let views = [0, 1, 2, 3].map(|side| View::new(size, face, side));
        for row in 0..size.get() / 2 {
            for column in 0..size.get().div_ceil(2) {
                cycle(
                    cells,
                    [0, 1, 2, 3].map(|k| views[k].index(row, column)),
                    owed[face as usize],
                );
            }
        }
    }
}

/// Moves each of four cells `steps` places along the list.
#[inline(always)]
fn cycle<T: Copy>(cells: &mut [T], [a, b, c, d]: [usize; 4], steps: usize) {
    let held = (cells[a], cells[b], cells[c], cells[d]);
    match steps {
        1 => (cells[b], cells[c], cells[d], cells[a]) = held,
        2 => (cells[c], cells[d], cells[a], cells[b]) = held,
        _ => (cells[d], cells[a], cells[b], cells[c]) = held,
    }
}

/// A face's cells, addressed with one of its sides at the top.
struct View {
    corner: isize,
    down: isize,
    right: isize,
}

impl View {
    fn new(size: Size, face: Face, top: usize) -> Self {
        let n = size.get() as isize;
        let (corner, down, right) = match top % 4 {
            0 => (0, n, 1),
            1 => (n - 1, -1, n),
            2 => (n * n - 1, -n, -1),
            _ => (n * n - n, 1, -n),
        };
        Self { corner: face as isize * n * n + corner, down, right }
    }

    #[inline(always)]
    fn index(&self, row: usize, column: usize) -> usize {
        (self.corner + row as isize * self.down + column as isize * self.right) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Random, Sticker};

    #[test]
    fn lazy_faces_agree_with_geometry() {
        for n in 1..=7 {
            let size = Size::new(n).unwrap();
            let alg = Random::new(1, n as u64).any_moves(size, 60);
            let mut cells: Vec<usize> = (0..size.stickers()).collect();
            apply(size, &mut cells, alg.moves());
            for start in 0..size.stickers() {
                let end =
                    alg.moves().fold(Sticker::from_index(size, start), |s, m| s.after(size, m));
                assert_eq!(cells[end.index(size)], start);
            }
        }
    }
}
