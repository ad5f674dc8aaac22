//! Sums up the solutions of a batch.

use std::time::Instant;

use cubewright::request::{Answer, Score};
use cubewright::{Metric, Solution};

pub struct Totals {
    started: Instant,
    pub rows: u64,
    pub failures: u64,
    /// The summary of the first solution, for when it is the only one.
    first: Option<String>,
    by_metric: Vec<Lengths>,
    /// What the solutions cost a robot in all.
    cost: Option<f64>,
}

struct Lengths {
    metric: Metric,
    count: u64,
    sum: u64,
    longest: usize,
}

impl Totals {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            rows: 0,
            failures: 0,
            first: None,
            by_metric: Vec::new(),
            cost: None,
        }
    }

    pub fn solved(&self) -> u64 {
        self.by_metric.iter().map(|own| own.count).sum()
    }

    pub fn fail(&mut self) {
        (self.rows, self.failures) = (self.rows + 1, self.failures + 1);
    }

    /// Counts an answer, which may be a solution.
    pub fn add(&mut self, answer: &Answer) {
        self.rows += 1;
        let score = answer.value::<Solution>().map(Score::from).or(answer.value().copied());
        let Some(Score { length, metric, is_optimal, lower_bound, time, .. }) = score else {
            return;
        };
        let solution = answer.value::<Solution>();
        let cost = solution.and_then(Solution::cost);
        self.cost = cost.map(|cost| cost + self.cost.unwrap_or(0.0));
        self.first.get_or_insert_with(|| {
            if let (Some(cost), Some(count @ 1..)) = (cost, solution.map(|own| own.actions().len()))
            {
                let (plural, proof) = (
                    if count == 1 { "" } else { "s" },
                    if is_optimal { " (the least)" } else { "" },
                );
                return format!(
                    "{count} action{plural}, at a cost of {cost}{proof}, in {time:.2?}"
                );
            }
            let proof = match lower_bound {
                _ if is_optimal => " (shortest)".into(),
                Some(bound) if bound == length => " (none is shorter in this share)".into(),
                Some(bound) => format!(" (not proved shortest: none is under {bound})"),
                None => String::new(),
            };
            format!("{length} {metric}{proof}, in {time:.2?}")
        });
        match self.by_metric.iter_mut().find(|own| own.metric == metric) {
            Some(own) => {
                (own.count, own.sum) = (own.count + 1, own.sum + length as u64);
                own.longest = own.longest.max(length);
            }
            None => self.by_metric.push(Lengths {
                metric,
                count: 1,
                sum: length as u64,
                longest: length,
            }),
        }
    }

    pub fn summary(&self) -> Option<String> {
        if self.rows <= 1 {
            return self.first.clone();
        }
        let describe = |&Lengths { metric, count, sum, longest }: &Lengths| {
            let mean = sum as f64 / count as f64;
            format!("{count} solved, mean {mean:.2} {metric}, longest {longest}")
        };
        let mut parts: Vec<String> = self.by_metric.iter().map(describe).collect();
        parts.extend(self.cost.map(|sum| format!("mean cost {:.2}", sum / self.solved() as f64)));
        parts.extend((self.failures > 0).then(|| format!("{} failed", self.failures)));
        (!parts.is_empty())
            .then(|| format!("{}; in {:.2?}", parts.join("; "), self.started.elapsed()))
    }
}
