use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::engine::Engine;
use super::{Method, Solution};
use crate::budget;
use crate::cube::{Alg, Frame, Metric, MoveSet, Puzzle, Size, Symmetry, Target};
use crate::device::Device;
use crate::engines::optimal::{Optimal, Share};
use crate::engines::{Effort, Race, Resources, Terms};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::Cube;
use crate::robots::{Robot, TurnCosts};
use crate::tables::Cache;
use crate::work::{Cancel, Progress};

/// How long a search for a maximum length goes on when no time is given.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

/// The peak memory of a solve: for each sticker of a giant cube, and each move of a long scramble.
const BYTES_A_STICKER: u64 = 10;
const BYTES_A_MOVE: u64 = 14;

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
    pub(crate) metric: Option<Metric>,
    pub(crate) moves: Option<MoveSet>,
    pub(crate) method: Option<Method>,
    pub(crate) robot: Option<Robot>,
    pub(crate) max_length: Option<usize>,
    pub(crate) time: Option<Duration>,
    pub(crate) is_optimal: bool,
    pub(super) share: Share,
    pub(super) defers_tables: bool,
    /// A model, which then solves alone.
    #[cfg(feature = "learn")]
    pub(crate) learned: Option<Arc<crate::learning::Learned>>,
    pub(crate) resources: Resources,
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

    /// Uses only these moves. A cube that they can never solve is refused at once.
    pub fn moves(self, moves: MoveSet) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Solves the cube as a person would, in [`Solution::stages`].
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Minimises what the turns of the 3×3×3 cost a robot, and lists its [`Solution::steps`].
    pub fn costs(self, costs: TurnCosts) -> Self {
        self.robot(costs.robot())
    }

    /// Minimises what a robot's [`Solution::actions`] cost. Without a [time](Self::time), it searches
    /// for as long as that saves the robot more time than it takes.
    pub fn robot(self, robot: Robot) -> Self {
        Self { robot: Some(robot), ..self }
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

    /// Proves that no solution is shorter. If the time ends first, or the solver is cancelled, it
    /// gives its best solution with a [lower bound](Solution::lower_bound).
    ///
    /// That takes seconds on the 3×3×3 in htm and qtm. Anything else must be shallow.
    pub fn optimal(self, is_optimal: bool) -> Self {
        Self { is_optimal, ..self }
    }

    /// Does only one of `count` parts, numbered from 0, of a search for a shortest 3×3×3 solution.
    /// The parts differ in their first moves, and the shortest of their answers is a shortest of all.
    pub fn share(self, index: usize, count: usize) -> Result<Self> {
        if index >= count {
            refuse!(Usage, "there is no share {index} of {count}: they are numbered from 0");
        }
        Ok(Self { share: Share { index, count }, is_optimal: true, ..self })
    }

    /// Gives each cube only this many threads, as when several are solved at once. Tables are
    /// still built by all.
    pub fn threads_per_cube(mut self, threads: usize) -> Self {
        let work = &mut self.resources.work;
        work.threads = threads.clamp(1, work.builders);
        self
    }

    /// How many threads work on one cube, and on tables. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.work.set_threads(threads);
        self
    }

    /// The most bytes that tables may take. From 1 GB on, the 3×3×3 uses its large tables.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.resources.memory = Some(bytes);
        self
    }

    /// Where a shortest solution of the 3×3×3, in htm or qtm, is searched for. A solver that insists on
    /// a GPU refuses any other job. The GPU's tables take what it has, unless [`Self::memory`] is set.
    pub fn device(mut self, device: Device) -> Self {
        self.resources.device = device;
        self
    }

    /// Refuses a job that only the processor can do, if a GPU is insisted on.
    pub(crate) fn require_cpu(&self) -> Result<()> {
        if let Device::Gpu(_) = self.resources.device {
            refuse!(
                Usage,
                "`device=gpu` is for `model`, or for `optimal` on a whole 3x3x3, in htm or qtm"
            );
        }
        Ok(())
    }

    /// Answers from small tables, in more moves, for as long as the large ones have not been built.
    /// It then reports [`Progress::Deferred`], and [`Self::prepare`] can build them in the background.
    pub fn defer_tables(self, defers_tables: bool) -> Self {
        Self { defers_tables, ..self }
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
        if self.is_optimal && self.has_optimal_engine(size) {
            Optimal::prepare(&self.resources, self.metric_for(size))?;
            let small = Resources { memory: None, ..self.resources.clone() };
            return Engine::load(&small, size, self.metric_for(size)).map(drop);
        }
        self.require_cpu()?;
        if let Some(method) = &self.method {
            return self.prepare_method(method, size);
        }
        let metric = match &self.robot {
            Some(robot) => robot.machine(size, &self.resources.work.cancel)?.metric,
            None => self.metric_for(size),
        };
        Engine::load(&self.resources, size, metric)?.prepare()
    }

    /// Solves a cube, however it is held.
    pub fn solve(&self, cube: &Cube) -> Result<Solution> {
        self.solve_to(cube, &Target::solved())
    }

    /// Finds moves that take a cube to a target, or says at once why there are none.
    pub fn solve_to(&self, cube: &Cube, target: &Target) -> Result<Solution> {
        let is_unprovable = self.robot.is_some() && cube.state().size() != Size::TWO;
        if self.is_optimal && (self.method.is_some() || is_unprovable) {
            refuse!(
                Usage,
                "a method cannot be solved optimally, nor can a robot's costs above size 2"
            );
        }
        #[cfg(feature = "learn")]
        if let Some(learned) = &self.learned {
            return self.solve_learned(learned, cube);
        }
        let known = || target.way_from(cube.scramble()?);
        if self.is_optimal
            && let Some(puzzle) = self.plain_puzzle(cube, target)?
        {
            return self.solve_shortest(&puzzle, known());
        }
        self.require_cpu()?;
        let solution = self.solve_on_cpu(cube, target, known)?;
        Ok(Solution { device: self.is_optimal.then_some(Device::Cpu), ..solution })
    }

    fn solve_on_cpu(
        &self,
        cube: &Cube,
        target: &Target,
        known: impl Fn() -> Option<Alg>,
    ) -> Result<Solution> {
        if let Some(method) = &self.method {
            return self.solve_by_method(method, cube, target);
        }
        if let Some(robot) = &self.robot {
            return self.solve_for_robot(robot, cube, target);
        }
        let size = cube.state().size();
        if self.share.count > 1 {
            refuse!(Usage, "only a whole 3x3x3, in htm or qtm, can be searched in shares");
        }
        if self.needs_search(size, target) || (self.is_optimal && size.get() > 2) {
            return self.solve_by_search(cube, target);
        }
        let moves = cube.scramble().map_or(0, |scramble| scramble.moves().len());
        let bytes = BYTES_A_STICKER * size.stickers() as u64 + BYTES_A_MOVE * moves as u64;
        budget::require(bytes, format_args!("solving this {size}"))?;
        self.run(&self.puzzle(cube, target)?, known().as_ref())
    }

    pub(super) fn puzzle(&self, cube: &Cube, target: &Target) -> Result<Puzzle> {
        Puzzle::between_until(cube.state(), cube.scramble(), target, &self.resources.work.cancel)
    }

    /// Finds moves, with no rotations, that take a puzzle to its goal.
    pub fn solve_puzzle(&self, puzzle: &Puzzle) -> Result<Solution> {
        if self.has_style() {
            refuse!(
                Usage,
                "a puzzle of labels takes no chosen moves, method, robot, costs or proof"
            );
        }
        self.require_cpu()?;
        let found = self.run(puzzle, None)?;
        let cancel = &self.resources.work.cancel;
        Ok(Solution {
            alg: super::wildcards::shortened(puzzle, found.alg, found.metric, cancel),
            ..found
        })
    }

    /// Whether more is asked of a solution than that it be short.
    pub(super) fn has_style(&self) -> bool {
        self.moves.is_some() || self.method.is_some() || self.robot.is_some() || self.is_optimal
    }

    /// Has the engine solve a puzzle, perhaps knowing one solution already.
    pub(super) fn race(&self, puzzle: &Puzzle, known: Option<&Alg>) -> Result<Solution> {
        let (size, metric) = (puzzle.size, self.metric_for(puzzle.size));
        if puzzle.is_done() {
            let alg = Alg::from_moves(size, Vec::new());
            return Ok(Solution::new(alg, metric, true, Duration::ZERO));
        }
        let frame = puzzle.frame()?;
        let engine = Engine::load(&self.resources, size, metric)?;
        let start = |spin| self.start(puzzle, &frame, known, spin);
        self.winner(puzzle, engine.race(puzzle, &frame, metric, &self.resources.work, &start)?)
    }

    /// The known solution alone, which takes no tables.
    pub(super) fn undone(&self, puzzle: &Puzzle, known: Option<&Alg>) -> Result<Solution> {
        let frame = puzzle.frame()?;
        self.winner(puzzle, self.start(puzzle, &frame, known, frame.spin))
    }

    /// Starts a race from any known solution. A fixed holding must end with the rotation `spin`.
    fn start(
        &self,
        puzzle: &Puzzle,
        frame: &Frame,
        known: Option<&Alg>,
        spin: Symmetry,
    ) -> Race<'_> {
        let (metric, effort) = (self.metric_for(puzzle.size), self.effort(puzzle.size));
        let terms = Terms { spin: (!puzzle.is_free).then_some(spin), twists: frame.twists };
        let race = Race::new(metric, effort, terms, &self.resources.work);
        if let Some(known) = known {
            race.offer(known.clone());
        }
        race
    }

    /// The best solution of a race, after its replay.
    fn winner(&self, puzzle: &Puzzle, race: Race<'_>) -> Result<Solution> {
        let (metric, limit) = (race.metric, race.effort.time);
        let (optimal, time) = (race.is_settled(), race.elapsed());
        let alg = race.into_best().ok_or_else(|| self.failure(metric, limit, optimal))?;
        if !puzzle.is_solved_by(&alg) {
            return Err(Error::failed_replay());
        }
        Ok(Solution::new(alg, metric, optimal, time))
    }

    pub(crate) fn metric_for(&self, size: Size) -> Metric {
        self.metric.unwrap_or(Metric::default_for(size))
    }

    fn effort(&self, size: Size) -> Effort {
        let (max_length, is_default) =
            (self.max_length, self.max_length.is_none() && self.time.is_none());
        let (enough, time) = match (max_length, self.time, size.get()) {
            (Some(length), time, _) => (length, time.unwrap_or(PATIENCE)),
            (None, Some(time), _) => (0, time),
            (None, None, 3) if self.metric_for(size).base() == Metric::Htm => {
                (20, Duration::from_secs(1))
            }
            (None, None, ..=3) => (0, Duration::from_millis(50)),
            (None, None, n @ ..=512) => (0, Duration::from_millis(200 * (n.min(12) as u64 - 3))),
            // Reading, checking and printing such a cube take as long again.
            (None, None, n) => (0, Duration::from_secs_f64((n as f64 / 1024.0).max(1.0).powf(1.5))),
        };
        Effort { max_length, enough, time, is_default }
    }

    /// Why a search ended with no solution.
    pub(super) fn failure(&self, metric: Metric, time: Duration, is_proved: bool) -> Error {
        if self.resources.work.cancel.is_cancelled() {
            return Error::new(ErrorKind::Interrupted, "interrupted before there was a solution");
        }
        let limit = self.max_length.map(|length| format!(" of at most {length} {metric}"));
        let message = match limit {
            Some(limit) if is_proved && self.share.count > 1 => {
                format!("this share has no solution{limit}")
            }
            Some(limit) if is_proved => format!("there is no solution{limit}"),
            _ => format!("found no solution{} within {time:?}", limit.unwrap_or_default()),
        };
        Error::new(ErrorKind::NotFound, message)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("metric", &self.metric)
            .field("moves", &self.moves)
            .field("method", &self.method)
            .field("robot", &self.robot)
            .field("max_length", &self.max_length)
            .field("time", &self.time)
            .field("threads", &self.resources.work.threads)
            .field("memory", &self.resources.memory)
            .field("device", &self.resources.device)
            .field("cache", &self.resources.cache)
            .finish_non_exhaustive()
    }
}
