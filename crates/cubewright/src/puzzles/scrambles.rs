//! Uniformly random states, and scrambles by the WCA's regulation 4b3.

use super::algs::PIN_SETS;
use super::definition::Form;
use super::engines::square1::Square1State;
use super::{Definition, Effort, Goal, PuzzleState, Word};
use crate::cube::{Metric, Random};
use crate::error::{Result, refuse};
use crate::resources::Resources;
use crate::sorting::OrderBy;

/// The fewest moves that a scrambled state may need, where it is more than 2.
const LEAST: [(&str, usize); 3] = [("pyraminx", 6), ("skewb", 7), ("square1", 11)];

impl Definition {
    /// A uniformly random state. It depends only on the numbers drawn.
    pub fn random_state(&self, random: &mut Random, resources: &Resources) -> Result<PuzzleState> {
        match self.form {
            Form::Square1 => Ok(Square1State::random(self, random)),
            _ if self.bans.is_empty() => self.group(resources)?.random(&self.solved, random),
            _ => refuse!(
                Usage,
                "a puzzle with illegal states has no uniformly random ones: give it moves"
            ),
        }
    }

    /// Moves that reach a uniformly random one of the states that are not too near to solved. The
    /// Megaminx's are random turns, as at a competition.
    pub fn scramble(&self, random: &mut Random, resources: &Resources) -> Result<Word> {
        if self.name.as_deref() == Some("megaminx") {
            let mut line = |_| {
                let signs = [(); 10].map(|()| ["++", "--"][random.below(2)]);
                let turns = String::from_iter(
                    signs
                        .iter()
                        .zip(["R", "D"].iter().cycle())
                        .map(|(sign, face)| format!("{face}{sign} ")),
                );
                turns + if signs[9] == "++" { "U " } else { "U' " }
            };
            return self.read(&String::from_iter((0..7).map(&mut line)));
        }
        let least =
            LEAST.iter().find(|own| self.name.as_deref() == Some(own.0)).map_or(2, |own| own.1);
        let metric = matches!(self.form, Form::Square1).then_some(Metric::Wca);
        let effort = Effort { metric, time: None, max_length: None, is_optimal: false, resources };
        let mut word = Word::new();
        // A puzzle may be so small that every state is near.
        for _ in 0..100 {
            word = match self.form {
                // Each of the WCA's 14 turns by a random amount makes a uniformly random state.
                Form::Clock => Word::from_iter(
                    (0..9).chain(PIN_SETS + 4..PIN_SETS + 9).map(|base| (base, random.below(12))),
                ),
                _ => {
                    let state = self.random_state(random, resources)?;
                    self.inverse(&self.solve(&state, &Goal::from(&self.solved), effort)?.word)
                }
            };
            if self.length(&word, metric.unwrap_or(Metric::Htm)) >= least {
                break;
            }
        }
        match self.name.as_deref() {
            Some("clock") => word.push((2 * PIN_SETS, 1)),
            // The tips are turned last.
            Some("pyraminx") => word.order_by(|own| own.0.saturating_sub(3)),
            _ => {}
        }
        Ok(word)
    }
}
