//! The moves of a search, their costs, and the one rule for which may follow which.
//!
//! A search need try only the *canonical* sequences: those in which moves that commute come in the
//! order of their numbers, and no two neighbours could be one move.

use crate::error::{Result, refuse};

/// One move of a search: a power of a base move, as `R2` is of `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generator {
    /// Any number that the powers of one move share, and no other move has.
    pub base: usize,
    /// In `1..order`.
    pub power: usize,
    /// The least power of the base move that changes nothing.
    pub order: usize,
    /// At least 1.
    pub cost: u16,
}

/// A list of moves. A search names each by its number in the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generators {
    list: Vec<Generator>,
    costs: Vec<u16>,
    inverses: Vec<usize>,
    essential: Vec<usize>,
    /// At `a·len + b`, whether those two moves commute.
    commuting: Vec<bool>,
    /// The moves that may come after each move, and last, those that may come first.
    successors: Vec<Vec<u16>>,
}

impl Generators {
    /// Refuses too many moves for one list, in which each has a list of those that may follow it.
    pub fn check_count(count: usize) -> Result<()> {
        const MOST: usize = 5000;
        if count > MOST {
            refuse!(Limit, "a search takes at most {MOST} moves, and these are {count}");
        }
        Ok(())
    }

    /// `commute` is asked about the numbers of two moves that have different bases.
    ///
    /// A base must bring either all the powers that its moves make, or just one and its inverse.
    pub fn new(list: Vec<Generator>, commute: impl Fn(usize, usize) -> bool) -> Self {
        let count = list.len();
        let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
        let commuting = pairs.map(|(a, b)| list[a].base == list[b].base || commute(a, b)).collect();
        let costs = list.iter().map(|generator| generator.cost).collect();
        let (inverses, essential, successors) = Default::default();
        let mut this = Self { list, costs, commuting, inverses, essential, successors };
        this.inverses = (0..count).map(|k| this.power_of(k, -1).unwrap_or(k)).collect();
        let after = |last| {
            (0..count).filter(|&next| this.may_follow(last, next)).map(|k| k as u16).collect()
        };
        this.successors = (0..=count).map(after).collect();
        let mut is_needed = vec![true; count];
        for half in 0..count {
            if let Some(whole) = this.power_of(half, 2) {
                is_needed[whole] &= this.cost(whole) < 2 * this.cost(half);
            }
        }
        this.essential = (0..count).filter(|&turn| is_needed[turn]).collect();
        this
    }

    /// The list of some of these moves, which must come with their inverses.
    #[cfg(feature = "requests")]
    pub fn subset(&self, turns: &[usize]) -> Self {
        let list = turns.iter().map(|&turn| self.list[turn]).collect();
        Self::new(list, |a, b| self.commute(turns[a], turns[b]))
    }

    /// The move that is this one made some number of times, if it is in the list.
    fn power_of(&self, turn: usize, times: isize) -> Option<usize> {
        let Generator { base, power, order, .. } = self.list[turn];
        let power = (power as isize * times).rem_euclid(order as isize) as usize;
        self.list.iter().position(|other| (other.base, other.power) == (base, power))
    }

    /// The rule. `last` may be [`Self::none`].
    pub fn may_follow(&self, last: usize, next: usize) -> bool {
        let Some(&Generator { base, power, order, .. }) = self.list.get(last) else { return true };
        if base != self.list[next].base {
            return !self.commute(last, next) || last < next;
        }
        // Where `R2` is no move, it is spelled `R R`, and not also `R' R'`.
        let is_inverse_as_good = 4 * power % order == 0 && self.inverse(last) < last;
        next == last
            && 2 * power != order
            && !is_inverse_as_good
            && self.power_of(last, 2).is_none()
    }

