//! Measures a network while it is trained: its loss, and what a narrow beam makes of it.

use std::time::Duration;

use cubewright_learn::{Network, Samples};

use super::beam::Pass;
use super::walks::Walker;
use super::{Checkpoint, Game};
use crate::platform::Deadline;
use crate::search::beam::Pace;
use crate::work::Work;

/// The samples for the loss, and the random states for the beam. They are the same in every run.
const HELD_OUT: usize = 4096;
const TRIED: usize = 8;

pub(super) struct Exam<'a> {
    game: &'a Game,
    held_out: Samples,
    states: Vec<Vec<u8>>,
    beam: usize,
    time: Duration,
}

impl<'a> Exam<'a> {
    /// An exam that should take about this time, on a device that scores so many states a second.
    pub fn new(game: &'a Game, depth: usize, time: Duration, speed: f64) -> Self {
        let mut walker = Walker::new(game, depth, 0);
        let held_out = walker.samples(HELD_OUT);
        let states = (0..TRIED).map(|k| walker.wander(4 * depth + k)).collect();
        let beam = (speed * time.as_secs_f64() / (TRIED * 2 * depth) as f64).clamp(1.0, 32768.0);
        Self { game, held_out, states, beam: 1 << (beam as usize).ilog2(), time }
    }

    /// The root of the mean squared error of the distances after the move back and the next move.
    pub fn loss(&self, network: &Network) -> Result<f64, String> {
        let (scores, mut sum) = (network.scores(&[&self.held_out.states])?.concat(), 0.0);
        for (scores, &[steps, back, next]) in
            scores.chunks(network.stride()).zip(&self.held_out.steps)
        {
            let errors =
                [scores[back as usize] - (steps - 1.0), scores[next as usize] - (steps + 1.0)];
            sum += f64::from(errors[0].powi(2) + errors[1].powi(2));
        }
        Ok((sum / (2 * HELD_OUT) as f64).sqrt())
    }

    /// A checkpoint, but for its seconds and samples. States that there was no time for are not tried.
    pub fn sit(&self, network: &Network, work: &Work) -> Result<Checkpoint, String> {
        let loss = self.loss(network)?;
        let end = Deadline::after(self.time.saturating_mul(2).max(Duration::from_millis(50)));
        let pass =
            Pass { pace: Pace::fixed(self.beam), end, levels: 0.0, longest: 3 * network.depth() };
        let (mut tried, mut lengths) = (0, Vec::new());
        for state in &self.states {
            let (steps, _) = pass.run(self.game, network, std::slice::from_ref(state), work)?;
            if steps.is_none() && (end.has_passed() || work.cancel.is_cancelled()) {
                break;
            }
            lengths.extend(steps.map(|steps| steps.len()));
            tried += 1;
        }
        let solved = lengths.len();
        let length = (solved > 0).then(|| lengths.iter().sum::<usize>() as f64 / solved as f64);
        Ok(Checkpoint { loss, beam: self.beam, tried, solved, length, ..Checkpoint::default() })
    }
}
