//! A beam that nearly solves one pair of a globe's rows, scored mostly by the neighbours that do not
//! belong together. Turns change no neighbours, and a flip changes four.
//!
//! A globe's only pair flips freely. One of several undoes each flip, so as to disturb no other, and
//! saves both flips where an earlier pair has them already.

use super::pair::exchange_reversed;
use super::{Turn, has_twins, is_odd, turned};
use crate::search::Budget;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Shortlist};

/// The most beads in a row. On longer rows the beam stalls far from the end.
pub(super) const WIDEST: usize = 32;
const LABELS: usize = 2 * WIDEST;

// The weights of the score. Neighbours cost nothing if they are alike and the target has such.
const NEIGHBOURS_THAT_DIFFER: u8 = 4;
const WRONG_NEIGHBOURS: u8 = 10;
const DISORDER: i32 = 2;
const MOVE: i32 = 4;
const FLIP_PASSED: i32 = 2;
/// About how many moves annealing takes to mend a bead.
const MENDING: i32 = 4;
/// How many of the earlier pairs' flips may be shared next.
const LOOKAHEAD: usize = 4;

/// The upper and the lower row, each twice over.
type Rows = [[u8; 2 * WIDEST]; 2];
/// For each row and label, a price at each place, twice over.
type Prices = [[[u8; 2 * WIDEST]; LABELS]; 2];

#[derive(Clone, Copy)]
struct Node {
    rows: Rows,
    moves: i32,
    /// The sum of the penalties of all neighbours.
    penalty: i32,
    /// The weighted distances of the beads from their places.
    disorder: i32,
    /// How many of the earlier pairs' flips have been shared or passed.
    passed: u16,
    /// Whether the permutation so far is odd.
    is_odd: bool,
}

/// Turns of the upper row and a flip; and for one of several pairs, turns of both and the same flip again.
#[derive(Clone, Copy)]
struct Step {
    turns: i8,
    column: u8,
    inner: [i8; 2],
}

/// Where to leave the beam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Exit {
    /// The moves in all, with an estimate for the beads that are still wrong.
    estimate: i32,
    depth: usize,
    node: usize,
    /// Whether the last flip takes the other half, which turns the globe over.
    is_over: bool,
    turns: [i32; 2],
}

struct Sorter<'a> {
    /// The beads in a row.
    length: usize,
    /// 1 for a bead that is out of place.
    misses: Prices,
    /// More for one that is far from it.
    distances: Prices,
    /// The moves for each number of turns back.
    turning: [u8; WIDEST],
    /// By a label and the next. Flips keep that order if the lower row is read backwards.
    penalties: [[u8; LABELS]; LABELS],
    /// If all labels differ, whether it takes an odd permutation.
    parity: Option<bool>,
    /// For one of several pairs, the columns of the flips that it can share.
    shared: Option<Vec<usize>>,
    wildcards: i32,
    width: usize,
    exit: Option<Exit>,
    budget: Budget<'a>,
}