    /// Whether a sequence obeys the rule not only between neighbours, but between any two moves that
    /// commuting can bring together, and repeats no move beyond half of its order.
    pub fn is_canonical(&self, path: &[u16]) -> bool {
        path.iter().enumerate().all(|(k, &next)| {
            let (next, before) =
                (usize::from(next), path[..k].iter().rev().map(|&last| last.into()));
            let mut within_reach = before.take_while(|&last| self.commute(last, next));
            let Generator { power, order, .. } = self.list[next];
            let repeats = within_reach.clone().filter(|&last| last == next).count();
            // Of two ways to go just half round, the earlier move's is kept.
            let twice = 2 * (repeats + 1) * power.min(order - power)
                + usize::from(self.inverse(next) < next);
            within_reach.all(|last| self.may_follow(last, next)) && (repeats == 0 || twice <= order)
        })
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// What stands for the last move when there has been none.
    pub fn none(&self) -> usize {
        self.len()
    }

    pub fn costs(&self) -> &[u16] {
        &self.costs
    }

    #[inline(always)]
    pub fn cost(&self, turn: usize) -> usize {
        self.costs[turn].into()
    }

    /// The move that undoes one, which must be in the list.
    pub fn inverse(&self, turn: usize) -> usize {
        self.inverses[turn]
    }

    pub fn commute(&self, a: usize, b: usize) -> bool {
        self.commuting[a * self.len() + b]
    }

    /// The moves that may follow one, in order.
    #[inline(always)]
    pub fn after(&self, last: usize) -> &[u16] {
        &self.successors[last]
    }

    /// The same as a mask, for a list of at most 64 moves.
    pub fn mask_after(&self, last: usize) -> u64 {
        self.after(last).iter().fold(0, |mask, next| mask | 1 << next)
    }

    /// The moves that a breadth-first search needs: all but those that are as cheap when made as
    /// another move twice.
    pub fn essential(&self) -> &[usize] {
        &self.essential
    }

    /// The greatest cost among those.
    pub(super) fn dearest(&self) -> usize {
        self.essential.iter().map(|&turn| self.cost(turn)).max().unwrap_or(1)
    }

    /// For each cost up to `most`, how many canonical sequences have it.
    pub fn sequences(&self, most: usize) -> Vec<f64> {
        // For each cost, the number that end in each move.
        let mut ending = vec![vec![0.0; self.len() + 1]; most + 1];
        ending[0][self.none()] = 1.0;
        for cost in 0..most {
            for last in 0..=self.len() {
                let count = ending[cost][last];
                for &next in self.after(last).iter().take_while(|_| count > 0.0) {
                    if let Some(row) = ending.get_mut(cost + self.cost(next.into())) {
                        row[usize::from(next)] += count;
                    }
                }
            }
        }
        ending.iter().map(|row| row.iter().sum()).collect()
    }

    /// The first moves of the sequences that cost `cost`, long enough to be about `wanted` many.
    /// They split one search into tasks for threads.
    pub fn prefixes(&self, cost: usize, wanted: usize) -> Vec<Vec<u16>> {
        let mut prefixes: Vec<(Vec<u16>, usize)> = vec![(Vec::new(), cost)];
        while prefixes.len() < wanted && prefixes.iter().any(|&(_, left)| left > 0) {
            let mut longer = Vec::new();
            for (prefix, left) in prefixes {
                for &next in self.after(prefix.last().map_or(self.none(), |&last| last.into())) {
                    let left = left.checked_sub(self.cost(next.into()));
                    longer.extend(left.map(|left| ([&prefix[..], &[next]].concat(), left)));
                }
                longer.extend((left == 0).then_some((prefix, 0)));
            }
            prefixes = longer;
        }
        prefixes.into_iter().map(|(prefix, _)| prefix).collect()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The turns of six faces by these amounts, where opposite faces commute.
    pub fn faces(amounts: &[(usize, u16)]) -> Generators {
        let powers = |base| {
            amounts.iter().map(move |&(power, cost)| Generator { base, power, order: 4, cost })
        };
        let axis = |turn: usize| turn / amounts.len() / 2;
        Generators::new((0..6).flat_map(powers).collect(), |a, b| axis(a) == axis(b))
    }

    #[test]
    fn the_rule_counts_the_published_canonical_sequences() {
        let (htm, qtm) = (faces(&[(1, 1), (2, 1), (3, 1)]), faces(&[(1, 1), (2, 2), (3, 1)]));
        assert_eq!(htm.sequences(4), [1.0, 18.0, 243.0, 3240.0, 43254.0]);
        assert_eq!(qtm.sequences(4), [1.0, 12.0, 114.0, 1068.0, 10011.0]);
        assert_eq!((htm.essential().len(), qtm.essential().len()), (18, 12));
    }

    #[test]
    fn a_missing_half_turn_is_spelled_one_way() {
        let quarters = faces(&[(1, 1), (3, 1)]);
        assert_eq!([0, 1].map(|last| quarters.mask_after(last) & 0b1111), [0b1101, 0b1100]);
        assert_eq!(quarters.sequences(2)[2], 114.0);
    }
}
