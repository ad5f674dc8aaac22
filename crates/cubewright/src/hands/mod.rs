//! How hard moves are to turn: a shortest path over the positions of the two wrists.
//!
//! A move is made by a *trick*, whose cost depends on where its hand's wrist is. Regrips, a finger that
//! is used twice running, and a bent wrist on the hand that holds the cube all cost extra.

mod file;

use std::array::from_fn;

use crate::cube::{Move, Size};

/// Where the thumb is, as the wrist turns away from the solver.
pub(crate) const THUMBS: [char; WRISTS] = ['D', 'F', 'U', 'B'];
const WRISTS: usize = 4;
const HOME: usize = 1;
/// On each axis: the two faces, the two wide blocks, the slice and the whole cube.
const LAYERS: usize = 18;

/// A cost for each position of the left wrist and of the right.
type Grips = [[f32; WRISTS]; WRISTS];

#[derive(Clone, Debug)]
pub(crate) struct Trick {
    /// 0 for the left and 1 for the right. A rotation takes both, and may end in any grip.
    pub hand: Option<usize>,
    pub finger: String,
    /// The same number for the same finger of the same hand, or 0 if using it again costs nothing.
    limb: usize,
    /// How far it turns that wrist.
    turns: isize,
    /// By the grip before it.
    costs: Grips,
}

/// The costs of turning, for some hands.
#[derive(Debug)]
pub(crate) struct Hands {
    /// For each of the layers and each amount: its tricks, and the least that one costs.
    tricks: Vec<(Vec<Trick>, f32)>,
    pairs: [[f32; LAYERS]; LAYERS],
    regrip: f32,
    idle_regrip: f32,
    same_finger: f32,
    /// What it costs to pick the cube up in each grip.
    start: Grips,
}

/// How one move is made.
pub(crate) struct Fingering<'a> {
    pub trick: &'a Trick,
    /// The positions of the wrists before it, and whether each has just been regripped.
    pub grip: [usize; 2],
    pub regrips: [bool; 2],
}

/// The least cost of the moves so far, if the last was by a trick, for each grip that follows.
type Row<'a> = (Option<&'a Trick>, Grips);

/// Which of the layers a move turns. On a big cube, every inner block counts as a slice.
fn layer(size: Size, turn: Move) -> usize {
    let kind = match (turn.first() == 0, turn.last() == size.mirror(0), turn.width() == 1) {
        (true, true, _) => 5,
        (false, false, _) => 4,
        (_, is_far, is_face) => usize::from(is_far) + if is_face { 0 } else { 2 },
    };
    6 * turn.axis() as usize + kind
}

fn number(size: Size, turn: Move) -> usize {
    3 * layer(size, turn) + usize::from(turn.quarters()) - 1
}

