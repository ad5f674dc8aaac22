//! What is left to do in one orbit, counted in 3-cycles, and which cycles bring that count down.

use std::hash::Hash;

use super::database::Cycle;
use crate::cube::{Mapping, Orbit, PLACES};

/// What is wrong in one orbit at the end of an algorithm.
pub(crate) trait Errand: Clone + Hash + Send + Sync {
    /// One of [`Orbit::of_pieces`].
    fn orbit(&self) -> Orbit;

    /// How many 3-cycles will finish it.
    fn need(&self) -> usize;

    /// The cycles that lower [`Self::need`], each with the need that it leaves.
    /// There is at least one unless the need is 0.
    fn options(&self) -> Vec<(Cycle, u8)>;

    /// Records that a cycle has been added at the end.
    fn apply(&mut self, cycle: Cycle);
}

/// An orbit of wings or centres, by the label that each place has and the one that it wants.
///
/// Either the labels are six colours, or they all differ and their permutation is even.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Labels {
    orbit: Orbit,
    have: [u8; PLACES],
    want: [u8; PLACES],
    are_colours: bool,
}

impl Labels {
    /// Labels below 6, each wanted as often as it is there, and at least twice.
    pub fn colours(orbit: Orbit, have: [u8; PLACES], want: [u8; PLACES]) -> Self {
        Self { orbit, have, want, are_colours: true }
    }

    /// An even permutation: for each place, the place to which its piece must go.
    pub fn distinct(orbit: Orbit, homes: [u8; PLACES]) -> Self {
        Self {
            orbit,
            have: homes,
            want: std::array::from_fn(|place| place as u8),
            are_colours: false,
        }
    }

    /// The most stickers that leaving out a cycle can make wrong.
    pub fn stickers_changed(&self, cycle: Cycle) -> usize {
        let [a, b, c] = cycle.map(|place| self.have[usize::from(place)]);
        let pieces = usize::from(a != b) + usize::from(b != c) + usize::from(c != a);
        if self.orbit.kind().is_centre() { pieces } else { 2 * pieces }
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        (0..PLACES).for_each(|place| tally.add(self.have[place], self.want[place], 1));
        tally
    }

    fn colour_options(&self) -> Vec<(Cycle, u8)> {
        // Places with the same two colours are alike, so each such class is judged once.
        let mut classes: Vec<(u8, u8, Vec<u8>)> = Vec::new();
        for place in 0..PLACES {
            let (have, want) = (self.have[place], self.want[place]);
            match classes.iter_mut().find(|class| (class.0, class.1) == (have, want)) {
                Some(class) => class.2.push(place as u8),
                None => classes.push((have, want, vec![place as u8])),
            }
        }
        let tally = self.tally();
        let (need, mut options) = (tally.need(), Vec::new());
        // A useful cycle sends two pieces home: the first to the second place, and that one on.
        for a in classes.iter().filter(|a| a.0 != a.1) {
            for b in classes.iter().filter(|b| b.1 == a.0 && b.0 != b.1) {
                for c in classes.iter().filter(|c| c.1 == b.0) {
                    let mut after = tally;
                    [a, b, c].iter().for_each(|class| after.add(class.0, class.1, -1));
                    after.add(c.0, a.1, 1);
                    let is_all_home = c.0 == a.1;
                    if (is_all_home && (a.0 > b.0 || a.0 > c.0)) || after.need() >= need {
                        continue;
                    }
                    let left = after.need() as u8;
                    for (&p, &q) in a.2.iter().flat_map(|p| b.2.iter().map(move |q| (p, q))) {
                        options.extend(c.2.iter().filter(|&&r| r != p).map(|&r| ([p, q, r], left)));
                    }
                }
            }
        }
        options
    }

    /// The cycles of the permutation, fixed places included, each in the order that pieces must go.
    fn cycles(&self) -> Vec<Vec<u8>> {
        let (mut cycles, mut seen) = (Vec::new(), 0u32);
        for start in 0..PLACES as u8 {
            let (mut cycle, mut place) = (Vec::new(), start);
            while seen >> place & 1 == 0 {
                seen |= 1 << place;
                cycle.push(place);
                place = self.have[usize::from(place)];
            }
            cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        cycles
    }

    /// The need falls when the number of cycles of odd length rises by two.
    fn distinct_options(&self) -> Vec<(Cycle, u8)> {
        let (cycles, mut options) = (self.cycles(), Vec::new());
        for (index, cycle) in cycles.iter().enumerate() {
            let length = cycle.len();
            for (i, j) in (0..length).flat_map(|j| (0..j).map(move |i| (i, j))) {
                // One cycle splits into three.
                for k in j + 1..length {
                    let odd_parts = (j - i) % 2 + (k - j) % 2 + (length + i - k) % 2;
                    if odd_parts == length % 2 + 2 {
                        options.push([cycle[i], cycle[j], cycle[k]]);
                    }
                }
                // Two cycles of even length become two of odd length.
                let others = cycles
                    .iter()
                    .enumerate()
                    .filter(|&(other, places)| other != index && places.len() % 2 == 0);
                for &place in others
                    .flat_map(|(_, places)| places)
                    .filter(|_| length % 2 == 0 && (j - i) % 2 == 1)
                {
                    options.extend([[cycle[i], cycle[j], place], [cycle[j], cycle[i], place]]);
                }
            }
        }
        let left = self.need().saturating_sub(1) as u8;
        options.into_iter().map(|cycle| (cycle, left)).collect()
    }
}

impl Errand for Labels {
    fn orbit(&self) -> Orbit {
        self.orbit
    }

