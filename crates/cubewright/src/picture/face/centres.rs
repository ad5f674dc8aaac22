//! The centres of F, by [visits](super::sheet) at a price that rises slowly, so that the best
//! bargains are taken first. Turns of the other faces in between bring fresh stickers within reach.

use std::time::{Duration, Instant};

use super::canvas::Canvas;
use super::run::Tariff;
use super::sheet::{Sheet, Terms};
use crate::cube::{ANY, Axis, Face, Facelet, Metric, Move, Random, Size, Sticker, Symmetry};
use crate::error::Result;
use crate::work::{Progress, Work};

/// What a sticker may cost at first, in slices.
const FIRST_PRICE: f32 = 0.11;
/// How many wrong centres have a say in the choice of a turn.
const VOTERS: usize = 100;

/// How one attempt goes about it.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub metric: Metric,
    pub time: Duration,
    /// Whether to spare the edges of F for as long as possible, as suits a drawing on a plain ground.
    pub is_gentle: bool,
    /// Whether an orbit may have fewer than four of a label, so that F can hold the only one.
    pub has_rare_labels: bool,
}

pub(super) fn paint(
    canvas: &mut Canvas,
    manner: Manner,
    random: &mut Random,
    work: &Work,
) -> Result<()> {
    let (size, tariff, started) = (canvas.front.size, Tariff::new(manner.metric), Instant::now());
    let n = size.get();
    let steps = (2 * n).clamp(16, 200).min(24_000 / n);
    // The last price must pay for a visit that fetches one sticker by a half turn.
    let [first, last] = [FIRST_PRICE, 2.1 + manner.metric.amount_cost(2) as f32]
        .map(|price| price * tariff.slice());
    let mut wrong = wrong_centres(canvas);
    let total = wrong.len() as u64;
    for step in 0.. {
        work.check()?;
        if wrong.is_empty() {
            break;
        }
        let progress = ((step + 1) as f32 / steps as f32).min(1.0);
        let price = first * (last / first).powf(progress.powf(1.3));
        let terms = Terms { tariff, price, replaces: !manner.is_gentle };
        let (deadline, before) = (manner.time.mul_f32(progress), canvas.moves.len());
        let hoarders = if manner.has_rare_labels { hoarders(canvas, &wrong) } else { Vec::new() };
        for side in 0..4 {
            let Canvas { front, moves } = &mut *canvas;
            let view = Symmetry::rotation(Axis::Z, side);
            let mut sheet = Sheet::new(size, view, &mut front.have, &front.want, moves);
            if usize::from(side) == step % 4 {
                hoarders.iter().for_each(|&place| sheet.evict(place));
            }
            let share = deadline.saturating_sub(started.elapsed()) / u32::from(4 - side);
            let begun = Instant::now();
            sheet.sweep(terms, random);
            for _ in 0..n / 2 {
                if begun.elapsed() >= share || work.cancel.is_cancelled() {
                    break;
                }
                sheet.sweep(terms, random);
            }
            sheet.close();
        }
        wrong = wrong_centres(canvas);
        if n > 128 {
            work.report(Progress::Orbits { done: total.saturating_sub(wrong.len() as u64), total });
        }
        let is_due = !manner.is_gentle && canvas.moves.len() > before && random.below(150) < n;
        if !wrong.is_empty() && (is_due || progress >= 1.0) {
            stir(canvas, &wrong, random);
        }
    }
    Ok(())
}

fn is_centre(size: Size, Sticker { row, column, .. }: Sticker) -> bool {
    [row, column].iter().all(|k| (1..size.mirror(0)).contains(k))
        && [row, column].map(Some) != [size.middle(); 2]
}

fn wrong_centres(canvas: &Canvas) -> Vec<Sticker> {
    let size = canvas.front.size;
    canvas
        .front
        .places()
        .filter(|&place| is_centre(size, place) && !canvas.is_right(place))
        .collect()
}

