//! The wings of F, last of all.
//!
//! A few face turns lay an edge of F across the slices parallel to F, those slices turn as far as
//! suits each wing, and the face turns are undone. That leaves the centres of F, the corners and the
//! middle edges as they were.
//!
//! A *line* is the row of stickers along one side of a face, numbered as a pose and read clockwise.

use rustc_hash::FxHashSet;

use super::canvas::Canvas;
use super::pose::{POSES, Poses};
use super::slices::{LayerPath, SliceCosts, blocks};
use crate::cube::{ANY, Axis, Face, Facelet, Move, Size, Sticker};
use crate::error::Result;
use crate::search::matching::choose_distinct;
use crate::sorting::OrderBy;
use crate::work::Work;
use crate::zones::generators;

const LONGEST_SETUP: usize = 3;
/// After this many rounds with no fewer wrong wings, the greedy choices are going round in a circle.
const PATIENCE: usize = 200;
/// The price of a wing, in slices: at first, at most after a success, and when any one wing pays.
const PRICES: [f32; 3] = [0.25, 2.0, 16.0];
/// The factor by which the price rises when nothing pays.
const RISE: f32 = 1.2;
/// The gain of a turn of the middle slice, which must stay still.
const BARRED: i16 = -99;
/// A label that no place wants.
const RESERVED: u8 = ANY - 1;

/// A side of F that lies across the slices.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Exposed {
    side: usize,
    /// Whether it runs from B to F.
    is_reversed: bool,
    /// The lines that 0 to 3 quarter turns of the slices bring to it.
    sources: [usize; 4],
}

pub(super) struct WingSetup {
    moves: Vec<Move>,
    exposed: Vec<Exposed>,
}

fn on_line(size: Size, line: usize, along: usize) -> Sticker {
    Sticker { face: Face::ALL[line / 4], row: 0, column: along }.turned(size, line)
}

fn on_side(size: Size, side: usize, along: usize) -> Sticker {
    on_line(size, usize::from(Poses::HOME) + side, along)
}

/// The shortest face turns for each way of laying sides of F across the slices.
pub(super) fn setups(size: Size) -> Vec<WingSetup> {
    let turns =
        Face::ALL.map(|face| [1, 3, 2].map(|q| Move::from_face(size, face, 0, 0, q))).concat();
    let (mut setups, mut known) = (Vec::new(), FxHashSet::default());
    let generators = generators(&turns, |_| 1);
    for path in (1..=LONGEST_SETUP).flat_map(|length| generators.prefixes(length, usize::MAX)) {
        let moves: Vec<Move> = path.into_iter().map(|k| turns[usize::from(k)]).collect();
        let expose = |side: usize| {
            let there = moves.iter().fold(on_side(size, side, 1), |s, &turn| s.after(size, turn));
            let depth = there.cell(size)[Axis::Z as usize];
            let source = |quarters: u8| {
                let slice = (quarters != 0).then(|| Move::layer(Axis::Z, depth, quarters));
                let back = moves.iter().copied().chain(slice).rev().map(Move::inverse);
                let start = back.fold(there, |sticker, turn| sticker.after(size, turn));
                let mut lines = 4 * start.face as usize..POSES;
                lines.find(|&line| on_line(size, line, 1) == start).expect("wings stay wings")
            };
            let is_reversed = depth != 1;
            let exposed = || Exposed { side, is_reversed, sources: [0, 1, 2, 3].map(source) };
            (depth != 0 && depth != size.mirror(0)).then(exposed)
        };
        let exposed: Vec<Exposed> = (0..4).filter_map(expose).collect();
        if !exposed.is_empty() && known.insert(exposed.clone()) {
            setups.push(WingSetup { moves, exposed });
        }
    }
    setups
}

pub(super) fn paint(canvas: &mut Canvas, setups: &[WingSetup], work: &Work) -> Result<()> {
    let (size, metric) = (canvas.front.size, canvas.metric);
    let (n, costs) = (size.get(), SliceCosts::new(metric));
    let (mut path, mut gains) = (LayerPath::new(n), vec![[0; 4]; n]);
    let [mut price, after_success, ample] = PRICES.map(|slices| slices * costs.slice());
    let mut last: &[Move] = &[];
    let (mut least_wrong, mut futile) = (usize::MAX, 0);
    while let wrong @ 1.. = places(size).filter(|&place| !canvas.is_right(place)).count() {
        work.check()?;
        futile = if wrong < least_wrong { 0 } else { futile + 1 };
        least_wrong = least_wrong.min(wrong);
        if futile > PATIENCE {
            shake(canvas, setups);
            (futile, last) = (0, &[]);
            continue;
        }
        // If nothing pays even now, the wanted pieces are on F already, or out of every setup's reach.
        let is_stuck = price > ample;
        let evicted = if is_stuck { reserve(canvas) } else { Vec::new() };
        let table = gain_table(canvas, &evicted);
        let mut profit = |setup: &WingSetup, path: &mut LayerPath| {
            gains.fill([0; 4]);
            for &Exposed { side, is_reversed, sources } in &setup.exposed {
                for (quarters, source) in sources.into_iter().enumerate().skip(1) {
                    let line = &table[side * POSES + source];
                    for (along, &gain) in line.iter().enumerate() {
                        gains[if is_reversed { n - 1 - along } else { along }][quarters] += gain;
                    }
                }
            }
            // Turns that the last setup shares need be neither undone nor made.
            let shared = setup.moves.iter().zip(last).take_while(|(a, b)| a == b).count();
            let cost: usize =
                setup.moves[shared..].iter().map(|&turn| 2 * metric.cost(size, turn)).sum();
            let most: i16 =
                gains.iter().map(|gains| gains[1].max(gains[2]).max(gains[3]).max(0)).sum();
            if price * f32::from(most) <= cost as f32 {
                return 0.0;
            }
            costs.best_run(&gains, price, path) - cost as f32
        };
        // On a giant cube the longer setups offer little that the shorter ones do not.
        let tried = if price < 2.0 { setups.len().min(100_000 / n) } else { setups.len() };
        let profits = setups[..tried].iter().map(|setup| (profit(setup, &mut path), setup));
        match profits.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 0.0) {
            Some((_, setup)) => {
                profit(setup, &mut path);
                canvas.turn(setup.moves.iter().copied());
                canvas.turn(blocks(Axis::Z, &path.states));
                canvas.turn(setup.moves.iter().rev().map(|turn| turn.inverse()));
                (last, price) = (&setup.moves, price.min(after_success));
            }
            None if is_stuck => {
                // Turning B and the slices apart stirs the edges that are off F.
                let [slices, back] = [(); 2].map(|()| 1 + canvas.random.below(3) as u8);
                let slices = Move::block(Axis::Z, 1, n - 2, slices);
                canvas.turn([slices, Move::layer(Axis::Z, n - 1, back)]);
                last = &[];
            }
            None => price *= RISE,
        }
    }
    Ok(())
}

