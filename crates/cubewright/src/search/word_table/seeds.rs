//! Finds short sequences that move very little, and offers all their conjugates to a table of words.

use rustc_hash::FxHashSet;

use super::{Element, LONGEST, WordTable};
use crate::error::{Error, Result};
use crate::search::permutation::Images;
use crate::search::{Draws, breadth_first, cycles, order_of};
use crate::sorting::OrderBy;
use crate::work::Meter;

/// A sequence is conjugated if it moves at most this many points, in at most that many ways.
const SMALL: (usize, usize) = (12, 250_000);
/// How many points may be moved in trying more conjugates at random, while entries are missing.
const WALKS: usize = 60_000_000;

/// The orbit and the length of each cycle of a permutation.
type Shape = Vec<(u16, usize)>;

impl WordTable {
    /// Short elements that move few points, and that do so in a way, or at a cost, that `tried` lacks.
    /// They come from the table, from powers of short sequences, and from commutators of those.
    pub(super) fn seeds(
        &self,
        round: usize,
        draws: &mut Draws,
        tried: &mut Vec<(Shape, usize)>,
        meter: &Meter,
    ) -> Result<Vec<Element>> {
        // The lowest point that each can reach, which names its orbit.
        let mut orbits: Images = (0..self.entries.len() as u16).collect();
        for _ in 0..orbits.len().min(64) {
            for cycle in self.cycles.iter().flatten() {
                let lowest = cycle.iter().map(|&point| orbits[usize::from(point)]).min();
                cycle
                    .iter()
                    .for_each(|&point| orbits[usize::from(point)] = lowest.unwrap_or(point));
            }
        }
        // The cheapest element of each shape.
        let mut best: Vec<(Shape, usize, Element)> = Vec::new();
        let offer = |best: &mut Vec<(_, usize, _)>,
                     cycles: &[Vec<u16>],
                     cost,
                     make: &dyn Fn() -> Element| {
            let mut shape: Vec<_> =
                cycles.iter().map(|own| (orbits[usize::from(own[0])], own.len())).collect();
            shape.sort_unstable();
            let known = best.iter().position(|other| other.0 == shape);
            let points: usize = cycles.iter().map(Vec::len).sum();
            if (1..=SMALL.0).contains(&points)
                && cost <= LONGEST
                && known.is_none_or(|k| cost < best[k].1)
            {
                known.map(|k| best.swap_remove(k));
                best.push((shape, cost, make()));
            }
        };
        for own in self.entries.iter().flatten().flatten() {
            offer(&mut best, &cycles(&own.images), self.alphabet.cost(&own.word), &|| own.clone());
        }
        for step in
            0..round / (if self.missing > 0 { 100 } else { 400 } * self.entries.len().max(1))
        {
            meter.cancel().check()?;
            let mut own = self.random(8, draws);
            if step % 2 == 1 {
                let other = match best.get(draws.below(2 * best.len() + 1)) {
                    Some(seed) => seed.2.clone(),
                    None => self.random(3, draws),
                };
                let undone = self.inverted(&self.product(&other, &own));
                own = self.product(&self.product(&own, &other), &undone);
            }
            // A power that ends every cycle but those whose length has the most factors of a prime.
            let (all, cost) = (cycles(&own.images), self.alphabet.cost(&own.word));
            let order = order_of(&all).unwrap_or(1);
            for times in
                [2, 3, 5].into_iter().filter(|&p| order.is_multiple_of(p)).map(|p| order / p)
            {
                let left = all.iter().filter(|cycle| times % cycle.len() != 0);
                if left.map(Vec::len).sum::<usize>() <= SMALL.0
                    && cost.saturating_mul(times) <= LONGEST
                {
                    let power = self.power(&own, times);
                    offer(
                        &mut best,
                        &cycles(&power.images),
                        self.alphabet.cost(&power.word),
                        &|| power.clone(),
                    );
                }
            }
        }
        // For each orbit, the few that move the least at the least cost.
        best.order_by(|(shape, cost, _)| {
            cost * shape.iter().map(|own| own.1).sum::<usize>().pow(2)
        });
        let mut seeds: Vec<Element> = Vec::new();
        for (k, (shape, cost, element)) in best.iter().enumerate() {
            let ends = |shape: &[(u16, usize)]| [shape[0].0, shape[shape.len() - 1].0];
            let is_early =
                best[..k].iter().filter(|other| ends(&other.0) == ends(shape)).count() < 2;
            let is_new = !tried.iter().any(|old| old.0 == *shape && 4 * old.1 <= 5 * cost);
            if is_early && is_new && seeds.len() < 16.max(self.entries.len() / 12) {
                tried.push((shape.clone(), *cost));
                seeds.push(element.clone());
            }
        }
        Ok(seeds)
    }