/// Moves that bring a pair of rows near their target. `numbers` are those rows' moves. For one of
/// several pairs, they are merged into the `earlier` pairs' moves.
pub(super) fn sort(
    [start, target]: [&[u16]; 2],
    numbers: [usize; 2],
    earlier: Option<&[Turn]>,
    wildcards: usize,
    width: usize,
    budget: Budget,
) -> Vec<Turn> {
    let length = start.len() / 2;
    let parity = (!has_twins(target)).then(|| is_odd(start, target));
    let number = |label| target.iter().position(|&other| other == label).unwrap_or(0) as u8;
    let [rows, target]: [Rows; 2] = [start, target].map(|labels| {
        [0, length].map(|first| std::array::from_fn(|at| number(labels[first + at % length])))
    });
    let neighbours = |[upper, lower]: Rows| {
        let two = move |at: usize| [(upper[at], upper[at + 1]), (lower[at + 1], lower[at])];
        (0..length).flat_map(two).map(|(one, next)| (usize::from(one), usize::from(next)))
    };
    let mut penalties = [[WRONG_NEIGHBOURS; LABELS]; LABELS];
    neighbours(target).for_each(|(one, next)| {
        penalties[one][next] = NEIGHBOURS_THAT_DIFFER * u8::from(one != next)
    });
    let penalty = neighbours(rows).map(|(one, next)| i32::from(penalties[one][next])).sum();
    let flips =
        |earlier: &[Turn]| Vec::from_iter((0..earlier.len()).filter(|&at| earlier[at].0 < length));
    let shared =
        earlier.map(|moves| flips(moves).iter().step_by(2).map(|&at| moves[at].0).collect());
    let (wildcards, exit) = (wildcards as i32, None);
    let prices = |price: &dyn Fn(Option<usize>) -> usize| -> Prices {
        target.map(|row| {
            std::array::from_fn(|label| {
                std::array::from_fn(|at| {
                    let homes = (0..length).filter(|&home| usize::from(row[home]) == label);
                    let apart = homes.map(|home| home.abs_diff(at % length));
                    price(apart.map(|apart| apart.min(length - apart)).min()) as u8
                })
            })
        })
    };
    let misses = prices(&|apart| usize::from(apart != Some(0)));
    // With each flip undone, a bead in the wrong row is nearer its place than one far along its own.
    let (width, distances, turning) = match earlier {
        Some(_) => {
            let turns = |back: usize| (back % length).min(length - back % length) as u8;
            let distances = prices(&|apart| apart.map_or(3, |apart| apart.min(6)));
            (width, distances, std::array::from_fn(turns))
        }
        None => (3 * width, misses, [0; WIDEST]),
    };
    let mut sorter = Sorter {
        length,
        misses,
        distances,
        turning,
        penalties,
        parity,
        shared,
        wildcards,
        width,
        exit,
        budget,
    };
    let start = Node { rows, moves: 0, penalty, disorder: 0, passed: 0, is_odd: false };
    let beam = Beam::run(&mut sorter, [(penalty, start)], &budget.resources.work);

    let exit = sorter.exit.expect("the start is one");
    let mut path = beam.path(exit.depth, exit.node).1;
    if let Some(last) = path.last_mut().filter(|_| exit.is_over) {
        last.column += length as u8 / 2;
    }
    let both = |amounts: [i32; 2]| {
        (0..2).flat_map(move |side| turned(numbers[side], amounts[side], length as i32))
    };
    let (earlier, is_undone) = (earlier.unwrap_or_default(), earlier.is_some());
    let (flips, mut moves, mut passed, mut copied) = (flips(earlier), Vec::new(), 0, 0);
    for Step { turns, column, inner } in path {
        let (flip, inner) = ((column.into(), false), both(inner.map(i32::from)));
        moves.extend(both([turns.into(), 0]));
        if let Some(now) = sorter.sharing(passed, column.into()) {
            let close = flips[2 * usize::from(now) - 1];
            moves.extend(&earlier[copied..close]);
            (passed, copied) = (now, close + 1);
        } else {
            moves.push(flip);
        }
        moves.extend(inner.chain(is_undone.then_some(flip)));
    }
    moves.extend(earlier[copied..].iter().copied().chain(both(exit.turns)));
    moves
}

