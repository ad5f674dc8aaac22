//! Prints a batch's results, one line for each, and sums them up.

use std::fmt::Display;
use std::time::{Duration, Instant};

use cubewright::{Error, Metric, Solution};

use crate::batch::Sink;
use crate::console::Console;
use crate::output::{self, Output};
use crate::status::{Outcome, Status};

/// How many of a batch's failures are shown in full.
const DIAGNOSED: u64 = 5;

/// Shows an impossible cube as a net with its faults marked, and the repairs.
pub fn diagnose(console: &Console, error: &Error) {
    if let Some(diagnosis) = error.diagnosis() {
        console.notice(format_args!("\n{}", diagnosis.report()));
    }
}

/// What became of one job.
pub struct Row {
    /// Its line in the input, if it came from one.
    pub line: Option<u64>,
    pub result: Result<Answer, Error>,
}

pub struct Answer {
    /// It is written out piece by piece, since a giant solution's text would double the memory.
    pub text: Box<dyn Display + Send>,
    pub score: Option<Score>,
}

/// What a summary needs of a solution.
#[derive(Clone, Copy)]
pub struct Score {
    length: usize,
    metric: Metric,
    is_optimal: bool,
    bound: Option<usize>,
    time: Duration,
}

impl Score {
    pub fn of(solution: &Solution) -> Self {
        let (length, metric) = (solution.length(), solution.metric());
        let (is_optimal, bound) = (solution.is_optimal(), solution.lower_bound());
        Self { length, metric, is_optimal, bound, time: solution.time() }
    }
}

/// The lengths of the solutions in one metric.
struct Tally {
    first: Score,
    count: u64,
    sum: usize,
    longest: usize,
}

pub struct Report<'a> {
    output: Output,
    console: &'a Console,
    as_json: bool,
    started: Instant,
    /// How many rows there will be, if that is known.
    total: Option<u64>,
    rows: u64,
    failures: u64,
    status: Status,
    tallies: Vec<Tally>,
}

impl<'a> Report<'a> {
    pub fn new(output: Output, console: &'a Console, as_json: bool, total: Option<u64>) -> Self {
        let (started, status, tallies) = (Instant::now(), Status::Done, Vec::new());
        Self { output, console, as_json, started, total, rows: 0, failures: 0, status, tallies }
    }

    fn count(&mut self, score: Score) {
        match self.tallies.iter_mut().find(|tally| tally.first.metric == score.metric) {
            Some(tally) => {
                tally.count += 1;
                tally.sum += score.length;
                tally.longest = tally.longest.max(score.length);
            }
            None => self.tallies.push(Tally {
                first: score,
                count: 1,
                sum: score.length,
                longest: score.length,
            }),
        }
    }

    /// Completes the output, prints the summary, and gives the worst status of any row.
    pub fn finish(self) -> Outcome {
        self.console.clear();
        self.output.finish()?;
        let mut parts: Vec<String> = Vec::new();
        for Tally { first, count, sum, longest } in &self.tallies {
            let Score { length, metric, is_optimal, bound, time } = first;
            let proof = match bound {
                _ if *is_optimal => " (shortest)".into(),
                Some(bound) if bound == length => " (none is shorter in this share)".into(),
                Some(bound) => format!(" (not proved shortest: none is under {bound})"),
                None => String::new(),
            };
            parts.push(match self.rows {
                1 => format!("{length} {metric}{proof}, in {time:.2?}"),
                _ => format!(
                    "{count} solved, mean {:.2} {metric}, longest {longest}",
                    *sum as f64 / *count as f64
                ),
            });
        }
        if self.rows > 1 {
            parts.extend((self.failures > 0).then(|| format!("{} failed", self.failures)));
            parts.extend((!parts.is_empty()).then(|| format!("in {:.2?}", self.started.elapsed())));
        }
        if !parts.is_empty() {
            self.console.notice(parts.join("; "));
        }
        Ok(self.status)
    }
}

impl Sink<Row> for Report<'_> {
    fn accept(&mut self, Row { line, result }: Row) -> Outcome<()> {
        self.rows += 1;
        let mut failure = None;
        let text = match result {
            Ok(Answer { text, score }) => {
                score.into_iter().for_each(|score| self.count(score));
                text
            }
            Err(error) => {
                self.failures += 1;
                self.status = self.status.max(Status::of(&error));
                // Results that go to a file or a pipe would hide the reason from the user.
                if !self.output.is_terminal() {
                    let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                    self.console.error(format_args!("{place}{error}"));
                }
                Box::new(output::failure(failure.insert(error), self.as_json))
            }
        };
        if self.output.is_terminal() {
            self.console.aside(|| self.output.line(&text).and_then(|()| self.output.flush()))?;
        } else {
            self.output.line(&text)?;
        }
        failure
            .filter(|_| self.failures <= DIAGNOSED)
            .inspect(|error| diagnose(self.console, error));
        Ok(())
    }

    fn flush(&mut self) -> Outcome<()> {
        // On a terminal the results themselves show how far the batch has got.
        if self.output.is_terminal() {
            self.console.count(0, None);
        } else {
            self.console.count(self.rows, self.total);
        }
        self.output.flush()
    }
}