/// Turns the two slices of a wrong wing at random, whatever that spoils.
fn shake(canvas: &mut Canvas, setups: &[WingSetup]) {
    let (size, setup) = (canvas.front.size, &setups[canvas.random.below(setups.len())]);
    let Some(wing) = places(size).find(|&place| !canvas.is_right(place)) else { return };
    let depth = if [0, size.mirror(0)].contains(&wing.row) { wing.column } else { wing.row };
    let slices = [depth, size.mirror(depth)]
        .map(|layer| Move::layer(Axis::Z, layer, 1 + canvas.random.below(3) as u8));
    let back = setup.moves.iter().rev().map(|turn| turn.inverse());
    canvas.turn(setup.moves.iter().copied().chain(slices).chain(back));
}

/// The places of the wings of F.
fn places(size: Size) -> impl Iterator<Item = Sticker> {
    let depths = (1..size.mirror(0)).filter(move |&along| Some(along) != size.middle());
    depths.flat_map(move |along| (0..4).map(move |side| on_side(size, side, along)))
}

/// For each side of F and each line, what each place gains by taking that line's sticker.
fn gain_table(canvas: &Canvas, evicted: &[Sticker]) -> Vec<Vec<i16>> {
    let (front, size) = (&canvas.front, canvas.front.size);
    let gain = |side: usize, line: usize, along: usize| {
        let place = on_side(size, side, along);
        let source = on_line(size, line, along);
        match front.wanted(place) {
            _ if Some(along) == size.middle() => BARRED,
            // An evicted piece must give way to one from off F, or two would trade places for ever.
            _ if evicted.contains(&place) => i16::from(source.cell(size)[Axis::Z as usize] != 0),
            ANY => 0,
            _ => i16::from(front.suits(source, place)) - i16::from(canvas.is_right(place)),
        }
    };
    let line = |k: usize| (0..size.get()).map(|along| gain(k / POSES, k % POSES, along)).collect();
    (0..4 * POSES).map(line).collect()
}

/// In each unfinished orbit, reserves a piece for every place, so that no place keeps the only piece
/// that another can use. Returns the places that hold a piece reserved for another.
fn reserve(canvas: &mut Canvas) -> Vec<Sticker> {
    let (size, mut evicted) = (canvas.front.size, Vec::new());
    for depth in 1..size.get() / 2 {
        let both = [depth, size.mirror(depth)].into_iter();
        let all =
            both.flat_map(|along| (0..4).map(move |side| (on_side(size, side, along), along)));
        let mut wanting: Vec<_> =
            all.filter(|&(place, _)| canvas.front.wanted(place) != ANY).collect();
        if wanting.iter().all(|&(place, _)| canvas.is_right(place)) {
            continue;
        }
        wanting.order_by(|&(place, _)| !canvas.is_right(place));
        let stickers = wanting.iter().map(|&(place, along)| {
            let all = (0..POSES).map(|line| on_line(size, line, along));
            let mut stickers: Vec<_> = all.filter(|&s| canvas.front.suits(s, place)).collect();
            stickers.order_by(|&s| (s != place, s.cell(size)[Axis::Z as usize] == 0));
            stickers
        });
        let stickers: Vec<Vec<Sticker>> = stickers.collect();
        let offers: Vec<Vec<_>> =
            stickers.iter().map(|all| all.iter().map(|s| s.cell(size)).collect()).collect();
        for (k, choice) in choose_distinct(&offers).unwrap_or_default().into_iter().enumerate() {
            let (sticker, cell) = (stickers[k][choice], offers[k][choice]);
            for mate in Facelet::of(size, sticker).mates() {
                canvas.front.have[mate.index()] = RESERVED;
            }
            let holder = Sticker::on(size, Face::F, cell);
            let is_in_the_way = cell[Axis::Z as usize] == 0 && canvas.is_idle(holder);
            evicted.extend(is_in_the_way.then_some(holder));
        }
    }
    evicted
}
