//! Solves all the oblique centres of a giant cube by sweeps, in O(N²) time and memory.
//!
//! Every sweep meets the rows in one order, so an orbit depends only on how the rows before it have
//! left its column. Threads share the columns, a band of rows at a time. No slice is simulated.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::OrbitCounter;
use super::crossings::{Column, Crossing, CrossingSearch};
use super::sweep::{Sweep, SweepWriter};
use crate::cube::{ANY, Move, Orbit, PLACES, Random, Size};
use crate::platform::simd::{Kernel, with_wide_kernel};
use crate::platform::{Deadline, Stopwatch};
use crate::work::locked;

/// The most rows in a band: enough that places which run down a face are read together.
const TALLEST: usize = 16;
/// The widest beam, and about the seconds that each place in it takes for 32 sweeps, or half of
/// what it takes besides.
const WIDEST: f64 = 20_000.0;
const SECONDS_A_PLACE: f64 = 1.5e-6;
/// How many orbits are looked at to judge how many sweeps will pay.
const SAMPLE: usize = 256;
/// With fewer wrong stickers than this in a row of orbits, turning rows costs more than insertion.
const FEWEST_WRONG: f64 = 100.0;

/// The labels that an orbit's places have and want.
pub(super) type Labels = [[u8; PLACES]; 2];
/// The orbits that are left for insertion.
pub(super) type Unfinished = Vec<(Orbit, Labels)>;

/// A cube's labels.
#[derive(Clone, Copy)]
pub(super) struct Obliques<'a> {
    pub size: Size,
    pub have: &'a [u8],
    pub want: &'a [u8],
}

/// Some columns, which one thread takes.
struct Strip {
    columns: Vec<(usize, Column)>,
    search: CrossingSearch,
    /// For each row of the band, the turns of each column in turn.
    turns: [Vec<(u16, Crossing)>; TALLEST],
    unfinished: Unfinished,
}

impl Obliques<'_> {
    #[inline(always)]
    fn read(&self, orbit: Orbit) -> Labels {
        let stickers = orbit.stickers();
        [self.have, self.want].map(|labels| stickers.map(|sticker| labels[sticker]))
    }

    /// More sweeps offer better cycles, but each turns every row. The figures are tuned.
    fn sweeps_that_pay(&self) -> usize {
        let (mut random, depths) = (Random::new(0, 0), self.size.get() / 2 - 1);
        let (mut wrong, mut are_distinct) = (0, false);
        for _ in 0..SAMPLE {
            let [row, column] = [(); 2].map(|()| 1 + random.below(depths));
            let [have, want] = self.read(Orbit::at(self.size, row, column));
            wrong +=
                have.iter().zip(want).filter(|&(&have, want)| ![have, ANY].contains(&want)).count();
            are_distinct |= have.iter().any(|&label| label >= 6);
        }
        let in_a_row = (wrong * depths) as f64 / SAMPLE as f64;
        let sweeps = 0.27 * in_a_row.powf(0.66) * if are_distinct { 1.6 } else { 1.0 };
        if in_a_row < FEWEST_WRONG { 0 } else { sweeps as usize }
    }

    /// The moves of each sweep, and the orbits that they leave unfinished, unless the work is
    /// cancelled. The beam is as wide as the time allows.
    pub fn solve(
        &self,
        time: Duration,
        counter: &OrbitCounter,
    ) -> Option<(Vec<Vec<Move>>, Unfinished)> {
        let (work, deadline, end) = (counter.work, Deadline::after(time), self.size.get() / 2);
        let sweeps = Sweep::varied(self.sweeps_that_pay());
        let mut writers = Vec::from_iter(sweeps.iter().map(|own| SweepWriter::new(self.size, own)));
        let count = work.threads.min(end - 1);
        let strip = |k: usize| {
            let columns = 1 + k * (end - 1) / count..1 + (k + 1) * (end - 1) / count;
            let search = CrossingSearch::new(&sweeps);
            let columns = columns.map(|column| (column, search.column())).collect();
            let (turns, unfinished) = Default::default();
            Mutex::new(Strip { columns, search, turns, unfinished })
        };
        let strips = Vec::from_iter((0..count).map(strip));

        let height = (end / 64).clamp(1, TALLEST);
        // The seconds that a row takes for each place in the beam.
        let guess = SECONDS_A_PLACE * ((2 + sweeps.len() / 32) * end) as f64 / count as f64;
        let mut pace = guess;
        for first in (1..end).step_by(height) {
            let (rows, started) = (first..end.min(first + height), Stopwatch::start());
            let seconds = deadline.left().as_secs_f64() / (end - first) as f64;
            let width = (seconds / pace).clamp(1.0, WIDEST) as usize;
            work.map(count, |k| self.solve_band(&mut locked(&strips[k]), &rows, width, counter));
            work.check().ok()?;
            let mut strips = Vec::from_iter(strips.iter().map(locked));
            for (index, row) in rows.clone().enumerate() {
                for quarters in 1..4 {
                    let turns = strips.iter().flat_map(|strip| &strip.turns[index]);
                    for &(column, turn) in turns.filter(|(_, turn)| turn.row == quarters) {
                        let writer = &mut writers[usize::from(turn.sweep)];
                        writer.column(Some((row, quarters)), column.into(), turn.column);
                    }
                }
                strips.iter_mut().for_each(|strip| strip.turns[index].clear());
            }
            // Rows that were nearly solved say little about the next ones.
            pace = (started.elapsed().as_secs_f64() / (rows.len() * width) as f64).max(guess / 2.0);
        }
        let unfinished = strips.iter().flat_map(|own| std::mem::take(&mut locked(own).unfinished));
        Some((writers.into_iter().map(SweepWriter::finish).collect(), unfinished.collect()))
    }

    fn solve_band(
        &self,
        strip: &mut Strip,
        rows: &Range<usize>,
        width: usize,
        counter: &OrbitCounter,
    ) {
        let Strip { columns, search, turns, unfinished } = strip;
        let (mut done, cancel) = (0, &counter.work.cancel);
        for (column, turned) in columns.iter_mut().take_while(|_| !cancel.is_cancelled()) {
            for (row, turns) in rows.clone().zip(&mut *turns).filter(|(row, _)| row != column) {
                let orbit = Orbit::at(self.size, row, *column);
                let (labels, take) = (self.read(orbit), |turn| turns.push((*column as u16, turn)));
                let left = with_wide_kernel!(kernel => kernel.enter(
                    #[inline(always)]
                    || search.solve(kernel, labels, turned, width, take)
                ));
                done += usize::from(left.is_none());
                unfinished.extend(left.map(|have| (orbit, [have, labels[1]])));
            }
        }
        counter.add(done);
    }
}
