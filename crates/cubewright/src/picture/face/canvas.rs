//! Paints a face of any size from 4: its centres, then its corners and middle edges, then its wings.

use std::time::Duration;

use super::centres::{self, CentreOptions};
use super::shortest::{PATIENCE, ShortestFace};
use super::wings::{self, WingSetup};
use super::{FaceBudget, FaceProblem, spelled};
use crate::cube::{ANY, Alg, Face, Metric, Move, Random, Sticker, Symmetry, turn_labels};
use crate::error::Result;
use crate::platform::Stopwatch;
use crate::sorting::OrderBy;
use crate::work::Work;

/// About how many places of a giant face are compared to choose its holding.
const SAMPLE: usize = 3001;
/// An attempt with more time than this in all, and for each sticker, follows one with none, so that
/// a cancel finds an answer. With less, that one would take too much of the time.
const SLOW: Duration = Duration::from_millis(50);
const SLOW_PER_STICKER: Duration = Duration::from_micros(60);

/// A face in the making: the cube as it is, and the moves so far.
pub(super) struct Canvas {
    pub front: FaceProblem,
    pub moves: Vec<Move>,
    pub metric: Metric,
    pub random: Random,
}

impl Canvas {
    pub fn turn(&mut self, moves: impl IntoIterator<Item = Move>) {
        let start = self.moves.len();
        self.moves.extend(moves);
        turn_labels(self.front.size, &mut self.front.have, self.moves[start..].iter().copied());
    }

    pub fn is_right(&self, place: Sticker) -> bool {
        self.front.wanted(place) == ANY || self.front.suits(place, place)
    }

    /// Whether the sticker at a place of F is of no use there.
    pub fn is_idle(&self, place: Sticker) -> bool {
        self.front.wanted(place) == ANY || !self.is_right(place)
    }
}

/// What all attempts at one face share.
pub(super) struct RowPainter<'a> {
    front: &'a FaceProblem,
    metric: Metric,
    work: &'a Work,
    setups: Vec<WingSetup>,
    has_rare_labels: bool,
}

impl<'a> RowPainter<'a> {
    pub fn new(front: &'a FaceProblem, metric: Metric, work: &'a Work) -> Self {
        let mut faces = front.have.chunks(front.size.area()).zip(0..);
        let has_rare_labels = faces.any(|(face, colour)| face.iter().any(|&label| label != colour));
        Self { front, metric, work, setups: wings::setups(front.size), has_rare_labels }
    }

    /// The shortest of as many attempts as there is time for.
    pub fn paint(&self, budget: FaceBudget) -> Result<Alg> {
        let (metric, threads, started) = (self.metric, self.work.threads, Stopwatch::start());
        // From size 64 one attempt gets nearly all the time. Below, many quick ones do better.
        let share = (self.front.size.get() as f64 / 64.0).powi(3).min(1.0);
        let time = budget.time.mul_f64(0.85 * share);
        let is_slow = time > SLOW.max(SLOW_PER_STICKER * self.front.size.area() as u32);
        let draft = is_slow.then(|| self.attempt(Vec::new(), 0, Duration::ZERO));
        let time = time.saturating_sub(started.elapsed());
        let attempt = |number| self.attempt(Vec::new(), number, time);
        let found = self.work.map(threads, |thread| {
            let (mut best, mut count) = (attempt(thread)?, 1);
            while best.length(metric) > budget.enough
                && started.elapsed() + started.elapsed() / count < budget.time
                && let Ok(alg) = attempt(thread + count as usize * threads)
            {
                best = std::cmp::min_by_key(best, alg, |alg| alg.length(metric));
                count += 1;
            }
            Ok(best)
        });
        let length =
            |found: &Result<Alg>| found.as_ref().map_or(usize::MAX, |alg| alg.length(metric));
        found.into_iter().chain(draft).min_by_key(length).expect("there is a thread")
    }

    /// One attempt that goes on from some moves. Attempt 0 takes the holding with the most right
    /// stickers, and later ones choose at random among ever more.
    pub fn attempt(&self, start: Vec<Move>, number: usize, time: Duration) -> Result<Alg> {
        let Self { metric, work, has_rare_labels, .. } = *self;
        let (size, mut random) = (self.front.size, Random::new(0, number as u64));
        let front = self.front.after(&Alg::from_moves(size, start.clone()));
        let holdings = holdings(&front);
        let choices = holdings.len().min(1 + number / 2);
        let holding = holdings[random.below(choices).min(random.below(choices))];

        let mut canvas = Canvas { front, moves: start, metric, random };
        canvas.turn(holding.inverse().moves(size));
        let options =
            CentreOptions { time, spares_edges: number.is_multiple_of(2), has_rare_labels };
        centres::paint(&mut canvas, options, work)?;
        let frame = |canvas: &Canvas, count, trials| {
            ShortestFace::of_frame(&canvas.front, count).solve(trials, work)
        };
        if let Some(moves) = frame(&canvas, 8, PATIENCE) {
            canvas.turn(moves);
        } else {
            // Eight distinct pieces can take seconds at once, and take few more moves in stages.
            for count in [5, 7, 8] {
                let moves = frame(&canvas, count, u64::MAX);
                work.check()?;
                canvas.turn(moves.into_iter().flatten());
            }
        }
        wings::paint(&mut canvas, &self.setups, work)?;
        Ok(spelled(&Alg::from_moves(size, canvas.moves), metric))
    }
}

/// The holdings that have the right true centre, from the one with most right stickers.
fn holdings(front: &FaceProblem) -> Vec<Symmetry> {
    let sample: Vec<Sticker> = front.places().step_by(1 + front.size.area() / SAMPLE).collect();
    let centre = Sticker::centre(front.size, Face::F);
    let fits = |&holding: &Symmetry| centre.is_none_or(|centre| front.accepts(centre, holding));
    let mut holdings: Vec<Symmetry> = Symmetry::rotations().filter(fits).collect();
    let wrong = |holding| sample.iter().filter(move |&&place| !front.accepts(place, holding));
    holdings.order_by(|&holding| wrong(holding).count());
    holdings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::Size;

    #[test]
    fn every_attempt_at_a_word_on_a_plain_ground_ends() {
        let rows = "UUUUUUUUU UUUUUUUUU UBUBUBBBU UBUBUUBUU UBBBUUBUU UBUBUUBUU UBUBUBBBU UUUUUUUUU UUUUUUUUU";
        let colours = rows.chars().filter_map(Face::from_letter).map(|face| face as u8);
        let (front, work) =
            (FaceProblem::of_colours(Size::new(9).unwrap(), colours.collect()), Work::default());
        // An attempt that never ends fails the test, instead of hanging it.
        let cancel = work.cancel.clone();
        #[allow(clippy::disallowed_methods)]
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_secs(300));
            cancel.cancel();
        });
        let painter = RowPainter::new(&front, Metric::Stm, &work);
        for number in 0..1500 {
            assert!(
                front.is_shown_by(&painter.attempt(Vec::new(), number, Duration::ZERO).unwrap())
            );
        }
    }
}
