//! Which engines a cube of size 4 or more gets. Each loads its tables only when it is needed.

use std::sync::Arc;

use crate::cube::{ANY, Frame, Metric, Puzzle, Size};
use crate::engines::orbits::Orbits;
use crate::engines::reduction::{CentreKind, Reduction, ReductionStart};
use crate::engines::{Race, Resources, shallow};
use crate::error::Result;

/// With fewer of its stickers wrong than this share, a cube may be better served by 3-cycles.
const NEARLY_DONE: f64 = 0.45;

pub(super) struct Big {
    pub resources: Resources,
    pub size: Size,
    pub metric: Metric,
}

impl Big {
    /// Whether reduction gives random cubes fewer moves than the orbit engine. To find these sizes
    /// again, change them and compare the mean lengths that `stats` gives with a time of 2 s.
    fn is_reduction_shorter(&self, kind: CentreKind) -> bool {
        let largest = match self.metric {
            Metric::Htm | Metric::Qtm | Metric::Obtm | Metric::Wca => 10,
            // Such centres are solved twice, which pays only where a slice counts 2.
            _ if kind == CentreKind::Mixed => 0,
            Metric::Stm | Metric::Etm | Metric::Slices => 7,
            Metric::Sstm => 5,
            Metric::Ssqtm => 4,
        };
        self.size.get() <= largest && Reduction::fits(&self.resources, self.size, kind)
    }

    fn reduction(&self, kind: CentreKind) -> Result<Arc<Reduction>> {
        let Self { resources, size, metric } = self;
        let key = format!("reduction-{size}-{metric}-{kind:?}-{:?}", resources.memory);
        let load = || Reduction::load(resources, *size, *metric, kind);
        resources.cache.shared(key, &resources.work, load)
    }

    fn orbits(&self) -> Result<Orbits> {
        Orbits::load(&self.resources, self.size, self.metric)
    }

    /// Loads the tables that a random cube needs.
    pub fn prepare(&self) -> Result<()> {
        if self.is_reduction_shorter(CentreKind::Plain) {
            self.reduction(CentreKind::Plain).map(drop)
        } else {
            self.orbits().map(drop)
        }
    }

    /// `start` starts the clock, with any solution that is known.
    pub fn race<'a>(
        &self,
        puzzle: &Puzzle,
        frame: &Frame,
        start: impl Fn() -> Race<'a>,
    ) -> Result<Race<'a>> {
        let shallow = shallow::search(puzzle, self.metric, &self.resources.work);
        let start = || {
            let race = start();
            if let Some(solution) = &shallow.solution {
                race.offer(solution.clone());
            }
            race.prove(shallow.floor);
            race
        };
        let race = start();
        // A solution this short is left as it is, unless more effort is asked for.
        let is_short = race.effort.is_default && race.to_beat() <= 2 * self.size.get();
        if is_short || race.is_settled() || race.is_satisfied() {
            return Ok(race);
        }

        // Reduction places every piece, whether it is wanted or not.
        let is_whole =
            || 2 * puzzle.want.iter().filter(|&&label| label == ANY).count() < puzzle.want.len();
        let cube = (self.is_reduction_shorter(CentreKind::Plain) && is_whole())
            .then(|| ReductionStart::new(puzzle, frame))
            .flatten();
        let cube = cube.filter(|cube| self.is_reduction_shorter(cube.kind));
        let load = |cube: ReductionStart| self.reduction(cube.kind).map(|own| (own, cube));
        let reduction = cube.map(load).transpose()?;
        let orbits = (reduction.is_none() || is_nearly_done(puzzle, frame))
            .then(|| self.orbits())
            .transpose()?;

        let race = start();
        if let Some((engine, cube)) = reduction {
            engine.solve(&cube, &race, race.time_left() / if orbits.is_some() { 2 } else { 1 });
        }
        match orbits {
            Some(orbits) => orbits.solve(puzzle, frame, &race)?,
            // A beam can get lost, and 3-cycles cannot.
            None if !race.has_solution() && !race.is_over() => {
                self.orbits()?.solve(puzzle, frame, &race)?
            }
            None => {}
        }
        Ok(race)
    }
}

fn is_nearly_done(puzzle: &Puzzle, frame: &Frame) -> bool {
    let want = puzzle.wanted_all(frame.holding);
    let wrong = puzzle.have.iter().zip(&want).filter(|&(have, want)| have != want && *want != ANY);
    (wrong.count() as f64) < NEARLY_DONE * want.len() as f64
}