    fn need(&self) -> usize {
        if self.are_colours { self.tally().need() } else { cycles_needed(&self.have) }
    }

    fn options(&self) -> Vec<(Cycle, u8)> {
        if self.are_colours { self.colour_options() } else { self.distinct_options() }
    }

    fn apply(&mut self, cycle: Cycle) {
        let [a, b, c] = cycle.map(usize::from);
        (self.have[b], self.have[c], self.have[a]) = (self.have[a], self.have[b], self.have[c]);
    }
}

/// The places that a mapping moves, one bit for each.
pub(super) fn support(mapping: &Mapping) -> u32 {
    (0..PLACES)
        .fold(0, |bits, place| bits | u32::from(usize::from(mapping[place]) != place) << place)
}

/// The fewest 3-cycles that make an even permutation.
pub(super) fn cycles_needed(homes: &Mapping) -> usize {
    let (mut left, mut need) = (support(homes), 0);
    while left != 0 {
        let (mut place, mut length) = (left.trailing_zeros() as u8, 0);
        while left >> place & 1 == 1 {
            left ^= 1 << place;
            (place, length) = (homes[usize::from(place)], length + 1);
        }
        need += length / 2;
    }
    need
}

/// How many places have each colour and want each other one.
#[derive(Clone, Copy, Default)]
struct Tally {
    counts: [[i8; 6]; 6],
    wrong: i8,
}

impl Tally {
    fn add(&mut self, have: u8, want: u8, count: i8) {
        if have != want {
            self.counts[usize::from(have)][usize::from(want)] += count;
            self.wrong += count;
        }
    }

    /// A cycle sends two pieces home, or three if they form a triangle of colours.
    fn need(&self) -> usize {
        let mut triangles = [[0; 3]; 40];
        let mut count = 0;
        for a in 0..4 {
            for b in (a + 1..6).filter(|&b| self.counts[a][b] > 0) {
                for c in a + 1..6 {
                    triangles[count % 40] = [a as u8, b as u8, c as u8];
                    count += usize::from((self.counts[b][c] > 0) & (self.counts[c][a] > 0));
                }
            }
        }
        (self.wrong as usize - most_triangles(&mut self.counts.clone(), &triangles[..count])) / 2
    }
}

/// The most triangles that can be taken together, each of the listed ones any number of times.
fn most_triangles(counts: &mut [[i8; 6]; 6], triangles: &[[u8; 3]]) -> usize {
    let mut most = 0;
    for (index, triangle) in triangles.iter().enumerate() {
        let [a, b, c] = triangle.map(usize::from);
        let sides = [(a, b), (b, c), (c, a)];
        if sides.iter().all(|&(from, to)| counts[from][to] > 0) {
            sides.iter().for_each(|&(from, to)| counts[from][to] -= 1);
            most = most.max(1 + most_triangles(counts, &triangles[index..]));
            sides.iter().for_each(|&(from, to)| counts[from][to] += 1);
        }
    }
    most
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Random, Size, is_odd};

    #[test]
    fn options_leave_the_need_that_they_promise_and_finish_the_orbit() {
        let orbit = Orbit::at(Size::new(6).unwrap(), 1, 2);
        for seed in 0..60 {
            let mut random = Random::new(5, seed);
            let mut homes: [u8; PLACES] = std::array::from_fn(|place| place as u8);
            let colours = homes.map(|home| home / 4);
            random.shuffle(&mut homes);
            if is_odd(homes) {
                homes.swap(0, 1);
            }
            for mut errand in [
                Labels::distinct(orbit, homes),
                Labels::colours(orbit, homes.map(|h| h / 4), colours),
            ] {
                while errand.need() > 0 {
                    let options = errand.options();
                    for &(cycle, left) in &options {
                        let mut after = errand.clone();
                        after.apply(cycle);
                        assert!(after.need() == usize::from(left) && after.need() < errand.need());
                    }
                    errand.apply(options[random.below(options.len())].0);
                }
                assert_eq!(errand.have, errand.want);
            }
        }
    }
}
