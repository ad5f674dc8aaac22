//! The solver's use of the cycle databases and the template finder.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Solution, Solver};
use crate::cube::{Alg, Facelet, Move, Orbit, Permutation, Puzzle, Shape, Size, Sticker};
use crate::cycles::{Catalogue, Cycler};
use crate::error::{ErrorKind, Result, refuse};
use crate::notation::{Naming, Template};
use crate::platform::Stopwatch;
use crate::templates::{Finder, Findings, Goal};

/// How long an engine shortens a cycle by colour, if no time is given.
const SMALL_CUBE_TIME: Duration = Duration::from_millis(200);

impl Solver {
    /// One algorithm that moves exactly these pieces, and nothing else. Its time includes tables.
    ///
    /// If there is none, the error gives the reason and the smallest addition that allows one.
    /// A cancelled search finishes at once, with a longer answer.
    ///
    /// ```
    /// use cubewright::orbits::{Namer, Permutation};
    /// use cubewright::{Size, Solver};
    ///
    /// let goal = Namer::new(Size::new(7)?).permutation("5:(A F K)(B G L)")?;
    /// let solution = Solver::new().cycle(&goal)?;
    /// assert_eq!(Permutation::of(solution.alg()), goal);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn cycle(&self, goal: &Permutation) -> Result<Solution> {
        self.cycle_as(goal, false, Naming::default())
    }

    /// As [`Self::cycle`] on an ordinary cube: centres need only end on the right face, in any twist.
    pub fn cycle_by_colour(&self, goal: &Permutation) -> Result<Solution> {
        self.cycle_as(goal, true, Naming::default())
    }

    /// Either of those, with a naming for the stickers in a refusal.
    pub(crate) fn cycle_as(
        &self,
        goal: &Permutation,
        by_colour: bool,
        naming: Naming,
    ) -> Result<Solution> {
        let started = Stopwatch::start();
        let cycler = Cycler { centres_are_free: by_colour, naming, ..self.cycler(goal.size())? };
        let small = if by_colour { self.as_small_cube(&cycler, goal) } else { None };
        // What is left of the time is for insertion.
        let time = self.time.map(|time| if small.is_some() { time / 2 } else { time });
        let inserted = match (Cycler { time, ..cycler.clone() }.solve(goal), &small) {
            (Err(error), Some(small)) if error.kind() == ErrorKind::Interrupted => small.clone(),
            (inserted, _) => inserted?,
        };
        // Only the exact search uses crossing slices, which move many centres at once.
        let has_centres = goal.orbits().flatten().any(|orbit| orbit.kind().is_centre());
        let exact = Cycler { time: None, centres_are_free: false, ..cycler.clone() };
        let exact = (by_colour && has_centres).then(|| exact.solve(goal).ok()).flatten();
        let shorter = |best: Alg, alg: Alg| {
            if alg.length(cycler.metric) < best.length(cycler.metric) { alg } else { best }
        };
        let alg = small.into_iter().chain(exact).fold(inserted, shorter);
        let is_optimal = alg.is_empty();
        Ok(Solution::new(alg, cycler.metric, is_optimal, started.elapsed()))
    }

    /// The answer of the 3×3×3's or the 2×2×2's engine, if it holds with all the inner layers as
    /// its slice, or with the middle one. An engine sees only colours, so it uses the twists of
    /// centres that insertion avoids.
    fn as_small_cube(&self, cycler: &Cycler, goal: &Permutation) -> Option<Alg> {
        let (size, n) = (goal.size(), goal.size().get());
        let small = Size::new(n.min(3)).ok()?;
        let (mut have, mut want) = (Vec::new(), Vec::new());
        for index in 0..small.stickers() {
            let Sticker { face, row, column } = Sticker::from_index(small, index);
            let [row, column] = [row, column].map(|layer| [0, n / 2, n - 1][layer]);
            have.push(goal.destination(Facelet::of(size, Sticker { face, row, column })).face());
            want.push(face);
        }
        let time = self.time.map_or(SMALL_CUBE_TIME, |time| time / 2);
        let solver = self.clone().metric(cycler.metric).time(time);
        let solution = solver.solve_puzzle(&Puzzle::new(small, &have, &want).ok()?).ok()?;
        let widened = |inner: &RangeInclusive<usize>| {
            let layers = [0..=0, inner.clone(), n - 1..=n - 1];
            let moves = solution.alg().moves().flat_map(|turn| {
                let block = move |own: &RangeInclusive<usize>| {
                    Move::block(turn.axis(), *own.start(), *own.end(), turn.quarters())
                };
                layers[turn.layers()].iter().map(block)
            });
            Alg::from_moves(size, moves.collect()).shortened(cycler.metric)
        };
        let inners = [1..=n.max(3) - 2, n / 2..=n / 2];
        inners.iter().map(widened).find(|alg| cycler.accepts(goal, alg))
    }

    /// The database of one shape in an orbit, or with `None`, of the true centres' twists.
    ///
    /// There are cycles for every orbit, twists for corners, flips for midges, and swaps for wings
    /// and corners.
    pub fn catalogue(&self, size: Size, orbit: Option<Orbit>, shape: Shape) -> Result<Catalogue> {
        self.cycler(size)?.catalogue(size, orbit, shape)
    }

    /// The algorithms that fit some templates and meet a goal. If the time ends first, or the
    /// solver is cancelled, it gives what it has found.
    ///
    /// ```
    /// use cubewright::finder::{Finder, Goal};
    /// use cubewright::orbits::Namer;
    /// use cubewright::{Size, Solver};
    ///
    /// let goal = Goal::exactly(&Namer::new(Size::new(7)?).permutation("6:(D A B)")?);
    /// let template = "(X Y) [(Z P Z'), MQ] (X Y)'".parse()?;
    /// let found = Solver::new().find(&Finder::new(), &[template], &goal)?;
    /// assert_eq!((found.tried, found.algs.len()), (248_832, 4));
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn find(&self, finder: &Finder, templates: &[Template], goal: &Goal) -> Result<Findings> {
        self.check_plain("a sweep of templates")?;
        let terms = (self.metric_for(goal.size()), self.time);
        finder.sweep(templates, goal, terms, &self.resources.work)
    }

    fn cycler(&self, size: Size) -> Result<Cycler> {
        self.check_plain("a cycle")?;
        let (metric, resources) = (self.metric_for(size), self.resources.clone());
        let naming = Naming::default();
        Ok(Cycler { metric, time: self.time, centres_are_free: false, naming, resources })
    }

    /// Refuses the options that a job would pass over, so that they may gain a meaning later.
    fn check_plain(&self, job: &str) -> Result<()> {
        if self.has_style() || self.max_length.is_some() {
            refuse!(
                Usage,
                "{job} takes no chosen moves, method, robot, costs, proof or maximum length"
            );
        }
        Ok(())
    }
}