#[inline(always)]
fn less(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn least(grips: &Grips) -> f32 {
    grips.as_flattened().iter().copied().fold(f32::INFINITY, less)
}

impl Hands {
    /// The effort of some moves, to two decimal places.
    pub fn effort(&self, size: Size, moves: &[Move]) -> f32 {
        self.effort_within(size, moves, f32::INFINITY)
    }

    /// The same, but it may give infinity for any effort above `most`, which is quicker.
    pub fn effort_within(&self, size: Size, moves: &[Move], most: f32) -> f32 {
        let pairs =
            moves.windows(2).map(|own| self.pairs[layer(size, own[0])][layer(size, own[1])]);
        let (pairs, tricks) = (pairs.sum::<f32>(), |turn: &Move| &self.tricks[number(size, *turn)]);
        let mut left = pairs + moves.iter().map(|turn| tricks(turn).1).sum::<f32>();
        let (mut rows, mut next, mut so_far) = (vec![(None, self.start)], Vec::new(), 0.0);
        for (tricks, cheapest) in moves.iter().map(tricks) {
            if so_far + left > most + 0.01 {
                return f32::INFINITY;
            }
            self.advance(&mut rows, tricks, &mut next);
            std::mem::swap(&mut rows, &mut next);
            (left, so_far) =
                (left - cheapest, rows.iter().map(|row| least(&row.1)).fold(f32::MAX, less));
        }
        (100.0 * (so_far + pairs).max(0.0)).round() / 100.0
    }

    /// What it costs each hand to regrip after a trick. One that rested had time to.
    fn regrips(&self, last: Option<&Trick>) -> [f32; 2] {
        let cost = |hand| match last.and_then(|trick| trick.hand) {
            None => f32::INFINITY,
            Some(busy) if busy == hand => self.regrip,
            Some(_) => self.idle_regrip,
        };
        [cost(0), cost(1)]
    }

    fn reuse(&self, last: Option<&Trick>, trick: &Trick) -> f32 {
        let is_same = last.is_some_and(|last| last.limb == trick.limb && last.limb != 0);
        if is_same { self.same_finger } else { 0.0 }
    }

    /// Makes the rows after a move. It leaves in `rows` the costs after any regrips.
    fn advance<'a>(&self, rows: &mut [Row<'a>], tricks: &'a [Trick], next: &mut Vec<Row<'a>>) {
        for (last, grips) in rows.iter_mut() {
            let [left, right] = self.regrips(*last);
            let any: [f32; WRISTS] =
                from_fn(|r| grips.iter().fold(f32::MAX, |a, own| less(a, own[r])));
            for own in grips {
                *own = from_fn(|r| less(own[r], any[r] + left));
                let any = own.iter().copied().fold(f32::MAX, less) + right;
                *own = own.map(|cost| less(cost, any));
            }
        }
        next.clear();
        for trick in tricks {
            let mut before = [[f32::INFINITY; WRISTS]; WRISTS];
            for (last, grips) in rows.iter() {
                let extra = self.reuse(*last, trick);
                before = from_fn(|l| {
                    from_fn(|r| less(before[l][r], grips[l][r] + extra + trick.costs[l][r]))
                });
            }
            let at = |wrist: usize| wrist.wrapping_add_signed(-trick.turns);
            let cost = |l: usize, r: usize| {
                before.get(l).and_then(|own| own.get(r)).map_or(f32::INFINITY, |&own| own)
            };
            let after = match trick.hand {
                None => self.start.map(|own| own.map(|cost| cost + least(&before))),
                Some(_) if trick.turns == 0 => before,
                Some(0) => from_fn(|l| from_fn(|r| cost(at(l), r))),
                Some(_) => from_fn(|l| from_fn(|r| cost(l, at(r)))),
            };
            next.push((Some(trick), after));
        }
    }

    /// How each move is made, in an easiest way to make them all.
    pub fn fingering(&self, size: Size, moves: &[Move]) -> Vec<Fingering<'_>> {
        let mut levels = vec![vec![(None, self.start)]];
        for &turn in moves {
            let (mut rows, mut next) = (levels[levels.len() - 1].clone(), Vec::new());
            self.advance(&mut rows, &self.tricks[number(size, turn)].0, &mut next);
            levels.push(next);
        }
        let all = || (0..WRISTS * WRISTS).map(|k| [k / WRISTS, k % WRISTS]);
        // From the end, find the cheapest way into the trick and the grip that follow.
        let (mut later, mut steps): (Option<(&Trick, [usize; 2])>, _) = (None, Vec::new());
        for rows in levels.iter().rev() {
            let mut best = (f32::INFINITY, None, [HOME; 2], [HOME; 2]);
            for ((last, grips), end) in rows.iter().flat_map(|row| all().map(move |own| (row, own)))
            {
                for grip in all() {
                    let onward = later.map_or(0.0, |(trick, after)| {
                        let leads = |hand: usize| {
                            let turns = if trick.hand == Some(hand) { trick.turns } else { 0 };
                            trick.hand.is_none()
                                || grip[hand].wrapping_add_signed(turns) == after[hand]
                        };
                        let cost = trick.costs[grip[0]][grip[1]] + self.reuse(*last, trick);
                        if leads(0) && leads(1) { cost } else { f32::INFINITY }
                    });
                    let changed = (0..2).filter(|&hand| grip[hand] != end[hand]);
                    let regrips: f32 = changed.map(|hand| self.regrips(*last)[hand]).sum();
                    let cost = grips[end[0]][end[1]] + regrips + onward;
                    best = if cost < best.0 { (cost, *last, end, grip) } else { best };
                }
            }
            let (_, last, end, grip) = best;
            let regrips = [0, 1].map(|hand| grip[hand] != end[hand]);
            steps.extend(later.map(|(trick, _)| Fingering { trick, grip, regrips }));
            later = last.map(|trick| (trick, end));
        }
        steps.reverse();
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Alg, Random};

    fn moves(text: &str) -> Vec<Move> {
        Alg::parse(text, Size::THREE).unwrap().moves().collect()
    }

    #[test]
    fn a_wrist_that_runs_out_of_room_regrips() {
        let hands: Hands = "two".parse().unwrap();
        let regrips = |text| {
            let steps = hands.fingering(Size::THREE, &moves(text));
            steps.iter().filter(|step| step.regrips.contains(&true)).count()
        };
        assert_eq!(regrips("(R U R' U')3"), 0);
        assert!(regrips("(R U)7") >= 2);
        assert!(
            hands.effort(Size::THREE, &moves("(R U)6"))
                > hands.effort(Size::THREE, &moves("(R U R' U')3"))
        );
    }

    #[test]
    fn the_fingering_costs_just_the_effort_and_a_bound_cuts_off_only_more() {
        let hands: Hands = "two".parse().unwrap();
        for seed in 0..40 {
            let size = Size::new(2 + seed % 4).unwrap();
            let moves = Vec::from_iter(Random::new(3, seed as u64).any_moves(size, 14).moves());
            let (effort, mut last, mut sum) = (hands.effort(size, &moves), None::<&Trick>, 0.0);
            for Fingering { trick, grip: [left, right], regrips } in hands.fingering(size, &moves) {
                let is_picked_up = last.is_none_or(|last| last.hand.is_none());
                sum += if is_picked_up { hands.start[left][right] } else { 0.0 };
                sum += (0..2).filter(|&k| regrips[k]).map(|k| hands.regrips(last)[k]).sum::<f32>();
                (sum, last) =
                    (sum + trick.costs[left][right] + hands.reuse(last, trick), Some(trick));
            }
            sum += moves
                .windows(2)
                .map(|own| hands.pairs[layer(size, own[0])][layer(size, own[1])])
                .sum::<f32>();
            assert!((sum - effort).abs() < 0.011, "{sum} {effort}");
            assert_eq!(hands.effort_within(size, &moves, effort), effort);
        }
    }
}
