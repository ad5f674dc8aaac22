//! The map from a flat face to a photograph of it.

use super::patches::Point;

/// A projective map of the plane: a 3×3 matrix, row by row.
#[derive(Clone, Copy)]
pub(super) struct Homography([f32; 9]);

impl Homography {
    /// The map that takes the origin to a point, and the two unit steps to two vectors.
    pub fn affine([x, y]: Point, [across, down]: [Point; 2]) -> Self {
        Self([across[0], down[0], x, across[1], down[1], y, 0.0, 0.0, 1.0])
    }

    /// The map that takes the first point of each pair nearest to the second, by least squares.
    /// What a few pairs leave open stays as it is in the affine map `guess`.
    pub fn fitted(pairs: &[[Point; 2]], guess: Self) -> Self {
        /// How firmly each entry is held to the identity, when seen through the guess.
        const FIRMNESS: [f64; 8] = [0.05, 0.05, 0.001, 0.05, 0.05, 0.001, 0.3, 0.3];
        const IDENTITY: [f64; 8] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
        // The normal equations, each with its right-hand side last.
        let mut rows = [[0.0; 9]; 8];
        for (k, row) in rows.iter_mut().enumerate() {
            (row[k], row[8]) = (FIRMNESS[k], FIRMNESS[k] * IDENTITY[k]);
        }
        let back = guess.inverse();
        for &[from, to] in pairs {
            let ([u, v], [x, y]) = (from.map(f64::from), back.map(to).map(f64::from));
            let along_x = [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x];
            let along_y = [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y];
            for k in 0..8 * 9 {
                rows[k / 9][k % 9] +=
                    along_x[k / 9] * along_x[k % 9] + along_y[k / 9] * along_y[k % 9];
            }
        }
        // Their matrix is positive definite, so elimination needs no pivoting.
        for k in 0..8 {
            let pivot = rows[k].map(|entry| entry / rows[k][k]);
            rows =
                rows.map(|row| std::array::from_fn(|column| row[column] - row[k] * pivot[column]));
            rows[k] = pivot;
        }
        Self(std::array::from_fn(|k| rows.get(k).map_or(1.0, |row| row[8] as f32))).then(guess)
    }

    pub fn map(&self, [x, y]: Point) -> Point {
        let [x, y, w] =
            [0, 3, 6].map(|row| self.0[row] * x + self.0[row + 1] * y + self.0[row + 2]);
        [x / w, y / w]
    }

    /// This map followed by another.
    pub fn then(self, next: Self) -> Self {
        Self(std::array::from_fn(|k| {
            (0..3).map(|j| next.0[k / 3 * 3 + j] * self.0[3 * j + k % 3]).sum()
        }))
    }

    /// The adjugate, which as a projective map is the inverse.
    pub fn inverse(self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3 * 3 + column % 3];
        let cofactor =
            |r, c| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
        Self(std::array::from_fn(|k| cofactor(k % 3, k / 3)))
    }
}
