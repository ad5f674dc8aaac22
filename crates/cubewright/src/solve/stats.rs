//! The lengths of many solves, by stage and in all.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::{Scrambler, Solution, Solver};
use crate::cube::{Metric, Size};
use crate::error::{Result, refuse};
use crate::platform::Stopwatch;
use crate::render::BarChart;
use crate::robots::Robot;
use crate::work::locked;

/// The most bars in a chart. More lengths than that share them.
const MOST_BARS: usize = 48;

/// How often each length came up.
///
/// It serialises as `{"name", "min", "mean", "max", "histogram"}`, the last as `[length, count]` pairs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
#[serde(into = "TallyRecord")]
pub struct Tally {
    name: String,
    counts: BTreeMap<usize, u64>,
}

impl Tally {
    fn new(name: &str) -> Self {
        Self { name: name.into(), counts: BTreeMap::new() }
    }

    fn add(&mut self, length: usize) {
        *self.counts.entry(length).or_default() += 1;
    }

    /// What was counted: a stage's name, `cancelled` or `total`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least length.
    pub fn min(&self) -> usize {
        self.counts.keys().next().copied().unwrap_or(0)
    }

    /// The mean length.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.histogram().map(|(length, count)| length as f64 * count as f64).sum();
        sum / self.counts.values().sum::<u64>() as f64
    }

    /// The greatest length.
    pub fn max(&self) -> usize {
        self.counts.keys().next_back().copied().unwrap_or(0)
    }

    /// Each length that came up, the least first, with how often.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.counts.iter().map(|(&length, &count)| (length, count))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
struct TallyRecord {
    name: String,
    min: usize,
    mean: f64,
    max: usize,
    histogram: Vec<(usize, u64)>,
}

impl From<Tally> for TallyRecord {
    fn from(tally: Tally) -> Self {
        let (min, mean, max) = (tally.min(), tally.mean(), tally.max());
        Self { min, mean, max, histogram: tally.histogram().collect(), name: tally.name }
    }
}

/// What a robot's solutions cost, and how many of each action they take.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub(crate) struct RobotStats {
    pub name: String,
    /// The least, mean and greatest cost
    pub min: f64,
    pub mean: f64,
    pub max: f64,
    /// The counts of each action, and last, of all
    pub actions: Vec<Tally>,
    /// The costs, rounded.
    #[serde(skip)]
    costs: Tally,
}

impl RobotStats {
    fn new(robot: &Robot) -> Self {
        let actions =
            robot.action_names().into_iter().chain(["all actions"]).map(Tally::new).collect();
        let (name, costs) = (robot.name().into(), Tally::new("cost"));
        Self { name, min: f64::MAX, mean: 0.0, max: 0.0, actions, costs }
    }

    /// Adds a solution, after `count` others.
    fn add(&mut self, solution: &Solution, count: u64) {
        let (cost, last) = (solution.cost().unwrap_or_default(), self.actions.len() - 1);
        (self.min, self.max) = (self.min.min(cost), self.max.max(cost));
        self.mean += (cost - self.mean) / (count + 1) as f64;
        self.costs.add(cost.round() as usize);
        for (k, tally) in self.actions.iter_mut().enumerate() {
            tally.add(
                solution
                    .actions()
                    .iter()
                    .filter(|own| k == last || own.name() == tally.name)
                    .count(),
            );
        }
    }
}

/// The lengths of a solver's solutions of random cubes. [`Solver::stats`] makes it.
///
/// It serialises as `{"size", "method", "metric", "count", "seconds", "stages", "cancelled", "total"}`,
/// with `"robot"` for a robot.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub struct Stats {
    /// Only a cube has one
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    #[serde(skip)]
    subject: String,
    method: Option<String>,
    metric: Metric,
    count: u64,
    seconds: f64,
    stages: Vec<Tally>,
    cancelled: Option<Tally>,
    total: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) robot: Option<RobotStats>,
}

impl Stats {
    /// No solves yet, of what is called so.
    pub(crate) fn new(subject: String) -> Self {
        let (size, method, count, seconds, stages, cancelled, robot) = Default::default();
        let (metric, total) = (Metric::Htm, Tally::new("total"));
        Self { size, subject, method, metric, count, seconds, stages, cancelled, total, robot }
    }

    fn add(&mut self, solution: &Solution) {
        for (part, tally) in self.stages.iter_mut().enumerate() {
            let steps = solution.stages().iter().filter(|stage| stage.part == part);
            tally.add(steps.map(|stage| stage.length()).sum());
        }
        self.cancelled.iter_mut().for_each(|tally| tally.add(solution.cancelled()));
        self.robot.iter_mut().for_each(|own| own.add(solution, self.count));
        self.add_length(solution.length(), solution.metric());
    }

    pub(crate) fn add_length(&mut self, length: usize, metric: Metric) {
        self.total.add(length);
        (self.count, self.metric) = (self.count + 1, metric);
    }