    fn power(&self, element: &Element, times: usize) -> Element {
        if times == 1 {
            return element.clone();
        }
        let half = self.power(element, times / 2);
        let even = self.product(&half, &half);
        if times.is_multiple_of(2) { even } else { self.product(&even, element) }
    }

    /// Offers the conjugates of an element, those with the shortest setups first.
    pub(super) fn conjugate(&mut self, seed: &Element, meter: &Meter) -> Result<()> {
        let mut steps = Vec::new();
        for (base, &order) in self.alphabet.orders.iter().enumerate() {
            let is_used =
                |&power: &usize| power.min(order - power) == 1 || !self.alphabet.counts_steps;
            let powers = (1..order.min(9)).chain(order.saturating_sub(8).max(9)..order);
            steps.extend(powers.filter(is_used).map(|power| self.element(vec![(base, power)])));
        }
        let hash = |pairs: &[[u16; 2]]| {
            let each =
                |&[a, b]: &[u16; 2]| Draws::mixed(1 << 32 | u64::from(a) << 16 | u64::from(b));
            pairs.iter().map(each).fold(0, u64::wrapping_add)
        };
        // A conjugate is where it takes each point that it moves, and the steps of its setup.
        let moved = seed.images.iter().zip(0..).filter(|(to, from)| *to != from);
        let first: Vec<[u16; 2]> = moved.map(|(&to, from)| [from, to]).collect();
        let (mut seen, mut pairs) = (FxHashSet::from_iter([hash(&first)]), Vec::new());
        let (costs, mut deepest) = (vec![1; steps.len()], 0);
        breadth_first(vec![(first.clone(), Vec::<u16>::new())], &costs, |parents, _, _, found| {
            for (before, setup) in parents {
                meter.cancel().check()?;
                for (step, k) in steps.iter().zip(0..) {
                    pairs.clone_from(before);
                    carry(&mut pairs, step);
                    if seen.len() < SMALL.1 && seen.insert(hash(&pairs)) {
                        let setup = [&setup[..], &[k]].concat();
                        self.offer_conjugate(seed, &pairs, &steps, &setup);
                        deepest = setup.len();
                        found.push((pairs.clone(), setup));
                    }
                }
            }
            Ok::<_, Error>(())
        })?;
        // A wide orbit has too many to list, and those that reach its last few points are rare.
        let (mut draws, mut setup) = (Draws::default(), Vec::new());
        for _ in 0..if seen.len() < SMALL.1 { 0 } else { WALKS / (first.len() * 2 * deepest) } {
            if self.missing == 0 {
                break;
            }
            meter.cancel().check()?;
            pairs.clone_from(&first);
            setup.clear();
            for _ in 0..2 * deepest + 2 {
                setup.push(draws.below(steps.len()) as u16);
                carry(&mut pairs, &steps[usize::from(setup[setup.len() - 1])]);
                self.offer_conjugate(seed, &pairs, &steps, &setup);
            }
        }
        Ok(())
    }

    /// Makes and offers the conjugate with these pairs, if it would be kept.
    #[inline]
    fn offer_conjugate(
        &mut self,
        seed: &Element,
        pairs: &[[u16; 2]],
        steps: &[Element],
        setup: &[u16],
    ) {
        let [from, point] =
            pairs.iter().min_by_key(|pair| pair[1]).map_or([0; 2], |own| own.map(usize::from));
        let known = self.entries[point][from].as_ref();
        if known.is_none_or(|old| seed.word.len() + 2 * setup.len() < old.word.len()) {
            let mut word = Vec::new();
            self.alphabet.extend(&mut word, setup.iter().map(|&k| steps[usize::from(k)].word[0]));
            let way = self.element(word);
            let own = self.product(&self.product(&self.inverted(&way), seed), &way);
            self.offer(self.inverted(&own));
            self.offer(own);
        }
    }
}

fn carry(pairs: &mut [[u16; 2]], step: &Element) {
    for point in pairs.as_flattened_mut() {
        *point = step.images[usize::from(*point)];
    }
}
