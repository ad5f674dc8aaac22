use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Solution;
use crate::cube::{Metric, Pieces, Size, State, Target};
use crate::engines::pocket::Pocket;
use crate::engines::two_phase::TwoPhase;
use crate::engines::{Effort, Race, Resources};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::Cube;
use crate::tables::Cache;
use crate::work::{Cancel, Progress};

/// How long a search for a maximum length goes on when no time is given.
const PATIENCE: Duration = Duration::from_secs(10);
/// More threads than this only slow a search down.
const MOST_THREADS: usize = 1024;

/// Solves cubes of any size, with options. It is cheap to make and to clone, and threads can share it.
///
/// ```
/// use std::time::Duration;
/// use cubewright::{Metric, Solver};
///
/// let solver = Solver::new().metric(Metric::Qtm).time(Duration::from_millis(10));
/// let solution = solver.solve(&"R U2 F'".parse()?)?;
/// assert_eq!((solution.length(), solution.is_optimal()), (4, true));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    metric: Option<Metric>,
    max_length: Option<usize>,
    time: Option<Duration>,
    resources: Resources,
}

/// An engine with its tables loaded.
enum Engine {
    /// The 1×1×1 is always at any target.
    None,
    Pocket(Arc<Pocket>),
    TwoPhase(Arc<TwoPhase>),
}

impl Solver {
    /// A solver with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The metric to minimise. The default is [`Metric::default_for`] the cube's size.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Stops at the first solution of at most this length, and fails with
    /// [`ErrorKind::NotFound`] if there is none within the time, or within 10 seconds by default.
    pub fn max_length(self, length: usize) -> Self {
        Self { max_length: Some(length), ..self }
    }

    /// Keeps shortening each solution for this long, not counting the building of tables.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// How many threads work on one cube, and on tables. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.work.threads = threads.clamp(1, MOST_THREADS);
        self
    }

    /// The most bytes that tables may take. From 1 GB on, the 3×3×3 uses its large tables.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.resources.memory = Some(bytes);
        self
    }

    /// Where tables are kept.
    pub fn cache(mut self, cache: Cache) -> Self {
        self.resources.cache = cache;
        self
    }

    /// The switch that stops this solver's work.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.resources.work.cancel = cancel;
        self
    }

    /// Calls `listener` with news of table builds and of searches.
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.resources.work.listener = Some(Arc::new(listener));
        self
    }

    /// Builds or loads the tables for a size now, so that the first solve does not wait for them.
    pub fn prepare(&self, size: Size) -> Result<()> {
        self.engine(size).map(drop)
    }

    /// Solves a cube, however it is held.
    pub fn solve(&self, cube: &Cube) -> Result<Solution> {
        self.solve_to(cube, &Target::solved())
    }

    /// Finds moves that take a cube to a target.
    pub fn solve_to(&self, cube: &Cube, target: &Target) -> Result<Solution> {
        let start = cube.state();
        let (size, metric) = (start.size(), self.metric_for(start.size()));
        let goal = target.held_like(start)?;
        let engine = if goal == *start { Engine::None } else { self.engine(size)? };

        let race = Race::new(metric, self.effort(size), &self.resources.work);
        if let Some(scramble) = cube.scramble().filter(|_| target.is_solved()) {
            race.offer(&scramble.inverse());
        }
        let pieces = || Pieces::of(start).relative_to(Pieces::of(&goal));
        match engine {
            Engine::None => race.settle(&crate::cube::Alg::from_moves(size, Vec::new())),
            Engine::Pocket(pocket) => race.settle(&pocket.solve(&pieces())),
            Engine::TwoPhase(two_phase) => two_phase.solve(&pieces(), &race),
        }

        let (optimal, time) = (race.is_settled(), race.elapsed());
        let alg = race.into_best().ok_or_else(|| self.failure(size, optimal))?;
        let mut end: State = start.clone();
        end.apply(&alg)?;
        if !target.is_met_by(&end) {
            refuse!(Internal, "a solution failed its replay: please report this cube as a bug");
        }
        Ok(Solution { alg, metric, optimal, time })
    }

    fn metric_for(&self, size: Size) -> Metric {
        self.metric.unwrap_or(Metric::default_for(size))
    }

    fn engine(&self, size: Size) -> Result<Engine> {
        let (resources, metric) = (&self.resources, self.metric_for(size));
        Ok(match size.get() {
            1 => Engine::None,
            2 => Engine::Pocket(Pocket::load(resources, metric)?),
            3 => Engine::TwoPhase(TwoPhase::load(resources, metric)?),
            _ => todo!(),
        })
    }

    fn effort(&self, size: Size) -> Effort {
        let (max_length, polish) =
            (self.max_length, self.max_length.is_none() && self.time.is_none());
        let (enough, time) = match (max_length, self.time) {
            (Some(length), time) => (length, time.unwrap_or(PATIENCE)),
            (None, Some(time)) => (0, time),
            (None, None) if size == Size::THREE && self.metric_for(size) == Metric::Htm => {
                (20, Duration::from_secs(1))
            }
            (None, None) => (0, Duration::from_millis(50)),
        };
        Effort { max_length, enough, time, polish }
    }

    /// Why a search ended with no solution.
    fn failure(&self, size: Size, is_proved: bool) -> Error {
        let (metric, time) = (self.metric_for(size), self.effort(size).time);
        let message = match self.max_length {
            _ if self.resources.work.cancel.is_cancelled() => {
                return Error::new(
                    ErrorKind::Interrupted,
                    "interrupted before there was a solution",
                );
            }
            Some(length) if is_proved => {
                format!("there is no solution of at most {length} {metric}")
            }
            Some(length) => {
                format!("found no solution of at most {length} {metric} within {time:?}")
            }
            None => "found no solution".into(),
        };
        Error::new(ErrorKind::NotFound, message)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("metric", &self.metric)
            .field("max_length", &self.max_length)
            .field("time", &self.time)
            .field("threads", &self.resources.work.threads)
            .field("memory", &self.resources.memory)
            .field("cache", &self.resources.cache)
            .finish_non_exhaustive()
    }
}
