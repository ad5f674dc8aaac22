//! Seeded random cubes.
//!
//! A seed must give the same cubes on every platform and in every release. So the generator is
//! ChaCha8, the sampling is written here, and the order of the draws must never change.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::pieces::lay;
use super::{Alg, Axis, CORNERS, EDGES, Face, Move, Orbit, OrbitKind, PLACES, Size, State, is_odd};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Stream `index` of a seed. Streams are independent, so cubes can be made in any order.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Self(generator)
    }

    /// A uniform number in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        let limit = limit as u32;
        let unbiased = u32::MAX - u32::MAX % limit;
        loop {
            let draw = self.0.next_u32();
            if draw < unbiased {
                return (draw % limit) as usize;
            }
        }
    }

    /// 64 uniform bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn permutation<const N: usize>(&mut self) -> [u8; N] {
        let mut items = std::array::from_fn(|k| k as u8);
        self.shuffle(&mut items);
        items
    }

    /// A uniformly random legal state, in the standard naming.
    pub fn state(&mut self, size: Size) -> State {
        let mut colours = State::solved(size).colours().to_vec();
        let corners = self.permutation::<8>();
        for orbit in Orbit::of_pieces(size) {
            match orbit.kind() {
                OrbitKind::Corner => self.lay_turned(&mut colours, orbit, &CORNERS, &corners),
                OrbitKind::Midge => {
                    let mut midges = self.permutation::<12>();
                    if is_odd(midges) != is_odd(corners) {
                        midges.swap(0, 1);
                    }
                    self.lay_turned(&mut colours, orbit, &EDGES, &midges);
                }
                kind => {
                    for (place, home) in self.permutation::<PLACES>().into_iter().enumerate() {
                        let [own, other] = Orbit::faces(home.into());
                        colours[orbit.sticker(place).index(size)] = own;
                        if kind == OrbitKind::Wing {
                            colours[orbit.mate(place, Orbit::faces(place)[1]).index(size)] = other;
                        }
                    }
                }
            }
        }
        State::from_legal(size, colours).standard()
    }

    /// Lays corners or middle edges in the given order, with random turns that sum to none.
    fn lay_turned<const K: usize>(
        &mut self,
        colours: &mut [Face],
        orbit: Orbit,
        all: &[[Face; K]],
        homes: &[u8],
    ) {
        let mut sum = 0;
        let pieces = homes.iter().enumerate().map(|(place, &home)| {
            let turn = if place + 1 < all.len() { self.below(K) } else { (K - sum % K) % K };
            sum += turn;
            (home, turn as u8)
        });
        lay(colours, orbit, all, pieces);
    }

    /// Random turns of outer blocks of at most half the cube, none of which merges with another.
    pub fn block_turns(&mut self, size: Size, count: usize) -> Alg {
        let mut moves = Vec::with_capacity(count);
        // The cuts already used since the axis last changed.
        let (mut run_axis, mut run) = (Axis::Y, Vec::new());
        while moves.len() < count && size.get() > 1 {
            let (axis, cut) = (Axis::ALL[self.below(3)], 1 + self.below(size.get() - 1));
            if axis != run_axis {
                run_axis = axis;
                run.clear();
            }
            if !run.contains(&cut) {
                run.push(cut);
                let (first, last) =
                    if 2 * cut <= size.get() { (0, cut - 1) } else { (cut, size.mirror(0)) };
                moves.push(Move::block(axis, first, last, 1 + self.below(3) as u8));
            }
        }
        Alg::from_moves(size, moves)
    }

    /// Random turns of single layers, a third of them faces, each on another axis than the last.
    pub fn layer_turns(&mut self, size: Size, count: usize) -> Alg {
        let mut axis = self.below(3);
        let moves = (0..count).map(|_| {
            axis = (axis + 1 + self.below(2)) % 3;
            let layer = if self.below(3) == 0 {
                self.below(2) * size.mirror(0)
            } else {
                self.below(size.get())
            };
            Move::layer(Axis::ALL[axis], layer, 1 + self.below(3) as u8)
        });
        Alg::from_moves(size, moves.collect())
    }

    /// Random moves of every sort, rotations included.
    #[cfg(test)]
    pub fn any_moves(&mut self, size: Size, count: usize) -> Alg {
        let moves = (0..count).map(|_| {
            let (a, b) = (self.below(size.get()), self.below(size.get()));
            Move::block(Axis::ALL[self.below(3)], a.min(b), a.max(b), 1 + self.below(3) as u8)
        });
        Alg::from_moves(size, moves.collect())
    }
}
