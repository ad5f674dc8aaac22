//! Sets the width of the beams, level by level, so that an attempt ends on time.

use std::time::{Duration, Instant};

/// Narrower beams get lost too often, and wider ones take too much memory.
pub(super) const NARROWEST: f64 = 400.0;
pub(super) const WIDEST: f64 = 500_000.0;
/// No attempt is planned to take longer.
pub(super) const LONGEST: Duration = Duration::from_secs(86_400);

#[derive(Clone, Copy)]
pub(super) enum Budget {
    Width(f64),
    Until(Instant),
}

/// What a stage took when it last ran.
#[derive(Clone, Copy)]
struct Cost {
    /// For each unit of width.
    seconds: f64,
    levels: f64,
}

pub(super) struct Pace(Vec<Cost>);

/// The pace of one stage.
pub(super) struct Timer<'a> {
    /// The costs of this stage and of those to come.
    costs: &'a mut [Cost],
    budget: Budget,
    started: Instant,
    widths: Vec<f64>,
}

impl Pace {
    pub fn new(stages: usize) -> Self {
        Self(vec![Cost { seconds: 1e-5, levels: 12.0 }; stages])
    }

    pub fn start(&mut self, stage: usize, budget: Budget) -> Timer<'_> {
        Timer { costs: &mut self.0[stage..], budget, started: Instant::now(), widths: Vec::new() }
    }
}

impl Timer<'_> {
    /// The width at which all that is left would take all the time that is left.
    pub fn width(&mut self, level: usize) -> f64 {
        let width = match self.budget {
            Budget::Width(width) => width,
            Budget::Until(end) => {
                let own =
                    self.costs[0].seconds * (1.0 - level as f64 / self.costs[0].levels).max(0.25);
                let later: f64 = self.costs[1..].iter().map(|cost| cost.seconds).sum();
                let left = end.saturating_duration_since(Instant::now()).as_secs_f64();
                (left / (own + later)).clamp(NARROWEST, WIDEST)
            }
        };
        self.widths.truncate(level);
        self.widths.push(width);
        width
    }

    pub fn stop(self) {
        let levels = self.widths.len() as f64;
        let seconds =
            self.started.elapsed().as_secs_f64() * levels / self.widths.iter().sum::<f64>();
        // A stage that had nothing to do says little about the next time.
        self.costs[0] = Cost { seconds: seconds.max(1e-7), levels };
    }
}
