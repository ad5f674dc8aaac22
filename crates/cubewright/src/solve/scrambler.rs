use std::collections::HashSet;
use std::sync::LazyLock;

use super::Solver;
use crate::cube::{Alg, Axis, Metric, Move, Random, Size, State};
use crate::error::{Result, refusal};

/// A numbered series of random cubes.
///
/// A seed gives the same cubes on every platform and in every release. The moves that a scramble
/// of size 2 to 4 uses to reach its cube may get shorter.
///
/// ```
/// use cubewright::{Scrambler, Size, Solver, State};
///
/// let cubes = Scrambler::seeded(Size::THREE, 7);
/// let scramble = cubes.scramble(0, &Solver::new())?;
/// assert_eq!(State::from_scramble(&scramble), cubes.state(0));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scrambler {
    size: Size,
    seed: u64,
    /// Whether a cube that is [`TOO_NEAR`] is drawn again. A given seed must keep its cubes.
    skips_near: bool,
}

/// The 2×2×2s that the WCA's regulation 4b3b bars: those under 4 moves from solved. Larger cubes
/// need only 2 moves, which fewer than one random cube in 10¹⁸ lacks.
static TOO_NEAR: LazyLock<HashSet<State>> = LazyLock::new(|| {
    // These keep the corner at DBL still, as the standard naming does.
    let turns = Axis::ALL.map(|axis| [1, 2, 3].map(|quarters| Move::layer(axis, 0, quarters)));
    let mut paths = vec![Vec::new()];
    for _ in 0..3 {
        let longer = |path: &Vec<Move>| {
            turns.concat().into_iter().map(|turn| [path, &[turn][..]].concat()).collect::<Vec<_>>()
        };
        paths.extend(Vec::from_iter(paths.iter().flat_map(longer)));
    }
    paths.into_iter().map(|path| State::from_scramble(&Alg::from_moves(Size::TWO, path))).collect()
});

impl Scrambler {
    /// A series that differs each time, seeded by the operating system. As in a competition, no
    /// 2×2×2 of it is under 4 moves from solved.
    pub fn new(size: Size) -> Result<Self> {
        Ok(Self::official(size, Self::fresh_seed()?))
    }

    /// The series of a seed, as at a competition.
    pub(crate) fn official(size: Size, seed: u64) -> Self {
        Self { size, seed, skips_near: size == Size::TWO }
    }

    pub(crate) fn fresh_seed() -> Result<u64> {
        let failed =
            |error| refusal!(Io, "the system gives no random numbers, so give a seed: {error}");
        crate::platform::entropy().map_err(failed)
    }

    /// The series of this seed.
    pub fn seeded(size: Size, seed: u64) -> Self {
        Self { size, seed, skips_near: false }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The uniformly random state at this index of the series.
    pub fn state(&self, index: u64) -> State {
        let mut random = Random::new(self.seed, index);
        loop {
            let state = random.state(self.size);
            if !(self.skips_near && TOO_NEAR.contains(&state)) {
                return state;
            }
        }
    }

    /// The scramble at this index. On sizes 2 to 4 it is `solver`'s way to [`Self::state`], in
    /// turns of outer blocks; on even sizes the colours may be named otherwise. Up to size 32 it is
    /// 20·(N − 2) random turns of outer blocks, and above that 40·N of single layers.
    pub fn scramble(&self, index: u64, solver: &Solver) -> Result<Alg> {
        match self.size.get() {
            ..=4 => {
                let solution =
                    solver.clone().metric(Metric::Htm).solve(&self.state(index).into())?;
                Ok(solution.alg.inverse())
            }
            n @ ..=32 => Ok(Random::new(self.seed, index).block_turns(self.size, 20 * (n - 2))),
            // A wide block takes O(N²) time to simulate.
            n => Ok(Random::new(self.seed, index).layer_turns(self.size, 40 * n)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_given_seed_keeps_a_2x2x2_that_is_nearly_solved() {
        // The published numbers of states at 0 to 3 moves.
        assert_eq!(TOO_NEAR.len(), 1 + 9 + 54 + 321);
        let seeded = Scrambler::seeded(Size::TWO, 1);
        let unseeded = Scrambler { seed: 1, ..Scrambler::new(Size::TWO).unwrap() };
        let near = (0..100_000).find(|&index| TOO_NEAR.contains(&seeded.state(index))).unwrap();
        assert!(!TOO_NEAR.contains(&unseeded.state(near)));
        assert_eq!(unseeded.state(near + 1), seeded.state(near + 1));
    }
}
