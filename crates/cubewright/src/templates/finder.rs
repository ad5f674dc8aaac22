//! Sweeps templates on all threads, and checks and sorts what they find.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::Goal;
use super::sweep::{SweepTables, TemplateSweep};
use crate::cube::{Alg, Metric, Orbit, Permutation, Size};
use crate::error::{Result, refuse};
use crate::notation::Template;
use crate::platform::Stopwatch;
use crate::sorting::OrderBy;
use crate::work::{Work, locked};

/// A thread takes this many assignments at a time.
const CHUNK: u64 = 1 << 12;
/// A sweep stops when its results hold this many moves, since a loose goal matches without end.
const MOST_MOVES: u64 = 1 << 23;
const MOST_SLICES: usize = 8;

/// The values that each variable of a template takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// The 12 quarter turns.
    #[default]
    Quarters,
    /// The 18 quarter and half turns.
    Halves,
    /// The 18 turns of the faces, as many for each slice, and no move at all.
    Extended,
}

/// What the variables of [`Template`]s range over, for [`Solver::find`](crate::Solver::find).
#[derive(Clone, Debug, Default)]
pub struct Finder {
    domain: Domain,
    orbit: Option<Orbit>,
    slices: Vec<usize>,
}

/// What a sweep found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The different algorithms, with neighbouring turns merged, shortest first.
    pub algs: Vec<Alg>,
    /// The metric that they are sorted by.
    pub metric: Metric,
    /// How many assignments were tried.
    pub tried: u64,
    /// How many of them met the goal.
    pub matches: u64,
    /// Whether all were tried. Time, a cancellation or too many results can stop a sweep early.
    pub is_complete: bool,
    /// How long it took, with the replay of every result.
    pub time: Duration,
}

impl Finder {
    /// A finder with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The values of each variable.
    pub fn domain(self, domain: Domain) -> Self {
        Self { domain, ..self }
    }

    /// Lets `M` stand for the slices of this orbit. The default is those of the goal's orbits.
    pub fn orbit(self, orbit: Orbit) -> Self {
        Self { orbit: Some(orbit), ..self }
    }

    /// Lets `M` stand for these layers, counted from 1 at a face as in SiGN.
    pub fn slices(self, layers: impl IntoIterator<Item = usize>) -> Self {
        Self { slices: layers.into_iter().collect(), ..self }
    }

    /// Tries every assignment of every template, or as many as there is time for.
    pub(crate) fn sweep(
        &self,
        templates: &[Template],
        goal: &Goal,
        (metric, time): (Metric, Option<Duration>),
        work: &Work,
    ) -> Result<Findings> {
        let (started, size) = (Stopwatch::start(), goal.size());
        let slices = self.depths(goal)?;
        if slices.is_empty() && templates.iter().flat_map(Template::slots).any(|slot| slot.is_slice)
        {
            refuse!(Usage, "a template turns a slice, and a {size} has no inner layer");
        }
        let tables = SweepTables::new(goal, &slices);
        let sweep = |template| (TemplateSweep::new(&tables, template, self.domain), 0.into());
        let sweeps: Vec<(TemplateSweep, AtomicU64)> = templates.iter().map(sweep).collect();
        let [tried, matches, held, wrong] = [0; 4].map(AtomicU64::new);
        let goes_on = || {
            !work.cancel.is_cancelled()
                && held.load(Relaxed) < MOST_MOVES
                && time.is_none_or(|time| started.elapsed() < time)
        };
        let found = Mutex::new(FxHashSet::default());
        let keep = |moves| {
            matches.fetch_add(1, Relaxed);
            let alg = Alg::from_moves(size, moves).merged();
            if !alg.is_empty() && locked(&found).insert(alg.clone()) {
                held.fetch_add(alg.moves().len() as u64, Relaxed);
                wrong.fetch_add((!goal.is_met_by(&Permutation::of(&alg))).into(), Relaxed);
            }
        };
        work.on_each_thread(|| {
            for (sweep, next) in &sweeps {
                while goes_on()
                    && let start = next.fetch_add(CHUNK, Relaxed)
                    && start < sweep.count()
                {
                    let end = sweep.count().min(start + CHUNK);
                    sweep.run(start..end, keep);
                    tried.fetch_add(end - start, Relaxed);
                }
            }
        });
        if wrong.into_inner() > 0 {
            refuse!(Internal, "an algorithm that was found failed its replay");
        }
        let mut algs: Vec<Alg> =
            found.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect();
        algs.order_by(|alg| {
            (alg.length(metric), alg.moves().len(), alg.moves().collect::<Vec<_>>())
        });
        let (tried, matches) = (tried.into_inner(), matches.into_inner());
        let is_complete = tried
            == sweeps.iter().fold(0, |sum: u64, (sweep, _)| sum.saturating_add(sweep.count()));
        Ok(Findings { algs, metric, tried, matches, is_complete, time: started.elapsed() })
    }

    /// The depths of the slices that `M` stands for.
    fn depths(&self, goal: &Goal) -> Result<Vec<usize>> {
        let size: Size = goal.size();
        let inner = 1..size.get().div_ceil(2);
        let mut depths: Vec<usize> =
            self.slices.iter().map(|layer| layer.wrapping_sub(1)).collect();
        if let Some(at) = depths.iter().position(|depth| !inner.contains(depth)) {
            let layer = self.slices[at];
            refuse!(Usage, "layer {layer} is not an inner layer in the near half of a {size}");
        }
        if depths.is_empty() {
            self.orbit.map_or(Ok(()), |orbit| size.expect(orbit.size(), "the orbit"))?;
            let orbits = self.orbit.map_or_else(|| goal.named(), |orbit| vec![orbit.into()]);
            depths.extend(orbits.iter().flat_map(|places| <[usize; 2]>::from(places.cell())));
            depths.retain(|depth| inner.contains(depth));
            let spare = if self.domain == Domain::Extended { 2 } else { depths.is_empty().into() };
            depths.extend(inner.take(spare));
        }
        depths.sort_unstable();
        depths.dedup();
        if depths.len() > MOST_SLICES {
            refuse!(
                Limit,
                "the templates would range over {} slices, over the limit of {MOST_SLICES}: name the slices",
                depths.len()
            );
        }
        Ok(depths)
    }
}
