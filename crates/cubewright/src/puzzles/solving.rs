//! Solves a puzzle: picks the engines, shares the time among them, and replays the answer.

use std::ops::ControlFlow;
use std::time::Duration;

use super::definition::Form;
use super::engines::clock;
use super::engines::general::{Engine, Words};
use super::engines::shorten::shortened;
use super::engines::square1::{Square1Engine, Square1State};
use super::race::Race;
use super::{Definition, Goal, PuzzleSearch, PuzzleState, Task, Word};
use crate::cube::Metric;
use crate::device::Device;
use crate::error::{Error, Result, refuse};
use crate::platform::{Deadline, Stopwatch};
use crate::resources::Resources;
use crate::search::{Budget, DEEPEST, Reach, inverse};
use crate::work::Progress;

/// How long a search for a solution of some length goes on, if no time is given.
const PATIENCE: Duration = Duration::from_secs(10);
/// A first search looks for a short solution, in about the square root of the sequences of a length.
/// It may visit so many nodes: on a named puzzle, on one from a file, and for each second given.
const SHALLOW: [f64; 2] = [2e4, 2e5];
const SHALLOW_A_SECOND: f64 = 3e5;
/// With more moves than this, listing them takes longer than such a search.
const MOST_GENERATORS: usize = 500;
/// The tries of a table of words, and the effort of shortening, if no time is given.
const TRIES: usize = 2000;
const SHORTENING: f64 = 2e8;

/// What is asked of a solve.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub metric: Option<Metric>,
    pub time: Option<Duration>,
    pub max_length: Option<usize>,
    pub is_optimal: bool,
    pub resources: &'a Resources,
}

#[derive(Clone, Debug)]
pub(crate) struct PuzzleSolution {
    pub word: Word,
    pub length: usize,
    pub metric: Metric,
    /// No solution is shorter than this.
    pub bound: usize,
    pub time: Duration,
    /// Where a network found it, if one did.
    pub learned_on: Option<Device>,
}

impl Definition {
    /// The metric for reaching a goal, where none may have been named.
    pub fn metric_for(&self, goal: &Goal, metric: Option<Metric>) -> Metric {
        metric.unwrap_or(if self.is_usual(goal) {
            self.default_metric()
        } else {
            self.general_metric()
        })
    }

    /// Builds or loads the tables that solving needs.
    pub fn prepare(&self, Effort { metric, resources, .. }: Effort<'_>) -> Result<()> {
        let metric = metric.unwrap_or(self.default_metric());
        match self.form {
            Form::Square1 => Square1Engine::load(resources).map(drop),
            _ if !self.bans.is_empty() || matches!(self.form, Form::Clock | Form::Santa(_)) => {
                Ok(())
            }
            _ => Engine::load(self, &*self.group(resources)?, metric, resources).map(drop),
        }
    }

    pub fn solve(
        &self,
        start: &PuzzleState,
        goal: &Goal,
        effort: Effort<'_>,
    ) -> Result<PuzzleSolution> {
        let Effort { max_length, is_optimal, resources, .. } = effort;
        let metric = self.metric_for(goal, effort.metric);
        let time = effort.time.or(max_length.filter(|_| !is_optimal).map(|_| PATIENCE));
        let mut race = Race::new(self, metric, time, max_length.filter(|_| !is_optimal), resources);
        race.wait_for(|| self.group(resources))?;
        let task = Task::new(self, start, goal, metric, race.budget())?;
        // A cancel while a table is built leaves what has been found.
        task.run(&mut race, is_optimal).or_else(|error| {
            if race.best.is_some() && resources.work.check().is_err() { Ok(()) } else { Err(error) }
        })?;

        let (length, bound, time) = (race.length(), race.bound, race.elapsed());
        match (race.best, max_length) {
            (Some(word), most) if most.is_none_or(|most| length <= most) => Ok(PuzzleSolution {
                word: task.finished(word)?,
                length,
                metric,
                bound: bound.min(length),
                time,
                learned_on: None,
            }),
            _ if resources.work.check().is_err() => Err(Error::interrupted()),
            (_, Some(most)) if bound > most => {
                refuse!(NotFound, "there is no solution of at most {most} {metric}")
            }
            (Some(_), Some(most)) => refuse!(
                NotFound,
                "found no solution of at most {most} {metric} in the time: the shortest has {length}"
            ),
            _ => refuse!(NotFound, "found no solution in the time: none is under {bound} {metric}"),
        }
    }
}

