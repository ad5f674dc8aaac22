//! Solves with a model: puts it on a device, and shares the time among beams.

use std::sync::Mutex;
use std::time::Duration;

use cubewright_learn::Network;

use super::beam::{NARROWEST, Pass};
use super::devices::Place;
use super::{Game, Model};
use crate::device::Device;
use crate::error::{Error, Result, refuse};
use crate::platform::{Deadline, Stopwatch};
use crate::resources::Resources;
use crate::search::beam::Pace;
use crate::work::{Progress, Work};

/// The time for a state, if neither a time nor a width is given.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// A narrow beam first gets this share of the time. It gives an answer, and how many levels to plan for.
const FIRST_SHARE: f64 = 0.06;
/// A beam gives up after this many times the depth of the network's walks.
const PATIENCE: usize = 5;
/// It plans for at most so many times that depth.
const MOST_LEVELS: f64 = 1.4;

/// The steps from one of the starts to the goal.
pub(crate) struct Path {
    pub steps: Vec<usize>,
    pub device: Device,
    pub time: Duration,
}

/// A model, which is put on a device when it is first used.
pub(crate) struct Learned {
    pub model: Model,
    /// A width that does not depend on the clock.
    beam: Option<usize>,
    placed: Mutex<Option<(Place, Network)>>,
}

impl Learned {
    pub fn new(model: Model, beam: Option<usize>) -> Self {
        Self { model, beam, placed: Mutex::new(None) }
    }

    /// Solves from any of some states, within a time. With a length, any solution that short will do.
    pub fn solve(
        &self,
        game: &Game,
        starts: impl Iterator<Item = Vec<u16>>,
        (time, max_length): (Option<Duration>, Option<usize>),
        resources: &Resources,
    ) -> Result<Path> {
        self.model.check(game)?;
        let starts = &Vec::from_iter(starts.filter_map(|start| game.encoded(&start)));
        if starts.is_empty() {
            refuse!(
                Impossible,
                "the model's moves can never solve this: it has a piece where they cannot take it"
            );
        }
        let time = time.unwrap_or(if self.beam.is_some() { Duration::MAX } else { USUAL_TIME });
        let is_long = self.beam.map_or(time > USUAL_TIME, |width| width >= 1 << 15);
        let mut placed = resources.work.lock(&self.placed)?;
        let load = |place: Place| {
            let network =
                Network::new(&place.backend, &self.model.weights).and_then(|own| own.warmed());
            network.map(|own| (place.clone(), own)).map_err(|why| place.failed(why))
        };
        let cpu = || load(Place::cpu(resources.work.threads));
        if placed.is_none() {
            *placed = Some(
                resources.or_cpu(load(Place::chosen(resources, is_long)?))?.map_or_else(cpu, Ok)?,
            );
        }
        let mut own = placed.clone().expect("it has been placed");
        if own.1.is_on_gpu() {
            // States take turns at a GPU, each with all the threads and all of its own time.
            let work = Work { threads: resources.work.builders, ..resources.work.clone() };
            let all = Resources { work, ..resources.clone() };
            match resources.or_cpu(self.passes(game, &own, starts, time, max_length, &all))? {
                Some(path) => return Ok(path),
                None => own = placed.insert(cpu()?).clone(),
            }
        }
        drop(placed);
        self.passes(game, &own, starts, time, max_length, resources)
    }

    /// Runs ever wider beams, while there is time for one.
    fn passes(
        &self,
        game: &Game,
        (place, network): &(Place, Network),
        starts: &[Vec<u8>],
        time: Duration,
        max_length: Option<usize>,
        resources: &Resources,
    ) -> Result<Path> {
        let (clock, work, depth) =
            (Stopwatch::start(), &resources.work, self.model.weights.shape.depth);
        let beam = self.beam;
        let known = self.model.curve.last().and_then(|last| last.length);
        let (mut levels, mut longest) = (
            known.unwrap_or(f64::MAX).min(MOST_LEVELS * depth as f64),
            max_length.unwrap_or(PATIENCE * depth),
        );
        // Each place in the beam holds two states and their scores, and at each level a link and a hash.
        let bytes = 2 * game.goal.len() + 4 * network.stride() + 200 + 32 * 2 * depth;
        let lanes = if network.is_on_gpu() { 1 } else { work.builders / work.threads };
        let widest = (resources.allowance() / (bytes * lanes.max(1)) as u64).min(1 << 24) as usize;
        if beam.unwrap_or(NARROWEST) > widest {
            refuse!(Limit, "the memory allows a beam of {widest} at most: give more `memory`");
        }
        let (mut best, mut share) = (None, if beam.is_some() { 1.0 } else { FIRST_SHARE });
        loop {
            let (started, end) = (Stopwatch::start(), clock.deadline(time));
            let pace = match beam {
                Some(width) => Pace::fixed(width),
                None => Pace {
                    width: widest,
                    deadline: Deadline::after(
                        end.left().min(Duration::from_secs(1 << 30)).mul_f64(share),
                    ),
                },
            };
            let pass =
                Pass { pace, end: if share < 1.0 { pace.deadline } else { end }, levels, longest };
            let (found, width) =
                pass.run(game, network, starts, work).map_err(|why| place.failed(why))?;
            if let Some(steps) = found {
                work.report(Progress::Best { length: steps.len() });
                (levels, longest) = (levels.min(steps.len() as f64), steps.len().saturating_sub(1));
                best = Some(steps);
            }
            let is_enough = best.as_ref().is_some_and(|own| own.len() <= max_length.unwrap_or(1));
            // A beam that was never full has tried every state, and one no wider would do no better.
            let could_widen = width > 0 && width < widest && end.left() > started.elapsed() / 2;
            if beam.is_some()
                || is_enough
                || work.check().is_err()
                || !(could_widen || share < 1.0 && (width > 0 || best.is_none()))
            {
                break;
            }
            share = 1.0;
        }
        let most = max_length
            .map(|most| format!(" of at most {most} {}", game.metric))
            .unwrap_or_default();
        match (best, beam) {
            (Some(steps), _) => Ok(Path { steps, device: place.device, time: clock.elapsed() }),
            _ if work.check().is_err() => Err(Error::interrupted()),
            (_, Some(width)) => refuse!(
                NotFound,
                "a beam of {width} found no solution{most}: widen it, or let the model learn longer"
            ),
            _ => refuse!(
                NotFound,
                "the beam found no solution{most} in {time:?}: give more `time`, or let the model learn longer"
            ),
        }
    }
}