/// The stickers off F that would do for a place.
fn sources(canvas: &Canvas, place: Sticker) -> impl Iterator<Item = Sticker> {
    let (front, places) = (&canvas.front, Facelet::of(canvas.front.size, place).places());
    let all = (0..24).map(move |k| places.facelet(k).sticker());
    all.filter(move |other| {
        other.face != Face::F && front.have[other.index(front.size)] == front.wanted(place)
    })
}

/// The places of F that hold, to no purpose, the only piece for another.
fn hoarders(canvas: &Canvas, wrong: &[Sticker]) -> Vec<Sticker> {
    let front = &canvas.front;
    let holders = |&place: &Sticker| {
        let holds = move |other: &Sticker| {
            front.have[other.index(front.size)] == front.wanted(place)
                && (front.wanted(*other) == ANY || !canvas.is_right(*other))
        };
        (1..4).map(move |quarters| place.turned(front.size, quarters)).find(holds)
    };
    wrong
        .iter()
        .filter(|&&place| sources(canvas, place).next().is_none())
        .filter_map(holders)
        .collect()
}

/// Makes whichever change to the other faces brings most of the wanted stickers within reach: a
/// turn of one, or an exchange of half of B for half of another.
fn stir(canvas: &mut Canvas, wrong: &[Sticker], random: &mut Random) {
    let size = canvas.front.size;
    let mut changes: Vec<Vec<Move>> = Vec::new();
    for view in (0..4).map(|side| Symmetry::rotation(Axis::Z, side)) {
        let half = Move::block(Axis::Y, 0, size.get() / 2 - 1, 3);
        for quarters in 1..4 {
            let turn = |face| Move::from_face(size, face, 0, 0, quarters);
            let seen =
                |moves: &[Move]| moves.iter().map(|&turn| view.map_move(size, turn)).collect();
            changes.extend([seen(&[turn(Face::L)]), seen(&[half, turn(Face::L), half.inverse()])]);
            let other = Move::block(Axis::Y, size.get().div_ceil(2), size.mirror(0), 3);
            changes.push(seen(&[other, turn(Face::L), other.inverse()]));
        }
    }
    changes.extend((1..4).map(|quarters| vec![Move::from_face(size, Face::B, 0, 0, quarters)]));
    random.shuffle(&mut changes);

    let voters =
        (0..VOTERS.min(wrong.len())).map(|k| wrong[k * wrong.len() / VOTERS.min(wrong.len())]);
    let voters: Vec<(Vec<Sticker>, Vec<Sticker>)> =
        voters.map(|place| (within_reach(size, place), sources(canvas, place).collect())).collect();
    let votes = |change: &[Move]| {
        let moved = |&source: &Sticker| change.iter().fold(source, |s, &turn| s.after(size, turn));
        let gains = voters.iter().map(|(reach, sources)| {
            let now = sources.iter().map(moved).filter(|moved| reach.contains(moved));
            // A sticker that was within reach already has had its chance.
            u32::from(now.into_iter().any(|moved| !sources.contains(&moved)))
        });
        6 * gains.sum::<u32>() / (2 + change.len() as u32 / 2)
    };
    let best = changes.iter().max_by_key(|change| votes(change)).expect("there are changes");
    canvas.turn(best.iter().copied());
}

/// The stickers that a visit from some side can bring to a place.
fn within_reach(size: Size, place: Sticker) -> Vec<Sticker> {
    let outs = [(Axis::Y, 1), (Axis::Y, 3), (Axis::X, 1), (Axis::X, 3)].into_iter();
    let outs = outs.filter(|&(axis, _)| Some(place.cell(size)[axis as usize]) != size.middle());
    let ways = outs.flat_map(|(axis, quarters)| {
        (1..4).map(move |slice| {
            Symmetry::rotation(axis, quarters).then(Symmetry::rotation(Axis::Z, slice))
        })
    });
    ways.map(|way| way.map_sticker(size, place)).collect()
}