impl Sorter<'_> {
    /// If one of the next few earlier flips is at this column, how many have been passed after it.
    fn sharing(&self, passed: u16, column: usize) -> Option<u16> {
        let mut next = self.shared.as_ref()?[passed.into()..].iter().take(LOOKAHEAD);
        Some(passed + 1 + next.position(|&other| other == column)? as u16)
    }

    /// The column that is less than a whole turn on from this one.
    #[inline(always)]
    fn wrap(&self, column: usize, turns: i8) -> usize {
        let column = (column + self.length).wrapping_add_signed(turns.into());
        let column = column.min(column.wrapping_sub(self.length));
        column.min(column.wrapping_sub(self.length))
    }

    /// How the penalty changes when the halves that begin at these places are exchanged.
    #[inline(always)]
    fn change(&self, [upper, lower]: &Rows, cut: [usize; 2]) -> i32 {
        let bead = |row: &[u8; 2 * WIDEST], at: usize| usize::from(row[at % row.len()]) % LABELS;
        let penalty = |one: usize, next: usize| i32::from(self.penalties[one][next]);
        let joint = |i: usize, j: usize| {
            let (a, b) = (bead(upper, i), bead(upper, i + 1));
            let (c, d) = (bead(lower, j + 1), bead(lower, j));
            penalty(a, d) + penalty(c, b) - penalty(a, b) - penalty(c, d)
        };
        let (before, last) = (self.length - 1, self.length / 2 - 1);
        joint(cut[0] + before, cut[1] + last) + joint(cut[0] + last, cut[1] + before)
    }

    /// Turns the rows, and flips them at a column.
    fn moved(&self, node: &Node, turns: [i8; 2], column: usize) -> Node {
        let (length, half, mut rows) = (self.length, self.length / 2, node.rows);
        for (row, turns) in rows.iter_mut().zip(turns) {
            let first = self.wrap(0, turns);
            row.copy_within(first..first + WIDEST, 0);
            row.copy_within(..WIDEST, length);
        }
        let penalty = node.penalty + self.change(&rows, [column; 2]);
        let [upper, lower] = &mut rows;
        exchange_reversed([&mut upper[column..][..half], &mut lower[column..][..half]]);
        for row in [upper, lower] {
            row.copy_within(length..length.max(column + half), 0);
            row.copy_within(..WIDEST, length);
        }
        let count = i32::from(turns[0].abs() + turns[1].abs());
        let is_odd = node.is_odd ^ ((count + half as i32) % 2 == 1);
        Node { rows, moves: node.moves + count + 1, penalty, is_odd, ..*node }
    }

    /// The node as it would be had its last flip, at this column, taken the other half.
    fn over(&self, node: &Node, column: usize) -> Node {
        let undone = self.moved(node, [0; 2], column);
        Node { moves: node.moves, ..self.moved(&undone, [0; 2], column + self.length / 2) }
    }

    /// For each row, the sum of its beads' prices after each number of turns back.
    #[inline(always)]
    fn sums(&self, rows: &Rows, prices: &Prices) -> [[u8; WIDEST]; 2] {
        let mut sums = [[0u8; WIDEST]; 2];
        for ((sums, row), prices) in sums.iter_mut().zip(rows).zip(prices) {
            for (at, &label) in row[..self.length].iter().enumerate() {
                let prices = &prices[usize::from(label) % LABELS][at % WIDEST..][..WIDEST];
                sums.iter_mut()
                    .zip(prices)
                    .for_each(|(sum, &price)| *sum = sum.wrapping_add(price));
            }
        }
        sums
    }

    /// How far the beads are from their places, with the rows turned as suits them best.
    fn disorder(&self, rows: &Rows) -> i32 {
        let [upper, lower] = self.sums(rows, &self.distances);
        let least = |sums: [u8; WIDEST]| {
            i32::from(
                (0..WIDEST).map(|back| sums[back] + self.turning[back]).fold(u8::MAX, u8::min),
            )
        };
        least(upper) + least(lower)
    }

    fn exit(&self, own: &Node, depth: usize, node: usize, is_over: bool) -> Exit {
        let [upper, lower] = self.sums(&own.rows, &self.misses).map(|sums| {
            let way = |back: usize| (sums[back], back.min(self.length - back), back as i32);
            (0..self.length).map(way).min().expect("a row has beads")
        });
        let (wrong, count) = (i32::from(upper.0 + lower.0), (upper.1 + lower.1) as i32);
        let turns = [-upper.2, -lower.2];
        // Annealing mends beads by double swaps, and mends the parity by spoiling a row.
        let mending = match wrong - self.wildcards {
            ..=0 => 0,
            _ if self.parity == Some(own.is_odd ^ (count % 2 == 0)) => 1000,
            wrong => MENDING * (wrong + 1),
        };
        Exit { estimate: own.moves + count + mending, depth, node, is_over, turns }
    }
}