    /// How many cubes were solved.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The metric of the lengths.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The lengths of each stage of a method, where a skipped one counts 0. The numbered steps of a
    /// stage that reduces a big cube count together.
    pub fn stages(&self) -> &[Tally] {
        &self.stages
    }

    /// For a method, the moves that cancelled where its stages join.
    pub fn cancelled(&self) -> Option<&Tally> {
        self.cancelled.as_ref()
    }

    /// The lengths of the whole solutions.
    pub fn total(&self) -> &Tally {
        &self.total
    }

    /// The mean cost of the solutions to a [`Robot`].
    pub fn cost(&self) -> Option<f64> {
        self.robot.as_ref().map(|robot| robot.mean)
    }

    /// The histogram of the whole solutions: their lengths, or their costs to a robot.
    pub fn chart(&self) -> BarChart {
        let Self { subject, count, metric, .. } = self;
        let (by, total, mean) = match &self.robot {
            Some(own) => (Some(&own.name), &own.costs, format!("cost {:.2}", own.mean)),
            None => {
                (self.method.as_ref(), &self.total, format!("{:.2} {metric}", self.total.mean()))
            }
        };
        let by = by.map(|name| format!(" by {name}")).unwrap_or_default();
        let width = (total.max() - total.min()) / MOST_BARS + 1;
        let bar = |first: usize| {
            let last = first + width - 1;
            let label = if width == 1 { first.to_string() } else { format!("{first}-{last}") };
            (label, total.counts.range(first..=last).map(|(_, count)| count).sum())
        };
        let title = format!("{count} solves of the {subject}{by}: mean {mean}");
        BarChart::new(title).bars((total.min()..=total.max()).step_by(width).map(bar))
    }
}

impl Solver {
    /// Solves the first `count` states of a series, a cube on each thread, and tallies the lengths.
    ///
    /// `on_solved` hears how many are done. If it is cancelled, it gives the tallies so far.
    ///
    /// ```
    /// use cubewright::{Scrambler, Size, Solver};
    ///
    /// let solver = Solver::new().method("cfop".parse()?);
    /// let stats = solver.stats(&Scrambler::seeded(Size::THREE, 1), 100, |_| ())?;
    /// assert!(stats.stages()[0].max() <= 8 && stats.total().mean() < 58.0);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn stats(
        &self,
        cubes: &Scrambler,
        count: u64,
        on_solved: impl Fn(u64) + Sync,
    ) -> Result<Stats> {
        self.cube_stats(cubes, count, &on_solved)
    }

    fn cube_stats(
        &self,
        cubes: &Scrambler,
        count: u64,
        on_solved: &(dyn Fn(u64) + Sync),
    ) -> Result<Stats> {
        self.prepare(cubes.size())?;
        let names = self.method.as_ref().map(|method| method.stage_names(cubes.size()));
        let names = names.transpose()?.unwrap_or_default();
        let stats = Stats {
            size: Some(cubes.size()),
            method: self.method.as_ref().map(|method| method.name().into()),
            stages: names.iter().map(|name| Tally::new(name)).collect(),
            cancelled: self.method.as_ref().map(|_| Tally::new("cancelled")),
            robot: self.robot.as_ref().filter(|own| !own.is_costs()).map(RobotStats::new),
            ..Stats::new(cubes.size().to_string())
        };
        let solve = |solver: &Self, index| solver.solve(&cubes.state(index).into());
        self.tally(stats, count, solve, |stats, solution| {
            stats.add(&solution);
            on_solved(stats.count);
        })
    }

    /// Has `add` tally what `solve` gives for each number below `count`.
    pub(crate) fn tally<T>(
        &self,
        stats: Stats,
        count: u64,
        solve: impl Fn(&Self, u64) -> Result<T> + Sync,
        add: impl Fn(&mut Stats, T) + Sync,
    ) -> Result<Stats> {
        if count == 0 {
            refuse!(Usage, "statistics need at least one cube");
        }
        let (stats, work) = (Mutex::new(Ok(stats)), &self.resources.work);
        let mut each = self.clone().threads(work.threads / count.min(work.threads as u64) as usize);
        each.resources.work.listener = None;
        let (started, next) = (Stopwatch::start(), AtomicU64::new(0));
        work.on_each_thread(|| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < count) {
                let solution = solve(&each, index);
                let stats = &mut *locked(&stats);
                match (stats.as_mut(), solution) {
                    // A solve that was cut short would spoil the figures.
                    _ if work.cancel.is_cancelled() => return,
                    (Err(_), _) => return,
                    (Ok(_), Err(error)) => {
                        *stats = Err(error.within(format_args!("cube {}: ", index + 1)))
                    }
                    (Ok(stats), Ok(solution)) => add(stats, solution),
                }
            }
        });
        let stats = stats.into_inner().unwrap_or_else(PoisonError::into_inner)?;
        if stats.count == 0 {
            refuse!(Interrupted, "interrupted before any cube was solved");
        }
        Ok(Stats { seconds: started.elapsed().as_secs_f64(), ..stats })
    }
}
