//! Drawings, wanted faces, images, patterns and mosaics.

#[cfg(feature = "images")]
mod drawings;
mod faces;
#[cfg(feature = "images")]
mod images;
mod patterns;

use std::time::Duration;

use cubewright::{Alg, Cache, Size, Solver, State};

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

/// A solver that does not linger.
fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR"))).time(Duration::from_millis(20))
}

/// The letters on F after some moves from solved.
fn front(alg: &Alg) -> String {
    let area = alg.size().stickers() / 6;
    State::from_scramble(alg).to_string()[2 * area..3 * area].into()
}

/// Seeded numbers below a limit.
fn numbers(seed: u64) -> impl FnMut(usize) -> usize {
    let mut state = seed;
    move |limit| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    }
}
