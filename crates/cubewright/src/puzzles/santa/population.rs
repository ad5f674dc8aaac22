//! Population annealing: many replicas go through rising prices together, and after each stage
//! copies of the best replace the worst.

use std::sync::Mutex;

use super::anneal::{Annealer, Climate};
use crate::search::Budget;
use crate::sorting::OrderBy;
use crate::work::locked;

/// Over so many stages, the price of a bead rises to what the last few usually cost.
const STAGES: f32 = 100.0;
const LAST_PRICE: f32 = 7.0;
/// Its rise at each stage after those.
const SURCHARGE: f32 = 0.25;

pub(super) struct Schedule {
    pub replicas: usize,
    /// What a replica does in a stage.
    steps: usize,
    first_price: f32,
}

impl Schedule {
    /// `width` is the beads in a row. A start that is nearly solved would melt at a low price.
    pub fn new(effort: usize, width: usize, is_nearly_solved: bool) -> Self {
        let replicas = effort.isqrt().clamp(2, 400);
        let first_price = if is_nearly_solved { 4.0 } else { 2.0 };
        Self { replicas, steps: (effort * width).div_ceil(10 * replicas), first_price }
    }

    fn climate(&self, stage: f32) -> Climate {
        let rise = (LAST_PRICE - self.first_price) * (stage / STAGES).min(1.0);
        let price = self.first_price + rise + SURCHARGE * (stage - STAGES).max(0.0);
        // Setups take long to try, and seldom pay at a low price.
        let setups = usize::from(price > 4.5) + 2 * usize::from(price > 6.0);
        Climate { temperature: 0.15 + 0.07 * price.min(12.0), price, setups }
    }

    /// The shortest replica that comes within the wildcards, unless the budget is spent first.
    pub fn run(
        &self,
        replicas: Vec<Annealer>,
        wildcards: usize,
        budget: Budget,
    ) -> Option<Annealer> {
        let mut replicas: Vec<_> = replicas.into_iter().map(Mutex::new).collect();
        let mut best: Option<Annealer> = None;
        for stage in 0u32.. {
            let climate = self.climate(stage as f32);
            budget.resources.work.map(self.replicas, |index| {
                let replica = &mut *locked(&replicas[index]);
                for step in 0..self.steps {
                    if replica.wrong() <= wildcards || (step % 256 == 0 && budget.is_spent()) {
                        break;
                    }
                    replica.step(climate);
                }
            });
            replicas.order_by(|replica| {
                let replica = locked(replica);
                let wrong = replica.wrong().saturating_sub(wildcards);
                (16.0 * (replica.length() as f32 + climate.price * wrong as f32)) as usize
            });
            if let Some(mut done) = replicas.iter().map(locked).find(|it| it.wrong() <= wildcards)
                && best.as_ref().is_none_or(|best| done.length() < best.length())
            {
                best = Some(done.fork());
            }
            if locked(&replicas[0]).wrong() <= wildcards || budget.is_spent() {
                break;
            }
            for better in 0..self.replicas.div_ceil(4) {
                let copy = locked(&replicas[better]).fork();
                replicas[self.replicas - 1 - better] = Mutex::new(copy);
            }
        }
        best.as_mut()?.tidy();
        best
    }
}