impl BeamProblem for Sorter<'_> {
    type Node = Node;
    type Step = Step;
    type Score = i32;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        for (index, node) in beam.nodes.iter().enumerate().take(64 + self.width / 4) {
            let mut exit = self.exit(node, beam.depth, index, false);
            if beam.depth > 0 && self.shared.is_none() {
                let column = beam.links(beam.depth, index).next()?.step.column;
                exit =
                    exit.min(self.exit(&self.over(node, column.into()), beam.depth, index, true));
            }
            self.exit = Some(self.exit.map_or(exit, |best| best.min(exit)));
        }
        let goes_on = beam.nodes.iter().map(|node| node.moves).min()? < self.exit?.estimate
            && beam.depth < 4 * self.length
            && !self.budget.is_spent();
        let (width, room) = (self.width, self.width * if self.shared.is_some() { 10 } else { 4 });
        let threads = width.div_ceil(256);
        goes_on.then_some(LevelLimits { width, room, threads, avoids_earlier: true, effort: 1.0 })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n Node)>,
        children: &mut Shortlist<Self>,
    ) {
        let inners = (-3..=3).flat_map(|upper: i8| (-3..=3).map(move |lower: i8| [upper, lower]));
        let inners = inners.map(|inner| (inner, i32::from(inner[0].abs() + inner[1].abs())));
        let inners = Vec::from_iter(inners.filter(|(_, count)| (1..=3).contains(count)));
        // An only pair's other flips differ just in turning the globe over.
        let half = self.length / 2;
        let (reach, columns) = if self.shared.is_some() { (3, self.length) } else { (5, half) };
        let reach = half.min(reach) as i8;
        for (parent, node) in parents {
            for (turns, column) in
                (-reach..=reach).flat_map(|turns| (0..columns).map(move |at| (turns, at)))
            {
                let step = Step { turns, column: column as u8, inner: [0; 2] };
                let change = self.change(&node.rows, [self.wrap(column, turns), column]);
                let score = node.penalty
                    + change
                    + node.disorder
                    + MOVE * (node.moves + i32::from(turns.abs()));
                if self.shared.is_none() {
                    children.offer(score, parent, step);
                    continue;
                }
                let score = score
                    + match self.sharing(node.passed, column) {
                        Some(passed) => FLIP_PASSED * i32::from(passed),
                        None => FLIP_PASSED * i32::from(node.passed) + 2 * MOVE,
                    };
                let rows = self.moved(node, [turns, 0], column).rows;
                for &(inner, count) in &inners {
                    let change = self
                        .change(&rows, [self.wrap(column, inner[0]), self.wrap(column, inner[1])]);
                    children.offer(score + change + MOVE * count, parent, Step { inner, ..step });
                }
            }
        }
    }

    /// Puts each child's disorder in the place of its parent's.
    fn score(&self, parents: &[Node], candidates: &mut [Candidate<Self>]) {
        let goes_on = |_: &_| !self.budget.resources.work.cancel.is_cancelled();
        for candidate in candidates.iter_mut().take_while(goes_on) {
            candidate.score += self.child(parents, candidate).disorder
                - parents[candidate.parent as usize].disorder;
        }
    }

    fn child(&self, parents: &[Node], candidate: &Candidate<Self>) -> Node {
        let (Step { turns, inner, .. }, column) = (candidate.step, candidate.step.column.into());
        let mut node = self.moved(&parents[candidate.parent as usize], [turns, 0], column);
        if self.shared.is_some() {
            node = self.moved(&node, inner, column);
        }
        if let Some(passed) = self.sharing(node.passed, column) {
            (node.passed, node.moves) = (passed, node.moves - 2);
        }
        node.disorder = self.disorder(&node.rows);
        if self.shared.is_none() {
            node.disorder = node.disorder.min(self.disorder(&self.over(&node, 0).rows));
        }
        node.disorder *= DISORDER;
        node
    }

    /// It is the same however the rows are turned, and for an only pair, if they are turned over.
    fn key(&self, node: &Node) -> u64 {
        let mix = |bits: u64| {
            let bits = (bits + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 8
        };
        let row = |side: usize, read: fn([u8; 4]) -> u32| {
            let runs = node.rows[side].array_windows().take(self.length);
            mix(runs.map(|&run| mix(read(run).into())).sum())
        };
        (row(0, u32::from_le_bytes) << u8::from(self.shared.is_some())) + row(1, u32::from_be_bytes)
    }
}