impl Task<'_> {
    fn run(&self, race: &mut Race<'_>, is_optimal: bool) -> Result<()> {
        let (puzzle, resources, metric) = (self.puzzle, race.resources, self.metric);
        // A state that meets the goal, if one is known without a search.
        let end = self
            .given
            .state()
            .or_else(|| self.given.is_met(&puzzle.solved.0).then(|| puzzle.solved()));
        if self.is_square1() {
            self.fewest_slices(self.start, race)?;
        } else if let (Form::Square1, Some(end), false) = (&puzzle.form, &end, puzzle.is_restricted)
        {
            // The way through solved is an answer, which a search may then shorten.
            let mut halves = [race.part(0.0), race.part(0.0)];
            for (state, half) in [self.start, end].into_iter().zip(&mut halves) {
                race.wait_for(|| self.fewest_slices(state, half))?;
            }
            if let [Some(first), Some(second)] = halves.map(|half| half.best) {
                race.offer(puzzle.simplified(&[first, puzzle.inverse(&second)].concat()));
            }
            if !puzzle.counts_slices(metric) {
                self.deepen(
                    race,
                    f64::INFINITY,
                    if race.has_time() { race.deadline() } else { Deadline::after(PATIENCE / 5) },
                )?;
            }
        } else if self.is_usual() && matches!(puzzle.form, Form::Clock) && !metric.counts_quarters()
        {
            let budget = Budget { resources, deadline: race.deadline() };
            let (word, bound) =
                clock::solve(self.start, (is_optimal || race.has_time()).then_some(budget));
            word.into_iter().for_each(|word| race.offer(word));
            race.prove(bound);
        } else if let (Form::Santa(santa), Some(end), false) =
            (&puzzle.form, self.given.state(), puzzle.is_restricted)
        {
            let deadline = race.part(if is_optimal { 0.1 } else { 1.0 }).deadline();
            let turns = santa.solve(&self.start.0, &end.0, 0, Budget { resources, deadline })?;
            let step = |(base, is_inverse): (usize, bool)| {
                (base, if is_inverse { puzzle.moves[base].order - 1 } else { 1 })
            };
            race.offer(puzzle.simplified(&Word::from_iter(turns.into_iter().map(step))));
        } else if let Some(way) = self.way.as_ref().filter(|_| puzzle.bans.is_empty()) {
            // A part of a puzzle, or a proof, is likely to be within reach without a plan.
            let is_deep = self.given.state().is_none() || (is_optimal && puzzle.name.is_none());
            let left = race.has_time().then(|| race.deadline().left());
            let nodes = SHALLOW[usize::from(puzzle.name.is_none())]
                .max(left.unwrap_or_default().as_secs_f64() * SHALLOW_A_SECOND);
            if puzzle.generator_count(metric) <= MOST_GENERATORS {
                let deadline =
                    Deadline::after(left.map_or(PATIENCE, |left| PATIENCE.min(left / 2)));
                self.deepen(race, if is_deep { f64::INFINITY } else { nodes * nodes }, deadline)?;
            }
            if !race.is_won() {
                // A proof needs the time more.
                race.share(if is_optimal { 0.1 } else { 1.0 }, |race| self.approach(way, race))?;
            }
        } else {
            let deadline = if race.has_time() || is_optimal {
                race.deadline()
            } else {
                Deadline::after(PATIENCE)
            };
            self.deepen(race, f64::INFINITY, deadline)?;
            return if race.best.is_none() && race.resources.work.check().is_ok() {
                self.group.chain().map(drop)
            } else {
                Ok(())
            };
        }
        if is_optimal && !race.is_won() && !race.budget().is_spent() {
            self.deepen(race, f64::INFINITY, race.deadline())?;
        }
        Ok(())
    }

    /// Solves a whole Square-1.
    fn fewest_slices(&self, start: &PuzzleState, race: &mut Race<'_>) -> Result<()> {
        let (resources, metric) = (race.resources, self.metric);
        let (engine, state) = (
            race.wait_for(|| Square1Engine::load(resources))?,
            Square1State::of(self.puzzle, start)?,
        );
        for slices in 0..DEEPEST {
            resources.work.check()?;
            // With fewer slices, a solution is shorter in the WCA's count too.
            let flow = engine.at(state, slices, Budget::untimed(resources), &mut |word| {
                race.offer(word);
                if metric == Metric::Slices {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if race.best.is_some() {
                let is_shortest =
                    metric == Metric::Slices || (metric == Metric::Wca && flow.is_continue());
                race.prove(if is_shortest { race.length() } else { 0 });
                break;
            }
        }
        Ok(())
    }

    /// Looks for a shortest solution, at the lengths that have at most so many sequences.
    fn deepen(&self, race: &mut Race<'_>, sequences: f64, deadline: Deadline) -> Result<()> {
        let (resources, is_deep) = (race.resources, sequences.is_infinite());
        let mut search = PuzzleSearch::new(self, is_deep, resources)?;
        let longest = if is_deep { DEEPEST } else { search.depth(sequences) };
        while race.bound <= longest && !race.is_won() {
            let length = race.bound;
            if is_deep {
                resources.work.report(Progress::Bound { length });
            }
            let flow = search.at(length, Budget { resources, deadline }, &mut |word| {
                race.offer(word);
                ControlFlow::Break(())
            })?;
            if flow.is_break() {
                break;
            }
            race.prove(length + 1);
        }
        Ok(())
    }

    /// Finds ever shorter solutions. `way` is where each piece could go.
    fn approach(&self, way: &[Vec<u16>], race: &mut Race<'_>) -> Result<()> {
        let (Self { puzzle, group, start, metric, .. }, resources) = (self, race.resources);
        let (solved, goal) = (&puzzle.solved.0, Goal::from(&puzzle.solved));
        let engine = race.wait_for(|| Engine::load(puzzle, group, *metric, resources))?;
        let is_distinct = |k| group.kinds(k, solved).windows(2).all(|pair| pair[0] != pair[1]);
        let states = self.holdings.iter().map(|&k| puzzle.holdings[k].recoloured(&start.0));
        let states = (*self.given == goal).then(|| Vec::from_iter(states));
        if let Some(states) = &states {
            engine.run(puzzle, group, states, race);
        } else {
            // The engine only solves. If no pieces are alike, it solves the state that the way
            // would. Otherwise the start and the end may each be solved.
            let back = Vec::from_iter(way.iter().map(|own| inverse(own)));
            let ends = match (0..group.orbits.len()).all(is_distinct) {
                true => vec![group.moved(solved, &back)],
                false => vec![start.0.clone(), group.moved(&start.0, way)],
            };
            let mut words = Vec::new();
            if matches!(group.reach(&ends[0], &goal, race.budget()), Reach::By(_)) {
                for end in &ends {
                    let mut part = race.part(0.45);
                    engine.run(puzzle, group, std::slice::from_ref(end), &mut part);
                    words.extend(part.best);
                }
            }
            if words.len() == ends.len() {
                let undone = words.get(1).map(|word| puzzle.inverse(word)).unwrap_or_default();
                race.offer(puzzle.simplified(&[&words[0][..], &undone].concat()));
            }
        }
        if race.best.is_none() {
            resources.work.check()?;
            let words = race.wait_for(|| Words::load(puzzle, group, *metric, resources))?;
            race.offer(words.solve(
                group,
                way,
                0..TRIES,
                Budget { resources, deadline: race.part(0.1).deadline() },
            ));
            let length = race.length();
            if let Some(states) = states.filter(|_| race.has_time() && engine.has_phases()) {
                // Wider beams may get through.
                race.share(0.7, |race| engine.run(puzzle, group, &states, race));
            }
            if race.has_time() && race.length() == length {
                race.share(0.7, |race| {
                    let mut first = TRIES;
                    while !race.is_over() {
                        race.offer(words.solve(
                            group,
                            way,
                            first..first + 5 * TRIES,
                            race.budget(),
                        ));
                        first += 5 * TRIES;
                    }
                });
            }
        } else if states.is_some() && puzzle.name.is_some() {
            // Nothing is left to shorten in a tuned chain's answer.
            return Ok(());
        }
        let mut effort = if race.has_time() { SHORTENING / 64.0 } else { SHORTENING };
        while let Some(word) =
            race.best.clone().filter(|_| !race.is_won() && !race.budget().is_spent())
        {
            let (length, clock) = (race.length(), Stopwatch::start());
            race.offer(shortened((puzzle, group), start, &word, (*metric, effort), race.budget()));
            if race.length() == length {
                if !race.has_time()
                    || effort > 1e3 * SHORTENING
                    || 5 * clock.elapsed() > race.deadline().left()
                {
                    break;
                }
                effort *= 4.0;
            }
        }
        Ok(())
    }
}
