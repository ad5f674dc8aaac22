//! Notations, names, permutations, databases and the template finder, against their fixtures.

mod algebra;
mod cycles;
mod finder;
mod names;
mod notations;

use std::collections::HashMap;

use cubewright::orbits::{Namer, Permutation};
use cubewright::{Alg, Cache, Metric, Notation, Size, Solver, Supercube};

type Row = HashMap<&'static str, &'static str>;

/// The rows of a TSV file with a header.
fn rows(text: &'static str) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split('\t'));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn sign(text: &str, size: Size) -> Alg {
    Alg::parse(text, size).unwrap()
}

fn sse(text: &str, size: Size) -> Alg {
    Alg::parse_as(text, size, Notation::Sse).unwrap()
}

fn cycles(text: &str, size: Size) -> Permutation {
    Namer::new(size).permutation(text).unwrap()
}

/// The cube after an algorithm, by the simulator that `Permutation` does not use.
fn played(alg: &Alg) -> Supercube {
    let mut cube = Supercube::solved(alg.size());
    cube.apply(alg).unwrap();
    cube
}

fn cycler() -> Solver {
    Solver::new().metric(Metric::Stm).cache(Cache::in_memory())
}

/// Seeded numbers below a limit.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    use chacha20::rand_core::{Rng, SeedableRng};
    let mut random = chacha20::ChaCha8Rng::seed_from_u64(seed);
    move |limit| random.next_u32() as usize % limit
}

/// Seeded turns of any blocks, rotations included.
fn any_moves(size: Size, count: usize, seed: u64) -> Alg {
    let mut below = dice(seed);
    let turn = |_| {
        let (a, b) = (below(size.get()), below(size.get()));
        cubewright::Move::new(
            size,
            cubewright::Face::ALL[below(6)],
            a.min(b)..=a.max(b),
            1 + below(3) as i32,
        )
    };
    Alg::new(size, (0..count).filter_map(turn)).unwrap()
}
